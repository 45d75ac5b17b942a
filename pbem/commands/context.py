"""What a handler is given: the transaction, the caller, and the game that the command is about."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pbem.engine.games import open_game
from pbem.engine.notices import Notice
from pbem.engine.transaction import Transaction
from pbem.engine.umpires import umpires_chair
from pbem.errors import Refusal, Unconfirmed
from pbem.match.match import Match
from pbem.match.record import Seat
from pbem.store.people import Person
from pbem.text.messages import msg

if TYPE_CHECKING:  # A command at the terminal need not load the reading of mail.
    from pbem.mail.read.files import File


@dataclass(frozen=True)
class Proof:
    """What a mail shows beyond its From, which anyone can forge."""

    has_token: bool = False  # It carries a token that was mailed to this person.
    game: str | None = None  # That token's game, in lower case. A web page's token sets this too.
    live: bool = False  # The token is its seat's latest, so it may play a turn.
    confirmed: bool = False  # It is the yes or no to a question about these very commands.


@dataclass(frozen=True)
class Caller:
    address: str  # The registered address, to which answers go.
    sender: str  # The address that the mail came from, which may be an alias.
    is_gm: bool
    is_stranger: bool
    proof: Proof
    arrived: float = 0
    sender_name: str = ""  # As the mail gave it, made fit for use.
    is_console: bool = False
    is_proxy: bool = False  # A GM acts for them.
    may_direct: bool = False  # A GM or an umpire, in whose mail a GM's commands are read.


CONSOLE = Caller("", "", True, False, Proof(confirmed=True), is_console=True)


@dataclass(frozen=True)
class Context:
    tx: Transaction
    caller: Caller
    game: str | None  # The one that the command names, or else the one that its mail is about.
    files: Callable[[], list["File"]] = list  # Those that came with the mail.

    @property
    def address(self) -> str:
        return self.caller.address

    @property
    def person(self) -> Person:
        return self.tx.store.people.get(self.address)

    def match(self) -> Match:
        if not self.game:
            raise Refusal(msg("Which game is this about? Reply to a mail of that game."))
        return open_game(self.tx, self.game)

    def running(self) -> Match:
        if (match := self.match()).over:
            raise Refusal(msg("The game {game} is over.", game=match.name))
        return match

    def seated(self) -> tuple[Match, int]:
        match = self.match()
        if (seat := match.seat_of(self.address)) is None:
            raise Refusal(msg("You have no seat in {game}.", game=match.name))
        return match, seat

    def table(self) -> list[Seat]:
        """The seats of the game, or if it waits for players, those taken and the caller's own."""
        if (found := self.tx.named(self.game or "")) and found.seats is not None:
            return [
                s
                for s in found.seats
                if s.address == self.address or s.address not in found.invited
            ]
        return [*self.match().game.seats, *umpires_chair(self.tx, self.match())]

    def own_seat(self) -> Seat:
        for seat in self.table():
            if seat.address == self.address:
                return seat
        raise Refusal(msg("You have no seat in {game}.", game=self.game or ""))

    def reply(self, text: str | None = None, subject: str | None = None) -> Notice:
        """An answer, for a handler that has more to set than its text."""
        return Notice(self.address, self.game, text, subject)

    def render(self, template: str, **variables: object) -> str:
        """A template's text, in the caller's language."""
        return self.tx.app.templates.render(template, self.tx.language(self.address), **variables)

    def when(self, wall_time: float) -> str:
        return self.tx.when(wall_time, self.address)

    def confirm(self, effect: str, yes: bool, stops_scripts: bool = True) -> str:
        """Have the terminal ask before this effect, unless `--yes` is given. A mail asks anyway."""
        if self.caller.is_console and not yes:
            raise Unconfirmed(effect, stops_scripts)
        return effect
