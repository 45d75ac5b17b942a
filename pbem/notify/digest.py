"""Writing a person's daily digest from the items that were kept for it."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.engine import todo
from pbem.engine.games import open_unless_held
from pbem.engine.notices import Notice
from pbem.engine.transaction import Transaction
from pbem.mail.compose import compose
from pbem.match.match import Match
from pbem.match.view import view_of
from pbem.notify import digest_queue
from pbem.notify.content import LARGEST_HTML, files_of
from pbem.notify.letters import Letter, is_wanted, letter_of
from pbem.notify.outgoing import Guard, enqueue, report_broken_templates
from pbem.render.digest import Digest, Section
from pbem.store.digests import Bookmark, Kept, KeptNotice
from pbem.text.messages import joined, msg, unpack

_MOST_NAMED = 4  # Games in the subject.


def send_digest(tx: Transaction, address: str, guard: Guard) -> None:
    """Queue the person's digest and drop its items. With nothing to tell, there is no mail."""
    store, letter = tx.store, letter_of(tx, [Notice(address)])
    store.agenda.remove(address, "digest")
    items = store.digests.of(address)
    person = store.people.get(address)
    if person.stopped or not is_wanted(tx, letter):  # The latter lets a GM's mail through.
        store.digests.remove(items)
        return
    topics: dict[str, list[Kept]] = {}
    for item in items:
        topics.setdefault((item.game or "").lower(), []).append(item)
    parts = [_part(tx, address, topics[key]) for key in sorted(topics)]
    if parts := [(section, match) for section, match in parts if match or section.notes]:
        _post(tx, letter, parts, guard)
        digest_queue.note_digest(tx, address)
        report_broken_templates(tx)
    if store.digests.of(address):
        digest_queue.plan(tx, address)


def _part(tx: Transaction, address: str, items: list[Kept]) -> tuple[Section, Match | None]:
    """Take one game's items from the queue as a section.

    The news of a game that is on hold waits for another day.
    """
    name, match = items[0].game, None
    remarks = [item for item in items if isinstance(item.content, KeptNotice)]
    if name and any(isinstance(i.content, Bookmark) for i in items) and tx.store.games.find(name):
        match = open_unless_held(tx, name)
        items = items if match else remarks
    tx.store.digests.remove(items)
    notices = [_worded(item.content) for item in remarks if isinstance(item.content, KeptNotice)]
    if match is None:
        return Section(name, notices), None
    seat = match.seat_of(address)
    news = digest_queue.untold_news(match, seat, items)
    return Section(match.name, notices, view_of(match, seat), news), match


def _worded(remark: KeptNotice) -> tuple[str, str]:
    """A remark's heading and text. Chat has no heading, as its text names the writer."""
    return "" if remark.is_chat else unpack(remark.subject), unpack(remark.text)


def _post(
    tx: Transaction, letter: Letter, parts: Sequence[tuple[Section, Match | None]], guard: Guard
) -> None:
    address, sections = letter.address, [section for section, _ in parts]
    tasks = todo.soonest_first(todo.turns_of(tx, address))
    digest = Digest(tx.app.templates, sections, tasks, guard, tx.language(address))
    letter = replace(letter, subject=_subject([each.name for each in sections if each.name]))
    files = [file for _, match in parts if match for file in files_of(match)]
    html = digest.html() if tx.store.people.get(address).html else ""
    html = html if len(html.encode()) <= LARGEST_HTML else ""
    enqueue(tx, letter, digest.text(), lambda d: compose(d._replace(html=html, attachments=files)))


def _subject(games: list[str]) -> str:
    """The digest's subject. If it names only one game, a reply is taken to be about that."""
    if not games:
        return msg("Your digest")
    more = "..." if len(games) > _MOST_NAMED else None
    return msg("Your digest: {games}", games=joined([*games[:_MOST_NAMED], more], ", "))
