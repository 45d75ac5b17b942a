"""A club's season, under default settings. The tables were worked out on paper."""

import json
import re
from pathlib import Path

import pytest

pytest.importorskip("chess")

FIELD = ["Ann", "Bob", "Cy", "Di", "Eve"]
MATES = (("e4", "f6", "d4", "g5", "Qh5"), ("f3", "e5", "g4", "Qh4"))  # For White, and for Black.


def direct(club, line):
    assert "Please confirm" in club.write("gm", line)
    club.send("gm", "yes")


def game_of(club, name, *players):
    games = json.loads(club.ok("list --json"))
    [game] = [g for g in games if g["name"].startswith(name) and {*g["players"]} == {*players}]
    return game


def beats(club, name, winner, loser):
    game = game_of(club, name, winner, loser)
    for number, move in enumerate(MATES[game["players"].index(winner)]):
        mover = game["players"][number % 2]
        club.send(mover, move, club.last(mover, game["name"]))
    assert club.show(game["name"])["winners"] == [winner]


def table(club, name):
    found = json.loads(club.ok(f"standings {name} --json"))
    assert found["over"]
    return [(row["place"], row["player"], row["points"], row["tiebreak"]) for row in found["table"]]


def test_a_season_by_mail(club):
    direct(club, "invite " + ", ".join(f"{n} <{n.lower()}@rig.test>" for n in FIELD))
    direct(club, "tournament chess spring --format league --at-once --bank 10d --increment 1d")
    for name in FIELD[:4]:
        assert "open for entries" in club.last(name).subject
        club.reply(name, "yes")
    direct(club, "begin spring")
    direct(club, "add Eve to spring")
    assert len(json.loads(club.ok("list --json"))) == 10

    beats(club, "spring", "Cy", "Ann")
    club.send("Cy", "leave spring")
    club.send("Cy", "yes")
    direct(club, "pause spring")
    club.wait("14d", step="2h")
    direct(club, "resume spring")
    for pair in ("Ann Bob", "Ann Di", "Ann Eve", "Di Bob", "Bob Eve"):
        beats(club, "spring", *pair.split())

    late = game_of(club, "spring", "Di", "Eve")
    if late["to_move"] == ["Eve"]:
        club.reply("Eve", "e4", club.last("Eve", late["name"]))
    club.wait("262h", step="2h")
    assert not club.show(late["name"])["over"]
    club.wait("4h")
    assert club.show(late["name"])["winners"] == ["Eve"]
    assert table(club, "spring")[0] == (1, "Ann", 3, 6)

    disputed = game_of(club, "spring", "Ann", "Bob")["name"]
    club.reply("Bob", "claim We had agreed a draw at the club", club.last("Bob", disputed))
    assert "agreed a draw" in club.last("gm")
    direct(club, f"result {disputed} --draw --why They had agreed it")
    assert table(club, "spring") == [
        (1, "Ann", 2.5, 5.25),
        (2, "Bob", 2.5, 4.25),
        (3, "Di", 2, 3.5),
        (4, "Eve", 2, 3),
        (5, "Cy", 1, 2.5),
    ]
    assert "1 Ann x ½ 1 1 0 2½" in club.last("Eve", "spring")

    direct(club, "tournament chess summer --format swiss --player " + " --player ".join(FIELD))
    for pair in ("Cy Ann", "Bob Di", "Bob Eve", "Di Cy", "Ann Bob", "Cy Eve"):
        beats(club, "summer", *pair.split())
    assert table(club, "summer") == [
        (1, "Ann", 2, 6),
        (1, "Di", 2, 6),
        (3, "Bob", 2, 5),
        (3, "Cy", 2, 5),
        (5, "Eve", 1, 5),
    ]
    assert "FAILED" not in club.ok("verify")
    club.ok("status")


@pytest.mark.parametrize("way", ["terminal", "mail"])
def test_the_manuals_season_works_as_printed(club, way):
    page = (Path(__file__).parents[2] / "docs" / "season.md").read_text()
    for line in re.findall(r"(?m)^pbem (.*)", page.replace("example.org", "rig.test")):
        if way == "terminal":
            club.gm(line)
        elif "Please confirm" in (answer := club.write("gm", line)):
            assert "Not done" not in club.reply("gm", "yes")
        else:
            assert "Not done" not in answer
    assert club.show("spring-1a")["result"] == "draw"
    rows = json.loads(club.ok("standings spring --json"))["table"]
    assert {row["player"]: row["points"] for row in rows} == {
        "Ann": 1,
        "Di": 0,
        "Bob": 1.5,
        "Cy": 1.5,
    }
