"""A turn taken one tap at a time, for the seat's web page."""

from collections.abc import Sequence
from typing import NamedTuple


class Place(NamedTuple):
    """A part of the picture: its centre and size, as fractions of the picture's own."""

    name: str
    x: float
    y: float
    width: float
    height: float
    is_hex: bool = False  # With a flat top. Otherwise it is a box.


class Step(NamedTuple):
    """One order that may come next, and from which the turn can be finished."""

    order: str
    effect: str = ""
    place: Place | None = None  # Without one, the step is a button.
    colour: tuple[int, int, int] | None = None  # Of the piece that it places.
    badge: str = ""  # Up to three characters for its place, such as "+5".
    switch: str = ""  # The label of a switch that must be on, as for a step that spends a token.
    origin: Place | None = None  # Where its piece is picked up, before `place` is tapped.
    label: str = ""  # What its button shows in place of the order, such as a piece's sign.


class Barred(NamedTuple):
    """A place that is no step, and why. With an `origin`, only for the piece from there."""

    place: Place
    why: str
    origin: Place | None = None


class Plate(NamedTuple):
    """What a player's bar on the web page shows beside their name."""

    note: str = ""  # Such as the score, or the captures.
    colour: tuple[int, int, int] | None = None  # Of their pieces.


class Progress(NamedTuple):
    """Where a partial turn stands."""

    prompt: str  # What to do next.
    steps: Sequence[Step]
    whole: bool  # The orders so far are a legal turn, even if more steps could follow.
    effects: Sequence[str] = ()  # What they would do and score.
    table: object = None  # The table to draw with them carried out; None for the one that is.
    unmarked: bool = False  # Nearly every place is a step, so the picture is left clear.
    barred: Sequence[Barred] = ()
    turn: str = ""  # The orders to send, if the steps one after another are not the plainest.
