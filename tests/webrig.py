"""The web side on loopback, and a plain client for it."""

import html
import http.client
import re
import threading
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from pbem.settings import load_settings
from pbem.web.app import build_app
from pbem.web.serve import listen, server_for
from pbem.web.site import Site
from tests.club import typed_mail


class Answer(NamedTuple):
    status: int
    headers: dict
    page: str

    @property
    def words(self):
        visible = re.sub(r"(?s)<(style|script)\b.*?</\1>|<[^>]*>", " ", self.page)
        return " ".join(html.unescape(visible).split())


def fetch(url, method="GET", **headers):
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc, timeout=20)
    try:
        fields = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, url.partition(parts.netloc)[2], headers=fields)
        answer = connection.getresponse()
        named = {name.lower(): value for name, value in answer.getheaders()}
        return Answer(answer.status, named, answer.read().decode())
    finally:
        connection.close()


@contextmanager
def running(app, listener):
    server = server_for(app)
    thread = threading.Thread(target=server.run, args=[[listener]])
    thread.start()
    try:
        yield
    finally:
        server.should_exit = server.force_exit = True
        thread.join()


@contextmanager
def web_side(club):
    """Turns `web` on and serves it. Yields the site's address."""
    with listen("127.0.0.1", 0) as listener:
        where = f"127.0.0.1:{listener.getsockname()[1]}"
        club.configure(web={"listen": where})
        with running(build_app(Site(load_settings(club.config), club.clock.time)), listener):
            yield f"http://{where}"


def link_in(mail):
    return re.search(r"<(https?://\S+)>", mail.text)[1]


def mail_from(name, mailto):
    """What a mail program sends for a mailto link."""
    parts = urlsplit(mailto)
    fields = {key: value for key, (value,) in parse_qs(parts.query).items()}
    return typed_mail(name, fields["body"], subject=fields["subject"], To=unquote(parts.path))
