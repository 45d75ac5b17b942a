"""How well and how fast replies are understood: `python -m benchmarks.conversation`."""

import statistics
import textwrap
import time
import timeit
from functools import partial

from pbem.reading import read
from tests.corpus.scoring import HELD_OUT, PARTS, entries, result, score
from tests.reading.replies import reply, scene_at

PROSE = "Perhaps I should have gone forward 3, but the camels were too few and Bob was too close."
# What the server sent in the exchange, against which its own words are recognised.
SENT = 'Turn 2, Bob: forward 7\nA legal turn would be: "forward 2"\n' * 100


def print_scores() -> None:
    rows = {part.stem: entries(part) for part in PARTS}
    rows["all"] = [entry for some in rows.values() for entry in some]
    rows |= {part.stem: entries(part) for part in HELD_OUT}
    scores = {name: score(some) for name, some in rows.items()}
    print(f"{'part':10}" + "".join(f"{column:>15}" for column in scores["all"]))
    for name, found in scores.items():
        print(f"{name:10}" + "".join(f"{number:15}" for number in found.values()))
    meant = scores["all"]["meant"]
    print(*(f"{key}: {scores['all'][key] / meant:.1%}." for key in ("at once", "after one yes")))


def print_wrapping() -> None:
    tried = wrong = 0
    for entry in (entry for part in PARTS for entry in entries(part)):
        lines = entry["text"].split("\n")
        texts = {
            "\n".join(textwrap.fill(line, width, break_long_words=False) for line in lines)
            for width in range(8, 100)
        }
        tried += len(texts)
        wrong += sum(result(entry | {"text": text}) == "wrong" for text in texts)
    print(f"\nWrapped at every width from 8 to 99: {wrong} wrong turns in {tried:,} forms.")


def best_ms(text: str, position: str, repeats: int) -> float:
    scene = scene_at(position)._replace(sent=lambda: SENT)
    work = partial(read, reply(text), scene)
    return min(timeit.repeat(work, timer=time.process_time, number=1, repeat=repeats)) * 1000


def print_times() -> None:
    times = [best_ms(e["text"], e["position"], 5) for part in PARTS for e in entries(part)]
    print(f"\nAn exact order: {best_ms('forward 3', 'timbuktu', 50):.2f} ms.")
    print(f"The corpus: median {statistics.median(times):.2f} ms, most {max(times):.2f} ms.")
    for lines in (10, 100, 1000):
        text = "\n".join(f"{number} {PROSE}" for number in range(lines))
        print(f"{lines} lines of talk about orders: {best_ms(text, 'timbuktu', 3):.1f} ms.")


def main() -> None:
    print_scores()
    print_wrapping()
    print_times()


if __name__ == "__main__":
    main()
