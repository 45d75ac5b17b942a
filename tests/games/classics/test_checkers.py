"""Checkers by the WCDF's rules: its draws, score sheets, sides and export, and its older games."""

import re
import shutil
from pathlib import Path

import pytest

from pbem.games.classics.checkers import Checkers, game
from pbem.games.classics.checkers.board import OPENING, Board, bits
from pbem.games.classics.checkers.notation import written
from pbem.games.classics.checkers.table import GRID
from pbem.rules import Ambiguous, Dice, Illegal, SeenTurn, Unreadable
from tests.games.classics import checkers_records
from tests.games.classics.games import Game

pyspiel = pytest.importorskip("pyspiel")

VERSION_1 = Path(__file__).parents[2] / "fixtures" / "checkers-version-1"
# Each side then has a king, and the position has arisen once.
KINGS = """10-14 24-19 9-13 22-17 13x22 25x18x9 5x14 30-25 6-10 28-24 2-6 32-28 11-15 21-17 14x21x30
    23-18 30x23x16 18x11x2 10-14 2x9x18"""
TO_AND_FRO = "16-20 18-23 20-16 23-18"
CIRCLE = "9-13 24-19 11-16 22-18 6-9 21-17 13x22 26x17 2-6 31-26 9-13 25-21 13x22x31 30-26"
SEVEN = "10-14 24-19 9-13 22-17 13x22 25x18x9 5x14"


def enter(club, moves, name="duel"):
    """The GM enters those of the moves that the server does not force."""
    for turn, move in enumerate(moves.split(), club.turn(name)):
        if (shown := club.show(name))["turn"] == turn:
            club.ok(f"move {name} --as {shown['to_move'][0]} {move}")
    club.tick()


@pytest.fixture
def duel(club):
    club.new("checkers", "duel")
    return club


def wander(checkers, count):
    """So many king's moves that lead to no capture and to no third occurrence."""

    def search(now, left):
        if not left:
            return []
        for move in Dice("wander", str(left)).shuffled(now.board.moves()):
            after = now.after(move)
            is_quiet = after.quiet_moves and after.occurrences < 3 and not after.board.jumps()
            if is_quiet and (rest := search(after, left - 1)) is not None:
                return [written(move), *rest]
        return None

    return search(checkers.table.game, count)


@pytest.mark.parametrize("seed", range(4))
def test_the_moves_are_those_of_the_engine(seed):
    def ends(native, action):  # The engine's first player sits at the bottom.
        cells = re.findall("([a-h])([1-8])", native.action_to_string(action))
        return tuple(int(GRID.name_at(ord("h") - ord(x), int(y) - 1)) for x, y in cells)

    def turns(native, path=()):
        for action in native.legal_actions():
            start, end = ends(native, action)
            after, longer = native.child(action), (*(path or [start]), end)
            goes_on = not after.is_terminal() and after.current_player() == native.current_player()
            yield from turns(after, longer) if goes_on else [(longer, after)]

    dice = Dice("engine", str(seed))
    for _ in range(10):
        native, board = pyspiel.load_game("checkers").new_initial_state(), OPENING
        while not native.is_terminal():
            theirs = dict(turns(native))
            assert board.moves() == sorted(theirs)
            move = dice.choice(board.moves())
            native, board = theirs[move], board.after(move)
        assert not any(native.returns()) or not board.moves()


def test_forty_moves_each_with_no_capture_and_no_man_advanced_are_a_draw():
    checkers = Game("checkers", KINGS)
    *moves, last = wander(checkers, 80)
    assert (checkers.play(*moves).seat, checkers.table.left) == (2, 1)
    assert last in checkers.table.drawing_moves
    assert checkers.play(last).result.kind == "draw"
    assert "40 moves with no capture and no man advanced" in checkers.result.reason
    assert checkers.refusal("1-5") == "The game is over."


def test_a_man_that_advances_starts_the_count_again():
    checkers = Game("checkers", KINGS)
    checkers.play(*wander(checkers, 79))
    man = next(m for m in checkers.table.game.board.moves() if sign_at(checkers, m[0]) == "o")
    assert (checkers.play(written(man)).seat, checkers.table.left) == (1, 80)


def sign_at(checkers, square):
    return checkers.table.stones[str(square)].sign


def test_a_last_quiet_move_that_blocks_the_rival_wins():
    before = Board(bits([6, 9, 10]), bits([1]), bits([1, 6, 9, 10]), 1)
    ended = game.Game((before,) * 80).after((9, 5))
    assert (ended.quiet_moves, ended.board.moves(), ended.draw) == (80, [], "")


def test_a_position_with_the_other_side_to_move_is_another():
    board = Board(bits([1]), bits([32]), bits([1, 32]), 1)
    turned = Board(board.rival, board.own, board.kings, 2)
    assert game.Game((board, turned, board)).occurrences == 2


def test_the_third_occurrence_is_a_draw_and_the_mails_warn_of_it(duel):
    enter(duel, f"{KINGS} {TO_AND_FRO}")
    assert "The position arises for the second time" in duel.last("Ann")
    enter(duel, "16-20 18-23 20-16")
    assert "This move would end the game as a draw: 23-18." in duel.last("Bob")
    last = duel.reply("Bob", "23-18")
    assert duel.show("duel")["result"] == "draw"
    assert "Ann 1/2, Bob 1/2. The same position has arisen three times" in last
    assert last.file("application/x-draughts-pdn").endswith(b"14. 20-16 23-18 1/2-1/2\n")
    assert "verified" in duel.ok("verify duel")


def test_the_mail_counts_down_the_last_twenty_moves_each(duel):
    *moves, last = wander(Game("checkers", KINGS), 40)
    enter(duel, " ".join([KINGS, *moves]))
    assert "It is a draw after" not in duel.last("Bob")
    duel.reply("Bob", last)
    assert "It is a draw after 40 more moves" in duel.last("Ann")


def own_move(played, text):
    checkers, orders = Game("checkers", played), []
    past = [SeenTurn(n % 2 + 1, move, {}) for n, move in enumerate(played.split())]
    for line in text.splitlines():
        orders += Checkers.parse(line)
    assert Checkers.parse(", ".join(orders)) == orders or "\n" in text
    own = checkers.rules.own_turn(*checkers.view, past, orders)
    return checkers.rules.parse_in_position(*checkers.view, own)


@pytest.mark.parametrize(
    "text",
    [
        "30-25!?",
        "4... 30-25",
        "30 25",
        "5x14 30-25",
        "5-14, 30x25!",
        "5 x 14; 30 - 25",
        "4. 5x14? 30-25",
        "4.5x14 4...30-25",
        "25x9 5x14 30-25",
        "3. 13-22 25-18-9 4. 5-14 30-25 *",
        "3) 13x22 25x9 4) 5x14 30-25",
        "1. 10-14 24-19 2. 9-13 22-17 3\n13x22 25x18x9 4. 5x14 30-25",
    ],
)
def test_earlier_moves_may_stand_before_ones_own(text):
    assert own_move(SEVEN, text) == ["30-25"]


@pytest.mark.parametrize("text", ["25x9", "25 18 9", "25x18 18x9", "13x22 25-9", "25x18\n18x9"])
def test_a_double_jump_is_one_move_however_it_is_spelled(text):
    assert own_move("10-14 24-19 9-13 22-17 13x22", text) == ["25x18x9"]


@pytest.mark.parametrize(
    ("text", "refusal"),
    [
        ("6x14 30-25", "It went 4. 5x14, and you have 6x14."),
        ("10-14 24-20 9-13 22-17 13x22 25x9 5x14 30-25", "It went 1... 24-19, and you have 24-20."),
        ("25x17x9 5x14 30-25", "It went 3... 25x18x9"),
        ("25x9 5x14", "all been played"),
        ("5x14 30-25 6-10", "more than one new move"),
        ("7. 5x14 30-25", "Your numbers differ"),
    ],
)
def test_a_sheet_that_differs_from_the_log_is_refused(text, refusal):
    with pytest.raises(Illegal, match=refusal):
        own_move(SEVEN, text)


@pytest.mark.parametrize(
    "line", ["11-15?", "11.15", "1-0", "12-34 56-78", "11-15 or 9-13", "3. 4."]
)
def test_questions_and_other_numbers_are_no_moves(line):
    with pytest.raises(Unreadable):
        Checkers.parse(line)


def test_a_king_may_jump_round_to_its_own_square():
    checkers = Game("checkers", CIRCLE)
    with pytest.raises(Ambiguous):
        checkers.play("31x31")
    assert checkers.play("31x22x15x31").news == "Captures the pieces on 18, 19, 26, 27."
    assert sign_at(checkers, 31) == "X"


def test_score_sheets_by_mail(duel):
    duel.reply("Ann", "1. 11-15")
    assert "It went 1. 11-15, and you have 11-16." in duel.reply("Bob", "11-16 23-19")
    duel.reply("Bob", "11-15 23-19")
    duel.reply("Ann", "1. 11-15 23-19\n2. 8-11!?")
    duel.reply("Bob", "Hi Ann,\n\nmy move: 2. 8-11 22-17\n\nBob")
    assert "Played by Bob: 2... 22-17" in duel.last("Ann")
    assert "1. 11-15 23-19 2. 8-11 22-17" in duel.last("Ann")
    duel.reply("Ann", "1. 11-15 23-19 2. 8-11 22-17 3.\n4-8")
    assert " ".join(e["orders"] for e in duel.show("duel")["log"]) == "11-15 23-19 8-11 22-17 4-8"


def test_each_player_has_their_own_side_at_the_bottom(duel):
    duel.reply("Ann", "11-15")
    duel.reply("Bob", "23-19")
    assert "x x x x 4 3 2 1 x Black, going up" in duel.last("Ann")
    assert "o o o o 29 30 31 32 x Black, going down" in duel.reply("Bob", "board")


@pytest.mark.parametrize(
    ("played", "colour"), [("", (28, 28, 32)), ("11-15", (250, 250, 246))], ids=["Black", "White"]
)
def test_a_player_taps_their_pieces_in_the_lower_half_of_their_picture(played, colour):
    checkers = Game("checkers", played)
    image = checkers.rules.picture_for(*checkers.view, checkers.seat).convert("RGB")
    places = {step.origin for step in checkers.rules.steps(*checkers.view, ()).steps}
    assert len(places) == 4 and all(place.y > 0.5 for place in places)
    assert {image.getpixel((p.x * image.width, p.y * image.height)) for p in places} == {colour}


def test_the_export_is_pdn(duel):
    def exported():
        duel.ok(f"export duel --format pdn -o {duel.folder}/duel.pdn")
        return (duel.folder / "duel.pdn").read_text()

    enter(duel, SEVEN)
    assert exported().endswith("4. 5x14 *\n")
    duel.reply("Bob", "resign")
    duel.reply("Bob", "yes")
    assert exported().splitlines()[2:] == [
        '[Date "2026.03.10"]',
        '[Round "-"]',
        '[Black "Ann"]',
        '[White "Bob"]',
        '[Result "1-0"]',
        '[GameType "21"]',
        "",
        "1. 10-14 24-19 2. 9-13 22-17 3. 13x22 25x18x9 4. 5x14 1-0",
    ]


def test_the_bot_gives_one_piece_for_two():
    assert {Game("checkers", "11-15 21-17 12-16").bot(seed) for seed in "abc"} == {"24-19"}


def test_the_bot_beats_random_moves_and_depends_on_the_dice_alone():
    assert Game("checkers").finish("any_turn", "bot").result.places == (2, 1)
    assert [Game("checkers").bot(s) for s in "abc"] == [Game("checkers").bot(s) for s in "abc"]


def adopt(club, name):
    club.tick()
    shutil.copy(VERSION_1 / f"{name}.yaml", club.file(name))
    club.gm(f"adopt {name}")


@pytest.mark.parametrize(
    ("name", "winners"),
    [("taken", ["Ann"]), ("blocked", ["Bob"]), ("resigned", ["Ann"]), ("drawn", [])],
)
def test_a_finished_game_of_version_1_keeps_its_result(club, name, winners):
    adopt(club, name)
    assert (club.show(name)["over"], club.show(name)["winners"]) == (True, winners)
    assert "verified" in club.ok(f"verify {name}")


def test_a_draw_of_version_1_that_is_rewound_plays_on_past_its_old_limit(club):
    adopt(club, "drawn")
    assert "20 moves without a capture" in club.ok("show drawn")
    club.gm("rewind drawn --to 55")
    enter(club, "17-14", "drawn")
    assert not club.show("drawn")["over"]
    assert "verified" in club.ok("verify drawn")


def test_a_running_game_of_version_1_has_the_new_rules_from_its_next_move(club):
    adopt(club, "repeated")  # Its position has arisen three times.
    assert club.show("repeated")["to_move"] == ["Ann"]
    enter(club, "16-20", "repeated")
    assert club.show("repeated")["result"] == "draw"
    assert "verified" in club.ok("verify repeated")


def test_the_benchmark_names_the_games_that_end_early_or_are_refused(tmp_path, capsys):
    games = {"fine": "1. 11-15 {Best.} (9-13) 23-19", "wrong": "11-15 11-16"}
    games["long"] = " ".join([KINGS, *[TO_AND_FRO] * 3])
    text = "".join(f'[Event "{k}"]\n[Result "0-1"]\n{moves} 0-1\n\n' for k, moves in games.items())
    (tmp_path / "games.pdn").write_text(text)
    checkers_records.report(tmp_path)
    out = " ".join(capsys.readouterr().out.split())
    assert "wrong: are refused: move 1, 11-16: You have no piece on 11." in out
    assert "long: end early: after 28 of 32 moves. The same position" in out
    assert out.endswith("1 are played to their last move 2 read back from our PDN")
