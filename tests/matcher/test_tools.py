"""`depie patterns`, as a user types it."""

import pytest

from depie.cli.main import main
from depie.matcher import load_patterns
from depie.matcher.explain import explain
from tests.matcher.helpers import mentions_of, one_pattern
from tests.trees import build

BLAMES = """
patterns:
  - name: blames
    relation: BLAMES
    path: [target <-nsubj- verb -obj-> culprit]   # one path, or several joined on their node names
    optional: [verb -obl-> cause]
    unless: [verb -advmod-> hedge]
    where:
      verb: {lemma: [blame, accuse]}
      hedge: {lemma: [no, not, never]}            # words, never YAML booleans
    term: "{culprit}"                             # default: the first path's last node
    examples:
      - {text: Fauci blames the delays, target: Fauci, expect: [BLAMES(delay)]}
      - {text: Fauci never blames voters, target: Fauci, expect: []}
"""


@pytest.fixture
def tool(capsys):
    def run(*words, code=0):
        status = main(["patterns", *map(str, words)])
        printed = capsys.readouterr()
        assert status == code, printed
        return printed.out + printed.err

    return run


@pytest.mark.parametrize("name", ["tweetie", "triples", "aspects", "hypernyms"])
def test_each_bundled_pattern_has_a_hit_and_a_near_miss(tool, name):
    for pattern in load_patterns([name]):
        assert {bool(example.expect) for example in pattern.examples} == {True, False}
    assert "FAIL" not in tool("test", name)


def test_failed_examples_say_what_is_missing_and_extra(tool, tmp_path):
    path = tmp_path / "blames.yaml"
    path.write_text(BLAMES)
    assert tool("test", path) == "2 of 2 examples passed.\n"
    path.write_text(BLAMES.replace("BLAMES(delay)", "BLAMES(press)"))
    printed = tool("test", path, code=1)
    assert f"{path}:13: blames" in printed
    assert "missing: BLAMES(press)\n  extra: BLAMES(delay)" in printed


RULES = """
include: [blames.yaml]
links:
  does_to:
    - path: from <-nsubj- verb -obj-> to
      examples: [{text: Fauci blames the delays, target: Fauci, expect: [Fauci -> delays]}]
classes:
  negated:
    - path: word -advmod-> hedge
      where: {hedge: {form: [never, rarely]}}
      examples: [{text: Fauci rarely lies, expect: [lies]}, {text: Fauci often lies, expect: []}]
"""


def test_rules_are_tested_on_their_own_examples(tool, tmp_path):
    (tmp_path / "blames.yaml").write_text(BLAMES)
    path = tmp_path / "rules.yaml"
    path.write_text(RULES)
    assert tool("test", path) == "5 of 5 examples passed.\n"
    path.write_text(RULES.replace("never, rarely", "often").replace("> delays", "> press"))
    printed = tool("test", path, code=1)
    assert "missing: fauci -> press\n  extra: fauci -> delays" in printed
    assert (
        f"{path}:11: negated: Fauci rarely lies\n  missing: lies\n  stopped by: failed" in printed
    )
    assert "Fauci often lies\n  extra: lies" in printed


def test_the_grammars_examples_run_with_the_library_alone():
    assert {"denied", "reported"} <= {it.name for it in load_patterns().rule_examples}
    assert not load_patterns(["triples"]).rule_examples


def test_explain_sees_inside_a_hashtag(tool):
    printed = tool("explain", "Fauci lied. #FireFauci", "--target", "Fauci")
    assert "matched: AS_AGENT(lie)" in printed
    assert "matched: AS_PATIENT(fire) [command]" in printed


def test_explain_draws_the_tree_and_judges_each_pattern(tool):
    printed = tool("explain", "Fauci should resign.", "--target", "Fauci")
    assert "─ Fauci" in printed
    assert "matched: AS_AGENT(resign) [modal]" in printed
    assert all(pattern.name in printed for pattern in load_patterns())


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("path: target <-nsubj- v -obj-> x", "no edge `v -obj-> x`, with v = lied (root)"),
        (
            "path: target <-nsubj- v\nwhere: {v: {lemma: [a, b]}}",
            "`v: {lemma: [a, b]}`, with v = lied (lemma lie,",
        ),
        ("path: target <-nsubj- v\nunless: v -advmod-> x", "`unless: v -advmod-> x` matches"),
        ("path: target <-nsubj- v\nwhere: {v: {before: target}}", "`v comes before target`"),
        ("path: target <-nsubj- v -continues-> x", "\nwithin it: no edge `from -conj-> to`"),
        ("path: target -next-> v\nwhere: {v: {is: predicate, upos: NOUN}}", "{upos: NOUN}"),
        ("path: target\nwhere: {target: {is: action}}", "within it: failed test `word: {upos"),
    ],
)
def test_explain_names_the_obstacle(body, reason):
    parse = build("Kim/PROPN/2/nsubj lied/VERB/0/root/lie again/ADV/2/advmod")
    (verdict,) = explain(one_pattern(body), parse, mentions_of(parse))
    assert not verdict.matched
    assert reason in verdict.detail


@pytest.mark.parametrize(
    ("sentence", "fact"),
    [
        ("Fauci blames the [delays]", "BLAME(delay)"),
        ('Fauci spoke about [the vaccines]: "safe" #1 😀', "SPEAK(vaccine)"),
        ("Fauci blames the Q&amp;A [delays]", "BLAME(delay)"),
        ("We need the [resignation] of Fauci.", "SUGGESTED(resignation)"),
    ],
)
def test_a_suggestion_is_ready_to_run(tool, tmp_path, sentence, fact):
    path = tmp_path / "new.yaml"
    path.write_text(tool("suggest", sentence, "--target", "Fauci"), "utf-8")
    assert f"expect: [{fact}]" in path.read_text("utf-8")
    assert tool("test", path) == "1 of 1 examples passed.\n"


def test_a_corpus_gives_the_paths_that_nothing_covers(tool, tmp_path):
    def block(*words):
        rows = (word.split() for word in words)
        return "".join(
            f"{n}\t{form}\t{lemma}\t{upos}\t_\t_\t{head}\t{label}\t_\t_\n"
            for n, (form, lemma, upos, head, label) in enumerate(rows, 1)
        )

    blames = block("Kim Kim PROPN 2 nsubj", "blames blame VERB 0 root", "delays delay NOUN 2 obj")
    mayor = block("Kim Kim PROPN 0 root", "for for ADP 3 case", "mayor mayor NOUN 1 nmod")
    path = tmp_path / "trees.conllu"
    path.write_text("\n".join([blames, blames.replace("Kim", "KIM"), mayor, ""]))
    lines = [line.strip() for line in tool("suggest", path, "--target", "Kim").splitlines() if line]
    assert lines[1:] == [
        "2  target <-nsubj- verb -obj-> noun",
        "blame delay (2)",
        "> Kim blames [delays]",
        "> KIM blames [delays]",
        "1  target -nmod-> noun",
        "mayor (1)",
        "> Kim for [mayor]",
    ]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["suggest", "Fauci blames the delays", "--target", "Fauci"], "brackets"),
        (["suggest", "Birx blames the [delays]", "--target", "Fauci"], "does not mention"),
        (["suggest", "[Fauci] blames us", "--target", "Fauci"], "outside its name"),
        (["explain", "Fauci lied"], "--target"),
        (["explain", "Fauci", "lied", "--target", "Fauci"], "in quotes"),
        (["explain", " ", "--target", "Fauci"], "no words"),
        (["tset"], "Did you mean 'test'"),
    ],
)
def test_misuse_is_one_line(tool, words, message):
    (line,) = tool(*words, code=2).splitlines()
    assert message in line
