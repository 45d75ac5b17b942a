"""Writing one mail about several games: a digest, or the answer to turns in several."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.engine import clocks, todo
from pbem.engine.games import open_unless_held
from pbem.engine.notices import Notice
from pbem.engine.transaction import Transaction
from pbem.mail.compose import Draft, compose, picture_id
from pbem.match.view import view_of
from pbem.notify import digest_queue
from pbem.notify.content import LARGEST_HTML, content_of, files_of
from pbem.notify.letters import Letter, is_wanted, letter_of
from pbem.notify.outgoing import Guard, enqueue, report_broken_templates
from pbem.render.digest import Digest, Section
from pbem.store.digests import Kept, KeptNotice
from pbem.text.messages import joined, msg, plural, unpack

_MOST_NAMED = 4  # Games in the subject.
_PICTURES = 1_500_000  # Bytes, in one mail. Further boards are shown as text.


def send_digest(tx: Transaction, address: str, guard: Guard) -> None:
    """Queue the person's digest and drop its items. With nothing to tell, there is no mail."""
    store, person = tx.store, tx.store.people.get(address)
    store.agenda.remove(address, "digest")
    items, awaited = store.digests.of(address), digest_queue.awaited(tx, address)
    has_turns = bool(awaited) or person.wants(tx.settings.mail) == "daily"
    letter = replace(letter_of(tx, [Notice(address)]), has_turns=has_turns)
    if person.stopped or not is_wanted(tx, letter):  # The latter lets a GM's mail through.
        store.digests.remove(items)
        clocks.release(tx, awaited)
        return
    waiting = [game.name for game in todo.games_waiting_for(tx, address)] if has_turns else []
    is_new = items or {name for name, _ in awaited}.intersection(waiting)
    if is_new and (sections := _sections(tx, letter, [*(item.game for item in items), *waiting])):
        named = [each.name for each in sections if each.name]
        tasks = todo.soonest_first(todo.turns_of(tx, address))
        turns = plural("Your turn in {n} game", "Your turn in {n} games", len(waiting))
        letter = replace(letter, subject=turns if waiting else _subject(named))
        if waiting and [game.name for game in store.games.unfinished_of(address)] == named:
            letter = replace(letter, game=None if named[1:] else named[0])  # A reply needs no name.
        _post(tx, letter, sections, tasks, guard)
        digest_queue.note_digest(tx, address)
        report_broken_templates(tx)
    if store.digests.of(address):
        digest_queue.plan(tx, address)


def send_shared_answer(
    tx: Transaction, head: Letter, games: Sequence[str | None], guard: Guard
) -> None:
    """Answer in one mail for these games, whose letters have been kept as for a digest."""
    head = replace(head, has_turns=True)
    _post(tx, head, _sections(tx, head, games), (), guard)


def _sections(tx: Transaction, letter: Letter, games: Sequence[str | None]) -> list[Section]:
    """Take the games' items from the queue. Games that wait for the reader come first."""
    items: dict[str, list[Kept]] = {}
    for item in tx.store.digests.of(letter.address):
        items.setdefault((item.game or "").lower(), []).append(item)
    names = {(name or "").lower(): name for name in games}
    sections = [_section(tx, letter, names[key], items.get(key, [])) for key in sorted(names)]
    told = [each for each in sections if each.view or each.notes]
    return sorted(told, key=lambda each: (each.name is not None, each.position is None))


def _section(tx: Transaction, letter: Letter, name: str | None, items: list[Kept]) -> Section:
    """One game's section. The news of a game that is on hold waits for another day."""
    address, match = letter.address, None
    notices = [item for item in items if isinstance(item.content, KeptNotice)]
    has_news = letter.has_turns or notices != items
    if name and has_news and tx.store.games.find(name):
        match = open_unless_held(tx, name)
        items = items if match else notices
    tx.store.digests.remove(items)
    notes = [_worded(item.content) for item in notices if isinstance(item.content, KeptNotice)]
    if match is None:
        return Section(name, notes)
    seat = match.seat_of(address)
    news = digest_queue.untold_news(match, seat, items)
    if match.is_umpired or not (letter.has_turns and seat in match.movers) or match.game.paused:
        return Section(match.name, notes, view_of(match, seat), news)
    own = replace(letter_of(tx, [Notice(address, match.name)]), untold=news)
    position = content_of(tx, own, {})
    return Section(match.name, notes, position.view, position.news, position)


def _worded(notice: KeptNotice) -> tuple[str, str, str]:
    """A notice's heading, text and block. Chat has no heading, as its text names the writer."""
    return "" if notice.is_chat else unpack(notice.subject), unpack(notice.text), notice.block


def _post(
    tx: Transaction, letter: Letter, sections: list[Section], tasks: Sequence[str], guard: Guard
) -> None:
    address, person = letter.address, tx.store.people.get(letter.address)
    lead = [*letter.texts] if letter.is_shared else None
    digest = Digest(tx.app.templates, sections, tasks, guard, tx.language(address), lead)
    matches = (tx.opened(each.name) for each in sections if each.view)
    files = [file for match in matches if match for file in files_of(tx, match, address)]
    has_pictures = person.html and person.pictures and tx.settings.pictures
    pictures = _pictures(sections, tx.language(address)) if has_pictures else {}

    def finish(draft: Draft) -> bytes:
        sources = {
            name: f"cid:{picture_id(draft.message_id, n)}" for n, name in enumerate(pictures)
        }
        draft = draft._replace(attachments=files)
        html = digest.html(sources) if person.html else ""
        fits = len(html.encode()) <= LARGEST_HTML
        return compose(draft._replace(html=html, pictures=[*pictures.values()]) if fits else draft)

    mail = enqueue(tx, letter, digest.text(), finish)
    for name in (each.name or "" for each in sections if each.position):
        if (owed := tx.listing(name).owed_by(address)) and owed.clock.mail is not None:
            clocks.wait_for_mail(tx, name, address, mail)


def _pictures(sections: list[Section], language: str) -> dict[str, bytes]:
    pictures, room = {}, _PICTURES
    for name, _, view, _, position in sections:
        board = position and position.board and position.board.for_reader(view, language)
        png = board and room > 0 and board.picture_for(view).tight
        if name and png:
            pictures[name], room = png, room - len(png)
    return pictures


def _subject(games: list[str]) -> str:
    """The digest's subject. If it names only one game, a reply is taken to be about that."""
    if not games:
        return msg("Your digest")
    more = "..." if len(games) > _MOST_NAMED else None
    return msg("Your digest: {games}", games=joined([*games[:_MOST_NAMED], more], ", "))
