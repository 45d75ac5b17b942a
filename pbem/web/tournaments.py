"""A tournament's page, and its card on the club's front page."""

from typing import NamedTuple

from pbem.store.store import Store
from pbem.tournaments import words
from pbem.tournaments.standings import standings
from pbem.tournaments.table import Tournaments
from pbem.web.site import NoSuchPage, Site

_MOST_CARDS = 40


class Card(NamedTuple):
    name: str
    kind: str
    stage: str


def cards(store: Store) -> list[Card]:
    cups = sorted(Tournaments(store).all(), key=lambda cup: cup.state in ("over", "off"))
    return [Card(cup.name, words.kind(cup), words.stage(cup)) for cup in cups[:_MOST_CARDS]]


def tournament_page(site: Site, language: str, name: str) -> str:
    with site.look() as tx:
        cup = Tournaments(tx.store).find(name)
    if cup is None:
        raise NoSuchPage
    table = standings(cup)
    rounds = [
        (number, [(f.game, words.outcome(cup, f)) for f in each.fixtures], words.idle(cup, each))
        for number, each in enumerate(cup.rounds, 1)
    ]
    return site.page(
        "tournament",
        language,
        "../",
        card=Card(cup.name, words.kind(cup), words.stage(cup)),
        is_open=cup.state == "open",
        has_tiebreak=cup.format != "knockout",
        verdict=words.verdict(cup, table),
        rows=[
            (r, words.figure(r.points), words.figure(r.tiebreak), words.remark(r)) for r in table
        ],
        rounds=rounds[::-1],
    )
