"""The backup that passes make by themselves."""

import shutil
import threading
from contextlib import closing

import pytest

from pbem.server import backup, daemon, daily_backup
from pbem.server.server import Server
from tests.club import Club, typed_mail


def backups(club):
    return sorted((club.folder / "backups").glob("*.tar.gz"))


def alerts(club, words):
    return [mail for mail in club.mails("gm") if words in mail]


def with_free_space(monkeypatch, megabytes):
    usage = shutil.disk_usage("/")._replace(free=megabytes * 2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)


def test_one_is_made_each_day_the_oldest_go_and_the_last_restores(dunes, tmp_path):
    (first,) = backups(dunes)
    (theirs := first.with_name("my-own.tar.gz")).write_bytes(first.read_bytes())
    assert (first.stat().st_mode & 0o777, first.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    dunes.wait("23h", "2h")
    assert len(backups(dunes)) == 2 and "Last good backup: 23 hours old" in dunes.ok("status")
    dunes.play(1)
    dunes.ok("pause dunes")
    dunes.wait("8d", "12h")
    *daily, _ = backups(dunes)
    assert len(daily) == 7 and theirs.exists() and not first.exists()
    other = Club(tmp_path / "other", dunes.clock)
    other.ok(f"restore {daily[-1]}")
    assert other.turn() == 1
    daily[-1].unlink()
    assert "lost or damaged" in dunes.ok("status")
    dunes.tick()
    assert "lost or damaged" not in dunes.ok("status") and len(backups(dunes)) == 8


def test_a_backup_that_was_cut_short_since_is_made_again(dunes):
    (made,) = backups(dunes)
    made.write_bytes(made.read_bytes()[:100])
    assert "lost or damaged" in dunes.ok("status")
    dunes.tick()
    assert "lost or damaged" not in dunes.ok("status") and made.stat().st_size > 100


def test_two_clubs_can_share_a_folder_and_keep_0_makes_none(club, tmp_path):
    other = Club(tmp_path / "other", club.clock)
    other.configure(address="other@rig.test", backups={"dir": "../backups", "keep": 1})
    club.configure(backups={"keep": 1})
    for each in (club, other, club):
        each.wait("1d", "1d")
    assert len(backups(club)) == 2
    club.configure(backups={"keep": 0})
    before = backups(club)
    club.wait("2d", "1d")
    assert backups(club) == before and "switched off" in club.ok("status")


def test_the_copy_from_before_a_restore_goes_once_all_backups_are_newer(dunes):
    dunes.configure(backups={"keep": 2})
    dunes.ok(f"restore {backups(dunes)[0]}")
    (copy,) = (dunes.folder / "data" / "kept").glob("before-restore-*")
    dunes.wait("1d", "1d")
    assert copy.exists()
    dunes.wait("1d", "1d")
    assert not copy.exists()


@pytest.mark.parametrize("fault", ["folder", "room", "damage"])
def test_a_failure_is_told_once_stops_no_game_and_deletes_nothing(dunes, monkeypatch, fault):
    dunes.configure(backups={"keep": 1, "dir": "config.yaml" if fault == "folder" else "backups"})
    good = backups(dunes)
    with monkeypatch.context() as patch:
        if fault == "room":
            with_free_space(patch, 15)
        if fault == "damage":  # The drive takes the bytes, and gives others back.
            patch.setattr(backup, "sync", lambda path: path.write_bytes(path.read_bytes()[:-6]))
        dunes.wait("1d", "1d")
        assert len(alerts(dunes, "The daily backup failed")) == 1
        dunes.wait("3h")
        dunes.play(2)
        status = dunes.run("status")
        assert "FAIL backups" in dunes.run("doctor").out
    assert status.status == 1 and "Last good backup: 1 day 3 hours old" in status.out
    assert len(alerts(dunes, "The daily backup failed")) == 1
    assert [*(dunes.folder / "backups").iterdir()] == good
    dunes.configure(backups={"keep": 1})
    dunes.wait("1h")
    assert "All is well" in dunes.ok("status") and len({*backups(dunes), *good}) == 2


def test_a_backup_that_is_always_cut_off_is_told(dunes, monkeypatch):
    def cut_off(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(backup, "unpack", cut_off)
    dunes.clock.now += 23 * 3600
    for _ in range(4):
        dunes.clock.now += 3600
        assert dunes.run("tick").status == 130
    dunes.tick()
    assert len(alerts(dunes, "keeps being ended")) == 1


def test_a_nearly_full_disk_is_told_once_and_stops_no_game(dunes, monkeypatch):
    for megabytes in (90, 110, 90):
        with_free_space(monkeypatch, megabytes)
        dunes.wait("1h")
        dunes.play()
    assert len(alerts(dunes, "nearly full, with 90 MB left")) == 1
    with_free_space(monkeypatch, 200)
    dunes.wait("1h")
    assert "All is well" in dunes.ok("status")


def test_play_goes_on_during_a_backup_and_is_not_half_in_it(dunes, monkeypatch, tmp_path):
    dunes.new(name="edited")
    edited = dunes.file("edited").read_text() + "# A note by hand.\n"
    dunes.file("edited").write_text(edited)
    add = backup._add

    def play_meanwhile(*arguments):
        monkeypatch.setattr(backup, "_add", add)
        dunes.play(1)
        dunes.new(name="later")
        add(*arguments)

    monkeypatch.setattr(backup, "_add", play_meanwhile)
    before = dunes.file().read_text()
    dunes.wait("1d", "1d")
    (folder := tmp_path / "unpacked").mkdir()
    files = backup.unpack(backups(dunes)[-1], folder)
    assert dunes.turn() == 1
    assert {name: path.read_text() for name, path in files.items()} == {
        "dunes": before,
        "edited": edited,
    }


def test_the_daemon_answers_mail_while_it_makes_one(dunes, monkeypatch):
    begun, answered, unpack = threading.Event(), threading.Event(), backup.unpack
    reply, make_pass = typed_mail("Ann", dunes.hint(), dunes.last("Ann")), daemon.make_pass

    def slow_unpack(*arguments):
        begun.set()
        assert answered.wait(20)
        return unpack(*arguments)

    def one_pass(server):
        assert begun.wait(20)
        dunes.deliver(reply)
        make_pass(server)
        answered.set()
        server.stopping = True

    monkeypatch.setattr(backup, "unpack", slow_unpack)
    monkeypatch.setattr(daemon, "make_pass", one_pass)
    dunes.clock.now += 24 * 3600
    with closing(Server(dunes.config)) as server:
        daemon.serve(server)
    assert dunes.turn() == 1 and len(backups(dunes)) == 2


def test_an_old_sqlite_is_refused_by_name(club, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 26, 0))
    monkeypatch.setattr("sqlite3.sqlite_version", "3.26.0")
    assert "needs SQLite 3.34 or later, and this Python has 3.26.0" in club.run("tick").err


def test_trying_one_backup_after_another_deletes_none(dunes):
    dunes.ok("pause dunes")
    dunes.wait("6d", "1d")
    before = backups(dunes)
    for path in before[::-2]:
        dunes.ok(f"restore {path} --discard-newer")
        dunes.wait("20m")
    assert len(before) == 7 and backups(dunes) == before
    assert "Last good backup: 1 hour 20 minutes old" in dunes.ok("status")


def test_an_emptied_server_leaves_the_backups_of_the_lost_one(dunes):
    dunes.configure(backups={"keep": 1})
    (good,) = backups(dunes)
    for name in ("data", "games"):
        shutil.rmtree(dunes.folder / name)
    dunes.wait("3d", "1d")
    assert good.exists() and len(backups(dunes)) == 2


def test_only_its_own_files_age_out_and_a_wrong_clock_costs_no_place(dunes):
    dunes.configure(backups={"keep": 2})
    (kept := dunes.folder / "data" / "kept").mkdir(exist_ok=True)
    dunes.ok(f"backup {kept}/before-restore-2026-03-10.tar.gz")
    (first,) = backups(dunes)
    first.rename(first.with_name(first.name.replace("-2026-", "-2036-")))
    dunes.wait("3d", "1d")
    assert len(backups(dunes)) == 3 and len([*kept.iterdir()]) == 1


@pytest.mark.parametrize("fault", ["lock", "store"])
def test_the_daemon_tells_of_a_backup_that_cannot_begin(dunes, monkeypatch, fault):
    if fault == "lock":
        (lock := dunes.folder / "data" / "backup.lock").unlink()
        lock.mkdir()
    else:
        monkeypatch.setattr(daily_backup, "Store", lambda _: 1 / 0)
    dunes.clock.now += 24 * 3600
    with closing(Server(dunes.config)) as server:
        background = daily_backup.Background(server)
        for _ in range(2):
            background.step()
            background.stop()
    dunes.tick()
    assert len(alerts(dunes, "The daily backup failed")) == 1


def test_the_daemon_does_not_back_up_a_lost_database(dunes):
    before = backups(dunes)
    dunes.clock.now += 24 * 3600
    with closing(Server(dunes.config)) as server:
        server.store.path.unlink()
        (background := daily_backup.Background(server)).step()
        background.stop()
    assert backups(dunes) == before


def test_an_unreadable_file_stops_no_backup(dunes, monkeypatch, tmp_path):
    def refuse(_files, name):
        raise PermissionError(13, "Permission denied")

    text = dunes.file().read_text()
    monkeypatch.setattr("pbem.store.files.Files.read", refuse)
    dunes.ok(f"backup {tmp_path}/own.tar.gz")
    assert backup.unpack(tmp_path / "own.tar.gz", tmp_path)["dunes"].read_text() == text
