"""A tournament's page, and its card on the club's front page."""

from typing import NamedTuple

from pbem.store.store import Store
from pbem.tournaments import crosstable, words
from pbem.tournaments.standings import figure, standings
from pbem.tournaments.table import Tournaments
from pbem.web.site import NoSuchPage, Site

_MOST_CARDS = 40


class Card(NamedTuple):
    name: str
    kind: str
    stage: str


def cards(store: Store) -> list[Card]:
    tournaments = sorted(
        Tournaments(store).all(), key=lambda tournament: tournament.state in ("over", "off")
    )
    return [
        Card(tournament.name, words.kind(tournament), words.stage(tournament))
        for tournament in tournaments[:_MOST_CARDS]
    ]


def tournament_page(site: Site, language: str, name: str) -> str:
    with site.look() as tx:
        tournament = Tournaments(tx.store).find(name)
    if tournament is None:
        raise NoSuchPage
    table = standings(tournament)
    rounds = [
        (
            number,
            [(f.game, words.outcome(tournament, f)) for f in each.fixtures],
            words.idle(tournament, each),
        )
        for number, each in enumerate(tournament.rounds, 1)
    ]
    return site.page(
        "tournament",
        language,
        "../",
        card=Card(tournament.name, words.kind(tournament), words.stage(tournament)),
        is_open=tournament.state == "open",
        has_tiebreak=tournament.format != "knockout",
        verdict=words.verdict(tournament, table),
        rows=[(r, figure(r.points), figure(r.tiebreak), words.remark(r)) for r in table],
        crosstable=crosstable.rows(tournament) if tournament.rounds else [],
        rounds=rounds[::-1],
    )
