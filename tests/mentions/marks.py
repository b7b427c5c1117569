"""Show a parse's mentions in its text, and make parses with no trees from raw text."""

import numpy as np

from depie.core.arrays import Coded
from depie.core.parse import Parse
from depie.tokenizer import tokenize


def marked(targets, parse):
    """Return the words with each mention in brackets, and `*` before a longer one's head."""
    forms, mentions = parse.form.tolist(), targets.find(parse)
    for word, first, stop in zip(mentions.word, mentions.first, mentions.stop, strict=True):
        forms[word] = "*" * int(stop - first > 1) + forms[word]
        forms[first] = "[" + forms[first]
        forms[stop - 1] += "]"
    return " ".join(forms)


def untagged(*texts):
    """Return a parse as from a tool that gives no tags or lemmas, each text one sentence."""
    words = tokenize(texts)
    blank = Coded(np.zeros(words.n_words, np.int32), ["_"])
    root = words.doc_bounds[words.doc_of_word()]
    is_root = root == np.arange(words.n_words)
    return Parse(
        **{name: getattr(words, name) for name in words.__slots__},
        sent_bounds=np.unique(words.doc_bounds),
        head=np.where(is_root, -1, root),
        deprel=Coded(is_root.astype(np.int32), ["dep", "root"]),
        lemma=blank,
        upos=blank,
        ner=blank,
    )
