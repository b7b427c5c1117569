"""The closed lists of English spelling that the rules consult. All are in lower case."""

# Written as one word, but two in UD. A spelling that is also an ordinary word ("its", "well",
# "were", "ill", "id", "wed", "shell", "lets") is not here.
_FUSED = """
    ai|nt are|nt ca|nt could|nt did|nt do|nt does|nt had|nt has|nt have|nt is|nt must|nt need|nt
    should|nt was|nt were|nt wo|nt would|nt can|not
    i|m i|ve you|re you|ve you|ll you|d he|s she|s it|ll we|ve they|re they|ve they|ll they|d
    that|s that|ll there|s here|s what|s who|s where|s how|s
    could|ve might|ve must|ve should|ve would|ve could|a should|a would|a
    gon|na wan|na got|ta out|ta gim|me lem|me
"""
FUSED = {word.replace("|", ""): word.index("|") for word in _FUSED.split()}

# Those are contractions only before a word that would hardly follow the ordinary one: "its a".
_AFTER_BE = "a an the not so too like just gonna been all my your because about ok okay"
FUSED_BEFORE = {
    word.replace("|", ""): (word.index("|"), frozenset(following.split()))
    for spellings, following in (
        ("it|s It|s IT|S u|r U|r U|R", _AFTER_BE),
        ("let|s Let|s LET|S", "get make do be see not keep talk"),
        ("i|ll I|ll", "be do go get take never"),
        ("i|d I|d", "like love rather be say never"),
    )
    for word in spellings.split()
}

# These keep their full stop in any letter case...
_ABBREVIATIONS = """
    mr mrs ms messrs dr drs prof rev hon sr jr esq st mt ft pres gov govs sen sens rep reps
    amb atty supt insp lt col gen maj sgt capt cpl pvt adm cmdr brig spc
    inc corp ltd bros dept univ assn ave blvd rd hwy
    jan feb apr jun jul aug sep sept oct nov dec tue tues thu thur thurs fri
    etc vs v cf eg ie approx ext attn feat vol pp ph.d
"""
ABBREVIATIONS = frozenset(_ABBREVIATIONS.split())

# ...and these, which are also words that can end a sentence, only with one capital.
_CAPITAL_ABBREVIATIONS = "co sec mon wed mar fig calif fla"
CAPITAL_ABBREVIATIONS = frozenset(_CAPITAL_ABBREVIATIONS.split())

# A hyphen is a word of its own, except after one of these.
_PREFIXES = """
    a ante anti arch b bi co contra counter cross cyber de e eco ex extra hyper infra inter intra k
    macro mega micro mid mini mis multi neo non o over pan para peri poly post pre pro proto pseudo
    psycho quasi re semi socio sub super t trans tri u ultra un uni vice x
"""
PREFIXES = frozenset(_PREFIXES.split())

# A unit is cut from its number ("10|pm"); other letters are not ("1st", "1990s", "2Pac").
_UNITS = """
    am pm k m b bn mm cm km kg mg ml mi ft lb lbs oz mph kb mb gb tb hr hrs min mins sec secs yr yrs
    day days week weeks month months year years hour hours hz million billion trillion
"""
UNITS = frozenset(_UNITS.split())

# Words that open with an apostrophe in place of dropped letters, which is not a quotation mark.
ELISIONS = ("em", "til", "till", "cause", "bout", "tis", "twas")

# A name with a dot is a link only if it ends in one of these, since "so.good" is two words.
_ENDINGS = """
    com org net edu gov mil info biz io co ly tv fm uk ca au eu de fr nz gl social
    doc docx xls xlsx ppt pdf txt htm html jpg jpeg png gif mp3 mp4 zip exe csv
"""
ENDINGS = tuple(_ENDINGS.split())
