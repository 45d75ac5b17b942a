"""One classifier for SMTP replies and bounces."""

import pytest

from pbem.mail.refusals import classify
from tests.mail.samples import mail, multipart, part, read

DAEMON = "Mail System <MAILER-DAEMON@rig.test>"
RETURNED = part("To: ann@rig.test\nMessage-ID: <turn.1@rig.test>\n\nYour turn", "message/rfc822")
REFUSALS = {
    "dead": [
        "550 5.1.1 <ann@rig.test>: Recipient address rejected: User unknown",
        "550-5.1.1 The email account that you tried to reach does not exist.",
        "550 5.2.1 The email account that you tried to reach is disabled.",
        "550 5.1.10 RESOLVER.ADR.RecipientNotFound",
        "550 5.4.1 Recipient address rejected: Access denied.",
        "550 Requested action not taken: mailbox unavailable",
        "554 delivery error: dd This user doesn't have a yahoo.com account",
        "553 5.1.3 Bad address syntax",
    ],
    "passing": [
        "452 4.2.2 Mailbox full",
        "552 5.2.2 Over quota",
        "554 5.7.1 <ann@rig.test>: Relay access denied",
        "550 5.7.1 Looks like spam",
        "450 4.1.1 User unknown in the lookup table",
        "450 4.2.1 The user is receiving too many messages",
        "550 5.1.1 192.0.2.1 has sent to too many recipients",
        "550 Mailbox unavailable: your IP is on a blacklist",
        "552 5.3.4 Over the sending size limit",
        "450 4.1.1 unverified address: host mx.rig.test said: 550 daily sending limit exceeded",
        "554 Transaction failed",
        "550 Request failed; Mailbox unavailable",
        "550 Boîte inconnue",
    ],
    "account": [
        "550 5.4.5 Daily user sending limit exceeded.",
        "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException; WASCL RefuseQuota",
        "550 5.1.8 Access denied, bad outbound sender",
        "554 5.2.252 SendAsDenied",
        "550 5.7.236 Your tenant has exceeded its allowance",
        "451 4.7.1 Rate limit exceeded",
        "550 5.7.1 Your account has been disabled",
        "Message rejected. See https://support.google.com/mail/answer/69585 for more information.",
    ],
}
CASES = [(reply, kind) for kind, replies in REFUSALS.items() for reply in replies]


def report(reply, *fields):
    status = ["Final-Recipient: rfc822; ann@rig.test", "Action: failed", "Status: 5.0.0", *fields]
    status = "\n".join([*status, f"Diagnostic-Code: smtp; {reply}\n"])
    parts = (part("Sorry."), part(status, "message/delivery-status"), RETURNED)
    return read(multipart("report", *parts, From=DAEMON)).bounce


def notice(text, **fields):
    return read(multipart("mixed", part(text), RETURNED, **{"From": DAEMON, **fields})).bounce


@pytest.mark.parametrize(("reply", "kind"), CASES)
def test_a_reply_and_its_bounce_are_sorted_alike(reply, kind):
    assert classify(reply, ["ann@rig.test"]) == kind
    bounce = report(reply)
    assert (bounce.kind, bounce.recipients) == (kind, ["ann@rig.test"])


@pytest.mark.parametrize("reply", REFUSALS["account"])
def test_the_recipients_server_has_no_say_about_our_account(reply):
    assert report(reply, "Remote-MTA: dns; mx.rig.test").kind == "passing"


@pytest.mark.parametrize(
    "address",
    [
        "ratelimited@rig.test",
        "ann+refusequota@rig.test",
        "5.4.5@rig.test",
        "ann@refusequota.test",
        "spam@rig.test",
        "nxdomain@rig.test",
        "user@rig.test",
    ],
)
@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ("550 <{address}>: User unknown", "dead"),
        ("550 No route to {local} at {domain}", "passing"),
    ],
)
def test_an_address_cannot_change_the_verdict(address, reply, kind):
    local, domain = address.split("@")
    assert classify(reply.format(address=address, local=local, domain=domain), [address]) == kind


def test_gmails_limit_comes_as_a_bounce_in_prose():
    text = "You have reached a limit for sending mail. Your message was not sent."
    bounce = read(mail(text, From=DAEMON, In_Reply_To="<turn.1@rig.test>")).bounce
    assert (bounce.kind, bounce.message_ids) == ("account", ["turn.1@rig.test"])


def test_advice_around_a_reply_is_not_judged():
    text = "Undeliverable. Perhaps the address does not exist.\n\n552 5.2.2 Mailbox full\n"
    assert notice(text).kind == "passing"


@pytest.mark.parametrize(
    ("replies", "kind"),
    [
        ("552 Try another day\n550 bob@rig.test: User unknown", "passing"),
        ("5.2.1 User unknown\nbob@rig.test:\n5.2.2 Mailbox full", "dead"),
        ("550-The address that you tried\n550 does not exist", "dead"),
    ],
)
def test_a_reply_in_prose_ends_where_the_next_begins(replies, kind):
    assert notice(f"Undeliverable.\n\n{replies}\n").kind == kind


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("550 Mailbox unavailable (in reply to RCPT TO command)", "dead"),
        ("550 Mailbox unavailable (in reply to end of\n    DATA command)", "passing"),
        ("550 5.1.1 Mailbox unavailable (in reply to end of DATA command)", "dead"),
        ("SMTP error after pipelined end of data:\n550 Mailbox unavailable", "passing"),
        ("SMTP error after MAIL FROM:<judge@rig.test>:\n550 5.1.1 User unknown", "passing"),
        ("550 5.1.1 <judge@rig.test>: User unknown", "passing"),
    ],
)
def test_a_bounce_is_judged_by_the_step_and_the_address_that_were_refused(text, kind):
    assert notice(f"Undeliverable to ann@rig.test.\n\n{text}\n", To="judge@rig.test").kind == kind


def test_a_report_names_only_the_recipients_that_failed():
    status = (
        "Final-Recipient: rfc822; bob@rig.test\nAction: delayed\nStatus: 4.4.1\n\n"
        "Final-Recipient: rfc822; Ann@rig.test\nAction: failed\nStatus: 5.1.1\n"
    )
    parts = (part("Sorry."), part(status, "message/delivery-status"))
    bounce = read(multipart("report", *parts, From=DAEMON)).bounce
    assert (bounce.kind, bounce.recipients) == ("dead", ["ann@rig.test"])


def test_a_returned_mail_is_a_bounce_whoever_signs_it_but_an_away_message_is_not():
    text, fields = "It could not be delivered.", {"From": "ann@rig.test", "Return_Path": "<>"}
    assert notice(text, **fields).message_ids == ["turn.1@rig.test"]
    assert read(mail(text, **fields)).bounce is None


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        ("454 Throttling failure: Daily message quota exceeded", "account"),
        ("554 Access denied: User x is not authorized to perform ses:SendRawEmail", "account"),
        ("454 Throttling failure: Maximum sending rate exceeded", "passing"),
        ("554 Message rejected: Email address is not verified. Failed: ann@x.org", "passing"),
        ("552 Message is too long.", "passing"),
    ],
)
def test_no_refusal_of_amazon_ses_marks_a_player_as_dead(reply, kind):
    assert classify(reply, ["ann@x.org"]) == kind
