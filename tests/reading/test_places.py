"""Text in odd places, and text that is not the writer's own."""

import textwrap

import pytest

from pbem.mail.read.incoming import read_mail
from tests import forms
from tests.reading.replies import SERVER, outcome, reading, reply, scene_at, turn_in

SENT = """\
[[pbem]] Type above this line.

It is your turn, Ann.

Message from Bob: "I would roll the dice now. Forward 3. Then stop and draw.
Or resign! Yes. Vor 4."

Turn 2, Bob: forward 7
  Paid 16 camels and reached field 7.

Reply to this mail with your whole turn, without the quotes.
A legal turn would be: "forward 2"
  "back 1": to field 2, earn 3
  "roll": take 10 camels, then pay for what two dice show

Du bist am Zug. Ziehe vor oder zurück, oder würfle.

Ich gehe drei Felder vor.

Reply "yes" to play it, or "no". To be left in peace, reply "stop".
"""
ORIGINAL = forms.Original(SERVER, "", "ann@example.org", "[g1] Your turn", "<1@example.org>", SENT)


def ours(mail, **scene):
    return outcome(mail, sent=lambda: SENT, **scene)


def bare(text):
    """A reply with no quote below the text."""
    return reply(text, is_new=True)


@pytest.mark.parametrize("name", forms.FORMS)
@pytest.mark.parametrize("orders", [["red f7", "blue g9"], ["Rot auf f7 und Blau auf g9"]])
def test_every_client_form_plays_its_turn(name, orders):
    mail = read_mail(forms.FORMS[name](ORIGINAL, orders), SERVER)
    first = reading(mail, "desert", sent=lambda: SENT, writer=["Robin"])
    assert (
        turn_in(first.doubtful if name in forms.WITH_WORDS_OF_THEIR_OWN else first.sure)
        == "red f7, blue g9"
    )
    assert ours(mail, position="desert", writer=["Robin"], signatures=first.blocks) == (
        "red f7, blue g9"
    )


@pytest.mark.parametrize("width", [8, 14, 20, 33, 47, 60, 76, 200])
def test_our_own_text_is_no_command_however_it_comes_back(width):
    lines = SENT.splitlines()[1:]
    rewrapped = [piece for line in lines for piece in textwrap.wrap(line, width) or [""]]
    reflowed = [textwrap.fill(block, width) + "\n" for block in "\n".join(lines).split("\n\n")]
    combed = [piece for line in lines for piece in textwrap.wrap(f"> {line}", width)]
    for returned in (rewrapped, reflowed, combed):
        assert ours(bare("\n".join(returned)), asked="resign") == ""
        assert ours(bare("\n".join(["forward 1", *returned]))) == "forward 1"


@pytest.mark.parametrize("text", ["forward 2", "roll", "stop", "Hi Bob,\nback 1\nThanks"])
def test_an_example_of_ours_typed_by_itself_counts(text):
    assert ours(text) == text.removeprefix("Hi Bob,\n").removesuffix("\nThanks")


def test_a_lone_order_does_not_need_our_texts():
    assert outcome("forward 2", sent=lambda: pytest.fail("They were fetched.")) == "forward 2"


@pytest.mark.parametrize(
    "text",
    [
        f"On 3 Mar 2026, at 09:15, Judge <{SERVER}> wrote:\n> forward 3\n> [[pbem]]\n> Your turn.",
        "Ann\n-- \nforward 3",
        f"From: Judge <{SERVER}>\nSent: Tuesday, March 3, 2026 9:15 AM\nTo: Ann\nSubject: Turn\n\n"
        f"{SENT}\nforward 3",
    ],
    ids=["above the marker", "below the signature", "below the history"],
)
def test_an_order_in_an_odd_place_is_asked_about(text):
    assert ours(bare(text)) == "ask forward 3"


def test_an_order_indented_in_html_is_asked_about():
    raw = b"From: ann@example.org\nContent-Type: text/html\n\n<blockquote>forward 3</blockquote>"
    assert outcome(read_mail(raw, SERVER)) == "ask forward 3"


def test_a_footer_below_the_signature_asks_nothing():
    assert ours(bare("Lovely weather.\n-- \nAnn\nUnsubscribe")) == ""


def test_lines_that_yahoo_ran_together_are_chat_and_turn():
    mail = reply("say good luckred f7", "<div>say good luck</div><div>red f7</div>", is_new=True)
    assert outcome(mail, "desert-leader") == "say good luck; red f7"


def test_a_reply_to_ones_own_mail_reads_only_the_new_order():
    text = "forward 5\n\nOn 3 Mar 2026, at 09:15, Ann <ann@example.org> wrote\n\nforward 3\n"
    assert outcome(bare(text)) == "forward 5"


def test_the_work_of_the_rules_does_not_grow_with_the_mail(monkeypatch):
    rules, calls = scene_at("desert").rules, []
    apply = rules.apply
    monkeypatch.setattr(rules, "apply", lambda *given: calls.append(1) or apply(*given))
    counts = []
    for rows in (30, 60):
        text = "\n".join(f"Perhaps red {c}{n}." for c in "abcdefghijklmnop" for n in range(1, rows))
        assert reading(text, "desert").sure == []
        counts.append(len(calls) - sum(counts))
    assert 0 < counts[1] <= counts[0]
