"""A sentence's dependency tree, for a terminal or a notebook."""

from html import escape
from importlib.resources import files

from depie.core.parse import Parse
from depie.report.grids.markup import for_notebook
from depie.report.terminal import GAP, padded, printable, width_of

MOST_TREES = 10  # in a notebook
DEEPEST = 40  # levels that are indented; beyond them a chain of words would fill the screen


def tree_text(parse: Parse, sentence: int) -> str:
    """Return the tree of a sentence (counted over the whole parse), a word to a line."""
    first, stop = parse.sent_bounds[sentence : sentence + 2].tolist()
    children: dict[int, list[int]] = {}
    for word, head in enumerate(parse.head[first:stop].tolist(), first):
        children.setdefault(head, []).append(word)
    rows = [["#", "word", "deprel", "upos", "lemma", "ner"]]
    waiting = [(root, "", "") for root in children[-1]]
    while waiting:
        word, branch, indent = waiting.pop()
        ner = "" if parse.ner[word] in ("O", "_") else parse.ner[word]
        tags = [parse.deprel[word], parse.upos[word], parse.lemma[word], ner]
        rows.append(list(map(printable, [str(word - first + 1), branch + parse.form[word], *tags])))
        for from_last, child in enumerate(reversed(children.get(word, []))):
            fork, stem = ("├─ ", "│  ") if from_last else ("└─ ", "   ")
            waiting.append((child, indent + fork, (indent + stem)[: 3 * DEEPEST]))
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    return "\n".join(GAP.join(map(padded, row, widths)).rstrip() for row in rows)


def tree_html(parse: Parse, sentence: int) -> str:
    """Return the tree of a sentence as words under arcs. `page/tree.css` lays it out."""
    first, stop = parse.sent_bounds[sentence : sentence + 2].tolist()
    words, arcs = [], []
    for word, head in enumerate(parse.head[first:stop].tolist(), first):
        form, upos = escape(parse.form[word]), escape(parse.upos[word])
        words.append(f'<div class="word{" root" * (head < 0)}">{form}<small>{upos}</small></div>')
        if head >= 0:
            left, right = (2 * (end - first + 1) for end in sorted((word, head)))
            way = "leftward" if word < head else "rightward"
            arc = f'<div class="arc {way}" style="grid-column:{left}/{right}">'
            arcs.append((right - left, f"{arc}<span>{escape(parse.deprel[word])}</span></div>"))
    parts = words + [arc for _, arc in sorted(arcs)]
    columns = f"grid-template-columns:repeat({2 * len(words)},auto)"
    return f'<div class="depie-tree"><div style="{columns}">{"".join(parts)}</div></div>'


def parse_html(parse: Parse) -> str:
    """Return the first trees of a parse with their styles, for a notebook."""
    n_sentences = len(parse.sent_bounds) - 1
    parts = [tree_html(parse, sentence) for sentence in range(min(MOST_TREES, n_sentences))]
    if n_sentences > MOST_TREES:
        parts.append(f"<p>The first {MOST_TREES} of {n_sentences:,} sentences.</p>")
    style = (files("depie.report") / "page" / "tree.css").read_text("utf-8")
    return f"<style>{style}</style>{for_notebook(''.join(parts))}"
