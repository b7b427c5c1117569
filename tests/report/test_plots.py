import itertools
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest

from depie.core.errors import UsageError
from depie.report import save_plots
from depie.report.design import Design
from depie.report.plots.actors import acts
from depie.report.plots.labels import APART, crosses, place_labels, set_apart
from depie.report.plots.timeline import plotted_periods, shares
from depie.report.rows import shown_rows
from tests.report import studies
from tests.report.studies import CUT, study

ALONG = np.linspace(0, 1, 4000)[:, None]


def passes_through(start, end, box):
    path = start + ALONG * (end - start)
    return ((box[:2] < path) & (path < box[2:])).all(1).any()


def texts_of(svg):
    return {text.text for text in ElementTree.parse(svg).iterfind(".//{*}text")}


def test_crossing_agrees_with_walking_along_the_line():
    random = np.random.default_rng(0)
    lines, corners = (
        random.integers(12, size=(40, 4)) * 1.0,
        random.integers(9, size=(30, 2)) + np.array([0.37, 0.13]),
    )
    boxes = np.hstack([corners, corners + np.array([3, 2])])
    walked = [[passes_through(line[:2], line[2:], box) for box in boxes] for line in lines]
    assert crosses(lines, boxes).tolist() == walked


@pytest.mark.parametrize("seed", range(10))
def test_nothing_covers_or_crosses_a_label_or_a_point(seed):
    random = np.random.default_rng(seed)
    wanted = random.normal((150, 100), (50, 20), (100, 2)).round(-1)
    points = set_apart(wanted)
    assert np.nanmax(np.abs(points - wanted), axis=0).tolist() <= [10, 0]
    points = points[~np.isnan(points[:, 0])]
    assert min(np.hypot(*(a - b)) for a, b in itertools.combinations(points, 2)) >= APART
    sizes = np.column_stack([random.uniform(15, 70, 25), np.full(25, 11)])
    reserved = np.array([[100, 60, 200, 70]])
    places = place_labels(points, sizes, (300, 200), reserved, 20)
    assert len(places) >= 5
    boxes = [place.box for place in places]
    for a, b in itertools.combinations([*boxes, *reserved], 2):
        assert min(a[2], b[2]) <= max(a[0], b[0]) or min(a[3], b[3]) <= max(a[1], b[1])
    for left, bottom, right, top in boxes:
        assert 0 <= left < right <= 300 and 0 <= bottom < top <= 200
        assert not any(left < x < right and bottom < y < top for x, y in points)
    for place, other in itertools.permutations(places, 2):
        start = points[place.point]
        assert not (place.has_line and passes_through(start, start + place.offset, other.box))


# An old matplotlib calls pyparsing by deprecated names, and that warning is a UserWarning too.
@pytest.mark.filterwarnings("error::UserWarning", "ignore::DeprecationWarning")
def test_saved_plots_hold_terms_as_text_whatever_the_users_settings(tmp_path):
    found = study(terms=("$5 or $6", r"$\bad$", "<b>&\x01", "医生😀"))
    with matplotlib.rc_context({"text.usetex": True}):
        paths = save_plots(found, tmp_path / "plots")
        assert matplotlib.rcParams["text.usetex"]
    stems = ["vega-intervals", "vega-time", "vega-is_a", "vega-has_a"]
    assert [path.name for path in paths] == [f"{s}.{e}" for s in stems for e in ("svg", "png")]
    for svg, png in zip(paths[::2], paths[1::2], strict=True):
        assert {"$5 or $6", r"$\bad$", r"<b>&\x01", "医生😀"} <= texts_of(svg)
        assert "#term" not in svg.read_text("utf-8")
        assert png.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "first"),
    [
        ({"by": None}, "counts"),
        ({"n_authors": 2}, "counts"),
        ({"by": "margin", "bias": (1, 1)}, "intervals"),
        ({"by": "created_at:quarter"}, "intervals"),
        ({"across": CUT, "bias": (1, 0.5)}, "gaps"),
        ({"across": "created_at:quarter"}, "gaps"),
    ],
    ids=str,
)
@pytest.mark.filterwarnings("error")
def test_every_design_has_its_plots(options, first, tmp_path):
    paths = save_plots(study(relations=("IS_A",), **options), tmp_path, ["svg"])
    assert paths[0].stem == f"vega-{first}"
    assert any(text.startswith(studies.NOUNS) for text in texts_of(paths[0]))


def test_targets_never_share_a_file_or_leave_the_folder(tmp_path):
    two = study(terms=("a", "b"), targets=("../a b", "a/b"))
    paths = save_plots(two, tmp_path, ["svg"])
    assert sorted(paths) == sorted(tmp_path.iterdir())
    assert len(paths) == 4
    with pytest.raises(UsageError, match="'gif'"):
        save_plots(two, tmp_path, ["gif"])


def test_who_does_what_to_whom_is_counted_on_each_side(tmp_path):
    found = study(terms=("blame", "thank"), relations=("AS_AGENT", "AS_PATIENT"), edit=studies.acts)
    counted = found.relations.groupby(["relation", "term", "argument"], observed=True).size()
    drawn = acts(Design(found.comparison), found)
    assert {(a.relation, a.term, a.argument): a.n for a in drawn.itertuples()} == dict(counted)
    assert set(zip(drawn["side"], drawn["argument"], strict=True)) == {(0, "farmer"), (1, "critic")}
    save_plots(found, tmp_path, ["svg"])
    verb = f"blame ({counted['AS_AGENT', 'blame', 'farmer']})"
    assert {"Vega", "farmer", "critic", verb} <= texts_of(tmp_path / "vega-actors.svg")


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
    period, starts, name = plotted_periods(np.array(["2020-01-07", last], "datetime64[s]"))
    assert (period.tolist(), starts[0], name) == ([0, n_periods - 1], start, unit)


def test_dates_given_by_month_or_year_are_not_cut_finer():
    for last, unit in {"2020-03-01": "month", "2022-01-01": "year"}.items():
        period, _, name = plotted_periods(np.array(["2020-01-01", last], "datetime64[s]"))
        assert (period.tolist(), name) == ([0, 2], unit)


@pytest.mark.parametrize("sides", [("North", "South"), ("A", "B", "C")])
def test_shares_over_time_are_of_each_sides_own_documents(sides):
    found = study(sides=sides)
    period = np.arange(len(found.documents)) % 7
    rows = shown_rows(found.comparison).head(3)
    heights = shares(Design(found.comparison), rows, period, is_split=True)
    for (line, row), side, at in itertools.product(enumerate(rows.itertuples()), (0, 1), range(7)):
        own = ((found.documents["party"] == (row.group or "South")) == side) & (period == at)
        uses = (found.relations["term"] == row.term) & (found.relations["relation"] == row.relation)
        assert heights[line, side, at] == pytest.approx(uses[own].mean())
