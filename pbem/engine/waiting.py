"""What each unfinished game waits for: a player, a mail, or a GM who has been told."""

from dataclasses import dataclass, replace
from math import inf
from typing import Literal, get_args

from pbem.engine import doubts, outages, schedule
from pbem.engine.clocks import deadline_in_view
from pbem.engine.transaction import Transaction
from pbem.match.clock import NEXT_DIGEST
from pbem.store.games import Listing, Owed
from pbem.store.inbox import Received
from pbem.text.messages import msg
from pbem.text.times import span

Party = Literal["player", "bot", "mail", "gm"]
Reason = Literal[
    "thinking",
    "clock",
    "vacation",
    "no deadline",
    "sending",
    "fetching",
    "pause",
    "late",
    "report",
    "hold",
    "fault",
]


@dataclass(frozen=True)
class Wait:
    on: Party
    reason: Reason
    until: float | None = None  # The deadline, the vacation's end, or the mail's next try.
    cause: str | None = None  # What is wrong, and the way out.
    name: str = ""  # Of the player whom it concerns.

    @property
    def is_fault(self) -> bool:
        """Whether `status` must exit 1."""
        return self.reason in ("hold", "fault") or (self.reason == "late" and bool(self.cause))


def waits_for(tx: Transaction, game: Listing) -> Wait | None:
    """The one thing that the game waits for, or None if it is over. No game is opened."""
    if game.status == "over":
        return None
    if wait := _stopped(tx, game):
        return wait
    waits = (
        replace(_gm(tx, game, owed) or _mail(tx, game, owed) or _player(tx, owed), name=owed.name)
        for owed in game.owed
    )
    return min(waits, key=_urgency, default=Wait("gm", "report"))


def _urgency(wait: Wait) -> tuple[bool, int, float]:
    """A sort key that puts first the wait which most needs attention."""
    return not wait.is_fault, -get_args(Party).index(wait.on), wait.until or inf


def _stopped(tx: Transaction, game: Listing) -> Wait | None:
    if game.held:
        return Wait("gm", "hold", cause=tx.store.alerts.get(f"held:{game.name}") or game.held)
    if game.status == "paused":
        return Wait("gm", "pause")
    if cause := tx.store.alerts.get(f"failed:{game.name}") or no_passes(tx):
        return Wait("gm", "fault", cause=cause)
    return None


def _gm(tx: Transaction, game: Listing, owed: Owed) -> Wait | None:
    if mail := set_aside_from(tx, owed.address):
        return Wait("gm", "fault", mail.retry_at, tx.store.alerts.get(f"aside:{mail.id}"))
    if owed.clock.stage == "doubted":
        return Wait("gm", "late", cause=doubts.question(tx, game.name, owed))
    return Wait("gm", "late") if owed.clock.stage == "waiting" else None


def _mail(tx: Transaction, game: Listing, owed: Owed) -> Wait | None:
    if owed.clock.mail == NEXT_DIGEST:
        return Wait("mail", "sending", tx.store.agenda.due_at(owed.address or "", "digest"))
    if owed.clock.mail is not None:
        mail = tx.store.outbox.find(owed.clock.mail)
        if mail and mail.state == "queued":
            return Wait("mail", "sending", schedule.next_try(tx.app, mail), mail.error)
        cause = msg(
            "The turn mail of {game} was given up, so its clock stands. To try again, run "
            '"pbem resend {game}". To let the clock run all the same, run "pbem dismiss".',
            game=game.name,
        )
        return Wait("gm", "fault", cause=cause)
    if owed.address and (outage := outages.current(tx.app, "fetch")):
        retry_at = outages.paused_until(tx.app, "fetch") or tx.now
        return Wait("mail", "fetching", retry_at, outage.cause)
    return None


def _player(tx: Transaction, owed: Owed) -> Wait:
    if owed.address is None:
        return Wait("bot", "thinking")
    if owed.clock.deadline is None:
        return Wait("player", "no deadline")
    if (back := tx.store.people.get(owed.address).away_until) > tx.now:
        return Wait("player", "vacation", back)
    return Wait("player", "clock", deadline_in_view(tx, owed))


def set_aside_from(tx: Transaction, address: str | None) -> Received | None:
    """A mail of this person that could not be worked, and so may hold their turn."""
    if not (address and (aside := tx.store.inbox.in_state("aside"))):
        return None
    senders = (address, *tx.store.people.get(address).aliases)
    return next((mail for mail in aside if mail.sender in senders), None)


def no_passes(tx: Transaction) -> str | None:
    """A warning for the GM, if no pass has run for so long that all clocks stand."""
    if (gap := tx.now - tx.app.heartbeat.wall) <= tx.app.longest_gap:
        return None
    return msg(
        "No pass has run for {time}, so all clocks stand still. "
        'Start "pbem serve", or check the cron job.',
        time=span(gap),
    )
