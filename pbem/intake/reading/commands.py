"""Commands as people type them: with courtesies, mistyped, wished for, or with loose orders."""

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
from pbem.intake.reading.judge import Judge
from pbem.intake.reading.mentions import terms_of
from pbem.intake.reading.result import Miss
from pbem.intake.reading.sentences import Splitter, kinds_of
from pbem.intake.reading.signature import is_title
from pbem.intake.reading.words import HARMLESS, Kind
from pbem.mail.read.lines import normalise
from pbem.text.messages import msg
from pbem.text.spelling import nearest

_POLITE = "please|pls|plz|thanks|thank you|thx|bitte|danke"
_COURTESY = re.compile(rf"(?i)^(?:{_POLITE}),? |(?:[,.!]? (?:{_POLITE})){{1,3}}[.!]*$")
_ALTERNATIVES = re.compile(r",? (?:or else|or|oder|sonst|otherwise) ")
_NO_GAME = frozenset("us me it out this that you in up now them member game games".split())  # noqa: SIM905
_GREETS = re.compile(
    r"(?i)sage? (?:mal|bescheid)\b|(?:say|sage?) (?:hi|hello|hey|hallo) (?:to|from|an|zu|von) (?!all|every|you)"
)
_POST = re.compile(r"(?:GM|Spielleiter|Spielleitung) (?:of|at|for|bei|der|des|von|[-–|&/@]) ")

_ASK = r"(?:(?:can|could|may) (?:i|you|we) |i(?:'d| would)? (?:like|want|need)(?: to)? |let me )?"
_SHOW = rf"{_ASK}(?:(?:re)?send|show|see|get|give|have|what(?:'s| is| are)|where(?:'s| is))?(?: me| us)? ?(?:the |a )?(?:current )?"
_ZEIG = r"(?:(?:schick|schicke|zeig|zeige|sende) (?:mir )?(?:mal |nochmal )?|wie (?:sind|lauten) )?(?:das |die |den )?"
_MAILS = r"(?:e-?)?mails?|messages|nachrichten"
_WISHES = {
    "resign": rf"{_ASK}(?:i(?:'ll| will| hereby)? )?(?:resign|give up|concede|surrender|forfeit|quit)"
    r"(?: (?:from )?(?:this|the) (?:game|one))?|ich (?:gebe? auf|(?:möchte|will) aufgeben)",
    "undo": rf"{_ASK}(?:undo|take back) ?(?:that|it|this|(?:my |the )?(?:last )?(?:move|turn))?"
    rf"|{_ASK}take (?:that|it|my (?:last )?(?:move|turn)) back"
    r"|(?:(?:kann|darf) ich |ich möchte )?(?:das|(?:den|meinen) )?(?:letzten )?(?:zug)? ?"
    r"(?:zurücknehmen|rückgängig(?: machen)?)",
    "board": rf"{_SHOW}(?:board|position|map)(?: again)?|{_ZEIG}(?:brett|spielbrett|spielstand)",
    "rules": rf"{_SHOW}rules(?: again)?|{_ZEIG}(?:spiel)?regeln",
    "history": rf"{_SHOW}(?:history|moves so far)",
    "help": rf"{_ASK}(?:some )?help(?: me)?|how (?:do i play|does (?:this|it) work)|what (?:do|can) i "
    r"(?:do|type)|commands|ich brauche hilfe|wie (?:geht|funktioniert) das|befehle",
    "rematch": rf"{_ASK}(?:have |how about )?(?:a )?rematch|(?:play )?again|another game|noch eine partie",
    "stop": rf"{_ASK}(?:stop (?:sending|(?:e-?)?mailing|writing|(?:these|the|all) (?:{_MAILS})).*"
    r"|unsubscribe(?: me.*| from.*)?|(?:remove|take) me (?:from|off) (?:this|the|your) .*list)"
    rf"|(?:i (?:don't|do not) want|no more) (?:any more |these |any |your )?(?:{_MAILS}).*"
    rf"|(?:ich (?:möchte|will) )?keine (?:weiteren )?(?:{_MAILS})(?: mehr.*)?|melde mich ab",
}
_TRIMMED = re.compile(rf"\b(?:{_POLITE}|sorry|oops|ok|okay|hi|hello)\b")
_LONGEST_WISH = 80


def command_in(
    text: str, rules: Ruleset, is_gm: bool, players: Sequence[str]
) -> Instruction | None:
    """The command that the text is, once a courtesy at either end is left off. Raises `Malformed`."""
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
        if is_plain and not exact_orders(rules, normalise(text)):
            return found
    return read_command(text, rules, is_gm, players)


def is_figure_of_speech(found: Instruction, text: str, has_company: bool) -> bool:
    """Whether a line that fits a command is rather a signature or a remark, as "Board Member" is."""
    name, rest = found.command.name, text.partition(" ")[2]
    if name == "gm" and text[0].isupper():
        return (is_title(text) and text.count(" ") <= 3) or _POST.match(text) is not None
    if name in (*FREE_TEXT, "set", "vacation", "undo") or not rest or not text[0].isupper():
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


def wished_for(plain: str) -> Instruction | None:
    """The command that a sentence of the passage asks for in other words."""
    for piece in re.split(r"[.,!?;]| - ", plain)[:12]:
        if len(piece) <= _LONGEST_WISH and (wish := " ".join(_TRIMMED.sub("", piece).split())):
            for name, pattern in _WISHES.items():
                if re.fullmatch(pattern, wish) and (name != "rematch" or wish != "again"):
                    return read_command(name, None, is_gm=False)
    return None


def mistyped(text: str, rules: Ruleset, is_gm: bool) -> Instruction | Miss | None:
    """The command that a short line nearly is, or what that command still needs."""
    first, *rest = _COURTESY.sub("", text[:100]).strip("\"'“”„ ").split() or [""]
    word = normalise(first).strip("?,:")
    if len(rest) > 2 or len(word) < 3 or (rest and NAMES.get(word) in FREE_TEXT):
        return None
    known = [each for each, name in NAMES.items() if is_gm or COMMANDS[name].role is not Role.GM]
    alike = [each for each in known if abs(len(each) - len(word)) <= 2 and each[0] in word[:2]]
    if not (guess := nearest(word, alike, 0.75)):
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
