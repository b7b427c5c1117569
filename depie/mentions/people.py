"""Which words stand for a person, and which say whether "he" or "she" fits."""

import re

from depie.mentions.lexicon import TITLES, words

MALE_NOUNS = words("""
    mr mister sir lord man guy boy dude gentleman lad bloke fellow father dad daddy son brother bro
    husband boyfriend uncle nephew grandfather grandpa grandson stepfather widower groom king prince
    emperor duke pope monk priest congressman chairman councilman spokesman businessman policeman
""")
FEMALE_NOUNS = words("""
    mrs ms miss madam madame dame lady woman girl gal mother mom mum mommy mama daughter sister wife
    girlfriend aunt auntie niece grandmother grandma granddaughter stepmother widow bride queen
    princess empress duchess nun actress waitress congresswoman chairwoman councilwoman spokeswoman
    businesswoman policewoman
""")
_ALSO_THINGS = words("justice private major principal sec pm elect chair whip")
_PERSON_NOUNS = (TITLES - _ALSO_THINGS) | words("""
    person child kid baby teen teenager adult parent cousin spouse partner friend buddy neighbor
    neighbour colleague boss stranger guest host student pupil teacher tutor mentor scholar expert
    author writer editor reporter anchor poet actor singer dancer painter player athlete champion
    lawyer witness victim suspect defendant criminal thief killer murderer shooter attacker prisoner
    cop guard soldier veteran marine pilot driver worker employee employer manager owner farmer
    engineer researcher surgeon patient customer client citizen resident constituent voter immigrant
    refugee member official aide assistant staffer deputy diplomat lawmaker legislator opponent
    predecessor successor critic supporter ally enemy hero idiot fool liar moron clown traitor
    producer designer composer philosopher photographer architect chef servant master lover
    rival whistleblower billionaire millionaire entrepreneur executive investor donor volunteer
""")
_PERSON_ENDING = re.compile(r"\w{3}(?:[^lsw]ist|[cr]ian|man|person)$")

# Common first names that are nearly always of one gender. Any other name may be of either.
MALE_NAMES = words("""
    aaron abraham adam ahmed alan albert alexander alfred ali andrew andy anthony antonio arthur
    barack barry ben benjamin bernard bernie bill billy bob bobby boris brad brett brian bruce carl
    carlos charles christopher chuck craig dan daniel dave david dennis derek dick don donald doug
    douglas ed eddie edward elon emmanuel eric ernest eugene francis frank fred frederick gary
    gavin george gerald greg gregory harold harry henry howard hugh hunter ian isaac ivan jack
    jacob jake james jared jason jeff jeffrey jeremy jerry jim jimmy joe joel john johnny jon
    jonathan jorge jose josé joseph josh joshua juan justin keith ken kenneth kevin kyle larry
    lawrence leo leonard louis luis luke marco marcus mark martin matt matthew michael miguel mike
    mitch mitt mohamed mohammed muhammad nathan neil nicholas nick noah oliver omar patrick paul
    pedro pete peter phil philip ralph raymond richard rick rob robert roger ron ronald roy rudy
    russell ryan samuel scott sean simon stephen steve steven ted theodore thomas tim timothy todd
    tom tommy tony victor vincent vladimir walter wayne william zachary
""")
FEMALE_NAMES = words("""
    abigail aisha alexandria alice alicia amanda amy ana angela ann anna anne annie barbara becky
    beth betsy betty brenda carla carol caroline carolyn catherine charlotte cheryl christina
    christine cindy claire clara cynthia debbie deborah debra diana diane dianne donna dorothy
    eleanor elena elise elizabeth ellen emily emma erin eva fatima fiona gloria grace gretchen
    hannah heather helen hillary ilhan irene isabel ivanka jacqueline jane janet jen jennifer jenny
    jessica jill joan joyce judith judy julia julie kamala karen kate katherine kathleen kathy
    katie kimberly kirsten laura lauren linda lisa liz louise lucy margaret maria marie marilyn
    marjorie martha mary maxine megan melania melissa michelle monica nancy natalie nicole nikki
    olivia pamela patricia patty paula priya rachel rebecca rosa ruth sally samantha sandra sara
    sarah sharon shirley sofia sonia sophia sophie stacey stephanie susan tammy teresa theresa tina
    valerie vanessa veronica victoria wendy
""")
FIRST_NAMES = MALE_NAMES | FEMALE_NAMES
# Forms of one name that do not open with the same two letters.
_SHORT_FORMS = [
    set(group.split("/"))
    for group in words("""
        anthony/antonio/tony william/bill/billy robert/rob/bob/bobby richard/rick/dick
        edward/ed/eddie/ted theodore/ted james/jim/jimmy john/jack thomas/tom/tommy gerald/jerry
        henry/harry alfred/fred elizabeth/liz/beth/betsy/betty rebecca/becky margaret/megan
        catherine/katherine/kate/kathy/katie christina/christine/tina cynthia/cindy
        theresa/teresa mohamed/mohammed/muhammad
    """)
]


def may_be_one_name(one: str, other: str) -> bool:
    """Whether one person could go by both first names, as by "Joe" and "Joseph"."""
    if {one, other} & MALE_NAMES and {one, other} & FEMALE_NAMES:
        return False
    return one[:2] == other[:2] or any({one, other} <= group for group in _SHORT_FORMS)


def is_person_noun(lower: str) -> bool:
    return lower in _PERSON_NOUNS or bool(_PERSON_ENDING.search(lower))
