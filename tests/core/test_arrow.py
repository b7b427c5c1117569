import numpy as np
import pyarrow as pa

from depie.core.arrow import to_numpy


def test_any_slice_of_flags_comes_out_as_it_went_in():
    flags = np.random.default_rng(0).random(21) < 0.5
    column = pa.array(flags)
    for first in range(len(flags) + 1):
        for stop in range(first, len(flags) + 1):
            assert to_numpy(column[first:stop]).tolist() == flags[first:stop].tolist()
    assert to_numpy(pa.chunked_array([column, column[3:]])).tolist() == [*flags, *flags[3:]]
    assert to_numpy(pa.chunked_array([], pa.bool_())).dtype == bool
