import io

import numpy as np
import pytest
from PIL import Image

from gamekiln.assets.art.png import encode_indexed_png, encode_png


@pytest.mark.parametrize("channels", [3, 4])
def test_pillow_reads_back_the_same_pixels(channels):
    pixels = np.random.default_rng(0).integers(0, 256, (9, 14, channels), np.uint8)[:, ::2]
    data = encode_png(pixels)
    assert np.array_equal(Image.open(io.BytesIO(data)), pixels)


def test_an_indexed_image_keeps_its_transparency():
    random = np.random.default_rng(0)
    palette, indices = random.integers(0, 256, (5, 4), np.uint8), random.integers(0, 5, (6, 3), np.uint8)
    image = Image.open(io.BytesIO(encode_indexed_png(indices, palette)))
    assert np.array_equal(image.convert("RGBA"), palette[indices])
