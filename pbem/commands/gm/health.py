"""Whether anything needs a person."""

from typing import NamedTuple

from pbem.commands.context import Context
from pbem.engine.app import App
from pbem.engine.games import open_unless_held
from pbem.rules.registry import Unavailable, ruleset, ruleset_names
from pbem.text.messages import joined, msg, plural
from pbem.text.times import span


class Status(NamedTuple):
    facts: list[str]
    problems: list[str]

    def for_mail(self) -> str:
        verdict = [msg("Problem: {problem}", problem=problem) for problem in self.problems]
        return joined([*self.facts, *(verdict or [msg("All is well.")])], "\n")


def broken_parts(app: App) -> list[str]:
    faults = app.templates.syntax_faults()
    for name in ruleset_names():
        try:
            ruleset(name)
        except Unavailable as error:
            faults.append(joined([error.message, msg("Reinstall or remove its package.")]))
    return faults


def status(ctx: Context) -> Status:
    tx, store = ctx.tx, ctx.tx.store
    games, queued = store.games.all(), store.outbox.in_state("queued")
    for game in games:  # Passes open no game without cause, so damage to a quiet one is found here.
        if game.held or store.files.changed_outside(game.name):
            open_unless_held(tx, game.name)
    problems = list(dict.fromkeys([*store.alerts.all().values(), *broken_parts(tx.app)]))
    running = sum(game.status != "over" for game in games)
    beat, patience = tx.app.heartbeat, tx.app.longest_gap
    if (running or queued) and tx.now - beat.wall > patience:
        problems.append(
            msg(
                "No pass has run for {time}, so all clocks stand still. "
                'Start "pbem serve", or check the cron job.',
                time=span(tx.now - beat.wall),
            )
        )
    errors = (store.meta.get(f"{side} error", str) for side in ("fetch", "send"))
    problems += filter(None, (*errors, store.flush_fault))
    if stuck := sum(mail.made < tx.now - patience for mail in queued):
        problems.append(
            plural(
                '{n} mail waited over {time}: see "pbem outbox".',
                '{n} mails waited over {time}: see "pbem outbox".',
                stuck,
                time=span(patience),
            )
        )
    if failed := len(store.outbox.in_state("failed")):
        problems.append(
            msg(
                'Refused by the mail server: {mails}. See "pbem outbox", then run '
                '"pbem outbox --retry" or "pbem dismiss".',
                mails=plural("{n} mail", "{n} mails", failed),
            )
        )
    has_run = store.meta.get("fetch error", str) is not None
    facts: list[str] = [
        msg(
            "Games: {running} running, {over} over, {open} open",
            running=running,
            over=len(games) - running,
            open=len(store.lobbies.all()),
        ),
        msg(
            "Mail: {new} to be worked, {queued} to be sent",
            new=len(store.inbox.in_state("new")),
            queued=len(queued),
        ),
        msg("Last pass: {when}", when=ctx.when(beat.wall) if has_run else msg("never")),
    ]
    return Status(facts, problems)
