"""The HTML part, its picture, and the replay page."""

import html
import io
import re
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
import yaml
from PIL import Image

from tests.browser import chromium, set_screen
from tests.club import typed_mail

ODD = "<b>&Zoë"


@pytest.fixture(scope="module")
def browser():
    with chromium() as driver:
        yield driver


def test_the_html_has_the_board_and_picture_and_nothing_remote(club):
    club.configure(pictures=True)
    club.new()
    mail = club.last("Ann")
    page = mail.part("html")
    board = html.unescape(re.search(r"<pre[^>]*>\n(.*?)</pre>", page, re.DOTALL)[1])
    assert board in mail.text and page.index("cid:") < page.index("<pre")
    assert not re.search("<script|<style|<link|https?:|url\\(", page)
    assert mail.file("image/png").startswith(b"\x89PNG")
    source = re.search('cid:([^"]*)', page)[1]
    assert f"Content-ID: <{source}>".encode() in mail.raw
    assert not any(part.defects for part in mail.message.walk())


def test_the_fullest_mail_keeps_its_picture_under_200_kb(club):
    club.configure(pictures=True)
    club.new(players="Ann bot bot bot bot", more="--option modules=all --option map=river")
    club.play(100)
    assert "Game over" in club.last("Ann").subject
    assert all(mail.file("image/png") and len(mail.raw) < 200_000 for mail in club.mails("Ann"))
    assert max(len(mail.part("html")) for mail in club.mails("Ann")) < 50_000
    widths = {Image.open(io.BytesIO(mail.file("image/png"))).width for mail in club.mails("Ann")}
    assert widths == {1000}


def test_a_picture_that_fails_never_holds_up_a_turn(dunes, monkeypatch):
    dunes.configure(pictures=True)
    monkeypatch.setattr("pbem.games.desert.picture.draw", lambda *_: 1 / 0)
    dunes.play(1)
    assert "<img" not in dunes.last("Bob").part("html")


def test_a_timbuktu_button_plays_its_order(club):
    club.new("timbuktu")
    mover = club.mover()
    buttons = re.findall(
        r'<a href="(.*?)".*?><b.*?>(.*?)</b>: <span.*?>(.*?)</span>', club.last(mover).part("html")
    )
    link, _, label = next(button for button in buttons if button[1] == "forward 6 ride")
    assert label == "to 17, using up a jeep, pay 12"
    parts = urlsplit(html.unescape(link))
    fields = {key: value for key, (value,) in parse_qs(parts.query).items()}
    club.post(
        typed_mail(mover, fields["body"], subject=fields["subject"], To=unquote(parts.path)), mover
    )
    assert club.show(more="--all")["hands"][mover]["field"] == 17


def test_show_writes_a_png(dunes, tmp_path):
    dunes.ok(f"show dunes --png {tmp_path}/board.png")
    with Image.open(tmp_path / "board.png") as image:
        assert image.format == "PNG" and image.width > 400


@pytest.mark.parametrize("name", [ODD, 'no: "x" #{1}', "=?utf-8?q?x?= {{ 1 }}", "</script>"])
def test_a_name_shows_as_typed_everywhere(club, name):
    club.gm(f"new desert dunes --player '{name} <zoe@rig.test>' --player bob@rig.test")
    club.gm("resend dunes")
    mail = club.last("Bob")
    assert mail.subject == f"[dunes] Waiting for {name} (1)" and f"It is {name}'s turn" in mail
    assert f"It is {name}'s turn" in html.unescape(mail.part("html")) and "<b>&Z" not in mail.part(
        "html"
    )
    assert yaml.safe_load(club.file().read_text())["seats"][0]["name"] == name == club.mover()
    assert name in club.ok("list") and name in club.ok("show dunes")


def test_a_name_cannot_add_a_header(club):
    club.gm("new desert dunes --player 'A\r\nBcc: x@rig.test <a@rig.test>' --player bob@rig.test")
    assert club.last("Bob").message["Bcc"] is None and club.mover() == "A Bcc: x@rig.test"


@pytest.mark.parametrize("ruleset", ["desert", "timbuktu"])
def test_an_export_of_a_running_game_holds_no_secret(club, tmp_path, ruleset):
    club.gm(f"new {ruleset} dunes --player ann@rig.test --player bob@rig.test --seed s3cret")
    if ruleset == "timbuktu":
        club.reply(club.mover(), "draw")
    club.skip(14)
    club.ok(f"export dunes -o {tmp_path}/game.html")
    page = (tmp_path / "game.html").read_text()
    token = club.last("Ann").reply_to[6:22]
    assert not re.search(f"rig.test|s3cret|{token}|Drew a|That made|https?:", page)
    assert ("Scores are secret" in page) == (ruleset == "desert")


@pytest.mark.parametrize("ruleset", ["desert", "timbuktu"])
def test_a_mail_fits_a_phone(club, tmp_path, browser, ruleset):
    club.new(ruleset)
    (tmp_path / "mail.html").write_text(club.last(club.mover()).part("html"))
    set_screen(browser, 360)
    browser.get(f"file://{tmp_path}/mail.html")
    for tag in ("html", "pre"):
        element = browser.find_element("tag name", tag)
        assert element.get_property("scrollWidth") == element.get_property("clientWidth") <= 360


DROPPED = {
    "nothing": "$^",
    "Yahoo": r"font-size:min\([^)]*\)",
    "Outlook": r"font-size:min\([^)]*\)|background:rgba\([^)]*\)|(?<=[\";])"
    r"(?:opacity|border-radius|display|max-width|min-height|overflow[-a-z]*):[^;\"]*",
}
SMALLEST_TEXT = """
const sizes = [...document.querySelectorAll(arguments[0])]
  .filter(element => [...element.childNodes].some(node => node.nodeType == 3 && node.data.trim()))
  .map(element => parseFloat(getComputedStyle(element).fontSize));
return Math.min(...sizes);
"""


@pytest.mark.parametrize(
    ("ruleset", "more", "turns"),
    [("desert", "--option modules=all --option map=river", 11), ("timbuktu", "", 2)],
)
def test_a_mail_holds_up_without_the_css_that_clients_drop(
    club, tmp_path, browser, ruleset, more, turns
):
    club.configure(pictures=True)
    club.new(ruleset, more=more)
    club.skip(turns)
    mail = club.last(club.mover())
    (tmp_path / "board.png").write_bytes(mail.file("image/png"))
    page = re.sub('cid:[^"]*', "board.png", mail.part("html"))
    for client, width in (("nothing", 360), ("Yahoo", 360), ("Yahoo", 1200), ("Outlook", 1200)):
        shown = re.sub(DROPPED[client], "", page)
        if client == "Outlook":  # It reads these comments, and takes an image's width attribute.
            shown = re.sub(r"<!--\[if mso]>|<!\[endif]-->|(?<=;)width:100%", "", shown)
        (path := tmp_path / f"{client}{width}.html").write_text(shown)
        set_screen(browser, width)
        browser.get(path.as_uri())
        picture = browser.find_element("tag name", "img").size["width"]
        example = browser.find_element("xpath", f"//b[.='{mail.example}']")
        assert browser.find_element("tag name", "html").get_property("scrollWidth") <= width
        assert picture == min(width, 640), client
        assert example.location["y"] < 400, client
        assert "monospace" in example.value_of_css_property("font-family")
        assert browser.execute_script(SMALLEST_TEXT, "body :not(pre)") >= 12, client
        if client != "nothing":
            assert browser.execute_script(SMALLEST_TEXT, "pre") >= 13, client
