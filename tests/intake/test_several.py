"""One mail for several games, and `set mail daily`."""

import pytest

from pbem.text.times import HOUR
from tests.club import typed_mail

GAMES = {"one": "Bob", "two": "Cy", "three": "Di"}
ALL = "one: forward 1\ntwo: forward 2\nthree: forward 3"


@pytest.fixture
def busy(club):
    """Ann is to move in three games."""
    for name, rival in GAMES.items():
        club.new("timbuktu", name, f"Ann {rival}")
    return club


@pytest.fixture
def daily(club):
    """Ann has the daily mail, and her turn has come in three games at noon."""
    club.gm("invite 'Ann <ann@rig.test>'")
    club.reply("Ann", "set mail daily")
    for name, rival in GAMES.items():
        club.new("timbuktu", name, f"{rival} Ann")
    before = len(club.mails("Ann"))
    for rival in GAMES.values():
        club.reply(rival, "forward 5")
    assert len(club.mails("Ann")) == before
    return club


def played(club):
    """Ann's turns in each game."""
    logs = (club.show(name)["log"] for name in GAMES)
    return [[entry["orders"] for entry in log if entry["player"] == "Ann"] for log in logs]


def test_one_games_token_plays_only_there_and_one_yes_does_the_rest(busy):
    answer = busy.reply("Ann", ALL, busy.last("Ann", "one"))
    assert played(busy) == [["forward 1"], [], []]
    assert '"two: forward 2"' in answer and '"three: forward 3"' in answer
    busy.reply("Ann", "yes")
    assert played(busy) == [["forward 1"], ["forward 2"], ["forward 3"]]


@pytest.mark.parametrize(("word", "turns"), [("yes", 1), ("no", 0)])
def test_a_new_mail_waits_for_one_answer(busy, word, turns):
    busy.write("Ann", ALL)
    assert played(busy) == [[], [], []]
    busy.reply("Ann", word)
    assert list(map(len, played(busy))) == [turns] * 3


def test_a_yes_does_not_play_in_a_game_that_has_moved_on(busy):
    question = busy.write("Ann", ALL)
    busy.reply("Ann", "forward 4", busy.last("Ann", "two"))
    busy.reply("Cy", "forward 1")
    busy.reply("Ann", "yes", question)
    assert played(busy) == [["forward 1"], ["forward 4"], ["forward 3"]]


def test_the_daily_mail_shows_every_board_and_is_answered_in_one_reply(daily):
    before = len(daily.mails("Ann"))
    daily.wait("7h")
    [mail] = daily.mails("Ann")[before:]
    assert "Your turn in 3 games" in mail.subject
    assert mail.words.count("START: ") == mail.words.count("HAND: Ann") == 3
    assert mail.words.count("Deadline: Fri 13 Mar 2026 18:00") == 3
    answer = daily.reply("Ann", f"Hi,\n\n{ALL}\n\nThanks\nAnn")
    assert played(daily) == [["forward 1"], ["forward 2"], ["forward 3"]]
    assert all(f"forward {n}" in answer for n in (1, 2, 3))


def test_a_wrong_line_does_not_hold_up_the_others(daily):
    daily.wait("7h")
    answer = daily.reply("Ann", "one: back 9\ntwo: forward 2\nthre: forward 3")
    assert played(daily) == [[], ["forward 2"], []]
    assert "back 9" in answer and 'no game called "thre"' in answer
    daily.reply("Ann", "one: forward 1\nthree: forward 3")
    assert played(daily) == [["forward 1"], ["forward 2"], ["forward 3"]]


def test_a_remark_that_may_be_about_any_game_makes_all_wait(daily):
    daily.wait("7h")
    answer = daily.reply("Ann", f"{ALL}\n\nScrub the second one")
    assert played(daily) == [[], [], []]
    assert "Scrub the second one" in answer


def test_a_turn_without_a_name_is_not_guessed(daily):
    daily.wait("7h")
    daily.reply("Ann", "forward 1")
    assert played(daily) == [[], [], []]


def test_an_old_daily_mail_plays_no_later_turn(daily):
    daily.wait("7h")
    mail = daily.last("Ann")
    daily.reply("Ann", ALL)
    daily.reply("Bob", "forward 2")
    daily.reply("Ann", "one: forward 3\ntwo: forward 3", mail)
    assert played(daily)[:2] == [["forward 1"], ["forward 2"]]


def test_somebody_elses_reply_to_it_plays_nothing(daily):
    daily.wait("7h")
    daily.deliver(typed_mail("Bob", ALL, daily.last("Ann")))
    daily.tick()
    assert played(daily) == [[], [], []]
    assert "HAND: Ann" not in daily.last("Bob")


def test_a_clock_starts_when_the_daily_mail_has_left(daily):
    start = daily.clock.now
    while not daily.show("one")["over"]:
        daily.wait("2h", step="2h")
    assert (daily.clock.now - start) / HOUR == 6 + 72 + 24


def test_going_back_to_ordinary_mail_sends_the_turns_that_wait(daily):
    daily.send("Ann", "set mail all")
    daily.wait("1h")
    daily.send("Ann", ALL)
    assert played(daily) == [["forward 1"], ["forward 2"], ["forward 3"]]


def test_a_game_on_hold_does_not_hold_up_the_others(daily):
    daily.wait("7h")
    daily.file("two").write_text("damaged")
    daily.send("Ann", ALL)
    assert (daily.turn("one"), daily.turn("three")) == (2, 2)
    assert "Send that line again" in daily.last("Ann")


def test_a_mail_from_before_the_turn_starts_no_clock(club):
    club.new("timbuktu", "one", "Bob Ann")
    club.reply("Ann", "set mail daily")
    club.deliver(typed_mail("Ann", "board", club.last("Ann")))
    club.reply("Bob", "forward 5")
    assert '"on": "mail"' in club.ok("list --json")


@pytest.mark.parametrize("word", ["no", "undo", "thre: no, cancel that"])
def test_a_retraction_below_the_lines_holds_them(daily, word):
    daily.wait("7h")
    daily.reply("Ann", f"one: forward 1\ntwo: forward 2\n{word}")
    daily.wait("5d", step="2h")
    assert played(daily) == [[], [], []]


def test_lines_that_a_client_has_joined_are_taken_apart(daily):
    daily.wait("7h")
    daily.reply("Ann", "one: forward 1 two: forward 2, three: forward 3")
    assert played(daily) == [["forward 1"], ["forward 2"], ["forward 3"]]


@pytest.mark.parametrize("top", ["forward 1", "Hi,\nI'll play forward 1", "forward 1\nsay Hello"])
def test_lines_above_the_first_name_are_about_the_game_that_is_answered(busy, top):
    busy.reply("Ann", f"{top}\ntwo: forward 2", busy.last("Ann", "one"))
    assert played(busy) == [["forward 1"], [], []]
    assert not any("two:" in mail for mail in busy.mails("Bob"))
    busy.reply("Ann", "yes")
    assert played(busy) == [["forward 1"], ["forward 2"], []]


def test_a_command_is_not_moved_to_another_game(busy):
    busy.reply("Ann", "resign\ntwo: forward 2", busy.last("Ann", "one"))
    busy.send("Ann", "yes")
    assert [busy.show(name)["over"] for name in GAMES] == [True, False, False]


def test_a_yes_above_another_games_line_answers_its_question(busy):
    question = busy.reply("Ann", "forward 1\n\nWhat a week!", busy.last("Ann", "one"))
    busy.reply("Ann", "yes\ntwo: forward 2", question)
    assert played(busy) == [["forward 1"], [], []]


def test_a_new_mail_can_name_one_game(busy):
    busy.confirmed("Ann", "two: forward 2")
    assert played(busy) == [[], ["forward 2"], []]


def test_a_yes_says_that_a_game_on_hold_was_left_out(busy):
    question = busy.write("Ann", ALL)
    busy.file("two").write_text("damaged")
    assert "two: forward 2" in busy.reply("Ann", "yes", question)
    assert (busy.turn("one"), busy.turn("three")) == (1, 1)


def test_a_turn_in_a_position_that_was_never_shown_is_asked_about(daily):
    daily.wait("7h")
    daily.reply("Ann", ALL)
    daily.reply("Bob", "forward 2")
    assert "Bob: forward 2" in daily.reply("Ann", "one: forward 3")
    assert played(daily)[0] == ["forward 1"]
    daily.reply("Ann", "yes")
    assert played(daily)[0] == ["forward 1", "forward 3"]


def test_a_change_of_zone_does_not_put_off_the_clocks(daily):
    daily.reply("Ann", "set zone America/Denver", daily.mails("Ann")[0])
    daily.wait("6h")
    assert "Your turn in 3 games" in daily.last("Ann").subject


def test_a_new_timing_does_not_hide_a_position_that_was_shown(daily):
    daily.wait("7h")
    mail = daily.last("Ann")
    daily.gm("timing one --deadline 5d")
    daily.reply("Ann", "one: forward 1", mail)
    assert played(daily)[0] == ["forward 1"]
