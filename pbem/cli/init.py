"""`pbem init`: settings from a provider's preset. At a terminal, a wrong answer is asked again."""

import os
import re
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import typer

from pbem.cli.examples import write_examples
from pbem.cli.presets import PRESETS, RELAYS, Preset, preset_for
from pbem.disk import replace_file
from pbem.errors import BadInput, Refusal
from pbem.settings import LOOPBACK, load_settings
from pbem.shell import with_full_path
from pbem.text import names
from pbem.text.spelling import not_one_of
from pbem.text.yaml_write import flow

_SECURITIES = ("tls", "starttls", "none")

T = TypeVar("T")
Accounts = dict[str, dict[str, object]]  # By side: imap and smtp.


class Flags(NamedTuple):
    provider: str | None
    address: str | None
    gms: list[str]
    servers: dict[str, str | None]  # By side: imap and smtp.
    security: dict[str, str | None]
    user: str | None
    secrets: dict[str, str]  # By their keys in the settings.
    ca_file: str | None
    inbox: str | None
    relay: "RelayFlags"


class RelayFlags(NamedTuple):
    name: str | None
    region: str | None
    user: str | None
    secrets: dict[str, str]


def write_settings(path: Path, flags: Flags, force: bool) -> None:
    if path.exists() and not force:
        raise Refusal(f"{path} already exists. Edit it, or give --force to replace it.")
    for prefix, secrets in (("--", flags.secrets), ("--relay-", flags.relay.secrets)):
        if len(secrets) > 1:
            raise BadInput(f"Give only one of {' and '.join(_flags(prefix, secrets))}.")
    provider = _ask(
        flags.provider
        or (
            "other"
            if flags.servers["imap"] or (flags.servers["smtp"] and not flags.relay.name)
            else None
        ),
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
    accounts = _accounts(flags, preset, address)
    if flags.relay.name:
        accounts["smtp"] = _relay(flags)
    _name_unused(flags, accounts)
    settings: dict[str, object] = {"address": address, "gms": gms, **accounts}
    if "imap" not in accounts and (inbox := flags.inbox or preset.inbox):
        settings["inbox"] = inbox if inbox.startswith("~") else str(Path(inbox).absolute())
    if not preset.plus_addressing:
        settings["plus_addressing"] = False
    if preset.authserv_id:
        settings["authserv_id"] = preset.authserv_id
    limits = {"per_minute": preset.per_minute, "per_day": preset.per_day}
    if any(limits.values()) and not flags.relay.name:
        settings["limits"] = {key: value for key, value in limits.items() if value}
    question = "Another file to write the settings to"
    path = _ask(str(path), "--config", question, partial(_write, settings, path))
    with suppress(OSError):  # The settings are what matters, and `pbem examples` says the cause.
        write_examples(path.parent)
    reminders = _reminders(preset, accounts, address if flags.relay.name else None)
    print(f"Wrote {path}.", *reminders, "Next, run: pbem doctor", file=sys.stderr)


def _flags(prefix: str, keys: Iterable[str]) -> list[str]:
    return [prefix + key.replace("_", "-") for key in keys]


def _name_unused(flags: Flags, accounts: Accounts) -> None:
    """Name each flag that the settings have no place for. One about the route is refused."""
    relay, unused = flags.relay, []
    given = {"region": relay.region, "user": relay.user, **relay.secrets}
    if not relay.name and (stray := _flags("--relay-", filter(given.get, given))):
        raise BadInput(f"{stray[0]} has no use without --relay.")
    if not accounts.keys() - ({"smtp"} if relay.name else set()):
        given = {
            "user": flags.user,
            **flags.secrets,
            "ca_file": None if accounts else flags.ca_file,
        }
        unused += [(flag, "--imap or --smtp") for flag in _flags("--", filter(given.get, given))]
    lacking = (side for side, value in flags.security.items() if value and side not in accounts)
    unused += [(f"--{side}-security", f"--{side}") for side in lacking]
    for flag, needed in unused:
        print(f"{flag} has no use without {needed}, and is left out.", file=sys.stderr)
    if flags.inbox and "imap" in accounts:
        raise BadInput("--inbox takes the place of IMAP, so it needs --provider postfix or local.")


def _reminders(preset: Preset, accounts: Accounts, relayed: str | None) -> Iterator[str]:
    """`relayed` is our address, if a relay sends for it."""
    account = accounts.get("imap") or ({} if relayed else accounts.get("smtp", {}))
    if variable := account.get("password_env"):
        yield f"Put the mailbox's password in ${variable}."
    if relayed:
        if variable := accounts["smtp"].get("password_env"):
            yield f"Put the relay's password in ${variable}."
        yield f"Mail leaves through {accounts['smtp']['host']}."
        yield f"Verify the domain {relayed.rpartition('@')[2]} there. It must be your own."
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


def _accounts(flags: Flags, preset: Preset, address: str) -> Accounts:
    """The mailbox's own servers. With a relay, that is only the one for reading."""
    accounts = {}
    for side, given in flags.servers.items():
        server = given or getattr(preset, side)
        if (side == "smtp" and flags.relay.name) or (preset.is_own and not server):
            continue
        question = f"The {side.upper()} server, as HOST or HOST:PORT"
        account = accounts[side] = _ask(server, f"--{side}", question, _server)
        # An own server may do without TLS only on this machine.
        is_exposed = preset.security == "none" and account["host"] not in LOOPBACK
        account |= _security(flags, side, None if is_exposed else preset.security)
        if side == "imap" or flags.user or flags.secrets or not preset.is_own:
            is_short = side == "imap" and preset.short_imap_user
            account["user"] = flags.user or (address.partition("@")[0] if is_short else address)
        if side == "imap" and preset.processed:
            account["processed"] = preset.processed
    with_login = [account for account in accounts.values() if "user" in account]
    login = _stored(flags.secrets or _secret(preset)) if with_login else {}
    for account in with_login:
        account |= login
    trust = _trust(flags, preset.own_certificate and sys.stdin.isatty()) if accounts else {}
    return {side: account | trust for side, account in accounts.items()}


def _relay(flags: Flags) -> dict[str, object]:
    given, question = flags.relay, f"The relay ({', '.join(RELAYS)})"
    relay = RELAYS[_ask(given.name, "--relay", question, partial(_one_of, "relay", RELAYS))]
    server = flags.servers["smtp"] or f"{relay.host}:587"
    if "{}" in server:
        question = "The region of your SES account, such as eu-west-1"
        server = server.format(_ask(given.region, "--relay-region", question, _region))
    elif given.region:
        raise BadInput("--relay-region is only for ses. Mailgun in Europe is --relay mailgun-eu.")
    account = _ask(server, "--smtp", "The SMTP server, as HOST or HOST:PORT", _server)
    account["user"] = _ask(given.user, "--relay-user", f"The relay's {relay.user}", _not_empty)
    secret = given.secrets or _password(f"The relay's {relay.password}", "PBEM_RELAY_PASSWORD")
    account |= _security(flags, "smtp", None)
    if account.get("security") == "none" and account["host"] not in LOOPBACK:
        raise BadInput("--smtp-security none would send the relay's password unencrypted.")
    return account | _stored(secret) | _trust(flags, False)


def _security(flags: Flags, side: str, usual: str | None) -> dict[str, str]:
    if not (security := flags.security[side] or usual):
        return {}
    question = f"The {side.upper()} server's security ({', '.join(_SECURITIES)})"
    read = partial(_one_of, "security", _SECURITIES)
    return {"security": _ask(security, f"--{side}-security", question, read)}


def _stored(secrets: dict[str, str]) -> dict[str, str]:
    if not re.fullmatch(r"[A-Za-z_]\w*", secrets.get("password_env", "NONE")):
        raise BadInput("A flag that ends in -env takes a variable's name, and not the password.")
    return {
        key: with_full_path(value) if key.endswith("_command") else value
        for key, value in secrets.items()
    }


def _trust(flags: Flags, asks: bool) -> dict[str, str]:
    question = 'The certificate to trust, such as the cert.pem of Proton Bridge, or "none"'
    file = (flags.ca_file or asks) and _ask(flags.ca_file, "--ca-file", question, _certificate)
    return {"ca_file": file} if file else {}


def _secret(preset: Preset) -> dict[str, str]:
    if preset.oauth_only:
        question = "A command that prints an OAuth 2 token, as Microsoft takes no password"
        return {"token_command": _ask(None, "--token-command", question, _not_empty)}
    return _password("The mailbox's app password", "PBEM_PASSWORD")


def _password(what: str, variable: str) -> dict[str, str]:
    if sys.stdin.isatty():
        question = f"{what} (leave it empty to use ${variable})"
        if typed := typer.prompt(question, "", hide_input=True, show_default=False, err=True):
            return {"password": typed}
    return {"password_env": variable}


def _region(text: str) -> str:
    if not re.fullmatch(r"[a-z]+(-[a-z]+)+-[0-9]", text.lower()):
        raise BadInput(f'"{text}" is not a region, such as eu-west-1.')
    return text.lower()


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
