"""A time zone means what people take it to mean."""

from datetime import UTC, datetime

import pytest

from pbem.errors import BadInput
from pbem.text.times import moment, zone_named

JULY = datetime(2026, 7, 1, 12, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        *(
            (typed, "07:00 UTC-5")
            for typed in ("GMT-5", "gmt - 5", "UTC-05:00", "UTC\u22125", "-5")
        ),
        *((typed, "14:00 UTC+2") for typed in ("UTC+2", "+02:00", "utc +0200")),
        *((typed, "17:30 UTC+5:30") for typed in ("GMT+5:30", "UTC+5.5", "+530")),
        *((typed, "17:00 UTC+5") for typed in ("Etc/GMT-5", "etc/gmt-5")),
        *((typed, "08:00 EDT") for typed in ("EST", "edt", "new york")),
        ("UTC-3:30", "08:30 UTC-3:30"),
        ("GMT+0", "12:00 UTC"),
        ("MST", "06:00 MDT"),
        ("CET", "14:00 CEST"),
        ("Sao Paulo", "09:00 UTC-3"),
    ],
)
def test_noon_in_july_is_shown_as_the_zones_people_read_it(typed, shown):
    assert moment(JULY, zone_named(typed)) == f"Wed 1 Jul 2026 {shown}"
    assert zone_named(zone_named(typed)) == zone_named(typed)


@pytest.mark.parametrize("typed", ["GMT-13", "UTC+15", "UTC+5:75", "GMT5", "IST"])
def test_what_is_no_zone_is_refused_without_offering_an_inverted_one(typed):
    with pytest.raises(BadInput, match="There is no time zone") as refused:
        zone_named(typed)
    assert "Etc/GMT-" not in str(refused.value) and "Etc/GMT+" not in str(refused.value)


def test_zones_that_earlier_releases_stored_keep_their_meaning():
    shown = [moment(JULY, zone)[15:] for zone in ("Etc/GMT-5", "EST", "GMT-0", "UTC")]
    assert shown == ["17:00 UTC+5", "07:00 EST", "12:00 UTC", "12:00 UTC"]


@pytest.mark.parametrize(
    "line", ["set zone GMT-5", "Set timezone: utc \u2212 5", "set zone -05:00"]
)
def test_an_offset_holds_for_deadlines_and_vacations(dunes, line):
    answer = dunes.reply("Ann", line)
    assert "Your zone is UTC-5, where it is Tue 10 Mar 2026 07:00 UTC-5" in answer
    assert "no summer time" in answer and "Fri 13 Mar 2026 07:00 UTC-5" in answer
    dunes.reply("Ann", "vacation until 2026-03-11")
    assert "until Wed 11 Mar 2026 23:59 UTC-5" in dunes.last("Ann")


def test_the_setting_takes_an_offset_and_the_digest_follows_it(club):
    club.configure(timezone="GMT-5", mail="digest")
    club.new()
    club.reply("Ann", club.hint())
    club.wait("10h", step="5h")
    assert "digest" not in club.last("Ann").subject
    club.wait("1h")
    assert "digest" in club.last("Ann").subject
