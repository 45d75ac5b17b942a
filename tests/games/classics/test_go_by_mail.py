"""Go as a club meets it: the counting by mail, late players, SGF, GNU Go and older games."""

import re
import shutil
import textwrap
from pathlib import Path

import pytest

from pbem.games.classics.go import gnugo
from pbem.rules import find_program, run_program
from tests.games.classics.test_go import DISPUTED, INVADED, WALLS, go, proposed
from tests.reading.replies import outcome

VERSION_1 = Path(__file__).parents[2] / "fixtures" / "go-version-1"
QUICK = "--deadline 1h --grace 0"
needs_gnugo = pytest.mark.skipif(not gnugo.is_installed(), reason="GNU Go is not installed")


def start(club, turns="", more="", players="Ann Bob"):
    club.new("go", "duel", players, f"--option size=9 {more}")
    for turn in turns.split():
        club.ok(f"move duel --as {club.mover('duel')} {turn}")
    club.tick()


def log(club):
    return [entry["orders"] for entry in club.show("duel")["log"]]


def exported(club):
    club.ok(f"export duel --format sgf -o {club.folder}/duel.sgf")
    return (club.folder / "duel.sgf").read_text()


def use_program(club, monkeypatch, script):
    """A shell script takes GNU Go's place. With None, it is not installed."""
    (program := club.folder / "gnugo").write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o700)
    monkeypatch.setattr(gnugo, "find_program", lambda name: script and str(program))


@pytest.mark.parametrize("engine", [pytest.param("gnugo", marks=needs_gnugo), None])
def test_the_usual_ending_is_one_agree_from_each(club, monkeypatch, engine):
    if not engine:
        use_program(club, monkeypatch, None)
    start(club, INVADED)
    for name in ("Ann", "Bob"):
        assert club.show("duel")["to_move"] == [name]
        assert "Groups marked as dead: b5" in club.last(name)
        assert "Black would win by 1.5." in club.last(name)
        club.reply(name, "agree")
    assert (club.show("duel")["winners"], log(club)[-2:]) == (["Ann"], ["agree", "agree"])
    assert "Black wins by 1.5." in club.last("Bob")
    assert club.last("Bob").file("application/x-go-sgf").decode().split() == exported(club).split()


@pytest.mark.parametrize("script", ["exit 1", "echo '= a1'", "exec sleep 20"])
def test_a_broken_or_slow_gnugo_gives_way_to_the_estimate(club, monkeypatch, script):
    use_program(club, monkeypatch, script)
    monkeypatch.setattr(gnugo, "PROPOSAL_SECONDS", 0.2)
    start(club, INVADED)
    assert "Groups marked as dead: b5" in club.last("Ann")


def test_a_game_verifies_by_its_logged_proposal(club, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("pbem.games.classics.go.bot.proposal", lambda position: "dead none")
        start(club, f"{INVADED} agree agree")
    assert club.show("duel")["winners"] == ["Bob"]
    assert "verified" in club.ok(f"verify {club.file('duel')}")


def test_a_dispute_in_german_is_logged_turn_by_turn(club):
    start(club, INVADED)
    assert "c7 is empty. Only a stone can be dead" in club.reply("Ann", "tot c7")
    replies = "tot b5|nichts tot|weiterspielen|passe|passe|b5 lebt|tot: B5|Einverstanden, danke!"
    for reply in replies.split("|"):
        club.reply(club.mover("duel"), reply)
    turns = "dead b5|dead none|resume|pass|pass|dead none|dead b5|agree"
    assert (log(club)[22:], club.show("duel")["winners"]) == (turns.split("|"), ["Ann"])


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("I agree", "agree"),
        ("Agreed, thanks for the game!", "agree"),
        ("Ich stimme zu", "agree"),
        ("yes", "ask agree"),
        ("agree?", "ask agree"),
        ("I don't agree", "miss"),
        ("nicht einverstanden", "miss"),
        ("I agree to a draw", "ask offer draw"),
        ("Let's resume", "resume"),
        ("don't resume", "miss"),
        ("Dead: B5, F1", "dead b5 f1"),
        ("dead b5 and f1", "dead b5 f1"),
        ("Dead:\nb5\nf1", "dead b5 f1"),
        ("f1 is dead", "ask dead b5 f1"),
        ("b5 is not dead", "alive b5"),
        ("b5 is alive", "alive b5"),
        ("No dead stones", "dead none"),
        ("keine toten Steine", "dead none"),
        ("I'm dead tired", ""),
    ],
)
def test_an_answer_is_played_only_if_it_is_certain(text, read):
    game = proposed(go(INVADED), "dead b5")
    assert outcome(text, "go", rules=game.rules, state=game.state) == read


@pytest.mark.parametrize("text", ["resume", "Resume please", "resume play"])
def test_a_gm_who_plays_can_resume_play(club, text):
    start(club, INVADED, players="gm Bob")
    club.reply("gm", text)
    assert log(club)[-1] == "resume"


def test_a_gm_who_plays_can_still_resume_a_paused_game(club):
    start(club, INVADED, players="gm Bob")
    club.gm("pause duel")
    club.reply("gm", "yes", club.reply("gm", "resume duel"))
    club.ok("move duel --as gm agree")
    assert log(club)[-2:] == ["pass", "agree"]


def test_agree_accepts_no_draw_that_is_offered_in_the_counting(club):
    start(club, INVADED)
    club.reply("Bob", "offer draw")
    assert "draw" in club.last("Ann")
    question = club.reply("Ann", "agree")
    assert (club.show("duel")["over"], club.turn("duel")) == (False, 22)
    club.reply("Ann", "yes", question)
    assert (club.show("duel")["over"], log(club)[-1]) == (False, "agree")


def test_agree_still_answers_a_question_during_play(club):
    start(club, "e5")
    club.reply("Ann", "offer draw")
    club.reply("Bob", "I agree")
    assert (club.show("duel")["over"], club.show("duel")["winners"]) == (True, [])


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_score_sheet_is_checked_against_the_log(club, gap):
    start(club, "e5 c3")
    assert "It went 2. c3, and you have c4." in club.reply("Ann", f"1. E5{gap}2. C4{gap}3. G7")
    club.reply("Ann", f"1. E5{gap}2. C3{gap}3. G7")
    assert log(club) == ["e5", "c3", "g7"]


def test_two_new_stones_play_nothing(club):
    start(club, "e5 c3")
    for text in ("d4 g7", "d4\ng7", "e5\ng7"):
        assert "Nothing was played" in club.reply("Ann", text)


@pytest.mark.parametrize("width", [23, 40, 72])
def test_a_whole_sheet_may_be_wrapped(club, width):
    start(club, f"{INVADED} resume")
    turns = [*log(club), "h3"]
    sheet = " ".join(f"{number}. {turn}" for number, turn in enumerate(turns, 1))
    club.reply("Bob", textwrap.fill(sheet, width))
    assert log(club) == turns


def test_a_loser_who_falls_silent_in_the_counting_loses_by_the_count(club):
    start(club, f"{INVADED} agree", QUICK)
    club.wait("1h")
    assert club.show("duel")["winners"] == ["Ann"]
    assert "Black wins by 1.5." in club.last("Bob")


def test_a_false_marking_does_not_beat_a_late_winner(club):
    start(club, f"{INVADED} agree", QUICK)
    club.reply("Bob", "dead e1")
    club.wait("1h")
    assert (log(club)[-1], club.mover("duel")) == ("dead b5", "Bob")


def test_a_loser_cannot_wear_down_a_silent_winner(club):
    start(club, f"{INVADED} agree", QUICK)
    while not club.show("duel")["over"]:
        if club.mover("duel") == "Ann":
            club.wait("1h")
        else:
            club.reply("Bob", "resume" if '"resume"' in club.last("Bob") else "pass")
    assert log(club).count("resume") == 3 and club.show("duel")["winners"] == ["Ann"]
    club.ok("verify duel")


def test_no_agree_counts_for_a_marking_that_its_sender_has_not_seen(club):
    start(club, INVADED)
    with_the_proposal = club.last("Bob")
    club.reply("Bob", "queue agree")
    club.reply("Ann", "dead b5 f1")
    assert "needs your own answer" in club.last("Bob")
    assert "Reply to this mail instead" in club.reply("Bob", "agree", to=with_the_proposal)
    assert log(club)[-1] == "dead b5 f1"


@pytest.mark.parametrize("text", ["alive e5", "agree except b5", "agree\nsay but b5 is alive"])
def test_an_objection_never_accepts_a_marking(club, text):
    start(club, f"{INVADED} agree", QUICK)
    answer = club.reply("Bob", text)
    assert not club.show("duel")["over"] and "If your time runs out" not in answer


@pytest.mark.parametrize(
    ("text", "logged"), [("also dead f1", "dead b5 f1"), ("b5 is not dead", "dead none")]
)
def test_a_marking_is_changed_by_one_group(club, text, logged):
    start(club, INVADED)
    club.reply("Ann", text)
    assert log(club)[-1] == logged


def test_the_hard_bot_fills_no_territory_after_a_resumption(club, monkeypatch):
    start(club, f"{INVADED} agree resume", "--option rules=japanese")
    monkeypatch.setattr(gnugo, "is_installed", lambda: True)
    monkeypatch.setattr(gnugo, "best_move", lambda *_: "b3")
    assert club.ok("hint duel --level hard").strip() == "pass"


def test_gnugo_never_stands_in_for_a_person(club, monkeypatch):
    start(club, f"{INVADED} resume pass", QUICK)
    asked = []
    monkeypatch.setattr(gnugo, "is_installed", lambda: True)
    monkeypatch.setattr(gnugo, "_ask", lambda setup, commands, *_: asked.append(commands[-1]) or "")
    club.wait("2h")
    assert log(club)[24:] == ["pass", "agree"]
    assert asked == ["final_status_list dead"]


@needs_gnugo
@pytest.mark.parametrize(("turns", "best"), [("d5 e5 f5 a1 e6 a2", None), (INVADED, "agree")])
def test_the_hard_bot_plays_gnugos_turn(club, monkeypatch, turns, best):
    start(club, turns)
    answers, ask = [], gnugo._ask
    monkeypatch.setattr(gnugo, "_ask", lambda *given: answers.append(ask(*given)) or answers[-1])
    assert club.ok("hint duel --level hard").strip() == (best or answers[0])
    assert len(answers) == 1


def test_the_gm_is_told_of_a_gnugo_that_hangs_and_the_game_goes_on(club, monkeypatch):
    use_program(club, monkeypatch, "exec sleep 20")
    monkeypatch.setattr(gnugo, "BOT_SECONDS", 0.2)
    start(club, players="Ann bot:hard")
    club.reply("Ann", "e5")
    assert (club.turn("duel"), "took more than 0.2 seconds" in club.last("gm")) == (2, True)


@needs_gnugo
@pytest.mark.parametrize(
    ("rules", "handicap", "turns", "lead"),
    [
        ("chinese", 0, INVADED, 1.5),
        ("japanese", 0, INVADED, 3.5),
        ("japanese", 0, f"{DISPUTED} pass a5 pass c5 pass b4 pass b6 pass pass", 3.5),
        ("chinese", 2, f"pass {WALLS} pass pass", 6.5),
        ("japanese", 2, f"pass {WALLS} pass pass", 6.5),
    ],
)
def test_gnugo_loads_the_export_and_agrees(club, rules, handicap, turns, lead):
    start(club, turns, f"--option rules={rules} --option handicap={handicap}")
    while movers := club.show("duel")["to_move"]:
        club.reply(movers[0], "dead g7" if handicap else "dead b5")
    command = [find_program("gnugo"), f"--{rules}-rules", "--score", "aftermath", "-l", "-"]
    assert f"RE[B+{lead}]" in (sgf := exported(club))
    lead += handicap * (rules == "chinese")  # GNU Go gives White no points for handicap stones.
    assert f"Black wins by {lead} points" in run_program(command, sgf, 60)


def test_the_export_says_how_a_game_ended_without_a_count(club):
    start(club, "c7 pass", QUICK)
    assert "RE[" not in exported(club) and ";B[cc];W[tt]" in exported(club).replace("\n", "")
    club.wait("1h")
    assert "RE[W+T]" in exported(club)


def test_mails_show_only_what_go_has(club):
    start(club, "e5")
    club.reply("Bob", "yes", club.reply("Bob", "resign"))
    assert "RE[B+R]" in exported(club)
    for mail in club.mails("Ann") + club.mails("Bob"):
        assert not re.search(r"(?i)\b(hands?|secret|seed|0 points)\b", mail.words), mail


def adopt(club, name):
    club.file(name).parent.mkdir(exist_ok=True)
    shutil.copy(VERSION_1 / f"{name}.yaml", club.file(name))
    club.gm(f"adopt {name}")


@pytest.mark.parametrize(
    ("name", "winners"), [("passed", ["Bob"]), ("jigo", []), ("repeated", []), ("limit", ["Ann"])]
)
def test_a_game_that_version_1_finished_keeps_its_result(club, name, winners):
    adopt(club, name)
    assert (club.show(name)["over"], club.show(name)["winners"]) == (True, winners)
    assert "verified" in club.ok(f"verify {club.file(name)}")


def test_a_running_game_of_version_1_gets_its_counting(club):
    adopt(club, "running")
    for name, reply in (("Bob", "pass"), ("Ann", "agree"), ("Bob", "agree")):
        club.reply(name, reply)
    assert club.show("running")["winners"] == ["Ann"]
    assert "verified" in club.ok(f"verify {club.file('running')}")
