"""Tournaments through the command line and the mailbox."""

import json
import re
import sqlite3

import pytest

from pbem.tournaments import rounds
from tests.club import address
from tests.tournaments.conftest import Duel

NAMES = "Ann Bob Cy Di Ed Flo Gus Hal Ida Jo Kit Lou Max Ned Oz Pat"
SIXTEEN = NAMES.split()


def test_sixteen_play_a_swiss_by_mail_and_one_drops_out(hall):
    hall.cup("swiss", NAMES)

    def play_a_round():
        for _ in range(2):
            hall.all_reply(lambda name: 9 - SIXTEEN.index(name) // 2)

    play_a_round()
    question = hall.reply("Pat", "leave cup")
    assert "You drop out of the tournament for good" in question
    assert len(hall.running()) == 8
    assert "You have left cup" in hall.reply("Pat", "yes", question)
    pats_mails = len(hall.mails("Pat"))
    for _ in range(3):
        play_a_round()

    found = hall.standings()
    assert (found["over"], found["round"], len(found["games"])) == (True, 4, 8 + 8 + 7 + 7)
    pairs = {frozenset(game["players"]) for game in json.loads(hall.ok("list --json"))}
    assert len(pairs) == 30
    points = [row["points"] for row in found["table"]]
    assert points == sorted(points, reverse=True) and sum(points) == 30 + 2
    last = found["table"][-1]
    assert (last["player"], last["points"], last["played"], last["withdrawn"]) == (
        "Pat",
        0,
        2,
        True,
    )
    assert found["table"][0]["points"] >= 3.5 and found["winners"][0] in ("Ann", "Bob")
    assert len(hall.mails("Pat")) == pats_mails
    for name in [*SIXTEEN[:-1], "gm"]:
        assert "TOURNAMENT cup: over" in hall.last(name) and "No. 16, Pat" in hall.last(name)
    for name in SIXTEEN[:-1]:
        mails = hall.mails(name)
        assert all(any(f"round {n} of 4" in mail for mail in mails) for n in (1, 2, 3, 4))
        assert sum("[cup]" in mail.subject for mail in mails) <= 1
        seen = set(re.findall(r"\w+@rig\.test", " ".join(mail.text for mail in mails)))
        assert seen <= {address(name), "judge@rig.test"}


def test_people_sign_up_and_the_gm_begins(hall):
    hall.configure(open_to=["anyone"])
    hall.cup("league", "bot", "--open")
    assert "Tournament: cup" in hall.write("Ann", "games")
    for name in ("Ann", "Bob", "Cy"):
        assert "You are entered" in hall.confirmed(name, "join cup")
    assert "already entered" in hall.reply("Ann", "join cup")
    assert "You have left cup" in hall.reply("Bob", "leave cup")
    assert "Entrants: Bot, Ann, Cy." in hall.reply("Ann", "standings")
    assert "Only a GM" in hall.reply("Ann", "begin cup")
    assert "round 1 of 3" in hall.confirmed("gm", "begin cup")
    assert "already started" in hall.reply("Bob", "join cup")
    assert "round 1 of 3" in hall.reply("Ann", "standings")


def test_bots_alone_play_to_the_end(hall, monkeypatch):
    monkeypatch.setattr("pbem.engine.transaction.BOT_TURNS", 3)
    monkeypatch.setattr("pbem.server.thinking.THINKING_TIME", 0)
    hall.ok(f"tournament duel cup --format league{' --player bot' * 5}")
    assert not hall.standings()["over"]
    while not hall.standings()["over"]:
        hall.tick()
    assert hall.standings()["over"] and sum(hall.points().values()) == 10
    assert hall.last("gm").words.count("TOURNAMENT cup: over") == len(hall.mails("gm")) == 1


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("dual new --format swiss", "Choose from"),
        ("duel new --format ladder", "Choose from: league, swiss, knockout."),
        ("duel new --format swiss --table 5", "Choose from: 2, 3, 4."),
        ("duel new --format swiss --table two", "--table needs a number"),
        ("duel new --format swiss --rounds 0", "--rounds needs a number"),
        ("duel new --format knockout --rounds 2", "takes no --rounds"),
        ("duel new --format swiss --player Ann", "at least 2 entrants, not 1"),
        ("duel new --format swiss --player Ann --player Bob --rounds 2", "Choose from 1 to 1."),
        ("duel new --format swiss --player Ann --player ann@rig.test", "has two seats"),
        ("duel new --format swiss --player Ann --player Bbo", "Choose from: Ann, Bob."),
        ("duel new --format swiss --option size=9", 'There is no option "size"'),
        ("duel DUNES-1A --format swiss", "There already is"),
        ("duel dunes --format swiss", "would need the name dunes-1a"),
        (f"duel {'x' * 33} --format swiss", "32 characters"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(hall, line, why):
    hall.new("duel", "dunes-1a")
    before = dump(hall)
    result = hall.run(f"tournament {line}")
    assert result.status and why in result.err
    assert dump(hall) == before


def dump(hall):
    db = sqlite3.connect(hall.folder / "data" / "pbem.sqlite")
    try:
        return "\n".join(db.iterdump())
    finally:
        db.close()


def test_names_do_not_collide(hall):
    hall.cup("swiss")
    for name in ("CUP", "cup-2b"):
        assert "already is" in hall.run(f"new duel {name} --player bot --player bot").err
        assert "already is" in hall.run(f"tournament duel {name} --format swiss").err
        assert "already is" in hall.reply("Ann", f"create duel {name}")
    assert "Choose from: cup." in hall.run("standings cop").err
    assert "cup is a tournament" in hall.run("resend cup").err


def test_a_knockout_replays_a_tie_once_and_then_goes_by_seed(hall):
    hall.cup("knockout")
    hall.finish("cup-1a")
    assert hall.show("cup-1a2")["players"] == hall.show("cup-1a")["players"][::-1] == ["Di", "Ann"]
    assert "had no single winner" in hall.last("Di", "cup-1a2")
    hall.gm("end cup-1b")
    hall.finish("cup-1a2")
    hall.finish("cup-1b2", "Cy")
    assert sorted(hall.show("cup-2a")["players"]) == ["Ann", "Cy"]
    assert "You are out of the tournament" in hall.last("Di")
    hall.finish("cup-2a", "Cy")
    assert list(hall.points().items()) == [("Cy", 2), ("Ann", 1), ("Di", 1), ("Bob", 0)]
    assert "Cy has won the tournament" in hall.last("Di")


def test_bots_fill_a_final_that_has_too_few(hall):
    hall.cup("knockout", "Ann Bob Cy Di Ed", ruleset="four")
    assert "You have a bye" in hall.last("Ann")
    hall.finish("cup-1a", "Ed")
    assert hall.show("cup-2a")["players"][2:] == ["Bot", "Bot2"]
    hall.finish("cup-2a", "Ed")
    assert hall.standings()["winners"] == ["Ed"]


def test_a_rewound_result_before_and_after_the_next_round_and_after_the_end(hall):
    hall.cup("swiss")
    hall.finish("cup-1a", "Ann")
    hall.gm("rewind cup-1a --to 0")
    hall.finish("cup-1b", "Bob")
    assert (hall.standings()["round"], hall.points()["Ann"]) == (1, 0)
    hall.finish("cup-1a", "Ann")
    hall.gm("rewind cup-1a --to 0")
    hall.finish("cup-2a", "Ann")
    hall.finish("cup-2b", "Cy")
    assert not hall.standings()["over"]
    hall.finish("cup-1a", "Cy")
    assert hall.standings()["games"] == ["cup-1a", "cup-1b", "cup-2a", "cup-2b"]
    assert hall.standings()["winners"] == ["Cy"]
    hall.gm("rewind cup-2b --to 0")
    assert not hall.standings()["over"] and "so was its final table" in hall.last("Bob")
    hall.gm("end cup-2b")
    assert hall.points() == {"Ann": 1, "Bob": 1, "Cy": 1, "Di": 0}
    assert "TOURNAMENT cup: over" in hall.last("Bob")


def test_who_is_withdrawn_from_a_league_resigns_and_gives_walkovers(hall):
    hall.cup("league")
    hall.file("cup-1a").write_text("damaged")
    hall.gm("withdraw cup di")
    assert "The GM has withdrawn you" in hall.last("Di")
    hall.gm("revert cup-1a")
    assert hall.show("cup-1a")["winners"] == ["Ann"]
    for game in ("cup-1b", "cup-2a", "cup-3a"):
        hall.finish(game)
    assert hall.standings()["over"] and hall.points() == {"Ann": 2, "Bob": 2, "Cy": 2, "Di": 0}
    assert any("Your opponent has withdrawn" in mail for mail in hall.mails("Bob"))


def test_a_substitute_takes_over_the_entry_unless_they_have_one(hall):
    hall.cup("swiss")
    hall.gm("replace cup-1a Ann 'Zed <zed@rig.test>'")
    hall.gm("replace cup-1b Bob 'Cy <cy@rig.test>'")
    hall.finish("cup-1a", "Zed")
    hall.finish("cup-1b", "Cy")
    assert hall.points() == {"Zed": 1, "Bob": 1, "Cy": 0, "Di": 0}
    assert sorted(hall.show("cup-2a")["players"]) == ["Bob", "Zed"]


def test_calling_off(hall):
    hall.cup("swiss", more="--open")
    hall.gm("end cup")
    assert "called off the tournament" in hall.last("Ann")
    hall.cup("swiss")
    hall.finish("cup-1a", "Ann")
    hall.gm("end cup")
    found = hall.standings()
    assert (found["over"], found["winners"], found["round"], hall.running()) == (True, [], 1, [])
    assert all("called off the tournament" in hall.last(name) for name in ("Ann", "Bob"))


@pytest.mark.parametrize("fault", ["name", "ruleset"])
def test_a_round_that_cannot_start_keeps_the_move_and_is_tried_again(hall, monkeypatch, fault):
    hall.cup("swiss")
    hall.all_reply(lambda _: 3)
    with monkeypatch.context() as broken:
        if fault == "name":
            hall.file("cup-2b").write_text("notes")
        else:
            broken.setattr(Duel, "start", lambda *_: 1 / 0)
        hall.all_reply(lambda _: 7)
        hall.wait("2h")
        assert (hall.standings()["games"], hall.running()) == (["cup-1a", "cup-1b"], [])
        assert sum(hall.points().values()) == 2 and not hall.file("cup-2a").exists()
        assert sum("cannot start its next games" in mail for mail in hall.mails("gm")) == 1
        assert hall.run("status").status == 1
    hall.file("cup-2b").unlink(missing_ok=True)
    hall.wait("1h")
    assert len(hall.running()) == 2 and hall.run("status").status == 0


def test_a_crash_in_the_middle_of_a_round_starts_it_once(hall, monkeypatch):
    class Crash(BaseException):
        pass

    def dying(tx, name, *rest, start=rounds.start_game):
        if name == "cup-2b":
            raise Crash
        return start(tx, name, *rest)

    hall.cup("swiss")
    hall.all_reply(lambda _: 3)
    with monkeypatch.context() as doomed, pytest.raises(Crash):
        doomed.setattr(rounds, "start_game", dying)
        hall.all_reply(lambda _: 7)
    assert hall.standings()["round"] == 1
    hall.tick()
    assert [game["name"] for game in hall.running()] == ["cup-2a", "cup-2b"]
    assert sum("round 2 of 2" in mail for mail in hall.mails("Ann")) == 1


@pytest.mark.parametrize("how", ["set back", "kept", "lost database"])
def test_a_restore_keeps_a_tournament_true_to_its_games(hall, how):
    hall.cup("swiss")
    hall.finish("cup-1a", "Ann")
    hall.ok(f"backup {hall.folder}/saved.tar.gz")
    hall.finish("cup-1b", "Bob")
    hall.finish("cup-2a", "Bob")
    before = hall.standings()
    if how == "lost database":
        for path in (hall.folder / "data").glob("pbem.sqlite*"):
            path.unlink()
    flag = {"set back": "--discard-newer", "kept": "--keep-newer", "lost database": ""}[how]
    hall.gm(f"restore {hall.folder}/saved.tar.gz {flag}")
    if how == "set back":
        assert (hall.standings()["round"], hall.points()["Bob"]) == (1, 0)
        hall.finish("cup-1b", "Bob")
        hall.finish("cup-2a", "Bob")
    assert hall.standings() == before
    hall.finish("cup-2b")
    assert hall.standings()["winners"] == ["Bob"]


def test_a_restore_removes_a_tournament_with_its_games(hall):
    hall.ok(f"backup {hall.folder}/saved.tar.gz")
    hall.cup("swiss")
    hall.gm(f"restore {hall.folder}/saved.tar.gz --discard-newer")
    assert json.loads(hall.ok("standings --json")) == []


def test_entries_follow_a_person_who_moves_is_renamed_banned_or_forgotten(hall):
    hall.cup("swiss", "Annika Bob Cy Di")
    assert "Both addresses are entered in cup" in hall.run("readdress Cy di@rig.test").err
    hall.gm("readdress Bob new@rig.test")
    hall.reply("Cy", "set name Cyril")
    hall.new("duel", "aside", "Di Ed")
    said = "The bot has taken the seat in: aside. These tournament games are resigned: cup-1b."
    assert said in hall.run("ban Di").err
    hall.tick()
    hall.gm("forget Annika")
    hall.tick()
    assert hall.points() == {"Cyril": 1, "Bob": 1, "Di": 0, "Former member": 0}
    assert "No. 3, Former member" in hall.last("new@rig.test", "cup-2a")
    assert b"annika" not in (hall.folder / "data" / "pbem.sqlite").read_bytes().lower()


def test_the_pages_show_names_and_no_address(hall, tmp_path_factory):
    hall.cup("swiss")
    hall.gm("replace cup-1b Bob '\"A&B\" <ab@rig.test>'")
    hall.finish("cup-1a")
    hall.ok(f"site {(site := tmp_path_factory.mktemp('site'))}")
    assert 'href="tournaments/cup.html"' in (site / "index.html").read_text()
    page = (site / "tournaments" / "cup.html").read_text()
    assert (
        '<td>Ann<div class="soft">1 game</div></td><td>½</td>' in page
        and 'href="../games/cup-1b.html"' in page
    )
    assert "A&amp;B" in page and "@rig.test" not in page


def test_an_entrant_is_told_why_they_have_a_seat(hall):
    hall.cup("league", "Ann Bob")
    assert "a game of the tournament cup" in hall.last("Ann")
    assert "has given you a seat" not in hall.last("Ann")


def test_an_open_tournament_is_listed_and_keeps_its_entrants_addresses(hall):
    hall.cup("league", "Ann Bob", "--open")
    assert re.search(r"cup +duel +open +entries", hall.ok("list"))
    assert "cannot be used" in hall.reply("Ann", f"set address {address('Bob')}")
