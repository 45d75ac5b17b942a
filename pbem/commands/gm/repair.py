"""The GM's commands that mend a game."""

from pbem.club.members import check_reachable, seat_person
from pbem.commands.caller import Call
from pbem.engine.edits import open_committed, read_game_file, take_over
from pbem.errors import Refusal
from pbem.game import options, replay
from pbem.text.names import game_name


def rewind(call: Call, name: str, to: str) -> str:
    desk, sitting = call.desk, call.open(name)
    match = sitting.match
    latest = match.turn if match.game.ended else match.turn - 1
    if latest < 0:
        raise Refusal(f"No turn of {sitting.name} has been played yet.")
    if not (to.isascii() and to.isdigit() and len(to) < 9 and int(to) <= latest):
        raise Refusal(f'There is no turn "{to[:20]}" to go back to. Choose from 0 to {latest}.')
    was_over = match.over
    replay.rewind(match, int(to))
    for seat in match.game.seats:
        if seat.resigned is not None and seat.resigned >= int(to):
            seat.resigned, seat.missed = None, 0
    sitting.start_afresh()
    rest = " Its result is taken back, and its dice have a new seed." if was_over else ""
    desk.announce(sitting, f"The GM rewound the game to turn {match.turn}.{rest}")
    desk.play_on(sitting)
    return f"Rewound {sitting.name} to turn {int(to)}."


def replace(call: Call, name: str, player: str, substitute: str) -> str:
    desk, sitting = call.desk, call.running(name)
    match = sitting.match
    number = match.seat_named(player)
    old = match.seats[number]
    new = options.read_seat(substitute, [seat for seat in match.game.seats if seat is not old])
    check_reachable(desk, new.address or "")
    match.game.seats[number - 1], match.game.undo = new, None
    match.game.watchers = [address for address in match.game.watchers if address != new.address]
    seat_person(desk, new)
    sitting.restart_clock |= number == match.to_move
    if old.address:
        sitting.revoked.add(old.address)
        for alert in ("bounce", "stopped"):
            desk.store.alerts.clear(f"{alert}:{old.address}")
        if old.address != new.address:
            desk.tell(old.address, sitting.name, "You no longer have a seat in this game.")
    desk.announce(sitting, f"The GM gave seat {number} from {old.name} to {new.name}.")
    desk.play_on(sitting)
    return f"{new.name} now has seat {number} of {sitting.name}."


def adopt(call: Call, name: str) -> str:
    desk, games = call.desk, call.desk.store.games
    if games.find(name):
        name = desk.listing(name).name
        if not games.changed_outside(name) and not desk.listing(name).held:
            return f"The file of {name} has not changed."
    elif desk.store.lobbies.find(name) or not games.path(game_name(name)).exists():
        desk.listing(name)  # Refuses, with the valid names.
    try:
        match = read_game_file(desk, name)
    except Refusal as error:
        raise Refusal(f"The file cannot be adopted. {error}") from None
    if games.find(name):
        take_over(desk, open_committed(desk, name), match)
    else:
        sitting = desk.add_game(match)
        desk.announce(sitting, "The GM moved the game to this server.")
        desk.play_on(sitting)
    for seat in match.game.seats:
        seat_person(desk, seat)
    call.game = name
    return f"Adopted {games.path(name)}."


def revert(call: Call, name: str) -> str:
    desk, games = call.desk, call.desk.store.games
    sitting = open_committed(desk, name)
    call.game = sitting.name
    if not games.changed_outside(sitting.name):
        return f"The file of {sitting.name} has not changed."
    try:
        exists = games.read(sitting.name) is not None
    except OSError as error:
        raise Refusal(f"{error.filename}: {error.strerror}. Move it out of the way.") from None
    games.mark_unflushed(sitting.name)
    kept = f" The changed file is kept in {games.kept}." if exists else ""
    return f"Put back the server's version of {sitting.name}.{kept}"
