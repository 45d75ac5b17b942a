"""Othello's count, lists of moves, and mails that hold only what a game of stones has."""

import shutil
from pathlib import Path

import pytest

from pbem.rules import Illegal, SeenTurn
from tests.games.classics.games import Game

pytest.importorskip("pyspiel")

WIPED_OUT = "e6 f4 e3 f6 g5 d6 e7 f5 c5"
WITH_A_PASS = "f5 f6 f7 g7 d3 f8 h8 h6 pass"
WHITE_WINS = """d3 c3 c4 c5 b3 c2 b5 d2 f5 d6 c7 a5 b4 c6 b6 g5 f4 a7 h6 b7 b1 g4 d1 a4 b2 e7 b8 d8
    h4 c1 d7 e2 f1 h5 f7 c8 a6 g3 a3 e6 h2 g2 h3 f8 e1 g1 e8 f6 f3 a2 f2 a8 h1 e3 g7 h7 g6 pass g8
    h8"""
DRAWN = """e6 f4 c3 e7 g4 c5 e8 f3 e2 e3 b5 d6 c7 b6 d3 c2 a5 f2 c1 b1 g2 a7 c4 g1 f1 d1 b7 d7 c6 g5
    b8 b3 h1 g3 d2 f5 h5 a8 h4 b4 a3 b2 a4 h3 h2 h6 a6 f6 h7 a2 g6 c8 d8 e1 a1 f7 g7 f8"""


def test_empty_squares_go_to_the_winner_of_othello():
    game = Game("othello", WIPED_OUT)
    assert (len(game.cells(1)), game.rules.scores(game.state)) == (13, (64, 0))
    assert game.result.reason.endswith("The 51 empty squares go to the winner.")


def test_they_go_to_white_too():
    game = Game("othello", WHITE_WINS)
    black, white = len(game.cells(1)), len(game.cells(2))
    assert game.rules.scores(game.state) == (black, white + 1)


def test_they_are_split_in_a_draw():
    game = Game("othello", DRAWN)
    assert (len(game.cells(1)), game.rules.scores(game.state)) == (31, (32, 32))
    assert game.result.reason.endswith("The empty squares are split.")


def test_a_game_that_was_stored_with_its_discs_as_the_score_keeps_its_result(club):
    club.tick()
    shutil.copy(Path(__file__).parents[2] / "fixtures/othello-13-discs.yaml", club.file("wiped"))
    club.gm("adopt wiped")
    assert club.show("wiped")["winners"] == ["Ann"]
    assert "verified" in club.ok("verify wiped")


def test_the_last_mail_of_othello_has_the_count(club):
    club.new("othello", "duel")
    for move in WIPED_OUT.split():
        club.reply(mover := club.mover("duel"), move, club.last(mover))
    assert "Ann 64, Bob 0" in club.last("Bob")


def own_move(name, played, line):
    game, past = Game(name, played), [SeenTurn(0, move, {}) for move in played.split()]
    return game.rules.own_turn(*game.view, past, game.rules.parse(line))


@pytest.mark.parametrize(
    ("name", "played", "line", "move"),
    [
        ("othello", "f5 d6", "f5d6c3", "c3"),
        ("othello", "f5 d6", "d6 c3", "c3"),
        ("othello", "f5 d6", "1. f5 d6 2. c3", "c3"),
        ("othello", "f5 d6", "1.f5, 2.d6, 3.c3", "c3"),
        ("othello", WITH_A_PASS, "f5f6f7g7d3f8h8h6c3", "c3"),
        ("othello", WITH_A_PASS, "h6 pass c3", "c3"),
        ("hex", "c2 swap", "c2 swap f10", "f10"),
        ("hex", "c2", "1.c2 2.swap", "swap"),
        ("hex", "c2", "c2! f6!?", "f6"),
    ],
)
def test_earlier_moves_may_stand_before_ones_own(name, played, line, move):
    assert own_move(name, played, line) == [move]


@pytest.mark.parametrize(
    ("name", "played", "line", "refusal"),
    [
        ("othello", "f5 d6", "f5f6c3", "It went 2. d6, and you have f6."),
        ("othello", "f5 d6", "d6 pass c3", "more than one new move"),
        ("othello", "f5 d6", "f5d6", "all been played"),
        ("hex", "c2", "c3 f6", "It went 1. c2, and you have c3."),
    ],
)
def test_a_list_that_differs_from_the_log_is_refused(name, played, line, refusal):
    with pytest.raises(Illegal, match=refusal):
        own_move(name, played, line)


@pytest.mark.parametrize(
    ("name", "replies"),
    [("othello", "F5!?|f5 d6|F5d6C3"), ("hex", "c2|c2 swap|1. c2\n2. swap\n3. f6")],
)
def test_a_list_is_played_by_mail(club, name, replies):
    club.new(name, "duel")
    for text in replies.split("|"):
        club.reply(club.mover("duel"), text)
    assert club.turn("duel") == 3


@pytest.mark.parametrize(
    ("name", "move", "colour"),
    [
        ("checkers", "11-15", "Black (x)"),
        ("othello", "f5", "Black (X)"),
        ("hex", "c2", "Black (X)"),
        ("connect4", "4", "Red (X)"),
    ],
)
def test_the_mails_have_no_hand_no_seed_and_no_score_after_a_resignation(club, name, move, colour):
    club.new(name, "duel")
    club.reply("Ann", move)
    club.reply("Ann", "resign")
    club.reply("Ann", "yes")
    first, last = club.mails("Ann")[0], club.last("Bob")
    assert f"Ann plays {colour}" in first
    assert "Final standing: Bob, Ann." in last
    for text in (first.text, last.text, last.part("html")):
        assert not any(word in text.lower() for word in (" hand", "seed", "score"))


def test_a_drawn_game_of_connect_four_is_half_a_point_each():
    game = Game("connect4", " ".join("121212212121343434434343565656656565777777"))
    assert list(map(game.table.score_in_words, game.rules.scores(game.state))) == ["1/2", "1/2"]
