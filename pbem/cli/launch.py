"""What `pbem tick` needs in order to start without Typer."""

import atexit
import gc
import logging
from contextlib import closing
from pathlib import Path

CONFIG_VARIABLE, DEFAULT_CONFIG = "PBEM_CONFIG", Path("config.yaml")


def start_log(verbose: int = 0, serving: bool = False) -> None:
    logging.basicConfig(format="%(asctime)s %(message)s" if serving or verbose else "%(message)s")
    levels = (logging.INFO if serving else logging.WARNING, logging.INFO, logging.DEBUG)
    logging.getLogger("pbem").setLevel(levels[min(verbose, 2)])


def collect_rarely() -> None:
    """Collect garbage rarely, and not at exit. A short process has too little to be worth it."""
    gc.set_threshold(300_000)
    atexit.register(gc.freeze)


def run_tick(config: Path) -> None:
    from pbem.server.server import Server
    from pbem.server.tick import tick

    with closing(Server(config)) as server, server.watching_disk():
        tick(server)
