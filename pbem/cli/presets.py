"""What `init` knows of each mail provider. docs/providers.md describes each one."""

from typing import NamedTuple


class Preset(NamedTuple):
    imap: str = ""
    smtp: str = ""
    per_day: int | None = None  # A little under the provider's quota, where it publishes one.
    per_minute: int | None = None
    authserv_id: str | None = None
    security: str | None = None  # Of both servers, where their ports do not imply it.
    oauth_only: bool = False
    plus_addressing: bool = True
    short_imap_user: bool = False  # The address without its domain.
    own_certificate: bool = False
    processed: str | None = None  # The folder for read mail, if the usual one cannot be made.
    inbox: str | None = None  # A Maildir, in place of IMAP.
    is_own: bool = False  # It is on this machine, and needs neither both servers nor a login.
    reminder: str = ""


_IMAP_SWITCH = "Switch on POP3/IMAP access in the webmail's settings."
_GMX = Preset(
    "imap.gmx.net:993",
    "mail.gmx.net:587",
    authserv_id="gmx.net",
    plus_addressing=False,
    reminder=_IMAP_SWITCH,
)
PRESETS = {
    "gmail": Preset("imap.gmail.com:993", "smtp.gmail.com:587", 450, authserv_id="mx.google.com"),
    "fastmail": Preset(
        "imap.fastmail.com:993", "smtp.fastmail.com:465", 4000, authserv_id="*.messagingengine.com"
    ),
    "icloud": Preset(
        "imap.mail.me.com:993",
        "smtp.mail.me.com:587",
        900,
        authserv_id="dmarc.icloud.com",
        short_imap_user=True,
    ),
    "microsoft": Preset(
        "outlook.office365.com:993",
        "smtp.office365.com:587",
        9000,
        30,
        authserv_id="mx.microsoft.com",
        oauth_only=True,
    ),
    "yahoo": Preset(
        "imap.mail.yahoo.com:993",
        "smtp.mail.yahoo.com:465",
        authserv_id="mta.yahoo.com",
        plus_addressing=False,
    ),
    "gmx": _GMX,
    "web.de": _GMX._replace(imap="imap.web.de:993", smtp="smtp.web.de:587", authserv_id=None),
    "proton": Preset(
        "127.0.0.1:1143",
        "127.0.0.1:1025",
        authserv_id="mail*.protonmail.ch",
        security="starttls",
        plus_addressing=False,  # Bridge drops Reply-To.
        own_certificate=True,
        processed="Folders/Processed",
        reminder="Keep Bridge running; the password is the one that it shows.",
    ),
    "postfix": Preset(
        smtp="127.0.0.1:25",
        security="none",
        inbox="~/Maildir",
        is_own=True,
        reminder="Postfix must report delays: postconf 'delay_warning_time = 1h'",
    ),
    "other": Preset(),
    "local": Preset(is_own=True),
}


class Relay(NamedTuple):
    """A service that only sends, with a login of its own."""

    host: str  # It may have a place for the region.
    user: str  # What it calls the login's two parts.
    password: str


RELAYS = {
    "ses": Relay("email-smtp.{}.amazonaws.com", "SMTP user name", "SMTP password"),
    "postmark": Relay("smtp.postmarkapp.com", "SMTP token's access key", "SMTP token's secret key"),
    "mailgun": Relay("smtp.mailgun.org", "SMTP login for the domain", "SMTP password"),
    "mailgun-eu": Relay("smtp.eu.mailgun.org", "SMTP login for the domain", "SMTP password"),
}


def preset_for(provider: str, address: str) -> Preset:
    """The provider's preset, adjusted where its services differ by the address's domain."""
    preset, domain = PRESETS[provider], address.rpartition("@")[2]
    if provider == "microsoft" and domain.endswith(".onmicrosoft.com"):
        return preset._replace(per_day=90)
    if provider == "microsoft" and domain.split(".")[0] in ("outlook", "hotmail", "live", "msn"):
        return preset._replace(smtp="smtp-mail.outlook.com:587", per_day=270)
    if provider == "gmx" and domain == "web.de":
        return PRESETS["web.de"]
    if provider == "gmx" and domain in ("gmx.com", "gmx.us", "gmx.co.uk", "gmx.fr", "gmx.es"):
        return preset._replace(imap="imap.gmx.com:993", smtp="mail.gmx.com:587")
    return preset
