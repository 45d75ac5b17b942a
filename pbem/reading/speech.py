"""What is meant for people: the text of `say` and its like, and remarks beside a turn."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from pbem.commands.command import COMMANDS, Command, Instruction, Need, Role, Takes
from pbem.commands.grammar import (
    Malformed,
    is_no_name,
    named_command,
    read_command,
)
from pbem.mail.read.lines import normalise
from pbem.reading.judge import Judge
from pbem.reading.lexicon import IN_A_LOOSE_ORDER, Kind, listed_in
from pbem.reading.parts import Part, Sorter
from pbem.reading.tokens import words_in

_CLAUSE = re.compile(r"[^,;:.!?\n]+[,;:.!?\n]*")
_LONGEST_ORDER, _MOST_SEARCHED = 6, 1000  # Words.


def spoken(name: str, text: str) -> Instruction:
    return Instruction(COMMANDS[name], {"text": text}, f"{name} {text}")


def passes_a_greeting(part: Part) -> bool:
    """Whether "say" is the sentence's own verb, as in "Say hi to Tom"."""
    return listed_in("passed_greetings").match(words_in(part.text[:40]))[0] is not None


def gather_speeches(parts: Sequence[Part], is_gm: bool) -> None:
    """Give each message its following passages, up to the next command, order or the close."""
    end = 0
    for index, part in enumerate(parts):
        found = part.command or part.malformed
        if not found or index < end or found.command.takes is not Takes.MESSAGE:
            continue
        is_bare, is_chat = part.command is None, found.command.is_chat
        if (is_bare and " " in part.text) if is_chat else not is_gm:
            continue
        end = index + 1
        while end < len(parts) and _goes_on(parts[end], found.command):
            end += 1
        is_signed = is_chat or end < len(parts)
        while is_signed and end > index + 1 + is_bare and parts[end - 1].is_courtesy:
            end -= 1
        more = "".join(_parting(each) + each.text for each in parts[index + 1 : end])
        is_greeting = passes_a_greeting(part)
        with suppress(Malformed):
            if not is_chat:
                part.command = read_command(part.text + more, None, is_gm=True)
            elif part.command or more:
                first = str(part.command.arguments["text"]) if part.command else ""
                text = ((part.text if is_greeting else first) + more).strip()
                part.command = spoken(found.command.name, text)
        for each in parts[index + 1 : end] if part.command else ():
            each.is_spoken, each.orders, each.command = True, (), None


def _parting(part: Part) -> str:
    return " " if part.passage.may_continue else "\n" * (1 + part.passage.opens_paragraph)


def _goes_on(part: Part, speech: Command) -> bool:
    if not speech.is_chat:  # In a GM's message, the players' commands are for its readers.
        command = part.command.command if part.command else None
        is_own = command is not None and command.role is Role.GM and command.need is Need.YES
        is_name = part.is_courtesy and Kind.WRITER in part.kinds
        is_name |= part.is_below_name and part.text.istitle() and part.text.count(" ") < 3
        return not is_name and (speech.name == "broadcast" or not is_own)
    if part.orders or part.command or part.is_below_name:
        return False
    if Kind.TERM in part.kinds and (named := named_command(normalise(part.text))) and named.is_plan:
        return False  # It may be a mistyped plan, which is secret.
    is_number = all(term.isdigit() for clause in part.clauses for term in clause.terms)
    return is_number or not (Kind.TERM in part.kinds and part.kinds <= IN_A_LOOSE_ORDER)


def chat_in(parts: Sequence[Part]) -> str:
    """The passages that are neither accounted for, nor a message already, nor a signature."""
    chat = (p for p in parts if not (p.is_known or p.orders or p.is_spoken or p.is_signature))
    chat = (part for part in chat if not (part.command or _is_private(part)))
    chat = (part for part in chat if not (part.is_turn and part.kinds <= IN_A_LOOSE_ORDER))
    return "".join(_parting(part) + part.text for part in chat).strip()


def _is_private(part: Part) -> bool:
    """Whether it begins like a `tell`, and so may be meant for one player alone."""
    first, *rest = part.text.split()
    is_tell = named_command(normalise(first)) is COMMANDS["tell"]
    return is_tell and bool(rest) and not is_no_name(rest[0])


def without_orders(text: str, sorter: Sorter, judge: Judge) -> str:
    """The text less every clause with a word of the game, or with anything like an order."""
    kept = (
        clause for clause in _CLAUSE.findall(text) if not may_show_orders(clause, sorter, judge)
    )
    return "".join(kept).strip(" ,;:\n")


def may_show_orders(text: str, sorter: Sorter, judge: Judge) -> bool:
    for clause in sorter.clauses(text):
        # Among unknown words, a near miss is most often just another word.
        terms = [t for t in clause.tokens if not (t.is_typo and Kind.UNKNOWN in clause.kinds)]
        has_digits = Kind.DETAIL in clause.kinds and any(t.said.isdigit() for t in terms)
        if has_digits or any(token.kind in (Kind.TERM, Kind.GUESS) for token in terms):
            return True
    return any(map(judge.orders, _stretches(text)))


def _stretches(text: str) -> Iterator[str]:
    words = [word.strip(",;:.!?") for word in text.split()[:_MOST_SEARCHED]]
    for start in range(len(words)):
        for end in range(start + 1, min(start + _LONGEST_ORDER, len(words)) + 1):
            yield " ".join(words[start:end])
