"""The pretrained encoder under the accurate network: finding its files, and reading its tensors."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from depie.core.errors import ModelError
from depie.parser.pieces import Pieces

Singles = NDArray[np.float32]

# By the width of their layers: the hub's name, and a pinned revision.
BASES = {
    768: ("FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b"),
    1024: ("FacebookAI/roberta-large", "722cf37b1afa9454edce342e7895e588b6ff1d59"),
}
USUAL_WIDTH = 768
HEAD_WIDTH = 64
# A few of the base's units are far larger than the rest. In 8 bits, 0 would give all units one
# step, and 1 would give each a step to suit its own range.
SHRINKING = 0.65
# The base's matrices that make up each of ours, within a layer.
LINEAR = {
    "qkv": [f"attention.self.{part}" for part in ("query", "key", "value")],
    "mix": ["attention.output.dense"],
    "up": ["intermediate.dense"],
    "down": ["output.dense"],
}
NORMS = ("attention.output.LayerNorm", "output.LayerNorm")
_FILES = ("model.safetensors", "tokenizer.json")
_FIRST_POSITION = 2


@dataclass(frozen=True, slots=True)
class Base:
    folder: Path
    pieces: Pieces
    embeddings: Singles  # (n_pieces, size)
    positions: Singles  # (n_positions, size)
    n_layers: int

    @classmethod
    def load(
        cls, base_model: str | Path | None, width: int = USUAL_WIDTH, n_layers: int | None = None
    ) -> "Base":
        """Read the named folder, or else the base of this width. Keep its first `n_layers`."""
        from safetensors import SafetensorError, safe_open

        advice = _advice(width)
        folder = _download(width) if base_model is None else Path(base_model).expanduser()
        for name in _FILES:
            if not (folder / name).is_file():
                raise ModelError(f"{folder}: there is no {name} here. {advice}")
        try:
            with safe_open(folder / _FILES[0], "np") as file:
                names = file.keys()
            words, positions, types = (
                _tensor(folder, f"embeddings.{name}_embeddings.weight")
                for name in ("word", "position", "token_type")
            )
            depth = sum(name.endswith("intermediate.dense.bias") for name in names)
            pieces = Pieces(folder / _FILES[1])
        except (SafetensorError, OSError, ValueError, LookupError, TypeError) as error:
            raise ModelError(f"{folder}: cannot read this as a RoBERTa model. {advice}") from error
        positions = positions[_FIRST_POSITION:] + types[0]
        return cls(folder, pieces, words, positions, min(depth, n_layers or depth))

    def tensor(self, name: str) -> Singles:
        return _tensor(self.folder, name)

    def joined(self, layer: int, names: list[str], part: str) -> Singles:
        """Return the `weight` or `bias` of some of a layer's modules, one under the other."""
        return np.concatenate([self.tensor(f"encoder.layer.{layer}.{n}.{part}") for n in names])

    def mismatch(self, width: int) -> ModelError:
        return ModelError(
            f"{self.folder}: not the base that this parser was trained on. {_advice(width)}"
        )


def _advice(width: int) -> str:
    if width not in BASES:
        return "Name the folder of the parser's own base with --base-model."
    return (
        f"Get {' and '.join(_FILES)} from https://huggingface.co/{BASES[width][0]} "
        "and name their folder with --base-model."
    )


def _tensor(folder: Path, name: str) -> Singles:
    from safetensors import safe_open

    with safe_open(folder / _FILES[0], "np") as file:
        stored = {key.removeprefix("roberta."): key for key in file.keys()}  # noqa: SIM118
        return file.get_tensor(stored[name]).astype(np.float32, copy=False)


def _download(width: int) -> Path:
    """Return the base's folder in the hub's cache. A pinned file, once there, needs no network."""
    from huggingface_hub import hf_hub_download

    if width not in BASES:
        raise ModelError(f"No base with {width} units a layer can be downloaded. {_advice(width)}")
    model, revision = BASES[width]
    try:
        paths = [hf_hub_download(model, name, revision=revision) for name in _FILES]
    except Exception as error:  # the hub passes on its HTTP library's errors
        raise ModelError(
            f"Cannot download {model} ({type(error).__name__}). {_advice(width)}"
        ) from error
    return Path(paths[0]).parent
