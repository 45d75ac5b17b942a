"""Telling the GM that the database is lost, without the outbox, which was lost with it."""

import logging
from contextlib import suppress
from pathlib import Path

from pbem.settings import Settings
from pbem.text.times import HOUR

log = logging.getLogger(__name__)
_MOST_NAMED = 20


def explain_orphans(settings: Settings, names: list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED} more" if len(names) > _MOST_NAMED else ""
    return (
        f"The database in {settings.data_dir} is missing, empty or not this server's: it lacks "
        f"games that were played here ({', '.join(names[:_MOST_NAMED])}{more}). No pass runs, and "
        'mail stays in the mailbox. Run "pbem restore BACKUP", which keeps newer game files. '
        f'Without a backup, run "pbem adopt {names[0]}", and so for each game, or move its file '
        f"out of {settings.games_dir}."
    )


def sound_alarm(settings: Settings, text: str, now: float) -> None:
    """Run `alert_command`, at most once an hour. A file holds the time, as the database cannot."""
    if not settings.alert_command:
        return
    from pbem.mail.transport.alert import run_alert_command

    stamp = Path(settings.data_dir, "loss-alerted")
    with suppress(OSError, ValueError):
        if 0 <= now - float(stamp.read_text()) < HOUR:
            return
    if failure := run_alert_command(settings.alert_command, f"{text}\n"):
        log.warning("%s", failure)
        return
    with suppress(OSError):
        stamp.write_text(str(now))
