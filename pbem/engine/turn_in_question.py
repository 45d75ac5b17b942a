"""A turn that we have asked about. If the time runs out, it is played in place of a timeout."""

from msgspec.structs import replace

from pbem.engine.changes import record
from pbem.engine.transaction import Transaction
from pbem.errors import Refusal
from pbem.match import play
from pbem.match.match import Match
from pbem.store.questions import Asked, Question
from pbem.text.messages import joined, msg, unpack


def standing(tx: Transaction, game: str, address: str) -> Asked | None:
    """The open question about the turn that this person now owes."""
    return tx.store.questions.about_turn(address, tx.store.seats.tokens(game).get(address))


def withdraw(tx: Transaction, asked: Asked) -> None:
    """Keep the question open, but stop a timeout from playing its turn."""
    tx.store.questions.put(asked.id, replace(asked.question, turn=None))


def worded(question: Question) -> str:
    """The question as it was put, and what follows if it is not answered."""
    text = unpack(question.text) or joined((f'"{line}"' for line in question.yes), "\n")
    then = msg(
        'If your time runs out before you answer, "{orders}" is played. A "no" prevents that.',
        orders=question.turn or "",
    )
    return joined([text, then if question.turn and not question.needs_yes else None], "\n")


def repeated(asked: Asked) -> str:
    return joined([msg("This question is still open:"), worded(asked.question)], "\n")


def play_it(tx: Transaction, match: Match, seat: int, asked: Asked) -> bool:
    """Play the turn that was asked about, as the time has run out.

    Returns False if only a yes may play it, or the rules no longer take it.
    """
    if asked.question.needs_yes:
        return False
    orders = asked.question.turn or ""
    tx.store.questions.close(asked.id)
    try:
        played = play.play(match, seat, match.read_orders(orders), "player", tx.occasion)
    except Refusal:
        return False
    record(tx, played.with_seat(seat, missed=0))
    text = msg('Your time ran out, so "{orders}" was played, as our question said.', orders=orders)
    tx.tell(asked.address, match.name, text)
    return True
