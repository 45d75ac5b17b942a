"""Verify TLS for IMAP and SMTP, and explain their failures together with a fix."""

import re
import socket
import ssl
from functools import lru_cache
from pathlib import Path

from pbem.errors import PbemError, TryLater
from pbem.mail.transport.base import LoginRefused
from pbem.settings import Account
from pbem.text.names import one_line

_USUAL_PORTS = {"imap": "tls for 993, starttls for 143", "smtp": "tls for 465, starttls for 587"}
NOT_CONNECTED = "authenticated but not connected"
# The fix for a refused login, by the first pattern found in "PROTOCOL HOST USER: REPLY".
_LOGIN_FIXES = {
    r"5\.7\.139.*basic auth": "Microsoft takes no password. Use token_command.",
    r"5\.7\.139": (
        "Microsoft has SMTP AUTH off by default, even with OAuth. "
        'Have "Authenticated SMTP" switched on for this mailbox.'
    ),
    NOT_CONNECTED: (
        "The token is for another account than user, or lacks the scope IMAP.AccessAsUser.All, "
        "or IMAP is switched off for this mailbox."
    ),
    r": 4\d\d |too many (?:login|simultaneous)": (
        "The server asks us to try later, as it does after many logins. "
        "If this recurs, run `pbem serve` in place of cron, or run cron less often."
    ),
    r"^imap \S+\.(?:gmx\.\w+|web\.de) ": (
        "Switch on POP3/IMAP access in the webmail's settings, where it also goes off after long "
        "disuse. Then check user and password."
    ),
    r"^smtp email-smtp\.": "SES takes SMTP credentials of this region, and not your AWS keys.",
    r"^smtp \S+\.(?:postmarkapp\.com|mailgun\.org) ": (
        "The relay has SMTP credentials of its own, which are not those of its website."
    ),
    r"^imap \S+\.me\.com \S+@": (
        "Set imap.user to the part of the address before the @, and use an app-specific password."
    ),
    r"^\w+ \S+\.gmail\.com ": (
        "Gmail needs an app password, which needs 2-Step Verification and ends when the account's "
        "password changes. With token_command, check that it prints a fresh token."
    ),
}


class Endpoint:
    """One account on one protocol. No message that is made here holds its secret."""

    def __init__(self, protocol: str, account: Account) -> None:
        self._protocol = protocol
        self._account = account
        self._secret = ""
        self._context: ssl.SSLContext | None = None

    def tls_context(self) -> ssl.SSLContext:
        if self._context is None:
            try:
                file = self._account.ca_file
                stamp = file and Path(file).read_bytes(), ssl.get_default_verify_paths()
                self._context = _verifying_context(file, stamp)
            except OSError as error:
                cause = f"ca_file cannot be used ({error}). Give a certificate in PEM form."
                raise TryLater(self.say(cause)) from None
        return self._context

    def secret(self) -> str:
        try:
            self._secret = self._account.secret()
        except PbemError as error:
            raise TryLater(self.say(str(error))) from None
        return self._secret

    def say(self, cause: str) -> str:
        return f"{self._protocol} {self._account.host}:{self._account.port}: {cause}"

    def quote(self, words: object) -> str:
        """Make a server's or library's words safe to show: one short line, without the secret."""
        text = words.decode(errors="replace") if isinstance(words, bytes) else str(words)
        return one_line((text.replace(self._secret, "***") if self._secret else text)[:300])

    def login_refused(self, words: object) -> LoginRefused:
        account, said = self._account, self.quote(words)
        usual = (
            "Check user, and that token_command prints a fresh OAuth token."
            if account.token_command
            else "Check user and password; many providers need an app password or token_command."
        )
        case = f"{self._protocol} {account.host} {account.user}: {said}".lower()
        fix = next((fix for sign, fix in _LOGIN_FIXES.items() if re.search(sign, case)), usual)
        return LoginRefused(self.say(f"the login as {account.user} was refused ({said}). {fix}"))

    def no_starttls(self) -> TryLater:
        cause = "STARTTLS is not offered, so no password was sent."
        return TryLater(self.say(f"{cause} {self._check_security()}"))

    def unreachable(self, error: BaseException) -> TryLater:
        """Explain a failure to connect, by the error at the bottom of the libraries' own."""
        while isinstance(error.__cause__, OSError):
            error = error.__cause__
        words = self.quote(error)
        if isinstance(error, ssl.SSLCertVerificationError):
            cause = (
                f"its certificate is not trusted ({self.quote(error.verify_message)}). "
                "Check host, or set ca_file to the authority that signed it, or to the server's "
                "own certificate if that is self-signed, as Proton Bridge's is."
            )
        elif isinstance(error, ssl.SSLError):
            cause = f"TLS could not be started ({error.reason}). {self._check_security()}"
        elif isinstance(error, socket.gaierror | UnicodeError):
            cause = f"the host's name was not found ({words}). Check host and the network."
        elif isinstance(error, ConnectionRefusedError):
            cause = "the connection was refused. Check host and port, and that the server is up."
        elif isinstance(error, TimeoutError):
            cause = f"timed out after {self._account.timeout}. {self._check_security()}"
        else:
            cause = f"cannot connect ({words}). {self._check_security()}"
        return TryLater(self.say(cause))

    def _check_security(self) -> str:
        usual = _USUAL_PORTS[self._protocol]
        return f"Check the port, and that security: {self._account.security} suits it ({usual})."


@lru_cache(maxsize=2)
def _verifying_context(ca_file: str | None, _stamp: object) -> ssl.SSLContext:
    """Trust the system's authorities, and those in `ca_file`.

    Loading them takes 20 ms, so IMAP and SMTP share the result while `_stamp` stays the same.
    """
    context = ssl.create_default_context()
    if ca_file:
        context.load_verify_locations(ca_file)
    return context
