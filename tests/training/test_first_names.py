import gzip

from depie.training.vocabulary import write_first_names


def test_first_names_have_the_gender_of_nearly_all_bearers(tmp_path):
    lists = {
        "male": "BO 0.5\nJO 0.2\nREYES 0.001\nLEWIS 0.1",
        "female": "ANN 0.9\nJO 0.3\nBO 0.001",
        "surnames": "REYES 0.4\nLEWIS 0.3",
    }
    for name, text in lists.items():
        (tmp_path / name).write_text(text)
    write_first_names(*(tmp_path / name for name in lists), tmp_path / "out")
    assert gzip.decompress((tmp_path / "out").read_bytes()) == b"-1 bo lewis\n0 jo\n1 ann\n"
