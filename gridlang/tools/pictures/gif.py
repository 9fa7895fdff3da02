"""Writes a GIF a frame at a time. Pillow's `save_all` would hold every frame until the end."""

from __future__ import annotations

from collections.abc import Iterable
from typing import BinaryIO

from PIL import GifImagePlugin, Image, ImageChops

TRAILER = b";"
LOOPS_FOR_EVER = 0


def write_gif(file: BinaryIO, frames: Iterable[tuple[Image.Image, int]]) -> None:
    """Each frame comes with its milliseconds. Only the box in which it differs is written."""
    last = None
    for image, duration in frames:
        box = (0, 0, *image.size)
        if last is None:
            header, _ = GifImagePlugin.getheader(indexed(image), info={"loop": LOOPS_FOR_EVER})
            file.writelines(header)
        else:
            box = ImageChops.difference(image, last).getbbox() or (0, 0, 1, 1)
        part = indexed(image.crop(box))
        data = GifImagePlugin.getdata(part, box[:2], duration=duration, include_color_table=True)
        file.writelines(data)
        data.clear()  # Pillow keeps the list in a class, which only the collector would free
        last = image
    file.write(TRAILER)


def indexed(image: Image.Image) -> Image.Image:
    """With its own colours exactly, if it has no more than a GIF can."""
    return image.quantize(256, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)
