import codecs
import csv
import json

import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from depie.core import spool
from depie.core.columns import Batches, concat_tables
from depie.core.errors import InputError, OutputError
from depie.writers import delimited, xlsx
from depie.writers.tables import FORMATS, check_table_path, read_batches, read_table, write_table

FORMULAS = ["=1+1", "+A1", "-2+3", "@name hello", "\t=1", "\r=1", "-", "-1e", "{=1}", "=1;=2"]
AWKWARD = [
    *FORMULAS,
    *("'=1", "''@a", "'", "'-5", "null", "nan", "NA", "TRUE", "2020-01-01", " padded "),
    *(
        'a "b", c',
        "a\r\nb\n",
        "\x00\x1b\x0b",
        "_x000D_",
        "_x005F_x0041_",
        "<r>&</r>",
        "<r>\x01</r>",
        "_x0041\x01",
        "😀\u2028",
    ),
]
pieces = st.sampled_from([*"'=+-@\t\r\n\",; a1.é😀\x01", "_x0041_", "<r>", "</r>", "\ufeff"])
texts = st.lists(pieces, min_size=1, max_size=6).map("".join)


def cells(frame):
    return frame.astype(object).where(frame.notna(), None).to_dict("list")


def round_trip(table, path):
    write_table(table, path)
    return cells(read_table(path))


@pytest.mark.parametrize("ending", FORMATS)
@settings(derandomize=True, deadline=None, max_examples=30, database=None)
@given(st.lists(texts | st.none(), min_size=1, max_size=20))
@example(AWKWARD)
def test_any_text_comes_back_exactly(tmp_path_factory, ending, terms):
    table = {"doc_id": [f"{row:03}" for row in range(len(terms))], "term": terms}
    table |= {"'=head": ["x"] * len(terms), "@head": ["y"] * len(terms)}
    assert round_trip(pa.table(table), tmp_path_factory.mktemp("t") / f"t{ending}") == table


@pytest.mark.parametrize("ending", FORMATS)
def test_own_columns_keep_their_types(tmp_path, ending):
    relations = {
        "doc_id": ["1234567890123456789", "7"],
        "author": [None, "12"],
        "negated": [True, False],
        "term_start": [0, 31],
        "p": ["01001", "48201"],
    }
    stats = {"term": ["2020", "1"], "n_docs": [3, 4], "t_paper": [-2.5, None], "p": [1e-300, 0.1]}
    for table in relations, stats:
        assert round_trip(pd.DataFrame(table), tmp_path / f"t{ending}") == table


@pytest.mark.parametrize("ending", [".csv", ".tsv", ".parquet", ".xlsx"])
def test_a_table_without_rows_keeps_its_header(tmp_path, ending):
    empty = pd.DataFrame(columns=["doc_id", "negated", "term_end"])
    assert round_trip(empty, tmp_path / f"t{ending}") == {name: [] for name in empty}


@pytest.mark.parametrize(("ending", "separator"), [(".csv", ","), (".tsv", "\t")])
def test_delimited_text_is_no_formula_and_numbers_stay_numbers(tmp_path, ending, separator):
    numbers = ["-5", "-0.25", "+3", "-1e-05", "-3,5", "-.5", "-12%"]
    path = tmp_path / f"t{ending}"
    write_table(pd.DataFrame({"=field": FORMULAS + numbers, "x": -1.5}), path)
    with path.open(encoding="utf-8-sig", newline="") as file:
        found = [row[0] for row in csv.reader(file, delimiter=separator)]
    escaped = [text if text == "{=1}" else f"'{text}" for text in ["=field", *FORMULAS]]
    assert found == escaped + numbers
    assert path.read_bytes().startswith(codecs.BOM_UTF8)
    frame = pd.read_csv(path, sep=separator)
    assert list(frame) == ["'=field", "x"]
    assert (frame["x"] == -1.5).all()


def test_csv_tells_empty_text_from_a_missing_value(tmp_path):
    table = {"term": ["", None], "kind": [None, ""]}
    assert round_trip(pa.table(table), tmp_path / "t.csv") == table


def test_a_workbook_holds_text_as_text_and_numbers_as_numbers(tmp_path):
    table = {
        "doc_id": ["1", "2"],
        "=text": ["=1+1", "{=A1}"],
        "link": ["http://example.com", "@name"],
        "reply_to": [1234567890123456789, 5],
        "county": ["01001", "48201"],
        "margin": ["-5.25", None],
        "section": ["1.10", "1.1"],
        "gene": ["2E5", "3"],
        "sign": ["-0", "0"],
        "exact": ["0.1234567890123456789", "1"],
        "t": [float("-inf"), -2.0],
        "repost": [True, False],
    }
    write_table(pd.DataFrame(table), path := tmp_path / "t.xlsx")
    columns = list(openpyxl.load_workbook(path).active.columns)
    assert {column[0].value: [cell.value for cell in column[1:]] for column in columns} == table | {
        "reply_to": ["1234567890123456789", "5"],
        "margin": [-5.25, None],
        "t": ["-inf", -2],
    }
    assert not any(cell.data_type == "f" or cell.hyperlink for column in columns for cell in column)


def test_what_a_sheet_or_cell_cannot_hold_goes_on_to_other_sheets(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx, "MAX_ROWS", 2)
    monkeypatch.setattr(spool, "BATCH_BYTES", 100_000)
    table = {"sentence": ["a" * 32_767, "b", "😀" * 16_384, "c", "= d" * 20_000]}
    path = tmp_path / "t.xlsx"
    assert round_trip(pa.table(table), path) == table
    book = openpyxl.load_workbook(path)
    assert book.sheetnames == ["table", "table 2", "table 3", "long cells", "long cells 2"]
    values = [str(value) for sheet in book for row in sheet.values for value in row]
    assert max(len(value.encode("utf-16-le")) for value in values) == 2 * 32_767


@pytest.mark.parametrize("ending", [".jsonl", ".parquet"])
def test_exact_formats_change_nothing(tmp_path, ending):
    table = {
        "n": [2**63 - 1, -1],
        "x": [0.1 + 0.2, 5e-324],
        "text": ["=1", ""],
        "day": ["2020-01-01"] * 2,
    }
    path = tmp_path / f"t{ending}"
    assert round_trip(pd.DataFrame(table), path) == table
    if ending == ".jsonl":
        assert json.loads(path.read_bytes().split(b"\n")[0]) == {k: v[0] for k, v in table.items()}


@pytest.mark.parametrize("ending", FORMATS)
def test_lists_dates_categories_and_mixed_columns_can_be_written(tmp_path, ending):
    frame = pd.DataFrame(
        {
            "tags": [["=a", "b"], []],
            "at": pd.to_datetime(["2020-01-02 03:04:05", None]),
            "group": pd.Categorical(["@x", "y"]),
            "mixed": [1, "one"],
        }
    )
    found = round_trip(frame, tmp_path / f"t{ending}")
    assert "=a" in found["tags"][0]
    assert pd.Timestamp(found["at"][0]) == frame["at"][0]
    assert (found["group"], found["mixed"]) == (["@x", "y"], ["1", "one"])


@pytest.mark.parametrize("ending", FORMATS)
def test_batches_may_differ_in_columns_and_types(tmp_path, monkeypatch, ending):
    monkeypatch.setattr(spool, "MEMORY_BYTES", 10)
    monkeypatch.setattr(spool, "BATCH_BYTES", 20)
    batches = [
        pa.table({"doc_id": ["a"], "code": [1], "note": [None]}),
        pa.table({"doc_id": pa.array([], pa.string())}),
        pa.table({"doc_id": ["b", "c", "d"], "late": ["x", "y", "z"], "code": ["n/a", "2", "3"]}),
        pa.table({"note": ["last"], "doc_id": ["e"]}),
    ]
    table = spool.Spool(batches, tmp_path)
    write_table(table.batches(), path := tmp_path / f"t{ending}")
    expected = {
        "doc_id": list("abcde"),
        "code": ["1", "n/a", "2", "3", None],
        "note": [None] * 4 + ["last"],
        "late": [None, "x", "y", "z", None],
    }
    assert cells(read_table(path)) == concat_tables(batches).to_pydict() == expected
    assert table.n_rows == 5
    assert list(tmp_path.iterdir()) == [path]


def test_an_id_stays_whole_when_another_batch_has_it_as_a_float():
    batches = [pa.table({"id": [1234567890123456789]}), pa.table({"id": [0.5]})]
    assert concat_tables(batches)["id"].to_pylist() == ["1234567890123456789", "0.5"]
    batches = [pa.table({"n": [3]}), pa.table({"n": [0.5]})]
    assert concat_tables(batches)["n"].to_pylist() == [3, 0.5]


def test_an_interrupted_writer_leaves_the_old_file(tmp_path):
    (path := tmp_path / "t.csv").write_text("old")
    table = pa.table({"a": [1]})

    def interrupted():
        yield table
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        write_table(Batches(table.schema, interrupted), path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_an_unknown_ending_is_refused_at_once(tmp_path):
    with pytest.raises(OutputError, match=r"t\.xls: .*\.xlsx"):
        check_table_path(tmp_path / "t.xls")


@pytest.mark.parametrize("ending", FORMATS)
def test_a_missing_or_broken_table_is_a_one_line_error(tmp_path, ending):
    path = tmp_path / f"t{ending}"
    with pytest.raises(InputError, match="no such file"):
        read_table(path)
    path.write_bytes(b'a,b\tc\n1,"2\n\xff",3\t\t4\n')
    with pytest.raises(InputError, match=r"^[^\n]*cannot read this table[^\n]*$"):
        read_table(path)


def test_flags_are_written_as_r_and_pandas_read_them(tmp_path):
    write_table(
        pa.table({"negated": [True, False], "late": [None, True]}), path := tmp_path / "t.csv"
    )
    assert path.read_text("utf-8-sig").replace('"', "").split() == [
        "negated,late",
        "TRUE,",
        "FALSE,TRUE",
    ]
    assert pd.read_csv(path).negated.tolist() == read_table(path).negated.tolist() == [True, False]
    mixed = concat_tables([pa.table({"a": [True]}), pa.table({"a": ["maybe"]})])
    assert mixed["a"].to_pylist() == ["TRUE", "maybe"]


def test_a_csv_cut_at_any_byte_gives_its_whole_rows(tmp_path):
    rows = {"doc_id": ["1", "2", "3"], "sentence": ["a, b", 'c\n"d"', "é"], "term": ["x", "y", "z"]}
    write_table(pa.table(rows), path := tmp_path / "t.csv")
    whole = path.read_bytes()
    for size in range(whole.index(b"\n") + 1, len(whole)):
        path.write_bytes(whole[:size])
        found = pa.concat_tables(read_batches(path, may_be_cut=True))
        assert len(found) >= sum(f'"{term}"'.encode() in whole[:size] for term in rows["term"])
        assert found["sentence"].to_pylist() == rows["sentence"][: len(found)]


@pytest.mark.parametrize("last", ["2", '2,"an open qu'])
def test_read_table_refuses_a_file_that_ends_inside_a_row(tmp_path, last):
    (path := tmp_path / "t.csv").write_text(f"doc_id,term\n1,a\n{last}")
    with pytest.raises(InputError, match=r"t\.csv: the file is cut short"):
        read_table(path)


def test_a_short_row_in_the_middle_is_refused(tmp_path):
    (path := tmp_path / "t.csv").write_text("doc_id,term\n1,a\n2\n3,c\n")
    with pytest.raises(InputError, match="Expected 2 columns"):
        read_table(path)


def test_a_table_that_a_spreadsheet_saved_again_is_read(tmp_path):
    (path := tmp_path / "t.csv").write_bytes(
        b"doc_id;term;negated\r\n1;a,b;TRUE\r\n;;\r\n2;c;FALSE\r\n"
    )
    assert cells(read_table(path)) == {
        "doc_id": ["1", "2"],
        "term": ["a,b", "c"],
        "negated": [True, False],
    }


def test_a_row_longer_than_a_block_is_read_once(tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_SIZES", (64, 4096))
    rows = {"doc_id": list(map(str, range(40))), "note": ["a\nb"] * 30 + ["c" * 900] + ["d"] * 9}
    assert round_trip(pa.table(rows), tmp_path / "t.csv") == rows


def test_a_workbooks_other_sheets_are_not_rows_of_its_table(tmp_path):
    write_table(pa.table({"term": ["a"], "mood": ["b"]}), path := tmp_path / "t.xlsx")
    book = openpyxl.load_workbook(path)
    book.create_sheet("empty")
    for row in (["my notes"], ["checked"]):
        (book["notes"] if "notes" in book else book.create_sheet("notes")).append(row)
    book.save(path)
    assert cells(read_table(path)) == {"term": ["a"], "mood": ["b"]}


def test_blank_lines_before_a_long_row_repeat_no_row(tmp_path, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_SIZES", (64, 4096))
    rows = [f"{at},short\n\n" for at in range(40)]
    (path := tmp_path / "t.csv").write_text("".join(["doc_id,note\n", *rows, f"40,{'x' * 500}\n"]))
    assert read_table(path)["doc_id"].tolist() == list(map(str, range(41)))


@pytest.mark.parametrize("end", ["", "\n", "\r\n"])
def test_a_quote_typed_in_the_last_row_does_not_cut_it_off(tmp_path, end):
    (path := tmp_path / "t.csv").write_bytes(f'doc_id,note\n1,a\n2,a 5" nail{end}'.encode())
    assert read_table(path)["note"].tolist() == ["a", 'a 5" nail']


def test_columns_with_no_name_or_the_same_name_get_their_own(tmp_path):
    (path := tmp_path / "t.csv").write_text("doc_id,note,,note,\n1,a,b,c,\n")
    table = read_table(path)
    assert table.columns.is_unique and table.iloc[0, :4].tolist() == ["1", "a", "b", "c"]
