"""Reading the orders of Hearts: `QS` and `pass 2D QS KH`, however players write the cards."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, product

from pbem.games.classics.cards import FILLERS, RANK_WORDS
from pbem.games.classics.hearts_table import DECK, RANKS, SUITS, Hand, Table, in_order
from pbem.rules import Meaning, Unreadable, Vocabulary, msg

_SIGNS = str.maketrans("♣♧♦♢♠♤♥♡", "CCDDSSHH")
_SIGN, _NUMBER = "[♣♧♦♢♠♤♥♡]", "10|[2-9]"
# Forms that are no word of either language, and so are cards in any sentence. Beside a sign,
# B and D are the German jack and queen.
_NOTATION = (
    rf"(?ai:(?:{_NUMBER}|[jqk])[cdsh]|[cdsh](?:{_NUMBER}|[jqk])|a[cd]"
    rf"|(?:{_NUMBER}|[jqkatbd]){_SIGN}|{_SIGN}(?:{_NUMBER}|[jqkatbd]))"
    r"|A[SH]|T[CDSHcdsh]|[CDS]A"
)
_CARD = re.compile(rf"{_NOTATION}|(?ai:a[sh]|t[cdsh])")
_VERB = re.compile(r"(?i)(?:(pass)|play)\b ?")
_SUIT_WORDS = {
    "clubs": "club, ♣, ♧",
    "diamonds": "diamond, ♦, ♢",
    "spades": "spade, ♠, ♤",
    "hearts": "heart, ♥, ♡",
}
_RANKS = {"jack": "J", "queen": "Q", "king": "K", "ace": "A"} | {n: n for n in RANKS[:9]}
_COURT = {"J": msg("jack"), "Q": msg("queen"), "K": msg("king"), "A": msg("ace")}


def name_of(card: str) -> str:
    return msg("{rank} of {suit}", rank=_COURT.get(card[:-1], card[:-1]), suit=SUITS[card[-1]])


def _card(word: str) -> str:
    """The one spelling of a word that `_CARD` matches."""
    word = word.upper()
    if not word.isascii():
        word = word.replace("B", "J").replace("D", "Q").translate(_SIGNS)
    rank, suit = (word[1:], word[0]) if word[0] in SUITS else (word[:-1], word[-1])
    return rank.replace("T", "10") + suit


def passing(cards: Sequence[str]) -> str:
    return " ".join(["pass", *in_order(cards)])


def cards_in(orders: Sequence[str]) -> list[str]:
    return [word for order in orders for word in order.split() if word != "pass"]


def parse(line: str) -> list[str]:
    """A pass is one order. Without that word, each card is one."""
    line, cards, is_pass = line.rstrip(" .!,"), list[str](), False
    if line in ("Ah", "ah"):  # As likely a sigh as the ace of hearts.
        raise Unreadable("AH")
    for piece in map(str.strip, re.split(",? (?:and|und) |[,;/&+]", line)):
        verb = _VERB.match(piece)
        words = piece[verb.end() if verb else 0 :].split()
        if not (words or line.lower() == "pass") or not all(map(_CARD.fullmatch, words)):
            raise Unreadable
        cards += map(_card, words)
        is_pass |= bool(verb and verb[1])
    return [passing(cards)] if is_pass else cards


def _named(terms: Sequence[str]) -> Iterator[list[str]]:
    """For each card that the terms name, the cards that it may be.

    A suit serves all the ranks before it, as in "two and ace of clubs", or if the suit comes first,
    all the ranks after it, as in "Pik Dame und König".
    """
    for is_whole, run in groupby(terms, lambda term: bool(_CARD.fullmatch(term))):
        if is_whole:
            yield from ([_card(term)] for term in run)
            continue
        words, suit = list(run), ""
        is_bare = False  # The suit has served no rank yet.
        for word in words if words[0] in _SUIT_WORDS else reversed(words):
            if word not in _SUIT_WORDS:
                rank, is_bare = _RANKS.get(word), False
                yield [card for card in DECK if card[:-1] == rank and card.endswith(suit)]
                continue
            if is_bare:
                yield [card for card in DECK if card.endswith(suit)]
            suit, is_bare = word[0].upper(), True
        if is_bare:
            yield [card for card in DECK if card.endswith(suit)]


def _meanings(terms: Sequence[str], table: Table | None, hand: Hand | None) -> Iterator[Meaning]:
    named = list(_named([term for term in terms if term != "pass"]))
    is_pass = "pass" in terms or bool(table and table.is_passing)
    if all(len(cards) == 1 for cards in named):
        said = list(dict.fromkeys(cards[0] for cards in named))
        if said and (is_pass or len(said) == 1 or table is None):
            yield Meaning(passing(said) if is_pass else ", ".join(said))
            return
    held = [[card for card in cards if hand and card in hand.playable] for cards in named]
    if is_pass and len(every := [*dict.fromkeys(chain(*held))]) == 3:  # As in "both my kings".
        yield Meaning(passing(every), is_guess=True)
    if is_pass:
        turns = (passing(cards) for cards in product(*held[:4]) if cards)
    else:
        exact = [cards for cards, said in zip(held, named, strict=True) if len(said) == 1]
        turns = (card for cards in exact or held for card in cards)
    yield from (Meaning(turn, is_guess=True) for turn in turns)


VOCABULARY = Vocabulary(
    words={
        "QS": "black lady/maria",
        **{suit: suit for suit in _SUIT_WORDS},
        "2": "two, deuce",
        "jack": f"{RANK_WORDS['J']}, j",
        "queen": f"{RANK_WORDS['Q']}, q",
        "king": RANK_WORDS["K"],
        "ace": f"{RANK_WORDS['A']}, a of",
    },
    details={
        **_SUIT_WORDS,
        "pass": "pass, passes, passing, pass on/along, give, giving, hand over",
        "king": "k",
    },
    guesses={"AH": "ah"},
    fillers=f"""{FILLERS}, of, lead, leads, leading, lead/follow with, follow, discard, dump, ditch,
        drop, away, both, all three/3?, these/those three/3? cards?, three/3 cards, to,
        to the/my left/right, left, right, across""",
    idioms="""pass it/that/this on/along, time passes, good/nice one, by heart,
        game/round of hearts, in spades""",
    notation=_NOTATION,
    meanings=_meanings,
)
