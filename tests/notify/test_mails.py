"""What a mail says, in what order, and in which form."""

import dataclasses
import html
import io
import random
import re

import pytest
from PIL import Image

from pbem.commands.command import PLAYER_FORMS
from pbem.games.desert import Desert
from pbem.games.timbuktu import Timbuktu
from pbem.render.board import Board
from pbem.render.body import Body
from pbem.render.pages import Page
from pbem.render.templates import Templates
from pbem.rules import Rules
from tests.render.test_languages import content_of
from tests.rules.games import new, position


def shown(page):
    """The words of an HTML part, in the order in which they are read."""
    inline = re.sub(r"</?(?:b|code|span)\b[^>]*>", "", page)
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", inline)).split())


def parts(game, templates=None, **changes):
    """The text part, the words of the HTML part, and its markup, for the mover or else seat 1."""
    content = content_of(game, 5)._replace(**{"notes": [], **changes})
    templates = templates or Templates(None)
    report = Body(templates, content._replace(board=Board(templates, game.rules, content.view)))
    page = report.html("cid:board", "judge@example.org", "Re: g1")
    return " ".join(report.text().split()), shown(page), page


def in_order(text, *phrases):
    places = [text.lower().index(phrase.lower()) for phrase in phrases]
    return places == sorted(places)


def test_what_to_do_comes_first_and_is_the_inbox_preview():
    for words in parts(new(Desert), notes=["Bob says hello.", Page("# Long rules")])[:2]:
        assert words.startswith("[[pbem]] Your turn. Place a leader. Type your reply above")
        assert in_order(
            words, "Bob says", "A legal turn would", "Long rules", "What happened", "Your hand"
        )


def test_the_link_is_whole_and_near_the_top_of_both_parts():
    link = "https://club.example.org/games/" + "long-name-" * 6 + "?key=a&b"
    text, _, page = parts(new(Timbuktu), link=link)
    assert in_order(text, f"<{link}>", "What happened")
    assert in_order(page, f'href="{html.escape(link)}"', "What happened")


def test_orders_and_hexes_are_in_a_fixed_width_font():
    page = parts(new(Desert), notes=['Read as "red l10, blue i1". Try l11 <b>, a1@x.org.'])[2]
    assert re.findall("<code[^>]*monospace[^>]*>(.*?)</code>", page) == ["red l10, blue i1", "l11"]
    assert "&lt;b&gt;" in page


def test_the_key_explains_what_is_on_the_board_and_no_more():
    plain, full = new(Desert, map="mountains"), new(Desert, map="river", modules="all")
    always = ["Water: 1 point a dot", "Palm: 5 points"]
    modules = ["River: 5 points", "Bazaar, with", "Trade goods: 10", "Token for an extra camel"]
    for game, wanted in ((plain, [*always, "Mountain: closed"]), (full, always + modules)):
        words = parts(game)[1]
        assert [key for key in [*always, "Mountain: closed", *modules] if key in words] == wanted


def test_a_mail_says_what_nomads_and_bazaars_pay():
    for words in parts(new(Desert, modules="all"))[:2]:
        assert "each nomad gives 10 points to the player who is ahead in it, or 5" in words
        assert "stands on a village and beside a bazaar takes the bazaar's top token" in words


def test_the_last_desert_mail_explains_the_end_and_a_tie():
    game = position(
        """
        R1 .  .  .  R2
        r1 .  .  .  r2
        r1 .  .  .  r2
        """,
        supply={"red": 0},
    ).edit(to_move=None)
    text, words, _ = parts(game)
    assert "The red camels ran out" in text and "The red camels ran out" in words
    assert "Largest red caravan: 5 points, tied with 3 camels" in text
    assert "Largest red caravan 5 (3) 5 (3)" in words


def test_a_timbuktu_standing_is_a_field():
    game = new(Timbuktu).edit_player(1, field=64).edit_player(2, field=9).edit(to_move=None)
    for words in parts(game)[:2]:
        assert "Final standing: P1 on field 64, P2 on field 9" in words
        assert "first to land exactly on the golden mask" in words


def test_timbuktu_shows_the_rivals_before_the_buttons_which_say_what_they_spend():
    game = new(Timbuktu).edit(to_move=1).edit_player(1, field=4)
    for words in parts(game)[:2]:
        assert in_order(words, "Cards in the pile", "to 5, pay 1, spends a machete")
        assert "ride forward only, using up a jeep or canoe, spends a machete" in words
        assert "take the top card, spends" not in words
    assert "Snake: leaving spends a machete" in words
    assert "Forward costs: 1 2 4 6 9 12 16 20 25 30" in words


@pytest.mark.parametrize("part", ["hand", "table", "board"])
def test_a_gms_text_template_shows_in_the_html_too(tmp_path, part):
    (tmp_path / "desert").mkdir()
    (tmp_path / "desert" / f"{part}.txt.j2").write_text("House style")
    assert "House style" in parts(new(Desert), Templates(str(tmp_path)))[1]


def test_a_mail_template_that_knows_no_task_finds_it_in_the_hand(tmp_path):
    (tmp_path / "mail.txt.j2").write_text("{{ hands[0][1] | join(' ') }}")
    assert "Place a leader." in parts(new(Desert), Templates(str(tmp_path)))[0]


def test_a_plugin_with_one_picture_draws_it_once_for_everyone(monkeypatch):
    drawn = []
    monkeypatch.setattr(Timbuktu, "picture_for", Rules.picture_for)
    monkeypatch.setattr(Timbuktu, "picture", lambda *_: drawn.append(1) or Image.new("P", (9, 9)))
    content = content_of(new(Timbuktu), 0)
    assert content.board.picture_for(content.view).quick == content.board.png is not None
    assert drawn == [1]


def test_each_seat_has_its_picture_and_each_mail_its_content_id(dunes):
    for name in ("Eve", "Fay"):
        dunes.confirmed(name, "watch dunes")
    dunes.configure(pictures=True)
    dunes.play(2)
    mails = [dunes.last(name) for name in ("Ann", "Bob", "Eve", "Fay")]
    ann, bob, eve, fay = (mail.file("image/png") for mail in mails)
    assert len({ann, bob, eve}) == 3 and eve == fay
    assert len({re.search(b"Content-ID: (.*)", mail.raw)[1] for mail in mails}) == 4


def test_a_picture_that_is_too_large_is_halved_and_then_left_out(dunes, monkeypatch):
    dunes.configure(pictures=True)
    for side, width in ((500, 250), (1600, None)):
        noise = Image.frombytes("L", (side, side), random.Random(1).randbytes(side * side))
        monkeypatch.setattr(Desert, "picture_for", lambda *_, noise=noise: noise)
        mail = dunes.reply("Ann", "board")
        png = mail.file("image/png")
        assert (png and Image.open(io.BytesIO(png)).width) == width
        assert len(mail.raw) < 200_000 and "<pre" in mail.part("html")


def test_a_second_refusal_repeats_no_paragraph_that_gmail_could_hide(dunes):
    first, second = (dunes.reply("Ann", "red a1") for _ in range(2))
    assert shown(second.part("html")).startswith("[[pbem]] Nothing was played.")
    for pattern, part in ((r"(?s)\n\n(Nothing was.*?)\n\n", "plain"), ("<div>(Nothing.*)", "html")):
        one, other = (re.search(pattern, mail.part(part))[1] for mail in (first, second))
        assert one != other
    assert shown(first.part("html"))[-60:] != shown(second.part("html"))[-60:]


def test_a_page_gives_a_mail_without_a_board_an_html_part(club, monkeypatch):
    assert club.write("gm", "games").part("html") is None
    games = dataclasses.replace(PLAYER_FORMS["games"], handler=lambda *_, **__: Page("# Our club"))
    monkeypatch.setitem(PLAYER_FORMS, "games", games)
    assert re.search("<h1[^>]*>Our club</h1>", club.write("gm", "games").part("html"))


def test_a_player_gets_the_replay_page_that_the_gm_exports(dunes, tmp_path):
    dunes.play(1)
    dunes.ok(f"export dunes -o {tmp_path}/game.html")
    mail = dunes.reply("Bob", "replay")
    (file,) = mail.message.iter_attachments()
    assert file.get_filename() == "dunes.html"
    assert file.get_payload(decode=True) == (tmp_path / "game.html").read_bytes()
    assert "Your hand" in mail.part("html")


def test_replays_are_bounded_in_number_size_and_length(dunes, monkeypatch):
    def attached(name):
        return bool(list(dunes.reply(name, "replay").message.iter_attachments()))

    assert [attached("Ann") for _ in range(6)] == [True] * 5 + [False]
    assert "Ask again tomorrow" in dunes.last("Ann")
    dunes.play(1)
    for limit, value in (("_LARGEST_REPLAY", 1000), ("_LONGEST_REPLAY", 0)):
        with monkeypatch.context() as patch:
            patch.setattr(f"pbem.player.following.{limit}", value)
            assert not attached("Bob") and "too large for a mail" in dunes.last("Bob")
