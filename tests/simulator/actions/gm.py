"""What the GM does, at the terminal and by mail."""

import re

from pbem.text.times import HOUR
from tests.simulator.actions.players import legal_turn
from tests.simulator.actions.table import action, pick
from tests.simulator.checks.progress import check_status
from tests.simulator.ledger import PLAYERS, Licence
from tests.simulator.post import GM, Letter

MOST_GAMES = 3
_ADVICE = re.compile(r'"pbem (revert g[\w-]+|retry|outbox --retry)"')


def _seat(address):
    return f"'{address.partition('@')[0].title()} <{address}>'"


def command(world, name, line):
    """Run a command about a game at the terminal. It may take effect now, and never later."""
    licence = Licence(name, line.split()[0])
    world.ledger.licences.insert(0, licence)  # So it uses up none that a mail is still to use.
    result = world.gm(line)
    if licence in world.ledger.licences:
        world.ledger.licences.remove(licence)
    return f"pbem {line}" + (f" (exit {result.status})" if result.status else "")


@action(4, always=True)
def start_a_game(world, rng):
    if len(world.ledger.running()) >= MOST_GAMES:
        return None
    seats = [*map(_seat, rng.sample(PLAYERS, rng.choice([2, 2, 3])))]
    ruleset, more = "timbuktu", "--option track=track.yaml"
    if rng.random() < 0.15:
        ruleset, more, seats = "desert", "", seats[:2]
    elif rng.random() < 0.2:
        seats[-1] = "bot"
    policy = rng.choice(["auto", "bot", "bot", "forfeit", "wait"])
    deadline = rng.choice(["2h", "4h", "4h", "8h", "none"])
    name = f"g{rng.randrange(10**5):05}"
    more += " --bank 5h --increment 1h" * (rng.random() < 0.3)
    line = f"new {ruleset} {name} --player {' --player '.join(seats)} --deadline {deadline}"
    return command(world, name, f"{line} --on-timeout {policy} {more}".strip())


def _some_command(world, game, rng):
    position, name = game.position, game.position.name
    if position.paused:
        return f"resume {name}"
    verb = rng.choice(["move", "move", "pause", "extend", "resend", "rewind", "replace", "end"])
    if verb == "rewind" or position.over:
        return f"rewind {name} --to {max(0, len(position.log) - rng.randint(1, 3))}"
    mover = position.seats[position.to_move - 1]["name"]
    if verb == "move":
        return f"move {name} --as {mover} {legal_turn(game, rng)}"
    if verb == "extend":
        world.ledger.extra_time[position.mover] += 2 * HOUR
        return f"extend {name} 2h"
    if verb == "replace":
        free = [each for each in PLAYERS if each not in position.addresses]
        return f"replace {name} {mover} {rng.choice(['bot', _seat(rng.choice(free))])}"
    return f"{verb} {name}"


@action(1.5)
def command_at_the_terminal(world, rng):
    games = world.ledger.games.values() if rng.random() < 0.1 else world.ledger.running()
    game = pick(rng, games)
    return game and command(world, game.position.name, _some_command(world, game, rng))


@action(0.2)
def end_and_rewind(world, rng):
    """The pass between the two mails everyone the game's file."""
    if not (game := pick(rng, world.ledger.running())):
        return None
    name, turn = game.position.name, rng.randint(0, len(game.position.log))
    ended = command(world, name, f"end {name}")
    world.tick()
    return f"{ended}; a pass; {command(world, name, f'rewind {name} --to {turn}')}"


@action(0.7)
def command_by_mail(world, rng):
    if not (game := pick(rng, world.ledger.running())):
        return None
    letter = Letter(GM, _some_command(world, game, rng), means="command")
    world.ledger.licences.append(Licence(game.position.name, letter.text.split()[0], letter))
    return world.post(letter)


@action(1, always=True)
def resume_a_game(world, rng):
    game = pick(rng, [game for game in world.ledger.running() if game.position.paused])
    return game and command(world, game.position.name, f"resume {game.position.name}")


@action(0.5)
def look_at_status(world, rng):
    damaged = [game for game in world.ledger.games.values() if game.file_state == "damaged"]
    if damaged and not world.ledger.lost_database:
        check_status(world, f"the file of {damaged[0].position.name} is damaged")
    else:
        world.gm("status")
    return "pbem status"


@action(0.7, always=True)
def follow_the_alerts(world, rng):
    """Do what `status` says, and nothing that it does not point to."""
    if world.ledger.lost_database or (status := world.gm("status")).status != 1:
        return None
    done = [
        command(world, line.split()[-1], line)
        for line in dict.fromkeys(_ADVICE.findall(status.text))
    ]
    for game in world.ledger.running():
        name = game.position.name
        if f'"timeout {name}"' in status.text and rng.random() < 0.8:
            game.turn.is_timed_out = True
            world.ledger.counts["timeouts by the GM"] += 1
            done.append(command(world, name, f"timeout {name}"))
            continue
        for seat in game.position.seats:
            address = seat.get("address") or "a bot"
            is_gone = address in world.ledger.silenced or is_dead(world, address)
            is_late = f"{name} waits" in status.text and address == game.position.mover
            if address in status.text and (is_gone or is_late):
                done.append(command(world, name, f"replace {name} {seat['name']} bot"))
    return "; ".join(["pbem status", *done, dismiss_the_alerts(world, rng)])


@action(0.1)
def dismiss_the_alerts(world, rng):
    """That is the GM's decision on each clock that stands for a mail which was given up."""
    if world.ledger.lost_database:
        return None
    for game in world.ledger.running():
        game.turn.is_waived |= game.turn.is_unreachable
    aside = "SELECT raw FROM inbox JOIN bodies USING (id) WHERE state = 'aside'"
    before = world.query(aside)
    if "still stands" in world.gm("dismiss").text:
        world.gm("dismiss")
    _give_up(world, b"".join(raw for (raw,) in {*before} - {*world.query(aside)}))
    return "pbem dismiss"


def _give_up(world, mails):
    """Mail that was set aside need no longer be played, but its writer must hear of the game."""
    ledger = world.ledger
    for game in ledger.running():
        for letter in [each for each in game.turn.due if each.id.encode() in mails]:
            game.turn.due.remove(letter)
    for debt in ledger.debts:
        if debt.letter and debt.letter.id.encode() in mails:
            debt.letter, debt.since = None, world.now - 2


def is_dead(world, address):
    fault = world.provider.fault(address)
    return bool(fault and fault.dead)
