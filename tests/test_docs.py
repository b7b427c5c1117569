"""The README and the pages of docs/: their examples run, and their links lead somewhere.

Each page's blocks run in order, in a folder that holds only what `depie demo -o demo` wrote.

| Block | What is done with it |
|---|---|
| `console` | Each `$ ` command must succeed, and print every line shown under it but `...` |
| `python` | It runs, with the names that the page's earlier blocks made |
| `yaml`, `csv`, `jsonl` | If its first line is `# NAME.ENDING`, the rest is written to that file |
| `sh` | Nothing runs, but a line that starts with `depie` must have real flags |
"""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sysconfig
import textwrap
from importlib import import_module
from pathlib import Path
from urllib.parse import unquote

import pytest

from depie.cli.main import main

ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PAGES = sorted({*MANUAL, *ROOT.glob("*.md"), *ROOT.glob("[a-z]*/README.md")})
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
SHELL_SIGNS = frozenset("|&;<>()")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def blocks(page):
    """Yield each fenced block's language, text and line."""
    text = page.read_text("utf-8")
    for match in FENCE.finditer(text):
        yield match[1], textwrap.dedent(match[2]), text.count("\n", 0, match.start(2))


def prose(page):
    return FENCE.sub("", page.read_text("utf-8"))


def depie_arguments(command):
    """Return the arguments of a lone call of depie, or None for what needs a shell."""
    lexer = shlex.shlex(command, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    words = list(lexer)
    needs_shell = any(word and set(word) <= SHELL_SIGNS for word in words)
    return None if needs_shell or words[0] != "depie" else words[1:]


def output_of(command, capsys):
    capsys.readouterr()
    if (arguments := depie_arguments(command)) is not None and "--help" not in arguments:
        code, printed = main(arguments), "".join(capsys.readouterr())  # saves a start-up
    else:
        if not shutil.which("bash"):
            pytest.skip("needs bash")
        path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"PATH": path},
        )
        code, printed = done.returncode, done.stdout + done.stderr
    assert code == 0, f"`{command}` failed:\n{printed}"
    return printed


def run_console(block, capsys):
    before, *steps = re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)
    assert steps and not before, f"A console block starts with `$ `:\n{block}"
    for step in steps:
        command, *shown = step.splitlines()
        printed = output_of(command, capsys)
        lines = [line.split() for line in printed.splitlines()]
        missing = [line for line in shown if line.split() not in ([], ["..."], *lines)]
        assert not missing, f"`{command}` did not print {missing[0]!r}, but:\n{printed}"


@pytest.fixture(scope="module")
def after_demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("docs")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)  # so that the run's record has the relative paths that a user's has
        assert main(["demo", "-o", "demo"]) == 0
    return folder


@pytest.mark.parametrize(
    "page",
    [page for page in MANUAL if any(kind in ("console", "python") for kind, *_ in blocks(page))],
    ids=name_of,
)
def test_the_examples_run(page, after_demo, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(shutil.copytree(after_demo, tmp_path / "work"))
    names = {"__name__": "example"}
    for kind, block, line in blocks(page):
        if kind == "console":
            run_console(block, capsys)
        elif kind == "python":
            exec(compile("\n" * line + block, page, "exec"), names)
        elif named := re.match(rf"# ([\w-]+\.{kind})\n", block):
            Path(named[1]).write_text(block[named.end() :], "utf-8")


def test_commands_that_cannot_run_here_have_real_flags():
    lines = [
        line
        for page in PAGES
        for kind, block, _ in blocks(page)
        for line in block.replace("\\\n", "").splitlines()
        if kind == "sh" and line.startswith("depie ") and "--help" not in line
    ]
    for name, *arguments in filter(None, map(depie_arguments, lines)):
        parser = argparse.ArgumentParser(f"depie {name}", allow_abbrev=False)
        import_module(f"depie.cli.{name}").add_arguments(parser)
        _, unknown = parser.parse_known_args(arguments)
        assert not [word for word in unknown if word.startswith("--")], (name, arguments)


def anchors(page):
    """Return the names that GitHub gives to a page's headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_relative_links_resolve(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)", re.sub(r"`[^`\n]*`", "", prose(page))):
        path, _, anchor = unquote(link).partition("#")
        file = page.parent / path if path else page
        if not file.exists() or (anchor and anchor not in anchors(file)):
            broken.append(link)
    assert broken == []
