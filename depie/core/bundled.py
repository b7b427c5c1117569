"""Where the pattern library and the sample corpus lie."""

from pathlib import Path


def bundled(folder: str) -> Path:
    """Return `patterns` or `corpora`: inside an installed package, or beside a checkout's."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "bundled"
    return (installed if installed.is_dir() else package.parent) / folder
