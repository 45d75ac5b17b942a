"""Everything that one mail, command or deadline changes, gathered until it is written."""

from __future__ import annotations

import logging
from dataclasses import dataclass, field

from pbem.engine.app import Office
from pbem.errors import Refusal
from pbem.game.clock import Clock
from pbem.game.match import Match
from pbem.game.record import Act
from pbem.game.view import News
from pbem.store.club import Person
from pbem.store.games import Listing
from pbem.store.tokens import Request
from pbem.text.spelling import not_one_of
from pbem.text.times import moment, stamp

log = logging.getLogger(__name__)


@dataclass
class Sitting:
    """A game that is open on the desk."""

    match: Match
    clock: Clock
    text: str | None  # As last committed, while the first `kept` turns of its log still hold.
    kept: int
    changed: bool = False
    announced: bool = False  # Every player must hear, whatever their preference.
    restart_clock: bool = False
    new_tokens: bool = False
    revoked: set[str] = field(default_factory=set)  # Addresses whose token alone is spent.

    @property
    def name(self) -> str:
        return self.match.game.name

    @property
    def moved(self) -> set[int]:
        return {entry.seat for entry in self.match.game.log[self.kept :]}

    def start_afresh(self) -> None:
        """The position was replaced, so no earlier mail may play a turn in it."""
        self.text, self.kept = None, self.match.turn
        self.changed = self.announced = self.restart_clock = self.new_tokens = True


@dataclass
class Letter:
    """All that one person is to be told about one game, or about none."""

    address: str
    game: str | None
    notes: list[str] = field(default_factory=list)
    subject: str | None = None
    request: Request | None = None
    answers: str | None = None  # The Message-ID of the mail that it answers.
    is_answer: bool = False
    send_to: str | None = None  # An address that the person is about to move to.
    holds_clock: bool = False  # The game's clock waits until this has left.
    look: tuple[int | None, bool] | None = None  # The seat, or everything, that a GM asked for.
    preview: tuple[object, News] | None = None


class Desk:
    def __init__(self, office: Office, salt: str = "") -> None:
        self.office, self.settings, self.store = office, office.settings, office.store
        self.now = office.clock()
        self.play_time = office.play_time(self.now)
        self.at = stamp(self.now)
        self.salt = salt
        self.listings: dict[str, Listing] = {}
        self.sittings: dict[str, Sitting] = {}
        self.letters: dict[tuple[str, str | None], Letter] = {}

    def listing(self, name: str) -> Listing:
        """The game's row in the index. Changes to its clock are written with the desk."""
        if name.lower() not in self.listings:
            if (found := self.store.games.find(name)) is None:
                if self.store.lobbies.find(name):
                    raise Refusal(f"The game {name} has not started: it still waits for players.")
                raise Refusal(not_one_of("game", name, self.store.games.names()))
            self.listings[name.lower()] = found
        return self.listings[name.lower()]

    def add_game(self, match: Match) -> Sitting:
        game = match.game
        listing = Listing(game.name, game.ruleset, 0, "running", [], None, None, Clock())
        sitting = Sitting(match, listing.clock, None, 0)
        sitting.start_afresh()
        self.listings[game.name.lower()], self.sittings[game.name.lower()] = listing, sitting
        return sitting

    def name_is_taken(self, name: str) -> bool:
        games = self.store.games
        known = name.lower() in self.listings or games.find(name) or self.store.lobbies.find(name)
        return bool(known) or games.path(name).exists()

    def letter(self, address: str, game: str | None = None) -> Letter:
        return self.letters.setdefault((address, game and game.lower()), Letter(address, game))

    def tell(self, address: str, game: str | None, note: str, subject: str | None = None) -> Letter:
        letter = self.letter(address, game)
        letter.notes.append(note)
        letter.subject = letter.subject or subject
        return letter

    def announce(self, sitting: Sitting, text: str, state: object = None) -> None:
        """Log an act in the game, and tell its players."""
        sitting.match.game.acts.append(Act(sitting.match.turn, self.at, text, state))
        sitting.changed = sitting.announced = True

    def play_on(self, sitting: Sitting) -> None:
        """Play the bot, forced and queued turns that now follow."""
        sitting.changed = True
        for seat in sitting.match.play_on(self.salt, self.at):
            if address := sitting.match.seats[seat].address:
                note = "No alternative of your queued turn was legal, so your queue is now empty."
                self.tell(address, sitting.name, note)

    def alert(self, key: str, text: str) -> None:
        """Tell the GMs, once, of something that needs a person."""
        if self.store.alerts.add(key, text, self.now):
            log.warning("%s", text)
            for gm in self.settings.gms:
                self.tell(gm, None, text, "Something needs the GM")

    def update_person(self, address: str, **values: object) -> Person:
        person = self.store.people.get(address)
        for key, value in values.items():
            setattr(person, key, value)
        self.store.people.put(person)
        return person

    def when(self, wall_time: float, address: str | None = None) -> str:
        """A moment in this person's time zone."""
        zone = self.store.people.get(address).zone if address else None
        return moment(wall_time, zone or self.settings.timezone)

    def deadline_of(self, clock: Clock) -> float | None:
        """On the wall clock, if the game's clock runs from now on."""
        if clock.deadline is None:
            return None
        return self.now + clock.deadline - clock.reading(self.play_time)
