"""`pbem demo`: a whole game through the real pipeline, with bots typing the players' replies."""

import sys
import tempfile
from contextlib import closing
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from pathlib import Path

from pbem.commands.caller import CONSOLE
from pbem.commands.context import Context
from pbem.commands.gm import games
from pbem.engine.games import open_game
from pbem.errors import PbemError
from pbem.game.match import Match
from pbem.game.play import bot_turn
from pbem.mail.transport.maildir import deliver, mailbox_of
from pbem.render.export import replay_page
from pbem.server.server import Server
from pbem.server.tick import tick
from pbem.server.transact import transact

_NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay")
_GAME = "demo"
_SETTINGS = "address: judge@example.org\nlimits: {answers_per_hour: 10000}\n"
_SHOWN_AFTER = 24  # The turn from which one mid-game mail is printed.


def run_demo(ruleset: str, play: bool, players: int, options: list[str], seed: str | None) -> None:
    folder = Path(tempfile.mkdtemp(prefix="pbem-demo-"))
    (folder / "config.yaml").write_text(_SETTINGS)
    names = [*_NAMES, *(f"Player{n}" for n in range(len(_NAMES) + 1, players + 1))][
        : max(0, players)
    ]
    seats = [f"{name} <{name.lower()}@example.org>" for name in names]
    if play:
        seats = ["You <you@example.org>", *["bot"] * (players - 1)]
    with closing(Server(folder / "config.yaml")) as server:
        transact(
            server,
            lambda tx: games.new(Context(tx, CONSOLE, _GAME), ruleset, seats, options, seed=seed),
        )
        tick(server)
        match = _play_at_terminal(server) if play else _play_by_bots(server)
        (folder / "replay.html").write_text(replay_page(server.templates, match), "utf-8")
    if match.over:
        scores = zip(match.names.values(), match.rules.scores(match.game.state), strict=True)
        print(f"Result after {match.turn} turns: " + ", ".join(f"{n} {s}" for n, s in scores) + ".")
        print(f"Won by: {', '.join(match.names[seat] for seat in match.winners)}.")
    print(f"\nThe files are in {folder}:")
    print("  games/demo.yaml   the game\n  data/mail/        every mail, in Maildirs")
    print("  replay.html       the game, turn by turn, for a browser")


def _match(server: Server) -> Match:
    return transact(server, lambda tx: open_game(tx, _GAME))


def _latest(server: Server, address: str) -> EmailMessage:
    newest = max((mailbox_of(server.settings, address) / "new").iterdir())
    return message_from_bytes(newest.read_bytes(), policy=policy.default)


def _text(mail: EmailMessage) -> str:
    body = mail.get_body(("plain",))
    return str(body.get_content()).replace("\r\n", "\n") if body else ""


def _show(heading: str, mail: EmailMessage) -> None:
    print(
        f"{f'==== {heading} ':=<72}\nTo: {mail['To']}\nSubject: {mail['Subject']}\n\n{_text(mail)}"
    )


def _reply(server: Server, mail: EmailMessage, typed: str) -> None:
    reply = EmailMessage()
    reply["From"], reply["To"] = mail["To"], mail["Reply-To"]
    reply["Subject"], reply["In-Reply-To"] = f"Re: {mail['Subject']}", mail["Message-ID"]
    reply["Date"], reply["Message-ID"] = formatdate(), make_msgid(domain="example.org")
    reply.set_content("\n> ".join([f"{typed}\n", *_text(mail).splitlines()]))
    deliver(mailbox_of(server.settings, server.settings.address), reply.as_bytes())
    tick(server)


def _play_by_bots(server: Server) -> Match:
    first = _match(server).game.seats[0].address or ""
    print("Bots play every seat of this game, each by replying to its mail.\n")
    _show("The first mail", _latest(server, first))
    shown = False
    while (match := _match(server)).to_move:
        address, turn = match.seats[match.to_move].address or "", bot_turn(match)
        mail = _latest(server, address)
        if not shown and match.turn >= _SHOWN_AFTER:
            shown = True
            _show("A mail in mid-game", mail)
            print(f"{'==== The reply ':=<72}\n{turn}\n")
        _reply(server, mail, turn)
        if _match(server).turn == match.turn:
            raise PbemError(f"The demo's turn was not played:\n{_text(_latest(server, address))}")
    _show("The last mail", _latest(server, first))
    return match


def _play_at_terminal(server: Server) -> Match:
    while True:
        _show("Mail for you", mail := _latest(server, "you@example.org"))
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
        _reply(server, mail, typed)
