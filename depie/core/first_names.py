"""The first names of the 1990 US Census, with their genders.

`depie.training.vocabulary` writes the file. Each line has a gender and the names with it.
"""

import gzip
from functools import cache
from pathlib import Path

FIRST_NAMES_FILE = Path(__file__).with_name("first_names.txt.gz")


@cache
def census_names() -> dict[str, int]:
    """Return the words that may be first names: -1 for a man's, 1 for a woman's, 0 for either.

    They are in lower case, and include surnames that some have as a first name, such as Lewis.
    """
    names: dict[str, int] = {}
    for line in gzip.decompress(FIRST_NAMES_FILE.read_bytes()).decode().splitlines():
        gender, *words = line.split()
        names.update(dict.fromkeys(words, int(gender)))
    return names
