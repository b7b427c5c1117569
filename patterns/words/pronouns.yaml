description: >
  Pronouns, and the nouns that tell who or what a pronoun can stand for.

sets:
  # The words that count as each pronoun.
  he: [he, him, his, himself]
  she: [she, her, hers, herself]
  they: [they, them, their, theirs, themselves, themself, em, "'em", ’em]
  it: [it, its, itself]
  you: [you, your, yours, yourself, yourselves, u, ur, ya, $plural_you]
  plural_you: ["y'all", y’all, yall]
  reflexive: [himself, herself, itself, themself, themselves, yourself, yourselves]
  # The objects of these are spoken to.
  addressing: [thank, thanks, thanking, congratulate, salute, wish, wishing, welcome, tell, ask, remind, urge]
  # "You guys" and "you all" are one mention.
  after_you: [guys, all, folks, people, both, two]
  # "Both of you" and "one of you" speak to several people.
  share_of_you: [one, two, three, both, all, each, either, neither, none, some, any, many, most, those]
  # A name after one of these, and before a mark, may be spoken to: "And Mayor Okafor, why?"
  before_call: [",", and, but, so, now, well, hey, hi, hello, dear, ok, okay, thanks, birthday]
  after_call: [",", ".", "?", "!", ":", ";", "--", —, "..."]

  male_noun: [
    alderman, assemblyman, bachelor, baron, bloke, boy, boyfriend, bro, brother, businessman,
    chairman, chap, congressman, conman, councilman, dad, daddy, dude, duke, earl, emperor, father,
    fellow, gentleman, godfather, grandfather, grandpa, grandson, groom, guy, herr, husband, king,
    lad, lord, madman, man, mister, monk, monsieur, mr, nephew, papa, policeman, pope, priest,
    prince, sir, son, spokesman, squire, stepfather, stepson, sultan, tsar, uncle, widower]
  female_noun: [
    actress, alderwoman, assemblywoman, aunt, auntie, baroness, bride, businesswoman, chairwoman,
    congresswoman, councilwoman, countess, dame, daughter, duchess, empress, gal, girl, girlfriend,
    goddess, godmother, governess, granddaughter, grandma, grandmother, granny, heiress, heroine,
    hostess, lady, landlady, madam, madame, mademoiselle, maid, maiden, mama, mamma, miss, mistress,
    mlle, mme, mom, mommy, mother, mrs, ms, mum, niece, nun, policewoman, princess, queen, sister,
    spokeswoman, stepdaughter, stepmother, waitress, widow, wife, witch, woman]
  insult: [
    asshole, bastard, bigot, bitch, buffoon, bully, clown, coward, creep, crook, fool, hypocrite,
    idiot, imbecile, jerk, liar, loser, lunatic, maniac, moron, scumbag, thug, traitor]
  # Nouns for one person. The titles of names.yaml are such nouns too, less those in `also_thing`.
  person_noun: [
    $male_noun, $female_noun, $insult, accountant, acquaintance, actor, adult, advocate, aide, ally,
    analyst, ancestor, anchor, applicant, appointee, apprentice, architect, assistant, athlete,
    attacker, attendant, author, baby, banker, barrister, billionaire, blogger, boss, boxer, broker,
    buddy, builder, bureaucrat, butler, buyer, caller, caregiver, carpenter, cashier, celebrity,
    challenger, champion, chef, child, citizen, classmate, clerk, client, colleague, commentator,
    companion, composer, conservative, constituent, consultant, contractor, cook, cop,
    correspondent, cousin, coworker, criminal, critic, curate, customer, dancer, dean, defendant,
    deputy, descendant, designer, diplomat, disciple, dispatcher, donor, driver, drummer, editor,
    educator, employee, employer, enemy, engineer, entertainer, entrepreneur, envoy, executive,
    expert, explorer, fan, farmer, fiance, fiancee, fighter, filmmaker, firefighter, follower,
    friend, gardener, graduate, guard, guest, heir, hero, host, housekeeper, human, hunter,
    immigrant, incumbent, individual, infant, inmate, instructor, intern, interviewer, inventor,
    investigator, investor, juror, kid, killer, knight, landlord, lawmaker, lawyer, lecturer,
    legislator, liberal, listener, lodger, lover, manager, marine, master, mechanic, medic, mentor,
    merchant, midwife, migrant, millionaire, miner, monarch, murderer, nanny, narrator, neighbor,
    neighbour, official, operator, opponent, orphan, owner, painter, paramedic, parent, parson,
    participant, partner, passenger, patient, patriot, peasant, performer, person, philosopher,
    photographer, pilot, pioneer, pitcher, plaintiff, player, playwright, poet, preacher,
    predecessor, prisoner, producer, prophet, protester, protestor, publisher, pundit, pupil,
    quarterback, rapper, reader, rebel, receptionist, rector, referee, refugee, relative, reporter,
    researcher, resident, respondent, responder, rioter, rival, roommate, ruler, sailor, scholar,
    sculptor, seller, senior, servant, shooter, sibling, singer, slave, soldier, solicitor, spouse,
    spy, staffer, stranger, striker, student, successor, supervisor, supporter, surgeon, survivor,
    suspect, taxpayer, teacher, teammate, teen, teenager, tenant, thief, toddler, tourist, trader,
    traveler, traveller, trooper, tutor, twin, tyrant, user, veteran, vicar, victim, viewer,
    visitor, volunteer, voter, waiter, warrior, whistleblower, witness, worker, wrestler, writer,
    youth]
  also_thing: [justice, private, major, principal, sec, pm, elect, chair, whip, general, counsel]
  # After "this", these stand for someone as a pronoun does.
  stand_in: [$insult, guy, man, dude, woman, lady, gal, fellow, bloke, chap, person]
  indefinite: [someone, somebody, anyone, anybody, everyone, everybody, nobody, whoever]

  # Singular nouns that take "they".
  collective: [
    administration, agency, airline, army, audience, band, bank, board, business, campaign, caucus,
    church, class, club, coalition, committee, community, company, congress, corporation, council,
    country, couple, court, crew, crowd, department, faculty, family, firm, gang, generation, gop,
    government, group, house, industry, jury, leadership, left, majority, management, media,
    military, minority, mob, nation, network, office, opposition, organisation, organization, pair,
    panel, party, press, public, regime, right, school, senate, side, squad, staff, team, union,
    university]
  # Nouns for several people, whose spelling does not show it.
  several_people: [people, police, men, women, children, folk, ppl]
  # A handle or hashtag with one of these words in it is no person's.
  organisation: [
    air, airlines, airways, caucus, city, cmte, coalition, committee, county, daily, democrats,
    dems, department, dept, gop, house, inc, journal, news, office, official, post, press, radio,
    republicans, senate, team, times, tv, university]
  speech_verb: [
    say, says, said, tells, told, asks, asked, adds, added, writes, wrote, tweets, tweeted, replies,
    replied, answered, cried, exclaimed, explains, explained, claims, claimed, stated, noted,
    insisted, argued, admitted, announced, declared, warned]

  # After the handle that opens a post, these show whether it is a subject or only the addressee.
  finite_auxiliary: [
    is, was, has, had, does, did, ai, will, wo, would, can, ca, could, should, must, may, might,
    "'ll", ’ll, "'d", ’d]
  subject_word: [i, you, u, he, she, it, we, they, this, that, there]
  # Replies often open with these, with "I", "it" or "that" left out.
  subject_dropped: [
    thanks, sounds, looks, seems, feels, depends, agreed, loved, liked, enjoyed, done, congrats,
    noted, understood, got, been, thought, meant, waited, booked, emailed, submitted]
