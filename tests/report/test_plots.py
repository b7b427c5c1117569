import itertools
from dataclasses import replace
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest

from depie.core.errors import UsageError
from depie.report.comparison import KEY
from depie.report.labels import place_labels
from depie.report.plots import save_plots
from depie.report.timeline import document_dates, periods, shares
from tests.report.studies import study


@pytest.fixture(scope="module")
def found():
    return study(terms=["$5 or $6", r"$\bad$", "<b>&\x01", "医生😀"])


@pytest.mark.parametrize("seed", range(10))
def test_labels_stay_inside_and_cover_no_label_or_point(seed):
    random = np.random.default_rng(seed)
    points = random.normal((150, 100), (50, 20), (100, 2))
    sizes = np.column_stack([random.uniform(15, 70, 25), np.full(25, 11)])
    reserved = np.array([[100, 60, 200, 70]])
    places = place_labels(points, sizes, (300, 200), reserved, 20)
    assert len(places) >= 8
    boxes = [place.box for place in places]
    for a, b in itertools.combinations([*boxes, *reserved], 2):
        assert min(a[2], b[2]) <= max(a[0], b[0]) or min(a[3], b[3]) <= max(a[1], b[1])
    for left, bottom, right, top in boxes:
        assert 0 <= left < right <= 300 and 0 <= bottom < top <= 200
        assert not any(left < x < right and bottom < y < top for x, y in points)


@pytest.mark.filterwarnings("error")
def test_saved_plots_hold_terms_as_text_whatever_the_users_settings(found, tmp_path):
    with matplotlib.rc_context({"text.usetex": True}):
        paths = save_plots(found.comparison, found.relations, found.documents, tmp_path / "plots")
        assert matplotlib.rcParams["text.usetex"]
    stems = ["vega-is_a", "vega-has_a", "vega-intervals", "vega-time"]
    assert [path.name for path in paths] == [f"{s}.{e}" for s in stems for e in ("svg", "png")]
    for svg, png in zip(paths[::2], paths[1::2], strict=True):
        texts = {text.text for text in ElementTree.parse(svg).iterfind(".//{*}text")}
        assert {"$5 or $6", r"$\bad$", r"<b>&\x01", "医生😀"} <= texts
        assert "#row-" not in svg.read_text("utf-8")
        assert png.read_bytes().startswith(b"\x89PNG")


def test_targets_never_share_a_file_or_leave_the_folder(tmp_path):
    two = study(targets=("../a b", "a/b"))
    undated = two.documents.drop(columns="created_at")
    paths = save_plots(two.comparison, two.relations, undated, tmp_path, ["svg"])
    assert sorted(paths) == sorted(tmp_path.iterdir())
    assert len(paths) == 6
    with pytest.raises(UsageError, match="'gif'"):
        save_plots(two.comparison, two.relations, undated, tmp_path, ["gif"])


def test_dates_are_found_by_name_but_not_an_accounts_date(found):
    for name, is_found in {"Created At": True, "date": True, "user.created_at": False}.items():
        documents = found.documents.rename(columns={"created_at": name})
        assert (document_dates(found.comparison, documents) is not None) == is_found
    typed = found.documents.assign(when=pd.Timestamp("2020-05-06 23:00", tz="America/New_York"))
    dates = document_dates(found.comparison, typed.drop(columns="created_at"))
    assert (dates == pd.Timestamp("2020-05-07 03:00")).all()


def test_dates_follow_the_order_that_was_asked_for(found):
    comparison = replace(
        found.comparison, settings=replace(found.comparison.settings, date_order="dmy")
    )
    dates = document_dates(comparison, found.documents.assign(created_at="01/02/2020"))
    assert (dates == pd.Timestamp("2020-02-01")).all()


@pytest.mark.parametrize(
    ("last", "unit", "start", "n_periods"),
    [
        ("2020-01-07T05:30", "hour", "2020-01-07T00:00", 6),
        ("2020-01-09", "day", "2020-01-07", 3),
        ("2020-06-01", "week", "2020-01-06", 22),
        ("2021-12-31", "month", "2020-01", 24),
        ("2100-01-01", "year", "2020", 81),
    ],
)
def test_the_period_fits_the_span(last, unit, start, n_periods):
    period, starts, name = periods(np.array(["2020-01-07", last], "datetime64[s]"))
    assert (period.tolist(), starts[0], name) == ([0, n_periods - 1], start, unit)


def test_dates_given_by_month_or_year_are_not_cut_finer():
    for last, unit in {"2020-03-01": "month", "2022-01-01": "year"}.items():
        period, _, name = periods(np.array(["2020-01-01", last], "datetime64[s]"))
        assert (period.tolist(), name) == ([0, 2], unit)


def test_shares_over_time_agree_with_counting(found):
    documents = found.comparison.documents.assign(period=lambda frame: np.arange(len(frame)) % 7)
    rows = found.comparison.table.head(3)
    heights = shares(found.comparison, rows, documents, found.relations)
    for line, period in itertools.product(range(3), range(7)):
        uses = (found.relations[KEY] == rows[KEY].iloc[line]).all(axis=1)
        assert heights[line, period] == pytest.approx(uses[period::7].mean())
