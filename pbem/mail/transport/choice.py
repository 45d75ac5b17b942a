"""The transport that the settings ask for. Only that one is imported."""

from pbem.mail.transport.base import Inbox, Outbox
from pbem.settings import Settings


def open_inbox(settings: Settings) -> Inbox:
    if settings.imap:
        from pbem.mail.transport.imap import ImapInbox

        return ImapInbox(settings)
    from pbem.mail.transport.maildir import MaildirInbox

    return MaildirInbox(settings)


def open_outbox(settings: Settings) -> Outbox:
    if settings.smtp:
        from pbem.mail.transport.smtp import SmtpOutbox

        return SmtpOutbox(settings)
    from pbem.mail.transport.maildir import MaildirOutbox

    return MaildirOutbox(settings)
