"""The five games of stones as a club meets them: the contract, mail, files and the rules pages."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from pbem.commands.grammar import read_stored
from pbem.testing import check_contract
from tests.games.classics.games import Game
from tests.webrig import fetch, link_in, web_side

pytest.importorskip("pyspiel")

TEMPLATES = Path(__file__).parents[3] / "templates"
# For each game, its options, the replies of a short game, its winner and why.
GAMES = {
    "go": (
        {"size": "9"},
        "E5|c 3 please|d3|Ich setze auf a1|c4|I pass|passe|dead none|agree",
        "Bob",
        "passed",
    ),
    "hex": (
        {"size": "7"},
        "d1|I'll swap|d1|a1|d2|a2|d3|a3|d4|a5|d5|a6|d6|a7|d7",
        "Ann",
        "Black has joined top and bottom.",
    ),
    "othello": ({}, "e6|f4|e3|f6|g5|d6|e7|f5|c5", "Ann", "the discs are counted"),
    "connect4": (
        {},
        "I'll drop it in column four|Spalte 1|4|the 2nd column|middle|#1|4.",
        "Ann",
        "Four discs are in a line.",
    ),
    "checkers": (
        {},
        "I'll play 11-16, thanks|24 20|von 9 nach 13|20x11|7x16|21-17|8-11|25-21|16-19|23x7|2x11|"
        "22-18|13x22|26x17|10-14|My move is 18x9x2|1-6|2x9|5x14|17x10|11-16|30-26|3-7|10x3|4-8|"
        "28-24|16-19|24x15|12-16|3x12x19",
        "Bob",
        "Black has no piece left that can move.",
    ),
}
each_game = pytest.mark.parametrize("name", GAMES)


def start(club, name, players="Ann Bob"):
    options = " ".join(f"--option {key}={value}" for key, value in GAMES[name][0].items())
    club.new(name, "duel", players, options)


@pytest.mark.parametrize(("name", "options"), [(n, g[0]) for n, g in GAMES.items() if n != "go"])
def test_the_contract(name, options, monkeypatch):
    rules = Game(name, **options).rules
    monkeypatch.setattr(type(rules), "simulations", (6, 12))

    def pieces(state):
        """Every stone is on the board, or is accounted for by the moves."""
        table, moves = rules.table(state), state.moves
        placed = sum(move not in ("pass", "swap") for move in moves)
        if name == "checkers":
            return len(table.stones) + "".join(moves).count("x")
        return len(table.stones) - placed + sum(getattr(table, "captures", ()))

    check_contract(name, 2, options, pieces=pieces, disguise=lambda state, *_: state, games=1)


@each_game
def test_a_game_is_played_to_its_end_by_mail(club, name):
    _, replies, winner, reason = GAMES[name]
    start(club, name)
    for turn, text in enumerate(replies.split("|")):
        if (game := club.show("duel"))["turn"] == turn:  # Otherwise it was forced.
            answer = club.reply(game["to_move"][0], text)
            assert club.turn("duel") > turn, answer
    assert club.show("duel")["winners"] == [winner]
    assert reason in club.last("Ann")
    club.ok(f"verify {club.file('duel')}")


def test_a_hard_bot_answers_by_mail(club):
    start(club, "connect4", "Ann bot")
    assert club.ok("hint duel --level hard").strip() in "345"
    club.reply("Ann", "4")
    assert club.turn("duel") == 2


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("go", "Please pass on my regards"),
        ("go", "Passt!"),
        ("go", "d4 or e5"),
        ("connect4", "Connect four is fun"),
        ("connect4", "I have 2 kids"),
        ("checkers", "See you 12-16 March"),
    ],
)
def test_talk_is_not_played(club, name, text):
    start(club, name)
    club.reply("Ann", text)
    assert club.turn("duel") == 0


@each_game
def test_our_own_mail_sent_back_unquoted_plays_nothing(club, name):
    start(club, name)
    club.reply("Ann", club.last("Ann").text.split("\n", 1)[1])
    assert club.turn("duel") == 0


@pytest.mark.parametrize(
    ("name", "old", "new", "fault"),
    [
        ("go", "size: 9", "size: 25", "size must be 9, 13 or 19"),
        ("go", "handicap: 0", "handicap: 12", "handicap must be"),
        ("go", "komi: 7.5", "komi: .nan", "komi"),
        ("go", "moves: []", "moves: [d4, d4]", "move 2, 'd4', is not legal there"),
        ("go", "moves: []", "moves: [t19]", "move 1, 't19', is not legal there"),
        ("go", "moves: []", "moves: [pass, pass, d4]", "move 3, 'd4', is not legal there"),
        ("go", "moves: []", "moves: [pass, pass, agree, agree, d4]", "comes after the end"),
        ("hex", "size: 7", "size: -1", "size must be"),
        ("hex", "moves: []", "moves: [swap]", "move 1, 'swap', is not legal there"),
        ("connect4", "moves: []", "moves: [1, 1, 1, 1, 1, 1, 1]", "move 7, '1', is not legal"),
        ("checkers", "moves: []", 'moves: ["11-15", "11-15"]', "move 2, '11-15', is not legal"),
        ("othello", "moves: []", "moves: [pass]", "move 1, 'pass', is not legal there"),
    ],
)
def test_an_edited_file_never_reaches_the_engine(club, capfd, name, old, new, fault):
    start(club, name)
    text = club.file("duel").read_text()
    assert old in text
    (edited := club.folder / "edited.yaml").write_text(text.replace(old, new))
    result = club.run(f"verify {edited}")
    assert (result.status, fault in " ".join(result.err.split())) == (1, True), result
    assert "OpenSpiel" not in capfd.readouterr().err


@pytest.mark.parametrize("option", ["size=20", "size=9,komi=0", "handicap=10", "komi=x"])
def test_a_bad_option_is_refused(club, option):
    result = club.run(f"new go duel --player bot --player ann@rig.test --option {option}")
    assert (result.status, option.partition("=")[0] in result.err) == (2, True)


@each_game
def test_the_rules_pages_agree_and_hold_no_orders(name):
    english, german = ((TEMPLATES / name / f).read_text() for f in ("rules.md", "rules.de.md"))
    for pattern in (r"(?m)^(?:#+|-) ", r"`[^`]+`|\b[a-z]?\d+\b"):
        assert sorted(re.findall(pattern, english)) == sorted(re.findall(pattern, german))
    lines = (english + german).splitlines()
    assert max(map(len, lines)) <= 72
    assert read_stored(lines, name, is_gm=True) == []


def test_listing_the_rulesets_loads_neither_the_engine_nor_pillow():
    script = """import sys; from pbem.rules.registry import working_rulesets as found
print("go" in found(), "pyspiel" in sys.modules, "PIL" in sys.modules)"""
    assert (
        subprocess.check_output([sys.executable, "-c", script]).split()
        == b"True False False".split()
    )


@pytest.mark.parametrize(("name", "is_outlined"), [("go", False), ("othello", True)])
def test_places_are_outlined_only_where_moves_are_few(club, name, is_outlined):
    with web_side(club):
        start(club, name)
        page = fetch(link_in(club.last("Ann"))).page
    assert 'data-place="d3"' in page
    assert ('stroke-width="0"' not in page) == is_outlined
