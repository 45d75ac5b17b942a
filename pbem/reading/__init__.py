"""What a mail means, as a pure function of its text and its scene.

A turn is played at once only if every typed word is accounted for. `accounting.py` holds that rule,
and `whole.py` is the place to start. docs/mail-commands.md describes the result.
"""

import pbem.features  # noqa: F401 (It declares the commands that mails are searched for.)
from pbem.reading.whole import read, read_lines

__all__ = ["read", "read_lines"]
