"""A sealed auction, and rulesets that differ from it in one respect, for tests to install."""

import re
from contextlib import contextmanager
from importlib.metadata import EntryPoint

from msgspec import Struct
from msgspec.structs import replace

from pbem.match import file
from pbem.rules import Event, Illegal, Outcome, Result, Rules, SealedRules, Unreadable, registry


class Setup(Struct, frozen=True):
    players: int
    lots: int


class State(Struct, frozen=True):
    coins: tuple[int, ...]
    won: tuple[int, ...]
    bids: tuple[int, ...] = ()  # Only where seats bid one after another.


class Table(Struct, frozen=True):
    coins: tuple[int, ...]
    won: tuple[int, ...]
    bids_in: int


class Hand(Struct, frozen=True):
    coins: int


class Bidding:
    """The highest bid buys the lot, and the dice break a tie. Four players are two teams."""

    title = "Auction"
    players = range(2, 5)
    setup_type, state_type = Setup, State
    draw_by_agreement = True
    LOTS, COINS = 4, 90

    @classmethod
    def configure(cls, players, options, read):
        return Setup(players, cls.LOTS)

    @classmethod
    def parse(cls, line):
        if not (found := re.fullmatch(r"bid ([0-9]{1,6})", line)):
            raise Unreadable
        return [f"bid {int(found[1])}"]

    def start(self, dice):
        return Outcome(State((self.COINS,) * self.setup.players, (0,) * self.setup.players))

    def check_orders(self, table, hand, orders):
        if len(orders) > 1 or int(orders[0][4:]) > hand.coins:
            raise Illegal(f"Make one bid, of {hand.coins} at most, and not {orders[0][4:]}.")

    def sell(self, state, bids, dice):
        best = [seat for seat, bid in enumerate(bids, 1) if bid == max(bids)]
        buyer = dice.choice(best) if best[1:] else best[0]
        coins = tuple(n - max(bids) * (seat == buyer) for seat, n in enumerate(state.coins, 1))
        won = tuple(n + (seat == buyer) for seat, n in enumerate(state.won, 1))
        event = Event(f"{{{buyer}}} bought the lot, of {list(bids)}.", facts={"buyer": buyer})
        return Outcome(State(coins, won), [event])

    def is_over(self, state):
        return sum(state.won) == self.setup.lots

    def scores(self, state):
        return state.won

    def final_result(self, state):
        teams = ((1, 3), (2, 4)) if self.setup.players == 4 else ()
        scores = [sum(state.won[n % 2 :: 2]) for n in range(4)] if teams else state.won
        kind = "draw" if len(set(scores)) == 1 else "win"
        return Result(Result.by_score(scores).places, kind, teams, "The last lot is sold.")

    def table(self, state):
        return Table(state.coins, state.won, len(state.bids))

    def hand(self, state, seat):
        return Hand(state.coins[seat - 1])

    def any_turn(self, table, hand, dice):
        return f"bid {dice.below(min(hand.coins, 9) + 1)}"


class Auction(Bidding, SealedRules):
    def acting(self, state):
        return () if self.is_over(state) else range(1, self.setup.players + 1)

    def resolve(self, state, orders, dice):
        return self.sell(state, [int(given[0][4:]) for given in orders.values()], dice)

    def default_orders(self, table, hand, dice):
        return "bid 0"


class Raffle(Auction):
    """Each round draws one of so many tickets that wrong dice never draw the right one."""

    TICKETS = 2**32

    def resolve(self, state, orders, dice):
        drawn = Event("A ticket was drawn.", facts={"ticket": dice.below(self.TICKETS)})
        sold = super().resolve(state, orders, dice)
        return Outcome(sold.state, [drawn, *sold.events])


class Leaky(Bidding, Rules):
    """Seats bid in turn, and the table hides their bids. The log does not."""

    def to_move(self, state):
        return None if self.is_over(state) else len(state.bids) + 1

    def apply(self, state, orders, dice):
        self.check_orders(None, self.hand(state, self.to_move(state)), orders)
        bids = (*state.bids, int(orders[0][4:]))
        if len(bids) < self.setup.players:
            return Outcome(replace(state, bids=bids))
        return self.sell(state, bids, dice)


class Discreet(Leaky):
    def orders_as_shown(self, table, hand, orders):
        return "bid ?"


class Thinking(Discreet):
    """Its hard bot bids 11, which the quick one never does, and calls `meanwhile` first."""

    bot_levels = ("hard",)
    meanwhile = staticmethod(lambda past: None)

    def bot_at_level(self, level, table, hand, past, dice):
        self.meanwhile(past)
        return "bid 11"


def pieces(state):
    return len(state.coins)


def disguise(state, seat, dice):
    bids = (bid if n == seat else dice.below(10) for n, bid in enumerate(state.bids, 1))
    return replace(state, bids=tuple(bids))


def forget_rulesets():
    registry._load.cache_clear()
    file.game_type.cache_clear()


@contextmanager
def installed(**rulesets):
    entries = registry._entries()
    for name, rules in rulesets.items():
        entries[name] = EntryPoint(name, f"{rules.__module__}:{rules.__name__}", "")
    forget_rulesets()
    try:
        yield
    finally:
        for name in rulesets:
            del entries[name]
        forget_rulesets()
