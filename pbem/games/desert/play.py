"""From a legal turn to the next state and its news."""

from msgspec.structs import replace

from pbem.games.desert.position import Gain
from pbem.games.desert.state import COLOURS, Enclosure, Setup, State
from pbem.games.desert.table import djinn_text
from pbem.games.desert.turn import Turn
from pbem.rules import Dice, Event, Outcome
from pbem.text.spelling import count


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
    enclosures, events = list(state.enclosures), []
    for order, gain in zip(turn.played, gains, strict=False):
        for region in gain.regions:
            enclosures.append(Enclosure(turn.seat, order.colour, tuple(turn.grid.names(region))))
        if deeds := _deeds(gain):
            events.append(Event(f"At {order.hex}: {', '.join(deeds)}."))
    if points := sum(gain.points for gain in gains):
        audience = None if setup.open_scores else (turn.seat,)
        events.append(Event(f"That made {count(points, 'point')}.", audience))
    players = (*state.players[: turn.seat - 1], player, *state.players[turn.seat :])
    after = replace(
        state,
        board=turn.position.rows(),
        supply=turn.supply,
        players=players,
        enclosures=tuple(enclosures),
    )
    return Outcome(after, events)


def _deeds(gain: Gain) -> list[str]:
    """What rivals see happen. Chips go face down, so their values stay out."""
    numbers = (
        (sum(gain.regions).bit_count(), "enclosed {}", "hex", "hexes"),
        (sum(token.isdigit() for token in gain.water), "took {}", "water hole", ""),
        (gain.water.count("g"), "took {}", "trade good", ""),
        (gain.water.count("x"), "took {}", "extra-camel token", ""),
        (gain.oases, "reached {}", "oasis", "oases"),
        (len(gain.bazaars), "took {}", "bazaar token", ""),
    )
    deeds = [text.format(count(n, noun, plural)) for n, text, noun, plural in numbers if n]
    return [*deeds, "crossed the river"] if gain.river else deeds


def finish(setup: Setup, state: State, turn: Turn, dice: Dice) -> Outcome[State]:
    """Record a whole turn, call any djinn, and pass play on."""
    recorded = record(setup, state, turn)
    state, events = recorded.state, list(recorded.events)
    if turn.ends_game:
        events.append(Event(f"That was the last {turn.played[-1].colour} camel."))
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
        events.append(Event(f"A djinn appears. Everyone must {djinn_text(deck[0])}."))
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
        skipped.append(Event(f"{{{seat}}} has no legal placement and is skipped."))
        camel_turns += not leading
    events.append(Event("Nobody can place a camel any more."))
    return Outcome(replace(state, to_move=None), events, revealed)
