"""Simulated studies with known effects, for `calibration.py`."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd
from scipy import special

from depie.stats import Settings


@dataclass(frozen=True)
class Design:
    """A study. Each `habit` is the standard deviation of a term's log rate among its owners."""

    authors: int = 4000
    counties: int = 250
    county_spread: float = 1.0  # standard deviation of log population
    tail: float = 1.5  # Pareto index of documents per author
    posts: int = 1  # the fewest documents of a typical author
    activity: float = 0.0  # log documents per standard deviation of the covariate
    county_habit: float = 0.0
    author_habit: float = 0.5
    covariate: str = "county"
    share: float = 0.5  # of the second group
    confounding: float = 0.0  # log rate per standard deviation of `age`, a correlate of x
    users: tuple[int, int] = (20, 800)  # range of a term's expected number of extractions
    null_terms: int = 400
    real_terms: int = 40
    real_users: int = 100
    ratio: float = 1.65  # of a real term's rate, per standard deviation
    settings: dict = field(default_factory=dict)


START = np.datetime64("2020-03-01T00:00:00")
BOTH = Design(activity=0.5, county_habit=0.7)
CONFOUNDED = replace(BOTH, confounding=0.5, settings={"control": "age"})
GROUPS = Design(covariate="group", activity=0.5)
SMALL = Design(authors=150, counties=40, users=(5, 80), real_users=80, settings={"min_authors": 5})
BY_COUNTY = {"cluster": "county"}
DESIGNS = {
    "plain": Design(),
    "activity follows the covariate": Design(activity=0.5),
    "counties have habits": Design(county_habit=0.7),
    "both": BOTH,
    "both, real terms used 50 times": replace(BOTH, real_users=50),
    "both, real terms used 200 times": replace(BOTH, real_users=200),
    "both, stronger": replace(BOTH, activity=1.0, county_habit=1.0, author_habit=1.0, tail=1.1),
    "both, very unequal counties": replace(BOTH, county_spread=2.0),
    "both, skewed covariate": replace(BOTH, covariate="skewed county", activity=0.3),
    "both, common terms": replace(BOTH, users=(1000, 8000), null_terms=100),
    "30 counties": replace(BOTH, counties=30),
    "12 counties": replace(BOTH, counties=12, county_spread=0.5),
    "12 counties, no habits": Design(counties=12, county_spread=0.5),
    "6 counties": replace(BOTH, counties=6, county_spread=0.5),
    "a number for each author": Design(covariate="author", activity=0.5),
    "a confounder, controlled": CONFOUNDED,
    "the same, with real terms that fall": replace(CONFOUNDED, ratio=1 / 1.65),
    "two groups": Design(covariate="group"),
    "two groups, one more active": GROUPS,
    "two groups, 90% and 10%": replace(GROUPS, share=0.1),
    "two groups that follow counties": replace(BOTH, covariate="local group", settings=BY_COUNTY),
    "two groups of 10 counties": replace(
        BOTH, covariate="county group", counties=20, settings=BY_COUNTY
    ),
    "eight groups": Design(covariate="eight groups", real_terms=0),
    "150 authors, counties": replace(SMALL, activity=0.5, county_habit=0.7),
    "150 authors, a number each": replace(SMALL, covariate="author", activity=0.5),
    "150 authors, two groups": replace(SMALL, covariate="group", activity=0.5),
    "150 authors, 80% and 20%": replace(SMALL, covariate="group", share=0.2),
    "150 authors, two targets": replace(SMALL, covariate="target", author_habit=1.0),
    "150 prolific authors, two groups": replace(
        SMALL, covariate="group", activity=0.5, posts=20, users=(20, 2000), real_users=1000
    ),
    "two targets": Design(covariate="target", author_habit=1.0),
    "a day for each document": Design(covariate="day", author_habit=1.0),
    "a month for each document": Design(covariate="month", author_habit=1.0, real_terms=0),
}


def standardised(values):
    return (values - values.mean()) / values.std()


def author_values(design, county, rng):
    """Return each author's covariate, or their tendency where it varies among their documents."""
    margin = rng.normal(size=design.counties)
    own = rng.normal(size=design.authors)
    cut = special.ndtri(1 - design.share)
    return {
        "county": margin[county],
        "skewed county": np.exp(0.7 * margin)[county],
        "group": own > cut,
        "local group": (own + margin[county]) / np.sqrt(2) > cut,
        "county group": county % 2,
        "eight groups": np.minimum(rng.geometric(0.3, design.authors), 8),
    }.get(design.covariate, own).astype(float)


def document_values(design, tendency, rng):
    drifting = special.ndtr((tendency + rng.normal(size=len(tendency))) / np.sqrt(2))
    steps = {"target": 2, "day": 600, "month": 12}.get(design.covariate)
    return np.floor(drifting * steps) if steps else tendency


def draw(rates, n_uses, rng):
    """Return the places of a Poisson process with these relative rates, and `n_uses` expected."""
    reach = np.cumsum(rates)
    return reach.searchsorted(rng.random(rng.poisson(n_uses)) * reach[-1])


def true_ratio(design, documents):
    """Return the ratio of a real term as depie states it: between groups, or per deviation."""
    x = documents["x"]
    step = 1 if x.nunique() == 2 else documents.drop_duplicates(["author", "x"])["x"].std(ddof=0)
    return design.ratio ** (step / x.std(ddof=0))


def simulate(design, rng):
    """Return relations, documents and settings. Terms are named `null N` and `real N`."""
    population = rng.lognormal(0, design.county_spread, design.counties)
    county = rng.choice(design.counties, design.authors, p=population / population.sum())
    tendency = author_values(design, county, rng)
    lean = standardised(tendency)
    posts = design.posts * (1 + rng.pareto(design.tail, design.authors))
    posts *= np.exp(design.activity * lean)
    author = np.arange(design.authors).repeat(np.clip(posts, 1, 2000).astype(int))
    value = document_values(design, tendency[author], rng)
    age = 0.6 * lean + 0.8 * rng.normal(size=design.authors)

    n_docs = np.bincount(author)
    first = np.cumsum(n_docs) - n_docs

    def use(n_uses, ratio):
        habit = design.county_habit * rng.normal(size=design.counties)[county]
        habit += design.author_habit * rng.normal(size=design.authors) + design.confounding * age
        if ratio != 1:
            return draw(np.exp(habit)[author] * ratio ** standardised(value), n_uses, rng)
        users = draw(np.exp(habit) * n_docs, n_uses, rng)
        return first[users] + rng.integers(n_docs[users])

    sizes = np.exp(rng.uniform(*np.log(design.users), design.null_terms))
    uses = {f"null {n}": use(size, 1.0) for n, size in enumerate(sizes)}
    uses |= {f"real {n}": use(design.real_users, design.ratio) for n in range(design.real_terms)}
    target = np.where(value > 0, "B", "A") if design.covariate == "target" else "A"
    documents = pd.DataFrame(
        {"doc_id": np.arange(len(author)), "author": author, "target": target, "x": value}
    ).assign(county=county[author], age=age[author], n_mentions=1)
    relations = documents[["doc_id", "target"]].iloc[np.concatenate(list(uses.values()))]
    sizes = [len(rows) for rows in uses.values()]
    term = pd.Categorical.from_codes(np.arange(len(uses)).repeat(sizes), list(uses))
    by = {"target": "target", "month": "x:groups", "eight groups": "x:groups"}
    settings = Settings(by.get(design.covariate, "x"), **design.settings)
    return relations.assign(relation="IS_A", kind="noun", term=term), documents, settings


def large_study(n_rows=1_000_000, n_terms=5_000):
    """Return tables of text columns, as a run gives them, with a sentence for each document."""
    rng = np.random.default_rng(0)
    n_docs = n_rows // 2
    author = (n_docs // 5 * rng.random(n_docs) ** 2).astype(int)
    county = author % 3000
    documents = pd.DataFrame(
        {
            "doc_id": (10**18 + np.arange(n_docs)).astype(str),
            "author": np.char.add("user", author.astype(str)),
            "target": "A",
            "margin": rng.normal(size=3000)[county],
            "party": np.where(author % 2, "North", "South"),
            "created_at": np.char.add(
                (START + rng.integers(600 * 86400, size=n_docs)).astype(str), "Z"
            ),
            "n_mentions": 1 + rng.poisson(0.3, n_docs),
            "region": np.char.add("region", (county % 50).astype(str)),
        }
    )
    relations = documents.iloc[rng.integers(n_docs, size=n_rows)].reset_index(drop=True)
    term = np.char.add("term", (n_terms * rng.random(n_rows) ** 3).astype(int).astype(str))
    sentence = "@someone Say what you like about A, but this is post " + relations["doc_id"]
    relations = relations.assign(relation="IS_A", kind="noun", term=term, sentence=sentence)
    return relations, documents
