"""Faults that pbem once had, put back one at a time, to show that the simulator catches them."""

from contextlib import ExitStack, contextmanager
from typing import NamedTuple
from unittest.mock import patch

from pbem.engine import delivery, schedule
from pbem.engine.changes import record
from pbem.engine.events import Announced
from pbem.mail.read.headers import Headers
from pbem.mail.refusals import classify
from pbem.store.rows import copy_all
from tests.simulator.runner import simulate

_LENGTH, _MOST_SEEDS = 250, 60


class OldFault(NamedTuple):
    name: str
    focus: tuple[str, ...]  # The actions that a run dwells on, so that it is soon found.
    patches: dict[str, object]


def _echo_is_our_quota(reply, recipients):
    return "account" if "limit" in reply or "quota" in reply else classify(reply, recipients)


def _oldest_first(app, tried):
    return sorted(schedule.due_mail(app, tried))


def _every_5xx_is_final(reply, recipients):
    return "dead" if reply.startswith("5") else classify(reply, recipients)


def _ignore_our_own_limit(tx, report):
    return None if report.kind == "account" else delivery.take_report(tx, report)


def _keep_the_clock_waiting(tx, mail, reason):
    tx.store.outbox.mark_unsent(mail.id, "failed", reason)


def _record_in_silence(tx, match, *events):
    return record(tx, match, *(event for event in events if not isinstance(event, Announced)))


def _drop_waiting_mail(store, live):
    copy_all(live.db, store.db, "seen")
    return 0


def _no_share_for_outsiders(settings, mail, allowances=schedule._allowances):
    return (each for each in allowances(settings, mail) if each.tally == "sent")


def _is_from_a_player(app, head, arrived):
    return app.store.games.of(Headers(head).get("from"))


_RESTORES = ("back_up", "restore_a_backup")
OLD_FAULTS = (
    OldFault(
        "The spam folder is not read",
        ("play_into_the_spam_folder",),
        {"pbem.server.fetch.token_in": lambda *_: None},
    ),
    OldFault(
        "A 550 that repeats `ratelimit@` stops all mail",
        ("stranger_writes_from_a_dead_address",),
        {
            "pbem.mail.transport.smtp.classify": _echo_is_our_quota,
            "pbem.server.courier._MOST_DROPS": 0,
            "pbem.server.send.due_mail": _oldest_first,
        },
    ),
    OldFault(
        "A 5xx that blames our account is final",
        ("account_is_limited",),
        {"pbem.mail.transport.smtp.classify": _every_5xx_is_final},
    ),
    OldFault(
        "A limit that comes as a bounce is ignored",
        ("account_is_limited",),
        {"pbem.intake.admission.take_report": _ignore_our_own_limit},
    ),
    OldFault(
        "A soft bounce counts as hard",
        ("mailbox_refuses_for_a_while",),
        {"pbem.mail.read.bounces.classify": lambda *_, **__: "dead"},
    ),
    OldFault(
        "A dead address freezes its game",
        ("address_dies",),
        {"pbem.engine.delivery.note_dead": _keep_the_clock_waiting},
    ),
    OldFault(
        "A deleted database goes unnoticed",
        ("back_up", "lose_the_database"),
        {"pbem.store.roster.Roster.update": lambda _: []},
    ),
    OldFault(
        "A restore tells nobody",
        _RESTORES,
        {"pbem.server.restore.games.record": _record_in_silence},
    ),
    OldFault(
        "A restore drops a waiting order",
        (*_RESTORES, "crash_again_and_again"),
        {"pbem.server.restore.carry._inbox": _drop_waiting_mail},
    ),
    OldFault(
        "A restored game goes on with a published seed",
        (*_RESTORES, "resign"),
        {"pbem.server.restore.games._reseeded": lambda tx, match, *_: match},
    ),
    OldFault(
        "A rewound game goes on with a published pile",
        ("end_and_rewind",),
        {"pbem.games.timbuktu.Timbuktu.redeal": lambda *_: None},
    ),
    OldFault(
        "A plain restore discards newer play",
        _RESTORES,
        {"pbem.server.restore.losses_of": lambda *_: []},
    ),
    OldFault(
        "The example in a turn mail wins the game",
        ("play",),
        {"pbem.match.example._ends_the_game": lambda *_: False},
    ),
    OldFault(
        "Someone who never played is rated",
        ("everyone_sleeps",),
        {"pbem.engine.results.has_played": lambda *_: True},
    ),
    OldFault(
        "An absentee wins",
        ("everyone_sleeps",),
        {"pbem.match.play.with_absentees_last": lambda match: match},
    ),
    OldFault(
        "A clock resumes before its mail has left",
        ("command_at_the_terminal", "server_goes_down"),
        {"pbem.engine.clocks.tell_mover": lambda *_: None},
    ),
    OldFault(
        "A dead address loses on time",
        ("address_dies",),
        {"pbem.engine.delivery._is_lost_on_time": lambda *_: False},
    ),
    OldFault(
        "Outsiders draw on the whole quota",
        ("outsiders_flood",),
        {"pbem.engine.schedule._allowances": _no_share_for_outsiders},
    ),
    OldFault(
        "A forged `stop` ends a player's mail",
        ("forge_a_stop",),
        {
            "pbem.commands.authorize.has_a_stake": lambda *_: False,
            "pbem.engine.stopping.has_a_stake": lambda *_: False,
        },
    ),
    OldFault(
        "Three kills set a mail aside for good",
        ("crash_again_and_again",),
        {"pbem.server.work._RETRIES": ()},
    ),
    OldFault(
        "A turn that fails DMARC is played",
        ("forge_a_turn_with_its_token",),
        {"pbem.mail.read.incoming.fails_dmarc": lambda *_: False},
    ),
    OldFault(
        "A player's old mail is read, moved and answered",
        ("start_a_game",),
        {"pbem.server.mailbox._is_a_reply": _is_from_a_player},
    ),
)


@contextmanager
def put_back(fault):
    with ExitStack() as stack:
        for target, replacement in fault.patches.items():
            stack.enter_context(patch(target, replacement))
        yield


def catch(fault):
    """The first seed that shows the fault, with its run. It must pass without the fault."""
    for seed in range(1, _MOST_SEEDS + 1):
        with put_back(fault):
            run = simulate(seed, _LENGTH, fault.focus)
        if run.breach and not simulate(seed, len(run.steps), fault.focus).breach:
            return seed, run
    return None, None
