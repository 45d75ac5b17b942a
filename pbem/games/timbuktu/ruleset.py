"""Timbuktu as the server sees it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from pbem.games.timbuktu import moves, play, rides
from pbem.games.timbuktu.memory import unseen_places
from pbem.games.timbuktu.orders import one_order, parse
from pbem.games.timbuktu.state import Hand, Setup, State, Track
from pbem.games.timbuktu.table import Table, table_of
from pbem.games.timbuktu.vocabulary import VOCABULARY
from pbem.rules import (
    Ambiguous,
    Dice,
    Illegal,
    Option,
    Outcome,
    Plate,
    Progress,
    ReadFile,
    Rules,
    SeenTurn,
    joined,
    msg,
)

if TYPE_CHECKING:
    from PIL.Image import Image


class Timbuktu(Rules[Setup, State, Table, Hand]):
    title = msg("Der Weg nach Timbuktu")
    aim = (
        msg("The first to land exactly on the golden mask wins."),
        msg("Going forward costs camels, and going back earns them."),
        msg("A roll brings you 10 camels, but the dice choose how far you go."),
        msg("You need a card to leave a snake, sun or oasis, or to ride a route."),
        msg("If you land on a rival's brown field, you kick that rival back."),
    )
    players = range(2, 7)
    version = 2
    bot_levels = ("hard",)
    setup_type = Setup
    state_type = State
    vocabulary = VOCABULARY
    order_words = msg("forward, back, roll, draw, ride, stay, canoe, to")
    options = (
        Option("hands", msg("whether rivals see your cards"), ("hidden", "open")),
        Option("discards", msg("where played cards join the pile"), ("top", "bottom")),
        Option(
            "empty_pile", msg("what an empty pile means to a stranded player"), ("wait", "free")
        ),
        Option("track", msg("a track of the club, or a file")),
    )

    @classmethod
    def configure(cls, players: int, options: Mapping[str, str], read: ReadFile) -> Setup:
        from pbem.games.timbuktu.reach import check_reachable

        track = read(options.get("track") or Path(__file__).with_name("track.yaml"), Track)
        check_reachable(track)
        return Setup(
            players=players,
            track=track,
            open_hands=options.get("hands") == "open",
            discards="bottom" if options.get("discards") == "bottom" else "top",
            empty_pile="free" if options.get("empty_pile") == "free" else "wait",
        )

    @classmethod
    def upgrade_setup(cls, version: int, setup: dict[str, Any]) -> dict[str, Any]:
        return setup | {"empty_pile": "free", "edition": 1} if version == 1 else setup

    @classmethod
    def parse(cls, line: str) -> list[str]:
        return [str(order) for order in parse(line)]

    def start(self, dice: Dice) -> Outcome[State]:
        return play.start(self.setup, dice)

    def to_move(self, state: State) -> int | None:
        return state.to_move

    def apply(self, state: State, orders: Sequence[str], dice: Dice) -> Outcome[State]:
        if state.to_move is None:
            raise Illegal(msg("The game is over."))
        table, hand = self.table(state), self.hand(state, state.to_move)
        try:
            order = one_order([order for text in orders for order in parse(text)])
            if fault := moves.fault(table, hand, order):
                raise Illegal(joined([msg('"{orders}" is not legal.', orders=str(order)), fault]))
        except Illegal as error:
            raise Illegal(joined([error.message, moves.summary(table, hand)])) from None
        legs = moves.legs_meant(table, hand, order) if order.rides and order.verb != "roll" else []
        if len(legs) > 1:
            raise Ambiguous([str(moves.with_ride(table, hand, order, leg)) for leg in legs])
        return play.carry_out(self.setup, state, state.to_move, order, dice)

    def forced(self, state: State) -> str | None:
        if state.to_move is None:
            return None
        mover = state.players[state.to_move - 1]
        return "draw" if play.is_stranded(self.setup.track, mover) else None

    def scores(self, state: State) -> list[int]:
        return [player.field for player in state.players]

    def table(self, state: State) -> Table:
        return table_of(self.setup, state)

    def hand(self, state: State, seat: int) -> Hand:
        player = state.players[seat - 1]
        return Hand(player.field, player.camels, player.cards)

    def any_turn(self, table: Table, hand: Hand, dice: Dice) -> str:
        return str(dice.choice(moves.legal(table, hand)))

    def bot(self, table: Table, hand: Hand, dice: Dice) -> str:
        from pbem.games.timbuktu.bot import choose

        return str(choose(table, hand))

    def bot_at_level(
        self, level: str, table: Table, hand: Hand, past: Sequence[SeenTurn], dice: Dice
    ) -> str:
        from pbem.games.timbuktu.hard import choose

        return str(choose(table, hand, past, dice))

    def example(self, table: Table, hand: Hand, dice: Dice) -> str:
        """Any turn but a roll, with which luck could end the game."""
        return str(dice.choice([o for o in moves.legal(table, hand) if o.verb != "roll"]))

    def choices(self, table: Table, hand: Hand) -> list[tuple[str, str]]:
        return [(str(o), moves.describe(table, hand, o)) for o in moves.offered(table, hand)]

    def plate(self, table: Table, seat: int) -> Plate:
        from pbem.games.timbuktu.sprites import SEATS

        return Plate(msg("Field {n}", n=table.players[seat - 1].field), SEATS[seat - 1][0])

    def steps(self, table: Table, hand: Hand, orders: Sequence[str]) -> Progress:
        from pbem.games.timbuktu.steps import progress

        return progress(table, hand, orders)

    def open_hands(self) -> bool:
        return self.setup.open_hands

    def open_scores(self) -> bool:
        return True

    def redeal(self, state: State, past: Sequence[SeenTurn], dice: Dice) -> State | None:
        """Cards that were discarded in the open keep their places in the pile."""
        if not (places := unseen_places(self.table(state), past)):
            return None
        cards = dict(zip(places, dice.shuffled(state.pile[n] for n in places), strict=True))
        return replace(state, pile=tuple(cards.get(n, card) for n, card in enumerate(state.pile)))

    def check(self, state: State) -> None:
        track = self.setup.track
        if len(state.players) != self.setup.players:
            raise ValueError(f"players needs {self.setup.players} entries")
        farthest = max(player.field for player in state.players)
        if farthest > track.mask or (farthest == track.mask) != (state.to_move is None):
            raise ValueError(f"the game is over if, and only if, a player is on {track.mask}")
        if state.to_move is None:
            return
        if not 1 <= state.to_move <= self.setup.players:
            raise ValueError(f"to_move must be a seat from 1 to {self.setup.players}")
        mover = state.players[state.to_move - 1]
        if state.asked and not rides.open_to(track, mover.field, mover.cards):
            raise ValueError("asked is set, but the seat to move cannot ride")

    def picture(self, table: Table) -> Image:
        from pbem.games.timbuktu.picture import draw

        return draw(table)

    def picture_for(self, table: Table, hand: Hand, seat: int) -> Image:
        from pbem.games.timbuktu.picture import draw

        return draw(table, seat, hand)
