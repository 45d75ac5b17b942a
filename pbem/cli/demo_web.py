"""`pbem demo --web`: the real pages, and two routes that stand in for the player's mail program."""

import socket
import sys
import threading
import webbrowser
from contextlib import closing
from pathlib import Path

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route

from pbem.cli.demo_mail import GAME, YOU, latest, text_of, write
from pbem.engine import keys
from pbem.server.server import Server
from pbem.settings import load_settings
from pbem.web.app import build_app
from pbem.web.serve import serve
from pbem.web.site import Site, committed
from pbem.web.taps import Taps

_LONGEST_TURN = 1000


def play_in_browser(config: Path, listener: socket.socket) -> None:
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/play"

    def announce() -> None:
        print(f"Play at {address}\nCtrl-C ends the demo.", flush=True)
        if sys.stdout.isatty():
            threading.Thread(target=_open_window, args=[address], daemon=True).start()

    serve(demo_app(config), listener, announce)


def _open_window(address: str) -> None:
    try:
        browser = webbrowser.get()
    except webbrowser.Error:
        return
    if type(browser) is not webbrowser.GenericBrowser:  # That kind would take over the terminal.
        browser.open(address)


def demo_app(config: Path) -> Starlette:
    site, one_at_a_time = Site(load_settings(config), is_demo=True), threading.Lock()

    def play(request: Request) -> Response:
        with site.look() as tx:
            link = keys.seat_link(tx, committed(tx, GAME), YOU)
        return RedirectResponse(f"games/{GAME}.html?{(link or '').partition('?')[2]}".rstrip("?"))

    def deliver(key: str, turn: str) -> Response:
        """Send the mail that Send would open."""
        with one_at_a_time:
            with site.look() as tx:
                before = committed(tx, GAME)
                if keys.seat_for(tx, before, key) is None:
                    return Response(status_code=204)  # A second press, or another window's turn.
                subject = keys.send_subject(tx, before, YOU)
            with closing(Server(config)) as server:
                write(server, YOU, subject, turn)
                if _turn(site) > before.turn:
                    return Response(status_code=204)
                return PlainTextResponse(text_of(latest(server, YOU)), 409)

    async def send(request: Request) -> Response:
        taps = Taps.read(request.query_params.multi_items())
        turn = request.query_params.get("turn", "")
        if not taps or not keys.was_issued(GAME, taps.key) or not 0 < len(turn) <= _LONGEST_TURN:
            return Response(status_code=400)
        return await run_in_threadpool(deliver, taps.key, turn)

    return build_app(site, [Route("/play", play), Route("/send", send, methods=["POST"])])


def _turn(site: Site) -> int:
    with site.look() as tx:
        return committed(tx, GAME).turn
