"""Open the transport that the settings ask for, and import only that one."""

from collections.abc import Callable

from pbem.mail.transport.base import Inbox, Outbox
from pbem.settings import Settings


def open_inbox(settings: Settings) -> Inbox:
    if settings.imap:
        from pbem.mail.transport.imap import ImapInbox

        return ImapInbox(settings)
    from pbem.mail.transport.maildir import MaildirInbox

    return MaildirInbox(settings)


def open_outbox(settings: Settings, is_stopping: Callable[[], bool] = lambda: False) -> Outbox:
    if settings.smtp:
        from pbem.mail.transport.smtp import SmtpOutbox

        return SmtpOutbox(settings, is_stopping)
    from pbem.mail.transport.maildir import MaildirOutbox

    return MaildirOutbox(settings)
