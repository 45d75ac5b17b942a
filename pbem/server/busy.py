"""A pass that has work to do, in its order. Importing this loads the games and the commands."""

from functools import partial

from pbem.crashes import RULESET, any_marks
from pbem.engine import outages
from pbem.engine.alerts import alert_while
from pbem.engine.deadlines import enforce
from pbem.engine.games import open_game
from pbem.engine.schedule import due_mail
from pbem.errors import TryLater
from pbem.rules.registry import fatal_rulesets
from pbem.server.chores import run_errands, tidy
from pbem.server.daily_backup import back_up
from pbem.server.erase import finish_erasures
from pbem.server.escalation import escalate, report_fetch_outage
from pbem.server.fetch import fetch_mail
from pbem.server.room import check_room
from pbem.server.send import Sender
from pbem.server.server import Server
from pbem.server.thinking import think_in_turn
from pbem.server.transact import transact
from pbem.server.work import bring_back_mail, work_batch, work_game
from pbem.text.messages import joined, msg

_DEADLINES_A_ROUND = 100


def busy_pass(server: Server, started: float, caught_up: bool | None) -> None:
    """Do all that is due. `caught_up` is what `fetch_mail` returned, if this pass has called it."""
    with Sender(server) as sender:
        _hold_games_of_fatal_rulesets(server)
        for game in server.store.games.held():
            work_game(server, game.name, partial(open_game, name=game.name))
        run_errands(server, "vacation")  # Before any turn or deadline that it covers.
        if caught_up is None:
            caught_up = fetch_mail(server, started)
        _answer_mail(server, sender)
        if caught_up:  # A move may be waiting in a mailbox that we could not read.
            _enforce_deadlines(server, server.play_time(started))
            tidy(server)
        else:
            report_fetch_outage(server)
        run_errands(server, "digest")  # Last, so that a digest has this pass's news.
        sender.send_mail()
    if server.store.erasures.is_owed():
        finish_erasures(server)
    escalate(server)
    check_room(server)
    unread = outages.current(server, "fetch")
    if any(faults := (unread and unread.cause, sender.fault, server.store.flush_fault)):
        raise TryLater(" ".join(str(fault) for fault in faults if fault))


def _hold_games_of_fatal_rulesets(server: Server) -> None:
    """Tell the GMs of each ruleset that kills the process, and put all its games on hold."""
    if not (any_marks(server.store.folder, RULESET) or server.store.alerts.get("rulesets")):
        return
    fatal = fatal_rulesets()
    text = joined([*fatal.values(), msg("Reinstall or remove its package.")], "\n")
    transact(server, partial(alert_while, key="rulesets", text=text if fatal else None))
    for game in server.store.games.running(-1):
        if game.ruleset in fatal and not game.held:
            work_game(server, game.name, partial(open_game, name=game.name))


def _answer_mail(server: Server, sender: Sender) -> None:
    """Answer the stored mail in batches, each while the answers to the one before it leave."""
    if server.stopping:
        return
    bring_back_mail(server)
    work_batch(server)
    while not server.stopping and server.store.inbox.in_state("new", 1):
        with sender.sending():
            work_batch(server)


def _enforce_deadlines(server: Server, as_of: float) -> None:
    done: set[str] = set()  # Once a pass for each game, so that timeouts never fire in a row.
    while not server.stopping:
        due = server.store.games.due(as_of, len(done) + _DEADLINES_A_ROUND)
        if not (names := [game.name for game in due if game.name not in done]):
            return
        for name in names:
            work_game(server, name, partial(enforce, name=name, as_of=as_of))
        done.update(names)


def slow_work(server: Server, patience: float) -> None:
    """Play the thinking bots' turns and make the backup, under no lock, so that passes go on."""
    fault = None
    for _ in think_in_turn(server):
        if server.stopping:
            return
        fault = fault or _send_news(server, patience)
    if not back_up(server):
        fault = fault or _send_news(server, patience)
    if fault:
        raise fault


def _send_news(server: Server, patience: float) -> TryLater | None:
    if not due_mail(server):
        return None
    with server.store.mail_lock(patience) as is_alone:
        if not is_alone:
            return None
        with Sender(server) as sender:
            sender.send_mail()
    return sender.fault
