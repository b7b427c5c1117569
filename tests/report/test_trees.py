from depie.report.trees import parse_html, tree_html, tree_text
from tests.trees import build

PARSE = build(
    "Hi/INTJ/0/root | Vega/PROPN/2/nsubj//B-PER likes/VERB/0/root/like <b>/ADJ/4/amod "
    "\x1bcats/NOUN/2/obj/cat !/PUNCT/2/punct"
)


def test_a_tree_as_text_puts_each_word_under_its_head():
    assert tree_text(PARSE, 1).splitlines() == [
        "#  word         deprel  upos   lemma  ner",
        "2  likes        root    VERB   like",
        "1  ├─ Vega      nsubj   PROPN  vega   B-PER",
        "4  ├─ \\x1bcats  obj     NOUN   cat",
        "3  │  └─ <b>    amod    ADJ    <b>",
        "5  └─ !         punct   PUNCT  !",
    ]


def test_a_very_deep_tree_is_printed_in_bounded_width():
    chain = build(" ".join(f"w/X/{head}/dep" for head in range(3000)))
    lines = tree_text(chain, 0).splitlines()
    assert len(lines) == 3001
    assert max(map(len, lines)) < 200


def test_a_tree_as_html_has_an_arc_for_each_dependent_and_no_markup_of_the_users():
    html = tree_html(PARSE, 1)
    assert html.count('class="arc') == 4
    assert '<div class="arc leftward" style="grid-column:2/4"><span>nsubj</span>' in html
    assert "<b>" not in html


def test_a_notebook_shows_the_first_trees_and_says_so():
    html = parse_html(build(" | ".join(["Hi/INTJ/0/root"] * 12)))
    assert html.count('class="word root"') == 10
    assert "The first 10 of 12 sentences." in html
