"""A secret that has been published is never used as a secret again."""

import pytest
import yaml

from pbem.games.timbuktu import Timbuktu
from tests.club import Club


def stored(club, name="race"):
    return yaml.safe_load(club.file(name).read_text())


def seed_of(game):
    return [game, *game.get("later_seeds", ())][-1]["seed"]


@pytest.fixture
def race(club):
    club.new("timbuktu", "race")
    return club


def play(club, *turns):
    for turn in turns:
        club.gm(f"move race --as {club.mover('race')} {turn}")


@pytest.mark.parametrize("to", [0, 1, 2])
def test_a_game_that_is_ended_and_rewound_has_a_pile_that_nobody_was_mailed(race, to):
    play(race, "forward 1", "forward 2")
    race.gm("end race")
    mailed = yaml.safe_load(race.last("Bob").file("application/yaml"))
    race.gm(f"rewind race --to {to}")
    pile = stored(race)["state"]["pile"]
    assert pile != mailed["state"]["pile"] and sorted(pile) == sorted(mailed["state"]["pile"])
    assert seed_of(stored(race)) != mailed["seed"]
    for name in ("Ann", "Bob"):
        assert "shuffled afresh" in race.last(name) and "such as the hands" in race.last(name)
    play(race, "draw")
    assert race.show("race", "--all")["log"][-1]["drew"] == pile[0]
    assert "edited" not in race.ok("verify race")


def test_so_has_desert_a_new_order_of_djinns(club):
    club.new(more="--option modules=djinns")
    before = stored(club, "dunes")["state"]
    club.gm("end dunes")
    club.gm("rewind dunes --to 0")
    now = stored(club, "dunes")["state"]
    assert now["djinn_deck"] != before["djinn_deck"] and now["board"] == before["board"]
    club.ok("verify dunes")


@pytest.mark.parametrize(("discards", "place"), [("top", 0), ("bottom", -1)])
def test_a_card_that_was_discarded_in_the_open_keeps_its_place(club, discards, place):
    (club.folder / "track.yaml").write_text(
        "mask: 20\nsnake: [1]\nforward: [1,2,3,4,5,6,7,8,9,10]\nback: [1,2,3,4,5,6,7,8,9,10]\n"
    )
    options = f"--option discards={discards} --option track={club.folder / 'track.yaml'}"
    club.new("timbuktu", "race", more=options)
    play(club, "forward 1", "forward 2", "forward 3")
    for _ in range(8):
        club.ok("end race")
        club.ok("rewind race --to 3")
        assert stored(club)["state"]["pile"][place] == "machete"
    club.ok("verify race")


@pytest.mark.parametrize(
    ("turn", "is_fresh"), [("draw", True), ("roll", True), ("forward 1", False)]
)
def test_taking_back_a_draw_or_a_roll_deals_afresh(race, turn, is_fresh):
    before = stored(race)
    play(race, turn)
    race.gm("rewind race --to 0")
    now = stored(race)
    assert (seed_of(now) != before["seed"], now["state"] != before["state"]) == (is_fresh,) * 2
    race.ok("verify race")


def test_going_back_behind_a_new_deal_does_not_bring_the_old_pile_back(race):
    published = stored(race)["state"]["pile"]
    play(race, "forward 1", "forward 2")
    race.gm("end race")
    race.gm("rewind race --to 2")
    race.gm("rewind race --to 0")
    assert stored(race)["state"]["pile"] != published
    race.ok("verify race")


@pytest.mark.parametrize("was_rewound", [False, True])
def test_an_old_copy_of_a_game_that_ended_is_dealt_afresh(race, was_rewound):
    text, before = race.file("race").read_text(), stored(race)
    race.gm("end race")
    if was_rewound:
        race.gm("rewind race --to 0")
    race.file("race").write_text(text)
    race.gm("adopt race")
    now = stored(race)
    assert seed_of(now) != before["seed"] and now["state"]["pile"] != before["state"]["pile"]
    race.ok("verify race")


def test_where_the_rules_cannot_deal_afresh_the_players_are_told(race, monkeypatch):
    monkeypatch.setattr(Timbuktu, "redeal", lambda *_: None)
    race.gm("end race")
    race.gm("rewind race --to 0")
    assert "showed all its secrets" in race.last("Bob") and "afresh" not in race.last("Bob")


def test_a_digest_tells_of_the_new_deal_too(race):
    waiting = "Bob" if race.mover("race") == "Ann" else "Ann"
    race.reply(waiting, "set mail digest")
    race.gm("end race")
    race.wait("1d")
    race.gm("rewind race --to 0")
    race.wait("1d")
    assert "digest" in race.last(waiting).subject and "shuffled afresh" in race.last(waiting)


def test_a_copy_that_another_server_adopts_is_dealt_afresh(race, tmp_path, clock):
    copy, before = race.file("race").read_text(), stored(race)
    race.gm("end race")
    other = Club(tmp_path / "other", clock)
    other.tick()
    other.file("race").write_text(copy)
    other.gm("adopt race")
    assert seed_of(stored(other)) != seed_of(before)
    assert stored(other)["state"]["pile"] != before["state"]["pile"]
    assert "shuffled afresh" in other.last("Bob") and "edited" not in other.ok("verify race")


@pytest.fixture
def bid_backup(club):
    club.new("goofspiel", "bids")
    club.reply("Ann", "bid 13")
    club.ok(f"backup {club.folder / 'backup.tgz'}")
    return club.folder / "backup.tgz"


def test_a_restore_voids_sealed_orders_that_have_been_revealed(club, bid_backup):
    club.reply("Bob", "bid 1")
    club.gm(f"restore {bid_backup} --discard-newer")
    assert club.show("bids")["to_move"] == ["Ann", "Bob"] and "are void" in club.last("Ann")
    club.reply("Bob", "bid 13")
    assert club.turn("bids") == 0


def test_sealed_orders_stand_if_nobody_knows_whether_they_were(bid_backup, tmp_path, clock):
    other = Club(tmp_path / "other", clock)
    other.gm(f"restore {bid_backup}")
    assert other.show("bids")["to_move"] == ["Bob"] and "send new ones" in other.last("Ann")
