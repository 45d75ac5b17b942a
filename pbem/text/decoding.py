"""Turning a file that someone has saved into text."""

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]


def decoded(data: bytes) -> str | None:
    """The file's text, or None if it is none."""
    from charset_normalizer import from_bytes

    # A map or a table is as disorderly as the library expects a wrong decoding to be.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False, threshold=99)
    # Its own ranking can prefer Windows-1252 for a short text that is valid UTF-8.
    return str(min(readings, key=lambda each: each.encoding != "utf_8")) if readings else None
