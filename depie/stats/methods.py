"""The paragraph on the statistics as they were run, in words fit for a paper."""

import pandas as pd

from depie.core.comparison import CHANGE, LEVEL, SCORE, Axis
from depie.core.summary import series
from depie.core.values import label_key
from depie.stats.blocks import Blocks
from depie.stats.copies import LONG_SENTENCE
from depie.stats.field_names import ATTRIBUTE, PERIODS, VOLUME, Where
from depie.stats.sample.clusters import FEW_DAYS, Grouping
from depie.stats.sample.terms import Basis
from depie.stats.settings import Settings

_CHECKED = {
    "week": "without their busiest week",
    "wording": "with any repeated sentence counted once",
    "author": "without their heaviest author",
    "target": "without their heaviest target",
    "word": "without a category’s commonest word",
    "pronouns": "without pronouns",
    "share": "against all else that is said",
    "within": "within the same authors",
}
_SIGNS = {
    "=": "is",
    "!=": "is not",
    "<": "is below",
    ">": "is above",
    "<=": "is at most",
    ">=": "is at least",
}


def method(
    settings: Settings,
    blocks: Blocks,
    table: pd.DataFrame,
    grid: pd.DataFrame,
    on_codebooks: str,
) -> str:
    sentences = [*_counting(settings, blocks), on_codebooks]
    if table["p"].notna().any():
        sentences += [*_testing(settings, blocks, table), _checking(set(grid["check"]))]
    else:
        sentences.append("Terms were counted, and no difference was tested.")
    return " ".join(filter(None, sentences))


def _condition(text: str) -> str:
    """Return a --where in words. A comma parts values, except in a bound such as 1,5."""
    own = Where.parse(text)
    value = own.value.replace(",", " or ") if own.sign in ("=", "!=") else own.value
    return f"{_plain(own.name)} {_SIGNS[own.sign]} {value or 'empty'}"


def _counting(settings: Settings, blocks: Blocks) -> list[str]:
    conditions = list(map(_condition, settings.where))
    apart = blocks.counted.terms["mood"].notna().any() and not settings.moods
    return [
        f"Reposts were {'left out' if settings.reposts == 'drop' else 'kept'}.",
        f"Only documents whose {' and whose '.join(conditions)} were counted." * bool(conditions),
        f"Only the moods {series(settings.moods)} were counted." * bool(settings.moods),
        f"Only mentions by {settings.via} were counted." * bool(settings.via),
        "Terms on the stop list were left out." * bool(settings.stop_list()),
        "Asserted uses of a term were counted apart from its other uses, such as demands, "
        "conditions, questions and reports." * bool(apart),
        f"Each term was counted together with its {series(settings.detail)}."
        * bool(settings.detail),
    ]


def _testing(
    settings: Settings,
    blocks: Blocks,
    table: pd.DataFrame,
) -> list[str]:
    sample = blocks.sample
    assert sample.by is not None
    groupings = blocks.groupings
    clusters, of_change = [*groupings.always, *groupings.mixed], groupings.of_change
    chance = blocks.exposure.unit
    pasted = blocks.pasting is not None and blocks.pasting.share is not None
    controls = [
        _plain(name)
        for name in settings.control
        if not (sample.by_volume and label_key(name) == VOLUME)
    ]
    adjusted = [f"each author’s number of {chance}s"] * sample.has_authors + controls
    clustered = " and by ".join(
        ["author"] * sample.has_authors + [_plain(own.name) for own in clusters]
    )
    changes = "stratum" in table and bool((table["stratum"] == CHANGE).any())
    return [
        "Each document was taken to have a different author." * (not sample.has_authors),
        f"A sentence of {LONG_SENTENCE} words or more that three or more authors wrote alike was "
        "counted once in the tests, rates and ratios, and in full in the counts." * pasted,
        f"For each term used by at least {settings.min_authors} authors, its rate per {chance} was "
        f"{_against(sample.by)}{f', adjusting for {series(adjusted)}' * bool(adjusted)}.",
        "Titles and other words that stand before a name were compared within each form of "
        "mention: names, handles and pronouns." * bool((blocks.basis == Basis.FORMS).any()),
        "Prolific authors were weighted down, and the heaviest users’ counts were capped."
        * sample.has_authors,
        "The test is a weighted score test with a correction for skewness, in which "
        + (
            f"errors are clustered by {clustered}, with a leverage correction and Satterthwaite "
            "degrees of freedom."
            if clusters
            else "authors are the independent units."
        ),
        *(
            f"Clustering by {own.name} applies to the part of a difference that lies between "
            f"{own.name}s."
            for own in groupings.mixed
        ),
        FEW_DAYS * groupings.few_days,
        "A score was compared as its mean over the extractions that have one."
        * bool((table["kind"] == SCORE).any()),
        _across(sample.across, of_change) if sample.across and changes else "",
        "Effects are rate ratios"
        + " per standard deviation" * (not sample.by.groups)
        + f" ({' over '.join(sample.by.groups[::-1])})" * (len(sample.by.groups) == 2)
        + ", with 95% intervals.",
        f"A finding has a Benjamini-Hochberg false discovery rate q below {LEVEL} over all "
        f"tests{' (those of change apart)' * changes}, and at least three authors who use "
        "the term on the side that it leans to.",
        "To replicate Eggleston and O’Connor (2022), terms are listed by their one-sample t over "
        "extractions, which is not corrected." * settings.paper,
    ]


def _checking(checks: set[str]) -> str:
    ways = [way for check, way in _CHECKED.items() if check in checks]
    omitting = series([check for check in ("week", "author", "target") if check in checks])
    return (
        f"Findings were measured again {series(ways)}. One is fragile if less than half of its "
        "effect (for rates, the log ratio) then remains"
        + f", or in the checks by {omitting} under a quarter of its difference in rates"
        * bool(omitting)
        + "; within authors, the loss must exceed 1.5 standard errors" * ("within" in checks)
        + "."
    ) * bool(ways)


def _against(by: Axis) -> str:
    if by.reading == "trend":
        return "tested for a trend over time"
    if not by.groups:
        return f"tested for a trend with {_plain(by.field)}"
    if len(by.groups) > 2:
        return f"compared between each of the {_values(by)} and the rest"
    which = "" if by.reading or by.field == "target" else f" ({_plain(by.field)})"
    return f"compared between {series(by.groups)}{which}"


def _across(across: Axis, of_change: list[Grouping]) -> str:
    strata = (
        f"{'for ' * (across.reading != 'cut')}{series(across.groups)}"
        if len(across.groups) == 2
        else f"for each of the {_values(across)}"
    )
    further = "".join(f", which is also clustered by {own.name}" for own in of_change)
    return (
        f"The comparison was made separately {strata}. Whether the ratio differs between them was "
        f"judged by a likelihood ratio test with a Rao-Scott correction{further}."
    )


def _values(axis: Axis) -> str:
    if axis.reading in PERIODS or axis.field == "target":
        return f"{len(axis.groups)} {axis.reading or axis.field}s"
    return f"{len(axis.groups)} values of {_plain(axis.field)}"


def _plain(name: str) -> str:
    """Return a field as prose names it: `created_at:month` is a month."""
    field, _, reading = name.partition(":")
    if label_key(reading) in PERIODS:
        return label_key(reading)
    if field.startswith(ATTRIBUTE):
        return f"target’s {field.removeprefix(ATTRIBUTE)}"
    return "date" if field == "created_at" else field.replace("_", " ")
