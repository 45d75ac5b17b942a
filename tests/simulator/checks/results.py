"""No result is unearned: the server gives no advice, and absence wins and rates nothing."""

import json

from pbem.match import play
from tests.simulator.ledger import Breach


def check_example(position, mail):
    """The mail was made in this position, or just before it."""
    if f"after turn {len(position.log)} " not in mail.words:
        return
    for example in mail.examples:
        match, when = position.match.changed(paused=False), play.Occasion("")
        after = play.play(match, position.to_move, match.read_orders(example), "player", when)
        if after.over:
            raise Breach("an unearned result", f'{mail} shows "{example}", which ends the game')


def check_result(world, position):
    """The game has just ended."""
    rows = world.query("SELECT sides FROM results WHERE game = ?", position.name)
    rated = json.loads(rows[0][0]) if rows else {}
    for number, seat in enumerate(position.seats, 1):
        if seat.get("bot"):
            continue
        authors = {e.get("by", "player") for e in position.log if e["seat"] == number}
        has_played = bool(authors & {"player", "queue", "gm"})
        is_absent = seat.get("away") or (
            not (has_played or position.ended) and "timeout" in authors
        )
        is_absent = is_absent and "ruling" not in position.data
        if is_absent and number in position.match.winners and not seat.get("former"):
            raise Breach("an unearned result", f"{seat['name']} won {position.name} in absence")
        if seat["address"] in rated and not has_played:
            raise Breach("an unearned result", f"{seat['name']} never played {position.name}")
