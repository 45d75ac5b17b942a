"""Many command lines in one process, for whichever release of pbem is first on the path.

Each line of input is JSON: the time and the arguments. Each line of output is JSON too: the exit
status and the two streams. It knows pbem only by its console script, so it drives any release.
"""

import hashlib
import io
import json
import logging
import secrets
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from importlib.metadata import entry_points

SEED_BYTES = 16
now = time.time()


def token_hex(size=None, real=secrets.token_hex):
    """A game's secret seed follows from the time, so that a story can be told twice."""
    if size != SEED_BYTES:
        return real(size)
    return hashlib.sha256(repr(now).encode()).digest()[:size].hex()


def run(main, arguments):
    streams = [io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2)]
    sys.argv, status = ["pbem", *arguments], 0
    try:
        with redirect_stdout(streams[0]), redirect_stderr(streams[1]):
            main()
    except SystemExit as stop:
        status = stop.code or 0
    return [status, *(stream.buffer.getvalue().decode() for stream in streams)]


if __name__ == "__main__":
    time.time, secrets.token_hex = lambda: now, token_hex
    logging.basicConfig()  # The log goes to the real standard error, and so into no result.
    requests, sys.stdin = sys.stdin, io.StringIO()
    program = entry_points(group="console_scripts")["pbem"].load()
    print(json.dumps(sys.modules["pbem"].__file__), flush=True)
    for request in requests:
        now, arguments = json.loads(request)
        print(json.dumps(run(program, arguments)), flush=True)
