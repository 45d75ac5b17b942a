"""What someone is told when they get a seat: by whom, on what terms, and what the game is about."""

from collections.abc import Mapping, Sequence

from pbem.engine.notices import Notice
from pbem.match.match import Match
from pbem.match.record import Seat, Timing
from pbem.rules.registry import ruleset
from pbem.text.messages import joined, msg


def terms(seats: Sequence[Seat], timing: Timing, options: Mapping[str, str], rated: bool) -> str:
    chosen = [f"{key}={value}" for key, value in options.items()]
    lines = [
        msg("Players: {names}.", names=[_introduced(seat) for seat in seats]) if seats else None,
        timing.terms,
        msg("Options: {options}.", options=chosen) if chosen else None,
        None if rated else msg("The game is not rated."),
    ]
    return joined(lines, "\n")


def _introduced(seat: Seat) -> str:
    return msg("{name} (the hard bot)", name=seat.name) if seat.level == "hard" else seat.name


def how_to_win(name: str) -> str | None:
    lines = ruleset(name).aim
    return joined([msg("THE AIM OF THE GAME"), *lines], "\n") if lines else None


def welcome(match: Match, seat: Seat, why: str) -> Notice:
    """A seat's first mail. `why` is a sentence that says who seated them."""
    game = match.game
    how = msg(
        "You play by replying to these mails. If you do not want to play, reply "
        '"resign". For a person\'s help, reply "gm" followed by your question.'
    )
    opening = joined([why, terms(game.seats, match.timing, game.options, game.rated)], "\n")
    text = joined([opening, how_to_win(game.ruleset), how], "\n\n")
    is_waiting = not match.over and match.seat_of(seat.address) not in match.movers
    subject = msg("Welcome to {title}", title=match.rules.title) if is_waiting else None
    return Notice(seat.address or "", match.name, text, subject, for_digest=opening)
