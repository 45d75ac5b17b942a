"""The commands of a game's players."""

from pbem.commands.command import Command
from pbem.commands.registry.columns import (
    ANYONE,
    IN_A_GAME,
    LIVE_TOKEN,
    MAYBE_WORD,
    NOTHING,
    PLAYING,
    SEATED,
    TOKEN,
    YES,
)
from pbem.text.messages import msg

# fmt: off
TURN = Command("orders", PLAYING, LIVE_TOKEN, IN_A_GAME, "", "player.turns:play_turn", "check_turn",
               effect="turn_effect")

ROWS = (
    Command("board", ANYONE, NOTHING, IN_A_GAME, msg("Get the position again."),
            "player.following:board", topic=msg("The board"),
            arguments=msg("[NAME]"), pattern=MAYBE_WORD),
    Command("history", ANYONE, NOTHING, IN_A_GAME, msg("Get every turn so far."),
            "player.following:history", topic=msg("The game so far"),
            arguments=msg("[NAME]"), pattern=MAYBE_WORD),
    Command("replay", ANYONE, TOKEN, IN_A_GAME, msg("Get a web page that steps through the game."),
            "player.following:replay", "to_replay", topic=msg("The replay"),
            arguments=msg("[NAME]"), pattern=MAYBE_WORD),
    Command("preview", PLAYING, NOTHING, IN_A_GAME,
            msg("See what a turn would give, without playing it."),
            "player.turns:preview", arguments=msg("ORDERS"), pattern=".+"),
    Command("queue", PLAYING, LIVE_TOKEN, IN_A_GAME,
            msg('Have a turn played as soon as yours comes. Put "or" between alternatives, best '
                'first. Several lines queue several turns; "queue clear" empties the queue.'),
            "player.turns:queue", "read_queue", topic=msg("Your queue"),
            arguments=msg("ORDERS"), pattern=".+"),
    Command("say", SEATED, TOKEN, IN_A_GAME, msg("Send a message to the other players."),
            "player.talk:say", "check_say", topic=msg("Message sent"),
            arguments=msg("TEXT"), pattern=".+"),
    Command("tell", SEATED, TOKEN, IN_A_GAME, msg("Send a message to one player alone."),
            "player.talk:tell", "read_tell", topic=msg("Message sent"),
            arguments=msg("NAME TEXT"), pattern=r"\S+ .+"),
    Command("undo", PLAYING, TOKEN, IN_A_GAME,
            msg("Take back your last turn, if the others agree."),
            "player.undo:undo", "request_of", yes_if="asks_from_an_old_mail",
            pattern=r"(?:(?:yes|no)(?: \d{1,6}){0,2})?"),
    Command("offer", PLAYING, TOKEN, IN_A_GAME,
            msg("Offer a draw, in a game that has them. It ends the game if all agree."),
            "player.draws:offer_draw", "offer_of", yes_if="offers_from_an_old_mail",
            effect="offer_effect", topic=msg("Draw offered"),
            arguments="draw", pattern=r"(?:a )?draw(?: (?:yes|no) [0-9]{1,6})?"),
    Command("nudge", PLAYING, TOKEN, IN_A_GAME,
            msg("Remind the player whose turn it is, once a day."),
            "player.talk:nudge", "to_nudge"),
    Command("resign", PLAYING, YES, IN_A_GAME, msg("Give up. You are asked to confirm."),
            "player.turns:resign", effect="resign_effect"),
    Command("rematch", SEATED, TOKEN, IN_A_GAME,
            msg("Ask the players of a finished game for another."),
            "lobbies.joining:rematch", "finished"),
)
# fmt: on
