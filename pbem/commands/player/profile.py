"""A person's own settings."""

import re
from collections.abc import Callable

from pbem.commands.caller import Call
from pbem.engine.edits import open_game
from pbem.engine.transaction import Sitting
from pbem.errors import Refusal
from pbem.store.tokens import Request
from pbem.text import names, times
from pbem.text.spelling import not_one_of

MOST_ALIASES = 5
# For each switch: the field of Person, and its words for true and for false.
_SWITCHES = {
    "format": ("html", "html", "plain"),
    "pictures": ("pictures", "on", "off"),
    "mail": ("every_move", "all", "turn"),
}


def set_(call: Call, text: str) -> str:
    text = re.sub(r"(?i)^time ?zone", "zone", re.sub(r" ?<mailto:[^<>]*>", "", text))
    found = re.fullmatch(r"(\w+)\s*[:=]?\s*(?:to )?(.*)", text)
    if not found or not found[2]:
        return _overview(call)
    key, value = found[1].lower(), found[2]
    if key in _SWITCHES:
        field, true, false = _SWITCHES[key]
        if value.lower() not in (true, false):
            raise Refusal(not_one_of("value", value, (true, false)))
        call.desk.update_person(call.person.address, **{field: value.lower() == true})
        return f"Your setting {key} is now {value.lower()}."
    if key not in _SETTERS:
        raise Refusal(not_one_of("setting", key, [*_SETTERS, *_SWITCHES]))
    return _SETTERS[key](call, value)


def _overview(call: Call) -> str:
    person = call.person
    switches = {
        k: on if getattr(person, field) else off for k, (field, on, off) in _SWITCHES.items()
    }
    return (
        "YOUR SETTINGS\n"
        f'"set name NAME": {person.name or "not given"}\n'
        f'"set zone Europe/Berlin": {person.zone or call.desk.settings.timezone}\n'
        f'"set address ADDRESS", where your mail goes: {person.address}\n'
        f'"set alias ADDRESS", where you also reply from: {", ".join(person.aliases) or "none"}\n'
        f'"set format html" or "set format plain": {switches["format"]}\n'
        f'"set pictures on" or "set pictures off": {switches["pictures"]}\n'
        f'"set mail all", or "set mail turn" for your own turns only: {switches["mail"]}'
    )


def _running_games(call: Call) -> list[tuple[Sitting, int]]:
    listings = call.desk.store.games.of(call.person.address)
    sittings = [open_game(call.desk, game.name) for game in listings if game.status != "over"]
    return [(s, seat) for s in sittings if (seat := s.match.seat_of(call.address))]


def _name(call: Call, value: str) -> str:
    name, games = names.player_name(value), _running_games(call)
    for sitting, seat in games:
        others = (other for number, other in sitting.match.names.items() if number != seat)
        if name.casefold() in map(str.casefold, others):
            raise Refusal(f"Another player of {sitting.name} has that name.")
    for sitting, seat in games:
        if (old := sitting.match.names[seat]) != name:
            sitting.match.seats[seat].name = name
            call.desk.announce(sitting, f"Seat {seat}, {old}, is now called {name}.")
    call.desk.update_person(call.person.address, name=name)
    return f"Your name is now {name}."


def _zone(call: Call, value: str) -> str:
    person = call.desk.update_person(call.person.address, zone=times.zone_named(value))
    return f"Your zone is {person.zone}, where it is {call.desk.when(call.desk.now, call.address)}."


def _alias(call: Call, value: str) -> str:
    person = call.person
    if value.lower() in ("none", "off"):
        call.desk.update_person(person.address, aliases=[])
        return "You now have no alias."
    alias = names.address(value)
    aliases = [other for other in person.aliases if other != alias]
    call.desk.update_person(person.address, aliases=[*aliases, alias][-MOST_ALIASES:])
    return f"You can now reply from {alias} too. If a turn from there was refused, send it again."


def _address(call: Call, value: str) -> str:
    """A move needs a yes from the old address, and then one from the new."""
    desk, old, new = call.desk, call.person.address, names.address(value)
    target = desk.store.people.get(new)
    seated = desk.store.games.of(new)
    if new in (old, desk.settings.address, *desk.settings.gms) or target.stopped or seated:
        raise Refusal("That address cannot be used: it is in use here, or takes no mail.")
    call.confirm()
    if call.sender != new:
        note = f'{old} wants to get their game mail here. If that is you, reply "yes".'
        letter = desk.tell(old, "address", note, "Confirm your new address")
        letter.send_to, letter.request = new, Request((f"set address {new}",), also_from=new)
        return f"A mail has gone to {new}. Your address changes when you reply to it."
    for sitting, seat in _running_games(call):
        sitting.match.seats[seat].address, sitting.changed = new, True
        desk.letter(new, sitting.name)
    person = call.person
    desk.store.people.remove(old)
    desk.store.results.rename(old, new)
    person.address, person.aliases = new, [a for a in (*person.aliases, old) if a != new]
    desk.store.people.put(person)
    call.address = new
    return f"Your mail now goes to {new}."


_SETTERS: dict[str, Callable[[Call, str], str]] = {
    "name": _name,
    "zone": _zone,
    "address": _address,
    "alias": _alias,
}


def stop(call: Call) -> str:
    """Needs no token. The one last mail lets the owner notice a forged request."""
    desk, address = call.desk, call.person.address
    desk.update_person(address, stopped=True)
    withdrawn = [m.id for m in desk.store.outbox.in_state("queued") if m.recipient == address]
    for mail in withdrawn:
        desk.store.outbox.withdraw(mail)
    games = [game.name for game in desk.store.games.of(address) if game.status != "over"]
    for name in games:
        if (clock := desk.listing(name).clock).mail in withdrawn:
            clock.mail_left(desk.play_time)
    note = 'This is the last mail that you get from here. To get mail again, reply "start".'
    if not games:
        return note
    listed = ", ".join(games)
    desk.alert(f"stopped:{address}", f"{address} wants no more mail, but has a seat in: {listed}.")
    return f"{note} Your deadlines keep running in: {listed}."


def start(call: Call) -> str:
    for sitting, _ in _running_games(call):
        call.desk.letter(call.person.address, sitting.name)
    return "You get mail from here again."
