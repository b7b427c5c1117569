"""Stanza's side: its own pipeline and its own CoNLL-U writer, with all the texts in one call."""

import stanza

from benchmarks.samples import SENTENCE, read_texts
from benchmarks.task import Facts, Work

PROCESSORS = "tokenize,mwt,pos,lemma,depparse,ner"


def parse(path: str, output: str, models: str) -> Work:
    nlp = stanza.Pipeline(
        "en", models, processors=PROCESSORS, download_method=None, use_gpu=False, verbose=False
    )
    texts = read_texts(path)
    nlp(SENTENCE)

    def work() -> Facts:
        docs = nlp.bulk_process(texts)
        with open(output, "w", encoding="utf-8") as file:
            file.writelines(f"{doc:C}\n\n" for doc in docs)
        return {"words": sum(doc.num_words for doc in docs)}

    return work
