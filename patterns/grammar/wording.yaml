description: >
  A term is its word's lemma and `particle`s, or the text from its first to its last `name_part`, or
  the text of a `verbatim` word, or a `worded_hashtag`'s words. Its
  phrase runs from its first to its last `phrase_part`.
include: [words.yaml, phrases.yaml]

sets:
  title_prefix: [vice, prime, deputy, lieutenant, lt, first]
  title_before_general: [attorney, surgeon, postmaster, inspector, secretary, solicitor]
  # With a capital, these are part of the name after them.
  naming_adjective: [
    new, united, national, international, federal, royal, holy, supreme, civic, greater, central,
    middle, northern, southern, eastern, western]

links:
  particle:
    - path: from -compound:prt|fixed-> to
      where: {to: {after: from, upos: {not: PROPN}}}
    - path: from -next-> to
      where: {from: {upos: VERB, opens: $verb_phrase}}
      examples:
        - {text: Rivera took care of us., expect: [took -> care]}
        - {text: Rivera took money from us., expect: []}
    - path: from -next{1,8}-> to
      where: {from: {lemma: hold}, to: {form: $held}}
      examples:
        - {text: We will hold Rivera accountable., expect: [hold -> accountable]}
    # "bring her back", which treebanks take for an adverb
    - path: [from -advmod-> to, "from -obj?-> last -word_after-> to"]
      unless: [to -obl:*|nmod|advmod-> own, to -next-> time, from -compound:prt-> other]
      where:
        from: {upos: VERB, lemma: {not: [see, have, want]}}
        to: {form: [back, out, up, down, off, away, behind]}
        time: {form: [then, there, here]}
    # "out of"
    - path: from <-case- noun -case-> to
      where: {to: {upos: ADP, after: from}}

  name_part:
    - path: from -later_in_name{1,5}-> to
      where: {from: {upos: PROPN, is: name_word}}
    - path: from -earlier_in_name{1,5}-> to
      where: {from: {upos: PROPN, initial: {not: $sigil}, form: {not: $role_noun}}}
    - path: from <-next- to
      where: {to: {opens: $fixed_phrase}}
      examples:
        - {text: Rivera is a lame duck., expect: [duck -> lame]}
        - {text: Rivera has a lame excuse., expect: []}
    - path: from -next-> to
      where: {from: {opens: $fixed_phrase}}
    - path: from <-next- to
      where: {to: {is: loose_prefix}}
      examples:
        - {text: Rivera is anti science., expect: [science -> anti]}
        - {text: Rivera is a pro golfer., expect: []}
    # "is anti gay marriage"
    - path: from -amod|compound{1,2}-> to
      where: {from: {is: {in: predicate, not: determined}}, to: {is: loose_prefix}}
    # "trigger happy"
    - path: from -compound|obl:unmarked|obl:npmod-> to -next-> from
      where: {from: {upos: ADJ}, to: {upos: NOUN, form: {not: [bit, lot, little, tad, /s$/]}}}
    # "vice president", "attorney general"
    - path: to -next-> from
      where: {to: {form: $title_prefix, upos: [NOUN, PROPN]}, from: {lemma: [$role_noun, presidency]}}
    - path: to -next-> title -hyphenated_after?-> from
      where: {to: {form: [vice, prime, deputy]}, title: {form: $title}}
    - path: from -next-> to
      where: {from: {form: $title_before_general}, to: {form: general}}
    - path: to -next-> from
      where: {from: {form: general}, to: {form: $title_before_general}}
    - path: from -hyphenated_before{1,3}-> to
    - path: from -hyphenated_after{1,3}-> to

  later_in_name:
    - path: from -joined-> to
      where: {to: {is: name_word}}
  earlier_in_name:
    - path: from <-joined- to
      where: {to: {is: name_word}}

  # To the next word, where the tree may make one name of the two, by `flat` or by `compound`.
  joined:
    - path: from -next-> to
      where: {to: {deprel: "flat:*"}}
    - path: [from -next-> to, from <-compound|amod- to]
    - path: [from -next-> to, from <-compound|amod- head]
      where: {head: {after: to}}
    - path: from -hyphenated_after-> to

  past_title:
    - path: from -next-> to
      where: {from: {is: before_name}}

  # "hard-working" and "president-elect", which treebanks cut at the hyphen
  hyphenated_before:
    - path: from <-next- hyphen <-touches- to
      where: {hyphen: {form: "-", is: touching}}
  hyphenated_after:
    - path: from -next-> hyphen -touches-> to
      where: {hyphen: {form: "-", is: touched}, to: {deprel: {not: [cop, "aux:*"]}}}

  phrase_part:
    - path: from -noun_part-> to
      where: {from: {upos: [NOUN, PROPN, ADJ]}}
    - path: from -compound:prt|obj|xcomp-> to
      where: {from: {upos: VERB}, to: {after: from}}
    - path: from -obj-> object -flat:*-> to
    # An adjective's phrase takes in its noun: "deep state".
    - path: from <-amod- to
      where: {to: {upos: NOUN}}

  noun_part:
    - path: from -amod|compound|nummod{1,3}-> to
    - path: from -amod?-> adjective -advmod-> to -next-> adjective
      where:
        adjective: {upos: ADJ}
        to: {upos: ADV, form: {not: [not, "n't", nt, never, no, also, only, just, still]}}
    # "enemy of the people"
    - path: [from -nmod-> owner -case-> of, "owner -flat:*?-> to"]
      where: {of: {form: of}}

classes:
  # Words whose lemma a parser would guess: "Pres", "tired".
  verbatim:
    - where: {word: {is: abbreviation}}
    # The treebanks disagree on these, so a text's style would choose between two terms.
    - where: {word: {form: [people, troops, savings, congrats]}}
    - where: {word: {upos: ADJ, form: "/(?:ed|ing)$/"}}

  # "Gov. Okafor" and "the Okafor admin", but not "Okafor's gov"
  abbreviation:
    - unless: [word -nmod:poss|nummod-> part]
      where: {word: {form: $short_title}}
    - where: {word: {form: $short_title, is: before_name}}
    - path: word -compound|nmod:poss|flat:*- name
      where: {word: {form: admin}}

  # A title or honorific with a name after it.
  before_name:
    - path: word -next-> name
      where: {word: {form: [$title, $title_prefix, $honorific]}, name: {upos: PROPN}}

  name_word:
    - where: {word: {upos: PROPN, initial: {not: $sigil}, form: {not: [$epithet, elect]}, is: {not: before_name}}}
    - where: {word: {upos: [NOUN, X, NUM], deprel: "flat:*", initial: {not: $sigil}}}
    # "the Electoral College"
    - where:
        word:
          upos: [ADJ, NOUN]
          deprel: [amod, compound]
          form: {not: [$epithet, $role_noun]}
          is: {in: capitalized, not: opening}
    - where: {word: {form: $naming_adjective, is: name_adjective}}

  # "New York", but not "Canadian Okafor" or "Southern Democrats"
  name_adjective:
    - path: word <-amod- name
      where: {word: {form: $naming_adjective, is: capitalized}, name: {upos: PROPN, lemma: {not: $role_noun}}}

  # A prefix that is typed apart from its word, whose sense it may turn round: "anti gay".
  loose_prefix:
    - path: word -next-> stem
      where: {word: {form: [anti, non]}, stem: {upos: [NOUN, PROPN, ADJ, VERB, X]}}
    - path: word -next-> stem
      where: {word: {form: un, upos: {not: PROPN}}, stem: {upos: ADJ}}
    - path: word -next-> stem
      unless: [word <-next- article, word -hyphenated_before-> all]
      where: {word: {form: pro}, stem: {upos: [NOUN, PROPN, ADJ]}, article: {upos: [DET, NOUN, ADJ]}}

  touching:
    - path: word -touches-> other
  touched:
    - path: word <-touches- other
