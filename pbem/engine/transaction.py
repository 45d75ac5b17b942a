"""All that one mail, command or deadline does. It happens whole, or not at all."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from pbem.engine.app import App
from pbem.engine.events import Event
from pbem.engine.notes import Note
from pbem.errors import Refusal
from pbem.match.match import Match
from pbem.match.play import Occasion
from pbem.store.games import Listing
from pbem.text.messages import msg
from pbem.text.spelling import not_one_of
from pbem.text.times import moment, stamp

BOT_TURNS = 24  # In one transaction, which holds the lock. Bots think about the rest afterwards.


class OpenGame(NamedTuple):
    match: Match
    text: str | None  # As it is stored, unless that is in an older format.


class Transaction:
    """Changes go straight to the store. Memory holds only the three collections below."""

    def __init__(self, app: App, salt: str = "") -> None:
        self.app, self.settings, self.store = app, app.settings, app.store
        self.now = app.clock()
        self.play_time = app.play_time(self.now)
        self.occasion = Occasion(stamp(self.now), salt)
        self.bot_turns_left = BOT_TURNS
        self.games: dict[str, OpenGame] = {}  # By name, in lower case.
        self.events: list[tuple[str, Event]] = []  # Each with its game's name.
        self.notes: list[Note] = []

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """If the block raises, undo all that it did, in memory as in the database."""
        before = dict(self.games), list(self.events), list(self.notes)
        try:
            with self.store.savepoint():
                yield
        except BaseException:
            self.games, self.events, self.notes = before
            raise

    def tell(
        self, address: str, game: str | None, text: str | None = None, subject: str | None = None
    ) -> None:
        self.notes.append(Note(address, game, text, subject))

    def answer(self, address: str, replies: Iterable[Note], message_id: str | None) -> None:
        """Add the replies to a mail. Its sender gets them whatever mail they have asked for."""
        self.notes = [
            replace(note, is_answer=True, answers=message_id)
            if note.address == address and not (note.send_to or note.is_chat)
            else note
            for note in (*self.notes, *replies)
        ]

    def opened(self, name: str | None) -> Match | None:
        """The game, if this transaction has opened it."""
        found = self.games.get((name or "").lower())
        return found.match if found else None

    def listing(self, name: str) -> Listing:
        """The game's row in the index. Refuses an unknown name, with the choices."""
        if found := self.store.games.find(name):
            return found
        if self.store.lobbies.find(name):
            raise Refusal(
                msg(
                    "The game {game} has not started: it still waits for players. "
                    'A player leaves it with "leave {game}".',
                    game=name,
                )
            )
        if self.store.tournaments.find(name):
            text = msg('{name} is a tournament. "standings {name}" lists its games.', name=name)
            raise Refusal(text)
        raise Refusal(not_one_of("game", name, self.store.games.names()))

    def when(self, wall_time: float, address: str | None = None) -> str:
        """A moment in this person's time zone."""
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
