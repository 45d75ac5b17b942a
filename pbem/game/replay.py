"""Playing the log again: for audits, rewinds and the replay page."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from pbem.errors import Refusal
from pbem.game.match import Match
from pbem.game.play import new_seed
from pbem.game.record import LaterSeed, Seat, sha256
from pbem.rules import Dice


class Mismatch(Refusal):
    """The log, the seed and the state do not tell one story."""


def states(match: Match, audit: bool = False) -> Iterator[object]:
    """The state at the start and after each turn. An audit also compares the logged facts."""
    game, rules = match.game, match.rules
    edits = {act.turn: act.state for act in game.acts if act.state is not None}
    state = edits.get(0, rules.start(Dice(game.seed, "setup")).state)
    yield state
    for entry in game.log:
        try:
            if rules.to_move(state) != entry.seat:
                raise Refusal(f"It was not seat {entry.seat}'s turn.")
            orders = match.read_orders(entry.orders)
            outcome = rules.apply(state, orders, match.dice(entry.turn, entry.salt))
            facts = [event.facts for event in outcome.events if event.facts]
            if audit and facts != [event.facts for event in entry.events if event.facts]:
                raise Refusal("The dice or cards in the log are not those that the seed gives.")
        except Refusal as error:
            cause = match.with_names(str(error))
            raise Mismatch(
                f'Turn {entry.turn} ("{entry.orders}") does not replay: {cause}'
            ) from None
        state = edits.get(entry.turn, outcome.state)
        yield state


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
    """Keep the first `turn` turns. Queued turns were meant for another position, and go."""
    game = match.game

    def seat_then(seat: Seat) -> Seat:
        former = tuple(replace(held, until=min(held.until, turn)) for held in seat.former)
        return replace(seat, queue=(), former=former)

    rewound = match.changed(
        state=game.state if turn == match.turn else next(islice(states(match), turn, None)),
        log=game.log[:turn],
        ended=None,
        undos=(),
        seats=tuple(map(seat_then, game.seats)),
        acts=tuple(a if a.turn <= turn else replace(a, turn=turn, state=None) for a in game.acts),
        later_seeds=tuple(replace(later, turn=min(later.turn, turn)) for later in game.later_seeds),
    )
    return reseed(rewound) if match.over else rewound


def reseed(match: Match) -> Match:
    """The game with a new secret seed from this turn on, as the old one has been published."""
    later = LaterSeed(match.turn, seed := new_seed(), sha256(seed))
    return match.changed(later_seeds=(*match.game.later_seeds, later))
