"""The accurate network: RoBERTa with our adapters, in 8 bits on onnxruntime, or on a GPU."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from depie.core.arrays import Indices, bounds_of, ranges
from depie.core.errors import ModelError
from depie.parser.base import HEAD_WIDTH, Base, Singles
from depie.parser.builtin import Encoder, batches
from depie.parser.layout import Layout, Speller, visible
from depie.parser.scheme import Scheme, damaged
from depie.parser.scores import Arrays, WholeScores, empty_nodes, output_arrays, session

ADAPTERS_FILE = "adapters.safetensors"
_UNSEEN = np.float32(-1e4)  # added to a score of attention
_ENCODE_PIECES = 256  # a batch whose activations stay in the processor's cache
# Words of many kinds, to show how large each of the network's units gets.
_PROBE = """RT @user : Dr. Amara Okafor 's plan was n't what 1,200 voters in New York had asked for
, and they told her so on Monday . WHY would anyone trust it ?! lol i dont know 😂 #budget
http://link " The committee , which met twice ( in 2019 - 20 ) , will publish its findings
soon , " he said ... Thanks & good luck to you all !""".split()  # noqa: SIM905


def accurate_encoder(folder: Path, base_model: str | Path | None, threads: int) -> Encoder:
    """Load a trained model: onto a CUDA GPU if PyTorch is installed and finds one."""
    require_extra("accurate", "onnx", "safetensors", "huggingface_hub")
    scheme, (base, trained) = Scheme.load(folder), read_model(folder, base_model)
    if not _has_gpu():
        return RoundedEncoder(scheme, base, trained, threads)

    from depie.parser.roberta import torch_encoder

    return torch_encoder(scheme, base, trained)


def read_model(folder: Path, base_model: str | Path | None) -> tuple[Base, Arrays]:
    """Return a model's base, and all that was trained, by its name in `roberta.Roberta`."""
    from safetensors import SafetensorError
    from safetensors.numpy import load_file

    try:
        trained = {k: v.astype(np.float32) for k, v in load_file(folder / ADAPTERS_FILE).items()}
        n_layers, width = trained["norms.0"].shape
    except (OSError, SafetensorError, KeyError, ValueError) as error:
        raise damaged(folder / ADAPTERS_FILE, error) from error
    base = Base.load(base_model, width, n_layers)
    if (n_layers, width) != (base.n_layers, base.embeddings.shape[1]):
        raise base.mismatch(width)
    return base, trained


def require_extra(extra: str, *modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            raise ModelError(
                f"{module} is not installed. Add depie's `{extra}` extra: "
                f'run pip install ".[{extra}]" in its source folder.'
            )


def _has_gpu() -> bool:
    if find_spec("torch") is None:
        return False
    import torch

    return torch.cuda.is_available()


class RoundedEncoder:
    """Runs passages together only if they have as many pieces, since padding would reorder sums."""

    decode_words = 30_000
    on_gpu = False

    def __init__(self, scheme: Scheme, base: Base, trained: Arrays, threads: int) -> None:
        from depie.parser.rounded import rounded_graph

        self._base, self._cases = base, trained["cases"]
        self._arrays = output_arrays(trained)
        self._speller, self._tag_sizes = Speller(base.pieces, scheme), scheme.tag_sizes
        probe = Layout.of(self.look_up(_PROBE), np.array([len(_PROBE)]))
        graph = rounded_graph(base, trained, self._embed(probe, np.arange(len(probe.pieces))))
        self._session = session(graph, threads)

    def look_up(self, forms: Sequence[str]) -> Indices:
        return self._speller.look_up(forms)

    def encode(self, looked_up: Indices, codes: Indices, lengths: Indices) -> WholeScores:
        layout = Layout.of(looked_up[codes], lengths)
        sizes, first_word = np.diff(layout.bounds), bounds_of(lengths)
        nodes = empty_nodes(self._arrays, lengths)
        tags = np.empty((2, len(codes), sum(self._tag_sizes)), np.int16)
        for size in np.unique(sizes).tolist():
            alike = np.flatnonzero(sizes == size)
            for batch in batches(sizes[alike], _ENCODE_PIECES):
                passages = alike[batch]
                places = layout.bounds[passages, None] + np.arange(size)
                words = ranges(first_word[passages], lengths[passages])
                mask = ~visible(layout.kinds[places])[:, None] * _UNSEEN
                inputs = {
                    "pieces": self._embed(layout, places),
                    # Older releases of onnxruntime read past a mask that the heads share.
                    "mask": mask.repeat(self._base.embeddings.shape[1] // HEAD_WIDTH, axis=1),
                    "ends": places.ravel().searchsorted(layout.ends[..., words]),
                }
                nodes[words], tags[:, words] = self._session.run(None, inputs)
        as_seen, as_written = tags
        as_written[:, : self._tag_sizes[0]] = as_seen[:, : self._tag_sizes[0]]
        return WholeScores(self._arrays, nodes, as_written)

    def _embed(self, layout: Layout, places: Indices) -> Singles:
        embedded = self._base.positions.take(layout.positions[places], axis=0, mode="clip")
        embedded += self._base.embeddings[layout.pieces[places]]
        return embedded + self._cases[layout.cases[places]]
