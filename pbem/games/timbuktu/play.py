"""Setting up, and carrying out a legal order."""

from msgspec.structs import replace

from pbem.games.timbuktu import moves
from pbem.games.timbuktu.orders import Order
from pbem.games.timbuktu.state import CARDS, COPIES, ROLL_BONUS, ROUTES, Card, Player, Setup, State
from pbem.games.timbuktu.table import table_of
from pbem.rules import Dice, Event, Outcome
from pbem.text.spelling import count


def start(setup: Setup, dice: Dice) -> Outcome[State]:
    pile = dice.shuffled(CARDS * (COPIES - setup.players))
    seats = best = list(range(1, setup.players + 1))
    while len(best) > 1:
        rolls = {seat: dice.roll() + dice.roll() for seat in best}
        best = [seat for seat in best if rolls[seat] == max(rolls.values())]
    players = tuple(Player(0, sum(dice.roll() for _ in range(6)), CARDS) for _ in seats)
    camels = ", ".join(f"{{{seat}}} {players[seat - 1].camels}" for seat in seats)
    event = Event(f"The dice chose {{{best[0]}}} to start. Camels rolled: {camels}.")
    return Outcome(State(best[0], players, tuple(pile)), [event])


class _Turn:
    def __init__(self, setup: Setup, state: State, seat: int) -> None:
        self.setup, self.track, self.seat = setup, setup.track, seat
        self.table = table_of(setup, state)
        self.players, self.pile = list(state.players), list(state.pile)
        self.events: list[Event] = []
        self.asked = self.revealed = False

    @property
    def me(self) -> Player:
        return self.players[self.seat - 1]

    def change(self, **values: object) -> None:
        self.players[self.seat - 1] = replace(self.me, **values)

    def discard(self, card: Card) -> None:
        cards = list(self.me.cards)
        cards.remove(card)
        self.change(cards=tuple(cards))
        self.pile.insert(0 if self.setup.discards == "top" else len(self.pile), card)

    def draw(self) -> None:
        if not self.pile:
            self.events.append(Event("The pile was empty."))
            if (owed := moves.card_owed(self.table, self.seat)) and owed not in self.me.cards:
                self.change(paid=True)
                self.events.append(Event(f"{{{self.seat}}} may now leave without a {owed}."))
            return
        card, self.revealed = self.pile.pop(0), True
        self.change(cards=tuple(sorted((*self.me.cards, card), key=CARDS.index)))
        audience = None if self.setup.open_hands else (self.seat,)
        self.events.append(Event(f"Drew a {card}.", audience, {"drew": card}))

    def pay_to_leave(self) -> None:
        if card := moves.card_owed(self.table, self.seat):
            self.discard(card)
            self.change(paid=True)
            self.events.append(Event(f"Played a {card}."))

    def go(self, field: int, camels: int) -> None:
        kind = self.track.kinds[field]
        self.change(field=field, camels=self.me.camels + camels, paid=False)
        price = f"{'Earned' if camels > 0 else 'Paid'} {count(abs(camels), 'camel')}"
        where = f"{field}" + f" ({kind})" * (kind != "brown")
        self.events.append(Event(f"{price} and reached {where}."))
        for seat in self.table.victims(field, self.seat):
            refuge = self.track.refuge(field)
            self.players[seat - 1] = replace(self.players[seat - 1], field=refuge, paid=False)
            self.events.append(Event(f"Kicked {{{seat}}} back to {refuge}."))

    def ride(self) -> None:
        card = ROUTES[self.track.kinds[self.me.field]]
        self.discard(card)
        self.change(field=self.track.other_end[self.me.field])
        self.events.append(Event(f"Took the {card} to {self.me.field}."))

    def roll(self, dice: Dice, then: str | None) -> None:
        pips = [dice.roll(), dice.roll()]
        self.events.append(Event(f"Rolled {pips[0]} and {pips[1]}.", facts={"dice": pips}))
        field, cost = self.me.field + sum(pips), self.track.cost(sum(pips))
        if field > self.track.mask or cost > self.me.camels + ROLL_BONUS:
            why = "would pass the mask" if field > self.track.mask else f"would cost {cost} camels"
            self.events.append(Event(f"That {why}, so {{{self.seat}}} stayed on {self.me.field}."))
            return
        self.change(camels=self.me.camels + ROLL_BONUS)
        self.go(field, -cost)
        if ROUTES.get(self.track.kinds[field]) in self.me.cards:
            self.asked = then is None
            if then == "ride" and self.track.other_end[field] > field:
                self.ride()


def carry_out(setup: Setup, state: State, seat: int, order: Order, dice: Dice) -> Outcome[State]:
    turn, track = _Turn(setup, state, seat), setup.track
    if order.verb == "draw":
        turn.draw()
    elif order.verb == "ride":
        turn.ride()
    elif order.verb == "roll":
        turn.pay_to_leave()
        turn.roll(dice, order.then)
    elif order.fields:
        turn.pay_to_leave()
        if order.verb == "forward":
            turn.go(turn.me.field + order.fields, -track.cost(order.fields))
        else:
            turn.go(turn.me.field - order.fields, track.back[order.fields - 1])
        if order.then == "ride":
            turn.ride()
    following = seat if turn.asked else seat % setup.players + 1
    after = State(
        to_move=None if turn.me.field == track.mask else following,
        players=tuple(turn.players),
        pile=tuple(turn.pile),
        asked=turn.asked,
    )
    return Outcome(after, turn.events, turn.revealed)
