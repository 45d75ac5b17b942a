"""The turns that a ruleset chooses for a seat, from what that seat may know."""

from pbem.errors import BadInput, Refusal
from pbem.match.match import Match
from pbem.match.view import seen_turns
from pbem.rules import Dice, ProgramFailed, SealedRules
from pbem.text.messages import msg
from pbem.text.names import one_line
from pbem.text.spelling import not_one_of

_QUICK = "quick"
LEVELS = (_QUICK, "hard")


class EngineFailed(Refusal):
    """An outside program hung or died, as it probably will in other games."""


def read_level(text: str) -> str | None:
    """Read a bot's level. Returns None for the quick bot."""
    if (level := text.strip().lower()) not in LEVELS:
        raise BadInput(not_one_of("bot level", text, LEVELS))
    return None if level == _QUICK else level


def bot_turn(match: Match, seat: int | None = None, level: str | None = None) -> str:
    """The bot's turn for a seat, by default the first to move.

    A ruleset that lacks the level uses its usual bot.
    """
    if match.is_umpired:
        return ""
    if match.to_move is None:
        raise Refusal(msg("The game is over."))
    seat = seat or match.to_move
    table, hand, dice = match.table, match.hand(seat), _dice(match, seat)
    if level and level in match.rules.bot_levels:
        try:
            return match.rules.bot_at_level(level, table, hand, seen_turns(match, seat), dice)
        except Exception as error:  # It may be a plug-in's, or an outside engine.
            cause = one_line(f"{type(error).__name__}: {error}")[:300]
            kind = EngineFailed if isinstance(error, ProgramFailed) else Refusal
            raise kind(msg("The hard bot failed: {cause}", cause=cause)) from None
    return match.rules.bot(table, hand, dice)


def late_turn(match: Match, seat: int) -> str:
    """The turn for a seat whose time ran out.

    It is never the hard bot's, so lateness cannot pay.
    """
    if isinstance(match.rules, SealedRules):
        return match.rules.default_orders(match.table, match.hand(seat), _dice(match, seat))
    return bot_turn(match, seat)


def _dice(match: Match, seat: int) -> Dice:
    return Dice(match.secret.seed, f"bot:{match.turn}" + f":{seat}" * match.is_sealed)
