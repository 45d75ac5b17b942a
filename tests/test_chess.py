"""Chess through the mailbox."""

import io
import re
import subprocess
import sys

import pytest

from tests.club import Club, typed_mail

chess = pytest.importorskip("chess")
pgn = pytest.importorskip("chess.pgn")

GAMES = {
    "Morphy v. Brunswick and Isouard, 1858: castling long": """e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3
        dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 Bxb5+ Nbd7 O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6 Bxd7+
        Nxd7 Qb8+ Nxb8 Rd8#""",
    "Gundersen v. Faul, 1928: mate en passant": """e4 e6 d4 d5 e5 c5 c3 cxd4 cxd4 Bb4+ Nc3 Nc6 Nf3
        Nge7 Bd3 O-O Bxh7+ Kxh7 Ng5+ Kg6 h4 Nxd4 Qg4 f5 h5+ Kh6 Nxe6+ g5 hxg6#""",
    "The Lasker trap: promotion to a knight": """d4 d5 c4 e5 dxe5 d4 e3 Bb4+ Bd2 dxe3 Bxb4 exf2+
        Ke2 fxg1=N+ Rxg1 Bg4+""",
}


@pytest.fixture
def board(club):
    club.new("chess", "board")
    return club


def log(club):
    return [entry["orders"] for entry in club.show("board")["log"]]


def play(club, moves):
    for number, move in enumerate(moves.split(), club.turn("board")):
        club.reply(("Ann", "Bob")[number % 2], move)


@pytest.mark.parametrize("name", GAMES)
def test_a_famous_game(board, name, tmp_path):
    moves = GAMES[name].split()
    play(board, GAMES[name])
    assert log(board) == moves
    if is_mate := moves[-1].endswith("#"):
        assert "Final standing: Ann 1, Bob 0. Checkmate." in board.last("Bob")
    else:
        board.reply("Ann", "resign")
        board.reply("Ann", "yes")
        assert "Final standing: Bob, Ann." in board.last("Bob")
    attached = board.last("Bob").file("application/vnd.chess-pgn").decode()
    game = pgn.read_game(io.StringIO(attached))
    assert [node.san() for node in game.mainline()] == moves
    assert [game.headers[key] for key in ("White", "Black", "Date")] == ["Ann", "Bob", "2026.03.10"]
    assert game.headers["Result"] == ("1-0" if is_mate else "0-1")
    board.ok(f"export board --format pgn -o {tmp_path}/out.pgn")
    assert (tmp_path / "out.pgn").read_text() == attached
    board.ok("verify board")


def test_a_stalemate_is_a_draw(board):
    play(board, "e3 a5 Qh5 Ra6 Qxa5 h5 h4 Rah6 Qxc7 f6 Qxd7+ Kf7 Qxb7 Qd3 Qxb8 Qh7 Qxc8 Kg6 Qe6")
    assert "It is a draw. Final standing: Ann 1/2, Bob 1/2. Stalemate" in board.last("Ann")
    assert board.show("board")["winners"] == []


BOTH_TAKE_C4 = "b3 c5 e3 c4"


@pytest.mark.parametrize(
    ("typed", "logged"),
    [
        ("Bxc4", "Bxc4"),
        ("bxc4", "bxc4"),
        ("Hi Bob,\n\nI'll play Bxc4, thanks!\n\nAnn", "Bxc4"),
        ("My move is bxc4.", "bxc4"),
        ("3. Bxc4", "Bxc4"),
        ("Bishop takes c4", "Bxc4"),
        ("pawn takes pawn on c4", "bxc4"),
        ("Knight to f3 please", "Nf3"),
        ("e3 to e4", "e4"),
        ("Springer nach f3", "Nf3"),
        ("queue Bxc4", "Bxc4"),
    ],
)
def test_a_move_in_a_players_words_is_played(board, typed, logged):
    for number, move in enumerate(BOTH_TAKE_C4.split()):
        board.ok(f"move board --as {('Ann', 'Bob')[number % 2]} {move}")
    board.tick()
    board.reply("Ann", typed)
    assert log(board)[4:] == [logged]


@pytest.mark.parametrize(
    "typed",
    ["Would Nf3 be any good?", "Not e4 this time.", "Last game I opened with d4 and lost badly."],
)
def test_talk_about_a_move_plays_nothing(board, typed):
    board.reply("Ann", typed)
    assert log(board) == []


def test_two_moves_that_fit_are_a_question(board):
    play(board, "d4 d5 Nf3 Nf6")
    question = board.reply("Ann", "Nd2")
    assert question.subject == "[board] Which move do you mean?"
    assert '"Nbd2"' in question and '"Nfd2"' in question
    board.reply("Ann", "Nfd2")
    assert log(board)[4:] == ["Nfd2"]


def test_a_guess_is_played_on_yes_in_its_own_case(board):
    play(board, "b3 c5 h3 c4")
    assert 'Did you mean this? "bxc4"' in board.reply("Ann", "Bxc4") and len(log(board)) == 4
    board.reply("Ann", "yes")
    assert log(board)[4:] == ["bxc4"]


@pytest.mark.parametrize("typed", ["e4, and I offer a draw", "e4\nHow about a draw?"])
def test_a_draw_offer_in_words_beside_a_move_is_not_lost(board, typed):
    assert "You would offer a draw." in board.reply("Ann", typed)
    board.reply("Ann", "yes")
    assert log(board) == ["e4"] and "Ann offers a draw" in board.last("Bob")


def test_an_agreed_draw_is_in_the_pgn(board):
    board.reply("Ann", "e4\noffer draw")
    board.reply("Bob", "yes")
    assert b"1. e4 1/2-1/2" in board.last("Ann").file("application/vnd.chess-pgn")


def test_the_pgn_of_chess960_has_its_position(club, tmp_path):
    club.new("chess", "board", more="--option position=0")
    club.ok(f"export board --format PGN -o {tmp_path}/out.pgn")
    text = (tmp_path / "out.pgn").read_text()
    assert '[Variant "Chess960"]' in text and '[FEN "bbqnnrkr/' in text and '[Result "*"]' in text


def test_a_game_without_that_format_names_its_own(dunes):
    result = dunes.run("export dunes --format pgn")
    assert result.status == 2 and "html" in result.err


def test_without_the_extra_its_games_wait_and_no_others(board, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "chess", None)
        refused = board.run("new chess other --player bot --player bot")
        assert refused.status == 2 and 'pip install ".[chess]"' in refused.err
        assert "Your mail is kept" in board.reply("Ann", "e4")
        assert 'pip install ".[chess]"' in board.last("gm")
        board.new("desert", "dunes", "Cy Di")
        board.play(1)
    board.tick()
    board.tick()
    assert log(board) == ["e4"]


def test_a_missing_extra_is_no_fault_by_itself(dunes, monkeypatch):
    monkeypatch.setitem(sys.modules, "chess", None)
    assert dunes.run("status").status == 0


def test_the_demo_takes_the_two_seats_that_chess_has(club, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
    assert "The game began, with You, Bot." in club.ok("demo chess --play")
    assert "Chess is for 2 players, not 3." in club.run("demo chess --players 3").err


def test_a_king_move_to_the_corner_does_not_castle(board):
    play(board, "e4 e5 Nf3 Nc6 Bc4 Bc5")
    assert "A piece of your own stands on h1." in board.reply("Ann", "Kh1")
    board.reply("Ann", "e1h1")
    assert log(board)[6:] == ["O-O"]


def test_an_engine_that_fails_is_not_left_running(board, tmp_path, monkeypatch):
    from pbem.games.chess import stockfish

    (program := tmp_path / "stockfish").write_text(
        "#!/bin/sh\nwhile read word rest; do case $word in uci) echo uciok;; "
        "isready) echo readyok;; go) echo 'bestmove (none)';; esac; done\n"
    )
    program.chmod(0o700)
    monkeypatch.setattr(stockfish, "find_program", lambda name: str(program))
    engine = stockfish._engine(str(program))
    assert f"Stockfish at {program} failed" in board.run("hint board --level hard").err
    assert engine.returncode.result(timeout=20) is not None


def test_the_gm_is_told_once_of_an_engine_that_dies_and_the_game_goes_on(club, monkeypatch):
    monkeypatch.setattr("pbem.games.chess.stockfish.find_program", lambda name: "false")
    club.new("chess", "board", "Ann bot:hard")
    club.play(2, "board")
    (told,) = club.mails("gm")
    assert club.turn("board") == 4 and "Stockfish at false failed" in told


def test_neither_an_idle_pass_nor_a_desert_turn_loads_an_extra(tmp_path):
    club = Club(tmp_path)
    club.new("chess", "board", "Cy Di")
    club.new()
    for has_mail in (False, True):
        if has_mail:
            club.deliver(typed_mail("Ann", club.hint(), club.last("Ann")))
        program = [sys.executable, "-X", "importtime", "-m", "pbem"]
        imports = club.spawn("tick", program, stderr=subprocess.PIPE).communicate()[1]
        assert ("pbem.games.desert" in imports) == has_mail
        assert not re.search("chess|spiel|classics", imports)
    assert club.turn() == 1
