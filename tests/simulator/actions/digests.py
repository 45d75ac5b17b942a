"""Less mail: digests and replies to them, `todo`, and vacations by date."""

from datetime import UTC, datetime, timedelta

from pbem.text.times import DAY
from tests.simulator.actions.players import any_mail, called, legal_turn
from tests.simulator.actions.table import action
from tests.simulator.post import Letter


def _send(world, mail, text):
    return world.post(Letter(mail.to, text, mail, game=mail.game))


@action(2)
def ask_for_a_digest(world, rng):
    mail = any_mail(world, rng)
    return mail and _send(world, mail, "set mail digest")


@action(0.5)
def move_to_another_zone(world, rng):
    mail, zone = any_mail(world, rng), rng.choice(["Asia/Tokyo", "America/Denver", "UTC"])
    return mail and _send(world, mail, f"set zone {zone}")


@action(1)
def ask_what_waits(world, rng):
    mail = any_mail(world, rng)
    return mail and _send(world, mail, "todo")


@action(2)
def play_from_a_digest(world, rng):
    """The server may guess another game, but the writer says yes only for the one they meant."""
    game = called(world, rng)
    mails = world.ledger.mailboxes[game.position.mover] if game else ()
    if not (digests := [mail for mail in mails if mail.is_digest]):
        return None
    name, orders = game.position.name, legal_turn(game, rng)
    text = rng.choice([orders, f"{name}: {orders}"])
    return world.post(Letter(game.position.mover, text, digests[-1], "turn", name, orders))


@action(0.3)
def book_a_vacation(world, rng):
    """One day, which in the writer's zone may be past, running or ahead."""
    if not (mail := any_mail(world, rng)):
        return None
    day = datetime.fromtimestamp(world.now, UTC).date() + timedelta(rng.choice([-1, 0, 0, 1]))
    form = rng.choice(["from {0} until {0}", "until {0}", "cancel"])
    world.ledger.extra_time[mail.to] += 3 * DAY if form.startswith("until") else DAY
    return _send(world, mail, f"vacation {form.format(day)}")
