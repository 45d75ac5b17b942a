"""Use an IMAP folder as the inbox. All mail in the folder waits, whether it is seen or not."""

import time
from collections.abc import Callable, Generator, Iterator
from functools import partial
from itertools import takewhile

from pbem.errors import BadInput, TryLater
from pbem.mail.transport.base import (
    GLANCE,
    RECENT_MAILS,
    Census,
    Cutoff,
    Fetched,
    Filed,
    OnFiled,
    filed_at,
    has_header,
    in_batches,
    sleep_until,
)
from pbem.mail.transport.imap_folder import (
    CommandFailed,
    Folder,
    FolderTrouble,
    Link,
    Renumbered,
    in_chunks,
    undeleted_from,
)
from pbem.mail.transport.imap_session import Details, Listed, Session
from pbem.mail.transport.junk import Bookmarks, is_junk_name
from pbem.settings import Settings

_RENEW_IDLE = 300  # Servers allow 29 minutes, but routers forget a silent connection sooner.
_POLL_WITHOUT_IDLE = 2
_MOST_RESTARTS = 3
_ROOTS = ("inbox", "[gmail]", "[google mail]")


class ImapInbox:
    def __init__(self, settings: Settings) -> None:
        if settings.imap is None:
            raise BadInput("The settings have no imap section.")
        self._settings, self._account = settings, settings.imap
        self._link = Link(settings.imap)
        self._inbox = Folder(self._link, settings.imap.folder, "folder")
        # What the last pass left behind is no reason to wake: these UIDs, and all below `_first`.
        self._left: set[int] = set()
        self._first = 1

    def batches(self, cutoff: Cutoff, on_filed: OnFiled) -> Iterator[list[Fetched]]:
        for _ in range(_MOST_RESTARTS):
            try:
                trouble = yield from self._one_pass(cutoff, on_filed)
            except Renumbered:
                continue
            if trouble:
                raise trouble
            return
        raise self._inbox.renumbered()

    def _one_pass(
        self, cutoff: Cutoff, on_filed: OnFiled
    ) -> Generator[list[Fetched], None, TryLater | None]:
        uids = self._waiting(cutoff)
        unread = set(uids)
        trouble = None
        for chunk in in_chunks(uids):
            details = self._inbox.fetch(Session.details, chunk)
            sizes = ((uid, details[uid].size) for uid in chunk if uid in details)
            for batch in in_batches(sizes, self._settings):
                if mails := self._download(batch, details):
                    unread -= mails.keys()
                    yield list(mails.values())
                    trouble = self._move(mails, on_filed) or trouble
        # Mail that another client removed meanwhile is no failure.
        if unread and (left := unread.intersection(self._inbox.undeleted())):
            self._left |= left
            return self._inbox.unfetched(left)
        return trouble

    def _waiting(self, cutoff: Cutoff) -> list[int]:
        """Return the UIDs of all but the old mail, which a bookmark keeps from being read twice.

        The bookmark holds the cutoff, the folder's UIDVALIDITY, the UID below which all mail is
        old, and the old UIDs above that.
        """
        key = f"{self._account.user} {self._account.host} {self._account.folder} old"
        with Bookmarks(self._settings) as bookmarks:
            mark = bookmarks.get(key)
            if (
                len(mark) < 3
                or mark[0] != str(cutoff.time)
                or not all(map(str.isdecimal, mark[2:]))
            ):
                mark = ["", "", "1"]
            uids, first = self._inbox.begin_at(int(mark[2]), mark[1])
            old = set(map(int, mark[3:])) if self._inbox.validity == mark[1] else set()
            for chunk in in_chunks([uid for uid in uids if uid not in old]):
                old.update(self._old_among(chunk, cutoff))
            first = max(takewhile(old.__contains__, uids), default=first - 1) + 1
            self._first, self._left = first, {uid for uid in old if uid >= first}
            if old or bookmarks.get(key):
                found = (cutoff.time, self._inbox.validity, first, *sorted(self._left))
                bookmarks.set(key, list(map(str, found)))
        return [uid for uid in uids if uid not in old]

    def _old_among(self, uids: list[int], cutoff: Cutoff) -> list[int]:
        """Return the old mails. An early one that cannot be read counts, and holds up nothing."""
        arrived = self._inbox.fetch(Session.arrivals, uids)
        early = [uid for uid in uids if uid in arrived and arrived[uid] < cutoff.time]
        heads = self._inbox.fetch(Session.heads, early)
        return [uid for uid in early if not cutoff.is_ours(heads.get(uid, b""), arrived[uid])]

    def _download(self, batch: dict[int, bool], details: dict[int, Details]) -> dict[int, Fetched]:
        texts = self._inbox.fetch(Session.bodies, [uid for uid in batch if not batch[uid]])
        texts |= self._inbox.fetch(Session.heads, [uid for uid in batch if batch[uid]])
        return {
            uid: Fetched(texts.get(uid, b""), details[uid].arrived, too_big)
            for uid, too_big in batch.items()
            if texts.get(uid) or not details[uid].size
        }

    def _move(self, mails: dict[int, Fetched], on_filed: OnFiled) -> TryLater | None:
        try:
            moved = self._inbox.move(list(mails), self._account.processed)
        except CommandFailed as failure:
            self._left.update(mails)
            return self._inbox.trouble(
                f'mail was read but could not be moved to "{self._account.processed}" '
                f"({self._link.words(failure.error)}). "
                "Check processed, and that the mailbox is not full. "
                "Proton Bridge needs a name such as Folders/Processed."
            )
        known = ((moved[uid], mail) for uid, mail in mails.items() if uid in moved)
        on_filed([filed_at(to.uid, mail.raw, to.validity) for to, mail in known])
        return None

    def rescue(self, is_ours: Callable[[bytes], bool]) -> int:
        with Bookmarks(self._settings) as bookmarks:
            return _rescue(self._link, bookmarks, is_ours)

    def junk_folders(self) -> list[str]:
        return _junk_folders(self._link)

    def clear_processed(self, filed: list[Filed]) -> None:
        def exists(session: Session) -> bool:
            name = session.full_name(self._account.processed).lower()
            return any(folder.name.lower() == name for folder in session.folders())

        if not filed or not self._link.run(exists):
            return
        folder = Folder(self._link, self._account.processed, "processed")
        proofs, places = set(filed), {each.place for each in filed}
        unread: set[int] = set()
        for chunk in in_chunks([uid for uid in folder.begin("ALL") if str(uid) in places]):
            heads = folder.fetch(Session.heads, chunk)
            unread.update(uid for uid in chunk if uid not in heads)
            if ours := [u for u in heads if filed_at(u, heads[u], folder.validity) in proofs]:
                folder.run_numbered(partial(Session.delete, uids=ours))
        if unread and (left := unread.intersection(folder.undeleted())):
            raise folder.unfetched(left)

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
        uids = session.search(*undeleted_from(self._first))
        if session.validity != self._inbox.validity:
            return bool(uids) or self._first > 1
        return any(uid >= self._first and uid not in self._left for uid in uids)

    def peek(self, header: str, value: str, junk_folder: str | None = None) -> bytes | None:
        """Compare the headers of recent mails here, since Yahoo's header search finds nothing."""
        name = junk_folder or self._account.folder
        folder = Folder(self._link, name, "junk" if junk_folder else "folder", bool(junk_folder))
        heads = folder.fetch(Session.heads, folder.begin("UNDELETED")[-RECENT_MAILS:])
        newest_first = (heads[uid] for uid in sorted(heads, reverse=True))
        return next((head for head in newest_first if has_header(head, header, value)), None)

    def put_away(self, header: str, value: str) -> list[Filed]:
        heads = self._inbox.fetch(Session.heads, self._inbox.begin("UNDELETED")[-RECENT_MAILS:])
        mails = {u: Fetched(h, 0, True) for u, h in heads.items() if has_header(h, header, value)}
        filed: list[Filed] = []
        if mails and (trouble := self._move(mails, filed.extend)):
            raise trouble
        return filed

    def census(self, cutoff: Cutoff) -> Census:
        waiting = self._waiting(cutoff)
        old = (uid for uid in self._inbox.undeleted() if uid < self._first or uid in self._left)
        return Census(len(waiting), len(list(old)))

    def close(self) -> None:
        self._link.close()


def _junk_folders(link: Link) -> list[str]:
    """Return the full names of the spam folders: those in the settings, or else any found."""
    account = link.account

    def find(session: Session) -> list[str]:
        listed = session.folders()
        if account.junk is not None:
            named = {session.full_name(name).lower() for name in account.junk}
            found = [folder.name for folder in listed if folder.name.lower() in named]
        else:
            found = [folder.name for folder in listed if _is_junk(folder)]
        return [name for name in found if not is_in_use(session, name.lower())]

    def is_in_use(session: Session, name: str) -> bool:
        # The ending is compared first, as the full name costs a command.
        return any(
            name.endswith(own.lower().rpartition("/")[2]) and name == session.full_name(own).lower()
            for own in (account.folder, account.processed)
        )

    return [] if account.junk == () else link.run(find)


def _is_junk(folder: Listed) -> bool:
    parent, _, name = folder.name.rpartition(folder.separator or "\0")
    return r"\junk" in folder.flags or (parent.lower() in ("", *_ROOTS) and is_junk_name(name))


def _rescue(link: Link, bookmarks: Bookmarks, is_ours: Callable[[bytes], bool]) -> int:
    rescued = 0
    failures: list[TryLater] = []
    for name in _junk_folders(link):
        try:
            rescued += _rescue_from(link, name, bookmarks, is_ours)
        except (CommandFailed, FolderTrouble) as failure:
            failures.append(failure)
    if failures:
        raise failures[0]
    return rescued


def _rescue_from(
    link: Link, name: str, bookmarks: Bookmarks, is_ours: Callable[[bytes], bool]
) -> int:
    """Move our mail from one spam folder to the inbox, and count it.

    The bookmark is the folder's UIDVALIDITY and the first UID that has not been judged.
    """
    key = f"{link.account.user} {link.account.host} {name}"
    mark, now = bookmarks.get(key), link.run(lambda session: session.next_uid(name))
    if now and now == mark:
        return 0
    folder = Folder(link, name, "junk", is_full_name=True)
    validity, first = (mark[0], int(mark[1])) if len(mark) == 2 and mark[1].isdecimal() else ("", 1)
    uids, first = folder.begin_at(first, validity)
    rescued = 0
    unread: set[int] = set()
    for chunk in in_chunks(uids):
        heads = folder.fetch(Session.heads, chunk)
        if ours := [uid for uid in chunk if uid in heads and is_ours(heads[uid])]:
            folder.move(ours, link.account.folder)
            rescued += len(ours)
        unread.update(uid for uid in chunk if uid not in heads)
        first = chunk[-1] + 1
        bookmarks.set(key, [folder.validity, str(min(unread, default=first))])
    if unread and (left := unread.intersection(folder.undeleted())):
        raise folder.unfetched(left)
    if now and now[0] == folder.validity:
        first = max(first, int(now[1]))
    bookmarks.set(key, [folder.validity, str(first)])
    return rescued
