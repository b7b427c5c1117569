"""`depie targets`: the names that a corpus uses for the targets, counted without parsing it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import fields, replace
from datetime import date
from itertools import repeat
from typing import Any

import numpy as np
import pyarrow as pa

from depie.core.arrays import Coded
from depie.core.arrow import from_numpy, in_one_piece, to_numpy
from depie.core.errors import UsageError
from depie.core.files import check_writable
from depie.core.options import AnyPath, as_path
from depie.core.parse import Parse
from depie.core.plain import plain_text
from depie.core.values import label_key, require_field
from depie.mentions import Census, Targets
from depie.mentions.census.meaning import each_bearer
from depie.mentions.census.name_counts import (
    PROPOSED_HANDLE,
    NameCounter,
    Seen,
    candidates,
    with_handles,
)
from depie.mentions.census.proposals import Nicknames, person_of
from depie.mentions.definition import Target
from depie.pipeline.corpus import context
from depie.pipeline.extraction import ADVICE, Extraction
from depie.pipeline.job.hashtags import Hashtags
from depie.pipeline.job.search_rows import mention_rows
from depie.pipeline.storage.workspace import protect_inputs
from depie.pipeline.tools.name_survey import NameSurvey
from depie.tokenizer import tokenize


def survey_names(
    inputs: Any, by: str | None, output: AnyPath | None, options: Mapping[str, Any]
) -> NameSurvey:
    """Return the names for the targets that `options` give, with documents counted `by` a field."""
    extraction = Extraction.of(inputs, options)
    if extraction.search.targets is None or not extraction.search.targets.names:
        raise UsageError("No target is named. Add --target NAME or --targets FILE.")
    if output is not None:
        protect_inputs(output := as_path(output), extraction.corpus.paths)
        if output.suffix.lower() not in (".yaml", ".yml"):
            raise UsageError(f"{output}: a targets file is YAML. Give it the ending .yaml.")
        check_writable(output)
    found = extraction.corpus.read_whole()
    extraction.corpus.require_text()
    records = extraction.with_fields(found)
    field = require_field("--by", by, records.schema.names) if by else None
    stated = extraction.search.targets
    census = Census(stated.changed([replace(it, settled=False) for it in stated.targets]))
    named = [census.add(batch["text"]) for batch in found]  # the rows that may name a target
    census, notes = _of_each_bearer(census, stated)
    targets, settling = census.settle(advise=False)
    texts = (it["text"].filter(from_numpy(rows)) for it, rows in zip(found, named, strict=True))
    counter = NameCounter(targets, _candidates(census, targets, texts))
    labels: dict[str, str] = {}
    for batch, rows in zip(records, named, strict=True):
        kept = from_numpy(rows | counter.probe.may_mention(in_one_piece(batch["text"])))
        _count(counter, targets, batch.filter(kept), field, labels, extraction.date_order)
    counts = counter.counts()
    if not any(it.documents for it in counts):
        raise UsageError(f"{extraction.absence()} {ADVICE}")
    proposed = targets.changed([with_handles(target, counts) for target in targets.targets])
    survey = NameSurvey(proposed, counts, notes + settling)
    if output is not None and (kept := survey.save(output)):
        survey.notes.append(f"The earlier {output} is kept as {kept}.")
    return survey


def unparsed(texts: Sequence[str]) -> Parse:
    """Return texts cut into words, each as one sentence with no tags and no real tree."""
    words = tokenize(texts)
    blank = Coded(np.zeros(words.n_words, np.int32), ["_"])
    root = words.doc_bounds[words.doc_of_word()]
    is_root = root == np.arange(words.n_words)
    return Parse(
        **{field.name: getattr(words, field.name) for field in fields(words)},
        sent_bounds=np.unique(words.doc_bounds),
        head=np.where(is_root, -1, root),
        deprel=Coded(is_root.astype(np.int32), ["dep", "root"]),
        lemma=blank,
        upos=blank,
        ner=blank,
    )


def _of_each_bearer(census: Census, stated: Targets) -> tuple[Census, list[str]]:
    """Return the census for each bearer, where a study would stop at a shared surname."""
    chosen: dict[str, Target] = {}
    notes = []
    for target, bearers in zip(census.targets.targets, census.bearers(), strict=True):
        own = each_bearer(target, bearers) if bearers else [target]
        chosen |= {it.name: it for it in own if it is target or it.name not in stated.names}
        if own != [target]:
            notes.append(
                f"{target.name} names several people here, so each of the commonest is a target. "
                "Keep those that you mean."
            )
    return census.retargeted(stated.changed(list(chosen.values()))) if notes else census, notes


def _candidates(
    census: Census, targets: Targets, texts: Iterable[pa.ChunkedArray]
) -> dict[str, dict[str, str]]:
    people = {it.name: person for it in targets.targets if (person := person_of(it))}
    readers = {name: Nicknames(person) for name, person in people.items()}
    nicknames = {name: Counter[str]() for name in people}
    for part in texts if people else ():
        for text in part.to_pylist():
            for name, read in readers.items():
                nicknames[name].update(read(text))
    found = {
        it.name: candidates(it, bearers, census.handles(it, bearers), nicknames[it.name])
        for it, bearers in zip(targets.targets, census.bearers(), strict=True)
        if bearers and it.name in people
    }
    for name, handles in census.firm_handles(targets.targets).items():
        found[name] = dict.fromkeys(handles, PROPOSED_HANDLE) | found.get(name, {})
    return found


def _count(
    counter: NameCounter,
    targets: Targets,
    records: pa.Table,
    field: str | None,
    labels: dict[str, str],
    date_order: str | None,
) -> None:
    """Count a batch. `labels` has the first spelling of each group."""
    parse = unparsed(list(map(plain_text, records["text"].to_pylist())))
    days = (
        to_numpy(context.days(records, date_order)).view("datetime64[D]")
        if targets.needs_days
        else context.known_days(records, date_order)
    )
    groups = context.subjects(records, field).tolist() if field else repeat("")
    dates: Iterator[date | None] = repeat(None) if days is None else iter(days.tolist())
    own, probed = _seen(targets, parse, days), _seen(counter.probe, parse, None, in_hashtags=False)
    for text, one, other, day, group in zip(parse.texts, own, probed, dates, groups, strict=False):
        counter.add(text, one, other, day, labels.setdefault(label_key(group), group))


def _seen(
    targets: Targets, parse: Parse, days: np.ndarray | None, in_hashtags: bool = True
) -> list[list[Seen]]:
    """Return each document's names."""
    tables = [mention_rows(parse, targets.finder.names(parse, days).every)]
    if in_hashtags and (hashtags := Hashtags.of(parse, targets, days)):
        tables.append(hashtags.in_place(parse, mention_rows(hashtags.parse, hashtags.every)))
    seen: list[list[Seen]] = [[] for _ in parse.texts]
    for rows in tables:
        for doc, *row in zip(*(rows[it].tolist() for it in ("doc", *Seen._fields)), strict=True):
            seen[doc].append(Seen(*row))
    return seen
