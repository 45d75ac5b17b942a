"""What waits for one person: turns, invitations and open questions."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pbem.commands.command import Group, Need, Role, player_command
from pbem.commands.context import Context
from pbem.commands.questions import still_stands
from pbem.engine.notices import Notice
from pbem.engine.todo import Task, soonest_first, turns_of
from pbem.lobbies.lifecycle import LOBBY_LIFE
from pbem.lobbies.table import Lobbies, Lobby
from pbem.store.questions import QUESTION_LIFE
from pbem.text.messages import joined, msg

_LONGEST_SHOWN = 60


@player_command(
    "todo",
    msg("See what waits for you, soonest deadline first."),
    Group.YOU,
    Role.MEMBER,
    Need.NOTHING,
    topic=msg("What waits for you"),
)
def todo(ctx: Context) -> Notice:
    """List what waits. The mail is about no game, so that a reply is never taken for a turn."""
    tx = ctx.tx
    invitations = [lobby for lobby in Lobbies(tx.store).all() if ctx.address in lobby.invited]
    turns = turns_of(tx, ctx.address)
    tasks = [
        *turns,
        *(_invitation(ctx, lobby) for lobby in invitations),
        *_questions(ctx, besides={lobby.name for lobby in invitations}),
    ]
    if not tasks:
        return Notice(ctx.address, None, msg("Nothing waits for you."))
    lines = joined([msg("WAITING FOR YOU"), *soonest_first(tasks)], "\n")
    how = msg('To get a turn\'s mail again, reply "board" and the name of its game.')
    return Notice(ctx.address, None, joined([lines, how if turns else None], "\n\n"))


def _invitation(ctx: Context, lobby: Lobby) -> Task:
    text = msg(
        'An invitation to {game}, open until {when}. Reply "join {game}" or "leave {game}".',
        game=lobby.name,
        when=ctx.when(due := lobby.made + LOBBY_LIFE),
    )
    return Task(due, text)


def _questions(ctx: Context, besides: set[str]) -> Iterator[Task]:
    """The caller's open questions. Of several that ask the same, only the latest is listed."""
    seen = set()
    for asked in ctx.tx.store.questions.put_to(ctx.address, ctx.tx.now):
        key = asked.game, asked.question.yes
        is_new = key not in seen and asked.game not in besides
        if not (is_new and still_stands(replace(ctx, game=asked.game), asked)):
            continue
        seen.add(key)
        wish = re.sub(r" yes(?: \d+)+$", "", asked.question.yes[0])[:_LONGEST_SHOWN]
        facts = {"command": wish, "when": ctx.when(asked.at)}
        text = msg('A question about "{command}", in our mail of {when}.', **facts)
        if asked.game:
            text = msg(
                'A question about "{command}" in {game}, in our mail of {when}.',
                game=asked.game,
                **facts,
            )
        yield Task(asked.at + QUESTION_LIFE, text)
