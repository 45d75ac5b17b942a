"""The pages in Chromium, on a phone's screen: tapping out turns, the demo and replays."""

import base64
import io
import re
import signal
import subprocess

import pytest
from msgspec.structs import replace
from PIL import Image
from selenium.webdriver import ActionChains, Keys

from pbem.games.classics.grid import Grid
from pbem.games.desert.grid import grid_of
from pbem.games.desert.layout import places as hexes
from pbem.games.timbuktu.layout import places as fields
from pbem.match import file
from tests.browser import set_screen
from tests.club import PBEM
from tests.games.classics.test_go import WALLS
from tests.web.phone import open_seat, send
from tests.webrig import link_in

pytestmark = pytest.mark.slow

ODD = "<b>&Zoë"


def setup_of(club):
    return file.load(club.file().read_bytes(), "dunes").game.setup


def test_a_thumb_places_a_leader_and_camels_and_sees_their_score(club, site, phone):
    club.new(players="Ann bot")
    spots = hexes(grid_of(setup_of(club).map))
    open_seat(phone, club)
    leader = club.hint()
    assert not phone.all("#send")
    phone.place(leader, spots)
    assert send(phone, club) == leader

    club.skip(5)
    open_seat(phone, club)
    mover, turn = club.mover(), club.hint()
    first, second = turn.split(", ")
    phone.place(first, spots)
    assert not phone.all("#send") and "1 camel to go" in phone["#prompt"].text
    phone.place(second, spots)
    phone.touch("#undo")
    assert phone["#turn"].text == first
    phone.browser.refresh()
    phone.place(second, spots)
    points = int(re.search(r"would score (\d+) point", phone["#effects"].text)[1])
    before = club.show(more="--all")["hands"][mover]["score"]
    assert send(phone, club) == turn
    assert club.show(more="--all")["hands"][mover]["score"] - before == points > 0


def test_a_thumb_marks_dead_groups_in_go_and_sees_the_count(club, site, phone):
    club.new("go", more="--option size=9")
    for turn in f"{WALLS} h7 b5 h8 pass pass".split():
        club.ok(f"move dunes --as {club.mover()} {turn}")
    club.ok("move dunes --as Bob 'dead h7'")
    club.tick()
    open_seat(phone, club)
    grid = Grid("lines", 9, 9)
    phone.tap(grid.place("b5")[1:])
    assert "3 stones are marked" in phone["#effects"].text
    assert "Black would win by 1.5" in phone["#effects"].text
    phone.tap(grid.place("h8")[1:])
    assert send(phone, club) == "dead b5"
    open_seat(phone, club)
    phone.touch('[data-order="agree"]')
    assert (send(phone, club), club.show()["over"]) == ("agree", True)


def test_a_thumb_obeys_a_djinn_and_spends_an_extra_camel(club, site, phone):
    club.new(players="Ann bot", more="--option modules=specials,djinns")
    club.skip(6)
    text = club.file().read_text()
    match = file.load(text.encode(), "dunes")
    club.file().write_text(file.dump(with_djinn_and_token(match).game))
    club.gm("resend dunes")
    open_seat(phone, club)
    spots = hexes(grid_of(match.game.setup.map))

    def listed():
        return phone.data("#list .step", "order")

    assert "place no red camel" in phone["#prompt"].text
    assert not [order for order in listed() if "red" in order]
    orders = []
    for _ in range(2):
        orders.append(listed()[0])
        phone.place(orders[-1], spots)
    assert phone.all("#send") and not phone.all(".target")
    phone.touch(".switch")
    orders.append(next(order for order in listed() if order.startswith("extra red")))
    phone.touch(".switch")
    phone.place(orders[-1], spots)
    assert send(phone, club) == ", ".join(orders)


def with_djinn_and_token(match):
    state = match.game.state
    players = tuple(replace(player, extras=1) for player in state.players)
    return match.changed(state=replace(state, djinn="no red", players=players))


def test_a_thumb_rides_and_rolls(club, site, phone):
    club.new("timbuktu")
    spots = fields(setup_of(club).track)
    open_seat(phone, club)
    phone.tap(spots[0])  # The token's own field, which is next to a legal one.
    assert not phone.all("#turn")
    phone.tap(spots[6])
    phone.tap(spots[17])
    assert phone["#effects"].text.startswith("to 17")
    assert send(phone, club) == "forward 6 ride"

    open_seat(phone, club)
    phone.touch('[data-order="roll"]')
    phone.touch('[data-order="stay"]')
    assert send(phone, club) == "roll stay"


def test_a_keyboard_and_a_mouse_play_too_and_copy_plays_at_once(club, site, phone):
    club.new("timbuktu")
    set_screen(phone.browser, 1200)
    phone.browser.get(link_in(club.last(mover := club.mover())))
    for _ in range(8):
        if not phone.all(".target:focus"):
            phone.press(Keys.TAB)
    assert phone.data(".target:focus", "place") == ["1"]
    phone.press(Keys.RIGHT, Keys.RIGHT, Keys.ENTER)
    assert phone["#turn"].text == "forward 3" and phone.all("#send:focus")
    phone.press(Keys.BACKSPACE)
    assert not phone.all("#turn") and phone.all(".target:focus")
    ActionChains(phone.browser, 0).click(phone['[data-place="2"] .spot']).perform()
    phone.until("document.getElementById('turn')")
    phone.browser.execute_script("addEventListener('click', event => event.preventDefault())")
    phone["#send"].click()
    phone.until("document.getElementById('ways').open")  # No mail program has taken the focus.
    assert len(phone.all("[data-webmail]")) == 3
    phone["#copy"].click()
    phone.until("!document.getElementById('copied').hidden")
    allowed = {"origin": site, "permissions": ["clipboardReadWrite"]}
    phone.browser.execute_cdp_cmd("Browser.grantPermissions", allowed)
    club.reply(mover, phone.browser.execute_script("return navigator.clipboard.readText()"))
    assert [entry["orders"] for entry in club.show()["log"]] == ["forward 2"]


def test_a_tap_after_the_turn_has_passed_shows_the_game_as_it_is(club, site, phone):
    club.new("timbuktu")
    open_seat(phone, club)
    club.play(1)
    phone["[data-order=draw]"].click()
    phone.until("document.body?.innerText.includes('Your turn was played')")
    assert not phone.all("#pad")


def test_a_newcomer_plays_the_demo_against_the_bot(phone, tmp_path):
    command = [*PBEM, "demo", "timbuktu", "--web", "--players", "2", "--seed", "test"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env={"TMPDIR": str(tmp_path)}
    ) as demo:
        try:
            phone.browser.get(demo.stdout.readline().split()[-1])
            phone.touch("[data-order=draw]")
            phone["#send"].click()
            phone.until("document.body?.innerText.includes('Guest: draw')")
            assert phone.all(".target")
        finally:
            demo.send_signal(signal.SIGINT)
        assert "The files are in" in demo.communicate()[0] and demo.returncode == 0


def test_a_replay_steps_plays_links_and_explains_the_end(club, tmp_path, phone):
    club.gm(f"new desert dunes --player '{ODD} <zoe@rig.test>' --player bot --seed test")
    club.skip(1)
    club.ok(f"replace dunes '{ODD}' bot")
    club.ok(f"export dunes -o {tmp_path}/game.html")
    club.ok(f"show dunes --png {tmp_path}/end.png")
    game, page = club.show(), f"file://{tmp_path}/game.html"
    last = game["turn"]
    phone.browser.get(page)
    phone.touch("#next")
    assert phone["#news"].text == f"Turn 1, {ODD} (entered by the GM): {game['log'][0]['orders']}"
    for key, turn in ((Keys.RIGHT, 2), (Keys.LEFT, 1), (Keys.END, last), (Keys.RIGHT, last)):
        phone.press(key)
        assert phone["#turn"].text == f"Turn {turn} of {last}"
    assert phone.all("#next:focus") and phone.fits()
    for part in ("#picture", "#news", "#scores"):
        assert 0 < phone[part].rect["y"] + phone[part].rect["height"] <= 640
    assert phone["#scores"].text.splitlines() == [
        f"{name}: {hand['score']}" for name, hand in game["hands"].items()
    ]
    ending = phone["#ending"].text
    for hand in game["hands"].values():
        for source, points in hand["points"].items():
            assert re.search(rf"(?is){source}.*?\b{points}\b", ending)
    drawn = phone.browser.execute_script("return document.getElementById('picture').toDataURL()")
    shown = Image.open(io.BytesIO(base64.b64decode(drawn.partition(",")[2])))
    with Image.open(tmp_path / "end.png") as expected:
        assert shown.convert("RGB").tobytes() == expected.convert("RGB").tobytes()

    phone.until(f"location.hash === '#turn-{last}'")
    phone[f'#log [href="#turn-{last - 2}"]'].click()
    phone.until(f"document.getElementById('slider').value == {last - 2}")
    phone.browser.get("about:blank")
    phone.browser.back()
    assert phone["#turn"].text == f"Turn {last - 2} of {last}"
    assert phone["#slider"].get_property("value") == str(last - 2)
    phone.touch("#play")
    assert phone["#play"].text == "Pause"
    phone.until("document.getElementById('play').textContent === 'Play'")
    assert phone["#turn"].text == f"Turn {last} of {last}"
