"""The failures that users are told about. Each message is complete and names the cause."""


class PbemError(Exception):
    """A failure that needs no traceback."""

    exit_status = 1

    @property
    def message(self) -> str:
        """The text as it was given. Unlike `str(error)`, it can still be translated."""
        return self.args[0] if len(self.args) == 1 and isinstance(self.args[0], str) else str(self)


class Refusal(PbemError):
    """The request cannot be met, and nothing was changed."""


class Unwelcome(Refusal):
    """The sender has no standing for this. Its text repeats nothing that they wrote."""


class BadInput(Refusal):
    """Settings, a file or an argument are wrong in themselves."""

    exit_status = 2


class Unconfirmed(Refusal):
    """The command at the terminal wants a yes first. The message says what it would do."""

    def __init__(self, effect: str, stops_scripts: bool) -> None:
        super().__init__(effect)
        self.stops_scripts = stops_scripts


class TryLater(PbemError):
    """A mail server or the disk is in the way. Nothing is lost."""

    exit_status = 75
