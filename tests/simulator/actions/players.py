"""What players write."""

from pbem.games.timbuktu import moves
from pbem.rules import Dice
from pbem.text.times import HOUR
from tests.simulator.actions.table import action, pick
from tests.simulator.ledger import PLAYERS
from tests.simulator.post import Letter

_COURTESIES = ("Hi all,\n\n{}\n\nThanks!", "{}\n\n-- \nRoom B12", "say good luck\n{}")
_SENTENCES = ("I'll go with {}, thanks!", "{} please", "My move is {}.", "ok then: {}")
_MUSINGS = (
    "Would {} be legal here?",
    "I will not play {}.",
    "say Last time I lost because in the very first turn of it all I simply went\n{}.",
    "Quick question before I move: would it be legal for me to start with\n{}",
)
_COMMANDS = ("board", "history", "help", "games", "nudge", "say hello all", "set mail turn")


def called(world, rng):
    """A game whose mover holds a mail about the turn, and mostly one that is still unanswered."""
    games, writes_again = world.ledger.running(), rng.random() < 0.15
    return pick(rng, [g for g in games if g.turn.call and (writes_again or not g.turn.due)])


def legal_turn(game, rng):
    """A random turn, but in a race mostly a long step forward, so that games end."""
    match = game.position.match
    table, hand = match.table, match.hand(match.to_move)
    if match.game.ruleset == "timbuktu" and rng.random() < 0.7:
        forward = [order for order in moves.legal(table, hand) if order.verb == "forward"]
        if forward:
            return str(max(forward, key=lambda order: order.fields))
    return ", ".join(match.read_orders(match.rules.any_turn(table, hand, Dice(str(rng.random())))))


def reply(game, text, **meaning):
    return Letter(game.position.mover, text, game.turn.call, game=game.position.name, **meaning)


def turn_letter(game, rng, form="{}", plain=True, **more):
    orders = legal_turn(game, rng)
    return reply(game, form.format(orders), means="turn", orders=orders, plain=plain, **more)


def any_mail(world, rng):
    """A mail about a game, however old, from some player's mailbox."""
    mails = [mail for mail in world.ledger.mailboxes[rng.choice(PLAYERS)] if mail.game]
    return rng.choice(mails) if mails else None


@action(22, always=True)
def play(world, rng):
    if game := called(world, rng):
        return world.post(turn_letter(game, rng, quotes=rng.random() < 0.2))
    return None


@action(3)
def play_with_courtesies(world, rng):
    game = called(world, rng)
    return game and world.post(turn_letter(game, rng, rng.choice(_COURTESIES)))


@action(2)
def play_in_a_sentence(world, rng):
    game = called(world, rng)
    return game and world.post(turn_letter(game, rng, rng.choice(_SENTENCES), plain=False))


@action(1)
def play_and_change_a_setting(world, rng):
    game = called(world, rng)
    form = game and "{}\nset name " + game.position.mover.partition("@")[0] + rng.choice("xyz")
    return game and world.post(turn_letter(game, rng, form))


@action(2)
def play_into_the_spam_folder(world, rng):
    game = called(world, rng)
    return game and world.post(turn_letter(game, rng), as_spam=True)


@action(1)
def play_through_a_list(world, rng):
    game, headers = called(world, rng), (rng.choice(["List-Id: <a.test>", "Precedence: list"]),)
    return game and world.post(turn_letter(game, rng, plain=False, headers=headers))


@action(1)
def correct_a_turn(world, rng):
    if game := called(world, rng):
        form = legal_turn(game, rng) + "\nActually no, make that {}"
        return world.post(turn_letter(game, rng, form, plain=False))
    return None


@action(2)
def muse_about_a_turn(world, rng):
    game = called(world, rng)
    return game and world.post(reply(game, rng.choice(_MUSINGS).format(legal_turn(game, rng))))


@action(2)
def write_nonsense(world, rng):
    game, text = called(world, rng), rng.choice(["back 99", "red z99", "hmm", "", "what now?"])
    return game and world.post(reply(game, text))


@action(2)
def play_from_any_mail(world, rng):
    """Late, out of turn, or with a token that is long spent."""
    mail = any_mail(world, rng)
    game = mail and world.ledger.games.get(mail.game)
    if not game:
        return None
    orders = "draw" if game.position.over else legal_turn(game, rng)
    return world.post(Letter(mail.to, orders, mail, "turn", mail.game, orders))


@action(1)
def queue_a_turn(world, rng):
    mail, orders = any_mail(world, rng), rng.choice(["forward 1", "back 1", "roll stay", "draw"])
    return mail and world.post(Letter(mail.to, f"queue {orders}", mail, "queue", mail.game, orders))


@action(2)
def deliver_twice(world, rng):
    letters = list(world.ledger.letters.values())[-8:]
    if not letters:
        return None
    letter = rng.choice(letters)
    world.provider.receive(b"Received: again\r\n" + letter.raw, letter)
    return f"a second copy arrives of: {letter}"


@action(2)
def give_a_command(world, rng):
    mail, text = any_mail(world, rng), rng.choice([*_COMMANDS, "set mail all", "start"])
    return mail and world.post(Letter(mail.to, text, mail, game=mail.game))


@action(1.5)
def ask_for_an_undo(world, rng):
    game = pick(rng, [game for game in world.ledger.running() if game.position.present])
    mail = game and world.ledger.last_mail.get(
        (rng.choice(game.position.present), game.position.name)
    )
    return mail and world.post(Letter(mail.to, "undo", mail, "undo", mail.game))


@action(0.3)
def resign(world, rng):
    mail = any_mail(world, rng)
    return mail and world.post(Letter(mail.to, "resign", mail, "resign", mail.game))


@action(0.3)
def take_a_vacation(world, rng):
    if mail := any_mail(world, rng):
        world.ledger.extra_time[mail.to] += 3 * HOUR
        return world.post(Letter(mail.to, "vacation 3h", mail, game=mail.game))
    return None


@action(0.1)
def stop_all_mail(world, rng):
    mail = any_mail(world, rng)
    return mail and world.post(Letter(mail.to, "stop", mail, "stop"))


@action(0.5)
def start_mail_again(world, rng):
    address = pick(rng, [each for each in world.ledger.silenced if world.ledger.mailboxes[each]])
    return address and world.post(Letter(address, "start", world.ledger.mailboxes[address][-1]))


@action(6, always=True)
def answer_a_question(world, rng):
    mail = pick(rng, world.ledger.questions)
    return mail and answer(world, mail, is_willing=rng.random() < 0.85)


def answer(world, mail, is_willing):
    """Say yes only to what the reader asked for, or to a rival's undo."""
    ledger = world.ledger
    ledger.questions.remove(mail)
    asked = [ledger.letters[each] for each in mail.refers_to if each in ledger.letters]
    letter = asked[0] if asked else None
    if mail.undo_to is not None and mail.game in ledger.games:
        consents = ledger.games[mail.game].consents
        if is_willing:
            consents[mail.to] = min(mail.undo_to, consents.get(mail.to, mail.undo_to))
    elif letter and letter.genuine and letter.sender == mail.to and letter.means:
        is_willing = is_willing and (letter.means == "turns" or letter.wish == mail.asked_about)
        if letter.game and letter.answering and letter.answering.is_digest:
            is_willing = is_willing and mail.game == letter.game
        elif letter.game and mail.game:  # After a restore, the server may suggest another game.
            is_willing = is_willing and letter.game in (mail.game, mail.game.partition("-")[0])
        letter.confirmed |= is_willing
        letter.confirmed_for = mail.game if is_willing else letter.confirmed_for
    else:
        is_willing = False
    return world.post(Letter(mail.to, "yes" if is_willing else "no", mail, game=mail.game))
