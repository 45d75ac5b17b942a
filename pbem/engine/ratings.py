"""Ratings, worked out from the results each time, so that a rewind takes its result back."""

from typing import NamedTuple

from pbem.store.store import Store


class Rating(NamedTuple):
    address: str
    value: float
    places: list[int]


def ratings_of(store: Store, ruleset: str) -> list[Rating]:
    """Best first."""
    from openskill.models import PlackettLuce, PlackettLuceRating

    model = PlackettLuce()
    rated: dict[str, PlackettLuceRating] = {}
    played: dict[str, list[int]] = {}
    for places in store.results.of(ruleset):
        if len(places) < 2:  # A game against bots alone.
            continue
        teams = [[rated.get(address) or model.rating()] for address in places]
        after = model.rate(teams, ranks=[float(place) for place in places.values()])
        for (address, place), (rating,) in zip(places.items(), after, strict=True):
            rated[address] = rating
            played.setdefault(address, []).append(place)
    ratings = (Rating(address, rated[address].ordinal(), played[address]) for address in rated)
    return sorted(ratings, key=lambda rating: -rating.value)
