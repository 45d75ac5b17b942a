"""Running the pages on uvicorn."""

import logging
import os
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from typing import TYPE_CHECKING

from pbem.errors import BadInput, TryLater
from pbem.installed import extra_command

if TYPE_CHECKING:
    from starlette.applications import Starlette
    from uvicorn import Server

_MOST_CONNECTIONS = 200
_LARGEST_HEAD = 16_384
_NICENESS = 10


def require_extra() -> None:
    if absent := [name for name in ("starlette", "uvicorn") if find_spec(name) is None]:
        raise BadInput(f"The web server needs {' and '.join(absent)}. Run: {extra_command('web')}")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (while")[0]
        raise TryLater(f"web.listen: cannot listen on {host}, port {port}: {cause}.") from None


def server_for(app: "Starlette") -> "Server":
    """Set up uvicorn for the app. It logs no requests, since their addresses hold keys."""
    import uvicorn

    logging.getLogger("uvicorn.error").setLevel(logging.ERROR)  # Not each malformed request.
    logging.getLogger("uvicorn.access").disabled = True
    config = uvicorn.Config(
        app,
        http="h11",
        ws="none",
        lifespan="off",
        log_config=None,
        access_log=False,
        server_header=False,
        limit_concurrency=_MOST_CONNECTIONS,
        h11_max_incomplete_event_size=_LARGEST_HEAD,
        timeout_graceful_shutdown=5,
    )
    return uvicorn.Server(config)


def serve(app: "Starlette", listener: socket.socket, announce: Callable[[], None]) -> None:
    """Serve until SIGTERM or Ctrl-C, at a low priority so that mail is handled first."""
    server = server_for(app)
    for number in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises it again once it has stopped.
        signal.signal(number, server.handle_exit)
    announce()
    with suppress(OSError):
        os.nice(_NICENESS)
    server.run([listener])
