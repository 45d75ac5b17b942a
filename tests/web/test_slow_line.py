"""The seat's page under a thumb that does not wait, with 700 ms of delay on every request."""

import pytest
from selenium.webdriver import Keys

from pbem.games.chess.layout import place as square
from pbem.games.classics.backgammon.notation import hops_of, paths_in
from pbem.games.classics.backgammon.table import place as point
from pbem.games.classics.grid import Grid
from pbem.games.desert.grid import grid_of
from pbem.games.desert.layout import places as hexes
from pbem.games.timbuktu.layout import places as fields
from pbem.match import file
from tests.web.phone import mail, open_seat, send
from tests.web.test_tapping import setup_of, with_djinn_and_token

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("site")]


def slow_seat(phone, club):
    phone.line()
    open_seat(phone, club)
    phone.line(700)
    return phone.box("#board")


def sees_it_played(phone, club, board):
    """Send the turn. The board has not moved until then, and the page follows by itself."""
    assert phone.box("#board") == board and phone.box("#send")["bottom"] <= 640
    shown, played = phone["#turn"].text, send(phone, club)
    phone.until("document.body?.innerText.includes('Your turn was played')")
    return shown, played


def enter(club, turns):
    for turn in turns.split():
        club.ok(f"move dunes --as {club.mover()} {turn}")
    club.tick()


def squares(*names, is_black=False):
    return [square(name, is_black)[1:] for name in names]


def test_two_quick_camels_both_count(club, phone):
    club.new()
    club.skip(12)
    board, spots = slow_seat(phone, club), hexes(grid_of(setup_of(club).map))
    plain = phone.data(".target[data-colour]", "place")
    phone.tap(spots[plain[0]], spots[plain[-1]], waits=False)
    assert len(phone.all("#marks .pending")) == 2 and not phone.all("#turn")
    phone.settle()
    shown, played = sees_it_played(phone, club, board)
    assert shown == played and [order.split()[1] for order in played.split(", ")] == [
        plain[0],
        plain[-1],
    ]


def test_a_quick_ride_counts_and_a_badge_means_what_it_does_in_the_mail(club, phone):
    club.new("timbuktu")
    board, spots = slow_seat(phone, club), fields(setup_of(club).track)
    assert [badge.text for badge in phone.all(".badge")][:3] == ["+1", "+2", "+3"]
    phone.tap(spots[3], spots[40], spots[6], spots[17])
    assert sees_it_played(phone, club, board) == ("forward 6 ride", "forward 6 ride")


def test_a_chess_move_can_be_changed_dragged_and_refused(club, phone):
    club.new("chess")
    board = slow_seat(phone, club)
    phone.tap(*squares("a1"))
    assert phone["#alert"].text == "That piece has no legal move."
    phone.tap(*squares("e2", "b1", "b4"), waits=False)
    assert phone.data(".target:not(.away, .piece)", "place") == ["a3", "c3"]
    assert phone["#alert"].text == "That piece cannot go there."
    phone.tap(*squares("c3", "d2", "d3", "d4"))
    assert phone["#turn"].text == "d4"
    phone.drag(*squares("g1", "f3"))
    assert sees_it_played(phone, club, board) == ("Nf3", "Nf3")

    slow_seat(phone, club)
    phone.drag(*squares("e7", "e4", is_black=True))
    assert not phone.all("#turn")
    phone.drag(*squares("e7", "e5", is_black=True))
    assert send(phone, club) == "e5"


def test_a_promotion_is_picked_among_pieces(club, phone):
    club.new("chess", more="--option 'fen=8/1P5k/8/8/8/8/7P/K7 w - - 0 1'")
    slow_seat(phone, club)
    phone.tap(*squares("b7", "b8"), waits=False)
    assert {each.text for each in phone.all("#offered .step")} == set("♕♖♗♘")
    phone.touch('#offered [data-order="b8=N"]')
    assert send(phone, club) == "b8=N"


def test_a_stone_goes_only_where_it_was_put_and_can_be_nudged(club, phone):
    club.new("go", more="--option size=19")
    enter(club, "b1 c1 a2 d2 b3 c3 c2 b2 r17 r3 pass q16 c2")  # Black has just taken a ko.
    board, grid = slow_seat(phone, club), Grid("lines", 19, 19)
    for cell, rule in {"b2": "retakes the ko", "a1": "suicide", "r17": "occupied"}.items():
        phone.tap(grid.place(cell)[1:])
        assert rule in phone["#alert"].text and not phone.all("#send")
    phone.tap(grid.place("d16")[1:], grid.place("k10")[1:])
    for way in ("#right", "#right", "#up"):
        phone.touch(way, waits=False)
    phone.settle()
    assert sees_it_played(phone, club, board) == ("m11", "m11")


def test_checkers_go_from_their_point_to_the_one_that_is_tapped(club, phone):
    club.new("backgammon")
    board, turn = slow_seat(phone, club), club.hint()
    hops = hops_of(paths_in(turn))
    phone.tap(*(point(end)[1:] for end in hops[0]), waits=False)
    phone.drag(*(point(end)[1:] for end in hops[1]))
    _, played = sees_it_played(phone, club, board)
    assert {(p[0], p[-1]) for p in paths_in(played)} == {(p[0], p[-1]) for p in paths_in(turn)}


def test_taps_outlast_a_lost_connection_and_send_waits_for_them(club, phone):
    club.new("go", more="--option size=9")
    open_seat(phone, club)
    grid = Grid("lines", 9, 9)
    phone.tap(grid.place("c3")[1:])
    phone.line(offline=True)
    phone.tap(grid.place("g7")[1:], waits=False)
    phone.until("document.getElementById('alert').textContent.includes('Your taps are kept')")
    phone.touch("#send", waits=False)
    assert not phone.all("#other")
    phone.line()
    phone.settle()
    assert send(phone, club) == "g7"


def test_a_tab_that_is_left_open_says_what_became_of_its_turn(club, phone):
    club.new("timbuktu", players="Ann Bob Cy", more="--deadline 1h --grace 0s")
    open_seat(phone, club)
    phone.touch('[data-order="draw"]')
    club.wait("90m", "30m")
    phone.browser.execute_script("dispatchEvent(new Event('focus'))")
    phone.until("document.body?.innerText.includes('This turn has passed')")
    assert "out of time" in phone["#state"].text and not phone.all("#send")


def test_a_draw_and_a_message_are_seen_and_answered_on_the_page(club, phone):
    club.new("chess")
    open_seat(phone, club, "Ann")
    club.reply("Bob", "say Shall we call it a day?")
    club.reply("Bob", "offer draw")
    phone.browser.execute_script("dispatchEvent(new Event('focus'))")
    phone.until("document.getElementById('accept')")
    assert "Bob offers a draw" in phone["#offer"].text and "a day?" in phone["#messages"].text
    phone["#line"].send_keys("Gladly & thanks")
    mail(phone, club, "Ann", "#say")
    assert "Gladly & thanks" in club.last("Bob")
    mail(phone, club, "Ann", "#resign")
    assert "Please confirm" in club.last("Ann") and not club.show()["over"]
    mail(phone, club, "Ann", "#accept")
    assert club.show()["result"] == "draw"


def test_sealed_orders_are_shown_and_can_be_changed(club, phone):
    club.new("goofspiel")
    club.reply("Ann", "bid 3")
    open_seat(phone, club, "Ann")
    assert '"bid 3"' in phone["#sealed"].text
    phone.tap([float(n) for n in phone.data('[data-place="7"]', "box")[0].split()])
    mail(phone, club, "Ann", "#send")
    phone.until("document.getElementById('sealed').textContent.includes('bid 7')")
    assert club.show(more="--all")["sealed"] == {"Ann": "bid 7"}


def test_zoom_opens_on_ones_own_pieces_and_the_keyboard_stays_on_the_board(club, phone):
    club.new(players="Ann bot", more="--option modules=specials,djinns")
    club.skip(6)
    match = file.load(club.file().read_bytes(), "dunes")
    club.file().write_text(file.dump(with_djinn_and_token(match).game))
    club.gm("resend dunes")
    open_seat(phone, club)
    phone.touch("#zoom")

    def is_in_view(selector):
        box, frame = phone.box(selector), phone.box("#window")
        return (
            frame["top"] < box["y"] + box["height"] / 2 < frame["bottom"]
            and box["right"] > 0
            and box["x"] < 360
        )

    assert any(is_in_view(f'[data-place="{name}"]') for name in phone.data(".target", "place"))
    phone.browser.execute_script("document.querySelector('.target').focus()")
    phone.press(Keys.ENTER, *[Keys.DOWN] * 9)
    assert is_in_view("#board :focus")
    while not phone.all("#send"):
        phone.press(Keys.ENTER)
    phone.browser.execute_script("document.querySelector('.switch').focus()")
    phone.press(Keys.ENTER)
    assert phone.all(".target:focus")


def test_a_drag_counts_only_for_the_piece_where_it_began(club, phone):
    club.new("chess")
    slow_seat(phone, club)
    phone.drag(*squares("e2", "e5"))
    assert phone["#alert"].text == "That piece cannot go there."
    phone.tap(*squares("e2", "e4", "g1"), waits=False)
    phone.drag(*squares("d1", "f3"))
    assert phone["#alert"].text == "That piece has no legal move." and not phone.all("#send")
    phone.drag(*squares("e2", "e4"))
    phone.drag(*squares("e4", "e3"))
    assert phone["#turn"].text == "e3"


def test_a_button_and_send_count_during_a_wait_and_a_stone_can_be_dragged(club, phone):
    club.new("go", more="--option size=9")
    slow_seat(phone, club)
    c3, g7 = (Grid("lines", 9, 9).place(name)[1:] for name in ("c3", "g7"))
    phone.tap(c3, waits=False)
    phone.touch('#offered [data-order="pass"]')
    assert phone["#turn"].text == "pass"
    phone.tap(c3, waits=False)
    phone.touch("#send")
    assert phone["#turn"].text == "c3" and "tap Send again" in phone["#alert"].text
    phone.drag(c3, g7)
    assert phone["#turn"].text == "g7"


def test_a_message_leaves_the_lifted_piece_in_hand(club, phone):
    club.new("chess")
    slow_seat(phone, club)
    phone.tap(*squares("g1"))
    club.reply("Bob", "say Hello")
    phone.browser.execute_script("dispatchEvent(new Event('focus'))")
    phone.until("document.getElementById('messages').textContent.includes('Hello')")
    phone.tap(*squares("f3"))
    assert phone["#turn"].text == "Nf3"


def test_a_card_that_was_picked_earlier_can_be_put_back(club, phone):
    club.new("hearts", players="Ann bot bot bot")
    slow_seat(phone, club)
    cards = [tuple(map(float, box.split())) for box in phone.data(".target", "box")[:3]]
    names = phone.data(".target", "place")[:3]
    phone.tap(*cards, cards[0])
    assert {name for name in names if name in phone["#turn"].text} == {*names[1:]}
