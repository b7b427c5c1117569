description: >
  Sets and classes that the rest of the grammar builds on. Lemma lists also hold inflected forms,
  for trees that come without lemmas.

sets:
  noun: [NOUN, PROPN]
  nominal: [NOUN, PROPN, PRON, NUM, X]
  be: [be, am, is, are, was, were, been, being, "'s", "'re", "'m", s, r]
  relative_pronoun: [who, whom, that, which]
  reflexive: [himself, herself, itself, themselves, yourself]
  # A bare verb that more often has "I" left out than gives an order.
  first_person_verb: [thank, thanks, love, hate, agree, appreciate, hope, wish, miss, need, want, look, congratulate, applaud, welcome]
  question_word: [why, how, what, who, where, when]
  apostrophe_s: ["'s", "'", s]
  honorific: [
    mr, mr., mrs, mrs., ms, ms., mx, mx., miss, mister, dr, dr., drs., sir, dame, madam, madame, hon,
    hon., jr, jr., sr, sr.]
  short_title: [
    pres, pres., potus, vp, sen, sen., rep, rep., gov, gov., sec, sec., amb, amb., pm, ag, ceo, gen,
    gen., adm., col, col., capt, capt., lt, lt., sgt, sgt., prof, prof., rev., spkr]
  title: [
    $short_title, president, president-elect, senator, senators, representative, congressman,
    congresswoman, speaker, leader, whip, chair, chairman, chairwoman, governor, mayor, secretary,
    ambassador, minister, premier, chancellor, commissioner, administrator, director, chief, officer,
    judge, justice, attorney, counsel, prosecutor, sheriff, detective, agent, inspector, councilman,
    councilwoman, councillor, candidate, nominee, adviser, advisor, spokesman, spokeswoman, founder,
    treasurer, superintendent, principal, general, admiral, colonel, captain, lieutenant, sergeant,
    commander, member, professor, doctor, nurse, coach, pastor, reverend, rabbi, imam, bishop, archbishop,
    cardinal, pope, king, queen, prince, princess, emperor, dictator, comrade, uncle, aunt]
  person_noun: [
    $title, man, woman, guy, lady, boy, girl, friend, buddy, colleague, neighbor, neighbour, boss,
    partner, husband, wife, son, daughter, father, mother, dad, mom, brother, sister, cousin, hero,
    champion, legend, star, opponent, rival, ally, critic, author, writer, actor, actress, singer,
    artist, player, journalist, reporter, host, scientist, expert, lawyer, teacher, activist, veteran,
    billionaire, owner, manager, head, official, democrat, republican, economist, analyst, assistant,
    aide, dean, editor, engineer, executive, historian, researcher, surgeon, student, staffer, volunteer]

links:
  # "one of the best doctors", "the kind of doctor"
  instance_of:
    - path: from -nmod-> to -case-> of
      where: {from: {form: [one, kind, type, sort]}, of: {form: of}}

classes:
  # A link, a handle, a hashtag, an HTML entity, or a word with no letter.
  markup:
    - where: {word: {form: {regex: '^(?:[@#&]|https?:|www\.|url\d*$|httpurl$|\P{L}*$)'}}}

  # A verb other than "be". A word with a copula describes, whatever its tag.
  action:
    - unless: [word -cop-> be]
      where: {word: {upos: VERB, lemma: {not: $be}}}
    - where: {word: {upos: VERB, lemma: {not: $be}, is: transitive}}
    # "that is why she won"
    - path: word -nsubj:outer|csubj:outer-> outer
      where: {word: {upos: VERB, lemma: {not: $be}}}

  transitive:
    - path: word -obj|ccomp-> object

  predicate:
    - path: word -nsubj:*|csubj:*|expl|cop-> part

  determined:
    - path: word -det|nmod:poss-> determiner

  passive:
    - path: word -aux:pass|nsubj:pass|csubj:pass-> part
    - path: word -obl:agent-> agent
      unless: [word -nsubj-> subject]

  # "lie", but not "lies", "lied" or "lying". The ending decides where there is no lemma.
  base_form:
    - where:
        word: {is: {not: inflected}, form: {not: {regex: '(?:[^e]ed|[aeiouy].*ing|[^su]s)$'}}}

  participle:
    - where:
        word: {upos: VERB, is: {not: base_form}, form: {not: {regex: '(?:ing|in''|s)$'}}}

  # A passive clause, or a participle used alone: "a bill signed by", but not "has stood by".
  passive_use:
    - where: {word: {upos: VERB, is: passive}}
    - path: word
      unless: [word -nsubj|obj-> argument]
      where: {word: {is: participle, lemma: {not: [stand, stood, stop, stopped, stick, stuck]}}}

  # "Okafor's a hero": this 's is a verb.
  before_is:
    - path: word -word_after-> s -next-> opener
      unless: [opener -touches-> hyphen]
      where:
        s: {form: ["'s", s]}
        opener: {form: [a, an, the, not, never, no, so, such, been, gonna, gon]}
        hyphen: {form: "-"}
    # "Okafor's lying", "Okafor's wrong"
    - path: [word -word_after-> s -next-> opener <-advmod?- predicate, word <-nsubj:*|nmod:poss- predicate]
      where:
        s: {form: ["'s", s]}
        predicate: {upos: [ADJ, VERB], deprel: [root, ccomp, parataxis], form: {not: [own, /st$/]}}

  # The first word of a sentence, or the first after an interjection, a handle or a mark.
  opening:
    - unless: [word -word_before-> earlier]
      where: {earlier: {upos: {not: [INTJ, PUNCT, SYM, X]}, form: {not: /^@/}}}

  # A handle among those that open a reply.
  addressed:
    - unless: [word -word_before-> earlier]
      where: {word: {form: /^@/}, earlier: {form: {not: [/^@/, rt]}}}
