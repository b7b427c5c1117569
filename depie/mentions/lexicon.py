"""The closed lists of English words that the mention rules consult, in lower case with no dot."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PRONOUNS = {
    form: forms.split()[0]
    for forms in (
        "he him his himself",
        "she her hers herself",
        "they them their theirs themselves themself",
        "it its itself",
        "you your yours yourself u ur",
    )
    for form in forms.split()
}

QUOTES = words('" “ ” &quot;')
POSSESSIVES = words("'s ’s ' ’")

# These say nothing of a person, and are part of the name.
HONORIFICS = words("mr mrs ms mx miss mister dr sir dame madam madame mme mlle hon")

# These describe a person, and stay outside the name for the patterns to find.
TITLES = words("""
    president pres potus vp veep elect senator sen representative rep congressman congresswoman
    congressmember speaker spkr leader whip chair chairman chairwoman governor gov mayor
    secretary sec ambassador amb minister pm premier chancellor commissioner administrator director
    chief officer judge justice attorney ag counsel prosecutor sheriff detective agent inspector
    councilman councilwoman councillor alderman delegate candidate nominee adviser advisor spokesman
    spokeswoman spokesperson ceo founder chairperson treasurer superintendent principal
    general gen admiral adm colonel col major maj captain capt lieutenant lt sergeant sgt corporal
    commander private professor prof doctor nurse coach pastor reverend rev father rabbi imam
    bishop archbishop cardinal pope saint brother sister king queen prince princess emperor empress
    lord lady duke duchess sheikh ayatollah uncle aunt auntie grandpa grandma comrade dictator
    democrat republican
""")

# After a name, these make it the name of something else.
INSTITUTIONS = words("""
    administration admin administrations campaign government regime cabinet presidency team era
    white house tower towers hotel foundation organization organisation university college school
    institute center centre library museum airport street avenue square park building court
    act amendment rule doctrine plan agenda budget family crisis economy doj dhs epa fbi irs cdc
    wh pentagon treasury officials bill tax recession inflation border policy policies fort camp
    democrats dems republicans voters supporters county
""")

# Slogans put these verbs and epithets before a name, where their capital looks like a first name's.
SLOGAN_WORDS = words("""
    fire impeach arrest defund jail prosecute indict investigate remove recall retire censure stop
    dump defeat free save protect support thank vote elect reelect re-elect disinvite subpoena ban
    sack trust convict expel deport pardon boycott cancel expose imprison oust resist blame
    defend ask tell meet love hate dear poor crooked sleepy crazy lyin lyin' lying corrupt creepy
    little evil stupid shifty nasty nervous sloppy slow wacky weak racist phony cryin cryin' team
""")

# These stay in lower case inside a name.
PARTICLES = words("de del della der den da di dos du la le van von al el bin ibn ben")

NAME_SUFFIXES = words("inc corp co ltd llc plc jr sr")
