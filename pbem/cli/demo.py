"""`pbem demo`: a whole game through the real pipeline, with bots typing the players' replies."""

import sys
import tempfile
from contextlib import closing
from pathlib import Path

from pbem.cli.demo_mail import GAME, YOU, latest, reply, show, text_of
from pbem.cli.demo_umpired import UMPIRE, play_umpired
from pbem.commands.command import GM_FORMS, Instruction
from pbem.commands.context import CONSOLE, Context
from pbem.commands.terms import ruleset_given
from pbem.engine.games import open_game
from pbem.errors import BadInput, PbemError
from pbem.match.bots import bot_turn
from pbem.match.match import Match
from pbem.render.export import replay_page
from pbem.rules import umpired
from pbem.server.server import Server
from pbem.server.tick import tick
from pbem.server.transact import transact
from pbem.web.serve import listen, require_extra

_NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay")
_SEATS = 3
_SETTINGS = "address: judge@example.org\nlimits: {answers_per_hour: 10000}\n"
_SHOWN_AFTER = 24  # The turn from which one mid-game mail is printed.


def run_demo(
    ruleset: str,
    play: bool,
    players: int | None,
    options: list[str],
    seed: str | None,
    web: bool = False,
) -> None:
    players = _usual_seats(ruleset) if players is None else players
    if (is_umpired := ruleset.lower() == umpired.NAME) and (play or web):
        raise BadInput("An umpired game needs a person to umpire it, so its demo only shows one.")
    listener, settings = None, _SETTINGS
    if web:
        require_extra()
        listener = listen("127.0.0.1", 0)
        settings += f'web: {{listen: "127.0.0.1:{listener.getsockname()[1]}"}}\n'
    folder = Path(tempfile.mkdtemp(prefix="pbem-demo-"))
    (folder / "config.yaml").write_text(settings)
    names = [*_NAMES, *(f"Player{n}" for n in range(len(_NAMES) + 1, players + 1))][
        : max(0, players)
    ]
    seats = [f"{name} <{name.lower()}@example.org>" for name in names]
    if play or web:
        seats = [f"Guest <{YOU}>", *["bot"] * (players - 1)]
    with closing(Server(folder / "config.yaml")) as server:
        given = {"ruleset": ruleset, "name": GAME, "players": seats, "options": options}
        new = Instruction(
            GM_FORMS["new"], given | {"seed": seed, "umpire": UMPIRE * is_umpired}, "new"
        )
        transact(server, lambda tx: new.run(Context(tx, CONSOLE, GAME)))
        tick(server)
        if listener:
            from pbem.cli.demo_web import play_in_browser

            play_in_browser(server.config, listener)
            match = _match(server)
        elif is_umpired:
            play_umpired(server, {name: f"{name.lower()}@example.org" for name in names})
            match = _match(server)
        else:
            match = _play_at_terminal(server) if play else _play_by_bots(server)
        (folder / "replay.html").write_text(replay_page(server.templates, match), "utf-8")
    if match.over:
        in_words = getattr(match.table, "score_in_words", str)
        points = map(in_words, match.rules.scores(match.game.state))
        scores = zip(match.names.values(), points, strict=True)
        print(f"Result after {match.turn} turns: " + ", ".join(f"{n} {s}" for n, s in scores) + ".")
        winners = ", ".join(match.names[seat] for seat in match.winners)
        print(f"Won by: {winners}." if winners else "Nobody has won.")
    print(f"\nThe files are in {folder}:")
    print("  games/demo.yaml   the game\n  data/mail/        every mail, in Maildirs")
    print("  replay.html       the game, turn by turn, for a browser")


def _usual_seats(ruleset: str) -> int:
    return min(ruleset_given(ruleset).players, key=lambda count: abs(count - _SEATS))


def _match(server: Server) -> Match:
    return transact(server, lambda tx: open_game(tx, GAME))


def _play_by_bots(server: Server) -> Match:
    first = _match(server).game.seats[0].address or ""
    print("Bots play every seat of this game, each by replying to its mail.\n")
    show("The first mail", latest(server, first))
    shown = False
    while (match := _match(server)).to_move:
        address, turn = match.seats[match.to_move].address or "", bot_turn(match)
        mail = latest(server, address)
        if not shown and match.turn >= _SHOWN_AFTER:
            shown = True
            show("A mail in mid-game", mail)
            print(f"{'==== The reply ':=<72}\n{turn}\n")
        reply(server, mail, turn)
        if _match(server).game.revision == match.game.revision:
            raise PbemError(f"The demo's turn was not played:\n{text_of(latest(server, address))}")
    show("The last mail", latest(server, first))
    return match


def _play_at_terminal(server: Server) -> Match:
    while True:
        show("Mail for you", mail := latest(server, YOU))
        if (match := _match(server)).over:
            return match
        typed = ""
        while typed.lower() in ("", "hint"):
            if typed:
                print(f"The bot would play: {bot_turn(match)}")
            if sys.stdin.isatty():
                print('Your reply (or "hint" or "quit"): ', end="", flush=True)
            typed = (sys.stdin.readline() or "quit").strip()
        if typed.lower() == "quit":
            return match
        reply(server, mail, typed)
