"""A treebank or an entity file, as the inputs that a parser gets and the answers it owes."""

from dataclasses import dataclass, fields
from pathlib import Path

from depie.core.arrays import Coded, Indices
from depie.core.entities import entity_tag
from depie.core.errors import InputError, UsageError
from depie.core.parse import Parse, Words
from depie.readers import read_treebank, treebank_tokens
from depie.tokenizer import tokenize
from depie.training.bio import read_bio, read_lines


@dataclass(frozen=True, slots=True, eq=False)
class Gold:
    """Each document of `words` is one input."""

    words: Words  # a `Parse`, unless the file has only entities
    ner: Coded
    tokens: Indices | None = None  # (n_tokens + 1,) bounds in words, as the file's lines give them

    @property
    def has_one_root(self) -> bool:
        """Whether each input is one tree, as the system's must then be made."""
        return (
            isinstance(self.words, Parse) and len(self.words.sent_bounds) - 1 == self.words.n_docs
        )

    def bare_words(self) -> Words:
        return Words(**{field.name: getattr(self.words, field.name) for field in fields(Words)})


def read_gold(path: str | Path, raw: bool = False) -> Gold:
    """Read CoNLL-U by blocks, or by paragraphs for `raw` text; or an entity file by sentences."""
    lines = read_lines(path)
    first = next((line for line in lines if line.strip() and not line.startswith("#")), "")
    if not first:
        raise InputError(f"{path}: the file has no words. Give a CoNLL-U or a BIO file.")
    if first.count("\t") == 9 or ".conllu" in Path(path).name.lower():
        parse = read_treebank(path, "paragraph" if raw else "block")
        return Gold(parse, parse.ner, treebank_tokens(path))
    if raw:
        raise UsageError(f"{path}: an entity file has words but no raw text. Leave out --raw.")
    words, tags = zip(*read_bio(path), strict=True)
    ner = Coded.of(tag for sentence in tags for tag in sentence).map(entity_tag)
    return Gold(tokenize([" ".join(sentence) for sentence in words], words), ner)
