description: >
  The forms that no spelling rule gives, by which "stole" is `steal` in a text and in a codebook. Each
  item is a lemma and then its forms. A form that is also a verb of its own (found, wound, lay) is left out.

sets:
  # These stand in place of the form in -ed.
  verb: [
    arise arose arisen, awake awoke awoken, be am is are was were been being, bear borne born,
    beat beaten, begin began begun, bend bent, bet, bid, bind, bite bit bitten, bleed bled,
    blow blew blown, break broke broken, breed bred, bring brought, build built, burn burnt burned,
    burst, buy bought, cast, catch caught, choose chose chosen, cling clung, come came, cost,
    creep crept, cut, deal dealt, dig dug, dive dove dived, do does did done, draw drew drawn,
    dream dreamt dreamed, drink drank drunk, drive drove driven, dwell dwelt dwelled, eat ate eaten,
    fall fell fallen, feed fed, feel felt, fight fought, find, flee fled, fling flung,
    fly flew flown, forbid forbade forbidden, forsake forsook forsaken, freeze froze frozen,
    get got gotten, give gave given, go goes went gone, grind, grow grew grown, hang hung hanged,
    have has had, hear heard, hide hid hidden, hit, hold held, hurt, keep kept, kneel knelt kneeled,
    know knew known, lay laid, lead led, leap leapt leaped, learn learnt learned, leave left,
    lend lent, let, light lit lighted, lose lost, make made, mean meant, meet met, pay paid,
    plead pled pleaded, prove proved proven, put, quit, read, rid, ride rode ridden, ring rang rung,
    rise rose risen, run ran, say said, see seen, seek sought, sell sold, send sent, set,
    sew sewed sewn, shake shook shaken, shed, shine shone shined, shoot shot, show showed shown,
    shrink shrank shrunk, shut, sing sang sung, singe singed, sink sank sunk, sit sat,
    slay slew slain, sleep slept, slide slid, sling slung, sneak snuck sneaked, sow sowed sown,
    speak spoke spoken, speed sped speeded, spell spelt spelled, spend spent, spill spilt spilled,
    spin spun, spit spat, split, spoil spoilt spoiled, spread, spring sprang sprung, stand stood,
    steal stole stolen, stick stuck, sting stung, stink stank stunk, stride strode,
    strike struck stricken, string strung, strive strove striven strived, swear swore sworn,
    sweep swept, swell swelled swollen, swim swam swum, swing swung, take took taken, teach taught,
    tear tore torn, tell told, think thought, throw threw thrown, thrust, tread trod trodden,
    wake woke woken, wear wore worn, weave wove woven, weep wept, win won, wring wrung,
    write wrote written]
  # A verb with one of these in front may inflect as the verb does: misled, withdrew.
  verb_prefix: [be, for, fore, mis, out, over, re, un, under, up, with]
  # These stand beside the regular forms, also at the end of a longer noun: women, midwives.
  noun: [
    alumna alumnae, alumnus alumni, analysis analyses, bacterium bacteria, basis bases, cactus cacti,
    calf calves, child children, consortium consortia, crisis crises, criterion criteria,
    curriculum curricula, datum data, diagnosis diagnoses, dwarf dwarves, elf elves, foot feet,
    fungus fungi, goose geese, half halves, knife knives, kudos kudos, leaf leaves, life lives,
    loaf loaves, louse lice, man men, medium media, memorandum memoranda, mouse mice, nucleus nuclei,
    person people, phenomenon phenomena, referendum referenda, scarf scarves, stimulus stimuli,
    syllabus syllabi, thesis theses, thief thieves, tooth teeth, wife wives, wolf wolves]
  adj: [bad worse worst, far farther farthest further furthest, good better best, little less least]

  # A term that ends in one of these is about the word before it: lie to, proud of. One that ends
  # in a particle is a word of its own: give up.
  preposition: [
    about, after, against, at, behind, by, for, from, in, into, of, "on", to, toward, towards, under,
    upon, with]
