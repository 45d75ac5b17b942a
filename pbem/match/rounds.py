"""The rounds of an umpired game: reports, closing, players' rolls, and the record of it all."""

import re
from collections.abc import Iterator, Sequence
from typing import cast

from msgspec.structs import replace

from pbem.errors import Refusal
from pbem.match.absence import with_absentees_last
from pbem.match.match import Match
from pbem.match.record import Entry, LoggedEvent, Roll, Sealed
from pbem.rules import Dice
from pbem.rules.reports import Readers, Section, Throw
from pbem.rules.umpired import UMPIRE, State, Umpired, rolled
from pbem.text.messages import joined, msg


def state_of(match: Match) -> State:
    if not match.is_umpired:
        raise Refusal(msg("The game {game} has no umpire.", game=match.name))
    return cast(State, match.game.state)


def last_report(match: Match) -> Entry | None:
    return next((entry for entry in reversed(match.game.log) if entry.seat == UMPIRE), None)


def with_report(match: Match, report: str, at: str, salt: str) -> Match:
    """The game after this report, which is written as the log has it."""
    dice = match.dice(match.turn + 1, salt)
    outcome = cast(Umpired, match.rules).report(state_of(match), report, dice)
    entry = Entry(match.turn + 1, UMPIRE, report, at, "gm", "report", chance=True)
    events = tuple(map(LoggedEvent.of, outcome.events))
    entry = replace(entry, events=events, salt=salt if dice.draws else "")
    return with_absentees_last(match.changed(state=outcome.state, log=(*match.game.log, entry)))


def closed(match: Match, at: str) -> Match:
    """The game with no seat left to wait for, so that playing on closes the round."""
    for number in match.movers:
        sealed = match.seats[number].sealed or Sealed("", at, "excused")
        match = match.with_seat(number, sealed=sealed, waits=False)
    return match


def orders_of(match: Match) -> dict[int, str]:
    """The orders of the open round, or else of the one that has just closed."""
    if match.acting or not match.game.log or match.game.log[-1].seat == UMPIRE:
        given = {n: seat.sealed.orders for n, seat in match.seats.items() if seat.sealed}
    else:
        given = {entry.seat: entry.orders for entry in match.game.log[-len(match.seats) :]}
    return {seat: orders for seat, orders in given.items() if orders}


def faces_of(match: Match, number: int, roll: Roll) -> tuple[int, ...]:
    seeds = [match.game.seed, *(later.seed for later in match.game.later_seeds)]
    return tuple(Throw.read(roll.dice).roll(Dice(seeds[roll.seed], f"roll {number}:{roll.salt}")))


def with_roll(match: Match, seat: int, throw: Throw, why: str, salt: str) -> Match:
    game = match.game
    roll = Roll(seat, state_of(match).round, str(throw), (), salt, why, len(game.later_seeds))
    roll = replace(roll, faces=faces_of(match, len(game.rolls) + 1, roll))
    return match.changed(rolls=(*game.rolls, roll))


def rolls_of(match: Match, seat: int, round: int) -> list[Roll]:
    return [roll for roll in match.game.rolls if (roll.seat, roll.round) == (seat, round)]


def in_words(roll: Roll) -> str:
    return joined([Throw.read(roll.dice).shown(roll.faces), roll.why and f'"{roll.why}"'])


def readers_in_words(match: Match, readers: Readers, turn: int) -> str:
    if isinstance(readers, tuple):
        names = [match.seats[n].holder_at(turn).name for n in readers if n in match.seats]
        return msg("Only for {names}", names=names)
    return {"all": msg("For all"), "nobody": msg("For nobody"), "result": msg("Result")}[readers]


def headed(parts: Sequence[tuple[str, str]]) -> str:
    """Join texts below their headings, which have more # in a row than any text can pretend to."""
    runs = (len(run) for _, text in parts for run in re.findall("#+", text))
    fence = "#" * max(3, 1 + max(runs, default=0))
    return joined((joined([joined([fence, head]), text], "\n") for head, text in parts), "\n\n")


def round_of_orders(
    match: Match, orders: dict[int, str], round: int, turn: int, seats: Sequence[int]
) -> Iterator[tuple[str, str]]:
    """These seats' orders and rolls, each with a heading."""
    for seat in seats:
        facts: dict[str, str | int] = {"n": round, "name": match.seats[seat].holder_at(turn).name}
        if orders.get(seat):
            yield msg("Round {n}, {name}", **facts), orders[seat]
        else:
            yield msg("Round {n}, {name}: no orders", **facts), ""
        if rolls := rolls_of(match, seat, round):
            yield msg("Round {n}, {name} rolled", **facts), joined(map(in_words, rolls), "\n")


def sections_of(match: Match, entry: Entry) -> list[Section]:
    """A logged report as it was sent, with its rolls."""
    return rolled(entry.orders, match.dice(entry.turn, entry.salt))[0]


def record_of(match: Match, seats: Sequence[int]) -> str:
    """Every report and order so far that these seats may read. All seats read everything."""
    parts, round, is_whole = list[tuple[str, str]](), 1, len(seats) == len(match.seats)
    for entry in match.game.log:
        if entry.seat in seats:
            parts += round_of_orders(
                match, {entry.seat: entry.orders}, round, entry.turn, [entry.seat]
            )
        round += entry.seat == len(match.seats)
        for section in sections_of(match, entry) if entry.seat == UMPIRE else ():
            if section.readers != "result" and (is_whole or section.is_for(seats)):
                report = msg("Report (turn {turn})", turn=entry.turn)
                readers = readers_in_words(match, section.readers, entry.turn)
                parts.append((joined([report, readers], ". "), section.text))
    return headed(parts)
