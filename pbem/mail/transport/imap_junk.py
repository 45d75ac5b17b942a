"""Find the spam folders of an IMAP account, and bring our own mail back from them."""

from collections.abc import Callable

from pbem.errors import TryLater
from pbem.mail.transport.imap_folder import CommandFailed, Folder, FolderTrouble, Link, in_chunks
from pbem.mail.transport.imap_session import Listed, Session
from pbem.mail.transport.junk import Bookmarks, is_junk_name

_ROOTS = ("inbox", "[gmail]", "[google mail]")


def junk_folders(link: Link) -> list[str]:
    """The full names of the spam folders that exist: those of the settings, or else any found."""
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


def rescue(link: Link, bookmarks: Bookmarks, is_ours: Callable[[bytes], bool]) -> int:
    rescued = 0
    failures: list[TryLater] = []
    for name in junk_folders(link):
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
    """The bookmark is the folder's UIDVALIDITY and the first UID that has not been judged."""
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
