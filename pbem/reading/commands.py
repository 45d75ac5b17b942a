"""Commands as people type them: with a courtesy, mistyped, or in other words."""

import re
from contextlib import suppress
from functools import cache

from pbem.commands.command import Command, Instruction, Role, Takes
from pbem.commands.grammar import (
    Malformed,
    command_called,
    command_names,
    exact_orders,
    is_no_name,
    named_command,
    read_command,
    the_form,
)
from pbem.mail.read.lines import normalise
from pbem.reading.lexicon import listed_in
from pbem.reading.scene import Miss, Scene
from pbem.reading.tokens import words_in
from pbem.text.languages import any_of, languages, phrases
from pbem.text.messages import joined, msg
from pbem.text.spelling import nearest

_LONGEST_WISH, _MOST_CLAUSES = 80, 12
_SHORT = 6  # Words.


@cache
def _courtesy() -> re.Pattern[str]:
    polite = any_of("courtesies")
    return re.compile(rf"(?i)^(?:{polite}),? |(?:[,.!]? (?:{polite})){{1,3}}[.!]*$")


def command_in(text: str, scene: Scene) -> Instruction | None:
    """The command that the text is, less a courtesy at either end. Raises `Malformed`."""
    rules, command = type(scene.rules) if scene.rules else None, named_command(normalise(text))
    keeps_all = command and (
        command.takes in (Takes.MESSAGE, Takes.VALUE) or command.role is Role.GM
    )
    if not keeps_all and len(text) < 200 and (bare := _courtesy().sub("", text)) != text:
        with suppress(Malformed):
            found = read_command(bare, rules, scene.is_gm, scene.players)
            is_plain = found and not found.command.is_chat
            if found and is_plain and found.command.role is not Role.GM:
                return None if exact_orders(rules, text) else found
    return read_command(text, rules, scene.is_gm, scene.players)


def is_title(text: str) -> bool:
    """Whether the text is written like a name or a post, as "Board Member" is."""
    words = re.findall(r"[^\W\d_][\w']*", text[:200])
    long = [word for word in words[1:] if len(word) > 3 or word[0].isupper()]
    is_short = 0 < len(words) <= 8 and not text.endswith(("?", "!", ":")) and not text.isupper()
    return is_short and bool(long) and all(word[0].isupper() for word in (words[0], *long))


def is_figure_of_speech(found: Instruction, text: str) -> bool:
    """Whether a line that fits a command is a remark or a title, like "Join us" or "GM Smith"."""
    name, rest = found.command.name, text.partition(" ")[2]
    if not (rest and text[0].isupper()):
        return False
    if found.command.is_chat:
        is_idiom = name == "say" and text.startswith("Sag") and is_no_name(rest.split()[0])
        return is_idiom or (name == "gm" and is_title(text))
    return is_no_name(found.game or "")


def wished_for(text: str) -> str | None:
    """The key in `wishes` of what a clause of the text asks for."""
    wishes, padding = listed_in("wishes"), listed_in("wishing")
    for clause in re.split(r"[.,!?;]| - ", text, maxsplit=_MOST_CLAUSES):
        words = words_in(clause[:_LONGEST_WISH].replace("e-mail", "email"))
        said = [word for word in words if not padding.term(word)]
        entry, size = wishes.match(said)
        if entry and size == len(said):
            return entry.term
        if any(each and each.term == "vacation" for _, each in wishes.entries(words)):
            return "vacation"
    return None


def asks_to_play(text: str) -> bool:
    """Whether an outsider's text has a wish to take part."""
    return any(entry for _, entry in listed_in("to_join").entries(words_in(text)))


def _game_to_join(text: str) -> str | None:
    """The name in a line such as "I'd like to enter the spring tournament, please"."""
    said = normalise(text[:_LONGEST_WISH]).replace("'", "").rstrip("?")
    found = re.fullmatch(rf"(?:{any_of('joining')}) ([\w-]+)(?: (\w+))?", _courtesy().sub("", said))
    return found[1] if found and not is_no_name(found[1]) and is_no_name(found[2] or "it") else None


def language_asked_for(text: str) -> str | None:
    """The code of the language that a line such as "Deutsch bitte" names."""
    said = tuple(words_in(_courtesy().sub("", text[:_LONGEST_WISH]).rstrip("?")))
    return next((code for code, each in languages().items() if said in phrases(each.names)), None)


def near_command(
    text: str, malformed: Malformed | None, scene: Scene, is_alone: bool
) -> Instruction | Miss | None:
    """What a line of prose may ask for. `is_alone` says that the mail holds nothing else to do."""
    wish = wished_for(text) if is_alone else None
    if is_alone and (game := _game_to_join(text)):
        wish = f"join {game}"
    if code := language_asked_for(text):
        wish = f"set language {code}"
    if wish == "vacation":
        how = msg('To hold your deadlines, send "vacation" and a time, as in "vacation 7d".')
        return Miss(text, how)
    if wish == "pass":
        advice = joined([msg('This game has no order "pass".'), scene.an_example()])
        return Miss(text, advice, is_order=True) if scene.rules and scene.rules.vocabulary else None
    if wish:
        return read_command(wish, None, is_gm=False)
    if malformed:
        return _malformed(text, malformed, scene)
    return _mistyped(text, scene) if is_alone or text[0].islower() else None


def _malformed(text: str, malformed: Malformed, scene: Scene) -> Instruction | Miss | None:
    """Explain a line that only begins like a command, unless it reads as a sentence."""
    command, size = malformed.command, len(text.split())
    is_attempt = text[0].islower() or "--" in text or "=" in text
    if command.name == "help":
        return Instruction(command, {"text": ""}, "help")
    # To name the form of "stop" would invite someone who only says "stop it" to end all mail.
    if command.name == "stop" or (
        not is_attempt and size > (3 if command.role is Role.GM else _SHORT)
    ):
        return None
    if command.takes is Takes.ORDERS and scene.rules:
        return Miss(text, joined([the_form(command), scene.an_example()]))
    return Miss(text, malformed.message)


def _mistyped(text: str, scene: Scene) -> Instruction | Miss | None:
    """The command that a short line nearly is, or what that command still needs."""
    first, *rest = _courtesy().sub("", text[:100]).strip("\"'“”„ ").split() or [""]
    word = normalise(first).strip("?,:")
    named = command_called(word)
    if len(rest) > 2 or len(word) < 3 or (rest and named and named.is_chat):
        return None
    known = _commands_for(scene.is_gm)
    alike = [each for each in known if abs(len(each) - len(word)) <= 2 and each[0] in word[:2]]
    is_as_typed = word in known and not any(mark in text for mark in '"“„?')
    if is_as_typed or not (guess := nearest(word, alike, 0.75)):
        return None
    command, rules = known[guess], type(scene.rules) if scene.rules else None
    with suppress(Malformed):
        found = read_command(" ".join([guess, *rest]).rstrip("?"), rules, scene.is_gm)
        if found and not command.is_chat:
            return found
    if guess == word:
        return Miss(text, the_form(command))
    advice = msg('Did you mean "{guess}"?', guess=command.usage)
    return None if rest and text[0].isupper() else Miss(text, advice)


def _commands_for(is_gm: bool) -> dict[str, Command]:
    """The commands that this sender may use, under each of their names."""
    found = {name: command for name in command_names() if (command := command_called(name))}
    return {name: each for name, each in found.items() if is_gm or each.role is not Role.GM}


def turns_in(plan: str) -> list[str]:
    """The turns of a `queue` or an `if`, and at the odd places the words between them."""
    return re.split(rf"(?i)([,;.]? (?:and )?(?:{any_of('alternatives')}|if|then) )", plan)
