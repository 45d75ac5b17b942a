"""What holds for both card games: edited files, pictures, tapping and the rules pages."""

import io

import pytest

from pbem.games.classics.card_painter import GOLD
from pbem.rules import Dice
from pbem.rules.registry import ruleset
from tests.games.classics import test_by_mail

pytest.importorskip("pyspiel")

each_game = pytest.mark.parametrize("name", ["hearts", "goofspiel"])
PLAYERS = "Ann Bob Cy Di"


@pytest.mark.parametrize(
    ("name", "old", "new", "fault"),
    [
        ("hearts", "target: 0", "target: 7", "target must be"),
        ("hearts", "direction: left", "direction: up", "direction must be"),
        ("hearts", "pass left", "pass up", "move 1, 'pass up', is not legal there"),
        ("goofspiel", "cards: 13", "cards: 0", "cards must be from 4 to 13"),
        ("goofspiel", "players: 4", "players: 1", "players must be from 2 to 6"),
        ("goofspiel", "prize 4", "prize 14", "move 1, 'prize 14', is not legal there"),
    ],
)
def test_an_edited_file_never_reaches_the_engine(club, capfd, name, old, new, fault):
    club.new(name, "cards", PLAYERS)
    text = club.file("cards").read_text()
    assert old in text
    (edited := club.folder / "edited.yaml").write_text(text.replace(old, new))
    result = club.run(f"verify {edited}")
    assert (result.status, fault in " ".join(result.err.split())) == (1, True), result
    assert "OpenSpiel" not in capfd.readouterr().err


@each_game
def test_our_own_mail_sent_back_unquoted_orders_nothing(club, name):
    club.new(name, "cards", PLAYERS)
    club.reply("Ann", club.last("Ann").text.split("\n", 1)[1])
    assert club.show("cards")["to_move"] == PLAYERS.split()


@each_game
def test_the_rules_pages_agree_and_hold_no_orders(name):
    test_by_mail.test_the_rules_pages_agree_and_hold_no_orders(name)


@each_game
def test_the_card_under_a_tap_is_the_one_that_lights_up(name):
    kind = ruleset(name)
    rules = kind(kind.configure(4, {}, None))
    state = rules.start(Dice("tap")).state
    table, hand = rules.table(state), rules.hand(state, 2)
    steps = rules.steps(table, hand, ()).steps
    for tapped in steps[::6]:
        image = rules.picture_for(rules.steps(table, hand, [tapped.order]).table, hand, 2)
        pixels, (width, height) = image.convert("RGB"), image.size
        edges = {s: ((s.place.x - 0.45 * s.place.width) * width, s.place.y * height) for s in steps}
        assert [step for step, at in edges.items() if pixels.getpixel(at) == GOLD] == [tapped]


def test_a_game_for_four_says_so_and_its_demo_seats_four(club, monkeypatch, tmp_path):
    assert "Hearts is for 4 players, not 1." in club.run("new hearts solo --player bot").err
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("sys.stdin", io.StringIO("quit"))
    assert "[4] Bot3" in club.ok("demo hearts --play")
