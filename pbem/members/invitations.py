"""Letting people into the club, and listing its members."""

import json
import re
from pathlib import Path
from typing import Annotated

from pbem.commands.command import Checked, Group, Need, Role, gm_command, player_command
from pbem.commands.context import Context
from pbem.commands.params import Json, Param
from pbem.engine.transaction import Transaction
from pbem.errors import BadInput, Refusal
from pbem.members.membership import check_name, check_reachable, name_of, roster
from pbem.members.profile import rename
from pbem.members.spreadsheet import Invitee, as_csv, how_to_share, read_people
from pbem.render.layout import Rows
from pbem.store.people import Person
from pbem.text import names
from pbem.text.messages import joined, msg, plural
from pbem.text.names import folded

# An address ends each person. One that stands before "<" is a name, as mail clients write it.
_PERSON = re.compile(
    r"""[\s,;]*+(?:(?P<named>(?:"[^"]*+"\s*+|[^<>@]*+|[^\s<>,;]++\s*+)<[^<>]*+>)"""
    r"""|(?P<name>(?:[^\s<>,;@]*+[\s,;])*+)(?P<address>[^\s<>,;@]*+@[^\s<>,;]*))"""
)


def _people_in(text: str) -> list[tuple[str, str]]:
    people, at = [], 0
    text = re.sub(r"(?<!\S)'([^'@]*+@[^']*+)'(?![^\s,;])", r"\1", text)  # A mail has no shell.
    while found := _PERSON.match(text, at):
        one = found["named"] or f"{found['name'].strip(' ,;')} <{found['address']}>"
        people.append(names.person(one if found["named"] or found["name"] else found["address"]))
        at = found.end()
    if (rest := text[at:].strip(" ,;\n")) or not people:
        names.person(rest)  # Refuses it.
    return people


def _to_invite(
    ctx: Context, person: str | None, sheet: str | None
) -> tuple[list[Invitee], list[str]]:
    """The people to invite, and what is wrong with any rows of their sheet."""
    if bool(person) == bool(sheet):
        raise BadInput(msg("Name the people to invite, or else a CSV file."))
    if person and "@" not in person and re.search(r"(?i)\.(csv|tsv|txt|xlsx?|ods)$", person):
        if not ctx.caller.is_console:
            raise Refusal(
                msg("A file can be named only at the terminal. By mail, list the people.")
            )
        sheet = person
    people, faults = read_people(Path(sheet).expanduser()) if sheet else (list[Invitee](), [])
    named: dict[str, str] = {}
    for name, address in [] if sheet else _people_in(person or ""):
        check_name(given := "" if "@" in name else name)  # Clients repeat the address there.
        named[address] = named.get(address) or given
    people += [Invitee(name, address) for address, name in named.items()]
    for each in people:
        if len(people) == 1 or not _is_unwilling(ctx, each.address):
            check_reachable(ctx.tx, each.address)
    return people, faults


def _is_unwilling(ctx: Context, address: str) -> bool:
    person = ctx.tx.store.people.get(address)
    return person.stopped or person.is_gone


@gm_command("invite", msg("Let people create and join games by mail."), Group.CLUB)
def invite(
    ctx: Context,
    person: Annotated[
        str | None, Param("'Cy <cy@example.org>', or several, or a CSV file.", "PERSON...", True)
    ] = None,
    sheet: Annotated[
        str | None, Param("A CSV file of names and addresses.", "--csv FILE", by_mail=False)
    ] = None,
) -> Checked[str]:
    """Admit people and mail them. A list can be given again: members get no second mail."""
    tx, (people, faults) = ctx.tx, _to_invite(ctx, person, sheet)
    yield None
    if len(people) == 1 and "@" in (person or ""):
        name, known = people[0].name, tx.store.people.get(people[0].address)
        if known.member and name not in ("", name_of(known)):
            rename(tx, known.address, name)
            return msg("{old} is now called {new}.", old=name_of(known), new=name)
        _let_in(ctx, people[0])
        done = msg("{address} may now create and join games.", address=people[0].address)
        return joined([done, _namesakes(ctx, people)])
    unwilling = [each.address for each in people if _is_unwilling(ctx, each.address)]
    willing = [each for each in people if each.address not in unwilling]
    new = [each for each in willing if not tx.store.people.get(each.address).member]
    renamed = [_update(tx, each) for each in willing if each not in new]
    for each in new:
        _let_in(ctx, each)
    old = len(willing) - len(new)
    left_out = msg(
        "Left out, as they are banned or have asked for no mail: {addresses}.", addresses=unwilling
    )
    done = joined(
        [
            plural("Invited {n} person.", "Invited {n} people.", len(new)),
            plural("{n} was a member already.", "{n} were members already.", old) if old else None,
            left_out if unwilling else None,
            _namesakes(ctx, new),
        ]
    )
    return joined([done, *renamed, "These rows need mending:" if faults else None, *faults], "\n")


def _let_in(ctx: Context, invitee: Invitee) -> None:
    tx, (name, address, language, partner) = ctx.tx, invitee
    person = tx.store.people.get(address)
    tx.store.people.put(person.called(name or person.name))
    tx.store.people.update(address, member=True, known=True, language=person.language or language)
    gms = [ctx.address] if ctx.address else tx.settings.gms[:1]
    host = [name_of(tx.store.people.get(gm)) for gm in gms]
    text = msg(
        "{gm} invites you to play board games by email, in the club {club}. "
        'Reply "games" to see what is open, "help" for all commands, or "stop" to hear no more.',
        gm=msg("{name}, the game master (GM),", name=host) if host else msg("The game master (GM)"),
        club=f"{tx.settings.name} ({tx.settings.address})",
    )
    sharing = how_to_share(partner, address) if partner else None
    tx.tell(address, None, joined([text, sharing], "\n\n"), msg("You are invited to play"))


def _update(tx: Transaction, invitee: Invitee) -> str | None:
    """Follow a corrected sheet, but never back to a name or language that its member changed."""
    name, address, language, _ = invitee
    person = tx.store.people.get(address)
    tx.store.people.update(address, language=person.language or language)
    if name in ("", person.name, *person.earlier_names):
        return None
    facts = {"old": name_of(person), "new": name}
    try:
        with tx.savepoint():
            rename(tx, address, name)
    except Refusal as error:
        return joined([msg("{old} was not renamed to {new}.", **facts), error.message])
    return msg("{old} is now called {new}.", **facts)


def _namesakes(ctx: Context, people: list[Invitee]) -> str | None:
    everyone = [folded(name_of(person)) for person in roster(ctx.tx)]
    theirs = {name_of(ctx.tx.store.people.get(each.address)) for each in people}
    if not (shared := sorted(name for name in theirs if everyone.count(folded(name)) > 1)):
        return None
    return msg(
        'Several members are called: {names}. To rename one, "invite" them alone with a new name.',
        names=shared,
    )


_STATES = {
    "member": "",
    "banned": msg("banned"),
    "stopped": msg("asked for no mail"),
    "bounced": msg("mail bounces"),
}


@player_command(
    "members",
    msg("See who is in the club."),
    Group.FINDING,
    Role.INSIDER,
    Need.NOTHING,
    topic=msg("Members"),
)
def members(ctx: Context) -> Rows | str:
    if ctx.caller.is_gm:
        return with_addresses(ctx)
    names = [name_of(person) for person in roster(ctx.tx)]
    count = plural("The club has {n} member:", "The club has {n} members:", len(names))
    return joined([count, msg("{names}.", names=names)]) if names else msg("No members yet.")


@gm_command("members", msg("List the members with their addresses."), Group.CLUB, Need.NOTHING)
def with_addresses(
    ctx: Context,
    as_json: Json = False,
    as_sheet: Annotated[
        bool, Param("Print CSV, for a spreadsheet.", "--csv", by_mail=False)
    ] = False,
) -> Rows | str:
    people = roster(ctx.tx, banned_too=True)
    rows = [(name_of(person), person.address, _state(person)) for person in people]
    fields = ("name", "address", "state")
    if as_json and as_sheet:
        raise BadInput("Choose --json or --csv, not both.")
    if as_json:
        return json.dumps([dict(zip(fields, row, strict=True)) for row in rows])
    if as_sheet:
        return as_csv([fields, *rows])
    worded = [(name, address, _STATES[state]) for name, address, state in rows]
    return Rows((msg("Member"), msg("address"), msg("state")), worded, msg("No members yet."))


def _state(person: Person) -> str:
    return next((key for key in ("banned", "stopped", "bounced") if getattr(person, key)), "member")
