"""`pbem web`: keys, secrets, bad requests, and that nothing is ever changed."""

import html
import logging
import re
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path
from urllib.parse import urljoin
from urllib.request import urlopen

import pytest
import yaml
from PIL import Image

from pbem.disk import locked
from pbem.games.timbuktu import Timbuktu
from pbem.web.serve import listen
from tests.club import Club, typed_mail
from tests.webrig import fetch, link_in, mail_from

PUBLIC = ["/", "/ratings.html", "/games/dunes.html", "/replays/dunes.html", "/rules/desert.html"]


def send_link(answer):
    return html.unescape(re.search(r'id="send"[^>]*href="(.*?)"', answer.page)[1])


def dump(club):
    with closing(sqlite3.connect(club.folder / "data" / "pbem.sqlite")) as db:
        return list(db.iterdump()), db.execute("PRAGMA user_version").fetchone()


def test_without_the_setting_there_is_no_link_and_no_server(dunes):
    assert "http" not in dunes.last("Ann").text
    result = dunes.run("web")
    assert result.status == 2 and "the web side is off" in result.err


def test_both_parts_of_a_turn_mail_link_to_the_seat_and_no_other_mail_does(club):
    club.configure(web={"url": "https://example.org/club/"})
    club.new(name="d" * 40)
    link = link_in(club.last("Ann"))
    assert re.fullmatch(
        r"https://example.org/club/games/d{40}.html\?key=[a-z2-7]{16}-1-0-en-[a-z2-7]{6}", link
    )
    assert f'href="{link}"' in club.last("Ann").part("html")
    assert "key=" not in club.last("Bob").text


def test_a_gms_look_at_a_seat_brings_no_key(club, site):
    club.new()
    look = club.write("gm", "show dunes --as Ann")
    assert "Leaders to place" in look and "key=" not in look


@pytest.mark.parametrize(
    ("web", "cause"),
    [
        ({"listen": "8080"}, "not a host and a port"),
        ({"listen": "127.0.0.1:99999"}, "not a host and a port"),
        ({"listen": "0.0.0.0:8080"}, "give url too"),
        ({"url": "games.example.org"}, "not a site's address"),
        ({"url": "https://example.org/?x=1"}, "not a site's address"),
        ({"port": 80}, "port"),
    ],
)
def test_a_wrong_setting_is_named(club, web, cause):
    club.configure(web=web)
    result = club.run("list")
    assert result.status == 2 and cause in result.err and "config.yaml, line" in result.err


def test_a_key_shows_its_own_hand_and_no_address_token_or_seed(club, site):
    club.gm("new timbuktu dunes --player ann@rig.test --player bob@rig.test --seed s3cret")
    club.gm("announce dunes 'Write to bob@rig.test'")
    drawer = club.mover()
    club.reply(drawer, "draw")
    rivals_page = fetch(link_in(club.last(club.mover())))
    club.reply(club.mover(), "forward 1")
    own_page = fetch(link_in(club.last(drawer)))
    assert "Drew a" in own_page.words and "Your hand" in own_page.words
    public = [fetch(site + path) for path in PUBLIC]
    assert not any("Drew a" in answer.page for answer in (rivals_page, *public))
    tokens = {mail.reply_to[6:22] for name in ("Ann", "Bob") for mail in club.mails(name)}
    for answer in (own_page, rivals_page, *public):
        assert answer.status == 200
        assert not re.search("|".join(["ann@rig", "bob@rig", "s3cret", *tokens]), answer.page)
    assert "Write to bob@…" in rivals_page.words


@pytest.mark.parametrize(
    "change",
    ["move dunes --as Ann HINT", "replace dunes Ann cy@rig.test", "rewind dunes --to 0"],
)
def test_an_old_key_gives_the_spectators_view(club, site, change):
    club.new()
    club.skip(2)
    link = link_in(club.last("Ann"))
    assert "Your hand" in fetch(link).words
    club.gm(change.replace("HINT", f"'{club.hint()}'"))
    answer = fetch(link)
    assert answer.status == 200 and "has passed" in answer.words
    assert "Your hand" not in answer.words and 'id="pad"' not in answer.page


def test_a_key_does_not_come_back_with_its_turn(club, site):
    club.new()
    link = link_in(club.last("Ann"))
    club.skip(2)
    club.gm("rewind dunes --to 0")
    assert "Your hand" not in fetch(link).words


def test_a_wrong_key_gets_a_plain_page(club, site):
    club.new()
    club.new(name="other")
    link = link_in(club.last("Ann", "dunes"))
    page, _, key = link.partition("?key=")
    token, flipped = club.last("Ann").reply_to[6:22], "ab"[key[0] == "a"] + key[1:]
    wrong = [f"{page}?key={each}" for each in ("", key[:-1], key + "a", flipped, token, "%FF%00")]
    for url in (*wrong, link.replace("dunes", "other")):
        answer = fetch(url)
        assert answer.status == 404 and "no such page" in answer.words, url
        assert "Ann" not in answer.words


def test_a_key_plays_nothing_and_send_plays_only_from_the_players_address(club, site):
    club.new()
    link = link_in(club.last("Ann"))
    mailto = send_link(fetch(f"{link}&do={club.hint().replace(' ', '+')}"))
    key = link.rpartition("=")[2]
    for guess in (key, key[:16]):
        club.post(typed_mail("Ann", club.hint(), To=f"judge+{guess}@rig.test"), "Ann")
    club.post(mail_from("Eve", mailto), "Eve")
    assert club.turn() == 0
    club.post(mail_from("Ann", mailto), "Ann")
    assert club.turn() == 1


def test_the_token_of_send_proves_one_turn_and_no_other_command(club, site):
    club.new("timbuktu", players="Ann bot")
    mailto = send_link(fetch(f"{link_in(club.last('Ann'))}&do=forward+1"))
    for line in ("queue+forward+1", "vacation+2d", "set+alias+eve@rig.test"):
        other = f"{mailto.partition('&body=')[0]}&body={line}"
        assert "Please confirm" in club.post(mail_from("Ann", other), "Ann")
    club.post(mail_from("Ann", mailto), "Ann")
    assert "already played, as turn 1" in club.post(mail_from("Ann", mailto), "Ann")
    assert [entry["player"] for entry in club.show()["log"]].count("Ann") == 1


def test_send_names_its_game_to_a_player_who_has_several(club, site):
    club.new()
    club.new(name="other")
    link, turn = link_in(club.last("Ann", "other")), club.hint("other")
    mailto = send_link(fetch(f"{link}&do={turn.replace(' ', '+')}"))
    club.post(mail_from("Ann", mailto), "Ann")
    assert (club.turn("dunes"), club.turn("other")) == (0, 1)


def test_an_illegal_step_in_the_address_is_cut_off_and_not_repeated(club, site):
    club.new()
    answer = fetch(link_in(club.last("Ann")) + "&do=%3Cb%3Eresign&at=%3Cb%3E&switch=%3Cb%3Ex")
    assert "is not legal" in answer.words
    assert "do=resign" not in answer.page and 'id="send"' not in answer.page


def test_a_paused_game_offers_no_taps(club, site):
    club.new()
    link = link_in(club.last("Ann"))
    club.gm("pause dunes")
    answer = fetch(link)
    assert "The game is paused" in answer.words and 'id="pad"' not in answer.page


def test_rules_without_steps_show_their_choices_or_else_a_field(club, site, monkeypatch):
    monkeypatch.setattr(Timbuktu, "steps", lambda *_: None)
    club.new("timbuktu")
    link = link_in(club.last(club.mover()))
    assert 'data-order="forward 6 ride"' in fetch(link).page
    assert send_link(fetch(f"{link}&do=forward+6+ride")).endswith("&body=forward%206%20ride")
    monkeypatch.setattr(Timbuktu, "choices", lambda *_: ())
    assert f'value="{club.last(club.mover()).example}"' in fetch(link).page


def test_without_a_picture_the_steps_are_buttons(club, site, monkeypatch):
    club.new("timbuktu")
    for method in ("picture", "picture_for"):
        monkeypatch.setattr(Timbuktu, method, lambda *_: 1 / 0)
    answer = fetch(link_in(club.last(club.mover())))
    assert "<img" not in answer.page and 'data-order="forward 1"' in answer.page
    assert "START" in answer.words


def test_a_seats_page_is_in_its_players_language(club, site, tmp_path, monkeypatch):
    header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
    (tmp_path / "de.po").write_text(f'{header}msgid "Ratings"\nmsgstr "Wertungen"\n')
    monkeypatch.setattr("pbem.render.catalogue.LOCALE", tmp_path)
    club.new()
    assert "Wertungen" in fetch(link_in(club.reply("Ann", "set language de"))).words
    assert "Wertungen" not in fetch(site + "/games/dunes.html").words
    assert "Wertungen" in fetch(site + "/", Accept_Language="fr-CH, de-DE;q=0.9, en").words


def test_names_stay_text_under_a_strict_policy(club, site):
    name = "</script><b>{{1}}"
    club.gm(f"new desert dunes --player '{name} <ann@rig.test>' --player bob@rig.test")
    club.skip(2)
    for url in (*(site + path for path in PUBLIC), link_in(club.last("Ann")), site + "/nothing"):
        answer = fetch(url)
        policy = answer.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'") and "unsafe" not in policy
        assert answer.headers["referrer-policy"] == "no-referrer"
        assert answer.headers["cache-control"] == "no-store" and "set-cookie" not in answer.headers
        assert "<b>{{" not in answer.page
        # A player can choose to open their webmail. Nothing else names another site.
        assert not re.search(r'https?:(?!//[^"]*to=\{to\})', answer.page)
    assert name in fetch(site + "/").words


def test_no_request_changes_anything_or_waits_for_a_pass(club, site):
    club.new()
    link = link_in(club.last("Ann"))
    club.file().write_text(edited := club.file().read_text().replace("name: Bob", "name: Rob"))
    before = dump(club)
    database = club.folder / "data" / "pbem.sqlite"
    with locked(club.folder / "data" / "work.lock"), closing(sqlite3.connect(database)) as writer:
        writer.execute("UPDATE games SET players = 'Uncommitted'")
        for url in (link, link + "&do=red+f7", *(site + path for path in PUBLIC)):
            answer = fetch(url)
            assert answer.status == 200 and not re.search(r"\bRob\b|Uncommitted", answer.words)
            assert [fetch(url, method).status for method in ("HEAD", "POST")] == [200, 405]
        assert fetch(f"{site}/send?{link.partition('?')[2]}&turn=red+f7", "POST").status == 404
    assert dump(club) == before and club.file().read_text() == edited


def test_a_flood_of_replays_holds_up_no_seat_and_no_pass(club, site, monkeypatch):
    club.new()
    release, refused, statuses = threading.Event(), threading.Event(), []
    monkeypatch.setattr("pbem.web.app.replay_page", lambda *_: release.wait(20) and "drawn")
    monkeypatch.setattr("pbem.web.app._MOST_WAITING", 2)

    def ask():
        statuses.append(fetch(site + "/replays/dunes.html").status)
        refused.set()

    askers = [threading.Thread(target=ask) for _ in range(8)]
    for asker in askers:
        asker.start()
    assert refused.wait(20) and statuses[0] == 503
    club.play(1)
    assert "It is your turn, Bob" in fetch(link_in(club.last("Bob"))).words
    release.set()
    for asker in askers:
        asker.join()
    assert set(statuses) == {200, 503}


def test_a_replay_follows_its_game(club, site):
    club.new()
    assert "Turn 1, Ann" not in fetch(site + "/replays/dunes.html").words
    club.play(1)
    assert "Turn 1, Ann" in fetch(site + "/replays/DUNES.html").words


@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/games/nothing.html", 404),
        ("/games/dunes.yaml", 404),
        ("/games/..%2Fconfig.yaml", 404),
        ("/games/%00%FF.html", 404),
        ("/rules/..html", 404),
        ("/games-0.html", 404),
        ("/games-2.html", 404),
        (f"/games-{'9' * 30}.html", 404),
        (f"/games/dunes.html?key={'a' * 5000}", 414),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_address_gets_a_plain_page(club, site, path, status):
    club.new()
    answer = fetch(site + path)
    assert answer.status == status and "replying to your turn mail" in answer.words


def test_a_club_without_a_database_is_empty_and_gets_none(club, site):
    assert "No game has started yet" in fetch(site + "/").words
    assert not (club.folder / "data").exists()


def test_an_older_database_is_left_for_a_pass_to_upgrade(club, site, caplog):
    club.new()
    link = link_in(club.last("Ann"))
    with closing(sqlite3.connect(club.folder / "data" / "pbem.sqlite")) as db:
        db.execute("PRAGMA user_version = 1")
    with caplog.at_level(logging.DEBUG):
        assert fetch(link).status == 503
    assert "`pbem tick` upgrades it" in caplog.text and link[-22:] not in caplog.text
    assert dump(club)[1] == (1,)


def test_the_list_of_games_comes_in_pages(club, site, monkeypatch):
    monkeypatch.setattr("pbem.web.club.GAMES_A_PAGE", 2)
    for name in ("aa", "bb", "cc"):
        club.new(name=name)
    club.gm("end aa")
    first, second = (fetch(site + path).page for path in ("/", "/games-2.html"))
    assert re.findall(r'href="(games.*?)\.html', first) == ["games/bb", "games/cc", "games-2"]
    assert re.findall(r'href="(games.*?)\.html', second) == ["games/aa"]


def test_a_port_that_is_taken_is_named(club):
    with listen("127.0.0.1", 0) as taken:
        club.configure(web={"listen": f"127.0.0.1:{taken.getsockname()[1]}"})
        result = club.run("web")
    assert result.status == 75 and "web.listen" in result.err and "in use" in result.err


def test_without_the_extra_only_the_server_is_refused(tmp_path):
    club = Club(tmp_path / "club")
    club.configure(web={})
    script = "import sys; sys.modules.update(starlette=None, uvicorn=None, anyio=None)\n"
    program = [sys.executable, "-c", script + "from pbem.cli.main import main; main()"]

    def run(line):
        with club.spawn(line, program, stderr=subprocess.PIPE) as process:
            return process.communicate()[1], process.returncode

    for line in ("web", "demo --web"):
        error, status = run(line)
        assert status == 2 and "pip install 'starlette>=" in error
    assert run(f"site {tmp_path}/public")[1] == 0


def test_an_open_game_can_be_joined_from_the_list(club, site):
    club.configure(open_to="anyone")
    club.confirmed("Ann", "create desert dunes players=2")
    answer = fetch(site + "/")
    assert "1 seat is free" in answer.words and "ann@" not in answer.page
    mailto = html.unescape(re.search('href="(mailto:.*?)"', answer.page)[1])
    club.reply("Bob", "yes", club.post(mail_from("Bob", mailto), "Bob"))
    assert sorted(club.show()["players"]) == ["Ann", "Bob"]


def test_the_unit_and_the_setting_work_as_printed_and_no_key_is_logged(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "web.md").read_text()
    blocks = dict(re.findall(r"(?s)```(\w+)\n(.*?)```", manual))
    with listen("127.0.0.1", 0) as free:
        where = f"127.0.0.1:{free.getsockname()[1]}"
    club = Club(tmp_path / "pbem")
    club.configure(**yaml.safe_load(blocks["yaml"].replace("127.0.0.1:8080", where)))
    (club.folder / "venv").symlink_to(sys.prefix)
    club.new()
    link = link_in(club.last("Ann")).replace("https://games.example.org", f"http://{where}")
    command = re.search("ExecStart=(.*)", blocks["ini"])[1].replace("%h", str(tmp_path)).split()
    with subprocess.Popen(command, env={}, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert f"Listening on {where}" in server.stderr.readline()
            assert "It is your turn, Ann" in fetch(link).words
        finally:
            server.terminate()
        assert server.communicate()[1] == "" and server.returncode == 0


def test_a_players_language_stays_with_them_after_their_turn_and_on_every_page(club, site):
    club.new("chess")
    club.reply("Ann", "set language de")
    link = link_in(club.last("Ann"))
    club.reply("Ann", "Sf3")
    seen, waiting = {}, [link]
    while waiting:
        url = waiting.pop()
        seen[url] = answer = fetch(url, accept_language="en")
        assert answer.status == 200 and '<html lang="de">' in answer.page, url
        links = (
            urljoin(url, each) for each in re.findall(r'href="([^"#:?]+\?[^"#]*)', answer.page)
        )
        waiting += {each for each in links if "rules/" not in each or "chess" in each} - {
            *seen,
            *waiting,
        }
    assert "Dein Zug wurde gespielt: 1. Sf3." in seen[link].words and len(seen) > 6


def test_a_rivals_secret_act_changes_nothing_that_a_page_can_ask_for(club, site):
    club.new()
    stamp = link_in(club.last("Ann")).replace(".html", ".stamp")
    before = fetch(stamp).page
    club.reply("Bob", "queue red f7")
    assert fetch(stamp).page == before
    club.reply("Bob", "say Hello")
    assert fetch(stamp).page != before and "Hello" not in fetch(f"{site}/games/dunes.html").page


def test_cards_have_board_result_and_date_and_lead_to_a_page_for_each_player(club, site):
    for name, loser in (("one", "Bob"), ("two", "Bob"), ("three", "Ann")):
        club.new("timbuktu", name)
        club.skip(2, name)
        club.reply(loser, "yes", club.reply(loser, "resign"))
        club.wait("1d", "1d")
    index = fetch(f"{site}/").words
    assert "three Der Weg nach Timbuktu, 12 Mar 2026 Ann, Bob Won by Bob two" in index
    with urlopen(f"{site}/boards/one.jpg") as picture:
        assert max(Image.open(picture).size) == 192
    page = fetch(
        f"{site}/" + re.search(r"players/\w+\.html", fetch(f"{site}/ratings.html").page)[0]
    )
    assert "Ann Ratings Der Weg nach Timbuktu: 1512 1531 1500 3 games" in page.words
    assert len(re.search('<polyline points="(.*?)"', page.page)[1].split()) == 4
    assert "ann@" not in page.page and fetch(f"{site}/players/ann.html").status == 404


def test_an_old_link_keeps_its_side_of_the_board(club, site):
    club.new("chess")
    club.skip(1)
    link = link_in(club.last("Bob"))
    club.skip(1)
    mine, public = (
        re.search(r'<img src="(.*?)"', fetch(url).page)[1]
        for url in (link, f"{site}/games/dunes.html")
    )
    assert mine != public
