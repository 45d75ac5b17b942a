"""The `status` command: whether anything needs a person, or the sending quota is near."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from pbem.commands.command import Group, Need, gm_command
from pbem.commands.context import Context
from pbem.engine import backups, full_disk, outages
from pbem.engine.app import App
from pbem.engine.games import open_unless_held
from pbem.engine.transaction import Transaction
from pbem.engine.waiting import Wait, no_passes, waits_for
from pbem.lobbies.table import Lobbies
from pbem.rules.registry import ExtraMissing, Unavailable, ruleset, ruleset_names
from pbem.settings import Volume
from pbem.store.games import Listing
from pbem.store.outbox import Outgoing, Priority
from pbem.text.messages import joined, msg, plural
from pbem.text.times import DAY, MINUTE, span


class Status(NamedTuple):
    facts: list[str]
    problems: list[str]
    warning: str | None = None  # Of trouble ahead, so `status` still exits 0.

    def for_mail(self) -> str:
        verdict = [msg("Problem: {problem}", problem=problem) for problem in self.problems]
        last = self.warning or (None if verdict else msg("All is well."))
        return joined([*self.facts, *verdict, last], "\n")


def broken_parts(app: App) -> list[str]:
    faults = app.templates.syntax_faults()
    for name in ruleset_names():
        try:
            ruleset(name)
        except ExtraMissing as error:
            if any(game.ruleset == name for game in app.store.games.running(-1)):
                faults.append(error.message)
        except Unavailable as error:
            faults.append(joined([error.message, msg("Reinstall or remove its package.")]))
    return faults


@gm_command(
    "status", msg("Report health. Exits 1 if something needs a person."), Group.HEALTH, Need.NOTHING
)
def status(ctx: Context) -> Status:
    tx, store = ctx.tx, ctx.tx.store
    for game in store.games.all():  # Passes open no game without cause, so damage is found here.
        if game.held or store.files.changed_outside(game.name):
            open_unless_held(tx, game.name)
    games, queued = store.games.all(), store.outbox.in_state("queued")
    waits = [wait for game in games if (wait := waits_for(tx, game))]
    problems = [
        _disk_problem(ctx),
        *store.alerts.all().values(),
        *broken_parts(tx.app),
        *(wait.cause for wait in waits if wait.is_fault),
        no_passes(tx) if waits or queued else None,
        *_mail_problems(tx, queued),
        store.flush_fault,
    ]
    has_run = outages.last_known(tx.app, "fetch") is not None
    facts = [
        msg(
            "Games: {running} running, {over} over, {open} open",
            running=len(waits),
            over=len(games) - len(waits),
            open=len(Lobbies(store).all()),
        ),
        _waiting(waits) if waits else None,
        msg(
            "Mail: {new} to be worked, {queued} to be sent",
            new=store.inbox.count("new"),
            queued=len(queued),
        ),
        msg("Last pass: {when}", when=ctx.when(tx.app.heartbeat.wall) if has_run else msg("never")),
        _last_backup(tx),
    ]
    return Status(
        list(filter(None, facts)),
        list(dict.fromkeys(filter(None, problems))),
        quota_warning(tx, games, len(queued)),
    )


def _last_backup(tx: Transaction) -> str:
    record = backups.record_of(tx.app)
    if not tx.settings.backups.keep:
        return msg("Daily backups are switched off.")
    if record.made is None:
        return msg("Last good backup: none yet")
    age = span(max(MINUTE, (tx.now - record.made) // MINUTE * MINUTE))
    if backups.is_there(tx.app, record):
        return msg("Last good backup: {age} old", age=age)
    return msg("Last good backup: {age} old, but since lost or damaged", age=age)


def _disk_problem(ctx: Context) -> str | None:
    spell = ctx.tx.app.disk_note.read()
    if problem := full_disk.try_writing(ctx.tx.settings, was_full=spell is not None):
        return problem
    if spell is None:
        return None
    return msg(
        "No pass has succeeded since the disk was found full on {when}, so all clocks stand still.",
        when=ctx.when(spell.since),
    )


def _waiting(waits: list[Wait]) -> str:
    count = Counter(wait.on for wait in waits)
    return msg(
        "Waiting: {players} for players, {mail} for mail, {gm} for the GM",
        players=count["player"] + count["bot"],
        mail=count["mail"],
        gm=count["gm"],
    )


def _mail_problems(tx: Transaction, queued: list[Outgoing]) -> Iterator[str | None]:
    store, patience = tx.store, tx.app.longest_gap
    for side in outages.SIDES:
        if (outage := outages.current(tx.app, side)) and not store.alerts.get(side):
            yield outage.cause
    if tx.settings.alert_command:
        yield store.meta.get("alert_command error", str)
    ours = [mail for mail in queued if mail.priority != Priority.OUTSIDER]
    if stuck := sum(mail.made < tx.now - patience for mail in ours):
        yield plural(
            '{n} mail waited over {time}: see "pbem outbox".',
            '{n} mails waited over {time}: see "pbem outbox".',
            stuck,
            time=span(patience),
        )
    if failed := len(store.outbox.in_state("failed")):
        yield msg(
            'Refused by the mail server: {mails}. See "pbem outbox", then run '
            '"pbem outbox --retry" or "pbem dismiss".',
            mails=plural("{n} mail", "{n} mails", failed),
        )


_WARN_AT = 0.7  # Of the quota. From four fifths on, only turn mails and alerts leave.


def quota_warning(tx: Transaction, games: list[Listing], queued: int) -> str | None:
    """A warning if the last day's mail nears the quota, or a round a day would exceed it."""
    if not (quota := tx.settings.limits.per_day):
        return None
    recent = tx.store.tallies.count("sent", tx.now, DAY) + queued
    expected = _mails_a_round(tx, games, tx.settings.mail)
    if recent < quota * _WARN_AT and expected <= quota:
        return None
    warning = msg(
        "Warning: the club is heading for its quota of {quota} mails a day. {recent} have left in "
        "the last 24 hours or wait, and a round in every running game takes about {expected}.",
        quota=quota,
        recent=recent,
        expected=expected,
    )
    return joined([warning, *_remedies(tx, games, expected)])


def _remedies(tx: Transaction, games: list[Listing], expected: int) -> Iterator[str]:
    by_default, by_all = _mails_a_round(tx, games, "digest"), _mails_a_round(tx, games, None)
    if by_default < expected:
        yield msg('With "mail: digest" in the settings, it would take {n}.', n=by_default)
    if by_all < min(by_default, expected):
        yield msg('If every player sent "set mail digest", it would take {n}.', n=by_all)
    yield msg('For a larger quota, point "smtp" at a relay and raise "limits.per_day".')


def _mails_a_round(tx: Transaction, games: list[Listing], default: Volume | None) -> int:
    """Estimate the mails for one round of every running game.

    `default` is the club's `mail` setting, and None supposes that everyone takes a digest.
    """
    mails, digests = 0, set()
    for game in (game for game in games if game.status == "running"):
        tokens = tx.store.seats.tokens(game.name)
        turns = sum(map(bool, tokens.values()))  # A bot's turn shares the mail of the one before.
        for address, token in tokens.items():
            volume = tx.store.people.get(address).wants(default) if default else "digest"
            if volume in ("digest", "daily"):
                digests.add(address)
                mails += bool(token) and volume == "digest"
            else:  # "turn" brings a turn mail and a receipt.
                mails += min(2, turns) if token and volume == "turn" else turns
    return mails + len(digests)
