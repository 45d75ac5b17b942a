"""Long runs in a mail are read rightly. `benchmarks/patterns.py` shows that they are read fast."""

import pytest

from pbem.games.chess.notation import parse
from pbem.mail.read.history import is_attribution
from pbem.rules import Unreadable


def test_the_longest_mail_of_letters_is_answered(dunes):
    assert "No order or command was found" in dunes.reply("Ann", "\n".join(["a" * 9_900] * 19))


def test_answers_that_differ_only_in_a_numbered_word_count_as_the_same(dunes):
    answers = [dunes.reply("Ann", f"Your ticket is {word}7x for now.") for word in "abcdef"]
    assert [answer is None for answer in answers] == [False] * 5 + [True]
    assert dunes.reply("Ann", "Your ticket is gone for now.")


def test_a_chess_move_may_have_any_number_of_marks():
    assert parse("e4" + "+!" * 50) == parse("e4 ++ e.p.") == ["e4"]
    with pytest.raises(Unreadable):
        parse("e4" + "+" * 100 + "x")


def test_an_attribution_without_a_colon_is_still_known():
    assert is_attribution("On 3 March 2026 at 10:15, Ann wrote")
    assert is_attribution("ann@rig.test wrote on 3 March 2026 10:15")
    assert not is_attribution("On 3 March 2026 I wrote")


def test_people_to_invite_are_told_apart_across_long_gaps(club):
    club.gm(f"""invite "Ann Lee ann@rig.test{" ," * 2_000} 'Bob <bob@rig.test>' cy@rig.test" """)
    members = club.ok("members")
    assert all(name in members for name in ("Ann Lee", "Bob", "cy@rig.test"))


def test_a_message_goes_on_over_wrapped_lines_that_begin_like_another(dunes):
    line = "answer Bob that the round will begin as soon as we have heard from the"
    question = dunes.write("gm", f"{line}\n{line}\nothers.")
    assert f'"{line} {line} others."' in question
