"""Playing the log again: for audits, rewinds and the replay page."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import Any, cast

from msgspec.structs import replace

from pbem.errors import Refusal
from pbem.match import rounds
from pbem.match.match import Match, acting_in
from pbem.match.play import new_seed
from pbem.match.record import Act, Entry, LaterSeed, Seat, as_words, sha256
from pbem.match.view import turns_as_seen
from pbem.rules import Dice, Outcome, SealedRules
from pbem.rules.umpired import UMPIRE, State, Umpired
from pbem.text.messages import joined, msg


class Mismatch(Refusal):
    """Replaying the log from the seed does not give the stored game."""


def states(match: Match, audit: bool = False) -> Iterator[object]:
    """Yield the state at the start and after each turn. An audit also compares the logged facts.

    A sealed round changes the state with its last line.
    """
    game = match.game
    changes = [act for act in game.acts if act.state is not None or act.redealt]

    def after_acts(state: object, turn: int) -> object:
        for act in (act for act in changes if act.turn == turn):
            state = _redealt(match, state, turn, act.redealt) if act.state is None else act.state
        return state

    state, turn = after_acts(match.rules.start(Dice(game.seed, "setup")).state, 0), 0
    yield state
    while turn < match.turn:
        seats = _next_seats(match, state, turn)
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
        state = after_acts(outcome.state, turn)
        yield state


def _next_seats(match: Match, state: object, turn: int) -> tuple[int, ...]:
    """Whose lines follow this turn in the log."""
    is_report = turn < match.turn and match.game.log[turn].seat == UMPIRE
    return (UMPIRE,) if is_report else acting_in(match.rules, state)


def _again(match: Match, state: object, entries: Sequence[Entry]) -> Outcome[Any]:
    rules, dice = match.rules, match.dice(entries[0].turn, *(entry.salt for entry in entries))
    if isinstance(rules, Umpired) and entries[0].seat == UMPIRE:
        return rules.report(cast(State, state), entries[0].orders, dice)
    if not isinstance(rules, SealedRules):
        return _turn_again(match, state, entries[0], dice)
    orders = {entry.seat: match.read_orders(entry.orders) for entry in entries}
    for seat, given in orders.items():
        rules.check_orders(rules.table(state), rules.hand(state, seat), given)
    return rules.resolve(state, orders, dice)


def _turn_again(match: Match, state: object, entry: Entry, dice: Dice) -> Outcome[object]:
    rules, orders = match.rules, match.read_orders(entry.orders)
    if earlier := next((e for e in match.game.earlier_rules if entry.turn <= e.until), None):
        outcome = rules.apply_earlier(earlier.version, state, orders, dice)
    else:
        outcome = rules.apply(state, orders, dice)
    if entry.proposal is None:
        return outcome
    return replace(outcome, state=rules.with_proposal(outcome.state, entry.proposal))


def _redealt(match: Match, state: object, turn: int, number: int) -> object:
    """The state after that turn, with its unseen cards shuffled by this later seed."""
    dice = Dice(match.game.later_seeds[number - 1].seed, "redeal")
    redealt = match.rules.redeal(state, turns_as_seen(match.game.log[:turn], []), dice)
    return state if redealt is None else redealt


def round_start(match: Match, turn: int) -> int:
    """The greatest number of turns, up to `turn`, that does not cut a sealed round in two."""
    if not match.is_sealed:
        return turn
    start = 0
    for count, state in enumerate(islice(states(match), turn + 1)):
        if count == start and (after := start + len(_next_seats(match, state, count))) <= turn:
            start = after
    return start


def verify(match: Match) -> list[int]:
    """Replay the game, and return the turns after which it was edited by hand.

    Raises `Mismatch` if the replay differs.
    """
    game = match.game
    seeds = [(game.seed, game.seed_hash), *((s.seed, s.seed_hash) for s in game.later_seeds)]
    if any(sha256(seed) != published for seed, published in seeds):
        raise Mismatch("The seed does not have the published hash.")
    for number, roll in enumerate(game.rolls, 1):
        if rounds.faces_of(match, number, roll) != roll.faces:
            raise Mismatch(f"Roll {number} is not the one that the seed gives.")
    *_, last = states(match, audit=True)
    if last != game.state:
        raise Mismatch("Replaying the log does not give the stored state.")
    return [act.turn for act in game.acts if act.state is not None]


def rewind(match: Match, turn: int, at: str) -> Match:
    """Keep the first `turn` turns, and drop all queued and sealed orders."""
    game = match.game

    def seat_then(seat: Seat) -> Seat:
        former = tuple(replace(held, until=min(held.until, turn)) for held in seat.former)
        forfeit = None if seat.forfeit == "absence" else seat.forfeit
        return replace(seat.without_plans(), former=former, forfeit=forfeit)

    rewound = match.changed(
        log=game.log[:turn],
        ended=None,
        teams=(),
        ruling=None,
        undos=(),
        draw_offer=None,
        salt="",
        seats=tuple(map(seat_then, game.seats)),
        acts=tuple(a if a.turn <= turn else replace(a, turn=turn, state=None) for a in game.acts),
        earlier_rules=tuple(replace(e, until=min(e.until, turn)) for e in game.earlier_rules),
        later_seeds=tuple(replace(later, turn=min(later.turn, turn)) for later in game.later_seeds),
    )
    if turn < match.turn:
        *_, state = states(rewound)
        rewound = rewound.changed(state=state)
    return with_fresh_secrets(rewound, match, at)


_SEALED_MAY_BE_KNOWN = msg(
    "Sealed orders stand. If yours have already been revealed, send new ones at once."
)


def with_fresh_secrets(match: Match, before: Match | None, at: str) -> Match:
    """Give the game a new seed if going on in place of `before` would reuse a published secret.

    A game's last mail publishes all its secrets, and a turn may show dice or a card. `before` is
    None if nobody knows how far the game had gone.
    """
    if match.over:
        return match
    if before and not before.over:
        pairs = zip(before.game.log, match.game.log, strict=False)
        undone = before.game.log[sum(1 for _ in takewhile(lambda p: p[0] == p[1], pairs)) :]
        if before.secret.seed == match.secret.seed and not any(entry.chance for entry in undone):
            return match
    later = LaterSeed(match.turn, seed := new_seed(), sha256(seed))
    match = match.changed(later_seeds=(*match.game.later_seeds, later))
    if not match.rules.has_chance():  # Only the bots use its dice, so there is nothing to tell.
        return match
    number = len(match.game.later_seeds)
    state = _redealt(match, match.game.state, match.turn, number)
    is_redealt = state is not match.game.state
    news = [
        msg("From here on, the dice have a new seed."),
        msg("The cards that nobody had seen are shuffled afresh.") if is_redealt else None,
        _what_stays_known(match, before),
        _SEALED_MAY_BE_KNOWN if not before and any(s.sealed for s in match.game.seats) else None,
    ]
    act: Act[object] = Act(match.turn, at, as_words(joined(news)), None, number * is_redealt)
    return match.changed(state=state, acts=(*match.game.acts, act))


def _what_stays_known(match: Match, before: Match | None) -> str | None:
    if match.is_umpired and not (before and before.over):
        return None
    dice = Dice(match.game.seed, "setup")
    match.rules.start(dice)
    if not (dice.draws or any(entry.chance for entry in match.game.log)):
        return None  # Nothing was dealt, so nothing is hidden.
    if before is None:
        return msg(
            "If the game had gone further, the players may remember hidden cards from then. If it "
            "had ended, they have seen every hand."
        )
    if before.over:
        return msg(
            "The game's last mail showed all its secrets. So every player may know whatever else "
            "is hidden in this position, such as the hands."
        )
    return msg("Players may remember a hidden card from the turns that were taken back.")
