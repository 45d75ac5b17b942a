"""Time, and all that goes wrong: the provider, files, the process and the database."""

from math import inf

from pbem.text.times import HOUR, MINUTE, span
from tests.simulator.actions.table import action, pick
from tests.simulator.checks.progress import check_status
from tests.simulator.ledger import PLAYERS, Breach, Licence
from tests.simulator.post import GM, report
from tests.simulator.provider import IMAP, SMTP, Fault

_OUR_ACCOUNT = (
    ("550 5.4.5 Daily user sending limit exceeded.", "reply"),
    ("554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException; WASCL RefuseQuota", "reply"),
    ("550 5.1.8 Access denied, bad outbound sender", "reply"),
    ("554 5.2.252 SendAsDenied; judge@rig.test not allowed to send as judge@rig.test", "reply"),
    ("554 5.7.1 <{to}>: Relay access denied", "reply"),
    ("421 4.7.0 Try again later, closing connection.", "reply"),
    ("550 5.1.8 Access denied, bad outbound sender", "report"),
    ("You have reached a limit for sending mail. Your message was not sent.", "notice"),
)
_PASSING = (
    ("452 4.2.2 The recipient's inbox is out of storage space.", "reply"),
    ("450 4.2.0 <{to}>: Recipient address rejected: Greylisted", "reply"),
    ("552 5.2.2 Mailbox full", "reply"),
    ("452 4.2.2 Mailbox full", "far report"),
    ("550 5.7.1 Message rejected as spam by Content Filtering.", "far report"),
)
_DEAD = (
    ("550 5.1.1 <{to}>: Recipient address rejected: User unknown", "reply"),
    ("550 5.1.1 The email account that you tried to reach does not exist.", "far report"),
)


def make_a_pass(world):
    """A pass. If it ran into a server that is down, `status` must say so."""
    down = [side for side in (IMAP, SMTP) if world.provider.fault(side)]
    result = world.tick()
    if result.status and down and not world.ledger.lost_database:
        if down == [SMTP] and not world.query("SELECT 1 FROM outbox WHERE state = 'queued'"):
            return  # A `stop` has withdrawn all that could not leave.
        check_status(world, f"{down[0]} failed in the last pass")


@action(26, always=True)
def pass_soon(world, rng):
    world.now += (wait := rng.choice([1, 1, 5, 15]) * MINUTE)
    make_a_pass(world)
    return f"a pass, {span(wait)} later"


@action(5, always=True)
def pass_later(world, rng):
    world.now += (wait := rng.choice([45, 60, 90]) * MINUTE)
    make_a_pass(world)
    return f"a pass, {span(wait)} later"


@action(0.5, always=True)
def everyone_sleeps(world, rng):
    for _ in range(hours := rng.choice([3, 6, 10])):
        world.now += HOUR
        make_a_pass(world)
    return f"a pass each hour, for {hours} hours"


@action(0.2)
def cron_stops(world, rng):
    world.now += (wait := rng.choice([3, 12, 48]) * HOUR)
    if world.ledger.running() and not world.ledger.lost_database:
        check_status(world, f"no pass has run for {span(wait)}")
    return f"no pass runs for {span(wait)}"


def _strike(world, rng, key, reply="", way="reply", dead=False):
    length = rng.choice([10 * MINUTE, HOUR, 4 * HOUR, 12 * HOUR]) * (3 if dead else 1)
    world.provider.faults[key] = Fault(world.now + length, reply, way, dead)
    return f"for {span(length)}, {key} " + (f'gets the {way} "{reply}"' if reply else "is down")


@action(0.3)
def server_goes_down(world, rng):
    return _strike(world, rng, rng.choice([IMAP, SMTP]))


@action(0.3)
def account_is_limited(world, rng):
    return _strike(world, rng, SMTP, *rng.choice(_OUR_ACCOUNT))


@action(0.4)
def mailbox_refuses_for_a_while(world, rng):
    return _strike(world, rng, rng.choice([GM, *PLAYERS]), *rng.choice(_PASSING))


@action(0.15)
def address_dies(world, rng):
    return _strike(world, rng, rng.choice(PLAYERS), *rng.choice(_DEAD), dead=True)


@action(0.4)
def a_delay_is_reported(world, rng):
    game = pick(rng, [game for game in world.ledger.running() if game.turn.call])
    if not game:
        return None
    mail, provider = game.turn.call, world.provider
    provider.receive(report(mail, "451 4.4.1 Timed out", next(provider.numbers), True, "delayed"))
    world.ledger.delays.append((mail, game.turn))
    return f"a server reports that {mail} is delayed"


def _intact(world, rng):
    """A game whose file is as the server committed it, and that file."""
    game = pick(rng, [game for game in world.ledger.running() if game.file_state == "ours"])
    if not game or world.ledger.lost_database or world.query("SELECT * FROM unflushed"):
        return None, None
    return game, world.file(game.position.name)


@action(0.3)
def damage_a_file(world, rng):
    game, path = _intact(world, rng)
    if not game:
        return None
    text, how = path.read_text(), rng.choice(["cut short", "emptied", "deleted"])
    path.write_text(text[: len(text) // 2] if how == "cut short" else "")
    if how == "deleted":
        path.unlink()
    game.file_state, game.trouble = "damaged", world.now
    return f"{path.name} is {how}"


@action(0.3)
def edit_a_file(world, rng):
    """A comment, or a slip in an address. `status` makes the server look at the file."""
    game, path = _intact(world, rng)
    if not game:
        return None
    text, address = path.read_text(), game.position.mover
    game.file_state, game.trouble = "edited", world.now
    if rng.random() < 0.5 or address not in PLAYERS:
        path.write_text(f"# A note.\n{text}")
        return f"{path.name} gets a comment"
    typo = address.replace("@rig.", "@rgi.")
    world.provider.faults[typo] = Fault(inf, *rng.choice(_DEAD), dead=True)
    world.ledger.licences.append(Licence(game.position.name, "replace"))
    path.write_text(text.replace(address, typo))
    world.gm("status")
    return f"{address} is mistyped in {path.name}"


@action(2)
def crash_soon(world, rng):
    world.fuse = rng.choice([1, 2, 3, rng.randint(1, 12), rng.randint(1, 30)])
    return "the next pass or command may be killed"


@action(0.15)
def crash_again_and_again(world, rng):
    """As when the machine is short of memory, and each pass dies with the same mail in hand."""
    for _ in range(times := rng.randint(3, 6)):
        world.now += MINUTE
        world.fuse, world.crash_at = 1, "with a mail in hand"
        make_a_pass(world)
    return f"{times} passes in a row are killed if they work a mail"


@action(0.2)
def back_up(world, rng):
    if world.ledger.lost_database:
        return None
    path = world.folder / f"backup{len(world.backups)}.tar.gz"
    if world.program(f"backup {path}").status == 0:
        world.backups.append(path)
        world.ledger.backed_up[path] = {n: g.position.log for n, g in world.ledger.games.items()}
        world.ledger.spent_then[path] = {n: {**g.spent} for n, g in world.ledger.games.items()}
    return f"pbem backup {path.name}"


@action(0.08)
def restore_a_backup(world, rng):
    if not world.backups:
        return None
    path, flag = rng.choice(world.backups[-2:]), rng.choice(["discard", "discard", "keep"])
    if world.ledger.lost_database or not _newer_play(world, path):
        return restore(world, path, f" --{flag}-newer")
    before, world.fuse = world.query("SELECT name, record FROM files"), None
    logs = {name: game.position.log for name, game in world.ledger.games.items()}
    if path in world.ledger.kept_beside:
        return _restore_again(world, path, logs)
    if world.program(f"restore {path}").status != 1:
        raise Breach("a lost turn", "a plain restore went ahead, although there was newer play")
    if world.query("SELECT name, record FROM files") != before:
        raise Breach("an unmeant change", "a restore that was refused changed a game")
    return f"pbem restore {path.name} (exit 1); {restore(world, path, f' --{flag}-newer')}"


def _restore_again(world, path, logs):
    """A second run keeps what the first one kept, unasked. It may be refused, but loses no turn."""
    done, games = restore(world, path, may_refuse=True), world.ledger.games
    for name, log in logs.items():
        if log and (name not in games or games[name].position.log[: len(log)] != log):
            raise Breach("a lost turn", f"a plain restore discarded play in {name}")
    return done


def _newer_play(world, path):
    """Whether a game has turns that it lacked when this backup was made."""
    saved = world.ledger.backed_up[path]
    logs = {name: game.position.log for name, game in world.ledger.games.items()}
    return any(log != saved.get(name, [])[: len(log)] for name, log in logs.items())


@action(0.08)
def lose_the_database(world, rng):
    ledger = world.ledger
    if ledger.lost_database or not world.backups or not any(world.file("").parent.glob("*.yaml")):
        return None
    world.shut_down()
    for path in world.database.parent.glob(f"{world.database.name}*"):
        path.unlink()
    ledger.lost_database, world.fuse = True, None
    # What was only in the database is gone with it.
    letters = [stored.letter for stored in world.provider.inbox if stored.letter]
    waiting = [letter for letter in letters if not letter.needs_its_token]
    ledger.debts = [debt for debt in ledger.debts if debt.letter and debt.letter in waiting]
    ledger.accepted.clear()
    if world.program("status").status == 0:
        raise Breach("a fault went unreported", "the database is gone, but status exits 0")
    return "the database is deleted"


@action(8, always=True)
def notice_the_loss(world, rng):
    return restore(world, world.backups[-1]) if world.ledger.lost_database else None


def restore(world, path, flag="", may_refuse=False):
    """A restore may spend tokens, so a waiting order is now owed its turn or else an answer."""
    ledger = world.ledger
    spoiled = [  # A kill may also have come between a new game's commit and its file.
        name
        for name, game in ledger.games.items()
        if game.file_state == "damaged" or not world.file(name).exists()
    ]
    if was_lost := ledger.lost_database:  # Nothing shows who has taken a "stop" back since.
        ledger.silenced |= dict.fromkeys(ledger.stopping, world.now)
        ledger.destroyed.update(spoiled)
    ledger.lost_database, ledger.trouble, world.fuse = False, world.now, None
    has_forked = ledger.restored  # The backup may hold games that an earlier restore gave up.
    ledger.restored = world.now
    for game in ledger.games.values():
        game.turn.due.clear()
    result = world.program(f"restore {path}{flag}")
    if may_refuse and result.status == 1 and "-newer" in result.text:
        return f"pbem restore {path.name} (exit 1)"
    ledger.kept_beside |= {path} if was_lost or "keep" in flag else set()
    if result.status == 1 and has_forked and "--discard-newer" in result.text:
        result = world.program(f"restore {path}{(flag := ' --discard-newer')}")
    if result.status:
        raise Breach("a restore failed", result.text)
    for name, game in ledger.games.items() if was_lost else ():
        if game.position.log == ledger.backed_up[path].get(name):  # Its mails of then play again.
            game.spent = {**ledger.spent_then[path][name]}
    for name in spoiled if was_lost else ():
        if name not in ledger.games:  # No backup, database or file has it, or knows its players.
            ledger.debts = [debt for debt in ledger.debts if debt.game != name]
            if name in result.text:
                world.file(name).unlink(missing_ok=True)
    return f"pbem restore {path.name}{flag}"
