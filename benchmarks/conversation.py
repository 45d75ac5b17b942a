"""How well and how fast replies are understood: `python -m benchmarks.conversation [FOLDER]`.

With a folder of real mails, it also puts exact orders above and below the text of each.
"""

import statistics
import sys
import textwrap
import time
import timeit
from functools import partial
from pathlib import Path

from pbem.mail.read.faults import Unreadable
from pbem.mail.read.mime import open_mail, text_parts, unpack
from pbem.reading import read
from tests.corpus.scoring import PARTS, entries, result, score
from tests.reading.replies import reading, reply, scene_at, turn_in

TURNS = {"timbuktu": ["forward 3", "roll"], "desert": ["red f7, blue g9", "red f7\nblue g9"]}
PROSE = "Perhaps I should have gone forward 3, but the camels were too few and Bob was too close."
# What the server sent in the exchange, against which its own words are recognised.
SENT = 'Turn 2, Bob: forward 7\nA legal turn would be: "forward 2"\n' * 100


def print_scores() -> None:
    rows = {part.stem: entries(part) for part in PARTS}
    rows["all"] = [entry for some in rows.values() for entry in some]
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


def text_of(path: Path) -> str:
    """The first paragraphs of a mail's plain text, as real prose."""
    root = open_mail(path.read_bytes())
    try:
        unpack(root)
    except Unreadable:
        return ""
    parts = text_parts(root, "text/plain")
    text = parts[0].top_and_bottom()[0] if parts and parts[0].kind == "text/plain" else ""
    return "\n\n".join(text.strip().split("\n\n")[:6])


def print_splices(folder: Path) -> None:
    tried = played = left_out = 0
    for text in filter(None, map(text_of, sorted(folder.glob("*.eml")))):
        for position, turn in ((key, turn) for key, turns in TURNS.items() for turn in turns):
            for spliced in (f"{turn}\n\n{text}", f"{turn}\n{text}", f"{text}\n\n{turn}"):
                mail = reply(spliced)
                if turn.split("\n")[0] not in [line.text for line in mail.typed()]:
                    left_out += 1  # A robot's words, or a place below the signature or history.
                    continue
                tried += 1
                played += turn_in(reading(mail, position).sure) == turn.replace("\n", ", ")
    print(f"\nBeside real text: {played} of {tried} played at once; {left_out} not in a body.")


def main() -> None:
    print_scores()
    print_wrapping()
    print_times()
    if sys.argv[1:]:
        print_splices(Path(sys.argv[1]))


if __name__ == "__main__":
    main()
