"""The accounting rule: no game and no letter waits without a cause that someone knows of."""

import json

from pbem.text.times import DAY, HOUR, seconds, span
from tests.simulator.ledger import Breach
from tests.simulator.post import GM
from tests.simulator.provider import IMAP, SMTP

PATIENCE = 4 * HOUR  # Of time without faults, for which a mail may wait to be tried again.
DAILY = 2 * DAY  # The longest wait for a daily mail, which a change of zone can put off.


def note_faults(world, run, result):
    """Bring the ledger's clocks up to date."""
    ledger, provider, now = world.ledger, world.provider, world.now
    gap, is_late = (
        now - ledger.last_read,
        now - ledger.last_read > seconds(world.settings["outage"]),
    )
    for key, fault in provider.faults.items():
        if key in (IMAP, SMTP):
            ledger.trouble = max(ledger.trouble, min(now, fault.until))
        else:
            ledger.trouble_at[key] = max(ledger.trouble_at[key], min(now, fault.until))
    most = world.settings["limits"]["per_day"]
    is_short = most and len(ledger.accepted) > most / 2
    if result.status is None or is_late or is_short or ledger.lost_database:
        ledger.trouble = now
    ledger.counts["crashes"] += result.status is None
    ledger.counts["passes"] += run == "tick"
    ledger.counts["restores"] += run == "restore"
    for game in ledger.games.values():
        if game.file_state != "ours":
            game.trouble = now
    for mail, turn in ledger.delays:
        ledger.delayed[mail.to] = now + DAY
        is_known = max(ledger.restored, now - 2 * DAY) < mail.made
        if provider.emptied and is_known and result.status == 0 and not _aside(world):
            turn.doubted = now
    if provider.emptied:
        ledger.delays.clear()
        ledger.last_read = now
        for game in ledger.running():
            if game.turn.told and not is_late:
                game.turn.had += gap


def _aside(world):
    return world.query("SELECT 1 FROM inbox WHERE state = 'aside'")


def check_pass(world, result):
    ledger = world.ledger
    if ledger.lost_database:
        if result.status == 0 or world.provider.emptied:
            raise Breach("a fault went unreported", "a pass went on without the database")
        return
    if world.provider.met and result.status == 0:
        raise Breach("a fault went unreported", f"{min(world.provider.met)} is down, but tick is 0")
    for game in ledger.running():
        if not game.position.paused:
            _check_waiting(world, game)
    check_debts(world, PATIENCE)


def _check_waiting(world, game):
    ledger, position, turn = world.ledger, game.position, game.turn
    calm = ledger.calm_since(position.mover, game)
    waited, what = world.now - max(calm, game.changed, game.held_for_gm), f"{position.name}, after"
    waited -= DAILY * (position.mover in ledger.daily)
    if turn.due and world.now - max(calm, turn.due[0].written) > PATIENCE:
        raise Breach("a lost turn", f"{turn.due[0]}, and nothing came of it")
    if turn.is_unreachable and game.needs_gm_since:  # `check_list` sees that the GM knows.
        return
    if not (turn.told or turn.is_waived) and waited > PATIENCE:
        raise Breach("a game stalled", f"{what} {span(waited)}: {position.mover} is not told")
    if position.allowed and position.policy != "wait":
        allowed = position.allowed + ledger.extra_time[position.mover]
        if waited > allowed + 2 * PATIENCE:
            raise Breach("a game stalled", f"{what} {span(waited)}: the deadline has no effect")


def check_list(world):
    """What `list` says that each game waits for must be so."""
    ledger = world.ledger
    if (listed := world.gm("list --json")).status:
        raise Breach("list is wrong", listed.text)
    for row in json.loads(listed.text):
        game, wait = ledger.games[row["name"]], row["waits_for"]
        if game.position.over:
            continue
        if not (wait and _is_true(world, game, wait)):
            raise Breach("list is wrong", f"{row['name']} does not wait for {wait}")
        if wait["on"] != "gm" or wait["reason"] == "pause":
            game.needs_gm_since = None
            continue
        game.needs_gm_since = since = game.needs_gm_since or world.now
        if wait["reason"] == "late" or _has_stuck_mail(world, game.position.mover):
            game.held_for_gm = world.now
        is_told = (
            wait["reason"] == "fault" or ledger.gm_heard.get(row["name"], 0) >= game.turn.began
        )
        if not is_told and world.now - max(since, ledger.calm_since(GM)) > PATIENCE:
            raise Breach("a game stalled", f"{row['name']} waits for a GM who has not been told")
        if (wait["reason"], game.position.policy) != ("late", "wait") and since == world.now:
            check_status(world, f"{row['name']} waits for the GM")


def _has_stuck_mail(world, address):
    aside = "SELECT 1 FROM inbox WHERE state = 'aside' AND sender = ?"
    failed = "SELECT 1 FROM outbox WHERE state = 'failed' AND recipient = ?"
    return bool(world.query(aside, address) or world.query(failed, address))


def _may_be_doubted(world, game):
    """Whether the mover's mail may not have arrived, as far as the server can know."""
    ledger, position = world.ledger, game.position
    can_lose = position.policy == "forfeit" or position.is_abandoned
    reported = max(ledger.delayed.get(position.mover, 0), ledger.trouble_at[position.mover])
    since = 1 if ledger.restored >= game.turn.began else game.turn.began  # A backup has old doubts.
    return reported >= since or (can_lose and not world.settings["bounces_by_mail"])


def _is_true(world, game, wait):
    position = game.position
    match wait["on"], wait["reason"]:
        case "gm", "hold":
            return game.file_state != "ours"
        case "gm", "pause":
            return position.paused
        case "gm", "late":
            has_cause = position.policy == "wait" or _may_be_doubted(world, game)
            turn = game.turn  # After a pause, it waits for the GM even if no mail gets through.
            turn.was_late = turn.told or turn.is_waived or (turn.was_late and turn.resumed > 0)
            return has_cause and turn.was_late
        case "mail", "sending":
            queued = "SELECT 1 FROM outbox WHERE state = 'queued' AND recipient = ?"
            queued += " AND coalesce(game, ?2) = ?2"
            is_daily = position.mover in world.ledger.daily
            return wait["until"] and (
                is_daily or world.query(queued, position.mover, position.name)
            )
        case "mail", "fetching":
            return wait["until"] and world.ledger.last_read < world.now - 1
        case "player", _:
            has_bounce = any(stored.letter is None for stored in world.provider.inbox)
            has_bounce = has_bounce or _aside(world)
            return not position.paused and (game.turn.told or game.turn.is_waived or has_bounce)
    return wait["reason"] == "fault"


def check_debts(world, patience):
    ledger = world.ledger
    ledger.debts = [debt for debt in ledger.debts if not _is_void(ledger, debt)]
    for debt in ledger.debts:
        calm = ledger.calm_since(debt.address, ledger.games.get(debt.game))
        if world.now - max(calm, debt.since) > patience:
            if debt.letter:
                raise Breach("a mail ended in silence", f"{debt.letter}, with a live token")
            raise Breach("a silent restore", f"{debt.address} has not heard of {debt.game}")


def _is_void(ledger, debt):
    is_played = debt.letter and _has_played(ledger, debt.letter)
    is_capped = debt.letter and _was_capped(ledger, debt)
    return is_played or is_capped or debt.address in ledger.stopping


def _was_capped(ledger, debt):
    """Caps count a mail when it is worked, which may be after an outage or at the end of a hold."""
    game, capped = ledger.games.get(debt.game), ledger.capped.get(debt.address, 0)
    worked = debt.since, debt.letter.fetched, max(debt.since, game.trouble if game else 0)
    return any(abs(moment - capped) < DAY for moment in worked if moment)


def _has_played(ledger, letter):
    """With a digest, no receipt shows that a yes played, or which of two equal letters did."""
    if letter.spent_on is not None:
        return True
    if letter.sender not in ledger.daily and not any(
        (each.sender, each.text) == (letter.sender, "set mail digest")
        for each in ledger.letters.values()
    ):
        return False
    if letter.is_overtaken:
        return True  # One pass may have played it and taken it back, which the mail then tells.
    orders = letter.answering.asked_about if letter.text == "yes" else letter.orders
    for other in ledger.meant[letter.game]:
        is_twin = (other.sender, other.orders) == (letter.sender, orders)
        is_confirmed = letter.text == "yes" and other.id in letter.answering.refers_to
        is_rival = other.written >= letter.answering.made or other.fetched == letter.fetched
        if other.spent_on is not None and (is_confirmed or (is_twin and is_rival)):
            return True
    return False


def check_status(world, cause):
    """`cause` is a fault that the server has met, or can see for itself."""
    if (result := world.gm("status")).status == 0:
        raise Breach("a fault went unreported", f"{cause}, but status says: {result.text}")
