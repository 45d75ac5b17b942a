"""Times when no mail can be fetched, or none sent, and when each side is tried again."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pbem.engine.app import App
from pbem.errors import TryLater
from pbem.mail.transport.base import LoginRefused, OverQuota
from pbem.text.times import HOUR, MINUTE

Side = Literal["fetch", "send"]
SIDES: tuple[Side, ...] = ("fetch", "send")
PATIENCE = 15 * MINUTE  # A shorter outage is not worth an alert.
_QUOTA_PAUSE = 30 * MINUTE
_LOGIN_PAUSES = (5 * MINUTE, 15 * MINUTE, 30 * MINUTE, HOUR)


class Outage(Struct, frozen=True, omit_defaults=True):
    cause: str = ""  # Empty while all is well.
    since: float = 0
    retry_at: float = 0
    refused_logins: int = 0
    settings_stamp: int = 0  # Of the settings file that failed. A changed file is tried at once.


def last_known(app: App, side: Side) -> Outage | None:
    """The side's last recorded state, or None if it has never been tried."""
    return app.store.meta.get(f"{side} outage", Outage)


def current(app: App, side: Side) -> Outage | None:
    outage = last_known(app, side)
    return outage if outage and outage.cause else None


def paused_until(app: App, side: Side) -> float | None:
    """When the side's pause ends, or None if it may be tried now."""
    outage, now = current(app, side), app.clock()
    if outage is None or outage.settings_stamp != app.settings_stamp:
        return None
    # The upper bound keeps a clock that was set back from prolonging the pause.
    return outage.retry_at if now < outage.retry_at <= now + _LOGIN_PAUSES[-1] else None


def note_failure(app: App, side: Side, error: TryLater) -> None:
    now = app.clock()
    before = current(app, side) or Outage(since=now)
    refused, pause = before.refused_logins, 0
    if isinstance(error, LoginRefused):
        refused, pause = refused + 1, _LOGIN_PAUSES[min(refused, len(_LOGIN_PAUSES) - 1)]
    elif isinstance(error, OverQuota):
        pause = _QUOTA_PAUSE
    outage = Outage(str(error), min(before.since, now), now + pause, refused, app.settings_stamp)
    app.store.meta.put(f"{side} outage", outage)


def note_success(app: App, side: Side) -> None:
    app.store.meta.put(f"{side} outage", Outage())


def end_pauses(app: App) -> None:
    for side in SIDES:
        if outage := current(app, side):
            app.store.meta.put(f"{side} outage", replace(outage, retry_at=0))
