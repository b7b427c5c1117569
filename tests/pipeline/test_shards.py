import random
from collections import deque
from itertools import pairwise

import pyarrow as pa
import pytest

from depie.pipeline.runner import repeats, shards
from depie.pipeline.runner.repeats import Repeats
from depie.pipeline.runner.shards import cut_shards
from depie.pipeline.runner.workers import GatheringWorkers


def table(texts):
    return pa.table({"text": pa.array(texts, pa.string())})


def cut_slowly(texts, size):
    done, shard, weight = [], [], 0
    for text in texts:
        shard.append(text)
        weight += len(text.encode()) + shards.DOCUMENT_BYTES
        if weight >= size * min(1 + len(done) // shards.GROWTH_AFTER, shards.MAX_GROWTH):
            done.append(shard)
            shard, weight = [], 0
    return [*done, shard] if shard or not done else done


@pytest.mark.parametrize("seed", range(40))
def test_cuts_do_not_depend_on_the_batches(seed):
    rng = random.Random(seed)
    texts = ["é" * rng.choice([0, 3, 40, 400]) for _ in range(rng.choice([0, 1, 9, 400]))]
    bounds = sorted(rng.choices(range(len(texts) + 1), k=6))
    batches = [table(texts[a:b]) for a, b in pairwise([0, *bounds, len(texts)])]
    found = [shard["text"].to_pylist() for shard in cut_shards(batches, 150)]
    assert found == cut_slowly(texts, 150)


def share(all_shards, lookahead):
    """Return each document's result, and the texts that were worked on."""
    memory, pending, results, worked = Repeats(), deque(), [], []
    for shard in [*all_shards, *[None] * lookahead]:
        pending.append(shard and memory.plan(shard))
        if len(pending) > lookahead and (plan := pending.popleft()):
            fresh = [plan.keys[row] for row in plan.fresh]
            worked += fresh
            whole = plan.fill(table([text.upper() for text in fresh]))
            memory.keep(plan, whole)
            results += whole["text"].to_pylist()
    return results, worked


@pytest.mark.parametrize("lookahead", [0, 3])
@pytest.mark.parametrize("memory_bytes", [0, 6000, 1 << 30])
def test_repeats_get_their_own_texts_result(monkeypatch, memory_bytes, lookahead):
    monkeypatch.setattr(repeats, "MEMORY_BYTES", memory_bytes)
    rng = random.Random(0)
    texts = [f"t{rng.randrange(60)}" for _ in range(400)]
    results, worked = share([table(texts[at : at + 10]) for at in range(0, 400, 10)], lookahead)
    assert results == [text.upper() for text in texts]
    assert (len(worked) == len(set(texts))) == (memory_bytes == 1 << 30)


def test_a_text_that_keeps_coming_back_is_never_forgotten(monkeypatch):
    monkeypatch.setattr(repeats, "MEMORY_BYTES", 2000)
    _, worked = share([table(["viral", f"other {n}"]) for n in range(100)], 0)
    assert worked.count("viral") == 1


def test_the_same_text_with_other_words_is_not_a_repeat():
    documents = pa.table({"text": ["a b"] * 4, "tokens": [None, ["a b"], ["a", "b"], ["a b"]]})
    assert Repeats().plan(documents).fresh == [0, 1, 2]


def test_one_process_does_shards_together_and_gives_each_its_own_results():
    calls = []

    def job(documents):
        calls.append(len(documents))
        return table([text.upper() for text in documents["text"].to_pylist()])

    workers = GatheringWorkers(n_bytes=100)
    given = [["a", "b"], [], ["c" * 100], ["d"]]
    tasks = [workers.submit(job, table(texts), None) for texts in given[:2]]
    assert not workers.done(tasks[0])
    tasks.append(workers.submit(job, table(given[2]), None))
    assert workers.done(tasks[0])
    results = [workers.result(tasks[0])]
    tasks.append(workers.submit(job, table(given[3]), None))
    results += map(workers.result, tasks[1:])
    assert [own["text"].to_pylist() for own in results] == [["A", "B"], [], ["C" * 100], ["D"]]
    assert calls == [3, 1]
