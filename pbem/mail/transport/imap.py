"""An IMAP folder as the inbox. What is in the folder is the queue, whatever its Seen flag."""

import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TypeVar

from pbem.errors import BadInput, TryLater
from pbem.mail.transport.base import (
    BATCH_MAILS,
    GLANCE,
    Fetched,
    in_batches,
    largest_mail,
    sleep_until,
)
from pbem.mail.transport.connection import Endpoint
from pbem.mail.transport.imap_session import FAILURES, Details, Refused, Session, words_of
from pbem.settings import Settings

_RENEW_IDLE = 300  # Servers allow 29 minutes, but routers forget a silent connection sooner.
_POLL_WITHOUT_IDLE = 2
_MOST_STALLS = 3
_MOST_DROPS = 10
_MOST_RESTARTS = 3

T = TypeVar("T")


class _CommandFailed(TryLater):
    """The login worked, so the trouble may lie with one mail or folder."""

    def __init__(self, message: str, error: Exception) -> None:
        super().__init__(message)
        self.error = error


class _Renumbered(TryLater):
    """UIDVALIDITY changed, so the UIDs in hand may now name mail that was never fetched."""


class ImapInbox:
    def __init__(self, settings: Settings) -> None:
        if settings.imap is None:
            raise BadInput("The settings have no imap section.")
        self._account = settings.imap
        self._endpoint = Endpoint("imap", settings.imap)
        self._largest = largest_mail(settings)
        self._session: Session | None = None
        self._validity: object = None
        self._stuck: set[int] = set()  # Left behind by the last pass, and no reason to wake.

    def batches(self) -> Iterator[list[Fetched]]:
        for _ in range(_MOST_RESTARTS):
            try:
                trouble = yield from self._one_pass()
            except _Renumbered:
                continue
            if trouble:
                raise TryLater(self._endpoint.say(trouble))
            return
        raise self._renumbered()

    def _one_pass(self) -> Generator[list[Fetched], None, str | None]:
        uids, self._validity = self._run(lambda s: (s.search("UNDELETED"), s.validity))
        self._stuck = set()
        unread = set(uids)
        trouble = None
        for first in range(0, len(uids), BATCH_MAILS):
            chunk = uids[first : first + BATCH_MAILS]
            details = self._fetch(Session.details, chunk)
            for batch in in_batches((uid, details[uid].size) for uid in chunk if uid in details):
                if mails := self._download(batch, details):
                    unread -= mails.keys()
                    yield list(mails.values())
                    trouble = self._move(list(mails)) or trouble
        # Mail that another client removed meanwhile is no failure.
        if unread and (left := unread.intersection(self._undeleted())):
            self._stuck |= left
            return (
                f"{len(left)} mail(s) could not be fetched, the first with UID {min(left)}. "
                f"If this lasts, move them out of {self._account.folder} with a mail program."
            )
        return trouble

    def _download(self, uids: list[int], details: dict[int, Details]) -> dict[int, Fetched]:
        big = [uid for uid in uids if details[uid].size > self._largest]
        texts = self._fetch(Session.bodies, [uid for uid in uids if uid not in big])
        texts |= self._fetch(partial(Session.bodies, section="HEADER"), big)
        return {
            uid: Fetched(texts.get(uid, b""), details[uid].arrived, uid in big)
            for uid in uids
            if texts.get(uid) or not details[uid].size
        }

    def _fetch(
        self, fetch: Callable[[Session, Sequence[int]], dict[int, T]], uids: list[int]
    ) -> dict[int, T]:
        """One damaged mail fails the whole command, so after a failure each is fetched alone."""
        if len(uids) > 1:
            with suppress(_CommandFailed):
                return self._run_numbered(lambda session: fetch(session, uids))
        found: dict[int, T] = {}
        failures: list[Exception] = []
        for uid in uids:
            try:
                found |= self._run_numbered(partial(_alone, fetch, uid))
                failures.clear()
            except _CommandFailed as failure:
                failures.append(failure.error)
                # So many in a row are the server's fault, and each costs a login or a timeout.
                if (
                    sum(isinstance(each, TimeoutError) for each in failures) >= _MOST_STALLS
                    or sum(isinstance(each, FAILURES) for each in failures) >= _MOST_DROPS
                ):
                    raise
        return found

    def _move(self, uids: list[int]) -> str | None:
        try:
            self._run_numbered(lambda session: session.move(uids))
        except _CommandFailed as failure:
            self._stuck.update(uids)
            words = self._endpoint.quote(words_of(failure.error))
            return (
                f'mail was read but could not be moved to "{self._account.processed}" '
                f"({words}). Check processed, and that the mailbox is not full."
            )
        return None

    def wait(self, seconds: float, interrupted: Callable[[], bool]) -> None:
        deadline = time.monotonic() + seconds

        def watch(session: Session) -> bool:
            can_idle = b"IDLE" in session.capabilities
            if self._has_news(session):
                return True
            began = time.monotonic()
            if can_idle:
                session.idle(min(deadline, began + _RENEW_IDLE), interrupted)
                if self._has_news(session):
                    return True
            # The pause keeps a server that ends every IDLE at once from making us spin.
            pause = GLANCE if can_idle else _POLL_WITHOUT_IDLE
            sleep_until(min(deadline, began + pause), interrupted)
            return False

        try:
            while time.monotonic() < deadline and not interrupted() and not self._run(watch):
                pass
        except TryLater:
            sleep_until(deadline, interrupted)

    def _has_news(self, session: Session) -> bool:
        uids = set(session.search("UNDELETED"))
        return bool(uids - self._stuck if session.validity == self._validity else uids)

    def peek(self, header: str, value: str) -> bytes | None:
        def find(session: Session) -> bytes | None:
            uids = session.search("UNDELETED", "HEADER", _quoted(header), _quoted(value))
            return session.bodies(uids[-1:]).get(uids[-1]) if uids else None

        return self._run(find)

    def waiting(self) -> int:
        return len(self._undeleted())

    def _undeleted(self) -> list[int]:
        return self._run(lambda session: session.search("UNDELETED"))

    def close(self) -> None:
        if self._session:
            self._session.close()
            self._session = None

    def _run_numbered(self, action: Callable[[Session], T]) -> T:
        def checked(session: Session) -> T:
            if session.validity != self._validity:
                raise self._renumbered()
            return action(session)

        return self._run(checked)

    def _renumbered(self) -> _Renumbered:
        cause = "the folder's UIDVALIDITY keeps changing. Ask the provider to repair it."
        return _Renumbered(self._endpoint.say(cause))

    def _run(self, action: Callable[[Session], T]) -> T:
        """Run on the held connection, and once more on a new one if that has died."""
        was_held = self._session is not None
        try:
            self._session = self._session or Session(self._account, self._endpoint)
        except (Refused, *FAILURES) as error:
            raise self._endpoint.unreachable(error) from None
        try:
            return action(self._session)
        except Refused as error:
            raise self._failed("the server refused a command", error) from None
        except FAILURES as error:
            self._session.abort()
            self._session = None
            if not was_held:
                raise self._failed("the connection broke or stalled", error) from None
        return self._run(action)

    def _failed(self, cause: str, error: Exception) -> _CommandFailed:
        words = self._endpoint.quote(words_of(error))
        message = f"{cause} ({words}). If this lasts, check the server or raise timeout."
        return _CommandFailed(self._endpoint.say(message), error)


def _alone(fetch: Callable[[Session, Sequence[int]], T], uid: int, session: Session) -> T:
    return fetch(session, [uid])


def _quoted(text: str) -> str:
    return '"' + " ".join(text.split()).replace("\\", "\\\\").replace('"', '\\"') + '"'
