"""Which queued mail may leave now, and when the rest will be tried."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from pbem.engine import outages
from pbem.engine.app import App
from pbem.settings import Settings
from pbem.store.outbox import Outgoing, Priority
from pbem.text.times import DAY, MINUTE

_KEEPS_ITS_PLACE = 10 * MINUTE
_LONGEST_DELAY = DAY  # A mail that is due later than this was put off before the clock went back.
_OUTSIDERS_WITHOUT_LIMIT = 200


class Allowance(NamedTuple):
    tally: str
    window: float
    most: int


def _rank(settings: Settings, mail: Outgoing) -> int:
    """The mail's priority, except that an alert is as urgent as a turn mail."""
    is_alert = mail.priority == Priority.NEWS and not mail.game and mail.recipient in settings.gms
    return Priority.TURN if is_alert else mail.priority


def _allowances(settings: Settings, mail: Outgoing) -> Iterator[Allowance]:
    """The sending limits that apply to this mail.

    The last fifth of a day's quota is kept for turns, and outsiders share a tenth.
    """
    per_minute, per_day = settings.limits.per_minute, settings.limits.per_day
    if per_minute:
        yield Allowance("sent", MINUTE, per_minute)
    if per_day:
        reserved = 0 if _rank(settings, mail) == Priority.TURN else per_day // 5
        yield Allowance("sent", DAY, per_day - reserved)
    if mail.priority == Priority.OUTSIDER:
        share = max(1, per_day // 10) if per_day else _OUTSIDERS_WITHOUT_LIMIT
        yield Allowance("sent to outsiders", DAY, share)
        yield Allowance(f"sent to:{mail.recipient}", DAY, max(4, share // 3))


def count_sent(app: App, mail: Outgoing) -> None:
    for tally in {allowance.tally for allowance in _allowances(app.settings, mail)}:
        app.store.tallies.add(tally, app.clock())


def keeps_its_place(mail: Outgoing, now: float) -> bool:
    """Whether its recipient's later mail waits when it is put off, so as to arrive in order."""
    return mail.priority != Priority.OUTSIDER and abs(now - mail.made) < _KEEPS_ITS_PLACE


def _is_put_off(mail: Outgoing, now: float) -> bool:
    return now < mail.due <= now + _LONGEST_DELAY


def due_mail(app: App, tried: Container[int] = ()) -> list[Outgoing]:
    """The mail that may leave now, in order. Recipients whose mail has failed come last."""
    if outages.paused_until(app, "send"):
        return []
    now, waiting, due = app.clock(), set(), []
    for mail in app.store.outbox.in_state("queued"):
        if mail.id in tried or _is_put_off(mail, now):
            if keeps_its_place(mail, now):
                waiting.add(mail.recipient)
        elif mail.recipient not in waiting:
            due.append(mail)
    failures = {mail.recipient: mail.attempts for mail in reversed(due) if mail.attempts}
    return sorted(_within_limits(app, due), key=lambda m: (failures.get(m.recipient, 0), m.id))


def _within_limits(app: App, mails: list[Outgoing]) -> Iterator[Outgoing]:
    now, settings = app.clock(), app.settings
    used: dict[tuple[str, float], int] = {}
    for mail in sorted(mails, key=lambda mail: _rank(settings, mail)):
        limits = {(tally, window): most for tally, window, most in _allowances(settings, mail)}
        for tally, window in limits.keys() - used.keys():
            used[tally, window] = app.store.tallies.count(tally, now, window)
        if all(used[key] < most for key, most in limits.items()):
            used.update({key: used[key] + 1 for key in limits})
            yield mail


def next_try(app: App, mail: Outgoing) -> float:
    """The earliest moment at which this queued mail may leave. Now stands for the next pass."""
    now, tallies = app.clock(), app.store.tallies
    return max(
        mail.due if _is_put_off(mail, now) else now,
        outages.paused_until(app, "send") or now,
        *(
            tallies.frees_at(a.tally, now, a.window, a.most)
            for a in _allowances(app.settings, mail)
        ),
    )
