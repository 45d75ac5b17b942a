"""Reading a turn: `forward 6 ride`, `back 2`, `roll stay`, `draw`, `ride`, `stay`."""

import re
from typing import NamedTuple

from pbem.rules import Illegal, Unreadable
from pbem.text.spelling import nearest

_ORDER = re.compile(
    r"(?:(forward|back) ?([0-9]{1,3})(?: (ride|stay))?|(roll)(?: (ride|stay))?|(draw|ride|stay))"
)
_VERBS = {verb: verb for verb in ("forward", "back", "roll", "draw", "ride", "stay")} | {
    "fwd": "forward", "f": "forward", "move": "forward", "go": "forward", "advance": "forward",
    "backward": "back", "b": "back", "jeep": "ride", "canoe": "ride", "dice": "roll",
}  # fmt: skip
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


class Order(NamedTuple):
    verb: str
    fields: int | None = None
    then: str | None = None  # "ride" or "stay"

    def __str__(self) -> str:
        return " ".join(str(part) for part in self if part is not None)


def parse(line: str) -> list[Order]:
    orders = []
    for piece in re.split(r"[,;](?! ?(?:ride|stay)\b)", line):
        if not (found := _ORDER.fullmatch(" ".join(piece.replace(",", " ").split()))):
            raise Unreadable(_suggestion(line))
        if found[1]:
            orders.append(Order(found[1], int(found[2]), "ride" if found[3] == "ride" else None))
        else:
            orders.append(Order(found[4] or found[6], None, found[5]))
    return orders


def one_order(orders: list[Order]) -> Order:
    """A turn's order. `ride` or `stay` may stand on a line of its own after it."""
    match orders:
        case [order]:
            return order
        case [Order("forward" | "back" | "roll", _, None) as move, Order("ride" | "stay" as then)]:
            return move._replace(then=then)
    raise Illegal(f"A turn is one order, and your mail has {len(orders)}.")


def _suggestion(line: str) -> str | None:
    words = re.findall(r"[^\W\d_]+|[0-9]+", line) if len(line) <= 40 else []
    if not 0 < len(words) <= 4:
        return None
    numbers = [str(_NUMBERS.index(w) + 1) if w in _NUMBERS else w for w in words]
    numbers = [word for word in numbers if word.isdigit() and len(word) <= 2]
    verbs = [_VERBS[verb] for word in words if (verb := nearest(word, _VERBS, 0.74))]
    then = " ride" * ("ride" in verbs)
    if numbers and ("back" in verbs or "forward" in verbs):
        return f"{'back' if 'back' in verbs else 'forward'} {numbers[0]}{then}"
    if "roll" in verbs:
        return "roll" + (then or " stay" * ("stay" in verbs))
    if not verbs or not (verb := nearest(words[0], _VERBS, 0.74)):
        return None
    if _VERBS[verb] in ("forward", "back"):
        return f"{_VERBS[verb]} NUMBER" if len(words) == 1 else None
    return _VERBS[verb]
