"""Go's rules: stones, ko, the counting, the score and the bots."""

import pytest

from pbem.games.classics.go import bot, gnugo
from pbem.games.classics.go.orders import is_point
from pbem.games.classics.go.state import State
from pbem.rules import BadOptions, Dice, Illegal, SeenTurn, Unreadable
from pbem.testing import check_contract
from tests.games.classics.games import Game

pytest.importorskip("sgfmill")

KO = "c4 e5 d5 e3 d3 f4 j9 d4 e4"
WALLS = " ".join(f"e{row} f{row}" for row in range(1, 10))  # Black has 45 points, and White 36.
INVADED = f"{WALLS} pass b5 pass pass"  # Black is to answer, and wins if b5 is dead.
SENT_TWO = "b1 a2 c2 b2 d1 e5 a1 c1"  # Black's b1 would bring back the board after e5.
DISPUTED = f"{INVADED} resume pass pass resume pass pass resume"  # White is to move.
SEKI = """
    . . O X . . . . .
    . . O X . . . . .
    . . O X . . . . .
    . . O X . . . . .
    . . O X . . . . .
    . . O X . . . . .
    O O O X X X X . .
    X X X O O O X . .
    . X . O . O X . ."""
each_rule_set = pytest.mark.parametrize("rules", ["chinese", "japanese"])


def go(turns="", **options):
    return Game("go", turns, **{"size": 9} | options)


def passed_at(diagram, **options):
    """The game in which these stones were placed, and both have passed."""
    game = go(**options)
    for point, sign in zip(game.table.grid.cells, diagram.split(), strict=True):
        if sign != ".":
            game.play(*["pass"] * ("XO"[game.seat - 1] != sign), point)
    return game.play("pass", "pass")


def proposed(game, marking):
    game.state = game.rules.with_proposal(game.state, marking)
    return game


@pytest.mark.parametrize("options", [{}, {"handicap": "5"}, {"rules": "japanese"}])
def test_the_contract(options):
    rules = go(**options).rules

    def pieces(state):
        """Every stone that was placed is on the board, or was captured."""
        position = rules.position(state)
        return len(position.stones) + sum(position.captures) - sum(map(is_point, state.moves))

    options = {"size": "9"} | options
    check_contract("go", 2, options, pieces=pieces, disguise=lambda state, *_: state, games=1)


@pytest.mark.parametrize(
    ("turns", "turn", "refusal"),
    [
        ("d4", "d4", "d4 is already occupied by Black."),
        (KO, "d4", "retakes the ko"),
        ("a2 j9 b1", "a1", "suicide"),
        ("a2 a1 b2 j9 c1", "b1", "suicide"),
        ("", "i5", "no column i"),
        ("", "u1", "the columns a to j and the rows 1 to 9"),
        ("", "d4, e5", 'more than one turn: yours ends with "d4"'),
        ("d4 pass", "dead d4", "only after two passes in a row"),
        ("d4", "agree", "only after two passes in a row"),
        ("d4", "resume", "only after two passes in a row"),
        (INVADED, "d4", "the game is being counted"),
        (INVADED, "pass", "the game is being counted"),
        (INVADED, "dead b5 c7", "c7 is empty. Only a stone can be dead"),
        (INVADED, "dead b15", "the rows 1 to 9"),
        (f"{DISPUTED} pass", "dead b5", "no longer agreed on"),
        ("pass pass agree agree", "d4", "The game is over."),
    ],
)
@each_rule_set
def test_a_refusal_names_the_rule(turns, turn, refusal, rules):
    assert refusal in go(turns, rules=rules).refusal(turn)


@each_rule_set
def test_a_ko_may_be_retaken_later(rules):
    game = go(KO, rules=rules)
    assert (game.news, game.table.captures) == ("Captures 1 stone: d4.", (1, 0))
    assert game.play("a1", "a9", "d4").table.captures == (1, 1)


def test_chinese_rules_refuse_a_stone_that_repeats_a_position():
    assert "superko" in go(SENT_TWO).refusal("b1")


def test_japanese_rules_allow_the_recapture_but_no_endless_cycle():
    game = go(f"{SENT_TWO} b1", rules="japanese")
    assert (game.seat, game.table.captures) == (2, (1, 2))
    assert "for the third time" in game.play("pass", "a1", "c1").refusal("b1")


@pytest.mark.parametrize(
    ("size", "handicap", "points"),
    [
        (9, 2, "g7 c3"),
        (13, 5, "k10 d4 k4 d10 g7"),
        (19, 3, "q16 d4 q4"),
        (19, 6, "q16 d4 q4 d16 d10 q10"),
        (19, 9, "q16 d4 q4 d16 d10 q10 k16 k4 k10"),
    ],
)
def test_handicap_stones_stand_on_star_points_and_white_begins(size, handicap, points):
    game = go(size=size, handicap=handicap)
    assert (game.cells(1), game.seat, game.state.moves) == (set(points.split()), 2, ())
    assert game.play("pass").seat == 1
    assert game.table.captures == (0, 0)


@pytest.mark.parametrize(
    ("rules", "handicap", "bonus"),
    [("chinese", 0, 7.5), ("japanese", 0, 6.5), ("chinese", 4, 4.5), ("japanese", 4, 0.5)],
)
def test_whites_bonus_goes_by_the_rules_and_the_handicap(rules, handicap, bonus):
    assert f" + {bonus} = " in go("pass pass agree", rules=rules, handicap=handicap).news


@pytest.mark.parametrize("komi", ["nan", "inf", "6.25", "51", "1e1", "seven", "7.5,board_size=99"])
def test_a_bad_komi_is_refused(komi):
    with pytest.raises(BadOptions, match="komi must be whole or half points"):
        go(komi=komi)


@pytest.mark.parametrize(
    ("komi", "places", "kind"), [(8.5, (1, 2), "win"), (9, (1, 1), "draw"), (9.5, (2, 1), "win")]
)
def test_chinese_rules_count_area_and_komi(komi, places, kind):
    result = go(f"{WALLS} pass pass agree agree", komi=komi).result
    assert (result.places, result.kind) == (places, kind)
    assert f"45 for Black, and 36 + {komi} = {36 + komi} for White" in result.reason


def test_a_dead_stone_does_not_spoil_the_territory():
    game = go(INVADED).play("dead b5")
    assert (game.seat, game.news.endswith("Black would win by 1.5.")) == (2, True)
    assert game.play("agree").result.reason.endswith("Black wins by 1.5.")


def test_japanese_rules_count_territory_with_captured_and_dead_stones():
    game = go(f"{WALLS} j1 h1 pass j2 pass b5 pass pass", rules="japanese")
    assert game.rules.scores(game.play("dead b5", "agree").state) == (36 + 1, 25 + 1)


@pytest.mark.parametrize(("rules", "scores"), [("chinese", (53, 27)), ("japanese", (36, 12))])
def test_eyes_in_seki_count_only_under_chinese_rules(rules, scores):
    game = passed_at(SEKI, rules=rules).play("dead none", "agree")
    assert game.rules.scores(game.state) == scores


def test_open_neutral_points_make_no_seki():
    game = passed_at(". . . X . O . . . " * 9, rules="japanese").play("dead none", "agree")
    assert game.rules.scores(game.state) == (27, 27)


def test_the_estimate_leaves_a_seki_alive_and_finds_a_dead_stone():
    game = passed_at(SEKI.replace(". . . . .", ". . O . .", 1))
    assert bot.estimate(game.rules.position(game.state)) == {"g9"}


def test_a_proposal_needs_the_word_of_both_players():
    game = proposed(go(INVADED), "dead b5")
    assert (game.seat, game.table.dead, game.table.score.lead) == (1, ("b5",), 1.5)
    assert game.play("agree").seat == 2
    assert game.play("agree").result.places == (1, 2)


def test_the_players_can_overrule_the_proposal():
    game = proposed(go(INVADED), "dead b5").play("agree", "dead none")
    assert game.seat == 1
    assert game.play("agree").result.places == (2, 1)


def test_naming_the_same_groups_is_agreeing():
    game = go(INVADED).play("dead f9 b5 f3")
    assert game.state.moves[-1] == "dead b5 f3"
    assert game.play("dead f5, dead b5").seat is None


def test_alive_takes_one_group_out_of_the_marking():
    assert go(INVADED).play("dead b5 f1", "alive f7").state.moves[-1] == "dead b5"


def test_after_a_resume_the_rival_moves_and_the_marking_is_forgotten():
    game = proposed(go(INVADED), "dead b5").play("agree", "resume")
    assert (game.seat, game.table.dead, game.state.proposal) == (1, (), None)
    assert game.play("pass").table.phase == "playing"
    assert game.play("pass", "agree").seat == 2


def test_markings_cannot_go_back_and_forth_for_ever():
    game = go(INVADED).play("dead b5", "dead none", "dead b5", "dead none")
    assert "twice in one counting" in game.refusal("dead b5")
    assert [step.order for step in game.rules.steps(*game.view, ()).steps] == ["agree", "resume"]


@pytest.mark.parametrize(("rules", "lead"), [("chinese", 1.5), ("japanese", 3.5)])
def test_the_last_dispute_is_played_out_at_no_cost(rules, lead):
    game = go(DISPUTED, rules=rules)
    assert "Play goes on for the last time" in game.news
    for point in ("a5", "c5", "b4", "b6"):
        game.play("pass", point)
    assert "A second pass would end the game" in game.play("pass").news
    assert game.play("pass").result.reason.endswith(f"Black wins by {lead}.")


@each_rule_set
def test_a_stone_that_nobody_captures_in_the_last_dispute_is_alive(rules):
    assert go(f"{DISPUTED} pass pass", rules=rules).result.places == (2, 1)


@each_rule_set
@pytest.mark.parametrize("claim", ["resume", "dead none", "dead e1"])
def test_a_stubborn_loser_neither_beats_the_bot_nor_holds_it_up(rules, claim):
    game = go(INVADED, rules=rules)
    while game.seat and len(game.state.moves) < 100:
        table = game.table
        stubborn = "pass" if table.phase != "counting" else claim if table.may_mark else "resume"
        game.play(game.bot() if game.seat == 1 else stubborn)
    assert game.result.places == (1, 2)


def test_the_bot_accepts_a_fair_loss_and_disputes_a_wrong_proposal():
    assert go(INVADED).play("dead b5").bot() == "agree"
    assert proposed(go(INVADED), "dead none").bot() == "dead b5"


def test_the_bot_gives_up_no_game_that_the_proposal_gives_it():
    assert proposed(go(INVADED), "dead none").play("dead b5").bot() == "dead none"


@pytest.mark.parametrize(
    ("turns", "lateness"),
    [
        (WALLS, "loses"),
        (INVADED, "is_played_for"),
        (f"{INVADED} agree", "is_played_for"),
        (f"{INVADED} resume", "loses"),
        (f"{INVADED} resume pass", "is_played_for"),
    ],
)
def test_nobody_loses_on_time_in_the_counting_or_ahead_in_a_dispute(turns, lateness):
    game = go(turns)
    assert game.rules.when_late(game.state, game.seat) == lateness


def test_stones_played_for_proof_do_not_put_a_late_player_behind():
    game = go(f"{DISPUTED} pass a5 pass c5 pass b4 pass b6 pass", rules="japanese")
    assert game.rules.when_late(game.state, 1) == "is_played_for"


def test_the_bot_passes_on_a_dead_stone_and_does_not_fill_its_territory():
    assert go(f"{WALLS} pass a1 c5 pass", rules="japanese").bot() == "pass"


def test_the_bot_answers_a_stone_that_is_thrown_into_its_territory():
    game = passed_at(". . X X X O O O . " * 9).play("resume", "b5")
    assert game.seat == 1 and game.bot() in ("a5", "b4", "b6")


def test_the_bot_gives_up_a_stone_to_kill_a_disputed_group_with_one_eye():
    game = go(f"{WALLS} a3 a2 b3 b2 c3 c2 d2 c1 d1 {'pass pass resume ' * 3}")
    assert game.bot() in ("a1", "b1")


@each_rule_set
def test_two_bots_pass_and_agree(rules):
    assert go(rules=rules).finish("bot", "bot").state.moves[-1] == "agree"


def test_without_gnugo_the_hard_bot_still_captures_and_counts(monkeypatch):
    monkeypatch.setattr(gnugo, "find_program", lambda name: None)
    for turns, best in (("d5 e5 f5 a1 e6 a2", "e4"), (INVADED, "dead b5")):
        game = go(turns)
        assert game.rules.bot_at_level("hard", *game.view, (), Dice("bot")) == best


def test_gnugo_kills_no_group_that_is_safe_in_playouts(monkeypatch):
    monkeypatch.setattr(gnugo, "is_installed", lambda: True)
    monkeypatch.setattr(gnugo, "dead_stones", lambda *_: {"b5", "e1"})
    game = go(INVADED)
    assert game.rules.propose(game.state) == "dead b5"


@pytest.mark.parametrize("line", ["dead", "dead none b5", "alive none", "12.", "d4e5", "agreed"])
def test_half_an_order_is_unreadable(line):
    with pytest.raises(Unreadable):
        go().rules.parse(line)


def own_turn(turns, sheet):
    game = go(turns)
    past = [SeenTurn(n % 2 + 1, move, {}) for n, move in enumerate(game.state.moves)]
    return game.rules.own_turn(*game.view, past, game.rules.parse(sheet))


@pytest.mark.parametrize(
    "sheet",
    ["c3 g7", "e5, c3, g7", "1. e5 2. c3 3. g7", "1. e5 c3 2. g7", "2. w c3 3. b g7", "3. g7!?"],
)
def test_a_score_sheet_ends_in_the_new_move(sheet):
    assert own_turn("e5 c3", sheet) == ["g7"]


def test_a_score_sheet_that_differs_names_the_first_difference():
    with pytest.raises(Illegal, match=r"It went 2\. c3, and you have c4\."):
        own_turn("e5 c3 d4", "1. e5 2. c4 3. d5 4. g7")


@pytest.mark.parametrize("seed", "abcdef")
def test_a_game_of_version_1_is_judged_as_its_engine_judged_it(seed):
    pyspiel = pytest.importorskip("pyspiel")
    engine = pyspiel.load_game("go", {"board_size": 9, "komi": 7.5}).new_initial_state()
    game, dice, moves = go(), Dice(seed), []
    while not engine.is_terminal():
        action = dice.choice(engine.legal_actions())
        moves.append(engine.action_to_string(action).split()[-1].lower())
        engine.apply_action(action)
    game.state = State(tuple(moves), earlier=len(moves))
    assert game.result.places == tuple(2 if won < 0 else 1 for won in engine.returns())
