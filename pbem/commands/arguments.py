"""The one parser of a GM's arguments, by mail and at the terminal."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import takewhile

from pbem.commands.command import Arguments, Command
from pbem.commands.params import Param
from pbem.errors import BadInput
from pbem.text.messages import msg
from pbem.text.spelling import not_one_of

_WORD = re.compile(r"'([^']*)'(?= |$)|\"([^\"]*)\"(?= |$)|(\S+)")
_KEYBOARD = str.maketrans("\u2018\u2019\u201a\u201c\u201d\u201e\u2013\u2011", "'''\"\"\"--")


def as_typed(text: str) -> str:
    """Undo what phones and mail clients do to a command line."""
    text = re.sub(r"(?<!\S)[\u2013\u2014](?=\w)", "--", unicodedata.normalize("NFKC", text))
    return re.sub(r" ?<mailto:[^<>]*>", "", text.translate(_KEYBOARD)).removesuffix(".")


def parse_line(command: Command, line: str) -> Arguments:
    """Read what follows the command's name in a mail, where there is no shell to split it."""
    found = list(_WORD.finditer(as_typed(line)))
    words = [match[match.lastindex or 0] for match in found]
    return _parse(command, words, [match[0] for match in found], by_mail=True)


def parse_words(command: Command, words: Sequence[str]) -> Arguments:
    return _parse(command, words, words, by_mail=False)


def _parse(
    command: Command, words: Sequence[str], typed: Sequence[str], by_mail: bool
) -> Arguments:
    """`typed` is `words` with their quotes, which a text of several words keeps."""
    flags = {p.flag: p for p in command.params if p.flag and (p.by_mail or not by_mail)}
    is_all_text = bool(command.params) and command.params[0].kind == "text"
    given, loose = _take_flags(flags, words, typed, 1 if is_all_text else 2)
    arguments: dict[str, str | bool | list[str] | None] = {}
    for param in command.params:
        values = given.get(param.name, [])
        if not param.flag and loose:
            size = len(loose) if param.kind == "text" else 1
            values = [" ".join(typed[i] for i in loose[:size]) if size > 1 else words[loose[0]]]
            loose = loose[size:]
        if param.required and not values:
            raise BadInput(msg("{argument} is missing.", argument=param.flag or param.metavar))
        single = bool(values) if param.kind == "flag" else next(reversed(values), None)
        arguments[param.name] = values if param.kind == "options" else single
    if loose:
        raise BadInput(msg('"{word}" is one word too many.', word=words[loose[0]][:40]))
    return arguments


def _take_flags(
    flags: dict[str, Param], words: Sequence[str], typed: Sequence[str], in_text: int
) -> tuple[dict[str, list[str]], list[int]]:
    """Each flag's values, and the places of the words that are left.

    Once `in_text` words are left, a text has begun, and "--" is a dash in it.
    """
    given: dict[str, list[str]] = {}
    loose: list[int] = []
    index = 0
    while index < len(words):
        flag, equals, value = typed[index].partition("=")
        index += 1
        if flag == "--" and not equals and len(loose) < in_text:
            return given, [*loose, *range(index, len(words))]
        if (param := flags.get(flag.lower())) is None:
            if flags and flag.startswith("--"):
                raise BadInput(not_one_of("flag", flag, flags))
            loose.append(index - 1)
            continue
        if param.kind != "flag" and not equals:
            if not (size := _size_of_value(param, typed[index:], len(loose) >= 2)):
                raise BadInput(msg("{flag} needs a value.", flag=flag))
            value, index = " ".join(words[index : index + size]), index + size
        given.setdefault(param.name, []).append(value)
    return given, loose


def _size_of_value(param: Param, following: Sequence[str], is_last: bool) -> int:
    """One word, but a player may come without quotes.

    A name alone has several words only if `is_last`: the ruleset and the game have been given.
    """
    if not following:
        return 0
    if param.name == "players" and following[0].lower() != "bot":
        words = list(takewhile(lambda word: not word.startswith("--"), following))
        sizes = (size for size, word in enumerate(words, 1) if "@" in word)
        return next(sizes, max(1, len(words)) if is_last else 1)
    return 1
