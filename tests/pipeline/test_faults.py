"""Interrupted runs carry on, and nothing is ever half written, mixed or overwritten."""

import errno
import io
import json
import os
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import depie
from depie.cli.main import main
from depie.core.errors import InputError, ModelError, OutputError, UsageError
from depie.pipeline.job.work import work
from depie.pipeline.storage.workspace import Checkpoints

OKAFOR = {"target": "Okafor", "pronouns": "she", "jobs": 1}
STORE = Path("posts.depie")

# The command, with something done to it just after it has saved its third shard.
SABOTAGE = """
import gc, loky, multiprocessing, os, signal, sys, time
from depie.cli.main import main
from depie.pipeline.runner import shards
from depie.pipeline.storage.workspace import Checkpoints

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it

def half_send_and_die():
    (pool,) = (x for x in gc.get_objects() if type(x) is loky.ProcessPoolExecutor)
    pool._result_queue._wlock.acquire()
    os.write(pool._result_queue._writer.fileno(), (10**6).to_bytes(4))
    while pool._result_queue._reader.poll():
        time.sleep(0.01)
    os.kill(multiprocessing.active_children()[0].pid, 9)

def save(self, name, table, save=Checkpoints.save):
    save(self, name, table)
    if name.startswith("000002"):
        {}

shards.SHARD_BYTES, Checkpoints.save = 3000, save
sys.exit(main())
"""
FAULTS = {
    "kill -9": ("os.kill(os.getpid(), signal.SIGKILL)", -9, None),
    "Ctrl-C": ("os.killpg(0, signal.SIGINT)", 130, "depie: Interrupted."),
    "dead worker": ("[os.kill(p.pid, 9) for p in multiprocessing.active_children()]", 1, "died"),
    "dead worker, in mid-message": ("half_send_and_die()", 1, "died"),
}


def contents(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def fail_after(monkeypatch, n_shards):
    """Fill the disk after so many shards, once."""
    save, saved = Checkpoints.save, []

    def full(table, path):
        path.write_bytes(b"half a shard")
        raise OSError(errno.ENOSPC, "full")

    def save_some(self, name, table):
        saved.append(name)
        disk = replace(self, write=full) if len(saved) == n_shards + 1 else self
        save(disk, name, table)

    monkeypatch.setattr(Checkpoints, "save", save_some)


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs POSIX signals")
@pytest.mark.parametrize("fault", FAULTS)
def test_the_same_command_carries_on(corpus, fault):
    action, code, message = FAULTS[fault]
    command = [sys.executable, "-c", SABOTAGE.format(action), "parse", corpus, "-o", STORE, "-j2"]
    # The workers share this pipe, so that the call returns only when none is left.
    done = subprocess.run(
        command, stderr=subprocess.PIPE, text=True, start_new_session=True, timeout=120
    )
    assert done.returncode == code
    assert message is None or (message in done.stderr and done.stderr.count("\n") == 1)
    with pytest.raises(InputError, match="unfinished"):
        depie.extract(STORE, **OKAFOR)
    assert not list(STORE.glob("*.parquet"))

    summary = depie.parse(corpus, STORE, jobs=1)
    assert 0 < summary.resumed < summary.parsed
    assert_frame_equal(depie.extract(STORE, **OKAFOR), depie.extract(corpus, **OKAFOR))


@pytest.mark.parametrize(
    "write",
    [
        lambda corpus: depie.extract(corpus, "out.csv", **OKAFOR),
        lambda corpus: depie.parse(corpus, "out.conllu", jobs=1),
        lambda corpus: depie.run(corpus, "study", by="group", **OKAFOR).summary,
    ],
    ids=["extract", "parse", "run"],
)
def test_a_full_disk_leaves_earlier_output_whole(corpus, monkeypatch, write):
    write(corpus)
    before = contents()
    fail_after(monkeypatch, 2)
    with pytest.raises(OutputError, match="No space left"):
        write(corpus)
    assert before.items() <= contents().items()
    assert write(corpus).resumed > 0
    assert contents().keys() == before.keys()
    tables = [path for path in before if path.suffix in (".csv", ".conllu")]
    assert all(path.read_bytes() == before[path] for path in tables)


def test_a_changed_setting_is_not_mixed_with_old_shards(corpus, monkeypatch):
    fail_after(monkeypatch, 2)
    with pytest.raises(OutputError):
        depie.extract(corpus, "out.csv", **OKAFOR)
    assert depie.extract(corpus, "out.csv", target="Okafor", jobs=1).resumed == 0
    assert set(pd.read_csv("out.csv").via) == {"name"}


def test_a_changed_input_is_noticed_though_its_size_and_date_are_the_same(corpus):
    depie.parse(corpus, STORE, jobs=1)
    path, stat = Path(corpus), os.stat(corpus)
    before, _, after = path.read_text(encoding="utf-8").rpartition("Okafor")
    path.write_text(f"{before}Mbappe{after}", encoding="utf-8")
    os.utime(path, ns=(stat.st_atime_ns, stat.st_mtime_ns))
    summary = depie.parse(corpus, STORE, jobs=1)
    assert 0 < summary.resumed < summary.parsed
    assert pd.read_parquet(STORE).text.tolist() == pd.read_csv(corpus).text.tolist()


def test_a_changed_model_is_noticed(corpus, monkeypatch):
    from depie.pipeline.runner.models import Model

    depie.parse(corpus, STORE, jobs=1)
    monkeypatch.setattr(Model().load(), "identity", "another")
    with pytest.raises(UsageError, match="not another"):
        depie.extract(STORE, parser="fast", **OKAFOR)
    assert depie.parse(corpus, STORE, jobs=1).resumed == 0
    assert json.loads((STORE / "_manifest.json").read_text())["parser"] == "another"


def test_a_worker_with_another_version_or_model_refuses():
    import pickle

    from depie.pipeline.job.work import Job
    from depie.pipeline.runner.models import Model

    job = pickle.dumps(Job(Model()))
    with pytest.raises(ModelError, match=r"not 0\.0"):
        work("0.0", job, None, None)
    with pytest.raises(ModelError, match="not another"):
        work(depie.__version__, job, "another", None)


@pytest.mark.parametrize("part", ["000003-*", "_manifest.json"])
@pytest.mark.parametrize("damage", [Path.unlink, lambda p: p.write_bytes(p.read_bytes()[:90])])
def test_a_damaged_store_is_refused_and_then_mended(corpus, damage, part):
    depie.parse(corpus, STORE, jobs=1)
    (shard,) = STORE.glob(part)
    damage(shard)
    with pytest.raises(InputError, match=f"{shard.name}|unfinished"):
        depie.extract(STORE, **OKAFOR)
    assert depie.parse(corpus, STORE, jobs=1).resumed > 0
    assert_frame_equal(depie.extract(STORE, **OKAFOR), depie.extract(corpus, **OKAFOR))


def test_a_store_of_a_later_format_is_refused(corpus):
    depie.parse("Okafor won.", STORE)
    manifest = STORE / "_manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"format_version": 2}))
    with pytest.raises(InputError, match="format version is 2"):
        depie.extract(STORE, **OKAFOR)


@pytest.mark.parametrize("output", ["out.conllu", "out.depie"])
def test_a_second_run_on_the_same_output_is_refused(corpus, monkeypatch, output):
    save, refusals = Checkpoints.save, []

    def intrude(*args):
        with pytest.raises(OutputError, match="another depie command") as refusal:
            depie.parse(["Something else."], output)
        refusals.append(refusal)
        save(*args)

    monkeypatch.setattr(Checkpoints, "save", intrude)
    summary = depie.parse(corpus, output, jobs=1)
    assert refusals and len(depie.parse(output, jobs=1)) == summary.documents


def test_inputs_and_other_peoples_folders_are_never_written_to(corpus):
    for folder in ("mine", "mine.depie"):
        Path(folder).mkdir()
        Path(folder, "stats.csv").write_text("text\nOkafor is precious\n")
    Path("members.csv").write_text("author,party\necho,A\n")
    Path("notes").write_text("mine")
    Path("link.csv").symlink_to(corpus)
    before = contents()
    for attempt, reason in [
        (lambda: depie.extract(corpus, corpus, **OKAFOR), "also an input"),
        (lambda: depie.extract(corpus, "link.csv", **OKAFOR), "also an input"),
        (lambda: depie.extract("post*.csv", corpus, **OKAFOR), "also an input"),
        (lambda: depie.extract("mine", "mine/rows.csv", **OKAFOR), "inside the input"),
        (lambda: depie.parse(corpus, "mine.depie"), "holds files"),
        (lambda: depie.run(corpus, "mine", by="group", **OKAFOR), "holds files"),
        (lambda: depie.run(corpus, "notes", by="group", **OKAFOR), "is a file"),
        (lambda: depie.demo("mine"), "holds files"),
        (
            lambda: depie.extract(
                corpus, "members.csv", metadata="members.csv", on="author", **OKAFOR
            ),
            "also an input",
        ),
    ]:
        with pytest.raises(OutputError, match=reason):
            attempt()
    assert contents() == before


@pytest.mark.parametrize("nothing", [b"", b"\n \n", b"id,text\n", b'{"text": "cut sh'])
@pytest.mark.parametrize(
    "command",
    [
        "parse -o posts.depie",
        "parse -o posts.conllu",
        "extract --target Okafor -o rows.csv",
        "extract --all-entities -o rows.csv",
        "run --target Okafor -o study",
    ],
)
def test_empty_input_replaces_nothing(tmp_path, monkeypatch, capsys, command, nothing):
    monkeypatch.chdir(tmp_path)
    assert main([*command.split(), "--text", "Okafor is a hero."]) == 0
    before = contents()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(nothing))))
    named = {b"i": ["--format", "csv"], b"{": ["--format", "jsonl"]}.get(nothing[:1], [])
    assert main([*command.split(), *named]) == 1
    assert main([*command.split(), "--text", " "]) == 1
    assert "no documents" in capsys.readouterr().err
    assert contents() == before


def test_other_tools_see_a_field_that_first_comes_in_a_late_shard(corpus):
    Path("late.jsonl").write_text(json.dumps({"text": "Okafor won.", "county": 7, "late": "x"}))
    depie.parse([corpus, "late.jsonl"], STORE, jobs=1)
    whole = pd.read_parquet(STORE)
    assert (whole.late.count(), whole.late.iloc[-1], whole.county.iloc[-1]) == (1, "x", "7")
    assert len(whole) == len(depie.parse(STORE))
    depie.parse(corpus, STORE, jobs=1)
    assert "late" not in pd.read_parquet(STORE)


def test_a_long_field_is_not_copied_to_every_row(tmp_path):
    text = " ".join(f"Okafor built {n} bridges." for n in range(600))
    records = [{"text": text, "copy": text, "tag": "a"}, {"text": "Okafor won.", "copy": "short"}]
    rows = depie.extract(records, target="Okafor")
    assert len(rows) > 600 and set(rows.tag[:-1]) == {"a"}
    assert rows["copy"].dropna().to_dict() == {0: text, len(rows) - 1: "short"}


def test_many_rows_with_heavy_fields_come_in_bounded_batches(monkeypatch):
    from depie.pipeline.job import rows

    records = [{"text": "Okafor won. " * 30, "note": letter * 500} for letter in "ab"]
    whole = depie.extract(records, target="Okafor")
    monkeypatch.setattr(rows, "MOST_BYTES", 1000)
    assert_frame_equal(depie.extract(records, target="Okafor"), whole)


def test_the_metadata_has_its_own_encoding(tmp_path):
    (tmp_path / "posts.csv").write_bytes("author,text\nrené,Okafor won.\n".encode("cp1252"))
    members = tmp_path / "members.csv"
    options = {"target": "Okafor", "metadata": members, "on": "author", "encoding": "cp1252"}
    for encoding, keywords in ("utf-8", {}), ("utf-16", {"metadata_encoding": "utf-16"}):
        members.write_bytes("author,party\nrené,Écolo\n".encode(encoding))
        assert depie.extract(tmp_path / "posts.csv", **options, **keywords).party[0] == "Écolo"


@pytest.mark.parametrize("on_gpu", [False, True])
def test_only_a_parser_that_is_on_a_gpu_takes_the_workers_away(corpus, monkeypatch, on_gpu):
    from depie.pipeline.runner import crew, models

    started = []
    monkeypatch.setattr(models.Model().load(), "on_gpu", on_gpu)
    monkeypatch.setattr(crew, "LocalWorkers", lambda n: started.append(n) or crew.Workers())
    depie.parse(corpus, jobs=8)
    assert started == ([] if on_gpu else [8])
