"""Commands as people type them: with courtesies, mistyped, or with loose orders."""

import re
from collections.abc import Sequence

from pbem.commands.command import Instruction, Role
from pbem.commands.grammar import (
    FREE_TEXT,
    NAMES,
    Malformed,
    Ruleset,
    exact_orders,
    named_command,
    read_command,
    the_form,
)
from pbem.commands.registry import COMMANDS
from pbem.mail.read.lines import normalise
from pbem.reading.judge import Judge
from pbem.reading.kinds import HARMLESS, Kind
from pbem.reading.mentions import terms_of
from pbem.reading.scene import Miss
from pbem.reading.sentences import Splitter, kinds_of
from pbem.reading.signature import is_title
from pbem.reading.words import word_set
from pbem.text.messages import msg
from pbem.text.spelling import nearest

_POLITE = "please|pls|plz|thanks|thank you|thx|bitte|danke"
_COURTESY = re.compile(rf"(?i)^(?:{_POLITE}),? |(?:[,.!]? (?:{_POLITE})){{1,3}}[.!]*$")
_ALTERNATIVES = re.compile(r",? (?:or else|or|oder|sonst|otherwise) ")
_NO_GAME = word_set("us me it out this that you in up now them member game games")
_GREETS = re.compile(
    r"(?i)(?:say|sage?) (?:hi|hello|hey|hallo) (?:to|from|an|zu|von) (?!all|every|you)"
)
_POST = re.compile(r"(?:GM|Spielleiter|Spielleitung) (?:of|at|for|bei|der|des|von|[-–|&/@]) ")


def command_in(
    text: str, rules: Ruleset, is_gm: bool, players: Sequence[str]
) -> Instruction | None:
    """The command that the text is, less a courtesy at either end. Raises `Malformed`."""
    command = named_command(normalise(text))
    keeps_all = command and (command.name in (*FREE_TEXT, "set") or command.role is Role.GM)
    if not keeps_all and len(text) < 200 and (bare := _COURTESY.sub("", text)) != text:
        try:
            found = read_command(bare, rules, is_gm, players)
        except Malformed:
            found = None
        is_plain = (
            found and found.command.name not in FREE_TEXT and found.command.role is not Role.GM
        )
        if is_plain and not exact_orders(rules, text):
            return found
    return read_command(text, rules, is_gm, players)


def is_figure_of_speech(found: Instruction, text: str, has_company: bool) -> bool:
    """Whether a line that fits a command is a signature or a remark, as "Board Member" is."""
    name, rest = found.command.name, text.partition(" ")[2]
    if name == "gm" and text[0].isupper():
        return (is_title(text) and text.count(" ") <= 3) or _POST.match(text) is not None
    if text.startswith(("Sag mal", "Sag Bescheid")):
        return True
    if (
        name in (*FREE_TEXT, "set", "vacation", "undo", "forget")
        or not rest
        or not text[0].isupper()
    ):
        return False
    if (found.game or str(found.arguments.get("text"))).lower() in _NO_GAME:
        return True
    return has_company and is_title(text) and name not in ("queue", "preview")


def is_greeting_to_pass_on(text: str) -> bool:
    """Whether "say" is the sentence's own verb, as in "Say hi to Tom"."""
    return _GREETS.match(text) is not None


def with_exact_orders(
    found: Instruction, judge: Judge, split: Splitter
) -> tuple[Instruction, bool] | None:
    """`queue` or `preview` with loose orders respelled, and whether that took no guess.

    None if its orders cannot be read.
    """
    turns, is_sure = [], True
    text = str(found.arguments["text"])
    if text in ("clear", "off", "none"):
        return found, True
    for each in _ALTERNATIVES.split(text):
        if judge.orders(each):
            turns.append(each)
            continue
        sentences = split(each)
        sense, kinds = judge.sense(terms_of(sentences)), kinds_of(sentences)
        if not (turn := sense.stated or sense.likely) or not kinds <= HARMLESS | {Kind.GUESS}:
            return None
        turns.append(", ".join(turn))
        is_sure &= bool(sense.stated) and not kinds & {Kind.GUESS, Kind.APOLOGY}
    if turns == re.split(",? or ", text):
        return found, True
    text = " or ".join(turns)
    return Instruction(found.command, {"text": text}, f"{found.command.name} {text}"), is_sure


def mistyped(text: str, rules: Ruleset, is_gm: bool) -> Instruction | Miss | None:
    """The command that a short line nearly is, or what that command still needs."""
    first, *rest = _COURTESY.sub("", text[:100]).strip("\"'“”„ ").split() or [""]
    word = normalise(first).strip("?,:")
    if len(rest) > 2 or len(word) < 3 or (rest and NAMES.get(word) in FREE_TEXT):
        return None
    known = [each for each, name in NAMES.items() if is_gm or COMMANDS[name].role is not Role.GM]
    alike = [each for each in known if abs(len(each) - len(word)) <= 2 and each[0] in word[:2]]
    is_as_typed = word in known and not any(mark in text for mark in '"“„?')
    if is_as_typed or not (guess := nearest(word, alike, 0.75)):
        return None
    command = COMMANDS[NAMES[guess]]
    try:
        found = read_command(" ".join([guess, *rest]).rstrip("?"), rules, is_gm)
    except Malformed:
        found = None
    if found and command.name not in FREE_TEXT:
        return found
    if guess == word:
        return Miss(text, the_form(command))
    return (
        None
        if rest and text[0].isupper()
        else Miss(text, msg('Did you mean "{guess}"?', guess=command.usage))
    )
