"""A director's commands for a whole tournament."""

import json
from itertools import combinations

import pytest


def pairs(hall):
    return sorted(tuple(sorted(game["players"])) for game in hall.running())


def test_a_league_starts_at_once_and_a_latecomer_meets_everyone(hall):
    hall.cup("league", more="--at-once")
    assert pairs(hall) == [*combinations(["Ann", "Bob", "Cy", "Di"], 2)]
    hall.gm("add 'Ivy <ivy@rig.test>' to cup")
    assert pairs(hall) == [*combinations(["Ann", "Bob", "Cy", "Di", "Ivy"], 2)]


@pytest.mark.parametrize("format", ["league", "swiss"])
def test_a_latecomer_plays_in_the_rounds_that_are_left(hall, format):
    hall.cup(format, more="--rounds 3")
    hall.gm("invite 'Ivy <ivy@rig.test>'")
    hall.confirmed("gm", "add Ivy to cup")
    while games := hall.running():
        hall.finish(games[0]["name"], "Ivy")
    assert hall.points()["Ivy"] == {"league": 4, "swiss": 2}[format]


def test_only_a_gm_enters_others_and_a_knockout_takes_no_latecomer(hall):
    hall.cup("knockout")
    assert "no entries" in hall.run("add ivy@rig.test to cup").err
    hall.gm("tournament duel open --format swiss")
    hall.reply("Ann", "add Bob to open")
    assert json.loads(hall.ok("standings open --json"))["table"] == []


def test_a_pause_stops_every_game_and_the_next_round(hall):
    hall.cup("league")
    hall.gm("pause cup-1b")
    before = len(hall.mails("Ann"))
    hall.gm("pause cup")
    assert len(hall.mails("Ann")) == before + 1
    hall.wait("5d", step="2h")
    assert [game["paused"] for game in hall.running()] == [True, True]
    assert "cup-1b" in hall.run("resume cup").err
    assert [game["paused"] for game in hall.running()] == [False, True]
    hall.gm("pause cup")
    for game in ("cup-1a", "cup-1b"):
        hall.gm(f"result {game} --draw --why agreed")
    assert [game["paused"] for game in hall.running()] == [True, True]
    hall.gm("resume cup")
    assert [game["paused"] for game in hall.running()] == [False, False]


def test_extend_timing_and_announce_reach_all_games_and_later_rounds(hall):
    hall.cup("league")
    due = [game["waits_for"]["until"] for game in hall.running()]
    hall.gm("extend cup 2d")
    assert all(
        game["waits_for"]["until"] > old for game, old in zip(hall.running(), due, strict=True)
    )
    hall.gm("announce cup Prizes on Friday")
    assert all("Prizes on Friday" in hall.last(name) for name in ("Ann", "Bob", "Cy", "Di"))
    hall.gm("timing cup --bank 9d")
    for game in ("cup-1a", "cup-1b"):
        assert hall.show(game)["banks"]
        hall.finish(game)
    assert hall.show("cup-2a")["banks"]


def test_a_ruling_that_undoes_a_knockouts_final_says_so_and_asks_first(hall):
    hall.cup("knockout")
    hall.finish("cup-1a", "Ann")
    hall.finish("cup-1b", "Bob")
    refused = hall.run(line := "result cup-1a --winner Di --why 'Ann had help'")
    assert refused.status and "cup-2a" in refused.err
    assert "annuls later games of the tournament cup: cup-2a" in hall.write("gm", line)
    assert pairs(hall) == [("Ann", "Bob")]
    hall.reply("gm", "yes")
    assert (pairs(hall), hall.show("cup-2a")["result"]) == ([("Bob", "Di")], "none")
    hall.finish(hall.running()[0]["name"], "Di")
    assert hall.standings()["winners"] == ["Di"]


def test_the_bot_only_stands_in(hall):
    hall.cup("league", "Ann Bob Cy")
    [game] = hall.running()
    hall.gm(f"replace {game['name']} Bob bot")
    hall.finish(game["name"])
    assert hall.points() == {"Ann": 0, "Bob": 0, "Cy": 1}


def test_the_crosstable_is_in_the_mail_and_on_the_page(hall, tmp_path_factory):
    hall.cup("swiss")
    hall.finish("cup-1a", "Ann")
    hall.finish("cup-1b")
    assert "1 Ann 4w1 2b. 1" in hall.reply("Ann", "standings cup")
    site = tmp_path_factory.mktemp("site")
    hall.ok(f"site {site}")
    assert any("4w1" in page.read_text() for page in site.rglob("*.html"))


@pytest.mark.parametrize(
    "how", ["time", "withdraw cup Ann", "result cup-1a --winner Cy --why away"]
)
def test_a_game_given_up_without_a_turn_is_unplayed_for_buchholz(hall, how):
    hall.cup("swiss", more="--rounds 1")
    hall.finish("cup-1b", "Bob")
    hall.wait("98h", step="2h") if how == "time" else hall.gm(how)
    assert [(row["player"], row["tiebreak"]) for row in hall.standings()["table"][:2]] == [
        ("Cy", 1),
        ("Bob", 0),
    ]
    assert "Cy: 1 point from 1 game, tie-break 1" in hall.ok("standings cup")


def test_a_forfeit_is_no_meeting_in_a_swiss(hall):
    hall.cup("swiss", more="--rounds 3")
    hall.gm("result cup-1a --winner Cy --why away")
    while games := hall.running():
        hall.finish(games[0]["name"])
    assert sum(hall.points().values()) == 6


def test_the_crosstable_shows_a_walkover(hall):
    hall.cup("league", "Ann Bob Cy", "--at-once")
    hall.gm("withdraw cup Bob")
    hall.gm("add 'Gus <gus@rig.test>' to cup")
    assert "Gus . . x + 1" in " ".join(hall.ok("standings cup").split())


def test_a_restore_keeps_a_knockout_as_a_ruling_has_left_it(hall):
    hall.cup("knockout", "Ann Bob Cy Di Ed Fay Gus Hal")
    for _ in range(2):
        for game in hall.running():
            hall.finish(game["name"], min(game["players"]))
    hall.ok(f"backup {hall.folder}/b.tar.gz")
    hall.gm("result cup-1a --winner Hal --why cheated --yes")
    hall.gm(f"restore {hall.folder}/b.tar.gz --keep-newer")
    assert pairs(hall) == [("Di", "Hal")]


@pytest.mark.parametrize("more", ["--at-once", ""])
def test_a_late_entry_survives_a_lost_database(hall, more):
    hall.cup("league", more=more)
    hall.ok(f"backup {hall.folder}/b.tar.gz")
    hall.gm("add 'Ivy <ivy@rig.test>' to cup")
    for path in (hall.folder / "data").glob("pbem.sqlite*"):
        path.unlink()
    hall.gm(f"restore {hall.folder}/b.tar.gz --keep-newer")
    while games := hall.running():
        hall.finish(games[0]["name"], "Ivy")
    assert hall.points()["Ivy"] == 4
