"""Building a turn by tapping. The taps are kept in the address, so each control is a link."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from typing import NamedTuple
from urllib.parse import urlencode

from pbem.match.match import Match
from pbem.match.steps import MOST_STEPS, as_turn, progress_after, walk
from pbem.rules import Barred, Place, Progress, Step
from pbem.text.messages import as_orders, msg

# Corners, in a place's own width and height. Hexes touch, so each is drawn a little smaller.
_BOX = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
_HEX = ((-0.45, 0), (-0.225, -0.45), (0.225, -0.45), (0.45, 0), (0.225, 0.45), (-0.225, 0.45))
_WAYS = {"left": (-1, 0), "up": (0, -1), "down": (0, 1), "right": (1, 0)}
_DENSE = 0.105  # Of the picture's width. On a phone, a narrower place is less than a fingertip.
_SHORT = 4  # Steps.


class Taps(NamedTuple):
    """The query of a seat's page: its key, and what has been tapped so far."""

    key: str
    orders: Sequence[str] = ()
    at: str = ""  # The place whose steps the player is asked to choose between.
    lift: str = ""  # The place of the piece that is picked up.
    switch: str = ""  # The label, in English, of the switch that is on.

    @classmethod
    def read(cls, pairs: Iterable[tuple[str, str]]) -> "Taps | None":
        values: dict[str, list[str]] = {}
        for name, value in pairs:
            values.setdefault(name, []).append(value)
        if "key" not in values:
            return None
        at, lift, switch = (values.get(name, [""])[0] for name in cls._fields[2:])
        return cls(values["key"][0], values.get("do", [])[:MOST_STEPS], at, lift, switch)

    @property
    def link(self) -> str:
        fields = {"do" if name == "orders" else name: v for name, v in self._asdict().items() if v}
        return f"?{urlencode(fields, doseq=True)}"

    def after(self, orders: Sequence[str], **more: str) -> str:
        return Taps(self.key, orders)._replace(**more).link


class Button(NamedTuple):
    order: str
    label: str
    effect: str
    colour: str | None
    link: str
    place: Place | None


class Target(NamedTuple):
    """A place on the picture, and what a tap on it does."""

    place: Place
    link: str
    buttons: list[Button] = []  # The steps that lead there. With none, a piece is picked up.
    badge: str = ""
    needs: str = ""  # The place from which a piece must have been picked up.
    is_change: bool = False  # It takes back the last step, and makes another in its place.

    def outline(self, width: int, height: int) -> str:
        """Return the place's edge as an SVG path, on a picture of this size."""
        _, x, y, across, down, is_hex = self.place
        corners = (
            f"{(x + right * across) * width:.0f},{(y + low * down) * height:.0f}"
            for right, low in (_HEX if is_hex else _BOX)
        )
        return f"M{' '.join(corners)}Z"


class Switch(NamedTuple):
    label: str
    is_on: bool
    link: str


class Pad(NamedTuple):
    """All controls of the seat's page."""

    here: Taps
    prompt: str
    turn: str
    whole: bool
    effects: list[str]
    targets: list[Target]  # Where several lie at one place, the first counts.
    barred: list[Barred]
    buttons: list[Button]  # The steps without a place.
    asked: Sequence[Button]
    switches: list[Switch]
    nudges: dict[str, Button]  # By direction, the neighbours of the last step.
    last: Step | None
    undo: str | None
    was_cut: bool  # The address held an order that is not legal.
    table: object
    unmarked: bool


def hex_colour(colour: Sequence[int] | None) -> str | None:
    return f"#{bytes(colour).hex()}" if colour else None


def pad_for(match: Match, seat: int, taps: Taps) -> Pad:
    taken, progress, before = walk(match, seat, taps.orders)
    labels = list(dict.fromkeys(step.switch for step in progress.steps if step.switch))
    switch = taps.switch if taps.switch in labels else ""
    steps = [step for step in progress.steps if step.switch == switch]
    lift = taps.lift if any(step.origin and step.origin.name == taps.lift for step in steps) else ""
    here = taps._replace(orders=taken, at="", lift=lift, switch=switch)
    targets = [*_targets(match, here, taken, steps)]
    last = next((s for s in before.steps if s.order == taken[-1]), None) if before else None
    others = _others(before, last) if before and last and not switch else []
    used = {(target.place, target.needs) for target in targets}
    for target in _targets(match, here, taken[:-1], others, last.origin if last else None):
        if (target.place, "") not in used and not target.needs:
            targets.append(target._replace(badge="", is_change=True))
    used = {(target.place, target.needs) for target in targets}
    targets += [t for t in _earlier(match, seat, here) if (t.place, "") not in used]
    asked = (t.buttons for t in targets if (t.place.name, t.needs) == (taps.at, lift) and t.buttons)
    barred = [*progress.barred, *(before.barred if before and not steps else ())]
    return Pad(
        here=here,
        prompt=match.with_names(progress.prompt),
        turn=as_orders(progress.turn or as_turn(match, taken)) if taken else "",
        whole=progress.whole,
        effects=[match.with_names(effect) for effect in progress.effects],
        targets=targets,
        barred=[each._replace(why=match.with_names(each.why)) for each in barred],
        buttons=[_button(match, here, taken, step) for step in steps if not step.place],
        asked=next(asked, ()),
        switches=[
            Switch(label, label == switch, here.after(taken, switch=label * (label != switch)))
            for label in labels
        ],
        nudges={way: _button(match, here, taken[:-1], s) for way, s in _nudges(others, last)},
        last=last,
        undo=here.after(taken[:-1]) if taken else None,
        was_cut=len(taken) < len(taps.orders),
        table=progress.table,
        unmarked=progress.unmarked,
    )


def _button(match: Match, taps: Taps, taken: Sequence[str], step: Step) -> Button:
    label, effect = step.label or as_orders(step.order), match.with_names(step.effect)
    link = taps.after([*taken, step.order])
    return Button(step.order, label, effect, hex_colour(step.colour), link, step.place)


def _others(before: Progress, last: Step) -> list[Step]:
    """The steps on the picture that could have been taken in place of the last."""
    alike = (step for step in before.steps if step.place and step.switch == last.switch)
    return [step for step in alike if (step.place, step.origin) != (last.place, last.origin)]


def _earlier(match: Match, seat: int, taps: Taps) -> Iterator[Target]:
    """The places of a short turn's earlier steps. Each takes its step out, or returns to it."""
    taken = list(taps.orders)
    for index, order in enumerate(taken[:-1] if len(taken) <= _SHORT else ()):
        step = next(s for s in progress_after(match, seat, taken[:index]).steps if s.order == order)
        if step.place and not step.origin:
            rest = taken[:index] + taken[index + 1 :]
            link = taps.after(rest if walk(match, seat, rest)[0] == rest else taken[: index + 1])
            button = _button(match, taps, taken, step)._replace(effect=msg("Take back"), link=link)
            yield Target(step.place, link, [button], is_change=True)


def _targets(
    match: Match, taps: Taps, taken: Sequence[str], steps: Sequence[Step], held: Place | None = None
) -> Iterator[Target]:
    """The places of these steps, and then their origins. The piece from `held` is in hand."""
    by_place: dict[tuple[Place, str], list[Step]] = {}
    for step in steps:
        if step.place:
            needs = step.origin.name if step.origin and step.origin != held else ""
            by_place.setdefault((step.place, needs), []).append(step)
    for (place, needs), own in sorted(by_place.items(), key=lambda each: each[0][0][1:3]):
        buttons = [_button(match, taps, taken, step) for step in own]
        lift = own[0].origin.name if own[0].origin else ""
        asks = taps.after(taken, at=place.name, lift=lift, switch=own[0].switch)
        badge = max((step.badge for step in own), key=lambda badge: (len(badge), badge))
        yield Target(place, asks if own[1:] else buttons[0].link, buttons, badge, needs)
    for origin in dict.fromkeys(step.origin for step in steps):
        if origin:
            yield Target(origin, taps.after(taken, lift=origin.name, switch=taps.switch))


def _nudges(others: Sequence[Step], last: Step | None) -> Iterator[tuple[str, Step]]:
    """On a dense board, the nearest step with the same piece in each direction."""
    if not (last and (here := last.place) and here.width < _DENSE and last.colour) or last.origin:
        return

    def cost(step: Step, across: int, down: int) -> float:
        assert here and step.place
        x, y = (step.place.x - here.x) / here.width, (step.place.y - here.y) / here.height
        ahead, aside = x * across + y * down, abs(x * down + y * across)
        return ahead + 2 * aside if ahead > aside + 0.01 and step.colour == last.colour else inf

    for way, vector in _WAYS.items():
        least, index = min(((cost(s, *vector), n) for n, s in enumerate(others)), default=(inf, 0))
        if least < inf:
            yield way, others[index]
