"""A season: rulings, late entries, conditional turns, several games in a mail, the daily mail."""

from pbem.text.times import HOUR
from tests.simulator.actions.gm import _seat, command
from tests.simulator.actions.players import any_mail, called, legal_turn, reply
from tests.simulator.actions.table import action, pick
from tests.simulator.actions.tournaments import unfinished, with_its_games
from tests.simulator.ledger import PLAYERS
from tests.simulator.post import Letter, Share


@action(0.4)
def rule_on_a_game(world, rng):
    if not (game := pick(rng, world.ledger.games.values())):
        return None
    name, player = game.position.name, rng.choice(game.position.seats)["name"]
    how = rng.choice(["--draw", f"--winner '{player}'"])
    line = f"result {name} {how} --why appeal --yes"
    return with_its_games(world, name.partition("-")[0], line, "end", game=name)


@action(0.3)
def claim_a_game(world, rng):
    mail = any_mail(world, rng)
    return mail and world.post(Letter(mail.to, "claim They are stalling", mail, game=mail.game))


@action(0.3)
def enter_someone_late(world, rng):
    name = pick(rng, unfinished(world))
    return name and command(world, name, f"add {_seat(rng.choice(PLAYERS))} to {name}")


@action(0.3)
def direct_a_tournament(world, rng):
    cups = unfinished(world)
    if not (name := pick(rng, cups)):
        return None
    line = rng.choice([f"pause {name}", f"extend {name} 2h", f"announce {name} Prizes on Friday"])
    for address in PLAYERS if line.startswith("extend") else ():
        world.ledger.extra_time[address] += 2 * HOUR
    return with_its_games(world, name, line, "pause")


@action(1, always=True)
def resume_a_tournament(world, rng):
    name = pick(rng, [name for name, cup in unfinished(world).items() if cup["paused"] is not None])
    return name and with_its_games(world, name, f"resume {name}", "resume")


@action(0.2)
def book_for_a_member(world, rng):
    world.ledger.extra_time[address := rng.choice(PLAYERS)] += 3 * HOUR
    return command(world, "", f"as {address} vacation 3h")


@action(2)
def prepare_a_reply(world, rng):
    """Mostly the rival then plays the turn that was expected."""
    game = called(world, rng)
    if not game or game.position.data["ruleset"] != "timbuktu":
        return None
    name, others = game.position.name, set(game.position.present) - {game.position.mover}
    if not (mail := others and world.ledger.last_mail.get((min(others), name))):
        return None
    turn, answer = legal_turn(game, rng), rng.choice(["forward 1", "back 1", "draw"])
    text = f"if {turn} then {answer}"
    story = world.post(Letter(mail.to, text, mail, "queue", name, answer, condition=turn))
    if rng.random() < 0.3:
        return story
    return f"{story}; {world.post(reply(game, turn, means='turn', orders=turn, plain=True))}"


@action(0.5)
def ask_for_the_daily_mail(world, rng):
    if not (mail := any_mail(world, rng)):
        return None
    world.ledger.daily.add(mail.to)
    return world.post(Letter(mail.to, "set mail daily", mail, game=mail.game))


@action(4)
def play_in_several_games(world, rng):
    """In reply to any mail. Only one that showed a game can play there without a yes."""
    ledger, address = world.ledger, rng.choice(PLAYERS)
    games = [game for game in ledger.running() if game.position.mover == address]
    mails = [mail for mail in ledger.mailboxes[address] if not mail.asks][-3:]
    if not (games and mails) or not ((mail := rng.choice(mails)).is_for_all or games[1:]):
        return None
    turns = {game.position.name: legal_turn(game, rng) for game in games}
    text = "\n".join(f"{name}: {orders}" for name, orders in turns.items())
    letter = Letter(address, text, mail, "turns")
    for name, orders in turns.items():
        is_spent = mail.made < ledger.games[name].spent.get(address, 0)
        is_daily = mail.is_digest and address in ledger.daily
        is_stale = is_spent or not (mail.is_for_all or is_daily or mail.game == name)
        ledger.meant[name].append(Share(letter, orders, is_stale))
    return world.post(letter)
