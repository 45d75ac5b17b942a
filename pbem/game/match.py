"""A game together with its rules: who is to move, who holds a seat, and who has won."""

from __future__ import annotations

import re
from functools import cached_property

from msgspec.structs import replace

from pbem.errors import Refusal
from pbem.game.record import Act, AnyGame, Seat, as_words
from pbem.rules import Dice, Result, Unreadable
from pbem.rules.api import AnyRules
from pbem.rules.registry import ruleset
from pbem.text.messages import joined, mapped, msg
from pbem.text.spelling import not_one_of

_SEAT = re.compile(r"\{([1-9][0-9]?)\}")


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

    @cached_property
    def to_move(self) -> int | None:
        return None if self.game.ended else self.rules.to_move(self.game.state)

    @property
    def mover(self) -> Seat | None:
        return self.seats[self.to_move] if self.to_move else None

    @property
    def over(self) -> bool:
        return self.to_move is None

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
        if self.game.ended == "gm":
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
        return replace(found, places=places, kind="win" if is_alone else found.kind)

    def places(self) -> dict[int, int]:
        """Each seat's place, from 1, if the game has ended with a result."""
        result = self.result
        return dict(enumerate(result.places, 1)) if result and result.kind != "none" else {}

    @property
    def winners(self) -> list[int]:
        is_won = self.result is not None and self.result.kind == "win"
        return [seat for seat, place in self.places().items() if is_won and place == 1]

    def dice(self, turn: int, salt: str) -> Dice:
        seed = self.game.seed
        for later in self.game.later_seeds:
            seed = later.seed if turn > later.turn else seed
        return Dice(seed, f"{turn}:{salt}")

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
