"""Who is giving a command, and what they have proved."""

from dataclasses import dataclass

from pbem.engine.edits import open_game
from pbem.engine.transaction import Desk, Letter, Sitting
from pbem.errors import Refusal
from pbem.store.club import Person


class NeedsConfirmation(Exception):
    """The command must wait for a yes from the caller's registered address."""


class Unwelcome(Refusal):
    """A refusal in our own words only, which a stranger may therefore read."""


@dataclass
class Call:
    desk: Desk
    address: str | None = None  # The registered address; None on the command line.
    sender: str | None = None  # The address that the mail came from, which may be an alias.
    game: str | None = None  # The game that the answer is about.
    proven: bool = False  # The mail carried a token of this person's.
    token_game: str | None = None
    live: bool = False  # The token is the seat's latest, so it may play a turn.
    confirmed: bool = False
    arrived: float = 0
    played: bool = False
    rehearsal: bool = False  # The yes is only pretended.

    @property
    def is_gm(self) -> bool:
        return self.address is None or self.address in self.desk.settings.gms

    @property
    def person(self) -> Person:
        assert self.address is not None
        return self.desk.store.people.get(self.address)

    @property
    def is_stranger(self) -> bool:
        return not (self.is_gm or self.proven or self.person.known)

    @property
    def reply(self) -> Letter:
        return self.desk.letter(self.person.address, self.game)

    def confirm(self) -> None:
        if self.address is not None and not self.confirmed:
            raise NeedsConfirmation

    def open(self, name: str | None = None) -> Sitting:
        """The named game, or the one that the mail is about. The answer is then about it."""
        if not (name := name or self.game):
            raise Refusal("Which game is this about? Reply to a mail of that game.")
        sitting = open_game(self.desk, name)
        self.game = sitting.name
        return sitting

    def running(self, name: str) -> Sitting:
        sitting = self.open(name)
        if sitting.match.over:
            raise Refusal(f"The game {sitting.name} is over.")
        return sitting

    def seated(self) -> tuple[Sitting, int]:
        sitting = self.open()
        if (seat := sitting.match.seat_of(self.address)) is None:
            raise Refusal(f"You have no seat in {sitting.name}.")
        return sitting, seat

    def playing(self) -> tuple[Sitting, int]:
        sitting, seat = self.seated()
        if sitting.match.over:
            raise Refusal("The game is over.")
        if sitting.match.seats[seat].resigned is not None:
            raise Refusal("You have resigned from this game.")
        return sitting, seat
