"""Putting a finished letter into the outbox, with its token, headers and priority."""

import os
from collections.abc import Callable

from pbem.engine import tokens
from pbem.engine.alerts import alert
from pbem.engine.transaction import Transaction
from pbem.mail.compose import Draft
from pbem.notify.content import attachments_of
from pbem.notify.letters import Letter
from pbem.render.catalogue import translate
from pbem.store.outbox import Priority

Guard = Callable[[str | None, str], str]  # Makes a line read as no command of this ruleset.


def report_broken_templates(tx: Transaction) -> None:
    while tx.app.templates.faults:
        name, fault = tx.app.templates.faults.popitem()
        alert(tx, f"template:{name}", fault)


def enqueue(tx: Transaction, letter: Letter, text: str, finish: Callable[[Draft], bytes]) -> int:
    """Put the letter's question and token on record, and its mail into the outbox.

    `finish` adds what goes with the plain text. Returns the mail's number.
    """
    asked = letter.asked
    if letter.question:
        asked = tx.store.questions.add(letter.address, letter.game, tx.now, letter.question)
    token = tokens.issue(tx, letter.address, letter.game, asked)
    if letter.has_turns:
        tokens.issue_for_games(tx, letter.address, token)
    tag = letter.game or ("address" if letter.send_to else "pbem")
    subject = f"[{tag}] {translate(letter.subject or '', tx.language(letter.address))}"
    return tx.store.outbox.add(
        recipient=letter.recipient,
        game=letter.match.name if letter.match else None,
        priority=_priority(tx, letter),
        now=tx.now,
        subject=subject,
        token=token,
        text=text,
        raw=finish(_draft(tx, letter, subject, token, text)),
    )


def _priority(tx: Transaction, letter: Letter) -> Priority:
    """The mail's priority.

    A mere answer to a mover is no turn mail, or asking for `board` would drain the quota that is
    kept for turns.
    """
    if letter.has_turns or (letter.to_mover and (letter.holds_clock or not letter.is_answer)):
        return Priority.TURN
    if tx.is_outsider(letter.address):
        return Priority.OUTSIDER
    return Priority.ANSWER if letter.is_answer else Priority.NEWS


def _draft(tx: Transaction, letter: Letter, subject: str, token: str, text: str) -> Draft:
    settings, match = tx.settings, letter.match
    local, _, domain = settings.address.rpartition("@")
    reply_to = f"{local}+{token}@{domain}" if settings.plus_addressing else settings.address
    thread = [f"<game.{match.name}@{domain}>"] if match else []
    earlier = [*thread, *([letter.answers] if letter.answers else [])]
    return Draft(
        sender_name=settings.name,
        sender=settings.address,
        recipient=letter.recipient,
        reply_to=reply_to,
        unsubscribe=f"mailto:{reply_to}?subject=stop"
        + ("" if settings.plus_addressing else f"%20{token}"),
        subject=subject if settings.plus_addressing else f"{subject} [{token}]",
        message_id=f"<{token}.{os.urandom(6).hex()}@{domain}>",
        references=[*earlier, f"<{token}@{domain}>"],  # A relay may replace the Message-ID.
        in_reply_to="".join(earlier[-1:]),
        is_answer=letter.is_answer,
        date=tx.now,
        text=text,
        attachments=attachments_of(tx, letter),
    )
