"""The steps of play. Each returns the next game, or raises a `Refusal`."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from pbem.errors import PbemError, Refusal
from pbem.match.absence import with_absentees_last
from pbem.match.bots import bot_turn
from pbem.match.match import Match
from pbem.match.record import (
    FORMAT,
    Entry,
    Former,
    Game,
    LoggedEvent,
    PlayedBy,
    Sealed,
    Seat,
    Timing,
    sha256,
)
from pbem.match.view import seen_turns
from pbem.rules import Ambiguous, Dice, Event, Illegal, Incomplete, Outcome, Rules, SealedRules
from pbem.rules.api import AnyRules
from pbem.rules.registry import ruleset
from pbem.text.messages import msg

_MOST_AUTOMATIC_ROUNDS = 2000


class Occasion(NamedTuple):
    """When turns are played, and the hash of the mail that caused them, which salts the dice."""

    at: str
    salt: str = ""


class Terms(NamedTuple):
    """What a game is to be, apart from its players."""

    ruleset: str
    options: dict[str, str]
    setup: object
    timing: Timing
    rated: bool = True


def new_seed() -> str:
    return secrets.token_hex(16)


def start(name: str, terms: Terms, seats: Sequence[Seat], seed: str, at: str) -> Match:
    rules = ruleset(terms.ruleset)(terms.setup)
    opening = rules.start(Dice(seed, "setup"))
    game: Game[object, object] = Game(
        format=FORMAT,
        name=name,
        ruleset=terms.ruleset.lower(),
        rules_version=rules.version,
        revision=0,
        seats=tuple(seats),
        timing=terms.timing,
        rated=terms.rated,
        options=terms.options,
        seed=seed,
        seed_hash=sha256(seed),
        setup=terms.setup,
        state=opening.state,
        acts=(),
        log=(),
    )
    began = msg("The game began, with {names}.", names=[seat.name for seat in seats])
    match = Match(game, rules).with_act(at, began)
    for event in opening.events:
        match = match.with_act(at, match.with_names(event.text))
    return match


def check_turn_of(match: Match, seat: int) -> None:
    if match.over:
        raise Refusal(msg("The game is over."))
    if match.game.paused:
        raise Refusal(msg("The game is paused until the GM resumes it."))
    if match.awaits_report:
        raise Refusal(msg("No round is open. The game waits for the umpire's report."))
    if seat not in match.acting:
        names = {"mover": match.names[match.to_move or 0], "other": match.names[seat]}
        raise Refusal(msg("It is {mover}'s turn, not {other}'s.", **names))


@contextmanager
def _naming_seats(match: Match) -> Iterator[None]:
    try:
        yield
    except Ambiguous:
        raise
    except (Illegal, Incomplete) as error:
        kind = Illegal if isinstance(error, Illegal) else Incomplete
        raise kind(match.with_names(error.message)) from None


def _overrides(match: Match, method: str) -> bool:
    """Whether the ruleset overrides this method. Most do not, and are spared its views."""
    return getattr(type(match.rules), method) is not getattr(Rules, method)


def has_secret_orders(rules: type[AnyRules]) -> bool:
    return issubclass(rules, SealedRules) or rules.orders_as_shown is not Rules.orders_as_shown


def settled(match: Match, seat: int, orders: Sequence[str]) -> list[str]:
    """The orders as the log spells them."""
    with _naming_seats(match):
        if _overrides(match, "own_turn"):
            past = seen_turns(match, seat)
            orders = match.rules.own_turn(match.table, match.hand(seat), past, orders)
        if _overrides(match, "parse_in_position"):
            orders = match.rules.parse_in_position(match.table, match.hand(seat), orders)
    return list(orders)


def play(match: Match, seat: int, orders: Sequence[str], by: PlayedBy, when: Occasion) -> Match:
    """Play a turn. Sealed orders are kept instead, until the last of the round is in."""
    check_turn_of(match, seat)
    orders = settled(match, seat, orders)
    given = Sealed(", ".join(orders), when.at, by, when.salt)
    if match.game.draw_offer and seat not in match.game.draw_offer.agreed:
        match = match.changed(draw_offer=None)
    if match.is_sealed:
        _judge(match, seat, orders)
        match = match.with_seat(
            seat, sealed=given, waits=match.seats[seat].waits and by == "player"
        )
        return match if match.movers else _resolve(match)
    dice = match.dice(match.turn + 1, when.salt)
    with _naming_seats(match):
        outcome = match.rules.apply(match.game.state, orders, dice)
    return with_conditions_met(match, _logged(match, {seat: given}, outcome, dice))


def with_conditions_met(before: Match, after: Match) -> Match:
    """Queue the reply that a seat has prepared for the turn between these, and drop other lines.

    A reply counts only as the very next turn.
    """
    entry = after.game.log[-1]
    for number, seat in after.seats.items():
        if not seat.conditions or (number, entry.by) == (entry.seat, "queue"):
            continue
        is_next = after.movers == [number] and seat.present and number != entry.seat
        lines = seat.conditions if is_next and not after.rules.forced(after.game.state) else ()
        met = [line for line in lines if _is_met(before, entry, line[0])]
        after = after.with_seat(
            number,
            queue=((met[0][1],),) if met else seat.queue,
            conditions=tuple(line[2:] for line in met if line[2:] and line[1] == met[0][1]),
        )
    return after


def _is_met(before: Match, entry: Entry, condition: str) -> bool:
    try:
        expected = settled(before, entry.seat, before.read_orders(condition))
    except Refusal:
        return False
    return before.rules.is_same_turn(expected, before.read_orders(entry.orders))


def _resolve(match: Match) -> Match:
    assert isinstance(match.rules, SealedRules)
    given = {seat: sealed for seat in match.acting if (sealed := match.seats[seat].sealed)}
    dice = match.dice(match.turn + 1, *(each.salt for each in given.values()))
    orders = {seat: match.read_orders(each.orders) for seat, each in given.items()}
    outcome = match.rules.resolve(match.game.state, orders, dice)
    return _logged(match.unsealed(), given, outcome, dice)


def _logged(
    match: Match, given: Mapping[int, Sealed], outcome: Outcome[object], dice: Dice
) -> Match:
    """The game with a line for each seat's orders. The last line has the events."""
    entries = [
        Entry(
            turn=turn,
            seat=seat,
            orders=each.orders,
            at=each.at,
            by=each.by,
            shown=_shown(match, seat, each.orders),
            salt=each.salt if dice.draws else "",
            chance=bool(dice.draws) or outcome.revealed or match.is_sealed,
        )
        for turn, (seat, each) in enumerate(given.items(), match.turn + 1)
    ]
    state, events = outcome.state, tuple(map(LoggedEvent.of, outcome.events))
    if (proposal := None if match.is_sealed else match.rules.propose(state)) is not None:
        state = match.rules.with_proposal(state, proposal)
    entries[-1] = replace(entries[-1], events=events, proposal=proposal)
    match = match.changed(state=state, log=(*match.game.log, *entries), undos=())
    return with_absentees_last(match)


def _shown(match: Match, seat: int, orders: str) -> str | None:
    if not _overrides(match, "orders_as_shown"):
        return None
    shown = match.rules.orders_as_shown(match.table, match.hand(seat), match.read_orders(orders))
    return None if shown is None else str(shown)


def check_legal(match: Match, seat: int, orders: Sequence[str]) -> None:
    """Raise what `play` would, but play nothing. The rules refuse before they roll any dice."""
    check_turn_of(match, seat)
    _judge(match, seat, settled(match, seat, orders))


def _judge(match: Match, seat: int, orders: Sequence[str]) -> None:
    with _naming_seats(match):
        if isinstance(match.rules, SealedRules):
            match.rules.check_orders(match.table, match.hand(seat), orders)
        else:
            match.rules.apply(match.game.state, orders, Dice("unused"))


def preview(match: Match, seat: int, orders: Sequence[str]) -> Outcome[object]:
    if match.is_sealed:
        check_legal(match, seat, orders)
        legal = msg("These orders are legal. What comes of them depends on the others' orders.")
        return Outcome(match.game.state, [Event(legal)])
    check_turn_of(match, seat)
    orders = settled(match, seat, orders)
    with _naming_seats(match):
        return match.rules.preview(match.game.state, orders)


def play_for(match: Match, seat: int, text: str, by: PlayedBy, when: Occasion) -> Match:
    """Play a turn that the ruleset itself chose, so that a refusal is the ruleset's fault."""
    try:
        return play(match, seat, match.read_orders(text), by, when)
    except Refusal as error:
        raise PbemError(f'{match.game.ruleset} refused its own turn "{text}": {error}') from None


class PlayedOn(NamedTuple):
    match: Match
    bot_turns: int  # How many the bots played.
    dropped: list[int]  # The seats whose queue was not legal.


def play_on(match: Match, when: Occasion, most_bot_turns: int) -> PlayedOn:
    """Play the forced, queued and quick bots' turns that are due.

    Hard bots, and quick ones past the limit, are left to think. Their turns answer the same mail,
    so the game keeps its salt for them.
    """
    bot_turns, dropped = 0, []
    while match.acting and not match.game.paused:
        _check_it_can_end(match)
        if not match.movers:  # An edit gave the last orders, or the round waits no longer.
            match = _resolve(match)
            continue
        forced = None if match.acting[1:] else match.rules.forced(match.game.state)
        has_time = bot_turns < most_bot_turns
        unasked = (n for n in match.movers if forced or _needs_nobody(match, n, has_time))
        if (number := next(unasked, None)) is None:
            break
        if forced:
            match = play_for(match, number, forced, "forced", when)
        elif _bot_plays(match, match.seats[number]):
            match = play_for(match, number, bot_turn(match, number), "bot", when)
            bot_turns += 1
        elif played := _play_queue(match, number, when):
            match = played
        else:  # The later turns were planned on top of this one.
            match = match.with_seat(number, queue=(), conditions=())
            dropped.append(number)
    salt = (match.game.salt or when.salt) if match.thinkers else ""
    match = match if salt == match.game.salt else match.changed(salt=salt)
    return PlayedOn(match, bot_turns, dropped)


def _check_it_can_end(match: Match) -> None:
    most = _MOST_AUTOMATIC_ROUNDS * len(match.seats)
    if match.turn >= most and all(e.by in ("bot", "forced") for e in match.game.log[-most:]):
        raise PbemError(f"The bots played {_MOST_AUTOMATIC_ROUNDS} rounds without ending the game.")


def _needs_nobody(match: Match, number: int, has_time: bool) -> bool:
    """Whether the seat's turn can be played now without a person.

    A stand-in always plays at once, or its seat's person would seem to be asked.
    """
    seat = match.seats[number]
    if seat.bot:
        return has_time and seat.level not in match.rules.bot_levels
    return _bot_plays(match, seat) or bool(seat.queue)


def _bot_plays(match: Match, seat: Seat) -> bool:
    # With everyone away, deadlines set the pace. Otherwise nobody would have time to return.
    if seat.away and seat.resigned is None:
        return any(other.present for other in match.game.seats)
    return not seat.present


def _play_queue(match: Match, number: int, when: Occasion) -> Match | None:
    alternatives, *later = match.seats[number].queue
    if match.rules.must_be_seen(match.game.state):
        return None
    for text in alternatives:
        try:
            played = play(match, number, match.read_orders(text), "queue", when)
        except Refusal:
            continue
        return played.with_seat(number, queue=tuple(later))
    return None


def resign(match: Match, seat: int, is_late: bool = False) -> Match:
    """Give the seat up. `is_late` says that its time ran out."""
    match = match.with_seat(
        seat,
        resigned=match.turn,
        queue=(),
        conditions=(),
        waits=False,
        forfeit="time" if is_late else None,
    )
    staying = [number for number, other in match.seats.items() if other.resigned is None]
    sides = {match.side_of(number) for number in staying}
    is_won = len(sides) < 2 and (len(staying) < 2 or seat not in match.side_of(staying[0]))
    match = match.ended_by("resignation") if is_won else match.changed(undos=(), draw_offer=None)
    return with_absentees_last(match)


def substitute(match: Match, number: int, new: Seat) -> Match:
    """Give a seat to someone else. Its past turns keep the name of whoever played them."""
    old = match.seats[number]
    former = (*old.former, Former(old.name, match.turn, old.bot))
    return match.changed(
        seats=tuple(replace(new, former=former) if s is old else s for s in match.game.seats),
        watchers=tuple(address for address in match.game.watchers if address != new.address),
        undos=(),
        draw_offer=None,
    )
