"""Reading each reply of the corpus, and comparing the result with its label."""

from collections import Counter
from functools import cache
from pathlib import Path

import yaml

from pbem.errors import Refusal
from pbem.rules import Dice
from tests.reading.replies import reading, scene_at, turn_in

PARTS = sorted(Path(__file__).parent.glob("*.yaml"))
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def entries(path):
    return yaml.load(path.read_text(encoding="utf-8"), _LOADER)


@cache
def effect(position, turn):
    """What a turn does, which is the same for two spellings of it. None if it is illegal."""
    rules, state = scene_at(position)[:2]
    try:
        after = rules.apply(state, rules.parse(turn), Dice("corpus")).state
    except Refusal:
        return None
    # The dice may hide the difference between "roll" and "roll ride".
    if turn.startswith("roll"):
        return turn.replace(",", "")
    return getattr(after, "board", after), turn.count("extra")


def result(entry):
    """One of: at once, on yes, missed, wrong, asked in vain, left alone."""
    found = reading(entry["text"], entry["position"])
    meant = entry["means"] and effect(entry["position"], entry["means"])
    for turn, right, wrong in (
        (turn_in(found.sure), "at once", "wrong"),
        (turn_in(found.doubtful), "on yes", "asked in vain"),
    ):
        if turn and (happens := effect(entry["position"], turn)):
            return right if happens == meant else wrong
    return "missed" if meant else "left alone"


def score(some):
    results = Counter(map(result, some))
    return {
        "replies": len(some),
        "meant": sum(bool(entry["means"]) for entry in some),
        "wrong": results["wrong"],
        "asked in vain": results["asked in vain"],
        "at once": results["at once"],
        "after one yes": results["at once"] + results["on yes"],
    }
