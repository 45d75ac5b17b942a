"""The play that a restore would discard, in words for the GM who must decide on it."""

import json
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from pbem.errors import Refusal
from pbem.match.match import Match
from pbem.server.restore.plans import Plan, Treatment, undone_by
from pbem.store.store import Store
from pbem.text.spelling import count
from pbem.tournaments.table import Tournament, Tournaments

_RESTORED = "restored revisions"


class Loss(NamedTuple):
    name: str  # Of a game or a tournament.
    what: str
    revision: int = 0  # Consent to a loss does not cover what is played after it was given.


class NewerPlay(Refusal):
    """The server has play that the backup lacks, and nobody has agreed to lose it."""

    def __init__(self, losses: list[Loss]) -> None:
        self.losses = losses
        self.listing = f"This server has play that the backup lacks:\n{listed(losses)}"
        super().__init__(
            f"{self.listing}\nNothing changed. Give --keep-newer to keep it, or --discard-newer "
            "to go back to the backup."
        )


def listed(losses: list[Loss]) -> str:
    return "\n".join(f"  {loss.name}: {loss.what}" for loss in losses)


def losses_of(live: Store, backup: Store, plans: list[Plan]) -> list[Loss]:
    """List all that carrying out these plans would take from the live server."""
    restored = live.meta.get(_RESTORED, dict[str, int]) or {}
    losses = []
    for plan in plans:
        revision = plan.present.game.revision if plan.present else 0
        if what := _lost_with(live, plan, is_untouched=restored.get(plan.name) == revision):
            losses.append(Loss(plan.name, what, revision))
    undone = undone_by(plans)
    lost = Tournaments(live).lost(since=backup.brackets.as_of())
    for tournament in (*Tournaments(live).all(), *lost.tournaments):
        if not any(fixture.game.lower() in undone for fixture in tournament.fixtures):
            continue
        if (saved := Tournaments(backup).find(tournament.name)) is None:
            losses.append(Loss(tournament.name, "the whole tournament"))
        elif _has_gone_on(saved, tournament):
            losses.append(
                Loss(tournament.name, "the tournament's later results, rounds and entries")
            )
    return losses


def note_revisions(restored: Store, plans: list[Plan]) -> None:
    """Remember how this restore left the backup's games, so that the next sees no play in that."""
    names = (
        plan.name for plan in plans if plan.is_rewritten and plan.treatment is not Treatment.KEPT
    )
    records = {name: restored.files.committed(name).record for name in names}
    revisions = {name: json.loads(record)["revision"] for name, record in records.items()}
    restored.meta.put(_RESTORED, revisions)


def _has_gone_on(saved: Tournament, present: Tournament) -> bool:
    def progress(tournament: Tournament) -> tuple[int, int]:
        return len(tournament.fixtures), sum(
            fixture.result is not None for fixture in tournament.fixtures
        )

    return saved != present and progress(present) >= progress(saved)


def _lost_with(live: Store, plan: Plan, is_untouched: bool) -> str | None:
    saved, present = plan.saved, plan.present
    if (
        plan.treatment is Treatment.SET_BACK
        and saved
        and present
        and saved.game.seed == present.game.seed
    ):
        return ", ".join(_newer_parts(saved, present, is_untouched))
    if plan.treatment in (Treatment.SET_BACK, Treatment.REMOVED):
        return f"the whole game, at turn {present.turn}" if present else "the whole game"
    if plan.treatment is Treatment.RECOVERED and (present or live.games.find(plan.name)):
        return "any later play, which cannot be compared, as its ruleset cannot load the game"
    return None


def _newer_parts(saved: Match, present: Match, is_untouched: bool) -> list[str]:
    then, now = saved.game, present.game
    pairs = zip(then.log, now.log, strict=False)
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
    parts = [count(present.turn - shared, "turn")] if present.turn > shared else []
    if present.over and (parts or present.result != saved.result or not saved.over):
        parts.append("its result")
    known = {(entry.seat, entry.orders) for entry in then.log[present.turn :]}
    known |= {(number, seat.sealed.orders) for number, seat in saved.seats.items() if seat.sealed}
    has_moved_on = now.revision > then.revision and not is_untouched
    for number, seat in present.seats.items():
        if seat.sealed and (number, seat.sealed.orders) not in known:
            parts.append(f"the sealed orders of {seat.name}")
        was = saved.seats.get(number, seat)
        plans = (seat.queue, was.queue), (seat.conditions, was.conditions)
        if has_moved_on and any(now and now != then for now, then in plans):
            parts.append(f"the queued turns of {seat.name}")
    is_rest_same = replace(now, revision=then.revision, acts=then.acts) == then
    if not parts and has_moved_on and not is_rest_same and not (saved.over and present.over):
        parts.append("a later change, such as a resignation, an offer, a substitute or a rewind")
    return parts
