"""What a letter shows, and how much of it fits into a mail."""

from msgspec.structs import replace

from pbem.engine import clocks
from pbem.engine.letters import Letter
from pbem.engine.transaction import Transaction
from pbem.game import file
from pbem.game.view import last_own_turn, news_for, view_of
from pbem.mail.compose import Attachment, Draft, compose
from pbem.render.report import Board, Content, Report

LARGEST_MAIL = 99_000  # Gmail clips a mail at about 100 KB.


def content_of(tx: Transaction, letter: Letter, boards: dict[str, Board]) -> Content:
    """What the mail says. `boards` lets all readers of a position share one drawing."""
    if (match := letter.match) is None:
        return Content(letter.texts)
    seat, everything = letter.look or (letter.seat, False)
    if letter.preview:
        then = match.changed(state=letter.preview.state, paused=True)
        view = view_of(then, seat)
        board = Board(tx.app.templates, then.rules, view)
        return Content(letter.texts, view, board, [letter.preview.news], preview=True)
    view = view_of(match, seat, everything)
    if seat != letter.seat:  # A GM's look: a reply would not play for that seat.
        view = replace(view, seat=None, example=None, choices=[], queue=[])
    if match.name not in boards:
        boards[match.name] = Board(tx.app.templates, match.rules, view)
    deadline = None if view.paused else clocks.deadline_of(tx, tx.listing(match.name).clock)
    return Content(
        notes=letter.texts,
        view=view,
        board=boards[match.name],
        news=news_for(match, seat, everything),
        deadline=tx.when(deadline, letter.address) if deadline else None,
        show_hash=letter.is_announcement or (seat is not None and not last_own_turn(match, seat)),
    )


def attachment_of(letter: Letter) -> Attachment | None:
    """The file of a finished game, with which its players can check it."""
    if not (letter.match and letter.match.over):
        return None
    text = file.without_addresses(letter.match.game)
    return Attachment(f"{letter.match.name}.yaml", "application/yaml", text.encode())


def richest(
    tx: Transaction, letter: Letter, draft: Draft, report: Report, board: Board | None
) -> bytes:
    """The mail with as much of HTML and picture as its reader wants and as fits."""
    person = tx.store.people.get(letter.address)
    if person.html and board:
        png = board.png if tx.settings.pictures and person.pictures else None
        for picture in (png, None) if png else (None,):
            html = report.html(picture is not None, draft.reply_to, f"Re: {draft.subject}")
            raw = compose(draft._replace(html=html, picture=picture))
            if len(raw) <= LARGEST_MAIL:
                return raw
    return compose(draft)
