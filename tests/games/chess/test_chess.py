"""Chess through the mailbox."""

import io
import re
import subprocess
import sys
import textwrap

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
        assert refused.status == 2 and "pip install 'chess>=" in refused.err
        assert "Your mail is kept" in board.reply("Ann", "e4")
        assert "pip install 'chess>=" in board.last("gm")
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
    assert "The game began, with Guest, Bot." in club.ok("demo chess --play")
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


def opened(club, moves):
    for number, move in enumerate(moves.split()):
        club.ok(f"move board --as {('Ann', 'Bob')[number % 2]} {move}")
    club.tick()
    return ("Ann", "Bob")[len(moves.split()) % 2]


@pytest.mark.parametrize(
    ("moves", "typed", "logged"),
    [
        ("e4", "1. e4 e5", "e5"),
        ("e4", "1.e4 e5", "e5"),
        ("e4", "5254 5755", "e5"),
        ("Nf3", "Nf3 d5", "d5"),
        ("e4 e5", "1... e5 2. Sf3!?", "Nf3"),
        ("e4 e5", "g1 f3", "Nf3"),
        ("e4 e5", "I'll play 2. Nf3!?", "Nf3"),
        ("e4 e5 Nf3", "Hi Ann,\n\n1. e4 e5\n2. Nf3 Nc6\n\nBob", "Nc6"),
        ("e4 f6 Qh5+", "1.e2-e4 f6? 2.Dh5+ g6", "g6"),
    ],
)
def test_a_move_may_follow_a_score_sheet(board, moves, typed, logged):
    board.reply(opened(board, moves), typed)
    assert log(board) == [*moves.split(), logged]


@pytest.mark.parametrize(
    ("moves", "typed", "says"),
    [
        ("e4", "1. d4 d5", "It went 1. e4, and you have d4."),
        ("e4 e5 Nf3", "1. e4 c5\n2. Nc3 Nc6", "It went 1... e5, and you have c5."),
        ("e4 e5 Nf3 Nc6", "1. e4 e5 2. Nf3 Nf6 3. Bc4", "It went 2... Nc6, and you have Nf6."),
        ("e4 e5 Nf3 Nc6", "1. e4 e5 2. Sf3 Sc6", "have all been played"),
        ("e4 e5", "1. e4 e5 2. Nf3 Nc6", "more than one new move"),
        ("e4 e5", "e5 7. Nf3", "numbers differ"),
        ("Nf3 d5 g3 h6 Ng1 h5 Nf3 d4", "Nf3 d4", 'Did you mean this? "Nxd4"'),
    ],
)
def test_a_sheet_that_differs_from_the_log_plays_nothing(board, moves, typed, says):
    assert says in board.reply(opened(board, moves), typed)
    assert log(board) == moves.split()


def test_the_mail_has_move_numbers_and_only_what_chess_has(board):
    mail = board.last(opened(board, "e4 e5 Nf3"))
    assert "Ann (entered by the GM): 2. Nf3" in mail and '"1. e4 e5 2. Nf3"' in mail
    for part in (mail.text, mail.part("html")):
        assert not re.search(r"(?i)turn 3|your hand|SHA-256", part)
    ranks = re.findall(r"(?m)^(\d) \|", mail.text)
    assert "".join(ranks) == "12345678" and "h  g  f  e" in mail.text
    assert "Turn 3, Ann" in board.reply("Bob", "history")


def test_a_finished_game_shows_no_hands_seed_or_running_score(board, tmp_path):
    opened(board, "e4 e5")
    board.reply("Ann", "resign")
    assert not re.search(r"(?i)final hand|seed", board.reply("Ann", "yes").text)
    board.ok(f"export board -o {tmp_path}/replay.html")
    page = (tmp_path / "replay.html").read_text()
    assert not re.search("Scores are secret|Scores by turn|final hands", page)


BARE_KING = "4k3/8/8/8/8/8/4P3/4K3_{}_-_-_0_40"


@pytest.mark.parametrize(("late", "result", "winners"), [("w", "draw", []), ("b", "win", ["Ann"])])
def test_nobody_wins_on_time_with_a_bare_king(club, late, result, winners):
    club.configure(outage="1d")
    club.new(
        "chess", "board", more=f"--deadline 2d --grace 1d --option fen={BARE_KING.format(late)}"
    )
    club.wait("4d", step="12h")
    game = club.show("board")
    assert (game["result"], game["winners"]) == (result, winners)
    assert "verified" in club.ok("verify board")


def test_a_game_from_a_start_position_keeps_its_numbers(club):
    club.new("chess", "board", more=f"--option fen={BARE_KING.format('b')}")
    club.reply("Bob", "Kd7")
    club.reply("Ann", "40...Kd7 41.e4")
    assert '"40... Kd7 41. e4"' in club.last("Bob")
    club.ok("end board")
    club.tick()
    game = pgn.read_game(io.StringIO(club.last("Bob").file("application/vnd.chess-pgn").decode()))
    assert game.headers["FEN"] == BARE_KING.format("b").replace("_", " ")
    assert [node.san() for node in game.mainline()] == ["Kd7", "e4"]


@pytest.mark.parametrize(
    ("fen", "says"),
    [
        ("nonsense", "no FEN"),
        ("4k3/8/8/8/8/8/4P3/4K3", "who moves"),
        ("8/8/8/8/8/8/4P3/4K3_w_-_-", "missing king"),
        ("4k3/8/8/8/8/8/8/4K3_w_-_-", "already over"),
    ],
)
def test_a_start_position_that_cannot_be_played_is_refused(club, fen, says):
    done = club.run(f"new chess board --player bot --player bot --option fen={fen}")
    assert done.status and says in done.err


@pytest.mark.parametrize("width", [23, 40, 56, 64, 72])
def test_a_whole_sheet_may_be_wrapped_anywhere(board, width):
    *moves, last = next(iter(GAMES.values())).split()
    sheet = "".join(f"{i // 2 + 1}. " * (i % 2 == 0) + f"{move} " for i, move in enumerate(moves))
    mover = opened(board, " ".join(moves))
    board.reply(mover, textwrap.fill(f"{sheet}17. {last}", width, break_on_hyphens=False))
    assert log(board) == [*moves, last]


def test_verify_names_a_missing_extra(board, monkeypatch):
    monkeypatch.setitem(sys.modules, "chess", None)
    monkeypatch.setattr("pbem.rules.registry.find_spec", lambda name: None)
    for line in ("verify", "verify board", f"verify {board.file('board')}"):
        done = board.run(line)
        assert done.status and "pip install 'chess>=" in done.err and "FAILED" not in done.err


@pytest.mark.parametrize(
    ("played", "typed"),
    [
        ("e4 e5 Nf3 Nf6 Bc4 Bc5 O-O", "4. O-O"),
        ("e4 e5", "17. Nf3"),
        ("e4 c5", "1. e4 e5"),
        ("", "I'll move at 1214"),
        ("", "e4" + "!?!" * 60 + "z"),
    ],
)
def test_what_may_be_another_move_or_none_is_not_played(board, played, typed):
    for move in played.split():
        board.ok(f"move board --as {board.mover('board')} {move}")
    board.tick()
    board.reply(board.mover("board"), typed)
    assert board.turn("board") == len(played.split())


def test_black_may_number_a_move_with_one_dot(board):
    board.reply("Ann", "1. e4")
    board.reply("Bob", "1. e5")
    assert board.turn("board") == 2


@pytest.mark.parametrize("labels", [("Your move", "My move"), ("Dein Zug", "Mein Zug")])
def test_the_postal_form_plays_the_writers_own_move(board, labels):
    for move in ["e4", "e5", "Nf3", "Nf6", "Bc4", "Bc5", "O-O"]:
        board.ok(f"move board --as {board.mover('board')} {move}")
    board.tick()
    board.reply("Bob", f"{labels[0]}: 4. O-O\n{labels[1]}: 4... d6")
    assert board.show("board")["log"][-1]["orders"] == "d6"
