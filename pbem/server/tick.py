"""One pass: fetch, answer, deadlines, digests, send. Game code is imported only if it is needed."""

import logging
from functools import partial

from pbem.crashes import RULESET, any_marks
from pbem.engine import outages
from pbem.engine.schedule import due_mail
from pbem.errors import TryLater
from pbem.server.chores import tidy
from pbem.server.escalation import report_fetch_outage, sound_alarm
from pbem.server.fetch import fetch_mail
from pbem.server.room import check_room
from pbem.server.send import Sender
from pbem.server.server import Server
from pbem.store.agenda import Errand

log = logging.getLogger(__name__)
_PATIENCE = 120  # How long a pass waits for another to end.
_DEADLINES_A_ROUND = 100


def tick(server: Server) -> None:
    """Make one pass, and then play for the bots that need time. Raises `TryLater`."""
    try:
        make_pass(server)
    except TryLater:
        let_bots_think(server)  # They need no mailbox.
        raise
    let_bots_think(server)


def let_bots_think(server: Server) -> None:
    """Play the thinking bots' turns, under no lock, so that the next pass can run meanwhile."""
    if not server.store.games.thinking(server.clock()):
        return
    from pbem.server.thinking import think_in_turn

    fault = None
    for _ in think_in_turn(server):
        if server.stopping:
            return
        if not fault and due_mail(server):
            fault = _send(server)
    if fault:
        raise fault


def _send(server: Server) -> TryLater | None:
    with server.store.mail_lock(_PATIENCE) as is_alone:
        if not is_alone:
            return None
        with Sender(server) as sender:
            sender.send_mail()
        return sender.fault


def make_pass(server: Server) -> None:
    """Make one pass. It is safe to kill, and to run beside another. Raises `TryLater`."""
    with server.store.mail_lock(_PATIENCE) as is_alone:
        if not is_alone:
            log.info("Another pass is still running, so this one is left out.")
            return
        with Sender(server) as sender:
            started = server.clock()
            hold_games_of_fatal_rulesets(server)
            recheck_held_games(server)
            errands = server.store.agenda.due(started)
            run_errands(server, errands, "vacation")  # Before any turn or deadline that it covers.
            caught_up = fetch_mail(server, started)
            has_answered = answer_mail(server, sender)
            if caught_up:  # A move may be waiting in a mailbox that we could not read.
                enforce_deadlines(server, server.play_time(started))
                tidy(server)
            else:
                report_fetch_outage(server)
            if errands or has_answered:  # Last, so that a digest has this pass's news.
                run_errands(server, server.store.agenda.due(server.clock()), "digest")
            sender.send_mail()
        if server.store.erasures.is_owed():
            from pbem.server.erase import finish_erasures

            finish_erasures(server)
        sound_alarm(server)
        check_room(server)
        raise_faults(server, sender)


def raise_faults(server: Server, sender: Sender) -> None:
    unread = outages.current(server, "fetch")
    faults = (unread and unread.cause, sender.fault, server.store.flush_fault)
    if any(faults):
        raise TryLater(" ".join(str(fault) for fault in faults if fault))


def recheck_held_games(server: Server) -> None:
    for game in server.store.games.held():
        from pbem.engine.games import open_game
        from pbem.server.work import work_game

        work_game(server, game.name, partial(open_game, name=game.name))


def hold_games_of_fatal_rulesets(server: Server) -> None:
    if any_marks(server.store.folder, RULESET) or server.store.alerts.get("rulesets"):
        from pbem.server.fatal import hold_their_games

        hold_their_games(server)


def run_errands(server: Server, due: list[tuple[str, Errand]], kind: Errand) -> None:
    for address, errand in due:
        if errand == kind and not server.stopping:
            from pbem.server.chores import run_errand

            run_errand(server, address, errand)


def answer_mail(server: Server, sender: Sender) -> bool:
    """Answer the stored mail in batches, each while the answers to the one before it leave.

    Returns whether there was any mail.
    """
    inbox = server.store.inbox
    if server.stopping or not (inbox.in_state("new", 1) or inbox.in_state("aside", 1)):
        return False
    from pbem.server.work import bring_back_mail, work_batch

    bring_back_mail(server)
    work_batch(server)
    while not server.stopping and inbox.in_state("new", 1):
        with sender.sending():
            work_batch(server)
    return True


def enforce_deadlines(server: Server, as_of: float) -> None:
    done: set[str] = set()  # Once a pass for each game, so that timeouts never fire in a row.
    while not server.stopping:
        due = server.store.games.due(as_of, len(done) + _DEADLINES_A_ROUND)
        if not (names := [game.name for game in due if game.name not in done]):
            return
        from pbem.engine.deadlines import enforce
        from pbem.server.work import work_game

        for name in names:
            work_game(server, name, partial(enforce, name=name, as_of=as_of))
        done.update(names)
