"""An IMAP folder as the inbox. What is in the folder is the queue, whatever its Seen flag."""

import time
from collections.abc import Callable, Generator, Iterator
from functools import partial

from pbem.errors import BadInput, TryLater
from pbem.mail.transport import imap_junk
from pbem.mail.transport.base import GLANCE, Fetched, has_header, in_batches, sleep_until
from pbem.mail.transport.imap_folder import CommandFailed, Folder, Link, Renumbered, in_chunks
from pbem.mail.transport.imap_session import Details, Session, search_date
from pbem.mail.transport.junk import Bookmarks
from pbem.settings import Settings
from pbem.text.times import DAY

_RENEW_IDLE = 300  # Servers allow 29 minutes, but routers forget a silent connection sooner.
_POLL_WITHOUT_IDLE = 2
_MOST_RESTARTS = 3
_RECENT_MAILS = 30


class ImapInbox:
    def __init__(self, settings: Settings) -> None:
        if settings.imap is None:
            raise BadInput("The settings have no imap section.")
        self._settings, self._account = settings, settings.imap
        self._link = Link(settings.imap)
        self._inbox = Folder(self._link, settings.imap.folder, "folder")
        self._stuck: set[int] = set()  # Left behind by the last pass, and no reason to wake.

    def batches(self) -> Iterator[list[Fetched]]:
        for _ in range(_MOST_RESTARTS):
            try:
                trouble = yield from self._one_pass()
            except Renumbered:
                continue
            if trouble:
                raise trouble
            return
        raise self._inbox.renumbered()

    def _one_pass(self) -> Generator[list[Fetched], None, TryLater | None]:
        uids = self._inbox.begin()
        self._stuck = set()
        unread = set(uids)
        trouble = None
        for chunk in in_chunks(uids):
            details = self._inbox.fetch(Session.details, chunk)
            sizes = ((uid, details[uid].size) for uid in chunk if uid in details)
            for batch in in_batches(sizes, self._settings):
                if mails := self._download(batch, details):
                    unread -= mails.keys()
                    yield list(mails.values())
                    trouble = self._move(list(mails)) or trouble
        # Mail that another client removed meanwhile is no failure.
        if unread and (left := unread.intersection(self._inbox.undeleted())):
            self._stuck |= left
            return self._inbox.unfetched(left)
        return trouble

    def _download(self, batch: dict[int, bool], details: dict[int, Details]) -> dict[int, Fetched]:
        texts = self._inbox.fetch(Session.bodies, [uid for uid in batch if not batch[uid]])
        texts |= self._inbox.fetch(Session.heads, [uid for uid in batch if batch[uid]])
        return {
            uid: Fetched(texts.get(uid, b""), details[uid].arrived, too_big)
            for uid, too_big in batch.items()
            if texts.get(uid) or not details[uid].size
        }

    def _move(self, uids: list[int]) -> TryLater | None:
        try:
            self._inbox.move(uids, self._account.processed)
        except CommandFailed as failure:
            self._stuck.update(uids)
            return self._inbox.trouble(
                f'mail was read but could not be moved to "{self._account.processed}" '
                f"({self._link.words(failure.error)}). "
                "Check processed, and that the mailbox is not full."
            )
        return None

    def rescue(self, is_ours: Callable[[bytes], bool]) -> int:
        with Bookmarks(self._settings) as bookmarks:
            return imap_junk.rescue(self._link, bookmarks, is_ours)

    def junk_folders(self) -> list[str]:
        return imap_junk.junk_folders(self._link)

    def clear_processed(self, before: float) -> int:
        def exists(session: Session) -> bool:
            name = session.full_name(self._account.processed)
            is_inbox = name.lower() == session.full_name(self._account.folder).lower()
            return not is_inbox and any(f.name.lower() == name.lower() for f in session.folders())

        if not self._link.run(exists):
            return 0
        folder, deleted = Folder(self._link, self._account.processed, "processed"), 0
        # SEARCH knows only days, in a time zone of the server's choosing.
        for chunk in in_chunks(folder.begin("BEFORE", search_date(before + 2 * DAY))):
            details = folder.fetch(Session.details, chunk)
            if old := [uid for uid in chunk if uid in details and details[uid].arrived < before]:
                folder.run_numbered(partial(Session.delete, uids=old))
                deleted += len(old)
        return deleted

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

        if self._link.was_refused:  # Only a pass may try again, so that its caller can back off.
            sleep_until(deadline, interrupted)
        try:
            while time.monotonic() < deadline and not interrupted() and not self._inbox.run(watch):
                pass
        except TryLater:
            sleep_until(deadline, interrupted)

    def _has_news(self, session: Session) -> bool:
        uids = set(session.search("UNDELETED"))
        return bool(uids - self._stuck if session.validity == self._inbox.validity else uids)

    def peek(self, header: str, value: str, junk_folder: str | None = None) -> bytes | None:
        """The headers are compared here, since Yahoo's search finds none."""
        name = junk_folder or self._account.folder
        folder = Folder(self._link, name, "junk" if junk_folder else "folder", bool(junk_folder))
        heads = folder.fetch(Session.heads, folder.begin()[-_RECENT_MAILS:])
        newest_first = (heads[uid] for uid in sorted(heads, reverse=True))
        return next((head for head in newest_first if has_header(head, header, value)), None)

    def waiting(self) -> int:
        return len(self._inbox.undeleted())

    def close(self) -> None:
        self._link.close()
