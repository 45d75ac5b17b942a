"""Help for a word that is not one of the valid choices."""

from collections.abc import Iterable
from difflib import get_close_matches

_MOST_LISTED = 30


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The choice that `word` is probably a misspelling of."""
    folded = {choice.casefold(): choice for choice in choices}
    found = get_close_matches(word[:60].casefold(), folded, n=1, cutoff=cutoff)
    return folded[found[0]] if found else None


def not_one_of(what: str, word: str, choices: Iterable[str]) -> str:
    """A message that names the wrong word, the likeliest right one and the valid choices."""
    known = list(choices)
    message = f'There is no {what} "{word[:60]}".'
    if guess := nearest(word, known):
        message += f' Did you mean "{guess}"?'
    if known:
        more = ", ..." if len(known) > _MOST_LISTED else "."
        message += f" Choose from: {', '.join(known[:_MOST_LISTED])}{more}"
    return message


def count(number: int, noun: str, plural: str = "") -> str:
    """`1 camel`, `2 camels`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
