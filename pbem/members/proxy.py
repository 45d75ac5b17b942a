"""A GM gives a command for a member, who is told."""

from typing import Annotated

from pbem.commands.command import Checked, Group, all_forms, gm_command
from pbem.commands.context import Caller, Context, Proof
from pbem.commands.grammar import read_command
from pbem.commands.params import Param
from pbem.errors import BadInput, Refusal
from pbem.members.membership import check_reachable, person_named, split_name
from pbem.render.catalogue import translate
from pbem.text.languages import languages
from pbem.text.messages import joined, msg

_NAMES = [
    word for each in languages().values() for word in each.commands.get("vacation", "").split()
]


@gm_command(
    "as",
    msg('Book a vacation or change a setting for a member, as in "as Ann vacation 7d".'),
    Group.CLUB,
    pattern=rf"(?:\S+ ){{1,5}}(?:{'|'.join(['vacation', 'set', *_NAMES])})\b.*",
)
def as_(
    ctx: Context,
    person: Annotated[str, Param("Their name or address.")],
    command: Annotated[str, Param("Such as 'set language de'.", "COMMAND...", True)],
) -> Checked[str]:
    tx, (person, line) = ctx.tx, split_name(ctx.tx, person, command)
    name, address = person_named(tx, person, for_gm=True)
    check_reachable(tx, address)
    if not tx.store.people.get(address).known:
        raise Refusal(msg("Nobody here has the address {address}.", address=address))
    wanted = read_command(line, None, is_gm=False)
    if not (wanted and wanted.command.by_proxy):
        allowed = [each.name for each in all_forms() if each.by_proxy]
        raise BadInput(msg("For a member, you can give these commands: {names}.", names=allowed))
    caller = Caller(address, address, False, False, Proof(confirmed=True), is_proxy=True)
    wanted.check(theirs := Context(tx, caller, None))
    yield None
    answer = wanted.run(theirs)
    assert isinstance(answer, str)
    if wanted.arguments.get("text"):  # Otherwise it was only a look.
        done = msg('The GM has given this command for you: "{command}"', command=wanted.text)
        tx.tell(address, None, joined([done, answer], "\n"), wanted.command.topic)
        return joined(
            [
                msg("{name} is told this:", name=name or address),
                translate(answer, tx.language(address)),
            ],
            "\n",
        )
    return answer
