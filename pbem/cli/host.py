"""Commands that only make sense on the server's own machine.

The demo, `init`, `doctor` and the web side are imported when they run, to keep the others quick.
"""

import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from pbem.cli.examples import write_examples
from pbem.cli.launch import run_tick
from pbem.cli.terminal import choose, write_own_file
from pbem.cli.verify import verify_games
from pbem.engine.app import App
from pbem.engine.games import open_game
from pbem.errors import BadInput, Refusal
from pbem.match.view import exported
from pbem.render.export import replay_page
from pbem.server import backup as backups
from pbem.server import daemon
from pbem.server.restore import restore as restore_backup
from pbem.server.restore.losses import NewerPlay
from pbem.server.server import Server
from pbem.server.transact import transact
from pbem.text.spelling import not_one_of
from pbem.text.times import seconds

Text = str | None


def demo(
    ruleset: Annotated[str, typer.Argument(help="desert, timbuktu or any other.")] = "desert",
    play: Annotated[bool, typer.Option("--play", help="Take a seat yourself.")] = False,
    web: Annotated[bool, typer.Option("--web", help="Take a seat, in your browser.")] = False,
    players: Annotated[
        int | None, typer.Option(help="How many seats: 3, if the game allows.")
    ] = None,
    option: Annotated[
        list[str] | None, typer.Option(metavar="KEY=VALUE", help="An option of the ruleset.")
    ] = None,
    seed: Annotated[Text, typer.Option(help="Decides the dice.")] = None,
) -> None:
    """Play a whole game on local mailboxes. Needs no settings."""
    from pbem.cli.demo import run_demo

    run_demo(ruleset, play, players, option or [], seed, web)


def init(
    context: typer.Context,
    provider: Annotated[
        Text,
        typer.Option(
            help="gmail, fastmail, icloud, microsoft, yahoo, gmx, web.de, proton, postfix, other "
            "or local."
        ),
    ] = None,
    address: Annotated[Text, typer.Option(help="The mailbox that the server uses.")] = None,
    gm: Annotated[list[str] | None, typer.Option(help="A GM's own address. Repeatable.")] = None,
    imap: Annotated[Text, typer.Option(metavar="HOST[:PORT]", help="The server to read.")] = None,
    smtp: Annotated[
        Text, typer.Option(metavar="HOST[:PORT]", help="The server to send by.")
    ] = None,
    imap_security: Annotated[Text, typer.Option(help="tls, starttls or none.")] = None,
    smtp_security: Annotated[Text, typer.Option(help="tls, starttls or none.")] = None,
    user: Annotated[Text, typer.Option(help="The login, if not the address.")] = None,
    password_env: Annotated[Text, typer.Option(help="A variable with the password.")] = None,
    password_command: Annotated[Text, typer.Option(help="Prints the password.")] = None,
    token_command: Annotated[Text, typer.Option(help="Prints an OAuth 2 token.")] = None,
    ca_file: Annotated[Text, typer.Option(help="A private authority to trust.")] = None,
    inbox: Annotated[Text, typer.Option(help="For postfix, if not ~/Maildir.")] = None,
    relay: Annotated[
        Text, typer.Option(help="Send by ses, postmark, mailgun or mailgun-eu.")
    ] = None,
    relay_region: Annotated[Text, typer.Option(help="For ses, such as eu-west-1.")] = None,
    relay_user: Annotated[Text, typer.Option(help="The relay's login.")] = None,
    relay_password_env: Annotated[Text, typer.Option(help="A variable with its password.")] = None,
    relay_password_command: Annotated[Text, typer.Option(help="Prints its password.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace existing settings.")] = False,
) -> None:
    """Write the settings for a mail provider, from prompts or flags."""
    from pbem.cli.init import Flags, RelayFlags, write_settings

    def given(**secrets: Text) -> dict[str, str]:
        return {key: value for key, value in secrets.items() if value}

    relay_secrets = given(password_env=relay_password_env, password_command=relay_password_command)
    flags = Flags(
        provider=provider,
        address=address,
        gms=gm or [],
        servers={"imap": imap, "smtp": smtp},
        security={"imap": imap_security, "smtp": smtp_security},
        user=user,
        secrets=given(
            password_env=password_env,
            password_command=password_command,
            token_command=token_command,
        ),
        ca_file=ca_file,
        inbox=inbox,
        relay=RelayFlags(relay, relay_region, relay_user, relay_secrets),
    )
    write_settings(context.obj, flags, force)


def examples(context: typer.Context) -> None:
    """Write config.example.yaml and games/examples beside the settings, as `init` does."""
    written = write_examples(context.obj.parent)
    print("\n".join(map(str, written)) or "All are there. To renew one, delete it first.")


def doctor(
    context: typer.Context,
    wait: Annotated[str, typer.Option(help="How long to wait for each probe mail.")] = "30s",
) -> None:
    """Check the set-up, and name the fix for each failure."""
    from pbem.server.doctor import examine

    failed = False
    with closing(Server(context.obj)) as server:
        for finding in examine(server, context.obj, seconds(wait)):
            print(f"{finding.verdict:<5}{finding.topic}: {finding.text}", flush=True)
            failed |= finding.verdict == "FAIL"
    raise typer.Exit(int(failed))


def tick(context: typer.Context) -> None:
    """Make one pass, for cron: fetch, apply, deadlines, send."""
    run_tick(context.obj)


def serve(context: typer.Context) -> None:
    """Answer mail as it arrives, until SIGTERM."""

    with closing(Server(context.obj)) as server:
        daemon.stop_on_signals(server)
        daemon.serve(server)


def web(context: typer.Context) -> None:
    """Serve the club's pages, which only read, until SIGTERM. Runs beside `tick` or `serve`."""
    from pbem.cli.web import run_web

    run_web(context.obj)


def site(
    context: typer.Context, folder: Annotated[Path, typer.Argument(help="Where the pages go.")]
) -> None:
    """Write the public pages as static files."""
    from pbem.cli.web import run_site

    run_site(context.obj, folder)


def verify(
    context: typer.Context,
    name: Annotated[Text, typer.Argument(help="A game or a game file; all games if none.")] = None,
) -> None:
    """Replay games against their stored state and their published hash."""

    if not verify_games(context.obj, name):
        raise typer.Exit(1)


def export(
    context: typer.Context,
    name: Annotated[str, typer.Argument(help="The game.")],
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="NAME.FORMAT by default.")
    ] = None,
    format: Annotated[
        str,
        typer.Option("--format", metavar="FORMAT", help="html, or the game's own, such as pgn."),
    ] = "html",
) -> None:
    """Write one HTML page that steps through a game, or a file for other programs."""

    with closing(App(context.obj)) as app:
        match = transact(app, lambda tx: open_game(tx, name))
        if (format := format.lower()) not in (formats := ("html", *match.rules.export_formats)):
            raise BadInput(not_one_of("format", format, formats))
        is_page = format == "html"
        text = (
            replay_page(app.templates, match, app.settings.language)
            if is_page
            else exported(match, format)
        )
        write_own_file(app.store, output or Path(f"{match.game.name}.{format}"), text.encode())


def backup(context: typer.Context, file: Path) -> None:
    """Write the database and every game to FILE. The server may be running."""

    with closing(App(context.obj)) as app:
        backups.backup(app, file)
    print(f"Wrote {file}.", file=sys.stderr)


def restore(
    context: typer.Context,
    file: Path,
    keep_newer: Annotated[
        bool | None,
        typer.Option(
            "--keep-newer/--discard-newer",
            help="What becomes of play that the backup lacks. Without either, you are asked, and "
            "a script is refused.",
            show_default=False,
        ),
    ] = None,
) -> None:
    """Replace the database and the games by a backup. The server may be running."""

    if file.is_dir():
        raise Refusal(f"{file} is a folder, not a backup.")
    agreed = None
    while True:  # Play goes on while the GM thinks, so an answer can be outdated.
        try:
            with closing(App(context.obj, repairing=True)) as app:
                lines, before = restore_backup(app, file, keep_newer, agreed)
            break
        except NewerPlay as newer:
            if not (sys.stdin and sys.stdin.isatty()):
                raise
            print(newer.listing, file=sys.stderr)
            answer = choose("What is to become of it?", ("keep", "discard", "cancel"))
            if answer == "cancel":
                raise Refusal("Nothing changed.") from None
            keep_newer, agreed = (True, None) if answer == "keep" else (None, newer.losses)
    kept = f" The server as it was is kept in {before}." if before else ""
    print(*lines, f"Restored {file}.{kept}", sep="\n", file=sys.stderr)


def add_commands(app: typer.Typer) -> None:
    groups: dict[str, tuple[Callable[..., None], ...]] = {
        "Set up": (demo, init, examples, doctor),
        "Run the server": (tick, serve, web),
        "Records": (verify, export, site, backup, restore),
    }
    for group, functions in groups.items():
        for function in functions:
            app.command(rich_help_panel=group)(function)
