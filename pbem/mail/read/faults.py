"""The limits of reading, and what a sender is told when a mail cannot be read."""

from pbem.text.messages import msg

MOST_DEPTH = 20
MOST_PARTS = 200
MOST_HEADER_BYTES = 128_000  # Of the mail and its parts together.
MOST_TEXT_BYTES = 800_000  # Of one part. Beyond this, only its top and bottom are read.
MOST_ROWS = 20_000  # Lines or HTML tags, with the same effect.
MOST_LINES = 2_000
MOST_CHARACTERS = 200_000
LONGEST_LINE = 10_000  # A longer one is cut, and ends in an ellipsis.

FAULTS = {
    "broken": msg("Your mail's structure could not be read. Please send it again as plain text."),
    "depth": msg(
        "Your mail has parts nested more than {n} deep. Please send it again as plain text.",
        n=MOST_DEPTH,
    ),
    "parts": msg(
        "Your mail has more than {n} parts. Please send it again with fewer attachments.",
        n=MOST_PARTS,
    ),
    "nesting": msg(
        "Your mail has large attachments nested too deep to be searched. "
        "Please send it again without them."
    ),
    "headers": msg(
        "Your mail has more than {n} KB of headers. Please send your orders in a new mail.",
        n=MOST_HEADER_BYTES // 1000,
    ),
    "size": msg(
        "Your mail has more than {size} KB of text, or more than {n} lines or HTML tags. Only its "
        "top and bottom were read, and you typed nothing there. Please send it again with only "
        "your orders.",
        size=MOST_TEXT_BYTES // 1000,
        n=f"{MOST_ROWS:,}",
    ),
    "lines": msg(
        "Your mail has more than {n} lines of its own. Please send it again with only your orders.",
        n=f"{MOST_LINES:,}",
    ),
    "characters": msg(
        "Your mail has more than {n} characters of its own. "
        "Please send it again with only your orders.",
        n=f"{MOST_CHARACTERS:,}",
    ),
    "charset": msg(
        "Your mail's text is in a character set that this server does not know. "
        "Please set your mail program to UTF-8 (Unicode) and send it again."
    ),
    "smime": msg(
        "Your mail is encrypted with S/MIME, and this server has no key to open it. "
        "Please switch off encryption for this address and send it again. You may still sign it."
    ),
    "pgp": msg(
        "Your mail is encrypted with PGP, and this server has no key to open it. "
        "Please switch off encryption for this address and send it again. You may still sign it."
    ),
    "signed": msg(
        "Your mail's text is packed inside an S/MIME signature that could not be opened. "
        "Please send it again without signing it."
    ),
    "tnef": msg(
        "Your mail's text is packed in Outlook's winmail.dat, which this server cannot open. "
        'Please choose "HTML" or "Plain Text" in place of "Rich Text", and send it again.'
    ),
}


class Unreadable(Exception):
    """A limit is passed or the mail is broken. `cause` is a key of `FAULTS`."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause
