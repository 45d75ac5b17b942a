"""Ending a game in a draw by agreement.

`offer draw` asks. The others' answers come as `offer draw yes TURN` and `offer draw no TURN`, which
name when the offer was made, so that no answer counts for a later one.
"""

from msgspec.structs import replace

from pbem.commands.command import Checked, Group, Need, Role, player_command
from pbem.commands.context import Context
from pbem.engine.changes import record
from pbem.engine.events import Announced
from pbem.engine.notices import Notice
from pbem.engine.transaction import Transaction
from pbem.errors import Refusal
from pbem.match.match import Match
from pbem.match.record import DrawOffer, Seat, as_words
from pbem.store.questions import Question
from pbem.text.messages import msg


def _answer_in(text: str) -> list[str]:
    return text.partition("draw")[2].split()


def offers_from_an_old_mail(ctx: Context, text: str) -> bool:
    return not _answer_in(text) and not ctx.caller.proof.live


def _offer_of(ctx: Context, text: str) -> DrawOffer:
    """The open offer, or else a new one."""
    (match, seat), answer = ctx.seated(), _answer_in(text)
    offer = match.game.draw_offer
    if not match.rules.draw_by_agreement:
        raise Refusal(msg("{title} has no draw by agreement.", title=match.rules.title))
    if match.game.paused:
        raise Refusal(msg("The game is paused."))
    if answer and (offer is None or offer.turn != int(answer[1])):
        raise Refusal(msg("That offer is closed."))
    if any(other.bot for other in match.game.seats):
        raise Refusal(msg("A bot never agrees to a draw."))
    if offer and seat in offer.agreed and "no" not in answer:
        raise Refusal(msg("You have already agreed to a draw, and the others have been asked."))
    return offer or DrawOffer(match.turn, ())


@player_command(
    "offer",
    msg("Offer a draw, in a game that has them. It ends the game if all agree."),
    Group.IN_A_GAME,
    Role.PLAYING,
    Need.TOKEN,
    arguments="draw",
    pattern="(?:a )?draw(?: (?:yes|no) [0-9]{1,6})?",
    topic=msg("Draw offered"),
    yes_if=offers_from_an_old_mail,
    from_page=True,
)
def offer_draw(ctx: Context, text: str) -> Checked[str | None]:
    tx, (match, seat), offer = ctx.tx, ctx.seated(), _offer_of(ctx, text)
    accepts = msg("You would accept the draw that is on offer.")
    yield accepts if match.game.draw_offer else msg("You would offer a draw.")
    name = match.names[seat]
    if "no" in _answer_in(text):
        record(
            tx,
            match.changed(draw_offer=None),
            Announced(msg("{name} declined the draw.", name=name)),
        )
        return None
    offer = replace(offer, agreed=(*offer.agreed, seat))
    missing = [s for n, s in match.seats.items() if s.resigned is None and n not in offer.agreed]
    if not missing:
        agreed = Announced(msg("The players agreed to a draw."))
        record(tx, match.ended_by("draw"), agreed)
        return None
    record(tx, match.changed(draw_offer=offer))
    if len(offer.agreed) == 1:
        _ask(tx, match, offer, missing)
    return msg("The draw now waits for: {names}.", names=[other.name for other in missing])


def ask_again(tx: Transaction, match: Match) -> None:
    """Put an open offer into the mail of the turn that would decline it."""
    if offer := match.game.draw_offer:
        _ask(tx, match, offer, [match.seats[n] for n in match.movers if n not in offer.agreed])


def _ask(tx: Transaction, match: Match, offer: DrawOffer, seats: list[Seat]) -> None:
    name = match.names[offer.agreed[0]]
    text = msg(
        '{name} offers a draw. Reply "yes" to accept, or "no". Playing your turn declines it too.',
        name=name,
    )
    yes, no = f"offer draw yes {offer.turn}", f"offer draw no {offer.turn}"
    question = Question((yes,), (no,), text=as_words(text))
    subject = msg("{name} offers a draw", name=name)
    notices = (Notice(seat.address or "", match.name, text, subject, question) for seat in seats)
    tx.notices += [notice for notice in notices if notice not in tx.notices]
