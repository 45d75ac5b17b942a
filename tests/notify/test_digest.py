"""One's own turns at once, and all else in one mail a day. The clock starts at 12:00 UTC."""

import re
from types import SimpleNamespace
from unittest.mock import patch

import pytest

from pbem.notify import digest_queue
from pbem.server import daemon
from pbem.server.server import Server
from tests import auction
from tests.club import typed_mail


@pytest.fixture(autouse=True)
def few_passes(club):
    club.configure(outage="3d")


@pytest.fixture
def table(club):
    """Ann, Bob and Cy, who move in that order, and all get digests."""
    club.configure(mail="digest")
    club.new(players="Ann Bob Cy")
    return club


def wait(club, duration):
    club.wait(duration, step=duration)


def digests(club, name):
    return [mail for mail in club.mails(name) if mail.subject.startswith("[pbem] Your digest")]


def subjects(club, name):
    return [mail.subject for mail in club.mails(name)]


def turns_in(mail):
    return [int(number) for number in re.findall(r"(?m)^Turn (\d+),", mail.text)]


def test_turns_come_at_once_and_the_rest_in_the_evening(table):
    table.play(2)
    assert subjects(table, "Ann") == ["[dunes] Your turn (1)"]
    assert subjects(table, "Cy")[1:] == ["[dunes] Your turn (3)"]
    wait(table, "5h59m")
    assert not digests(table, "Ann")
    wait(table, "1m")
    [digest] = digests(table, "Ann")
    assert turns_in(digest) == [1, 2] and "It is Cy's turn." in digest
    assert "Turn 2, Bob" in digest.part("html") and digest.text.startswith("[[pbem]]")
    assert turns_in(digests(table, "Bob")[0]) == [2]
    assert not digests(table, "Cy")  # The turn mail has told it all.
    wait(table, "1d")
    assert len(digests(table, "Ann")) == 1


def test_all_games_share_one_mail_with_chat_and_announcements(table):
    table.new("timbuktu", "race", "Bob Cy Ann")
    table.play(1, "race")
    table.reply("Bob", "say Good luck", table.last("Bob", "dunes"))
    table.gm("announce dunes We meet on Friday")
    assert len(table.mails("Ann")) == 2
    wait(table, "6h")
    [digest] = table.mails("Ann")[2:]
    assert digest.subject == "[pbem] Your digest: dunes, race"
    for words in (
        "Good luck",
        "We meet on Friday",
        "Turn 1, Bob",
        "Your turn in dunes, due Fri 13",
    ):
        assert words in digest and words in digest.part("html")


def test_a_turn_mail_tells_what_was_kept_from_before_ones_last_turn(table):
    table.gm("announce dunes We meet on Friday")
    table.play(3)
    assert "We meet on Friday" in table.last("Ann") and turns_in(table.last("Ann")) == [1, 2, 3]
    wait(table, "6h")
    assert not digests(table, "Ann")


def test_the_hour_is_the_readers_own_and_a_change_of_zone_makes_no_second_mail(table):
    table.reply("Cy", "set zone America/New_York")
    table.play(1)
    wait(table, "6h")
    assert (len(digests(table, "Ann")), len(digests(table, "Cy"))) == (1, 0)
    table.reply("Ann", "set zone America/New_York", table.last("Ann", "dunes"))
    table.reply("Bob", "say Hello")
    wait(table, "4h")
    assert (len(digests(table, "Ann")), len(digests(table, "Cy"))) == (1, 1)
    wait(table, "24h")
    assert "Hello" in digests(table, "Ann")[1]


def test_refusals_questions_answers_and_alerts_come_at_once(table):
    assert "Nothing was played" in table.reply("Ann", "red z99")
    assert "It is Bob's turn" in table.reply("Ann", f"{table.hint()}\nboard")
    assert "Please confirm" in table.reply("Cy", "resign")
    table.reply("Ann", "undo")
    assert "asks to take back" in table.last("Cy")
    table.gm("answer cy@rig.test It is mended")
    assert "It is mended" in table.last("Cy")
    table.confirmed("Cy", "stop")
    assert "wants no more mail" in table.last("gm")
    table.gm("invite di@rig.test")
    assert "invites you" in table.last("Di")


def test_what_a_clock_waits_for_comes_at_once(table):
    for line in ("pause", "resume", "resend"):
        table.gm(f"{line} dunes")
    assert len(table.mails("Ann")) == 4 and len(table.mails("Bob")) == 1
    for _ in range(4):
        wait(table, "1d")
    assert subjects(table, "Ann")[4:6] == [
        "[dunes] Reminder: your turn",
        "[dunes] Overdue: your turn",
    ]
    assert "out of time, so the bot played" in table.last("Ann", "dunes")


def test_a_finished_game_brings_its_result_seed_and_file(table, tmp_path):
    table.new("timbuktu", "race", "Ann Bob")
    table.reply("Ann", "yes", table.reply("Ann", "resign"))
    assert len(table.mails("Bob")) == 2
    wait(table, "6h")
    [digest] = digests(table, "Bob")
    assert "you have won, Bob" in digest and "Final standing: Bob" in digest
    assert "roll was: test" in digest and "roll was: test" in digest.part("html")
    (tmp_path / "copy.yaml").write_bytes(digest.file("application/yaml"))
    table.ok(f"verify {tmp_path / 'copy.yaml'}")


def test_a_spectator_gets_one_mail_which_says_what_it_leaves_out(table, monkeypatch):
    monkeypatch.setattr(digest_queue, "_MOST_TURNS", 4)
    table.confirmed("Eve", "watch dunes")
    table.skip(9)
    wait(table, "6h")
    [digest] = digests(table, "Eve")
    assert turns_in(digest) == [6, 7, 8, 9] and "5 earlier turns are left out" in digest


def test_switching_back_sends_what_waits(table):
    table.reply("Ann", "say Hello")
    table.deliver(typed_mail("Bob", "set mail all", table.last("Bob")))
    table.tick()
    assert "Hello" in digests(table, "Bob")[0]
    table.reply("Ann", "say Again")
    assert table.last("Bob").subject == "[dunes] Message from Ann"


def test_a_choice_outlasts_the_clubs_default(dunes):
    dunes.reply("Ann", "set mail all")
    dunes.configure(mail="digest")
    before = len(dunes.mails("Ann")), len(dunes.mails("Bob"))
    dunes.play(2)
    assert (len(dunes.mails("Ann")), len(dunes.mails("Bob"))) == (before[0] + 2, before[1] + 1)
    assert "one mail a day: digest" in dunes.reply("Bob", "set")
    dunes.configure(mail="weekly")
    assert dunes.run("tick").status == 2


def test_the_choice_is_offered_once(dunes):
    dunes.play(2)
    dunes.new("timbuktu", "race")
    offers = ['"set mail digest"' in mail for mail in dunes.mails("Bob")]
    assert offers == [True, False, False, False]


def test_the_digest_is_in_its_readers_language_and_format(table):
    table.reply("Cy", "set language de\nset format plain")
    table.play(1)
    wait(table, "6h")
    assert table.last("Cy").subject == "[pbem] Deine Tagesübersicht: dunes"
    assert "(Durch die Wüste)" in table.last("Cy") and "Zug 1, Ann" in table.last("Cy")
    assert table.last("Cy").part("html") is None


def test_standings_wait_and_a_ban_does_not(club):
    club.configure(mail="digest")
    club.gm("tournament timbuktu cup --format knockout --player ann@rig.test --player bob@rig.test")
    club.reply("Ann", "yes", club.reply("Ann", "resign"))
    before = len(club.mails("Bob"))
    wait(club, "6h")
    [digest] = club.mails("Bob")[before:]
    assert "Bob has won the tournament" in digest and digest.file("application/yaml")
    club.gm("ban bob@rig.test")
    assert "banned" in club.last("Bob").subject


def test_stop_is_respected(table):
    table.reply("Ann", "say Hello")
    table.reply("Bob", "stop")
    wait(table, "6h")
    assert not digests(table, "Bob") and digests(table, "Cy")


def test_sealed_orders_show_only_to_their_seat_until_all_are_in(club):
    club.configure(mail="digest")
    with auction.installed(auction=auction.Auction):
        club.new("auction", "sale", "Ann Bob Cy")
        assert club.reply("Ann", "bid 17") is None and club.reply("Bob", "bid 13") is None
        wait(club, "6h")
        assert 'Your sealed orders: "bid 17"' in club.last("Ann")
        assert b"bid 17" not in club.last("Bob").raw and not digests(club, "Cy")
        club.reply("Cy", "bid 11")
        assert [club.last(name).subject for name in ("Ann", "Bob", "Cy")] == [
            "[sale] Your turn (4)"
        ] * 3


def test_a_card_that_was_drawn_is_told_only_to_its_owner(club):
    club.configure(mail="digest")
    club.new("timbuktu", "race", "Ann Bob Cy")
    club.confirmed("Eve", "watch race")
    club.skip(14, "race")
    wait(club, "6h")
    told = club.last("Eve").text.partition("Turn 1,")[2].partition("For a position")[0]
    assert not club.show("race")["over"]
    assert any("drew" in turn for turn in club.show("race", "--all")["log"])
    assert " ".join(told.split()) in club.reply("Eve", "history race")


class TestReplies:
    @pytest.fixture
    def digest(self, table):
        """Ann owes a turn in two Desert games and a race, and has news of one of them."""
        table.new(name="oasis")
        table.new("timbuktu", "race")
        table.gm("announce dunes Hurry")
        wait(table, "6h")
        return digests(table, "Ann")[0]

    def turns(self, club):
        return [club.turn(name) for name in ("dunes", "oasis", "race")]

    def test_an_order_that_fits_two_games_is_played_in_neither(self, table, digest):
        answer = table.reply("Ann", table.hint("oasis"), digest)
        assert "not clear which game you mean: dunes, oasis, race" in answer
        table.reply("Ann", "yes", answer)
        assert self.turns(table) == [0, 0, 0]

    def test_an_order_that_one_game_reads_is_asked_about(self, table, digest):
        question = table.reply("Ann", "forward 2", digest)
        assert "This is about the game race." in question and self.turns(table) == [0, 0, 0]
        table.reply("Ann", "yes", question)
        assert self.turns(table) == [0, 0, 1]

    def test_a_name_in_front_decides_even_in_another_games_thread(self, table, digest):
        for mail in (digest, table.reply("Ann", "resign", table.last("Ann", "dunes"))):
            question = table.reply("Ann", f"Oasis: {table.hint('oasis')}", mail)
            assert "This is about the game oasis." in question
        assert "Please confirm" in table.reply("Ann", "oasis: yes", mail)
        assert not table.show("oasis")["over"]
        table.reply("Ann", "yes", question)
        assert self.turns(table) == [0, 1, 0]

    def test_the_digest_itself_plays_nothing_when_it_comes_back_unquoted(self, table, digest):
        answer = table.post(typed_mail("Ann", digest.text, To=digest.reply_to), "Ann")
        assert "Please confirm" not in answer and self.turns(table) == [0, 0, 0]


def test_a_message_is_answered_as_the_digest_says(table):
    table.reply("Ann", "create desert open bob@rig.test players=3")
    table.reply("Bob", "yes")
    table.reply("Ann", "tell Bob Who else?", table.last("Ann", "open"))
    wait(table, "6h")
    assert 'reply "open: tell Ann" followed by' in table.last("Bob")
    table.reply("Bob", "yes", table.reply("Bob", "open: tell Ann Ask Di"))
    wait(table, "1d")
    assert 'to you alone: "Ask Di"' in digests(table, "Ann")[-1]


def test_a_failure_blocks_no_other_digest_and_loses_nothing(table):
    table.reply("Ann", "say Hello")
    with patch("pbem.notify.digest.compose", side_effect=[ValueError("no ink"), b"To: x\r\n\r\n"]):
        wait(table, "6h")
    assert "no ink" in table.last("gm") and table.run("status").status == 1
    assert len(table.mails("Cy")) == 2
    wait(table, "1h")
    assert len(digests(table, "Bob")) == 1 and table.run("status").status == 0


def test_the_news_of_a_game_on_hold_waits(table):
    table.play(1)
    table.file().write_text("damaged")
    wait(table, "6h")
    assert not digests(table, "Cy")
    table.gm("revert dunes")
    wait(table, "1d")
    assert sum(turns_in(mail) == [1] for mail in table.mails("Cy")) == 1


def test_a_restore_neither_repeats_nor_drops_anything(table, tmp_path):
    table.reply("Ann", "say First")
    table.ok(f"backup {tmp_path / 'b.tar.gz'}")
    wait(table, "6h")
    table.reply("Ann", "say Second")
    table.gm(f"restore {tmp_path / 'b.tar.gz'} --discard-newer")
    wait(table, "1d")
    assert [("First" in m, "Second" in m) for m in digests(table, "Bob")] == [
        (True, False),
        (False, True),
    ]


def test_what_waits_moves_with_its_reader_and_is_erased_with_its_writer(table):
    table.reply("Ann", "say From Ann")
    table.reply("Cy", "say From Cy")
    table.reply("Bob", "yes", table.reply("Bob", "set address bob@home.test"))
    table.reply("bob@home.test", "yes")
    table.gm("broadcast Cy brings the cake")
    table.gm("forget cy@rig.test")
    wait(table, "6h")
    [digest] = digests(table, "bob@home.test")
    assert "From Ann" in digest and "Former member brings the cake" in digest
    assert "Cy" not in digest and "From Former" not in digest
    assert not (digests(table, "Bob") or digests(table, "Cy"))


def test_the_daemon_wakes_for_a_digest_by_an_index(table):
    table.play(1)
    server, seen = Server(table.config), []

    def look(_, has_work):
        seen.append(has_work())
        table.clock.now += 6 * 3600
        seen.append(has_work())

    with patch.object(type(server.inbox), "wait", staticmethod(look)):
        daemon._wait(server, 60, SimpleNamespace(has_work=False))
    plan = server.store.db.execute("EXPLAIN QUERY PLAN SELECT * FROM agenda WHERE due <= 0")
    assert seen == [False, True] and "INDEX agenda_due" in plan.fetchone()[-1]
    server.close()


def test_todo_lists_turns_invitations_and_questions_by_deadline(dunes):
    dunes.new("timbuktu", "race", more="--deadline 1d")
    dunes.new("timbuktu", "slow", more="--deadline none")
    dunes.reply("Bob", "create desert fresh ann@rig.test")
    wait(dunes, "1h")
    for _ in range(2):
        dunes.reply("Ann", "resign", dunes.last("Ann", "dunes"))
    dunes.write("Ann", "forward 1", subject="slow")
    dunes.play(2, "slow")  # So that question lapses.
    listed = dunes.write("Ann", "todo").words.partition("WAITING FOR YOU ")[2]
    assert listed.startswith(
        "Your turn in race, due Wed 11 Mar 2026 12:00 UTC. "
        "Your turn in dunes, due Fri 13 Mar 2026 12:00 UTC. "
        'An invitation to fresh, open until Tue 24 Mar 2026 12:00 UTC. Reply "join fresh" or '
        '"leave fresh". '
        'A question about "resign" in dunes, in our mail of Tue 10 Mar 2026 13:00 UTC. '
        "Your turn in slow, with no deadline. To get"
    )
    assert "Nothing waits for you." in dunes.write("Bob", "aufgaben")


def test_status_warns_of_the_quota_and_says_what_would_help(club):
    club.configure(limits={"per_day": 15})
    club.new(players="Ann Bob Cy")
    assert club.ok("status").endswith("All is well.\n")
    club.new(name="oasis", players="Ann Bob Cy")
    status = club.ok("status")
    assert "heading for its quota of 15" in status and "takes about 18." in status
    assert '"mail: digest" in the settings, it would take 9.' in status
    club.configure(mail="digest")
    assert "quota" not in club.ok("status")
    for _ in range(5):
        club.reply("Ann", "todo")
    assert "11 have left in the last 24 hours" in club.ok("status")
