import pytest

from depie.core.errors import InputError
from depie.core.yamlfile import MAX_YAML_BYTES, load_yaml, parse_yaml


def parse(text):
    return parse_yaml(text, "f.yaml", InputError)


def test_every_scalar_is_a_word():
    words = ["no", "on", "null", "~", "1.50", "007", "2020-01-01", "true"]
    assert parse(f"a: [{', '.join(words)}]").plain() == {"a": words}


def test_nodes_know_their_lines():
    entries = parse("# note\na:\n  - x\n  - y\nb: z\n").mapping()
    assert [entries["a"].line, entries["a"].items()[1].line, entries["b"].line] == [2, 4, 5]


def test_aliases_are_copies():
    assert parse("a: &x [p, q]\nb: *x").plain() == {"a": ["p", "q"], "b": ["p", "q"]}


BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]\n" for n in range(1, 12)
)
DEEP = "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 99))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: 1\nb: 2\na: 3", "f.yaml:3: duplicate key 'a', first on line 1"),
        ("a: 1\nb: #tag\nc: 3", "f.yaml:2: 'b' has an empty value"),
        ("a:\n  - x\n  - #tag\n", "f.yaml:3: 'a' has an empty value"),
        ("a: [x, #tag,\n  y]", "f.yaml:1: YAML reads #tag as a comment"),
        ("a:\xa0b\nc: d", "broken YAML.*no-break"),
        ("```yaml\na: b\n```", "f.yaml:1: .*Remove the ```"),
        ("a: @name", "f.yaml:1: broken YAML.*quotes"),
        ("a:\n\tb: c", "f.yaml:2: broken YAML.*spaces"),
        ("a: !!python/name:os.getcwd ''", "f.yaml:1: YAML tags"),
        ("a: b\n---\nc: d", "f.yaml:3: a second YAML document"),
        ("# nothing\n", "f.yaml: the file is empty"),
        ("a: &x [*x]", "f.yaml:1: no anchor &x"),
        ("a: b\nc: \x07", "f.yaml:2: .*control"),
        pytest.param("[" * 100_000, "f.yaml:1: .*nesting", id="brackets"),
        pytest.param(DEEP, "nesting", id="nested aliases"),
        pytest.param(BOMB, "counting aliases", id="multiplied aliases"),
    ],
)
def test_faults_are_one_line(text, message):
    with pytest.raises(InputError, match=message) as caught:
        parse(text)
    assert "\n" not in str(caught.value)


def test_accessors_name_the_nearest_choice():
    root = parse("name: x\npronuns: She")
    with pytest.raises(InputError, match=r"f.yaml:2: unknown key 'pronuns'.*'pronouns'"):
        root.mapping(["name", "pronouns"])
    with pytest.raises(InputError, match="'path' is missing"):
        root.mapping(required=["path"])
    assert root.mapping()["pronuns"].choice(["he", "she"]) == "she"


def test_files_as_saved_on_windows(tmp_path):
    path = tmp_path / "f.yaml"
    path.write_bytes("\ufeff---\r\na: é\r\n".encode())
    assert load_yaml(path, InputError).plain() == {"a": "é"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "No such file"),
        (b"a: b\nc: \xe9", ":2: .*UTF-8"),
        (b"#" * (MAX_YAML_BYTES + 1), "limit"),
    ],
    ids=["missing", "latin-1", "huge"],
)
def test_unreadable_files(tmp_path, content, message):
    path = tmp_path / "f.yaml"
    if content:
        path.write_bytes(content)
    with pytest.raises(InputError, match=message):
        load_yaml(path, InputError)
