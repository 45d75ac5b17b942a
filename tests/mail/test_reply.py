import base64
from dataclasses import replace

import pytest

from pbem.mail.read.headers import Headers
from pbem.mail.read.lines import normalise
from tests.forms import FORMS, RETYPED
from tests.mail.samples import (
    MARKER,
    ORIGINAL,
    alternatives,
    mail,
    multipart,
    part,
    read,
    readings,
    typed,
)

ORDERS = ["red c3", "place a-1 --fast", "say Ann's café"]


@pytest.mark.parametrize("form", FORMS)
def test_every_reading_of_every_form_has_the_orders_and_no_history(form):
    incoming = read(FORMS[form](ORIGINAL, ORDERS))
    assert (incoming.robot, incoming.fault, incoming.sender) == (None, None, "ann@rig.test")
    assert incoming.tags == ["tok3n"]
    wanted = [normalise(order) for order in ORDERS]
    found = alternatives(incoming)
    assert found
    for lines in found:
        relevant = [line for line in lines if line.plain in [*wanted, "resign", "forward 3"]]
        assert [line.plain for line in relevant] == wanted
        assert form in RETYPED or [line.text for line in relevant] == ORDERS


@pytest.mark.parametrize("form", sorted(FORMS.keys() - {"yahoo"}))
def test_history_is_known_without_our_marker(form):
    original = replace(ORIGINAL, text="resign\nforward 3\n")
    for lines in readings(FORMS[form](original, ORDERS)):
        assert not {"resign", "forward 3"} & set(lines)


@pytest.mark.parametrize(
    "history",
    [
        "-- \nAnn",
        "--",
        MARKER,
        f"Judge says {MARKER}",
        "[[pb\u200bem]]",
        r"\[\[pbem\]\] Type",
        "x" * 3000 + MARKER,
        "发件人：Judge <judge@rig.test>\n发送时间：2026年3月3日 9:15\n主题：g1",
        "De\xa0: Judge\nEnvoyé\xa0: mardi 3 mars 2026 09:15\nÀ\xa0: Ann",
        "*From:* Judge <judge@rig.test>\n*Sent:* Tuesday",
        "From: Judge\n\nSent: Tuesday\n\nTo: Ann\n\nSubject: g1",
        "From: A judge with a long name\n<judge@rig.test>\nTo: Ann",
        "Subject: g1\nDate: Tuesday\nFrom: Judge",
        "Kutoka: judge@rig.test\nTarehe: 3 Machi 2026 09:15\nKwa: Ann",
        "Saatja: Judge\nSaadetud: 3. märts 2026 9:15\nAdressaat: Ann\nTeema: g1",
        "On 3 Mar 2026, at 09:15, Bob <bob@rig.test> wrote:",
        "On Tue, Mar 3, 2026 at 9:15 AM Bob Brown <\nbob@rig.test> wrote:",
        "Am 03.03.26 um 09:15 schrieb Bob:",
        "2026年3月3日(火) 9:15 Bob <bob@rig.test>:",
        "---- On Tue, 03 Mar 2026 09:15:00 Bob <bob@rig.test> wrote ---",
        "On 3 Mar 2026, notjudge@rig.test wrote:",
        "Bob wrote:",
        "---------- Forwarded message ---------",
    ],
    ids=lambda history: ascii(history[:30]),
)
def test_reading_stops_at(history):
    assert typed(f"red c3\n{history}\n\nresign\n") == ["red c3"]


@pytest.mark.parametrize(
    "between",
    [
        "Thanks",
        "_" * 30,
        "---",
        f"> {MARKER}\n> -- \n> From: a@b.c\n> To: d@e.f\n> resign",
        f"  > {MARKER}\n| resign\n\ufeff> resign",
        "> say hello\u2028resign\rresign",
        "On 3 Mar 2026, Bob <bob@rig.test> wrote:\n\n> resign",
        "On 3 Mar 2026, Judge <judge+abc@rig.test> wrote:",
        "On 03/03/2026 09:15, Game Server wrote:",
        "------- Original Message -------\nOn Tuesday, Bob <bob@rig.test> wrote:\n> resign",
        "My orders for 3 March 2026:",
        "As I wrote:",
        "red: c3\nblue: d4\ngreen: e5\nsay: see you on 3 March 2026 at 18:00",
        "name: Ann\nemail: ann@rig.test",
        "from: c3\nto: d4",
    ],
    ids=lambda between: ascii(between[:30]),
)
def test_reading_goes_on_past(between):
    lines = typed(f"red c3\n{between}\n\nblue d4\n", To="Game Server <judge@rig.test>")
    assert (lines[0], lines[-1], "resign" in lines) == ("red c3", "blue d4", False)


def test_a_labelled_order_directly_above_a_header_block_is_kept():
    block = "From: judge@rig.test\nSent: 3 March 2026 09:15\nTo: Ann"
    assert typed(f"invite: bob@rig.test\n{block}\nresign") == ["invite: bob@rig.test"]


@pytest.mark.parametrize(
    "html",
    [
        "red c3<BR/>blue d4",
        "<ul><li>red c3<li>blue d4</ul>",
        "<p>r<b>e</b>d&nbsp;c3</p><p>blue\n  &#100;4",
        "<table><tr><td>red</td><td>c3</td><tr><td>blue<td>d4</table>",
        "<pre>red c3\nblue d4</pre>",
        '<div style="white-space: pre-wrap">red c3\nblue d4</div>',
        "red c3<blockquote>a<blockquote>b</blockquote>resign</blockquote>blue d4",
        "red c3<div class=yahoo_quoted><div>a</div>resign</div>blue d4",
        "red c3<br>&gt; resign<br>blue d4<blockquote>resign",
        "</blockquote>red c3<br>blue d4<blockquote>resign</blockquote>",
        "<title>resign</title><style>p>a{}</style>red c3<!-- <br>resign --><br>blue d4",
        '<div style="display:none"><div>a</div>resign</div>red c3<br><s>resign</s><br>blue d4',
        '<a title="a>resign" href=x>red c3</a><br>blue d4<a href="',
        "<p><![if !supportLists]>·&nbsp;&nbsp;<![endif]>red c3</p><p>2.&nbsp;blue d4",
        "red c3<br>blue d4<p><span>[[</span>pbem]] Type</p>resign",
        "red c3<br>blue d4&#" + "9" * 5000,
    ],
    ids=lambda html: ascii(html[:40]),
)
def test_html_is_read_as_it_is_shown(html):
    assert typed(html, "text/html") == ["red c3", "blue d4"]


def test_html_is_the_second_reading():
    raw = multipart("alternative", part("<p>rich</p>", "text/html"), part("a\nb\nc"))
    assert readings(raw) == [["a", "b", "c"], ["rich"]]


def test_a_plain_part_that_runs_lines_together_is_passed_over():
    raw = multipart("alternative", part("forward 12"), part("forward 1<br>2", "text/html"))
    assert readings(raw) == [["forward 1", "2"]]


def test_every_inline_part_is_read_and_no_attachment():
    raw = multipart(
        "mixed",
        part("<p>red c3</p>", "text/html"),
        part("resign", "text/plain", "Content-Disposition: attachment"),
        part("resign", "text/plain; name=notes.txt"),
        part("From: ann@rig.test\n\nresign", "message/rfc822"),
        "\nblue d4",
    )
    assert readings(raw) == [["red c3", "blue d4"]]


def test_alternatives_labelled_as_mixed_give_each_order_once():
    raw = multipart("mixed", part("roll"), part("<p>roll</p>", "text/html"))
    assert readings(raw) == [["roll"]]


@pytest.mark.parametrize("charset", ["utf-8", "cp1252", "utf-16", "utf-7"])
def test_text_is_decoded_by_its_label(charset):
    body = base64.b64encode("say café’s".encode(charset)).rstrip(b"=")
    kind = f"text/plain; charset={charset}"
    assert typed(body, kind, Content_Transfer_Encoding="BASE64") == ["say café's"]


def test_a_byte_order_mark_is_no_part_of_the_text():
    assert typed("roll".encode("utf-8-sig")) == ["roll"]


@pytest.mark.parametrize(
    ("label", "dash"), [("us-ascii", "-"), ("iso-8859-1", "-"), ("utf-8", "\ufffd")]
)
def test_a_byte_that_does_not_fit_the_label_joins_no_words(label, dash):
    body = "forward 1–2".encode("cp1252")
    assert typed(body, f"text/plain; charset={label}") == [f"forward 1{dash}2"]


@pytest.mark.parametrize(
    "label", ["us-ascii (Plain text)", "windows-874", "iso-8859-8-i", "x-sjis"]
)
def test_labels_are_known_as_mail_programs_write_them(label):
    assert typed("roll", f"text/plain; charset={label}") == ["roll"]


def test_a_byte_order_mark_before_the_headers_hides_no_sender():
    assert read(b"\xef\xbb\xbf" + mail("roll")).sender == read(mail("roll")).sender is not None


def test_a_stray_line_hides_no_later_header():
    assert Headers(b"X-Spam: a\r\nb c\r\nTo: x@rig.test\r\n\r\nTo: y").all("to") == ["x@rig.test"]


@pytest.mark.parametrize("label", ["x-nonsense", "base64", "punycode", "a\0b"])
def test_an_unknown_charset_is_refused(label):
    assert "character set" in read(mail("roll", f"text/plain; charset={label}")).fault


def test_flowed_text_is_not_joined_to_a_quote_or_a_signature():
    body = "red \nc3 \n> resign \nblue d4 \n-- \nresign\n"
    assert typed(body, "text/plain; format=Flowed") == ["red c3", "blue d4"]


@pytest.mark.parametrize("end", [b"\r\n", b"\r"])
def test_line_ends_do_not_matter(end):
    assert readings(multipart("mixed", part("a\nb")).replace(b"\n", end)) == [["a", "b"]]


def test_an_address_is_not_doubled_by_its_link():
    body = "invite Bob <b@rig.test<mailto:b@rig.test>> c@rig.test <mailto:c@rig.test>"
    assert typed(body) == ["invite bob <b@rig.test> c@rig.test"]


def test_a_line_knows_its_neighbours():
    lines = read(mail("> > above\n • Red  C3!\nnext\n\nalone\n")).typed()
    assert lines[0][:5] == ("Red C3!", "red c3", "above", "next", False)
    assert (lines[2].before, lines[2].after) == ("", "")


@pytest.mark.parametrize(
    ("joint", "tail", "continues"),
    [
        ("\n", "resign", True),
        (",\n", "resign", True),
        (".\n", "resign", False),
        (":\n", "resign", False),
        ("\n\n", "resign", False),
        ("\n", "Resign", False),
        ("\n", "- resign", False),
        ("\n> quoted\n", "resign", False),
    ],
)
def test_the_tail_of_a_wrapped_sentence_is_marked(joint, tail, continues):
    sentence = "This is going so badly for me that next week I may well have to"
    lines = read(mail(sentence + joint + tail)).typed()
    assert lines[-1].continues is continues
