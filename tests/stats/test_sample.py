"""What is left out and counted, and what is said when a term cannot be tested."""

import numpy as np
import pandas as pd
import pytest

from depie.core.errors import InputError, UsageError
from depie.stats import table as stats_table
from depie.stats.model import contrasts
from tests.stats.tables import compare, documents_of, random_tables, relations_of, stats

PARTIES = ["North", "South"] * 20
pytestmark = pytest.mark.filterwarnings("error")


def test_reposts_are_left_out_and_counted_unless_kept():
    relations, documents = random_tables()
    marked = documents.assign(repost=documents.index < 100)
    dropped = compare(relations, marked, "party")
    assert dropped.table.equals(compare(relations, documents[100:], "party").table)
    assert "Reposts: 100 left out." in dropped.notes
    kept = compare(relations, marked, "party", reposts="keep")
    assert kept.table.equals(compare(relations, documents, "party").table)


@pytest.mark.parametrize(
    ("field", "blank", "settings"),
    [
        ("party", None, {"by": "party"}),
        ("party", " N/A", {"by": "party"}),
        ("margin", np.nan, {"by": "margin"}),
        ("margin", np.inf, {"by": "margin"}),
        ("county", "", {"by": "party", "cluster": "county"}),
        ("age", np.nan, {"by": "party", "control": "age"}),
    ],
)
def test_missing_values_are_left_out_and_counted(field, blank, settings):
    relations, documents = random_tables()
    holed = documents.assign(**{field: documents[field].mask(documents.index < 30, blank)})
    found = compare(relations, holed, **settings)
    assert f"Documents with no {field}: 30 left out." in found.notes
    assert found.counts["documents compared"] == 470
    assert found.table.equals(compare(relations, documents[30:], **settings).table)


@pytest.mark.parametrize("author", [None, "", pd.NA])
def test_without_authors_a_comparison_stops(author):
    relations, documents = random_tables()
    for table in documents.drop(columns="author"), documents.assign(author=author):
        with pytest.raises(UsageError, match="--author-field none"):
            compare(relations, table, "party")
        assert len(compare(relations, table, None).table) == 6


def test_documents_may_be_declared_to_have_different_writers():
    relations, documents = random_tables()
    found = compare(relations, documents.drop(columns="author"), "party", distinct_writers=True)
    assert "taken to have a different author" in found.method
    own = documents.assign(author=documents["doc_id"])
    assert found.table.equals(compare(relations, own, "party").table)


def test_blank_authors_are_not_one_author():
    documents = documents_of(party=PARTIES, author=["Ann", "ann "] * 10 + ["", None] * 10)
    assert compare(relations_of({}), documents, "party").counts["authors compared"] == 21


def test_a_repeated_document_counts_once_and_one_that_disagrees_is_an_error():
    relations, documents = random_tables()
    twice = compare(relations, pd.concat([documents, documents[:50]]), "party")
    assert twice.table.equals(compare(relations, documents, "party").table)
    with pytest.raises(InputError, match="'d0' twice, with different 'party'"):
        compare(relations, pd.concat([documents, documents[:1].assign(party="East")]), "party")


def test_ids_read_as_numbers_match_ids_read_as_text():
    documents = documents_of(party=PARTIES, doc_id=[f"{n:03}" for n in range(40)])
    assert stats(relations_of({"hero": range(9)}), documents, "party")["n_docs"].item() == 9


@pytest.mark.parametrize(
    ("settings", "n_docs"),
    [
        ({"pool_moods": True}, 8),
        ({"moods": "assertion"}, 4),
        ({"moods": "Question,modal"}, 4),
        ({"via": "pronoun"}, 1),
        ({"moods": "assertion", "via": "name"}, 3),
    ],
)
def test_filters_by_mood_and_mention(settings, n_docs):
    moods = ["assertion"] * 4 + ["question"] * 3 + ["modal"]
    relations = relations_of({"hero": range(8)}, mood=moods, via=["pronoun"] + ["name"] * 7)
    found = compare(relations, documents_of(party=PARTIES), "party", **settings)
    assert found.table["n_docs"].item() == n_docs
    assert found.counts["documents compared"] == 40


def test_stop_list_can_be_replaced(tmp_path):
    terms = ["be", "hero", "not_be", "not_hero", "null"]
    tables = relations_of(dict.fromkeys(terms, range(5))), documents_of(party=PARTIES)
    (path := tmp_path / "stop.txt").write_bytes(b"\xef\xbb\xbf# mine\r\nHero \r\n\r\n")
    for stop_words, left in [
        (None, ["hero", "not_hero", "null"]),
        ("none", terms),
        (path, ["be", "not_be", "null"]),
        (["null", "not_be"], ["be", "hero", "not_hero"]),
    ]:
        assert stats(*tables, "party", stop_words=stop_words).index.tolist() == left
    with pytest.raises(InputError, match=r"missing\.txt: No such file"):
        stats(*tables, "party", stop_words=tmp_path / "missing.txt")


def test_pasted_copies_are_one_wording():
    pasted = [
        "Recall Vega now https://example.org/1",
        "@ann @bo RECALL VEGA NOW",
        "RT @ann: Recall Vega now",
        "Recall Vega now!!! #recall 🔥",
    ]
    own = ["Vega is a hero", "Vega, our hero", "Вега — герой", "Вега наш герой"]
    relations = relations_of({"recall": range(4), "hero": range(4)}, sentence=pasted + own)
    table = stats(relations, documents_of(party=PARTIES), "party")
    assert table["n_wordings"].to_dict() == {"hero": 4, "recall": 1}


def test_a_term_of_one_side_has_a_modest_t_and_no_t_paper():
    row = stats(relations_of({"hero": range(1, 20, 2)}), documents_of(party=PARTIES), "party").iloc[
        0
    ]
    assert 3 < row["t"] < 4
    assert np.isnan(row["t_paper"])
    assert row["reason"] == stats_table.NO_PAPER_T


@pytest.mark.parametrize(
    ("columns", "settings", "users", "reason"),
    [
        ({"x": ["North"] * 40}, {}, 10, contrasts.CONSTANT),
        ({"x": [0.3, 0.1 + 0.2] * 20}, {}, 10, contrasts.CONSTANT),
        ({"x": PARTIES}, {}, 40, contrasts.NO_CONTRAST),
        ({"x": np.arange(40.5, 80)}, {}, 40, contrasts.NO_CONTRAST),
        ({"x": PARTIES, "z": PARTIES}, {"control": "z"}, 10, contrasts.COLLINEAR),
        ({"x": PARTIES, "z": PARTIES}, {"cluster": "z"}, 10, contrasts.FEW_CLUSTERS),
        ({"x": PARTIES, "author": "ann"}, {}, 10, contrasts.FEW_CLUSTERS),
        ({"x": ["South"] + ["North"] * 39}, {}, 10, contrasts.FEW_CLUSTERS),
    ],
)
def test_no_variance_gives_an_empty_t_with_a_reason(columns, settings, users, reason):
    found = compare(relations_of({"hero": range(users)}), documents_of(**columns), "x", **settings)
    row = found.table.iloc[0]
    assert row[["t", "p", "q", "ci_low", "ci_high", "leans"]].isna().all()
    assert row["reason"] == reason
    assert reason in found.notes[-1]
    assert found.counts["tests"] == 0


@pytest.mark.parametrize("seed", range(60))
def test_tiny_studies_give_a_bounded_t_or_a_reason(seed):
    rng = np.random.default_rng(seed)
    n_authors, n_docs, n_counties = rng.integers(1, [15, 40, 8])
    tables = random_tables(seed, n_authors, n_docs, n_counties)
    table = stats(
        *tables,
        str(rng.choice(["margin", "age", "party", "day:month", "day:trend", "target"])),
        cluster=rng.choice([None, None, "county", "author"]),
        control=rng.choice([None, "region"]),
    )
    tested = table["t"].notna()
    assert table.loc[~tested, "reason"].notna().all()
    assert (table.loc[tested, "t"].abs() < 100).all()
    assert table.loc[tested, "p"].between(1e-6, 1).all()


def test_when_no_term_has_enough_authors_a_note_names_a_threshold_that_works():
    tables = random_tables()
    found = compare(*tables, "party", min_authors=500)
    assert not found.tested
    assert set(found.table["reason"]) == {"fewer than 500 authors use it"}
    threshold = stats(*tables, "party")["n_authors"].min()
    assert f"--min-authors {threshold} would give 6 terms." in found.notes[-1]


def test_when_few_terms_have_enough_authors_a_note_says_how_few():
    uses = {"hero": range(25), "fraud": range(30)} | {f"rare{n}": range(n, n + 6) for n in range(9)}
    tables = relations_of(uses), documents_of(party=PARTIES)
    note = compare(*tables, "party", min_authors=20).notes[-1]
    assert note.endswith("only 2 of 11. --min-authors 6 would give 11 terms.")
    assert not compare(*tables, "party", min_authors=6).notes


@pytest.mark.parametrize("rest", [["North"] * 200, ["North", "South"] * 100])
def test_a_finding_about_a_tiny_group_gets_a_note(rest):
    documents = documents_of(party=["Free"] * 3 + rest)
    found = compare(relations_of({"hero": range(13)}), documents, "party")
    assert "Free" in set(found.table["leans"])
    assert "very few authors: Free has 3." in found.notes[-1]
    without = compare(relations_of({"hero": range(3, 13)}), documents, "party")
    assert "very few authors" not in " ".join(without.notes)


@pytest.mark.parametrize("n_docs", [0, 500])
def test_no_extractions_give_an_empty_table(n_docs):
    relations, documents = random_tables()
    found = compare(relations[:0], documents[:n_docs], "party")
    assert list(found.table) == list(compare(relations, documents, "party").table)
    assert found.notes[-1] == "No extractions are left to compare."
