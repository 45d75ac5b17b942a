"""The content of opaque S/MIME signed-data (RFC 5652). The signature is not checked.

Only the few BER elements on the way to the content are walked, and their number is bounded.
"""

_SIGNED_DATA = bytes.fromhex("06092a864886f70d010702")
_INTEGER, _OCTETS, _OBJECT_ID, _PIECES = 0x02, 0x04, 0x06, 0x24
_SEQUENCE, _SET, _EXPLICIT = 0x30, 0x31, 0xA0
_MOST_ELEMENTS = 100_000


def signed_content(data: bytes) -> bytes | None:
    """The MIME entity that was signed, or None if the data is encrypted, detached or damaged."""
    walk = _Walk(data)
    try:
        walk.enter(_SEQUENCE)
        if not data.startswith(_SIGNED_DATA, walk.position):
            return None
        walk.take(_OBJECT_ID)
        walk.enter(_EXPLICIT)
        walk.enter(_SEQUENCE)
        walk.take(_INTEGER)  # The version.
        walk.take(_SET)  # The digest algorithms.
        walk.enter(_SEQUENCE)
        walk.take(_OBJECT_ID)
        walk.enter(_EXPLICIT)
        return b"".join(walk.take(_OCTETS, _PIECES))
    except (IndexError, ValueError, RecursionError):
        return None


class _Walk:
    def __init__(self, data: bytes) -> None:
        self.position = 0
        self._data = memoryview(data)
        self._count = 0

    def enter(self, *tags: int) -> int | None:
        """Step into the next element. Returns where it ends, or None if a mark will end it."""
        tag, length = self._data[self.position], self._data[self.position + 1]
        self.position += 2
        self._count += 1
        if (tags and tag not in tags) or self._count > _MOST_ELEMENTS:
            raise ValueError
        if length == 0x80:
            return None
        if length > 0x80:
            start, self.position = self.position, self.position + length - 0x80
            length = int.from_bytes(self._data[start : self.position])
        return self.position + length

    def take(self, *tags: int) -> list[memoryview]:
        """Step over the next element. Returns the primitive values in it."""
        is_constructed = self._data[self.position] & 0x20
        end = self.enter(*tags)
        if not is_constructed:
            if end is None or end > len(self._data):
                raise ValueError
            start, self.position = self.position, end
            return [self._data[start:end]]
        values = []
        while self._data[self.position] if end is None else self.position < end:
            values += self.take()
        self.position += 2 if end is None else 0
        return values
