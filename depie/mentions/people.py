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
    aaron abdul abraham adam ahmed alan albert alberto alejandro alexander alfred ali amir andre
    andrew andy anthony antonio arthur barack barron barry beau ben benjamin bernard bernie bill
    billy bob bobby boris brad brandon brendan brett brian bruce caleb carl carlos charles
    christopher chuck clarence colin cory craig curtis dan daniel dave david dennis derek derrick
    dick diego dmitri dominic don donald doug douglas duane dwight earl ed eddie eduardo edward
    edwin elijah elon emmanuel eric ernest ethan eugene felix fernando francis frank fred frederick
    gary gavin geoffrey george gerald glenn gordon greg gregory guillermo hakeem hans harold harry
    hassan henry herbert howard hugh hunter ian ibrahim isaac ivan jack jacob jake jamal james jared
    jason javier jeb jeff jeffrey jeremy jerry jesse jim jimmy joaquin joe joel john johnny jon
    jonathan jorge jose joseph josh joshua josé juan julian justin keith ken kenneth kevin kurt kyle
    larry lawrence leo leonard liam lloyd louis lucas luis luke malcolm manuel marco marcus mario
    mark martin matt matthew maurice melvin michael miguel mike mitch mitt mohamed mohammed muhammad
    nathan neil nicholas nick nigel noah norman oliver omar oscar pablo patrick paul pedro pete
    peter phil philip pierre rafael rahul raj ralph rand randy ray raymond reggie ricardo richard
    rick rob robert rodney roger ron ronald roy rudy rupert russell ryan samuel scott sean sergei
    seth simon stanley stephen steve steven stuart ted theodore thomas tim timothy todd tom tommy
    tony travis trevor troy tucker victor vincent vladimir walter wayne william xavier zachary
""")
FEMALE_NAMES = words("""
    abigail aisha alexandra alexandria alice alicia allison amanda amber amelia amy ana andrea
    angela anita ann anna anne annie ashley ava ayanna barbara becky bella beth betsy betty beverly
    bonnie brenda brittany carla carmen carol caroline carolyn carrie catherine cathy charlotte
    chelsea cheryl chloe christina christine christy cindy claire clara claudia colleen connie
    cynthia danielle debbie deborah debra denise diana diane dianne dolores donna doris dorothy
    eileen elaine eleanor elena elise elizabeth ella ellen emily emma erica erin esther eva evelyn
    fatima fiona frances gabrielle gail gina gloria grace greta gretchen hannah heather helen
    hillary holly ilhan irene irina isabel isabella ivanka jacqueline jane janet jasmine jen
    jennifer jenny jessica jill joan joanna joanne josephine joyce juanita judith judy julia julie
    kamala karen kate katherine kathleen kathryn kathy katie kayla kimberly kirsten kristen kristin
    lara laura lauren leah lena lily linda lisa liz lois lori louise lucy lydia madeleine maggie
    malia marcia margaret maria marie marilyn marjorie marsha martha mary maureen maxine maya megan
    meghan melania melanie melinda melissa mia michelle miriam molly monica nancy naomi natalie
    nicole nikki nina nora norma olivia oprah pam pamela patricia patty paula peggy phyllis pramila
    priya rachel rashida rebecca regina renee rita roberta rosa rosalynn ruth sally samantha sandra
    sara sarah sharon sheila sherry shirley sofia sonia sophia sophie stacey stacy stephanie sue
    susan suzanne sylvia tammy tanya tara teresa theresa tiffany tina tulsi ursula valerie vanessa
    veronica vicki victoria vivian wendy yolanda yvonne zoe
""")
FIRST_NAMES = MALE_NAMES | FEMALE_NAMES
# Forms of one name that do not open with the same two letters.
_SHORT_FORMS = [
    set(group.split("/"))
    for group in words("""
        anthony/antonio/tony william/bill/billy robert/rob/bob/bobby richard/rick/dick
        edward/ed/eddie/ted theodore/ted james/jim/jimmy john/jack thomas/tom/tommy gerald/jerry
        henry/harry alfred/fred elizabeth/liz/beth/betsy/betty rebecca/becky
        margaret/megan/meghan/peggy catherine/cathy/katherine/kathryn/kate/kathy/katie
        christina/christine/tina cynthia/cindy theresa/teresa mohamed/mohammed/muhammad
    """)
]


def may_be_one_name(one: str, other: str) -> bool:
    """Whether one person could go by both first names, as by "Joe" and "Joseph"."""
    if {one, other} & MALE_NAMES and {one, other} & FEMALE_NAMES:
        return False
    return one[:2] == other[:2] or any({one, other} <= group for group in _SHORT_FORMS)


def is_person_noun(lower: str) -> bool:
    return lower in _PERSON_NOUNS or bool(_PERSON_ENDING.search(lower))
