"""Quoting a person's own words when they are passed on to someone else."""

import re

from pbem.errors import BadInput
from pbem.text.messages import msg
from pbem.text.names import one_line

LONGEST_MESSAGE = 4000


def paragraphs(text: str) -> list[str]:
    return list(filter(None, map(one_line, re.split(r"\n+", text))))


def quoted(text: str) -> str:
    """Put each paragraph in quotes, so that none passes for our words. Refuses a wrong size."""
    if not 0 < len(text.strip()) <= LONGEST_MESSAGE:
        raise BadInput(msg("A message needs 1 to {n} characters.", n=LONGEST_MESSAGE))
    return "\n\n".join(f'"{paragraph}"' for paragraph in paragraphs(text))
