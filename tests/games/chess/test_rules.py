"""Reading moves, refusing them, and every ending. Positions are FEN."""

import pytest

chess = pytest.importorskip("chess")

from pbem.games.chess import Chess, bots, stockfish  # noqa: E402
from pbem.games.chess.position import Setup, State  # noqa: E402
from pbem.rules import Ambiguous, Dice, Illegal, Unreadable  # noqa: E402
from pbem.testing import check_contract  # noqa: E402

START = chess.STARTING_FEN
BOTH_TAKE_C4 = "4k3/8/8/8/2p5/1P1B4/8/4K3 w - - 0 1"
PAWN_TAKES_C4 = "4k3/8/8/8/2p5/1P6/8/4K3 w - - 0 1"
BISHOP_TAKES_C4 = "4k3/8/8/8/2p5/3B4/8/4K3 w - - 0 1"
BOTH_TAKE_E5 = "k7/8/8/4p3/3P4/8/4Q3/4K3 w - - 0 1"
TWO_KNIGHTS = "4k3/8/8/8/8/5N2/8/1N2K2R w - - 0 1"
CASTLING = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1"
PROMOTION = "7k/P7/8/8/8/8/8/4K3 w - - 0 1"
EN_PASSANT = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2"
RULES = Chess(Setup())


def read(fen, typed, rules=RULES):
    table = rules.table(State(fen, fen))
    return ", ".join(rules.parse_in_position(table, None, rules.parse(typed)))


def after(fen, *turns):
    state = State(fen, fen)
    for turn in turns:
        state = RULES.apply(state, RULES.parse(turn), Dice("")).state
    return state


@pytest.mark.parametrize(
    ("fen", "logged", "spellings"),
    [
        (START, "e4", "e4|E4|e2e4|E2E4|e2-e4|e2 e4|1. e4|1.e4|Pe4|e4!|e4!?|e4?!|5254|1.5254"),
        (START, "Nf3", "Nf3|nf3|NF3|N f3|Ng1-f3|Ngf3|g1f3|Sf3|♘f3"),
        (START, "Nc3", "b1c3|B1c3"),
        (START, "b4", "b4|B4|b2b4|B2-b4"),
        (START, "d4", "d4|D4|d2d4|D2d4"),
        (BOTH_TAKE_C4, "Bxc4", "Bxc4|Bc4|Lxc4|d3c4|B:c4"),
        (BOTH_TAKE_C4, "bxc4", "bxc4|b3c4|b3xc4|Pxc4"),
        (BISHOP_TAKES_C4, "Bxc4", "bxc4|bc4|xc4"),
        (BOTH_TAKE_E5, "dxe5", "dxe5|de5"),
        (TWO_KNIGHTS, "Nbd2", "Nbd2|nbd2|N1d2|b1d2"),
        (CASTLING, "O-O", "O-O|0-0|o-o|OO|e1g1|e1h1|Kg1|5171"),
        ("1q2k3/3p4/8/8/8/8/8/4K3 b - - 0 1", "Qd6", "Dd6|dd6"),
        (CASTLING, "O-O-O", "O-O-O|0-0-0|e1c1"),
        (PROMOTION, "a8=Q+", "a8=Q|a8Q|a8=q+|a7a8q|a8=D|a8(Q)"),
        (PROMOTION, "a8=N", "a8=N|a7a8n|a8S|17184"),
        (EN_PASSANT, "exd6", "exd6|exd6 e.p.|ed6|e5d6"),
    ],
)
def test_a_move_is_logged_as_san_however_it_is_written(fen, logged, spellings):
    found = {typed: read(fen, typed) for typed in spellings.split("|")}
    assert found == dict.fromkeys(found, logged)


@pytest.mark.parametrize(
    ("fen", "typed", "choices"),
    [
        (TWO_KNIGHTS, "Nd2", {"Nbd2", "Nfd2"}),
        (BOTH_TAKE_C4, "bc4", {"bxc4", "Bxc4"}),
        (BOTH_TAKE_E5, "Dxe5", {"dxe5", "Qxe5"}),
        (PROMOTION, "a8", {"a8=Q", "a8=R", "a8=B", "a8=N"}),
        (PAWN_TAKES_C4, "Bxc4", {"bxc4"}),
        (PAWN_TAKES_C4, "c4", {"bxc4"}),
        (START, "Nxf3", {"Nf3"}),
    ],
)
def test_what_could_be_meant_is_asked(fen, typed, choices):
    with pytest.raises(Ambiguous) as doubt:
        read(fen, typed)
    assert set(doubt.value.turns) == choices


@pytest.mark.parametrize(
    "line", ["", "00", "e9", "be", "2e4", "e4 e5 then", "12.", "Nf3?", "--", "٠-٠"]
)
def test_other_text_is_no_move(line):
    with pytest.raises(Unreadable):
        Chess.parse(line)


@pytest.mark.parametrize(
    ("fen", "typed", "says"),
    [
        (START, "Nd4", "No knight of yours can reach d4.* You could play: Na3, Nc3, Nf3, Nh3."),
        (START, "e5", "No pawn of yours can reach e5.* You could play: e3, e4."),
        (START, "Nd2", "A piece of your own stands on d2"),
        (START, "e4e5", "no such piece on e4"),
        (START, "f1c4", "No bishop"),
        (START, "e4=Q", "Only a pawn that reaches the last rank"),
        (START, "O-O", "the way of king and rook must be empty"),
        (PROMOTION, "Qa1", "You have no such piece."),
        (TWO_KNIGHTS, "O-O", "the king or that rook has moved"),
        ("4k3/4r3/8/8/8/8/8/4K2R w K - 0 1", "O-O", "out of check"),
        ("4k3/4r3/8/8/8/8/8/4K2R w K - 0 1", "Rh2", "king is in check.* Kd1, Kd2, Kf1, Kf2."),
        ("4k3/4r3/8/8/8/8/4N3/4K3 w - - 0 1", "Nc3", "pinned"),
        ("4k3/3r4/8/8/8/8/8/4K3 w - - 0 1", "Kd1", "would be in check on d1"),
        (EN_PASSANT.replace("d6", "-"), "exd6", "En passant is possible only at once"),
        (START, "claim draw", "for the third time"),
    ],
)
def test_a_refusal_names_the_rule(fen, typed, says):
    with pytest.raises(Illegal, match=says):
        after(fen, typed)


SHUFFLE = ["Nf3", "Nf6", "Ng1", "Ng8"]
ROOKS = "r3k3/8/8/8/8/8/8/R3K3 w - - {} 90"


@pytest.mark.parametrize(
    ("fen", "turns", "reason"),
    [
        ("7k/8/5K2/8/8/8/6Q1/8 w - - 0 1", ["Qg6"], "Stalemate"),
        (BISHOP_TAKES_C4, ["Bxc4"], "Neither side"),
        (START, SHUFFLE * 4, "five times"),
        (START, [*SHUFFLE * 2, "claim draw"], "three times"),
        (START, [*SHUFFLE, *SHUFFLE[:3], "Ng8, claim draw"], "three times"),
        (ROOKS.format(99), ["Ra2, claim draw"], "50 moves"),
        (ROOKS.format(149), ["Ra2"], "75 moves"),
    ],
)
def test_each_kind_of_draw(fen, turns, reason):
    assert RULES.to_move(after(fen, *turns[:-1])) is not None
    state = after(fen, *turns)
    result = RULES.final_result(state)
    assert (RULES.to_move(state), result.kind, result.places) == (None, "draw", (1, 1))
    assert reason in result.reason


def test_castling_in_chess960_is_told_from_a_kings_step():
    rules, fen = Chess(Setup(True)), "5k1r/8/8/8/8/8/8/5K1R w Kk - 0 1"
    assert [read(fen, typed, rules) for typed in ("O-O", "f1h1", "f1g1")] == ["O-O+", "O-O+", "Kg1"]


def test_chess960_takes_its_position_from_the_option_or_the_dice():
    def opening(seed, **options):
        return Chess(Chess.configure(2, options, None)).start(Dice(seed)).state.opening

    assert opening("a", position="0").startswith("bbqnnrkr/")
    assert opening("a", variant="chess960") == opening("a", variant="960") != START
    assert opening("a", variant="960") != opening("b", variant="960")


@pytest.mark.parametrize(
    "state",
    [
        State(START, "8/8/8/8/8/8/8/8 w - - 0 1"),
        State(START, "nonsense\nquit"),
        State(START, START, ("Nf6",)),
        State(START, START, ("--",)),
        State(START, START, (), "z9"),
    ],
)
def test_an_edit_that_is_no_position_is_refused(state):
    with pytest.raises(ValueError):
        RULES.check(state)


@pytest.fixture(params=["stockfish", "search"])
def engine(request, monkeypatch):
    if request.param == "search":
        monkeypatch.setattr(stockfish, "find_program", lambda name: None)
    elif stockfish.find_program("stockfish") is None:
        pytest.skip("Stockfish is not installed")
    else:
        monkeypatch.setattr(bots.search, "best_move", None)


def test_the_quick_bot_mates_in_one():
    table = RULES.table(after("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"))
    assert RULES.bot(table, None, Dice("")) == "Ra8#"


def test_the_hard_bot_mates_in_two(engine):
    sacrifice = RULES.table(after("r3r1k1/5ppp/8/8/8/8/4Q3/4R1K1 w - - 0 30"))
    assert RULES.bot_at_level("hard", sacrifice, None, [], Dice("")) == "Qxe8+"


def test_a_bots_move_repeats(engine):
    table = RULES.table(after(START, "e4", "c5"))
    assert len({RULES.bot_at_level("hard", table, None, [], Dice("same")) for _ in range(3)}) == 1


@pytest.mark.parametrize("variant", ["standard", "chess960"])
def test_the_contract(variant):
    def kings(state):
        return state.anchor.split()[0].lower().count("k")

    options = {"variant": variant}
    check_contract("chess", 2, options, pieces=kings, disguise=lambda state, *_: state, games=1)
