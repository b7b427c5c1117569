"""What `depie.parse` returns: columns underneath, and light views of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, overload

import numpy as np

from depie.core.parse import STRINGS, Parse
from depie.core.summary import Summary, count

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa


@dataclass(frozen=True, slots=True, repr=False)
class Word:
    _parse: Parse
    _at: int

    @property
    def form(self) -> str:
        return self._parse.form[self._at]

    @property
    def lemma(self) -> str:
        return self._parse.lemma[self._at]

    @property
    def upos(self) -> str:
        return self._parse.upos[self._at]

    @property
    def ner(self) -> str:
        return self._parse.ner[self._at]

    @property
    def deprel(self) -> str:
        return self._parse.deprel[self._at]

    @property
    def start(self) -> int:
        return int(self._parse.start[self._at])

    @property
    def end(self) -> int:
        return int(self._parse.end[self._at])

    @property
    def sentence(self) -> "Sentence":
        return Sentence(self._parse, _group_of(self._parse.sent_bounds, self._at))

    @property
    def id(self) -> int:
        """The word's place in its sentence, from 1 as in CoNLL-U."""
        return self._at - self.sentence._span.start + 1

    @property
    def head(self) -> "Word | None":
        """The word that this one depends on. A root has none."""
        head = int(self._parse.head[self._at])
        return None if head < 0 else Word(self._parse, head)

    @property
    def children(self) -> list["Word"]:
        return self.sentence._headed_by(self._at)

    def __repr__(self) -> str:
        return f"<Word {self.form!r} {self.upos} {self.deprel}>"


@dataclass(frozen=True, slots=True, repr=False)
class Sentence:
    _parse: Parse
    _at: int

    @property
    def _span(self) -> range:
        return range(*self._parse.sent_bounds[self._at : self._at + 2].tolist())

    @property
    def words(self) -> list[Word]:
        return [Word(self._parse, at) for at in self._span]

    @property
    def root(self) -> Word:
        return self._headed_by(-1)[0]

    @property
    def text(self) -> str:
        parse, span = self._parse, self._span
        text = parse.texts[_group_of(parse.doc_bounds, span.start)]
        return text[parse.start[span.start] : parse.end[span.stop - 1]]

    def tree(self) -> str:
        """Return the tree drawn in text."""
        from depie.report.trees import tree_text

        return tree_text(self._parse, self._at)

    def _headed_by(self, head: int) -> list[Word]:
        span = self._span
        found = np.flatnonzero(self._parse.head[span.start : span.stop] == head) + span.start
        return [Word(self._parse, at) for at in found.tolist()]

    def __iter__(self) -> Iterator[Word]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self._span)

    def __repr__(self) -> str:
        return f"<Sentence {self.text!r}>"


@dataclass(frozen=True, slots=True, repr=False)
class Document:
    _parse: Parse
    _at: int
    doc_id: str

    @property
    def text(self) -> str:
        return self._parse.texts[self._at]

    @property
    def words(self) -> list[Word]:
        return [Word(self._parse, at) for at in range(*self._bounds)]

    @property
    def sentences(self) -> list[Sentence]:
        first, stop = self._parse.sent_bounds.searchsorted(self._bounds).tolist()
        return [Sentence(self._parse, at) for at in range(first, stop)]

    @property
    def _bounds(self) -> list[int]:
        return self._parse.doc_bounds[self._at : self._at + 2].tolist()

    def __iter__(self) -> Iterator[Word]:
        return iter(self.words)

    def __repr__(self) -> str:
        return f"<Document {self.doc_id} {self.text[:60]!r}>"

    def _repr_html_(self) -> str:
        from depie.report.trees import parse_html

        return parse_html(self._parse.take(np.array([self._at])))


class Parsed:
    """Parsed documents. `depie.extract` and `depie.run` take this without parsing it again."""

    def __init__(self, columns: Parse, summary: Summary, records: "pa.Table | None" = None) -> None:
        self.columns, self.summary, self.records = columns, summary, records
        self.doc_ids: Sequence[str] = (
            [str(number) for number in range(1, columns.n_docs + 1)]
            if records is None
            else records["doc_id"].to_pylist()
        )

    def __len__(self) -> int:
        return self.columns.n_docs

    @overload
    def __getitem__(self, index: int) -> Document: ...
    @overload
    def __getitem__(self, index: slice) -> list[Document]: ...
    def __getitem__(self, index: int | slice) -> Document | list[Document]:
        at = range(len(self))[index]
        if isinstance(at, range):
            return [self[each] for each in at]
        return Document(self.columns, at, self.doc_ids[at])

    def __iter__(self) -> Iterator[Document]:
        return (self[at] for at in range(len(self)))

    @property
    def sentences(self) -> list[Sentence]:
        return [Sentence(self.columns, at) for at in range(len(self.columns.sent_bounds) - 1)]

    @property
    def words(self) -> list[Word]:
        return [Word(self.columns, at) for at in range(self.columns.n_words)]

    def to_frame(self) -> "pd.DataFrame":
        """Return a row for each word. `sentence`, `id` and `head` count from 1, as in CoNLL-U."""
        import pyarrow as pa

        from depie.pipeline.storage.packing import WORDS, pack_parse

        parse, doc = self.columns, self.columns.doc_of_word()
        words = pack_parse(parse)[WORDS].chunk(0).flatten()
        before = parse.sent_bounds.searchsorted(parse.doc_bounds)[doc]
        columns = {
            "doc_id": pa.array(self.doc_ids, pa.string()).take(doc),
            "sentence": parse.sent_of_word() - before + 1,
        }
        for name in ("id", *STRINGS, "head", "start", "end"):
            columns[name] = words.field(name)
        return pa.table(columns).to_pandas()

    def to_conllu(self) -> str:
        """Return the documents as CoNLL-U. One that came as CoNLL-U keeps its own lines."""
        return self.conllu_bytes().decode()

    def conllu_bytes(self) -> bytes:
        from depie.writers.conllu import conllu_bytes

        if self.records is None or "conllu" not in self.records.column_names:
            return conllu_bytes(self.columns, self.doc_ids)
        parts, first = [], 0
        for is_new, run in groupby(self.records["conllu"].to_pylist(), lambda own: own is None):
            lines = list(run)
            stop = first + len(lines)
            if is_new:
                part = self.columns.take(np.arange(first, stop))
                parts.append(conllu_bytes(part, self.doc_ids[first:stop]))
            else:
                parts.append("".join(lines).encode())
            first = stop
        return b"".join(parts)

    def __repr__(self) -> str:
        sizes = (len(self), len(self.columns.sent_bounds) - 1, self.columns.n_words)
        return f"<Parsed: {', '.join(map(count, sizes, ('document', 'sentence', 'word')))}>"

    def _repr_html_(self) -> str:
        from depie.report.trees import parse_html

        return parse_html(self.columns)


def _group_of(bounds: np.ndarray, row: int) -> int:
    return int(bounds.searchsorted(row, "right")) - 1
