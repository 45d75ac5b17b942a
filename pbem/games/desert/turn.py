"""One turn, piece by piece: what is legal, and why the rest is not. Uses only public facts."""

from copy import copy

from pbem.games.desert import refusals
from pbem.games.desert.grid import each
from pbem.games.desert.orders import Order
from pbem.games.desert.position import Gain, Position
from pbem.games.desert.state import COLOURS, Colour
from pbem.games.desert.table import Table
from pbem.games.desert.words import CAMEL, CARAVAN, COLOUR
from pbem.rules import Dice, Illegal, Incomplete, Message, joined, msg, plural

_MOST_LISTED = 12


class Turn:
    def __init__(self, table: Table) -> None:
        if table.to_move is None:
            raise Illegal(msg("The game is over."))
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
            options = {c: h for c, h in options.items() if not self._dodges(c, extra)}
        return {colour: hexes for colour, hexes in options.items() if hexes}

    def after(self, order: Order) -> "Turn":
        """A copy of the turn, with one more piece played."""
        twin = copy(self)
        twin.position, twin.supply = self.position.copy(), dict(self.supply)
        twin.played, twin.gains = list(self.played), list(self.gains)
        twin.play(order)
        return twin

    def _dodges(self, colour: Colour, extra: bool) -> bool:
        """Whether this camel would end the game with the djinn's demand unmet."""
        if not self.demand or self.table.setup.demand_lapses:
            return False
        return self.supply[colour] == 1 and (extra or colour != self.demand)

    def play(self, order: Order) -> None:
        bit = self.grid.bit.get(order.hex, 0)
        if self.leading:
            self._check_leader(order, bit)
            self.position.put_leader((self.seat, order.colour), bit)
        else:
            self.check_camel(order, bit)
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
            short = refusals.too_few(self.leading, self.quota, self.quota - self.left)
            advice = msg(
                "Send the whole turn in one mail. The next could be: {places}.",
                places=self._listed(options),
            )
            raise Incomplete(joined([short, advice]))
        if self.demand:
            rule = msg(
                "The djinn demands at least one {camel}, and an extra camel does not count.",
                camel=CAMEL[self.demand],
            )
            raise Illegal(joined([rule, self._can_grow(self.demand, self.table.position)]))

    def _can_grow(self, colour: Colour, position: Position) -> Message:
        hexes = self.grid.names(position.growth((self.seat, colour)))
        return msg("Your {caravan} can grow to: {hexes}.", caravan=CARAVAN[colour], hexes=hexes)

    def _listed(self, options: dict[Colour, int]) -> Message:
        places = (
            msg("{colour} at {hexes}", colour=COLOUR[colour], hexes=self.grid.names(hexes)[:4])
            for colour, hexes in options.items()
        )
        return joined(places, "; ")

    def _check_leader(self, order: Order, bit: int) -> None:
        colours = self.table.leader_colours(self.seat)
        if order.extra or self.played:
            raise Illegal(
                msg("While leaders are being placed, a turn is one leader and nothing else.")
            )
        if order.colour not in colours:
            rule = refusals.leader_colour(self.table, self.seat, order.colour)
            hint = msg("You can place: {colours}.", colours=[COLOUR[c] for c in colours])
            raise Illegal(joined([rule, hint]))
        legal = self.position.leader_hexes()
        if bit & legal:
            return
        near = bit or legal
        while (near & legal).bit_count() < min(4, legal.bit_count()):
            near |= self.grid.around(near)
        hint = msg("It could go to: {hexes}.", hexes=self.grid.names(near & legal)[:_MOST_LISTED])
        raise Illegal(
            joined(
                [
                    refusals.leader_hex(
                        self.position, msg("Your leader ({orders})", orders=str(order)), bit
                    ),
                    hint,
                ]
            )
        )

    def check_camel(self, order: Order, bit: int) -> None:
        if fault := self._surplus(order):
            raise Illegal(fault)
        legal, banned = self.growth(order.colour), order.colour == self.ban and not order.extra
        if bit & legal and self.demand and self._dodges(order.colour, order.extra):
            rule = msg(
                "{piece} would end the game before you have placed the {camel} that the djinn "
                "demands. Place that one first.",
                piece=self._camel(order),
                camel=CAMEL[self.demand],
            )
            raise Illegal(joined([rule, self._can_grow(self.demand, self.table.position)]))
        if bit & legal and not banned:
            return
        others = {c: h for c in COLOURS if c != order.colour and (h := self.growth(c))}
        instead = msg("You could place: {places}.", places=self._listed(others))
        piece, colour = self._camel(order), COLOUR[order.colour]
        if banned and others:
            rule = msg("{piece} breaks the djinn's ban on {colour}.", piece=piece, colour=colour)
            raise Illegal(joined([rule, instead]))
        if bit & legal:
            return
        if legal:
            hint = self._can_grow(order.colour, self.position)
        elif others:
            hint = joined([msg("You cannot place {colour} now.", colour=colour), instead])
        else:
            hint = msg("No further camel is legal, so the turn ends before it.")
        fault = refusals.camel_hex(self.position, (self.seat, order.colour), piece, bit)
        raise Illegal(joined([fault, hint]))

    def _camel(self, order: Order) -> Message:
        return refusals.camel(order, self.quota - self.left)

    def _surplus(self, order: Order) -> Message | None:
        """Why the turn has no room for this camel, wherever it would stand."""
        if self.ends_game:
            return msg(
                "{piece} comes too late: the one before it is the last of its colour, which "
                "ends the game at once. Leave it out, or change the order.",
                piece=self._camel(order),
            )
        if self.may_buy_extra if order.extra else self.left:
            return None
        piece = self._camel(order)
        if not order.extra:
            rule = plural(
                "{piece} is one too many: this turn takes {n} camel.",
                "{piece} is one too many: this turn takes {n} camels.",
                self.quota,
                piece=piece,
            )
            hint = msg('To spend your token, put "{orders}" before it.', orders="extra")
            return joined([rule, hint]) if self.may_buy_extra else rule
        if any(earlier.extra for earlier in self.played):
            return msg("{piece} is not allowed: a turn may have only one extra camel.", piece=piece)
        return msg("{piece} is not allowed: you have no token for it.", piece=piece)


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
