"""From the first mail to the last, through real IMAP and SMTP servers."""

import subprocess
import time

import pytest

from tests.club import typed_mail

pytestmark = pytest.mark.slow


def eventually(condition):
    give_up = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.02)


def check_the_end(club, players):
    game = club.show()
    scores = {name: hand.get("score", hand.get("field")) for name, hand in game["hands"].items()}
    assert game["over"] and game["winners"] == [
        n for n in scores if scores[n] == max(scores.values())
    ]
    unit = "on field " if game["ruleset"] == "timbuktu" else ""
    standing = ", ".join(f"{n} {unit}{scores[n]}" for n in sorted(scores, key=lambda n: -scores[n]))
    for name in players:
        last = club.last(name)
        assert f"Final standing: {standing}." in last and standing in last.part("html")
        assert last.subject == "[dunes] Game over" and last.text.count("FINAL HAND") == len(scores)
        for mail in club.mails(name):
            assert mail.text.isascii() and max(map(len, mail.text.splitlines())) <= 72
            assert len(mail.raw) < 200_000 and mail.message["Auto-Submitted"] != "no"
    assert "verified" in club.ok("verify dunes") and "All is well" in club.ok("status")
    return game


@pytest.mark.parametrize("ruleset", ["desert", "timbuktu"])
def test_a_whole_game_by_tick(online, ruleset):
    online.new(ruleset)
    online.play(300)
    game = check_the_end(online, ["Ann", "Bob"])
    if ruleset == "desert":
        assert len(online.mails("Ann")) == len(online.mails("Bob")) == game["turn"] + 1
        for source, points in game["hands"]["Bob"]["points"].items():
            assert f"{source.capitalize()}: {points}" in online.last("Ann")


def test_a_whole_game_by_serve_which_outlives_both_servers(live):
    live.configure(pictures=True, poll="2s")
    with live.spawn("serve", stderr=subprocess.DEVNULL) as server:
        try:
            live.ok("new desert dunes --player ann@rig.test --player bot --player bot")
            eventually(lambda: live.mails("Ann"))
            while "Game over" not in (mail := live.last("Ann")).subject:
                side = {3: "imap", 6: "smtp"}.get(len(live.mails("Ann")))
                if side:
                    getattr(live.rig, f"stop_{side}")()
                live.deliver(typed_mail("Ann", live.hint(), mail))
                if side:
                    eventually(lambda: live.run("status").status == 1)
                    getattr(live.rig, f"start_{side}")()
                eventually(lambda mail=mail: live.last("Ann").id != mail.id)
        finally:
            server.terminate()
    assert server.returncode == 0
    check_the_end(live, ["Ann"])
    assert all(mail.file("image/png") for mail in live.mails("Ann"))


def test_a_clubs_month(online):
    club, start = online, online.clock.now
    club.configure(outage="13h", timezone="Europe/Berlin", on_timeout="bot")

    def wait(duration):
        club.wait(duration, step="12h")

    for name in ("Ann", "Bob", "Cy"):
        club.confirmed("gm", f"invite {name} <{name.lower()}@rig.test>")
    assert "has gone to the game master" in club.write("Dee", "Can I play?")
    club.reply("Ann", "create desert dunes bob@rig.test")
    club.reply("Bob", "yes")
    club.reply("Cy", "create timbuktu race")
    club.confirmed("Ann", "join race")
    for _ in range(3):
        club.play(2, "dunes")
        club.play(2, "race")
        wait("2d")
    club.play(300, "race")

    club.reply("Ann", "vacation 10d", club.last("Ann", "dunes"))
    wait("11d")
    assert club.turn() == 6
    club.play(1)
    wait("4d")
    assert club.turn() == 8 and "out of time" in club.last("Ann", "dunes")

    club.confirmed("gm", "replace dunes Bob Dee <dee@rig.test>")
    club.confirmed("gm", "rewind dunes --to 7")
    assert "It is your turn, Dee" in club.last("Dee")
    while not club.show()["over"]:
        club.play(6)
        wait("1d")
        assert club.show()["over"] or "CE" in club.last("Dee")

    while club.clock.now - start < 31 * 86400:
        wait("1d")
    ratings = club.write("Cy", "ratings").words
    desert, timbuktu = ratings.split("RATINGS: ")[1:]
    assert "Ann:" in desert and "Dee:" in desert and "Bob:" not in desert
    assert f"No. 1, {club.show('race')['winners'][0]}:" in timbuktu
    assert "All is well" in club.ok("status")
