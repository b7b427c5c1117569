"""CSV, TSV and workbooks, as people and programs save them."""

import csv
import datetime
import random

import openpyxl
import pandas as pd
import pytest

from depie.core.errors import InputError, UsageError
from depie.readers.formats import delimited
from tests.readers.helpers import (
    HEADER,
    ROWS,
    as_csv,
    as_workbook,
    cells,
    read,
    rows,
    save,
    texts,
)

TABLE = [HEADER, *ROWS]
CLEAN = as_csv(TABLE)
UNTIDY_TABLES = {
    "title": [["Tweet"], [], *TABLE],
    "export details": [["Exported", "2020-03-14"], ["Rows", "5"], [], *TABLE],
    "group names above": [["Who", "", "What", ""], *TABLE],
    "header as typed": [["ID", "Author ", "COUNTY", " Tweet "], *ROWS],
    "other usual names": [["Tweet ID", "screen_name", "county", "full_text"], *ROWS],
    "empty rows": [HEADER, [], *ROWS[:2], ["", "", "", ""], [" "], *ROWS[2:], [], []],
    "empty columns": [["", *row, "", ""] for row in TABLE],
    "reversed": [row[::-1] for row in TABLE],
    "joined with cat": [HEADER, *ROWS[:2], HEADER, *ROWS[2:]],
    "spaces around names": [HEADER, *([f" {cell} " for cell in row[:3]] + row[3:] for row in ROWS)],
    "decomposed accent": [[cell.replace("é", "e\u0301") for cell in row] for row in TABLE],
}
UNTIDY_FILES = {
    "semicolons": as_csv(TABLE, delimiter=";"),
    "tabs": as_csv(TABLE, delimiter="\t"),
    "bars": as_csv(TABLE, delimiter="|"),
    "all quoted": as_csv(TABLE, quoting=csv.QUOTE_ALL),
    "Windows": "\ufeff" + as_csv(TABLE, lineterminator="\r\n"),
    "Python on Windows": as_csv(TABLE, lineterminator="\r\r\n"),
    "old Mac": as_csv(TABLE, lineterminator="\r", quoting=csv.QUOTE_ALL),
    "no last line end": CLEAN[:-1],
    "sep line": "sep=;\n" + as_csv(TABLE, delimiter=";"),
    "backslashes": as_csv(TABLE, quoting=csv.QUOTE_ALL, doublequote=False, escapechar="\\"),
    "padded": as_csv(TABLE, quoting=csv.QUOTE_ALL).replace('","', '", "'),
    "rows end in a separator": as_csv([HEADER, *([*row, ""] for row in ROWS)]),
    "pandas index": pd.DataFrame(ROWS, columns=HEADER).to_csv(),
} | {name: as_csv(table) for name, table in UNTIDY_TABLES.items()}


@pytest.mark.parametrize("name", UNTIDY_FILES)
def test_an_untidy_file_equals_a_clean_one(name, small_blocks):
    assert rows(save("a.csv", UNTIDY_FILES[name])) == ROWS


@pytest.mark.parametrize("name", UNTIDY_TABLES)
def test_an_untidy_sheet_equals_a_clean_one(name):
    assert rows(save("a.xlsx", as_workbook(posts=UNTIDY_TABLES[name]))) == ROWS


@pytest.mark.parametrize("name", ["a.csv", "a.txt"])
@pytest.mark.parametrize(
    ("corner", "separator", "quote"),
    [('""', ",", '""'), ('""', ";", '""'), (None, "\t", '\\"'), (None, " ", '\\"')],
    ids=["write.csv", "write.csv2", "write.table with tabs", "write.table"],
)
def test_as_r_saves_a_table(corner, separator, quote, name):
    table = [
        [*filter(None, [corner]), '"id"', '"author"', '"text"'],
        ['"1"', "1e+05", "NA", f'"She said {quote}no{quote} to\nOkafor"'],
        ['"2"', "100001", '"NA"', '"NA"'],
        ['"3"', "100002", '"cy"', "NA"],
    ]
    save(name, "".join(separator.join(row) + "\n" for row in table))
    assert cells(name, "doc_id", "author", "text") == [
        ["100000", None, 'She said "no" to\nOkafor'],
        ["100001", "NA", "NA"],
    ]


def test_one_column_keeps_its_commas():
    lines = ["Okafor, resign; now", "text", 'a "b" c']
    assert texts(save("a.csv", "\n".join(["Tweet", *lines]))) == lines


@pytest.mark.parametrize("separator", ["\t", "|"])
@pytest.mark.parametrize(
    "posts",
    [
        ['"Okafor is', "fine", "he is 6'1\""],
        ['"Never" she said', '"unclosed', "last"],
        ['"one', 'two"', 'a "b"'],
    ],
)
def test_stray_quotes_swallow_no_rows(posts, separator):
    table = [["id", "author", "text"], *([str(n), "ana", post] for n, post in enumerate(posts))]
    assert texts(save("a.tsv", "".join(separator.join(row) + "\n" for row in table))) == posts


def test_a_quoted_cell_may_hold_a_line_break_and_a_tab():
    table = [["id", "text"], ["1", "a\nb\tc"]]
    assert texts(save("a.tsv", as_csv(table, delimiter="\t"))) == ["a\nb\tc"]


def test_a_long_run_of_carriage_returns_inside_a_cell():
    text = "a" + "\r" * 1_000_000 + "b"
    assert texts(save("a.csv", f'id,text\n"1",{text}\n')) == [text]


def test_texts_saved_as_pythons_bytes():
    posts = ["Okafor’s plan\nworks 😷", "it's \\ fine", "both ' and \""]
    table = [["text"], *([str(post.encode())] for post in posts), ["b'day party"]]
    documents, tally = read(save("a.csv", as_csv(table)))
    assert [each["text"] for each in documents] == [*posts, "b'day party"]
    assert "b'...'" in tally.notes[0]


def test_broken_rows_are_skipped_and_listed_by_line(small_blocks):
    good = "".join(f'{n},"two\nlines"\n' for n in range(40))
    documents, tally = read(save("a.csv", f"Title\nid,text\n{good}7,a,b\n99,fine\n100\n"))
    assert len(documents) == 41
    assert tally.broken == [
        "a.csv:83: 3 cell(s) where the header has 2",
        "a.csv:85: 1 cell(s) where the header has 2",
    ]


def test_a_mostly_broken_file_is_an_error():
    with pytest.raises(InputError, match=r"a\.csv:3: .*Most of the file is broken"):
        read(save("a.csv", "id,author,text\n1,a,b\n2,a,b,c,d\n3,a\n"))


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_a_header_alone_has_no_records(name):
    content = as_csv([HEADER]) if name == "a.csv" else as_workbook(posts=[HEADER])
    assert read(save(name, content))[1].read == 0


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("text,body\na,b\n", {}, "'text' or 'body' could be the text.*--text-field"),
        ("id,words\n1,b\n", {}, "'id', 'words'.*--text-field"),
        ("id,kind,words\n1,tweet,a\n2,retweet,b\n", {}, "'id', 'kind', 'words'.*--text-field"),
        ("kind,words\nlink,a\nPost,b\nPost,c\n", {}, "'kind', 'words'.*--text-field"),
        ("1,Okafor lies\n2,b\n", {}, "add a header row"),
        ("text,Text\na,b\n", {}, "two columns are both called 'Text'"),
        ("id,words\n1,b\n", {"text_field": "word"}, "--text-field. Did you mean 'words'"),
        ("text,who\na,b\n", {"author_field": "whom"}, "--author-field. Did you mean 'who'"),
        ("text,key\na,b\n", {"id_field": "keys"}, "--id-field. Did you mean 'key'"),
        ("text,user_id\na,1.25E+18\n", {}, r"rounded .*1\.25E\+18.*--author-field"),
        ("text,user_id\na,1.235e+08\n", {}, "rounded .*--author-field"),
    ],
)
def test_what_is_unclear_names_the_cause_and_the_flag(content, options, message):
    with pytest.raises(InputError, match=rf"^a\.csv: .*{message}"):
        read(save("a.csv", content), **options)


@pytest.mark.parametrize("above", [[], [["Who", "What", "What", "Topics", "Topics"]]])
def test_a_record_whose_kind_is_a_name_for_the_text_is_no_header(above):
    table = [*above, ["id", "kind", "text", "0", "1"]]
    table += [["7", "comment", "a", "0.5", "0.5"], ["8", "post", "b", "0.1", "0.9"]]
    table += [["x9", "tweet", "c", "", "1.0"], ["x10", "tweet", "d", "", ""]]
    for each in (save("a.csv", as_csv(table)), save("a.xlsx", as_workbook(posts=table))):
        assert cells(each, "text") == [["a"], ["b"], ["c"], ["d"]]


def test_flags_name_the_fields():
    save("a.csv", "Key,Who,text,body\nk,ana,a,b\n")
    found = cells(
        "a.csv",
        *("doc_id", "author", "text", "field_text"),
        text_field="Body",
        id_field="key",
        author_field="who",
    )
    assert found == [["k", "ana", "b", "a"]]


def test_a_sheets_numbers_and_dates_become_text():
    table = [["id", "margin", "day", "text"], [12, -1.5, datetime.date(2020, 3, 14), 2020]]
    save("a.xlsx", as_workbook(posts=table))
    assert cells("a.xlsx", "doc_id", "margin", "day", "text") == [
        ["12", "-1.5", "2020-03-14", "2020"]
    ]


def test_a_cell_merged_over_rows_is_in_each():
    table = [["author", "text"], ["ana", "a"], ["", "b"], ["cy", "c"], ["", ""], ["", "d"]]
    book = openpyxl.load_workbook(save("a.xlsx", as_workbook(posts=table)))
    book.active.move_range("A1:B6", rows=2, cols=1)
    for merged in ("B4:B5", "B6:B7", "C6:C7"):
        book.active.merge_cells(merged)
    book.save("a.xlsx")
    assert cells("a.xlsx", "author", "text") == [
        ["ana", "a"],
        ["ana", "b"],
        ["cy", "c"],
        [None, "d"],
    ]


def test_the_sheet_with_the_texts_is_found():
    codebook = [["Field", "Meaning"], ["text", "The post"]]
    assert rows(save("a.xlsx", as_workbook(blank=[], codebook=codebook, posts=TABLE))) == ROWS


def test_two_likely_sheets():
    save("a.xlsx", as_workbook(March=TABLE[:2], April=TABLE))
    with pytest.raises(InputError, match=r"'March', 'April'.*--sheet"):
        read("a.xlsx")
    with pytest.raises(InputError, match="Did you mean 'April'"):
        read("a.xlsx", sheet="Apri")
    assert rows("a.xlsx", sheet="april") == ROWS


PIECES = ["a", "é", "😷", " ", ",", ";", "\t", "|", '"', '"', "\n", "\r\n", "\\", "NA", "\u2028"]


@pytest.mark.parametrize("seed", range(40))
def test_whatever_pythons_writer_writes_is_read_back(seed, small_blocks):
    rng = random.Random(seed)
    table = [
        [f"n{n}", "ana", "x" + "".join(rng.choices(PIECES, k=rng.randrange(12)))][
            :: 1 - seed % 2 * 2
        ]
        for n in range(30)
    ]
    content = as_csv(
        [["id", "author", "text"][:: 1 - seed % 2 * 2], *table],
        delimiter=rng.choice(",;\t|"),
        quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
        lineterminator=rng.choice(["\n", "\r\n"]),
    )
    names = ["doc_id", "author", "text"][:: 1 - seed % 2 * 2]
    assert cells(save("a.csv", content), *names) == table


@pytest.mark.parametrize("seed", range(60))
def test_arrow_reads_a_damaged_table_as_the_slow_reader_does(seed, small_blocks, monkeypatch):
    rng = random.Random(seed)
    table = [[n, "ana", "".join(rng.choices(PIECES, k=rng.randrange(4)))] for n in range(60)]
    content = list(
        as_csv(
            [["id", "author", "text"], *table],
            delimiter=rng.choice(",\t"),
            quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_NONNUMERIC]),
        )
    )
    for _ in range(4):
        content[rng.randrange(30, len(content))] = rng.choice([*PIECES, "", "\r"])
    save("a.csv", "".join(content))
    fast = read("a.csv")
    monkeypatch.setattr(delimited, "_strict_end", lambda *_: 0)
    assert fast == read("a.csv")


@pytest.mark.parametrize("option", ["text_field", "id_field", "author_field", "sheet", "encoding"])
def test_an_option_that_is_no_name(option):
    with pytest.raises(UsageError, match=f"--{option.replace('_', '-')} (is )?3"):
        read([{"text": "a"}], **{option: 3})
