"""Rulesets of other people: without a vocabulary, with one, and with orders like our commands."""

import re

import pytest

from pbem.rules import Meaning, Unreadable, Vocabulary
from tests.plugin.pbem_tricks import Setup, State, Tricks
from tests.reading.replies import outcome, reading

STATE = State(hands=((3, 5, 9), (1, 2, 4)))


class Gossip(Tricks):
    @classmethod
    def parse(cls, line):
        if not re.fullmatch(r"(tell|gm|sag) .+|hilfe|ja|ok|pass|set language de|undo pls", line):
            raise Unreadable
        return [line]


def card_meanings(terms, table, hand):
    cards = [term for term in terms if term.isdigit()]
    if "highest" in terms and hand:
        cards.append(max(hand.cards))
    for card in cards:
        yield Meaning(f"play {card}", is_guess="play" not in terms)


class Talkative(Tricks):
    vocabulary = Vocabulary(
        words={"play": "play, lay down?, spiele", "highest": "highest/best card?, höchste"},
        fillers="card, karte",
        meanings=card_meanings,
    )


def at(kind):
    return {"rules": kind(Setup(2)), "state": STATE}


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("play 5", "play 5"),
        ("Hello Bob!\nplay 7\nThanks", "play 7"),
        ("Hi Bob! My move: play 5. Thanks", "play 5"),
        ("I'll play the five", ""),
        ("5", "ask play 5"),
        ("5\n9", "miss"),
        ("5\nscratch that", "ask play 5"),
        ("500", "miss"),
        ("play 5\n9", "ask play 5"),
        ("I am quite sure that in my very first game against you I chose to\nplay 5", "ask play 5"),
        ("play 5\nActually no, wait", "miss"),
    ],
)
def test_without_a_vocabulary_only_parse_reads_orders(text, result):
    assert outcome(text, **at(Tricks)) == result


def test_a_suggestion_that_is_no_order_is_passed_on_as_advice():
    (miss,) = reading("500", **at(Tricks)).misses
    assert miss == ("500", 'Did you mean "play 500"?', True)


@pytest.mark.parametrize(
    "line",
    ["tell bob 3", "gm e4", "sag 2", "hilfe", "ja", "ok", "pass", "set language de", "undo pls"],
)
def test_no_later_command_shadows_an_order(line):
    found = reading(line, asked="resign", **at(Gossip))
    assert [(each.command.name, each.text) for each in found.sure] == [("turn", line)]
    assert found.answer is None


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("I'll lay down the five, thanks", "play 5"),
        ("Ich spiele meine höchste Karte", "play 9"),
        ("paly 5", "ask play 5"),
        ("nine", "ask play 9"),
        ("paly 4", "miss"),
        ("Should I play the 5?", "miss"),
    ],
)
def test_a_vocabulary_is_all_that_a_plug_in_needs(text, result):
    assert outcome(text, **at(Talkative)) == result
