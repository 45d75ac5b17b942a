"""pbem destroys only what it made: the mailbox also holds mail that is a person's own."""

from pbem.text.times import DAY, seconds, span
from tests.simulator.ledger import Breach

_TOUCHED = "foreign mail was touched"


def check_mailbox(world):
    provider = world.provider
    for stored in provider.foreign:
        if stored not in provider.old or stored.letter.fetched:
            raise Breach(_TOUCHED, f"{stored.letter} long before the server, and that was taken")
        for mail, _ in provider.attempts:
            if stored.letter.id in mail.refers_to:
                raise Breach(_TOUCHED, f"{stored.letter} long before the server, and got {mail}")
    for stored in provider.old:
        if provider.first_read and stored.arrived >= provider.first_read - DAY:
            raise Breach("new mail was left as old", str(stored.letter or "a bounce"))
    while provider.deleted:
        kept = provider.deleted.pop()
        if kept.is_foreign:
            raise Breach(_TOUCHED, "a mail that a person put in Processed was deleted")
        if (age := world.now - kept.since) < seconds(world.settings["retention"]):
            raise Breach("mail was deleted early", f"it had been stored for {span(age)}")
        world.ledger.counts["mails cleared"] += 1
