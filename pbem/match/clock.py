"""A turn's deadline. All moments here are play time, which stands still during an outage."""

from __future__ import annotations

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from pbem.text.times import DAY

NEXT_DIGEST = -1  # Stands for a mail that is yet to be written, with `set mail daily`.
# The last two wait for the GM: by the game's policy, or as its player's mail may not have arrived.
Stage = Literal["running", "reminded", "overdue", "waiting", "doubted"]


class Heartbeat(Struct, frozen=True):
    """Relates play time to the wall clock, so that one number gives every game its time back."""

    wall: float  # When the server last tried to fetch mail.
    lost: float = 0
    failing: bool = False

    def play_time(self, now: float, longest_gap: float) -> float:
        gap = now - self.wall
        ran = not self.failing and 0 <= gap <= longest_gap
        return (now if ran else self.wall) - self.lost

    def next(self, now: float, longest_gap: float, fetched: bool) -> Heartbeat:
        play_time = self.play_time(now, longest_gap) if fetched else self.wall - self.lost
        return Heartbeat(now, now - play_time, failing=not fetched)


class Clock(Struct, frozen=True, omit_defaults=True):
    deadline: float | None = None
    stage: Stage = "running"
    alarm: float | None = None  # When the next stage begins.
    mail: int | None = None  # The outgoing mail that must leave before the clock runs.
    mail_since: float = 0
    stopped_since: float | None = None
    started_by: int | None = None  # The mail whose leaving let the clock run.
    bounces: int = 0  # How often a bounce that its player could have forged has held it.
    reserve: float = 0  # What its player's time bank holds beyond the deadline. It can be a debt.
    is_waived: bool = False  # A GM has decided that it runs, although no mail gets through.
    was_shown: bool = False  # A mail with this position has been written to its player.
    doubt: str | None = None  # A server's report that a mail of this turn has not arrived.
    is_confirmed: bool = False  # A GM has agreed that its time has run out.

    @property
    def is_with_gm(self) -> bool:
        return self.stage in ("waiting", "doubted")

    @property
    def has_gms_word(self) -> bool:
        """Whether a GM has let the time run out, whatever became of the player's mail."""
        return self.is_confirmed or self.is_waived

    @property
    def due(self) -> float | None:
        return self.alarm if self.mail is None and self.stopped_since is None else None

    def reading(self, now: float) -> float:
        """The moment at which the clock stands."""
        return now if self.stopped_since is None else self.stopped_since

    def left(self, now: float) -> float:
        """The time until the deadline, which is below zero after it."""
        reading = min(self.reading(now), now if self.mail is None else self.mail_since)
        return (self.deadline or reading) - reading

    def set(self, deadline: float, limit: float) -> Clock:
        """A new deadline. The reminder comes with a third of `limit` left, or a day at most."""
        clock = replace(self, deadline=deadline, is_confirmed=False)
        return clock.entering("running", deadline - min(limit / 3, DAY))

    def entering(self, stage: Stage, alarm: float | None) -> Clock:
        return replace(self, stage=stage, alarm=alarm)

    def shifted(self, seconds: float) -> Clock:
        return replace(
            self,
            deadline=None if self.deadline is None else self.deadline + seconds,
            alarm=None if self.alarm is None else self.alarm + seconds,
        )

    def running_if(self, running: bool, now: float) -> Clock:
        if running:
            return replace(self.shifted(max(0, now - self.reading(now))), stopped_since=None)
        return replace(self, stopped_since=self.reading(now))

    def waiting_for(self, mail: int, now: float) -> Clock:
        since, was_shown = now if self.mail is None else self.mail_since, mail != NEXT_DIGEST
        return replace(self, mail=mail, mail_since=since, was_shown=self.was_shown or was_shown)

    def mail_left(self, now: float, mail: int | None = None) -> Clock:
        waited = 0 if self.mail is None else max(0, now - self.mail_since)
        return replace(self.shifted(waited), mail=None, mail_since=0, started_by=mail)
