"""What a mail means, as a pure function of its text and its scene.

A turn is played at once only if every typed word is accounted for. `accounting.py` holds that rule,
and `whole.py` is the place to start. docs/mail-commands.md describes the result.
"""

from pbem.reading.whole import read

__all__ = ["read"]
