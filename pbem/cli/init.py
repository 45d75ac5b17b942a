"""`pbem init`: settings from a provider's preset. At a terminal, a wrong answer is asked again."""

import os
import re
import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import typer

from pbem.cli.presets import PRESETS, Preset, preset_for
from pbem.disk import replace_file
from pbem.errors import BadInput, Refusal
from pbem.settings import load_settings
from pbem.shell import with_full_path
from pbem.text import names
from pbem.text.spelling import not_one_of
from pbem.text.yaml_write import flow

_SECURITIES = ("tls", "starttls", "none")

T = TypeVar("T")


class Flags(NamedTuple):
    provider: str | None
    address: str | None
    gms: list[str]
    servers: dict[str, str | None]  # By side: imap and smtp.
    security: dict[str, str | None]
    user: str | None
    secrets: dict[str, str]  # By their keys in the settings.
    ca_file: str | None


def write_settings(path: Path, flags: Flags, force: bool) -> None:
    if path.exists() and not force:
        raise Refusal(f"{path} already exists. Edit it, or give --force to replace it.")
    if len(flags.secrets) > 1:
        given = " and ".join(f"--{key.replace('_', '-')}" for key in flags.secrets)
        raise BadInput(f"Give only one of {given}.")
    provider = _ask(
        flags.provider or ("other" if any(flags.servers.values()) else None),
        "--provider",
        f"The provider ({', '.join(PRESETS)})",
        partial(_one_of, "provider", PRESETS),
    )
    question = "The address of the server's own mailbox"
    address = _ask(flags.address, "--address", question, names.address)
    gms = [
        _ask(gm, "--gm", "Your own address, as the GM", partial(_gm, address))
        for gm in flags.gms or ([""] if sys.stdin.isatty() else [])
    ]
    preset = preset_for(provider, address)
    accounts = {} if provider == "local" else _accounts(flags, preset, address)
    settings: dict[str, object] = {"address": address, "gms": gms, **accounts}
    if not preset.plus_addressing:
        settings["plus_addressing"] = False
    if preset.authserv_id:
        settings["authserv_id"] = preset.authserv_id
    limits = {"per_minute": preset.per_minute, "per_day": preset.per_day}
    if any(limits.values()):
        settings["limits"] = {key: value for key, value in limits.items() if value}
    question = "Another file to write the settings to"
    path = _ask(str(path), "--config", question, partial(_write, settings, path))
    reminders = _reminders(preset, accounts.get("imap", {}))
    print(f"Wrote {path}.", *reminders, "Next, run: pbem doctor", file=sys.stderr)


def _reminders(preset: Preset, account: dict[str, object]) -> Iterator[str]:
    if variable := account.get("password_env"):
        yield f"Put the mailbox's password in ${variable}."
    if preset.own_certificate and "ca_file" not in account:
        yield "Export the server's certificate, and name that file as ca_file in the settings."
    if preset.reminder:
        yield preset.reminder


def _ask(given: str | None, flag: str, question: str, read: Callable[[str], T]) -> T:
    """Read the flag's value, or else an answer. At a terminal, ask until `read` accepts one."""
    while True:
        if not given and not sys.stdin.isatty():
            raise BadInput(f"Give {flag}: {question[0].lower()}{question[1:]}.")
        try:
            return read(given or str(typer.prompt(question, err=True)).strip())
        except BadInput as error:
            if not sys.stdin.isatty():
                raise BadInput(f"{flag}: {error}") from None
            print(error, file=sys.stderr)
            given = None


def _accounts(flags: Flags, preset: Preset, address: str) -> dict[str, dict[str, object]]:
    accounts = {}
    for side, given in flags.servers.items():
        question = f"The {side.upper()} server, as HOST or HOST:PORT"
        account = accounts[side] = _ask(
            given or getattr(preset, side), f"--{side}", question, _server
        )
        if security := flags.security[side] or preset.security:
            question = f"The {side.upper()} server's security ({', '.join(_SECURITIES)})"
            read = partial(_one_of, "security", _SECURITIES)
            account["security"] = _ask(security, f"--{side}-security", question, read)
        is_short = side == "imap" and preset.short_imap_user
        account["user"] = flags.user or (address.partition("@")[0] if is_short else address)
    login = {
        key: with_full_path(value) if key.endswith("_command") else value
        for key, value in (flags.secrets or _secret(preset)).items()
    }
    if flags.ca_file or (preset.own_certificate and sys.stdin.isatty()):
        question = 'The certificate to trust, such as the cert.pem of Proton Bridge, or "none"'
        if certificate := _ask(flags.ca_file, "--ca-file", question, _certificate):
            login["ca_file"] = certificate
    return {side: account | login for side, account in accounts.items()}


def _secret(preset: Preset) -> dict[str, str]:
    if preset.oauth_only:
        question = "A command that prints an OAuth 2 token, as Microsoft takes no password"
        return {"token_command": _ask(None, "--token-command", question, _not_empty)}
    if sys.stdin.isatty():
        question = "The mailbox's app password (leave it empty to use $PBEM_PASSWORD)"
        if typed := typer.prompt(question, "", hide_input=True, show_default=False, err=True):
            return {"password": typed}
    return {"password_env": "PBEM_PASSWORD"}


def _not_empty(text: str) -> str:
    if not text:
        raise BadInput("The answer is empty.")
    return text


def _one_of(what: str, choices: Collection[str], text: str) -> str:
    if text.lower() not in choices:
        raise BadInput(not_one_of(what, text, choices))
    return text.lower()


def _gm(own_address: str, text: str) -> str:
    if (address := names.address(text)) == own_address:
        raise BadInput("A GM needs an address other than the server's own.")
    return address


def _server(text: str) -> dict[str, object]:
    found = re.fullmatch(r"([^\s/@:]+)(?::([0-9]{1,5}))?", text)
    if not found or not 0 < int(found[2] or 1) < 2**16:
        raise BadInput(f'"{text}" is not HOST or HOST:PORT, with a port from 1 to 65535.')
    return {"host": found[1], "port": int(found[2])} if found[2] else {"host": found[1]}


def _certificate(text: str) -> str | None:
    if text.lower() == "none":
        return None
    file = Path(os.path.expanduser(text)).absolute()  # noqa: PTH111
    if not os.path.isfile(file):  # noqa: PTH113
        raise BadInput(f"There is no file {file}.")
    return str(file)


def _write(settings: dict[str, object], first_choice: Path, name: str) -> Path:
    path = Path(name)
    if path != first_choice and os.path.lexists(path):
        raise BadInput(f"{path} already exists.")
    lines = ["# Settings of pbem. config.example.yaml explains every key."]
    for key, value in settings.items():
        if isinstance(value, dict):
            lines += [f"{key}:", *(f"  {name}: {flow(item)}" for name, item in value.items())]
        else:
            lines.append(f"{key}: {flow(value)}")
    draft = Path(f"{path}.{os.urandom(4).hex()}.new")
    try:
        path.absolute().parent.mkdir(parents=True, exist_ok=True)
        replace_file(draft, "\n".join([*lines, ""]).encode())
        load_settings(draft)
        draft.replace(path)
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()
    return path
