"""Reading the guests that a host names for an open game."""

import re
from collections.abc import Sequence
from functools import cached_property

from pbem.commands.context import Context
from pbem.errors import Refusal
from pbem.lobbies import lifecycle
from pbem.match import options
from pbem.match.record import Seat
from pbem.members.membership import name_of, person_named, roster
from pbem.text import names
from pbem.text.languages import any_of
from pbem.text.messages import joined, msg
from pbem.text.names import folded
from pbem.text.spelling import not_one_of

_MOST_WORDS = 6  # Of a member's name.


def words_of(text: str) -> list[str]:
    return [word for typed in re.split(r"\s+|,\s", text) if (word := typed.strip(',;<>"'))]


def read_guests(
    ctx: Context, words: Sequence[str], seats: Sequence[Seat], is_new: bool = False
) -> tuple[list[Seat], str | None]:
    """Seats for the bots, addresses and members in these words, and any name for the game.

    Only a new game has such a name: the first word that means nobody, unless it follows "with".
    """
    guests: list[Seat] = []
    game, rest, members = None, list(words), _Members(ctx)
    while rest:
        word, size, others = rest[0], 1, [*seats, *guests]
        is_labelled = "@" in "".join(rest[1:2])  # As "Zed" is in "Zed <zed@example.org>".
        if re.fullmatch(any_of("links"), word.lower()):
            _check_is_guest(members, rest[1:])
        elif options.names_a_bot(word):
            guests.append(options.read_seat(word, others))
        elif "@" in word:
            guests.append(_guest(ctx, address := names.address(word), others, is_new, address))
        elif (found := members.at(rest)) and not (is_new and found == (ctx.address, 1)):
            address, size = found
            if address not in map(str.lower, rest[size : size + 1]):
                guests.append(_guest(ctx, address, others, is_new))
        elif is_new and not game:
            game = word
        elif not (is_labelled or found):
            _refuse(members, word, game)
        rest = rest[size:]
    return guests, game


def _guest(
    ctx: Context, address: str, others: Sequence[Seat], is_new: bool, typed: str | None = None
) -> Seat:
    seat = lifecycle.guest(ctx.tx, address, others, typed)
    if is_new or not ctx.caller.is_gm:  # Whom a GM adds becomes a member.
        lifecycle.check_invitable(ctx.tx, address, typed or seat.name)
    return seat


class _Members:
    """The members' names, which are read only once a word could be one."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx

    @cached_property
    def names(self) -> list[str]:
        return list(dict.fromkeys(map(name_of, roster(self._ctx.tx))))

    def at(self, words: Sequence[str]) -> tuple[str, int] | None:
        """The address of the member whom these words begin by naming, and how many words do so."""
        known = [f"{folded(name)} " for name in self.names]
        for size in range(min(len(words), _MOST_WORDS), 0, -1):
            text = " ".join(words[:size]).strip("'")
            start = f"{folded(text)} "
            if "@" not in text and any(name.startswith(start) for name in known):
                return person_named(self._ctx.tx, text)[1], size
        return None


def _check_is_guest(members: _Members, words: Sequence[str]) -> None:
    """A slip such as "with Bbo" must not become the game's name."""
    if not words or "@" in "".join(words[:2]) or options.names_a_bot(words[0]):
        return
    if not members.at(words):
        _refuse(members, words[0], None)


def _refuse(members: _Members, word: str, game: str | None) -> None:
    unknown = not_one_of("member", word, members.names)
    named = msg('"{game}" was taken for the game\'s name.', game=game[:40]) if game else None
    raise Refusal(joined([unknown, named]))
