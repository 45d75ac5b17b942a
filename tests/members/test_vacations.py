"""Vacations by date and booked ahead. It is Tue 10 March 2026, 12:00 UTC, and Ann has 3 days."""

from datetime import date

import pytest

from pbem.errors import BadInput
from pbem.text.dates import day_named
from tests.provider import waits_for


@pytest.fixture(autouse=True)
def few_passes(club):
    club.configure(outage="2d")


def wait(club, duration):
    club.wait(duration, step="1d")


def deadline(club, name="Ann"):
    return club.reply(name, "board", club.last(name, "dunes")).words.partition("Deadline: ")[2][:21]


@pytest.mark.parametrize(
    "text",
    ["2027-01-05", "5.1.2027", "05.01.27", "5.1.", "5 Jan", "january 5th, 2027", "5. Januar"],
)
def test_dates_are_read_in_both_languages(text):
    assert day_named(text, date(2026, 12, 25)) == date(2027, 1, 5)


@pytest.mark.parametrize("text", ["2027-02-30", "1/5/2027", "soon", "0000-01-01", "5 ju", "32.1."])
def test_what_is_no_date_is_refused(text):
    with pytest.raises(BadInput, match="is not a date"):
        day_named(text, date(2026, 12, 25))


def test_until_a_date_runs_through_that_day_in_ones_zone(dunes):
    dunes.reply("Ann", "set zone Asia/Tokyo")  # It is 21:00 there.
    answer = dunes.reply("Ann", "vacation until 2026-03-15")
    assert "stand still until Sun 15 Mar 2026 23:59 JST" in answer
    assert "24 days 21 hours of vacation left" in answer
    assert "Deadline: Thu 19 Mar 2026 00:00 JST" in answer


def test_bad_dates_change_nothing(dunes):
    for text, cause in {
        "until 2026-03-09": "2026-03-09 is in the past",
        "until 5 March": "2026-03-05 is in the past",
        "from 2026-03-01 until 2026-03-20": "2026-03-01 is in the past",
        "until 2026-13-01": "is not a date",
        "until 9999-12-31": "too far ahead",
        "from 2026-03-20 until 2026-03-15": "The last day comes before the first",
        "from 2026-03-20": "Give the last day too",
        "2026-03-20": "Give the last day too",
        "from 2026-04-01 until 2026-05-01": "would take 31 days. You have 30 days",
        "cancel 2026-04-01": "no vacation for 2026-04-01",
    }.items():
        answer = dunes.reply("Ann", f"vacation {text}")
        assert "Not done" in answer and cause in answer and "Deadline: Fri 13 Mar" in answer
    assert "You have 30 days" in dunes.reply("Ann", "vacation") and len(dunes.mails("Bob")) == 1


def test_a_booked_vacation_gains_the_running_turn_what_it_costs(dunes):
    answer = dunes.reply("Ann", "Urlaub vom 12.3. bis 16.3.2026")
    assert "Booked: from Thu 12 Mar 2026 00:00 UTC until Mon 16 Mar 2026 23:59 UTC" in answer
    assert "25 days of vacation left" in answer and "Deadline: Wed 18 Mar 2026 12:00" in answer
    assert waits_for(dunes)[1] == "clock" and len(dunes.mails("Bob")) == 1
    wait(dunes, "2d")  # The pass comes twelve hours into it.
    assert "Ann is on vacation for 5 days" in dunes.last("Bob")
    assert waits_for(dunes) == ("player", "vacation", "2026-03-17T00:00Z")
    assert deadline(dunes) == "Wed 18 Mar 2026 12:00"
    answer = dunes.reply("Ann", "vacation off")
    assert (
        "29 days 12 hours of vacation left" in answer
        and "Deadline: Sat 14 Mar 2026 00:00" in answer
    )


def test_it_covers_turns_that_start_before_it_and_during_it(dunes):
    dunes.reply("Bob", "vacation from 2026-03-12 until 2026-03-16")
    dunes.play(1)
    assert "Deadline: Wed 18 Mar 2026 12:00" in dunes.last("Bob")
    wait(dunes, "3d")
    dunes.play(2)
    assert "Deadline: Fri 20 Mar 2026 00:00" in dunes.last("Bob")


def test_a_turn_that_is_due_before_it_gains_nothing_but_its_grace_stands_still(dunes):
    dunes.reply("Ann", "vacation from 2026-03-14 until 2026-03-15")
    wait(dunes, "3d")
    assert "still play until Mon 16 Mar 2026 12:00" in dunes.last("Ann")
    wait(dunes, "2d23h")
    assert not dunes.show()["over"]
    wait(dunes, "1h")
    assert dunes.show()["winners"] == ["Bob"]


def test_bookings_share_the_allowance_of_their_year_and_can_be_cancelled(dunes):
    dunes.reply("Ann", "vacation from 2026-03-11 until 2026-03-30")
    assert "You have 10 days" in dunes.reply("Ann", "vacation from 2026-06-01 until 2026-06-11")
    answer = dunes.reply("Ann", "vacation from 2027-01-01 until 2027-01-20")
    assert (
        "10 days of vacation left this year. You have 10 days of vacation left for 2027" in answer
    )
    answer = dunes.reply("Ann", "vacation from 2027-01-10 until 2027-01-12")
    assert "Cancelled: from Fri 1 Jan" in answer and "27 days of vacation left for 2027" in answer
    answer = dunes.reply("Ann", "vacation cancel 2026-03-11")
    assert "Booked: from Sun 10 Jan" in answer and "Deadline: Fri 13 Mar" in answer
    dunes.reply("Ann", "vacation 1d")
    answer = dunes.reply("Ann", "urlaub stornieren")
    assert "Booked" not in answer and "Your clocks stand still" in answer
    wait(dunes, "2d")
    assert deadline(dunes) == "Sat 14 Mar 2026 12:00"


def test_a_booking_survives_a_restore_and_a_move(dunes, tmp_path):
    dunes.ok(f"backup {tmp_path / 'b.tar.gz'}")
    dunes.reply("Ann", "vacation from 2026-03-12 until 2026-03-16")
    dunes.gm(f"restore {tmp_path / 'b.tar.gz'} --discard-newer")
    dunes.reply("Ann", "yes", dunes.reply("Ann", "set address ann@home.test"))
    dunes.reply("ann@home.test", "yes")
    wait(dunes, "2d")
    assert waits_for(dunes)[1] == "vacation"


def test_a_vacation_in_a_signature_is_not_booked(dunes):
    dunes.reply("Ann", f"{dunes.hint()}\n\nViele Grüße\nAnn\nUrlaub vom 12.3. bis 16.3.2026")
    dunes.reply("Ann", "yes")
    assert dunes.turn() == 1 and "Booked" not in dunes.reply("Ann", "vacation")
