"""Real Stanza models, made by its own trainers, for where its published ones cannot be had."""

import contextlib
import importlib
import io
import json
import logging
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

PACKAGE = "local"
# Each processor's trainer, in `stanza.models`.
TRAINERS = {
    "tokenize": "tokenizer",
    "mwt": "mwt_expander",
    "pos": "tagger",
    "lemma": "lemmatizer",
    "depparse": "parser",
    "ner": "ner_tagger",
}


def train_models(conllu: str, folder: Path, options: dict[str, str]) -> None:
    """Train English models on CoNLL-U text, and lay them out as `stanza.download` would.

    `options` names the processors, each with more arguments for its trainer. Entities are read
    from `NER=` in the MISC column. Without it, a proper noun is taken for a person.
    """
    data = folder / "training"
    data.mkdir(parents=True, exist_ok=True)
    _write_training_files(conllu, data)
    with _quiet():
        for processor, extra in options.items():
            saved = ["--save_dir", folder / "en" / processor, "--save_name", f"{PACKAGE}.pt"]
            arguments = [*_inputs(processor, data), *saved, "--shorthand", f"en_{PACKAGE}"]
            trainer = importlib.import_module(f"stanza.models.{TRAINERS[processor]}")
            trainer.main([*map(str, arguments), "--device", "cpu", *extra.split()])
    listed: dict[str, Any] = {processor: {PACKAGE: {}} for processor in options}
    listed["packages"] = {"default": dict.fromkeys(options, PACKAGE)}
    (folder / "resources.json").write_text(json.dumps({"en": listed}))


@contextlib.contextmanager
def _quiet() -> Iterator[None]:
    logging.disable(logging.WARNING)
    try:
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            yield
    finally:
        logging.disable(logging.NOTSET)


def _inputs(processor: str, data: Path) -> list[str | Path]:
    trees = data / "trees.conllu"
    if processor == "tokenize":
        text, labels = data / "text.txt", data / "labels.txt"
        return [
            *("--lang", "en", "--txt_file", text, "--label_file", labels),
            *("--dev_txt_file", text, "--dev_label_file", labels, "--dev_conll_gold", trees),
            *("--mwt_json_file", data / "mwt.json"),
        ]
    source = data / "entities.json" if processor == "ner" else trees
    own: dict[str, list[str | Path]] = {
        "mwt": ["--lang", "en", "--gold_file", trees, "--dict_only"],
        "pos": ["--lang", "en", "--no_pretrain"],
        "lemma": ["--dict_only"],
        "depparse": ["--lang", "en", "--no_pretrain", "--no_checkpoint"],
        "ner": ["--no_pretrain"],
    }
    return ["--train_file", source, "--eval_file", source, *own[processor]]


def _write_training_files(conllu: str, data: Path) -> None:
    from stanza.utils.conll import CoNLL

    sentences = CoNLL.conll2doc(input_str=conllu).sentences
    paragraphs = [sentences[at : at + 3] for at in range(0, len(sentences), 3)]
    text, labels = zip(*map(_characters, paragraphs), strict=True)
    expansions = Counter(
        (token.text, tuple(word.text for word in token.words))
        for sentence in sentences
        for token in sentence.tokens
        if len(token.words) > 1
    )
    entities = [[{"text": t.text, "ner": _entity(t)} for t in s.tokens] for s in sentences]
    for name, content in {
        "trees.conllu": conllu,
        "text.txt": "\n\n".join(text),
        "labels.txt": "\n\n".join(labels),
        "mwt.json": json.dumps(list(expansions.items())),
        "entities.json": json.dumps(entities),
    }.items():
        (data / name).write_text(content, encoding="utf-8")


def _characters(sentences: list[Any]) -> tuple[str, str]:
    """Return a paragraph, and a digit for each character.

    1 ends a token and 2 a sentence; a multiword token's are 3 and 4.
    """
    text = labels = ""
    for sentence in sentences:
        for token in sentence.tokens:
            last = token is sentence.tokens[-1]
            gap = " " if last or token.spaces_after else ""
            ending = 1 + last + 2 * (len(token.words) > 1)
            text += token.text + gap
            labels += "0" * (len(token.text) - 1) + str(ending) + "0" * len(gap)
    return text[:-1], labels[:-1]


def _entity(token: Any) -> str:
    word = token.words[0]
    stated = dict(item.partition("=")[::2] for item in (word.misc or "").split("|"))
    return stated.get("NER", "B-PERSON" if word.upos == "PROPN" else "O")
