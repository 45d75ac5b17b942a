"""From a legal turn to the next state and its news."""

from msgspec.structs import replace

from pbem.games.desert import words
from pbem.games.desert.position import Gain
from pbem.games.desert.state import COLOURS, Enclosure, Setup, State
from pbem.games.desert.turn import Turn
from pbem.rules import Dice, Event, Message, Outcome, msg, plural


def record(setup: Setup, state: State, turn: Turn) -> Outcome[State]:
    """Put the turn's pieces and winnings into the state. The same seat is still to move."""
    player, gains = state.players[turn.seat - 1], turn.gains
    tokens = [token for gain in gains for token in gain.water]
    player = replace(
        player,
        water=player.water + tuple(int(token) for token in tokens if token.isdigit()),
        oases=player.oases + sum(gain.oases for gain in gains),
        rivers=player.rivers + sum(gain.river for gain in gains),
        bazaars=player.bazaars + tuple(token for gain in gains for _, token in gain.bazaars),
        goods=player.goods + tokens.count("g"),
        extras=turn.extras,
        extras_spent=player.extras_spent + sum(order.extra for order in turn.played),
        last=tuple(order.hex for order in turn.played),
    )
    events = []
    for order, gain in zip(turn.played, gains, strict=False):
        if deeds := deeds_of(gain):
            events.append(Event(msg("At {hex}: {deeds}.", hex=order.hex, deeds=deeds)))
    if points := sum(gain.points for gain in gains):
        audience = None if setup.open_scores else (turn.seat,)
        events.append(
            Event(plural("That made {n} point.", "That made {n} points.", points), audience)
        )
    players = (*state.players[: turn.seat - 1], player, *state.players[turn.seat :])
    after = replace(
        state,
        board=turn.position.rows(),
        supply=turn.supply,
        players=players,
        enclosures=(*state.enclosures, *enclosures_of(turn)),
    )
    return Outcome(after, events)


def enclosures_of(turn: Turn) -> list[Enclosure]:
    return [
        Enclosure(turn.seat, order.colour, tuple(turn.grid.names(region)))
        for order, gain in zip(turn.played, turn.gains, strict=False)
        for region in gain.regions
    ]


def deeds_of(gain: Gain) -> list[Message]:
    """What rivals see happen. Chips go face down, so their values stay out."""
    water, extras = sum(token.isdigit() for token in gain.water), gain.water.count("x")
    counted = (
        plural("enclosed {n} hex", "enclosed {n} hexes", sum(gain.regions).bit_count()),
        plural("took {n} water hole", "took {n} water holes", water),
        plural("took {n} trade good", "took {n} trade goods", gain.water.count("g")),
        plural("took {n} extra-camel token", "took {n} extra-camel tokens", extras),
        plural("reached {n} oasis", "reached {n} oases", gain.oases),
        plural("took {n} bazaar token", "took {n} bazaar tokens", len(gain.bazaars)),
    )
    deeds = [deed for deed in counted if deed.args["n"]]
    return [*deeds, msg("crossed the river")] if gain.river else deeds


def finish(setup: Setup, state: State, turn: Turn, dice: Dice) -> Outcome[State]:
    """Record a whole turn, call any djinn, and pass play on."""
    recorded = record(setup, state, turn)
    state, events = recorded.state, list(recorded.events)
    if turn.ends_game:
        events.append(Event(words.LAST_CAMEL[turn.played[-1].colour]))
        return Outcome(replace(state, to_move=None), events)
    revealed = bool(setup.djinn_deck) and any(gain.oases for gain in turn.gains)
    if revealed:
        deck = list(state.djinn_deck)
        if not deck:
            deck = list(setup.djinn_deck)
            if state.djinn:
                deck.remove(state.djinn)
            deck = dice.shuffled(deck)
        state = replace(state, djinn=deck[0], djinn_deck=tuple(deck[1:]))
        rule = words.DJINN[deck[0]]
        events.append(Event(msg("A djinn appears. Everyone must {rule}.", rule=rule)))
    seat, camel_turns = turn.seat, state.camel_turns + (not turn.leading)
    position = turn.position
    leading = {
        s for s in setup.seats for c in setup.colours_of(s) if (s, c) not in position.caravans
    }
    skipped: list[Event] = []
    for _ in setup.seats:
        seat = seat % setup.players + 1
        if seat in leading if leading else any(position.growth((seat, c)) for c in COLOURS):
            state = replace(state, to_move=seat, camel_turns=camel_turns)
            return Outcome(state, events + skipped, revealed)
        news = msg("{player} has no legal placement and is skipped.", player=f"{{{seat}}}")
        skipped.append(Event(news))
        camel_turns += not leading
    events.append(Event(msg("Nobody can place a camel any more.")))
    return Outcome(replace(state, to_move=None), events, revealed)
