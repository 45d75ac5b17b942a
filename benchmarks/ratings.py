"""Time what ratings add to a game's end in a large club: `python -m benchmarks.ratings`."""

import random
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial

from pbem.engine.results import rate
from pbem.settings import Settings
from pbem.store.results import Placing
from pbem.store.store import Store

RESULTS, PEOPLE = 10_000, 1_000


def finish(store: Store, rng: random.Random) -> None:
    people = rng.sample(range(PEOPLE), rng.randint(2, 5))
    places = {f"p{person}@club.test": place for place, person in enumerate(people, 1)}
    rate(store, "desert", placing := Placing(places, places))
    store.results.add(f"g{rng.getrandbits(64)}", "desert", time.time(), placing)


def milliseconds(job: Callable[[], object], before: Callable[[], object] = tuple) -> str:
    times = []
    for _ in range(21):
        before()
        began = time.process_time()
        job()
        times.append(time.process_time() - began)
    return f"{statistics.median(times) * 1000:.2f} ms"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        store = Store(Settings(address="judge@club.test", data_dir=folder, games_dir=folder))
        job = partial(finish, store, random.Random(1))
        with store.work():
            for _ in range(RESULTS):
                job()
            print(f"{RESULTS} results of {PEOPLE} people. CPU time, as the median of 21:")
            print("A game ends:", milliseconds(job))
            drop = partial(store.db.execute, "DELETE FROM ratings")
            print("The first to end after a past result changed:", milliseconds(job, drop))
        store.close()


if __name__ == "__main__":
    main()
