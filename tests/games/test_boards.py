"""The boards as text."""

import re

import pytest

from pbem.games.desert import Desert
from pbem.games.desert.state import Enclosure
from pbem.games.timbuktu import Timbuktu
from tests.rules.games import new, position, race, write


def assert_mailable(lines):
    assert max(map(len, lines)) <= 72
    assert all(line.isascii() and line == line.rstrip() for line in lines)


def test_a_desert_board_shows_every_kind_of_hex():
    game = position(
        """
        R1 r1 .  ~2 ~g ~x
        .  r1 ## () $3 .
        .  .  .  G2 g2 .
        """,
        river=[("b3", "c3"), ("c3", "d2"), ("f2", "f3")],
        villages={"south": ("a3",)},
        enclosures=(Enclosure(1, "red", ("a2",)),),
    ).edit_player(2, last=("e3",))
    assert game.table.lines[:7] == [
        r"     a   b   c   d   e   f   g   h   i   j",
        r" 1  @R1      .      (G)                      1",
        r" 1       r1     (2)     (X)                  1",
        r" 2  :1:     ###     $15                      2",
        r" 2       r1     \|/      .                   2",
        r" 3   ^       . \    *g2 ~~~                  3",
        r" 3       . \    @G2      .                   3",
    ]


@pytest.mark.parametrize("board", ["mountains", "river"])
def test_a_shipped_map_fits_a_mail_and_shows_every_camel(board):
    *_, end = new(Desert, 5, map=board, modules="all").turns("any_turn")
    assert_mailable(end.table.lines)
    drawn, stored = ("\n".join(rows) for rows in (end.table.lines, end.state.board))
    camel = re.compile("[rgbypRGBYP][1-5]")
    assert sorted(camel.findall(drawn)) == sorted(camel.findall(stored))


@pytest.mark.parametrize("width", [1, 16, 17, 25, 26])
def test_a_wide_map_is_cut_into_panels_in_which_coordinates_can_be_read_off(tmp_path, width):
    text = "rows:\n" + f'  - "{"." * width}"\n' * 40
    letter = chr(ord("a") + width - 1)
    lines = new(Desert, map=write(tmp_path, text)).play(f"red {letter}40").table.lines
    assert_mailable(lines)
    (line,) = (line for line in lines if "R1" in line)
    assert (line[:2], lines[-1][line.index("R1")]) == ("40", letter)
    assert len(set(re.findall("[a-z]", "".join(lines)))) == width


def test_the_track_shows_every_field_both_kinds_of_route_and_every_token():
    lines = race(0, 4, 4, 7, 64, 0).table.lines
    text = "\n".join(lines)
    assert_mailable(lines)
    assert sorted(map(int, re.findall(r"(?<=[| ])\d+", text))) == list(range(1, 65))
    assert all(word in text for word in ("6=15", "56=48", "road", "river", "SNAKE", "MASK"))
    assert sorted(re.findall(r"\[(\d)\]", text)) == list("123456")


def test_six_tokens_fit_on_one_field():
    lines = race(*[4] * 6).table.lines
    assert "@123456" in lines[4]
    assert len({len(line) for line in lines[1:]}) == 1


def test_the_longest_track_fits_a_mail(tmp_path):
    text = f"mask: 99\nroad: [[97, 98]]\nforward: {[1] * 10}\nback: {[1] * 10}"
    lines = new(Timbuktu, track=write(tmp_path, text)).table.lines
    assert_mailable(lines)
    assert lines[-4].split()[:3] == ["|97=98", "98=97", "99"]
