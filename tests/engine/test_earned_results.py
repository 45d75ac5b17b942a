"""No result is unearned: the server gives no advice, and being late or absent never pays."""

import json

import pytest
import yaml

from pbem.match import play
from pbem.match.example import example_turn
from pbem.match.options import configure
from pbem.match.record import Seat, Timing
from pbem.rules import Dice
from pbem.rules.registry import ruleset
from pbem.text.yaml_read import read_file
from tests.club import address

QUICK = "--deadline 1h --grace 0"
ENGINES = {"chess": "chess", "desert": "json", "timbuktu": "json"}
GAMES = {
    "backgammon": {},
    "checkers": {},
    "chess": {},
    "connect4": {},
    "desert": {"leaders": "auto"},
    "go": {"size": "9"},
    "goofspiel": {},
    "hearts": {},
    "hex": {"size": "7"},
    "othello": {},
    "timbuktu": {},
}


def started(name, title="game"):
    pytest.importorskip(ENGINES.get(name, "pyspiel"))
    seats = [Seat(f"P{n}", f"p{n}@rig.test") for n in range(ruleset(name).players[0])]
    setup = configure(name, len(seats), GAMES[name], read_file)
    terms = play.Terms(name, {}, setup, Timing("3d", "1d", "auto"))
    return play.start(title, terms, seats, "seed", "")


def after(match, *turns):
    for turn in turns:
        orders = match.read_orders(turn)
        match = play.play(match, match.to_move, orders, "player", play.Occasion(""))
    return match


def ratings(club):
    return {row["player"]: row["rating"] for row in json.loads(club.ok("ratings --json"))}


@pytest.mark.parametrize(
    ("name", "turns", "winning"),
    [
        ("chess", "e4 e5 Bc4 Nc6 Qh5 Nf6", "Qxf7#"),
        ("connect4", "1 2 1 2 1 2", "1"),
        ("go", f"e5 d4 {'pass pass resume ' * 3} pass", "pass"),
        ("hex", "a1 c1 a2 c2 a3 c3 a4 c4 a5 c5 a6 c6", "a7"),
    ],
)
def test_the_example_never_ends_the_game(name, turns, winning):
    match = after(started(name), *turns.split())
    assert after(match, winning).over
    examples = {example_turn(match.changed(name=f"g{n}"), 1) for n in range(150)}
    assert len(examples) >= 6 and not any(after(match, each).over for each in examples)


def test_timbuktus_example_is_any_turn_but_a_roll():
    match = started("timbuktu")
    examples = {example_turn(match.changed(name=f"g{n}"), match.to_move) for n in range(150)}
    assert {"draw", "forward 1", "forward 5"} <= examples and "roll" not in " ".join(examples)


@pytest.mark.parametrize("name", sorted(GAMES.keys() - {"timbuktu"}))
def test_the_example_is_a_random_turn_and_asks_no_bot(name):
    match = started(name)
    table, hand = match.table, match.hand(match.to_move)
    for seed in map(str, range(5)):
        drawn = match.rules.any_turn(table, hand, Dice(seed))
        assert match.rules.example(table, hand, Dice(seed)) == drawn


def test_a_mover_whose_every_turn_ends_the_game_is_asked_without_an_example(club):
    pytest.importorskip("chess")
    club.new("chess", "board")
    text, fen = club.file("board").read_text(), "7k/8/8/8/8/8/6q1/7K w - - 0 1"
    opening = yaml.safe_load(text)["state"]["anchor"]
    club.file("board").write_text(text.replace(opening, fen))
    club.gm("status")
    assert "HOW TO REPLY" in club.last("Ann") and "A legal turn" not in club.last("Ann")
    assert "It is a draw" in club.reply("Ann", "Kxg2")


def test_the_mail_says_that_its_example_is_no_advice(dunes):
    for part in ("plain", "html"):
        assert "only shows the form" in dunes.last("Ann").part(part)


def test_a_refusal_repeats_the_mails_example(dunes):
    example = dunes.last("Ann").example
    assert dunes.reply("Ann", "pass").words.count(f'A legal turn would be: "{example}"') == 2


@pytest.mark.parametrize(("name", "taken"), [("go", "e5"), ("hex", "d4")])
def test_a_refusal_names_no_move_to_play(name, taken):
    with pytest.raises(Exception, match="You can play on") as refusal:
        after(started(name), taken, taken)
    assert "such as" not in str(refusal.value)


def test_the_tap_page_marks_no_mate():
    match = after(started("chess"), *["e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6"])
    steps = match.rules.steps(match.table, match.hand(1), []).steps
    assert "Qxf7" in [step.order for step in steps] and "#" not in repr(steps)


def test_between_two_people_the_late_one_loses_on_time(club):
    club.new(more=QUICK)
    assert "of grace, you lose on time" in club.last("Bob")
    club.play(2)
    club.wait("1h")
    assert (club.show()["winners"], club.turn()) == (["Bob"], 2)
    assert "Ann lost on time." in club.last("Bob") and "resign" not in club.last("Bob")
    assert ratings(club) == {"Ann": 1484, "Bob": 1516}


@pytest.mark.parametrize("players", ["Ann bot", "Ann Bob Cy", "Ann Bob bot"])
def test_in_other_games_the_bot_stands_in(club, players):
    club.new(players=players, more=QUICK)
    assert "the bot plays the turn for you" in club.last("Ann")
    club.wait("1h")
    assert not club.show()["over"] and "out of time, so the bot played" in club.last("Ann")


@pytest.mark.parametrize("policy", ["", "--on-timeout bot"])
def test_someone_who_never_writes_wins_no_league(club, policy):
    pytest.importorskip("chess")
    players = " ".join(f"--player '{n} <{address(n)}>'" for n in ("Bob", "Ann"))
    club.gm(f"tournament chess cup --format league {players} {QUICK} {policy}")
    blunders = iter(["f6", "g5", "Kf7", "Kg6"])
    while not (game := club.show("cup-1a"))["over"]:
        if game["to_move"] == ["Bob"]:
            club.wait("1h")
        elif club.run(f"move cup-1a --as Ann {next(blunders, club.last('Ann').example)}").status:
            club.gm(f"move cup-1a --as Ann {club.last('Ann').example}")
        club.tick()
    assert json.loads(club.ok("standings cup --json"))["winners"] == ["Ann"]
    assert ratings(club) == {}


@pytest.mark.parametrize(
    ("ruleset", "form", "names"),
    [("goofspiel", "knockout", "Ann Bob"), ("chess", "league", "Ann Bob Cy")],
)
def test_nobody_takes_the_title_if_all_only_forfeit(club, ruleset, form, names):
    pytest.importorskip(ENGINES.get(ruleset, "pyspiel"))
    players = " ".join(f"--player '{n} <{address(n)}>'" for n in names.split())
    club.gm(f"tournament {ruleset} cup --format {form} {players} {QUICK}")
    club.wait("8h")
    cup = json.loads(club.ok("standings cup --json"))
    assert cup["over"] and cup["winners"] == []


def test_someone_who_leaves_a_bot_to_itself_loses_at_the_sixth_turn(club):
    club.new(players="Ann bot", more=QUICK)
    club.wait("5h")
    assert not club.show()["over"]
    club.wait("1h")
    assert club.show()["winners"] == ["Bot"]


@pytest.mark.parametrize("words", ["Qa8", "preview Qa1", "takes on f7", "I take the pawn on f7"])
def test_a_refusal_or_a_question_marks_no_mate(club, words):
    pytest.importorskip("chess")
    club.new("chess")
    for move in ("e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6"):
        club.gm(f"move dunes --as {club.mover()} {move}")
    answer = club.reply("Ann", words)
    assert "Qxf7" in answer and "f7#" not in answer and "f7+" not in answer


def test_a_gm_is_known_at_the_table_under_another_address(club):
    club.gm("new desert dunes --player 'Gina <gm+play@rig.test>' --player 'Bob <bob@rig.test>'")
    club.gm("hint dunes")
    assert "asked the bot" in club.last("Bob")
    club.gm("readdress Gina home@rig.test")
    club.skip(1)
    club.gm("hint dunes")
    assert "hint for Bob's turn" in club.last("Bob")


def test_no_stand_in_asks_stockfish(monkeypatch):
    match = started("chess")
    monkeypatch.setattr("pbem.games.chess.stockfish.find_program", lambda name: 1 / 0)
    assert after(match, match.rules.bot(match.table, match.hand(1), Dice(""))).turn == 1


def near_the_mask(club, **seat):
    """Ann and Bob have each played once. Ann is to move, one field from the mask."""
    club.new("timbuktu", "race", "Ann Bob", f"{QUICK} --on-timeout bot")
    club.skip(2 if club.mover("race") == "Ann" else 3, "race")
    game = yaml.safe_load(club.file("race").read_text())
    game["state"]["to_move"] = 1
    game["state"]["players"][0] |= {"field": game["setup"]["track"]["mask"] - 1, "camels": 50}
    game["seats"][0] |= seat
    club.file("race").write_text(yaml.safe_dump(game, sort_keys=False))
    club.gm("status")


def test_the_seat_that_the_bot_holds_at_the_end_is_last(club):
    near_the_mask(club, missed=2)
    club.wait("1h")
    assert club.show("race")["winners"] == ["Bob"]
    assert "Ann comes last, as the bot played in their place." in club.last("Bob")
    assert ratings(club) == {"Ann": 1484, "Bob": 1516}
    club.ok("verify race")
    club.gm("rewind race --to 0")
    assert "forfeit" not in club.file("race").read_text()


def test_one_late_turn_does_not_cost_a_game_that_was_played(club):
    near_the_mask(club)
    club.wait("1h")
    assert club.show("race")["winners"] == ["Ann"]


def test_returning_for_the_last_turn_earns_nothing():
    match = started("connect4")
    for number, turn in enumerate("1212121"):
        by = "timeout" if number in (0, 2, 4) else "player"
        match = play.play(match, match.to_move, [turn], by, play.Occasion(""))
    assert match.winners == [2]


def test_a_game_that_everyone_slept_through_has_no_result():
    match = started("connect4")
    for turn in "1212121":
        match = play.play(match, match.to_move, [turn], "timeout", play.Occasion(""))
    assert match.result.kind == "none"


def test_a_game_that_ended_under_an_earlier_rule_keeps_its_result(club):
    near_the_mask(club, missed=2)
    club.wait("1h")
    text = club.file("race").read_text()
    earlier = text.replace(", forfeit: absence", "").replace("    forfeit: absence\n", "")
    club.file("old").write_text(earlier.replace("name: race", "name: old"))
    club.gm("adopt old")
    assert "away: true" in earlier and club.show("old")["winners"] == ["Ann"]


@pytest.mark.parametrize("players", ["Ann Bob Cy", "Ann Cy Bob"])
def test_a_game_is_unrated_for_someone_who_never_played_in_any_seat(club, players):
    club.new(players=players, more=f"{QUICK} --on-timeout forfeit")
    for _ in range(3):
        club.wait("1h") if club.mover() == "Bob" else club.play(1)
    club.wait("1h")
    assert club.show()["over"] and ratings(club) == {"Ann": 1484, "Cy": 1516}
    assert "You played no turn" in club.last("Bob")


def test_one_move_against_someone_who_never_answers_gains_no_rating(club):
    club.new(more=QUICK)
    club.play(1)
    club.wait("1h")
    assert club.show()["winners"] == ["Ann"] and ratings(club) == {}
    assert "This game is not rated" in club.last("Ann")


def test_a_substitute_is_not_rated_for_anothers_turns(club):
    club.new(more=QUICK)
    club.play(2)
    club.gm(f"replace dunes Ann 'Cy <{address('cy')}>'")
    club.wait("1h")
    assert club.show()["winners"] == ["Bob"] and ratings(club) == {}


@pytest.mark.parametrize("turns", [0, 1])
@pytest.mark.parametrize("by_mail", [False, True])
def test_a_rival_is_told_of_a_seated_gms_hint_for_either_seat(club, turns, by_mail):
    club.new(players="gm Bob", more="--option scores=open")
    club.skip(turns)
    before = len(club.mails("Bob"))
    for _ in range(2):
        club.confirmed("gm", "hint dunes") if by_mail else club.gm("hint dunes")
    (told,) = club.mails("Bob")[before:]
    assert f"asked the bot for a hint for {('gm', 'Bob')[turns]}'s turn" in told


def test_a_hint_after_a_rewind_is_told_again(club):
    club.new(players="gm Bob", more="--option scores=open")
    club.skip(2)
    club.gm("hint dunes")
    club.gm("rewind dunes --to 0")
    club.gm("hint dunes")
    assert "asked the bot for a hint" in club.last("Bob")


def test_the_hint_of_a_gm_without_a_seat_is_nobodys_business(dunes):
    dunes.gm("hint dunes")
    assert len(dunes.mails("Bob")) == 1
