"""The GM's `ratings` command."""

import json
from typing import Annotated

from pbem.commands.command import Group, Need
from pbem.commands.context import Context
from pbem.commands.params import Json, Param
from pbem.commands.registry import gm_command
from pbem.engine.results import ratings_of
from pbem.members.membership import name_of
from pbem.render.layout import Rows
from pbem.rules import registry
from pbem.store.results import Rating
from pbem.text.messages import msg

_SHOWN = ("rank", "player", "rating", "wins", "draws", "games")


@gm_command("ratings", msg("List the ratings."), Group.LOOK, Need.NOTHING)
def ratings(
    ctx: Context,
    ruleset: Annotated[str | None, Param("Only this one's.")] = None,
    as_json: Json = False,
) -> Rows | str:
    if ruleset:
        registry.ruleset(ruleset)
    entries = [
        _entry(ctx, name, rank, rating)
        for name in ([ruleset.lower()] if ruleset else registry.ruleset_names())
        for rank, rating in enumerate(ratings_of(ctx.tx.store, name), 1)
    ]
    if as_json:
        return json.dumps(entries)
    rows = [[str(entry[key]) for key in ("ruleset", *_SHOWN)] for entry in entries]
    return Rows(("Ruleset", *_SHOWN), rows, msg("No rated game has ended yet."))


def _entry(ctx: Context, ruleset: str, rank: int, rating: Rating) -> dict[str, object]:
    name = name_of(ctx.tx.store.people.get(rating.address))
    return {
        "ruleset": ruleset,
        "rank": rank,
        "player": name,
        "address": rating.address,
        "rating": round(rating.value),
        "games": rating.games,
        "wins": rating.wins,
        "draws": rating.draws,
    }
