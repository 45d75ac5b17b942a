"""Backgammon matches: the cube, score sheets, the export, GNU Backgammon and stored games."""

import gzip
import re
from pathlib import Path

import pytest

from pbem.games.classics.backgammon import gnubg
from pbem.rules import BadOptions, Dice, Scoresheet, find_program
from tests.games.classics.games import Game, backgammon_after, backgammon_at
from tests.games.classics.gnubg import score_by_gnubg

STORED = Path(__file__).parents[2] / "fixtures" / "backgammon-version-1"
OPENED = ("roll 3-1", "8/5 6/5")
needs_gnubg = pytest.mark.skipif(not find_program("gnubg"), reason="gnubg is not installed")


def test_a_player_who_may_double_chooses_before_any_die_is_drawn():
    game, dice = backgammon_after("roll 3-1", match=5), Dice("unused")
    game.state = game.rules.apply(game.state, ["8/5 6/5"], dice).state
    assert (game.seat, game.state.dice, dice.draws) == (2, (), 0)
    assert "not rolled yet" in game.refusal("24/18 13/11")
    assert game.play("roll").seat == 2 and game.state.dice
    assert "only before your roll" in game.refusal("double")


def test_a_take_doubles_the_stake_and_gives_the_taker_the_cube():
    game = backgammon_after(*OPENED, match=5).play("double")
    assert game.seat == 1 and "take" in game.refusal("roll")
    game.play("take")
    assert (game.seat, game.state.cube, game.state.owner) == (2, 2, 1) and game.state.dice
    game.play(game.bot())
    assert not game.state.dice
    game.play("roll").play(game.bot())
    assert game.state.dice and "Your rival has the cube" in game.refusal("double")


@pytest.mark.parametrize("word", ["drop", "pass"])
def test_a_drop_costs_the_old_stake_and_the_next_game_begins(word):
    game = backgammon_at({6: 15}, {6: 15}, match=7, cube=2, owner=1).play("redouble", word)
    assert game.state.score == (2, 0) and game.state.is_new and game.state.dice
    assert (game.state.cube, game.state.owner) == (1, 0)


@pytest.mark.parametrize(
    ("black", "points"), [({6: 14}, 2), ({6: 14, 18: 1}, 4), ({6: 14, 19: 1}, 6), ({25: 15}, 6)]
)
def test_gammons_multiply_the_cube(black, points):
    game = backgammon_at({1: 1}, black, match=7, cube=2, owner=2, dice=(2, 1)).play("1/off")
    assert game.state.score == (points, 0)


def test_only_the_game_after_first_reaching_match_point_has_no_cube():
    game = backgammon_at({6: 15}, {6: 15}, match=3, score=(1, 0)).play("double", "drop")
    assert game.state.is_crawford and "Crawford" in game.news
    assert game.play(game.bot()).state.dice and "Crawford" in game.refusal("double")
    game = backgammon_at({6: 14}, {6: 15}, match=3, score=(2, 0), is_crawford=True, dice=(2, 1))
    assert not game.play("concede single").state.is_crawford
    while game.state.dice:
        game.play(game.bot())
    assert game.seat == 2 and game.bot() == "double"  # The leader's cube is dead.


def test_the_match_ends_when_its_points_are_reached():
    game = backgammon_at({1: 1}, {6: 15}, match=3, score=(1, 2), dice=(2, 1)).play("1/off")
    assert game.result.places == (1, 2) and game.rules.scores(game.state) == (3, 2)


def test_autoroll_lasts_until_it_is_switched_off_or_the_game_ends():
    game = backgammon_after(*OPENED, match=5).play("autoroll on")
    game.play(game.bot(), "roll").play(game.bot())
    assert game.seat == 2 and game.state.dice
    game.play(f"{game.bot()}, autoroll off", "autoroll on").play(game.bot())
    assert game.seat == 2 and not game.state.dice
    assert game.play("double", "drop").state.autoroll == ()


def test_a_game_is_conceded_only_at_the_most_that_it_can_cost():
    assert "concede backgammon" in backgammon_after(*OPENED, match=5).refusal("concede single")
    race = backgammon_at({7: 15}, {2: 3}, match=5)
    assert "concede gammon" in race.refusal("concede backgammon")
    assert race.play("concede gammon").state.score == (0, 2)


@pytest.mark.parametrize("points", ["0", "26", "seven", "-1"])
def test_a_match_has_a_length(points):
    with pytest.raises(BadOptions, match="between 1 and 25"):
        Game("backgammon", match=points)


def test_the_bot_turns_the_cube_by_the_race():
    def action(white, **state):
        return backgammon_at(white, {6: 5, 5: 5, 8: 5}, match=7, **state).bot()

    even, far_ahead = {6: 5, 5: 5, 8: 5}, {6: 5, 5: 5, 3: 5}
    assert (action(even), action(far_ahead)) == ("roll", "double")
    assert action(even, is_doubled=True) == "take"
    assert action(far_ahead, is_doubled=True) == "drop"
    assert action(far_ahead, is_doubled=True, score=(6, 0)) == "take"


def test_one_game_has_no_cube(club):
    club.new("backgammon", "bg")
    assert "This game has no cube" in club.reply("Ann", "double")


@pytest.mark.parametrize(
    ("double", "answer", "logged"),
    [
        ("double", "take", "take"),
        ("I double to 2!", "I'll take, thanks", "take"),
        ("double", "I pass", "drop"),
        ("double", "accept", "take"),
        ("Ich dopple", "Doppel angenommen", "take"),
        ("21: 24/23 13/11\ndouble", "Doubles => 2 Drops", "drop"),
    ],
)
def test_the_cube_by_mail(club, double, answer, logged):
    club.new("backgammon", "bg", more="--option match=5")
    club.reply("Ann", "21: 13/11 24/23")
    assert 'Reply "roll" or "double"' in club.last("Bob")
    club.reply("Bob", double)
    assert "You are doubled to 2" in club.last("Ann")
    club.reply("Ann", answer)
    assert [turn["orders"] for turn in club.show("bg")["log"]] == ["24/23 13/11", "double", logged]
    club.ok("verify bg")


def test_a_double_is_answered_only_by_someone_who_has_seen_it(club):
    club.new("backgammon", "bg", more="--option match=5")
    club.reply("Ann", "13/10")
    club.reply("Ann", "queue pass")
    club.reply("Bob", "double")
    assert club.show("bg")["log"][-1]["orders"] == "double"


@pytest.mark.parametrize("text", ["autoroll off", "Doubles please!", "double to 8", "Double?"])
def test_what_may_mean_something_else_neither_rolls_nor_doubles(club, text):
    club.new("backgammon", "bg", more="--option match=5")
    club.reply("Ann", "13/10")
    club.reply("Bob", text)
    assert club.turn("bg") == 1


def test_resigning_says_that_it_gives_up_the_match(club):
    club.new("backgammon", "bg", more="--option match=5")
    assert "the whole match" in club.reply("Ann", "resign")


def test_the_news_has_each_roll_with_its_own_play(club):
    club.new("backgammon", "bg")
    club.reply("Ann", "13/11/10")
    assert "Ann: 21: 13/10" in club.last("Bob") and "Bob rolls" not in club.last("Bob")


def test_a_score_sheet_is_checked_against_the_log(club):
    club.new("backgammon", "bg")
    club.reply("Ann", "13/10")
    own = club.last("Bob").example
    roll = "".join(map(str, club.show("bg")["log"][0]["dice"]))
    answer = club.reply("Bob", f"1) 21: 24/21   {roll}: {own}")
    assert "It went 21: 13/10, and you have (21) 24/21" in answer and club.turn("bg") == 1
    club.reply("Bob", f"21: 13/11 11/10\n{own}")
    assert club.turn("bg") == 2


@needs_gnubg
@pytest.mark.parametrize("options", ["", "--option match=5"])
def test_gnubg_reads_the_export_to_the_same_score(club, tmp_path, options):
    club.new("backgammon", "bg", "bot bot", options)
    while not club.show("bg")["over"]:
        club.tick()
    score = re.search(r"score: \[(\d+), (\d+)\]", club.file("bg").read_text()).groups()
    club.ok(f"export bg --format mat --output {tmp_path / 'bg.mat'}")
    assert score_by_gnubg((tmp_path / "bg.mat").read_text()) == tuple(map(int, score))


@needs_gnubg
def test_gnubg_reads_the_drops_and_concessions_of_both_seats():
    ends = [("double", "drop"), ("concede backgammon",)]
    moves = [
        m for roll in ("3-1", "1-3") for end in ends for m in (f"roll {roll}", "8/5 6/5", *end)
    ]
    game = backgammon_after(*moves, *moves[:4], match=9)
    sheet = Scoresheet("bg", ["Ann", "Bob"], "", [], game.table, None)
    assert score_by_gnubg(game.rules.export_as("mat", sheet)) == game.state.score == (4, 5)


@needs_gnubg
def test_gnubg_chooses_for_the_seat_that_must_decide():
    def choice(game):
        return game.rules.bot_at_level("hard", *game.view, (), Dice("unused"))

    assert choice(backgammon_after("roll 1-6")) == "13/7 8/7"
    assert choice(backgammon_at({25: 1, 6: 14}, {1: 2, 2: 13}, dice=(6, 1))).startswith("bar/")
    assert choice(backgammon_after(*OPENED, match=7)) == "roll"
    assert choice(backgammon_after(*OPENED, "double", match=7)) == "take"
    blot_on_7 = {10: 1, 6: 2, 5: 2, 4: 4, 3: 3, 2: 3}, {18: 1, 24: 2, 6: 5, 5: 4, 4: 3}
    assert choice(backgammon_at(*blot_on_7, dice=(3, 1))) == "10/9/6"
    won = {1: 2, 2: 1}, {6: 4}
    assert choice(backgammon_at(*won, match=7)) == "double"
    assert choice(backgammon_at(*won, match=7, is_doubled=True)) == "drop"


def test_the_hard_bot_plays_without_gnubg_and_the_stand_in_never_asks_it(monkeypatch):
    game = backgammon_after("roll 3-1")
    monkeypatch.setattr(gnubg, "find_program", lambda name: None)
    assert game.rules.bot_at_level("hard", *game.view, (), Dice("unused")) == "8/5 6/5"
    monkeypatch.delattr(gnubg, "best_turn")
    assert game.bot() == "8/5 6/5"


def adopted(club, name):
    club.file(name).parent.mkdir(exist_ok=True)
    club.file(name).write_bytes(gzip.decompress((STORED / f"{name}.yaml.gz").read_bytes()))
    club.ok(f"adopt {name}")
    club.ok(f"verify {name}")
    return club.show(name)


@pytest.mark.parametrize(
    ("name", "result", "says"),
    [
        ("single", "win", "All fifteen"),
        ("gammon", "win", "A gammon"),
        ("backgammon", "win", "A backgammon"),
        ("resigned", "win", "resign"),
        ("limit", "draw", "500 turns"),
        ("limit-in-a-double", "draw", "500 turns"),
    ],
)
def test_a_game_that_ended_under_version_1_keeps_its_result(club, name, result, says):
    assert adopted(club, name)["result"] == result
    assert says in club.ok(f"show {name}")


def test_a_game_begun_under_version_1_plays_on(club):
    assert adopted(club, "running")["to_move"] == ["Ann"]
    club.ok(f"move running --as Ann '{club.hint('running')}'")
    club.ok("verify running")
    assert club.turn("running") > 12
