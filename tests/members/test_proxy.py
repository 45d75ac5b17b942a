"""`as`: the GM gives a command for a member."""

import pytest


def test_a_language_and_a_vacation_are_set_and_the_member_is_told(dunes):
    dunes.confirmed("gm", "as Ann vacation 7d")
    assert 'for you: "vacation 7d"' in dunes.last("Ann", "pbem")
    assert '"vacation"' in dunes.ok("list --json")
    assert "Deutsch" in dunes.run("as Ann set language de").err
    dunes.tick()
    assert "Die Spielleitung hat diesen Befehl für dich gegeben" in dunes.last("Ann")


@pytest.mark.parametrize(
    "line",
    [
        "Ann resign",
        "Ann red f7",
        "Ann set address gm2@rig.test",
        "Ann set alias gm2@rig.test",
        "Ann set confirm off",
        "Ann vacation 99d",
        "zed@rig.test vacation 2d",
    ],
)
def test_anything_else_is_refused(dunes, line):
    before = dunes.mails("Ann")
    assert dunes.run(f"as {line}").status
    dunes.tick()
    assert dunes.mails("Ann") == before
