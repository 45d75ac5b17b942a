"""What a turn did and why the game ended, in words."""

from pbem.games.classics.go.groups import in_order, without
from pbem.games.classics.go.orders import AGREE, PASS, RESUME
from pbem.games.classics.go.position import MOST_RESUMES, Position
from pbem.rules import joined, msg, plural


def effect(before: Position, after: Position) -> str:
    """What a turn does that its orders do not say. It may be empty."""
    move = after.moves[-1]
    if move == RESUME and after.disputed:
        return msg(
            "Play goes on for the last time. After the next two passes, every stone that has not "
            "been captured is alive."
        )
    if move == RESUME:
        goes_on = msg("Play goes on, and the other player moves first.")
        count = msg(
            "That was resumption {n} of {most}.", n=after.moves.count(RESUME), most=MOST_RESUMES
        )
        return joined([goes_on, count])
    if before.is_counting and not after.is_over:
        marked = plural(
            "{n} stone is marked as dead.", "{n} stones are marked as dead.", len(after.dead)
        )
        revived = after.one_of_each(before.dead - after.dead)
        change = msg("No longer marked: {points}.", points=revived) if revived else None
        return joined(
            [None if move == AGREE else marked, change, after.count.in_words(is_final=False)]
        )
    if move == PASS and after.is_counting:
        return msg("Both players have passed, so the counting begins.")
    if move == PASS and after.disputed and not after.is_over:
        warning = msg("A second pass would end the game, with every stone counted as alive.")
        return joined([warning, after.count.in_words(is_final=False)])
    if taken := in_order(without(before.stones, after.stones)):
        return plural(
            "Captures {n} stone: {points}.", "Captures {n} stones: {points}.", len(taken),
            points=taken,
        )  # fmt: skip
    return ""


def ending(position: Position) -> str:
    if position.is_repetition:
        return msg("The last move repeated an earlier position, which is a draw.")
    if position.answers:
        why = msg("Both players passed, and agreed on the dead stones.")
    elif position.passes == 2:
        why = msg("Both players passed.")
    else:
        why = msg("The game reached its limit of {moves} moves.", moves=len(position.moves))
    return joined([why, position.count.in_words(is_final=True)])
