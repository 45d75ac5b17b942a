"""What the GM does to the club's members."""

from tests.simulator.actions.table import action
from tests.simulator.ledger import PLAYERS, Breach, Licence


def _changing_seats(world, address, line):
    """Run a command that may take each of this person's seats from them, now and never later."""
    ledger = world.ledger
    games = [name for name, game in ledger.games.items() if address in game.position.addresses]
    licences = [Licence(name, "replace") for name in games]
    ledger.licences[:0] = licences
    result = world.gm(line)
    ledger.licences = [each for each in ledger.licences if each not in licences]
    return result


def _seats(world, address, games):
    return {game.position.name for game in games if address in game.position.present}


def _someone(world, rng):
    """A player, unless a kill could come between two commands that belong together."""
    address = rng.choice(PLAYERS)
    return None if world.fuse or world.ledger.lost_database else address


def _write_off(ledger, address):
    ledger.debts = [debt for debt in ledger.debts if debt.address != address]


@action(0.3)
def broadcast(world, rng):
    world.gm(line := "broadcast We meet on Friday")
    return f"pbem {line}"


@action(0.2)
def ban_and_unban(world, rng):
    if not (address := _someone(world, rng)):
        return None
    if _changing_seats(world, address, f"ban {address}").status == 0:
        if left := _seats(world, address, world.ledger.running()):
            raise Breach("a game stalled", f"{address} is banned, but plays in {min(left)}")
        _write_off(world.ledger, address)
        world.gm(f"unban {address}")
    return f"pbem ban {address}; pbem unban {address}"


@action(0.2)
def readdress_and_back(world, rng):
    ledger = world.ledger
    if not (address := _someone(world, rng)) or address in {*ledger.stopping, *ledger.dead}:
        return None
    other, seats = f"new.{address}", _seats(world, address, ledger.games.values())
    if _changing_seats(world, address, f"readdress {address} {other}").status == 0:
        if _seats(world, other, ledger.games.values()) != seats:
            raise Breach("an unmeant change", f"{other} lacks a seat of {address}")
        _changing_seats(world, other, f"readdress {other} {address}")
    return f"pbem readdress {address} {other}; pbem readdress {other} {address}"


@action(0.1)
def forget(world, rng):
    if not (address := _someone(world, rng)):
        return None
    if _changing_seats(world, address, f"forget {address}").status == 0:
        if world.query("SELECT name FROM files WHERE instr(text, ?)", address):
            raise Breach("a secret leaked", f"{address} is forgotten, but stands in a game")
        world.ledger.stopping[address] = world.now  # They are owed no answer to an earlier mail,
        world.ledger.mailboxes[address].clear()  # and those are of no game now.
    return f"pbem forget {address}"
