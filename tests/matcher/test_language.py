import pickle
from itertools import permutations

import numpy as np
import pytest

from depie.core.errors import PatternError
from depie.matcher import load_patterns, patterns_of
from depie.matcher.explain import facts
from depie.matcher.narrowing import MIN_WORDS
from tests.matcher.helpers import facts_of, mentions_at, mentions_of, one_pattern, rows_of, table
from tests.trees import build

BLAMES = "Kim/PROPN/2/nsubj blames/VERB/0/root/blame delays/NOUN/2/obj/delay"
NEVER = "Kim/PROPN/3/nsubj never/ADV/3/advmod blames/VERB/0/root/blame voters/NOUN/3/obj/voter"
CAUSE = BLAMES + " for/ADP/5/case it/PRON/2/obl"
BOTH = "Lee/PROPN/4/nsubj and/CCONJ/3/cc Kim/PROPN/1/conj blame/VERB/0/root us/PRON/4/obj"
PATH = "path: target <-nsubj- verb -obj-> culprit\n"


def test_optional_and_forbidden_paths():
    patterns = one_pattern(
        PATH
        + """optional: [verb -obl-> cause]
        unless: [verb -advmod-> hedge]
        where: {verb: {lemma: [blame, accuse]}, hedge: {lemma: [no, not, never]}}
        export: [cause]"""
    )
    assert facts_of(NEVER, patterns) == []
    assert rows_of(BLAMES, patterns)["cause"].tolist() == [""]
    assert rows_of(CAUSE, patterns)["cause"].tolist() == ["it"]


@pytest.mark.parametrize(
    ("body", "tree", "terms"),
    [
        ("path: target-nsubj-property", BLAMES, ["blame"]),
        ("path: target-nsubj-property", NEVER, ["not_blame"]),
        (PATH, NEVER, ["voter"]),
        (PATH + "negation: verb", NEVER, ["not_voter"]),
        (PATH + 'term: "{verb.form} the {culprit}"', BLAMES, ["blames the delay"]),
        (PATH + "where: {verb: {lemma: accuse|blame}}", BLAMES, ["delay"]),
        (PATH + "term: Accusing", BLAMES, ["accusing"]),
        (PATH + 'optional: verb -obl-> cause\nterm: "{cause}"', BLAMES, []),
        (PATH + 'optional: verb -obl-> cause\nterm: "{cause}"', CAUSE, ["it"]),
        (PATH + "where: {culprit: {form: /^DEL/}}", BLAMES, ["delay"]),
        (PATH + "where: {culprit: {form: {not: {regex: s$}}}}", BLAMES, []),
        (PATH + "where: {culprit: {initial: D}}", BLAMES, ["delay"]),
        (PATH + "where: {culprit: {initial: {not: d}}}", BLAMES, []),
        (PATH + "where: {verb: {opens: blame delays}}", BLAMES, ["delay"]),
        (PATH + "where: {verb: {opens: [blame it, cause delays]}}", BLAMES, []),
        (PATH + "where: {culprit: {before: verb}}", BLAMES, []),
        (PATH + "where: {culprit: {upos: noun|propn, ner: O}}", BLAMES, ["delay"]),
        (PATH, BOTH, ["us"]),
        (PATH + "distribute: no", BOTH, []),
        ("path: target -next-> word", BLAMES, ["blame"]),
        ("path: target <-next- word", f"Hi/INTJ/0/root | {BLAMES}", []),
        (PATH, BLAMES.replace("/obj", "/dobj"), ["delay"]),
        (PATH + "where: {verb: {lemma: blames}}", BLAMES.replace("/blame", "/_"), ["delay"]),
    ],
)
def test_terms(body, tree, terms):
    assert rows_of(tree, one_pattern(body))["term"].tolist() == terms


def test_own_sets_links_and_classes():
    top = """
sets: {faults: [$slips, error], slips: [delay], negator: [blames]}
links:
  does_to: [{path: from <-nsubj- verb -obj-> to}]
classes:
  fault: [{where: {word: {lemma: $faults}}}]
"""
    patterns = one_pattern("path: target -does_to-> x\nwhere: {x: {is: fault}}", top)
    assert facts_of(BLAMES, patterns) == ["R(delay)"]
    assert facts_of(NEVER, patterns) == []
    backwards = one_pattern("path: x <-does_to- doer", top)
    assert facts_of(BLAMES, backwards) == ["R(kim)"]
    assert facts_of(NEVER, one_pattern("path: target <-nsubj- v", top)) == ["R(not_blame)"]


def test_patterns_with_no_target():
    patterns = load_patterns(["triples"])
    rows = patterns.match(build(NEVER), None)
    assert not patterns.needs_target
    found = [rows[name][0] for name in ("target", "term", "subject", "object", "target_start")]
    assert found == ["", "not_blame", "kim", "voter", -1]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("where: {verb: {lemma: [Blame, accuse]}}", {"blame", "accuse"}),
        ("where: {verb: {lemma: [a, b, c]}, culprit: {form: ma'am}}", {"ma'am", "ma’am"}),
        ("where: {verb: {lemma: [blame, /^acc/]}}", None),
        ("where: {verb: {lemma: {not: blame}}}", None),
        ("optional: verb -obl-> x\nwhere: {x: {lemma: it}}", None),
        ("unless: verb -obl-> x\nwhere: {x: {lemma: it}}", None),
    ],
)
def test_the_words_that_a_document_needs(body, words):
    assert one_pattern(PATH + body).needed_words == words
    assert load_patterns().needed_words is None


def test_edges_leave_the_mention():
    parse = build("Ann/PROPN/2/compound Kim/PROPN/0/root")
    patterns = one_pattern("path: target -compound-> x")
    assert facts(patterns.match(parse, mentions_at([1]))) == ["R(ann)"]
    assert facts(patterns.match(parse, mentions_at([1], [(0, 2)]))) == []
    patterns = one_pattern("path: target -conj?-> same -compound-> x")
    assert facts(patterns.match(parse, mentions_at([1], [(0, 2)]))) == []


def test_the_words_beside_a_mention():
    parse = build("a/X/2/dep Ann/X/0/root Kim/X/2/flat b/X/2/dep | c/X/0/root d/X/1/dep")
    mentions = mentions_at([1, 3, 4], [(1, 3), (3, 4), (4, 5)])
    for link, terms in {"word_before": ["a", "kim"], "word_after": ["b", "d"]}.items():
        patterns = one_pattern(f'path: target -{link}-> x\nterm: "{{x.form}}"')
        assert patterns.match(parse, mentions)["term"].tolist() == terms


def test_the_ends_of_an_entity():
    tree = "Bank/X/0/root//B-ORG of/X/3/case//I-ORG Kim/X/1/nmod//I-ORG Ltd/X/1/dep//I-ORG"
    for link, term in {"entity_first": "bank", "entity_last": "ltd"}.items():
        patterns = one_pattern(f'path: target -{link}-> x\nterm: "{{x.form}}"')
        assert facts_of(f"{tree} won/X/1/dep", patterns) == [f"R({term})"]
        assert facts_of("a/X/0/root Kim/X/1/dep b/X/1/dep", patterns) == ["R(kim)"]


def test_the_later_sentences_of_a_reply_in_a_small_and_a_large_batch():
    patterns = one_pattern("path: target -later_in_reply-> x")
    rest = "Kim/X/0/root | b/X/2/dep c/X/0/root | d/X/0/root"
    documents = [f"@a/X/0/root | {rest}", "", f"a/X/0/root | {rest}", "@e/X/0/root | Kim/X/0/root"]
    for copies in (1, MIN_WORDS // 10):
        parse = build(*documents * copies)
        rows = patterns.match(parse, mentions_of(parse))
        assert rows["term"].tolist() == ["c", "d"] * copies
        assert rows["sentence"].tolist() == ["b c", "d"] * copies
        assert set(rows["doc"] % len(documents)) == {0}


def test_one_fact_is_one_row_in_any_order():
    entries = [
        "  - {name: b, relation: R, path: target <-nsubj- v}\n",
        "  - {name: a, relation: R, path: target -nsubj- v}\n",
        "  - {name: c, relation: Q, path: target -nsubj- v}\n",
    ]
    one, other = (
        rows_of(BLAMES, patterns_of("patterns:\n" + "".join(order), "f"))
        for order in (entries, entries[::-1])
    )
    assert table(one) == table(other)
    assert (facts(one), one["pattern"].tolist()) == (["Q(blame)", "R(blame)"], ["c", "a"])


def test_includes(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "sub" / "words.yaml").write_text("include: tweetie\nsets: {fault: [delay]}")
    main = tmp_path / "main.yaml"
    main.write_text(
        "include: [sub/words.yaml, tweetie]\npatterns:\n  - name: p\n    relation: R\n"
        f"    {PATH}    where: {{culprit: {{lemma: $fault}}}}"
    )
    patterns = load_patterns([main, "tweetie"])
    assert facts_of(BLAMES, patterns) == ["AS_AGENT(blame)", "R(delay)"]
    (tmp_path / "sub" / "words.yaml").write_text("sets: {fault: [error]}")
    assert load_patterns([main, "tweetie"]).describe() != patterns.describe()


def test_rows_do_not_depend_on_the_batch_or_on_pickling():
    documents = [BLAMES, "", NEVER, f"{BOTH} | {CAUSE}"]
    together = build(*documents)
    copy = pickle.loads(pickle.dumps(load_patterns()))
    alone = [(doc, *row[1:]) for doc, it in enumerate(documents) for row in table(rows_of(it))]
    assert table(copy.match(together, mentions_of(together))) == alone
    assert len(alone) == 5


def test_a_large_batch_gives_the_rows_of_its_documents():
    filler = "It/PRON/2/nsubj rains/VERB/0/root/rain"
    documents = [filler, f"{filler} | {NEVER} | {filler}", "", f"{BOTH} | {CAUSE}", filler] * 100
    together = build(*documents)
    assert together.n_words > MIN_WORDS
    alone = [(doc, *row[1:]) for doc, it in enumerate(documents) for row in table(rows_of(it))]
    assert table(load_patterns().match(together, mentions_of(together))) == alone


def test_no_rows_have_the_same_columns():
    empty, full = rows_of("Hi/INTJ/0/root"), rows_of(BLAMES)
    assert [(name, type(it)) for name, it in empty.items()] == [
        (name, type(it)) for name, it in full.items()
    ]


def star(*labels, size):
    words = [f"w{n}/NOUN/1/{label}" for label in labels for n in range(size)]
    return " ".join(["Kim/PROPN/0/root", *words])


def test_too_many_matches_in_a_sentence_are_refused():
    paths = ", ".join(f"target -obj-> {node}" for node in "abcd")
    patterns = one_pattern(f'path: [{paths}]\nterm: "{{a}} {{b}} {{c}} {{d}}"')
    with pytest.raises(PatternError, match=r"f.yaml:2: pattern 'p' .* 250,000 matches.*'Kim w0"):
        rows_of(star("obj", size=300), patterns)


def test_nodes_that_give_nothing_to_the_row_do_not_multiply():
    patterns = one_pattern("path: [target -obj-> a, target -obl-> b, target -amod-> c]")
    assert len(rows_of(star("obj", "obl", "amod", size=100), patterns)["doc"]) == 100


def test_the_limit_is_for_a_sentence_not_a_batch():
    parse = build(star("obj", size=30)).take(np.zeros(300, int))
    patterns = one_pattern("path: [target -obj-> a, target -obj-> b]")
    assert len(patterns.match(parse, mentions_of(parse))["doc"]) == 30 * 300


def test_the_argument_is_the_first_word_that_its_edge_reaches():
    patterns = one_pattern("path: target <-nsubj- verb\nargument: [obj, obl]")
    assert rows_of(CAUSE, patterns)["argument"].tolist() == ["delay"]
    assert rows_of("Kim/PROPN/2/nsubj won/VERB/0/root", patterns)["argument"].tolist() == [""]


def test_an_export_named_argument_fills_that_column():
    patterns = one_pattern(
        'path: target <-nsubj- verb -obj|obl-> argument\nterm: "{verb}"\nexport: [argument]'
    )
    assert rows_of(CAUSE, patterns)["argument"].tolist() == ["delay", "it"]
    assert patterns.exports == []


def test_a_batch_with_more_labels_than_bits_in_a_machine_word():
    labels = [f"obl:x{number}" for number in range(70)]
    paths = "".join(f"  - {{name: '{it}', relation: R, path: target -{it}-> x}}\n" for it in labels)
    patterns = patterns_of(f"labels: {labels}\npatterns:\n{paths}", "f")
    assert rows_of(star(*labels, size=1), patterns)["pattern"].tolist() == labels


@pytest.mark.parametrize(
    "paths", list(permutations(["target <-nsubj- verb", "target -next-> it", "'it <-aux?- verb'"]))
)
def test_an_empty_edge_may_close_a_loop_in_any_order_of_the_paths(paths):
    patterns = one_pattern(f"path: [{', '.join(paths)}]\nterm: '{{verb}}'")
    assert rows_of("Kim/PROPN/2/nsubj won/VERB/0/root/win", patterns)["term"].tolist() == ["win"]
