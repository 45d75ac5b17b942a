"""Hearts. The rules page is templates/hearts/rules.md.

The engine plays one deal. Its moves are the direction, such as `pass left`, 52 cards dealt round
from seat 1, three cards passed by each seat, and 52 played. A match is several deals in a row.
The pass is a sealed round of all four seats, and each card after it a round of one.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from pbem.games.classics import hearts_bot, hearts_news, search
from pbem.games.classics.adapter import OnEngine, State
from pbem.games.classics.cards import Spread
from pbem.games.classics.engine import Native, Parameters, Position
from pbem.games.classics.hearts_table import (
    DECK,
    DIRECTIONS,
    HEIGHT,
    OPENER,
    PASSED,
    SEATS,
    Hand,
    Table,
    Trick,
    in_order,
    rank_of,
)
from pbem.games.classics.hearts_words import VOCABULARY, cards_in, parse, passing
from pbem.rules import (
    BadValue,
    Barred,
    Dice,
    Illegal,
    Option,
    Outcome,
    Progress,
    ReadFile,
    Result,
    SealedRules,
    SeenTurn,
    Step,
    msg,
    plural,
)

if TYPE_CHECKING:
    from PIL.Image import Image

_TARGETS = (0, 25, 50, 75, 100)
_DEALT = 1 + len(DECK)  # The moves before the pass.
_FIRST_MOVES = [f"pass {direction}" for direction in DIRECTIONS]


class Setup(Struct, frozen=True):
    target: int
    direction: str

    def __post_init__(self) -> None:
        if self.target not in _TARGETS:
            raise BadValue("target must be 0, 25, 50, 75 or 100", "target")
        if self.direction not in DIRECTIONS:
            raise BadValue("direction must be left, right, across or none", "direction")


@lru_cache(maxsize=64)
def _spelled(name: str) -> str:
    """From the engine's name for a card or a direction."""
    if len(name) == len(OPENER):
        return name.replace("T", "10")
    return "pass none" if name == "No Pass" else f"pass {name.lower()}"


def _direction(deal: Position) -> str:
    return deal.moves[0].removeprefix("pass ")


def _play_begins(deal: Position) -> int:
    return _DEALT + PASSED * len(SEATS) * bool(DIRECTIONS[_direction(deal)])


def _points(deal: Position) -> tuple[int, ...]:
    return tuple(round(deal.native.points(seat - 1)) for seat in SEATS)


class Hearts(SealedRules[Setup, State, Table, Hand], OnEngine[Setup, Table, Hand]):
    title = msg("Hearts")
    order_words = msg("pass 3 cards, pass")
    aim = (
        msg("The lowest score wins."),
        msg("Each heart that you take costs 1 point, and the queen of spades 13."),
        msg("Follow suit if you can. The highest card of the suit led takes the trick."),
        msg("If you take all 26 points, everyone else gets them instead."),
    )
    game = "hearts"
    players = range(4, 5)
    setup_type = Setup
    options = (
        Option(
            "target",
            msg("the score that ends a match, or 0 for one deal"),
            tuple(map(str, _TARGETS)),
        ),
        Option("pass", msg("where cards are passed in the first deal"), tuple(DIRECTIONS)),
    )
    vocabulary = VOCABULARY
    orders_keep_case = fixed_names = True
    simulations, worlds = (1200, 24_000), (12, 160)

    @classmethod
    def configure(cls, players: int, options: Mapping[str, str], read: ReadFile) -> Setup:
        return Setup(int(options.get("target", "0")), options.get("pass", "left"))

    @classmethod
    def parse(cls, line: str) -> list[str]:
        return parse(line)

    def parameters(self) -> Parameters:
        yes = "pass_cards no_pts_on_first_trick must_break_hearts"
        no = """qs_breaks_hearts can_lead_hearts_instead_of_qs can_lead_any_club jd_bonus
            avoid_all_tricks_bonus"""
        return dict.fromkeys(yes.split(), True) | dict.fromkeys(no.split(), False)

    def spell(self, native: Native, player: int, action: int) -> str:
        return _spelled(native.action_to_string(player, action))

    def deals(self, state: State) -> list[Position]:
        """Each deal so far, as it stands or ended."""
        starts = [n for n, move in enumerate(state.moves) if n and move in _FIRST_MOVES]
        bounds = pairwise([0, *starts, len(state.moves)])
        return [self.engine.position(state.moves[start:end]) for start, end in bounds]

    def position(self, state: State) -> Position:
        return self.deals(state)[-1]

    def check(self, state: State) -> None:
        *earlier, deal = self.deals(state)
        if deal.is_chance or _DEALT < len(deal.moves) < _play_begins(deal):
            raise ValueError("moves stops in the middle of dealing or passing")
        if not all(each.is_over for each in earlier):
            raise ValueError("moves begins a deal before the last one has ended")
        if self._needs_deal(state):
            raise ValueError("moves stops where a deal is due")

    def _needs_deal(self, state: State) -> bool:
        return self.position(state).is_over and max(self.scores(state)) < self.setup.target

    def table(self, state: State) -> Table:
        *earlier, deal = self.deals(state)
        begins = _play_begins(deal)
        is_passing, cards = len(deal.moves) < begins, deal.moves[begins:]
        seats = [each.player + 1 for each in deal.native.full_history()[begins::4]]
        seats.append(1 if is_passing else deal.seat or 1)
        tricks = [Trick(seats[n // 4], cards[n : n + 4]) for n in range(0, len(cards) + 1, 4)]
        return Table(
            target=self.setup.target,
            earlier=tuple(map(_points, earlier)),
            direction=_direction(deal),
            is_passing=is_passing,
            acting=SEATS if is_passing else deal.acting,
            tricks=tuple(tricks[:-1]),
            trick=tricks[-1],
            points=_points(deal),
            is_broken=deal.native.hearts_broken(),
        )

    def hand(self, state: State, seat: int) -> Hand:
        deal, table = self.position(state), self.table(state)
        passes = deal.moves[_DEALT : _play_begins(deal)]
        passed, received = (
            in_order(passes[PASSED * (n - 1) : PASSED * n]) for n in (seat, table.giver(seat))
        )
        dealt = deal.moves[seat : _DEALT : len(SEATS)]
        cards = in_order({*dealt, *received} - {*passed, *table.played})
        playable = cards if table.is_passing else in_order(deal.legal_for(seat))
        return Hand(seat, cards, playable, passed, received)

    def acting(self, state: State) -> Sequence[int]:
        return self.table(state).acting

    def scores(self, state: State) -> Sequence[int]:
        return self.table(state).scores

    def open_scores(self) -> bool:
        return True

    def final_result(self, state: State) -> Result:
        places = Result.by_score([-score for score in self.scores(state)]).places
        reason = msg("The lowest score wins.")
        return Result(places, "win" if max(places) > 1 else "draw", reason=reason)

    def start(self, dice: Dice) -> Outcome[State]:
        return Outcome(self._dealt(State(), self.setup.direction, dice))

    def _dealt(self, state: State, direction: str, dice: Dice) -> State:
        deal = self.engine.start.after(f"pass {direction}").after_chance(dice)
        return State(state.moves + deal.moves)

    def parse_in_position(self, table: Table, hand: Hand, orders: Sequence[str]) -> list[str]:
        return [passing(cards_in(orders))] if table.is_passing else list(orders)

    def check_orders(self, table: Table, hand: Hand, orders: Sequence[str]) -> None:
        check = hearts_news.check_pass if table.is_passing else hearts_news.check_play
        check(table, hand, orders)

    def orders_as_shown(self, table: Table, hand: Hand, orders: Sequence[str]) -> str | None:
        return "pass 3 cards" if table.is_passing else None

    def resolve(
        self, state: State, orders: Mapping[int, Sequence[str]], dice: Dice
    ) -> Outcome[State]:
        before, cards = self.table(state), {seat: cards_in(orders[seat]) for seat in sorted(orders)}
        state = State((*state.moves, *chain(*cards.values())))
        table = self.table(state)
        if before.is_passing:
            return Outcome(state, list(hearts_news.of_pass(table, cards)), revealed=True)
        events = list(hearts_news.of_card(before, table))
        if self._needs_deal(state):
            directions = [*DIRECTIONS] * 2
            state = self._dealt(state, directions[directions.index(table.direction) + 1], dice)
            events.append(hearts_news.of_deal(self.table(state)))
        return Outcome(state, events, revealed=True)

    def forced(self, state: State) -> str | None:
        """Only a card that proves, to all who see it, that its player had no other.

        For any other lone card, the log's mark and the instant answer would tell of the hand.
        """
        table, legal = self.table(state), self.position(state).legal
        if table.is_passing or len(legal) != 1:
            return None
        card, played = legal[0], table.played
        rest = {other for other in DECK if other[-1] == table.trick.suit} - {*played}
        is_last_trick = len(DECK) - len(played) <= len(SEATS)
        return card if card == OPENER or is_last_trick or rest == {card} else None

    def imagine(self, table: Table, hand: Hand, past: Sequence[SeenTurn], dice: Dice) -> Position:
        """As a deal without a pass, in which each seat was dealt what it came to hold."""
        hands = hearts_bot.guessed_hands(table, hand, dice).values()
        dealt = zip(*(sorted(cards, key=rank_of) for cards in hands), strict=True)
        return self.engine.start.after("pass none", *chain(*dealt), *table.played)

    def think(self, worlds: Sequence[Position], seat: int, simulations: int, dice: Dice) -> str:
        return search.best_move(worlds, simulations, dice)

    def _thought(
        self, is_hard: bool, table: Table, hand: Hand, past: Sequence[SeenTurn], dice: Dice
    ) -> str:
        if table.is_passing:
            return passing(hearts_bot.worst_cards(hand.cards))
        if len(hand.playable) == 1:
            return hand.playable[0]
        return super()._thought(is_hard, table, hand, past, dice)

    def any_turn(self, table: Table, hand: Hand, dice: Dice) -> str:
        if table.is_passing:
            return passing(dice.shuffled(hand.cards)[:PASSED])
        return dice.choice(hand.playable)

    def choices(self, table: Table, hand: Hand) -> Sequence[tuple[str, str]]:
        cards = () if table.is_passing else hand.playable
        return [(card, hearts_news.effect(table, card)) for card in cards]

    def steps(self, table: Table, hand: Hand, orders: Sequence[str]) -> Progress:
        picked, spread = tuple(cards_in(orders)), Spread(hand.cards, HEIGHT)
        shown = replace(table, picked=picked)
        if table.is_passing:
            left = PASSED - len(picked)
            cards = [card for card in hand.cards if left and card not in picked]
            steps = [Step(passing([card]), place=spread.place(card)) for card in cards]
            prompt = plural("Tap {n} card to pass.", "Tap {n} cards to pass.", left) if left else ""
            return Progress(prompt, steps, not left, (), shown, unmarked=True)
        if picked:
            return Progress("", (), True, [hearts_news.effect(table, picked[0])], shown)
        steps = [Step(*each, spread.place(each[0])) for each in self.choices(table, hand)]
        barred = []
        for card in (card for card in hand.cards if card not in hand.playable):
            try:
                self.check_orders(table, hand, [card])
            except Illegal as error:
                barred.append(Barred(spread.place(card), error.message))
        prompt = msg("Tap the card that you want to play.")
        return Progress(prompt, steps, False, unmarked=True, barred=barred)

    def picture(self, table: Table) -> Image:
        from pbem.games.classics.card_tables import hearts

        return hearts(table, None)

    def picture_for(self, table: Table, hand: Hand, seat: int) -> Image:
        from pbem.games.classics.card_tables import hearts

        return hearts(table, hand)
