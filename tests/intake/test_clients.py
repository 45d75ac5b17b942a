"""Replies as real clients and robots shape them, through the real servers."""

import os
import textwrap
from email import message_from_bytes, policy

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from pbem.commands.command import COMMANDS
from pbem.mail.read.incoming import read_mail
from pbem.match import file
from pbem.reading import read
from pbem.reading.scene import Scene
from tests import forms
from tests.club import JUDGE, Club, typed_mail


@pytest.mark.parametrize(("ruleset", "opening"), [("desert", 11), ("timbuktu", 0)])
def test_every_client_form_plays_its_turn(online, ruleset, opening):
    online.new(ruleset)
    online.skip(opening)
    for name, form in forms.FORMS.items():
        mover, turn = online.mover(), online.turn()
        orders = online.last(mover).example
        online.post(form(online.last(mover).original, orders.split(", ")), mover)
        if name in forms.WITH_WORDS_OF_THEIR_OWN:
            online.reply(mover, "yes")
        assert [entry["orders"] for entry in online.show()["log"][turn : turn + 1]] == [orders], (
            name
        )


def test_no_robot_plays_or_is_answered(online, monkeypatch):
    online.new()
    monkeypatch.setattr(forms, "_DECOY", online.hint())
    monkeypatch.setattr(forms, "_AWAY", ["I am away.", online.hint()])
    for name, robot in forms.AUTOMATIC.items():
        if name == "list_mail":  # A person wrote it, and its live token overrules the list's marks.
            continue
        assert online.post(robot(online.last("Ann").original), "Ann") is None, name
    assert online.turn() == 0


def test_a_hard_bounce_marks_the_address_and_tells_the_gm_once(online):
    online.new(players="Ann Bob Cy")
    online.post(forms.AUTOMATIC["delay_warning"](online.last("Cy").original), "gm")
    assert not online.mails("gm") and online.run("status").status == 0
    online.gm("resend dunes")
    for mail in online.mails("Cy"):
        online.post(forms.AUTOMATIC["bounce_dsn"](mail.original), "gm")
    (alert,) = online.mails("gm")
    assert "cy@rig.test cannot be delivered" in alert and online.run("status").status == 1
    online.play(2)
    assert [mail.subject for mail in online.mails("Cy")[2:]] == ["[dunes] Your turn (3)"]
    online.play(1)
    assert online.run("status").status == 0


def test_a_bounce_of_someone_elses_mail_marks_nobody(dunes):
    original = forms.Original(
        JUDGE, "", "ann@rig.test", "Hi", "<aaaabbbbccccdddd.1@rig.test>", "Hi"
    )
    assert dunes.post(forms.AUTOMATIC["bounce_dsn"](original), "gm") is None


def with_photo(raw, size):
    mail = message_from_bytes(raw, policy=policy.SMTP)
    mail.add_attachment(os.urandom(size), "image", "jpeg", filename="photo.jpg")
    return mail.as_bytes()


def test_a_10_mb_photo_beside_a_move_is_played(online):
    online.new()
    online.post(with_photo(typed_mail("Ann", online.hint(), online.last("Ann")), 10_000_000), "Ann")
    assert online.turn() == 1


def test_past_a_limit_comes_a_clear_refusal(online):
    online.configure(limits={"mail_mb": 1})
    online.new()
    turn = online.hint()
    big = with_photo(typed_mail("Ann", turn, online.last("Ann")), 1_100_000)
    assert "nothing was played. It is larger than 1 MB." in online.post(big, "Ann")
    assert "more than 30 commands" in online.reply("Ann", turn + "\nboard" * 31)
    assert "2,000" in online.reply("Ann", turn + "\nblah" * 2001)
    assert online.turn() == 0


WORDS = [
    *COMMANDS,
    "yes",
    "no",
    "roll",
    "draw",
    "ride",
    "forward 3",
    "red f7",
    "dunes",
    "say hi",
    "Zoë",
]
TEXT = st.lists(
    st.sampled_from([*WORDS, "x" * 30, '"', "--", ">", "1.", "<b>"]), min_size=1, max_size=25
)
NAME = st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join)


def returns_of(text, width):
    """The ways in which a mail's text comes back, with and without its marker line."""
    for lines in (text.splitlines(), text.splitlines()[1:]):
        rewrapped = [piece for line in lines for piece in textwrap.wrap(line, width) or [""]]
        reflowed = [textwrap.fill(block, width) + "\n" for block in "\n".join(lines).split("\n\n")]
        combed = [piece for line in lines for piece in textwrap.wrap(f"> {line}", width)]
        yield from (lines, [f"> {line}" for line in rewrapped], rewrapped, reflowed, combed)


@settings(
    max_examples=12,
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.generate],  # Shrinking a whole club takes minutes.
    suppress_health_check=list(HealthCheck),
)
@given(
    name=NAME,
    chat=TEXT.map(" ".join),
    width=st.integers(20, 76),
    ruleset=st.sampled_from(["desert", "timbuktu"]),
)
def test_nothing_that_we_send_comes_back_as_a_command(
    tmp_path_factory, clock, name, chat, width, ruleset
):
    club = Club(tmp_path_factory.mktemp("echo"), clock)
    club.configure(gms=["bob@rig.test"])
    club.new(ruleset)
    club.reply("Ann", f"set name {name}\nsay {chat}\nnudge")
    club.reply("Bob", "help\nrules\nhistory\ngames\nset\nratings\nqueue roll or draw\nlist\nstatus")
    club.skip(11 if ruleset == "desert" else 2)
    club.reply("Bob", f"resign\nannounce dunes {chat}\nrol")
    mails, rules = club.mails("Bob"), file.load(club.file().read_bytes(), "dunes").rules
    for mail in mails[:4] + mails[-2:]:
        scene = Scene(rules, players=[name, "Bob"], is_gm=True, sent=lambda m=mail: m.text)
        for lines in returns_of(mail.text, width):
            reading = read(read_mail(typed_mail("Bob", "\n".join(lines)), JUDGE), scene)
            assert not (reading.sure or reading.doubtful or reading.answer), lines
        if page := mail.part("html"):  # Its lines are not on record, so a question may follow.
            head = "From: bob@rig.test\nContent-Type: text/html; charset=utf-8\n\n"
            reading = read(read_mail((head + page.replace("[[pbem]]", "")).encode(), JUDGE), scene)
            assert not (reading.sure or reading.answer)


def test_a_turn_above_history_that_lost_its_marker_and_quotes_is_played_alone(club):
    club.new("timbuktu")
    mover = club.mover()
    other = "Bob" if mover == "Ann" else "Ann"
    club.reply(other, "say " + "stop " * 40 + "draw " * 40)
    mail = club.last(mover)
    history = [p for line in mail.text.splitlines()[1:] for p in textwrap.wrap(line, 8) or [""]]
    club.post(typed_mail(mover, "\n".join(["forward 1", *history]), To=mail.reply_to), mover)
    assert [entry["orders"] for entry in club.show()["log"]] == ["forward 1"]
    assert "last mail" not in club.last(mover)
