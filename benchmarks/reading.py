"""Time and peak memory of reading a reply: `python -m benchmarks.reading`."""

import base64
import binascii
import timeit
import tracemalloc
from collections.abc import Iterator
from functools import partial

from pbem.mail.read.incoming import MARKER_WORD, read_mail

MB = 1_000_000
OWN = "judge@example.org"
MOVE = "red c3"
OLD = "Bob placed a camel on h8, and the caravan now reaches the oasis."
HEAD = f"From: Ann <ann@example.org>\nTo: {OWN}\nSubject: Re: [g1] Your turn\n"


def text_part(subtype: str, text: str) -> str:
    return (
        f"Content-Type: text/{subtype}; charset=utf-8\n"
        f"Content-Transfer-Encoding: quoted-printable\n\n{binascii.b2a_qp(text.encode()).decode()}"
    )


def multipart(subtype: str, *parts: str) -> str:
    body = "".join(f"--b\n{part}\n" for part in parts)
    return f"Content-Type: multipart/{subtype}; boundary=b\n\n{body}--b--\n"


# The move stands below the quote, so that all of the thread must be read.
def plain_thread(size: int) -> str:
    line = f"> {OLD}\n"
    return text_part("plain", f"> {MARKER_WORD}\n{line * (size // len(line))}\n{MOVE}\n")


def html_thread(size: int) -> str:
    line = f"<div>{OLD}</div>\n"
    quote = f"<blockquote>{MARKER_WORD}{line * (size // len(line))}</blockquote>"
    return text_part("html", f"{quote}<p>{MOVE}</p>")


def photo(size: int) -> str:
    head = "Content-Type: image/jpeg\nContent-Transfer-Encoding: base64\n\n"
    return multipart("mixed", head + base64.encodebytes(bytes(size)).decode(), plain_thread(0))


def cases() -> Iterator[tuple[str, str]]:
    yield "8 KB reply", multipart("alternative", plain_thread(3_700), html_thread(3_700))
    for size in (1, 10):
        yield f"{size} MB plain thread", plain_thread(size * MB)
        yield f"{size} MB HTML thread", html_thread(size * MB)
    yield "10 MB photo", photo(10 * MB)


def read_move(raw: bytes) -> None:
    lines = read_mail(raw, OWN).typed()
    if [line.plain for line in lines] != [MOVE]:
        raise SystemExit(f"The move was misread as {lines}.")


def main() -> None:
    print(f"{'mail':20}{'bytes':>12}{'best ms':>10}{'peak MB':>10}")
    for name, body in cases():
        raw = (HEAD + body).replace("\n", "\r\n").encode()
        repeats = 3 if len(raw) > MB // 2 else 200
        seconds = min(timeit.repeat(partial(read_move, raw), number=1, repeat=repeats))
        tracemalloc.start()
        read_move(raw)
        peak = tracemalloc.get_traced_memory()[1]  # Beyond the raw mail itself.
        tracemalloc.stop()
        print(f"{name:20}{len(raw):12,}{seconds * 1000:10.2f}{peak / MB:10.2f}")


if __name__ == "__main__":
    main()
