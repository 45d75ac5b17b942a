"""Reading a turn: `forward 6 ride`, `back 2`, `roll stay`, `draw`, `ride canoe back`, `stay`."""

import re
from typing import NamedTuple

from pbem.games.timbuktu.state import Card
from pbem.rules import Illegal, Unreadable, msg, nearest

_ORDER = re.compile(
    r"(?:(?P<verb>forward|back) ?(?P<fields>[0-9]{1,3})|(?P<plain>roll|draw$))?"
    r"(?:(?:^| )(?P<then>stay|ride"
    r"(?: (?P<card>jeep|canoe))?(?: (?P<way>forward|back|to [1-9][0-9]?))?))?"
)
_VEHICLES: dict[str | None, Card] = {"jeep": "jeep", "canoe": "canoe"}
_VERBS = {verb: verb for verb in ("forward", "back", "roll", "draw", "ride", "stay")} | {
    "fwd": "forward", "f": "forward", "move": "forward", "go": "forward", "advance": "forward",
    "backward": "back", "b": "back", "jeep": "ride", "canoe": "ride", "dice": "roll",
    "role": "roll",
}  # fmt: skip
# What may stand in an attempt at an order. Any other word marks the line as talk.
_FILLER = frozenset(
    "i ll d will want like to a an the my and then please by with take use on here "  # noqa: SIM905
    "card field fields space spaces step steps".split()
)
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


class Order(NamedTuple):
    verb: str
    fields: int | None = None
    then: str | None = None  # "ride" or "stay"
    card: Card | None = None  # The vehicle of the ride, if it is named.
    way: str | None = None  # "forward", "back" or such as "to 15", if the ride names it.

    @property
    def rides(self) -> bool:
        return "ride" in (self.verb, self.then)

    def __str__(self) -> str:
        return " ".join(str(part) for part in self if part is not None)


def parse(line: str) -> list[Order]:
    orders = []
    for piece in re.split(r"[,;](?! ?(?:ride|stay)\b)", line.rstrip(" .!,;")):
        found = _ORDER.fullmatch(" ".join(re.sub("[,;]", " ", piece).split()))
        if not (found and found[0]):
            raise Unreadable(_suggestion(line))
        then, ride = (
            found["then"] and found["then"][:4],
            (_VEHICLES.get(found["card"]), found["way"]),
        )
        if found["verb"]:
            then = None if then == "stay" else then
            orders.append(Order(found["verb"], int(found["fields"]), then, *ride))
        elif found["plain"]:
            orders.append(Order(found["plain"], None, then, *ride))
        else:
            orders.append(Order(then, None, None, *ride))
    return orders


def one_order(orders: list[Order]) -> Order:
    """A turn's order. `ride` or `stay` may stand on a line of its own after it."""
    match orders:
        case [order]:
            return order
        case [Order("forward" | "back" | "roll", _, None) as move, Order("ride" | "stay") as end]:
            return move._replace(then=end.verb, card=end.card, way=end.way)
    raise Illegal(msg("A turn is one order, and your mail has {sent}.", sent=len(orders)))


def _suggestion(line: str) -> str | None:
    """What a short line of order words, numbers and little else may have meant."""
    words = re.findall(r"[^\W\d_]+|[0-9]+", line) if len(line) <= 60 else []
    words = [str(_NUMBERS.index(w) + 1) if w in _NUMBERS else w for w in words if w not in _FILLER]
    numbers = [word for word in words if re.fullmatch("[0-9]{1,2}", word)]
    meant = [_verb(word, loosely=bool(numbers)) for word in words if word not in numbers]
    verbs = [verb for verb in meant if verb]
    direction = next((verb for verb in ("back", "forward") if verb in verbs), None)
    then = " ride" * ("ride" in verbs)
    if direction and numbers and len(meant) - len(verbs) <= (direction in words):
        return f"{direction} {numbers[0]}{then}"
    if not verbs or len(verbs) < len(meant):
        return None
    if "roll" in verbs:
        return "roll" + (then or " stay" * ("stay" in verbs))
    if direction and not then:
        return f"{direction} NUMBER" if direction in words else None
    return "ride" if then else verbs[0]


def _verb(word: str, loosely: bool) -> str | None:
    """Unless `loosely`, a typo has no foreign letter: a mail may be signed Drew or Rolf."""
    near = nearest(word, _VERBS, 0.74)
    return _VERBS[near] if near and (loosely or set(word) <= set(near)) else None
