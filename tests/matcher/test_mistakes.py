import contextlib
import random

import pytest
import yaml

from depie.core.bundled import bundled
from depie.core.errors import PatternError
from depie.core.yamlfile import parse_yaml
from depie.matcher import load_patterns
from depie.matcher.suggest import yaml_scalar
from depie.matcher.syntax import parse_path
from tests.matcher.helpers import one_pattern, rows_of

PATH = "path: target <-nsubj- verb\n"


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("paht: a -obj-> b", r":4: unknown key 'paht'. Did you mean 'path'\?"),
        ("term: x", ":2: the key 'path' is missing"),
        ("path: a -nsbj-> b", ":4: unknown label 'nsbj'. Did you mean 'nsubj'"),
        ("path: a -nsubj:pas-> b", "Did you mean 'nsubj:pass'"),
        ("path: a -dobj-> b", "Did you mean 'obj'"),
        ("path: a -ojb-> b", "Did you mean 'obj'"),
        (PATH + "where: {verb: {opens: duck}}", "not two words"),
        (PATH + "where: {verb: {initial: un}}", "not one character"),
        (PATH + "argument: ojb", "Did you mean 'obj'"),
        ("path: a -poss-> b", "Did you mean 'nmod:poss'"),
        ("path: Target <-nsubj- verb", ":4: the node 'Target' would match any word.*'target'"),
        ("path: targt <-nsubj- verb", "Did you mean 'target'"),
        (PATH + "where: {verb: {form: #tag}}", ":5: YAML reads #tag as a comment"),
        (PATH + "where: {verb: {form: [#tag, b]}}\nkind: adj", ":5: YAML reads #tag as a comment"),
        (PATH + "where: {verb: {lemma: 'blame,accuse'}}", "not one word"),
        (PATH + "where: {verb: {lemma: blam*}}", "wildcard"),
        (PATH + "where: {verb: {lemma: '!blame'}}", "{not: blame}"),
        (PATH + "where: {verb: {lemma: {regex: '((a{999}){999}){999}'}}}", "limit of 10,000"),
        (PATH + f"term: '{'{verb}' * 200}'", "limit of 1,000 characters"),
        (f"path: a -{'x' * 5000}-> b", r"unknown label 'x{1,300} \.\.\. "),
        ("path: a -> b", ":4: expected an edge at '-> b'"),
        ("path: a -obj->", "expected a node name after"),
        ("path: a <-obj-> b", "two arrowheads"),
        ("path: a -obj-> a", "itself"),
        ("path: a -obj{3,1}-> b", "not a range"),
        ("path: [a -obj{1,3}-> b]", "broken YAML.*quotes"),
        ("path: a -fills+-> b", "cannot repeat without end"),
        ("path: []", "empty"),
        ("path: [a -obj-> b, c -obj-> d]", ":4: the path 'c -obj-> d' is not connected"),
        (PATH + "unless: vrb -obj-> x", ":5: the path .* is not connected.*target, verb"),
        (PATH + "optional: target -obj-> verb", "no node of its own"),
        ("path: a -obj-> b\nunless: a -nsubj-> target", "Use it in `path` too"),
        (PATH + "where: {vreb: {lemma: x}}", ":5: 'vreb' is not a node.*'verb'"),
        (PATH + "where: {verb: {lema: x}}", ":5: unknown key 'lema'.*'lemma'"),
        (PATH + "where: {verb: {upos: VRB}}", ":5: unknown upos tag 'VRB'.*'VERB'"),
        (PATH + "where: {verb: {ner: PERSON}}", "Did you mean 'PER'"),
        (PATH + "where: {verb: {lemma: $negatr}}", "Did you mean 'negator'"),
        (PATH + "where: {verb: {is: pasive}}", "Did you mean 'passive'"),
        (PATH + "where: {verb: {lemma: lock up}}", "not one word"),
        (PATH + "where: {verb: {lemma: []}}", "nothing to test"),
        (PATH + "where: {verb: {form: {regex: '('}}}", "not a regular expression"),
        (PATH + "where: {verb: {before: trget}}", "Did you mean 'target'"),
        (PATH + "term: #tag", ":5: 'term' has an empty value"),
        (PATH + "term: {verb}", ":5: .*quotes"),
        (PATH + "term: verb", "braces"),
        (PATH + 'term: "{verb.__class__}"', "cannot read"),
        (PATH + 'unless: verb -obj-> x\nterm: "{x}"', "'x' is not a node that can be used"),
        (PATH + PATH, ":5: duplicate key 'path'"),
        (PATH + "kind: adjective", "'kind' cannot be"),
        ("path: a -obj-> term\nexport: term", "cannot be a new column"),
        (PATH + "examples: [{text: x, target: x, expect: [R]}]", "RELATION\\(term\\)"),
        (PATH + "examples: [{text: x, expect: []}]", "'target' is missing"),
        ("path: n" + "".join(f" -obj-> n{n}" for n in range(101)), "limit of 100 edges"),
    ],
)
def test_mistakes_in_a_pattern(body, message):
    with pytest.raises(PatternError, match=message) as caught:
        one_pattern(body)
    assert str(caught.value).startswith("f.yaml:")
    assert "\n" not in str(caught.value)


def doubling(section, first, line):
    return f"{section}:\n  a0: {first}\n" + "".join(f"  a{n + 1}: {line(n)}\n" for n in range(18))


@pytest.mark.parametrize(
    ("top", "message"),
    [
        ("  - {name: p, relation: R, path: a -obj-> b}", ":5: the name 'p' is taken, at f.yaml:2"),
        ("version: 1", None),
        ("version: 2\nnew_key: x", ":5: this depie reads pattern files of version 1, not '2'"),
        ("sets: {a: [$b], b: [$a]}", "in terms of itself"),
        ("links: {a: [{path: from -a-> to}]}", "in terms of itself"),
        ("links: {a: [{path: from -obj-> b}]}", "no node named 'to'"),
        ("replace: {sets: {negatr: [x]}}", "Did you mean 'negator'"),
        ("classes: {negated: [{where: {word: {is: secondhand}}}]}", "in terms of itself"),
        ("classes: {a: [{examples: [{text: x, expect: [R(x)]}]}]}", "List the words"),
        ("links: {a: [{path: from -obj-> to, examples: [{text: x, expect: x}]}]}", "from -> to"),
        ("links: {obj: [{path: from -obl-> to}]}", "already a label"),
        ("classes: {unused: [{path: word -ob-> b}]}", "unknown label"),
        ("include: tweety", ":5: there is no pattern file 'tweety'. Did you mean 'tweetie'"),
        (doubling("sets", "[x]", lambda n: f"[{', '.join([f'$a{n}'] * 9)}]"), None),
        (
            doubling(
                "links",
                "[{path: from -obj?-> to}]",
                lambda n: f"[{{path: from -a{n}-> b -a{n}-> to}}]",
            ),
            "limit",
        ),
    ],
)
def test_mistakes_in_a_file(top, message):
    with pytest.raises(PatternError, match=message) if message else contextlib.nullcontext():
        assert one_pattern(PATH, top).relations == ["R"]


def test_missing_empty_and_circular_files(tmp_path):
    path = tmp_path / "a.yaml"
    with pytest.raises(PatternError, match=r"no pattern file .*a\.yaml"):
        load_patterns([path])
    path.write_text("sets: {a: [b]}")
    with pytest.raises(PatternError, match="there are no patterns"):
        load_patterns([path])
    path.write_text("include: a.yaml")
    with pytest.raises(PatternError, match=r"a\.yaml:1: a\.yaml is included within itself"):
        load_patterns([path])


@pytest.mark.parametrize(
    "path", sorted(bundled("patterns").rglob("*.yaml")), ids=lambda it: it.name
)
def test_bundled_files_need_no_libyaml(path):
    text = path.read_text("utf-8")
    assert yaml.load(text, yaml.BaseLoader) == parse_yaml(text, "f", PatternError).plain()


def test_another_languages_subtype_can_be_declared():
    patterns = one_pattern("path: target -obl:arg-> x", "labels: [obl:arg]")
    assert rows_of("Kim/X/0/root a/X/1/obl:arg b/X/1/obl", patterns)["term"].tolist() == ["a"]


def test_fuzzed_paths_load_and_run_or_are_refused_in_one_line():
    pieces = [
        *"-<>|?+*:{},()\t é1²٣",
        "obj",
        "obl:*",
        "{1,3}",
        "{,}",
        "{0}",
        "a",
        "->",
        "<-",
        "next",
    ]
    rng = random.Random(0)
    patterns, refused = [], 0
    for _ in range(1500):
        parts = [
            "target",
            " ",
            "<-",
            "obj",
            "",
            "-",
            " ",
            "a",
            "-",
            "obl",
            "|",
            "conj",
            "",
            "->",
            "b",
        ]
        for _ in range(rng.randint(1, 3)):
            parts[rng.randrange(len(parts))] = rng.choice([*pieces, ""])
        try:
            parse_path(parse_yaml(yaml_scalar("".join(parts)), "f", PatternError))
            patterns.append("".join(parts))
        except PatternError as error:
            assert str(error).startswith("f:1: ") and "\n" not in str(error)
            refused += 1
    for path in patterns[:60]:
        with contextlib.suppress(PatternError):
            rows_of("Kim/X/2/obj a/X/0/root b/X/2/obl", one_pattern(f"path: {yaml_scalar(path)}"))
    assert refused > 500 and len(patterns) > 60
