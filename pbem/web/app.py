"""Serving the pages over HTTP. Every route is a GET, and the work of each is bounded."""

import hashlib
import logging
import re
import sqlite3
import threading
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable, Sequence

import anyio
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from pbem.engine.keys import label_of
from pbem.errors import TryLater
from pbem.match import file
from pbem.render.catalogue import languages
from pbem.render.export import replay_page
from pbem.render.webpage import policy_of
from pbem.web import club
from pbem.web.cards import small_board
from pbem.web.game import game_page, stamp_of
from pbem.web.players import player_page
from pbem.web.site import NoSuchPage, Site, committed
from pbem.web.taps import Taps
from pbem.web.tournaments import tournament_page

_LONGEST_ADDRESS = 4000
_KEPT_CHARACTERS = 32_000_000
_RATINGS_AGE = 60  # Seconds.
_LINK = re.compile(r' href="[\w./-]+\.html(?=["#])')
_MOST_WAITING = 24  # For each lane.
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex, nofollow",
}
log = logging.getLogger(__name__)

Maker = Callable[[Request, str], str | bytes]  # From a request and a language, a page or a JPEG.


class _Lane:
    """A few threads with a short queue. Slow pages get their own lane and delay no others."""

    def __init__(self, threads: int, more: int = 0) -> None:
        self._limiter, self._more = anyio.CapacityLimiter(threads), threads + more
        self._inside = 0  # The limiter's own count lags when many come at once.

    async def run(self, make: Maker, request: Request, language: str) -> str | bytes:
        if self._inside >= _MOST_WAITING + self._more:
            raise HTTPException(503)
        self._inside += 1
        try:
            return await anyio.to_thread.run_sync(make, request, language, limiter=self._limiter)
        finally:
            self._inside -= 1


class _Kept:
    """A cache of the slow pages that were asked for last, limited by their total size."""

    def __init__(self) -> None:
        self._pages: OrderedDict[Hashable, str | bytes] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], str | bytes]) -> str | bytes:
        with self._lock:
            self._pages[key] = page = self._pages.pop(key, None) or make()
            while sum(map(len, self._pages.values())) > _KEPT_CHARACTERS:
                self._pages.popitem(last=False)
            return page


def build_app(site: Site, more: Sequence[Route] = ()) -> Starlette:
    quick, slow, small = (
        _Lane(2),
        _Lane(1),
        _Lane(1, club.GAMES_A_PAGE),
    )
    kept, boards = _Kept(), _Kept()

    def index(request: Request, language: str) -> str:
        number = request.path_params.get("number", 1)
        if not 0 < number < 10**6:
            raise NoSuchPage
        return club.index_page(site, language, number)

    def game(request: Request, language: str) -> str:
        taps = Taps.read(request.query_params.multi_items())
        return game_page(site, language, request.path_params["name"], taps)

    def stamp(request: Request, language: str) -> str:
        taps = Taps.read(request.query_params.multi_items())
        return stamp_of(site, request.path_params["name"], taps)

    def board(request: Request, language: str) -> str | bytes:
        with site.look() as tx:
            match = committed(tx, request.path_params["name"])
        key = hashlib.sha256(file.encode(match.game)).digest()
        if not (picture := boards.get(key, lambda: small_board(match) or b"")):
            raise NoSuchPage
        return picture

    def player(request: Request, language: str) -> str:
        return player_page(site, language, request.path_params["name"])

    def rules(request: Request, language: str) -> str:
        return club.rules_page(site, language, request.path_params["name"])

    def tournament(request: Request, language: str) -> str:
        return tournament_page(site, language, request.path_params["name"])

    def ratings(request: Request, language: str) -> str | bytes:
        key = "ratings", language, site.clock() // _RATINGS_AGE
        return kept.get(key, lambda: club.ratings_page(site, language))

    def replay(request: Request, language: str) -> str | bytes:
        with site.look() as tx:
            match = committed(tx, request.path_params["name"])
        key = hashlib.sha256(file.encode(match.game)).digest(), language
        return kept.get(
            key, lambda: replay_page(site.templates, match, language, site.settings.name)
        )

    async def refuse(request: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        page = site.page("plain", _language(site, request), status=error.status_code)
        return _answer(page, error.status_code, dict(error.headers or {}))

    pages = {
        "/": (index, quick),
        "/index.html": (index, quick),
        "/games-{number:int}.html": (index, quick),
        "/games/{name}.html": (game, quick),
        "/games/{name}.stamp": (stamp, quick),
        "/boards/{name}.jpg": (board, small),
        "/players/{name}.html": (player, slow),
        "/rules/{name}.html": (rules, quick),
        "/tournaments/{name}.html": (tournament, slow),
        "/ratings.html": (ratings, slow),
        "/replays/{name}.html": (replay, slow),
    }
    routes = [Route(path, _endpoint(site, *page)) for path, page in pages.items()]
    app = Starlette(
        routes=[*routes, Route("/robots.txt", _robots), *more],
        middleware=[Middleware(GZipMiddleware, compresslevel=1)],
        exception_handlers={HTTPException: refuse},
    )
    app.router.redirect_slashes = False
    return app


def _endpoint(site: Site, make: Maker, lane: _Lane) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        if len(request.scope["path"]) + len(request.scope["query_string"]) > _LONGEST_ADDRESS:
            raise HTTPException(414)
        try:
            page = await lane.run(make, request, _language(site, request))
            if isinstance(page, bytes):
                return Response(page, media_type="image/jpeg", headers=_HEADERS)
            return _answer(_keeping_its_language(page) if _chosen(request) else page)
        except HTTPException:
            raise
        except NoSuchPage:
            raise HTTPException(404) from None
        except Exception as error:  # The path holds no key, which is in the query.
            log.error("%r cannot be shown: %r", request.scope["path"], error)
            is_passing = isinstance(error, TryLater | sqlite3.OperationalError)
            raise HTTPException(503 if is_passing else 500) from None
        finally:
            while site.templates.faults:
                log.warning("%s", site.templates.faults.popitem()[1])

    return endpoint


def _keeping_its_language(page: str) -> str:
    """The page, with its own language in each link to another of ours."""
    found = re.search('<html lang="([^"]+)">', page[:200])
    return _LINK.sub(rf"\g<0>?lang={found[1]}", page) if found else page


async def _robots(request: Request) -> Response:
    return PlainTextResponse("User-agent: *\nDisallow: /\n", headers=_HEADERS)


def _answer(page: str, status: int = 200, more: dict[str, str] | None = None) -> Response:
    strict = {"Content-Security-Policy": f"{policy_of(page)}; frame-ancestors 'none'"}
    return HTMLResponse(page, status, _HEADERS | strict | (more or {}))


def _chosen(request: Request) -> str:
    """The language that the link names, itself or in its key."""
    label = label_of(request.query_params.get("key", ""))
    return label.language if label else request.query_params.get("lang", "")


def _language(site: Site, request: Request) -> str:
    """Choose the link's language, or the first of the browser's that we have, or the club's."""
    wanted = request.headers.get("accept-language", "")[:200].lower().split(",")
    wanted.insert(0, _chosen(request))
    codes, ours = (item.split(";")[0].split("-")[0].strip() for item in wanted), languages()
    return next((code for code in codes if code in ours), site.settings.language)
