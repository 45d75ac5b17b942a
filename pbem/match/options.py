"""Reading and checking a new game's options, timing and seats."""

from collections.abc import Iterable, Sequence
from typing import get_args

from pbem.errors import BadInput
from pbem.match.bots import read_level
from pbem.match.record import Policy, Seat, Timing
from pbem.rules import BadOptions, Dice, ReadFile
from pbem.rules.registry import ruleset
from pbem.text import names, times
from pbem.text.messages import joined, msg
from pbem.text.spelling import not_one_of


def read_options(pairs: Iterable[str]) -> dict[str, str]:
    options: dict[str, str] = {}
    for pair in pairs:
        key, _, value = (part.strip() for part in pair.partition("="))
        key = key.lower().replace("-", "_")
        if not key or not value:
            raise BadInput(msg('An option is written KEY=VALUE, not "{text}".', text=pair[:60]))
        if options.setdefault(key, value) != value:
            raise BadInput(msg("The option {key} is given twice.", key=key))
    return options


def configure(name: str, players: int, options: dict[str, str], read: ReadFile) -> object:
    """The set-up for these options, once it is known that a game can start from it."""
    rules = ruleset(name)
    known = {option.name: option for option in rules.options}
    checked = dict(options)
    try:
        if len(rules.players) == 1 and players not in rules.players:
            counts = {"count": rules.players[0], "given": players}
            raise BadOptions(
                msg("{title} is for {count} players, not {given}.", title=rules.title, **counts)
            )
        if players not in rules.players:
            raise BadOptions(
                msg(
                    "{title} is for {least} to {most} players, not {given}.",
                    title=rules.title,
                    least=rules.players[0],
                    most=rules.players[-1],
                    given=players,
                )
            )
        for key, value in options.items():
            if key not in known:
                raise BadOptions(not_one_of("option", key, known))
            if choices := known[key].choices:
                checked[key] = value.lower()
                if checked[key] not in choices:
                    raise BadOptions(joined([key, not_one_of("value", value, choices)], ": "))
        setup = rules.configure(players, checked, read)
        rules(setup).start(Dice("trial"))
    except BadOptions as error:
        raise BadInput(error.message) from None
    return setup


def read_timing(
    deadline: str, grace: str, on_timeout: str, bank: str | None, increment: str | None
) -> Timing:
    times.time_limit(deadline)
    times.seconds(grace)
    times.seconds(increment or "0")
    policies: dict[str, Policy] = {policy: policy for policy in get_args(Policy)}
    if on_timeout.lower() not in policies:
        raise BadInput(not_one_of("timeout policy", on_timeout, policies))
    if increment and not bank:
        raise BadInput(msg("An increment needs a time bank to go into."))
    return Timing(deadline, grace, policies[on_timeout.lower()], bank, increment)


def free_name(wanted: str, seats: Iterable[Seat]) -> str:
    """The name, with a number after it if another seat has it."""
    taken = {seat.name.casefold() for seat in seats}
    candidates = [wanted, *(f"{wanted[:38]}{number}" for number in range(2, len(taken) + 2))]
    return next(name for name in candidates if name.casefold() not in taken)


def names_a_bot(text: str) -> bool:
    """Whether the text is `bot`, with or without a level, known or not."""
    return text.partition(":")[0].strip().lower() == "bot" and "@" not in text


def read_seat(text: str, others: Sequence[Seat]) -> Seat:
    """A seat for `bot`, `bot:hard`, `Ann <ann@example.org>` or a bare address."""
    if names_a_bot(text):
        _, colon, level = text.partition(":")
        return Seat(free_name("Bot", others), bot=True, level=read_level(level) if colon else None)
    name, address = names.person(text)
    seat = Seat(name or free_name(names.default_name(address), others), address)
    if fault := clash([*others, seat]):
        raise BadInput(fault)
    return seat


def clash(seats: Sequence[Seat]) -> str | None:
    for index, seat in enumerate(seats):
        for other in seats[:index]:
            if seat.name.casefold() == other.name.casefold():
                return msg(
                    'Two players are called "{name}". Each needs a different name.', name=seat.name
                )
            if seat.address and seat.address == other.address:
                return msg(
                    "{address} has two seats. Each player needs a different address.",
                    address=seat.address,
                )
    return None
