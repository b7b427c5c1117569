description: The nouns and adjectives that describe a mention, for IS_A.
include: [roles.yaml, understood.yaml]

sets:
  # Adjectives that count or point, and so describe no one.
  pointing_adjective: [
    other, such, same, own, many, few, fewer, several, more, most, much, only, last, next, dear, sure,
    far, least,
    1st, 2nd, 3rd]
  # Nouns that say when or how much, rather than what someone is.
  non_describing_noun: [$time_noun, bit, lot, lol, lmao, smh, rt, $thanks_word, cc, via, v., vs, vs., $letter]
  greeting: [
    congrats, congratulations, cheers, kudos, shame, bye, goodbye, welcome, question, birthday, luck,
    job, work, attention, attn, news, update, reminder]

classes:
  describing_noun:
    - where:
        word: {upos: $noun, form: {not: [$honorific, $generation, $non_describing_noun]}, is: {not: [unworded, loose_prefix]}}
    - where: {word: {form: elect}}
  describing_adjective:
    - where: {word: {upos: ADJ, form: {not: $pointing_adjective}, is: {not: [unworded, helping, loose_prefix]}}}
    - where: {word: {upos: VERB, is: stative}}
    - path: word -cop-> be
      unless: [word -next-> place]
      where: {word: {form: right, upos: ADV}, place: {form: [here, there, now, behind, next, back, outside]}}
    # "is hard-working"
    - path: [word -cop-> be, word -hyphenated_before-> stem]
      where: {word: {upos: VERB, is: {not: action}}}
  # Parsers often take the "elect" of "president-elect" for one.
  verb_or_adjective:
    - where: {word: {upos: [VERB, ADJ], form: {not: elect}}}
  # "a hero", but not "in trouble"
  bare:
    - path: word
      unless: [word -case-> preposition]
      where: {preposition: {upos: ADP}}
  # A noun after "is", or with an article of its own where "is" is left out.
  predicative:
    - path: word -det|nmod:poss-> part
      unless: [word -nsubj-> subject]
      where: {word: {is: bare}, subject: {after: part, before: word}}
    - path: word -cop-> be
      where: {word: {is: bare}}
    - path: word <-next- sign
      where: {sign: {form: "="}}
    - path: word <-conj- first -cop|det-> part
      where: {word: {is: bare}, first: {is: bare}}
  # "a nurse", "director of the lab" or "mother of two", but not the next member of a list.
  role:
    - path: word -det|nmod:poss-> part
      where: {word: {is: bare}}
    - where: {word: {lemma: $role_noun, is: bare}}
    - path: word -nmod|amod-> part
      where: {word: {upos: NOUN, is: bare}}
  proper_name:
    - where: {word: {upos: PROPN, lemma: {not: $role_noun}, is: {not: [ordinary_word, determined]}}}
  pointed_at:
    - path: word -det-> this
      where: {this: {form: this}}
  after_so_is:
    - path: word -word_before-> be <-next- so
      where: {be: {lemma: $be}, so: {form: [so, as]}}
  # The noun before a common noun only says what sort it is: "gate staff".
  common:
    - where: {word: {upos: [NOUN, PRON]}}
  # "United", in "a United flight". Only its entity tag tells the airline "American" from the adjective.
  brand:
    - path: word <-amod- noun
      where: {word: {ner: [ORG, LOC]}, noun: {upos: NOUN}}
    - path: word <-amod- noun
      where: {word: {form: /ed$/, is: {in: capitalized, not: opening}}, noun: {is: {not: capitalized}}}
  # A word before a name that is no name itself: "nitwit" and "Quarterback", but not "Florida".
  title_word:
    - where: {word: {upos: NOUN, form: {not: [$first_name, $slogan_verb]}}}
    - where: {word: {upos: PROPN, form: {not: $slogan_verb}, is: ordinary_word}}
    - where: {word: {upos: PROPN, form: [$role_noun, $title_before_general, /^ex-/]}}
  # "gave Okafor a prize"
  recipient:
    - path: word -word_after-> article
      where: {word: {deprel: [obj, iobj]}, article: {upos: DET, form: {not: the}}}
    - path: [word <-obj|iobj- verb, word -word_after-> article]
      where: {verb: {lemma: $giving_verb}, article: {upos: DET}}

links:
  # The word, and those conjoined to it that are no clause of their own.
  listed:
    - path: from -continues{0,2}-> to

  # From a mention to a noun that a clause equates with it.
  equated:
    - path: from -predicated-> predicate -instance_of?-> to
      unless: [to -instance_of-> noun]
      where: {predicate: {is: {in: predicative, not: verb_or_adjective}}}
    # "The problem is Okafor"
    - path: [from -fills-> predicate -nsubj-> first -listed-> to, predicate -cop-> be]
      where:
        from: {form: {not: [yours, his, hers, theirs]}, is: {not: misattached}}
        predicate: {is: bare}
        be: {after: first}
    # "you liar"
    - path: from -next-> to
      where: {from: {form: you}, to: {lemma: $name_calling, upos: NOUN, deprel: {not: compound}}}
    # "Okafor's a hero" and "okafor a hero", whatever the tree makes of the name
    - path: from -word_after-> s -next-> article <-det- first -listed-> to
      where: {s: {form: ["'s", s]}, article: {form: [a, an, the]}}
    - path: from -word_after-> article <-det- first -listed-> to
      unless: [first -nsubj:*|cop-> own]
      where:
        article: {form: [a, an]}
        first: {deprel: {not: "nsubj:*"}}
        from: {is: {in: opening, not: addressed}, upos: {not: PRON}, deprel: {not: iobj}}

  # From a mention to the predicates that it is the subject of.
  predicated:
    - path: from -fills-> subject -subject_of-> to
      where: {from: {is: {not: misattached}}}
    - path: from -fills-> subject -shared_nsubj_pass-> to
    - path: from -understood-> to
    - path: from -told_to-> to
    # "The tax is a joke, and so is Okafor"
    - path: from <-nsubj?- clause <-conj|parataxis|advcl- to -cop-> be
      where: {from: {is: after_so_is}}
    # "What a leader Okafor was"
    - path: from -word_after-> be <-acl:relcl- to
      where: {be: {lemma: $be}, to: {lemma: {not: $circumstance}}}
    - path: [from -word_before-> to -det:*-> what, from -word_after-> be]
      where: {what: {form: what}, be: {lemma: $be}}

  # From a mention to a noun that stands beside it.
  apposed:
    - path: from -appos-> first -listed-> to
      unless: [from -word_after-> colon, first -advmod-> not, from -conj|appos-> other, first -nmod:poss-> your]
      where:
        from: {deprel: {not: vocative}, is: {not: recipient}}
        first: {is: {in: role, not: predicate}}
        to: {is: {not: proper_name}}
        other: {before: first, is: proper_name}
        colon: {form: ":"}
        not: {form: not}
        your: {form: your}
    - path: from -second_role-> to
    - path: from -described_as-> to
    - path: from <-appos- to
      where: {from: {is: naming}}
    - path: from -word_after-> the <-det- to
      where: {the: {form: the}, to: {lemma: $name_calling}, from: {upos: {not: PRON}, is: {not: recipient}}}
      examples:
        - {text: Stop Rivera the fraud., target: Rivera, expect: [Rivera -> fraud]}
        - {text: They showed Rivera the fraud., target: Rivera, expect: []}

  titled:
    - path: from -own_title-> to
      where: {from: {is: {not: common}}}
    # "President and CEO Okafor"
    - path: from -own_title-> last <-conj- to
      where: {to: {form: $title}, from: {is: {not: common}}}

  own_title:
    - path: [from -nmod:desc|compound-> to, from -word_before-> to]
      where: {to: {is: title_word}}
    - path: ["from <-flat:*- head -flat:*?-> to", from -word_before-> to]
      where: {to: {is: title_word}}
    # "Secretary of State Okafor"
    - path: from -word_before-> realm <-next{1,3}- of <-next- to
      where: {realm: {upos: PROPN, form: {not: $title}}, of: {form: of}, to: {form: [secretary, minister, speaker]}}
    # "nitwit Okafor", where the tree has the name spoken to
    - path: [from -word_before-> to, from <-vocative|appos- to]
      unless: [to -amod|det|nmod:poss|case|compound|cop-> own]
      where:
        from: {is: {not: markup}}
        to: {upos: NOUN, deprel: [root, parataxis], form: {not: [$greeting, $slogan_verb]}}
    # A known title is one wherever the tree puts it.
    - path: from -word_before-> to
      unless: [to -det-> article]
      where: {to: {form: [$title, $insult], upos: $noun}}
    - path: from -word_before-> to -hyphenated_before-> title
      where: {to: {form: elect}, title: {form: $title}}

  modifier:
    - path: from -amod-> first -conj?-> to
      unless: [from -case-> preposition]
      where:
        first: {before: from}
        to: {upos: [ADJ, VERB], form: {not: [$pointing_adjective, $slogan_verb, prime, vice]}, opens: {not: $fixed_phrase}, is: {not: [unworded, brand, name_adjective, loose_prefix]}}
        preposition: {after: first, before: from}
    # "Communist China", where the tree has a name for the adjective
    - path: [from -amod-> to, from -word_before-> to]
      where: {from: {upos: PROPN, lemma: {not: $role_noun}}, to: {upos: PROPN, form: '/(?:ist|ical)$/'}}
    # "a lame duck mayor"
    - path: from -compound|amod-> to <-next- first
      where: {first: {upos: [ADJ, VERB], opens: $fixed_phrase}, to: {form: {not: $title}}}
    # "Crooked Okafor", where the tree has a first name
    - path: from -word_before-> to
      unless: [to -cop|aux:*|nsubj:*-> own]
      where: {to: {form: $epithet, upos: [PROPN, ADJ]}, from: {upos: {not: [PRON, NOUN]}}}
