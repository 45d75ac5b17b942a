"""How fast a lone player crosses a Timbuktu track, with loops and without."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

from pbem.games import timbuktu
from pbem.games.timbuktu.chart import Chart
from pbem.games.timbuktu.state import ADVENTURES, CARDS, LONGEST_MOVE, Card, Track

BUILT_IN = Path(timbuktu.__file__).with_name("track.yaml")
PURSES = (12, 15, 18, 21, 24, 27, 30)  # Camels at the start, of which 21 is the mean.
_MOST_TURNS = 60


class Position(NamedTuple):
    field: int
    cards: frozenset[Card]
    top: Card | None  # The card last played, which a draw takes back.


def _turns(track: Track, at: Position) -> Iterator[tuple[str, Position, int]]:
    """Each turn without dice, where it ends, and the camels that it gains."""
    field, cards, top = at
    if top:
        yield "draw", Position(field, cards | {top}, None), 0
    if toll := ADVENTURES.get(track.kinds[field]):
        if toll not in cards:
            return
        cards, top = cards - {toll}, toll
    for n in range(1, LONGEST_MOVE + 1):
        for verb, to, gain in (
            ("forward", field + n, -track.cost(n)),
            ("back", field - n, track.back[n - 1]),
        ):
            if 0 <= to <= track.mask:
                yield f"{verb} {n}", Position(to, cards, top), gain
                for card, end in track.legs[to]:
                    if card in cards:
                        yield f"{verb} {n} ride", Position(end, cards - {card}, card), gain


def fastest(track: Track, camels: int) -> list[str]:
    """A shortest win of a lone player without dice."""
    start = Position(0, frozenset(CARDS), None)
    fullest_that_fits, lines = {start: camels}, {start: list[str]()}
    for _ in range(_MOST_TURNS):
        before, lines = [(at, fullest_that_fits[at], line) for at, line in lines.items()], {}
        for at, purse, line in before:
            for order, to, gain in _turns(track, at):
                if purse + gain > fullest_that_fits.get(to, -1):
                    if to.field == track.mask:
                        return [*line, order]
                    fullest_that_fits[to], lines[to] = purse + gain, [*line, order]
    raise SystemExit(f"No win without dice takes {_MOST_TURNS} turns or fewer.")


class Survey(NamedTuple):
    """The turns that a lone player needs from each number of camels."""

    without_dice: list[int]
    looping: list[float]  # With dice. One draw takes back the card of a ride.
    straight: list[float]  # With dice. That card must be searched for like any other.

    @property
    def has_dominant_loop(self) -> bool:
        """Whether, from a middling start, loops save over a tenth of the turns or beat the dice."""
        straight = median(self.straight)
        return median(self.looping) < 0.9 * straight or median(self.without_dice) < straight


def survey(track: Track, purses: Sequence[int] = PURSES) -> Survey:
    charts = Chart(track, CARDS, redraw=1), Chart(track, CARDS, Chart.search)
    looping, straight = ([chart.standing(0, n, CARDS) for n in purses] for chart in charts)
    return Survey([len(fastest(track, camels)) for camels in purses], looping, straight)
