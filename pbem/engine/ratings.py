"""Elo ratings. They follow from the results alone, so a rewind takes its game's change back."""

from collections.abc import Mapping

from pbem.store.results import Placing, Rating
from pbem.store.store import Store

START = 1500
_MOST_GAINED = 32  # In one game.


def ratings_of(store: Store, ruleset: str) -> list[Rating]:
    """Best first, without those who were forgotten. It writes nothing."""
    ratings = store.results.ratings(ruleset) or _from_all_results(store, ruleset)
    ratings = [each for each in ratings if not store.people.get(each.address).forgotten]
    return sorted(ratings, key=lambda rating: (-rating.value, -rating.games, rating.address))


def rate(store: Store, ruleset: str, placing: Placing) -> dict[str, tuple[int, int]]:
    """Count a result that is yet to be stored. Returns each person's rating before and after."""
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


def _from_all_results(store: Store, ruleset: str) -> list[Rating]:
    ratings: dict[str, Rating] = {}
    for placing in filter(is_rated, store.results.of(ruleset)):
        for rating in _after(placing, ratings):
            ratings[rating.address] = rating
    return list(ratings.values())


def _rating(address: str, ratings: Mapping[str, Rating]) -> Rating:
    return ratings.get(address) or Rating(address, START)


def _after(placing: Placing, ratings: Mapping[str, Rating]) -> list[Rating]:
    """Each person is held against each rival, with a side as strong as its people's mean."""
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
