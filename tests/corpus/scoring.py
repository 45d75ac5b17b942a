"""Reading each reply of the corpus, and comparing the result with its label."""

from collections import Counter
from functools import cache
from pathlib import Path

import yaml

from pbem.errors import Refusal
from pbem.rules import Dice, SealedRules
from tests.reading.replies import reading, scene_at, turn_in

PARTS = sorted(Path(__file__).parent.glob("*.yaml"))
HELD_OUT = sorted(Path(__file__).parent.glob("held_out/*.yaml"))  # The reader is not fitted to it.
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def entries(path):
    return yaml.load(path.read_text(encoding="utf-8"), _LOADER)


@cache
def effect(position, turn):
    """What a turn does, which is the same for two spellings of it. None if it is illegal."""
    rules, state = scene_at(position)[:2]
    try:
        table, hand = rules.table(state), rules.hand(state, 1)
        orders = rules.parse_in_position(table, hand, rules.parse(turn))
        if isinstance(rules, SealedRules):
            rules.check_orders(table, hand, orders)
            return tuple(orders)
        after = rules.apply(state, orders, Dice("corpus")).state
    except Refusal:
        return None
    # The dice may hide the difference between "roll" and "roll ride".
    if turn.startswith("roll"):
        return turn.replace(",", "")
    if position in ("backgammon", "hearts"):  # The state has the orders as they were typed.
        return rules.table(after), rules.hand(after, 1)
    return getattr(after, "board", after), turn.count("extra")


def read_entry(entry, is_known):
    """`is_known` says that the writer has once confirmed a turn in a mail that closed like this."""
    text = "\n\n".join(filter(None, [entry["text"], entry.get("signature")]))
    first = reading(text, entry["position"])
    return reading(text, entry["position"], signatures=first.blocks) if is_known else first


def result(entry, is_known=False):
    """One of: at once, on yes, missed, wrong, asked in vain, left alone."""
    found = read_entry(entry, is_known)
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
    bare = [result(entry, is_known=True) for entry in some if entry["style"] == "bare"]
    return {
        "replies": len(some),
        "meant": sum(bool(entry["means"]) for entry in some),
        "wrong": results["wrong"],
        "asked in vain": results["asked in vain"],
        "at once": results["at once"],
        "after one yes": results["at once"] + results["on yes"],
        "bare": len(bare),
        "bare at once": bare.count("at once"),
    }
