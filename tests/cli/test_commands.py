import argparse
import io
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pandas as pd
import pytest

from depie.cli import run
from depie.cli.main import COMMANDS, main
from depie.pipeline.options import Engine, Join, SearchOptions
from depie.readers.options import ReadOptions
from depie.stats.settings import Settings

DEPIE = [sys.executable, "-m", "depie"]
POSTS = "id,author,side,text\n1,a,L,Okafor is a hero.\n2,b,R,Okafor is a fraud.\n3,c,R,Hello\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("posts.csv").write_text(POSTS)


def test_help_loads_no_large_library():
    code = "import sys; from depie.cli.main import main; main([]); print(*sys.modules)"
    words = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert set(COMMANDS) <= set(words) and "numpy" not in words


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help"])
    assert capsys.readouterr().out.split()[:3] == ["usage:", "depie", command]


@pytest.mark.parametrize("kind", [ReadOptions, Engine, SearchOptions, Join, Settings])
def test_every_keyword_has_a_flag(kind):
    parser = argparse.ArgumentParser()
    run.add_arguments(parser)
    flagged = vars(parser.parse_args(["--by", "side"]))
    assert {field.name for field in fields(kind)} - {
        "exclude",
        "distinct_writers",
    } <= flagged.keys()


def test_demo_then_compare(capsys):
    assert main(["demo", "-o", "demo", "-j1"]) == 0
    assert "Harbor" in capsys.readouterr().out
    names = {"relations.csv", "documents.csv", "stats.csv", "report.html", "run.json", "posts.csv"}
    assert names <= {path.name for path in Path("demo").iterdir()}
    relations = {"IS_A", "HAS_A", "AS_AGENT", "AS_PATIENT", "AS_CONJUNCT"}
    assert relations <= set(pd.read_csv("demo/relations.csv").relation)
    before = Path("demo/stats.csv").read_bytes()
    assert main(["compare", "demo", "--by", "vote_margin", "-o", "margin"]) == 0
    assert "vote_margin" in capsys.readouterr().out
    assert Path("margin/stats.csv").read_bytes() != before == Path("demo/stats.csv").read_bytes()


def test_the_table_goes_to_stdout_and_the_summary_to_stderr(capsys):
    assert main(["extract", "--target", "Okafor", "posts.csv"]) == 0
    out, err = capsys.readouterr()
    assert "hero" in out and "fraud" in out and err.startswith("Read 3 records")
    assert main(["extract", "posts.csv", "--target", "Okafor", "-q", "-o", "rows.csv"]) == 0
    assert capsys.readouterr() == ("", "")


def test_inputs_may_stand_on_both_sides_of_a_flag():
    Path("more.txt").write_text("Okafor is a liar.")
    assert main(["extract", "posts.csv", "--target", "Okafor", "more.txt", "-o", "rows.csv"]) == 0
    assert pd.read_csv("rows.csv").term.tolist() == ["hero", "fraud", "liar"]


def test_a_sentence_to_explain_may_follow_a_flag(capsys):
    assert main(["patterns", "explain", "--target", "Okafor", "Okafor lied"]) == 0
    assert "matched" in capsys.readouterr().out


def test_parse_reads_stdin_and_traces(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(b"Go home"))))
    assert main(["parse"]) == 0
    assert capsys.readouterr().out.startswith("# newdoc id = 1\n")
    assert main(["parse", "--text", "Go home", "--trace"]) == 0
    assert capsys.readouterr().out.count("SHIFT") == 2


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ("extract gone.csv --target Okafor -o old.csv", "gone.csv"),
        ("extract posts.csv --target Okafro -o old.csv", "Okafro"),
        ("extract posts.csv -o old.csv", "--target"),
        ("extract posts.csv --target Okafor --text-field bdy -o old.csv", "bdy"),
        ("extract posts.csv --target Okafor --patterns old.csv -o new.csv", "old.csv"),
        ("extract posts.csv --target Okafor --parser slow -o old.csv", "slow"),
        ("extract posts.csv --target Okafor --metadata gone.csv --on author", "gone.csv"),
        ("extract posts.csv --target Okafor --metadata old.csv --on county", "county"),
        ("extract posts.csv --target Okafor -o rows.doc", "rows.doc"),
        ("extract posts.csv --target Okafor -o nowhere/rows.csv", "nowhere"),
        ("extract posts.csv --targte Okafor", "Did you mean '--target'"),
        ("extract posts.csv --text body --target Okafor", "--text-field"),
        ("parse posts.csv -o old.csv", "NAME.depie"),
        ("run posts.csv --target Okafor --by side --by author -o study", "--by is given twice"),
        ("extract posts.csv --target Okafor -o old.csv --output new.csv", "given twice"),
        ("extract posts.csv --target Okafor --table trees -o old.csv", "--table"),
        ("extract posts.csv --target Okafor --about sied -o old.csv", "Did you mean 'side'"),
        ("run posts.csv --target Okafor --by side --detail argumnet -o study", "'argument'"),
        ("run posts.csv --target Okafor --by sied -o study", "Did you mean 'side'"),
        ("run posts.csv --target Nobody --by side -o study", "Nobody"),
        ("compare study --by side", "study"),
        ("compare . --by side", "run.json"),
        ("prase", "Did you mean 'parse'"),
        ("extract posts.csv --target Amara Okafor", '--target "Amara Okafor"'),
        ("extract --target Amara Okafor posts.csv", '--target "Amara Okafor"'),
        ("extract posts.csv --target “Dr Amara Okafor”", '--target "Dr Amara Okafor" for one'),
        ("extract posts.csv --target Okafor,Reyes", '--target "Okafor" --target "Reyes".'),
        ("extract posts.csv --target Okafor, Reyes", 'Write --target "Okafor" --target "Reyes".'),
        ("extract posts.csv --target names.yaml", "--targets names.yaml"),
        ("extract posts.csv --targets Okafor", '--target "Okafor"'),
        ("extract --target Okafor posts", "posts: "),
        ("extract --text Hello --target Amara Okafor", '--target "Amara Okafor"'),
        ("run posts.csv --target Okafor --by side --groups L, R", '--groups "L,R"'),
        ("compare study --where side = L", '--where "side = L"'),
        ("compare study —by side", "Type --by"),
        ("run posts.csv –target Okafor", "Type --target"),
        ("run posts.csv --target Okafor --by side -o study.xlsx", "Name a folder"),
    ],
)
def test_a_mistake_is_one_line_and_changes_nothing(arguments, named, capsys):
    Path("old.csv").write_text("county,size\nx,1\n")
    assert main(arguments.split()) in (1, 2)
    out, err = capsys.readouterr()
    assert named in err and err.count("\n") == 1 and not out
    assert sorted(path.name for path in Path().iterdir()) == ["old.csv", "posts.csv"]
    assert Path("old.csv").read_text() == "county,size\nx,1\n"


def test_a_closed_pipe_is_quiet():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*DEPIE, "parse", "posts.csv"], **pipes) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 0
