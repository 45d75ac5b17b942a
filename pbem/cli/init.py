"""`pbem init`: settings from a provider's preset."""

import sys
from pathlib import Path
from typing import NamedTuple

import typer

from pbem.disk import replace_file
from pbem.errors import BadInput, Refusal
from pbem.settings import load_settings
from pbem.text import names
from pbem.text.spelling import not_one_of
from pbem.text.yaml_write import flow


class Preset(NamedTuple):
    imap: str = ""
    smtp: str = ""
    per_day: int | None = None  # A little under the provider's quota.
    per_minute: int | None = None
    oauth_only: bool = False


PRESETS = {
    "gmail": Preset("imap.gmail.com:993", "smtp.gmail.com:587", 450),
    "fastmail": Preset("imap.fastmail.com:993", "smtp.fastmail.com:465", 4000),
    "icloud": Preset("imap.mail.me.com:993", "smtp.mail.me.com:587", 900),
    "microsoft": Preset(
        "outlook.office365.com:993", "smtp.office365.com:587", 9000, 30, oauth_only=True
    ),
    "other": Preset(),
    "local": Preset(),
}
_OUTLOOK_COM = Preset(
    "outlook.office365.com:993", "smtp-mail.outlook.com:587", 270, 30, oauth_only=True
)
_SECRETS = {"password_env", "password_command", "token_command"}


def _ask(given: str | None, flag: str, question: str) -> str:
    if given:
        return given
    if not sys.stdin.isatty():
        raise BadInput(f"Give {flag}: {question[0].lower()}{question[1:]}.")
    return str(typer.prompt(question, err=True)).strip()


def _secret(preset: Preset) -> dict[str, str]:
    if preset.oauth_only:
        question = "A command that prints an OAuth 2 token, as Microsoft takes no password"
        return {"token_command": _ask(None, "--token-command", question)}
    if sys.stdin.isatty():
        question = "The mailbox's app password (leave it empty to use $PBEM_PASSWORD)"
        if typed := typer.prompt(question, "", hide_input=True, show_default=False, err=True):
            return {"password": typed}
    return {"password_env": "PBEM_PASSWORD"}


def write_settings(
    path: Path,
    provider: str | None,
    address: str | None,
    gms: list[str],
    servers: dict[str, str | None],
    login: dict[str, str],
    force: bool,
) -> None:
    if path.exists() and not force:
        raise Refusal(f"{path} already exists. Edit it, or give --force to replace it.")
    provider = provider or ("other" if any(servers.values()) else None)
    provider = _ask(provider, "--provider", f"The provider ({', '.join(PRESETS)})").lower()
    if provider not in PRESETS:
        raise BadInput(not_one_of("provider", provider, PRESETS))
    address = names.address(_ask(address, "--address", "The address of the server's own mailbox"))
    if not gms and sys.stdin.isatty():
        gms = [_ask(None, "--gm", "Your own address, as the GM")]
    preset, domain = PRESETS[provider], address.rpartition("@")[2]
    if provider == "microsoft" and domain.split(".")[0] in ("outlook", "hotmail", "live", "msn"):
        preset = _OUTLOOK_COM
    settings: dict[str, object] = {"address": address, "gms": [names.address(gm) for gm in gms]}
    if provider != "local":
        hosts = {
            side: _ask(
                given or getattr(preset, side),
                f"--{side}",
                f"The {side.upper()} server, as HOST or HOST:PORT",
            )
            for side, given in servers.items()
        }
        login = login | ({} if _SECRETS & set(login) else _secret(preset))
        for side, server in hosts.items():
            host, _, port = server.partition(":")
            numbered = {"port": int(port) if port.isdecimal() else port} if port else {}
            settings[side] = {"host": host, **numbered, "user": address, **login}
    limits = {"per_minute": preset.per_minute, "per_day": preset.per_day}
    if any(limits.values()):
        settings["limits"] = {key: value for key, value in limits.items() if value}
    _write(path, settings)
    variable = login.get("password_env")
    reminder = f"Put the mailbox's password in ${variable}. " if variable else ""
    print(f"Wrote {path}. {reminder}Next, run: pbem doctor", file=sys.stderr)


def _write(path: Path, settings: dict[str, object]) -> None:
    lines = ["# Settings of pbem. config.example.yaml explains every key."]
    for key, value in settings.items():
        if isinstance(value, dict):
            lines += [f"{key}:", *(f"  {name}: {flow(item)}" for name, item in value.items())]
        else:
            lines.append(f"{key}: {flow(value)}")
    draft = path.with_name(path.name + ".new")
    try:
        path.absolute().parent.mkdir(parents=True, exist_ok=True)
        replace_file(draft, "\n".join([*lines, ""]).encode())
        load_settings(draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
