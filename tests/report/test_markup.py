from depie.report.grids import latex
from depie.report.grids.latex import as_latex, latex_text
from depie.report.grids.markup import Grid, as_html, as_markdown, as_terminal
from depie.report.terminal import grid_text, printable

ODD = "\x1b[2J<b>$_|\\x{%}&😀\n"


def test_users_text_stays_text_in_every_format():
    parts = [Grid(ODD, [ODD, "n"], [[ODD], [[ODD], "1"]], [ODD], links=["", ODD]), ODD]
    assert as_terminal(parts, 200).count(r"\x1b[2J<b>") == 6
    assert as_markdown(parts).count(r"\\x1b\[2J\<b\>\$\_\|\\x{%}\&😀") == 6
    written = r"{[}2J\textless{}b\textgreater{}\$\_\textbar{}\textbackslash{}x\{\%\}\&{[U+1F600]"
    assert as_latex(parts).count(written) == 5
    assert as_latex(parts).splitlines()[-1].startswith("% ")
    assert as_html(parts, in_report=True).count("&lt;b&gt;") == 8
    assert "<b>$" not in as_html(parts, in_report=True)


def test_a_long_latex_table_is_paged_under_its_headings(monkeypatch):
    monkeypatch.setattr(latex, "MOST_LINES", 6)
    rows = [["first"], *([f"a{n}", "1"] for n in range(70)), ["second"], ["b", "2"]]
    text = as_latex([Grid("Title", ["term", "n"], rows, numbers=[1])])
    pages = text.split(r"\begin{table}")[1:]
    assert ["continued" in page for page in pages] == [False] + [True] * (len(pages) - 1)
    assert all("first" in page for page in pages if " a" in page)
    assert all(text.count(f" a{n} &") == 1 for n in range(70))
    assert text.split(r"\clearpage")[0].count(r"\begin{table}") == 15 < len(pages)


def test_latex_has_only_what_pdflatex_can_print_outside_a_test_for_the_engine():
    assert latex_text("cafe\u0301 ñ ß ’ a---b") == "café ñ ß ’ a-{}-{}-b"
    assert latex_text("≥2× −∞") == r"$\geq$2× $-$$\infty$"
    assert latex_text("医") == r"{\ifdefined\Umathchar 医\else{[U+533B]\allowbreak}\fi}"
    for character in "þ«ęạп":
        assert latex_text(character).startswith(r"{\ifdefined")


def test_control_characters_are_spelled_out():
    assert printable("a\r\n\tb\x1b]0;x\x07\x9b\u202e👩‍⚕️") == r"a b\x1b]0;x\x07\x9b\u202e" + "👩‍⚕️"


def test_a_grid_fits_the_terminal_and_loses_no_word():
    rows = [[["1"], ["a"], ["one", "two", "three"]], [["22"], [""], ["x" * 14]]]
    assert grid_text(["n", "term", "sentence"], rows, 20).splitlines() == [
        "n   term  sentence",
        "--  ----  ----------",
        "1   a     one two",
        "          three",
        "22        xxxxxxxxxx",
        "          xxxx",
    ]
