"""What a letter shows, and how much of it fits into a mail."""

import hashlib

from msgspec.structs import replace

from pbem.engine import banks, clocks
from pbem.engine.keys import offer_link
from pbem.engine.transaction import Transaction
from pbem.engine.umpires import umpires_of
from pbem.mail.compose import Attachment, Draft, compose, picture_id
from pbem.match import file
from pbem.match.match import Match
from pbem.match.view import exported, last_own_turn, news_for, view_of
from pbem.notify.letters import Letter
from pbem.render.board import Board
from pbem.render.body import Body, Content
from pbem.render.pages import Block, Page
from pbem.render.pictures import width_of
from pbem.text.messages import msg
from pbem.text.times import DAY

_MEDIA_TYPES = {
    "pgn": "application/vnd.chess-pgn",
    "sgf": "application/x-go-sgf",
    "pdn": "application/x-draughts-pdn",
    "mat": "application/x-backgammon-mat",
}
LARGEST_MAIL = 199_000  # Without a file that the reader asked for.
LARGEST_RECORD = 5_000_000  # Characters of an umpired game that a mail can carry.
LARGEST_HTML = 90_000  # Gmail clips at 102 KB, and the transfer encoding adds to it.


def content_of(tx: Transaction, letter: Letter, boards: dict[str, Board]) -> Content:
    """What the mail says. `boards` lets all readers of a position share its drawings."""
    content = _position(tx, letter, boards)
    has_file = (
        letter.match and not letter.attachment and _may_have_file(tx, letter.match, letter.address)
    )
    content = content._replace(has_other_file=not has_file, answers=_answers(tx, letter))
    return _stamped(tx, letter, content) if letter.is_answer and letter.texts else content


def _answers(tx: Transaction, letter: Letter) -> list[str]:
    asked = tx.store.questions.find(letter.asked)
    question = letter.question or (asked.question if asked else None)
    if not (question and question.yes):
        return []
    return ["yes", "send", "no"] if question.remark else ["yes", "no"]


def _stamped(tx: Transaction, letter: Letter, content: Content) -> Content:
    """Add the time to an answer, since Gmail hides text that repeats within a thread."""
    digest = hashlib.sha256(
        "".join([letter.game or "", *letter.texts]).encode(errors="replace")
    ).hexdigest()
    tallies, key = tx.store.tallies, f"said {letter.address} {digest[:16]}"
    before, when = tallies.count(key, tx.now, DAY), tx.when(tx.now, letter.address)
    tallies.add(key, tx.now)
    stamp = msg("(Answered on {when})", when=when)
    if before:
        stamp = msg("(Answered {n} times, last on {when})", n=before + 1, when=when)
    return content._replace(is_answer=True, stamp=stamp, is_repeat=before > 0)


def _position(tx: Transaction, letter: Letter, boards: dict[str, Board]) -> Content:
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
        view = replace(
            view, seat=None, is_asked=False, example=None, choices=[], queue=[], sealed=None
        )
    if match.name not in boards:
        boards[match.name] = Board(tx.app.templates, match.rules, view)
    deadline = (
        None if view.paused else clocks.deadline_for(tx, tx.listing(match.name), letter.address)
    )
    news = news_for(match, seat, everything)
    news = [*(item for item in letter.untold if item not in news), *news]
    return Content(
        notes=letter.texts,
        view=view,
        board=boards[match.name],
        news=news,
        deadline=tx.when(deadline, letter.address) if deadline else None,
        banks=banks.in_words(tx, match),
        show_hash=letter.is_announcement or (seat is not None and not last_own_turn(match, seat)),
        link=offer_link(tx, match, letter.address) if view.is_asked or view.sealed else None,
    )


def attachments_of(tx: Transaction, letter: Letter) -> list[Attachment]:
    """The file that was asked for, or else those that a person sends, and the game's."""
    if letter.attachment:
        return [letter.attachment]
    return [
        *letter.passed_on,
        *(files_of(tx, letter.match, letter.address) if letter.match else ()),
    ]


def _may_have_file(tx: Transaction, match: Match, address: str) -> bool:
    """Whether the game's file goes to this reader. An umpired game's is private, or huge."""
    if not (match.over and match.is_umpired):
        return match.over
    is_inside = match.seat_of(address) or address in umpires_of(tx, match)
    return bool(is_inside) and sum(len(entry.orders) for entry in match.game.log) < LARGEST_RECORD


def files_of(tx: Transaction, match: Match, address: str) -> list[Attachment]:
    """The attachments of a finished game: our file, and the game's own format if it has one."""
    if not _may_have_file(tx, match, address):
        return []
    own = Attachment(
        f"{match.name}.yaml", "application/yaml", file.without_addresses(match.game).encode()
    )
    return [
        own,
        *(
            Attachment(
                f"{match.name}.{format}",
                _MEDIA_TYPES.get(format, "application/octet-stream"),
                exported(match, format).encode(),
            )
            for format in match.rules.export_formats[:1]
        ),
    ]


def fullest_that_fits(tx: Transaction, letter: Letter, body: Body, draft: Draft) -> bytes:
    """The mail with as much of HTML and picture as its reader wants and as fits."""
    person, content = tx.store.people.get(letter.address), body.content
    board = body.board
    if not (person.html and (board or any(isinstance(n, Page | Block) for n in content.notes))):
        return compose(draft)
    files = [letter.attachment] if letter.attachment else letter.passed_on
    largest = LARGEST_MAIL + 2 * sum(len(file.data) for file in files)
    subject, source = f"Re: {draft.subject}", f"cid:{picture_id(draft.message_id)}"
    if board and tx.settings.pictures and person.pictures:
        for png in board.picture_for(content.view).forms():
            html = body.html(source, draft.reply_to, subject, width_of(png))
            if len(html.encode()) > LARGEST_HTML:
                break
            if len(raw := compose(draft._replace(html=html, pictures=[png]))) <= largest:
                return raw
    html = body.html(None, draft.reply_to, subject)
    raw = compose(draft._replace(html=html))
    return raw if len(html.encode()) <= LARGEST_HTML and len(raw) <= largest else compose(draft)
