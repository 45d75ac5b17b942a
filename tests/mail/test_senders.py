"""Who sent a mail, whether the provider believes it, and where it may carry a token."""

import re
from itertools import product

import pytest

from pbem.cli.presets import PRESETS
from pbem.mail.addresses import same_person
from pbem.mail.read.incoming import read_mail
from pbem.mail.read.recipients import token_places
from tests.club import typed_mail
from tests.mail.samples import OWN, mail, read


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("annsmith@gmail.com", "ann.smith@gmail.com"),
        ("annsmith@gmail.com", "Ann.Smith+games@GoogleMail.com"),
        ("ann@icloud.com", "ann@me.com"),
        ("ann@mac.com", "ann+x@me.com"),
        ("ann@rig.test", "ann+games+more@rig.test"),
    ],
)
def test_spellings_of_one_mailbox_are_the_same_person(one, other):
    assert same_person(one, other) and same_person(other, one)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("annsmith@rig.test", "ann.smith@rig.test"),
        ("annsmith@icloud.com", "ann.smith@me.com"),
        ("ann@gmail.com", "ann@icloud.com"),
        ("ann@gmail.com", "ann@gmail.com.rig.test"),
        ("ann@rig.test", "bob+ann@rig.test"),
        ("+ann@rig.test", "+bob@rig.test"),
    ],
)
def test_other_mailboxes_are_other_people(one, other):
    assert not same_person(one, other)


@pytest.mark.parametrize(
    ("field", "name"),
    [
        ("Ann Smith [ann@rig.test]", ""),
        ("Ann Smith [mailto:ann@rig.test]", ""),
        ("ann@rig.test (Ann)", "Ann"),
    ],
)
def test_a_from_without_brackets_names_its_sender(field, name):
    incoming = read(mail("roll", From=field))
    assert (incoming.sender, incoming.sender_name, incoming.robot) == ("ann@rig.test", name, None)


@pytest.mark.parametrize("field", ["bob@rig.test ann@rig.test", "Ann Smith ann@rig.test"])
def test_a_malformed_from_names_nobody(field):
    assert read(mail("roll", From=field)).sender is None


def test_a_reply_whose_sender_cannot_be_read_is_set_aside_for_the_gm(dunes):
    raw = typed_mail("Ann", dunes.hint(), dunes.last("Ann"))
    dunes.post(re.sub(rb"(?m)^From: .*", b"From: Ann Smith ann@rig.test", raw), "Ann")
    assert "names no single address" in dunes.last("gm")
    assert dunes.turn() == 0


GOOGLE = "mx.google.com"
MICROSOFT = "spf=pass (sender IP is 192.0.2.1) smtp.mailfrom=x.test; dkim=none (not signed)\n "


def is_forged(setting, *results):
    head = "".join(f"Authentication-Results: {each}\n" for each in results)
    return read_mail(head.encode() + mail("roll"), OWN, setting).fails_dmarc


@pytest.mark.parametrize(
    ("setting", "results", "fails"),
    [
        (GOOGLE, [f"{GOOGLE};\n spf=pass;\n dmarc=fail (p=NONE) header.from=rig.test"], True),
        (GOOGLE, ["MX.Google.com 1; DMARC / 1 = Fail"], True),
        (GOOGLE, [f'"{GOOGLE}" (ours); dmarc=fail'], True),
        (GOOGLE, [f"{GOOGLE}; dmarc=fail", f"{GOOGLE}; dmarc=pass"], True),
        (GOOGLE, [f"{GOOGLE}; dmarc=pass", f"{GOOGLE}; dmarc=fail"], False),
        (GOOGLE, [f"{GOOGLE}; spf=pass", f"{GOOGLE}; dmarc=fail"], True),
        (GOOGLE, ["other.test; dmarc=pass", f"{GOOGLE}; dmarc=fail"], True),
        (GOOGLE, [f"{GOOGLE}.other.test; dmarc=fail"], False),
        (GOOGLE, [f"{GOOGLE}; arc=pass (i=1 (a); dmarc=pass); dmarc=fail"], True),
        (GOOGLE, [f'{GOOGLE}; spf=pass smtp.mailfrom="a(;dmarc=pass"@x.test; dmarc=fail'], True),
        (GOOGLE, [f"{GOOGLE}; dmarc=none"], False),
        (GOOGLE, [f"{GOOGLE}; dmarc=temperror"], False),
        (GOOGLE, ["dmarc=fail"], False),
        (GOOGLE, [""], False),
        (GOOGLE, [], False),
        (None, [f"{GOOGLE}; dmarc=fail"], False),
        ("*.messagingengine.com", ["phl-mx-03.messagingengine.com; dmarc=fail"], True),
        ("dmarc.icloud.com", ["bimi.icloud.com; bimi=none", "dmarc.icloud.com; dmarc=fail"], True),
        ("outlook", [f"{MICROSOFT}header.d=none;dmarc=fail action=none;compauth=fail"], True),
        ("outlook", [f"{MICROSOFT};dmarc=bestguesspass action=none", "dmarc=fail"], False),
        ("outlook", [MICROSOFT + "header.d=none", "dmarc=fail"], False),
    ],
)
def test_only_the_first_dmarc_result_of_our_provider_counts(setting, results, fails):
    assert is_forged(setting, *results) is fails


# How each provider's header begins, and the ids that older settings hold for it.
OPENINGS = {
    "gmail": (["mx.google.com;"], []),
    "fastmail": (["mx4.messagingengine.com;"], []),
    "icloud": (["dmarc.icloud.com;"], []),
    "gmx": (["gmx.net;"], []),
    "microsoft": (["mx.microsoft.com 1;", "mx.microsoft.com;", MICROSOFT + ";"], ["outlook"]),
    "yahoo": (
        ["mta.yahoo.com;", "mta.yahoo.com 1 ;", "atlas207.free.mail.gq1.yahoo.com from=rig.test;"],
        ["atlas*.yahoo.com", "atlas207.free.mail.gq1.yahoo.com"],
    ),
}


@pytest.mark.parametrize("provider", OPENINGS)
def test_a_providers_verdict_counts_under_each_of_its_ids_and_nothing_below_it(provider):
    openings, older = OPENINGS[provider]
    others = [each for name, (ids, _) in OPENINGS.items() if name != provider for each in ids]
    for setting in (PRESETS[provider].authserv_id, *older):
        for ours, below in product(openings, repeat=2):
            assert is_forged(setting, f"{ours} dmarc=fail(p=REJECT)", f"{below} dmarc=pass")
            assert not is_forged(setting, f"{ours} dmarc=pass", f"{below} dmarc=fail")
        assert not any(is_forged(setting, f"{other} dmarc=fail") for other in others)


def test_a_header_under_the_providers_other_id_is_not_the_rest_of_its_verdict():
    ours = "mta.yahoo.com; spf=none"
    assert is_forged("mta.yahoo.com", ours, "atlas.yahoo.com; dmarc=pass", f"{ours}; dmarc=fail")
    assert not is_forged("outlook", "mx.microsoft.com 1; spf=none", "dmarc=fail")


def test_every_place_of_a_token_is_known_from_the_headers_alone():
    head = mail(
        To="bob+no@rig.test, Judge <judge+One@rig.test>",
        Delivered_To="judge+two@rig.test",
        In_Reply_To="<three@relay.test>",
        References="<five@rig.test>\n <four@rig.test> <three@relay.test>",
        Subject="=?utf-8?q?Re:_=5Bg1=5D_six?=",
    )
    assert token_places(head.rstrip(), OWN) == [
        "one",
        "two",
        "three@relay.test",
        "four@rig.test",
        "five@rig.test",
        "Re: [g1] six",
    ]


def test_the_body_is_no_place_for_a_token():
    assert token_places(mail("To: judge+one@rig.test\nReferences: <two@rig.test>"), OWN) == []


@pytest.mark.parametrize("count", [30, 20_000])
def test_the_newest_references_are_kept_however_long_the_thread(count):
    incoming = read(mail("roll", References="\n ".join(f"<{n}@rig.test>" for n in range(count))))
    assert incoming.references == [f"{count - n}@rig.test" for n in range(1, 21)]
    assert (incoming.replies_to, incoming.fault) == ([f"{count - 1}@rig.test"], None)
