"""Ranking absent players last, so that they never gain from the bot's turns in their seat."""

from pbem.match.match import Match

_BY_A_PERSON = ("player", "queue", "gm")
_BY_THE_BOT = ("timeout", "bot")


def has_played(match: Match, number: int) -> bool:
    """Whether the person in this seat has chosen any of its turns."""
    return any(entry.by in _BY_A_PERSON for entry in match.turns_of(number))


def with_absentees_last(match: Match) -> Match:
    """If the game has just ended, mark the seats that come last for their player's absence.

    The mark is stored, so that no later change to this rule can alter a finished game's result.
    """
    for number, seat in match.seats.items() if match.over else ():
        if not seat.bot and seat.resigned is None:
            is_absent = seat.away or (not match.game.ended and _is_mostly_the_bots(match, number))
            match = match.with_seat(number, forfeit="absence" if is_absent else None)
    return match


def _is_mostly_the_bots(match: Match, number: int) -> bool:
    """Whether the bot played more of the seat's turns than its person did.

    Without this check, someone could return for the last turn of a game that the bot has won.
    """
    authors = [entry.by for entry in match.turns_of(number)]
    return sum(by in _BY_THE_BOT for by in authors) > sum(by in _BY_A_PERSON for by in authors)
