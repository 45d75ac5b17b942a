"""Picks a turn: lists the best by a beam search, then plays each on to see how it fares."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from operator import attrgetter
from typing import NamedTuple

from pbem.games.desert import bot
from pbem.games.desert.grid import each
from pbem.games.desert.hard.estimate import Weights
from pbem.games.desert.hard.judge import LEAST_DOUBT, Judge, Judged
from pbem.games.desert.hard.memory import chip_points
from pbem.games.desert.hard.node import Move, root
from pbem.games.desert.hard.weights import WEIGHTS
from pbem.games.desert.orders import Order
from pbem.games.desert.state import Hand
from pbem.games.desert.table import Table
from pbem.games.desert.turn import Turn
from pbem.rules import Dice, Illegal, Incomplete, SeenTurn

# What each camel added to its seat's value when it was last tried, by seat and move.
Merits = dict[tuple[int, Move], float]
_BY_VALUE = attrgetter("value")


class Width(NamedTuple):
    beam: int  # The part-turns that are carried on to the next camel.
    known: int  # The camels, of those tried before, that are tried again.


_REPLY = Width(2, 5)
_LINE_COST = 110  # About how many positions a line takes, on average over those dropped early.
_SURVIVORS = 0.6  # The share of the lines that go on to the next round.
_TRUST = 0.6  # The share that a further turn has in its line's value.


class Effort(NamedTuple):
    """How far the bot looks. Once `positions` are valued, it only completes the turn in hand."""

    positions: int = 1500
    depth: int = 4  # How many turns follow each of its own, at most.
    weights: Weights = WEIGHTS


@dataclass
class Line:
    """One of the bot's turns, and the play that is likely to follow it."""

    value: float
    first: Judged
    last: Judged
    merits: Merits
    placed: list[int]  # The hexes of each turn.


def choose(
    table: Table, hand: Hand, past: Sequence[SeenTurn], dice: Dice, effort: Effort | None = None
) -> str:
    """The best turn found for the seat to move."""
    effort = effort or Effort()
    judge = Judge(root(table, chip_points(table, hand, past)), effort.weights, effort.positions)
    ranked = _leaders(judge, dice) if table.placing_leaders else _ranked_turns(judge, effort)
    name = table.position.grid.name
    for turn in ranked:
        orders = [Order(move.colour, name[move.bit], move.extra) for move in turn.node.moves]
        if _is_legal(table, orders):
            return ", ".join(map(str, orders))
    return bot.choose(table, dice)


def _is_legal(table: Table, orders: Sequence[Order]) -> bool:
    turn = Turn(table)
    try:
        for order in orders:
            turn.play(order)
        turn.check_whole()
    except (Illegal, Incomplete):
        return False
    return True


def _leaders(judge: Judge, dice: Dice) -> list[Judged]:
    """Try each hex with one colour, and then the best hexes with every colour and their walls."""
    start = judge.root
    options = Turn(start.node.table).options()
    colours = list(options)
    hexes = dice.shuffled(each(options[colours[0]]))[: max(1, judge.budget // 2)]
    sites = [
        judge.leader(start, Move(colours[index % len(colours)], bit), with_walls=False)
        for index, bit in enumerate(hexes)
    ]
    sites.sort(key=_BY_VALUE, reverse=True)
    best = sites[: max(1, min(30, judge.budget // (8 * len(colours))))]
    leaders = [
        judge.leader(start, Move(colour, site.node.moves[0].bit), with_walls=True)
        for site in best
        for colour in colours
    ]
    return sorted(leaders, key=_BY_VALUE, reverse=True)


def _ranked_turns(judge: Judge, effort: Effort) -> list[Judged]:
    """The bot's turns, the best first. Each round adds a turn to every line and drops the worst."""
    merits: Merits = {}
    beam = min(10, 2 + effort.positions // 300)
    turns = _turns(judge, judge.root, Width(beam, beam + 3), merits, 0)
    best = turns[: max(2, judge.budget // _LINE_COST)]
    lines = [Line(turn.value, turn, turn, merits, [_hexes(turn)]) for turn in best]
    for _ in range(effort.depth):
        longer = []
        for line in lines:
            extended = _extended(judge, line, merits) if judge.budget > 0 else line
            if judge.budget > 0:  # Otherwise its search was cut short.
                longer.append(extended)
        if len(longer) < 2:
            break
        longer.sort(key=_BY_VALUE, reverse=True)
        lines = longer[: max(2, ceil(_SURVIVORS * len(longer)))]
    return [line.first for line in lines] + turns


def _extended(judge: Judge, line: Line, shared: Merits) -> Line:
    """The line with the next seat's best turn added. Merits new to the search go into `shared`."""
    if line.last.node.over:
        return line
    seat = line.first.node.seat
    last = start = judge.begin(line.last.node.next_turn(), line.last.prospects)
    merits = shared | line.merits
    recent = sum(line.placed[-len(start.node.purses) :])
    if turns := _turns(judge, start, _REPLY, merits, start.node.position.grid.around(recent)):
        last = turns[0]
    for key, merit in merits.items():
        shared.setdefault(key, merit)
    if last.node.over and len(line.placed) == 1:
        value = last.value_for(seat)
    else:
        value = line.value + _TRUST * (last.value_for(seat, LEAST_DOUBT) - line.value)
    return Line(value, line.first, last, merits, [*line.placed, _hexes(last)])


def _hexes(turn: Judged) -> int:
    return sum(move.bit for move in turn.node.moves)


def _turns(judge: Judge, start: Judged, width: Width, merits: Merits, stirred: int) -> list[Judged]:
    """Whole turns, the best first. Camels on `stirred` hexes are tried whatever their merit."""
    beam, whole = [start], []
    tried: set[frozenset[Move]] = set()
    while beam:
        children: list[Judged] = []
        for parent in beam:
            node = parent.node
            options = node.options()
            if not options and not node.demand:
                whole.append(parent)
                options = node.options(extra=True)
            if children and judge.budget <= 0:
                continue
            if node.moves:
                stirred = node.position.grid.around(_hexes(parent))
            for move in _worth_trying(parent, options, width, merits, stirred):
                if (moves := frozenset((*node.moves, move))) in tried:
                    continue
                tried.add(moves)
                child = judge.camel(parent, move)
                if not node.moves:
                    merits[node.seat, move] = child.value - parent.value
                (whole if child.node.over else children).append(child)
                if children and judge.budget <= 0:
                    break
        children.sort(key=_BY_VALUE, reverse=True)
        beam, rest = children[: width.beam], children[width.beam :]
        beam += [c for c in rest if c.node.could_use_up(c.node.moves[-1].colour)][:1]
        whole += [c for c in rest if not c.node.left and c is not beam[-1]]
    return sorted(whole, key=_BY_VALUE, reverse=True)


def _worth_trying(
    parent: Judged, options: list[Move], width: Width, merits: Merits, stirred: int
) -> list[Move]:
    """The camels of most merit, all that are new or stirred, and some that could end the game."""
    node = parent.node
    new, known = [], []
    for move in options:
        merit = merits.get((node.seat, move._replace(extra=False) if move.extra else move))
        if merit is None or move.bit & stirred:
            new.append(move)
        else:
            known.append((merit, move))
    known.sort(reverse=True)
    rest = [move for _, move in known[width.known :]]
    closing = [move for move in rest if node.could_use_up(move.colour)]
    return [move for _, move in known[: width.known]] + new + closing[: width.known]
