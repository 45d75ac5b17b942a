"""Caps on answers. They end the loops of robots that do not say what they are."""

import re
from hashlib import sha256
from typing import NamedTuple

from pbem.engine.alerts import alert
from pbem.engine.transaction import Transaction
from pbem.intake.arrival import Arrival
from pbem.intake.decision import Decision, tries_a_turn
from pbem.text.messages import msg
from pbem.text.times import DAY, HOUR, MINUTE

_AT_ONCE = 10 * MINUTE
_NUMBERED_WORD = re.compile(r"(?<!\S)[^\s\d]*+\d\S*")


class Cap(NamedTuple):
    key: str
    most: int
    window: float = DAY

    def left(self, tx: Transaction) -> int:
        return self.most - tx.store.tallies.count(self.key, tx.now, self.window)


def caps_for(arrival: Arrival, decision: Decision) -> list[Cap]:
    """The caps that an answer counts against, the sender's own first.

    Mail without a token has counts of its own, so a forger cannot use up a player's.
    """
    tx, caller = arrival.tx, arrival.ctx.caller
    who = f"{caller.address}:{caller.proof.has_token}"
    if caller.is_stranger:
        return [Cap(f"stranger:{caller.address}", 4), Cap("strangers", 100)]
    if caller.proof.live and tries_a_turn(decision):
        caps = [Cap(f"turns:{who}", 100)]
    elif decision.instructions:
        caps = [Cap(f"answers:{who}", tx.settings.limits.answers_per_hour, HOUR)]
    else:
        caps = [Cap(f"empty:{who}", 40 if caller.proof.has_token else 5)]
    if not decision.instructions and _came_at_once(arrival):
        words = _NUMBERED_WORD.sub("", arrival.typed)  # A robot may number its answers.
        caps.append(Cap(f"same:{who}:{sha256(words.encode()).hexdigest()[:16]}", 5))
    if tx.is_outsider(caller.address):
        caps += [Cap(f"outsider:{who}", 30), Cap("outsiders", 100)]
    return caps


def _came_at_once(arrival: Arrival) -> bool:
    latest = arrival.tx.store.outbox.sent_to(arrival.address, 1)
    return not latest or arrival.at < latest[0].made + _AT_ONCE


def count_answer(arrival: Arrival, caps: list[Cap]) -> bool:
    """Count an answer, and return whether it reached a cap. For a member, the GMs are told."""
    tx = arrival.tx
    for cap in caps:
        tx.store.tallies.add(cap.key, tx.now)
    if all(cap.left(tx) > 0 for cap in caps):
        return False
    if not tx.is_outsider(arrival.address):
        text = msg(
            "{address} has had so many answers that the next may be left out. A robot may be "
            'writing, or they may need your help: see "pbem trace {address}".',
            address=arrival.address,
        )
        alert(tx, f"capped:{arrival.address}", text)
    return True
