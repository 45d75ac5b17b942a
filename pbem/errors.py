"""The failures that users are told about. Each message is complete and names the cause."""


class PbemError(Exception):
    """A failure that needs no traceback."""

    exit_status = 1


class Refusal(PbemError):
    """The request cannot be met, and nothing was changed."""


class BadInput(Refusal):
    """Settings, a file or an argument are wrong in themselves."""

    exit_status = 2


class TryLater(PbemError):
    """A mail server or the disk is in the way. Nothing is lost."""

    exit_status = 75
