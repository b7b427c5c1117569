"""Which of a table's fields hold the text, author and id, and what they say."""

import re
from collections.abc import Iterable
from functools import reduce
from itertools import chain
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from depie.core.arrow import Column, from_numpy, from_strings, in_one_piece, scalar, to_numpy
from depie.core.columns import as_text
from depie.core.errors import InputError, did_you_mean
from depie.core.formulas import may_open_with
from depie.core.values import field_key
from depie.readers.inputs import REPOST_BYTES, REPOST_START
from depie.readers.layouts import IMPORT_ID, LAYOUTS, OPEN_ENDED, REPOSTS, Layout
from depie.readers.options import ReadOptions
from depie.readers.usual_names import TEXT_NAMES

ANY_TABLE = Layout("table", marks=())


def header_names(options: ReadOptions) -> frozenset[str]:
    """Return the names by which a corpus's header row is known."""
    usual = (*chain.from_iterable(TEXT_NAMES), "textOriginal", "subreddit", "tokens")
    return frozenset(map(field_key, [options.text_field] if options.text_field else usual))


def or_null(column: Column) -> Column:
    """Return text without spaces around it, and null where that leaves nothing."""
    column = pc.utf8_trim_whitespace(column)
    return _without(column, pc.equal(column, scalar("")))


def as_name(column: Column) -> Column:
    """Return ids or authors, undoing what happens to them as numbers.

    pandas writes 12 as 12.0 all down a column that has a gap, and R writes 100000 as 1e+05.
    """
    column = or_null(column)
    if pc.all(pc.ascii_is_decimal(column)).as_py():
        return column
    if pc.any(pc.match_substring(column, "e+0")).as_py():
        for zeros in range(5, 10):
            column = pc.replace_substring_regex(column, rf"^(\d)e\+0{zeros}$", r"\1" + "0" * zeros)
    has_points = pc.all(pc.ends_with(column, ".0")).as_py()
    return pc.replace_substring_regex(column, r"^(\d+)\.0$", r"\1") if has_points else column


def _without(column: Column, unusable: Column) -> Column:
    return pc.if_else(unusable, scalar(None), column) if pc.any(unusable).as_py() else column


def is_blank(column: Column) -> Column:
    return pc.fill_null(
        pc.or_(pc.utf8_is_space(column), pc.equal(column, scalar(""))), scalar(True)
    )


class Fields:
    """One table's columns, looked up by `field_key`."""

    def __init__(self, table: pa.Table, place: str) -> None:
        self.table, self.place = table, place
        self.names: dict[str, list[str]] = {}
        for name in table.column_names:
            self.names.setdefault(field_key(name), []).append(name)

    def find(self, name: str) -> list[str]:
        """Return the columns of this name, first one that is spelt the same: `id`, then `_id`."""
        return sorted(self.names.get(field_key(name), ()), key=lambda found: found != name)

    def layout(self) -> Layout:
        names = {key.partition(".")[0] for key in self.names} | self.names.keys()
        fitting = (each for each in LAYOUTS if names.issuperset(map(field_key, each.marks)))
        return next(filter(self._has_values_of, fitting), ANY_TABLE)

    def _has_values_of(self, layout: Layout) -> bool:
        return all(
            pc.any(pc.match_substring_regex(self.value(name), pattern)).as_py()
            for name, pattern in layout.values.items()
        )

    def named(self, name: str, flag: str) -> str:
        """Return the column that a flag names."""
        if found := self.find(name):
            return found[0]
        raise InputError(
            f"{self.place}: there is no field {name!r} for {flag}. "
            + did_you_mean(name, self.table.column_names)
        )

    def first_of(self, names: Iterable[str]) -> str | None:
        return next((found[0] for found in map(self.find, names) if found), None)

    def text_names(self) -> list[str]:
        """Return the likely text fields of a table of no known layout, the fuller one first."""
        for group in TEXT_NAMES:
            found = [name for usual in group for name in self.find(usual)[:1]]
            kinds = {name: self.table[name].type for name in found}
            found = [name for name in found if kinds[name] == pa.string()] or found[:1]
            if list(map(field_key, found)) == ["text", "fulltext"]:
                return found[::-1]
            if len(found) > 1:
                raise InputError(
                    f"{self.place}: {' or '.join(map(repr, found))} could be the text. "
                    "Name one with --text-field."
                )
            if found:
                return found
        return []

    def value(self, name: str, not_values: tuple[str, ...] = ()) -> Column:
        """Return a field as text, null where it is blank. Records may spell its name apart."""
        columns = [as_text(self.table[found]) for found in self.find(name)]
        if not columns:
            return pa.nulls(len(self.table), pa.string())
        column = first_filled(columns)
        unusable = is_blank(column)
        if not_values:
            unusable = pc.or_(unusable, pc.is_in(column, from_strings(not_values)))
        return _without(column, unusable)

    def filled_in(
        self, templates: Iterable[str], not_values: tuple[str, ...] = ()
    ) -> tuple[Column | None, list[str]]:
        """Return each record's first template that it fills, and the columns that they use."""
        columns, used = [], []
        for template in templates:
            parts: list[Any] = re.split("[{}]", template)
            if all(map(self.find, parts[1::2])):
                used += [found for name in parts[1::2] for found in self.find(name)]
                parts[1::2] = [self.value(name, not_values) for name in parts[1::2]]
                is_bare = len(parts) == 3 and not parts[0] + parts[2]
                columns.append(parts[1] if is_bare else pc.binary_join_element_wise(*parts, ""))
        return first_filled(columns) if columns else None, used

    def text_fields(self, layout: Layout) -> list[str]:
        """Return the fields that the text is to come from, even if they are objects."""
        names = [name for each in layout.text for name in re.split("[{}]", each)[1::2]]
        if found := [name for name in names if self.find(name)] or self.text_names():
            return list(dict.fromkeys(found))
        roots = {key.partition(".")[0] for key in self.names}
        usual = () if layout.text else chain.from_iterable(TEXT_NAMES)
        return [name for name in usual if field_key(name) in roots][:1]

    def are_posts(self, layout: Layout, text_field: str | None) -> Column | None:
        """Return which records are posts, or None if all are."""
        tests = [pc.equal(self.value(name), value) for name, value in layout.only.items()]
        tests = [pc.fill_null(test, False) for test in tests]
        for name, pattern in layout.unless.items():
            is_other = pc.match_substring_regex(self.value(name), pattern)
            tests.append(pc.invert(pc.fill_null(is_other, scalar(False))))
        if layout.needs:
            tests.append(pc.is_valid(first_filled(list(map(self.value, layout.needs)))))
        # A survey's further header rows also show in the question's own column.
        top = Fields(self.table.slice(0, 2), self.place).value(text_field or "").to_pylist()
        if len(top) == 2 and re.match(IMPORT_ID, top[1] or ""):
            tests.append(from_numpy(np.arange(len(self.table)) > 1))
        elif top[:1] == [OPEN_ENDED]:
            tests.append(from_numpy(np.arange(len(self.table)) > 0))
        return reduce(pc.and_, tests) if tests else None

    def are_reposts(self, layout: Layout, text: Column) -> Column:
        if not layout.has_reposts:
            return pa.repeat(scalar(False), len(self.table))
        tests = [_open_as_reposts(in_one_piece(text))] + [
            pc.match_substring_regex(or_null(self.value(name)), pattern)
            for name, pattern in REPOSTS.items()
            if self.find(name)
        ]
        return pc.fill_null(reduce(pc.or_kleene, tests), scalar(False))


def _open_as_reposts(texts: pa.Array) -> pa.Array:
    found = may_open_with(texts, REPOST_BYTES)
    matches = pc.match_substring_regex(texts.filter(from_numpy(found)), REPOST_START)
    found[found.nonzero()] = to_numpy(matches.fill_null(scalar(False)))
    return from_numpy(found)


def first_filled(columns: list[Column]) -> Column:
    return pc.coalesce(*columns) if len(columns) > 1 else columns[0]
