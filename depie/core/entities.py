"""Other tools' entity tags, in depie's four types."""

TYPES = {
    **dict.fromkeys(("PER", "PERSON"), "PER"),
    **dict.fromkeys(("ORG", "ORGANIZATION", "CORPORATION", "GROUP"), "ORG"),
    **dict.fromkeys(("LOC", "LOCATION", "GPE", "FAC"), "LOC"),
}
# OntoNotes tags these, but they name nothing.
AMOUNTS = frozenset(("CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"))


def entity_tag(tag: str) -> str:
    """Return a BIO, BIOES or BILOU tag as "O", or as "B-" or "I-" and PER, ORG, LOC or MISC."""
    place, _, kind = tag.upper().partition("-")
    if not kind or kind in AMOUNTS:
        return "O"
    return f"{'B' if place in 'BSU' else 'I'}-{TYPES.get(kind, 'MISC')}"
