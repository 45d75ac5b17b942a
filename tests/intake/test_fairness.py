"""What one person's mail, or a forger's, cannot do to another's game."""

from tests.club import typed_mail


def test_a_held_game_does_not_hold_up_a_turn_in_another(dunes):
    dunes.new(name="other")
    dunes.file("other").write_text("damaged")
    receipt = dunes.reply("Ann", f"{dunes.hint()}\nset name Annie", dunes.last("Ann", "dunes"))
    assert (dunes.turn(), dunes.show()["players"]) == (1, ["Annie", "Bob"])
    assert "on hold, and keep your old name: other" in receipt


def test_a_short_vacation_gains_only_its_own_length(dunes):
    dunes.configure(outage="1d")
    for _ in range(4):
        dunes.wait("23h", step="12h")
        dunes.reply("Ann", "vacation 1s")
    dunes.wait("18h", step="6h")
    assert dunes.show()["winners"] == ["Bob"]


def test_a_new_address_takes_ones_seat_in_an_open_game_along(dunes):
    dunes.reply("Ann", "create desert open")
    dunes.reply("Ann", "yes", dunes.reply("Ann", "set address ann@home.test"))
    dunes.deliver(typed_mail("ann@home.test", "yes", dunes.last("ann@home.test")))
    dunes.tick()
    before = len(dunes.mails("Ann"))
    dunes.reply("Bob", "join open")
    assert "YOUR HAND" in dunes.last("ann@home.test", "open")
    assert len(dunes.mails("Ann")) == before


def test_a_rematch_names_a_player_who_wants_no_mail_but_not_their_address(dunes):
    dunes.gm("end dunes")
    dunes.confirmed("Bob", "stop")
    answer = dunes.reply("Ann", "rematch")
    assert "Bob has asked for no mail" in answer and "bob@" not in answer


def test_requests_to_undo_that_cross_are_each_asked(dunes):
    dunes.play(2)
    for name in ("Ann", "Bob"):
        dunes.deliver(typed_mail(name, "undo", dunes.last(name)))
    dunes.tick()
    assert dunes.turn() == 2
    question = next(mail for mail in dunes.mails("Ann") if "Bob asks to take back turn 2" in mail)
    dunes.reply("Ann", "yes", question)
    assert dunes.turn() == 1


def test_an_outsider_gets_few_answers_in_a_day(club):
    welcome = club.write("Zed", "help")
    for _ in range(3):
        for _ in range(25):
            club.deliver(typed_mail("Zed", "games", welcome))
        club.wait("61m")
    assert len(club.mails("Zed")) == 31
    assert club.mails("gm") == []


def test_an_outsider_can_have_few_mails_sent_to_third_parties(club):
    club.write("Zed", "help")
    for number in range(6):
        club.reply("Zed", "yes", club.reply("Zed", f"set address victim{number}@rig.test"))
    assert sum(len(club.mails(f"victim{number}")) for number in range(6)) == 3


def test_outsiders_cannot_take_all_places_for_spectators(dunes):
    for number in range(5):
        dunes.confirmed(f"zed{number}", "watch dunes")
    assert "kept for members" in dunes.write("zed5", "watch dunes")
    dunes.gm("invite di@rig.test")
    assert "You now get every turn" in dunes.reply("Di", "watch dunes")


def test_a_reply_about_a_game_that_one_has_left_is_not_taken_for_another(dunes):
    dunes.new(name="other", players="Ann Cy")
    dunes.gm("replace dunes Ann bot")
    answer = dunes.write("Ann", "resign", subject="Re: [dunes] Your turn (1)")
    assert "Which game" in answer and "Please confirm" not in answer
