"""A reply with someone's token, from an address that we do not know to be theirs."""

from pbem.commands.authorize import authorize
from pbem.engine.games import open_game
from pbem.engine.notices import Notice
from pbem.errors import Refusal
from pbem.intake.arrival import Arrival
from pbem.intake.decision import decide
from pbem.match.record import as_words
from pbem.store.questions import Question
from pbem.text.messages import joined, msg


def notice(arrival: Arrival) -> Notice:
    """Ask the token's owner. Their yes allows the address, and plays the turn that was held."""
    tx, sender, owner = arrival.tx, arrival.sender, arrival.address
    game = arrival.token.game if arrival.token else None  # None for a mail about several games.
    match = open_game(tx, arrival.game or game) if game else None
    game = match.name if match else None
    subject = msg("A reply came from another address")
    text = msg(
        "A reply to your mail came from {address}, not from your address. Nothing was played.",
        address=sender,
    )
    if match and match.seat_of(sender):
        return Notice(owner, game, text, subject)
    offer = msg('If that address is yours, reply "yes" to allow it from now on.')
    turn = _held_turn(arrival) if match else None
    then = turn and msg('Your "yes" also plays its turn, "{orders}".', orders=turn)
    then = then if match else msg("Then send your turns again.")
    text = joined([text, joined([offer, then])], "\n\n")
    question = Question(
        yes=(f"set alias {sender}", *filter(None, [turn])),
        also_from=sender,
        text=as_words(text),
        position=tx.store.seats.tokens(game or "").get(owner),
    )
    return Notice(owner, game, text, subject, question)


def receipt(arrival: Arrival) -> Notice:
    """The answer to the other address. That may be anyone's, so it names no game or person."""
    text = msg(
        "Nothing was played, as the mail that you replied to was sent to another address. That "
        "address has been asked whether this one may play for it. If it is yours, answer there."
    )
    return Notice(arrival.address, None, text, msg("Not played"))


def ask_to_stop(arrival: Arrival) -> Notice:
    """Ask the token's owner to confirm a `stop`. The other address may answer too."""
    text = msg(
        'Please confirm. A mail from {address} asked us to stop your mail. Reply "yes" to get no '
        "more mail from here. If you do not want that, ignore this mail.",
        address=arrival.sender,
    )
    question = Question(("stop",), also_from=arrival.sender, text=as_words(text))
    return Notice(arrival.address, None, text, msg("Please confirm"), question)


def _held_turn(arrival: Arrival) -> str | None:
    for each in decide(arrival).instructions:
        if each.command.is_turn:
            try:
                authorize(arrival.ctx, each)
                each.check(arrival.ctx)
            except Refusal:
                return None
            return each.text
    return None
