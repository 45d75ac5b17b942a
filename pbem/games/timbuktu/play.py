"""Setting up, and carrying out a legal order."""

from msgspec.structs import replace

from pbem.games.timbuktu import moves, rides, words
from pbem.games.timbuktu.orders import Order
from pbem.games.timbuktu.state import (
    ADVENTURES,
    CAMEL_DICE,
    CARDS,
    COPIES,
    ROLL_BONUS,
    Card,
    Leg,
    Player,
    Setup,
    State,
    Track,
)
from pbem.games.timbuktu.table import table_of
from pbem.rules import Dice, Event, Outcome, msg, plural


def start(setup: Setup, dice: Dice) -> Outcome[State]:
    pile = dice.shuffled(CARDS * (COPIES - setup.players))
    seats = best = list(range(1, setup.players + 1))
    while len(best) > 1:
        rolls = {seat: dice.roll() + dice.roll() for seat in best}
        best = [seat for seat in best if rolls[seat] == max(rolls.values())]
    players = tuple(Player(0, sum(dice.roll() for _ in range(CAMEL_DICE)), CARDS) for _ in seats)
    camels = [f"{{{seat}}} {players[seat - 1].camels}" for seat in seats]
    event = Event(
        msg(
            "The dice chose {player} to start. Camels rolled: {camels}.",
            player=f"{{{best[0]}}}",
            camels=camels,
        )
    )
    return Outcome(State(best[0], players, tuple(pile)), [event])


def is_stranded(track: Track, player: Player) -> bool:
    card = ADVENTURES.get(track.kinds[player.field])
    return bool(card) and not player.paid and card not in player.cards


class _Turn:
    def __init__(self, setup: Setup, state: State, seat: int) -> None:
        self.setup, self.track, self.seat = setup, setup.track, seat
        self.name = f"{{{seat}}}"
        self.table = table_of(setup, state)
        self.players, self.pile = list(state.players), list(state.pile)
        self.events: list[Event] = []
        self.asked = self.revealed = False

    @property
    def me(self) -> Player:
        return self.players[self.seat - 1]

    def change(self, **values: object) -> None:
        self.players[self.seat - 1] = replace(self.me, **values)

    def tell(self, news: str) -> None:
        self.events.append(Event(news))

    def discard(self, card: Card, fact: str, news: str) -> None:
        cards = list(self.me.cards)
        cards.remove(card)
        self.change(cards=tuple(cards))
        self.pile.insert(0 if self.setup.discards == "top" else len(self.pile), card)
        self.events.append(Event(news, facts={fact: card} if self.setup.edition > 1 else None))

    def free_the_stranded(self) -> None:
        """At an empty pile: the mover under `empty_pile=free`, else everyone if none can move."""
        stranded = [n for n, p in enumerate(self.players, 1) if is_stranded(self.track, p)]
        if self.setup.empty_pile == "free":
            stranded = [seat for seat in stranded if seat == self.seat]
        elif len(stranded) < len(self.players):
            return
        for seat in stranded:
            self.players[seat - 1] = replace(self.players[seat - 1], paid=True)
            card = words.A_CARD[ADVENTURES[self.track.kinds[self.players[seat - 1].field]]]
            self.tell(
                msg("{player} may now leave without {card}.", player=f"{{{seat}}}", card=card)
            )

    def draw(self) -> None:
        if not self.pile:
            self.tell(msg("The pile was empty."))
            self.free_the_stranded()
            return
        card, self.revealed = self.pile.pop(0), True
        self.change(cards=tuple(sorted((*self.me.cards, card), key=CARDS.index)))
        audience = None if self.setup.open_hands else (self.seat,)
        news = msg("Drew {card}.", card=words.A_CARD[card])
        self.events.append(Event(news, audience, {"drew": card}))

    def pay_to_leave(self) -> None:
        if card := moves.card_owed(self.table, self.seat):
            self.discard(card, "played", msg("Played {card}.", card=words.A_CARD[card]))
            self.change(paid=True)

    def go(self, field: int, camels: int) -> None:
        kind = self.track.kinds[field]
        self.change(field=field, camels=self.me.camels + camels, paid=False)
        to = words.place(field, kind)
        if camels > 0:
            news = plural(
                "Earned {n} camel and reached {to}.",
                "Earned {n} camels and reached {to}.",
                camels,
                to=to,
            )
        else:
            news = plural(
                "Paid {n} camel and reached {to}.",
                "Paid {n} camels and reached {to}.",
                -camels,
                to=to,
            )
        self.tell(news)
        for seat in self.table.victims(field, self.seat):
            refuge = self.track.refuge(field)
            self.players[seat - 1] = replace(self.players[seat - 1], field=refuge, paid=False)
            self.tell(msg("Kicked {player} back to {to}.", player=f"{{{seat}}}", to=refuge))

    def ride(self, leg: Leg) -> None:
        if leg.card == "jeep":
            news = msg("Took the jeep to {to}.", to=leg.to)
        else:
            news = msg("Took the canoe to {to}.", to=leg.to)
        self.discard(leg.card, "rode", news)
        self.change(field=leg.to)

    def roll(self, dice: Dice, order: Order) -> None:
        pips = [dice.roll(), dice.roll()]
        news = msg("Rolled {one} and {other}.", one=pips[0], other=pips[1])
        self.events.append(Event(news, facts={"dice": pips}))
        field, cost = self.me.field + sum(pips), self.track.cost(sum(pips))
        if field > self.track.mask:
            self.tell(
                msg(
                    "That would pass the mask, so {player} stayed on {field}.",
                    player=self.name,
                    field=self.me.field,
                )
            )
            return
        if cost > self.me.camels + ROLL_BONUS:
            self.tell(
                msg(
                    "That would cost {cost} camels, so {player} stayed on {field}.",
                    cost=cost,
                    player=self.name,
                    field=self.me.field,
                )
            )
            return
        self.change(camels=self.me.camels + ROLL_BONUS)
        self.go(field, -cost)
        if order.rides:
            wanted = order._replace(way=order.way or "forward")
            legs = rides.meant(self.track, field, self.me.cards, wanted)
            self.asked = len(legs) > 1
            if len(legs) == 1:
                self.ride(legs[0])
        elif not order.then:
            self.asked = bool(rides.open_to(self.track, field, self.me.cards))


def carry_out(setup: Setup, state: State, seat: int, order: Order, dice: Dice) -> Outcome[State]:
    turn, track = _Turn(setup, state, seat), setup.track
    if order.verb == "draw":
        turn.draw()
    elif order.verb == "roll":
        turn.pay_to_leave()
        turn.roll(dice, order)
    elif order.fields:
        turn.pay_to_leave()
        if order.verb == "forward":
            turn.go(turn.me.field + order.fields, -track.cost(order.fields))
        else:
            turn.go(turn.me.field - order.fields, track.back[order.fields - 1])
    if order.rides and order.verb != "roll":
        turn.ride(rides.meant(track, turn.me.field, turn.me.cards, order)[0])
    following = seat if turn.asked else seat % setup.players + 1
    after = State(
        to_move=None if turn.me.field == track.mask else following,
        players=tuple(turn.players),
        pile=tuple(turn.pile),
        asked=turn.asked,
    )
    return Outcome(after, turn.events, turn.revealed)
