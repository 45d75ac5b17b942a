"""The figures of docs/developing.md: the real product on real loopback servers, every fsync on.

python -m benchmarks.speed [MEASURE ...]
"""

import argparse
import compileall
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import pbem
from benchmarks.stage import FIRST_CAMELS, Stage, floor, servers
from pbem.server.tick import tick
from tests.mailrig import HOST, PASSWORD

ROUNDS = 5
FEW, BACKLOG, MANY = 16, 200, 10_000
_BARE_LOGIN = """
import ssl, typer, yaml, imap_tools
context = ssl.create_default_context(cafile="{0.ca_file}")
mailbox = imap_tools.MailBox("{1}", {0.imaps_port}, ssl_context=context)
mailbox.login("bare@rig.test", "{2}").logout()
"""


def compare(title, ours, theirs, rounds=ROUNDS):
    """Medians of rounds in which the two sides take turns."""
    pairs = [(ours(), theirs()) for _ in range(rounds)]
    one, other = (1000 * median(side) for side in zip(*pairs, strict=True))
    print(f"{title}: {one:.1f} ms / {other:.1f} ms = {one / other:.2f}")


def wall_time(start_process):
    start = time.perf_counter()
    assert start_process().wait() == 0
    return time.perf_counter() - start


def memory(process, field):
    """In MB; 0 once the process has ended."""
    found = re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0


def turn(rig, folder):
    for pictures in (False, True):
        stage = Stage(rig, folder, BACKLOG, pictures=pictures)
        stage.seconds_a_turn(range(10))
        compare(
            f"A turn in a backlog of {BACKLOG} against the floor, pictures {pictures}",
            lambda s=stage: s.seconds_a_turn(range(BACKLOG)),
            lambda s=stage: floor(rig, folder, s.reply(0), s.last_mails(), BACKLOG),
            rounds=3,
        )


def cold(rig, folder):
    """What cron runs: a fresh process, from its start to its exit."""
    for pictures in (False, True):
        stage = Stage(rig, folder, FEW, pictures=pictures)
        stage.seconds_a_turn(range(FEW), in_new_process=True)
        compare(
            f"A turn in a cold tick with {FEW} mails against the floor, pictures {pictures}",
            lambda s=stage: s.seconds_a_turn(range(FEW), in_new_process=True),
            lambda s=stage: floor(rig, folder, s.reply(0), s.last_mails(), FEW),
            rounds=7,
        )


def cpu(rig, folder):
    """Processor time alone, which other work on the machine disturbs less than wall time."""
    for pictures in (False, True):
        stage = Stage(rig, folder, 40, pictures=pictures)
        stage.seconds_a_turn(range(10))

        def warm(stage=stage):
            stage.deliver(range(40))
            start = time.process_time()
            tick(stage.server)
            return (time.process_time() - start) / 40

        def cold(stage=stage):
            stage.deliver(range(1))
            start = sum(os.times()[2:4])
            assert stage.club.spawn("tick").wait() == 0
            return sum(os.times()[2:4]) - start

        serving, fresh = (1000 * median(f() for _ in range(ROUNDS)) for f in (warm, cold))
        size = sum(map(len, stage.last_mails())) / 1000
        print(f"CPU a turn, pictures {pictures}: {serving:.1f} ms; in a new process {fresh:.0f} ms")
        print(f"Its mails: {size:.0f} KB")


def late(rig, folder):
    early, ending = Stage(rig, folder, 200, FIRST_CAMELS), Stage(rig, folder, 200, -ROUNDS)
    compare(
        "The last five turns against the first five camel turns",
        lambda: ending.seconds_a_turn(range(200)),
        lambda: early.seconds_a_turn(range(200)),
    )


def many(rig, folder):
    large, small = Stage(rig, folder, MANY), Stage(rig, folder, 10)
    spread = iter(range(10, MANY, 67))
    compare(
        "A turn with 10,000 games against 10",
        lambda: large.seconds_a_turn([next(spread) for _ in range(10)]),
        lambda: small.seconds_a_turn(range(10)),
        rounds=13,
    )

    def idle(stage):
        return lambda: wall_time(lambda: stage.club.spawn("tick"))

    bare = [sys.executable, "-c", _BARE_LOGIN.format(rig, HOST, PASSWORD)]
    compare("An idle tick with 10,000 games against 10", idle(large), idle(small), 21)
    compare(
        "An idle tick against imports and a login",
        idle(small),
        lambda: wall_time(lambda: subprocess.Popen(bare)),
        rounds=21,
    )
    for command in ("list", "status", "verify"):
        spent = wall_time(lambda c=command: large.club.spawn(c, stdout=subprocess.DEVNULL))
        print(f"{command} with 10,000 games: {spent:.1f} s")


def latency(rig, folder):
    stage, waits = Stage(rig, folder, 21, pictures=True), []
    with stage.club.spawn("serve", stderr=subprocess.PIPE) as server:
        for number in range(21):
            time.sleep(1.3)
            raw = stage.reply(number)
            box = rig.maildir(raw.split()[1].decode()) / "new"
            before, start = len(list(box.iterdir())), time.perf_counter()
            rig.deliver(stage.address, raw)
            while len(list(box.iterdir())) == before and time.perf_counter() - start < 90:
                time.sleep(0.005)
            waits.append(time.perf_counter() - start)
        server.terminate()
        server.communicate()
    print(f"Arrival to receipt: median {median(waits):.2f} s, most {max(waits):.2f} s")


def backlog(rig, folder):
    spent = {}
    for size in (MANY // 10, MANY):
        stage = Stage(rig, folder, size)
        before, peak, read_first = stage.turns_played(), 0, None
        stage.deliver(range(size))
        os.sync()
        start = time.perf_counter()
        with stage.club.spawn("tick") as process:
            while process.poll() is None:
                peak = max(peak, memory(process, "VmHWM"))
                sent = "SELECT count(*) FROM outbox WHERE state = 'sent'"
                if read_first is None and stage.number(sent):
                    read_first = stage.number("SELECT count(*) FROM seen")
                time.sleep(0.05)
        spent[size] = time.perf_counter() - start
        assert process.returncode == 0 and stage.turns_played() == before + size
        print(f"A backlog of {size:,}: {spent[size]:.1f} s, {peak:.0f} MB, ", end="")
        print(f"first receipt with {read_first} mails fetched")
    print(f"Ratio: {spent[MANY] / spent[MANY // 10]:.2f}")


def endurance(rig, folder):
    stage, played, report_at = Stage(rig, folder, 400, 0, retention="20s"), 0, 4000
    with stage.club.spawn("serve", stderr=subprocess.DEVNULL) as server:
        while played < 20_000:
            played += stage.deliver(range(400))
            while stage.turns_played() < played or stage.store.outbox.in_state("queued"):
                assert server.poll() is None
                time.sleep(0.2)
            if played >= report_at:
                report_at += 4000
                size = stage.number("PRAGMA page_count") * stage.number("PRAGMA page_size")
                games = stage.number("SELECT sum(length(record) + length(text)) FROM files")
                print(
                    f"After {played:,} turns: {memory(server, 'VmRSS'):.1f} MB resident, "
                    f"database {size / 2**20:.1f} MB, of which games {games / 2**20:.1f} MB"
                )
        server.terminate()


MEASURES = {f.__name__: f for f in (turn, cold, cpu, late, many, latency, backlog, endurance)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measures", nargs="*", help=", ".join(MEASURES))
    sys.stdout.reconfigure(line_buffering=True)
    compileall.compile_dir(Path(pbem.__file__).parent, quiet=1)  # As installing it does.
    for name in parser.parse_args().measures or MEASURES:
        with servers() as rig, tempfile.TemporaryDirectory() as folder:
            MEASURES[name](rig, Path(folder))


if __name__ == "__main__":
    main()
