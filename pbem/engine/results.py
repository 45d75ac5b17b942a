"""Storing how a game came out, and telling its players what that does to their ratings."""

from pbem.engine.ratings import is_rated, rate
from pbem.engine.transaction import Transaction
from pbem.match.absence import has_played
from pbem.match.match import Match
from pbem.store.results import Placing
from pbem.text.messages import msg


def store_result(tx: Transaction, old: Match | None, match: Match) -> None:
    """Add, correct or take back the game's result. `old` is the game before this change."""
    results, ruleset, placing = tx.store.results, match.game.ruleset, placing_of(match)
    if old and old.over and placing_of(old) == placing:
        return  # The stored one may know better, as after a change of address.
    if stored := results.find(match.name):
        if stored != placing:
            results.change(match.name, placing)
    elif placing:
        changes = rate(tx.store, ruleset, placing)
        results.add(match.name, ruleset, tx.now, placing)
        for address in placing.places:
            if text := _news(match, placing, changes.get(address)):
                tx.tell(address, match.name, text)


def placing_of(match: Match) -> Placing | None:
    """None unless the game has a result and a person in it."""
    result, ranks = match.result, match.places()
    people = {seat.address: n for n, seat in match.seats.items() if seat.address and n in ranks}
    if not (result and people):
        return None
    side = {seat: min(team) for team in result.teams for seat in team}
    rated = {a: n for a, n in people.items() if match.game.rated and has_played(match, n)}
    return Placing(
        places={address: ranks[seat] for address, seat in people.items()},
        sides={address: side.get(seat, seat) for address, seat in rated.items()},
        is_draw=result.kind == "draw",
    )


def _news(match: Match, placing: Placing, change: tuple[int, int] | None) -> str | None:
    if change:
        before, after = change
        return msg(
            "Your rating in {title} is now {rating} ({change}).",
            title=match.rules.title,
            rating=after,
            change=f"{after - before:+}",
        )
    was_to_count = match.game.rated and len(placing.places) > max(1, len(placing.sides))
    if not was_to_count:
        return None
    if is_rated(placing):
        return msg("You played no turn, so your rating is unchanged.")
    return msg("This game is not rated, as someone played no turn in it.")
