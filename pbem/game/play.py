"""The steps of play. Each returns the next game, or raises a `Refusal`."""

import secrets
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec.structs import replace

from pbem.errors import PbemError, Refusal
from pbem.game.match import Match
from pbem.game.record import (
    FORMAT,
    Entry,
    Former,
    Game,
    LoggedEvent,
    PlayedBy,
    Seat,
    Timing,
    sha256,
)
from pbem.rules import Dice, Illegal, Incomplete, Outcome, Rules
from pbem.rules.registry import ruleset
from pbem.text.messages import msg

_MOST_AUTOMATIC_TURNS = 2000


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
    if match.mover is None:
        raise Refusal(msg("The game is over."))
    if match.game.paused:
        raise Refusal(msg("The game is paused until the GM resumes it."))
    if match.to_move != seat:
        names = {"mover": match.mover.name, "other": match.names[seat]}
        raise Refusal(msg("It is {mover}'s turn, not {other}'s.", **names))


@contextmanager
def _naming_seats(match: Match) -> Iterator[None]:
    try:
        yield
    except (Illegal, Incomplete) as error:
        kind = Illegal if isinstance(error, Illegal) else Incomplete
        raise kind(match.with_names(error.message)) from None


def settled(match: Match, seat: int, orders: Sequence[str]) -> list[str]:
    """The orders as the log spells them."""
    if type(match.rules).parse_in_position is Rules.parse_in_position:  # Spare making the views.
        return list(orders)
    return match.rules.parse_in_position(match.table, match.hand(seat), orders)


def play(match: Match, seat: int, orders: Sequence[str], by: PlayedBy, when: Occasion) -> Match:
    check_turn_of(match, seat)
    dice = match.dice(match.turn + 1, when.salt)
    with _naming_seats(match):
        orders = settled(match, seat, orders)
        outcome = match.rules.apply(match.game.state, orders, dice)
    entry = Entry(
        turn=match.turn + 1,
        seat=seat,
        orders=", ".join(orders),
        at=when.at,
        by=by,
        salt=when.salt if dice.draws else "",
        chance=bool(dice.draws) or outcome.revealed,
        events=tuple(map(LoggedEvent.of, outcome.events)),
    )
    return match.changed(state=outcome.state, log=(*match.game.log, entry), undos=())


def check_legal(match: Match, seat: int, orders: Sequence[str]) -> None:
    """Raise what `play` would. The rules refuse before any draw, so the dice do not matter."""
    check_turn_of(match, seat)
    with _naming_seats(match):
        match.rules.apply(match.game.state, settled(match, seat, orders), Dice("unused"))


def preview(match: Match, seat: int, orders: Sequence[str]) -> Outcome[object]:
    check_turn_of(match, seat)
    with _naming_seats(match):
        return match.rules.preview(match.game.state, settled(match, seat, orders))


def bot_turn(match: Match) -> str:
    if (seat := match.to_move) is None:
        raise Refusal(msg("The game is over."))
    dice = Dice(match.game.seed, f"bot:{match.turn}")
    return match.rules.bot(match.table, match.hand(seat), dice)


def play_for(match: Match, seat: int, text: str, by: PlayedBy, when: Occasion) -> Match:
    """Play a turn that the ruleset itself chose, so that a refusal is the ruleset's fault."""
    try:
        return play(match, seat, match.read_orders(text), by, when)
    except Refusal as error:
        raise PbemError(f'{match.game.ruleset} refused its own turn "{text}": {error}') from None


def play_on(match: Match, when: Occasion) -> tuple[Match, list[int]]:
    """Play every turn that needs nobody. Also returns the seats whose queue was not legal."""
    dropped: list[int] = []
    for _ in range(_MOST_AUTOMATIC_TURNS):
        if (number := match.to_move) is None or match.game.paused:
            return match, dropped
        seat = match.seats[number]
        if forced := match.rules.forced(match.game.state):
            match = play_for(match, number, forced, "forced", when)
        elif _bot_plays(match, seat):
            match = play_for(match, number, bot_turn(match), "bot", when)
        elif not seat.queue:
            return match, dropped
        elif played := _play_queue(match, number, when):
            match = played
        else:  # The later turns were planned on top of this one.
            match = match.with_seat(number, queue=())
            dropped.append(number)
    raise PbemError(f"The bots played {_MOST_AUTOMATIC_TURNS} turns without ending the game.")


def _bot_plays(match: Match, seat: Seat) -> bool:
    # With everyone away, deadlines set the pace. Otherwise nobody would have time to return.
    if seat.away and seat.resigned is None:
        return any(other.present for other in match.game.seats)
    return not seat.present


def _play_queue(match: Match, number: int, when: Occasion) -> Match | None:
    alternatives, *later = match.seats[number].queue
    for text in alternatives:
        try:
            played = play(match, number, match.read_orders(text), "queue", when)
        except Refusal:
            continue
        return played.with_seat(number, queue=tuple(later))
    return None


def resign(match: Match, seat: int) -> Match:
    match = match.with_seat(seat, resigned=match.turn, queue=())
    staying = sum(other.resigned is None for other in match.game.seats)
    return match.changed(undos=(), ended="resignation" if staying < 2 else None)


def substitute(match: Match, number: int, new: Seat) -> Match:
    """Give a seat to someone else. Its past turns keep the name of whoever played them."""
    old = match.seats[number]
    former = (*old.former, Former(old.name, match.turn, old.bot))
    return match.changed(
        seats=tuple(replace(new, former=former) if s is old else s for s in match.game.seats),
        watchers=tuple(address for address in match.game.watchers if address != new.address),
        undos=(),
    )
