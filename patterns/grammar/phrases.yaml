description: Wordings that make one term.

sets:
  # Two words that do not mean what each does alone. Either may be given by its lemma.
  fixed_phrase: [
    lame duck, laughing stock, role model, con man, con artist, con woman, loose cannon, sitting duck,
    dark horse, black sheep, white supremacist, white nationalist, civil servant, drama queen,
    control freak, class act, train wreck, dumpster fire, hot mess, big deal, real deal, big shot,
    fat cat, rubber stamp, yes man, front runner, running mate, game changer, team player, rock star,
    one-trick pony, snake oil, nut job, basket case, lost cause, sore loser, smart aleck, wild card,
    human being, grown up, first responder, first lady, 1st lady, douche bag, fake news, red tape,
    witch hunt, power grab, track record, double standard, flip flop, white house, supreme court,
    social security, common sense, town hall,
    covid positive, covid negative, covid-19 positive, covid-19 negative, hiv positive, tone deaf,
    brain dead, power hungry, hard working, well known, so called, open minded, narrow minded, two faced,
    thin skinned, old school, far left, far right, left wing, right wing, politically correct,
    card carrying, pro choice, pro life]
  verb_phrase: [
    make sure, make fun, make sense, take care, take advantage, take part, take place, get rid,
    pay attention, let go, test positive, test negative, plead guilty, fall short, come clean]
  # "hold Okafor accountable"
  held: [accountable, responsible, liable, hostage, captive]

terms:
  administration: [admin]
  admiral: [adm]
  ambassador: [amb]
  attorney general: [ag, atty gen, attorney gen]
  attorney: [atty]
  brigadier: [brig]
  captain: [capt]
  colonel: [col]
  commander: [cmdr]
  first lady: [1st lady]
  general: [gen]
  governor: [gov, govs]
  inspector: [insp]
  leader: [ldr]
  lieutenant: [lt]
  lieutenant colonel: [lt col]
  lieutenant general: [lt gen]
  lieutenant governor: [lt gov, lt governor, lieutenant gov]
  major: [maj]
  president: [pres, prez, potus]
  president-elect: [pres-elect, president elect]
  prime minister: [pm]
  professor: [prof]
  representative: [rep, reps]
  reverend: [rev]
  secretary: [sec, secy]
  senator: [sen, sens]
  sergeant: [sgt]
  speaker: [spkr]
  superintendent: [supt]
  vice president: [vp, veep, vice pres, vice-president]
