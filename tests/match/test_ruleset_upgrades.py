"""A plug-in goes to version 2, which renames a key of its set-up and one of its state."""

import shutil
from importlib.metadata import EntryPoint

import pytest
import yaml
from msgspec import Struct, field

from pbem.rules import registry
from tests.auction import forget_rulesets
from tests.club import Club
from tests.plugin import pbem_tricks


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    players: int = field(name="seats")


class State(Struct, frozen=True, forbid_unknown_fields=True):
    hands: tuple[tuple[int, ...], ...] = field(name="cards")
    played: tuple[int, ...] = ()


class Second(pbem_tricks.Tricks):
    version = 2
    setup_type, state_type = Setup, State

    @classmethod
    def upgrade_setup(cls, version, setup):
        assert version == 1
        return {"seats": setup["players"]}

    @classmethod
    def upgrade_state(cls, version, state):
        state["cards"] = state.pop("hands")
        return state


class Faulty(Second):
    """Its steps fail for three players."""

    @classmethod
    def upgrade_setup(cls, version, setup):
        return {"seats": {2: 2}[setup["players"]]}


@pytest.fixture
def install(monkeypatch):
    def install(rules):
        target = f"{rules.__module__}:{rules.__name__}"
        monkeypatch.setitem(registry._entries(), "tricks", EntryPoint("tricks", target, ""))
        monkeypatch.setattr(pbem_tricks, "Setup", rules.setup_type)
        monkeypatch.setattr(pbem_tricks, "State", rules.state_type)
        forget_rulesets()

    yield install
    forget_rulesets()


@pytest.fixture
def cards(club, install):
    """At version 1: a game at turn 1, with Bob to move."""
    install(pbem_tricks.Tricks)
    club.new("tricks", "cards")
    club.play(1, "cards")
    return club


def stored(club, name="cards"):
    return yaml.safe_load(club.file(name).read_text())


def test_a_running_game_is_upgraded_restamped_and_plays_on(cards, install):
    old, hands = cards.file("cards").read_bytes(), stored(cards)["state"]["hands"]
    install(Second)
    cards.ok("show cards")
    game = stored(cards)
    assert (game["rules_version"], game["setup"]) == (2, {"seats": 2})
    assert game["state"]["cards"] == hands
    assert [path.read_bytes() for path in (cards.folder / "data" / "kept").iterdir()] == [old]
    cards.play(5, "cards")
    assert cards.show("cards")["over"] and "verified" in cards.ok("verify cards")


def test_the_state_that_an_edit_left_in_the_acts_is_upgraded(cards, install):
    game = stored(cards)
    game["state"]["hands"][1] = [21, 22, 23]
    cards.file("cards").write_text(yaml.safe_dump(game))
    cards.gm("show cards")
    install(Second)
    cards.play(2, "cards")
    cards.gm("rewind cards --to 1")
    assert stored(cards)["state"]["cards"][1] == [21, 22, 23]


def test_an_old_file_verifies_and_is_adopted(cards, install):
    other = Club(cards.folder / "other", cards.clock)
    other.tick()
    shutil.copy(cards.file("cards"), other.file("cards"))
    install(Second)
    assert "verified" in other.ok(f"verify {other.file('cards')}")
    other.gm("adopt cards")
    other.play(1, "cards")
    assert stored(other)["rules_version"] == 2


def test_a_lobby_starts_on_the_new_version(cards, install):
    cards.reply("Ann", "create tricks next bob@rig.test")
    install(Second)
    cards.reply("Bob", "yes")
    assert stored(cards, "next")["setup"] == {"seats": 2}
    cards.play(1, "next")


def test_an_old_backup_is_upgraded(cards, install):
    cards.ok(f"backup {cards.folder}/old.tar.gz")
    install(Second)
    cards.play(1, "cards")
    cards.gm(f"restore {cards.folder}/old.tar.gz --discard-newer")
    assert (cards.turn("cards"), stored(cards)["rules_version"]) == (1, 2)
    cards.play(1, "cards")


def test_a_game_restored_before_its_ruleset_is_mended_gets_its_new_seed_then(cards, install):
    cards.new("tricks", "three", "Cy Dee Eve")
    cards.ok(f"backup {cards.folder}/old.tar.gz")
    install(Faulty)
    other = Club(cards.folder / "other", cards.clock)
    for _ in range(2):
        other.gm(f"restore {cards.folder}/old.tar.gz")
    install(Second)
    other.wait("2h")
    assert len(stored(other, "three")["later_seeds"]) == 1
    assert "from a backup" in other.last("Cy")
    other.play(1, "three")


def test_a_failing_step_holds_that_game_alone_until_the_plug_in_is_mended(cards, install):
    cards.new("tricks", "three", "Cy Dee Eve")
    turn, old = cards.hint("three"), cards.file("three").read_bytes()
    install(Faulty)
    cards.reply("Cy", turn)
    cards.play(1, "cards")
    (alert,) = cards.mails("gm")
    assert "three is on hold" in alert and "KeyError" in alert
    assert cards.file("three").read_bytes() == old and cards.run("status").status == 1
    install(Second)
    cards.tick()
    assert cards.turn("three") == 1 and "All is well" in cards.ok("status")


def test_a_failing_step_keeps_a_lobby_and_tells_the_player_and_the_gm(cards, install):
    cards.reply("Ann", "create tricks next bob@rig.test bot")
    install(Faulty)
    answer = cards.reply("Bob", "yes")
    assert "cannot start" in answer and "KeyError" in cards.last("gm")
    install(Second)
    cards.wait("1h")
    assert "All is well" in cards.ok("status")
    assert stored(cards, "next")["setup"] == {"seats": 3}


def test_a_game_of_a_later_version_is_held_and_left_as_it_is(cards, install):
    install(Second)
    cards.ok("show cards")
    text = cards.file("cards").read_text()
    install(pbem_tricks.Tricks)
    result = cards.run("show cards")
    assert result.status == 1 and "needs version 2" in result.err
    assert cards.file("cards").read_text() == text


def test_a_plug_in_keeps_a_name_that_a_built_in_ruleset_has_too(club, monkeypatch):
    theirs = EntryPoint("chess", "tests.plugin.pbem_tricks:Tricks", "")
    ours = EntryPoint("chess", "pbem.games.chess:Chess", "")
    monkeypatch.setattr(registry, "entry_points", lambda group: [theirs, ours])
    entries = registry._entries.__wrapped__()
    monkeypatch.setattr(registry, "_entries", lambda: entries)
    forget_rulesets()
    club.new("chess", "cards")
    club.play(1, "cards")
    forget_rulesets()
    assert "TRICKS: cards" in club.last("Bob") and "for Black" not in club.last("Bob")
