"""The report as a reader meets it, in Chromium and in Firefox."""

import itertools
import re
from collections import Counter
from dataclasses import replace
from functools import cache
from xml.etree import ElementTree

import pytest

from depie.report import report_files, report_html
from tests.report import browsers
from tests.report.browsers import Actions, Keys, boxes, printed, select, texts, wait_for
from tests.report.studies import CUT, NOUNS, study, varied

MARKUP = "</script><img src=x onerror=alert(1)><!--<script>"
CROWDED = {
    "terms": tuple(f"{noun}{letter}" for letter in "bcfghjkl" for noun in NOUNS),
    "n_docs": 4000,
    "n_authors": 2000,
}
html_of = cache(report_html)


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request, downloads):
    with getattr(browsers, request.param)(downloads) as driver:
        yield driver


@pytest.fixture
def visit(browser, tmp_path):
    """Open a study's report; afterwards, check that it raised no error and asked for nothing."""

    def open_page(material=None, address="", **options):
        (path := tmp_path / "report.html").write_text(
            html_of(material or study(**options)), "utf-8"
        )
        browser.get("about:blank")
        browser.get(path.as_uri() + address)
        browser.execute_script("window.onerror = (error) => (window.failure = error)")
        assert texts(browser, "#shown")[0].startswith("Showing")
        return browser

    yield open_page
    assert browser.execute_script("return window.failure") is None
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
    assert browser.name == "firefox" or browser.get_log("browser") == []


def opened(page):
    """Return the label of the open term, or None."""
    return page.execute_script("return document.querySelector('dialog[open] h2')?.firstChild.data")


def column(page, key):
    at = [th.get_attribute("data-key") for th in select(page, "#table th")].index(key)
    return texts(page, f"#table td:nth-child({at + 1})")


def search(page, query):
    box = select(page, "#search")[0]
    box.send_keys(Keys.CONTROL, "a")
    box.send_keys(query)
    return set(texts(page, "#table a")), texts(page, "#remarks")[0]


def test_a_term_opens_its_sentences_pattern_and_tree(visit):
    page = visit()
    term = texts(page, "td.high a.term b")[0]
    select(page, "td.high a.term")[0].click()
    assert opened(page) == term
    assert texts(page, "dialog h3") == ["North", "South"]
    assert texts(page, "#evidence-claim")[0].startswith("The rate for South is ")
    assert set(texts(page, "dialog .sentence")) == {f"🎉 Vega is a {term} today"}
    assert set(texts(page, ".sentence .is-target")) == {"Vega"}
    assert set(texts(page, ".sentence .is-term")) == {term}
    assert set(texts(page, "dialog code")) == {"copula_noun"}
    assert len(select(page, "dialog .high li")) == 30 > len(select(page, "dialog .low li")) > 0
    assert ["a sample from 30" in text for text in texts(page, ".extent")] == [False, True]

    words = wait_for(page, lambda: boxes(page, ".high .depie-tree .word"))
    assert texts(page, ".high .arc.path") == ["nsubj"]
    arcs = dict(zip(texts(page, ".high .arc"), boxes(page, ".high .arc"), strict=True))
    middles = [word["x"] + word["width"] / 2 for word in words]
    ends = [arcs["nsubj"]["left"], arcs["nsubj"]["right"]]
    assert ends == pytest.approx([middles[1], middles[4]], abs=2)
    assert arcs["nsubj"]["y"] < arcs["cop"]["y"] < arcs["det"]["y"] < words[0]["y"]


def test_the_first_screen_explains_its_marks_however_long_the_table(visit):
    page = visit(edit=varied, sides=tuple("ABCDEF"), n_docs=3000, n_authors=1500)
    assert {"2×", "*, **, ***", "(modal)"} <= set(texts(page, "#legend dt"))
    assert "extraction is one thing" in texts(page, "#lede")[0]
    assert boxes(page, "#legend")[0]["bottom"] <= boxes(page, ".table5")[0]["top"] < 600
    explained = set(texts(page, "#terms .key dt")) | {"Term", "Relation", "party"}
    assert {name.split(",")[0] for name in texts(page, "#table th")} <= explained
    figures = dict(
        zip(
            texts(page, "#evidence-figures th"),
            texts(page, "#evidence-figures .quiet"),
            strict=True,
        )
    )
    assert all(figures[name] for name in ("t", "df", "p", "q"))


def test_the_keyboard_reaches_a_term_and_comes_back(visit):
    page = visit()
    first = select(page, "a.term")[0]
    Actions(page).send_keys(Keys.TAB * (len(select(page, "header a")) + 1), Keys.ENTER).perform()
    assert opened(page) == texts(page, "a.term b")[0]
    Actions(page).send_keys(Keys.ESCAPE).perform()
    wait_for(page, lambda: "#" not in page.current_url)
    assert opened(page) is None
    assert page.switch_to.active_element == first


def test_back_closes_a_term_and_forward_opens_it(visit):
    page = visit()
    report = page.current_url
    select(page, "a.term")[0].click()
    term = opened(page)
    assert page.current_url == f"{report}#term=Vega/IS_A/{term}"
    page.back()
    wait_for(page, lambda: opened(page) is None)
    assert page.current_url == report
    page.forward()
    assert wait_for(page, lambda: opened(page)) == term
    select(page, "dialog form button")[0].click()
    wait_for(page, lambda: page.current_url == report)
    page.back()
    assert page.current_url == "about:blank"


def test_a_terms_own_address_opens_it_and_closing_stays_in_the_report(visit):
    page = visit(address="#term=Vega/HAS_A/mayor+%28modal%29", edit=varied)
    assert opened(page) == "mayor (modal)"
    select(page, "dialog form button")[0].click()
    wait_for(page, lambda: page.current_url.endswith("report.html"))
    assert opened(page) is None


def test_the_controls_match_the_table_after_back_forward_and_reload(visit):
    def state():
        controls = "return ['search', 'relation'].map((id) => document.getElementById(id).value)"
        return page.execute_script(controls), texts(page, "#table a")

    page = visit()
    search(page, "liar")
    select(page, "#relation option")[1].click()
    filtered = (["liar", "HAS_A"], ["liar"])
    assert state() == filtered
    page.back()
    page.forward()
    wait_for(page, lambda: state() == filtered)
    page.refresh()
    assert state() == filtered
    select(page, "nav a[href='#terms']")[0].click()
    assert search(page, "hero")[0] == {"hero"}
    page.back()
    wait_for(page, lambda: state() == filtered)


def test_search_finds_whole_words_in_terms_and_phrases_or_says_why_not(visit):
    page = visit(edit=varied, relations=("AS_AGENT", "HAS_A"))
    assert search(page, "vaccine") == ({"expert"}, "")
    assert set(texts(page, "#table small")) == {"“vaccine experts”"}
    assert search(page, "Heroes") == ({"hero"}, "")
    assert search(page, "liars has_a") == ({"liar"}, "")
    assert column(page, "relation") == ["HAS_A"]
    for query, rows, reason in [
        ("age", set(), "No term or phrase holds “age”"),
        ("zealots", set(), "too few authors for this table: zealot ("),
        ("is", set(), "on the stop list"),
        ("neigh", {"neighbour"}, "words that start so"),
    ]:
        found, remarks = search(page, query)
        assert found == rows
        assert reason in remarks


def test_the_table_is_sorted_and_any_number_opens_its_row(visit):
    page = visit()
    for reverse in True, False:
        select(page, "#table th[data-key='ratio'] button")[0].send_keys(Keys.ENTER)
        found = list(map(float, column(page, "ratio")))
        assert len(found) == 16
        assert found == sorted(found, reverse=reverse)
    term, ratio = texts(page, "#table a")[3], column(page, "ratio")[3]
    select(select(page, "#table tbody tr")[3], "td.number")[2].click()
    assert opened(page) == term
    assert texts(page, "dialog [data-key='ratio']") == [ratio]


def test_a_selection_may_leave_the_dialog_but_a_click_outside_closes_it(visit):
    page = visit()
    select(page, "a.term")[0].click()
    claim = boxes(page, "#evidence-claim")[0]
    y = int(claim["top"] + 10)
    drag = Actions(page, duration=0)
    pointer = drag.w3c_actions.pointer_action
    pointer.move_to_location(int(claim["left"] + 200), y).pointer_down()
    pointer.move_to_location(int(claim["left"] + 20), y).move_to_location(5, y).pointer_up()
    drag.perform()
    assert opened(page)
    assert page.execute_script("return getSelection().toString()")
    Actions(page).click().perform()
    wait_for(page, lambda: opened(page) is None)


def test_a_phone_shows_both_sides_and_cuts_nothing(visit, tmp_path):
    sides = ("Northern Alliance", "Southern League")
    page = visit(tail="antidisestablishmentarianism", sides=sides, across=CUT)
    (phone := tmp_path / "phone.html").write_text(
        '<link rel="icon" href="data:,"><iframe src="report.html" width="390" height="700">'
    )
    page.get(phone.as_uri())
    page.switch_to.frame(0)
    assert all(
        0 <= box["left"] < box["right"] <= 390
        for box in boxes(page, ".term, #table td:not(:empty)")
    )
    cells = boxes(page, "#summary .grid td")
    assert cells and all(box["right"] <= 390 and box["height"] < 30 for box in cells)  # one line
    name = "return getComputedStyle(document.querySelector('td.high'), '::before').content"
    assert re.search(r"Southern League|attr\(data-name\)", page.execute_script(name))
    select(page, "a.term")[0].click()
    wait_for(page, lambda: select(page, ".word"))
    spills = "return [...document.querySelectorAll('html, dialog, .word, .scroll')]"
    assert page.execute_script(spills + ".filter((e) => e.scrollWidth > e.clientWidth + 1)") == []
    page.switch_to.default_content()
    page.get("about:blank")


def test_printing_gives_whole_tables(visit):
    page = visit(**CROWDED)
    assert select(page, ".table5 details")
    listed = texts(page, ".term b")
    text = " ".join(sheets := printed(page))
    summary, table = text[: text.index("Who was counted")], text[text.index("All terms") :]
    assert Counter(listed) <= Counter(re.findall(r"[a-z]+", summary))
    assert "Showing 128 of 128 rows" in table
    assert all(
        "95% interval" in sheet for sheet in sheets if re.search(r"IS_A (North|South) [\d∞]", sheet)
    )
    assert len(select(page, "#table tbody tr")) == 25
    for _ in range(2):
        select(page, "#more")[0].click()
    lines = page.execute_script(
        "return [...document.querySelectorAll('#table tbody tr')].map((row) => row.textContent)"
    )
    assert len(lines) == 128
    assert [line for line in lines if line.replace(" ", "") not in table.replace(" ", "")] == []


def test_printing_an_open_term_gives_each_of_its_sentences_once(visit):
    page = visit(n_docs=2000, n_authors=1000, bias=(0.7, 0.7))
    select(page, "a.term")[0].click()
    ids = [line.split()[-1] for line in texts(page, "dialog li .quiet")]
    text = " ".join(sheets := printed(page))
    assert len(ids) == 60 and len(sheets) > 1
    assert re.findall(r"\bid (\d+)", text) == ids
    assert "Degrees of freedom" in text
    assert "Who was counted" not in text


def test_markup_stays_text_everywhere(visit):
    terms = ("</script><img src=x>", "$a$ <b>b</b>")
    found = study(terms, MARKUP, sides=("<i>", "</td>"), targets=("</title><img src=x>",))
    page = visit(replace(found, patterns=["<img src=x>"], notes=[MARKUP]))
    assert "</title><img src=x>" in page.title
    assert set(terms) <= set(texts(page, "figure text"))
    assert set(terms) == set(texts(page, "#table a"))
    select(page, "a.term")[0].click()
    wait_for(page, lambda: select(page, ".depie-tree"))
    assert all(text.endswith(MARKUP) for text in texts(page, ".sentence"))
    assert any(text.startswith(MARKUP) for text in texts(page, ".word"))
    assert not select(page, "img, i, b b")
    assert len(select(page, "script")) == 2


def test_a_month_shows_its_own_sentences_and_no_author_twice_before_all_once(visit):
    options = {"by": "created_at:month", "n_docs": 4000, "n_authors": 60, "relations": ("IS_A",)}
    page = visit(address="#term=Vega/IS_A/hero/2020-03", **options)
    assert texts(page, "dialog h3") == ["the rest", "2020-03"]
    rest, own = (
        [line.split(" · ") for line in texts(page, f"dialog .{side} li .quiet")]
        for side in ("low", "high")
    )
    assert {facts[1] for facts in own} == {"2020-03"}
    assert "2020-03" not in {facts[1] for facts in rest}
    table = study(**options).comparison.table
    row = table[(table["term"] == "hero") & (table["group"] == "2020-03")].iloc[0]
    assert (len(own), len(rest)) == (min(row.n_docs_high, 30), 30)
    assert len({facts[0] for facts in own[: row.n_authors_high]}) == row.n_authors_high < len(own)
    assert len({facts[0] for facts in rest}) == 30


def test_a_change_leads_to_each_periods_own_sentences(visit):
    found = study(across=CUT, bias=(0.5, 0.9), n_docs=3000, n_authors=600)
    page = visit(found)
    select(page, "#summary .grid a")[0].click()
    assert "is multiplied by" in texts(page, "#evidence-claim")[0]
    select(page, "#evidence-remarks a")[0].click()
    assert texts(page, "dialog h2 small")[0].endswith(found.comparison.across.groups[0])
    ids = [int(line.split()[-1]) for line in texts(page, "dialog li .quiet")]
    assert max(found.documents["created_at"].iloc[ids].astype(str)) < CUT[-10:]
    page.back()
    wait_for(page, lambda: opened(page) is None)


def test_a_description_has_one_side(visit):
    page = visit(by=None)
    select(page, "a.term")[0].click()
    assert texts(page, "dialog h3") == ["all documents"]
    assert len(select(page, "dialog li")) == 30


def test_in_a_crowded_plot_each_label_is_clear_and_each_point_opens_its_own_term(visit):
    page = visit(**CROWDED)
    for number, figure in enumerate(select(page, "figure"), 1):
        assert len(select(figure, "a text")) >= 8
        for a, b in itertools.combinations(boxes(page, f"figure:nth-child({number}) text"), 2):
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
            assert min(across, down) < 2
    hits = page.execute_script("""
        return [...document.querySelectorAll("figure a")].map((link) => {
          link.scrollIntoView({ block: "center" });
          const { x, y, width, height } = link.getBoundingClientRect();
          const middle = [x + width / 2, y + height / 2].map(Math.round);
          return document.elementFromPoint(...middle).closest("a") === link;
        })""")
    assert len(hits) > 150 and all(hits)
    label = select(page, "figure a text")[0]
    label.click()
    assert opened(page) == label.text.rstrip("‡")


def test_plots_and_tables_are_saved(visit, downloads):
    page = visit()
    for old in downloads.iterdir():
        old.unlink()
    names = ["vega-intervals.svg", "vega-intervals.png", "findings.tex", "findings.md"]
    for button, name in zip(
        select(page, "figure button")[:2] + select(page, "[data-file]"), names, strict=True
    ):
        button.click()
        wait_for(page, lambda path=downloads / name: path.exists() and path.stat().st_size)
    svg, png, *tables = (downloads / name for name in names)
    assert "hero" in {text.text for text in ElementTree.parse(svg).iterfind(".//{*}text")}
    assert png.read_bytes().startswith(b"\x89PNG")
    assert png.stat().st_size > 20_000
    files = report_files(study())
    assert all(table.read_text("utf-8") == files[table.name] for table in tables)


def test_the_copied_table_pastes_as_a_table(visit):
    page = visit()
    select(page, "#copy-table")[0].click()
    page.execute_script(
        "document.body.insertAdjacentHTML('afterbegin', '<div id=word contenteditable>x</div>')"
    )
    select(page, "#word")[0].click()
    Actions(page).key_down(Keys.CONTROL).send_keys("v").key_up(Keys.CONTROL).perform()
    assert "Ratio, South ÷ North" in wait_for(page, lambda: texts(page, "#word table th"))
    assert set(NOUNS) <= set(texts(page, "#word td"))
