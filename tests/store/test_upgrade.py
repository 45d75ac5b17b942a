"""This checkout takes over the busy club that each release has left in tests/fixtures/clubs."""

import json
import re
import shutil

import pytest

from tests import old_club
from tests.club import JUDGE, Clock, Mail
from tests.releases import ROOT, RemoteClub, console

RELEASES = [old_club.FIRST_RELEASE, "27e337c"]
since_the_second_release = pytest.mark.parametrize("old", RELEASES[1:], indirect=True)


@pytest.fixture(scope="module", params=RELEASES)
def old(request, tmp_path_factory):
    return old_club.thaw(request.param, tmp_path_factory.mktemp("release"))


@pytest.fixture(scope="module")
def program(old):
    with console(ROOT, old.folder.with_name("plug-in")) as run:
        yield run


def take_over(old, folder, program, leaving_out=()):
    shutil.copytree(old.folder, folder, ignore=shutil.ignore_patterns(*leaving_out))
    clock = Clock()
    clock.now = old.now
    club = RemoteClub(folder, clock, program)
    club.configure(**old_club.SETTINGS)
    assert club.config.read_bytes() == (old.folder / "config.yaml").read_bytes()
    return club


@pytest.fixture
def club(old, program):
    """The old club under this checkout. Afterwards, no old template may have failed."""
    folder = old.folder.with_name("taken-over")  # At one path, its templates are compiled once.
    shutil.rmtree(folder, ignore_errors=True)
    club = take_over(old, folder, program)
    mailboxes = club.maildir(JUDGE).parent
    earlier = set(mailboxes.glob("*@*/new/*"))
    yield club
    assert "template" not in club.run("status").out.lower()
    for path in set(mailboxes.glob("*@*/new/*")) - earlier:
        if not path.is_relative_to(club.maildir(JUDGE)):
            mail = Mail(path.read_bytes())
            assert old_club.FOOTER in mail or "Your digest" in mail.subject


def orders(club, game):
    return [turn["orders"] for turn in club.show(game)["log"]]


def part_of(found, like):
    """Later releases may add keys."""
    if isinstance(like, dict):
        return {key: part_of(found[key], value) for key, value in like.items()}
    if isinstance(like, list) and len(found) == len(like):
        return list(map(part_of, found, like))
    return found


def assert_games_are_as_before(club, old, but=()):
    for name, before in old.games.items():
        if name not in but:
            now = club.show(name, "--all")
            if name == "swap":  # Its first turn may be shown under the player who was replaced.
                now["log"][0]["player"] = before["log"][0]["player"]
            assert part_of(now, before) == before


def test_every_frozen_club_is_tried():
    assert {path.name for path in old_club.CLUBS.iterdir()} == {f"{r}.tar.xz" for r in RELEASES}


def test_games_deadlines_and_ratings_are_as_they_were(club, old):
    assert_games_are_as_before(club, old, but=["held"])
    listing = [game | {"held": game["name"] == "held"} for game in old.listing]
    next(game for game in listing if game["held"]).pop("waits_for", None)  # Noted before the hold.
    assert part_of(json.loads(club.ok("list --json")), listing) == listing
    # The clock of "cards" waits for the mail in the outbox.
    games = [game for game in old.games if game not in ("held", "cards")]
    assert old_club.deadlines(club, games) == {game: old.deadlines[game] for game in games}
    assert len(old.ratings) == 2
    assert old_club.ratings(club) == old.ratings


def test_the_first_pass_sends_and_reads_what_waited_and_does_nothing_else(club, old):
    boxes = [box.name for box in club.maildir(JUDGE).parent.glob("*@*") if box.name != JUDGE]
    before = {box: len(club.mails(box)) for box in boxes}
    for path in (club.maildir(JUDGE) / ".Processed" / "cur").iterdir():
        club.deliver(path.read_bytes())  # Second copies, which must still be known.
    club.tick()
    new = {box: count for box in boxes if (count := len(club.mails(box)) - before[box])}
    assert new == {"fay@rig.test": 1, "gus@rig.test": 1, "wes@rig.test": 1}
    assert "Still in the outbox" in club.last("Fay")
    assert orders(club, "unread")[0] == "forward 3"
    assert_games_are_as_before(club, old, but=["held", "unread"])


def test_a_held_game_stays_held_and_its_turn_is_played_once_it_is_mended(club):
    club.tick()
    status = club.run("status")
    assert status.status == 1
    assert status.out.count("Problem: ") == 1
    assert "held is on hold" in status.out
    club.gm("revert held")
    assert orders(club, "held")[0] == "forward 3"
    assert "All is well" in club.ok("status")


@pytest.mark.parametrize(
    ("game", "mover"), [("dunes", "Ann"), ("race", "Cy"), ("cards", "Gus"), ("swap", "Oz")]
)
def test_a_game_goes_on_by_a_reply_to_an_old_mail_ends_and_verifies(club, old, game, mover):
    club.configure(pictures=True)
    mail, before = old.mails[mover], old.games[game]
    club.reply(mover, mail.example, mail)
    turn = club.show(game)["log"][before["turn"]]
    assert (turn["player"], turn["orders"]) == (mover, mail.example)
    assert club.last(mover).part("html")
    club.play(2, game)
    for player in sorted(set(before["players"]) - {"Bot"}):  # Bots are quicker than mail.
        club.ok(f"replace {game} {player} bot")
    club.tick()
    assert club.show(game)["winners"]
    assert f"{game} verified" in club.ok(f"verify {game}")
    club.ok(f"export {game} -o {club.folder}/replay.html")
    assert game in (club.folder / "replay.html").read_text()
    assert ("Game over" in club.last("Eve").subject) == (game == "dunes")


def test_old_files_verify_and_old_turns_can_be_rewound(club, old):
    club.ok("revert held")
    assert f"{len(old.games)} of {len(old.games)} games verified" in club.ok("verify")
    for game in ("race", "done"):
        club.gm(f"rewind {game} --to 1")
        assert orders(club, game) == ["roll"]
        club.play(1, game)
        club.ok(f"verify {game}")
    assert old_club.ratings(club) == []


def test_spent_and_revoked_tokens_and_answered_questions_stay_so(club, old):
    club.reply("Ann", club.hint(), old.mails["spent"])
    club.reply("Ned", "forward 1", old.mails["revoked"])
    club.reply("Xia", "forward 1", old.mails["Xia"])
    told = len(club.mails("Max"))
    club.reply("gm", "yes", old.mails["answered"])
    assert len(club.mails("Max")) == told
    assert_games_are_as_before(club, old, but=["held", "unread"])


def test_a_queue_is_played_and_a_secret_card_stays_secret(club, old):
    answer = club.reply("Cy", "forward 1", old.mails["Cy"])
    assert orders(club, "race") == ["roll", "draw", "forward 1", "forward 2"]
    assert "Drew a" not in answer
    assert "Drew a" not in club.reply("Cy", "history")
    assert "Drew a" in club.reply("Dan", "history")


def test_a_gms_question_is_answered(club, old):
    club.reply("gm", "yes", old.mails["gm"])
    assert club.show("fresh")["players"] == ["Al B", "Bot"]


def test_a_turn_without_a_token_is_confirmed(club, old):
    club.reply("Jo", "yes", old.mails["turn"])
    assert orders(club, "asked") == ["forward 3"]


@pytest.mark.parametrize(("answer", "turn"), [("yes", 0), ("no", 1)])
def test_an_undo_is_answered(club, old, answer, turn):
    club.reply("Ivy", answer, old.mails["undo"])
    assert club.turn("back") == turn
    assert ("declined" in club.last("Hal")) == (answer == "no")


def test_an_invitation_is_accepted_and_the_open_game_starts_with_its_options(club, old):
    club.reply("Sue", "yes", old.mails["invitation"])
    club.reply("tom@club.test", "yes", club.write("tom@club.test", "join open"))
    assert club.show("open")["players"] == ["Rae", "Sue", "Tom"]
    assert "Each turn has 5 days" in club.last("Rae")
    assert "HAND: Sue" in club.last("Rae")


def test_an_invitation_is_declined(club, old):
    club.reply("Sue", "no", old.mails["invitation"])
    assert "Sue will not play" in club.last("Rae")


def test_moves_of_address_go_on_from_either_question(club, old):
    club.reply("lou@home.test", "yes", old.mails["new address"])
    club.reply("Kit", "yes", old.mails["old address"])
    assert "kit@home.test" not in club.file("asked").read_text()
    club.reply("kit@home.test", "yes")
    club.gm("announce asked Moved")
    for name in ("kit", "lou"):
        assert "Moved" in club.last(f"{name}@home.test")
        assert "Moved" not in club.last(name)


def test_an_alias_is_allowed(club, old):
    club.reply("Max", "yes", old.mails["alias"])
    # Since the second release, the turn that came from the new address waits for the yes.
    before = orders(club, "alias")
    assert before[:1] == ["forward 1"] * (old.release != old_club.FIRST_RELEASE)
    club.reply("max@work.test", "forward 2", club.last("Max"))
    assert orders(club, "alias")[len(before)] == "forward 2"


def test_peoples_settings_are_kept(club, old):
    club.configure(pictures=True)
    club.reply("Ann", old.mails["Ann"].example, old.mails["Ann"])
    mail = club.last("Bob")
    assert "Your turn" in mail.subject and "JST" in mail
    assert mail.part("html") is None
    assert "Old Club" in mail.message["From"]
    club.reply("bob@work.test", mail.example, mail)
    assert club.turn() == 4
    assert re.search(r'"set mail digest" [^:]*: turn', club.reply("Bob", "set").words)
    assert '"set pictures off": off' in club.last("Bob")
    assert club.write("Val", "help") is None
    assert "seat in own" in club.reply("Rae", "create desert own")


def test_clocks_run_on_but_not_for_a_vacation_a_pause_or_a_hold(club, old):
    assert "20 days of vacation left" in club.reply("Quin", "vacation")
    club.wait("2d", step="1d")
    assert club.turn("asked") == 0
    club.wait("3d", step="1d")
    assert club.turn("asked") == 1
    assert (club.turn("slow"), club.turn("paused")) == (0, 0)
    assert not any("Reminder" in mail.subject for mail in club.mails("Quin") + club.mails("Pat"))


@since_the_second_release
def test_a_tournament_goes_on_to_its_winner(club, old):
    white, black = old.games["cup-1a"]["players"]
    club.reply(white, "f3", old.mails["cup"])
    for player, move in ((black, "e5"), (white, "g4"), (black, "Qh4")):
        club.reply(player, move, club.last(player, "cup-1a"))
    assert json.loads(club.ok("standings cup --json"))["winners"] == [black]


@since_the_second_release
def test_a_sealed_bid_meets_its_rival(club, old):
    club.reply("Dot", "bid 3", old.mails["bid"])
    assert orders(club, "bids") == ["bid 7", "bid 3"]


@since_the_second_release
def test_a_draw_offer_is_accepted_and_its_maker_hears_in_german(club, old):
    club.reply("Flo", "offer draw", old.mails["draw"])
    assert club.show("board")["result"] == "draw"
    assert club.last("Eli").subject == "[board] Die Partie ist zu Ende"


@since_the_second_release
def test_news_that_waited_for_a_digest_is_sent(club, old):
    assert not any("Kept for the digest" in mail for mail in club.mails("Cal"))
    club.wait("1d", step="12h")
    assert any("Kept for the digest" in mail for mail in club.mails("Cal"))


def test_the_old_example_files_start_new_games(club):
    examples = club.folder / "games" / "examples"
    files = {"map": "map", "djinn_deck": "djinns", "nomad_deck": "nomads"}
    options = " ".join(f"--option {key}={examples}/{name}.yaml" for key, name in files.items())
    club.new("desert", "sands", "Ann bot", options)
    club.new("timbuktu", "trail", "Ann bot", f"--option track={examples}/track.yaml")
    for game in ("sands", "trail"):
        club.play(1, game)


def test_the_old_example_settings_load(club, old):
    shutil.copy(old.folder.with_name("config.example.yaml"), club.config)
    assert "dunes" in club.ok("list")


@pytest.mark.parametrize("onto", ["the upgraded server", "an empty server"])
def test_the_old_backup_is_restored_and_plays_on(old, tmp_path, program, onto):
    leaving_out = ("pbem.sqlite*", *(f"{game}.yaml" for game in old.games))
    club = take_over(old, tmp_path / "club", program, leaving_out * (onto == "an empty server"))
    shutil.rmtree(club.maildir(JUDGE))
    if onto == "the upgraded server":
        club.reply("Gus", old.mails["Gus"].example, old.mails["Gus"])
    club.gm(f"restore {club.folder / 'old.tar.gz'} --discard-newer")
    assert_games_are_as_before(club, old, but=["held"])
    assert orders(club, "held")[:1] == ["forward 3"] * (onto == "the upgraded server")
    club.reply("Cy", "forward 1", old.mails["Cy"])
    assert orders(club, "race") == ["roll", "draw", "forward 1", "forward 2"]
    club.reply("Ivy", "yes", old.mails["undo"])
    assert club.turn("back") == 0
    club.ok("verify")
    assert "All is well" in club.ok("status")


def test_a_database_that_the_old_release_lost_is_noticed_and_its_backup_keeps_later_play(
    old, tmp_path, program
):
    later = old._replace(folder=old.folder.with_name("later"), now=old.now + 60)
    club = take_over(later, tmp_path / "club", program)
    stopped = club.run("tick")
    assert stopped.status == 1 and "pbem restore" in stopped.err
    club.gm(f"restore {club.folder / 'old.tar.gz'}")
    assert orders(club, "race") == ["roll", "draw", "forward 1", "forward 2"]
    club.play(1, "race")
    club.ok("verify")
    assert "All is well" in club.ok("status")
