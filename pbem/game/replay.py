"""Playing the log again: for audits, rewinds and the replay page."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from pbem.errors import Refusal
from pbem.game.match import Match, acting_in
from pbem.game.play import new_seed
from pbem.game.record import Entry, LaterSeed, Seat, sha256
from pbem.rules import Dice, Outcome, SealedRules


class Mismatch(Refusal):
    """The log, the seed and the state do not tell one story."""


def states(match: Match, audit: bool = False) -> Iterator[object]:
    """The state at the start and after each turn. An audit also compares the logged facts.

    A sealed round changes the state with its last line.
    """
    game = match.game
    edits = {act.turn: act.state for act in game.acts if act.state is not None}
    state, turn = edits.get(0, match.rules.start(Dice(game.seed, "setup")).state), 0
    yield state
    while turn < match.turn:
        seats = acting_in(match.rules, state)
        entries = game.log[turn : turn + max(1, len(seats))]
        try:
            if seats != tuple(entry.seat for entry in entries):
                raise Refusal(f"It was not seat {entries[0].seat}'s turn.")
            outcome = _again(match, state, entries)
            facts = [event.facts for event in outcome.events if event.facts]
            if audit and facts != [event.facts for event in entries[-1].events if event.facts]:
                raise Refusal("The dice or cards in the log are not those that the seed gives.")
        except Refusal as error:
            cause, first = match.with_names(str(error)), entries[0]
            raise Mismatch(
                f'Turn {first.turn} ("{first.orders}") does not replay: {cause}'
            ) from None
        yield from [state] * (len(entries) - 1)
        turn += len(entries)
        state = edits.get(turn, outcome.state)
        yield state


def _again(match: Match, state: object, entries: Sequence[Entry]) -> Outcome[object]:
    rules, dice = match.rules, match.dice(entries[0].turn, *(entry.salt for entry in entries))
    orders = {entry.seat: match.read_orders(entry.orders) for entry in entries}
    if not isinstance(rules, SealedRules):
        return rules.apply(state, orders[entries[0].seat], dice)
    for seat, given in orders.items():
        rules.check_orders(rules.table(state), rules.hand(state, seat), given)
    return rules.resolve(state, orders, dice)


def round_start(match: Match, turn: int) -> int:
    """The greatest number of turns, up to `turn`, that does not cut a sealed round in two."""
    if not match.is_sealed:
        return turn
    start = 0
    for count, state in enumerate(islice(states(match), turn + 1)):
        if count == start and (after := start + len(acting_in(match.rules, state))) <= turn:
            start = after
    return start


def verify(match: Match) -> list[int]:
    """Raise `Mismatch`, or return the turns after which the state was edited by hand."""
    game = match.game
    seeds = [(game.seed, game.seed_hash), *((s.seed, s.seed_hash) for s in game.later_seeds)]
    if any(sha256(seed) != published for seed, published in seeds):
        raise Mismatch("The seed does not have the published hash.")
    *_, last = states(match, audit=True)
    if last != game.state:
        raise Mismatch("Replaying the log does not give the stored state.")
    return [act.turn for act in game.acts if act.state is not None]


def rewind(match: Match, turn: int) -> Match:
    """Keep the first `turn` turns. Queued and sealed turns were meant for another position."""
    game = match.game

    def seat_then(seat: Seat) -> Seat:
        former = tuple(replace(held, until=min(held.until, turn)) for held in seat.former)
        forfeit = None if seat.forfeit == "absence" else seat.forfeit
        return replace(seat, queue=(), sealed=None, former=former, forfeit=forfeit)

    rewound = match.changed(
        state=game.state if turn == match.turn else next(islice(states(match), turn, None)),
        log=game.log[:turn],
        ended=None,
        undos=(),
        draw_offer=None,
        seats=tuple(map(seat_then, game.seats)),
        acts=tuple(a if a.turn <= turn else replace(a, turn=turn, state=None) for a in game.acts),
        later_seeds=tuple(replace(later, turn=min(later.turn, turn)) for later in game.later_seeds),
    )
    return reseed(rewound) if match.over else rewound


def reseed(match: Match) -> Match:
    """The game with a new secret seed from this turn on, as the old one has been published."""
    later = LaterSeed(match.turn, seed := new_seed(), sha256(seed))
    return match.changed(later_seeds=(*match.game.later_seeds, later))
