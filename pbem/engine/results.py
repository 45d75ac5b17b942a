"""How games came out, and the Elo ratings that follow from those results alone."""

from collections.abc import Mapping
from typing import NamedTuple

from pbem.engine.transaction import Transaction
from pbem.match.absence import has_played
from pbem.match.match import Match
from pbem.store.results import Placing, Rating
from pbem.store.store import Store
from pbem.text.messages import msg


def store_result(tx: Transaction, old: Match | None, match: Match) -> None:
    """Add, correct or take back the game's result. `old` is the game before this change."""
    results, ruleset, placing = tx.store.results, match.game.ruleset, placing_of(match)
    if old and old.over and placing_of(old) == placing:
        return  # The stored one may know better, as after a change of address.
    if stored := results.find(match.name):
        if stored == placing:
            return
        before = _rounded(tx.store, ruleset) if placing else {}
        results.change(match.name, placing)
        after = _rounded(tx.store, ruleset) if placing else {}
        changes = {a: (before[a], after[a]) for a in stored.sides if a in before and a in after}
    elif placing:
        changes = rate(tx.store, ruleset, placing)
        results.add(match.name, ruleset, tx.now, placing)
    for address in placing.places if placing else ():
        if placing and (text := _news(match, placing, changes.get(address))):
            tx.tell(address, match.name, text)


def _rounded(store: Store, ruleset: str) -> dict[str, int]:
    return {rating.address: round(rating.value) for rating in ratings_of(store, ruleset)}


def placing_of(match: Match) -> Placing | None:
    """The people's places in the game, or None unless it has a result and a person in it."""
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


START = 1500
_MOST_GAINED = 32  # In one game.


def ratings_of(store: Store, ruleset: str) -> list[Rating]:
    """The ruleset's ratings, best first, without forgotten people. It writes nothing."""
    ratings = store.results.ratings(ruleset) or _from_all_results(store, ruleset)
    ratings = [each for each in ratings if not store.people.get(each.address).forgotten]
    return sorted(ratings, key=lambda rating: (-rating.value, -rating.games, rating.address))


def rate(store: Store, ruleset: str, placing: Placing) -> dict[str, tuple[int, int]]:
    """Update the ratings for a result that is yet to be stored.

    Returns each person's rating before and after.
    """
    if not is_rated(placing):
        return {}
    results = store.results
    if not results.has_ratings(ruleset):
        results.put_ratings(ruleset, _from_all_results(store, ruleset))
    before = {rating.address: rating for rating in results.ratings(ruleset, placing.sides)}
    results.put_ratings(ruleset, after := _after(placing, before))
    return {
        new.address: (round(_rating(new.address, before).value), round(new.value)) for new in after
    }


def is_rated(placing: Placing) -> bool:
    """Whether people met on different sides."""
    return len(set(placing.sides.values())) > 1


class Point(NamedTuple):
    at: float
    value: float


def histories(store: Store, ruleset: str) -> dict[str, list[Point]]:
    """Each person's rating after each of their rated games."""
    ratings, points = dict[str, Rating](), dict[str, list[Point]]()
    for at, placing in zip(store.results.moments(ruleset), store.results.of(ruleset), strict=True):
        for rating in _after(placing, ratings) if is_rated(placing) else ():
            ratings[rating.address] = rating
            points.setdefault(rating.address, []).append(Point(at, rating.value))
    return points


def _from_all_results(store: Store, ruleset: str) -> list[Rating]:
    ratings: dict[str, Rating] = {}
    for placing in filter(is_rated, store.results.of(ruleset)):
        for rating in _after(placing, ratings):
            ratings[rating.address] = rating
    return list(ratings.values())


def _rating(address: str, ratings: Mapping[str, Rating]) -> Rating:
    return ratings.get(address) or Rating(address, START)


def _after(placing: Placing, ratings: Mapping[str, Rating]) -> list[Rating]:
    """The ratings after one game.

    Each person is scored against each rival, and a side is as strong as the mean of its people.
    """
    places, sides, is_draw = placing
    before = [_rating(address, ratings) for address in sides]
    values: dict[int, list[float]] = {}
    for rating in before:
        values.setdefault(sides[rating.address], []).append(rating.value)
    strength = {side: sum(own) / len(own) for side, own in values.items()}
    after = []
    for address, value, games, wins, draws in before:
        side, place = sides[address], places[address]
        surprises = [
            _score(place, places[rival])
            - 1 / (1 + 10 ** ((strength[other] - strength[side]) / 400))
            for rival, other in sides.items()
            if other != side
        ]
        value += _MOST_GAINED * sum(surprises) / len(surprises)
        won, drew = place == 1 and not is_draw, place == 1 and is_draw
        after.append(Rating(address, value, games + 1, wins + won, draws + drew))
    return after


def _score(place: int, rivals: int) -> float:
    return 0.5 if place == rivals else float(place < rivals)
