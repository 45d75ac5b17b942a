"""Tournaments. Their games are played, rewound and ended by the other actions, as any game is."""

from tests.simulator.actions.gm import _seat, command
from tests.simulator.actions.table import action, pick
from tests.simulator.checks.tournaments import stored
from tests.simulator.ledger import PLAYERS, Licence


def unfinished(world):
    found = {} if world.ledger.lost_database else stored(world)
    return {name: cup for name, cup in found.items() if cup["state"] in ("open", "running")}


@action(0.4)
def start_a_tournament(world, rng):
    if world.ledger.lost_database or unfinished(world):
        return None
    seats = [*map(_seat, rng.sample(PLAYERS, rng.randint(3, 5))), *["bot"] * (rng.random() < 0.3)]
    format = rng.choice(["league --rounds 2", "league --at-once", "swiss --rounds 2", "knockout"])
    name = f"g{rng.randrange(10**5):05}"
    line = f"tournament timbuktu {name} --format {format} --table {rng.choice([2, 2, 3])}"
    line += f" --player {' --player '.join(seats)} --option track=track.yaml"
    return command(world, name, line + " --open" * (rng.random() < 0.2))


@action(1, always=True)
def begin_a_tournament(world, rng):
    name = pick(rng, [name for name, cup in unfinished(world).items() if cup["state"] == "open"])
    return name and command(world, name, f"begin {name}")


@action(0.15)
def withdraw_an_entrant(world, rng):
    cups = unfinished(world)
    if not (name := pick(rng, cups)):
        return None
    entrant = pick(rng, [each["seat"]["name"] for each in cups[name]["entrants"]])
    return entrant and command(world, name, f"withdraw {name} {entrant}")


@action(0.05)
def call_off_a_tournament(world, rng):
    name = pick(rng, unfinished(world))
    return name and with_its_games(world, name, f"end {name}", "end")


def with_its_games(world, name, line, effect, game=None):
    """Run a command that may have this effect on each of the tournament's games."""
    licences = [Licence(each, effect) for each in world.ledger.games if each.startswith(f"{name}-")]
    world.ledger.licences[:0] = licences
    line = command(world, game or name, line)
    world.ledger.licences[:] = [each for each in world.ledger.licences if each not in licences]
    return line
