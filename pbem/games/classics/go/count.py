"""The score of a board whose dead stones are known."""

from collections import Counter
from collections.abc import Collection

from msgspec import Struct

from pbem.games.classics.go.groups import Stones, area, in_order, without
from pbem.games.classics.go.seki import seki_points
from pbem.games.classics.go.state import Setup
from pbem.rules import joined, msg

COLOURS = msg("Black"), msg("White")


class Count(Struct, frozen=True):
    points: tuple[int, int]  # Each seat's, before the bonus.
    bonus: float  # White's.
    dead: tuple[str, ...]
    territory: dict[str, int]  # The seat for which each empty point or dead stone's point counts.

    @property
    def lead(self) -> float:
        """Black's lead, which is negative if White is ahead."""
        return self.points[0] - self.points[1] - self.bonus

    @property
    def winner(self) -> int | None:
        return None if self.lead == 0 else 1 if self.lead > 0 else 2

    def worth(self, seat: int) -> int:
        """1 if the seat wins, 0 in a draw, and -1 if it loses."""
        return 0 if self.winner is None else 1 if self.winner == seat else -1

    def in_words(self, is_final: bool) -> str:
        black, white = self.points
        sums = msg(
            "The count is {black} for Black, and {white} + {bonus} = {total} for White.",
            black=black,
            white=white,
            total=f"{white + self.bonus:g}",
            bonus=f"{self.bonus:g}",
        )
        if self.winner is None:
            jigo = msg("That is jigo, a draw.") if is_final else msg("That would be jigo, a draw.")
            return joined([sums, jigo])
        facts = {"colour": COLOURS[self.winner - 1], "lead": f"{abs(self.lead):g}"}
        if is_final:
            return joined([sums, msg("{colour} wins by {lead}.", **facts)])
        return joined([sums, msg("{colour} would win by {lead}.", **facts)])


def counted(
    setup: Setup, stones: Stones, captures: tuple[int, int], dead: Collection[str]
) -> Count:
    """Territory and living stones under Chinese rules; territory and prisoners under Japanese."""
    living = without(stones, dead)
    territory = {p: seat for p, seat in area(setup.grid, living).items() if p not in living}
    if setup.is_japanese:
        in_seki = seki_points(setup.grid, living, dead)
        territory = {point: seat for point, seat in territory.items() if point not in in_seki}
        points = Counter(3 - stones[point].seat for point in dead)
        points.update(dict(enumerate(captures, 1)))
    else:
        points = Counter(stone.seat for stone in living.values())
    points.update(territory.values())
    territory = {point: territory[point] for point in in_order(territory)}
    return Count((points[1], points[2]), setup.bonus, tuple(in_order(dead)), territory)
