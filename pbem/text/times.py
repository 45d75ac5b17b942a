"""Durations, time zones and moments, as people type and read them."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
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
_OFFSET = re.compile(r"(?:utc?|gmt)?([+-])([0-9]{1,2})(?:[:.h]?(00|30|45)|[.,](0|5|75))?h?")
_MINUS_SIGNS = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212\uff0d", "-"))
_FRACTIONS = {"0": 0, "5": 30, "75": 45}
_WESTMOST, _EASTMOST = timedelta(hours=-12), timedelta(hours=14)
# People say EST all year round, but IANA's zone of that name has no summer time.
_ABBREVIATIONS = {
    "America/New_York": "est edt et eastern",
    "America/Chicago": "cst cdt ct central",
    "America/Denver": "mst mdt mt mountain",
    "America/Los_Angeles": "pst pdt pt pacific",
    "America/Anchorage": "akst akdt",
    "Europe/London": "bst",
    "Europe/Lisbon": "wet west",
    "Europe/Berlin": "cet cest met mez mesz",
    "Europe/Athens": "eet eest",
    "Australia/Sydney": "aedt",
    "Pacific/Auckland": "nzst nzdt",
    "Asia/Tokyo": "jst",
    "UTC": "utc",
}
_ABBREVIATED = {word: zone for zone, words in _ABBREVIATIONS.items() for word in words.split()}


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
    """Write a duration in its two largest units: `2 days 3 hours`."""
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
    """Read a time zone in any letter case. Returns its IANA name, or one such as `UTC-5`."""
    typed = "_".join(text.lower().split())
    if (offset := _offset_in(typed)) is not None:
        return _offset_name(offset)
    if typed in _ABBREVIATED:
        return _ABBREVIATED[typed]
    try:
        return ZoneInfo(text).key
    except (KeyError, ValueError, OSError):
        zones = sorted(available_timezones())
    known = {zone.rpartition("/")[2].lower(): zone for zone in zones if not _is_inverted(zone)}
    known |= {zone.lower(): zone for zone in zones}
    if typed in known:
        return known[typed]
    guess = nearest(typed, (name for name, zone in known.items() if not _is_inverted(zone)))
    sentences = [
        msg('There is no time zone "{word}".', word=text[:40]),
        guess and msg('Did you mean "{guess}"?', guess=known[guess]),
        msg("Zones have names such as Europe/Berlin, America/New_York or UTC-5."),
    ]
    raise BadInput(joined(sentences))


def zone_from(name: str) -> tzinfo:
    """Return the time zone that a stored name stands for."""
    offset = _offset_in(name.lower())
    return ZoneInfo(name) if offset is None else timezone(offset, _offset_name(offset))


def has_no_place(name: str) -> bool:
    """Tell whether the zone is a bare offset, which does not follow anyone's summer time."""
    return name.startswith(("UTC+", "UTC-", "GMT", "Etc/GMT"))


def _label_of(local: datetime) -> str:
    """Return the zone's abbreviation at that moment, or else an offset such as `UTC+5`."""
    name = local.tzname() or ""
    return name if name.isalpha() else _offset_name(local.utcoffset() or timedelta())


def _is_inverted(zone: str) -> bool:
    """Tell whether the zone's sign misleads: IANA's Etc/GMT-5 is five hours ahead of UTC."""
    return zone.startswith(("Etc/GMT-", "Etc/GMT+"))


def _offset_in(typed: str) -> timedelta | None:
    if not (found := _OFFSET.fullmatch(typed.translate(_MINUS_SIGNS).replace("_", ""))):
        return None
    size = timedelta(hours=int(found[2]), minutes=int(found[3] or _FRACTIONS[found[4] or "0"]))
    offset = -size if found[1] == "-" else size
    return offset if _WESTMOST <= offset <= _EASTMOST else None


def _offset_name(offset: timedelta) -> str:
    hours, minutes = divmod(abs(offset).seconds // 60, 60)
    name = f"UTC{'-' if offset < timedelta() else '+'}{hours}:{minutes:02}".removesuffix(":00")
    return name if offset else "UTC"


def moment(timestamp: float, zone: str) -> Message:
    """Write a time for a reader in that zone: `Mon 30 Mar 2026 14:00 CEST`."""
    local = datetime.fromtimestamp(timestamp, zone_from(zone))
    return msg(
        "{weekday} {day} {month} {year} {time} {zone}",
        weekday=_WEEKDAYS[local.weekday()],
        day=local.day,
        month=_MONTHS[local.month - 1],
        year=local.year,
        time=f"{local:%H:%M}",
        zone=_label_of(local),
    )


def day_of(timestamp: float, zone: str) -> Message:
    """Write a date for a reader in that zone: `30 Mar 2026`."""
    local = datetime.fromtimestamp(timestamp, zone_from(zone))
    return msg(
        "{day} {month} {year}", day=local.day, month=_MONTHS[local.month - 1], year=local.year
    )


def stamp(timestamp: float) -> str:
    """Write a time as game files record it: `2026-03-30T12:00Z`."""
    return f"{datetime.fromtimestamp(timestamp, UTC):%Y-%m-%dT%H:%MZ}"
