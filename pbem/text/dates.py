"""Calendar days, as people type them in any of our languages."""

import re
from contextlib import suppress
from datetime import date

from pbem.errors import BadInput
from pbem.text.languages import languages
from pbem.text.messages import msg

_DAY, _NAME = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th|\.)?", r"(?P<month>[^\W\d_]{3,12})\.?"
_YEAR = r"(?:,? (?P<year>[0-9]{4}))?"
# No form with slashes, which are read in two ways.
_FORMS = (
    r"(?P<year>[0-9]{4})-(?P<month>[0-9]{1,2})-(?P<day>[0-9]{1,2})",
    r"(?P<day>[0-9]{1,2})\. ?(?P<month>[0-9]{1,2})(?:\. ?(?P<year>[0-9]{4}|[0-9]{2})?)?",
    rf"{_DAY} (?:of )?{_NAME}{_YEAR}",
    rf"{_NAME} {_DAY}{_YEAR}",
)
_LONGEST_AGO = 60  # Days. A date without a year that is so little past is not next year's.


def day_named(text: str, today: date) -> date:
    """Read `2027-01-05`, `5.1.2027`, `5 Jan 2027` or `January 5`. The day may be past."""
    typed = text.strip().lower()
    for found in filter(None, (re.fullmatch(form, typed) for form in _FORMS)):
        years = [int(found["year"].rjust(4, "x").replace("xx", "20"))] if found["year"] else []
        for year in years or range(today.year - 1, today.year + 2):
            with suppress(ValueError):
                day = date(year, _month(found["month"]), int(found["day"]))
                if years or (today - day).days <= _LONGEST_AGO:
                    return day
    example = f"{today.year + 1}-01-05"
    raise BadInput(
        msg(
            '"{text}" is not a date. Give year, month and day, as in {example}.',
            text=text[:40],
            example=example,
        )
    )


def _month(word: str) -> int:
    """Return the number of a month that is given in digits or by name, or 0 if there is none."""
    if word.isdigit():
        return int(word)
    months = (month for each in languages().values() for month in enumerate(each.months, 1))
    return next((n for n, names in months if any(e.startswith(word) for e in names.split())), 0)
