"""Conditional turns."""

import pytest

pytest.importorskip("chess")


@pytest.fixture
def chess(club):
    club.new("chess", "dunes")
    return club


def moves(club):
    return [entry["orders"] for entry in club.show()["log"]]


def test_lines_and_chains_below_ones_own_turn(chess):
    chess.reply(
        "Ann", "e4\nif e5 then Nf3, if Nc6 then Bb5\nif e5 then Nf3, if d6 then d4\nif c5 then c3"
    )
    assert "if e5 then Nf3" in chess.last("Ann")
    seen = [mail.raw.decode() for mail in chess.mails("Bob")]
    assert not any("then" in text and "Nf3" in text for text in [*seen, chess.ok("show dunes")])
    for move in ("e5", "d6", "exd4"):
        chess.reply("Bob", move)
    assert moves(chess) == ["e4", "e5", "Nf3", "d6", "d4", "exd4"]


def test_they_lapse_when_the_rival_plays_otherwise(chess):
    chess.reply("Ann", "e4\nif e5 then Nf3")
    chess.reply("Bob", "d6")
    assert "have lapsed" in chess.last("Ann")
    chess.reply("Ann", "d4")
    chess.reply("Bob", "e5")
    assert moves(chess) == ["e4", "d6", "d4", "e5"]


@pytest.mark.parametrize("how", ["rewind", "undo", "queue clear", "replace"])
def test_they_lapse_when_things_change(chess, how):
    chess.reply("Ann", "e4\nif e5 then Nf3")
    if how == "rewind":
        chess.gm("rewind dunes --to 0")
    elif how == "replace":
        chess.gm("replace dunes Ann 'Cy <cy@rig.test>'")
    else:
        chess.reply("Ann", how)
    if how == "undo":
        chess.reply("Bob", "yes")
    if not moves(chess):
        chess.reply("Ann", "d4")
    chess.reply("Bob", "e5")
    assert moves(chess)[1:] == ["e5"]


def test_any_spelling_of_the_turn_meets_the_condition(chess):
    chess.reply("Ann", "e4")
    chess.reply("Ann", "wenn g8f6 dann Sc3")
    chess.reply("Bob", "Nf6")
    assert moves(chess) == ["e4", "Nf6", "Nc3"]


def test_a_later_reply_to_the_same_turn_replaces_the_earlier(chess):
    chess.reply("Ann", "e4\nif e5 then Nf3")
    chess.reply("Ann", "if e5 then Bc4")
    chess.reply("Bob", "e5")
    assert moves(chess)[2:] == ["Bc4"]


@pytest.mark.parametrize(
    "line", ["if e4 then Nf3", "if e5 then e5", "if e5 then Nf3, if Nc6 then Ke3"]
)
def test_an_illegal_line_is_refused_when_it_is_given(chess, line):
    chess.reply("Ann", "e4")
    assert "None was stored" in chess.reply("Ann", f"if c5 then c3\n{line}")
    assert "conditions" not in chess.file().read_text()


def test_a_remark_beside_them_leads_to_a_question(chess):
    chess.reply("Ann", "e4")
    assert "Please confirm" in chess.reply("Ann", "if e5 then Nf3\n\nThat is what my book says")
    assert "conditions" not in chess.file().read_text()


def test_they_are_not_given_in_ones_own_turn_or_among_three(chess):
    assert "Put your own turn first" in chess.reply("Ann", "if e5 then Nf3")
    chess.new("timbuktu", "race", "Ann Bob Cy")
    assert "a game for two" in chess.reply("Bob", "if draw then forward 1")


def test_in_timbuktu(club):
    club.new("timbuktu")
    club.reply("Bob", "if forward 3 then forward 2")
    club.reply("Ann", "forward 3")
    assert moves(club) == ["forward 3", "forward 2"]


@pytest.mark.parametrize("line", ["if that is legal then play it", "if e5 then Nf3 or maybe not"])
def test_a_condition_in_prose_holds_the_turn_back(chess, line):
    chess.reply("Ann", f"e4\n{line}")
    assert moves(chess) == []


@pytest.mark.parametrize("line", ["if e5 then Nf9", "if e5, Nf3"])
def test_a_mistyped_condition_below_a_message_stays_secret(chess, line):
    chess.reply("Ann", "e4")
    chess.reply("Ann", f"say good luck\n{line}")
    assert line not in chess.last("Bob")


def test_a_line_that_may_go_on_in_the_next_is_asked_about(chess):
    chess.reply("Ann", "e4")
    assert "Please confirm" in chess.reply("Ann", "if e5 then Nf3,\nif d6 then c3")
    assert "conditions" not in chess.file().read_text()


def test_they_are_checked_in_chess960(club):
    club.new("chess", more="--option variant=chess960")
    club.reply("Ann", "e4")
    assert "None was stored" in club.reply("Ann", "if e5 then Qh8")
