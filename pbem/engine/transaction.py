"""The transaction, in which a mail, command or deadline happens, and the hooks of features."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from types import ModuleType
from typing import NamedTuple

from pbem.engine.app import App
from pbem.engine.events import Event
from pbem.engine.notices import Notice
from pbem.errors import Refusal
from pbem.match.match import Match
from pbem.match.play import Occasion
from pbem.match.record import Seat
from pbem.store.erasures import Erasure
from pbem.store.games import Listing
from pbem.store.store import Store
from pbem.text.spelling import not_one_of
from pbem.text.times import moment, stamp

BOT_TURNS = 24  # In one transaction, which holds the lock. Bots think about the rest afterwards.


class OpenGame(NamedTuple):
    match: Match
    text: str | None  # As it is stored, unless that is in an older format.


class Named(NamedTuple):
    """Something of a feature's that has a name as games do, such as a tournament."""

    why_no_game: str | None = None  # For someone who takes it for a game.
    host: str = ""  # The address of the member who may change it, besides the GMs.
    seats: Sequence[Seat] | None = None  # Of a game that has not started.
    invited: Collection[str] = ()  # The addresses in those seats that have not answered.


class Transaction:
    """One unit of work, which happens whole or not at all.

    Changes go straight to the store. Memory holds only `games`, `events` and `notices`.
    """

    def __init__(self, app: App, features: Sequence[Feature], salt: str = "") -> None:
        self.features = features
        self.app, self.settings, self.store = app, app.settings, app.store
        self.now = app.clock()
        self.play_time = app.play_time(self.now)
        self.occasion = Occasion(stamp(self.now), salt)
        self.bot_turns_left = BOT_TURNS
        self.games: dict[str, OpenGame] = {}  # By name, in lower case.
        self.events: list[tuple[str, Event]] = []  # Each with its game's name.
        self.notices: list[Notice] = []

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """If the block raises, undo all that it did, in memory as in the database."""
        before = dict(self.games), list(self.events), list(self.notices)
        try:
            with self.store.savepoint():
                yield
        except BaseException:
            self.games, self.events, self.notices = before
            raise

    def tell(
        self, address: str, game: str | None, text: str | None = None, subject: str | None = None
    ) -> None:
        self.notices.append(Notice(address, game, text, subject))

    def tell_gms(self, text: str, subject: str) -> None:
        self.notices += [Notice(gm, None, text, subject) for gm in self.settings.gms]

    def answer(self, address: str, replies: Iterable[Notice], message_id: str | None) -> None:
        """Add the replies to a mail. Its sender gets them whatever mail they have asked for."""
        self.notices = [
            replace(notice, is_answer=True, answers=message_id)
            if notice.address == address and not (notice.send_to or notice.is_chat)
            else notice
            for notice in (*self.notices, *replies)
        ]

    def opened(self, name: str | None) -> Match | None:
        """The game, if this transaction has opened it."""
        found = self.games.get((name or "").lower())
        return found.match if found else None

    def listing(self, name: str) -> Listing:
        """The game's row in the index. Refuses an unknown name, with the choices."""
        if found := self.store.games.find(name):
            return found
        reason = (self.named(name) or Named()).why_no_game
        raise Refusal(reason or not_one_of("game", name, self.store.games.names()))

    def named(self, name: str) -> Named | None:
        return next(filter(None, (each.named(self, name) for each in self.features)), None)

    def other_names(self) -> set[str]:
        """The names that are taken by something other than a game, in lower case."""
        return {name.lower() for feature in self.features for name in feature.names(self.store)}

    def when(self, wall_time: float, address: str | None = None) -> str:
        """Format a moment in this person's time zone, or else in the club's."""
        zone = self.store.people.get(address).zone if address else None
        return moment(wall_time, zone or self.settings.timezone)

    def is_outsider(self, address: str) -> bool:
        """Whether nobody has vouched for them: no GM, no seat, and no name in `open_to`."""
        if {address, "@" + address.rpartition("@")[2]} & {
            *self.settings.open_to,
            *self.settings.gms,
        }:
            return False
        return not (self.store.people.get(address).member or self.store.games.of(address))

    def language(self, address: str) -> str:
        return self.store.people.get(address).language or self.settings.language


# A feature's part of a restore. It gets the live database and, in lower case, the games that
# lose their play since the backup. It returns lines for the GM.
RestoreJob = Callable[[Transaction, Store, Collection[str]], list[str]]


class Feature:
    """What a transaction asks of each feature, such as tournaments. `pbem.features` lists them.

    A feature overrides what concerns it. One that stores an address needs `move` and `forget`.
    """

    commands: tuple[ModuleType, ...] = ()  # The modules that declare its commands.

    def check_move(self, tx: Transaction, old: str, new: str) -> None:
        """Raise a `Refusal` if the people at these two addresses cannot become one."""

    def move(self, tx: Transaction, old: str, new: str) -> None:
        """Move a person's rows to their new address, under which someone may be known already."""

    def rename(self, tx: Transaction, address: str, name: str) -> None:
        """Follow a person's change of name."""

    def leave(self, tx: Transaction, address: str) -> None:
        """Withdraw a person who is banned or about to be forgotten, so nothing waits for them."""

    def forget(self, tx: Transaction, erasure: Erasure) -> None:
        """Delete the person's own rows, and their name from any text. This follows `leave`.

        Whatever is left of their address is then replaced in every table.
        """

    def has_stake(self, tx: Transaction, address: str) -> bool:
        """Whether the person has a seat, an entry or an invitation that they must hear about."""
        return False

    def members(self, store: Store) -> Collection[str]:
        """The addresses that count as members because of this feature."""
        return ()

    def resigned_on_leaving(self, tx: Transaction, address: str) -> Collection[str]:
        """The games that `leave` would resign for this person."""
        return ()

    def names(self, store: Store) -> Collection[str]:
        """The names of its own things, which share one set of names with the games."""
        return ()

    def named(self, tx: Transaction, name: str) -> Named | None:
        """What this name stands for, if the feature has it or keeps it for a game to come."""
        return None

    def tidy(self, tx: Transaction) -> None:
        """Do whatever is to be done or tried again each hour."""

    def games_changed(self, tx: Transaction) -> None:
        """React to `tx.games` and `tx.events`, before the transaction's mail is written."""

    def restore(self, backup: Store) -> RestoreJob | None:
        """Prepare a backup's database before its games are settled. The job runs after that."""
        return None
