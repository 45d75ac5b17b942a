"""Encoding a position's picture as a PNG, in smaller forms if a mail would be too large."""

from __future__ import annotations

import io
import logging
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

_QUICK, _TIGHT = 3, 6  # zlib levels. The tight one saves a quarter, and takes three times as long.
log = logging.getLogger(__name__)


class Picture:
    """A picture that is drawn when first needed. A failure is logged, and holds up no turn."""

    def __init__(self, game: str, draw: Callable[[], Image | None]) -> None:
        self._game, self._draw = game, draw

    @cached_property
    def quick(self) -> bytes | None:
        return self._encoded(lambda image: image, _QUICK)

    @cached_property
    def tight(self) -> bytes | None:
        return self._encoded(lambda image: image, _TIGHT)

    @cached_property
    def halved(self) -> bytes | None:
        return self._encoded(_halved, _TIGHT)

    def forms(self) -> Iterator[bytes]:
        """Yield the PNG in ever smaller forms. Each is made only once it is asked for."""
        if self.quick:
            yield self.quick
            yield from filter(None, (getattr(self, form) for form in ("tight", "halved")))

    def _encoded(self, prepare: Callable[[Image], Image], level: int) -> bytes | None:
        """Draw and encode the picture. Drawing again is rare, and saves keeping its pixels."""
        try:
            if (image := self._draw()) is None:
                return None
            prepare(image).save(file := io.BytesIO(), "PNG", compress_level=level)
        except Exception as error:
            log.warning("%s: the picture failed: %r", self._game, error)
            return None
        return file.getvalue()


def _halved(image: Image) -> Image:
    from PIL.Image import Quantize

    return image.convert("RGB").reduce(2).quantize(48, Quantize.FASTOCTREE)


def width_of(png: bytes) -> int:
    return int.from_bytes(png[16:20])
