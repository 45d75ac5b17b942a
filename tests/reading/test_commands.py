"""Commands in a mail, and as a question stores them."""

import pytest

from pbem.commands.grammar import quote_if_command, read_stored
from tests.reading.replies import outcome, reading, reply, turn_in

DOCUMENTED = [
    ("board", "board", {"name": None}),
    ("History dunes", "history", {"name": "dunes"}),
    ("preview red f7, blue g8", "preview", {"text": "red f7, blue g8"}),
    ("queue r f7 or red g9", "queue", {"text": "r f7 or red g9"}),
    ("queue clear", "queue", {"text": "clear"}),
    ("Say Well played!", "say", {"text": "Well played!"}),
    ("undo", "undo", {"text": ""}),
    ("nudge", "nudge", {}),
    ("Resign.", "resign", {}),
    ("rematch", "rematch", {}),
    ("games", "games", {"text": ""}),
    ("rules timbuktu", "rules", {"text": "timbuktu"}),
    ("create desert Dunes bob@example.org", "create", {"text": "desert Dunes bob@example.org"}),
    ("join dunes", "join", {"name": "dunes"}),
    ("unwatch dunes", "leave", {"name": "dunes"}),
    ("set name Annie Ö.", "set", {"text": "name Annie Ö"}),
    ("set language de", "set", {"text": "language de"}),
    ("vacation 7d", "vacation", {"text": "7d"}),
    ("unsubscribe", "stop", {}),
    ("start", "start", {}),
    ("help please", "help", {"text": ""}),
    ("tell Bob you are next", "tell", {"text": "Bob you are next"}),
    ("gm: The map is wrong.", "gm", {"text": "The map is wrong."}),
    ("extend dunes 2d", "extend", {"name": "dunes", "duration": "2d"}),
    ("undo pls", "undo", {"text": ""}),
    ("Hilfe", "help", {"text": ""}),
    ("brett bitte", "board", {"name": None}),
    ("Regeln timbuktu", "rules", {"text": "timbuktu"}),
    ("sag Viel Glück!", "say", {"text": "Viel Glück!"}),
    ("aufgeben", "resign", {}),
    ("Urlaub 7 Tage", "vacation", {"text": "7 days"}),
    ("queue rot f7 und blau g9 oder grün k3", "queue", {"text": "red f7, blue g9 or green k3"}),
    ("Vorschau Rot auf f sieben", "preview", {"text": "red f7"}),
    ("say One.\nTwo.\n\nThree.\n\nCheers,\nAnn", "say", {"text": "One.\nTwo.\n\nThree."}),
    ("say:\nHello all", "say", {"text": "Hello all"}),
    ("Say hi to Tom", "say", {"text": "Say hi to Tom"}),
    ("Dear GM, there is a bug", "gm", {"text": "Dear GM, there is a bug"}),
]


@pytest.mark.parametrize(("text", "name", "arguments"), DOCUMENTED)
def test_a_command_is_read_at_once_and_reads_back_when_stored(text, name, arguments):
    found = reading(text, "desert", is_gm=True)
    (command,) = found.sure
    assert (command.command.name, command.arguments) == (name, arguments)
    assert not found.doubtful and not found.misses
    assert read_stored([command.text], "desert", is_gm=True) == [command]


def test_what_the_first_release_stored_still_reads():
    lines = ["red f7, extra blue g8", "undo yes 3 1", "Say Good luck!", "set alias a@example.org"]
    assert [
        (each.command.name, each.arguments["text"]) for each in read_stored(lines, "desert", False)
    ] == [
        ("turn", "red f7\nextra blue g8"),
        ("undo", "yes 3 1"),
        ("say", "Good luck!"),
        ("set", "alias a@example.org"),
    ]
    assert read_stored(["pause dunes"], None, is_gm=False) == []


def test_commands_and_the_turn_keep_their_order():
    text = "help\nset name Ann\nsay hi\nvor 3\nboard\nqueue roll or draw\nqueue draw"
    assert outcome(text) == text.replace("vor", "forward").replace("\n", "; ")


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("histroy", "ask history"),
        ("I give up", "ask resign"),
        ("Ich gebe auf.", "ask resign"),
        ("Oops, can I take back my last move?", "ask undo"),
        ("What are the rules?", "ask rules"),
        ("Please send me the board again", "ask board"),
        ("How does this work?", "ask help"),
        ("queue foward 3", "ask queue forward 3"),
        ("join", "miss"),
        ("jion", "miss"),
        ("list", "miss"),
        ("say", "miss"),
        ("stop it you cheeky thing", ""),
        ("tell Zed hi", "tell Zed hi"),
        ("Tell me how this works", ""),
        ("Tell me about it", ""),
        ("GM Smith", ""),
        ("Board Member", ""),
        ("I will never give up", ""),
        ("If this goes on for another week I think that I may have to\nresign", ""),
    ],
)
def test_a_near_miss_of_a_command_is_asked_about_or_explained(text, result):
    assert outcome(text) == result


@pytest.mark.parametrize(
    ("text", "result"),
    [
        ("stop", "stop"),
        ("Hello,\n\nstop please\n\nThanks\nAnn\n\nSent from my iPhone", "stop"),
        ("forward 2\nBob, you keep kicking me.\nStop!", "ask forward 2"),
        ("forward 2\n\nUnsubscribe", "ask forward 2"),
        ("You keep kicking me.\nStop!", "ask Stop!"),
        ("stop\nboard", "board; ask stop"),
        ("Thanks\nAnn\nUnsubscribe", "ask stop"),
        ("Please stop sending me these mails", "ask stop"),
        ("Ich möchte keine Mails mehr", "ask stop"),
    ],
)
def test_stop_is_sure_only_as_the_whole_mail(text, result):
    assert outcome(text) == result


@pytest.mark.parametrize(
    ("subject", "body", "is_new", "result"),
    [
        ("stop", "", True, "stop"),
        ("stop", "Lovely weather here.", True, "ask stop"),
        ("stop", "", False, ""),
        ("help", "", True, "help"),
        ("resign", "", True, ""),
        ("forward 3", "", True, "ask forward 3"),
    ],
)
def test_the_subject_of_a_new_mail_may_be_its_command(subject, body, is_new, result):
    assert outcome(reply(body, subject=subject, is_new=is_new)) == result


def test_a_greeting_below_a_turn_is_not_cut_into_a_message():
    found = reading("forward 3\nSay hi to Tom")
    assert not found.sure and turn_in(found.doubtful) == "forward 3"
    assert found.remark == "Say hi to Tom"


def test_tell_takes_a_name_of_several_words():
    assert outcome("tell Mary Lou hello", players=["Mary Lou"]) == "tell Mary Lou hello"
    assert outcome("roll\n\ntell Mary Lou hello", players=["Ann"]) == "ask roll"


def test_a_line_of_ours_is_quoted_only_if_it_would_read_as_a_command():
    for line in ("red f7", "yes", "Nein", "Regeln", "pause dunes", "say hello", "stop"):
        assert quote_if_command("desert", line) == f'"{line}"'
    for line in ("Turn 1, Ann: red f7", "Board games are fun", "  .. ~1 .."):
        assert quote_if_command("desert", line) == line
