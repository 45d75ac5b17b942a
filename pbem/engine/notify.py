"""The end of a transaction: its letters become finished mail in the outbox."""

import os
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from pbem.engine import clocks, tokens
from pbem.engine.alerts import alert
from pbem.engine.letters import Letter, take_letters
from pbem.engine.transaction import Transaction
from pbem.game import file
from pbem.game.match import Match
from pbem.game.view import View, last_own_turn, news_for, view_of
from pbem.mail.compose import Attachment, Draft, compose
from pbem.render.report import Board, Content, Report
from pbem.store.outbox import Priority
from pbem.text.messages import msg

LARGEST_MAIL = 99_000  # Gmail clips a mail at about 100 KB.
Guard = Callable[[str | None, str], str]  # Makes a line read as no command of this ruleset.


def notify(tx: Transaction, guard: Guard) -> None:
    boards: dict[str, Board] = {}
    while letters := take_letters(tx):
        for letter in letters:
            mail = _post(tx, letter, _content(tx, letter, boards), guard)
            if letter.game and letter.to_mover:
                clocks.wait_for_mail(tx, letter.game, mail, letter.holds_clock)
        while tx.app.templates.faults:
            name, fault = tx.app.templates.faults.popitem()
            alert(tx, f"template:{name}", fault)


def _content(tx: Transaction, letter: Letter, boards: dict[str, Board]) -> Content:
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


def _subject(letter: Letter, view: View | None) -> str:
    if letter.subject or view is None:
        return letter.subject or msg("Your mail to the game server")
    if view.to_move is None:
        return msg("Game over")
    if view.paused:
        return msg("Paused")
    if view.to_move == view.seat:
        return msg("Your turn ({turn})", turn=view.turn + 1)
    return msg("Waiting for {name} ({turn})", name=view.names[view.to_move], turn=view.turn + 1)


def _post(tx: Transaction, letter: Letter, content: Content, guard: Guard) -> int:
    """Put the mail into the outbox, and return its number there."""
    asked = None
    if letter.question:
        asked = tx.store.questions.add(letter.address, letter.game, tx.now, letter.question)
    token = tokens.issue(tx, letter.address, letter.game, asked)
    tag = letter.game or ("pbem" if letter.send_to == letter.address else "address")
    subject = f"[{tag}] {_subject(letter, content.view)}"
    report = Report(
        tx.app.templates, content, partial(guard, content.view.ruleset if content.view else None)
    )
    draft = _draft(tx, letter, subject, token, report.text())
    unless_turn = Priority.ANSWER if letter.is_answer else Priority.NEWS
    return tx.store.outbox.add(
        recipient=letter.send_to,
        game=letter.match.name if letter.match else None,
        priority=Priority.TURN if letter.to_mover else unless_turn,
        now=tx.now,
        subject=subject,
        token=token,
        text=draft.text,
        raw=_richest(tx, letter, draft, report, content.board),
    )


def _draft(tx: Transaction, letter: Letter, subject: str, token: str, text: str) -> Draft:
    settings, match = tx.settings, letter.match
    local, _, domain = settings.address.rpartition("@")
    reply_to = f"{local}+{token}@{domain}" if settings.plus_addressing else settings.address
    thread = [f"<game.{match.name}@{domain}>"] if match else []
    return Draft(
        sender_name=settings.name,
        sender=settings.address,
        recipient=letter.send_to,
        reply_to=reply_to,
        unsubscribe=f"mailto:{reply_to}?subject=stop",
        subject=subject if settings.plus_addressing else f"{subject} [{token}]",
        message_id=f"<{token}.{os.urandom(6).hex()}@{domain}>",
        references=thread + ([letter.answers] if letter.answers else []),
        is_answer=letter.is_answer,
        date=tx.now,
        text=text,
        attachment=_game_file(match) if match and match.over else None,
    )


def _game_file(match: Match) -> Attachment:
    text = file.without_addresses(match.game)
    return Attachment(f"{match.name}.yaml", "application/yaml", text.encode())


def _richest(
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
