"""A player's commands that play, plan or take back turns."""

import re

from pbem.commands.caller import Call
from pbem.engine.transaction import Desk, Sitting
from pbem.errors import Refusal
from pbem.game import replay
from pbem.game.record import Undo
from pbem.game.view import News, heard, visible_seats
from pbem.store.tokens import Request

MOST_ALTERNATIVES = 10


def _require_live(call: Call) -> None:
    if not call.live:
        raise Refusal(
            "You replied to a mail from before your last turn, or from before the GM changed "
            "the game. The position now is below. Reply to this mail instead."
        )


def play(call: Call, text: str) -> None:
    desk, (sitting, seat) = call.desk, call.playing()
    match = sitting.match
    _require_live(call)
    if match.to_move != seat and not match.game.paused:
        mover = match.names[match.to_move or seat]
        raise Refusal(f'It is {mover}\'s turn. To play ahead, put "queue" before your orders.')
    match.play(seat, match.read_orders(text), "player", desk.salt, desk.at)
    match.seats[seat].missed, call.played = 0, True
    deadline, person = desk.deadline_of(sitting.clock), call.person
    if deadline is not None and call.arrived > deadline and sitting.clock.mail is None:
        desk.update_person(person.address, late=person.late + 1)
    else:
        desk.update_person(person.address, on_time=person.on_time + 1)
    desk.play_on(sitting)


def preview(call: Call, text: str) -> None:
    sitting, seat = call.playing()
    match = sitting.match
    orders = match.read_orders(text)
    if call.reply.preview:
        raise Refusal("A mail can hold one preview.")
    outcome = match.preview(seat, orders)
    events = heard(outcome.events, visible_seats(match, seat))
    details = match.with_names(" ".join(event.text for event in events)) or "No points."
    call.reply.preview = outcome.state, News(f"If you played: {', '.join(orders)}", details)
    call.reply.subject = "Preview"


def queue(call: Call, text: str) -> str:
    sitting, seat = call.playing()
    _require_live(call)
    turns = []
    for line in text.splitlines():
        if line not in ("clear", "off", "none"):
            alternatives = re.split(r",? or ", line)
            if len(alternatives) > MOST_ALTERNATIVES:
                raise Refusal(f"A queued turn can have {MOST_ALTERNATIVES} alternatives.")
            turns.append([", ".join(sitting.match.read_orders(text)) for text in alternatives])
    sitting.match.seats[seat].queue = turns
    sitting.match.seats[seat].missed = 0
    before = sitting.match.turn
    call.desk.play_on(sitting)
    call.played |= sitting.match.turn > before
    return "Your queue is set. Nobody else can see it." if turns else "Your queue is empty."


def resign(call: Call) -> None:
    sitting, seat = call.playing()
    give_up(call.desk, sitting, seat, "resigned")


def give_up(desk: Desk, sitting: Sitting, seat: int, how: str) -> None:
    match = sitting.match
    match.resign(seat)
    rest = "" if match.over else " The bot takes the seat, and cannot win."
    desk.announce(sitting, f"{match.names[seat]} {how}.{rest}")
    desk.play_on(sitting)


def undo(call: Call, text: str) -> str | None:
    """`undo` asks. The others' yes and no come as `undo yes TURN` and `undo no TURN`."""
    desk, (sitting, seat) = call.desk, call.playing()
    match, game = sitting.match, sitting.match.game
    verdict, _, turn = text.partition(" ")
    if text and (game.undo is None or (turn and int(turn) != match.turn)):
        raise Refusal("That request is closed.")
    if not text and not call.live:
        call.confirm()
    if game.undo and verdict == "no":
        game.undo = None
        desk.announce(sitting, f"{match.names[seat]} declined the undo.")
        return None
    asks = game.undo is None
    request = game.undo = game.undo or Undo(seat, _turn_before(sitting, seat), [])
    request.agreed = sorted({*request.agreed, seat})
    sitting.changed = True
    missing = [s for n, s in match.seats.items() if s.present and n not in request.agreed]
    if not missing:
        replay.rewind(match, request.to)
        sitting.start_afresh()
        desk.announce(
            sitting, f"By agreement, {match.names[request.seat]} takes back turn {request.to + 1}."
        )
        desk.play_on(sitting)
        return None
    for other in missing if asks else ():
        note = (
            f"{match.names[seat]} asks to take back turn {request.to + 1} and all that followed. "
            'Reply "yes" to agree, or "no". Any further turn cancels the request.'
        )
        letter = desk.tell(other.address or "", sitting.name, note, "May a turn be taken back?")
        letter.request = Request((f"undo yes {match.turn}",), (f"undo no {match.turn}",))
    return f"The undo now waits for: {', '.join(other.name for other in missing)}."


def _turn_before(sitting: Sitting, seat: int) -> int:
    game = sitting.match.game
    own = [e.turn for e in game.log if e.seat == seat and e.by in ("player", "queue", "gm")]
    if game.paused or not own:
        raise Refusal("The game is paused." if game.paused else "You have played no turn yet.")
    for entry in game.log[own[-1] - 1 :]:
        if entry.chance:
            raise Refusal(f"Turn {entry.turn} drew dice or showed a card, so it cannot be undone.")
    if any(act.state is not None and act.turn >= own[-1] for act in game.acts):
        raise Refusal("The GM has edited the position since your last turn.")
    return own[-1] - 1
