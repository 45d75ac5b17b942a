"""What became of mail, and whether anything needs a person."""

from typing import NamedTuple

from pbem.commands.caller import Call
from pbem.commands.gm.views import MOST_ROWS_BY_MAIL
from pbem.engine.edits import Held, hold, open_game
from pbem.engine.transaction import Desk
from pbem.render.layout import Rows
from pbem.rules.registry import Unavailable, ruleset, ruleset_names
from pbem.text import names
from pbem.text.spelling import count
from pbem.text.times import span

_MOST_TRACED = 30


class Status(NamedTuple):
    facts: list[str]
    problems: list[str]

    def __str__(self) -> str:
        verdict = [f"Problem: {problem}" for problem in self.problems] or ["All is well."]
        return "\n".join([*self.facts, *verdict])


def broken_parts(desk: Desk) -> list[str]:
    faults = desk.office.templates.syntax_faults()
    for name in ruleset_names():
        try:
            ruleset(name)
        except Unavailable as error:
            faults.append(f"{error} Reinstall or remove its package.")
    return faults


def _check_files(desk: Desk, games: list[str]) -> None:
    """Passes open no game without cause, so this is where damage to a quiet game is found."""
    for name in games:
        before = desk.listing(name)
        try:
            with desk.store.step():
                open_game(desk, name)
        except Held as held:
            desk.sittings.pop(name.lower(), None)
            desk.listings[name.lower()] = before
            hold(desk, held)


def status(call: Call) -> Status:
    desk, store = call.desk, call.desk.store
    games, queued = store.games.all(), store.outbox.in_state("queued")
    _check_files(desk, [g.name for g in games if g.held or store.games.changed_outside(g.name)])
    problems = list(dict.fromkeys([*store.alerts.all().values(), *broken_parts(desk)]))
    running = sum(game.status != "over" for game in games)
    beat, patience = desk.office.heartbeat, desk.office.longest_gap
    if (running or queued) and desk.now - beat.wall > patience:
        problems.append(
            f"No pass has run for {span(desk.now - beat.wall)}, so all clocks stand still. "
            'Start "pbem serve", or check the cron job.'
        )
    problems += filter(None, (store.recall(f"{side} error", str) for side in ("fetch", "send")))
    if stuck := [mail for mail in queued if mail.made < desk.now - patience]:
        problems.append(
            f'{count(len(stuck), "mail")} waited over {span(patience)}: see "pbem outbox".'
        )
    if failed := store.outbox.in_state("failed"):
        problems.append(
            f'Refused by the mail server: {count(len(failed), "mail")}. See "pbem outbox", then '
            'run "pbem outbox --retry" or "pbem dismiss".'
        )
    has_run = store.recall("fetch error", str) is not None
    last_pass = desk.when(beat.wall, call.address) if has_run else "never"
    facts = [
        f"Games: {running} running, {len(games) - running} over, {len(store.lobbies.all())} open",
        f"Mail: {len(store.inbox.in_state('new'))} to be worked, {len(queued)} to be sent",
        f"Last pass: {last_pass}",
    ]
    return Status(facts, problems)


def trace(call: Call, address: str) -> Rows:
    desk, address = call.desk, names.address(address)
    events = [
        (mail.arrived, "from", mail.subject or "", mail.outcome or mail.state)
        for mail in desk.store.inbox.sent_by(address, _MOST_TRACED)[::-1]
    ] + [
        (mail.made, "to", mail.subject, ": ".join(filter(None, (mail.state, mail.error))))
        for mail in desk.store.outbox.sent_to(address, _MOST_TRACED)[::-1]
    ]
    rows = [
        (desk.when(at, call.address), *rest) for at, *rest in sorted(events, key=lambda e: e[0])
    ]
    return Rows(
        ("Time", "way", "subject", "outcome"), rows, f"No mail from or to {address} is kept."
    )


def outbox(call: Call, retry: bool) -> Rows:
    desk, store = call.desk, call.desk.store
    if retry:
        call.confirm()
        store.outbox.retry_all()
        store.remember("send after", 0)
        store.alerts.clear_kind("unsent")
    rows = []
    for mail in store.outbox.in_state("failed") + store.outbox.in_state("queued"):
        due = max(mail.due, store.recall("send after", float) or 0)
        when = desk.when(due, call.address) if due > desk.now else "next pass"
        rows.append(
            (
                mail.recipient,
                mail.subject,
                "refused" if mail.state == "failed" else when,
                mail.error or "",
            )
        )
    shown = rows[:MOST_ROWS_BY_MAIL] if call.address else rows
    return Rows(("To", "subject", "goes", "last error"), shown, "No mail waits to go.")


def retry(call: Call) -> str:
    call.desk.store.alerts.clear_kind("aside")
    return f"The next pass works {count(call.desk.store.inbox.release('aside'), 'mail')} again."


def dismiss(call: Call) -> str:
    desk, store = call.desk, call.desk.store
    store.inbox.give_up()
    for mail in store.outbox.in_state("failed"):
        store.outbox.withdraw(mail.id)
        if mail.game and (clock := desk.listing(mail.game).clock).mail == mail.id:
            clock.mail_left(desk.play_time)
    keys = [key for key in store.alerts.all() if not key.startswith("held:")]
    for key in keys:
        store.alerts.clear(key)
    return f"Cleared {count(len(keys), 'alert')}."
