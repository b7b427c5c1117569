"""Loading the accurate network: roberta-base from the hub or a folder, plus our adapters."""

from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from depie.core.errors import ModelError
from depie.parser.scheme import Scheme, damaged

if TYPE_CHECKING:
    from depie.parser.network import TorchEncoder
    from depie.parser.roberta import Roberta

ADAPTERS_FILE = "adapters.safetensors"
BASE, REVISION = "FacebookAI/roberta-base", "e2da8e2f811d1448a5b465c236feacd80ffbac7b"
_BASE_FILES = ("model.safetensors", "tokenizer.json")
_GET_BASE = (
    f"Get {' and '.join(_BASE_FILES)} from https://huggingface.co/{BASE} "
    "and name their folder with --base-model."
)


def accurate_encoder(
    folders: Sequence[Path], base_model: str | Path | None, threads: int
) -> "TorchEncoder":
    """Load one trained model, or an ensemble, onto the GPU if there is one."""
    require_extra("accurate", "torch", "safetensors", "tokenizers", "huggingface_hub")
    import torch

    from depie.parser.network import TorchEncoder, best_device

    torch.set_num_threads(threads)
    networks = [trained(folder, base_model).to(best_device()).eval() for folder in folders]
    for network in networks:
        for adapted in network.adapters():
            adapted.merge()
    return TorchEncoder(networks)


def trained(folder: Path, base_model: str | Path | None, dropout: float = 0.0) -> "Roberta":
    from safetensors import SafetensorError
    from safetensors.torch import load_file

    network = untrained(Scheme.load(folder), base_model, dropout)
    try:
        network.load_state_dict(load_file(folder / ADAPTERS_FILE))
    except (OSError, SafetensorError) as error:
        raise damaged(folder / ADAPTERS_FILE, error) from error
    except RuntimeError as error:
        raise ModelError(
            f"{base_model or BASE}: not the base that this parser was trained on. {_GET_BASE}"
        ) from error
    return network


def untrained(scheme: Scheme, base_model: str | Path | None, dropout: float = 0.0) -> "Roberta":
    from depie.parser.roberta import Roberta

    folder = _download() if base_model is None else Path(base_model).expanduser()
    for name in _BASE_FILES:
        if not (folder / name).is_file():
            raise ModelError(f"{folder}: there is no {name} here. {_GET_BASE}")
    try:
        return Roberta(scheme, folder, dropout)
    except Exception as error:  # tokenizers raises plain Exception
        raise ModelError(f"{folder}: cannot read this as a RoBERTa model. {_GET_BASE}") from error


def require_extra(extra: str, *modules: str) -> None:
    for module in modules:
        if find_spec(module) is None:
            raise ModelError(
                f"{module} is not installed. Add depie's `{extra}` extra: "
                f'run pip install ".[{extra}]" in its source folder.'
            )


def _download() -> Path:
    """Return the base's folder in the hub's cache. A pinned file, once there, needs no network."""
    from huggingface_hub import hf_hub_download

    try:
        paths = [hf_hub_download(BASE, name, revision=REVISION) for name in _BASE_FILES]
    except Exception as error:  # the hub passes on its HTTP library's errors
        raise ModelError(f"Cannot download {BASE} ({type(error).__name__}). {_GET_BASE}") from error
    return Path(paths[0]).parent
