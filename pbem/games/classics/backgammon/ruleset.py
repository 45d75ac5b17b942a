"""Backgammon as a ruleset: what may be ordered when, and the news of it."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import json
from msgspec.structs import replace

from pbem.games.classics.backgammon import bot, notation, sheet, steps, version_1
from pbem.games.classics.backgammon.board import BAR, CHECKERS, plays, worst_loss
from pbem.games.classics.backgammon.mat import mat
from pbem.games.classics.backgammon.news import ending, news_of, roll_news
from pbem.games.classics.backgammon.notation import (
    AUTOROLL_OFF,
    AUTOROLL_ON,
    CONCESSIONS,
    DOUBLE,
    DROP,
    PASS,
    ROLL,
    TAKE,
    is_play,
    paths_in,
    split_roll,
    written,
)
from pbem.games.classics.backgammon.position import (
    BLANK,
    LONGEST_MATCH,
    Setup,
    State,
    after,
    bar_to_doubling,
    is_over,
    rolled,
)
from pbem.games.classics.backgammon.reading import meant, spelled
from pbem.games.classics.backgammon.table import COLOURS, Table
from pbem.games.classics.backgammon.vocabulary import VOCABULARY
from pbem.games.classics.table import Hand
from pbem.rules import (
    BadOptions,
    Dice,
    Illegal,
    Incomplete,
    Option,
    Outcome,
    Plate,
    Progress,
    ReadFile,
    Result,
    Rules,
    Scoresheet,
    SeenTurn,
    joined,
    msg,
)

if TYPE_CHECKING:
    from PIL.Image import Image

_HARD_CANDIDATES = 4  # The plays that `bot:hard` compares without GNU Backgammon.


class Backgammon(Rules[Setup, State, Table, Hand]):
    title = msg("Backgammon")
    order_words = msg("roll, double, take, drop, pass, autoroll on, autoroll off")
    players = range(2, 3)
    setup_type, state_type = Setup, State
    version = 2
    aim = (
        msg("Bring your fifteen checkers home to points 1 to 6, and bear them off."),
        msg("The dice are rolled for you. Each die moves one checker."),
        msg("A lone checker can be hit, and must start again from the bar."),
    )
    options = (Option("match", msg("The points that win a match, with the doubling cube.")),)
    vocabulary = VOCABULARY
    has_sides = True
    bot_levels = ("hard",)
    export_formats = ("mat",)

    @classmethod
    def configure(cls, players: int, options: Mapping[str, str], read: ReadFile) -> Setup:
        points = options.get("match")
        if points is None:
            return Setup()
        if not (re.fullmatch("[0-9]{1,2}", points) and 0 < int(points) <= LONGEST_MATCH):
            raise BadOptions(msg("A match is to between 1 and {most} points.", most=LONGEST_MATCH))
        return Setup(int(points))

    @classmethod
    def parse(cls, line: str) -> list[str]:
        return notation.parse(line)

    @classmethod
    def upgrade_state(cls, version: int, state: dict[str, Any]) -> dict[str, Any]:
        return dict(json.decode(json.encode(version_1.state_of(state["moves"]))))

    def apply_earlier(
        self, version: int, state: State, orders: Sequence[str], dice: Dice
    ) -> Outcome[State]:
        ended = version_1.last_turn(state, orders[0])
        return Outcome(ended) if ended else self.apply(state, orders, dice)

    def start(self, dice: Dice) -> Outcome[State]:
        state = rolled(self.setup, BLANK, dice)
        return Outcome(state, [roll_news(state)])

    def to_move(self, state: State) -> int | None:
        return state.to_move

    def own_turn(
        self, table: Table, hand: Hand, past: Sequence[SeenTurn], orders: Sequence[str]
    ) -> list[str]:
        return sheet.own_orders(table.state, [turn.orders for turn in past], orders)

    def notated(self, table: Table, past: Sequence[SeenTurn]) -> list[str]:
        return sheet.with_rolls(table.state, [turn.orders for turn in past])

    def parse_in_position(self, table: Table, hand: Hand, orders: Sequence[str]) -> list[str]:
        state = table.state
        move, switch = self._judged(state, orders)
        if is_play(move):
            play = notation.hops_of(paths_in(move))
            move = spelled(state.seen_by(state.turn), state.dice, play)
        return [move, switch] if switch else [move]

    def _judged(self, state: State, orders: Sequence[str]) -> tuple[str, str | None]:
        """The one legal move that the orders make, and any switch that comes with it."""
        given, switches = notation.split_switches(orders)
        switch = switches[-1] if switches else None
        if not state.turn:
            raise Illegal(msg("The game is over."))
        if switch and not self.setup.match:
            raise Illegal(bar_to_doubling(self.setup, state) or "")
        if not given and (state.dice or state.is_doubled or switch == AUTOROLL_OFF):
            raise Incomplete(msg('Send "{orders}" together with your turn.', orders=switches[-1]))
        if given[1:] and not all(map(is_play, given)):
            raise Illegal(msg("That is more than one turn. Send only the next one."))
        return self._move(state, " ".join(given) or ROLL), switch

    def _move(self, state: State, order: str) -> str:
        if state.is_doubled:
            if order not in (TAKE, DROP, PASS):
                raise Illegal(msg('You have been doubled. Reply "take" or "drop".'))
            return TAKE if order == TAKE else DROP
        if order in (TAKE, DROP):
            raise Illegal(msg("You have not been doubled."))
        if order in CONCESSIONS.values():
            if order != (due := CONCESSIONS[worst_loss(state.seen_by(state.turn))]):
                raise Illegal(
                    msg(
                        'A game is given up at the most that it can still cost: "{orders}".',
                        orders=due,
                    )
                )
            return order
        if order == DOUBLE and (bar := bar_to_doubling(self.setup, state)):
            raise Illegal(bar)
        if not state.dice:
            if order not in (ROLL, DOUBLE):
                raise Illegal(msg('You have not rolled yet. Reply "roll" or "double".'))
            return order
        (said, text), (one, other) = split_roll(order), state.dice
        if order == DOUBLE:
            raise Illegal(msg("You may double only before your roll, and it has been made."))
        if order == ROLL or said not in ((), state.dice):
            raise Illegal(msg("Your roll is {one}-{other}. Send its play.", one=one, other=other))
        return written(meant(state.seen_by(state.turn), state.dice, paths_in(text)))

    def apply(self, state: State, orders: Sequence[str], dice: Dice) -> Outcome[State]:
        played = self.played(state, orders)
        now, events = played.state, list(played.events)
        is_asked = (
            now.turn and not bar_to_doubling(self.setup, now) and now.turn not in now.autoroll
        )
        wants_roll = now.moves == state.moves
        if wants_roll or not (is_asked or now.is_doubled or is_over(self.setup, now)):
            before, now = now, rolled(self.setup, now, dice)
            events.append(roll_news(now, is_told=wants_roll or not before.turn))
        return Outcome(now, events)

    def preview(self, state: State, orders: Sequence[str]) -> Outcome[State]:
        """The next roll belongs to the position, so the board stays as it is."""
        return Outcome(state, self.played(state, orders).events)

    def played(self, state: State, orders: Sequence[str]) -> Outcome[State]:
        """The turn without the roll that may follow it."""
        move, switch = self._judged(state, orders)
        if switch:
            seats = {*state.autoroll} - {state.to_move}
            seats |= {state.to_move or 0} if switch == AUTOROLL_ON else set()
            state = replace(state, autoroll=tuple(sorted(seats)))
        now = state if move == ROLL else after(self.setup, state, move)
        return Outcome(now, news_of(self.setup, state, move, now))

    def forced(self, state: State) -> str | None:
        if not state.dice:
            return None
        board = state.seen_by(state.turn)
        legal = plays(board, state.dice)
        return written(legal[0]) if len(set(map(board.after, legal))) == 1 else None

    def scores(self, state: State) -> Sequence[int]:
        return state.score

    def open_scores(self) -> bool:
        return True

    def final_result(self, state: State) -> Result:
        places = (1, 1) if state.win is None else (state.win.seat, 3 - state.win.seat)
        return Result(places, "win" if state.win else "draw", reason=ending(self.setup, state))

    def must_be_seen(self, state: State) -> bool:
        return state.is_doubled

    def before_resigning(self, table: Table, seat: int) -> str | None:
        if self.setup.match < 2:
            return None
        is_doubled = table.state.is_doubled and table.state.to_move == seat
        return msg(
            'That gives up the whole match. "{orders}", on your turn, gives up only this game.',
            orders=DROP if is_doubled else CONCESSIONS[worst_loss(table.seen_by(seat))],
        )

    def check(self, state: State) -> None:
        for side in (state.white, state.black):
            if len(side) != BAR + 1 or min(side) < 0 or sum(side) != CHECKERS:
                raise ValueError(
                    "a side has 15 checkers, counted from off to the bar in 26 numbers"
                )
        board = state.seen_by(1)
        if any(board.own[point] and board.rivals_on(point) for point in range(1, BAR)):
            raise ValueError("a point has checkers of both sides")
        if not {state.turn, state.owner} <= {0, 1, 2} or state.cube.bit_count() != 1:
            raise ValueError("turn and owner are a seat or 0, and the cube is a power of two")
        may_wait = not state.turn or not bar_to_doubling(self.setup, state)
        is_roll = len(state.dice) == 2 and 6 >= state.dice[0] >= state.dice[1] >= 1
        if not (is_roll if state.dice else may_wait):
            raise ValueError("dice has the two numbers of the roll, the higher first")

    def table(self, state: State) -> Table:
        return Table(self.setup, state)

    def open_turns(self) -> bool:
        return True

    def hand(self, state: State, seat: int) -> Hand:
        return Hand(seat, COLOURS[seat - 1].lower())

    def choices(self, table: Table, hand: Hand) -> Sequence[tuple[str, str]]:
        cube = table.state.cube
        if table.dice:
            return ()
        if table.state.is_doubled:
            return [
                (TAKE, msg("Play on, with the cube at {cube}.", cube=2 * cube)),
                (DROP, msg("Give up this game, for {points}.", points=table.score_in_words(cube))),
            ]
        return [
            (ROLL, msg("Roll without doubling.")),
            (DOUBLE, msg("Offer the cube at {cube}.", cube=2 * cube)),
            (f"{ROLL}, {AUTOROLL_ON}", msg("Roll, and do not ask again in this game.")),
        ]

    def steps(self, table: Table, hand: Hand, orders: Sequence[str]) -> Progress | None:
        return steps.progress(table, orders) if table.dice else None

    def plate(self, table: Table, seat: int) -> Plate:
        note = msg("{n} pips", n=table.pips(seat))
        if self.setup.match > 1:
            score = msg("{score} of {n}", score=table.state.score[seat - 1], n=self.setup.match)
            note = joined([score, note], ", ")
        return Plate(note, ((250, 250, 246), (28, 28, 32))[seat - 1])

    def any_turn(self, table: Table, hand: Hand, dice: Dice) -> str:
        if table.dice:
            return written(dice.choice(plays(table.seen_by(hand.seat), table.dice)))
        usual, rare = (TAKE, DROP) if table.state.is_doubled else (ROLL, DOUBLE)
        return usual if dice.below(8) else rare

    def example(self, table: Table, hand: Hand, dice: Dice) -> str:
        if not table.dice:
            return TAKE if table.state.is_doubled else ROLL
        return self.parse_in_position(table, hand, [self.any_turn(table, hand, dice)])[0]

    def bot(self, table: Table, hand: Hand, dice: Dice, candidates: int = 1) -> str:
        if not table.dice:
            return bot.cube_action(self.setup, table.state)
        return written(bot.best_play(table.seen_by(hand.seat), table.dice, candidates))

    def bot_at_level(
        self, level: str, table: Table, hand: Hand, past: Sequence[SeenTurn], dice: Dice
    ) -> str:
        from pbem.games.classics.backgammon import gnubg

        if table.dice and (forced := self.forced(table.state)):
            return forced
        return gnubg.best_turn(self.setup, table.state) or self.bot(
            table, hand, dice, _HARD_CANDIDATES
        )

    def picture(self, table: Table) -> Image:
        from pbem.games.classics.backgammon.picture import draw

        return draw(table, 1)

    def picture_from(self, table: Table, seat: int) -> Image | None:
        from pbem.games.classics.backgammon.picture import draw

        return draw(table, 2) if seat == 2 else None

    def export_as(self, format: str, sheet: Scoresheet) -> str:
        assert isinstance(sheet.table, Table)
        return mat(sheet, sheet.table)
