"""A turn's deadline. All moments here are play time, which stands still during an outage."""

from typing import Literal

from msgspec import Struct

from pbem.text.times import DAY


class Heartbeat(Struct, frozen=True):
    """Relates play time to the wall clock, so that one number gives every game its time back."""

    wall: float  # When the server last tried to fetch mail.
    lost: float = 0
    failing: bool = False

    def play_time(self, now: float, longest_gap: float) -> float:
        gap = now - self.wall
        ran = not self.failing and 0 <= gap <= longest_gap
        return (now if ran else self.wall) - self.lost

    def next(self, now: float, longest_gap: float, fetched: bool) -> "Heartbeat":
        play_time = self.play_time(now, longest_gap) if fetched else self.wall - self.lost
        return Heartbeat(now, now - play_time, failing=not fetched)


class Clock(Struct, omit_defaults=True):
    deadline: float | None = None
    stage: Literal["running", "reminded", "overdue", "waiting"] = "running"
    alarm: float | None = None  # When the next stage begins.
    mail: int | None = None  # The outgoing mail that must leave before the clock runs.
    mail_since: float = 0
    stopped_since: float | None = None

    @property
    def due(self) -> float | None:
        return self.alarm if self.mail is None and self.stopped_since is None else None

    def set(self, deadline: float, limit: float) -> None:
        """The reminder comes with a third of the time left, and at most a day ahead."""
        self.deadline, self.stage = deadline, "running"
        self.alarm = deadline - min(limit / 3, DAY)

    def shift(self, seconds: float) -> None:
        if self.deadline is not None:
            self.deadline += seconds
        if self.alarm is not None:
            self.alarm += seconds

    def reading(self, now: float) -> float:
        """The moment at which the clock stands."""
        return now if self.stopped_since is None else self.stopped_since

    def run_if(self, running: bool, now: float) -> None:
        if running:
            self.shift(max(0, now - self.reading(now)))
        self.stopped_since = None if running else self.reading(now)

    def wait_for(self, mail: int, now: float) -> None:
        if self.mail is None:
            self.mail_since = now
        self.mail = mail

    def mail_left(self, now: float) -> None:
        if self.mail is not None:
            self.shift(max(0, now - self.mail_since))
        self.mail, self.mail_since = None, 0
