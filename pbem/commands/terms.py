"""Reading what a game is to be, and who is to play in it, for `create`, `open` and `new`."""

import re
from collections.abc import Sequence

from pbem.club import lobbies
from pbem.club.members import person_named
from pbem.commands.context import Context
from pbem.commands.files import setup_for
from pbem.errors import BadInput, Refusal
from pbem.game import options
from pbem.game.play import Terms
from pbem.game.record import Seat, Timing
from pbem.rules.registry import ruleset
from pbem.text import names
from pbem.text.messages import joined, msg
from pbem.text.spelling import not_one_of

_ANSWERS = dict.fromkeys(("yes", "true", "on", "ja"), True)
_ANSWERS |= dict.fromkeys(("no", "false", "off", "nein"), False)
_LINKS = ("with", "and", "mit", "und")
_MOST_WORDS = 6  # Of a member's name.


def take_switch(name: str, chosen: dict[str, str], key: str, default: bool) -> bool:
    """Remove a yes or no of ours from the options, unless the ruleset has one of that name."""
    if key not in chosen or any(option.name == key for option in ruleset(name).options):
        return default
    if (value := chosen.pop(key).lower()) not in _ANSWERS:
        raise BadInput(joined([key, not_one_of("value", value, ("yes", "no"))], ": "))
    return _ANSWERS[value]


def read_terms(ctx: Context, name: str, size: int, chosen: dict[str, str], timing: Timing) -> Terms:
    rated = take_switch(name, own := dict(chosen), "rated", True)
    return Terms(name, own, setup_for(ctx, name, size, own), timing, rated)


def read_size(text: str, key: str, least: int) -> int:
    if not re.fullmatch("[0-9]{1,3}", text) or int(text) < least:
        raise BadInput(msg("{option} must be a number, and at least {n}.", option=key, n=least))
    return int(text)


def words_of(text: str) -> list[str]:
    return [word for typed in re.split(r"\s+|,\s", text) if (word := typed.strip(',;<>"'))]


def read_guests(
    ctx: Context, words: Sequence[str], seats: Sequence[Seat], may_name_game: bool = False
) -> tuple[list[Seat], str | None]:
    """Seats for the bots, addresses and members in these words, and the game's name among them.

    That name is the first word that means nobody, unless it follows "with".
    """
    guests: list[Seat] = []
    game, rest = None, list(words)
    while rest:
        word, size = rest[0], 1
        if word.lower() in _LINKS:
            # "with Bbo" is a slip, but a name may follow the guests: "with bot dunes".
            if len(rest) > 1 and "@" not in "".join(rest[1:3]) and not _is_guest(ctx, rest[1:]):
                person_named(ctx.tx, rest[1])
        elif options.names_a_bot(word):
            guests.append(options.read_seat(word, [*seats, *guests]))
        elif "@" in word:
            address = names.address(word)
            guests.append(lobbies.guest(ctx.tx, address, [*seats, *guests], address))
        elif (member := _member_at(ctx, rest)) and not (
            may_name_game and not game and member == (ctx.address, 1)
        ):
            address, size = member
            if address not in map(str.lower, rest[size : size + 1]):  # "Bob <bob@example.org>".
                guests.append(lobbies.guest(ctx.tx, address, [*seats, *guests]))
        elif may_name_game and not game:
            game = word
        elif "@" not in "".join(rest[1:2]):  # Otherwise it is the name in "Zed <zed@example.org>".
            _refuse(ctx, word, game)
        rest = rest[size:]
    return guests, game


def _is_guest(ctx: Context, words: Sequence[str]) -> bool:
    return options.names_a_bot(words[0]) or _member_at(ctx, words) is not None


def _member_at(ctx: Context, words: Sequence[str]) -> tuple[str, int] | None:
    """The member with the longest name that these words begin with, and its number of words."""
    for size in range(min(len(words), _MOST_WORDS), 0, -1):
        text = " ".join(words[:size]).strip("'")
        if "@" not in text and is_a_members_name(ctx.tx, text):
            return person_named(ctx.tx, text), size
    return None


def _refuse(ctx: Context, word: str, game: str | None) -> None:
    try:
        person_named(ctx.tx, word)
    except Refusal as error:
        named = msg('"{game}" was taken for the game\'s name.', game=game[:40]) if game else None
        raise Refusal(joined([error.message, named])) from None
