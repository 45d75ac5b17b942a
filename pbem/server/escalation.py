"""Reaching the GM when mail itself is broken: by mail if any leaves, and by `alert_command`."""

import logging
from collections.abc import Iterator
from functools import partial

from msgspec import Struct

from pbem import shell
from pbem.engine import outages
from pbem.engine.alerts import alert
from pbem.engine.app import App
from pbem.engine.outages import PATIENCE, Outage
from pbem.server.transact import transact
from pbem.text.messages import joined, msg
from pbem.text.times import seconds

log = logging.getLogger(__name__)
_OUTAGES = {
    "fetch": msg("The server cannot read all of its mail, so all clocks stand still."),
    "send": msg("The server cannot send mail."),
}


class _Escalated(Struct, frozen=True):
    problems: frozenset[str] = frozenset()  # Those that stand, and that the command has had.
    failed_at: float | None = None


def report_fetch_outage(app: App) -> None:
    """Mail the GMs once the mailbox has been out of reach for a while."""
    outage = outages.current(app, "fetch")
    if outage and _has_lasted(app, outage) and not app.store.alerts.get("fetch"):
        transact(app, partial(alert, key="fetch", text=joined([_OUTAGES["fetch"], outage.cause])))


def escalate(app: App) -> None:
    """Give `alert_command` each problem once. If the command fails, it is run again later."""
    if not (command := app.settings.alert_command):
        return
    store, now = app.store, app.clock()
    before = store.meta.get("sounded", _Escalated) or _Escalated()
    if before.failed_at is not None and 0 <= now - before.failed_at < PATIENCE:
        return
    standing = {f"{key}@{at}" for key, at in store.alerts.raised().items()}
    problems = dict((*_outages(app), *_unsent_alerts(app)))
    told, failure = before.problems & (standing | problems.keys()), None
    if news := [text for key, text in problems.items() if key not in told]:
        text = "\n".join([f"pbem at {app.settings.address} needs its GM.", *news, ""])
        if failure := shell.run_alert_command(command, text):
            log.warning("%s", failure)
    after = _Escalated(told, now) if failure else _Escalated(told.union(problems))
    if after != before:
        with store.work():
            store.meta.put("sounded", after)
            store.meta.put("alert_command error", failure or "")


def _has_lasted(app: App, outage: Outage) -> bool:
    return app.clock() - outage.since >= PATIENCE


def _outages(app: App) -> Iterator[tuple[str, str]]:
    for side in outages.SIDES:
        outage = outages.current(app, side)
        if outage and (outage.refused_logins or _has_lasted(app, outage)):
            yield f"{side} outage@{outage.since}", joined([_OUTAGES[side], outage.cause])


def _unsent_alerts(app: App) -> Iterator[tuple[str, str]]:
    """The alerts whose mail has reached no GM, and is not about to."""
    store, now, texts = app.store, app.clock(), app.store.alerts.all()
    for key, at in store.alerts.raised().items():
        if key == "fetch" or key not in texts or now - at > seconds(app.settings.retention):
            continue
        mails = (store.outbox.made_at(at, gm) for gm in app.settings.gms)
        is_early = now - at < PATIENCE
        if not any(
            all(is_early if mail.state == "queued" else not mail.error for mail in to_gm)
            for to_gm in mails
            if to_gm
        ):
            yield f"{key}@{at}", texts[key]
