"""Hand-built parses, which keep tests independent of any model."""

import numpy as np

from depie.core.arrays import Coded, bounds_of
from depie.core.parse import ANNOTATIONS, Parse


def build(*documents):
    """Build a parse from documents written as `form/UPOS/head/deprel[/lemma[/ner]]` words.

    Heads count from 1 within a sentence, 0 is the root, and ` | ` parts sentences.
    """
    texts, doc_sizes, sent_sizes, rows = [], [], [], []
    for document in documents:
        forms, at = [], 0
        for sentence in filter(None, document.split(" | ")):
            base = len(rows)
            for word in sentence.split():
                form, upos, head, deprel, *rest = word.split("/")
                lemma = rest[0] if rest and rest[0] else form.lower()
                ner = rest[1] if len(rest) > 1 else "O"
                head = base + int(head) - 1 if int(head) else -1
                rows.append((form, lemma, upos, ner, deprel, head, at, at + len(form)))
                forms.append(form)
                at += len(form) + 1
            sent_sizes.append(len(rows) - base)
        texts.append(" ".join(forms))
        doc_sizes.append(len(forms))
    columns = [[row[i] for row in rows] for i in range(8)]
    form, lemma, upos, ner, deprel = map(Coded.of, columns[:5])
    head, start, end = (np.array(column, dtype=np.int64) for column in columns[5:])
    return Parse(
        texts=texts,
        given=np.ones(len(texts), bool),
        doc_bounds=bounds_of(doc_sizes),
        sent_bounds=bounds_of(sent_sizes),
        form=form,
        lemma=lemma,
        upos=upos,
        ner=ner,
        deprel=deprel,
        head=head,
        start=start,
        end=end,
    )


def columns(parse):
    """Return everything in a parse as plain lists, for comparing."""
    names = ("doc_bounds", "sent_bounds", "form", "start", "end", "head", *ANNOTATIONS)
    return {"texts": list(parse.texts)} | {name: getattr(parse, name).tolist() for name in names}


def assert_valid(parse):
    """Check that each sentence lies in one document, and is one tree with well-formed tags."""
    assert set(parse.doc_bounds.tolist()) <= set(parse.sent_bounds.tolist())
    heads, labels, tags = parse.head.tolist(), parse.deprel.tolist(), parse.ner.tolist()
    for first, stop in zip(parse.sent_bounds[:-1], parse.sent_bounds[1:], strict=True):
        assert heads[first:stop].count(-1) == 1
        for word in range(first, stop):
            assert (heads[word] < 0) == (labels[word] == "root")
            if labels[word] in ("conj", "flat", "fixed", "appos", "goeswith"):
                assert heads[word] < word
            if tags[word].startswith("I-"):
                assert word > first
                assert tags[word - 1][2:] == tags[word][2:]
            above, seen = word, set()
            while above >= 0:
                assert first <= above < stop
                assert above not in seen
                seen.add(above)
                above = heads[above]
