"""The pages about the whole club: its games, its ratings and the rules."""

from typing import NamedTuple

from markdown_it import MarkdownIt
from markupsafe import Markup

from pbem.engine.results import START, ratings_of
from pbem.engine.transaction import Transaction
from pbem.lobbies.table import Lobbies
from pbem.rules.registry import working_rulesets
from pbem.text.names import default_name
from pbem.web.cards import card_of
from pbem.web.players import page_of
from pbem.web.site import NoSuchPage, Site
from pbem.web.tournaments import cards

GAMES_A_PAGE = 100
_MOST_RATED = 200


class Rated(NamedTuple):
    name: str
    rating: int
    wins: int
    draws: int
    games: int
    page: str | None


def index_file(number: int) -> str:
    return "index.html" if number == 1 else f"games-{number}.html"


def index_page(site: Site, language: str, number: int = 1) -> str:
    with site.look() as tx:
        games = tx.store.games.page((number - 1) * GAMES_A_PAGE, GAMES_A_PAGE + 1)
        listed = [card_of(tx, listing) for listing in games[:GAMES_A_PAGE]]
        lobbies = Lobbies(tx.store).all()[:GAMES_A_PAGE] if number == 1 else []
        tournaments = cards(tx.store) if number == 1 else []
    if number > 1 and not games:
        raise NoSuchPage
    return site.page(
        "index",
        language,
        cards=listed,
        lobbies=[lobby for lobby in lobbies if len(lobby.seats) < lobby.size],
        tournaments=tournaments,
        titles={name: rules.title for name, rules in working_rulesets().items()},
        earlier=index_file(number - 1) if number > 1 else None,
        later=index_file(number + 1) if len(games) > GAMES_A_PAGE else None,
    )


def ratings_page(site: Site, language: str) -> str:
    with site.look() as tx:
        tables = [(rules.title, _rated(tx, name)) for name, rules in working_rulesets().items()]
    return site.page("ratings", language, tables=[t for t in tables if t[1]], start=START)


def _rated(tx: Transaction, ruleset: str) -> list[Rated]:
    return [
        Rated(
            tx.store.people.get(rating.address).name or default_name(rating.address),
            round(rating.value),
            rating.wins,
            rating.draws,
            rating.games,
            page_of(tx.store, rating.address),
        )
        for rating in ratings_of(tx.store, ruleset)[:_MOST_RATED]
    ]


def rules_page(site: Site, language: str, ruleset: str) -> str:
    if (rules := working_rulesets().get(ruleset)) is None:
        raise NoSuchPage
    parser = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    tokens = parser.parse(site.templates.rules_page(ruleset, language))
    for token in tokens:
        token.attrs.pop("style", None)  # A column's alignment, which the policy would refuse.
    text = Markup(parser.renderer.render(tokens, parser.options, {}))
    return site.page("rules", language, "../", title=rules.title, text=text)
