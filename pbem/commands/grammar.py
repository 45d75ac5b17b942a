"""Reading one line as an instruction: a command by any of its names, or a ruleset's orders."""

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from pbem.commands.command import (
    COMMANDS,
    GM_FORMS,
    UNLISTED,
    Command,
    Instruction,
    Role,
    Takes,
    turn_command,
)
from pbem.errors import BadInput, Refusal
from pbem.mail.read.lines import normalise
from pbem.rules import Unreadable
from pbem.rules.api import AnyRules
from pbem.rules.registry import ruleset as ruleset_named
from pbem.text.languages import in_all_languages, languages, phrases
from pbem.text.messages import joined, msg

Ruleset = type[AnyRules] | None

# The answers that count even where a ruleset would read them as orders.
FIRST_ANSWERS = re.compile(r"(yes|no)(?:,? (?:please|thanks|thank you))?")
_OTHER_NAMES = {
    word: (name, code)
    for code, language in languages().items()
    for name, words in language.commands.items()
    for word in words.split()
}
_NO_NAMES = {word for word, *_ in phrases(in_all_languages(lambda language: language.no_names))}
_KEYBOARD = str.maketrans("\u2018\u2019\u201a\u201c\u201d\u201e\u2013\u2011", "'''\"\"\"--")
_PACKED = "\x1e"  # No typed line can hold this.
_FIRST_WORD = re.compile(r"([^\W\d_]+):?(?: |$)")


class Malformed(Refusal):
    """The line begins with a command's name, and is not that command."""

    def __init__(self, advice: str, command: Command) -> None:
        super().__init__(advice)
        self.command = command


def as_typed(text: str) -> str:
    """Undo what phones and mail clients do to a command line."""
    text = re.sub(r"(?<!\S)[\u2013\u2014](?=\w)", "--", unicodedata.normalize("NFKC", text))
    return re.sub(r" ?<mailto:[^<>]*>", "", text.translate(_KEYBOARD)).removesuffix(".")


def turn_of(orders: Sequence[str]) -> Instruction:
    return Instruction(turn_command(), {"text": "\n".join(orders)}, ", ".join(orders))


def order_line(rules: Ruleset, text: str) -> str:
    """A typed line as the ruleset's `parse` gets it."""
    return normalise(text, keep_case=bool(rules and rules.orders_keep_case)).rstrip(",;")


def exact_orders(rules: Ruleset, text: str) -> list[str]:
    """The orders on a line, or none if the ruleset cannot read all of it."""
    try:
        return rules.parse(order_line(rules, text)) if rules else []
    except Unreadable:
        return []


def plain_answers() -> set[str]:
    """Each language's first word for yes and for no. Only these count if nothing was asked."""
    lists = (each.answers.get(key, "") for each in languages().values() for key in ("yes", "no"))
    return {listed.partition(",")[0] for listed in lists}


def is_no_name(word: str) -> bool:
    """Whether the word shows a line to be a sentence, as the "it" of "Forget it" does."""
    return word.lower().rstrip(",.:!") in _NO_NAMES


def language_of(text: str) -> str | None:
    """The code of the language whose own name for a command begins the text."""
    first = _FIRST_WORD.match(normalise(text))
    return _OTHER_NAMES[first[1]][1] if first and first[1] in _OTHER_NAMES else None


def command_called(word: str) -> Command | None:
    """The command that has this name, in any language."""
    return COMMANDS.get(_OTHER_NAMES[word][0] if word in _OTHER_NAMES else word)


def command_names() -> list[str]:
    return [*COMMANDS, *_OTHER_NAMES]


def named_command(plain: str) -> Command | None:
    """The command whose name begins a normalised line."""
    first = _FIRST_WORD.match(plain)
    return command_called(first[1]) if first else None


def read_command(
    text: str, rules: Ruleset, is_gm: bool, players: Sequence[str] | None = None
) -> Instruction | None:
    """Read the text as a command, or return None if it names none. Raises `Malformed`.

    Under its English name a command comes before a ruleset's orders, unless it `gives_way`.
    `players` are those whom `tell` may name. Without them, it may name anyone.
    """
    if (meant := as_hosts_command(text, in_a_game=rules is not None, is_gm=is_gm)) is None:
        return None
    plain = normalise(meant)
    first, command = _FIRST_WORD.match(plain), named_command(plain)
    if first is None or command is None:
        return None
    rest, typed = plain[first.end() :], "".join(meant.split(maxsplit=1)[1:]).strip()
    is_foreign = first[1] in _OTHER_NAMES and _OTHER_NAMES[first[1]][1] != "en"
    if (command.gives_way or is_foreign) and exact_orders(rules, text):
        return None
    if command.role is Role.GM:
        if command.is_umpired and not is_gm:
            return None
        if command.pattern and not re.fullmatch(command.pattern, rest):
            return None  # Its name is an everyday word.
        return _gm_command(command, typed, text, is_gm)
    for language in languages().values():
        for foreign, english in language.arguments.get(command.name, {}).items():
            pattern = rf"(?i)(?<![^\W\d])(?:{foreign})\b"
            rest, typed = re.sub(pattern, english, rest), re.sub(pattern, english, typed)
    is_sentence = not (is_gm and rest) or is_no_name(rest.partition(" ")[0])
    if command.name == "forget" and rest != "me" and is_sentence:
        return None
    if command.name == "tell" and players is not None and not _names_a_player(rest, players):
        return None
    if command.takes is Takes.ORDERS and rules and rules.orders_keep_case:
        rest = order_line(rules, f"{command.name} {typed}").partition(" ")[2]
    if command.name == "if" and not (rules and re.fullmatch(command.pattern, rest)):
        return None  # Most lines that begin so are prose.
    if not re.fullmatch(command.pattern, rest):
        if is_gm and command.name in GM_FORMS:
            return _gm_command(GM_FORMS[command.name], typed, text, is_gm)
        raise Malformed(the_form(command), command)
    match command.takes:
        case Takes.MESSAGE:
            rest = typed
        case Takes.VALUE:
            rest = typed.removesuffix(".")
        case Takes.NAMES:
            rest = as_typed(typed)
    if first[1] in _OTHER_NAMES or command.is_chat:
        text = f"{command.name} {rest}".strip()
    if command.takes is Takes.GAME:
        return Instruction(command, {"name": rest or None}, text)
    return Instruction(command, {"text": rest} if command.pattern else {}, text)


def the_form(command: Command) -> str:
    return msg('The form is "{usage}".', usage=command.usage)


def _gm_command(command: Command, typed: str, text: str, is_gm: bool) -> Instruction:
    if not is_gm:
        raise Malformed(msg('Only a GM can use "{command}".', command=command.name), command)
    from pbem.commands.arguments import parse_line  # Typer would slow down every pass.

    try:
        arguments = parse_line(command, as_typed(" ".join(typed.split())))
    except BadInput as error:
        raise Malformed(joined([error.message, the_form(command)]), command) from None
    if command.takes is Takes.MESSAGE:
        arguments = {**arguments, "text": _as_written(str(arguments["text"]), typed)}
    return Instruction(command, arguments, text)


def _as_written(message: str, typed: str) -> str:
    """The message with the line ends and the punctuation that a command line loses."""
    words, own = as_typed(typed).split(), message.split()
    if not own or words[-len(own) :] != own:  # It was given in quotes.
        return message
    return typed.split(maxsplit=len(words) - len(own))[-1]


def _names_a_player(rest: str, players: Sequence[str]) -> bool:
    """Whether the text begins with a player's name, or the first word of one."""
    names = {form for name in map(normalise, players) for form in (name, name.partition(" ")[0])}
    return any(re.match(rf"{re.escape(name)}\.?[,:]? ", rest) for name in names if name)


def read_line(text: str, rules: Ruleset, is_gm: bool) -> Instruction | None:
    """Read the text as a command or an exact turn, or return None."""
    try:
        command = read_command(text, rules, is_gm)
    except Malformed:
        command = None
    if command:
        return command
    orders = exact_orders(rules, text)
    return turn_of(orders) if orders else None


def read_stored(lines: Iterable[str], ruleset: str | None, is_gm: bool) -> list[Instruction]:
    """Read instructions back from their stored `text`, perhaps written by an earlier release."""
    rules = ruleset_named(ruleset) if ruleset else None
    found = (
        _unpacked(line) if line.startswith(_PACKED) else read_line(line, rules, is_gm)
        for line in lines
    )
    return list(filter(None, found))


def packed(instruction: Instruction) -> str:
    """A line that `read_stored` turns into this very instruction again."""
    return _PACKED + json.dumps(
        [instruction.command.name, instruction.arguments, instruction.text], ensure_ascii=False
    )


def _unpacked(line: str) -> Instruction:
    name, arguments, text = json.loads(line.removeprefix(_PACKED))
    return Instruction(UNLISTED.get(name) or GM_FORMS[name], arguments, text, is_verbatim=True)


@lru_cache(maxsize=4096)
def quote_if_command(ruleset: str | None, line: str) -> str:
    """Quote a line of our mail if it would read as a command when it comes back unquoted."""
    plain = normalise(line)
    rules = ruleset_named(ruleset) if ruleset and not re.search(r': |"', plain) else None
    is_answer = FIRST_ANSWERS.fullmatch(plain) or plain in plain_answers()
    return f'"{line.strip()[:70]}"' if is_answer or read_line(line.strip(), rules, True) else line


_NAME = r"(?![a-z]?\d\d?\b)[\w-]+"  # Of a game, and not of a field such as f7.
_INVITE = re.compile(r"(?i)(?:invite|einladen) (?!(?:me|us|mich|uns)\b)(.+?( to [\w-]+)?)")
# What a line stands for if it answers no running game.
_PHRASES = {
    r"(?:let'?s |just )?(?:start|begin) (?:(?:the )?game(?: now)?|now|anyway)": "begin",
    r"(?:let'?s|just) (?:start|begin)": "begin",
    r"start ([\w-]+)": r"begin \1",
    r"shuffle (?:the )?(?:seats|players|order)": "shuffle",
    r"remove (?!(?:me|us|my|this)\b)(?:the )?(.+)": r"uninvite \1",
}
# What must follow each word if the line answers a running game.
_BESIDE_A_TURN = {
    "add": rf"(?s).*(?:\bbot\b.*|@.*| (?:to|zu) {_NAME})",
    "begin": rf"(?: {_NAME})?",
    "resume": r"(?! (?:play|please|the game)$).*",  # Go has such an order.
    "shuffle": rf"(?: {_NAME})?",
}


def as_hosts_command(text: str, in_a_game: bool, is_gm: bool) -> str | None:
    """Rewrite a host's phrase as its command, and leave other lines unchanged.

    Returns None for a line that only looks like a command.

    In a reply to a running game, "add a camel on f7" and "begin with red" are about the turn.
    A GM's `invite` that names no game admits a member.
    """
    line = text.strip().rstrip(".!").replace("\u2019", "'")
    if (found := _INVITE.fullmatch(line)) and (found[2] or not is_gm):
        meant = f"add {found[1]}"  # No turn begins with "invite", so its game may be called g2.
        return meant if found[2] else as_hosts_command(meant, in_a_game, is_gm)
    if in_a_game:
        first = line.partition(" ")[0]
        rest = _BESIDE_A_TURN.get(first.lower().rstrip(":"))
        return None if rest and not re.fullmatch(rest, line[len(first) :], re.I) else text
    for phrase, meant in _PHRASES.items():
        if found := re.fullmatch(phrase, line, re.I):
            return found.expand(meant)
    return text
