"""A restore keeps what came after the backup, or tells those who lose it."""

import io
import json
import multiprocessing
import runpy
import shutil
import signal
import sys
from contextlib import closing

import pytest
import yaml

from pbem.disk import locked
from pbem.server.fetch import fetch_mail
from pbem.server.server import Server
from tests import auction
from tests.club import Club, typed_mail
from tests.simulator import post


@pytest.fixture
def saved(dunes):
    """Backed up at turn 2, with Ann to move."""
    dunes.play(2)
    back_up(dunes)
    return dunes


def back_up(club):
    club.ok(f"backup {club.folder}/saved.tar.gz")


def restore(club, flag=""):
    result = club.run(f"restore {club.folder}/saved.tar.gz {flag}")
    assert result.status == 0, result
    club.tick()
    return result.err


def lose_database(club):
    (path := club.folder / "data" / "pbem.sqlite").write_bytes(b"damaged" * 999)
    assert "Move it away and restore" in club.run("tick").err
    path.rename(club.folder / "damaged.sqlite")


def spool(club, name, text):
    """Fetch a mail into the database, as a pass does that is killed before it works it."""
    club.deliver(typed_mail(name, text, club.last(name)))
    with closing(Server(club.config)) as server:
        fetch_mail(server, server.clock())


def later_seeds(club):
    return yaml.safe_load(club.file().read_text()).get("later_seeds", [])


def test_after_a_lost_database_newer_files_are_kept_and_everyone_can_reply(saved):
    saved.play(5)
    saved.new(name="later", players="Cy Dee")
    log, stale = saved.show()["log"], saved.last("Bob")
    lose_database(saved)
    report = restore(saved)
    assert (
        "dunes: kept at turn 7, with a new seed. The backup has turn 2" in report
        and "later: kept" in report
    )
    assert saved.show()["log"] == log
    for name in ("Ann", "Bob", "Cy", "Dee"):
        assert "This game has lost no turn" in saved.last(name)
    saved.play(2)
    saved.play(1, "later")
    assert "Please confirm" in saved.reply("Bob", saved.hint(), stale)
    assert "2 of 2" in saved.ok("verify") and "All is well" in saved.ok("status")


def test_after_a_lost_database_an_unchanged_game_is_told_and_its_old_mails_still_play(saved):
    turn = saved.last("Ann")
    lose_database(saved)
    assert "dunes: unchanged, at turn 2, with a new seed. Its players are told" in restore(saved)
    assert "This game has lost no turn" in saved.last("Ann")
    saved.reply("Ann", saved.hint(), turn)
    assert saved.turn() == 3


def test_a_token_that_the_backup_thinks_live_plays_nothing_in_the_kept_game(saved):
    spent = saved.last("Ann")
    saved.play(2)
    lose_database(saved)
    restore(saved)
    saved.reply("Ann", saved.hint(), spent)
    assert saved.turn() == 4


def test_a_second_run_keeps_what_the_first_kept(saved):
    saved.play(2)
    lose_database(saved)
    restore(saved)
    restore(saved)
    assert saved.turn() == 4


@pytest.mark.parametrize(("command", "status"), [("restore", 1), ("backup", 0)])
def test_the_file_that_a_crash_left_behind_is_written_first(saved, monkeypatch, command, status):
    with monkeypatch.context() as crashed:
        crashed.setattr("pbem.store.store.Store.flush", lambda _: None)
        saved.skip(1)
    stale = saved.file().read_text()
    assert saved.run(f"{command} {saved.folder}/saved.tar.gz").status == status
    assert [len(yaml.safe_load(t)["log"]) for t in (stale, saved.file().read_text())] == [2, 3]


def test_discard_newer_goes_back_though_the_files_are_newer(saved):
    saved.play(2)
    saved.new(name="later", players="Cy Dee")
    lose_database(saved)
    assert "dunes: set from turn 4 to turn 2" in restore(saved, "--discard-newer")
    assert "Later turns must be sent again" in saved.last("Bob")
    assert "game later began" in saved.last("Cy") and not saved.file("later").exists()
    assert saved.turn() == 2
    saved.play(1)


def test_keep_newer_keeps_play_its_tokens_and_its_questions(saved):
    saved.play(2)
    question = saved.write("gm", "announce dunes Hello")
    spool(saved, "Ann", saved.hint())
    assert "dunes: kept at turn 4" in restore(saved, "--keep-newer")
    assert saved.turn() == 5
    saved.reply("gm", "yes", question)
    assert "Hello" in saved.last("Bob")


def test_a_damaged_file_gives_way_to_the_backup_with_a_new_seed(saved):
    saved.play(2)
    saved.file().write_text("cut")
    lose_database(saved)
    assert "dunes: restored at turn 2, with a new seed" in restore(saved)
    assert "at turn 2" in saved.last("Bob") and len(later_seeds(saved)) == 1
    saved.play(1)


def test_a_damaged_file_that_the_backup_lacks_is_named_and_stops_the_passes(saved):
    saved.new(name="later", players="Cy Dee")
    saved.file("later").write_text("cut")
    lose_database(saved)
    assert "later: not in the backup" in saved.run(f"restore {saved.folder}/saved.tar.gz").err
    assert saved.run("tick").status == 1 and saved.file("later").read_text() == "cut"


def test_on_an_empty_server_the_mover_has_the_whole_time_again(club):
    club.new(more="--deadline 3h --grace 0 --on-timeout bot")
    club.wait("2h")
    back_up(club)
    shutil.rmtree(club.folder / "games")
    lose_database(club)
    club.clock.now += 3600
    restore(club)
    club.wait("2h")
    assert club.turn() == 0
    club.wait("2h")
    assert club.turn() == 1


def test_an_unchanged_game_hears_nothing_and_its_waiting_order_is_played(saved):
    before = len(saved.mails("Bob"))
    spool(saved, "Ann", saved.hint())
    report = restore(saved)
    assert not later_seeds(saved)
    assert "dunes: unchanged" in report and "Kept 1 mail to be worked" in report
    assert saved.turn() == 3 and len(saved.mails("Bob")) == before + 1


def test_an_order_that_waits_for_a_held_game_is_played(saved):
    turn = saved.hint()
    saved.file().write_text("damaged")
    saved.reply("Ann", turn)
    restore(saved)
    assert [entry["orders"] for entry in saved.show()["log"][2:]] == [turn]
    assert "All is well" in saved.ok("status")


def test_a_waiting_order_is_played_if_the_position_is_the_same(saved):
    saved.gm("announce dunes Hello")
    spool(saved, "Ann", saved.hint())
    restore(saved)
    assert saved.turn() == 3


def test_a_waiting_order_for_a_later_position_is_answered_and_not_played(saved):
    saved.play(2)
    spool(saved, "Ann", saved.hint())
    restore(saved, "--discard-newer")
    assert saved.turn() == 2 and "Nothing was played" in saved.last("Ann")
    saved.play(1)


def test_a_mail_that_waited_in_the_backup_and_was_worked_since_is_not_worked_again(saved):
    spool(saved, "Ann", "say only once")
    back_up(saved)
    saved.tick()
    restore(saved)
    assert sum("only once" in mail for mail in saved.mails("Bob")) == 1


def test_mail_that_waits_leaves_and_mail_that_has_left_does_not_leave_again(dunes):
    dunes.ok("announce dunes First")
    back_up(dunes)
    dunes.tick()
    dunes.ok("announce dunes Second")
    before = len(dunes.mails("Bob"))
    assert "Kept 2 mails to be sent" in restore(dunes)
    second, notice = dunes.mails("Bob")[before:]
    assert "Second" in second and "restored the game" in notice


def test_a_game_begun_since_is_announced_to_its_players_and_spectators(saved):
    saved.new(name="later", players="Cy Dee")
    saved.confirmed("Eve", "watch later")
    assert "later: removed" in restore(saved, "--discard-newer")
    for name in ("Cy", "Dee", "Eve"):
        assert "before the game later began" in saved.last(name)
    assert "All is well" in saved.ok("status")


@pytest.mark.parametrize("lines", [["end dunes"], ["end dunes", "rewind dunes --to 2"]])
def test_a_game_that_has_shown_its_seed_resumes_on_another(saved, lines):
    for line in lines:
        saved.gm(line)
    shown = later_seeds(saved)
    assert "with a new seed" in restore(saved, "--discard-newer")
    (seed,) = later_seeds(saved)
    assert seed["turn"] == 2 and seed not in shown and seed["seed_hash"] in saved.last("Ann")
    saved.play(1)
    saved.ok("verify")


def test_a_substitute_since_is_told(saved):
    saved.gm("replace dunes Ann 'Cy <cy@rig.test>'")
    seated = saved.last("Cy")
    restore(saved, "--discard-newer")
    assert "leaves you out" in saved.last("Cy")
    saved.reply("Cy", saved.hint(), seated)
    assert saved.turn() == 2
    saved.play(1)


def test_a_stop_since_stays_in_force(dunes):
    dunes.ok("announce dunes Waiting")
    back_up(dunes)
    dunes.reply("Bob", "stop")
    dunes.play(1)
    before = len(dunes.mails("Bob"))
    restore(dunes, "--discard-newer")
    dunes.play(1)
    assert len(dunes.mails("Bob")) == before and "wants no more mail" in dunes.run("status").out


def test_a_start_since_stays_in_force(dunes):
    dunes.confirmed("Bob", "stop")
    back_up(dunes)
    dunes.reply("Bob", "start")
    restore(dunes)
    dunes.play(1)
    assert "Your turn" in dunes.last("Bob").subject and "Turn 1, Ann" in dunes.last("Bob")


def test_a_vacation_since_still_holds_off_the_deadline(club):
    club.new(more="--deadline 2h --grace 0")
    back_up(club)
    club.reply("Ann", "vacation 2d")
    restore(club)
    club.wait("4h")
    assert club.turn() == 0


def test_a_lobby_opened_since_goes_on_and_one_that_has_started_comes_back(saved):
    saved.reply("Ann", "create timbuktu early bob@rig.test")
    back_up(saved)
    saved.reply("Bob", "yes")
    saved.reply("Ann", "create timbuktu late bob@rig.test")
    invitation = saved.last("Bob")
    report = restore(saved, "--discard-newer")
    assert "early: waits for players" in report and "late: still waits" in report
    assert "early waits for players" in saved.last("Ann")
    saved.reply("Bob", "yes", invitation)
    assert saved.show("late")["players"] == ["Ann", "Bob"]


def test_a_file_that_was_edited_at_the_backup_comes_back(dunes):
    dunes.file().write_text(dunes.file().read_text().replace("name: Bob", "name: Robert"))
    back_up(dunes)
    dunes.gm("revert dunes")
    restore(dunes)
    assert dunes.show()["players"] == ["Ann", "Robert"]


def test_the_spam_folder_is_searched_afresh(saved):
    (bookmarks := saved.folder / "data" / "junk-seen.json").write_text("{}")
    saved.ok(f"restore {saved.folder}/saved.tar.gz")
    assert not bookmarks.exists()


def files_of(club):
    paths = [*(club.folder / "games").iterdir(), *(club.folder / "data").glob("kept/*")]
    return {path: path.read_bytes() for path in paths}, club.ok("list --json")


@pytest.mark.parametrize(
    ("newer", "listed"),
    [
        (lambda club: club.play(2), "dunes: 2 turns"),
        (lambda club: club.new(name="later"), "later: the whole game"),
        (lambda club: club.gm("end dunes"), "dunes: its result"),
        (lambda club: club.gm("rewind dunes --to 1"), "dunes: a later change"),
        (lambda club: club.gm("replace dunes Ann cy@rig.test"), "dunes: a later change"),
        (lambda club: (club.gm("rewind dunes --to 1"), club.play(1)), "dunes: 1 turn"),
        (
            lambda club: club.gm("tournament desert cup --format league --player Ann --player Bob"),
            "cup: the whole tournament",
        ),
    ],
)
def test_a_script_is_refused_and_told_what_it_would_lose(saved, newer, listed):
    saved.clock.now += 60
    newer(saved)
    before = files_of(saved)
    result = saved.run(f"restore {saved.folder}/saved.tar.gz")
    assert result.status == 1 and listed in result.err and "--discard-newer" in result.err
    assert files_of(saved) == before


def test_sealed_orders_are_play_too(club):
    with auction.installed(auction=auction.Auction):
        club.new("auction", "sale")
        back_up(club)
        club.reply("Bob", "bid 7")
        result = club.run(f"restore {club.folder}/saved.tar.gz")
    assert result.status == 1 and "sale: the sealed orders of Bob\n" in result.err


class Keyboard(io.StringIO):
    """A terminal at which `meanwhile` happens before the first answer is typed."""

    def __init__(self, answers, meanwhile=None):
        super().__init__(answers)
        self.meanwhile = meanwhile

    def isatty(self):
        return True

    def readline(self, *_):
        meanwhile, self.meanwhile = self.meanwhile, None
        if meanwhile:
            meanwhile()
        return super().readline()


@pytest.mark.parametrize(
    ("typed", "status", "turn"),
    [("keep\n", 0, 4), ("yes\nDiscard\n", 0, 2), ("cancel\n", 1, 4), ("\n", 1, 4), ("", 1, 4)],
)
def test_a_terminal_is_asked(saved, monkeypatch, typed, status, turn):
    saved.play(2)
    monkeypatch.setattr(sys, "stdin", Keyboard(typed))
    result = saved.run(f"restore {saved.folder}/saved.tar.gz")
    assert "dunes: 2 turns" in result.err and (result.status, saved.turn()) == (status, turn)


def test_play_goes_on_during_the_question_and_is_asked_about_too(saved, monkeypatch):
    def meanwhile():
        for name in ("mail.lock", "work.lock"):
            with locked(saved.folder / "data" / name, patience=0) as is_free:
                assert is_free
        saved.play(1)

    saved.play(2)
    monkeypatch.setattr(sys, "stdin", Keyboard("discard\ncancel\n", meanwhile))
    result = saved.run(f"restore {saved.folder}/saved.tar.gz")
    assert "dunes: 3 turns" in result.err and saved.turn() == 5


def test_keep_newer_refuses_if_another_game_has_the_name(saved):
    other = Club(saved.folder / "other", saved.clock)
    other.gm("new timbuktu dunes --player cy@rig.test --player bot")
    result = other.run(f"restore {saved.folder}/saved.tar.gz --keep-newer")
    assert result.status == 1 and "cannot be kept" in result.err
    assert other.show()["ruleset"] == "timbuktu"


def test_a_file_that_is_no_game_is_not_set_back(dunes):
    dunes.file("notes").write_text("old")
    back_up(dunes)
    dunes.file("notes").write_text("new")
    assert "notes: the backup also held" in restore(dunes)
    assert dunes.file("notes").read_text() == "new"


@pytest.mark.parametrize("ruleset", ["desert", "timbuktu"])
@pytest.mark.parametrize("has_the_file", [False, True])
def test_each_restore_on_a_new_machine_gives_a_new_seed_and_old_mails_play(
    club, ruleset, has_the_file
):
    club.new(ruleset)
    club.play(2)
    back_up(club)
    other, mover, turn = Club(club.folder / "other", club.clock), club.mover(), club.turn()
    if has_the_file:
        shutil.copytree(club.folder / "games", other.folder / "games")
    mail, seeds = club.last(mover), set()
    club.gm("end dunes")
    for _ in range(2):
        assert "with a new seed" in other.run(f"restore {club.folder}/saved.tar.gz").err
        (seed,) = later_seeds(other)
        seeds.add(seed["seed"])
    other.tick()
    other.reply(mover, other.hint(), mail)
    assert len(seeds) == 2 and other.turn() > turn and "verified" in other.ok("verify")


def test_an_edited_file_in_the_backup_does_not_bring_the_old_seed_back(dunes):
    dunes.file().write_text(dunes.file().read_text().replace("name: Bob", "name: Robert"))
    back_up(dunes)
    other = Club(dunes.folder / "other", dunes.clock)
    assert "also held an edited file" in other.run(f"restore {dunes.folder}/saved.tar.gz").err
    assert later_seeds(other) and other.run("status").status == 0


def run_doomed(*arguments):
    sys.argv[1:] = arguments
    runpy.run_module("tests.doomed")


def survives(club, line, step):
    """Forked from a process that has done the imports, which take most of a run's time."""
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload([__name__, "pbem.cli.app", "pbem.server.restore"])
    arguments = (str(step), "--config", str(club.config), *line.split())
    (process := forks.Process(target=run_doomed, args=arguments)).start()
    process.join(60)
    assert process.exitcode in (0, -signal.SIGKILL)
    return process.exitcode == 0


@pytest.mark.slow
@pytest.mark.parametrize("is_lost", [False, True])
def test_a_kill_at_every_step_leaves_the_old_server_or_the_new_with_its_notices(tmp_path, is_lost):
    first = Club(tmp_path / "0")
    first.new("timbuktu", players="Ann bot")
    back_up(first)
    first.play(1)
    first.new("timbuktu", "later", "Cy bot")
    turn, outcomes = first.turn(), set()
    if is_lost:
        lose_database(first)
    for step in range(1, 99):
        club = Club(shutil.copytree(first.folder, tmp_path / str(step)))
        line = f"restore {club.folder}/saved.tar.gz {'' if is_lost else '--discard-newer'}"
        if survives(club, line, step):
            break
        if is_lost and club.run("tick").status:
            outcomes.add(False)
            club.ok(line)
        club.tick()
        outcomes.add(told := "from a backup" in club.last("Ann"))
        goes_back = told and not is_lost
        assert ("from a backup" in club.last("Cy")) == told
        assert club.turn() == (0 if goes_back else turn)
        assert club.file("later").exists() != goes_back
        assert "All is well" in club.ok("status")
    assert outcomes == {False, True} and step < 98


def test_a_reply_about_a_game_that_is_gone_is_not_taken_for_another(saved):
    saved.new(name="later")
    mail = saved.last("Ann", "later")
    restore(saved, "--discard-newer")
    saved.reply("Ann", "yes", saved.reply("Ann", "resign", mail))
    assert not saved.show()["over"]


def test_a_game_that_ended_and_was_removed_by_a_restore_comes_back_with_a_new_seed(club):
    club.ok(f"backup {club.folder}/before.tar.gz")
    club.new()
    club.ok(f"backup {club.folder}/running.tar.gz")
    club.gm("end dunes")
    for name in ("before", "running"):
        club.gm(f"restore {club.folder}/{name}.tar.gz --discard-newer")
    assert not club.show()["over"] and len(later_seeds(club)) == 1


def test_a_file_that_was_damaged_at_the_backup_does_not_come_back(dunes, tmp_path):
    whole = dunes.file().read_text()
    dunes.file().write_text(whole[:200])
    dunes.ok(f"backup {tmp_path}/damaged.tar.gz")
    dunes.gm("revert dunes")
    assert (
        "the backup also held an edited file" in dunes.run(f"restore {tmp_path}/damaged.tar.gz").err
    )
    dunes.tick()
    assert dunes.file().read_text() == whole and dunes.run("status").status == 0


def test_a_change_of_address_since_the_backup_holds(dunes):
    dunes.ok(f"backup {dunes.folder}/old.tar.gz")
    dunes.gm("readdress Ann ann@work.test")
    before = len(dunes.mails("Ann"))
    dunes.gm(f"restore {dunes.folder}/old.tar.gz --discard-newer")
    assert len(dunes.mails("Ann")) == before
    dunes.reply("ann@work.test", dunes.hint(), dunes.last("ann@work.test", "dunes"))
    assert dunes.turn() == 1 and "ann@rig.test" not in dunes.ok("members")


def test_a_ruling_since_the_backup_reaches_a_finished_tournament(club, tmp_path):
    club.gm("tournament timbuktu cup --format league --player ann@rig.test --player bob@rig.test")
    club.gm("result cup-1a --winner ann --why Agreed")
    club.ok(f"backup {tmp_path}/old.tar.gz")
    club.gm("result cup-1a --winner bob --why Appeal")
    for path in club.folder.glob("data/pbem.sqlite*"):
        path.unlink()
    club.gm(f"restore {tmp_path}/old.tar.gz")
    assert [name.lower() for name in json.loads(club.ok("standings cup --json"))["winners"]] == [
        "bob"
    ]


def test_mail_that_left_since_the_backup_can_still_be_traced_and_bounce(dunes, tmp_path):
    dunes.ok(f"backup {tmp_path}/old.tar.gz")
    dunes.clock.now += 60
    answer = dunes.reply("Ann", "history")
    dunes.gm(f"restore {tmp_path}/old.tar.gz")
    dunes.deliver(post.report(post.Mail("ann@rig.test", answer.raw), "552 5.2.2 Full", 1, True))
    dunes.wait("30m", "10m")
    assert [mail.id for mail in dunes.mails("Ann")].count(answer.id) == 2


@pytest.mark.parametrize("is_lost", [True, False])
def test_the_gm_is_told_what_to_repeat_only_after_a_lost_database(saved, is_lost):
    saved.wait("1h")
    if is_lost:
        lose_database(saved)
    assert ("Members are as they were on Tue 10 Mar 2026" in restore(saved)) == is_lost
