"""The list of members."""

import json

from pbem.commands.command import Group, Need, Role
from pbem.commands.context import Context
from pbem.commands.params import (
    JSON,
    Param,
)
from pbem.commands.registry import gm_command, player_command
from pbem.errors import BadInput
from pbem.members.membership import name_of, roster
from pbem.members.spreadsheet import as_csv
from pbem.render.layout import Rows
from pbem.store.people import Person
from pbem.text.messages import joined, msg, plural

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
        return with_addresses(ctx, as_json=False, as_sheet=False)
    names = [name_of(person) for person in roster(ctx.tx)]
    count = plural("The club has {n} member:", "The club has {n} members:", len(names))
    return joined([count, msg("{names}.", names=names)]) if names else msg("No members yet.")


@gm_command(
    "members",
    msg("List the members with their addresses."),
    Group.CLUB,
    JSON,
    Param("as_sheet", "Print CSV, for a spreadsheet.", "flag", "--csv", by_mail=False),
    need=Need.NOTHING,
)
def with_addresses(ctx: Context, as_json: bool, as_sheet: bool) -> Rows | str:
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
