"""Writing the public pages as files, for any host of static pages."""

import hashlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from pbem.errors import BadInput, PbemError, TryLater
from pbem.match import file
from pbem.render.export import replay_page
from pbem.render.webpage import GENERATOR
from pbem.rules.registry import working_rulesets
from pbem.tournaments.table import Tournaments
from pbem.web import club
from pbem.web.cards import small_board
from pbem.web.game import game_page
from pbem.web.players import all_histories, player_page, player_pages
from pbem.web.site import Site, committed
from pbem.web.tournaments import tournament_page

_PATTERNS = (
    "index.html",
    "ratings.html",
    "games-*.html",
    "boards/*.jpg",
    "games/*.html",
    "players/*.html",
    "replays/*.html",
    "rules/*.html",
    "tournaments/*.html",
)
_OF_A_GAME = "games/{}.html", "replays/{}.html", "boards/{}.jpg"


class Written(NamedTuple):
    games: int
    faults: list[str]  # Of the games that were left as they were.


def write_site(
    site: Site, folder: Path, config: Path, track: Callable[[list[str]], Iterable[str]] = iter
) -> Written:
    """Bring the folder up to date. Only pages that we wrote are ever replaced or removed."""
    _check_apart(site, folder, config)
    language, faults = site.settings.language, []
    with site.look() as tx:
        tournaments = Tournaments(tx.store).names()
        names, lost = tx.store.games.names(), tx.store.roster.orphans()
        players, ratings = player_pages(tx.store), all_histories(tx.store)
        listed = len(names) - len(tx.store.archive.names())
    if lost:  # Their pages would be removed.
        raise PbemError(f'The database has lost the game {lost[0]}. Run "pbem status".')
    numbers = range(1, max(0, listed - 1) // club.GAMES_A_PAGE + 2)
    pages = {club.index_file(n): club.index_page(site, language, n) for n in numbers}
    pages["ratings.html"] = club.ratings_page(site, language)
    for ruleset in working_rulesets():
        pages[f"rules/{ruleset}.html"] = club.rules_page(site, language, ruleset)
    pages |= {
        f"tournaments/{tournament}.html": tournament_page(site, language, tournament)
        for tournament in tournaments
    }
    pages |= {
        f"players/{page}.html": player_page(site, language, page, ratings) for page in players
    }
    of_games = [form.format(name) for name in names for form in _OF_A_GAME]
    wanted = {folder / path for path in (*pages, *of_games)}
    try:
        if foreign := sorted(path for path in wanted if path.exists() and not _is_ours(path)):
            raise BadInput(
                f"{foreign[0]} is not a page of pbem's. Move it, or name another folder."
            )
        for name in track(names):
            try:
                _write_game(site, folder, name)
            except (TryLater, OSError):
                raise
            except Exception as error:
                cause = error if isinstance(error, PbemError) else repr(error)
                faults.append(f"{name} was left out: {cause}")
        for path, page in pages.items():
            _write(folder / path, page)
        for old in [path for pattern in _PATTERNS for path in folder.glob(pattern)]:
            if old not in wanted and _is_ours(old):
                old.unlink()
    except (FileExistsError, NotADirectoryError, PermissionError) as error:
        raise BadInput(f"{error.filename}: cannot be written: {error.strerror}.") from None
    return Written(len(names) - len(faults), faults)


def _check_apart(site: Site, folder: Path, config: Path) -> None:
    settings, public = site.settings, folder.resolve()
    for private in (config, settings.data_dir, settings.games_dir, settings.maildir or config):
        secret = Path(private).resolve()
        if secret.is_relative_to(public) or public.is_relative_to(secret):
            raise BadInput(
                f"{folder} overlaps {secret}, which must never be published. Name another folder."
            )


def _write_game(site: Site, folder: Path, name: str) -> None:
    """Write a game's page and its replay. A hash in the replay spares drawing it again."""
    language = site.settings.language
    _write(
        folder / "games" / f"{name}.html", page := game_page(site, language, name, is_live=False)
    )
    with site.look() as tx:
        match = committed(tx, name)
    stamp = f"\n<!-- {hashlib.sha256(file.encode(match.game) + page.encode()).hexdigest()} -->\n"
    path = folder / "replays" / f"{name}.html"
    if not (path.exists() and path.read_bytes().endswith(stamp.encode())):
        if board := small_board(match):
            _write(folder / "boards" / f"{name}.jpg", board)
        _write(path, replay_page(site.templates, match, language, site.settings.name) + stamp)


def _is_ours(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as page:
        return GENERATOR.encode() in page.read(1000)


def _write(path: Path, page: str | bytes) -> None:
    """Replace a page atomically. One that has not changed is left alone, and keeps its date."""
    data = page.encode() if isinstance(page, str) else page
    if path.exists() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.tmp")
    draft.write_bytes(data)
    draft.replace(path)
