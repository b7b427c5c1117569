"""The closed lists of English words that the mention rules consult, in lower case with no dot."""

from depie.core.english import word_list

PRONOUNS = {
    form: pronoun
    for pronoun in ("he", "she", "they", "it", "you")
    for form in word_list("pronouns", pronoun)
}

FINITE_AUXILIARIES = word_list("pronouns", "finite_auxiliary")
COLLECTIVES = word_list("pronouns", "collective")
ARTICLES = frozenset(["the", "a", "an"])
POSSESSIVES = frozenset(["'s", "’s", "'", "’"])

HONORIFICS = word_list("names", "honorific")
TITLES = word_list("names", "title") | {"elect"}
INSTITUTIONS = word_list("names", "institution")
SLOGAN_WORDS = frozenset().union(
    *(word_list("names", name) for name in ("slogan_verb", "epithet", "name_opener"))
)
PLACE_EPITHETS = word_list("names", "place_epithet")
PARTICLES = word_list("names", "name_particle")
NAME_SUFFIXES = word_list("names", "name_suffix")
FIRST_NAMES = word_list("names", "first_name")
WORDLIKE_FIRST_NAMES = word_list("names", "wordlike_first_name")
FUNCTION_WORDS = word_list("names", "function_word")
BEFORE_NAME = TITLES | HONORIFICS
TITLED_SURNAMES = word_list("names", "titled_surname")
GENERATIONS = word_list("names", "generation")
PLACES_BEFORE, PLACES_AFTER = word_list("names", "place_before"), word_list("names", "place_after")
FIRM_AFTER, PRODUCT_BEFORE = word_list("names", "firm_after"), word_list("names", "product_before")
FIRM_ENDINGS = word_list("names", "firm_ending")
PHRASE_AFTER = word_list("names", "phrase_after")
TITLE_OPENERS = word_list("names", "title_opener")
THING_PREPOSITIONS = word_list("names", "thing_preposition")
