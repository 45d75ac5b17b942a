"""Desert as the server sees it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from pbem.games.desert import checks, orders, play, scoring, setup
from pbem.games.desert.state import Hand, Setup, State
from pbem.games.desert.table import Table, table_of
from pbem.games.desert.turn import Turn, random_turn
from pbem.games.desert.vocabulary import VOCABULARY
from pbem.rules import Dice, Event, Outcome, Plate, Progress, ReadFile, Rules, SeenTurn, msg, plural

if TYPE_CHECKING:
    from PIL.Image import Image


class Desert(Rules[Setup, State, Table, Hand]):
    title = msg("Through the Desert")
    aim = (
        msg("Lead caravans of camels across the sand. The highest score wins."),
        msg("Once all leaders are on the board, you place two camels a turn."),
        msg("A camel joins your caravan of its colour, and touches no rival's of it."),
        msg("Water, oases, enclosed land and the largest caravans earn points."),
        msg("The game ends when the camels of one colour run out."),
    )
    players = range(2, 6)
    version = 2
    setup_type = Setup
    state_type = State
    options = setup.OPTIONS
    vocabulary = VOCABULARY
    order_words = msg("red, green, blue, yellow, purple")
    bot_levels = ("hard",)
    _latest: tuple[State, Table] | None = None

    @classmethod
    def configure(cls, players: int, options: Mapping[str, str], read: ReadFile) -> Setup:
        return setup.configure(players, options, read)

    @classmethod
    def parse(cls, line: str) -> list[str]:
        return [str(order) for order in orders.parse(line)]

    @classmethod
    def upgrade_setup(cls, version: int, setup: dict[str, Any]) -> dict[str, Any]:
        return setup | {"edition": 1} if version == 1 else setup

    def start(self, dice: Dice) -> Outcome[State]:
        placed = Event(msg("The server has placed all leaders, so play begins with the camels."))
        return Outcome(setup.start(self.setup, dice), [placed] if self.setup.auto_leaders else ())

    def to_move(self, state: State) -> int | None:
        return state.to_move

    def _turn(self, state: State, typed: Sequence[str]) -> Turn:
        turn = Turn(self.table(state))
        for text in typed:
            for order in orders.parse(text):
                turn.play(order)
        return turn

    def apply(self, state: State, orders: Sequence[str], dice: Dice) -> Outcome[State]:
        turn = self._turn(state, orders)
        turn.check_whole()
        return play.finish(self.setup, state, turn, dice)

    def preview(self, state: State, orders: Sequence[str]) -> Outcome[State]:
        """Stops before any djinn is called, and takes part of a turn too."""
        turn = self._turn(state, orders)
        outcome = play.record(self.setup, state, turn)
        events = list(outcome.events) or [Event(msg("No points."))]
        if turn.ends_game:
            events.append(Event(msg("That would end the game.")))
        elif turn.options():
            events.append(Event(msg("The turn is not complete yet.")))
        else:
            turn.check_whole()
        return Outcome(outcome.state, events)

    def scores(self, state: State) -> list[int]:
        return [self.hand(state, seat).score for seat in self.setup.seats]

    def table(self, state: State) -> Table:
        # A table parses its board once, and every hand and mail of a turn uses it.
        if self._latest is None or self._latest[0] is not state:
            self._latest = state, table_of(self.setup, state)
        return self._latest[1]

    def hand(self, state: State, seat: int) -> Hand:
        table, player = self.table(state), state.players[seat - 1]
        points = scoring.chip_points(player)
        if state.to_move is None:
            points |= scoring.end_points(
                table.position, table.players, table.races, seat, self.setup.zero_ties
            )
        return Hand(
            score=sum(points.values()),
            points={source: value for source, value in points.items() if value},
            water=player.water,
            leaders=table.leaders_left(seat),
        )

    def any_turn(self, table: Table, hand: Hand, dice: Dice) -> str:
        return random_turn(table, dice)

    def bot(self, table: Table, hand: Hand, dice: Dice) -> str:
        from pbem.games.desert.bot import choose

        return choose(table, dice, hand=hand)

    def bot_at_level(
        self, level: str, table: Table, hand: Hand, past: Sequence[SeenTurn], dice: Dice
    ) -> str:
        from pbem.games.desert.hard import choose

        return choose(table, hand, past, dice)

    def plate(self, table: Table, seat: int) -> Plate:
        return Plate(plural("{n} chip", "{n} chips", table.players[seat - 1].chips))

    def legend(self, table: Table, seat: int | None) -> list[tuple[Image, str]]:
        from pbem.games.desert.legend import legend

        return [*legend(table, seat)]

    def steps(self, table: Table, hand: Hand, orders: Sequence[str]) -> Progress:
        from pbem.games.desert.steps import progress

        return progress(table, orders)

    def open_hands(self) -> bool:
        return self.setup.open_scores

    def open_turns(self) -> bool:
        return True

    def is_same_turn(self, one: Sequence[str], other: Sequence[str]) -> bool:
        return sorted(one) == sorted(other)

    def redeal(self, state: State, past: Sequence[SeenTurn], dice: Dice) -> State | None:
        deck = tuple(dice.shuffled(state.djinn_deck))
        return replace(state, djinn_deck=deck) if deck else None

    def check(self, state: State) -> None:
        checks.check(self.setup, state)

    def picture(self, table: Table) -> Image:
        from pbem.games.desert.picture import draw

        return draw(table)

    def picture_for(self, table: Table, hand: Hand, seat: int) -> Image:
        from pbem.games.desert.picture import draw

        return draw(table, seat)
