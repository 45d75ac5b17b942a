import base64

import pytest

from tests.forms import AUTOMATIC
from tests.mail.samples import ORIGINAL, alternatives, mail, multipart, part, read

DAEMON = "Mail System <MAILER-DAEMON@rig.test>"
RETURNED = "\n\nReceived: by x\nMessage-ID:\n <turn.1@rig.test>\n\nDo not delay your move.\n"


@pytest.mark.parametrize("name", sorted(AUTOMATIC.keys() - {"list_mail"}))
def test_a_robot_gives_no_reading(name):
    incoming = read(AUTOMATIC[name](ORIGINAL))
    assert incoming.robot
    assert alternatives(incoming) == []
    assert (incoming.bounce is not None) == (name in ("bounce_dsn", "delay_warning"))


@pytest.mark.parametrize(
    "fields",
    [
        {"Auto_Submitted": "Auto-Generated (rule)"},
        {"Return_Path": "< >"},
        {"From": "MAILER-DAEMON"},
        {"From": "Mail System <>"},
        {"From": "judge+abc@rig.test"},
        *({"Precedence": word} for word in ("Bulk", "junk", "auto_reply")),
        {"X_Pbem": "1"},
        {"X_Autoreply": "yes"},
        {"X_Autorespond": ""},
        {"Subject": "Automatic reply: [g1] Your turn"},
        {"Subject": "[EXTERNAL] Automatische Antwort: [g1] Your turn"},
        {"Subject": "[Auto-Reply] Re: [g1] Your turn"},
        {"Subject": "=?utf-8?q?R=C3=A9ponse_automatique?= : [g1] Your turn"},
        {"Subject": "On vacation Re: [g1] Your turn"},
        {"Subject": "Out of the office until Monday"},
        {"Subject": "Ann Doe is out of the office."},
    ],
    ids=ascii,
)
def test_one_mark_makes_a_robot_but_no_bounce(fields):
    incoming = read(mail("I am away.", **fields))
    assert incoming.robot
    assert incoming.bounce is None


@pytest.mark.parametrize(
    "fields",
    [
        {"Auto_Submitted": "No (typed)"},
        {"X_Auto_Response_Suppress": "All"},
        {"Precedence": "normal"},
        {"From": "Postmaster <ann@rig.test>"},
        {"From": "bruno.reply@rig.test"},
        {"Subject": "vacation"},
        {"Subject": "Re: [vacation] Your turn"},
        {"Subject": "Re: [out-of-office] Your turn"},
        {"Subject": "[autoreply] Your turn"},
        {"Subject": "RE: [EXTERNAL] [g1] Out of Office: has moved"},
        {"Subject": "AW: [g1] Automatic reply [bot] has moved"},
        {"Subject": "My turn, as I will be out of office"},
    ],
    ids=ascii,
)
def test_a_person_may_have(fields):
    incoming = read(mail("roll", **fields))
    assert (incoming.robot, incoming.doubt) == (None, None)


DOUBTFUL = [
    {"List_Id": "<club.rig.test>"},
    {"Precedence": "list"},
    {"X_MS_Exchange_Inbox_Rules_Loop": "ann@rig.test"},
    {"From": "postmaster@rig.test"},
    {"From": "shop-no_reply@rig.test"},
    {"From": "DoNotReply@rig.test"},
]


@pytest.mark.parametrize("fields", DOUBTFUL, ids=ascii)
def test_a_mark_that_people_have_too_is_a_doubt_and_the_mail_is_read(fields):
    incoming = read(mail("roll", **fields))
    assert incoming.doubt
    assert incoming.robot is None
    assert [line.text for line in incoming.typed()] == ["roll"]


@pytest.mark.parametrize("fields", DOUBTFUL, ids=ascii)
def test_a_sure_mark_outweighs_a_doubt(fields):
    incoming = read(mail("roll", Auto_Submitted="auto-replied", **fields))
    assert incoming.robot
    assert (incoming.doubt, incoming.typed(), incoming.elsewhere()) == (None, [], [])


def test_a_post_to_a_list_is_a_doubt():
    incoming = read(AUTOMATIC["list_mail"](ORIGINAL))
    assert (incoming.robot, incoming.doubt) == (None, "it has the header List-Id")


def report(action, returned):
    status = f"Action: {action}\nStatus: 5.1.1\nDiagnostic-Code: smtp; 550 No such\n user\n"
    parts = (part("Sorry."), part(status, "message/delivery-status"), returned)
    return read(multipart("report", *parts, From=DAEMON, In_Reply_To="<own@rig.test>"))


def test_a_failure_report_gives_the_reason_and_every_id():
    head = base64.b64encode(b"Message-Id: <new@provider>\nReferences: <a@b>\n <c@d>\n").decode()
    returned = part(head, "text/rfc822-headers", "Content-Transfer-Encoding: base64")
    bounce = report("failed", returned).bounce
    assert bounce.message_ids == ["new@provider", "a@b", "c@d", "own@rig.test"]
    assert bounce.reason == "550 No such user"


@pytest.mark.parametrize("action", ["delivered", "relayed"])
def test_other_reports_are_no_bounce(action):
    assert report(action, part(RETURNED, "message/rfc822")).bounce is None


def test_a_bounce_in_prose_is_known_whatever_the_returned_mail_says():
    body = "I was not able to deliver it.\nann@rig.test: 550 User unknown" + RETURNED
    bounce = read(mail(body, From=DAEMON, Subject="Returned mail: [delay] Your turn")).bounce
    assert (bounce.message_ids, bounce.reason) == (["turn.1@rig.test"], "550 User unknown")


def test_a_delay_blames_nobody_whatever_its_reason():
    bounce = report("delayed", part(RETURNED, "message/rfc822")).bounce
    assert (bounce.is_delay, bounce.kind, bounce.reason) == (True, "passing", "550 No such user")
    assert not report("failed", part(RETURNED, "message/rfc822")).bounce.is_delay


def test_a_delay_in_prose_is_known_unless_an_away_message_speaks_of_it():
    body = "It could not be delivered yet. We will keep trying." + RETURNED
    bounce = read(mail(body, From=DAEMON, Subject="Undelivered mail")).bounce
    assert (bounce.is_delay, bounce.message_ids) == (True, ["turn.1@rig.test"])
    away = read(mail("I am away, so expect a delay.", Auto_Submitted="auto-replied"))
    assert away.robot and away.bounce is None


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("[like]  Ann reacted to your message:\n________________________________", "plain"),
        ("[heart]\tSmith, Ann (Sales) reacted to your message:", "plain"),
        ("[like] Ann hat auf Ihre Nachricht reagiert:", "plain"),
        (
            "[https://outlook.rig.test/assets/reaction/like.png]\nAnn reacted to your message:",
            "plain",
        ),
        ("<table><tr><td><img alt=like><td><b>Ann</b> reacted to your message:</table>", "html"),
        ("👍\n\nAnn reacted via Gmail", "plain"),
    ],
    ids=ascii,
)
def test_a_reaction_is_a_robot(body, kind):
    assert read(mail(body, f"text/{kind}; charset=utf-8")).robot == "it is a reaction"


@pytest.mark.parametrize(
    "body",
    [
        "roll\nBob reacted to your message",
        "say Ann reacted to your message",
        "roll\n\n> [like] Ann reacted to your message:",
        "roll\n[like] Bob reacted to your message:",
        "Ich bin nächste Woche im Urlaub.\nwürfeln",
    ],
)
def test_a_person_may_speak_of_reactions_and_holidays(body):
    assert read(mail(body)).robot is None


@pytest.mark.parametrize(
    ("subject", "body"),
    [
        ("Re: [g1] Your turn", "Your mail could not be delivered.\nroll"),
        ("Re: [g1] Your turn", "roll\n550 5.1.1 No such person"),
        ("Undeliverable: [g1] Your turn", "roll"),
    ],
)
def test_a_postmaster_who_speaks_of_delivery_is_a_robot(subject, body):
    assert read(mail(body, From="postmaster@rig.test", Subject=subject)).robot
