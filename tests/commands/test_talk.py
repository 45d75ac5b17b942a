"""Chat among players, the way to the GM, and what a newcomer is told."""

import pytest

from tests.club import typed_mail


def test_chat_keeps_its_paragraphs_and_has_a_mail_of_its_own(dunes):
    dunes.reply("Ann", f"{dunes.hint()}\n\nsay Good luck.\n\nYou will need it.")
    chat, turn = sorted(dunes.mails("Bob")[-2:], key=lambda mail: mail.subject)
    assert (chat.subject, turn.subject) == ("[dunes] Message from Ann", "[dunes] Your turn (2)")
    assert '"Good luck."\n\n"You will need it."' in chat.text
    assert "YOUR HAND" not in chat and "Good luck" not in turn


def test_a_reply_to_chat_can_play_a_turn(dunes):
    dunes.reply("Bob", "say Your move.")
    dunes.reply("Ann", dunes.hint())
    assert dunes.turn() == 1


@pytest.mark.parametrize(("opening", "cy_hears"), [("say Hello", True), ("tell ann Hello", False)])
def test_prose_in_reply_to_chat_goes_back_the_same_way_on_yes(club, opening, cy_hears):
    club.new(players="Ann Bob Cy")
    club.reply("Bob", opening)
    club.reply("Ann", "Nice to hear from you")
    assert "Nice to hear" not in club.last("Bob")
    club.reply("Ann", "yes")
    assert "Nice to hear" in club.last("Bob")
    assert ("Nice to hear" in club.last("Cy")) == cy_hears


def test_tell_reaches_one_player_and_no_spectator(club):
    club.new(players="Ann Bob Cy")
    club.confirmed("Eve", "watch dunes")
    assert 'You told Cy: "Block Bob"' in club.reply("Ann", "tell Cy: Block Bob")
    assert club.last("Cy").subject == "[dunes] Message from Ann, to you alone"
    assert not any("Block" in mail for mail in club.mails("Bob") + club.mails("Eve"))
    assert "Block" not in club.file().read_text()


def test_tell_to_a_name_that_nobody_has_lists_the_players(club):
    club.new(players="Ann Bob Cy")
    answer = club.reply("Ann", "tell Zed hi")
    assert 'There is no player "Zed"' in answer and "Bob, Cy" in answer


def test_chat_reaches_those_who_have_taken_their_seat_in_an_open_game(club):
    for name in ("ann", "bob", "cy"):
        club.gm(f"invite {name}@rig.test")
    club.reply("Ann", "create desert open bob@rig.test cy@rig.test")
    club.reply("Bob", "yes")
    club.reply("Ann", "say We only lack Cy.")
    assert club.last("Bob").subject == "[open] Message from Ann"
    assert "invites you" in club.last("Cy")


def test_chat_beside_a_turn_draws_one_hint_for_good(dunes):
    dunes.reply("Ann", "set confirm off")
    hints = []
    for _ in range(2):
        receipt = dunes.reply(
            "Ann", f"{dunes.hint()}\n\nThe weather here has been dreadful all week."
        )
        hints.append("was not passed on" in receipt)
        dunes.play(1)
    assert hints == [True, False]


@pytest.mark.parametrize("typed", ["gm There is a bug.", "Dear GM,\n\nThere is a bug."])
def test_the_gm_gets_a_message_and_the_answer_is_relayed_back(dunes, typed):
    assert "has gone to the game master" in dunes.reply("Ann", typed)
    assert "Ann <ann@rig.test> writes to you about dunes" in dunes.last("gm")
    assert "There is a bug." in dunes.last("gm")
    dunes.reply("gm", "Sorry about that.\n\nPause for a day, and I will look.")
    answer = dunes.last("Ann")
    assert answer.subject == "[pbem] From the GM"
    assert "Sorry about that." in answer and "Pause for a day" in answer
    assert b"gm@rig.test" not in answer.raw
    dunes.reply("Ann", "Thank you, it works now.")
    assert "it works now" in dunes.last("gm")


def test_a_forged_answer_from_the_gm_reaches_nobody(dunes):
    before = len(dunes.mails("Ann"))
    assert "Please confirm" in dunes.write("gm", "answer ann@rig.test You must resign")
    assert len(dunes.mails("Ann")) == before


@pytest.mark.parametrize("typed", ["Can I join?", "Ich würde gern mitspielen.", "create desert"])
def test_the_gms_yes_admits_a_stranger_who_asked(club, typed):
    assert "has gone to the game master" in club.write(
        "Zed", typed, From="Zed Smith <zed@rig.test>"
    )
    assert "Zed Smith <zed@rig.test> is no member" in club.last("gm")
    club.reply("gm", "yes")
    assert "You have a seat in open" in club.reply("Zed", "create desert open")


def test_the_gms_no_is_passed_on_and_admits_nobody(club):
    club.write("Zed", "Can I join?")
    club.reply("gm", "No, sorry.")
    assert "No, sorry." in club.last("Zed")
    assert "Only those whom a GM has invited" in club.reply("Zed", "create desert open")


def test_spam_is_not_passed_to_the_gm(club):
    club.write("Zed", "Buy our pills today")
    assert club.mails("gm") == []


def test_strangers_cannot_flood_the_gm_or_use_up_a_players_share(dunes):
    for number in range(30):
        dunes.deliver(typed_mail(f"zed{number // 3}", "gm Hello"))
    dunes.tick()
    assert len(dunes.mails("gm")) == 10
    assert "again tomorrow" in dunes.write("Eve", "gm Hello")
    dunes.reply("Ann", "gm Hello")
    assert len(dunes.mails("gm")) == 11


def test_a_server_without_a_gm_says_so(dunes):
    dunes.configure(gms=[])
    assert "No GM of this server can be reached" in dunes.reply("Ann", "gm Hello")


def test_an_invitation_gives_terms_players_and_how_to_decline(dunes):
    terms = "deadline=1h on_timeout=forfeit modules=all"
    dunes.reply("Ann", f"create desert quick bob@rig.test {terms}")
    invitation = dunes.last("Bob")
    for words in (
        "Ann invites you",
        "Players: Ann, Bob.",
        "1 hour",
        "you lose on time",
        "modules=all",
    ):
        assert words in invitation
    assert '"no" to decline' in invitation and "THE AIM OF THE GAME" in invitation


def test_a_first_mail_teaches_and_later_ones_do_not(dunes):
    first = dunes.last("Bob")
    assert first.subject == "[dunes] Welcome to Through the Desert"
    for words in (
        "(GM) has given you a seat",
        "Players: Ann, Bob.",
        "3 days",
        "THE AIM",
        '"resign"',
    ):
        assert words in first
    dunes.play(1)
    assert "THE AIM" not in dunes.last("Bob")


def test_a_substitute_is_welcomed(dunes):
    dunes.gm("replace dunes Ann 'Cy <cy@rig.test>'")
    for words in (
        "given you the seat of Ann",
        "Players: Cy, Bob.",
        "3 days",
        "THE AIM",
        '"resign"',
    ):
        assert words in dunes.last("Cy")
