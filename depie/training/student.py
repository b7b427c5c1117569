"""The fast network in PyTorch, as it is trained. `parser.fast` runs its export."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from depie.core.arrays import Coded, Indices
from depie.parser.fast import Vocabulary
from depie.parser.network import Network, Outputs
from depie.parser.scheme import Scheme
from depie.parser.spelling import N_FEATURES, N_WHOLE, features


class Student(Network):
    pads = False  # the backward LSTM would read the padding
    dropped_columns = N_WHOLE
    borrowed: Tensor

    def __init__(self, scheme: Scheme, dropout: float, borrowed: Tensor | None = None) -> None:
        """Build the layers. Each word's vector gains a learned projection of its `borrowed` one."""
        super().__init__()
        size, hidden, layers = (scheme.sizes[name] for name in ("embedding", "hidden", "layers"))
        self._vocabulary, self._dropout = Vocabulary(scheme), dropout
        n_rows = len(scheme.features) + 1
        borrowed = torch.zeros(n_rows, 0) if borrowed is None else borrowed
        self.register_buffer("borrowed", borrowed, persistent=False)
        self.projection = nn.Parameter(torch.randn(borrowed.shape[1], size) * 0.06)
        # A borrowed word that training never meets must not keep a random vector.
        self.embeddings = nn.Parameter(torch.randn(n_rows, size) * 0.06 * ~borrowed.any(1)[:, None])
        self.lstm = nn.ModuleList(
            nn.LSTM(2 * hidden if layer else size, hidden, bidirectional=True)
            for layer in range(layers)
        )
        for name, weight in self.lstm.named_parameters():
            if "weight_ih" in name:
                # PyTorch's default shrinks the signal fivefold in each layer.
                nn.init.normal_(weight, std=2.5 * weight.shape[1] ** -0.5)
        self.outputs = Outputs(2 * hidden, scheme)
        # A name's own spelling has a say in its entity tag and its lemma, but not in its UPOS.
        self._n_upos = len(scheme.upos)
        self.name_tags = nn.Parameter(torch.zeros(sum(scheme.tag_sizes[1:]), size))

    @torch.no_grad()
    def whole_embeddings(self) -> Tensor:
        return self.embeddings + self.borrowed @ self.projection

    def look_up(self, forms: Sequence[str]) -> Indices:
        return self._vocabulary.look_up(forms)

    @staticmethod
    def batch(rows: Indices, lengths: Indices) -> dict[str, Indices]:
        """Return the distinct spellings, and which of them each word and each name has."""
        names = np.flatnonzero(rows[..., 1].any(1))
        both = np.ascontiguousarray(np.concatenate([rows[..., 0], rows[names, :, 1]]))
        whole_rows = both.view(f"V{both.itemsize * N_FEATURES}").ravel()
        _, first, codes = np.unique(whole_rows, return_index=True, return_inverse=True)
        return {
            "spellings": both[first],
            "words": codes[: len(rows)].reshape(len(lengths), -1).T,
            "names": np.stack([names, codes[len(rows) :]]),
        }

    def forward(self, spellings: Tensor, words: Tensor, names: Tensor) -> tuple[Tensor, Tensor]:
        own = functional.embedding_bag(spellings, self.embeddings, mode="sum")
        vectors = (own + self.borrowed[spellings[:, 0]] @ self.projection).tanh()
        x = functional.embedding(words, vectors)
        for layer in self.lstm:
            x = layer(self._drop(x))[0]
        x = self._drop(x).transpose(0, 1).flatten(0, 1)
        added = functional.linear(vectors.index_select(0, names[1]), self.name_tags)
        return x, self.outputs.tags(x).index_add(
            0, names[0], functional.pad(added, (self._n_upos, 0))
        )

    def _drop(self, x: Tensor) -> Tensor:
        """Drop the same units all along a passage (Gal and Ghahramani 2016), which is quicker."""
        return x * functional.dropout(torch.ones_like(x[:1]), self._dropout, self.training)


def common_features(form: Coded, limit: int) -> list[str]:
    """Return the commonest features. The rest are left out, and so teach what unseen ones mean."""
    counts: Counter[str] = Counter()
    by_word = zip(np.bincount(form.codes).tolist(), *features(form.values), strict=True)
    for count, whole, cased, *parts in by_word:
        counts[whole] += count
        counts[cased] += count // 6
        for part in parts:
            counts[part] += min(count, 2)  # an affix matters when many words have it
    return [feature for feature, count in counts.most_common(limit) if count >= 3]
