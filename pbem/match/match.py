"""A game together with its rules: who is to move, who holds a seat, and who has won."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from pbem.errors import Refusal
from pbem.match.record import (
    Act,
    AnyGame,
    Ending,
    Entry,
    LaterSeed,
    Seat,
    Timing,
    as_words,
    timing_in,
)
from pbem.rules import Dice, Result, SealedRules, Unreadable
from pbem.rules.api import AnyRules
from pbem.rules.registry import ruleset
from pbem.rules.umpired import State, Umpired
from pbem.text.messages import joined, mapped, msg
from pbem.text.names import places_of
from pbem.text.spelling import not_one_of

_SEAT = re.compile(r"\{([1-9][0-9]?)\}")


def place_among(text: str, seats: Sequence[Seat]) -> int:
    """The index of the one seat with this address, name or first name."""
    wanted, names = text.strip(), [seat.name for seat in seats]
    found = [index for index, seat in enumerate(seats) if seat.address == wanted.casefold()]
    if len(found := found or places_of(wanted, names)) != 1:
        raise Refusal(not_one_of("player", text, names))
    return found[0]


def acting_in(rules: AnyRules, state: object) -> tuple[int, ...]:
    if isinstance(rules, SealedRules):
        return tuple(sorted(rules.acting(state)))
    return (seat,) if (seat := rules.to_move(state)) else ()


def _why_last(seat: Seat) -> str | None:
    if seat.forfeit == "absence":
        return msg("{name} comes last, as the bot played in their place.", name=seat.name)
    return msg("{name} lost on time.", name=seat.name) if seat.forfeit else None


class Match:
    """A game with its rules. It is immutable: `changed`, `play` and `replay` return a new one."""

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

    @property
    def is_umpired(self) -> bool:
        return isinstance(self.rules, Umpired)

    @property
    def awaits_report(self) -> bool:
        """Whether it is an umpire's turn, in which no seat acts."""
        state = self.game.state
        return isinstance(state, State) and not (state.is_open or state.result or self.game.ended)

    @cached_property
    def acting(self) -> tuple[int, ...]:
        """The seats that may give orders now, also to replace sealed ones."""
        if self.game.ended:
            return ()
        return acting_in(self.rules, self.game.state)

    @property
    def movers(self) -> list[int]:
        """The seats that still owe their orders, or keep the round open until their deadline."""
        return [n for n in self.acting if self.seats[n].sealed is None or self.seats[n].waits]

    @property
    def to_move(self) -> int | None:
        """The first seat that owes orders, or None if no seat acts."""
        return next(iter(self.movers or self.acting), None)

    @property
    def thinkers(self) -> list[int]:
        """The movers that are bots. In a stored game, these are still thinking."""
        return [number for number in self.movers if self.seats[number].bot]

    @property
    def timing(self) -> Timing:
        """The game's timing, with `auto` replaced by the policy that it means at this table."""
        timing, seats = timing_in(self.game.ruleset, self.game.timing), self.game.seats
        if timing.on_timeout != "auto":
            return timing
        is_duel = len(seats) == 2 and not any(seat.bot for seat in seats)
        return replace(timing, on_timeout="forfeit" if is_duel else "bot")

    def turns_of(self, number: int) -> list[Entry]:
        """The seat's turns, without those of anyone else who has held it."""
        seat = self.seats[number]
        own = (entry for entry in self.game.log if entry.seat == number)
        return [entry for entry in own if seat.holder_at(entry.turn).name == seat.name]

    @property
    def over(self) -> bool:
        return not (self.acting or self.awaits_report)

    def unsealed(self) -> Match:
        """The game without any seat's sealed orders."""
        seats = (replace(seat, sealed=None, waits=False) for seat in self.game.seats)
        return self.changed(seats=tuple(seats))

    @cached_property
    def table(self) -> object:
        return self.rules.table(self.game.state)

    def hand(self, seat: int) -> object:
        return self.rules.hand(self.game.state, seat)

    @property
    def onlookers(self) -> list[str]:
        """The addresses that follow the game without a seat."""
        return [*self.game.watchers, *filter(None, [self.game.umpire])]

    def seat_of(self, address: str | None) -> int | None:
        return next((n for n, s in self.seats.items() if address and s.address == address), None)

    def seat_named(self, text: str) -> int:
        """The seat with this player's name or address."""
        return place_among(text, self.game.seats) + 1

    def with_names(self, text: str, turn: int | None = None) -> str:
        """The rules' text, with `{2}` as the name of whoever holds seat 2, or held it at `turn`."""

        def name(found: re.Match[str]) -> str:
            if (seat := self.seats.get(int(found[1]))) is None:
                return found[0]
            return (seat if turn is None else seat.holder_at(turn)).name

        return mapped(text, lambda plain: _SEAT.sub(name, plain)) if "{" in text else text

    @cached_property
    def result(self) -> Result | None:
        """How the game came out, once it is over. Those who resigned or forfeited come last."""
        if not self.over:
            return None
        if ruling := self.game.ruling:
            ruled = msg("The GM has ruled on the result.")
            return Result(ruling.places, "draw" if ruling.is_draw else "win", self.teams, ruled)
        if self.game.ended == "gm" or all(seat.comes_last for seat in self.game.seats):
            return Result((1,) * len(self.seats), "none")
        if self.game.ended:
            is_draw = self.game.ended == "draw"
            found = Result((1,) * len(self.seats), "draw" if is_draw else "win", self.teams)
        else:
            found = self.rules.final_result(self.game.state)
        merit = [
            -len(self.seats) - 1 if seat.comes_last else -place
            for place, seat in zip(found.places, self.game.seats, strict=True)
        ]
        places = Result.by_score(merit).places
        is_alone = found.kind == "draw" and places.count(1) == 1
        kind = "win" if is_alone else found.kind
        reasons = [self.with_names(found.reason), *map(_why_last, self.game.seats)]
        return Result(places, kind, found.teams, joined(reasons))

    @cached_property
    def teams(self) -> tuple[tuple[int, ...], ...]:
        if self.game.ended or len(self.seats) < 3:
            return self.game.teams
        return tuple(map(tuple, self.rules.teams(self.game.state)))

    def side_of(self, seat: int) -> tuple[int, ...]:
        """The seat with its partners, if it has any."""
        return next((team for team in self.teams if seat in team), (seat,))

    def ended_by(self, how: Ending) -> Match:
        """The game, cut short. Its teams are stored, so that its result can never change."""
        return self.changed(ended=how, teams=self.teams, paused=False, undos=(), draw_offer=None)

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
        """Parse a text that holds only orders, or raise a `Refusal`."""
        if self.is_umpired:
            return [text]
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
