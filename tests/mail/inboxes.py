"""Reading an inbox in which no mail is old."""

from pbem.mail.transport.base import Cutoff

NOTHING_IS_OLD = Cutoff(0, lambda *_: False)


def batches_of(inbox, on_filed=lambda _: None):
    return inbox.batches(NOTHING_IS_OLD, on_filed)


def waiting_in(inbox):
    return inbox.census(NOTHING_IS_OLD).waiting
