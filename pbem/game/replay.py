"""Playing the log again: for audits, rewinds and the replay page."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from pbem.errors import Refusal
from pbem.game.match import Match, new_seed
from pbem.game.record import LaterSeed, sha256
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


def rewind(match: Match, turn: int) -> None:
    """Keep the first `turn` turns. Queued turns were meant for another position, and go."""
    game = match.game
    state = game.state if turn == match.turn else next(islice(states(match), turn, None))
    seed_is_public = match.over
    game.state, game.log, game.ended, game.undo = state, game.log[:turn], None, None
    game.acts = [a if a.turn <= turn else replace(a, turn=turn, state=None) for a in game.acts]
    game.later_seeds = [replace(later, turn=min(later.turn, turn)) for later in game.later_seeds]
    if seed_is_public:
        reseed(match)
    for seat in game.seats:
        seat.queue = []


def reseed(match: Match) -> None:
    seed = new_seed()
    match.game.later_seeds.append(LaterSeed(match.turn, seed, sha256(seed)))
