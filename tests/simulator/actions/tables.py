"""Games that wait for players, changes of timing, and the archive."""

import json

from tests.simulator.actions.gm import MOST_GAMES, command
from tests.simulator.actions.table import action, pick
from tests.simulator.ledger import PLAYERS, Breach
from tests.simulator.post import Letter


def _lobbies(world):
    if world.ledger.lost_database:
        return {}
    return {name: json.loads(record) for name, record in world.query("SELECT * FROM lobbies")}


def _has_room(world):
    return len(world.ledger.running()) + len(_lobbies(world)) <= MOST_GAMES


def _write(world, address, text):
    mails = world.ledger.mailboxes[address]
    return world.post(Letter(address, text, mails[-1] if mails else None, "command"))


def _someone(rng):
    return rng.choice(["bot", *(address.partition("@")[0] for address in PLAYERS)])


@action(0.5)
def open_a_table(world, rng):
    name, first = f"g{rng.randrange(10**5):05}", rng.choice(PLAYERS)
    options = f"--option track=track.yaml --option rated={rng.choice(['yes', 'no'])}"
    line = f"open timbuktu {name} --seats {rng.choice([2, 3, 4])} --player {first} {options}"
    return command(world, name, line) if _has_room(world) else None


@action(0.5)
def create_a_table(world, rng):
    text = f"create timbuktu g{rng.randrange(10**5):05} {_someone(rng)} players=3"
    return _write(world, rng.choice(PLAYERS), text) if _has_room(world) else None


@action(2)
def come_to_a_table(world, rng):
    name, verb = pick(rng, _lobbies(world)), rng.choice(["join"] * 5 + ["leave", "board", "begin"])
    return name and _write(world, rng.choice(PLAYERS), f"{verb} {name}")


@action(1)
def host_a_table(world, rng):
    if not (name := pick(rng, lobbies := _lobbies(world))):
        return None
    who = _someone(rng)
    line = rng.choice(
        [f"add {who} to {name}", f"uninvite {who} from {name}", f"shuffle {name}", f"begin {name}"]
    )
    if creator := lobbies[name]["creator"]:
        return _write(world, creator, line)
    return command(world, name, line if rng.random() < 0.8 else f"end {name}")


@action(0.3)
def ask_to_hear_of_tables(world, rng):
    return _write(world, rng.choice(PLAYERS), f"set tables {rng.choice(['on', 'on', 'off'])}")


@action(0.4)
def change_the_timing(world, rng):
    """The mover is told, and their time begins afresh."""
    if not (game := pick(rng, world.ledger.running())):
        return None
    name, before = game.position.name, game.position
    change = rng.choice(["--deadline 2h", "--deadline 8h", "--deadline none", "--on-timeout bot"])
    story = command(world, name, f"timing {name} {change}")
    if game.position.data["timing"] != before.data["timing"]:
        game.turn.had = 0
    return story


@action(0.5)
def archive_a_game(world, rng):
    games = [game for game in world.ledger.games.values() if game.position.over]
    if world.ledger.lost_database or not (game := pick(rng, games)):
        return None
    name, before = game.position.name, world.gm("ratings --json")
    story = command(world, name, f"{rng.choice(['archive', 'archive', 'unarchive'])} {name}")
    after = world.gm("ratings --json")
    if before.status == after.status == 0 and before.text != after.text:
        raise Breach("an unmeant change", f"{story} changed the ratings")
    return story
