"""The five games of stones: their rules, their refusals, and where the engine has its own ways."""

import pytest

from pbem.rules import Ambiguous, Unreadable
from tests.games.classics.games import Game

pytest.importorskip("pyspiel")

OTHELLO_PASS = "f5 f6 f7 g7 d3 f8 h8 h6"
DOUBLE_JUMP = "10-15 21-17 12-16 24-19 15x24"
TWO_PATHS = """11-15 24-20 8-11 23-18 10-14 20-16 12x19 26-23 19x26 30x23 14-17 21x14 3-8 25-21 6-10
    31-26 10x17 22x13x6 2x9 23-19"""
CROWNED = "11-15 23-18 10-14 18x11 7x16 24-20 2-7 20x11x2"


@pytest.mark.parametrize(
    ("name", "turns", "turn", "refusal"),
    [
        ("hex", "", "swap", "Only White may swap"),
        ("hex", "a1 a2 a3", "swap", "Only White may swap"),
        ("hex", "", "pass", "no passing"),
        ("hex", "c2 swap", "b3", "b3 is already occupied by White."),
        ("hex", "", "a12", "the rows 1 to 11"),
        ("othello", "", "a1", "flips nothing"),
        ("othello", "", "pass", 'only if you have no move. You can play: "c4", "d3", "e6", "f5".'),
        ("othello", "", "d4", "occupied by White"),
        ("connect4", "1 1 1 1 1 1", "1", 'Column 1 is full. You can play: "2", "3",'),
        ("connect4", "", "0", "numbered 1 to 7"),
        ("connect4", "", "column 12", "numbered 1 to 7"),
        ("checkers", "11-15 22-18", "9-13", 'You can capture, so you must. You can play: "15x22".'),
        ("checkers", "11-15 21-17", "15-11", "Only a king may go backward."),
        ("checkers", "", "22-18", "You have no piece on 22."),
        ("checkers", "", "7-11", "11 is already occupied by Black."),
        ("checkers", "", "9-16", "goes diagonally"),
        ("checkers", "", "11x18", "must go over a rival's piece"),
        ("checkers", "", "11-35", "numbered 1 to 32"),
        ("checkers", "", "11", "Name the square that the piece leaves"),
        ("checkers", "", "11-15-18", "more than one turn"),
        ("checkers", DOUBLE_JUMP, "28x19", 'jump on from 19. You can play: "27x20", "28x19x12".'),
    ],
)
def test_a_refusal_names_the_rule(name, turns, turn, refusal):
    assert refusal in Game(name, turns).refusal(turn)


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("go", "a b c d e f g h j"),
        ("go", "b2b"),
        ("connect4", "1 2 3 4 5 6 7"),
        ("connect4", "42"),
        ("checkers", "06 12 31 22"),
        ("checkers", "12 34 56 78"),
        ("checkers", "2026-12-25"),
    ],
)
def test_labels_and_other_numbers_are_no_orders(name, line):
    with pytest.raises(Unreadable):
        Game(name).rules.parse(line)


def test_the_swap_mirrors_the_stone_and_the_seats_keep_their_colours():
    game = Game("hex", "c2 swap")
    assert (game.cells(1), game.cells(2), game.seat) == (set(), {"b3"}, 1)
    assert game.news == "The black stone on c2 becomes a white one on b3."
    assert "without the swap" in Game("hex", "c2", swap="no").refusal("swap")


def test_white_wins_hex_along_the_short_diagonal():
    game = Game("hex", "a1 a7 a2 b6 a3 c5 a4 d4 a5 e3 b1 f2 c1 g1", size=7)
    assert (game.result.places, game.result.reason) == ((2, 1), "White has joined left and right.")
    assert set(game.table.owned) == game.cells(2)


def test_othello_flips_and_passes_for_a_player_without_a_move():
    assert Game("othello", "d3").news == "Flips d4."
    game = Game("othello", OTHELLO_PASS)
    assert game.rules.forced(game.state) == "pass"
    assert (game.play("pass").seat, game.table.last) == (2, ("h6",))


def test_a_full_frame_is_a_draw_and_its_last_column_is_forced():
    game = Game("connect4", " ".join("121212212121343434434343565656656565"))
    assert game.rules.forced(game.state) == "7"
    assert game.play(*"777777").result.kind == "draw"


def test_a_double_jump_is_one_turn_and_may_be_given_by_its_ends():
    game = Game("checkers", DOUBLE_JUMP)
    assert game.rules.parse_in_position(*game.view, ["28x12"]) == ["28x19x12"]
    assert game.play("28-12").news == "Captures the pieces on 16, 24."
    assert (game.seat, game.table.last) == (1, ("28", "19", "12"))


def test_two_jumps_with_the_same_ends_are_asked_about():
    game = Game("checkers", TWO_PATHS)
    with pytest.raises(Ambiguous) as question:
        game.play("15x31")
    assert question.value.turns == ("15x22x31", "15x24x31")


def test_crowning_ends_the_turn():
    game = Game("checkers", CROWNED)
    assert game.news.endswith("The man becomes a king.")
    assert (game.seat, game.table.stones["2"].sign) == (1, "O")


@pytest.mark.parametrize(
    ("name", "turns", "options", "best"),
    [
        ("connect4", "1 7 1 7 1 6", {}, "1"),
        ("connect4", "1 7 1 7 1", {}, "1"),
        ("hex", "f6", {}, "swap"),
        ("hex", "a1 g1 a2 g2 a3 g3 a4 g4 a5 g5 a6 b7", {"size": 7}, "a7"),
        ("go", "a2 a1", {"size": 9}, "b1"),
    ],
)
def test_a_bot_sees_the_obvious(name, turns, options, best):
    assert Game(name, turns, **options).bot() == best


def test_a_bots_turn_depends_on_the_dice_alone():
    game = Game("othello", "d3 c5")
    assert [game.bot(seed) for seed in "abc"] == [game.bot(seed) for seed in "abc"]


def test_the_board_as_text_marks_the_last_move():
    assert Game("checkers", "11-15").table.lines[2:4] == [
        "    x     x    (.)    x            9    10    11    12",
        " .     .    (x)    .           13    14    15    16",
    ]
    assert Game("go", "a9 c8", size=9).table.lines[:4] == [
        "    a b c d e f g h j",
        " 9  X . . . . . . . .  9",
        " 8  . .(O). . . . . .  8",
        " 7  . . + . . . + . .  7",
    ]


@pytest.mark.parametrize(
    ("name", "turn", "colour"),
    [
        ("go", "q3", (28, 28, 32)),
        ("hex", "j2", (28, 28, 32)),
        ("othello", "f5", (28, 28, 32)),
        ("connect4", "6", (200, 28, 36)),
    ],
)
def test_a_stone_is_painted_where_it_was_tapped(name, turn, colour):
    game = Game(name)
    [place] = [step.place for step in game.rules.steps(*game.view, ()).steps if step.order == turn]
    image = game.rules.picture(game.rules.steps(*game.view, [turn]).table).convert("RGB")
    y = place.y + place.height * 5 / 12 * (name == "connect4")
    assert image.getpixel((place.x * image.width, y * image.height)) == colour
