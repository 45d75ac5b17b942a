"""The referee: which turns are legal, when the counting begins, and when the game is over."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pbem.games.classics.go.count import COLOURS, Count, counted
from pbem.games.classics.go.groups import Region, area, in_order, regions
from pbem.games.classics.go.orders import AGREE, PASS, RESUME, dead_order, named_in
from pbem.games.classics.go.state import Setup, State
from pbem.games.classics.table import FIRST, SECOND, Stone
from pbem.rules import Illegal, joined, msg

MOST_MARKINGS = 4  # In one counting. Then only `agree` and `resume` are left.
MOST_RESUMES = 3  # After the last, there is no counting: the players capture what is dead.
_MOST_KEPT = 32  # Positions.
_STONES = {"b": FIRST, "w": SECOND}
_kept: dict[tuple[Setup, tuple[str, ...], int], Position] = {}


@dataclass(frozen=True, eq=False)
class Position:
    """A game after some turns. It never changes."""

    setup: Setup
    board: Any  # A sgfmill Board, which is shared and so only to be read.
    boards: tuple[str, ...]  # The board as a text, at the start and after each stone.
    moves: tuple[str, ...] = ()
    captures: tuple[int, int] = (0, 0)  # The stones that each seat has taken.
    passes: int = 0  # In a row.
    answers: tuple[str, ...] = ()  # The turns of the present counting.
    proposal: str | None = None  # Empty if there is none. None in a replay, which cannot know.
    disputed: Position | None = None  # Where the last counting failed, if it has.
    is_earlier: bool = False  # Whether version 1 judged the last move.

    @property
    def seat(self) -> int:
        """The seat that has the next turn, if there is one."""
        return (len(self.moves) + bool(self.setup.handicap)) % 2 + 1

    @cached_property
    def stones(self) -> dict[str, Stone]:
        signs = zip(self.setup.grid.cells, self.boards[-1], strict=True)
        return {point: _STONES[sign] for point, sign in signs if sign in _STONES}

    @cached_property
    def regions(self) -> dict[str, Region]:
        return regions(self.setup.grid, self.stones)

    @property
    def is_repetition(self) -> bool:
        """Whether version 1 ended the game as a draw, because the last stone repeated a board."""
        return self.is_earlier and not self.passes and self.boards[-1] in self.boards[:-1]

    @property
    def is_over(self) -> bool:
        if self.is_earlier:
            is_at_limit = len(self.moves) >= 2 * self.setup.size**2
            return self.passes == 2 or is_at_limit or self.is_repetition
        if self.disputed:
            return self.passes == 2
        return len(self.answers) > 1 and (
            self.answers[-1] == AGREE or self._markings[-1] == self._markings[-2]
        )

    @property
    def is_counting(self) -> bool:
        return self.passes == 2 and not self.is_over

    @property
    def may_mark(self) -> bool:
        return len(self.answers) < MOST_MARKINGS

    @property
    def resumes_left(self) -> int:
        return MOST_RESUMES - self.moves.count(RESUME)

    @cached_property
    def _markings(self) -> list[frozenset[str] | None]:
        """The dead stones by the proposal, if that is known, and after each answer."""
        found = [None if self.proposal is None else self.groups_of(named_in(self.proposal))]
        for answer in self.answers:
            found.append(found[-1] if answer == AGREE else self.groups_of(named_in(answer)))
        return found

    @property
    def proposed(self) -> frozenset[str] | None:
        return self._markings[0] if self.proposal else None

    @property
    def dead(self) -> frozenset[str]:
        """The stones that are now marked as dead."""
        return self._markings[-1] or frozenset()

    def groups_of(self, points: Collection[str]) -> frozenset[str]:
        """All stones of the groups on these points. Raises `Illegal` if one has no stone."""
        for point in points:
            self._check_on_board(point)
            if point not in self.stones:
                rule = msg(
                    "{point} is empty. Only a stone can be dead, so name each dead group by one "
                    "of its stones.",
                    point=point,
                )
                raise Illegal(rule)
        return frozenset[str]().union(*(self.regions[point].points for point in points))

    def one_of_each(self, stones: Iterable[str]) -> list[str]:
        """The first of these stones in each group."""
        return in_order({self.regions[stone]: stone for stone in in_order(stones)[::-1]}.values())

    def marking(self, stones: Iterable[str]) -> str:
        """The order that names the groups of these stones as dead."""
        return dead_order(self.one_of_each(stones))

    def count_with(self, dead: Collection[str]) -> Count:
        return counted(self.setup, self.stones, self.captures, dead)

    @property
    def scored(self) -> Position:
        """The position that is counted. Under Japanese rules, a dispute is played out for proof."""
        return self.disputed if self.disputed and self.setup.is_japanese else self

    @cached_property
    def count(self) -> Count:
        """The score if the game ended now."""
        if (then := self.scored) is self:
            return self.count_with(self.dead)
        owners = area(self.setup.grid, self.stones)
        groups = {then.regions[point] for point in then.stones}
        lost = (g for g in groups if {owners.get(p) for p in g.points} - {None} == {3 - g.seat})
        return then.count_with({point for group in lost for point in group.points})

    def allows(self, move: str) -> bool:
        try:
            self.after(move)
        except Illegal:
            return False
        return True

    def after(self, move: str, is_earlier: bool = False) -> Position:
        """The position after a turn as the log spells it. Raises `Illegal`."""
        if self.is_over:
            raise Illegal(msg("The game is over."))
        moved = replace(self, moves=(*self.moves, move), is_earlier=is_earlier)
        if self.is_counting:
            return self._answered(moved, move)
        if move == PASS:
            return replace(moved, passes=self.passes + 1)
        if move in (AGREE, RESUME) or move.startswith("dead "):
            raise Illegal(self._no_counting())
        try:
            return self._placed(moved, move)
        except Illegal as error:
            advice = msg('You can play on another empty point, or reply "{orders}".', orders=PASS)
            raise Illegal(joined([error.message, advice])) from None

    def _no_counting(self) -> str:
        if self.disputed:
            return msg(
                "Dead stones are no longer agreed on in this game. Capture them, and then pass."
            )
        return msg(
            "Dead stones are agreed on only after two passes in a row. Place a stone, or pass."
        )

    def _answered(self, moved: Position, move: str) -> Position:
        if move == RESUME:
            disputed = None if moved.resumes_left else self
            return replace(moved, passes=0, answers=(), proposal=None, disputed=disputed)
        if move != AGREE and not move.startswith("dead "):
            raise Illegal(
                msg(
                    'Both players have passed, so the game is being counted. Reply "agree", or '
                    '"dead" with a stone of each dead group, or "resume" to play on.'
                )
            )
        if move != AGREE and self.groups_of(named_in(move)) != self.dead and not self.may_mark:
            raise Illegal(
                msg(
                    'Each player may name the dead stones twice in one counting. Reply "agree", '
                    'or "resume" to settle it on the board.'
                )
            )
        return replace(moved, answers=(*self.answers, move))

    def _check_on_board(self, point: str) -> None:
        if point[:1] == "i":
            raise Illegal(msg("A Go board has no column i: after h comes j."))
        if point not in (grid := self.setup.grid).cells:
            raise Illegal(grid.off_board_fault())

    def _placed(self, moved: Position, point: str) -> Position:
        self._check_on_board(point)
        (column, row), board = self.setup.grid.cells[point], self.board.copy()
        if sign := board.get(row, column):
            colour = COLOURS[_STONES[sign].seat - 1]
            raise Illegal(msg("{cell} is already occupied by {colour}.", cell=point, colour=colour))
        own, rival = "bw" if self.seat == 1 else "wb"
        board.play(row, column, own)
        if board.get(row, column) is None:
            raise Illegal(
                msg("That is suicide: the stone would capture nothing and have no liberty.")
            )
        self._check_ko(text := _as_text(board), moved.is_earlier)
        taken, (black, white) = self.boards[-1].count(rival) - text.count(rival), self.captures
        captures = (black + taken, white) if self.seat == 1 else (black, white + taken)
        return replace(moved, board=board, boards=(*self.boards, text), captures=captures, passes=0)

    def _check_ko(self, board: str, is_earlier: bool) -> None:
        if self.boards[-2:-1] == (board,) and self.moves[-1] not in (PASS, RESUME):
            raise Illegal(msg("That retakes the ko at once. You must first play somewhere else."))
        times = 0 if is_earlier else self.boards.count(board)
        if times and not self.setup.is_japanese:
            raise Illegal(
                msg("That would bring back an earlier position, which the superko rule forbids.")
            )
        if times > 1:
            raise Illegal(
                msg(
                    "That would bring about the same position for the third time, and a cycle "
                    "may not go on."
                )
            )


def _as_text(board: Any) -> str:
    return "".join([sign or "." for row in board.board for sign in row])


def _start(setup: Setup) -> Position:
    from sgfmill.boards import Board

    board = Board(setup.size)
    for column, row in (setup.grid.cells[point] for point in setup.handicap_points):
        board.play(row, column, "b")
    return Position(setup, board, (_as_text(board),))


def position_of(setup: Setup, state: State) -> Position:
    """The position that a state stands for. Raises `ValueError` if its moves are no game."""
    moves, before = state.moves, state.moves[:-1]
    key = setup, moves, state.earlier
    known = _kept.get(key) or _kept.get((setup, before, min(state.earlier, len(before))))
    position = known or _start(setup)
    for index in range(len(position.moves), len(moves)):
        try:
            position = position.after(moves[index], index < state.earlier)
        except Illegal:
            fault = "comes after the end" if position.is_over else "is not legal there"
            raise ValueError(f"move {index + 1}, {moves[index][:40]!r}, {fault}") from None
    if len(_kept) >= _MOST_KEPT:
        _kept.clear()
    _kept[key] = position
    if position.passes == 2:
        return replace(position, proposal=state.proposal or "")
    return position
