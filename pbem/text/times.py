"""Durations, time zones and moments, as people type and read them."""

import re
from datetime import UTC, datetime
from zoneinfo import ZoneInfo, available_timezones

from pbem.errors import BadInput
from pbem.text.messages import Message, joined, msg, plural
from pbem.text.spelling import nearest

MINUTE, HOUR, DAY = 60, 3600, 86400
_UNITS = {"week": 7 * DAY, "day": DAY, "hour": HOUR, "minute": MINUTE, "second": 1}
_PART = r"(\d{1,9}(?:\.\d{1,3})?) ?(w(?:eeks?)?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?) ?"  # noqa: E501
_LONGEST = 3650 * DAY
_WEEKDAYS = (msg("Mon"), msg("Tue"), msg("Wed"), msg("Thu"), msg("Fri"), msg("Sat"), msg("Sun"))
_MONTHS = (
    msg("Jan"), msg("Feb"), msg("Mar"), msg("Apr"), msg("May"), msg("Jun"),
    msg("Jul"), msg("Aug"), msg("Sep"), msg("Oct"), msg("Nov"), msg("Dec"),
)  # fmt: skip


def seconds(text: str) -> int:
    """Read `3d`, `1d12h` or `2 weeks`."""
    typed = text.strip().lower()
    if typed == "0":
        return 0
    if not re.fullmatch(f"(?:{_PART})+", typed):
        raise BadInput(
            msg(
                '"{text}" is not a duration. Give a number and a unit (s, m, h or d), '
                "such as 90m, 12h or 3d.",
                text=text[:40],
            )
        )
    by_letter = {name[0]: size for name, size in _UNITS.items()}
    total = round(sum(float(n) * by_letter[unit[0]] for n, unit in re.findall(_PART, typed)))
    if total > _LONGEST:
        raise BadInput(msg('"{text}" is too long. The longest duration is 3650d.', text=text[:40]))
    return total


def time_limit(text: str) -> int | None:
    """Read a turn's time limit: a duration above zero, or `none`."""
    if text.strip().lower() in ("none", "off", "no", "never"):
        return None
    if limit := seconds(text):
        return limit
    raise BadInput(msg('A deadline must be above zero, such as 3d. For no deadline, give "none".'))


def span(length: float) -> Message:
    """A duration in its two largest units: `2 days 3 hours`."""
    days, left = divmod(max(0, round(length)), DAY)
    hours, left = divmod(left, HOUR)
    minutes, left = divmod(left, MINUTE)
    units = [
        plural("{n} day", "{n} days", days),
        plural("{n} hour", "{n} hours", hours),
        plural("{n} minute", "{n} minutes", minutes),
        plural("{n} second", "{n} seconds", left),
    ]
    largest = next((index for index, unit in enumerate(units) if unit.args["n"]), 0)
    shown = [unit for unit in units[largest : largest + 2] if unit.args["n"]]
    return joined(shown) if len(shown) > 1 else units[largest]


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
    sentences = [
        msg('There is no time zone "{word}".', word=text[:40]),
        guess and msg('Did you mean "{guess}"?', guess=known[guess]),
        msg("Zones have names such as Europe/Berlin, America/New_York or UTC."),
    ]
    raise BadInput(joined(sentences))


def moment(timestamp: float, zone: str) -> Message:
    """`Mon 30 Mar 2026 14:00 CEST`."""
    local = datetime.fromtimestamp(timestamp, ZoneInfo(zone))
    return msg(
        "{weekday} {day} {month} {year} {time} {zone}",
        weekday=_WEEKDAYS[local.weekday()],
        day=local.day,
        month=_MONTHS[local.month - 1],
        year=local.year,
        time=f"{local:%H:%M}",
        zone=f"{local:%Z}",
    )


def stamp(timestamp: float) -> str:
    """The form in which game files record a moment."""
    return f"{datetime.fromtimestamp(timestamp, UTC):%Y-%m-%dT%H:%MZ}"
