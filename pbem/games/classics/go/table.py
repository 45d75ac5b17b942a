"""What players see of a game of Go."""

from typing import Literal

from pbem.games.classics.go.count import COLOURS, Count
from pbem.games.classics.go.position import Position
from pbem.games.classics.go.state import Setup, State
from pbem.games.classics.grid import marked_points
from pbem.games.classics.table import Table
from pbem.rules import plural

Phase = Literal["playing", "counting", "capturing", "over"]


class GoTable(Table, frozen=True, kw_only=True):
    setup: Setup
    state: State  # Nothing in it is secret.
    phase: Phase
    captures: tuple[int, int]  # The stones that each seat has taken.
    score: Count | None  # Once play has stopped.
    dead: tuple[str, ...]  # The stones to draw as dead.
    dead_groups: tuple[str, ...]  # One stone of each.
    is_proposal: bool  # Whether no player has yet named or accepted the marking.
    may_mark: bool
    resumes_left: int

    @property
    def lines(self) -> list[str]:
        signs = dict.fromkeys(marked_points(self.setup.size), "+")
        signs |= {point: "xo"[seat - 1] for point, seat in self.owned.items()}
        signs |= {point: stone.sign for point, stone in self.stones.items()}
        signs |= {point: "#@"[self.stones[point].seat - 1] for point in self.dead}
        return self.grid.lines(signs, self.last)

    def score_in_words(self, score: int) -> str:
        return plural("{n} point before komi", "{n} points before komi", score)


def table_of(position: Position, state: State) -> GoTable:
    phase: Phase = "capturing" if position.disputed else "playing"
    phase = "over" if position.is_over else "counting" if position.is_counting else phase
    score = None if phase == "playing" or position.is_repetition else position.count
    shown = position.scored if phase == "over" else position
    marks = score if shown is position.scored else None
    dead, territory = (marks.dead, marks.territory) if marks else ((), {})
    return GoTable(
        grid=position.setup.grid,
        colours=COLOURS,
        moves=position.moves,
        to_move=None if phase == "over" else position.seat,
        stones=shown.stones,
        last=tuple(move for move in shown.moves[-1:] if move in shown.stones),
        owned={point: seat for point, seat in territory.items() if point not in dead},
        setup=position.setup,
        state=state,
        phase=phase,
        captures=shown.captures,
        score=score,
        dead=dead,
        dead_groups=tuple(shown.one_of_each(dead)),
        is_proposal=phase == "counting" and not position.answers,
        may_mark=position.may_mark,
        resumes_left=position.resumes_left,
    )
