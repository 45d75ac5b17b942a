"""What strangers, outsiders, forgers and robots write."""

from math import inf

from tests.simulator.actions.players import called, legal_turn, reply
from tests.simulator.actions.table import action, pick
from tests.simulator.ledger import OUTSIDERS, PLAYERS
from tests.simulator.post import AUTHSERV, GM, Letter
from tests.simulator.provider import Fault

_ODD_NAMES = ("ratelimit", "refusequota", "5.4.5", "quota-exceeded", "nobody")
_ROBOT_MARKS = ("Auto-Submitted: auto-replied", "X-Autoreply: yes", "Precedence: auto_reply")


@action(1)
def stranger_writes(world, rng):
    text = rng.choice(["help", "games", "Can I join?", "Cheap watches", "roll"])
    return world.post(Letter(rng.choice(OUTSIDERS), text), as_spam=rng.random() < 0.3)


@action(0.4)
def stranger_writes_from_a_dead_address(world, rng):
    address = f"{rng.choice(_ODD_NAMES)}@outside.test"
    refusal = "550 5.1.1 <{to}>: Recipient address rejected: User unknown"
    world.provider.faults[address] = Fault(inf, refusal, dead=True)
    return world.post(Letter(address, "help"))


def _outsiders_letter(world, rng, address):
    game = pick(rng, world.ledger.running())
    name = game.position.name if game else "g0"
    third = f"third{rng.randrange(99)}@outside.test"
    text = rng.choice(["help", "games", f"board {name}", f"watch {name}", f"set address {third}"])
    mails = world.ledger.mailboxes[address]
    return Letter(address, text, mails[-1] if mails else None, "command")


@action(1)
def outsider_answers(world, rng):
    return world.post(_outsiders_letter(world, rng, rng.choice(OUTSIDERS)))


@action(0.1)
def outsiders_flood(world, rng):
    if not world.settings["limits"]["per_day"]:
        return None
    for _ in range(60):
        world.post(_outsiders_letter(world, rng, rng.choice(OUTSIDERS)))
    return "six outsiders send 60 commands"


@action(1)
def forge_a_turn(world, rng):
    game = pick(rng, world.ledger.running())
    if not (game and game.position.mover):
        return None
    text = rng.choice([legal_turn(game, rng), "resign", "undo", "set address spy@outside.test"])
    return world.post(Letter(game.position.mover, text, genuine=False))


@action(0.5)
def reply_to_a_forwarded_mail(world, rng):
    game = called(world, rng)
    if not game or game.turn.call.asks:  # With a question, the reader could let this address in.
        return None
    return world.post(Letter(rng.choice(OUTSIDERS), legal_turn(game, rng), game.turn.call))


@action(0.5)
def forge_a_turn_with_its_token(world, rng):
    """Only the provider's DMARC verdict shows this one up."""
    game = called(world, rng)
    if not (game and world.settings["authserv_id"]):
        return None
    verdict = f"Authentication-Results: {AUTHSERV}; dmarc=fail header.from=rig.test"
    return world.post(reply(game, legal_turn(game, rng), genuine=False, headers=(verdict,)))


@action(0.5)
def forge_a_gms_command(world, rng):
    game, verb = pick(rng, world.ledger.running()), rng.choice(["end", "pause", "show --all"])
    return game and world.post(Letter(GM, f"{verb} {game.position.name}", genuine=False))


@action(0.15)
def forge_a_stop(world, rng):
    address, noise = rng.choice([GM, *PLAYERS]), rng.choice([0, 0, 31])
    for _ in range(noise):
        world.post(Letter(address, "board", genuine=False))
    story = world.post(Letter(address, "stop", means="stop", genuine=False))
    return f'{story}, after {noise} times "board"' if noise else story


@action(1)
def robot_replies(world, rng):
    if game := called(world, rng):
        text, marks = f"I am away.\n\n{legal_turn(game, rng)}", (rng.choice(_ROBOT_MARKS),)
        return world.post(reply(game, text, robot=True, headers=marks, quotes=True))
    return None
