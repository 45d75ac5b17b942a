"""The players' pages, which are mailed as they are."""

import re

import pytest

from pbem.games.desert import Desert
from pbem.games.desert.words import GOAL
from pbem.games.timbuktu import Timbuktu
from pbem.render.templates import Templates
from pbem.rules import Message, Unreadable
from tests.rules.games import new

both_games = pytest.mark.parametrize("ruleset", [Desert, Timbuktu])


def page(ruleset):
    return Templates(None).rules_page(ruleset.__name__.lower()).encode().decode("ascii")


@both_games
def test_a_page_is_narrow_plain_text(ruleset):
    assert max(map(len, page(ruleset).splitlines())) <= 72
    assert not re.search(r"\{[{%#]", page(ruleset))


@both_games
def test_a_page_names_each_option_and_marks_what_is_ours(ruleset):
    text = page(ruleset)
    assert [option.name for option in ruleset.options if f"`{option.name}`" not in text] == []
    assert "unofficial" in text
    assert text.count("(House)") >= 7


@both_games
def test_no_line_of_a_page_is_an_order_so_quoting_it_plays_nothing(ruleset):
    for line in page(ruleset).lower().splitlines():
        with pytest.raises(Unreadable):
            ruleset.parse(line.strip())


@both_games
def test_every_example_order_can_be_read(ruleset):
    examples = re.findall(r'"([^"]+)"', page(ruleset))
    assert len(examples) >= 6
    assert all(ruleset.parse(example) for example in examples)


@both_games
def test_the_aim_is_a_few_short_messages_and_none_is_an_order(ruleset):
    assert 1 <= len(ruleset.aim) <= 5
    for line in ruleset.aim:
        assert isinstance(line, Message)
        assert len(line) <= 72
        with pytest.raises(Unreadable):
            ruleset.parse(line.lower())


def test_the_desert_page_gives_each_nomads_goal():
    for name, goal in GOAL.items():
        assert re.search(rf"\| {name} +\| {goal} +\|", page(Desert))


def test_the_timbuktu_page_gives_the_built_in_track():
    track = new(Timbuktu).table.track
    rows = {
        line.split("|")[1].split()[0]: tuple(map(int, re.findall(r"\d+", line)))
        for line in page(Timbuktu).splitlines()
        if line.startswith("| ")
    }
    for key in ("forward", "back", "snake", "sun", "oasis"):
        assert rows[key] == getattr(track, key)
    for key in ("road", "river"):
        assert rows[key] == sum(getattr(track, key), ())
