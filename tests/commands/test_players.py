"""The players' commands."""

import pytest

from pbem.commands.command import all_forms
from tests.club import address, typed_mail


def test_help_comes_from_the_table_and_shows_gm_commands_only_to_a_gm(dunes):
    player, gm = dunes.reply("Ann", "help"), dunes.write("gm", "help")
    for_players = {each.usage for each in all_forms() if each.role.name != "GM"}
    for command in all_forms():
        assert f'"{command.usage}"' in gm
        assert (f'"{command.usage}"' in player) == (command.usage in for_players)


def test_a_command_may_stand_in_the_subject(club):
    assert "IN A GAME" in club.write("Eve", "", subject="Help")


@pytest.mark.parametrize("ruleset", ["desert", "timbuktu"])
def test_rules_mails_the_players_page(club, ruleset):
    mail = club.write("Eve", f"rules {ruleset}")
    assert "(House)" in mail and "unofficial" in mail


def test_history_lists_every_turn(dunes):
    dunes.skip(6)
    mail = dunes.reply("Ann", "history")
    assert all(
        f"Turn {n}, {e['player']} (entered by the GM): {e['orders']}" in mail
        for n, e in enumerate(dunes.show()["log"], 1)
    )


def test_preview_shows_board_and_points_but_no_djinn(club):
    club.new(more="--option modules=djinns")
    club.skip(10)
    before, turn = club.file().read_bytes(), club.hint()
    preview = club.reply("Ann", f"preview {turn}")
    assert (
        "Nothing was played" in preview
        and "That made 5 points" in preview
        and "Score: 5" in preview
    )
    assert "Djinn: none" in preview and club.file().read_bytes() == before
    assert "A djinn appears" in club.reply("Ann", turn, preview)


@pytest.mark.parametrize("orders", ["roll", "draw"])
def test_preview_never_shows_a_roll_or_a_card(club, orders):
    club.new("timbuktu")
    answer = club.reply(club.mover(), f"preview {orders}")
    assert "has no preview" in answer and "Rolled " not in answer and "Drew" not in answer


def test_a_queue_plays_its_first_legal_alternative_when_the_turn_comes(dunes):
    assert "YOUR QUEUED TURNS" in dunes.reply(
        "Bob", "queue green a4 or blue p9 or blue p13\nqueue red n1"
    )
    assert "p9" not in dunes.reply("Ann", "board")
    dunes.reply("Ann", "green a4")
    dunes.reply("Ann", "red a7")
    assert [e["orders"] for e in dunes.show()["log"]] == [
        "green a4",
        "blue p13",
        "red a7",
        "red n1",
    ]
    assert "Turn 4, Bob (queued)" in dunes.last("Bob")


def test_a_queue_with_no_legal_alternative_is_dropped_and_the_player_told(dunes):
    dunes.reply("Bob", "queue red a4\nqueue blue n1")
    dunes.reply("Ann", "green a4")
    assert "your queue is now empty" in dunes.last("Bob") and dunes.mover() == "Bob"


def test_a_queue_is_not_played_in_place_of_a_refused_turn(dunes):
    answer = dunes.reply("Ann", "queue red a4\nred z9")
    assert "The turn before it was not played" in answer and dunes.turn() == 0


def test_queue_clear(dunes):
    dunes.reply("Bob", "queue blue n1")
    dunes.reply("Bob", "queue clear")
    dunes.reply("Ann", "green a4")
    assert dunes.turn() == 1


def test_undo_needs_everyones_consent(club):
    club.new(players="Ann Bob Cy")
    club.play(2)
    assert "waits for: Bob, Cy" in club.reply("Ann", "undo")
    stale = club.last("Ann")
    club.reply("Bob", "yes")
    assert club.turn() == 2
    club.reply("Cy", "yes")
    assert club.turn() == 0 and "Ann takes back turn 1" in club.last("Bob")
    assert "before your last turn" in club.reply("Ann", club.hint(), stale)
    club.play(1)


def test_undo_is_closed_by_a_no_or_by_another_turn(dunes):
    dunes.play(1)
    dunes.reply("Ann", "undo")
    dunes.reply("Bob", "no")
    assert "Bob declined" in dunes.last("Ann")
    dunes.reply("Ann", "undo")
    question = dunes.last("Bob")
    dunes.play(1)
    assert "closed" in dunes.reply("Bob", "yes", question) and dunes.turn() == 2


@pytest.mark.parametrize("orders", ["roll stay", "draw"])
def test_undo_never_crosses_dice_or_a_card(club, orders):
    club.new("timbuktu")
    first = club.mover()
    club.reply(first, "forward 1")
    club.reply(club.mover(), orders)
    assert "cannot be undone" in club.reply(first, "undo")


def test_resigning_a_two_player_game_ends_it_after_confirmation(dunes):
    assert "Please confirm" in dunes.reply("Ann", "resign") and not dunes.show()["over"]
    dunes.reply("Ann", "yes")
    assert dunes.show()["winners"] == ["Bob"] and "you have won" in dunes.last("Bob")


def test_a_bot_takes_a_resigned_seat_and_cannot_win(club):
    """The others draw the pile empty, which must not strand the bot for good."""
    club.new("timbuktu", players="Ann Bob Cy", more="--option empty_pile=free")
    club.reply("Ann", "yes", club.reply("Ann", "resign"))
    heard = len(club.mails("Ann"))
    while movers := club.show()["to_move"]:
        club.ok(f"move dunes --as {movers[0]} draw")
    club.tick()
    game = club.show()
    assert game["hands"]["Ann"]["field"] == 64 and game["winners"] == ["Bob", "Cy"]
    assert len(club.mails("Ann")) == heard + 1


@pytest.mark.parametrize("text", ["resign", "undo", "queue draw", "offer draw", "forward 1"])
def test_someone_who_has_resigned_can_no_longer_act_in_the_game(club, text):
    club.new("timbuktu", players="Ann Bob Cy")
    club.reply("Ann", "yes", club.reply("Ann", "resign"))
    before = club.file().read_bytes()
    assert "You have resigned from this game." in club.reply("Ann", text)
    assert club.file().read_bytes() == before


def test_nudge_is_limited_to_one_a_day(dunes):
    dunes.reply("Bob", "nudge")
    assert "A nudge from Bob" in dunes.last("Ann")
    assert "last 24 hours" in dunes.reply("Bob", "nudge") and len(dunes.mails("Ann")) == 2


def test_a_spectator_follows_the_game_and_sees_no_hand(dunes):
    assert "You now get every turn" in dunes.confirmed("Eve", "watch dunes")
    dunes.play(1)
    assert "Turn 1, Ann" in dunes.last("Eve")
    assert "no seat" in dunes.reply("Eve", "say hello")
    assert not any("HAND" in mail for mail in dunes.mails("Eve"))
    dunes.reply("Eve", "leave dunes")
    dunes.play(1)
    assert "no longer" in dunes.last("Eve")


def test_set_name(dunes):
    assert "has that name" in dunes.reply("Ann", "set name BOB")
    dunes.reply("Ann", "set name Annie Ö.")
    assert dunes.show()["players"] == ["Annie Ö", "Bob"] and "is now called" in dunes.last("Bob")


def test_set_format_pictures_and_mail(club):
    club.configure(pictures=True)
    club.new(players="Ann Bob Cy")
    assert club.last("Ann").file("image/png")
    mail = club.reply("Ann", "set pictures off")
    assert mail.part("html") and not mail.file("image/png")
    assert club.reply("Ann", "set format plain").message.get_content_type() == "text/plain"
    assert "Choose from: all, turn" in club.reply("Cy", "set mail never")
    club.reply("Cy", "set mail turn")
    club.play(2)
    assert [mail.subject for mail in club.mails("Cy")[3:]] == ["[dunes] Your turn (3)"]


def test_set_address_needs_a_yes_from_both_addresses(dunes):
    dunes.reply("Ann", "yes", dunes.reply("Ann", "set address ann@home.test"))
    (question,) = dunes.mails("ann@home.test")
    assert "HAND" not in question
    dunes.deliver(typed_mail("ann@home.test", "yes", question))
    dunes.tick()
    heard = len(dunes.mails("Ann"))
    dunes.reply("ann@home.test", dunes.hint(), dunes.last("ann@home.test", "dunes"))
    assert dunes.turn() == 1 and len(dunes.mails("Ann")) == heard


def test_stop_ends_mail_and_start_undoes_it(dunes):
    assert "last mail" in dunes.reply("Bob", "STOP")
    assert "bob@rig.test wants no more mail" in dunes.last("gm")
    dunes.play(1)
    assert dunes.write("Bob", "help") is None and "last mail" in dunes.last("Bob")
    assert dunes.run("new desert other --player bob@rig.test --player bot").status == 1
    assert "It is your turn" in dunes.confirmed("Bob", "start")
    assert dunes.run("status").status == 0


def test_players_create_fill_and_start_a_game(club):
    club.configure(open_to="anyone")
    assert "waits for 1 more player" in club.confirmed(
        "Ann", "create timbuktu race bot players=3 hands=open deadline=2d"
    )
    assert "Game: race ruleset: timbuktu; free seats: 1 of 3" in club.write("Bob", "games")
    assert "has started" in club.reply("Bob", "join race")
    game = club.show("race")
    assert game["players"] == ["Ann", "Bot", "Bob"] and len(game["hands"]) == 3
    assert "Each turn has 2 days" in club.last("Ann")


@pytest.mark.parametrize(
    ("open_to", "admitted"),
    [
        ("invited", False),
        ("anyone", True),
        (["eve@rig.test"], True),
        (["@rig.test"], True),
        (["@x.test"], False),
    ],
)
def test_the_setting_says_who_may_create(club, open_to, admitted):
    club.configure(open_to=open_to)
    answer = club.write("Eve", "create desert")
    assert ("Please confirm" if admitted else "whom a GM has invited") in answer


def test_a_gms_invitation_admits(club):
    club.gm("invite 'Eve <eve@rig.test>'")
    club.reply("Eve", "create desert solo bot")
    assert club.show("solo")["players"] == ["Eve", "Bot"]


def test_an_invited_address_gets_one_mail_until_it_answers(dunes):
    assert "cannot play here yet" in dunes.reply("Ann", "create desert one cy@rig.test")
    dunes.configure(open_to="anyone")
    for name in ("one", "two", "three"):
        dunes.reply("Ann", f"create desert {name} with cy@rig.test")
    dunes.reply("Ann", "leave three")
    (invitation,) = dunes.mails("Cy")
    assert "YOUR HAND" in dunes.reply("Cy", "yes", invitation)


def test_declining_frees_the_seat_and_an_unfilled_game_is_called_off(dunes):
    dunes.configure(outage="2d")
    dunes.reply("Ann", "create desert one bob@rig.test")
    dunes.reply("Bob", "no")
    assert "Bob will not play" in dunes.last("Ann")
    dunes.gm("pause dunes")
    dunes.wait("15d", step="1d")
    assert "did not fill in 14 days" in dunes.last("Ann")


def test_a_player_cannot_make_the_server_read_a_file(dunes):
    answer = dunes.reply("Ann", f"create desert one bot map={dunes.config}")
    assert "only a GM can name a file" in answer


def test_rematch_rotates_the_seats(dunes):
    assert "not over" in dunes.reply("Ann", "rematch")
    dunes.gm("end dunes")
    dunes.reply("Ann", "rematch")
    dunes.reply("Bob", "yes")
    assert dunes.show("dunes-2")["players"] == ["Bob", "Ann"]


def test_ratings_follow_results_and_a_rewind_takes_one_back(dunes):
    dunes.play(2)
    dunes.reply("Ann", "yes", dunes.reply("Ann", "resign"))
    mail = dunes.write("Eve", "ratings desert")
    assert (
        "No. 1, Bob: 1516, 1 win in 1 game" in mail
        and "0 wins in 1 game, 1 of 1 turns on time" in mail
    )
    assert address("Bob") not in mail
    dunes.gm("rewind dunes --to 1")
    assert "No rated game" in dunes.write("Eve", "ratings desert")
    dunes.play(2)
