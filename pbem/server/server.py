"""The application together with its mailbox."""

from collections.abc import Callable
from pathlib import Path

from pbem.engine.app import App
from pbem.mail.transport.choice import open_inbox


class Server(App):
    def __init__(self, config: Path, clock: Callable[[], float] | None = None) -> None:
        super().__init__(config, clock)
        for account in (self.settings.imap, self.settings.smtp):
            if account and account.password_env:
                account.secret()  # No retry would set the variable, so refuse at once.
        self.inbox = open_inbox(self.settings)
        self.stopping = False

    def close(self) -> None:
        self.inbox.close()
        super().close()
