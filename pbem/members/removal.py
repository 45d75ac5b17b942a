"""The commands that move, ban and forget members."""

from typing import Annotated

from pbem.commands.command import Checked, Group, Need, Role, gm_command, player_command
from pbem.commands.context import Context
from pbem.commands.params import Param, Someone, Yes
from pbem.engine.changes import record
from pbem.engine.events import ClockStarted
from pbem.engine.games import open_game
from pbem.engine.notices import Notice
from pbem.errors import BadInput, Refusal
from pbem.members import addresses, leaving
from pbem.members.membership import person_named, split_name
from pbem.store.people import Person
from pbem.text.messages import joined, msg


def _who(ctx: Context, person: str) -> tuple[str, str]:
    """The named person's address, and how to show them to the GM."""
    name, address = person_named(ctx.tx, person, for_gm=True)
    return address, f"{name} <{address}>" if name else address


@gm_command(
    "readdress", msg("Move a member to a new address, or merge two members into one."), Group.CLUB
)
def readdress(
    ctx: Context,
    old: Annotated[str, Param("Their name or address.")],
    new: Annotated[str, Param("The address to keep.", is_text=True)],
) -> Checked[str]:
    old, new = (_who(ctx, each)[0] for each in split_name(ctx.tx, old, new))
    addresses.check_merge(ctx.tx, old, new)
    yield None
    return move_person(ctx, old, new)


def move_person(ctx: Context, old: str, new: str) -> str:
    tx = ctx.tx
    is_merge = tx.store.people.get(new).known
    owed = [
        (game.name, turn.seat) for game in tx.store.games.of(old) if (turn := game.owed_by(old))
    ]
    addresses.move(tx, old, new)
    for name, seat in owed:  # The turn's mail may never have reached them.
        if seat in (match := open_game(tx, name)).movers:
            record(tx, match, ClockStarted(seat))
    text = msg("The GM has changed your address. Your mail now goes to {address}.", address=new)
    tx.tell(new, None, text, msg("Your new address"))
    done = msg("Mail for {old} now goes to {new}.", old=old, new=new)
    merged = msg("The two are now one member, with the games and results of both.")
    settings = msg('{address} is still a GM: change "gms" in the settings too.', address=old)
    return joined(
        [done, merged if is_merge else None, settings if old in tx.settings.gms else None]
    )


@gm_command("ban", msg("Shut someone out. The bot takes their seats."), Group.CLUB)
def ban(ctx: Context, person: Someone) -> Checked[str]:
    tx, (address, shown) = ctx.tx, _who(ctx, person)
    leaving.check_no_gm(tx, address)
    if (found := tx.store.people.get(address)).forgotten:
        raise Refusal(msg("Nobody here has the address {address}.", address=address))
    if found.banned:
        raise Refusal(msg("{name} is banned already.", name=shown))
    games = leaving.running_games(tx, address)
    yield joined([msg("{name} would be banned.", name=shown), games.ahead])
    leaving.ban(tx, address)
    if found.known:
        text = msg(
            "The game master (GM) has banned you from this club. You have no seat in any running "
            "game, and mail from you is not read."
        )
        tx.tell(address, None, text, msg("You are banned"))
    return joined([msg('{name} is banned. "unban" lets them back in.', name=shown), games.done])


@gm_command("unban", msg("Lift a ban."), Group.CLUB)
def unban(ctx: Context, person: Someone) -> Checked[str]:
    address, shown = _who(ctx, person)
    if not ctx.tx.store.people.get(address).banned:
        raise Refusal(msg("{name} is not banned.", name=shown))
    yield None
    if ctx.tx.store.people.update(address, banned=False).known:
        text = msg('The game master (GM) has lifted your ban. Reply "games" to see what is open.')
        ctx.tx.tell(address, None, text, msg("Your ban is lifted"))
    return msg('{name} is no longer banned. "replace" can give them a seat back.', name=shown)


@gm_command(
    "forget", msg("Erase someone's address, name and mail. The bot takes their seats."), Group.CLUB
)
def forget(ctx: Context, person: Someone, yes: Yes = False) -> Checked[str]:
    """Forget a member. The answer does not name them, as it is stored like any other mail."""
    store, (address, shown) = ctx.tx.store, _who(ctx, person)
    leaving.check_no_gm(ctx.tx, address)
    found = store.people.get(address)
    has_mail = store.inbox.sent_by(address, 1) or store.outbox.sent_to(address, 1)
    has_games = store.games.of(address) or store.games.of(address, playing=False)
    if found == Person(address) and (owner := store.people.with_alias(address)):
        raise BadInput(msg("{alias} is an alias of {address}.", alias=address, address=owner))
    if found.forgotten or (found == Person(address) and not (has_mail or has_games)):
        raise Refusal(msg("Nobody here has the address {address}.", address=address))
    games = leaving.running_games(ctx.tx, address)
    effect = msg("The address, name and mail of {name} would be erased for good.", name=shown)
    yield ctx.confirm(joined([effect, games.ahead]), yes, stops_scripts=False)
    leaving.forget(ctx.tx, address)
    beyond = msg("Your backups, logs and exported pages still hold them, and so may the mailbox.")
    return joined([msg("They are forgotten."), games.done, beyond])


@player_command(
    "forget",
    msg("Leave the club, and have your address, name and mail erased."),
    Group.YOU,
    Role.ANYONE,
    Need.YES,
    arguments="me",
    pattern="me",
)
def forget_self(ctx: Context) -> Checked[Notice]:
    leaving.check_no_gm(ctx.tx, ctx.address)
    effect = msg("Your address, name, settings, ratings and mail would be erased here for good.")
    less = msg('If you only want no more mail, reply "stop" instead.')
    yield joined([effect, leaving.running_games(ctx.tx, ctx.address).ahead, less])
    leaving.forget(ctx.tx, ctx.address)
    farewell = msg(
        "This is the last mail that you get from here. Once it has left, your address, name and "
        "mail are erased from the server. The GM's backups and mailbox, and the mails that other "
        "players have received, are beyond its reach."
    )
    return Notice(ctx.address, None, farewell, msg("You are forgotten"))
