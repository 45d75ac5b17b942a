"""The part of an answer that says what was not acted on, and what to type."""

from collections.abc import Sequence
from dataclasses import replace

from pbem.commands.command import COMMANDS, TURN, Takes
from pbem.commands.context import Context
from pbem.engine.notices import Notice
from pbem.intake.arrival import Arrival
from pbem.intake.dispatch import Done
from pbem.lobbies.table import Lobbies
from pbem.members.contact import not_passed_on
from pbem.members.membership import may_join
from pbem.reading.scene import Miss, Scene
from pbem.render import catalogue
from pbem.rules.registry import working_rulesets
from pbem.text.languages import languages
from pbem.text.messages import joined, msg

_MOST_MISSES = 5


def welcome(ctx: Context, has_asked_the_gm: bool) -> Notice:
    titles = [rules.title for rules in working_rulesets().values()]
    is_welcome = has_asked_the_gm or may_join(ctx.tx, ctx.address)
    text = ctx.render("welcome.txt.j2", titles=titles, may_join=is_welcome)
    return ctx.reply(text)


def unread(ctx: Context, fault: str) -> Notice:
    return ctx.reply(
        joined([msg("Your mail was not read, and nothing was played."), fault]), msg("Not read")
    )


def misses(ctx: Context, missed: Sequence[Miss], done: Done) -> list[Notice]:
    if done.played:  # Beside a good turn, only what looks like an order is worth a word.
        missed = [miss for miss in missed if miss.is_order and " " in miss.text]
    lines = [
        joined([msg('You wrote "{text}".', text=miss.text[:100]), miss.advice])
        for miss in missed[:_MOST_MISSES]
    ]
    if not done.played and not done.waiting and any(miss.is_order for miss in missed):
        return [ctx.reply(joined([msg("Nothing was played."), *lines], "\n"), msg("Not played"))]
    return [_not_understood(ctx, joined(lines, "\n"))] if lines else []


def files_left_behind(ctx: Context, done: Done, is_only_files: bool) -> list[Notice]:
    """Tell the sender if their message is passed on without the mail's files."""
    waiting = {each.command.name for each in done.waiting}
    match = ctx.tx.opened(ctx.game)
    if match and match.is_umpired and (done.played or TURN in waiting) and ctx.files():
        why = msg("Only the text of your mail goes to the umpire.")
        return [ctx.reply(joined([not_passed_on(ctx, ctx.files()), why]))]
    speeches = {name for name, command in COMMANDS.items() if command.takes is Takes.MESSAGE}
    messages = ({*done.outcomes} - {"gm", "claim"} | waiting) & speeches
    if not (messages or is_only_files) or not (files := ctx.files()):
        return []
    why = msg("Only words are passed on, except in a message to the GM.")
    if waiting & {"gm", "claim"}:
        why = msg('A message that must be confirmed loses its files. Attach them to your "yes".')
    return [ctx.reply(joined([not_passed_on(ctx, files), why]))]


def no_question(ctx: Context) -> Notice:
    return _not_understood(ctx, msg("You have no open question here, so nothing was done."))


def nothing_found(ctx: Context, scene: Scene) -> Notice:
    if not ctx.game and (games := _running(ctx))[1:]:
        return _not_understood(ctx, _which_game(games))
    lines = [msg("No order or command was found in your mail, so nothing was played.")]
    if (match := ctx.tx.opened(ctx.game)) and match.is_umpired and not match.over:
        own = msg("To give orders, type them in a reply to this mail. Attached files are not read.")
        report = msg('A report begins with a heading, such as "== all ==".')
        lines += (
            [own] if scene.seat in match.acting else [report] * (scene.is_gm and not scene.seat)
        )
    elif scene.state is not None:
        lines.append(msg('To play, reply with your turn, as under "How to reply".'))
    elif (lobby := Lobbies(ctx.tx.store).find(ctx.game or "")) and lobby.creator == ctx.address:
        lines.append(msg('To change this game, reply "add", "uninvite", "shuffle" or "begin".'))
    elif not ctx.game:
        lines.append(msg("To play a turn, reply to a mail of that game."))
    if len(scene.players) > 1:
        lines.append(msg('To write to the other players, begin your mail with "say".'))
    if ctx.tx.settings.gms and not ctx.caller.is_gm:
        lines.append(msg('To reach a person who can help, begin it with "gm".'))
    return _not_understood(ctx, joined([*lines, msg('"help" lists the commands.')], "\n"))


def _running(ctx: Context) -> list[str]:
    """The games for which a reply could be meant."""
    games = ctx.tx.store.games.of(ctx.address) if ctx.caller.proof.has_token else []
    return [game.name for game in games if game.status != "over"]


def _which_game(games: list[str]) -> str:
    return msg(
        "Nothing was played, as it is not clear which game you mean: {games}. Reply to a mail of "
        'that game, or begin each line with its game and a colon, as in "{game}:". "help" lists '
        "the commands.",
        games=games,
        game=games[0],
    )


def _not_understood(ctx: Context, text: str) -> Notice:
    return replace(ctx.reply(text), topic=msg("Not understood"))


def chat_hint(ctx: Context, chat: str) -> list[Notice]:
    """Tell a player, once only, that what they wrote beside a turn reached nobody."""
    has_company = any(seat.address not in (None, ctx.address) for seat in ctx.table())
    if not (chat and has_company) or ctx.person.knows_say:
        return []
    ctx.tx.store.people.update(ctx.address, knows_say=True)
    hint = msg(
        "The rest of your mail was not passed on. To write to the other players, put "
        '"say" before your message, on a line apart from your turn.'
    )
    return [ctx.reply(hint)]


def no_longer_played(ctx: Context, turn: str) -> Notice:
    return ctx.reply(msg('If your time runs out, "{orders}" is no longer played.', orders=turn))


def language_offer(arrival: Arrival) -> list[Notice]:
    """Offer the language that the mail seems to want, if its writer gets mail in another."""
    code, tx = arrival.reading.language, arrival.tx
    is_new = code in catalogue.languages() and code != tx.language(arrival.address)
    return [arrival.ctx.reply(languages()[code].offer)] if code and is_new else []
