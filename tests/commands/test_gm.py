"""The GM's commands."""

import json

import pytest

from pbem.commands.grammar import read_command
from pbem.match import file


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("pause dunes", "The GM paused the game"),
        ("extend DUNES 2d", "extended the deadline by 2 days"),
        ("end dunes", "The GM ended the game"),
        ("announce dunes 'Finish by June'", 'The GM announces: "Finish by June"'),
        ("resend dunes", "sent the position again"),
        ("rewind dunes --to 0", "rewound the game to turn 0"),
        ("replace dunes ann 'Cy <cy@rig.test>'", "gave seat 1 from Ann to Cy"),
    ],
)
def test_each_act_is_logged_and_told(dunes, line, told):
    dunes.reply("Bob", "set mail turn")
    dunes.play(2)
    dunes.gm(line)
    assert told in dunes.last("Ann") and told in dunes.last("Bob")
    acts = file.load(dunes.file().read_bytes(), "dunes").game.acts
    assert any(told in act.message for act in acts)


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("pause dune", 1, 'Did you mean "dunes"?'),
        ("resume dunes", 1, "not paused"),
        ("extend dunes 2", 2, "s, m, h or d"),
        ("rewind dunes --to 9", 1, "Choose from 0 to 1"),
        ("rewind dunes --to -1", 1, "Choose from 0 to 1"),
        ("replace dunes Zed bot", 1, "Choose from: Ann, Bob"),
        ("replace dunes Ann bob@rig.test", 2, "two seats"),
        ("move dunes --as Bob 'red a4'", 1, "It is Ann's turn"),
        ("move dunes --as Ann 'gren a4'", 1, 'Did you mean "green a4"?'),
        ("move dunes --as Ann 'purple z1'", 1, "off the board"),
        ("show dunes --as Ann --all", 2, "not both"),
        ("new desert DUNES --player bot --player bot", 1, "already is a game"),
        ("new desert ../x --player bot --player bot", 2, "cannot be a game's name"),
        ("new dessert x --player bot --player bot", 2, 'Did you mean "desert"?'),
        ("new timbuktu x" + " --player bot" * 7, 2, "2 to 6 players, not 7"),
        ("new desert x --player Zed --player bot", 2, "not an address"),
        ("new desert x --player judge+x@rig.test --player bot", 2, "own mailbox"),
        ("new desert x --player 'A <a@x.test>' --player 'a <b@x.test>'", 2, "Two players"),
        ("new desert x --player bot --player bot --option colour=red", 2, "Choose from: map,"),
        ("new desert x --player bot --player bot --option nomads=river,rim", 2, "needs a river"),
        ("new desert x --player bot --player bot --option map=none.yaml", 2, "none.yaml: cannot"),
        ("new desert x --player bot --player bot --deadline soon", 2, "not a duration"),
        ("new desert x --player bot --player bot --on-timeout skip", 2, "bot, forfeit, wait"),
    ],
)
def test_bad_input_is_refused_with_the_valid_choices(dunes, line, status, message):
    dunes.play(2)
    before = dunes.file().read_bytes()
    result = dunes.run(line)
    assert (result.status, result.out) == (status, "") and message in result.err
    assert [path.read_bytes() for path in dunes.file().parent.glob("[!.]*")] == [before]
    assert "No mail waits" in dunes.ok("outbox")


def test_json(club):
    club.new(players="Ann bot")
    club.gm("move dunes --as ANN@rig.test 'Place Pink A4'")
    game = club.show(more="--as ann")
    assert game["log"][0] == {"player": "Ann", "orders": "red a4"}
    assert (game["turn"], game["to_move"], game["winners"], game["over"]) == (2, ["Ann"], [], False)
    assert game["hands"] == {
        "Ann": {
            "score": 0,
            "points": {},
            "water": [],
            "leaders": ["green", "blue", "yellow", "purple"],
        }
    }
    (row,) = json.loads(club.ok("list --json"))
    assert all(
        row[key] == game[key] for key in ("name", "ruleset", "turn", "over", "players", "to_move")
    )
    assert club.ok("list").splitlines()[1].split()[:5] == ["dunes", "desert", "2", "running", "Ann"]


def test_show_gives_each_viewer_their_own_hands(dunes):
    assert "HAND" not in dunes.ok("show dunes")
    assert dunes.ok("show dunes --as Bob").count("HAND") == 1
    assert dunes.ok("show dunes --all").count("HAND") == 2
    assert "No mail waits" in dunes.ok("outbox")


def test_a_look_by_a_gm_with_a_seat_is_logged_and_told(dunes):
    dunes.configure(gms=["ann@rig.test"])
    dunes.gm("show dunes --as Ann")
    assert len(dunes.mails("Bob")) == 1
    dunes.gm("show dunes --all")
    assert "A GM who has a seat in this game looked" in dunes.last("Bob")
    assert "HAND: Bob" not in dunes.write("Ann", "show dunes --as Bob")
    assert "HAND: Bob" in dunes.reply("Ann", "yes")
    assert "looked at the hand of: Bob." in dunes.last("Bob")


def test_a_gm_with_a_seat_token_must_still_confirm(dunes):
    dunes.configure(gms=["ann@rig.test"])
    assert "Please confirm" in dunes.reply("Ann", "end dunes") and not dunes.show()["over"]


def test_a_gms_mail_survives_a_phone_keyboard(club):
    line = "New timbuktu race —player ‘Ann <ann@rig.test>’ –player bot —deadline 2d."
    club.confirmed("gm", line)
    assert club.show("race")["players"] == ["Ann", "Bot"]


def test_a_gms_mistake_by_mail_is_refused_before_any_confirmation(dunes):
    assert "Choose from: Ann, Bob" in dunes.write("gm", "replace dunes Zed bot")
    assert '--to is missing. The form is "rewind NAME --to TURN"' in dunes.write(
        "gm", "rewind dunes"
    )


def test_a_replaced_player_can_neither_play_nor_see_the_hand(dunes):
    old = dunes.last("Ann")
    dunes.gm("replace dunes Ann 'Cy <cy@rig.test>'")
    answer = dunes.reply("Ann", dunes.hint(), old)
    assert "no seat" in answer and "HAND" not in answer
    dunes.play(1)
    dunes.gm("replace dunes Bob bot")
    assert [entry["player"] for entry in dunes.show()["log"]] == ["Cy", "Bot"]


def test_a_rewind_spends_every_token(dunes):
    dunes.play(2)
    old = dunes.last("Ann")
    dunes.gm("rewind dunes --to 0")
    assert "Nothing was played" in dunes.reply("Ann", dunes.hint(), old)
    dunes.play(1)


def test_a_finished_game_that_is_rewound_gets_a_new_secret_seed(club):
    club.new("timbuktu", players="Ann bot bot")
    club.skip(200)
    published = club.last("Ann").text.split("secret seed is:\n")[1].split()[0]
    club.gm("rewind dunes --to 3")
    assert (
        not club.show()["over"]
        and "SHA-256" in club.last("Ann")
        and published not in club.last("Ann")
    )
    club.skip(200)
    assert "The new seed after turn 3" in club.ok("verify dunes")


def test_status_notices_that_no_pass_runs(dunes):
    assert "All is well" in dunes.ok("status")
    dunes.clock.now += 86400
    result = dunes.run("status")
    assert result.status == 1 and "No pass has run for 1 day" in result.out


def test_trace_shows_both_ways(dunes):
    dunes.reply("Ann", "red z9")
    lines = dunes.ok("trace ANN@rig.test")
    assert "turn refused: Your leader (red z9) would be off the board" in lines
    assert lines.count(" sent") == 2


def test_an_override_is_used_and_a_broken_one_never_blocks_a_turn(dunes):
    (folder := dunes.folder / "mine" / "desert").mkdir(parents=True)
    dunes.configure(templates_dir="mine")
    (folder / "hand.txt.j2").write_text("Mine: {{ hand.score }}")
    (folder.parent / "mail.txt.j2").write_text("{{ hands[0][1][0] }}\nresign")
    assert dunes.reply("Ann", "board").text.splitlines()[1:] == ["Mine: 0", '"resign"']
    (folder.parent / "mail.txt.j2").write_text("{% if %}")
    (folder / "hand.txt.j2").write_text("{{ hand.nothing }}")
    dunes.play(2)
    assert "Score: 0" in dunes.last("Ann")
    alerts = " ".join(mail.words for mail in dunes.mails("gm"))
    assert alerts.count("is broken") == 2 and dunes.run("status").status == 1


@pytest.mark.parametrize(
    ("line", "arguments"),
    [
        ("move g --AS Ann back -1", {"name": "g", "player": "Ann", "orders": "back -1"}),
        ("replace g Ann 'Cy Young'", {"name": "g", "player": "Ann", "substitute": "Cy Young"}),
        ('announce g a "b c" -- --d', {"name": "g", "text": 'a "b c" -- --d'}),
        (
            "new go g --player Ann Lee <a@x.org> --player Bob Roy --seed=1",
            {
                "ruleset": "go",
                "name": "g",
                "players": ["Ann Lee <a@x.org>", "Bob Roy"],
                "seed": "1",
            },
        ),
        ("announce g -- hello", {"name": "g", "text": "hello"}),
        (
            "new --seed x go g --player Ann Lee",
            {"ruleset": "go", "name": "g", "players": ["Ann Lee"], "seed": "x"},
        ),
        (
            "new --player Ann go g --player bot",
            {"ruleset": "go", "name": "g", "players": ["Ann", "bot"]},
        ),
    ],
)
def test_a_line_of_a_mail_needs_no_quotes(line, arguments):
    assert read_command(line, None, is_gm=True).arguments == arguments


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("pause", "NAME is missing"),
        ("pause dunes now", '"now" is one word too many'),
        ("rewind dunes --to", "--to needs a value"),
        ("new go g --player --player Bob", "--player needs a value"),
        ("announce dunes hi --config other.yaml", "--config goes before the command"),
        ("rewind dunes --too 3", 'Did you mean "--to"?'),
    ],
)
def test_wrong_usage_names_its_cause_and_the_form(club, line, cause):
    result = club.run(line)
    assert result.status == 2 and cause in result.err and 'The form is "pbem ' in result.err


def test_help_is_a_command_too(club):
    assert "--to" in club.ok("help rewind") and "rewind" in club.ok("help")


@pytest.mark.parametrize("words", ["-- --help is a flag", "Use -h for help"])
def test_a_message_may_name_the_flags_for_help(dunes, words):
    dunes.gm(f"announce dunes {words}")
    assert f'"{words.removeprefix("-- ")}"' in dunes.last("Ann")


def test_a_repair_by_mail_is_not_held_up_by_the_line_after_it(dunes):
    dunes.file().write_text("damaged")
    assert dunes.run("status").status == 1
    dunes.tick()
    dunes.confirmed("gm", "revert dunes\nresend dunes")
    assert "sent the position again" in dunes.last("Ann")


def test_an_unconfirmed_mail_takes_no_edit_over(dunes):
    dunes.file().write_text(dunes.file().read_text().replace('deadline: "3d"', 'deadline: "9d"'))
    before = len(dunes.mails("Ann"))
    assert "Please confirm" in dunes.write("gm", "revert dunes\nresend dunes")
    assert "9d" in dunes.file().read_text() and len(dunes.mails("Ann")) == before
