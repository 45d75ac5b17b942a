"""The HTML part, its picture, and the replay page."""

import html
import re
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
import yaml
from PIL import Image
from selenium.webdriver import Keys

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
    assert board in mail.text and page.index("cid:board@pbem") < page.index("<pre")
    assert not re.search("<script|<style|<link|https?:|url\\(", page)
    assert mail.file("image/png").startswith(b"\x89PNG") and b"Content-ID: <board@pbem>" in mail.raw
    assert not any(part.defects for part in mail.message.walk())


def test_the_fullest_mail_keeps_its_picture_under_100_kb(club):
    club.configure(pictures=True)
    club.new(players="Ann bot bot bot bot", more="--option modules=all --option map=river")
    club.play(100)
    assert "Game over" in club.last("Ann").subject
    assert all(mail.file("image/png") and len(mail.raw) < 100_000 for mail in club.mails("Ann"))


def test_a_picture_that_fails_never_holds_up_a_turn(dunes, monkeypatch):
    dunes.configure(pictures=True)
    monkeypatch.setattr("pbem.games.desert.picture.draw", lambda table: 1 / 0)
    dunes.play(1)
    assert "<img" not in dunes.last("Bob").part("html")


def test_a_timbuktu_button_plays_its_order(club):
    club.new("timbuktu")
    mover = club.mover()
    buttons = re.findall(
        r'<a href="(.*?)".*?><b>(.*?)</b>: (.*?)</a>', club.last(mover).part("html")
    )
    link, _, label = next(button for button in buttons if button[1] == "forward 6 ride")
    assert label == "to 15 by jeep, pay 12"
    parts = urlsplit(html.unescape(link))
    fields = {key: value for key, (value,) in parse_qs(parts.query).items()}
    club.post(
        typed_mail(mover, fields["body"], subject=fields["subject"], To=unquote(parts.path)), mover
    )
    assert club.show(more="--all")["hands"][mover]["field"] == 15


def test_show_writes_a_png(dunes, tmp_path):
    dunes.ok(f"show dunes --png {tmp_path}/board.png")
    with Image.open(tmp_path / "board.png") as image:
        assert image.format == "PNG" and image.width > 400


@pytest.mark.parametrize("name", [ODD, 'no: "x" #{1}', "=?utf-8?q?x?= {{ 1 }}", "</script>"])
def test_a_name_shows_as_typed_everywhere(club, name):
    club.gm(f"new desert dunes --player '{name} <zoe@rig.test>' --player bob@rig.test")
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


def test_a_browser_steps_through_an_exported_game(club, tmp_path, browser):
    club.gm(f"new desert dunes --player '{ODD} <zoe@rig.test>' --player bot --seed test")
    club.skip(100)
    club.ok(f"export dunes -o {tmp_path}/game.html")
    game = club.show()
    browser.get(f"file://{tmp_path}/game.html")

    def element(name):
        return browser.find_element("id", name)

    opening = element("picture").get_attribute("src")
    element("next").click()
    assert element("news").text == f"Turn 1, {ODD} (entered by the GM): {game['log'][0]['orders']}"
    assert element("picture").get_attribute("src") != opening
    for key, turn in (
        (Keys.RIGHT, 2),
        (Keys.LEFT, 1),
        (Keys.END, game["turn"]),
        (Keys.RIGHT, game["turn"]),
    ):
        browser.find_element("tag name", "body").send_keys(key)
        assert element("turn").text == f"Turn {turn} of {game['turn']}"
    assert element("scores").text.splitlines() == [
        f"{n}: {h['score']}" for n, h in game["hands"].items()
    ]
    assert len(element("chart").find_elements("tag name", "polyline")) == 2
    assert browser.get_log("browser") == []


@pytest.mark.parametrize("ruleset", ["desert", "timbuktu"])
def test_a_mail_fits_a_phone(club, tmp_path, browser, ruleset):
    club.new(ruleset)
    (tmp_path / "mail.html").write_text(club.last(club.mover()).part("html"))
    set_screen(browser, 360)
    browser.get(f"file://{tmp_path}/mail.html")
    for tag in ("html", "pre"):
        element = browser.find_element("tag name", tag)
        assert element.get_property("scrollWidth") == element.get_property("clientWidth") <= 360
