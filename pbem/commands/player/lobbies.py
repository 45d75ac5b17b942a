"""Games that players open, fill and start themselves."""

import re
from itertools import count as counting

import msgspec

from pbem.club.members import admit, check_reachable, may_join
from pbem.commands.caller import Call, Unwelcome
from pbem.commands.gm.games import file_reader, start_game
from pbem.engine.transaction import Desk
from pbem.errors import Refusal
from pbem.game import options
from pbem.game.record import Seat
from pbem.rules.registry import ruleset
from pbem.store.club import Lobby
from pbem.store.tokens import Request
from pbem.text import names
from pbem.text.spelling import count, not_one_of
from pbem.text.times import DAY

LOBBY_LIFE = 14 * DAY
MOST_LOBBIES = 5  # That one person has opened and that have not started.
MOST_CREATED = 10  # By one person in a day.


def _seat_for(desk: Desk, address: str, others: list[Seat]) -> Seat:
    name = desk.store.people.get(address).name or names.default_name(address)
    return Seat(options.free_name(name, others), address)


def _unused_name(desk: Desk, stem: str) -> str:
    candidates = (
        f"{stem[:33]}-{number}" for number in counting(2 if desk.name_is_taken(stem) else 1)
    )
    return next(name for name in candidates if not desk.name_is_taken(name))


def create(call: Call, text: str) -> str:
    desk, settings = call.desk, call.desk.settings
    admit(call)
    first, *words = (word.strip(",<>") for word in text.split())
    rules = ruleset(first)
    seats, pairs, given_names = [_seat_for(desk, call.person.address, [])], [], []
    for word in filter(None, words):
        if "=" in word:
            pairs.append(word)
        elif word.lower() == "bot":
            seats.append(options.read_seat(word, seats))
        elif "@" in word:
            seats.append(_seat_for(desk, names.address(word), seats))
        elif word.lower() not in ("with", "and"):
            given_names.append(word)
    if fault := options.clash(seats):
        raise Refusal(fault)
    if len(given_names) > 1:
        raise Refusal(f'A game has one name, but "{given_names[1]}" is a second.')
    chosen = options.read_options(pairs)
    size = chosen.pop("players", str(max(len(seats), rules.players[0])))
    if not re.fullmatch("[0-9]{1,3}", size) or int(size) < len(seats):
        raise Refusal(f"players must be a number, and at least {len(seats)}.")
    defaults = {
        "deadline": settings.deadline,
        "grace": settings.grace,
        "on_timeout": settings.on_timeout,
    }
    timing = options.read_timing(*(chosen.pop(key, value) for key, value in defaults.items()))
    setup = options.configure(first, int(size), chosen, file_reader(call))
    lobby = Lobby(
        name=names.game_name(given_names[0]) if given_names else _unused_name(desk, first.lower()),
        ruleset=first.lower(),
        size=int(size),
        seats=seats,
        invited=[seat.address for seat in seats[1:] if seat.address],
        creator=call.person.address,
        options=chosen,
        setup=msgspec.Raw(msgspec.json.encode(setup)),
        timing=timing,
        made=desk.now,
    )
    return _open(call, lobby)


def rematch(call: Call) -> str:
    desk, (sitting, _) = call.desk, call.seated()
    game = sitting.match.game
    if not sitting.match.over:
        raise Refusal("This game is not over yet.")
    for lobby in desk.store.lobbies.all():
        if lobby.rematch_of == game.name:
            return join(call, lobby.name)
    admit(call)
    seats = [Seat(seat.name, seat.address, seat.bot) for seat in (*game.seats[1:], game.seats[0])]
    lobby = Lobby(
        name=_unused_name(desk, re.sub(r"-\d+$", "", game.name)),
        ruleset=game.ruleset,
        size=len(seats),
        seats=seats,
        invited=[seat.address for seat in seats if seat.address and seat.address != call.address],
        creator=call.person.address,
        options=game.options,
        setup=msgspec.Raw(msgspec.json.encode(game.setup)),
        timing=game.timing,
        made=desk.now,
        rematch_of=game.name,
    )
    return _open(call, lobby)


def _open(call: Call, lobby: Lobby) -> str:
    desk, key = call.desk, f"created:{lobby.creator}"
    if desk.name_is_taken(lobby.name):
        raise Refusal(f"There already is a game called {lobby.name}.")
    if sum(other.creator == lobby.creator for other in desk.store.lobbies.all()) >= MOST_LOBBIES:
        raise Refusal(f'You have {MOST_LOBBIES} open games already. "leave NAME" closes one.')
    if desk.store.tallies.count(key, desk.now, DAY) >= MOST_CREATED:
        raise Refusal(f"You can create {MOST_CREATED} games a day.")
    for address in lobby.invited:
        check_reachable(desk, address)
        if not may_join(desk, address):
            raise Refusal(f"{address} cannot play here yet. Ask the GM to invite them.")
    desk.store.tallies.add(key, desk.now)
    host = next(seat.name for seat in lobby.seats if seat.address == lobby.creator)
    for address in lobby.invited:
        person = desk.store.people.get(address)
        if person.known or not person.invited:
            desk.update_person(address, invited=True)
            note = (
                f"{host} ({lobby.creator}) invites you to play {ruleset(lobby.ruleset).title} by "
                f'email, with {count(lobby.size, "player")}. Reply "yes" to take your seat, or '
                '"no". If you ignore this, you will hear no more of it.'
            )
            letter = desk.tell(address, lobby.name, note, f"{host} invites you to a game")
            letter.request = Request((f"join {lobby.name}",), (f"leave {lobby.name}",))
    return _start_if_full(call, lobby)


def _start_if_full(call: Call, lobby: Lobby) -> str:
    desk, call.game = call.desk, lobby.name
    missing = lobby.size - len(lobby.seats) + len(lobby.invited)
    if missing:
        desk.store.lobbies.put(lobby)
        call.reply.subject = "Waiting for players"
        return (
            f"You have a seat in {lobby.name}, which waits for {count(missing, 'more player')}. "
            f'They can write "join {lobby.name}".'
        )
    desk.store.lobbies.remove(lobby.name)
    setup: object = msgspec.json.decode(lobby.setup, type=ruleset(lobby.ruleset).setup_type)
    start_game(desk, lobby.name, lobby.ruleset, lobby.seats, lobby.options, setup, lobby.timing)
    return "The game is full, and has started."


def _lobby(desk: Desk, name: str) -> Lobby:
    if lobby := desk.store.lobbies.find(name):
        return lobby
    if desk.store.games.find(name):
        raise Unwelcome("That game has already started.")
    raise Refusal(not_one_of("open game", name, [lobby.name for lobby in desk.store.lobbies.all()]))


def join(call: Call, text: str) -> str:
    lobby, address = _lobby(call.desk, text), call.person.address
    admit(call)
    mine = [seat for seat in lobby.seats if seat.address == address]
    if address in lobby.invited:
        lobby.invited.remove(address)
        others = [seat for seat in lobby.seats if seat is not mine[0]]
        mine[0].name = _seat_for(call.desk, address, others).name
    elif mine:
        raise Refusal(f"You already have a seat in {lobby.name}.")
    elif len(lobby.seats) == lobby.size:
        raise Unwelcome("The remaining seats are kept for invited players.")
    else:
        lobby.seats.append(_seat_for(call.desk, address, lobby.seats))
    return _start_if_full(call, lobby)


def leave(call: Call, text: str) -> str:
    desk, address = call.desk, call.person.address
    if desk.store.games.find(text):
        sitting = call.open(text)
        if address not in sitting.match.game.watchers:
            raise Refusal('You are not watching that game. A player leaves one with "resign".')
        sitting.match.game.watchers.remove(address)
        sitting.changed = True
        return "You no longer get this game's mail."
    lobby = _lobby(desk, text)
    mine = [seat for seat in lobby.seats if seat.address == address]
    if not mine:
        raise Refusal(f"You have no seat in {lobby.name}.")
    lobby.seats.remove(mine[0])
    lobby.invited = [other for other in lobby.invited if other != address]
    if address == lobby.creator:
        close_lobby(desk, lobby, f"{mine[0].name} has called it off")
    else:
        desk.store.lobbies.put(lobby)
        note = f"{mine[0].name} will not play in {lobby.name}. The seat is open to others."
        desk.tell(lobby.creator, lobby.name, note, "A seat is open")
    return f"You have left {lobby.name}."


def close_lobby(desk: Desk, lobby: Lobby, why: str) -> None:
    desk.store.lobbies.remove(lobby.name)
    for seat in lobby.seats:
        if seat.address and seat.address not in lobby.invited:
            desk.tell(seat.address, lobby.name, f"The game will not start: {why}.", "Called off")


def close_stale_lobbies(desk: Desk) -> None:
    for lobby in desk.store.lobbies.all():
        if lobby.made < desk.now - LOBBY_LIFE:
            close_lobby(desk, lobby, f"it did not fill in {LOBBY_LIFE // DAY} days")
