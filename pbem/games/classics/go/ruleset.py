"""Go as a ruleset."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from pbem.games.classics.go import bot, news
from pbem.games.classics.go import orders as notation
from pbem.games.classics.go.orders import AGREE, RESUME, is_marking, named_in
from pbem.games.classics.go.position import Position, position_of
from pbem.games.classics.go.state import HANDICAPS, MOST_KOMI, SIZES, Setup, State
from pbem.games.classics.go.table import GoTable, table_of
from pbem.games.classics.go.turns import first_steps, marking_steps, one_turn
from pbem.games.classics.go.vocabulary import VOCABULARY
from pbem.games.classics.table import PLAIN_MOVE, STONE_COLOURS, Hand
from pbem.rules import (
    BadOptions,
    Dice,
    Event,
    Illegal,
    Lateness,
    Numbering,
    Option,
    Outcome,
    Plate,
    Progress,
    ReadFile,
    Result,
    Rules,
    Scoresheet,
    SeenTurn,
    msg,
    plural,
)

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_TAPS = 40  # As many as the page takes.


class Go(Rules[Setup, State, GoTable, Hand]):
    title = msg("Go")
    order_words = msg("pass, agree, resume, dead none, dead, alive")
    aim = (
        msg("Whoever surrounds more of the board wins."),
        msg("A group with no empty point beside it is captured."),
        msg("After two passes in a row, you agree on the dead stones, and the game is counted."),
    )
    players = range(2, 3)
    setup_type = Setup
    state_type = State
    version = 2
    options = (
        Option("size", msg("the length of the board's side"), tuple(map(str, SIZES))),
        Option("handicap", msg("the stones that Black starts with"), tuple(map(str, HANDICAPS))),
        Option("komi", msg("the points that White is given")),
        Option("rules", msg("the rules for ko and for counting"), ("chinese", "japanese")),
    )
    vocabulary = VOCABULARY
    draw_by_agreement = True
    bot_levels = ("hard",)
    export_formats = ("sgf",)
    keeps_score = False

    @classmethod
    def configure(cls, players: int, options: Mapping[str, str], read: ReadFile) -> Setup:
        handicap = int(options.get("handicap", "0"))
        is_japanese = options.get("rules") == "japanese"
        usual = "0.5" if handicap else "6.5" if is_japanese else "7.5"
        komi = options.get("komi", usual).replace(",", ".")
        if not re.fullmatch(r"-?[0-9]{1,2}(\.[05]0*)?", komi) or abs(float(komi)) > MOST_KOMI:
            raise BadOptions(
                msg(
                    'komi must be whole or half points from -50 to 50, such as 6.5, not "{text}".',
                    text=komi[:20],
                )
            )
        size = int(options.get("size", "19"))
        return Setup(size, handicap, float(komi), "japanese" if is_japanese else "chinese")

    @classmethod
    def upgrade_state(cls, version: int, state: dict[str, Any]) -> dict[str, Any]:
        return state | {"earlier": len(state.get("moves") or ())}

    @classmethod
    def parse(cls, line: str) -> list[str]:
        return notation.parse(line)

    def position(self, state: State) -> Position:
        return position_of(self.setup, state)

    def start(self, dice: Dice) -> Outcome[State]:
        return Outcome(State())

    def check(self, state: State) -> None:
        if not 0 <= state.earlier <= len(state.moves):
            raise ValueError("earlier must be from 0 to the number of moves")
        try:
            self.position(state).groups_of(named_in(state.proposal or ""))
        except Illegal:
            raise ValueError("the proposal names a point without a stone") from None

    def to_move(self, state: State) -> int | None:
        position = self.position(state)
        return None if position.is_over else position.seat

    def own_turn(
        self, table: GoTable, hand: Hand, past: Sequence[SeenTurn], orders: Sequence[str]
    ) -> list[str]:
        """Go numbers each stone, but a list that numbers pairs of moves is taken too."""
        turns, logged = notation.as_turns(orders), [turn.orders for turn in past]
        with suppress(Illegal):
            return Numbering().new_move(turns, logged).split(", ")
        return Numbering(in_pairs=False).new_move(turns, logged).split(", ")

    def parse_in_position(self, table: GoTable, hand: Hand, orders: Sequence[str]) -> list[str]:
        return [one_turn(self.position(table.state), orders)]

    def apply(self, state: State, orders: Sequence[str], dice: Dice) -> Outcome[State]:
        before = self.position(state)
        after = before.after(move := one_turn(before, orders))
        proposal = None if move == RESUME else state.proposal
        events = [Event(text)] if (text := news.effect(before, after)) else []
        return Outcome(State(after.moves, proposal, state.earlier), events)

    def apply_earlier(
        self, version: int, state: State, orders: Sequence[str], dice: Dice
    ) -> Outcome[State]:
        before = self.position(state)
        moves = before.after(one_turn(before, orders), is_earlier=True).moves
        return Outcome(State(moves, earlier=len(moves)))

    def preview(self, state: State, orders: Sequence[str]) -> Outcome[State]:
        outcome = super().preview(state, orders)
        return outcome if outcome.events else replace(outcome, events=[Event(PLAIN_MOVE)])

    def propose(self, state: State) -> str | None:
        position = self.position(state)
        return bot.proposal(position) if position.is_counting and not position.answers else None

    def with_proposal(self, state: State, proposal: str) -> State:
        position = self.position(state)
        if position.answers or not position.is_counting:
            raise Illegal("Dead stones are proposed only with the second pass.")
        position.groups_of(named_in(proposal))
        return replace(state, proposal=proposal)

    def must_be_seen(self, state: State) -> bool:
        return self.position(state).is_counting

    def when_late(self, state: State, seat: int) -> Lateness:
        """Nobody loses on time in the counting, nor a won game because the rival disputed it."""
        position = self.position(state)
        if position.is_counting:
            return "is_played_for"
        if RESUME not in state.moves:
            return "loses"
        is_behind = position.scored.count_with(bot.estimate(position.scored)).worth(seat) < 0
        return "loses" if is_behind else "is_played_for"

    def scores(self, state: State) -> Sequence[int]:
        """The points before komi. There are none while stones are being placed."""
        position = self.position(state)
        return position.count.points if position.is_over or position.is_counting else (0, 0)

    def final_result(self, state: State) -> Result:
        position = self.position(state)
        reason = news.ending(position)
        if position.is_repetition or position.count.winner is None:
            return Result((1, 1), "draw", reason=reason)
        return Result((1, 2) if position.count.winner == 1 else (2, 1), reason=reason)

    def table(self, state: State) -> GoTable:
        return table_of(self.position(state), state)

    def hand(self, state: State, seat: int) -> Hand:
        return Hand(seat, ("black", "white")[seat - 1])

    def open_turns(self) -> bool:
        return True

    def has_chance(self) -> bool:
        return False

    def open_scores(self) -> bool:
        return True

    def any_turn(self, table: GoTable, hand: Hand, dice: Dice) -> str:
        position = self.position(table.state)
        if not position.is_counting:
            return bot.any_stone(position, dice)
        marks = [step.order for step in marking_steps(position, position.dead, is_first=True)]
        return dice.choice([AGREE, RESUME, *dice.shuffled(marks)[:2]])

    def example(self, table: GoTable, hand: Hand, dice: Dice) -> str:
        """People copy the example, so it never names dead stones by lot."""
        return AGREE if table.phase == "counting" else self.any_turn(table, hand, dice)

    def bot(self, table: GoTable, hand: Hand, dice: Dice) -> str:
        return bot.quick_turn(self.position(table.state), dice)

    def bot_at_level(
        self, level: str, table: GoTable, hand: Hand, past: Sequence[SeenTurn], dice: Dice
    ) -> str:
        return bot.hard_turn(self.position(table.state), dice)

    def steps(self, table: GoTable, hand: Hand, orders: Sequence[str]) -> Progress:
        before = self.position(table.state)
        if not orders:
            return first_steps(before)
        after = before.after(move := one_turn(before, self.parse(", ".join(orders))))
        effects = [news.ending(after) if after.is_over else news.effect(before, after)]
        drawn = table_of(after, replace(table.state, moves=after.moves))
        goes_on = is_marking(move) and len(orders) < _MOST_TAPS
        steps = marking_steps(before, after.dead, is_first=False) if goes_on else []
        prompt = msg("Tap another group, or send this marking.") if steps else ""
        return Progress(
            prompt, steps, True, [*filter(None, effects)], drawn, unmarked=True, turn=move
        )

    def plate(self, table: GoTable, seat: int) -> Plate:
        note = plural("{n} capture", "{n} captures", table.captures[seat - 1])
        return Plate(note, STONE_COLOURS[seat - 1])

    def picture(self, table: GoTable) -> Image:
        from pbem.games.classics.go.picture import draw

        return draw(table)

    def export_as(self, format: str, sheet: Scoresheet) -> str:
        from pbem.games.classics.go.sgf import sgf

        assert isinstance(sheet.table, GoTable)
        return sgf(sheet, self.position(sheet.table.state))
