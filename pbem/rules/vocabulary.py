"""What a game tells the server, so that its orders are understood in sentences."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple


class Meaning(NamedTuple):
    """A turn that a player's words may stand for."""

    turn: str  # As `parse` reads it.
    is_guess: bool = False  # The words left something open, so the player must be asked.


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """A game's words in every language, and how they make a turn.

    Phrases stand between commas, in lower case. In a phrase, `a/b` is either word, and a word that
    ends in `?` may be left out: "take the/my? jeep, jeep nehmen".

    `meanings(terms, table, hand)` gives the turns that account for all the terms, legal or not.
    A term is a key of one of the mappings, a number in digits, a cell, or a word of `notation`. The
    table and hand are the mover's, and are None if the writer is not to move.
    """

    words: Mapping[str, str]  # Each term, and the phrases that say it.
    meanings: Callable[[Sequence[str], Any, Any], Iterable[Meaning]]
    guesses: Mapping[str, str] = field(default_factory=dict)  # Phrases that may say a term.
    details: Mapping[str, str] = field(default_factory=dict)  # Terms that are no order alone.
    fillers: str = ""  # Phrases that may stand in an order without changing it.
    idioms: str = ""  # Phrases that hold a word of the game, and are no order.
    has_cells: bool = False  # Whether a letter and a number name a place, such as f7.
    notation: str = (
        ""  # A pattern for words that are each one term as typed, such as Bxc4 or 24/18.
    )
