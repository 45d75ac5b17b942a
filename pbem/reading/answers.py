"""Yes, no and `send`, as people say them."""

from collections.abc import Sequence

from pbem.commands.command import Instruction, Need, Role
from pbem.commands.grammar import plain_answers
from pbem.reading.clauses import Clause
from pbem.reading.lexicon import COURTESIES, HESITATIONS, Kind, listed_in
from pbem.reading.parts import Part
from pbem.reading.scene import Answer, Scene

_HESITANT = HESITATIONS | {Kind.CHOICE, Kind.HEDGE, Kind.JOINT}


def is_a_yes(part: Part) -> bool:
    """Whether all of the part would answer an open question with yes."""
    found = [_answers_in(clause, is_asked=True) for clause in part.clauses]
    return {"yes"} in found and None not in found


def is_an_answer(part: Part) -> bool:
    """Whether the part holds nothing but answers and courtesies."""
    return all(_answers_in(clause, is_asked=True) is not None for clause in part.clauses)


def take_answers(parts: Sequence[Part], is_asked: bool) -> set[str]:
    """Take the clauses that answer out of the parts, and return their answers, such as "yes".

    Only those above the name and before any order count: a "no" after an order is about that.
    """
    said: set[str] = set()
    has_said_more = False
    for part in parts:
        if part.orders or part.is_below_name:
            break
        if part.command or part.is_spoken or (part.passage.may_continue and has_said_more):
            continue
        rest: list[Clause] = []
        for index, clause in enumerate(part.clauses):
            found = _answers_in(clause, is_asked)
            if found is not None and (found == {"yes"} or not has_said_more):
                said |= found
                rest += [clause] if clause.kinds <= COURTESIES and not found else []
            elif Kind.TERM in clause.kinds:
                part.clauses = [*rest, *part.clauses[index:]] if said else part.clauses
                return said
            else:
                rest.append(clause)
                has_said_more = True
        part.clauses = rest if said else part.clauses
    return said


def _answers_in(clause: Clause, is_asked: bool) -> set[str] | None:
    """The answers that the clause consists of. None if it says anything else."""
    said = [(word, token.kind) for token in clause.tokens for word in token.said.split()]
    said = [(word, kind) for word, kind in said if word != '"']
    found = set()
    for index, entry in listed_in("answers").entries([word for word, _ in said]):
        if entry and (is_asked or said[index][0] in plain_answers()):
            found.add(entry.term)
        elif said[index][1] not in COURTESIES:
            return None
    return None if "?" in clause.end else found - {"padding"}


def settled(said: set[str], parts: Sequence[Part], scene: Scene) -> Answer | None:
    """The mail's answer, if it is plain. A yes to something grave needs every word known."""
    is_final = scene.confirms and any(map(_is_grave, scene.asked))
    if "no" in said:
        return None if said & {"yes", "send"} else "no"
    unknown = [part for part in parts if not part.is_known]
    beside = [part for part in unknown if not part.is_signature]
    if not said or (unknown and is_final) or (beside and said == {"ok"}):
        return None
    if _show_doubt(beside):
        return None
    return "send" if "send" in said else "yes"


def agrees(said: set[str], parts: Sequence[Part]) -> bool:
    """Whether the mail says yes and shows no doubt. A mere "ok" does not count."""
    beside = [part for part in parts if not (part.is_known or part.is_signature)]
    return bool(said & {"yes", "send"}) and "no" not in said and not _show_doubt(beside)


def _show_doubt(parts: Sequence[Part]) -> bool:
    clauses = [clause for part in parts for clause in part.clauses]
    return any(c.kinds & _HESITANT or "?" in c.end for c in clauses)


def _is_grave(instruction: Instruction) -> bool:
    """Whether it changes a running game, or needs a yes in any case. An invitation does neither."""
    return instruction.command.role is Role.PLAYING or instruction.command.need is Need.YES
