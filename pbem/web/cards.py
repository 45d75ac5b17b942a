"""A game's card in a list: its small board, and its result and date once it has them."""

import io
import logging
from datetime import datetime
from typing import NamedTuple

from pbem.engine.transaction import Transaction
from pbem.match import file
from pbem.match.match import Match
from pbem.render.webpage import GENERATOR, drawn
from pbem.rules import Rules
from pbem.rules.registry import working_rulesets
from pbem.store.games import Listing
from pbem.text.messages import msg
from pbem.text.times import day_of

_SMALL = 192  # Pixels, which are shown at half that size.
log = logging.getLogger(__name__)


class Card(NamedTuple):
    listing: Listing
    title: str
    has_board: bool
    result: str | None = None
    day: str | None = None


def card_of(tx: Transaction, listing: Listing) -> Card:
    if (rules := working_rulesets().get(listing.ruleset)) is None:
        return Card(listing, listing.ruleset, False)
    card = Card(listing, rules.title, rules.picture is not Rules.picture)
    if listing.status != "over":
        return card
    try:
        result, at = _ending(tx.store.files.committed(listing.name).record, listing.ruleset)
    except Exception as error:  # One broken game must not take the list with it.
        log.warning("%s: its result cannot be shown: %r", listing.name, error)
        return card._replace(has_board=False)
    return card._replace(result=result, day=day_of(at, tx.settings.timezone))


def _ending(record: bytes, ruleset: str) -> tuple[str, float]:
    match = file.decode(record, ruleset)[0]
    game, names = match.game, [match.names[seat] for seat in match.winners]
    moments = [entry.at for entry in game.log[-1:]]
    moments += [act.at for act in game.acts[-1:] if game.ended or not moments]
    at = max(datetime.fromisoformat(moment).timestamp() for moment in moments)
    if names:
        return msg("Won by {names}", names=names), at
    return msg("A draw") if match.result and match.result.kind == "draw" else msg("No result"), at


def small_board(match: Match) -> bytes | None:
    """The spectators' picture as a small JPEG, which says that it is ours."""
    if not (image := drawn(match.name, lambda: match.rules.picture(match.table))):
        return None
    (small := image.convert("RGB")).thumbnail((_SMALL, _SMALL))
    small.save(data := io.BytesIO(), "JPEG", quality=85, comment=GENERATOR)
    return data.getvalue()
