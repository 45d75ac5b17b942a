"""A person's own settings."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from pbem.commands.command import Checked, Group, Need, Role, Takes, player_command
from pbem.commands.context import Context
from pbem.engine.changes import record
from pbem.engine.games import running_games_of
from pbem.engine.notices import Notice
from pbem.engine.transaction import Transaction
from pbem.errors import Refusal
from pbem.match.record import as_words
from pbem.members import addresses
from pbem.members.membership import check_name_is_free
from pbem.notify import digest_queue
from pbem.render.catalogue import language_named, languages
from pbem.store.questions import Question
from pbem.text import names, times
from pbem.text.messages import joined, msg
from pbem.text.spelling import not_one_of
from pbem.text.times import DAY

MOST_ALIASES = 5
MOST_MOVES = 3  # Mails to a new address in a day: for each member, and for all outsiders together.
_ON_OR_OFF = {"on": True, "off": False}


class Switch(NamedTuple):
    """A setting with fixed choices. A new one is a row in `_SWITCHES` and a field of `Person`."""

    field: str
    values: Mapping[str, object]  # What each word stores in that field.
    help: str  # Its line in the answer to a bare `set`.


_SWITCHES = {
    "tables": Switch(
        "hears_of_tables", _ON_OR_OFF, msg('"set tables on", to hear of open games, or "off"')
    ),
    "confirm": Switch(
        "confirms",
        _ON_OR_OFF,
        msg('"set confirm on", to be asked about a turn with other words beside it, or "off"'),
    ),
    "format": Switch(
        "html", {"html": True, "plain": False}, msg('"set format html" or "set format plain"')
    ),
    "pictures": Switch("pictures", _ON_OR_OFF, msg('"set pictures on" or "set pictures off"')),
    "mail": Switch(
        "mail",
        {"all": "all", "turn": "turn", "digest": "digest", "daily": "daily"},
        msg(
            '"set mail all", "set mail turn" for your own turns only, "set mail digest" for those '
            'and one mail a day, or "set mail daily" for just one mail a day'
        ),
    ),
}
_WITHOUT_QUESTIONS = msg(
    "An exact order that opens your mail, on a line of its own, is now played whatever follows it. "
    "You give up being asked: a condition, a correction or a second thought below that order no "
    'longer stops it, and reaches nobody. "set confirm on" brings the questions back.'
)


def _split(text: str) -> tuple[str, str]:
    text = re.sub(r"(?i)^time ?zone", "zone", re.sub(r" ?<mailto:[^<>]*>", "", text))
    found = re.fullmatch(r"(\w++)\s*+[:=]?\s*+(?:to )?(.*)", text)
    return (found[1].lower(), found[2]) if found and found[2] else ("", "")


def moves_address(ctx: Context, text: str) -> bool:
    return _split(text)[0] == "address"


def _read_setting(ctx: Context, text: str) -> tuple[str, str]:
    """The key and its tidied value, or two empty texts for a mere look at the settings."""
    key, value = _split(text)
    if key in _SWITCHES:
        if value.lower() not in _SWITCHES[key].values:
            raise Refusal(not_one_of("value", value, _SWITCHES[key].values))
        return key, value.lower()
    match key:
        case "":
            return "", ""
        case "name":
            return key, names.player_name(value)
        case "zone":
            return key, times.zone_named(value)
        case "language":
            return key, language_named(value)
        case "alias":
            return key, "" if value.lower() in ("none", "off") else names.address(value)
        case "address":
            addresses.check_move(ctx.tx, ctx.address, new := names.address(value))
            return key, new
    raise Refusal(not_one_of("setting", key, [*_SETTERS, *_SWITCHES]))


def _mail_follows(ctx: Context) -> str | None:
    digest_queue.plan_afresh(ctx.tx, ctx.address)
    zone, time = ctx.person.zone or ctx.tx.settings.timezone, f"{digest_queue.DIGEST_TIME:%H:%M}"
    if ctx.person.mail == "daily":
        return msg(
            "Your turns and all news come in one mail a day, at {time} in the zone {zone}, which "
            '"set zone" changes. Your clocks start when it has left. Questions, answers and '
            "warnings still come at once.",
            time=time,
            zone=zone,
        )
    if ctx.person.mail != "digest":
        return None
    return msg(
        "Your turns, questions and answers come at once. A turn that is played gets no receipt. "
        'All else comes in one mail a day, at {time} in the zone {zone}, which "set zone" changes.',
        time=time,
        zone=zone,
    )


def _overview(ctx: Context) -> str:
    person = replace(ctx.person, mail=ctx.person.wants(ctx.tx.settings.mail))
    lines = [
        msg("YOUR SETTINGS"),
        msg('"set name NAME": {value}', value=person.name or msg("not given")),
        msg('"set zone Europe/Berlin": {value}', value=person.zone or ctx.tx.settings.timezone),
        msg(
            '"set language CODE", one of {choices}: {value}',
            choices=languages(),
            value=ctx.tx.language(ctx.address),
        ),
        msg('"set address ADDRESS", where your mail goes: {value}', value=person.address),
        msg(
            '"set alias ADDRESS", where you also reply from: {value}',
            value=person.aliases or msg("none"),
        ),
    ]
    for field, values, help in _SWITCHES.values():
        chosen = next(word for word, value in values.items() if value == getattr(person, field))
        lines.append(joined([help, chosen], ": "))
    return joined(lines, "\n")


def rename(tx: Transaction, address: str, name: str) -> None:
    """Rename a person. Each opponent hears of it in one mail, however many games they share."""
    earlier, told = set(), {address}
    for match, seat in running_games_of(tx, address):
        others = (other for number, other in match.names.items() if number != seat)
        if name.casefold() in map(str.casefold, others):
            raise Refusal(msg("Another player of {game} has that name.", game=match.name))
        if (old := match.names[seat]) != name:
            text = msg("Seat {seat}, {old}, is now called {new}.", seat=seat, old=old, new=name)
            record(tx, match.with_seat(seat, name=name).with_act(tx.occasion.at, text))
            earlier.add(old)
            for other in match.game.seats:
                if other.address and other.present and other.address not in told:
                    told.add(other.address)
                    tx.notices.append(
                        Notice(other.address, match.name, topic=msg("News of the game"))
                    )
    check_name_is_free(tx, address, name)
    tx.store.people.put(tx.store.people.get(address).called(name, *sorted(earlier)))
    for feature in tx.features:
        feature.rename(tx, address, name)


def _name(ctx: Context, name: str) -> str:
    rename(ctx.tx, ctx.address, name)
    held = [game.name for game in ctx.tx.store.games.of(ctx.address) if game.held]
    later = msg("These games are on hold, and keep your old name: {games}.", games=held)
    return joined([msg("Your name is now {name}.", name=name), later if held else None])


def _zone(ctx: Context, zone: str) -> str:
    ctx.tx.store.people.update(ctx.address, zone=zone)
    digest_queue.plan_afresh(ctx.tx, ctx.address)
    done = msg("Your zone is {zone}, where it is {when}.", zone=zone, when=ctx.when(ctx.tx.now))
    fixed = msg(
        'That zone has no summer time. If yours has, name a city, as in "set zone New York".'
    )
    return joined([done, fixed if times.has_no_place(zone) else None])


def _language(ctx: Context, language: str) -> str:
    ctx.tx.store.people.update(ctx.address, language=language)
    return msg("Your mail now comes in English.")  # Each catalogue names its own language here.


def _alias(ctx: Context, alias: str) -> str:
    if not alias:
        ctx.tx.store.people.update(ctx.address, aliases=())
        return msg("You now have no alias.")
    others = (other for other in ctx.person.aliases if other != alias)
    ctx.tx.store.people.update(ctx.address, aliases=(*others, alias)[-MOST_ALIASES:])
    return msg("You can now reply from {address} too.", address=alias)


def _address(ctx: Context, new: str) -> str | Notice:
    """Ask the new address to confirm a move, or make the move if this mail comes from there."""
    if ctx.caller.sender == new:
        addresses.move(ctx.tx, ctx.address, new)
        return Notice(new, ctx.game, msg("Your mail now goes to {address}.", address=new))
    allow = partial(ctx.tx.store.tallies.allow, now=ctx.tx.now, window=DAY, most=MOST_MOVES)
    if not allow("moves" if ctx.tx.is_outsider(ctx.address) else f"moves:{ctx.address}"):
        raise Refusal(msg("Too many changes of address were asked for today. Try again tomorrow."))
    text = msg(
        '{address} wants to get their game mail here. If that is you, reply "yes".',
        address=ctx.address,
    )
    question = Question((f"set address {new}",), also_from=new, text=as_words(text))
    subject = msg("Confirm your new address")
    ctx.tx.notices.append(Notice(ctx.address, None, text, subject, question, send_to=new))
    return msg(
        "A mail has gone to {address}. Your address changes when you reply to it.", address=new
    )


_SETTERS: dict[str, Callable[[Context, str], str | Notice]] = {
    "name": _name,
    "zone": _zone,
    "language": _language,
    "address": _address,
    "alias": _alias,
}


@player_command(
    "set",
    msg('Change a setting, such as your name or language. "set" alone shows them all.'),
    Group.YOU,
    Role.MEMBER,
    Need.TOKEN,
    takes=Takes.VALUE,
    is_reversible=True,
    by_proxy=True,
    arguments=msg("SETTING VALUE"),
    pattern=rf"(?:(?:{'|'.join([*_SETTERS, *_SWITCHES])}|time ?zone)\b.*)?",
    topic=msg("Your settings"),
    yes_if=moves_address,
    gives_way=True,
)
def set_(ctx: Context, text: str) -> Checked[str | Notice]:
    key, value = _read_setting(ctx, text)
    if ctx.caller.is_proxy and key in ("address", "alias", "confirm"):
        raise Refusal(msg('Only they can change that setting. "readdress" moves a member.'))
    yield None
    if key in _SWITCHES:
        field, values, _ = _SWITCHES[key]
        ctx.tx.store.people.update(ctx.address, **{field: values[value]})
        done = msg("Your setting {setting} is now {value}.", setting=key, value=value)
        follows = _mail_follows(ctx) if key == "mail" else None
        return joined([done, _WITHOUT_QUESTIONS if (key, value) == ("confirm", "off") else follows])
    return _SETTERS[key](ctx, value) if key else _overview(ctx)
