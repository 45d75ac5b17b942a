"""A player's mail program, for the demo: it reads and writes the local mailboxes."""

from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid

from pbem.mail.transport.maildir import deliver, mailbox_of
from pbem.server.server import Server
from pbem.server.tick import tick

GAME, YOU = "demo", "you@example.org"


def latest(server: Server, address: str) -> EmailMessage:
    newest = max((mailbox_of(server.settings, address) / "new").iterdir())
    return message_from_bytes(newest.read_bytes(), policy=policy.default)


def text_of(mail: EmailMessage) -> str:
    body = mail.get_body(("plain",))
    return str(body.get_content()).replace("\r\n", "\n") if body else ""


def show(heading: str, mail: EmailMessage) -> None:
    print(f"{f'==== {heading} ':=<72}\nTo: {mail['To']}\nSubject: {mail['Subject']}\n")
    print(text_of(mail))


def write(server: Server, sender: str, subject: str, typed: str) -> None:
    """Send a new mail, and make a pass."""
    _post(server, {"From": sender, "To": server.settings.address, "Subject": subject}, typed)


def reply(server: Server, mail: EmailMessage, typed: str) -> None:
    """Answer a mail, and make a pass."""
    headers = {
        "From": mail["To"],
        "To": mail["Reply-To"],
        "Subject": f"Re: {mail['Subject']}",
        "In-Reply-To": mail["Message-ID"],
    }
    _post(server, headers, "\n> ".join([f"{typed}\n", *text_of(mail).splitlines()]))


def _post(server: Server, headers: dict[str, str], text: str) -> None:
    mail = EmailMessage()
    for name, value in headers.items():
        mail[name] = value
    mail["Date"], mail["Message-ID"] = formatdate(), make_msgid(domain="example.org")
    mail.set_content(text)
    deliver(mailbox_of(server.settings, server.settings.address), mail.as_bytes())
    tick(server)
