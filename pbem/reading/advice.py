"""What to tell a player whose order was seen and not played."""

from pbem.reading.judge import Judge
from pbem.reading.kinds import Kind
from pbem.reading.turns import Verdict
from pbem.text.messages import joined, msg

_MOST_NAMED = 5
_TALK = msg("That reads as talk about a turn, and not as your turn.")
_WHY = {
    Kind.QUESTION: msg("That reads as a question, and not as your turn."),
    Kind.DENIAL: msg("That reads as a turn that you do not want."),
    Kind.PLAN: msg('That reads as a plan for later. To play ahead, put "queue" before it.'),
    Kind.CONDITION: msg("That comes with a condition, which the server cannot judge."),
    Kind.RIVAL: msg("That can be read as more than one turn."),
    Kind.RETRACTION: msg("You seem to take that turn back."),
}


def advice_on(verdict: Verdict, judge: Judge) -> str:
    """Why nothing was played, and what to type."""
    legal = [turn for turn in verdict.turns if judge.is_legal(turn)]
    named = [
        msg('"{orders}"', orders=", ".join(turn)) for turn in (legal or verdict.turns)[:_MOST_NAMED]
    ]
    why = _WHY.get(verdict.mood, _TALK) if verdict.mood else None
    if len(legal) == 1:
        return joined(
            [why, msg("To play {turn}, send just that, without the quotes.", turn=named[0])]
        )
    if legal:
        why = why or msg("That leaves something open.")
        return joined(
            [why, msg("Send just the turn that you want, such as: {turns}.", turns=named)]
        )
    if len(named) == 1:
        fault = msg("It reads as {turn}, which is not a whole, legal turn now.", turn=named[0])
    else:
        fault = msg("It does not make a whole, legal turn.")
    return joined([why, fault, an_example(judge)])


def an_example(judge: Judge) -> str | None:
    turn = judge.example()
    shown = msg('A legal turn would be: "{turn}"', turn=turn or "")
    why = msg("That example only shows the form. It is picked at random.")
    return joined([shown, why], "\n") if turn else None
