"""What all pages share: the settings, the templates and read-only access to the club."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from urllib.parse import quote

import msgspec

from pbem.engine.app import App
from pbem.engine.transaction import Transaction
from pbem.errors import PbemError, Refusal
from pbem.features import FEATURES
from pbem.match import file
from pbem.match.match import Match
from pbem.render.sections import Sections
from pbem.render.templates import Templates
from pbem.render.webpage import web_page
from pbem.settings import Settings
from pbem.store.reading import read_only
from pbem.store.store import Store
from pbem.text.messages import translated
from pbem.text.times import seconds


class NoSuchPage(Refusal):
    """The address or its key leads nowhere."""


class Site:
    """Reads the club and renders its pages.

    With `is_demo`, a seat's page hands its turn to the demo in place of a mail program.
    """

    def __init__(
        self, settings: Settings, clock: Callable[[], float] = time.time, is_demo: bool = False
    ) -> None:
        self.settings, self.clock, self.is_demo = settings, clock, is_demo
        self.templates = Templates(settings.templates_dir)

    @contextmanager
    def look(self) -> Iterator[Transaction]:
        """Open a read-only transaction. Draw and render after it has ended, to keep it short."""
        with read_only(self.settings) as store:
            yield Transaction(_Onlooker(self, store), FEATURES)

    def page(
        self,
        name: str,
        language: str,
        root: str = "",
        sections: Sections | None = None,
        rules: Sequence[str] = (),
        **variables: object,
    ) -> str:
        """Render a page. Links are relative, and `root` leads from the page to the site's top."""
        return web_page(
            self.templates,
            f"web/{name}.html.j2",
            language,
            shown=self.settings.address,
            sections=sections,
            rules=rules,
            club=self.settings.name,
            root=root,
            address=self.settings.address,
            mailto=self._mailto,
            is_demo=self.is_demo,
            **variables,
        )

    def _mailto(self, subject: str, body: str = "") -> str:
        body = translated(body)
        to = quote(self.settings.address, safe="@")
        return f"mailto:{to}?subject={quote(subject)}&body={quote(body)}"


class _Onlooker(App):
    def __init__(self, site: Site, store: Store) -> None:
        self.settings, self.clock, self.store = site.settings, site.clock, store
        self.longest_gap = seconds(site.settings.outage)


def committed(tx: Transaction, name: str) -> Match:
    """Load a game as it was last committed. An edit of its file shows after the next pass."""
    if (listing := tx.store.games.find(name)) is None:
        raise NoSuchPage
    try:
        return file.decode(tx.store.files.committed(listing.name).record, listing.ruleset)[0]
    except (Refusal, msgspec.ValidationError) as error:
        raise PbemError(f"Its ruleset cannot load it. {error}") from None
