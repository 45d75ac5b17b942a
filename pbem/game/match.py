"""A game together with its rules: who is to move, who holds a seat, and who has won."""

from __future__ import annotations

import re
from functools import cached_property

from msgspec.structs import replace

from pbem.errors import Refusal
from pbem.game.record import Act, AnyGame, LaterSeed, Seat, as_words
from pbem.rules import Dice, Result, SealedRules, Unreadable
from pbem.rules.api import AnyRules
from pbem.rules.registry import ruleset
from pbem.text.messages import joined, mapped, msg
from pbem.text.spelling import not_one_of

_SEAT = re.compile(r"\{([1-9][0-9]?)\}")


def acting_in(rules: AnyRules, state: object) -> tuple[int, ...]:
    if isinstance(rules, SealedRules):
        return tuple(sorted(rules.acting(state)))
    return (seat,) if (seat := rules.to_move(state)) else ()


class Match:
    """Never changes. `changed` and the functions of `play` and `replay` return a new one."""

    def __init__(self, game: AnyGame, rules: AnyRules | None = None) -> None:
        self.game, self.name, self.turn = game, game.name, len(game.log)
        self.rules = rules or ruleset(game.ruleset)(game.setup)
        self.seats: dict[int, Seat] = dict(enumerate(game.seats, 1))
        self.names = {number: seat.name for number, seat in self.seats.items()}

    def changed(self, **fields: object) -> Match:
        return Match(replace(self.game, **fields), self.rules)

    def with_seat(self, number: int, **fields: object) -> Match:
        seats = (replace(s, **fields) if n == number else s for n, s in self.seats.items())
        return self.changed(seats=tuple(seats))

    def with_act(self, at: str, text: str, state: object = None) -> Match:
        return self.changed(acts=(*self.game.acts, Act(self.turn, at, as_words(text), state)))

    @property
    def is_sealed(self) -> bool:
        return isinstance(self.rules, SealedRules)

    @cached_property
    def acting(self) -> tuple[int, ...]:
        """The seats that may give orders now, also to replace sealed ones."""
        if self.game.ended:
            return ()
        return acting_in(self.rules, self.game.state)

    @property
    def movers(self) -> list[int]:
        """The seats that still owe their orders."""
        return [seat for seat in self.acting if self.seats[seat].sealed is None]

    @property
    def to_move(self) -> int | None:
        """The first of them. None only once the game is over."""
        return next(iter(self.movers or self.acting), None)

    @property
    def thinkers(self) -> list[int]:
        """The movers whose bots are too slow to play under the lock."""
        seats = ((number, self.seats[number]) for number in self.movers)
        return [n for n, seat in seats if seat.bot and seat.level in self.rules.bot_levels]

    @property
    def over(self) -> bool:
        return not self.acting

    def unsealed(self) -> Match:
        """The game without any seat's sealed orders."""
        return self.changed(seats=tuple(replace(seat, sealed=None) for seat in self.game.seats))

    @cached_property
    def table(self) -> object:
        return self.rules.table(self.game.state)

    def hand(self, seat: int) -> object:
        return self.rules.hand(self.game.state, seat)

    def seat_of(self, address: str | None) -> int | None:
        return next((n for n, s in self.seats.items() if address and s.address == address), None)

    def seat_named(self, text: str) -> int:
        """The seat with this player's name or address."""
        wanted = text.strip().casefold()
        for number, seat in self.seats.items():
            if wanted in (seat.name.casefold(), seat.address):
                return number
        raise Refusal(not_one_of("player", text, self.names.values()))

    def with_names(self, text: str, turn: int | None = None) -> str:
        """The rules' text, with `{2}` as the name of whoever holds seat 2, or held it at `turn`."""

        def name(found: re.Match[str]) -> str:
            if (seat := self.seats.get(int(found[1]))) is None:
                return found[0]
            return (seat if turn is None else seat.holder_at(turn)).name

        return mapped(text, lambda plain: _SEAT.sub(name, plain)) if "{" in text else text

    @cached_property
    def result(self) -> Result | None:
        """How the game came out, once it is over. Those who resigned come last."""
        if not self.over:
            return None
        if self.game.ended == "gm" or all(s.resigned is not None for s in self.game.seats):
            return Result((1,) * len(self.seats), "none")
        if self.game.ended:
            found = Result((1,) * len(self.seats), "draw" if self.game.ended == "draw" else "win")
        else:
            found = self.rules.final_result(self.game.state)
        merit = [
            -place if seat.resigned is None else -len(self.seats) - 1
            for place, seat in zip(found.places, self.game.seats, strict=True)
        ]
        places = Result.by_score(merit).places
        is_alone = found.kind == "draw" and places.count(1) == 1
        kind = "win" if is_alone else found.kind
        return Result(places, kind, found.teams, self.with_names(found.reason))

    def places(self) -> dict[int, int]:
        """Each seat's place, from 1, if the game has ended with a result."""
        result = self.result
        return dict(enumerate(result.places, 1)) if result and result.kind != "none" else {}

    @property
    def winners(self) -> list[int]:
        is_won = self.result is not None and self.result.kind == "win"
        return [seat for seat, place in self.places().items() if is_won and place == 1]

    @property
    def secret(self) -> AnyGame | LaterSeed:
        """The seed now in use, with its hash."""
        return self.game.later_seeds[-1] if self.game.later_seeds else self.game

    def dice(self, turn: int, *salts: str) -> Dice:
        seed = self.game.seed
        for later in self.game.later_seeds:
            seed = later.seed if turn > later.turn else seed
        return Dice(seed, f"{turn}:{'+'.join(salts)}")

    def read_orders(self, text: str) -> list[str]:
        """Orders typed as one argument, which must hold nothing else."""
        orders: list[str] = []
        for line in filter(
            str.strip, (text if self.rules.orders_keep_case else text.lower()).splitlines()
        ):
            try:
                orders += self.rules.parse(line.strip().rstrip(".,"))
            except Unreadable as error:
                cause = msg('"{text}" is not an order of this game.', text=line[:60])
                guess = error.suggestion and msg(
                    'Did you mean "{orders}"?', orders=error.suggestion
                )
                raise Refusal(joined([cause, guess])) from None
        if not orders:
            raise Refusal(msg("No orders were given."))
        return orders
