"""What a mail means, as a pure function of its text and its scene. See docs/conversation.md."""

from pbem.reading.whole import read

__all__ = ["read"]
