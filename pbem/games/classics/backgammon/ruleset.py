"""Backgammon on the adapter. A move is one action of the engine: a roll, or up to two dice."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from pbem.games.classics.adapter import Classic, State
from pbem.games.classics.backgammon import bot, notation
from pbem.games.classics.backgammon.board import board_of, hops_in, plays
from pbem.games.classics.backgammon.notation import BAR, OFF, Hop, hops_of, paths_in, written
from pbem.games.classics.backgammon.reading import meant
from pbem.games.classics.backgammon.table import COLOURS, Table, own_point, place
from pbem.games.classics.engine import Native, Parameters, Position
from pbem.games.classics.notation import FILLERS
from pbem.games.classics.table import Hand
from pbem.rules import (
    Dice,
    Event,
    Illegal,
    Incomplete,
    Meaning,
    Outcome,
    Progress,
    ReadFile,
    SeenTurn,
    Step,
    Vocabulary,
    msg,
)

if TYPE_CHECKING:
    from PIL.Image import Image

_ENDINGS = {
    0: msg("Nobody has borne off after 500 turns, which is a draw."),
    1: msg("All fifteen checkers are borne off."),
    2: msg("A gammon: the loser has borne off no checker."),
    3: msg("A backgammon: the loser has borne off none, and has not left the winner's home."),
}


class Setup(Struct, frozen=True):
    """There are no options."""


def _meanings(terms: Sequence[str], table: Table | None, hand: Hand | None) -> Iterator[Meaning]:
    """Points come in pairs. The roll may stand before them."""
    words: list[str] = []
    for term in (term.lower() for term in terms if term != "make"):
        if term == "twice" and words:
            words[-1] += "(2)"
        elif words and not re.search("[/-]", words[-1]) and not re.search("[/-]", term):
            words[-1] += f"/{term}"
        else:
            words.append(term)
    is_roll = (
        table and words and sorted(re.findall("[0-9]+", words[0])) == sorted(map(str, table.dice))
    )
    yield Meaning(" ".join(words))
    if moves := [term for term in terms if "/" in term]:  # The other numbers may name dice.
        yield Meaning(" ".join(moves), is_guess=True)
    if is_roll and words[1:]:
        yield Meaning(" ".join(words[1:]), is_guess=True)
    if table and table.to_move:
        yield from (Meaning(play, is_guess=True) for play in _described(terms, table))


def _described(terms: Sequence[str], table: Table) -> Iterator[str]:
    """The plays that touch just the points that are named, or that make the one point named."""
    said = {int(number) for term in terms for number in re.findall("[0-9]+", term)}
    points = said - {*table.dice, 1, 2}  # Those may be the dice, or count the checkers.
    for play in plays(Backgammon(Setup()).engine.position(table.moves)) if points else ():
        touched = {point for hop in play for point in hop}
        ends = {end for _, end in play}
        is_made = "make" in terms and ends == points and len(play) > 1
        if is_made or (points <= touched <= said and len(said) > 1):
            yield written(play)


class Backgammon(Classic[Setup, Table, Hand]):
    title = msg("Backgammon")
    players = range(2, 3)
    aim = (
        msg("Bring your fifteen checkers home to points 1 to 6, and bear them off."),
        msg("The dice are rolled for you. Each die moves one checker."),
        msg("A lone checker can be hit, and must start again from the bar."),
    )
    game = "backgammon"
    setup_type = Setup
    simulations = 1, 4  # The plays that a bot compares by the answers to them.
    vocabulary = Vocabulary(
        words={},
        details={"bar": "bar", "off": "off", "twice": "twice"},
        guesses={"make": "make/making/build/building my/the/a?", "13": "midpoint, mid point"},
        meanings=_meanings,
        fillers=f"""{FILLERS}, from, checker, checkers, man, point, run, enter, bear, bearing, hit,
            hitting, with, one/another from, the other from""",
        notation=notation.WORD,
    )

    @classmethod
    def configure(cls, players: int, options: Mapping[str, str], read: ReadFile) -> Setup:
        return Setup()

    @classmethod
    def parse(cls, line: str) -> list[str]:
        return notation.parse(line)

    def parameters(self) -> Parameters:
        return {"scoring_type": "full_scoring", "hyper_backgammon": False, "max_player_turns": 500}

    def spell(self, native: Native, player: int, action: int) -> str:
        """The opening roll has White's die first. Any other has the higher first."""
        if player >= 0:
            return written(hops_in(native, player, action))
        text = native.action_to_string(player, action)
        dice = sorted(text.partition("roll: ")[2][:2], reverse="O starts" not in text)
        return f"roll {dice[0]}-{dice[1]}"

    def goes_on(self, before: Position, now: Position) -> bool:
        return True

    def written(self, moves: Sequence[str]) -> str:
        return written(hops_of(paths_in(" ".join(moves))))

    def _meant(self, position: Position, orders: Sequence[str]) -> tuple[Hop, ...]:
        board = board_of(position.native, (position.seat or 1) - 1)
        return meant(board, _dice(position), plays(position), paths_in(" ".join(orders)))

    def moves_of(self, position: Position, orders: Sequence[str]) -> Sequence[str]:
        return plays(position)[self._meant(position, orders)]

    def parse_in_position(self, table: Table, hand: Hand, orders: Sequence[str]) -> list[str]:
        hops = self._meant(self.engine.position(table.moves), orders)
        return [written(hops, table.seen_by(hand.seat).blots)]

    def forced(self, state: State) -> str | None:
        position = self.position(state)
        board, legal = board_of(position.native, (position.seat or 1) - 1), plays(position)
        return written(next(iter(legal))) if len(set(map(board.after, legal))) == 1 else None

    def preview(self, state: State, orders: Sequence[str]) -> Outcome[State]:
        """The next roll belongs to the position, so the board stays as it is."""
        before = self.position(state)
        return Outcome(state, self._hits(before, self.played(before, orders)))

    def _hits(self, before: Position, played: Position) -> list[Event]:
        player = (before.seat or 1) - 1
        was, now = board_of(before.native, player), board_of(played.native, player)
        hit = sorted(was.blots - now.blots, reverse=True)
        return [Event(msg("Hits on {points}.", points=hit))] if hit else []

    def events(self, before: Position, played: Position, after: Position) -> Sequence[Event]:
        if after.seat is None:
            return self._hits(before, played)
        one, other = _dice(after)
        text = msg("{name} rolls {one}-{other}.", name=f"{{{after.seat}}}", one=one, other=other)
        return [*self._hits(before, played), Event(text, facts={"dice": [one, other]})]

    def ending(self, position: Position) -> str:
        return _ENDINGS[round(max(position.returns))]

    def table(self, state: State) -> Table:
        position = self.position(state)
        played = state.moves if position.is_over else state.moves[:-1]
        last = takewhile(lambda move: not move.startswith("roll"), reversed(played))
        seat = 3 - position.seat if position.seat else 1 + (position.returns[1] > 0)
        landed = _landed(hops_of(paths_in(" ".join(last))), seat)
        dice = () if position.is_over else _dice(position)
        return Table(state.moves, board_of(position.native, 0), position.seat, dice, landed)

    def hand(self, state: State, seat: int) -> Hand:
        return Hand(seat, COLOURS[seat - 1].lower())

    def imagine(self, table: Table, hand: Hand, past: Sequence[SeenTurn], dice: Dice) -> Position:
        return self.engine.position(table.moves)

    def think(self, worlds: Sequence[Position], seat: int, simulations: int, dice: Dice) -> str:
        return written(bot.best_play(worlds[0], board_of(worlds[0].native, seat - 1), simulations))

    def steps(self, table: Table, hand: Hand, orders: Sequence[str]) -> Progress:
        """A step is one die. Its place is the point that the checker leaves."""
        legal, seat = plays(self.engine.position(table.moves)), hand.seat
        made = hops_of(paths_in(" ".join(orders)))
        board = table.seen_by(seat).after(made)
        rests = [Counter(play) - Counter(made) for play in legal if Counter(made) <= Counter(play)]
        hops = {hop for rest in rests for hop in rest if board.own[hop[0]]}
        steps = [
            Step(written([hop]), written([hop], board.blots), place(hop[0], seat))
            for hop in sorted(hops, reverse=True)
            if hop[0] == BAR or not board.own[BAR]
        ]
        if () in legal:
            steps = [] if orders else [Step(notation.PASS)]
        shown = replace(
            table, board=board if seat == 1 else board.turned, landed=_landed(made, seat)
        )
        is_whole = bool(orders) and self._is_whole(table, hand, orders)
        return Progress(
            msg("Tap a checker to move it.") if steps else "",
            steps,
            is_whole,
            (),
            shown if made else None,
        )

    def _is_whole(self, table: Table, hand: Hand, orders: Sequence[str]) -> bool:
        try:
            return bool(self.parse_in_position(table, hand, orders))
        except (Illegal, Incomplete):
            return False

    def picture(self, table: Table) -> Image:
        from pbem.games.classics.backgammon.picture import draw

        return draw(table, table.numbered_for)

    def picture_for(self, table: Table, hand: Hand, seat: int) -> Image:
        from pbem.games.classics.backgammon.picture import draw

        return draw(table, seat)


def _dice(position: Position) -> tuple[int, int]:
    """The roll that the seat to move has, the higher die first."""
    roll = next(move for move in reversed(position.moves) if move.startswith("roll"))
    low, high = sorted(map(int, re.findall("[1-6]", roll)))
    return high, low


def _landed(hops: Sequence[Hop], seat: int) -> tuple[int, ...]:
    gained = Counter(end for _, end in hops if end != OFF) - Counter(start for start, _ in hops)
    return tuple(own_point(point, seat) for point in gained.elements())
