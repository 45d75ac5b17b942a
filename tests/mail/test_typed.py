"""What was typed, when the client has wrapped it, joined it or put it in an odd place."""

import html
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.forms import FORMS
from tests.mail.samples import MARKER, ORIGINAL, mail, multipart, part, read

WROTE = "On 3 Mar 2026, at 09:15, Judge <judge@rig.test> wrote:"
OURS = f"{MARKER}\n\nIt is your turn.\nresign\n"
QUOTED = textwrap.indent(OURS, "> ", lambda _: True)
CITED = f'<div>{html.escape(WROTE)}</div><blockquote type="cite">{MARKER}<br>resign</blockquote>'
OUTLOOK = "From: Judge <judge@rig.test>\nSent: 3 March 2026 09:15\nTo: Ann\nSubject: [g1] Go\n\n"
GERMAN_OUTLOOK = "Von: Judge <judge@rig.test>\nGesendet: 3. März 2026 09:15\nBetreff: [g1] Go\n\n"


def page(body):
    return mail(body, "text/html; charset=utf-8")


def both(plain, rich):
    return multipart("alternative", part(plain), part(rich, "text/html"))


def typed(raw):
    return [line.text for line in read(raw).typed()]


def elsewhere(raw):
    return [(line.text, line.place) for line in read(raw).elsewhere()]


@pytest.mark.parametrize("form", FORMS)
def test_the_best_reading_of_every_form_has_the_orders_and_they_are_nowhere_else(form):
    incoming = read(FORMS[form](ORIGINAL, ["red c3", "blue d4"]))
    known = {"red c3", "blue d4", "resign", "forward 3"}
    assert [line.plain for line in incoming.typed() if line.plain in known] == ["red c3", "blue d4"]
    assert not {"red c3", "blue d4"} & {line.plain for line in incoming.elsewhere()}


# Line ends.


def test_a_line_says_how_it_stands_to_the_one_above():
    lines = read(mail("one\n  - two\n\nthree\n> quoted\nfour")).typed()
    assert [(x.text, x.adjacent, x.soft, x.width, x.bullet, x.place) for x in lines] == [
        ("one", False, False, 3, False, "body"),
        ("two", True, True, 7, True, "body"),
        ("three", False, False, 5, False, "body"),
        ("four", False, False, 4, False, "body"),
    ]


@pytest.mark.parametrize(
    "raw",
    [
        mail("say hi\nred c3", "text/plain; format=flowed"),
        page("say hi<br>red c3"),
        page("<div>say hi</div><div>red c3</div>"),
        both("say hi\nred c3", "<div>say hi</div><div>red c3</div>"),
        both(f"say {'hi ' * 22}\nred c3", f"<div>say {'hi ' * 22}</div><div>red c3</div>"),
    ],
    ids=["flowed", "br", "div", "both", "full line"],
)
def test_a_line_end_that_the_person_typed_is_not_soft(raw):
    last = read(raw).typed()[-1]
    assert (last.text, last.adjacent, last.soft) == ("red c3", True, False)


@pytest.mark.parametrize("form", ["{}<br>{}", "<pre>{}\n{}</pre>"])
def test_html_made_from_wrapped_text_has_soft_line_ends(form):
    question = "Quick question before I move: would it be legal to start on"
    assert read(page(form.format(question, "yellow f4"))).typed()[1].soft


def test_items_of_an_html_list_are_bullets():
    lines = read(page("Plan<ol><li>red c3</li><li><p>blue d4</p></li></ol>")).typed()
    assert [(x.text, x.bullet) for x in lines] == [
        ("Plan", False),
        ("red c3", True),
        ("blue d4", True),
    ]


WORDS = ["I", "went", "forward", "3.", "red", "f4,", "Zoë's", "größer", "&", "resign", "last", "😀"]


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=60), st.integers(12, 78))
def test_chat_wrapped_at_any_width_is_whole_or_marked_as_wrapped(words, width):
    chat = " ".join(["say", *words])
    pieces = textwrap.wrap(chat, width)
    plain = "\n".join([*pieces, "", WROTE, QUOTED])
    assert typed(both(plain, f"<div>{html.escape(chat)}</div>{CITED}")) == [chat]
    assert typed(mail(" \n".join(pieces), "text/plain; format=flowed")) == [chat]
    lines = read(mail(plain)).typed()
    assert [line.width for line in lines] == [len(piece) for piece in pieces]
    assert all(line.soft for line in lines[1:])


@pytest.mark.parametrize(
    "lines",
    [
        ["say good luck", "red f7"],
        ["forward 1", "2"],
        ["sag viel Glück", "rot f7"],
        ["say 👍", "red f7"],
        ["red f7", "👍"],
        ["say удачи", "red f7"],
        ["red f7", "Спасибо"],
    ],
    ids=ascii,
)
@pytest.mark.parametrize("joint", ["", " "])
def test_lines_that_yahoo_ran_together_are_parted(lines, joint):
    rich = "".join(f"<div>{line}</div>" for line in lines)
    raw = both(
        f" {joint.join(lines)}\n    {WROTE}  \n \n {OURS}",
        f'{rich}<div class="yahoo_quoted"><div>{html.escape(WROTE)}</div>{MARKER}</div>',
    )
    assert typed(raw) == lines


@pytest.mark.parametrize("word", [">", ">:(", "|"])
@pytest.mark.parametrize("width", [20, 40, 72, 76])
def test_a_quote_mark_that_wrapping_put_first_does_not_end_the_sentence(word, width):
    pieces = ["say ".ljust(width, "a"), f"{word} ".ljust(width - 2, "b"), "forward 3"]
    chat = " ".join(pieces)
    lines = read(mail("\n".join(pieces))).typed()
    assert " ".join(line.text for line in lines) == chat
    assert lines[-1].soft


def test_the_html_knows_a_wrapped_quote_mark_at_any_width():
    raw = both("say 4\n> 3\n| 2 so\nforward 3", "<div>say 4 &gt; 3 | 2 so forward 3</div>")
    assert typed(raw) == ["say 4 > 3 | 2 so forward 3"]


def test_the_plain_part_wins_where_only_it_marks_the_quote():
    raw = both(f"red c3\n\n{WROTE}\n> resign", f"red c3<br>{html.escape(WROTE)}<br>resign")
    assert typed(raw) == ["red c3"]


def test_links_and_pictures_spelled_out_in_the_plain_part_do_not_unseat_the_html():
    plain = "[image: x.png]\nsay look at this <https://rig.test/a> before you go\nforward 3"
    rich = (
        '<img alt="x.png">say look at <a href="https://rig.test/a">this</a> before you go forward 3'
    )
    assert typed(both(plain, rich)) == ["say look at this before you go forward 3"]


def test_an_order_struck_out_in_the_html_is_not_typed():
    assert typed(both("forward 3\nforward 5", "<s>forward 3</s><br>forward 5")) == ["forward 5"]


def test_a_mail_that_is_all_struck_out_has_nothing_typed():
    assert typed(both("forward 3", "<s>forward 3</s>")) == []


@pytest.mark.parametrize("rich", ["", "<p>red c3</p><!-- <p>blue d4</p>", "<p>red c3</p>"])
def test_the_plain_part_stands_in_for_html_that_lost_text(rich):
    assert typed(both("red c3\nblue d4", rich)) == ["red c3", "blue d4"]


def test_html_that_says_something_else_is_offered_but_not_typed():
    raw = both("Use a client that shows HTML.", "<p>red c3</p>")
    assert elsewhere(raw) == [("red c3", "body")]
    assert "red c3" not in typed(raw)


# Odd places.

INSIDE_THE_QUOTE = {
    "own line": mail(f"{WROTE}\n> red c3\n{QUOTED}"),
    "marker's line": mail(f"{WROTE}\n> red c3{QUOTED[2:]}"),
    "attribution's line": mail(f"red c3{WROTE}\n{QUOTED}"),
    "apple": mail(f"> {WROTE}\n>\n> red c3\n>\n{QUOTED}"),
    "wrapped attribution": mail(WROTE.replace("<", "<\n") + f"\n\n> red c3\n{QUOTED}"),
    "html": page(CITED.replace(MARKER, f"<div>red c3</div>{MARKER}")),
    "both": both(f"{WROTE}\n> red c3\n{QUOTED}", CITED.replace(MARKER, f"red c3<br>{MARKER}")),
    "yahoo": page(f'<div class="yahoo_quoted">{html.escape(WROTE)}<p>red c3</p>{MARKER}</div>'),
    "outlook": mail(f"{OUTLOOK}red c3\n{OURS}"),
    "outlook, separator": mail(f"-----Original Message-----\n{OUTLOOK}red c3\n\n{OURS}"),
    "outlook, html": page(html.escape(f"{OUTLOOK}red c3\n{OURS}").replace("\n", "<br>")),
    "outlook, german": mail(f"{GERMAN_OUTLOOK}red c3\n{OURS}"),
    "below a signature": mail(f"-- \nAnn\n\n{WROTE}\n> red c3\n{QUOTED}"),
}


@pytest.mark.parametrize("name", INSIDE_THE_QUOTE)
def test_an_order_above_our_marker_inside_the_quote_is_found(name):
    raw = INSIDE_THE_QUOTE[name]
    assert typed(raw) == []
    assert [text for text, place in elsewhere(raw) if place == "quote"] == ["red c3"]


@pytest.mark.parametrize("block", [OUTLOOK, GERMAN_OUTLOOK])
def test_an_order_below_outlooks_history_is_found(block):
    raw = mail(f"{block}{OURS}" + "more of our text\n" * 30 + "\nred c3\n\n")
    assert typed(raw) == []
    assert elsewhere(raw)[-1] == ("red c3", "history")
    assert len(elsewhere(raw)) == 8


@pytest.mark.parametrize(
    "raw",
    [
        mail(f"\n-- \nAnn\nred c3\n\n{WROTE}\n{QUOTED}"),
        mail(f"{WROTE}\n{QUOTED}\n-- \nred c3\nAnn"),
        mail("-- \n" + "Ann\n" * 20 + "red c3"),
        page(f"<div>-- <br>Ann<br>red c3</div>{CITED}"),
    ],
    ids=["top", "bottom", "long", "html"],
)
def test_an_order_below_the_signature_mark_is_found(raw):
    assert typed(raw) == []
    assert ("red c3", "signature") in elsewhere(raw)
    assert "resign" not in dict(elsewhere(raw))


@pytest.mark.parametrize(
    "raw",
    [
        page('<blockquote style="margin:0 0 0 40px;border:none">red c3</blockquote>'),
        page(f"<blockquote>red c3</blockquote>{CITED}"),
        page(f'{CITED}<blockquote style="margin:0 0 0 40px">red c3</blockquote>'),
        page('<p style="margin-left:36pt">red c3</p>'),
        both("    red c3", "<blockquote>red c3</blockquote>"),
    ],
    ids=["styled", "above the quote", "below the quote", "margin", "beside plain text"],
)
def test_an_indented_order_is_typed(raw):
    assert typed(raw) == ["red c3"]


def test_a_bare_blockquote_may_be_an_indent_or_a_quote():
    raw = page("<blockquote>red c3</blockquote>")
    assert (typed(raw), elsewhere(raw)) == ([], [("red c3", "quote")])


def test_an_ordinary_quote_holds_nothing():
    assert elsewhere(mail(f"Thanks\n\n{WROTE}\n{QUOTED}")) == []
    assert elsewhere(page(f"Thanks{CITED}")) == []


# A reply to one's own sent mail.

ATTRIBUTIONS = [
    "On Tue, 3 Mar 2026 at 18:40, Ann <ann@rig.test> wrote",
    "On 3 Mar 2026, at 18:40, Ann Smith wrote",
    "On Tue, Mar 3, 2026 at 6:40 PM Ann Smith <\nann@rig.test> wrote",
    "On 03/03/26 Ann wrote...",
    "---- Ann Smith wrote ----",
    "Ann Smith wrote on 03/03/2026 18:40",
    "Ann Smith wrote",
    "ann@rig.test wrote",
    "2026-03-03 18:40 GMT+01:00 Ann <ann@rig.test>",
    "Le 3 mars 2026 à 18:40, Ann <ann@rig.test> a écrit",
    "El 3 mar 2026, a las 18:40, Ann Smith escribió",
    "Op 3 mrt 2026 om 18:40 schreef Ann <ann@rig.test>",
    "Tue, 3 Mar 2026 18:40 Ann <ann@rig.test>",
    "Am 03.03.2026 um 18:40 schrieb Ann Smith <ann@rig.test>:",
    "Am 03.03.26 um 18:40 schrieb Ann Smith",
    "Am Di., 3. März 2026 um 18:40 Uhr schrieb Ann Smith <\nann@rig.test>:",
    "Ann Smith <ann@rig.test> schrieb am Di., 3. März 2026, 18:40:",
    "Ann Smith <ann@rig.test> schrieb am Di., 3. März 2026,\n18:40:",
    "Ann Smith <ann@rig.test> hat am 03.03.2026 18:40 CET geschrieben:",
    "Ann Smith <ann@rig.test> hat am 03.03.2026 18:40 CET geschrieben",
    "Am Dienstag, 3. März 2026 um 18:40:00 MEZ hat Ann <ann@rig.test> Folgendes geschrieben:",
    "Am 3. März 2026 18:40:00 MEZ schrieb Ann <ann@rig.test>",
    'Gesendet: Dienstag, 03. März 2026 um 18:40 Uhr\nVon: "Ann" <ann@rig.test>\nAn: judge@rig.test',
    "-----Original-Nachricht-----\nBetreff: Re: g1\nDatum: 2026-03-03T18:40:00+0100\nVon: Ann",
    "-------- Ursprüngliche Nachricht --------\nVon: Ann <ann@rig.test>\nDatum: 03.03.26 18:40",
    "Anfang der weitergeleiteten Nachricht:",
    "Zitat von Ann Smith <ann@rig.test>:",
]


@pytest.mark.parametrize("attribution", ATTRIBUTIONS, ids=lambda text: ascii(text[:45]))
@pytest.mark.parametrize("mark", ["", "> "], ids=["unquoted", "quoted"])
def test_only_the_new_order_is_read_above_her_own_earlier_mail(attribution, mark):
    earlier = textwrap.indent(f"forward 3\n\n{WROTE}\n{QUOTED}", mark, lambda _: True)
    raw = mail(f"forward 5\n\n{attribution}\n{earlier}")
    assert typed(raw) == ["forward 5"]
    assert "forward 3" not in dict(elsewhere(raw))


@pytest.mark.parametrize(
    "prose",
    [
        "On 3 March 2026 I wrote",
        "As you wrote",
        "Am 3. März 2026 schrieb ich",
        "Bob wrote that he is away until 3 March 2026",
        "See you on 3 March 2026 at 18:00",
        "say Bob <bob@rig.test> wrote",
        "invite Bob <bob@rig.test>",
        "say on 3 March 2026 at 18:00 we meet Bob <bob@rig.test>",
        "new desert may2026 --deadline 12:00 Bob <bob@rig.test>",
    ],
)
def test_prose_is_not_taken_for_an_attribution(prose):
    assert typed(mail(f"{prose}\nforward 5")) == [prose, "forward 5"]


# Below the quote.


@pytest.mark.parametrize("length", [0, 1, 2, 3, 4, 5, 6, 7, 50])
def test_an_order_below_a_quote_of_any_length_knows_its_neighbour(length):
    old = "".join(f"> old {n}\n" for n in range(length))
    [line] = read(mail(f"> {MARKER}\n{old}> last\nred c3\n> next")).typed()
    assert (line.text, line.before, line.after) == ("red c3", "last", "next")


@pytest.mark.parametrize(
    "rest",
    [
        "<blockquote>resign</blockquote>resign",
        "<!-- </blockquote> -->resign",
        "<div hidden style='display:none'>resign",
        "<pre>resign",
    ],
)
def test_nothing_in_our_quoted_html_reaches_past_its_end(rest):
    assert typed(page(f"<blockquote><p>{MARKER}</p>{rest}</blockquote>red\nc3")) == ["red c3"]
