"""From a desk's letters to finished mail in the outbox."""

import os
from functools import partial

from msgspec.structs import replace

from pbem.engine.transaction import Desk, Letter, Sitting
from pbem.game import file
from pbem.game.match import Match
from pbem.game.view import View, last_own_turn, news_for, view_of
from pbem.intake.grammar import defuse
from pbem.mail.compose import Attachment, Draft, compose
from pbem.render.report import Board, Content, Report
from pbem.store.club import Person
from pbem.store.queues import Priority
from pbem.store.tokens import Token, new_token

LARGEST_MAIL = 99_000  # Gmail clips a mail at about 100 KB.


class Post:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._store, self._settings = desk, desk.store, desk.settings
        self._boards: dict[str, Board] = {}

    def address_players(self, sitting: Sitting) -> None:
        """Open a letter to everyone who is to hear of what happened in this game."""
        match, moved = sitting.match, sitting.moved
        if not (sitting.announced or moved):
            return
        for number, seat in match.seats.items():
            if seat.address is None:
                continue
            follows = seat.present and self._store.people.get(seat.address).every_move
            told = sitting.announced and seat.resigned is None
            if match.over or number == match.to_move or follows or told:
                self._desk.letter(seat.address, sitting.name)
        for address in match.game.watchers:
            self._desk.letter(address, sitting.name)

    def send_all(self) -> None:
        desk, templates = self._desk, self._desk.office.templates
        while desk.letters:
            self._send(desk.letters.pop(next(iter(desk.letters))))
            while templates.faults:
                name, fault = templates.faults.popitem()
                desk.alert(f"template:{name}", fault)

    def _send(self, letter: Letter) -> None:
        desk = self._desk
        person = self._store.people.get(letter.address)
        sitting = desk.sittings.get((letter.game or "").lower())
        seat = sitting and sitting.match.seat_of(letter.address)
        to_mover = bool(sitting and seat and seat == sitting.match.to_move)
        if not letter.is_answer and (person.stopped or (person.bounced and not to_mover)):
            return
        token = self._token(letter, sitting)
        content = self._content(letter, sitting) if sitting else Content(letter.notes)
        subject = self._subject(letter, content.view, token)
        text, raw = self._render(letter, person, content, subject, token)
        answer = Priority.ANSWER if letter.is_answer else Priority.NEWS
        mail = self._store.outbox.add(
            recipient=letter.send_to or letter.address,
            game=sitting.name if sitting else None,
            priority=Priority.TURN if to_mover else answer,
            now=desk.now,
            subject=subject.replace(f" [{token}]", ""),
            token=token,
            text=text,
            raw=raw,
        )
        if not (sitting and to_mover) or sitting.clock.deadline is None:
            return
        if sitting.restart_clock or letter.holds_clock or sitting.clock.mail is not None:
            sitting.clock.wait_for(mail, desk.play_time)

    def _token(self, letter: Letter, sitting: Sitting | None) -> str:
        """A seat's mails share its live token. A mail that asks a question has its own."""
        game = sitting.name if sitting else None
        live = self._store.games.seat_tokens(game).get(letter.address) if game else None
        token = live if live and not letter.request else new_token()
        if token != live or not self._store.tokens.find(token):
            row = Token(token, letter.address, game, live, letter.request, self._desk.now)
            self._store.tokens.add(row)
        return token

    def _content(self, letter: Letter, sitting: Sitting) -> Content:
        match, templates = sitting.match, self._desk.office.templates
        seat, everything = letter.look or (match.seat_of(letter.address), False)
        if letter.preview:
            state, news = letter.preview
            then = Match(replace(match.game, state=state, paused=True))
            view = view_of(then, seat)
            return Content(
                letter.notes, view, Board(templates, then.rules, view), [news], preview=True
            )
        view = view_of(match, seat, everything)
        if seat != match.seat_of(letter.address):  # A GM's look: the reply would not play for it.
            view = replace(view, seat=None, example=None, choices=[], queue=[])
        if sitting.name not in self._boards:
            self._boards[sitting.name] = Board(templates, match.rules, view)
        deadline = None if view.paused else self._desk.deadline_of(sitting.clock)
        return Content(
            notes=letter.notes,
            view=view,
            board=self._boards[sitting.name],
            news=news_for(match, seat, everything),
            deadline=self._desk.when(deadline, letter.address) if deadline else None,
            show_hash=sitting.announced or (seat is not None and not last_own_turn(match, seat)),
        )

    def _subject(self, letter: Letter, view: View | None, token: str) -> str:
        if letter.subject or view is None:
            subject = letter.subject or "Your mail to the game server"
        elif view.to_move is None:
            subject = "Game over"
        elif view.paused:
            subject = "Paused"
        elif view.to_move == view.seat:
            subject = f"Your turn ({view.turn + 1})"
        else:
            subject = f"Waiting for {view.names[view.to_move]} ({view.turn + 1})"
        subject = f"[{view.name if view else letter.game or 'pbem'}] {subject}"
        return subject if self._settings.plus_addressing else f"{subject} [{token}]"

    def _render(
        self, letter: Letter, person: Person, content: Content, subject: str, token: str
    ) -> tuple[str, bytes]:
        settings, view = self._settings, content.view
        local, _, domain = settings.address.rpartition("@")
        reply_to = f"{local}+{token}@{domain}" if settings.plus_addressing else settings.address
        guard = partial(defuse, view and view.ruleset)
        report = Report(self._desk.office.templates, content, guard)
        thread = [f"<game.{view.name}@{domain}>"] if view else []
        draft = Draft(
            sender_name=settings.name,
            sender=settings.address,
            recipient=letter.send_to or letter.address,
            reply_to=reply_to,
            unsubscribe=f"mailto:{reply_to}?subject=stop",
            subject=subject,
            message_id=f"<{token}.{os.urandom(6).hex()}@{domain}>",
            references=thread + ([letter.answers] if letter.answers else []),
            is_answer=letter.is_answer,
            date=self._desk.now,
            text=report.text(),
        )
        if view and view.over:
            record = file.without_addresses(self._desk.sittings[view.name.lower()].match.game)
            attachment = Attachment(f"{view.name}.yaml", "application/yaml", record.encode())
            draft = draft._replace(attachment=attachment)
        if person.html and content.board:
            png = content.board.png if settings.pictures and person.pictures else None
            for picture in (png, None) if png else (None,):
                html = report.html(picture is not None, reply_to, f"Re: {subject}")
                raw = compose(draft._replace(html=html, picture=picture))
                if len(raw) <= LARGEST_MAIL:
                    return draft.text, raw
        return draft.text, compose(draft)
