"""The whole corpus: no wrong turn, and nearly all meant turns within one yes."""

import random
import textwrap

from tests.corpus.scoring import HELD_OUT, PARTS, effect, entries, result, score

ALL = [entry for part in PARTS for entry in entries(part)]


def test_every_label_is_a_legal_turn():
    assert len(ALL) >= 300
    assert [e for e in ALL if e["means"] and not effect(e["position"], e["means"])] == []


def test_no_turn_is_wrong_and_nearly_all_are_played_within_one_yes():
    found = score(ALL)
    assert found["wrong"] == 0
    assert found["after one yes"] >= 0.95 * found["meant"]
    assert found["bare at once"] >= 0.95 * found["bare"]


def test_no_turn_is_wrong_after_wrapping():
    chance = random.Random(0)
    for entry in ALL:
        width, lines = chance.randint(8, 60), entry["text"].split("\n")
        text = "\n".join(textwrap.fill(line, width, break_long_words=False) for line in lines)
        assert result(entry | {"text": text}) != "wrong", text


def test_no_turn_is_wrong_in_the_held_out_replies():
    found = score([entry for part in HELD_OUT for entry in entries(part)])
    assert found["replies"] >= 300 and found["wrong"] == 0
