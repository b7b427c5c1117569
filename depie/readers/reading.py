"""What a format's reader is given."""

from dataclasses import dataclass

from depie.core.summary import Summary
from depie.readers.options import ReadOptions
from depie.readers.source import Source


@dataclass(slots=True)
class Reading:
    source: Source
    options: ReadOptions
    summary: Summary
    wanted: frozenset[str]  # the `field_key`s by which a table's header row is known
    is_side_table: bool = False
    n_broken: int = 0  # records of this file
    first_problem: str = ""

    def skip(self, line: int, why: str) -> None:
        self.skip_placed(f"{self.source.name}:{line}: {why}")

    def skip_placed(self, problem: str) -> None:
        """Count a broken record whose `problem` already names the file and line."""
        self.n_broken += 1
        self.first_problem = self.first_problem or problem
        self.summary.skip(problem)
