"""The text of each record: from the field that holds it, or from its tokens."""

import codecs
import re
from collections.abc import Callable

import pyarrow.compute as pc

from depie.core.arrow import Column, from_strings, in_one_piece, scalar
from depie.core.errors import InputError
from depie.core.lazy import lazy_regex
from depie.core.summary import Summary
from depie.readers.columns import TOKENS
from depie.readers.fields import Fields, first_filled
from depie.readers.layouts import Layout
from depie.readers.structures import text_paths

_BYTES_AS_PRINTED = lazy_regex(r"""b(["'])((?:[ -\[\]-~]|\\[nrt\\']|\\x[0-9a-f]{2})*)\1""")


def text_columns(
    fields: Fields, layout: Layout, named: str | None, summary: Summary
) -> tuple[dict[str, Column], list[str]]:
    """Return `text` and perhaps `tokens`, and the fields that they were made from."""

    def decoded(text: str) -> str:
        """Undo Python's spelling of bytes, which scripts leave by saving `text.encode()`."""
        if not (found := _BYTES_AS_PRINTED.fullmatch(text)):
            return text
        summary.note("Texts saved as b'...' were decoded. Offsets count in the decoded text.")
        return codecs.decode(found[2], "unicode_escape").encode("latin-1").decode(errors="replace")

    text, used = fields.filled_in(layout.text, layout.not_text)
    if named or text is None:
        used = [fields.named(named, "--text-field")] if named else fields.text_names()
        columns = [fields.value(name, layout.not_text) for name in used]
        text = first_filled(columns) if columns else None
        used = [found for name in used for found in fields.find(name)]
    if text is not None and layout.line_break:  # two characters for two, to keep the offsets
        text = pc.replace_substring(text, layout.line_break, " \n")
    if text is not None and layout.quotation:
        text = _without_quotations(text, layout.quotation)
    if text is not None:
        text = changed(text, pc.starts_with(text, "b"), decoded)
    for name in [*used, "tokens"]:
        if found := [n for n in fields.find(name) if fields.table[n].type == TOKENS]:
            return _with_tokens(text, fields.table[found[0]]), [*used, found[0]]
    if text is None and not (layout.may_lack_text or (layout.only and not len(fields.table))):
        advice = ". If these are not names, add a header row, or pass --format text"
        if paths := text_paths(fields.table):
            advice = f": there is text at {listing(paths)}"
        raise InputError(
            f"{fields.place}: none of the fields ({listing(fields.table.column_names)}) has a "
            f"usual name for the text. Name it with --text-field{advice}."
        )
    return {"text": fields.value("text") if text is None else text}, used


def listing(names: list[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:12]) + ", ..." * (len(names) > 12)


def _without_quotations(text: Column, quotation: str) -> Column:
    """Put spaces in place of quoted lines, which keeps the offsets of the rest."""
    quotes = pc.match_substring_regex(text, quotation)
    return changed(text, quotes, lambda each: re.sub(quotation, lambda m: " " * len(m[0]), each))


def changed(text: Column, which: Column, change: Callable[[str], str]) -> Column:
    """Return a column in which only `which` cells have gone through Python."""
    if not pc.any(which).as_py():
        return text
    text, which = in_one_piece(text), in_one_piece(pc.fill_null(which, scalar(False)))
    old = text.filter(which).to_pylist()
    new = list(map(change, old))
    return text if new == old else pc.replace_with_mask(text, which, from_strings(new))


def _with_tokens(text: Column | None, tokens: Column) -> dict[str, Column]:
    """Take tokens for a text's words only if they spell it: they may be stems or keywords."""
    joined = pc.binary_join(tokens, " ")
    if text is None:
        return {"text": joined, "tokens": tokens}
    letters = [pc.replace_substring_regex(column, r"[\s\pZ]+", "") for column in (text, joined)]
    spell = pc.fill_null(pc.or_kleene(pc.is_null(text), pc.equal(*letters)), False)
    columns = {"text": pc.coalesce(text, joined), "tokens": pc.if_else(spell, tokens, None)}
    unused = pc.if_else(spell, None, joined)
    return columns | ({"field_tokens": unused} if unused.null_count < len(unused) else {})
