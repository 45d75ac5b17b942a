"""A player's page, with their games and their ratings over time."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pbem.engine.results import START, Point, histories
from pbem.members.membership import name_of
from pbem.rules.registry import working_rulesets
from pbem.store.store import Store
from pbem.text.times import day_of
from pbem.web.cards import card_of
from pbem.web.site import NoSuchPage, Site

_MOST_GAMES = 100
WIDTH, HEIGHT = 320, 110  # Of a chart's plot.
Histories = Mapping[str, Mapping[str, Sequence[Point]]]  # By a ruleset's title, and by address.


class Chart(NamedTuple):
    title: str
    rating: int
    games: int
    line: str  # The points of an SVG polyline.
    lowest: int
    highest: int
    first: str
    last: str


def page_of(store: Store, address: str) -> str | None:
    """The name of a person's page, which does not give their address away."""
    if store.people.get(address).forgotten:
        return None
    return _page_of(store.meta.get("opened", float), address)


def _page_of(salt: float | None, address: str) -> str:
    return hashlib.sha256(f"{salt!r} {address}".encode()).hexdigest()[:12]


def player_pages(store: Store) -> dict[str, str]:
    """The address of everyone who has had a seat, by their page's name."""
    salt, people = store.meta.get("opened", float), store.seats.players()
    return {_page_of(salt, each): each for each in people if not store.people.get(each).forgotten}


def all_histories(store: Store) -> Histories:
    return {rules.title: histories(store, name) for name, rules in working_rulesets().items()}


def player_page(site: Site, language: str, page: str, known: Histories | None = None) -> str:
    """`known` spares the pages of a whole site from each working out the ratings again."""
    with site.look() as tx:
        if (address := player_pages(tx.store).get(page)) is None:
            raise NoSuchPage
        name, games = (
            name_of(tx.store.people.get(address)),
            tx.store.games.latest_of(address, _MOST_GAMES),
        )
        cards = [card_of(tx, listing) for listing in games]
        ratings = all_histories(tx.store) if known is None else known
    zone = site.settings.timezone
    charts = [_chart(title, own[address], zone) for title, own in ratings.items() if address in own]
    return site.page("player", language, "../", player=name, cards=cards, charts=charts)


def _chart(title: str, points: Sequence[Point], zone: str) -> Chart:
    values = [START, *(round(point.value) for point in points)]
    lowest, highest = min(values), max(values)
    line = " ".join(
        f"{WIDTH * n / len(points):.1f},{HEIGHT * (highest - value) / max(1, highest - lowest):.1f}"
        for n, value in enumerate(values)
    )
    first, last = day_of(points[0].at, zone), day_of(points[-1].at, zone)
    return Chart(title, values[-1], len(points), line, lowest, highest, first, last)
