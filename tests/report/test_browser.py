"""The report as a reader meets it, in headless Chromium."""

import itertools
import os
import shutil
from xml.etree import ElementTree

import pytest

from tests.report.studies import NOUNS, study

webdriver = pytest.importorskip("selenium.webdriver")
from selenium.webdriver.support.wait import WebDriverWait  # noqa: E402

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
DRIVER = shutil.which("chromedriver")
pytestmark = pytest.mark.skipif(not (CHROMIUM and DRIVER), reason="needs Chromium and its driver")

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --window-size=1280,900"
)
MARKUP = "</script><img src=x onerror=alert(1)><!--<script>"
Keys = webdriver.Keys


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in FLAGS.split() + ["--no-sandbox"] * is_root:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER)) as driver:
        yield driver


@pytest.fixture(scope="module")
def usual():
    return study().html()


@pytest.fixture
def visit(browser, tmp_path):
    """Open a report; afterwards, check that it raised no error and asked for nothing."""

    def open_page(page):
        (path := tmp_path / "report.html").write_text(page, "utf-8")
        browser.get(path.as_uri())
        return browser

    yield open_page
    assert browser.get_log("browser") == []
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0


def select(within, selector):
    return within.find_elements("css selector", selector)


def texts(page, selector):
    script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
    return page.execute_script(script, selector)


def wait_for(page, condition):
    return WebDriverWait(page, 30, 0.05).until(lambda _: condition())


def test_a_term_opens_its_sentences_pattern_and_tree(visit, usual):
    page = visit(usual)
    link = select(page, "td.high a.term")[0]
    term = link.text.rstrip("*†")
    link.click()
    assert select(page, "dialog")[0].is_displayed()
    assert texts(page, "dialog h3") == ["North", "South"]
    assert set(texts(page, "dialog .sentence")) == {f"🎉 Vega is a {term} today"}
    assert set(texts(page, ".sentence .is-target")) == {"Vega"}
    assert set(texts(page, ".sentence .is-term")) == {term}
    assert set(texts(page, "dialog code")) == {"copula_noun"}
    assert len(select(page, "dialog .high li")) == 30 > len(select(page, "dialog .low li")) > 0
    assert ["a sample of 30" in text for text in texts(page, ".extent")] == [False, True]

    words = wait_for(page, lambda: select(page, ".high .depie-tree .word"))
    assert texts(page, ".high .arc.path") == ["nsubj"]
    arcs = {arc.get_attribute("textContent"): arc.rect for arc in select(page, ".high .arc")}
    middles = [word.rect["x"] + word.rect["width"] / 2 for word in words]
    ends = [arcs["nsubj"]["x"], arcs["nsubj"]["x"] + arcs["nsubj"]["width"]]
    assert ends == pytest.approx([middles[1], middles[4]], abs=2)
    assert arcs["nsubj"]["y"] < arcs["cop"]["y"] < arcs["det"]["y"] < words[0].rect["y"]


def test_the_keyboard_reaches_a_term_and_comes_back(visit, usual):
    page = visit(usual)
    first = select(page, "a.term")[0]
    webdriver.ActionChains(page).send_keys(Keys.TAB * 10, Keys.ENTER).perform()
    assert texts(page, "dialog[open] h2")[0].startswith(first.text.rstrip("*†"))
    webdriver.ActionChains(page).send_keys(Keys.ESCAPE).perform()
    assert not select(page, "dialog[open]")
    assert page.switch_to.active_element == first


def test_the_table_is_searched_and_sorted(visit, usual):
    page = visit(usual)
    heading = next(button for button in select(page, "#table th button") if button.text == "t")
    for reverse in True, False:
        heading.send_keys(Keys.ENTER)
        found = [float(t.replace("−", "-")) for t in texts(page, "#table td:nth-child(4)")]
        assert len(found) == 16
        assert found == sorted(found, reverse=reverse)
    select(page, "#search")[0].send_keys("LIA has_a")
    assert texts(page, "#table a") == ["liar"]
    select(page, "#table a")[0].click()
    assert texts(page, "dialog[open] h2") == ["liar HAS_A · Vega"]


def test_any_number_in_the_table_opens_its_row(visit, usual):
    page = visit(usual)
    row = select(page, "#table tbody tr")[3]
    term, relation, _, t = (cell.text for cell in select(row, "td")[:4])
    select(row, "td.number")[2].click()
    assert texts(page, "dialog[open] h2") == [f"{term} {relation} · Vega"]
    assert t in texts(page, "dialog dd")
    webdriver.ActionChains(page).send_keys(Keys.ESCAPE).perform()
    assert page.switch_to.active_element.text == term
    page.get(f"{page.current_url}#row-3")
    assert wait_for(page, lambda: texts(page, "dialog[open] h2")) == [f"{term} {relation} · Vega"]


def test_a_narrow_window_cuts_neither_the_page_nor_a_trees_words(visit):
    page = visit(study(tail="antidisestablishmentarianism").html())
    size = {"width": 380, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    try:
        select(page, "a.term")[0].click()
        wait_for(page, lambda: select(page, ".word"))
        spills = "return [...document.querySelectorAll('html, dialog, .word')]"
        spills += ".filter((e) => e.scrollWidth > e.clientWidth + 1).length"
        assert page.execute_script(spills) == 0
    finally:
        page.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_markup_stays_text_everywhere(visit):
    terms = ["</script><img src=x>", "$a$ <b>b</b>"]
    found = study(terms, MARKUP, sides=("<i>", "</td>"), targets=("</title><img src=x>",))
    page = visit(found.html(about={"<img src=x>": MARKUP}))
    assert "</title><img src=x>" in page.title
    assert set(terms) <= set(texts(page, "figure text"))
    assert set(terms) == set(texts(page, "#table a"))
    select(page, "a.term")[0].click()
    wait_for(page, lambda: select(page, ".depie-tree"))
    assert all(text.endswith(MARKUP) for text in texts(page, ".sentence"))
    assert any(text.startswith(MARKUP) for text in texts(page, ".word"))
    assert not select(page, "img, i, main b")
    assert len(select(page, "script")) == 2


def test_many_groups_show_a_group_against_the_rest(visit):
    page = visit(study(sides=("A", "B", "C")).html())
    select(page, "td.high a.term")[0].click()
    assert texts(page, "dialog h3") == ["the rest", "A"]
    assert all("· A ·" in text for text in texts(page, "dialog .high li .quiet"))
    assert {text.split(" · ")[1] for text in texts(page, "dialog .low li .quiet")} == {"B", "C"}


def test_crowded_labels_do_not_overlap_and_open_their_terms(visit):
    terms = [f"{noun} {number}" for noun in NOUNS for number in range(10)]
    page = visit(study(terms, n_docs=4000).html())
    script = (
        "return [...arguments[0].querySelectorAll('text')].map((e) => e.getBoundingClientRect())"
    )
    for figure in select(page, "figure"):
        assert len(select(figure, "a text")) >= 10
        for a, b in itertools.combinations(page.execute_script(script, figure), 2):
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
            assert min(across, down) < 2
    label = select(page, "figure a text")[0]
    label.click()
    assert texts(page, "dialog[open] h2") == [f"{label.text} IS_A · Vega"]


def test_a_plot_is_saved_as_svg_and_png(visit, usual, tmp_path):
    page = visit(usual)
    downloads = {"behavior": "allow", "downloadPath": str(tmp_path)}
    page.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
    svg, png = paths = [tmp_path / "vega-is_a.svg", tmp_path / "vega-is_a.png"]
    for button, path in zip(select(page, "figure button"), paths, strict=False):
        button.click()
        wait_for(page, lambda path=path: path.exists() and path.stat().st_size)
    assert "hero" in {text.text for text in ElementTree.parse(svg).iterfind(".//{*}text")}
    assert png.read_bytes().startswith(b"\x89PNG")
    assert png.stat().st_size > 20_000


def test_a_report_with_no_terms_loads(visit):
    assert "No term was tested." in texts(visit(study(min_authors=500).html()), "#summary")[0]
