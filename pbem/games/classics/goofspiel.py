"""Goofspiel. The rules page is templates/goofspiel/rules.md.

The moves are `prize 7` and a round's bids, such as `bid 3 & bid 9`. The engine plays the last
round, in which nobody has a choice, without any move.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from pbem.games.classics.adapter import SealedClassic, State
from pbem.games.classics.cards import FILLERS, RANK_WORDS
from pbem.games.classics.engine import Native, Parameters, Position
from pbem.games.classics.goofspiel_table import Hand, Round, Table
from pbem.rules import (
    BadValue,
    Dice,
    Event,
    Meaning,
    Option,
    Progress,
    ReadFile,
    Result,
    SeenTurn,
    Step,
    Unreadable,
    Vocabulary,
    joined,
    msg,
    plural,
)

if TYPE_CHECKING:
    from PIL.Image import Image

_PLAYERS, _SIZES = range(2, 7), range(4, 14)
_PIPS = {"A": 1, "J": 11, "Q": 12, "K": 13}
_ENDS = {"lowest": min, "highest": max}
_BID = re.compile(r"bid ?(?:([0-9]{1,3})|([ajqk]))")


class Setup(Struct, frozen=True):
    players: int
    cards: int

    def __post_init__(self) -> None:
        if self.players not in _PLAYERS:
            raise BadValue("players must be from 2 to 6", "players")
        if self.cards not in _SIZES:
            raise BadValue("cards must be from 4 to 13", "cards")


def _meanings(terms: Sequence[str], table: Table | None, hand: Hand | None) -> Iterator[Meaning]:
    ends, terms = [t for t in terms if t in _ENDS], [t for t in terms if t not in _ENDS]
    if set(terms) <= {"bid", "for"}:
        cards = [_ENDS[end](hand.cards) for end in ends] if hand and hand.cards else []
        yield from (Meaning(f"bid {card}", is_guess=True) for card in cards)
        return
    words = [str(_PIPS.get(term[0].upper(), term)) for term in terms if term != "bid"]
    if table and words[1:] == ["for", str(table.prize)]:
        del words[1:]
    said = dict.fromkeys(word for word in words if word != "for")
    if table and len(said) == 2 and str(table.prize) in said:  # The other number is the bid.
        [card] = said.keys() - {str(table.prize)}
        yield Meaning(f"bid {card}", is_guess=True)
        return
    for card in said:
        yield Meaning(f"bid {card}", is_guess=len(said) > 1)


_VOCABULARY = Vocabulary(
    words={
        "jack": f"{RANK_WORDS['J']}, j",
        "queen": f"{RANK_WORDS['Q']}, q",
        "king": f"{RANK_WORDS['K']}, bid k",
        "ace": RANK_WORDS["A"],
    },
    details={
        "bid": "bid, bids, bidding, bid is, bet, wager",
        "for": "for/on the",
    },
    fillers=f"{FILLERS}, spend, for/on it/this/that, for/on the/this prize",
    guesses={
        "king": "k",
        "12": "dozen",
        "lowest": "lowest/smallest card?",
        "highest": "highest/biggest card?, top card",
    },
    idioms="good/nice one",
    meanings=_meanings,
)


class Goofspiel(SealedClassic[Setup, Table, Hand]):
    title = msg("Goofspiel")
    order_words = msg("bid")
    aim = (
        msg("Whoever takes the most points in prizes wins."),
        msg("In each round, everyone bids one card in secret. The highest bid takes the prize."),
        msg("If the highest bids are equal, nobody gets it."),
        msg("You can bid each card only once."),
    )
    game = "goofspiel"
    players = _PLAYERS
    setup_type = Setup
    options = (Option("cards", msg("the cards that each player has"), tuple(map(str, _SIZES))),)
    vocabulary = _VOCABULARY
    fixed_names = draw_by_agreement = True
    simulations = 400, 6000

    @classmethod
    def configure(cls, players: int, options: Mapping[str, str], read: ReadFile) -> Setup:
        return Setup(players, int(options.get("cards", "13")))

    @classmethod
    def parse(cls, line: str) -> list[str]:
        line = re.sub(r"\b([ajqk])(?:ce|ack|ueen|ing)\b", r"\1", line.rstrip(" .!,"))
        found = [_BID.fullmatch(piece.strip()) for piece in line.split(",")]
        if not all(found):
            raise Unreadable
        return [f"bid {int(bid[1] or _PIPS[bid[2].upper()])}" for bid in found if bid]

    def parameters(self) -> Parameters:
        return {
            "players": self.setup.players,
            "num_cards": self.setup.cards,
            "points_order": "random",
            "returns_type": "point_difference",
            "imp_info": False,
        }

    def spell(self, native: Native, player: int, action: int) -> str:
        return f"{'prize' if player < 0 else 'bid'} {action + 1}"

    def table_of(self, position: Position) -> Table:
        numbers = [tuple(map(int, re.findall("[0-9]+", move))) for move in position.moves]
        turned, cards = [each[0] for each in numbers[::2]], range(1, self.setup.cards + 1)
        rounds = list(map(Round, turned, numbers[1::2]))
        prizes = tuple(card for card in cards if card not in turned)
        spent = [{each.bids[n] for each in rounds} for n in range(self.setup.players)]
        held = tuple(tuple(card for card in cards if card not in own) for own in spent)
        if position.is_over:
            rounds.append(Round(prizes[0], tuple(own[0] for own in held)))
            prizes, held = (), ((),) * len(held)
        prize, points = None if position.is_over else turned[-1], self._points(position)
        return Table(len(cards), position.moves, tuple(rounds), prize, prizes, held, points)

    def _points(self, position: Position) -> tuple[int, ...]:
        """The engine's observation has two rows for the prizes, and then one for each score."""
        size = self.setup.cards
        seen, length = position.native.observation_tensor(0), size * (size + 1) // 2 + 1
        starts = (2 * size + n * length for n in range(self.setup.players))
        return tuple(seen.index(1, start) - start for start in starts)

    def table(self, state: State) -> Table:
        return self.table_of(self.position(state))

    def hand(self, state: State, seat: int) -> Hand:
        return Hand(seat, self.table(state).held[seat - 1])

    def imagine(self, table: Table, hand: Hand, past: Sequence[SeenTurn], dice: Dice) -> Position:
        return self.engine.position(table.moves)

    def scores(self, state: State) -> Sequence[int]:
        return self._points(self.position(state))

    def open_scores(self) -> bool:
        return True

    def final_result(self, state: State) -> Result:
        places, reason = Result.by_score(self.scores(state)).places, msg("All cards have been bid.")
        return Result(places, "draw" if places.count(1) > 1 else "win", reason=reason)

    def fault(self, table: Table, hand: Hand, move: str) -> str:
        card = int(move.removeprefix("bid "))
        rule = msg("The cards go from 1 to {highest}.", highest=table.size)
        if 1 <= card <= table.size:
            rule = msg("You have already bid your {card}, and each card is bid once.", card=card)
        return joined([rule, msg("You can still bid: {cards}.", cards=list(hand.cards))])

    def events(self, before: Position, played: Position, after: Position) -> Sequence[Event]:
        table = self.table_of(after)
        news = [_sold(each) for each in table.rounds[len(before.moves) // 2 :]]
        if table.prize:
            turned = msg("The prize is now the {prize}.", prize=table.prize)
            return [*news, Event(turned, facts={"next_prize": table.prize})]
        bids = [
            msg("{player} {number}", player=f"{{{seat}}}", number=bid)
            for seat, bid in enumerate(table.rounds[-1].bids, 1)
        ]
        news.insert(-1, Event(msg("The last cards bid themselves: {bids}.", bids=bids)))
        return news

    def choices(self, table: Table, hand: Hand) -> Sequence[tuple[str, str]]:
        return [(f"bid {card}", _effect(table, hand, card)) for card in hand.cards]

    def steps(self, table: Table, hand: Hand, orders: Sequence[str]) -> Progress:
        if orders:
            card = orders[0].removeprefix("bid ")
            effect = _effect(table, hand, int(card))
            return Progress("", (), True, [effect], replace(table, picked=(card,)))
        spread = table.spread(hand.cards)
        steps = [
            Step(f"bid {card}", _effect(table, hand, card), spread.place(str(card)))
            for card in hand.cards
        ]
        return Progress(msg("Tap the card that you want to bid."), steps, False, unmarked=True)

    def picture(self, table: Table) -> Image:
        from pbem.games.classics.card_tables import goofspiel

        return goofspiel(table, None)

    def picture_for(self, table: Table, hand: Hand, seat: int) -> Image:
        from pbem.games.classics.card_tables import goofspiel

        return goofspiel(table, hand)


def _sold(round: Round) -> Event:
    prize, bid = round.prize, max(round.bids)
    if round.highest[1:]:
        tie = msg("Nobody gets the {prize}: the highest bids tie at {bid}.", prize=prize, bid=bid)
        return Event(tie)
    player = f"{{{round.highest[0]}}}"
    return Event(
        msg("{player} takes the {prize} with a bid of {bid}.", player=player, prize=prize, bid=bid)
    )


def _effect(table: Table, hand: Hand, card: int) -> str:
    rivals = [other for seat, own in enumerate(table.held, 1) if seat != hand.seat for other in own]
    if higher := sum(other > card for other in rivals):
        return plural("{n} card can beat it.", "{n} cards can beat it.", higher)
    return msg("It can be tied, but not beaten.") if card in rivals else msg("It is sure to win.")
