"""Turns by mail, and who is believed."""

import hashlib
import logging

import pytest

from tests.club import JUDGE, address, typed_mail


def test_a_turn_sends_each_player_one_mail(club):
    club.new(players="Ann bot Cy")
    turn = club.hint()
    receipt = club.reply("Ann", turn)
    assert f"Turn 1, Ann: {turn}" in receipt and "Turn 2, Bot:" in receipt
    assert "It is Cy's turn." in receipt
    assert [m.subject for m in club.mails("Cy")] == [
        "[dunes] Welcome to Through the Desert",
        "[dunes] Your turn (3)",
    ]
    assert club.last("Cy").text.splitlines()[2] == "It is your turn, Cy."


def test_the_example_in_every_mail_is_legal(dunes):
    for turn in range(14):
        mover = dunes.mover()
        dunes.reply(mover, dunes.last(mover).example)
        assert dunes.turn() == turn + 1


def test_news_starts_at_the_players_own_last_turn(dunes):
    dunes.play(4)
    mail = dunes.last("Ann")
    assert "Turn 3, Ann" in mail and "Turn 4, Bob" in mail and "Turn 2," not in mail


def test_an_illegal_turn_changes_nothing_and_only_its_sender_hears(dunes):
    first, before = dunes.last("Ann"), dunes.file().read_bytes()
    answer = dunes.reply("Ann", "red z9")
    assert "Nothing was played" in answer and "off the board" in answer and "could go to" in answer
    assert "YOUR HAND" in answer and "dunes" in answer.subject
    assert len(dunes.mails("Bob")) == 1 and dunes.file().read_bytes() == before
    dunes.reply("Ann", dunes.hint(), first)
    assert dunes.turn() == 1


def test_an_incomplete_turn_is_refused_whole(dunes):
    dunes.skip(11)
    answer = dunes.reply("Bob", dunes.hint().split(",")[0])
    assert "This turn takes 2 camels" in answer and dunes.turn() == 11


def test_a_typo_beside_an_exact_order_is_asked_about(dunes):
    dunes.skip(11)
    first, second = dunes.hint().split(", ")
    answer = dunes.reply("Bob", f"{first}\n{second[0]}{second}")
    assert f'"{first}, {second}"' in answer and dunes.turn() == 11
    dunes.reply("Bob", "yes")
    assert dunes.turn() == 12


@pytest.mark.parametrize(
    "prose",
    [
        "Help me understand this",
        "Stop by tomorrow!",
        "Yes!",
        "Move on, Bob.",
        "Drew",
        "Room B12",
        "Set up a call?",
    ],
)
def test_prose_beside_a_turn_costs_one_yes(dunes, prose):
    dunes.reply("Ann", f"{prose}\n{dunes.hint()}\n\n{prose}")
    assert dunes.turn() == 0
    receipt = dunes.reply("Ann", "yes")
    assert dunes.turn() == 1 and "Not done" not in receipt


def test_the_end_of_a_wrapped_sentence_is_no_order(club):
    club.new("timbuktu")
    club.reply(
        club.mover(), "Looking at where we both stand now, I think this will end in a\ndraw."
    )
    assert club.turn() == 0


def test_a_turn_out_of_turn_is_refused(dunes):
    assert "It is Ann's turn" in dunes.reply("Bob", dunes.hint())
    assert dunes.turn() == 0


def test_a_duplicate_is_played_once_and_not_answered(club):
    club.new("timbuktu", players="Ann bot")
    raw = typed_mail("Ann", "roll stay", club.last("Ann"))
    club.post(raw, "Ann")
    turn = club.turn()
    assert club.post(b"Received: by another route\r\n" + raw, "Ann") is None
    assert club.turn() == turn


def test_a_spent_token_plays_nothing_but_still_gets_the_board(club):
    club.new("timbuktu", players="Ann bot")
    old = club.last("Ann")
    club.reply("Ann", "roll stay", old)
    turn = club.turn()
    answer = club.reply("Ann", "draw", old)
    assert "before your last turn" in answer and "YOUR HAND" in answer and club.turn() == turn
    assert "YOUR HAND" in club.reply("Ann", "board", old)
    club.reply("Ann", "draw", answer)
    assert club.turn() > turn


def test_any_mail_since_ones_last_turn_can_be_answered(club):
    club.new(players="Ann Bob Cy")
    club.play(1)
    receipt = club.last("Ann")
    club.play(2)
    club.reply("Ann", club.hint(), receipt)
    assert club.turn() == 4


@pytest.mark.parametrize("headers", [{"To": JUDGE}, {"In_Reply_To": None}])
def test_either_carrier_of_the_token_is_enough(dunes, headers):
    dunes.reply("Ann", dunes.hint(), **headers)
    assert dunes.turn() == 1


def test_without_plus_addressing_the_token_is_in_the_subject(club):
    club.configure(plus_addressing=False)
    club.new()
    assert club.last("Ann").reply_to == JUDGE
    club.reply("Ann", club.hint(), In_Reply_To=None)
    assert club.turn() == 1


def test_a_forged_turn_waits_for_the_players_yes(dunes):
    quoted = f"{dunes.hint()}\n\n> {dunes.last('Ann').reply_to} {dunes.last('Ann').id}"
    question = dunes.write("Ann", quoted, Reply_To="forger@rig.test")
    assert "Please confirm" in question and dunes.turn() == 0 and not dunes.mails("forger")
    assert "still open" in dunes.write("Ann", "yes") and dunes.turn() == 0
    dunes.reply("Ann", "Yes.", question)
    assert dunes.turn() == 1


def test_a_confirmation_is_used_once_and_only_for_its_own_turn(club):
    club.new("timbuktu", players="Ann bot")
    first, second = club.write("Ann", "draw"), club.write("Ann", "draw")
    club.reply("Ann", "yes", first)
    turn = club.turn()
    assert "no open question" in club.reply("Ann", "yes", first)
    assert "has lapsed" in club.reply("Ann", "yes", second)
    assert club.turn() == turn


def test_a_yes_covers_nothing_typed_beside_it(dunes):
    answer = dunes.reply("Ann", "yes\nresign", dunes.write("Ann", "nudge\nset zone Berlin"))
    assert "Europe/Berlin" in answer and "Please confirm" in answer
    assert not dunes.show()["over"]


def test_a_forwarded_mail_plays_nothing_until_the_alias_is_allowed(dunes):
    mail, turn = dunes.last("Ann"), dunes.hint()
    assert "has been asked" in dunes.reply("ann@work.test", turn, mail)
    notice = dunes.last("Ann")
    assert "came from ann@work.test" in notice and dunes.turn() == 0
    dunes.reply("ann@work.test", "yes", mail)
    dunes.reply("ann@work.test", turn, mail)
    assert dunes.turn() == 0
    dunes.reply("ann@work.test", "yes", notice)
    assert dunes.reply("ann@work.test", turn, mail) is None
    assert dunes.turn() == 1


def test_a_rival_with_a_forwarded_mail_gets_nothing(dunes):
    assert dunes.reply("Bob", "board", dunes.last("Ann")) is None
    assert "came from bob@rig.test" in dunes.last("Ann") and '"yes"' not in dunes.last("Ann")


def test_addresses_match_in_any_letter_case(dunes):
    mail = dunes.last("Ann")
    dunes.post(typed_mail("ANN@Rig.Test", dunes.hint(), mail, To=mail.reply_to.upper()), "Ann")
    assert dunes.turn() == 1


def test_a_stranger_gets_a_welcome_and_few_answers_that_never_repeat_their_text(club):
    texts = ["buy pills", "rules pills", "join pills", "watch pills", "halp pills", "help"] * 2
    answers = [club.write("Eve", text, subject="pills") for text in texts]
    assert "Welcome." in answers[0]
    assert len(club.mails("Eve")) == 4
    assert not any(b"pills" in mail.raw for mail in club.mails("Eve"))


def test_an_unmarked_robot_runs_out_of_answers_but_turns_still_play(dunes):
    answers = [dunes.reply("Ann", "Thank you for your mail.") for _ in range(7)]
    assert [bool(answer) for answer in answers] == [True] * 5 + [False] * 2
    assert "Turn 1, Ann" in dunes.reply("Ann", dunes.hint())


def test_past_the_cap_a_turn_is_still_played_and_a_forger_cannot_use_it_up(dunes):
    dunes.configure(limits={"answers_per_hour": 2})
    assert [bool(dunes.write("Ann", "board")) for _ in range(3)] == [True, True, False]
    assert [bool(dunes.reply("Ann", "board")) for _ in range(3)] == [True, True, False]
    assert "Turn 1, Ann" in dunes.reply("Ann", dunes.hint())
    dunes.wait("61m")
    assert dunes.reply("Ann", "board")


def test_an_unknown_command_gets_the_nearest_match(dunes):
    assert 'Did you mean this? "history"' in dunes.reply("Ann", "histroy")
    assert "No turn has been played yet." in dunes.reply("Ann", "yes")


def test_a_roll_depends_on_the_mail_that_ordered_it(club):
    rolls = set()
    for name in "abcdef":
        club.new("timbuktu", name)
        mover = club.mover(name)
        club.reply(mover, "roll stay", club.last(mover, name))
        rolls.add(tuple(club.show(name)["log"][0]["dice"]))
    assert len(rolls) > 1
    assert "6 of 6 games verified" in club.ok("verify")


def test_a_drawn_card_is_told_only_to_its_owner(club):
    club.new("timbuktu")
    mover = club.mover()
    other = "Bob" if mover == "Ann" else "Ann"
    assert "Drew a" in club.reply(mover, "draw")
    assert "Drew a" not in club.last(other) and "Drew a" not in club.reply(other, "history")
    assert "drew" in club.show(more=f"--as {mover}")["log"][0]
    assert "drew" not in club.show(more=f"--as {other}")["log"][0]
    assert club.show()["hands"] == {} and set(club.show(more="--all")["hands"]) == {"Ann", "Bob"}


def test_the_seed_is_promised_first_and_shown_last_with_a_file_to_check(club, tmp_path):
    club.gm("new timbuktu race --player ann@rig.test --player bot")
    club.play(200, "race")
    first, *_, last = club.mails("Ann")
    seed = last.text.split("roll was:\n")[1].split()[0]
    assert hashlib.sha256(seed.encode()).hexdigest() in first
    assert not any(seed.encode() in mail.raw for mail in club.mails("Ann")[:-1])
    record = last.file("application/yaml")
    assert b"@" not in record
    club.config.unlink()
    (tmp_path / "race.yaml").write_bytes(record)
    assert "race verified" in club.ok(f"verify {tmp_path}/race.yaml")


def test_logs_have_a_line_for_each_mail_and_no_token(club, caplog):
    club.configure(plus_addressing=False)
    club.new()
    token = club.last("Ann").subject[-17:-1]
    club.deliver(typed_mail("Ann", club.hint(), club.last("Ann")))
    club.ok("-v tick")
    lines = [record.getMessage() for record in caplog.records if record.levelno == logging.INFO]
    assert [line.split()[0] for line in lines] == ["in", "out", "out"]
    assert f"from {address('Ann')}: played" in lines[0]
    assert token not in caplog.text + club.ok("trace ann@rig.test")
