"""A German player reads orders in German, and can send back whatever they read."""

import html
import re
from urllib.parse import quote, unquote

import pytest

from pbem.render.catalogue import translate
from pbem.rules import as_orders
from pbem.rules.registry import ruleset
from tests.render.test_german import shown
from tests.webrig import fetch, link_in, mail_from, web_side

GAMES = {
    "desert": ("Ann bot", "--option modules=all"),
    "timbuktu": ("Ann bot", ""),
    "chess": ("Ann bot", ""),
    "go": ("Ann bot", "--option size=9"),
    "backgammon": ("Ann bot", "--option match=3"),
    "hex": ("bot Ann", "--option size=7"),
    "othello": ("Ann bot", ""),
    "goofspiel": ("Ann bot", ""),
    "hearts": ("Ann bot bot bot", ""),
}


def english_orders_in(name, text):
    """The options `roll` or `pass` may be named in code, and FEN is no order."""
    text = re.sub(r"`[^`]*`|\S+=\S+|FEN.*|swap :", "", text)
    words = (re.escape(word) for word in ruleset(name).order_words.split(", "))
    forms = (rf"{word}[a-h1-8x]{{0,3}}[a-h][1-8]" if word.isupper() else word for word in words)
    return re.findall(rf".{{0,30}}\b(?:{'|'.join(forms)})\b.{{0,20}}", text)


@pytest.mark.parametrize("name", GAMES)
def test_mails_and_pages_have_no_english_order_and_each_german_one_is_played(club, name):
    club.configure(language="de", limits={"answers_per_hour": 1000})
    with web_side(club) as site:
        club.new(name, "dunes", *GAMES[name])
        texts = [club.reply("Ann", "regeln").text]
        for number in range(40 if name in ("timbuktu", "go") else 14):
            if club.show()["over"]:
                break
            hint, turn = club.hint(), club.turn()
            german = translate(as_orders(hint), "de", name)
            if number % 5 == 0:
                page = fetch(link_in(club.last("Ann"))).page
                texts += [shown(page), *map(html.unescape, re.findall("<code.*?>(.*?)<", page))]
                texts += re.findall(r'data-(?:why|label)="(.*?)"', page)
                club.reply("Ann", f"vorschau {german}")
                club.reply("Ann", "nein", club.write("Ann", german))
            club.reply("Ann", german)
            log = club.show(more="--all")["log"][turn:]
            assert log, (german, club.last("Ann").subject)
            played = next(each["orders"] for each in log if each["player"] == "Ann")
            # Backgammon's log leaves out a checker's stops.
            assert played.rstrip("+#") == hint or (name == "backgammon" and "/" in played)
        club.reply("Ann", "verlauf")
        texts += [shown(fetch(f"{site}/{kind}/dunes.html").page) for kind in ("games", "replays")]
    for mail in club.mails("Ann"):
        markup = mail.part("html") or ""
        texts += [
            mail.text,
            re.sub("<[^>]*>", " ", re.sub("<code[^>]*>(pass|roll)</code> kann", "", markup)),
            *map(unquote, re.findall('body=(.*?)"', markup)),
        ]
    assert [found for text in texts for found in english_orders_in(name, text)][:6] == []


@pytest.mark.parametrize(
    ("name", "more", "before", "turn"),
    [
        ("go", "--option size=9", "c3 g7 pass pass", "dead c3 g7"),
        ("go", "--option size=9", "c3 g7 pass pass", "resume"),
        ("go", "--option size=9", "c3 g7 pass pass", "agree"),
        ("hex", "", "c2", "swap"),
        ("chess", "", "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8", "claim draw"),
        ("chess", "--option 'fen=8/1P5k/8/8/8/8/7P/K7 w - - 0 1'", "", "b8=N"),
        ("timbuktu", "", "", "forward 6 ride"),
    ],
)
def test_a_rarer_order_is_sent_from_the_page_in_german(club, name, more, before, turn):
    club.configure(language="de")
    with web_side(club):
        club.new(name, more=more)
        for each in before.split():
            club.ok(f"move dunes --as {club.mover()} {each}")
        club.tick()
        steps = {"dead c3 g7": ("dead c3", "dead g7"), "forward 6 ride": ("forward 6", "ride")}
        assert played_from_the_page(club, *steps.get(turn, [turn])) == turn


def played_from_the_page(club, *steps):
    mover, turn = club.mover(), club.turn()
    page = fetch(link_in(club.last(mover)) + "".join(f"&do={quote(step)}" for step in steps)).page
    link = html.unescape(re.search(r'id="send"[^>]*href="(.*?)"', page)[1])
    assert english_orders_in(club.show()["ruleset"], unquote(link)) == []
    club.post(mail_from(mover, link), mover)
    assert club.turn() > turn, club.last(mover)
    return club.show()["log"][turn]["orders"]


def test_a_queens_capture_is_not_taken_for_a_d_pawns(club):
    club.configure(language="de")
    with web_side(club):
        club.new("chess", more="--option 'fen=r7/8/7k/4p3/3P4/8/4Q3/1K6 w - - 0 1'")
        assert played_from_the_page(club, "Qe2xe5") == "Qxe5"


@pytest.mark.parametrize("typed", [None, "lebendig c3, tot g7", "tot c7 g7 g3, lebendig g3"])
def test_a_marking_that_was_changed_is_played_as_it_ended(club, typed):
    club.configure(language="de")
    with web_side(club):
        club.new("go", more="--option size=9")
        for turn in ("c3", "g7", "c7", "g3", "pass", "pass", "dead c3 c7"):
            club.ok(f"move dunes --as {club.mover()} {turn}")
        club.tick()
        if typed:
            club.reply(club.mover(), typed)
        else:
            played_from_the_page(club, "alive c3", "dead g7")
    assert club.show()["log"][-1]["orders"] == "dead c7 g7"


def test_autoroll_is_switched_in_german(club):
    club.configure(language="de")
    with web_side(club):
        club.new("backgammon", more="--option match=5")
        club.skip(1)
        assert played_from_the_page(club, "roll, autoroll on") == "roll, autoroll on"
    club.reply(club.mover(), f"{club.hint()}, automatik aus")
    assert club.show()["log"][2]["orders"].endswith("autoroll off")


def test_a_word_that_begins_like_a_piece_stays(club):
    club.configure(language="de")
    club.new("chess")
    assert "Rook to Berlin" in club.reply("Bob", "queue Rook to Berlin").words


def test_a_double_and_its_answers_are_german(club):
    club.configure(language="de")
    club.new("backgammon", more="--option match=5")
    club.skip(1)
    for typed in ("doppeln", "annehmen", None, "doppeln", "ablehnen"):
        if typed:
            assert f'"{typed}"' in club.last(club.mover())
            club.reply(club.mover(), typed)
        else:
            club.skip(1)
    said = [entry["orders"] for entry in club.show()["log"] if entry["orders"].isalpha()]
    assert said == ["double", "take", "double", "drop"]


def test_the_boards_letters_are_german_and_the_log_is_not(club):
    club.new()
    club.reply("Ann", "set language de")
    club.configure(pictures=True)
    mail = club.reply("Ann", f"gelb {club.hint().split()[1]}")
    assert "*E1" in mail.text and "*Y1" in club.last("Bob").text
    pictures = mail.file("image/png"), club.reply("Ann", "set language en").file("image/png")
    assert pictures[0] != pictures[1] and club.show()["log"][0]["orders"].startswith("yellow")
