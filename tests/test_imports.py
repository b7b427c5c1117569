"""Imports go one way, and a large library loads only when the work needs it."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path
from pkgutil import resolve_name

import pytest

from depie.cli.main import COMMANDS
from depie.readers.formats.choice import READERS
from depie.readers.options import FORMATS

ROOT = Path(__file__).parents[1]
STAGES = {
    "readers",
    "tokenizer",
    "parser",
    "mentions",
    "matcher",
    "stats",
    "writers",
    "report",
    "validation",
}
MAY_IMPORT = {
    "core": set(),
    **{stage: {"core"} for stage in STAGES},
    "pipeline": {"core", *STAGES},
    "training": {"core", *STAGES, "pipeline"},
    "cli": {"core", *STAGES, "pipeline", "training"},
}
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted(ROOT.glob("depie/*/**/*.py"))
}

EXTRAS = {"torch", "onnx", "tokenizers", "huggingface_hub", "stanza", "dask", "distributed"}
STATISTICS = {"scipy", "matplotlib", "jinja2"}
TABLES = {"pandas", "pyarrow"}
EVERYTHING = EXTRAS | STATISTICS | TABLES | {"numpy", "onnxruntime", "yaml", "regex"}


def imported(nodes):
    """Yield the dotted name of all that the statements import."""
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, "a relative import would escape these checks"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def syntax(module):
    return ast.parse(SOURCES[module].read_bytes())


def test_every_package_has_its_place():
    assert {module.split(".")[1] for module in SOURCES} == set(MAY_IMPORT)


@pytest.mark.parametrize("package", MAY_IMPORT)
def test_imports_go_one_way(package):
    """Imports inside functions and for type checking count too."""
    allowed = {package, "__version__", *MAY_IMPORT[package]}
    wrong = [
        f"{module} imports {name}"
        for module in SOURCES
        if module.split(".")[1] == package
        for name in imported(ast.walk(syntax(module)))
        for top, second, *_ in [f"{name}.".split(".")]
        if top in ("tests", "benchmarks") or (top == "depie" and second not in allowed)
    ]
    assert wrong == []


def test_no_modules_import_each_other():
    """A circle counts even if one import is inside a function, or only for type checking."""
    needs = {
        module: {
            name if name in SOURCES else name.rpartition(".")[0]
            for name in imported(ast.walk(syntax(module)))
        }
        for module in SOURCES
    }
    assert set(TopologicalSorter(needs).static_order()) >= set(SOURCES)


def test_every_format_names_a_reader():
    """Readers are imported by name, out of the type checker's sight."""
    assert set(READERS) == set(FORMATS)
    assert all(callable(resolve_name(f"depie.readers.formats.{it}")) for it in READERS.values())


def command(*arguments):
    return f"from depie.cli.main import main; assert main({list(arguments)}) == 0"


def helps(*commands):
    return f"""
from depie.cli.main import main
for name in {commands}:
    try:
        main([*name.split(), "--help"])
    except SystemExit as stop:
        assert not stop.code
"""


@pytest.mark.parametrize(
    ("code", "unwanted"),
    [
        pytest.param("import depie", EVERYTHING, id="import"),
        pytest.param(helps(""), EVERYTHING, id="help"),
        pytest.param(helps(*COMMANDS), EVERYTHING - {"numpy"}, id="each help"),
        pytest.param(
            "import depie; depie.parse('Ada won.').to_conllu()",
            EXTRAS | STATISTICS | TABLES,
            id="parse",
        ),
        pytest.param(
            command("parse", "--text", "Ada won."), EXTRAS | STATISTICS | TABLES, id="parse command"
        ),
        pytest.param(
            command("extract", "--text", "Ada won.", "--target", "Ada"),
            EXTRAS | STATISTICS | {"pandas"},
            id="extract",
        ),
        pytest.param(command("demo", "--jobs", "1"), EXTRAS, id="demo"),
    ],
)
def test_large_libraries_load_on_first_use(code, unwanted, tmp_path):
    script = f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{code}\nprint(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr
    loaded = set(done.stdout.splitlines()[-1].decode().split())
    assert "depie" in loaded
    assert loaded & unwanted == set()
