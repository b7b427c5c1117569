import numpy as np
import pytest

from depie.core.dates import to_dates
from depie.core.errors import InputError
from depie.core.values import find_field, label_key, to_numbers


@pytest.mark.parametrize(
    "column",
    [
        ["1234.5", "-2.25", "0.75"],
        ["1,234.5", "-2.25", ".75"],
        ["1234,5", "-2,25", "0,75"],
        ["1.234,5", "−2,25", ",75"],
        ["1\u00a0234,5", "2,25-", "+0,75"],
        ["1'234.5", "(2.25)", "０.７５"],
        ["1.2345E+03", " -2.25e0 ", "7.5E-01"],
        ["$1,234.50", "-$2.25", "0.75 %"],
    ],
)
def test_spellings_of_the_same_numbers(column):
    assert to_numbers(column, "x").tolist() == [1234.5, -2.25, 0.75]


@pytest.mark.parametrize("gap", [None, "", " ", "NA", "n/a", "NaN", "#DIV/0!", "#N/A", "-", "."])
def test_missing_numbers(gap):
    np.testing.assert_equal(to_numbers(["1", gap, "2"], "x"), [1, np.nan, 2])


@pytest.mark.parametrize("column", [["R", "D"], ["18-24", "25-34", "65"], ["2020-03-01"], [], [""]])
def test_words_are_not_numbers(column):
    assert to_numbers(column, "x") is None


@pytest.mark.parametrize("odd", ["about 3", "inf", "1e999", "3,5"])
def test_one_odd_value_among_numbers_is_named(odd):
    with pytest.raises(InputError, match=f"'margin'.*'{odd}'"):
        to_numbers(["1.5", "2.5", odd], "margin")


def test_a_comma_before_three_digits_is_ambiguous():
    with pytest.raises(InputError, match=r"'1,234'.*--decimal"):
        to_numbers(["1,234", "12"], "x")
    assert to_numbers(["1,234", "12"], "x", ",").tolist() == [1.234, 12]
    assert to_numbers(["1,234", "12"], "x", ".").tolist() == [1234, 12]
    assert to_numbers(["1,234", "0,125"], "x").tolist() == [1.234, 0.125]
    assert to_numbers(["1,234", "1,234,567"], "x").tolist() == [1234, 1234567]
    assert to_numbers(["1.234", "12"], "x").tolist() == [1.234, 12]


def test_a_point_is_ambiguous_where_only_some_values_are_padded_with_zeros():
    likes = ["1.200", "35", "15.000", "0"]
    with pytest.raises(InputError, match=r"'1.200', where the point.*--decimal"):
        to_numbers(likes, "x")
    assert to_numbers(likes, "x", ",").tolist() == [1200, 35, 15000, 0]
    assert to_numbers(["1.200", "35.000"], "x").tolist() == [1.2, 35]
    assert to_numbers(["1.200", "35", "0.125"], "x").tolist() == [1.2, 35, 0.125]


@pytest.mark.parametrize(
    "value",
    [
        "2020-03-14T15:30:00Z",
        "2020-03-14 15:30:00.000+00:00",
        "2020-03-14 15:30:00.000000Z",
        "2020-03-14T21:00:00+05:30",
        "2020-03-14T11:30:00-0400",
        "2020-03-14 11:30:00 EDT",
        "2020-03-14 16:30:00 CET",
        "2020-03-15 02:30:00 AEDT",
        "2020/3/14 15:30",
        "Sat Mar 14 15:30:00 +0000 2020",
        "Sat, 14 Mar 2020 15:30:00 GMT",
        "March 14th, 2020 at 3:30 p.m.",
        "3/14/20 3:30 PM",
        "14.03.2020 15:30",
        "14-Mar-20 15:30",
        "14mar2020 15:30:00",
        "14MAR2020:15:30:00",
        "1584199800",
        "1584199800000",
        "1584199800000000",
        "43904.6458333333",
    ],
)
def test_spellings_of_the_same_time(value):
    assert to_dates([value, None], "x").astype(str).tolist() == ["2020-03-14T15:30:00", "NaT"]


@pytest.mark.parametrize(
    "value",
    ["2020-03", "March 2020", "20200301", "2020年3月1日", "1 Mar 2020", "01mar2020", "2020m3"],
)
def test_dates_without_a_time(value):
    assert to_dates([value], "x")[0] == np.datetime64("2020-03-01")


def test_day_or_month_first():
    with pytest.raises(InputError, match=r"'01/02/2020'.*--date-order"):
        to_dates(["01/02/2020", "03/03/2020"], "x")
    assert to_dates(["01/02/2020"], "x", "mdy")[0] == np.datetime64("2020-01-02")
    assert to_dates(["01/02/2020", "13/02/2020"], "x")[0] == np.datetime64("2020-02-01")
    assert to_dates(["01/02/2020", "02/13/2020"], "x")[0] == np.datetime64("2020-01-02")
    with pytest.raises(InputError, match="'02/13/2020'"):
        to_dates(["13/02/2020", "14/02/2020", "02/13/2020"], "x")


def test_words_are_not_dates():
    assert to_dates(["R", "D", "2020"], "x") is None
    with pytest.raises(InputError, match="'2020-02-30'"):
        to_dates(["2020-02-01", "2020-02-02", "2020-02-30"], "x")


def test_names_and_labels_as_typed():
    assert find_field("created_at", ["id", "Created At"]) == "Created At"
    assert find_field("party", ["Party", "party"]) == "party"
    assert find_field("state", ["party"]) is None
    assert label_key(" JOSE\u0301\u00a0Ｍ ") == label_key("josé m")


@pytest.mark.parametrize("clock", ["25:10", "24:01", "10:99", "10:30:75"])
def test_a_time_that_no_clock_shows_is_no_date(clock):
    with pytest.raises(InputError, match=clock):
        to_dates(["2021-01-18", "2021-01-19 24:00", f"2021-01-20 {clock}"], "x")
