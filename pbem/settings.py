"""The settings file. config.example.yaml explains each key."""

import os
import re
import subprocess
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct, structs

from pbem.errors import BadInput, TryLater
from pbem.shell import explain_status
from pbem.text import names, times
from pbem.text.yaml_read import BadValue, checked_by, read_file

_SECRETS = ("password", "password_env", "password_command", "token_command")
_COMMAND_TIMEOUT = 60
_WEBHOOK_RELAYS = (".postmarkapp.com", ".mailgun.org")
LOOPBACK = ("127.0.0.1", "localhost", "::1")
USUAL_DEADLINE = "3d"  # Unless there is a time bank.


def _admitted(text: str) -> str:
    word = text.strip().lower()
    if word in ("invited", "anyone") or (word.startswith("@") and names.as_address("a" + word)):
        return word
    if "@" not in word:
        raise BadInput(f'"{text}" is not "invited", "anyone", an address or an @domain.')
    return names.address(text)


def _above_zero(text: str) -> None:
    if not times.seconds(text):
        raise BadInput("The duration must be above zero.")


def _language(text: str) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}", text):
        raise BadInput(f'"{text}" is not a language code of two or three letters, such as en.')
    return text.lower()


def _authserv_id(text: str) -> str:
    """A version may follow the id, as it does in the header."""
    if not (found := re.fullmatch(r"([*./-]*+\w[\w*./-]*+)(?: \d++)?", text, re.ASCII)):
        raise BadInput(
            f'"{text}" is not a server\'s id. Give the name with which your provider begins the '
            "Authentication-Results header, such as mx.google.com."
        )
    return found[1].lower()


Address = Annotated[str, checked_by(names.address)]
Duration = Annotated[str, checked_by(times.seconds)]
Interval = Annotated[str, checked_by(_above_zero)]
Positive = Annotated[int, Meta(ge=1)]
Volume = Literal["all", "turn", "digest", "daily"]  # How much mail a person gets.


class Account(Struct, frozen=True, kw_only=True):
    """One mail server, and how to log in to it."""

    host: str
    port: Annotated[int, Meta(ge=1, le=65535)] | None = None
    security: Literal["tls", "starttls", "none"] | None = None
    user: str | None = None
    password: str | None = None
    password_env: str | None = None
    password_command: str | None = None
    token_command: str | None = None
    ca_file: str | None = None
    timeout: Interval = "30s"

    def __post_init__(self) -> None:
        if len(given := self.secret_keys()) > 1:
            raise BadValue(f"give only one of {' and '.join(given)}", given[1])
        if self.user and not given:
            raise BadValue(f"a user needs one of {', '.join(_SECRETS)}", "user")
        if not self.host or any(char in self.host for char in " /@") or self.host.count(":") == 1:
            raise BadValue("give only the host's name; the port has its own key", "host")

    def __repr__(self) -> str:
        return f"{self.host}:{self.port}"

    def secret_keys(self) -> list[str]:
        return [key for key in _SECRETS if getattr(self, key) is not None]

    def secret(self) -> str:
        """The password or OAuth token. A command is run each time, so tokens stay fresh."""
        if self.password is not None:
            return self.password
        if self.password_env is not None:
            if not os.environ.get(self.password_env):
                raise BadInput(f"password_env: the variable {self.password_env} is not set.")
            return os.environ[self.password_env]
        return _first_line(self.secret_keys()[0], self.password_command or self.token_command or "")


def _first_line(key: str, command: str) -> str:
    try:
        done = subprocess.run(
            command,
            shell=True,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_COMMAND_TIMEOUT,
        )
    except subprocess.TimeoutExpired:
        raise TryLater(f"{key} gave no answer in {_COMMAND_TIMEOUT} seconds.") from None
    # The command's output stays out of the message, since it may hold the secret.
    if done.returncode:
        raise TryLater(f"{key} {explain_status(done.returncode)}")
    if not done.stdout.strip():
        raise TryLater(f"{key} printed nothing. Run it by hand to see why.")
    return done.stdout.decode(errors="replace").strip("\r\n").splitlines()[0]


class ImapAccount(Account, frozen=True, kw_only=True):
    folder: str = "INBOX"
    processed: str = "Processed"
    junk: tuple[str, ...] | None = None  # None: find the spam folders.

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.secret_keys():
            raise BadValue(f"give one of {', '.join(_SECRETS)}")
        if self.folder.lower() == self.processed.lower():
            raise BadValue("this must differ from the folder that is read", "processed")
        if {self.folder.lower(), self.processed.lower()} & {n.lower() for n in self.junk or ()}:
            raise BadValue("a spam folder must differ from folder and processed", "junk")


class Limits(Struct, frozen=True):
    per_minute: Positive | None = None
    per_day: Positive | None = None
    answers_per_hour: Positive = 30
    mail_mb: Annotated[int, Meta(ge=1, le=500)] = 40


def _host_and_port(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(?:([A-Za-z0-9.-]+)|\[([0-9A-Fa-f:.]+)\]):([0-9]{1,5})", text)
    if not found or not 0 < int(found[3]) <= 65535:
        raise BadInput(f'"{text}" is not a host and a port, such as 127.0.0.1:8080.')
    return found[1] or found[2], int(found[3])


def _site(text: str) -> str:
    host = r"(?:[A-Za-z0-9.-]+|\[[0-9A-Fa-f:.]+\])(?::[0-9]{1,5})?"
    if not re.fullmatch(rf"(?i:https?)://{host}(?:/[\w.~%/-]*)?", text, re.ASCII):
        raise BadInput(
            f'"{text}" is not a site\'s address, such as https://games.example.org. '
            "It is in ASCII, and has no login, ? or #."
        )
    return text.rstrip("/")


class Web(Struct, frozen=True):
    listen: Annotated[str, checked_by(_host_and_port)] = "127.0.0.1:8080"
    url: Annotated[str, checked_by(_site)] | None = None

    def __post_init__(self) -> None:
        if self.url is None and self.listen.startswith(("0.0.0.0:", "[::]:")):
            raise BadValue("no link can lead to this address, so give url too", "listen")

    @property
    def socket(self) -> tuple[str, int]:
        return _host_and_port(self.listen)

    @property
    def base(self) -> str:
        """What every link in a mail begins with."""
        return self.url or f"http://{self.listen}"


class Backups(Struct, frozen=True):
    dir: str = "backups"
    keep: Annotated[int, Meta(ge=0)] = 7


class Settings(Struct, frozen=True, kw_only=True):
    address: Address
    name: Annotated[str, checked_by(names.player_name)] = "pbem"
    gms: tuple[Address, ...] = ()
    open_to: tuple[Annotated[str, checked_by(_admitted)], ...] = ("invited",)
    games_dir: str = "games"
    data_dir: str = "data"
    boards_dir: str = "boards"
    templates_dir: str | None = None
    maildir: str | None = None
    inbox: str | None = None
    imap: ImapAccount | None = None
    smtp: Account | None = None
    ca_file: str | None = None
    plus_addressing: bool = True
    bounces_by_mail: bool | None = None  # None: it depends on the SMTP server.
    authserv_id: Annotated[str, checked_by(_authserv_id)] | None = None
    alert_command: str | None = None
    language: Annotated[str, checked_by(_language)] = "en"
    pictures: bool = True
    mail: Volume = "all"
    timezone: Annotated[str, checked_by(times.zone_named)] = "UTC"
    deadline: Annotated[str, checked_by(times.time_limit)] | None = None
    bank: Annotated[str, checked_by(times.time_limit)] | None = None
    increment: Duration | None = None
    grace: Duration = "1d"
    on_timeout: Literal["auto", "bot", "forfeit", "wait"] = "auto"
    vacation: Duration = "30d"
    outage: Interval = "2h"
    poll: Interval = "60s"
    retention: Interval = "14d"
    limits: Limits = Limits()
    backups: Backups = Backups()
    web: Web | None = None

    def __post_init__(self) -> None:
        if self.address in self.gms:
            raise BadValue("a GM needs an address other than the server's own", "gms")
        if self.increment and not times.time_limit(self.bank or "none"):
            raise BadValue("an increment needs a bank to go into", "increment")

    @property
    def hears_of_bounces(self) -> bool:
        if self.bounces_by_mail is not None:
            return self.bounces_by_mail
        return not (self.smtp and self.smtp.host.lower().rstrip(".").endswith(_WEBHOOK_RELAYS))


def load_settings(path: Path) -> Settings:
    """Read the file, with every path made absolute and every port and security filled in."""
    if not path.exists():
        raise BadInput(f"{path}: there is no such settings file. `pbem init` writes one.")
    given = read_file(path, Settings)

    def beside(name: str) -> str:
        return str(path.absolute().parent / os.path.expanduser(name))  # noqa: PTH111

    def complete(account: Account | None, ports: dict[str, int], usual: str) -> Account | None:
        if account is None:
            return None
        by_port = {ports["tls"]: "tls", ports["starttls"]: "starttls", 25: "starttls"}
        security = account.security or by_port.get(account.port or 0, usual)
        authority = account.ca_file or given.ca_file
        if authority and not Path(beside(authority)).is_file():
            raise BadInput(f"{path}: ca_file: there is no file {beside(authority)}.")
        return structs.replace(
            account,
            security=security,
            port=account.port or ports[security],
            user=(account.user or given.address) if account.secret_keys() else None,
            ca_file=authority and beside(authority),
        )

    return structs.replace(
        given,
        games_dir=beside(given.games_dir),
        data_dir=beside(given.data_dir),
        boards_dir=beside(given.boards_dir),
        backups=structs.replace(given.backups, dir=beside(given.backups.dir)),
        templates_dir=given.templates_dir and beside(given.templates_dir),
        maildir=beside(given.maildir or f"{given.data_dir}/mail"),
        inbox=given.inbox and beside(given.inbox),
        imap=complete(given.imap, {"tls": 993, "starttls": 143, "none": 143}, "tls"),
        smtp=complete(given.smtp, {"tls": 465, "starttls": 587, "none": 25}, "starttls"),
    )
