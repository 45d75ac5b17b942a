"""Lines as a score sheet has them, in a game that lets players repeat earlier moves."""

import re
from collections.abc import Sequence

from pbem.mail.read.lines import Line, normalise
from pbem.reading.judge import Judge
from pbem.text.languages import any_of


def as_sheet(lines: Sequence[Line], judge: Judge) -> list[Line]:
    """Rejoin moves with their numbers, and "Your move: e4" with "My move: e5" below it."""
    found: list[Line] = []
    for line in lines:
        theirs = found and _after("your_move", found[-1].text)
        own = theirs and _after("my_move", line.text)
        if own and judge.orders(text := f"{theirs}, {own}"):
            found[-1] = found[-1]._replace(text=text, plain=normalise(text))
        elif line.number and judge.orders(text := line.number + line.text):
            found.append(line._replace(text=text, plain=normalise(text)))
        else:
            found.append(line)
    return found


def _after(label: str, text: str) -> str | None:
    """What follows the label, with a move's number attached so that it is no list's bullet."""
    found = re.fullmatch(rf"(?i)(?:{any_of(label)}):? (.+)", text)
    return re.sub(r"^([0-9]+\.) ", r"\1", found[1]) if found else None
