"""Help for a word that is not one of the valid choices."""

from collections.abc import Iterable

from pbem.text.messages import Message, joined, msg

_MOST_LISTED = 30
# Whole sentences, since "no" must agree with its noun in other languages.
_THERE_IS_NO = {
    sentence.id
    for sentence in (
        msg('There is no board "{word}".'),
        msg('There is no flag "{word}".'),
        msg('There is no format "{word}".'),
        msg('There is no game "{word}".'),
        msg('There is no language "{word}".'),
        msg('There is no map "{word}".'),
        msg('There is no member "{word}".'),
        msg('There is no module "{word}".'),
        msg('There is no nomad "{word}".'),
        msg('There is no open game "{word}".'),
        msg('There is no option "{word}".'),
        msg('There is no player "{word}".'),
        msg('There is no ruleset "{word}".'),
        msg('There is no setting "{word}".'),
        msg('There is no table size "{word}".'),
        msg('There is no timeout policy "{word}".'),
        msg('There is no tournament "{word}".'),
        msg('There is no value "{word}".'),
    )
}


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    """Find the choice that `word` is probably a misspelling of."""
    from difflib import get_close_matches

    folded = {choice.casefold(): choice for choice in choices}
    found = get_close_matches(word[:60].casefold(), folded, n=1, cutoff=cutoff)
    return folded[found[0]] if found else None


def not_one_of(what: str, word: str, choices: Iterable[str]) -> Message:
    """Say that a word is wrong, suggest the likeliest right one, and list the valid choices.

    `what` is a noun. If `_THERE_IS_NO` has no sentence for it, pass it as a message.
    """
    known = list(choices)
    if (sentence := f'There is no {what} "{{word}}".') in _THERE_IS_NO:
        parts = [msg(sentence, word=word[:60])]
    else:
        parts = [msg('There is no {what} "{word}".', what=what, word=word[:60])]
    if guess := nearest(word, known):
        parts.append(msg('Did you mean "{guess}"?', guess=guess))
    if len(known) > _MOST_LISTED:
        parts.append(msg("Choose from: {choices}, ...", choices=known[:_MOST_LISTED]))
    elif known:
        parts.append(msg("Choose from: {choices}.", choices=known))
    return joined(parts)


def count(number: int, noun: str, plural: str = "") -> str:
    """Write `1 game` or `2 games` for the terminal. Text for players uses `messages.plural`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"
