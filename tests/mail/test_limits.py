import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pbem.mail.read.key import mail_key
from tests.forms import AUTOMATIC, FORMS, Original
from tests.mail.samples import (
    MARKER,
    ORIGINAL,
    OWN,
    alternatives,
    mail,
    multipart,
    part,
    read,
    readings,
    typed,
)

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)


def nested(depth):
    inner = part("roll")
    for level in range(depth - 1):
        inner = part(f"--b{level}\n{inner}\n--b{level}--", f"multipart/mixed; boundary=b{level}")
    return multipart("mixed", inner)


@pytest.mark.parametrize(
    ("build", "limit"),
    [
        (nested, 20),
        (lambda count: multipart("mixed", *[part("roll")] * count), 200),
        (lambda count: mail("roll\n\n> quoted\n" * count + "-- \nAnn"), 2000),
        (lambda count: mail("roll<br>" * count, "text/html"), 2000),
    ],
    ids=["depth", "parts", "lines", "html lines"],
)
def test_a_limit_is_exact_and_is_named(build, limit):
    assert readings(build(limit))[0][0] == "roll"
    over = read(build(limit + 1))
    assert f"{limit:,}" in over.fault
    assert (over.sender, alternatives(over)) == ("ann@rig.test", [])


@pytest.mark.parametrize("kind", ["multipart/mixed", "multipart/mixed; boundary=absent"])
def test_a_broken_structure_is_a_fault(kind):
    assert "could not be read" in read(mail("roll", kind)).fault


@pytest.mark.parametrize("above", [b"", b"Received: by x\n"])
def test_a_stray_line_among_the_headers_is_a_fault_that_the_sender_hears_of(above):
    incoming = read(above + b"stray words\n" + mail("roll"))
    assert "could not be read" in incoming.fault
    assert (incoming.sender, incoming.typed()) == ("ann@rig.test", [])


@pytest.mark.parametrize("kind", ["text/plain", "multipart/mixed"])
def test_parameters_on_which_the_library_may_raise_are_read_or_refused(kind):
    """Python 3.11 raises on these, and 3.14 reads them."""
    incoming = read(mail("roll", f"{kind}; a*=b; a*0=c"))
    if incoming.fault:
        assert "could not be read" in incoming.fault
    else:
        assert [line.text for line in incoming.typed()] == ["roll"]


def test_more_lines_than_the_parser_can_take_are_a_fault():
    assert "lines" in read(mail("\n" * 20_000_000)).fault
    assert "nested too deep" in read(nested(20).replace(b"roll", b"\n" * 1_000_000)).fault


def test_a_missing_closing_boundary_is_forgiven():
    assert typed("--b \n\nroll\n", "multipart/mixed; boundary*0=b") == ["roll"]


def test_history_counts_against_no_limit():
    assert typed(f"roll\n{MARKER}\n" + "old\n" * 5000) == ["roll"]


def test_a_move_is_read_beside_ten_megabytes():
    bulk = ("A" * 76 + "\n") * 140_000
    assert readings(multipart("mixed", part(bulk, "image/jpeg"), part("roll"))) == [["roll"]]
    assert typed(bulk.replace("AA", "> ") + "roll") == ["roll"]


@pytest.mark.parametrize("piece", ["<", "<a ", "<a b='", "<!--", "<style>", "&", "=", "[", " "])
def test_a_flood_that_is_quadratic_for_common_parsers_ends(piece):
    flood = piece * 150_000
    raw = mail(f"roll<br>{flood}", "text/html", Subject=flood, Cc=flood, References=flood)
    assert readings(raw)[0][0] == "roll"


SAMPLES = [form(ORIGINAL, ["red c3"]) for form in FORMS.values()]
SAMPLES += [robot(ORIGINAL) for robot in AUTOMATIC.values()]
SPLINTERS = st.binary(max_size=8) | st.sampled_from(
    [b"\r\n", b"\r\n\r\n", b"=?utf-7?q?+2AA-?=", b"<", b'"', b"(", b"--", b"&#xd800;", b";", b":"]
)


@seeded
@given(st.sampled_from(SAMPLES), st.lists(st.tuples(st.integers(0, 999), SPLINTERS), max_size=12))
def test_damaged_mail_never_raises_and_gives_clean_text(raw, damage):
    for place, splinter in damage:
        at = place * len(raw) // 1000
        raw = raw[:at] + splinter + raw[at + place % 4 :]
    incoming = read(raw)
    texts = [incoming.subject, incoming.sender_name, incoming.message_id or ""]
    texts += [text for lines in alternatives(incoming) for line in lines for text in line[:4]]
    assert not set("".join(texts).encode()) & set(b"\r\n\0")
    assert len(mail_key(raw)) == 16


@seeded
@given(st.sampled_from(sorted(FORMS)), st.lists(st.text(max_size=20), max_size=4))
def test_nothing_below_our_marker_is_ever_read(form, chat):
    text = "\nresign\n".join([MARKER, *chat, ""])
    original = Original(OWN, "", "ann@rig.test", "[g1] Your turn", "a@rig.test", text)
    found = readings(FORMS[form](original, ["red c3"]))
    assert "red c3" in found[0]
    assert not any("resign" in lines for lines in found)
