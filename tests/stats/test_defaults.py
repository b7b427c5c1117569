"""What a study allows for without being asked, and the sizes that it gives."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from scipy.stats import binom

from depie.stats import table as stats_table
from depie.stats import wording_hashes
from tests.stats.tables import compare, documents_of, random_tables, relations_of, stats

PARTIES = ["North", "South"] * 200
pytestmark = pytest.mark.filterwarnings("error")


def test_rates_are_per_mention_even_when_length_alone_tells_the_sides_apart():
    documents = documents_of(party=PARTIES, n_mentions=[2, 6] * 200)
    uses = {"even": [*range(0, 60, 2), *range(1, 180, 2)], "north": range(120)}
    found = compare(relations_of(uses), documents, "party")
    table = found.table.set_index("term")
    assert table["ratio"].to_dict() == pytest.approx({"even": 1, "north": 1 / 3})
    assert table.loc["even", "rate_low"] == pytest.approx(30 / 400)
    assert table["leans"].dropna().to_dict() == {"north": "North"}
    assert found.exposure == "mention"


def test_the_mentions_table_gives_the_exposure_of_the_mentions_that_count():
    """The South has as many names as the North, and three pronouns more in each document."""
    documents = documents_of(party=PARTIES, n_mentions=[1, 4] * 200)
    mentions = documents.loc[documents.index.repeat(documents["n_mentions"]), ["doc_id", "target"]]
    mentions["via"] = np.where(mentions.duplicated(), "pronoun", "name")
    relations = relations_of({"hero": range(100)}, via="name")
    assert stats(relations, documents, "party", mentions=mentions)["ratio"].item() < 0.26
    by_name = stats(relations, documents, "party", mentions=mentions, via="name")
    assert by_name["ratio"].item() == pytest.approx(1)


@pytest.mark.parametrize("start", range(7))
def test_a_column_made_from_the_date_is_clustered_by_its_own_weeks(start):
    relations, documents = random_tables(n_docs=1500)
    week = (pd.to_datetime(documents["day"]) - pd.Timestamp(2020, 10, 1 + start)).dt.days // 7
    documents = documents.assign(side=week % 2, week=week)
    found = compare(relations, documents, "side")
    assert "clustered by author and by week" in found.method
    named = compare(relations, documents.drop(columns="day"), "side", cluster="week")
    assert np.allclose(found.table["t"], named.table["t"])


@pytest.mark.parametrize(
    ("by", "period"),
    [
        ("party", None),
        ("day:2021-01-01", "week"),
        ("day:trend", "week"),
        ("day:month", "week"),
        ("day:week", "day"),
    ],
)
def test_dates_are_clustered_by_the_longest_period_that_leaves_several(by, period):
    method = compare(*random_tables(), by).method
    assert f"by author and by {period}" in method if period else "clustered" not in method


def test_a_month_that_is_nearly_one_week_does_not_make_a_finding_of_its_story():
    """February's rate absorbs the story, so its weeks show no spread. October's four all agree."""
    rng = np.random.default_rng(0)
    sizes = np.full(52, 200)
    sizes[4:8] = 5, 5, 300, 5
    week = np.arange(52).repeat(sizes)
    day = np.datetime64("2021-01-04") + 7 * week + 2
    documents = documents_of(author=rng.integers(500, size=len(week)), day=day.astype(str))
    weeks = {"story": [6], "season": range(39, 43)} | {f"even{n}": [] for n in range(20)}
    uses = {
        term: np.flatnonzero(rng.random(len(week)) < np.where(np.isin(week, own), 0.1, 0.01))
        for term, own in weeks.items()
    }
    table = stats(relations_of(uses), documents, "day:month")
    assert table["leans"].dropna().to_dict() == {"season": "2021-10"}


def test_the_methods_say_when_days_are_too_few_to_cluster_by():
    relations, documents = random_tables()
    documents["day"] = np.where(documents.index % 2, "2021-01-04", "2021-01-05")
    assert "too few days" in compare(relations, documents, "day:day").method


def test_authors_who_move_between_other_groups_give_no_check_within_authors():
    author = np.r_[np.arange(200).repeat(1 + np.arange(200) % 5), 200:400]
    group = np.where(author < 200, np.resize(["East", "West"], len(author)), "South")
    documents = documents_of(author=author, group=group, n_mentions=1)
    uses = {"east": range(0, 400, 2), "south": [*range(0, 600, 25), *range(600, 790)]}
    checks = compare(relations_of(uses), documents, "group").appendices["checks"]
    applied = set(zip(checks["group"], checks["check"], strict=True))
    assert {("East", "within"), ("South", "author")} <= applied
    assert ("South", "within") not in applied


def test_a_date_that_cannot_be_read_does_not_stop_a_study_of_something_else():
    relations, documents = random_tables()
    stray = documents.assign(day=documents["day"].mask(documents.index == 3, "last Tuesday"))
    assert compare(relations, stray, "party").documents["date"].isna().sum() == 1
    unclear = compare(relations, documents.assign(day="01/02/2020"), "party")
    assert unclear.date_field is None
    assert "--date-order" in " ".join(unclear.notes)


@pytest.mark.parametrize("n_users", [1, 2])
def test_a_user_or_two_are_no_finding_and_the_row_has_their_own_counts(n_users):
    state = ["Tiny"] * 2 + ["East", "West"] * 300
    authors = np.arange(602).repeat(5)
    documents = documents_of(author=authors, state=np.take(state, authors), n_mentions=1)
    uses = {"hero": [*range(5 * n_users), *range(100, 200, 5)]}
    table = stats(relations_of(uses), documents, "state", groups="East,West,Tiny")
    row = table[table["group"] == "Tiny"].iloc[0]
    assert row[["n_authors", "n_authors_low", "q"]].tolist() == [n_users, 20, 1]
    assert row["reason"] == stats_table.FEW_USERS
    assert table["leans"].isna().all()


@pytest.mark.parametrize("seed", range(6))
def test_one_use_in_a_small_group_never_gets_a_tiny_p(seed):
    """The covariate's smoothed variance and skew can be negative at a small group's own units."""
    rng = np.random.default_rng(seed)
    author = np.arange(300).repeat(np.minimum(1 + rng.pareto(0.7, 300), 200).astype(int))
    documents = documents_of(author=author, state=(rng.integers(70, size=300))[author].astype(str))
    uses = {f"term{n}": rng.integers(len(author), size=25) for n in range(40)}
    table = stats(relations_of(uses), documents, "state:groups")
    assert table.loc[table["n_docs"] == 1, "p"].min() > 1e-3


@pytest.mark.parametrize("label", ["South.", " south;", "Suoth"])
def test_one_stray_label_does_not_make_a_third_group(label):
    relations, documents = random_tables()
    author = documents.loc[documents["party"] == "South", "author"].iloc[-1]
    documents["party"] = documents["party"].mask(documents["author"] == author, label)
    found = compare(relations, documents, "party")
    assert found.groups == ("North", "South")
    assert repr(label.strip()) in found.notes[0]
    assert len(compare(relations, documents, "party", groups=["North", "South", label]).groups) == 3


def test_a_lone_authors_label_is_left_out_of_a_small_study_too():
    documents = documents_of(party=[*PARTIES[:12], "Suoth"])
    assert compare(relations_of({"hero": range(9)}), documents, "party").kind == "two groups"


def test_labels_that_differ_by_a_sign_are_different_groups():
    documents = documents_of(grade=["A", "A", "A-", "A+", "B"] * 20)
    assert len(compare(relations_of({"hero": range(30)}), documents, "grade").groups) == 4


def test_demands_are_tested_apart_from_deeds():
    """The North says that she must resign; both sides report that she did."""
    moods = ["modal"] * 50 + ["command"] * 10 + ["assertion"] * 40
    relations = relations_of({"resign": [*range(0, 120, 2), *range(200, 240)]}, mood=moods)
    documents = documents_of(party=PARTIES)
    table = stats(relations, documents, "party").set_index("asserted")
    assert table.loc[False, ["mood", "leans", "n_docs"]].tolist() == ["modal", "North", 60]
    assert table.loc[True, ["mood", "leans"]].isna().all()
    for pooling in "pool_moods", "paper":
        pooled = stats(relations, documents, "party", **{pooling: True})
        assert pooled["n_docs"].item() == 100
        assert pooled["asserted"].isna().all()
    assert stats(relations.drop(columns="mood"), documents, "party")["asserted"].tolist() == [True]


def test_typical_is_a_phrase_that_covers_half_of_the_uses():
    phrases = [
        "Bad policies",
        "bad policies",
        "bad policies",
        "policy",
        "x",
        "a",
        "b",
        "c",
        "c",
        "d",
    ]
    relations = relations_of({"policy": range(5), "plan": range(5)}, phrase=phrases)
    table = stats(relations, documents_of(party=PARTIES), "party")
    assert table["typical"].dropna().to_dict() == {"policy": "bad policies"}


def test_a_term_that_one_side_never_uses_has_one_finite_bound():
    uses = {"south": range(1, 80, 2), "north": range(0, 80, 2)}
    table = stats(relations_of(uses), documents_of(party=PARTIES), "party")
    south, north = (table.loc[term, ["ratio_low", "ratio", "ratio_high"]].tolist() for term in uses)
    assert 8 < south[0] < 20
    assert south[1:] == [np.inf] * 2
    assert north == pytest.approx([0, 0, 1 / south[0]])
    shares = table[["ci_low", "ci_high"]].add(table["baseline"], axis=0)
    assert ((shares >= -1e-12) & (shares <= 1 + 1e-12)).all(axis=None)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("by", ["party", "margin", "region", "day:2021-01-01"])
def test_rates_ratios_and_intervals_agree_with_the_test(seed, by):
    table = stats(*random_tables(seed, n_terms=40), by, control="age")
    clear = table[table["t"].abs() > 0.05]
    assert ((clear["rate_high"] > clear["rate_low"]) == (clear["t"] > 0)).all()
    assert ((clear["ratio"] > 1) == (clear["t"] > 0)).all()
    assert table["ratio"].between(table["ratio_low"], table["ratio_high"]).all()
    assert (((table["ratio_low"] > 1) | (table["ratio_high"] < 1)) == (table["p"] < 0.05)).all()


def named_tables():
    """The North writes her handle in 80% of its posts, and gives her name its title more often."""
    by_handle = np.tile(np.r_[[True, False] * 80, [False, True] * 20], 5)
    documents = documents_of(party=["North", "South"] * 500, n_mentions=1)
    written = np.where(by_handle, "@MayorVega", "Vega")
    mentions = documents[["doc_id", "target"]].assign(via="name", mention=written)
    mentions["name"] = mentions["mention"].str.lower()
    north, south = (np.flatnonzero(~by_handle & (documents["party"] == own)) for own in PARTIES[:2])
    titled = {"mayor": [*north[:80], *south[:160]]}
    return (
        relations_of(titled, via="name", mention="Vega", pattern="is_a_title"),
        documents,
        mentions,
    )


def test_titles_are_compared_among_the_mentions_that_can_take_one():
    relations, documents, mentions = named_tables()
    row = stats(relations, documents, "party", mentions=mentions).loc["mayor"]
    assert (row["leans"], row["ratio"]) == ("North", pytest.approx(0.5, rel=0.01))
    predicated = relations.assign(pattern="is_a_predicate_noun")
    assert stats(predicated, documents, "party", mentions=mentions).loc["mayor", "leans"] == "South"


def test_the_names_that_each_side_uses_are_tested():
    relations, documents, mentions = named_tables()
    found = compare(relations, documents, "party", mentions=mentions)
    named = found.table[found.table["relation"] == "NAMED"].set_index("term")
    assert named["leans"].to_dict() == {"@mayorvega": "North", "vega": "South"}
    assert named.loc["@mayorvega", ["rate_low", "rate_high"]].tolist() == pytest.approx([0.8, 0.2])
    for row, term in found.table["term"].items():
        own = found.uses[found.uses["term"] == found.term_of_row[row]]
        source = relations["term"] if term == "mayor" else mentions["name"]
        assert own["row"].tolist() == np.flatnonzero(source == term).tolist()
    one_name = stats(relations, documents, "party", mentions=mentions.assign(name="vega"))
    assert one_name.index.tolist() == ["mayor"]


def test_a_mentions_table_that_was_cut_short_gets_a_note():
    relations, documents, mentions = named_tables()
    assert not compare(relations, documents, "party", mentions).notes
    assert "mentions table" in compare(relations, documents, "party", mentions[:500]).notes[0]


PASTED = "Recall Vega and give us our park back!"


def pasted_tables(own_uses, n_copies, sentence=PASTED):
    """Southerners add documents that hold only the sentence, to 400 that hold `hero` or nothing."""
    documents = documents_of(party=PARTIES + ["South"] * n_copies, n_mentions=1)
    uses = {"hero": range(200), "recall": [*own_uses, *range(400, 400 + n_copies)]}
    relations = relations_of(uses)
    written = "Vega is in the news again, for reason " + relations.index.astype(str)
    return relations.assign(sentence=written.where(relations["doc_id"] < 400, sentence)), documents


@pytest.mark.parametrize("own_uses", [[], range(30)])
def test_a_pasted_campaign_is_marked_and_is_no_finding(own_uses):
    found = compare(*pasted_tables(own_uses, 200), "party")
    table = found.table.set_index("term")
    assert table.loc["recall", ["fragile", "reason"]].tolist() == ["wording", stats_table.PASTED]
    assert table.loc["recall", "n_authors"] == len(own_uses) + 200
    assert table["p"].min() > 0.2
    assert table.loc["hero", "ratio"] == pytest.approx(1, abs=0.01)  # the copies do not thin it
    (check,) = found.appendices["checks"].itertuples()
    assert (check.term, check.check, check.fails) == ("recall", "wording", True)
    with_copies = stats(*pasted_tables(own_uses, 200), "party", reposts="keep")
    assert check.ratio == pytest.approx(with_copies.loc["recall", "ratio"], rel=0.01)
    assert "was counted once" in found.method


def test_a_campaign_does_not_drown_what_others_say_in_their_own_words():
    alone, beside = (
        stats(*pasted_tables(range(1, 50, 2), n_copies), "party").loc["recall"]
        for n_copies in (0, 400)
    )
    assert beside["t"] == pytest.approx(alone["t"], rel=0.05)
    assert beside["leans"] == "South"


def test_short_formulas_count_in_full_and_so_do_copies_if_reposts_are_kept():
    short = stats(*pasted_tables([], 40, "Recall Vega now!"), "party")
    kept = stats(*pasted_tables([], 40), "party", reposts="keep")
    for table in short, kept:
        assert table.loc["recall", ["leans", "fragile"]].tolist() == ["South", "wording"]


def test_accounts_that_each_paste_many_times_are_still_one_voice():
    relations, documents = pasted_tables([], 200)
    documents.loc[400:, "author"] = [f"bot{number % 20}" for number in range(200)]
    assert stats(relations, documents, "party").loc["recall", "p"] > 0.2


def campaigns_of_a_small_group(n_sentences, n_copies):
    """A group with 5% of the documents adds some more, in which it alone uses `recall`."""
    n_added = n_sentences * n_copies
    documents = documents_of(party=["North"] * 1900 + ["South"] * (100 + n_added), n_mentions=1)
    relations = relations_of({"recall": range(2000, 2000 + n_added)})
    sentence = [f"{PASTED} Reason {number % n_sentences}" for number in range(n_added)]
    return stats(relations.assign(sentence=sentence), documents, "party").loc["recall"]


@pytest.mark.parametrize("n_sentences", [1, 2, 3, 6])
def test_a_small_groups_campaigns_weigh_as_so_many_single_users(n_sentences):
    pasted, single = (campaigns_of_a_small_group(n_sentences, n_copies) for n_copies in (30, 1))
    assert pasted["t"] == pytest.approx(single["t"], rel=0.03)
    assert pasted["p"] < 0.05
    assert (pasted["q"] < 0.05) == (single["q"] < 0.05) == (n_sentences >= 3)


def test_a_row_that_rests_on_two_pasted_sentences_says_so():
    assert campaigns_of_a_small_group(2, 3)["reason"] == stats_table.FEW_VOICES


def test_a_pasted_sentence_is_one_use_for_each_target_that_it_mentions():
    tables = pasted_tables(range(30), 40)
    alone = stats(*tables, "party")
    both = stats(*(pd.concat([own, own.assign(target="Ruiz")]) for own in tables), "party")
    figures = ["rate_low", "rate_high", "t"]
    pd.testing.assert_frame_equal(both.loc[both["target"] == "Vega", figures], alone[figures])


def test_a_name_or_a_score_is_no_finding_through_pasted_copies():
    relations, documents = pasted_tables([], 100)
    name = np.where(documents.index < 400, "vega", "queen vega")
    mentions = documents[["doc_id", "target"]].assign(name=name, mention=name)
    book = {"scores": {"warmth": {"hero": 1, "recall": -1}}}
    table = stats(relations, documents, "party", mentions=mentions, codebook=book)
    assert {"queen vega", "warmth"} <= set(table.index[table["p"].notna()])
    assert table["p"].min() > 0.2


def test_a_story_is_discounted_if_its_week_is_one_sides_but_not_if_one_side_tells_it():
    """Weeks 0 to 19 are the South's by nine to one, and 20 to 39 the North's. The rest are even."""
    week, seat = np.divmod(np.arange(6000), 100)
    is_south = seat < np.select([week < 20, week < 40], [90, 10], 50)
    documents = documents_of(
        party=np.where(is_south, "South", "North"),
        day=(np.datetime64("2021-01-04") + 7 * week + seat % 7).astype(str),
        n_mentions=1,
    )
    uses = {"timing": (week == 3) & (seat % 2 == 0), "choice": (week == 50) & is_south}
    relations = relations_of({term: np.flatnonzero(own) for term, own in uses.items()})
    found = compare(relations, documents, "party")
    table = found.table.set_index("term")
    assert "by author and by week" in found.method
    assert table.loc["timing", "p"] > 0.2
    assert table.loc["choice", ["leans", "fragile"]].tolist() == ["South", "week"]
    assert stats(relations, documents.drop(columns="day"), "party")["leans"].notna().all()


def test_a_small_group_gets_one_tail_since_it_cannot_use_a_term_much_less():
    documents = documents_of(party=["North"] * 1900 + ["South"] * 100, n_mentions=1)
    table = stats(relations_of({"hero": [*range(16), *range(1900, 1904)]}), documents, "party")
    mid_p = binom.sf(4, 20, 0.05) + binom.pmf(4, 20, 0.05) / 2
    assert table["p"].item() == pytest.approx(mid_p, rel=0.4)


def test_a_sentences_wording_is_the_same_in_every_batch():
    first, second = pa.array(["Recall Vega!", None]), pa.array(["x", "RT @bo: recall vega #now"])
    found = wording_hashes(pa.chunked_array([first, second]))
    assert found[0] == found[3] == wording_hashes(second)[1]
    assert len(set(found)) == 3
    six, seven = "@bo Recall Vega and save our park #now", "Recall Vega and save our old park"
    assert (wording_hashes(pa.array([six, seven])) < 0).tolist() == [False, True]
