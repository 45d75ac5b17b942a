"""One incoming mail, and all that can be found out about it. Finding out changes nothing."""

from dataclasses import dataclass
from functools import cache, cached_property

from pbem.commands.context import Context
from pbem.engine.transaction import Transaction
from pbem.intake import identity, questions
from pbem.intake.reading import read
from pbem.intake.reading.result import Reading, Scene
from pbem.mail.read.incoming import Incoming
from pbem.store.questions import Asked
from pbem.store.tokens import Token
from pbem.text.messages import msg

MOST_COMMANDS = 30


@dataclass
class Arrival:
    """Each fact is worked out when it is first wanted, so a robot's mail costs no reading."""

    tx: Transaction
    mail: Incoming
    at: float
    too_big: bool

    @property
    def sender(self) -> str:
        return self.mail.sender or ""

    @cached_property
    def carried(self) -> Token | None:
        """The token in its headers, whoever it belongs to."""
        return identity.token_of(self.tx.store, self.mail)

    @cached_property
    def token(self) -> Token | None:
        """The same, if the sender speaks for it."""
        token = self.carried
        return token if token and identity.speaks_for(self.tx.store, self.sender, token) else None

    @property
    def address(self) -> str:
        return self.token.address if self.token else self.sender

    @cached_property
    def game(self) -> str | None:
        return identity.game_of(self.tx, self.address, self.mail.subject, self.token)

    @cached_property
    def ctx(self) -> Context:
        """Open the game first: an edit of its file that is adopted now spends the token."""
        caller = identity.caller_of(self.tx, self.sender, self.token, self.at)
        return Context(self.tx, caller, self.game)

    @cached_property
    def asked(self) -> Asked | None:
        return questions.open_for(self.tx, self.token)

    @cached_property
    def scene(self) -> Scene:
        token, is_gm = self.token, self.address in self.tx.settings.gms

        @cache
        def sent() -> str:
            return "\n".join(self.tx.store.outbox.texts_with(token.token)) if token else ""

        scene = Scene(is_gm=is_gm, is_asked=self.asked is not None, sent=sent)
        if opened := self.tx.games.get((self.game or "").lower()):
            return scene._replace(ruleset=opened.match.game.ruleset, rules=opened.match.rules)
        return scene

    @cached_property
    def _read(self) -> Reading:
        return Reading() if self.too_big or self.mail.fault else read(self.mail, self.scene)

    @property
    def fault(self) -> str | None:
        """Why the mail is not acted on at all, as a sentence for its sender."""
        if self.too_big:
            return msg("It is larger than {size} MB.", size=str(self.tx.settings.limits.mail_mb))
        if len(self._read.sure) + len(self._read.doubtful) > MOST_COMMANDS:
            return msg("It holds more than {n} commands.", n=MOST_COMMANDS)
        return self.mail.fault

    @cached_property
    def reading(self) -> Reading:
        """What the mail asks for, with the commands of a question in place of its yes or no."""
        if self.fault:
            return Reading()
        return questions.resolved(self._read, self.asked, self.scene)
