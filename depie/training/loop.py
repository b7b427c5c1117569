"""The training loop, which carries on from its checkpoint."""

import sys
import time
from functools import partial
from pathlib import Path

import torch
from torch import Tensor
from torch.utils.data import DataLoader
from tqdm import tqdm

from depie.core.files import atomic_open
from depie.parser.network import Network, Outputs, best_device, half_precision
from depie.parser.scheme import Scheme
from depie.training.detours import detours
from depie.training.examples import CERTAIN, UNKNOWN
from depie.training.feed import Feed
from depie.training.muon import Muon
from depie.training.recipe import Recipe

CHECKPOINT_SECONDS = 120
WARM_UP = 0.04  # of the steps; the rate then falls in a line to nothing
_ENTITY_WEIGHT = 5  # few words are in a name, so the trees' loss would drown the entities'


def fit(network: Network, feed: Feed, scheme: Scheme, recipe: Recipe, checkpoint: Path) -> None:
    device = best_device()
    on_gpu = device.type == "cuda"
    optimizers = _optimizers(network.to(device))
    parts: list[Network | torch.optim.Optimizer] = [network, *optimizers]
    done = 0
    if checkpoint.exists():
        done, states = torch.load(checkpoint, map_location=device, weights_only=True)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
        print(f"Carrying on from step {done} of {recipe.steps}.", file=sys.stderr)

    steps = range(done, recipe.steps)
    loader = DataLoader(feed, None, sampler=steps, num_workers=2 * on_gpu, pin_memory=on_gpu)
    torch.set_float32_matmul_precision("high" if on_gpu else "highest")
    misc = [i for i, tag in enumerate(scheme.ner) if tag == "O" or tag.endswith("MISC")]
    o_or_misc = torch.tensor(misc, device=device)
    saved = time.monotonic()
    network.train()
    for step, batch in zip(steps, tqdm(loader, "training", unit="step", disable=None), strict=True):
        inputs, wanted = (
            {name: array.to(device, non_blocking=True).long() for name, array in arrays.items()}
            for arrays in batch
        )
        with half_precision(network):
            total = _loss(network, inputs, wanted, scheme, o_or_misc)
        network.zero_grad()
        (total / recipe.batch_words).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        progress = (step + 0.5) / recipe.steps
        for optimizer in optimizers:
            for group in optimizer.param_groups:
                group["lr"] = recipe.peak_rate * min(progress / WARM_UP, 1 - progress)
            with half_precision(network):  # for Muon's matrix products
                optimizer.step()
        if time.monotonic() > saved + CHECKPOINT_SECONDS or step + 1 == recipe.steps:
            with atomic_open(checkpoint) as file:
                torch.save((step + 1, [part.state_dict() for part in parts]), file)
            saved = time.monotonic()
    network.float().eval()


def _optimizers(network: Network) -> list[torch.optim.Optimizer]:
    """Return Muon for the LSTM's matrices, if there are any, and AdamW for the rest."""
    named = dict(network.named_parameters())
    matrices = [
        named.pop(name) for name in list(named) if name.startswith("lstm") and "weight" in name
    ]
    adam = torch.optim.AdamW(named.values(), betas=(0.9, 0.98), weight_decay=0.01, fused=True)
    return [adam, Muon(matrices)] if matrices else [adam]


def _loss(
    network: Network,
    inputs: dict[str, Tensor],
    wanted: dict[str, Tensor],
    scheme: Scheme,
    o_or_misc: Tensor,
) -> Tensor:
    (words, tags), outputs = network(**inputs), network.outputs
    nodes = outputs.nodes(words)
    upos, ner, inflection = tags.float().split(scheme.tag_sizes, 1)
    scores = {
        "upos": upos,
        "ner": ner,
        "inflection": inflection,
        "label": outputs.labels(nodes, wanted["head"].clamp(min=0), wanted["side"]),
        "moves": outputs.moves(nodes, wanted["states"]),
    }
    logs = {name: score.float().log_softmax(1) for name, score in scores.items()}
    either = logs["ner"].index_select(1, o_or_misc).logsumexp(1, keepdim=True)
    logs["ner"] = torch.cat([logs["ner"], either], 1)
    total = _detour_loss(outputs, nodes, wanted)
    # The columns are those of `examples.CHOICES`, where moves take two.
    doubts = (wanted[name].split([1, 1, 1, 1, 2], 1) for name in ("rivals", "shares"))
    for name, rival, share in zip(logs, *doubts, strict=True):
        pairs = torch.stack([wanted[name].clamp(min=0), rival.flatten()], 1)
        first, second = logs[name].gather(1, pairs).unbind(1)
        gain = first.lerp(second, share.flatten() / CERTAIN) * (wanted[name] != UNKNOWN)
        total -= gain.sum() * (_ENTITY_WEIGHT if name == "ner" else 1)
    return total


def _detour_loss(outputs: Outputs, nodes: Tensor, wanted: dict[str, Tensor]) -> Tensor:
    """Parse the batch, and return the loss of the moves that follow the network's own mistakes."""
    lengths, head = (wanted[name].cpu().numpy() for name in ("lengths", "head"))
    found = detours(lengths, head, partial(outputs.move_scores, nodes))
    states, legal, best = (torch.as_tensor(array, device=nodes.device) for array in found)
    has_tree = wanted["moves"][2 * states[:, 0]] != UNKNOWN  # an entity file's passage has none
    scores = outputs.moves(nodes, states).float()
    among_legal, among_best = (scores.masked_fill(~it, -1e4).logsumexp(1) for it in (legal, best))
    return ((among_legal - among_best) * has_tree).sum()
