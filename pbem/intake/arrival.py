"""One incoming mail, and all that can be found out about it. Finding out changes nothing."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property, partial

from pbem.commands.command import COMMANDS, Instruction
from pbem.commands.context import Caller, Context
from pbem.commands.grammar import read_stored
from pbem.engine.transaction import Transaction
from pbem.engine.umpires import umpired_by, umpires_chair
from pbem.intake import identity, unsubscribe, which_game
from pbem.lobbies.table import Lobbies
from pbem.mail.read.faults import FAULTS, Unreadable
from pbem.mail.read.incoming import Incoming
from pbem.match.example import example_turn
from pbem.match.match import Match
from pbem.match.rounds import record_of
from pbem.match.view import seen_turns
from pbem.reading import read
from pbem.reading.scene import Reading, Scene
from pbem.reading.umpired import SentText, announcement_in, read_orders, report_in, unsigned
from pbem.rules import umpired
from pbem.store.questions import Asked
from pbem.store.tokens import Token
from pbem.text.messages import msg
from pbem.text.names import usable_name
from pbem.tournaments.table import Tournaments
from pbem.umpiring.drafts import with_enclosures

MOST_COMMANDS = 30


@dataclass
class Arrival:
    """An incoming mail. Each fact is worked out on first use, so a robot's mail is not read."""

    tx: Transaction
    mail: Incoming
    at: float
    too_big: bool
    as_owner: bool = False  # Take it to be from whoever its token was mailed to.

    @property
    def sender(self) -> str:
        return self.mail.sender or ""

    @cached_property
    def carried(self) -> Token | None:
        """The token in its headers, whoever it belongs to."""
        return identity.token_of(self.tx.store, self.mail)

    @cached_property
    def token(self) -> Token | None:
        """The carried token, if the sender may use it."""
        if self.carried is None or self.as_owner:
            return self.carried
        return (
            self.carried if identity.speaks_for(self.tx.store, self.sender, self.carried) else None
        )

    @cached_property
    def proving_token(self) -> Token | None:
        """The token that counts for the mail's game."""
        return self.token

    @cached_property
    def address(self) -> str:
        return (
            self.token.address if self.token else identity.registered_address(self.tx, self.sender)
        )

    @cached_property
    def game(self) -> str | None:
        tx, token, subject = self.tx, self.token, self.mail.subject
        own = identity.game_of(tx, self.address, subject, token)
        if token is None or self.too_big or self.answers_umpired_game:
            return own
        lines = [line.text for line in self.mail.typed()]
        if labelled := which_game.labelled_games(tx, self.address, lines):
            return None if labelled[1:] else labelled[0]
        if token.game or token.question or (own and f"[{own.lower()}]" in subject.lower()):
            return own
        return which_game.game_meant(tx, self.address, lines, own)

    @cached_property
    def answers_umpired_game(self) -> bool:
        """Whether it replies to a mail of one, so that no line of it can be about another game."""
        game = self.tx.store.games.find(self.token.game or "") if self.token else None
        return game is not None and game.ruleset == umpired.NAME

    @cached_property
    def may_direct(self) -> bool:
        """Whether it is a GM's, or an umpire's that is about a game of theirs."""
        if self.address in self.tx.settings.gms:
            return True
        own = umpired_by(self.tx, self.address)
        words = (
            re.findall(
                r"[\w-]+", " ".join(line.plain for line in self.mail.typed()[:MOST_COMMANDS])
            )
            if own
            else []
        )
        is_unread = own and self.mail.fault  # A report can have too many lines for `typed`.
        return bool(is_unread) or not own.isdisjoint([(self.game or "").lower(), *words])

    @property
    def match(self) -> Match | None:
        """The game, once admission has opened it."""
        return self.tx.opened(self.game)

    @cached_property
    def ctx(self) -> Context:
        """The context for the mail's commands.

        Open the game first, since taking over an edit of its file can spend the token.
        """
        tx, is_gm = self.tx, self.address in self.tx.settings.gms
        caller = Caller(
            address=self.address,
            sender=self.sender,
            is_gm=is_gm,
            is_stranger=not (is_gm or self.token or tx.store.people.get(self.address).known),
            proof=identity.proof_of(tx, self.proving_token),
            arrived=self.at,
            sender_name=usable_name(self.mail.sender_name) or "",
            may_direct=self.may_direct,
        )
        return Context(tx, caller, self.game, self.mail.files)

    @cached_property
    def asked(self) -> Asked | None:
        """The question of the mail that was answered, or one that this thread raised."""
        token, store = self.token, self.tx.store
        if token and self.game != identity.game_of(self.tx, self.address, self.mail.subject, token):
            return None  # A yes must never count for another game than its question's.
        if token is None or token.question:
            asked = store.questions.find(token.question, self.tx.now) if token else None
            return None if asked and asked.question.is_head else asked
        parents = {f"<{parent}>" for parent in self.mail.replies_to if not self.mail.fails_dmarc}
        here = (
            a for a in store.questions.put_to(token.address, self.tx.now) if a.game == token.game
        )
        return next((asked for asked in here if asked.question.thread in parents), None)

    def stored(self, lines: Iterable[str]) -> list[Instruction]:
        """The commands that a question keeps as lines."""
        ruleset = self.match.game.ruleset if self.match else None
        return read_stored(lines, ruleset, self.may_direct)

    @cached_property
    def scene(self) -> Scene:
        tx, store, token, match = self.tx, self.tx.store, self.token, self.match
        lobby = Lobbies(tx.store).find(self.game) if self.game and not match else None

        @cache
        def sent() -> str:
            tokens = dict.fromkeys((token.token, token.seat_token)) if token else ()
            return "\n".join(t for each in tokens if each for t in tx.store.outbox.texts_with(each))

        seats = match.game.seats if match else lobby.seats if lobby else ()
        seat = match.seat_of(self.address) if match else None
        is_acting = match is not None and seat in match.acting and not match.is_umpired
        person, question = (
            tx.store.people.get(self.address),
            self.asked.question if self.asked else None,
        )
        names = (seat.name for seat in seats if seat.address == self.address)
        return Scene(
            rules=match.rules if match else None,
            state=match.game.state if match and is_acting else None,
            seat=seat,
            past=cache(partial(seen_turns, match, seat)) if match else tuple,
            name=self.game,
            players=[seat.name for seat in (*seats, *(umpires_chair(tx, match) if match else ()))],
            server=tx.settings.name,
            writer=[*names, person.name or "", usable_name(self.mail.sender_name) or ""],
            signatures=person.signatures,
            pending=question.blocks if question else (),
            is_a_game=lambda name: any(
                kind.find(name) for kind in (store.games, Lobbies(store), Tournaments(store))
            ),
            confirms=person.confirms,
            is_gm=self.may_direct,
            asked=self.stored(question.yes) if question else (),
            sent=sent,
            example=partial(example_turn, match, seat) if match and seat and is_acting else str,
        )

    @cached_property
    def whole_text(self) -> Reading | str | None:
        """Its reading as an umpired game's orders or report, if it is one, or why that fails."""
        match, is_relayed = self.match, self.asked and self.asked.question.relay
        seat = match.seat_of(self.address) if match and match.is_umpired else None
        is_umpire = self.may_direct and match and match.is_umpired and not seat
        tops = [line.text for line in self.mail.typed()[:1]] if self.may_direct else ()
        is_named = self.may_direct and all(
            top.lower().startswith(("report", "announce")) for top in tops
        )
        if (
            self.too_big
            or is_relayed
            or not (self.mail.is_open and (seat or is_umpire or is_named))
        ):
            return None
        try:
            text = unsigned(self.mail.written(self._sent_text.holds), self.scene)
        except Unreadable as error:
            return FAULTS[error.cause]
        report = report_in(text, self.game if is_umpire else None) if self.may_direct else None
        if report and not (seat and not self.scene.is_a_game(report.game or "")):
            return Reading([with_enclosures(self.ctx, report)])
        news = announcement_in(text) if self.may_direct else None
        about = news and self.tx.store.games.find(news.game or "")
        if news and about and about.ruleset == umpired.NAME:
            return Reading([news])
        if match and seat and not match.over and text:
            return read_orders(text, self.scene, lambda: self._usual)
        return None

    @cached_property
    def _sent_text(self) -> SentText:
        """The answered mail, and the game's earlier reports."""
        match = self.match
        seat = match.seat_of(self.address) if match and match.is_umpired else None
        return SentText(
            f"{self.scene.sent()}\n{record_of(match, [seat]) if match and seat else ''}"
        )

    @cached_property
    def _usual(self) -> Reading:
        return Reading() if self.too_big or self.mail.fault else read(self.mail, self.scene)

    @cached_property
    def _read(self) -> Reading:
        return self.whole_text if isinstance(self.whole_text, Reading) else self._usual

    @property
    def fault(self) -> str | None:
        """Why the mail is not acted on at all, as a sentence for its sender."""
        if self.too_big:
            return msg("It is larger than {size} MB.", size=str(self.tx.settings.limits.mail_mb))
        if len(self._read.sure) + len(self._read.doubtful) > MOST_COMMANDS:
            return msg("It holds more than {n} commands.", n=MOST_COMMANDS)
        if isinstance(self.whole_text, str):
            return self.whole_text
        return None if any(each.is_verbatim for each in self._read.sure) else self.mail.fault

    @cached_property
    def is_unsubscribe(self) -> bool:
        """Whether a mail client's Unsubscribe button sent it."""
        if self.mail.robot:  # Some clients mark that mail as automatic.
            return self.carried is not None and unsubscribe.has_its_subject(self.mail)
        has_token = self.carried is not None
        return not self.fault and unsubscribe.is_from_button(self.mail, self._read, has_token)

    @property
    def reading(self) -> Reading:
        if self.is_unsubscribe:
            return Reading([Instruction(COMMANDS["stop"], {}, "stop")])
        return Reading() if self.fault else self._read

    @cached_property
    def typed(self) -> str:
        """All that the sender typed, a paragraph a line."""
        breaks = ((" " if line.soft else "\n") + line.text for line in self.mail.typed())
        return "".join(breaks).strip()
