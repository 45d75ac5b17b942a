"""The end of a transaction: each of its letters becomes a mail, or part of one."""

from dataclasses import replace
from functools import partial

from pbem.engine import clocks
from pbem.engine.transaction import Transaction
from pbem.match.clock import NEXT_DIGEST
from pbem.match.view import View
from pbem.notify import digest_queue
from pbem.notify.content import content_of, fullest_that_fits
from pbem.notify.digest import send_shared_answer
from pbem.notify.letters import Letter, follows_the_bot, take_letters
from pbem.notify.outgoing import Guard, enqueue, report_broken_templates
from pbem.render.board import Board
from pbem.render.body import Body
from pbem.render.pages import Page
from pbem.rules.umpired import Table
from pbem.text.messages import msg


def notify(tx: Transaction, guard: Guard) -> None:
    boards: dict[str, Board] = {}
    while letters := take_letters(tx):
        heads = {each.address: each for each in letters if each.is_shared}
        for letter in letters:
            if letter.is_shared:
                continue
            if letter.address in heads and _fits_a_digest(letter):
                digest_queue.keep(tx, letter)
            elif digest_queue.can_wait(tx, letter):
                digest_queue.keep(tx, letter)
                digest_queue.plan(tx, letter.address)
            elif not follows_the_bot(tx, letter):
                letter = digest_queue.with_offer(tx, digest_queue.caught_up(tx, letter))
                _post(tx, letter, boards, guard)
        for address, head in heads.items():
            games = [e.game for e in letters if e.address == address and _fits_a_digest(e)]
            send_shared_answer(tx, head, games, guard)
        report_broken_templates(tx)


def _fits_a_digest(letter: Letter) -> bool:
    needs_own_mail = letter.question or letter.attachment or letter.look or letter.preview
    if letter.match and letter.match.is_umpired:
        return False
    has_page = any(isinstance(text, Page) for text in letter.texts)
    return not (needs_own_mail or has_page or letter.is_chat or letter.send_to)


def _subject(letter: Letter, view: View | None) -> str:
    if letter.subject or view is None:
        return letter.subject or msg("Your mail to the game server")
    if view.over:
        return msg("Game over")
    if view.paused:
        return msg("Paused")
    if isinstance(view.table, Table):
        number = view.table.round
        if not view.table.is_open:
            return msg("Waiting for the umpire's report")
        return (
            msg("Your orders for round {n}", n=number)
            if view.is_asked
            else msg("Round {n}", n=number)
        )
    if view.to_move == view.seat:
        return msg("Your turn ({turn})", turn=view.turn + 1)
    return msg("Waiting for {name} ({turn})", name=view.waiting, turn=view.turn + 1)


def _post(tx: Transaction, letter: Letter, boards: dict[str, Board], guard: Guard) -> None:
    content = content_of(tx, letter, boards)
    guard_line = partial(guard, content.view.ruleset if content.view else None)
    body = Body(tx.app.templates, content, guard_line, tx.language(letter.address))
    letter = replace(letter, subject=_subject(letter, content.view))
    mail = enqueue(tx, letter, body.text(), partial(fullest_that_fits, tx, letter, body))
    owed = tx.listing(letter.game or "").owed_by(letter.address) if letter.to_mover else None
    if letter.game and owed and (letter.holds_clock or owed.clock.mail == NEXT_DIGEST):
        clocks.wait_for_mail(tx, letter.game, letter.address, mail)
