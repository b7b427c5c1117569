"""A model folder's description: what its network's outputs mean, and how large it is."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from depie.core.errors import ModelError
from depie.parser.lemmas import N_INFLECTIONS, Guesses, Lemmatizer

SCHEME_FILE = "model.json.gz"
MODEL_FORMAT = 3
_GZIP = 31  # zlib's name for gzip's wrapping
_AFTER_THEIR_HEAD = ("appos", "conj", "fixed", "flat", "goeswith")
_NOT_OF_NOUNS = ("advmod", "aux", "case", "cop", "det", "expl", "mark", "punct")


@dataclass(frozen=True, slots=True)
class Scheme:
    architecture: str  # "fast" or "accurate"
    sizes: dict[str, int]
    upos: list[str]
    ner: list[str]  # "O" first
    deprel: list[str]  # "root" first; lifted arcs have labels of their own
    sides: list[list[bool]]  # (2, n_labels) may a word before its head, or after it, have the label
    lexicon: Lemmatizer
    features: Sequence[str]  # the words that it knows; for fast, all its embeddings, from row 1
    # The known words that are names: in lower case if they are so with a capital, and in capitals
    # if they are so in capitals. If None, every word is read as it is written.
    names: list[str] | None = None
    identity: str = ""  # a digest of the folder, set when it is written

    @property
    def tag_sizes(self) -> list[int]:
        """Return how the tag scores divide into UPOS, entity and inflection."""
        return [len(self.upos), len(self.ner), N_INFLECTIONS]

    def label_penalty(self) -> NDArray[np.float32]:
        """Return (side, UPOS, label): a penalty for what no valid UD tree has, and else zero."""

        def among(names: tuple[str, ...]) -> list[bool]:
            return [label.startswith(names) for label in self.deprel]

        allowed = np.array(self.sides)
        allowed[0, among(_AFTER_THEIR_HEAD)] = False
        clash = np.isin(self.upos, ["NOUN", "PROPN"])[:, None] & among(_NOT_OF_NOUNS)
        # A clash is finite, so that a word still gets a label where it has no better one.
        return np.where(allowed[:, None], clash * -1e30, -np.inf).astype(np.float32)

    def to_bytes(self) -> bytes:
        """Return the file. It is stored as it is, as unpacking it would slow every start."""
        text = json.dumps({"format": MODEL_FORMAT} | asdict(self), separators=(",", ":"))
        return zlib.compress(text.encode(), 0, _GZIP)

    @classmethod
    def load(cls, folder: Path) -> "Scheme":
        path = folder / SCHEME_FILE
        try:
            stored = path.read_bytes()
            fields = json.loads(zlib.decompress(stored, _GZIP, len(stored)))
            if (found := fields.pop("format")) > MODEL_FORMAT:
                raise ModelError(
                    f"{path}: the model has format {found}, "
                    f"and this depie reads up to {MODEL_FORMAT}. Upgrade depie."
                )
            # The garbage collector reads a long list at every pass, and a tuple of strings once.
            fields["features"] = tuple(fields["features"])
            tables = fields["lexicon"]
            if found < 3:
                tables["guesses_json"] = Guesses(tables.pop("rules"), tables.pop("known")).to_json()
            return cls(**fields | {"lexicon": Lemmatizer(**tables)})
        except (OSError, zlib.error, ValueError, KeyError, TypeError) as error:
            raise damaged(path, error) from error


def damaged(path: Path, error: Exception) -> ModelError:
    reason = str(error).partition("\n")[0]
    return ModelError(f"{path}: cannot read the model ({reason}). Copy or train it again.")
