"""The end of a run: the faults stop, the GM does what the alerts say, and every game must end."""

from pbem.match import replay
from pbem.text.times import HOUR, MINUTE
from tests.simulator.actions import faults, gm, players, season
from tests.simulator.checks.progress import PATIENCE, check_debts
from tests.simulator.ledger import Breach
from tests.simulator.post import Letter

_ROUNDS_OF_PLAY = 12  # After these, players resign.
_MOST_ROUNDS = 150


def finish(world, rng, story):
    ledger, provider = world.ledger, world.provider
    world.fuse = None
    for key, fault in provider.faults.items():
        if not fault.dead:
            provider.faults[key] = fault._replace(until=min(fault.until, world.now))
    story("the faults stop")
    story(faults.notice_the_loss(world, rng))
    for number in range(_MOST_ROUNDS):
        world.now += 10 * MINUTE if number < _ROUNDS_OF_PLAY else HOUR
        world.tick()
        story(gm.follow_the_alerts(world, rng))
        story(season.resume_a_tournament(world, rng))
        story(gm.resume_a_game(world, rng))
        for mail in list(ledger.questions):
            story(players.answer(world, mail, is_willing=mail.undo_to is None))
        for game in ledger.running():
            story(_move_on(world, game, rng, resigns=number >= _ROUNDS_OF_PLAY))
        if not (ledger.running() or ledger.debts or provider.inbox):
            break
    if stuck := [game.position for game in ledger.running()]:
        raise Breach("a game stalled", f"{stuck[0].name} waits for {stuck[0].mover} for good")
    check_debts(world, PATIENCE)
    for game in ledger.games.values():
        try:
            replay.verify(game.position.match)
        except replay.Mismatch as error:
            raise Breach("a game does not replay", f"{game.position.name}: {error}") from None


def _move_on(world, game, rng, resigns):
    """The mover answers the last mail about the game, but only if it reached them."""
    position = game.position
    last = world.ledger.last_mail.get((position.mover, position.name))
    is_known_dead = world.ledger.gm_heard.get(position.mover, 0) >= game.turn.began
    if resigns and is_known_dead and gm.is_dead(world, position.mover):  # Its alert was dismissed.
        name = position.seats[position.to_move - 1]["name"]
        return gm.command(world, position.name, f"replace {position.name} {name} bot")
    if game.turn.told and not last and (mails := world.ledger.mailboxes[position.mover]):
        # They have heard of it only in mails about several games.
        return world.post(Letter(position.mover, f"board {position.name}", mails[-1]))
    if not (game.turn.told and last):
        return None
    if game.turn.call and not resigns:
        return world.post(players.turn_letter(game, rng))
    return world.post(Letter(position.mover, "resign", last, "resign", position.name))
