"""The promises, held against the ledger after every pass and command. Each raises `Breach`."""

from tests.simulator.checks import games, mailbox, mails, progress, tournaments


def audit(world, run, result):
    """`run` is `tick` or the name of a command."""
    progress.note_faults(world, run, result)
    mailbox.check_mailbox(world)
    games.check_changes(world, run)
    tournaments.check_tournaments(world)
    if result.status is not None:
        games.check_files(world)
    mails.check_attempts(world)
    is_whole_pass = run == "tick" and result.status is not None
    if is_whole_pass:
        progress.check_pass(world, result)
    world.provider.end_audit()
    if is_whole_pass and not world.ledger.lost_database:
        progress.check_list(world)
