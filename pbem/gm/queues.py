"""The commands that trace mail, and that retry or give up mail which is stuck."""

from contextlib import suppress
from typing import Annotated

from pbem.commands.command import Group, Need, gm_command
from pbem.commands.context import Context
from pbem.commands.params import Param, Someone
from pbem.crashes import BOT, clear_marks
from pbem.engine import clocks, outages, schedule
from pbem.engine.notices import Notice
from pbem.engine.transaction import Transaction
from pbem.gm.listing import MOST_ROWS_BY_MAIL
from pbem.match.play import has_secret_orders
from pbem.members.membership import person_named
from pbem.render.layout import Rows
from pbem.rules.registry import Unavailable, ruleset
from pbem.text.messages import joined, msg, plural

_MOST_TRACED = 30
_ABOUT_SENDING = ("bounce:", "unsent:", "undelivered:", "blocked")  # How those alerts' keys begin.


@gm_command("trace", msg("Show what became of someone's mail."), Group.HEALTH, Need.NOTHING)
def trace(ctx: Context, address: Someone) -> Rows:
    store, address = ctx.tx.store, person_named(ctx.tx, address, for_gm=True)[1]
    sent, has_secrets = store.outbox.sent_to(address, _MOST_TRACED), _has_secrets(ctx, address)

    def shown(subject: str) -> str:
        """Withhold a subject that may hold secret orders."""
        is_ours = subject.endswith(tuple(mail.subject for mail in sent))
        return subject if is_ours or not has_secrets else msg("(withheld: orders are secret)")

    events = [
        (mail.arrived, msg("from"), shown(mail.subject or ""), mail.outcome or mail.state)
        for mail in store.inbox.sent_by(address, _MOST_TRACED)[::-1]
    ] + [
        (mail.made, msg("to"), mail.subject, ": ".join(filter(None, (mail.state, mail.error))))
        for mail in sent[::-1]
    ]
    rows = [(ctx.when(at), *rest) for at, *rest in sorted(events, key=lambda event: event[0])]
    columns = (msg("Time"), msg("way"), msg("subject"), msg("outcome"))
    return Rows(columns, rows, msg("No mail from or to {address} is kept.", address=address))


def _has_secrets(ctx: Context, address: str) -> bool:
    """Whether the person plays a game with secret orders. It opens none, as one may be broken."""
    for name in {game.ruleset for game in ctx.tx.store.games.unfinished_of(address)}:
        with suppress(Unavailable):
            if has_secret_orders(ruleset(name)):
                return True
    return False


def retries(ctx: Context, retry: bool = False) -> bool:
    return retry


@gm_command(
    "outbox", msg("List the mail that waits to go."), Group.HEALTH, Need.NOTHING, yes_if=retries
)
def outbox(
    ctx: Context,
    retry: Annotated[bool, Param("Make it all due now, refused mail too.", "--retry")] = False,
) -> Rows:
    tx, store = ctx.tx, ctx.tx.store
    if retry:
        store.outbox.retry_all()
        outages.end_pauses(tx.app)
        for kind in ("unsent", "undelivered"):
            store.alerts.clear_kind(kind)
    rows = []
    for mail in store.outbox.in_state("failed") + store.outbox.in_state("queued"):
        due = schedule.next_try(tx.app, mail)
        when = ctx.when(due) if due > tx.app.clock() else msg("next pass")
        goes = msg("refused") if mail.state == "failed" else when
        rows.append((mail.recipient, mail.subject, goes, mail.error or ""))
    columns = (msg("To"), msg("subject"), msg("goes"), msg("last error"))
    shown = rows if ctx.caller.is_console else rows[:MOST_ROWS_BY_MAIL]
    return Rows(columns, shown, msg("No mail waits to go."))


@gm_command("retry", msg("Work the incoming mail that was set aside again."), Group.HEALTH)
def retry(ctx: Context) -> str:
    ctx.tx.store.alerts.clear_kind("aside")
    return plural(
        "The next pass works {n} mail again.",
        "The next pass works {n} mails again.",
        ctx.tx.store.inbox.release("aside"),
    )


@gm_command("dismiss", msg("Clear alerts, and give up mail that cannot be handled."), Group.HEALTH)
def dismiss(ctx: Context) -> str:
    """Clear the alerts, and give up mail that is stuck.

    A clock that waits for such mail is started only if all the alerts were about sending, so that a
    GM never starts one by accident.
    """
    store = ctx.tx.store
    for sender in {mail.sender for mail in store.inbox.in_state("aside")}:
        if sender and not ctx.tx.is_outsider(sender):
            _ask_to_write_again(ctx.tx, sender)
    store.inbox.give_up()
    clear_marks(store.folder, BOT)
    keys = [key for key in store.alerts.all() if not key.startswith("held:")]
    has_other_cause = not all(key.startswith(_ABOUT_SENDING) for key in keys)
    lines = [plural("Cleared {n} alert.", "Cleared {n} alerts.", len(keys))]
    for key in keys:
        store.alerts.clear(key)
    for mail in store.outbox.in_state("failed"):
        turns = clocks.waiting_for(ctx.tx, mail)
        for game, owed in turns:
            facts = {"name": owed.name, "game": game}
            stands = msg(
                '{name}\'s clock in {game} still stands. Another "dismiss" lets it run.', **facts
            )
            runs = msg("{name}'s clock in {game} now runs, though no mail has told them.", **facts)
            lines.append(stands if has_other_cause else runs)
        if not (turns and has_other_cause):
            store.outbox.withdraw(mail.id)
            clocks.release(ctx.tx, turns, is_waived=True)
    return joined(lines, "\n")


def _ask_to_write_again(tx: Transaction, address: str) -> None:
    """The lost mail may have been a turn, so their clocks wait until this has left."""
    text = msg("A mail from you made the server fail, and nothing in it was done. Send it again.")
    games = [game.name for game in tx.store.games.of(address) if game.owed_by(address)]
    for name in list[str | None](games) or [None]:
        tx.notices.append(Notice(address, name, text, holds_clock=bool(name), is_urgent=True))
