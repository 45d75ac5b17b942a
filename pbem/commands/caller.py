"""Who is giving a command, and what they have proved."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Proof:
    """What a mail shows beyond its From, which anyone can forge."""

    has_token: bool = False  # It carries a token that was mailed to this person.
    game: str | None = None  # That token's game, in lower case. A web page's token gives only this,
    live: bool = False  # and this: it is its seat's latest, so it may play a turn.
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


CONSOLE = Caller("", "", True, False, Proof(confirmed=True), is_console=True)
