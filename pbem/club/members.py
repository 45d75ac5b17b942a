"""Who may create and join games, and who may be written to."""

from pbem.commands.caller import Call, Unwelcome
from pbem.engine.transaction import Desk
from pbem.errors import BadInput, Refusal
from pbem.game.record import Seat
from pbem.text import names


def may_join(desk: Desk, address: str) -> bool:
    admitted = {"anyone", address, "@" + address.rpartition("@")[2]} & set(desk.settings.open_to)
    return bool(admitted) or address in desk.settings.gms or desk.store.people.get(address).member


def admit(call: Call) -> None:
    if not may_join(call.desk, call.person.address):
        raise Unwelcome("Only those whom a GM has invited can create or join games here.")


def check_reachable(desk: Desk, address: str) -> None:
    local, _, domain = desk.settings.address.rpartition("@")
    if address.endswith(f"@{domain}") and f"{address.rpartition('@')[0]}+".startswith(f"{local}+"):
        raise BadInput(f"{address} is the server's own mailbox.")
    if desk.store.people.get(address).stopped:
        raise Refusal(f'{address} has asked for no mail. They can write "start" to undo that.')


def seat_person(desk: Desk, seat: Seat) -> None:
    """Whom a GM seats may also create and join games."""
    if seat.address:
        name = desk.store.people.get(seat.address).name or seat.name
        desk.update_person(seat.address, member=True, known=True, name=name)


def invite(call: Call, person: str) -> str:
    desk, (name, address) = call.desk, names.person(person)
    check_reachable(desk, address)
    name = name or desk.store.people.get(address).name or ""
    desk.update_person(address, member=True, known=True, name=name or None)
    note = (
        "The game master invites you to play board games by email. "
        'Reply "games" to see what is open, "help" for all commands, or "stop" to hear no more.'
    )
    desk.tell(address, None, note, "You are invited to play")
    return f"{address} may now create and join games."
