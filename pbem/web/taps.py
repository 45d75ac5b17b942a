"""Building a turn by tapping. The taps are kept in the address, so each control is a link."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from pbem.match.match import Match
from pbem.match.steps import MOST_STEPS, as_turn, walk
from pbem.rules import Place, Step

# Corners, in a place's own width and height. Hexes touch, so each is drawn a little smaller.
_BOX = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))
_HEX = ((-0.45, 0), (-0.225, -0.45), (0.225, -0.45), (0.45, 0), (0.225, 0.45), (-0.225, 0.45))


class Taps(NamedTuple):
    """The query of a seat's page: its key, and what has been tapped so far."""

    key: str
    orders: Sequence[str] = ()
    at: Sequence[str] = ()  # Places whose steps the player is asked to choose between.
    switch: str = ""  # The label, in English, of the switch that is on.

    @classmethod
    def read(cls, pairs: Iterable[tuple[str, str]]) -> "Taps | None":
        values: dict[str, list[str]] = {}
        for name, value in pairs:
            values.setdefault(name, []).append(value)
        if "key" not in values:
            return None
        orders, at = (values.get(name, [])[:MOST_STEPS] for name in ("do", "at"))
        return cls(values["key"][0], orders, at, values.get("switch", [""])[0])

    @property
    def link(self) -> str:
        switch = [self.switch] if self.switch else []
        fields = {"key": self.key, "do": self.orders, "at": self.at, "switch": switch}
        return f"?{urlencode(fields, doseq=True)}"


class Button(NamedTuple):
    order: str
    effect: str
    colour: str | None
    link: str


class Target(NamedTuple):
    """A place on the picture, with the steps that lead there."""

    place: Place
    buttons: list[Button]
    badge: str
    link: str
    is_asked: bool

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

    here: str
    prompt: str
    turn: str
    whole: bool
    effects: list[str]
    targets: list[Target]
    buttons: list[Button]  # The steps without a place.
    asked: list[Button]
    switches: list[Switch]
    undo: str | None
    was_cut: bool  # The address held an order that is not legal.
    table: object
    unmarked: bool


def pad_for(match: Match, seat: int, taps: Taps) -> Pad:
    taken, progress = walk(match, seat, taps.orders)
    labels = list(dict.fromkeys(step.switch for step in progress.steps if step.switch))
    here = Taps(taps.key, taken, switch=taps.switch if taps.switch in labels else "")

    def button(step: Step) -> Button:
        colour = step.colour and f"#{bytes(step.colour).hex()}"
        link = Taps(taps.key, [*taken, step.order]).link
        return Button(step.order, match.with_names(step.effect), colour, link)

    by_place: dict[Place | None, list[Step]] = {}
    for step in progress.steps:
        if step.switch == here.switch:
            by_place.setdefault(step.place, []).append(step)
    targets = [
        Target(
            place,
            buttons := [button(step) for step in steps],
            max((step.badge for step in steps), key=lambda badge: (len(badge), badge)),
            here._replace(at=[place.name]).link if steps[1:] else buttons[0].link,
            place.name in taps.at,
        )
        for place, steps in by_place.items()
        if place
    ]
    targets.sort(key=lambda target: (target.place.x, target.place.y))
    return Pad(
        here=here.link,
        prompt=match.with_names(progress.prompt),
        turn=as_turn(match, taken),
        whole=progress.whole,
        effects=[match.with_names(effect) for effect in progress.effects],
        targets=targets,
        buttons=[button(step) for step in by_place.get(None, [])],
        asked=[each for target in targets if target.is_asked for each in target.buttons],
        switches=[
            Switch(
                label, on := label == here.switch, here._replace(switch="" if on else label).link
            )
            for label in labels
        ],
        undo=Taps(taps.key, taken[:-1]).link if taken else None,
        was_cut=len(taken) < len(taps.orders),
        table=progress.table,
        unmarked=progress.unmarked,
    )
