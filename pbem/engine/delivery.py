"""What follows when a mail leaves, is refused, or comes back."""

from pbem.engine import clocks, doubts, outages, schedule
from pbem.engine.alerts import alert
from pbem.engine.games import open_unless_held
from pbem.engine.notices import Notice
from pbem.engine.transaction import Transaction
from pbem.mail.compose import plain_copy
from pbem.mail.read.bounces import Bounce
from pbem.mail.transport.base import OverQuota
from pbem.store.outbox import Outgoing, Priority
from pbem.text.messages import msg
from pbem.text.times import DAY, HOUR, MINUTE, span

_BACKOFF = (0, MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR)
# We tell of a refused mail, or give it up, by age and tries both: an outage only ages it.
_TELL_AFTER, _TELL_AFTER_TRIES = HOUR, 3
_GIVE_UP_AFTER, _GIVE_UP_AFTER_TRIES = 5 * DAY, 10
_BOUNCE_BACKOFF = (15 * MINUTE, HOUR, 4 * HOUR, 12 * HOUR, DAY)  # One more bounce gives it up.
_TELL_OF_GAIN = 3 * HOUR
_BLOCK_LASTS = 6 * HOUR  # For this long, one report of a block on our account bears out another.


def note_sent(tx: Transaction, mail: Outgoing) -> None:
    tx.store.outbox.mark_sent(mail.id, tx.play_time)
    schedule.count_sent(tx.app, mail)
    clocks.mail_left(tx, mail)


def note_sending_works(tx: Transaction) -> None:
    """End any sending outage, and tell the GMs of a long one, as no mail could meanwhile."""
    outage = outages.current(tx.app, "send")
    if outage and tx.now - outage.since >= _TELL_AFTER and not tx.store.alerts.get("blocked"):
        text = msg(
            "No mail could leave for {time}. It now does, and no clock ran meanwhile for someone "
            "whose turn mail waited. The cause was: {cause}",
            time=span(round((tx.now - outage.since) / HOUR) * HOUR),
            cause=outage.cause,
        )
        tx.tell_gms(text, msg("Mail leaves again"))
    outages.note_success(tx.app, "send")


def note_dead(tx: Transaction, mail: Outgoing, reason: str) -> None:
    """Give the mail up. A clock that waited for it runs, unless that could lose the game."""
    waiting = clocks.waiting_for(tx, mail)
    clocks.release(tx, [turn for turn in waiting if not _is_lost_on_time(tx, turn[0])])
    if tx.is_outsider(mail.recipient):
        tx.store.outbox.withdraw(mail.id)  # Most likely a forged sender.
    else:
        tx.store.outbox.mark_unsent(mail.id, "failed", reason)
    _mark_dead(tx, mail.recipient, reason)


def _is_lost_on_time(tx: Transaction, game: str) -> bool:
    """Whether a late player would lose the game, or it is on hold."""
    match = open_unless_held(tx, game)
    return match is None or match.timing.on_timeout == "forfeit"


def note_deferred(tx: Transaction, mail: Outgoing, reason: str) -> None:
    """Schedule another try for a refused mail, or give it up after many.

    The fault may be ours, so a clock keeps waiting even then.
    """
    age, tries = tx.now - mail.made, mail.attempts + 1
    if age >= _GIVE_UP_AFTER and tries >= _GIVE_UP_AFTER_TRIES:
        _give_up(tx, mail, reason)
        return
    delay = _BACKOFF[min(mail.attempts, len(_BACKOFF) - 1)]
    tx.store.outbox.mark_unsent(mail.id, "queued", reason, tx.now + delay)
    if age >= _TELL_AFTER and tries >= _TELL_AFTER_TRIES:
        _tell_of_delay(tx, mail, reason)


def take_report(tx: Transaction, report: Bounce) -> str | None:
    """Act on a bounce, and say what was done. None if it is about no mail of ours."""
    if not (token := tx.store.tokens.first_in(report.message_ids)):
        return None
    mail = tx.store.outbox.named_by(token.token, report.message_ids)
    if mail and mail.recipient != token.address:  # An address that they only asked to move to.
        return None
    if mail:
        doubts.note_report(tx, mail, report)
    if report.is_delay:
        return f"delay for {token.address}"
    if report.kind == "dead":
        _mark_dead(tx, token.address, report.reason)
    if mail is None or mail.state != "sent" or mail.error:
        return f"bounce for {token.address}"
    is_needed = any(_is_lost_on_time(tx, game) for game, _ in clocks.started_by(tx, mail))
    if (report.kind == "dead" and not is_needed) or tx.is_outsider(mail.recipient):
        tx.store.outbox.mark_lost(mail.id, report.reason)
        return f"bounce for {token.address}"
    return f"bounce for {token.address}: {_send_again(tx, mail, report)}"


def _send_again(tx: Transaction, mail: Outgoing, report: Bounce) -> str:
    """Queue a mail that came back, and give its player the time since it left.

    Its recipient could have forged the report, so that is done only so often for one mail and for
    one turn, unless mail to others comes back too. Then the clock stands until the GM decides.
    """
    outbox = tx.store.outbox
    head, text = outbox.remains(mail.id)
    if not (raw := outbox.raw(mail.id) or (head and plain_copy(head, text))):
        outbox.mark_lost(mail.id, report.reason)
        tx.notices.append(
            Notice(mail.recipient, mail.game, None if mail.game else text, holds_clock=True)
        )
        return "written anew"
    outbox.take_back(mail.id, raw)
    is_blocked = report.kind == "account" and _note_block(tx, mail.recipient, report.reason)
    turns = clocks.started_by(tx, mail)
    earlier = max([mail.bounces, *(owed.clock.bounces for _, owed in turns)])
    if not is_blocked:
        _tell_of_gain(tx, mail, turns)
    clocks.wait_again(tx, mail, is_trusted=is_blocked)
    if report.kind == "dead":
        outbox.mark_unsent(mail.id, "failed", report.reason)
        return "given up"
    if not is_blocked and earlier >= len(_BOUNCE_BACKOFF):
        _give_up(tx, mail, report.reason)
        return "given up"
    delay = HOUR if is_blocked else _BOUNCE_BACKOFF[earlier]
    outbox.mark_unsent(mail.id, "queued", report.reason, tx.now + delay)
    if earlier and not is_blocked:
        _tell_of_delay(tx, mail, report.reason)
    return "it is sent again"


def _tell_of_gain(tx: Transaction, mail: Outgoing, turns: list[clocks.Turn]) -> None:
    """A late bounce gives much time back, so the GM must see if someone has one in every turn."""
    gain = tx.play_time - (mail.left_at or tx.play_time)
    timed = [game for game, owed in turns if owed.clock.deadline is not None]
    if timed and gain > _TELL_OF_GAIN:
        text = msg(
            "A turn mail to {address} came back after {time}. They get that time back in {games}.",
            address=mail.recipient,
            time=span(round(gain / HOUR) * HOUR),
            games=timed,
        )
        tx.tell_gms(text, msg("A late bounce"))


def _note_block(tx: Transaction, recipient: str, reason: str) -> bool:
    """Record that the provider blocked a mail, and return whether sending is now paused.

    That takes recent reports about two recipients, since one could be forged.
    """
    reports = _block_reports(tx) | {recipient: tx.now}
    tx.store.meta.put("block reports", reports)
    if len(reports) < 2:
        return False
    text = msg(
        "The provider returns our mail: {reason}. It is sent again each hour, and the players' "
        "clocks wait. Look in the webmail, and set limits to stay within the quota.",
        reason=reason.rstrip("."),
    )
    outages.note_failure(tx.app, "send", OverQuota(text))
    alert(tx, "blocked", text)
    return True


def _block_reports(tx: Transaction) -> dict[str, float]:
    """When each recent block was reported, by recipient. Outsiders' reports do not count."""
    reports = tx.store.meta.get("block reports", dict[str, float]) or {}
    return {
        address: at
        for address, at in reports.items()
        if abs(tx.now - at) < _BLOCK_LASTS and not tx.is_outsider(address)
    }


def _mark_dead(tx: Transaction, address: str, reason: str) -> None:
    if not tx.is_outsider(address):
        text = msg(
            "Mail to {address} cannot be delivered: {reason}. They now get only the mails that "
            "ask them to play. Where the bot stands in for late players, their deadlines run, and "
            "they come last as an absentee unless they return or are replaced. "
            'Where they could lose on time, their clock stands until you run "pbem dismiss". '
            'If the address is dead, "readdress" changes it, and "replace" gives a seat away.',
            address=address,
            reason=reason.rstrip("."),
        )
        alert(tx, f"bounce:{address}", text)
    elif not tx.store.people.get(address).known:
        return
    tx.store.people.update(address, bounced=True)


def _tell_of_delay(tx: Transaction, mail: Outgoing, reason: str) -> None:
    if mail.priority != Priority.OUTSIDER:
        text = msg(
            'Mail to {address} does not get through: {reason}. "pbem outbox" shows the next try.',
            address=mail.recipient,
            reason=reason.rstrip("."),
        )
        alert(tx, f"unsent:{mail.recipient}", text)


def _give_up(tx: Transaction, mail: Outgoing, reason: str) -> None:
    tx.store.outbox.mark_unsent(mail.id, "failed", reason)
    text = msg(
        "Mail to {address} was given up after many tries: {reason}. A clock that waits for it "
        'stands. "pbem outbox --retry" tries afresh, and "pbem dismiss" drops it and lets their '
        "deadlines run.",
        address=mail.recipient,
        reason=reason.rstrip("."),
    )
    tx.store.alerts.clear(f"unsent:{mail.recipient}")  # It speaks of a next try.
    alert(tx, f"undelivered:{mail.recipient}", text)


def clear_alerts(tx: Transaction) -> None:
    """End the alerts about mail that has since got through."""
    for key in tx.store.alerts.all():
        kind, _, address = key.partition(":")
        if kind in ("unsent", "undelivered"):
            if not tx.store.outbox.has_trouble(address, left_since=tx.play_time - HOUR):
                tx.store.alerts.clear(key)
        elif kind == "blocked" and not _block_reports(tx):
            tx.store.alerts.clear(key)
