"""Following a game, and speaking to its players."""

from pbem.commands.caller import Call
from pbem.errors import Refusal
from pbem.game import view
from pbem.text.names import one_line
from pbem.text.times import DAY

LONGEST_CHAT = 500
MOST_WATCHERS = 20
_MOST_HISTORY = 400


def board(call: Call, text: str) -> None:
    call.open(text)


def history(call: Call, text: str) -> str:
    match = call.open(text).match
    seats = view.visible_seats(match, match.seat_of(call.address))
    lines = ["THE GAME SO FAR"]
    for headline, details in view.history(match, seats)[-_MOST_HISTORY:]:
        lines += [headline, f"  {details}"] if details else [headline]
    return "\n".join(lines) if match.turn else "No turn has been played yet."


def say(call: Call, text: str) -> str:
    sitting, seat = call.seated()
    if len(text) > LONGEST_CHAT:
        raise Refusal(f"A message can have {LONGEST_CHAT} characters.")
    for number, other in sitting.match.seats.items():
        if other.address and number != seat and other.resigned is None:
            note = f'Message from {sitting.match.names[seat]}: "{one_line(text)}"'
            call.desk.tell(other.address, sitting.name, note)
    return f'You said: "{one_line(text)}"'


def nudge(call: Call) -> str:
    desk, (sitting, seat) = call.desk, call.playing()
    match = sitting.match
    mover = match.seats[match.to_move or seat]
    if match.game.paused or match.to_move == seat or mover.address is None:
        raise Refusal("The game is paused." if match.game.paused else "It is your own turn.")
    if desk.store.people.get(mover.address).away_until > desk.now:
        raise Refusal(f"{mover.name} is on vacation.")
    key = f"nudge:{sitting.name}:{mover.address}"
    if desk.store.tallies.count(key, desk.now, DAY):
        raise Refusal(f"{mover.name} has been nudged in the last 24 hours.")
    desk.store.tallies.add(key, desk.now)
    desk.tell(mover.address, sitting.name, f"A nudge from {match.names[seat]}.", "Nudge: your turn")
    return f"You have nudged {mover.name}."


def watch(call: Call, text: str) -> str:
    sitting, address = call.running(text), call.person.address
    game = sitting.match.game
    if sitting.match.seat_of(address) or address in game.watchers:
        raise Refusal("You already get this game's mail.")
    if len(game.watchers) >= MOST_WATCHERS:
        raise Refusal(f"A game can have {MOST_WATCHERS} spectators.")
    game.watchers.append(address)
    sitting.changed = True
    return f'You now get every turn of this game. "leave {game.name}" ends that.'
