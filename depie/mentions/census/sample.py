"""A bounded sample of texts that does not depend on the order in which they come."""

from typing import TYPE_CHECKING

import numpy as np

from depie.core.arrays import Indices

if TYPE_CHECKING:
    import pyarrow as pa

SAMPLE_BYTES = 4 << 20
_MIXER = np.uint64(0x9E3779B97F4A7C15)


class TextSample:
    """Keeps the texts whose hash is a multiple of `weight`, which doubles until they fit."""

    def __init__(self) -> None:
        self.weight = 1  # how many texts each of those kept stands for
        self.parts: list[pa.Array] = []

    def add(self, texts: "pa.Array", weight: int = 1) -> None:
        """Add texts, which may be what another sample kept at some `weight`."""
        import pyarrow as pa

        from depie.core.arrow import from_numpy

        self.weight = max(self.weight, weight)
        texts = pa.concat_arrays([*self.parts, texts])
        hashes, sizes = _hashes(texts)
        while sizes[kept := hashes % self.weight == 0].sum() > SAMPLE_BYTES:
            self.weight *= 2
        self.parts = [texts.filter(from_numpy(kept))]


def _hashes(texts: "pa.Array") -> tuple[Indices, Indices]:
    """Return a positive hash and the size of each text, none of which is empty."""
    from depie.core.arrow import to_utf8

    data, bounds = to_utf8(texts.cast("string"))
    sizes = np.diff(bounds)
    sums = np.add.reduceat(np.frombuffer(data, np.uint8), bounds[:-1], dtype=np.uint64)
    mixed = ((sums << np.uint64(16)) + sizes.astype(np.uint64)) * _MIXER
    return (mixed >> np.uint64(33)).astype(np.int64) + 1, sizes
