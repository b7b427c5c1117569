"""A table with a column of words, and further columns of categories or scores."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from math import isnan
from pathlib import PurePath

from depie.core.errors import InputError
from depie.core.summary import series
from depie.core.values import field_key, is_missing, label_key, to_numbers
from depie.stats.codebook.book import Codebook, empty_codebook, poles
from depie.stats.codebook.table_parts import TextColumns, ends_in_totals, remarks, stray_names

WORD_COLUMNS = (
    *("word", "words", "term", "terms", "lemma", "verb", "verbs", "adjective", "noun"),
    *("token", "keyword", "entry", "phrase", "feature", "DicTerm"),
)
AGENT, PATIENT = "AS_AGENT", "AS_PATIENT"
# The connotation frames of Sap et al. (2017) as Riveter scores them: (score, agent, patient).
FRAMES = {
    "power_agent": ("power", 1, -1),
    "power_theme": ("power", -1, 1),
    "power_equal": ("power", 0, 0),
    "agency_pos": ("agency", 1, 0),
    "agency_neg": ("agency", -1, 0),
    "agency_equal": ("agency", 0, 0),
}
_ROLE = re.compile(
    r"(?P<score>.*?)[ _.(-]*(?:(?<![a-z])(?:(?P<agent>agent|subject)|theme|patient|object)"
    r"|\((?:(?P<short>[as])|[to]))\)?(?:[ _]score)?",
    re.IGNORECASE,
)
_YES, _NO = {"1", "1.0", "x", "yes", "y", "true"}, {"0", "0.0", "no", "n", "false"}


def from_table(
    table: Mapping[str, Sequence[str | None]], place: str, decimal: str | None = None
) -> Codebook:
    """Read each column by what it holds: connotation frames, ticks, numbers or names."""
    columns = {name: [" ".join((c or "").split()) for c in cells] for name, cells in table.items()}
    head = _word_column(columns, place)
    words = columns.pop(head)
    book = empty_codebook(PurePath(place).name)
    if ends_in_totals(words, columns):
        book["unread"].append(f"the row {words[-1]!r}")
        words, columns = words[:-1], {name: cells[:-1] for name, cells in columns.items()}
    if relation := next((name for name in columns if field_key(name) == "relation"), None):
        pairs = zip(columns.pop(relation), words, strict=True)
        words = [f"{within}({word})" if within and word else word for within, word in pairs]
    columns = {
        name: [
            cell if word and not is_missing(cell) else ""
            for word, cell in zip(words, cells, strict=True)
        ]
        for name, cells in columns.items()
    }
    _leave_out(book, columns, remarks(columns))
    if not columns:  # a plain list of words
        book["categories"][PurePath(place).stem] = list(filter(None, words))
    try:
        _fill(book, words, columns, field_key(head).startswith("verb") and not relation, decimal)
    except InputError as error:
        raise InputError(f"{place}: {error}") from None
    return book


def _leave_out(book: Codebook, columns: TextColumns, names: list[str]) -> None:
    book["unread"] += [f"the column {name!r}" for name in names if any(columns.pop(name))]


def _word_column(columns: TextColumns, place: str) -> str:
    names = {field_key(name): name for name in columns}
    for usual in map(field_key, WORD_COLUMNS):
        if usual in names:
            return names[usual]
    raise InputError(
        f"{place}: no column is called `word` (there are: {series(list(columns))}). "
        "Start the table with a header, such as word,category."
    )


def _fill(
    book: Codebook, words: list[str], columns: TextColumns, verbs: bool, decimal: str | None
) -> None:
    columns = {name: cells for name, cells in columns.items() if any(cells)}
    labels = {name: cells for name, cells in columns.items() if _are_labels(name, cells, decimal)}
    columns = {name: cells for name, cells in columns.items() if name not in labels}
    _leave_out(book, labels, stray_names(labels, has_values=False))
    if len(labels) == len(columns) == 1 and _is_long(words, *labels.values(), *columns.values()):
        columns, labels = _widened(*labels.values(), *columns.values()), {}
    _leave_out(book, labels, stray_names(labels, bool(columns)))
    _add_labels(book, words, labels)
    for name, cells in columns.items():
        role = _ROLE.fullmatch(name)
        if _are_frames(cells):
            _add_frames(book, words, name, cells)
        elif _are_ticks(cells) and not role:
            ticked = [w for w, cell in zip(words, cells, strict=True) if label_key(cell) in _YES]
            book["categories"].setdefault(name, []).extend(ticked)
        else:
            # A verb's score is its subject's, unless the column says otherwise.
            relation = AGENT if verbs else ""
            if role:
                name = role["score"] or PurePath(book["name"]).stem
                relation = AGENT if role["agent"] or role["short"] else PATIENT
            _add_scores(book, name, relation, words, to_numbers(cells, name, decimal))


def _are_labels(name: str, cells: list[str], decimal: str | None) -> bool:
    """Say whether cells name categories. Under the heading `category`, numbers do too."""
    if _are_frames(cells):
        return False
    is_named = field_key(name) in ("category", "categories")
    return is_named or (not _are_ticks(cells) and to_numbers(cells, name, decimal) is None)


def _are_ticks(cells: list[str]) -> bool:
    return all(label_key(cell) in _YES | _NO for cell in set(cells) if cell)


def _are_frames(cells: list[str]) -> bool:
    return any(label_key(cell) in FRAMES for cell in set(cells))


def _is_long(words: list[str], labels: list[str], values: list[str]) -> bool:
    """Say whether a value is that of a word in a category: `abandon,joy,0` and `abandon,fear,1`."""
    valued = {(word, value) for word, value in zip(words, values, strict=True) if value}
    return len(valued) > len(dict(valued)) and all(
        label for label, value in zip(labels, values, strict=True) if value
    )


def _widened(labels: list[str], values: list[str]) -> TextColumns:
    wide = {label: [""] * len(labels) for label in dict.fromkeys(labels) if label}
    for row, (label, value) in enumerate(zip(labels, values, strict=True)):
        if label:
            wide[label][row] = value
    return wide


def _add_labels(book: Codebook, words: list[str], columns: TextColumns) -> None:
    """Add columns whose cells name categories. One that two columns name is `COLUMN.NAME`."""
    members: dict[tuple[str, str], list[str]] = {}
    spelled: dict[str, str] = {}
    for column, cells in columns.items():
        for word, cell in zip(words, cells, strict=True):
            for label in filter(None, (part.strip(" .") for part in re.split("[,;|]", cell))):
                label = spelled.setdefault(label_key(label), label)
                members.setdefault((column, label), []).append(word)
    n_columns = Counter(label for _, label in members)
    for (column, label), entries in members.items():
        book["categories"][f"{column}.{label}" if n_columns[label] > 1 else label] = entries


def _add_frames(book: Codebook, words: list[str], column: str, cells: list[str]) -> None:
    """Add a score for each role, and its two poles as categories such as `high_power`."""
    for word, cell in zip(words, cells, strict=True):
        if not cell:
            continue
        if label_key(cell) not in FRAMES:
            raise InputError(
                f"{column!r} is {cell!r} for {word!r}. Use one of {', '.join(FRAMES)}."
            )
        score, *values = FRAMES[label_key(cell)]
        for relation, value in zip((AGENT, PATIENT), values, strict=True):
            _add_scores(book, score, relation, [word], [value])
            if value:
                pole = poles(score)[value < 0]
                book["categories"].setdefault(pole, []).append(f"{relation}({word})")


def _add_scores(
    book: Codebook, score: str, relation: str, words: list[str], values: Iterable[float] | None
) -> None:
    if values is None:
        raise InputError(
            f"{score!r} has a column for a role, which should hold numbers. Correct it."
        )
    scores = book["scores"].setdefault(score, {})
    for word, value in zip(words, map(float, values), strict=True):
        entry = f"{relation}({word})" if relation else word
        if not isnan(value) and scores.setdefault(entry, value) != value:
            raise InputError(
                f"{word!r} has two values of {score!r}, {scores[entry]:g} and {value:g}. Keep one."
            )
