"""Durations, time zones and moments, as people type and read them."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo, available_timezones

from pbem.errors import BadInput
from pbem.text.spelling import count, nearest

MINUTE, HOUR, DAY = 60, 3600, 86400
_UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
_PART = r"(\d{1,9}(?:\.\d{1,3})?) ?(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?) ?"  # noqa: E501
_LONGEST = 3650 * DAY


def seconds(text: str) -> int:
    """Read `3d`, `1d12h` or `2 weeks`."""
    typed = text.strip().lower()
    if typed == "0":
        return 0
    if not re.fullmatch(f"(?:{_PART})+", typed):
        raise BadInput(
            f'"{text[:40]}" is not a duration. Give a number and a unit (s, m, h or d), '
            "such as 90m, 12h or 3d."
        )
    by_letter = {name[0]: size for name, size in _UNITS.items()}
    total = round(sum(float(n) * by_letter[unit[0]] for n, unit in re.findall(_PART, typed)))
    if total > _LONGEST:
        raise BadInput(f'"{text[:40]}" is too long. The longest duration is 3650d.')
    return total


def time_limit(text: str) -> int | None:
    """Read a turn's time limit: a duration above zero, or `none`."""
    if text.strip().lower() in ("none", "off", "no", "never"):
        return None
    if limit := seconds(text):
        return limit
    raise BadInput('A deadline must be above zero, such as 3d. For no deadline, give "none".')


def span(length: float) -> str:
    """A duration in its two largest units: `2 days 3 hours`."""
    left = max(0, round(length))
    parts: list[str] = []
    for name in ("day", "hour", "minute", "second"):
        number, left = divmod(left, _UNITS[name])
        if number or parts:
            parts.append(count(number, name) if number else "")
    return " ".join(parts[:2]).strip() or "0 days"


def zone_named(text: str) -> str:
    """The IANA name for a zone or its city, typed in any letter case."""
    if text.strip().upper() == "UTC":
        return "UTC"
    try:
        return ZoneInfo(text).key
    except (KeyError, ValueError, OSError):
        zones = sorted(available_timezones())
    known = {zone.rpartition("/")[2].lower(): zone for zone in zones}
    known |= {zone.lower(): zone for zone in zones}
    typed = text.strip().lower().replace(" ", "_")
    if typed in known:
        return known[typed]
    guess = nearest(typed, known)
    hint = f' Did you mean "{known[guess]}"?' if guess else ""
    raise BadInput(
        f'There is no time zone "{text[:40]}".{hint} '
        "Zones have names such as Europe/Berlin, America/New_York or UTC."
    )


def moment(timestamp: float, zone: str) -> str:
    """`Mon 30 Mar 2026 14:00 CEST`."""
    local = datetime.fromtimestamp(timestamp, ZoneInfo(zone))
    return f"{local:%a} {local.day} {local:%b %Y %H:%M %Z}"


def stamp(timestamp: float) -> str:
    """The form in which game files record a moment."""
    return f"{datetime.fromtimestamp(timestamp, UTC):%Y-%m-%dT%H:%MZ}"
