"""Choosing, from their raw text, the records that are worth parsing."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from depie.core.arrays import Mask
from depie.core.arrow import from_numpy, in_one_piece, to_numpy

if TYPE_CHECKING:
    from depie.mentions import Census


@dataclass(frozen=True, slots=True)
class Sieve:
    """Passes the texts that `keep` does, or all. A `census` sees them all, and chooses instead."""

    keep: Callable[[pa.Array], Mask] | None
    census: "Census | None" = None

    def __call__(self, records: pa.Table) -> Mask:
        """Return which records pass. Words that came with one may differ from its text."""
        texts, names = in_one_piece(records["text"]), records.column_names
        named = None if self.census is None else self.census.add(texts)
        if self.keep is None:
            return np.ones(len(records), bool)
        passes = self.keep(texts) if named is None else named
        if "tokens" in names and named is None:
            spelled = pc.binary_join(records["tokens"], " ").fill_null("")
            passes = passes | self.keep(in_one_piece(spelled))
        elif "tokens" in names:  # they are sifted once the census has settled the names
            passes = passes | to_numpy(records["tokens"].is_valid())
        if "conllu" in names:
            passes = passes | to_numpy(records["conllu"].is_valid())
        return passes

    def filter(self, records: pa.Table) -> pa.Table:
        passes = self(records)
        return records if passes.all() else records.filter(from_numpy(passes))
