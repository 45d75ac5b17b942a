"""Which games count, what they do to ratings, and where that shows."""

import json
import random

import pytest

from pbem.engine.results import rate, ratings_of
from pbem.games.timbuktu import Timbuktu
from pbem.rules import Result
from pbem.settings import load_settings
from pbem.store.results import Placing
from pbem.store.store import Store


def resign(club, name, game="dunes"):
    club.reply(name, "yes", club.reply(name, "resign", club.last(name, game)))


def table(club):
    return {row["player"]: row["rating"] for row in json.loads(club.ok("ratings --json"))}


@pytest.fixture
def store(club):
    store = Store(load_settings(club.config))
    yield store
    store.close()


def count(store, name, places, sides=None, is_draw=False):
    placing = Placing(places, sides or {who: n for n, who in enumerate(places)}, is_draw)
    changes = rate(store, "desert", placing)
    store.results.add(name, "desert", 0, placing)
    return {who: after - before for who, (before, after) in changes.items()}


def test_the_last_mail_shows_the_change_once(dunes):
    dunes.skip(2)
    resign(dunes, "Ann")
    assert "Your rating in Through the Desert is now 1484 (-16)" in dunes.last("Ann")
    assert "is now 1516 (+16)" in dunes.last("Bob") and "Game over" in dunes.last("Bob").subject
    assert dunes.last("Bob").text.startswith("[[pbem]] The game is over, and you have won")
    dunes.gm("announce dunes Well played")
    assert "rating" not in dunes.last("Bob")
    assert json.loads(dunes.ok("ratings desert --json"))[0] == {
        **{"ruleset": "desert", "rank": 1, "player": "Bob", "address": "bob@rig.test"},
        **{"rating": 1516, "games": 1, "wins": 1, "draws": 0},
    }
    assert "1484" in dunes.ok("ratings")
    dunes.gm("rewind dunes --to 2")
    resign(dunes, "Bob")
    assert table(dunes) == {"Ann": 1516, "Bob": 1484}


def test_a_game_resigned_before_play_began_is_not_rated(dunes):
    resign(dunes, "Ann")
    assert "not rated, as someone played no turn" in dunes.last("Bob")
    assert table(dunes) == {}
    assert "result: won, not rated" in dunes.reply("Bob", "games finished")


def test_who_resigns_before_any_person_played_is_left_out(club):
    club.new(players="bot Ann Bob Cy")
    resign(club, "Cy")
    club.skip(2)
    resign(club, "Bob")
    resign(club, "Ann")
    assert "your rating is unchanged" in club.last("Cy")
    assert table(club) == {"Ann": 1500, "Bob": 1500}


def test_an_unrated_game_and_its_rematch_do_not_count(club):
    club.new(more="--option rated=no")
    assert "The game is not rated" in club.last("Ann")
    club.skip(2)
    resign(club, "Ann")
    assert table(club) == {} and "Your rating" not in club.last("Bob")
    club.reply("Ann", "rematch")
    assert "The game is not rated" in club.last("Bob")


def test_a_draw_moves_unequal_players_together_and_is_no_win(store):
    assert count(store, "g1", {"a": 1, "b": 1}, is_draw=True) == {"a": 0, "b": 0}
    count(store, "g2", {"a": 1, "b": 2})
    assert count(store, "g3", {"a": 1, "b": 1}, is_draw=True) == {"a": -1, "b": 1}
    assert [(r.wins, r.draws, r.games) for r in ratings_of(store, "desert")] == [
        (1, 2, 3),
        (0, 2, 3),
    ]


def test_partners_gain_alike_and_never_from_each_other(store):
    count(store, "g1", {"a": 1, "b": 2})
    places = {"a": 1, "b": 1, "c": 3, "d": 3}
    assert count(store, "g2", places, sides=places) == {"a": 16, "b": 16, "c": -16, "d": -16}
    assert count(store, "g3", {"a": 1, "b": 1}, sides={"a": 1, "b": 1}) == {}


def test_kept_ratings_equal_those_from_all_results(store):
    rng = random.Random(1)
    for number in range(200):
        people = rng.sample("abcdefg", rng.randint(2, 5))
        count(store, f"g{number}", {who: rng.randint(1, 3) for who in people})
        if number % 45 == 44:
            store.results.change(f"g{rng.randrange(number)}", None)
    kept = ratings_of(store, "desert")
    store.db.execute("DELETE FROM ratings")
    assert kept == ratings_of(store, "desert")
    assert sum(rating.value for rating in kept) == pytest.approx(7 * 1500)


def test_a_result_of_an_earlier_format_counts(store):
    insert = "INSERT INTO results (game, ruleset, at, places) VALUES ('old', 'desert', 0, ?)"
    store.db.execute(insert, (b'{"a":1,"b":2}',))
    assert count(store, "new", {"a": 2, "b": 1}) == {"a": -17, "b": 17}


@pytest.mark.parametrize(
    ("result", "ratings", "record"),
    [
        (Result((1, 3, 1, 3), teams=((1, 3), (2, 4))), [1516, 1484, 1516, 1484], "1 win in"),
        (Result((1, 1, 1, 1), "draw"), [1500] * 4, "0 wins and 1 draw in"),
    ],
)
def test_the_rules_result_decides(club, monkeypatch, result, ratings, record):
    monkeypatch.setattr(Timbuktu, "final_result", lambda *_: result)
    club.new("timbuktu", players="Ann Bob Cy Di")
    for _ in range(3):
        club.ok(f"move dunes --as {club.mover()} draw")
    pile = 6  # Once all four have drawn.
    monkeypatch.setattr(
        Timbuktu, "to_move", lambda _, s: None if len(s.pile) == pile else s.to_move
    )
    club.gm(f"move dunes --as {club.mover()} draw")
    assert [table(club)[name] for name in ("Ann", "Bob", "Cy", "Di")] == ratings
    assert record in club.reply("Ann", "ratings")
