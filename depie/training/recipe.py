"""What to train, on what, and for how long."""

import hashlib
import re
from dataclasses import dataclass, field
from pathlib import Path

from depie.core.errors import InputError, UsageError, did_you_mean

# The export adds two units to 94, and 96 suits the matrix kernels.
SIZES = {
    "fast": {"embedding": 94, "hidden": 94, "layers": 3, "width": 64, "features": 90_000},
    "accurate": {"hidden": 768, "layers": 12, "rank": 32, "width": 256},
}
LEARNING_RATES = {"fast": 6e-3, "accurate": 1e-3}


@dataclass(frozen=True, slots=True)
class Weighted:
    path: Path
    weight: int = 1  # times that the file is read in each pass over the data

    @classmethod
    def named(cls, argument: str) -> "Weighted":
        """Read `FILE` or `FILE:WEIGHT`."""
        match = re.fullmatch(r"(.+):([1-9]\d{0,2})", argument)
        source = cls(Path(match[1]), int(match[2])) if match else cls(Path(argument))
        if not source.path.is_file():
            raise InputError(f"{source.path}: no such file. Check the path.")
        return source

    def digest(self) -> str:
        with self.path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()


@dataclass(frozen=True, slots=True)
class Recipe:
    treebanks: list[Weighted]
    entities: list[Weighted] = field(default_factory=list)
    texts: list[Weighted] = field(default_factory=list)  # a text a line, for the teachers to label
    teachers: list[str] = field(default_factory=list)
    taught: list[tuple[str, Weighted]] = field(default_factory=list)  # texts with their own teacher
    dev: list[Weighted] = field(default_factory=list)
    architecture: str = "fast"
    sizes: dict[str, int] = field(default_factory=dict)  # changes to SIZES
    steps: int = 3000
    batch_words: int = 1500
    learning_rate: float | None = None
    dropout: float = 0.2  # much text, or a short run, needs little
    seed: int = 0
    base_model: str | None = None
    start_from: str | None = None  # a model of this architecture, to train further
    names_from: str | None = None  # a model whose list of names an accurate one takes

    def __post_init__(self) -> None:
        if bool(self.texts) != bool(self.teachers):
            raise UsageError("--text and --teacher go together: the teacher labels the text.")
        if self.names_from and self.architecture == "fast":
            raise UsageError("--names-from is for --architecture accurate: fast learns its own.")
        for name in self.sizes.keys() - SIZES[self.architecture].keys():
            choice = did_you_mean(name, SIZES[self.architecture])
            raise UsageError(f"--size: the {self.architecture} network has no {name!r}. {choice}")
        if min(self.steps, self.batch_words, *self.sizes.values()) < 1:
            raise UsageError("--steps, --batch-words and every --size must be 1 or more.")
        if not 0 <= self.dropout < 1 or not self.peak_rate > 0:
            raise UsageError("--dropout must be from 0 to under 1, and --learning-rate above 0.")

    @property
    def lessons(self) -> list[tuple[tuple[str, ...], Weighted]]:
        """Return each text, with the teachers that label it."""
        own = [((teacher,), source) for teacher, source in self.taught]
        return [*((tuple(self.teachers), source) for source in self.texts), *own]

    @property
    def all_sizes(self) -> dict[str, int]:
        return SIZES[self.architecture] | self.sizes

    @property
    def peak_rate(self) -> float:
        return (
            LEARNING_RATES[self.architecture] if self.learning_rate is None else self.learning_rate
        )
