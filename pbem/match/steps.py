"""Following a turn step by step, from the mover's own view, which can show no secret."""

from collections.abc import Sequence

from pbem.errors import Refusal
from pbem.match.match import Match
from pbem.rules import Progress, Step
from pbem.text.messages import msg

MOST_STEPS = 40


def walk(
    match: Match, seat: int, orders: Sequence[str]
) -> tuple[list[str], Progress, Progress | None]:
    """Take the orders while each is an offered step.

    Returns those, the progress made, and the progress before the last of them.
    """
    taken: list[str] = []
    progress, before = progress_after(match, seat, taken), None
    for order in orders:
        if all(step.order != order for step in progress.steps):
            break
        taken.append(order)
        progress, before = progress_after(match, seat, taken), progress
    return taken, progress, before


def progress_after(match: Match, seat: int, taken: Sequence[str]) -> Progress:
    """The steps that may follow. Without `Rules.steps`, each choice is a turn of one step."""
    if match.over:
        raise Refusal(msg("The game is over."))
    table, hand = match.table, match.hand(seat)
    if progress := match.rules.steps(table, hand, tuple(taken)):
        return progress
    choices = dict(match.rules.choices(table, hand))
    if taken:
        return Progress("", (), True, [choices[taken[0]]])
    return Progress(msg("Choose your turn."), [Step(*choice) for choice in choices.items()], False)


def as_turn(match: Match, taken: Sequence[str]) -> str:
    """The steps as the log would spell them."""
    return ", ".join(match.read_orders(", ".join(taken))) if taken else ""
