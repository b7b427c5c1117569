"""The fast network in PyTorch, as it is trained. `parser.fast` runs its export."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from depie.core.arrays import Coded, Indices
from depie.parser.network import Network, Outputs
from depie.parser.scheme import Scheme
from depie.parser.spelling import N_FEATURES, N_WHOLE, features


class Student(Network):
    pads = False  # the backward LSTM would read the padding
    dropped_columns = N_WHOLE
    borrowed: Tensor

    def __init__(self, scheme: Scheme, dropout: float, borrowed: Tensor | None = None) -> None:
        """A learned projection of `borrowed`, a fixed vector per embedding, adds to each word's."""
        super().__init__()
        size, hidden, layers = (scheme.sizes[name] for name in ("embedding", "hidden", "layers"))
        self._rows = {feature: row for row, feature in enumerate(scheme.features, 1)}
        n_rows = len(scheme.features) + 1
        borrowed = torch.zeros(n_rows, 0) if borrowed is None else borrowed
        self.register_buffer("borrowed", borrowed, persistent=False)
        self.projection = nn.Parameter(torch.randn(borrowed.shape[1], size) * 0.06)
        # A borrowed word that training never meets must not keep a random vector.
        self.embeddings = nn.Parameter(torch.randn(n_rows, size) * 0.06 * ~borrowed.any(1)[:, None])
        self.dropout = nn.Dropout(dropout)
        self.lstm = nn.LSTM(
            size, hidden, layers, bidirectional=True, dropout=dropout * (layers > 1)
        )
        for name, weight in self.lstm.named_parameters():
            if name.startswith("weight_ih"):
                # PyTorch's default shrinks the signal fivefold in each layer.
                nn.init.normal_(weight, std=2.5 * weight.shape[1] ** -0.5)
        self.outputs = Outputs(2 * hidden, scheme)

    @torch.no_grad()
    def whole_embeddings(self) -> Tensor:
        return self.embeddings + self.borrowed @ self.projection

    def look_up(self, forms: Sequence[str]) -> Indices:
        rows = [self._rows.get(feature, 0) for form in forms for feature in features(form)]
        return np.array(rows, np.int32).reshape(-1, N_FEATURES)

    @staticmethod
    def batch(rows: Indices, lengths: Indices) -> dict[str, Indices]:
        return {"rows": rows.reshape(len(lengths), -1, N_FEATURES)}

    def forward(self, rows: Tensor) -> Tensor:
        rows = rows.transpose(0, 1)
        own = nn.functional.embedding(rows, self.embeddings).sum(2)
        words = (own + self.borrowed[rows[..., 0]] @ self.projection).tanh()
        return self.dropout(self.lstm(self.dropout(words))[0].transpose(0, 1).flatten(0, 1))


def common_features(form: Coded, limit: int) -> list[str]:
    """Return the commonest features. The rest are left out, and so teach what unseen ones mean."""
    counts: Counter[str] = Counter()
    for value, count in zip(form.values, np.bincount(form.codes).tolist(), strict=True):
        whole, cased, *parts = features(value)
        counts[whole] += count
        counts[cased] += count // 6
        for part in parts:
            counts[part] += min(count, 2)  # an affix matters when many words have it
    return [feature for feature, count in counts.most_common(limit) if count >= 3]
