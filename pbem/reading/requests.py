"""The commands of a mail: which to carry out, which to ask about, and which went wrong."""

import re
from collections.abc import Iterator, Sequence

from pbem.commands.command import COMMANDS, Instruction, Need, Takes
from pbem.commands.grammar import is_no_name, named_command
from pbem.mail.read.lines import normalise
from pbem.reading.commands import is_title, near_command, turns_in, wished_for
from pbem.reading.judge import Judge
from pbem.reading.lexicon import IN_A_LOOSE_ORDER, Kind, listed_in
from pbem.reading.parts import Part, Sorter
from pbem.reading.scene import Miss, Reading, Scene
from pbem.reading.speech import chat_in, passes_a_greeting, spoken
from pbem.reading.tokens import words_in
from pbem.text.languages import any_of

_AS_FOOTERS = ("stop", "vacation")  # Signatures hold these too.
_MOST_GUESSED = 12  # Passages, from the top.


def is_final(instruction: Instruction) -> bool:
    """Whether it cannot be taken back, and so needs every word accounted for, as a turn does."""
    command = instruction.command
    return command.need is not Need.NOTHING and not command.is_reversible


def drop_false_commands(parts: Sequence[Part]) -> None:
    """Beside other things, take a line such as "Board Member" or "Unsubscribe" for prose."""
    has_orders = any(part.orders or (Kind.TERM in part.kinds and part.is_prose) for part in parts)
    has_company = sum(not part.is_courtesy for part in parts) > 1
    for part in parts:
        if not (part.command and has_company):
            continue
        name, is_capital = part.command.command.name, part.text[0].isupper()
        is_footer = part.is_signature and (is_capital or name in _AS_FOOTERS)
        is_post = is_title(part.text) and part.command.game is not None
        is_greeting = is_capital and passes_a_greeting(part)
        is_about_the_turn = name == "stop" or normalise(part.text) == "undo" or is_greeting
        if is_footer or is_post or (has_orders and is_about_the_turn):
            part.command = None


def commands_in(
    parts: Sequence[Part], sorter: Sorter, judge: Judge | None, is_clear: bool
) -> Iterator[tuple[int, Instruction, bool]]:
    """Each command with its place, and whether it is sure.

    `is_clear` says that every word of the mail is accounted for.
    """
    count = sum(part.command is not None for part in parts)
    for index, part in enumerate(parts):
        if found := part.command:
            name, is_plain = found.command.name, True
            if found.command.takes is Takes.ORDERS and judge:
                found, is_plain = _with_exact_orders(found, sorter, judge)
            is_plain &= not (name == "if" and part.text.endswith(","))  # It may go on below.
            if name in _AS_FOOTERS:
                is_plain = not part.is_below_name and (name != "stop" or count == 1)
            yield index, found, is_plain and (is_clear or not is_final(found))


def _with_exact_orders(
    found: Instruction, sorter: Sorter, judge: Judge
) -> tuple[Instruction, bool]:
    """The command with its loose orders respelled, and whether that took no guess."""
    pieces, is_sure = turns_in(str(found.arguments["text"])), True
    pieces[1::2] = [re.sub(any_of("alternatives"), "or", word.lower()) for word in pieces[1::2]]
    for place, each in list(enumerate(pieces))[::2]:
        clauses = [] if judge.orders(each) else sorter.clauses(each)
        sense = judge.sense([term for clause in clauses for term in clause.terms])
        kinds = {kind for clause in clauses for kind in clause.kinds}
        turn = (sense.stated or sense.likely) if kinds <= IN_A_LOOSE_ORDER else ()
        pieces[place] = ", ".join(turn) or each  # The command refuses what it cannot read.
        is_sure &= not turn or (turn == sense.stated and Kind.GUESS not in kinds)
    if (text := "".join(pieces)) == found.arguments["text"]:
        return found, True
    return Instruction(found.command, {"text": text}, f"{found.command.name} {text}"), is_sure


def drop_false_conditions(parts: Sequence[Part], sorter: Sorter, judge: Judge) -> None:
    """Take a line for prose unless all between its "if" and "then" is in the game's words."""

    def is_a_turn(text: str) -> bool:
        kinds = {kind for clause in sorter.clauses(text) for kind in clause.kinds}
        return bool(judge.orders(text)) or {Kind.TERM} <= kinds <= IN_A_LOOSE_ORDER

    for part in parts:
        if (found := part.command) and found.command.name == "if":
            turns = turns_in(str(found.arguments["text"]))[::2]
            part.command = found if all(map(is_a_turn, turns)) else None


def with_near_commands(found: Reading, parts: Sequence[Part], scene: Scene) -> Reading:
    """Add what the prose may ask for, to the reading of a mail that has no turn."""
    prose = [part for part in parts if part.is_prose and not (part.is_spoken or part.is_signature)]
    is_alone = not (found.sure or found.doubtful or any(part.orders for part in parts))
    if is_alone and (message := _unannounced_message(parts, prose, scene)):
        return Reading([message])
    near = [near_command(p.text, p.malformed, scene, is_alone) for p in prose[:_MOST_GUESSED]]
    wanted = {each.text: each for each in near if isinstance(each, Instruction)}
    misses = [each for each in near if isinstance(each, Miss)]
    misses = misses if wanted else list(found.misses) or misses
    return found._replace(doubtful=[*found.doubtful, *wanted.values()], misses=misses)


def _unannounced_message(
    parts: Sequence[Part], prose: Sequence[Part], scene: Scene
) -> Instruction | None:
    """The message in a letter that opens with "Dear GM", or in a `tell` to an unknown name."""
    if prose and listed_in("to_the_gm").match(words_in(parts[0].text[:40]))[0]:
        return spoken("gm", text) if (text := chat_in(parts)) else None
    if len(prose) != 1 or not scene.players:
        return None
    first, *rest = prose[0].text.split()
    if named_command(normalise(first.rstrip(","))) is COMMANDS["gm"] and first.endswith(","):
        return spoken("gm", prose[0].text)
    is_told = named_command(normalise(first)) is COMMANDS["tell"] and len(rest) > 1
    return spoken("tell", " ".join(rest)) if is_told and not is_no_name(rest[0]) else None


def draw_offer(parts: Sequence[Part]) -> list[Instruction]:
    """A draw offer in the prose beside a turn, as in "Nf3, and I offer a draw"."""
    prose = (part for part in parts[:_MOST_GUESSED] if part.is_prose and not part.is_spoken)
    is_offered = any(wished_for(part.text) == "offer draw" for part in prose)
    return [Instruction(COMMANDS["offer"], {"text": "draw"}, "offer draw")] if is_offered else []
