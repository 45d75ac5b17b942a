import textwrap

import pytest

from pbem.mail.read.lines import Line, is_echo, normalise, visible
from tests.mail.samples import mail, read


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Ｒｅｄ\u3000Ｃ３。", "red c3"),
        ("\u202ered\xad\u200d c3\u200b\t", "red c3"),
        ("**Red** *c3*!", "red c3"),
        ("*Red c3.*", "red c3"),
        ("_red c3_", "red c3"),
        ("`red c3`", "red c3"),
        ("1) red c3", "red c3"),
        ("– red c3 .", "red c3"),
        ("c3–d4 c3—d4 c3--d4", "c3-d4 c3-d4 c3-d4"),
        ("new —fast", "new --fast"),
        ("“Ann’s”", '"ann\'s"'),
        ("join my_game_2", "join my_game_2"),
        ("2*3", "2*3"),
        ("-1", "-1"),
        ("resign?", "resign?"),
    ],
)
def test_normalise(text, plain):
    assert normalise(text) == plain


def test_joiners_stay_inside_emoji():
    assert visible("hi\u200d 👩\u200d🚀") == "hi 👩\u200d🚀"


SENT = (
    "Bob says that if this goes on he will resign and go home.\n"
    "For example: forward 12\n- one way is to roll\n- or else pass"
)


@pytest.mark.parametrize("width", range(3, 60, 4))
def test_every_line_of_rewrapped_text_is_an_echo(width):
    wrapped = textwrap.wrap(SENT, width, break_long_words=False)
    combed = [f"> {line}" if index % 2 else line for index, line in enumerate(wrapped)]
    for body in (wrapped, combed):
        lines = read(mail("\n".join(body))).typed()
        assert [line.text for line in lines if not is_echo(line, SENT)] in ([], ["-"], ["-", "-"])


@pytest.mark.parametrize(
    ("before", "text", "after"),
    [
        ("", "resign", ""),
        ("I will", "resign", "and stay"),
        ("For example:", "forward 1", ""),
        ("", "sign", "and go home."),
    ],
)
def test_a_typed_order_that_we_also_named_is_no_echo(before, text, after):
    assert not is_echo(Line(text, text, before, after), SENT)
