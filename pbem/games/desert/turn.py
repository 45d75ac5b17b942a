"""One turn, piece by piece: what is legal, and why the rest is not. Uses only public facts."""

from pbem.games.desert.grid import each
from pbem.games.desert.orders import Order
from pbem.games.desert.position import Gain
from pbem.games.desert.state import COLOURS, Colour
from pbem.games.desert.table import Table
from pbem.rules import Dice, Illegal, Incomplete
from pbem.text.spelling import count

_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_MOST_LISTED = 12


class Turn:
    def __init__(self, table: Table) -> None:
        if table.to_move is None:
            raise Illegal("The game is over.")
        self.table, self.seat = table, table.to_move
        self.position = table.position.copy()
        self.grid = self.position.grid
        self.supply = dict(table.supply)
        self.leading = table.placing_leaders
        self.quota = 1 if self.leading else table.quota
        self.extras = table.players[self.seat - 1].extras
        self.played: list[Order] = []
        self.gains: list[Gain] = []
        self.ban = next((c for c in COLOURS if table.djinn == f"no {c}"), None)
        self.demand = next((c for c in COLOURS if table.djinn == c and self.growth(c)), None)

    @property
    def left(self) -> int:
        """Pieces still to place, extra camels apart."""
        return self.quota - sum(not order.extra for order in self.played)

    @property
    def ends_game(self) -> bool:
        return 0 in self.supply.values()

    @property
    def may_buy_extra(self) -> bool:
        return self.extras > 0 and not any(order.extra for order in self.played)

    def growth(self, colour: Colour) -> int:
        return self.position.growth((self.seat, colour))

    def options(self, extra: bool = False) -> dict[Colour, int]:
        """Where the next piece may go without spoiling the turn, by colour."""
        if self.ends_game or not (self.may_buy_extra if extra else self.left):
            return {}
        if self.leading:
            return dict.fromkeys(self.table.leader_colours(self.seat), self.position.leader_hexes())
        options = {colour: hexes for colour in COLOURS if (hexes := self.growth(colour))}
        if self.ban in options and not extra and len(options) > 1:
            del options[self.ban]
        if self.demand:
            wanted = options.get(self.demand, 0)
            if self.left == 1 and not extra:
                options = {self.demand: wanted}
            elif wanted.bit_count() == 1:
                options = {c: h if c == self.demand else h & ~wanted for c, h in options.items()}
            if extra:  # It would not count, and could take or enclose the colour's last hexes.
                options.pop(self.demand, None)
        return {colour: hexes for colour, hexes in options.items() if hexes}

    def play(self, order: Order) -> None:
        bit = self.grid.bit.get(order.hex, 0)
        if self.leading:
            self._check_leader(order, bit)
            self.position.put_leader((self.seat, order.colour), bit)
        else:
            self._check_camel(order, bit)
            gain = self.position.put_camel((self.seat, order.colour), bit)
            self.gains.append(gain)
            self.supply[order.colour] -= 1
            self.extras += gain.water.count("x") - order.extra
            if order.colour == self.demand and not order.extra:
                self.demand = None
        self.played.append(order)

    def check_whole(self) -> None:
        if self.ends_game and self.left:
            return
        if self.left and (options := self.options()):
            piece = count(self.quota, "leader" if self.leading else "camel")
            raise Incomplete(
                f"This turn takes {piece}, and your mail has {self.quota - self.left}. Send the "
                f"whole turn in one mail. The next could be: {self._listed(options)}."
            )
        if self.demand:
            hexes = self.table.growth(self.seat)[self.demand]
            raise Illegal(
                f"The djinn demands at least one {self.demand} camel, and an extra camel does "
                f"not count. Your {self.demand} caravan can grow to: {', '.join(hexes)}."
            )

    def _listed(self, options: dict[Colour, int]) -> str:
        return "; ".join(
            f"{colour} at {', '.join(self.grid.names(hexes)[:4])}"
            for colour, hexes in options.items()
        )

    def _check_leader(self, order: Order, bit: int) -> None:
        position, colours = self.position, self.table.leader_colours(self.seat)
        if order.extra or self.played:
            raise Illegal("While leaders are being placed, a turn is one leader and nothing else.")
        if order.colour not in colours:
            if order.colour not in self.table.setup.colours_of(self.seat):
                rule = f"With five players, your seat has no {order.colour} leader."
            elif (self.seat, order.colour) in position.caravans:
                rule = f"Your {order.colour} leader is already on the board."
            elif position.caravans:
                rule = f"In the first round every colour must differ, and {order.colour} is taken."
            else:
                rule = "With five players, seat 1 opens with the colour that seat 5 lacks."
            raise Illegal(f"{rule} You can place: {', '.join(colours)}.")
        legal = position.leader_hexes()
        if bit & legal:
            return
        beside = self.grid.around(bit)
        if not (fault := self._blocked(bit)):
            if bit & position.holes:
                fault = "would stand on a water hole"
            elif beside & (position.palms | position.stocked):
                fault = f"would touch a {'palm' if beside & position.palms else 'bazaar'}"
            else:
                fault = f"would touch the leader at {self.grid.names(beside & position.leaders)[0]}"
        near = bit or legal
        while (near & legal).bit_count() < min(4, legal.bit_count()):
            near |= self.grid.around(near)
        raise Illegal(
            f"Your leader ({order}) {fault}. "
            f"It could go to: {', '.join(self.grid.names(near & legal)[:_MOST_LISTED])}."
        )

    def _check_camel(self, order: Order, bit: int) -> None:
        camel = f"Your {'extra' if order.extra else _ORDINALS[self.quota - self.left]} camel"
        camel += f" ({order.colour} {order.hex})"
        if self.ends_game:
            raise Illegal(
                f"{camel} comes too late: the one before it is the last of its colour, which "
                "ends the game at once. Leave it out, or change the order."
            )
        if order.extra and not self.may_buy_extra:
            spent = any(earlier.extra for earlier in self.played)
            rule = "a turn may have only one extra camel" if spent else "you have no token for it"
            raise Illegal(f"{camel} is not allowed: {rule}.")
        if not order.extra and not self.left:
            hint = ' To spend your token, put "extra" before it.' if self.may_buy_extra else ""
            quota = count(self.quota, "camel")
            raise Illegal(f"{camel} is one too many: this turn takes {quota}.{hint}")
        own = self.position.caravans.get((self.seat, order.colour), 0)
        others = {c: h for c in COLOURS if c != order.colour and (h := self.growth(c))}
        if order.colour == self.ban and not order.extra and others:
            raise Illegal(
                f"{camel} breaks the djinn's ban on {self.ban}. "
                f"You could place: {self._listed(others)}."
            )
        if bit & (legal := self.growth(order.colour)):
            return
        if not own:
            fault = f"has no caravan to join, since your seat has no {order.colour} leader"
        elif not (fault := self._blocked(bit)):
            if self.grid.around(bit) & own:
                rival = next(
                    each(self.grid.around(bit) & self.position.colours[order.colour] & ~own)
                )
                seat = self.position.owner_at(rival)[0]
                fault = (
                    f"would touch {{{seat}}}'s {order.colour} caravan at {self.grid.name[rival]}"
                )
            else:
                fault = f"would not touch your {order.colour} caravan"
        if legal:
            hint = f"Your {order.colour} caravan can grow to: {', '.join(self.grid.names(legal))}."
        elif others:
            hint = f"You cannot place {order.colour} now. You could place: {self._listed(others)}."
        else:
            hint = "No further camel is legal, so the turn ends before it."
        raise Illegal(f"{camel} {fault}. {hint}")

    def _blocked(self, bit: int) -> str:
        position = self.position
        if bit & position.camels:
            seat, colour = position.owner_at(bit)
            return f"would stand on {{{seat}}}'s {colour} caravan"
        for hexes, fault in (
            (self.grid.mountains, "would stand on a mountain"),
            (position.palms, "would stand on a palm"),
            (position.stocked, "would stand on a bazaar that still has tokens"),
            (position.enclosed, "would stand inside an enclosed area"),
        ):
            if bit & hexes:
                return fault
        return "" if bit & self.grid.land else "would be off the board"


def random_turn(table: Table, dice: Dice) -> str:
    turn = Turn(table)
    while True:
        extra = turn.may_buy_extra and dice.below(4) == 0
        options = turn.options(extra)
        if not options and not extra:
            return ", ".join(map(str, turn.played))
        if options:
            colour, bit = dice.choice([(c, b) for c, hexes in options.items() for b in each(hexes)])
            turn.play(Order(colour, turn.grid.name[bit], extra))
