description: The class `negated`, whose members' terms get `not_`.
include: [words.yaml, sharing.yaml]

sets:
  negator: [
    not, "n't", nt, "n`t", "n‘t", "n´t", never, neva, nvr, no, neither, nor, hardly, scarcely, nowhere]
  negative_helper: [
    aint, "ain't", arent, "aren't", cannot, cant, "can't", couldnt, "couldn't", didnt, "didn't",
    doesnt, "doesn't", dont, "don't", hadnt, "hadn't", hasnt, "hasn't", havent, "haven't", isnt,
    "isn't", mustnt, "mustn't", shouldnt, "shouldn't", wasnt, "wasn't", werent, "weren't", wont,
    "won't", wouldnt, "wouldn't"]
  negative_pronoun: [nobody, noone, no-one, no1, none, nothing, neither]
  can: [can, ca, could, cant, "can't", cannot, couldnt, "couldn't"]
  focus_adverb: [only, just, merely, simply]
  # "I don't think she lied" denies the lying; "I don't know that she lied" does not.
  believing: [think, thinks, thought, believe, believes, believed, reckon, suppose]
  intending: [
    want, wants, wanted, wan, wanna, need, needs, needed, go, going, gon, gonna, plan, plans, intend,
    intends, try, tries, tried, trying, seem, seems, seemed, appear, appears, dare, able, willing,
    allow, allowed, let, bother, bothered, keep, continue, start, begin, manage, have, about, supposed,
    deserve, help, use, get]
  declining: [
    refuse, refuses, refused, refusing, fail, fails, failed, failing, decline, declined, unable,
    unwilling, $refusal]
  refusal: [refusal, failure, inability, unwillingness]

links:
  # A word that denies `from`, if its wording is not an idiom.
  denier:
    - path: from -advmod|det|cc:*|aux:*|cop|mark-> to
      unless: [to <-next- from]
      where: {to: {form: [$negator, $negative_helper, without]}}
    - path: from -mark-> to
      where: {to: {form: [instead, rather]}}
    # "anything but honest"
    - path: from -cc|case-> to <-next- anything
      where: {to: {form: but}, anything: {form: anything}}
    # "has not", but not "voted no"
    - path: [from -advmod-> to, from -next-> to]
      where: {to: {form: {in: $negator, not: no}}}
    # "no longer", "not even", "not at all", and a negator that hangs from an auxiliary
    - path: from -advmod|amod|aux:*|cop-> carrier -advmod|det-> to
      where:
        to: {form: $negator}
        carrier:
          upos: {not: ADJ}
          lemma: [longer, long, more, even, really, always, quite, exactly, ever, yet, once, all, very, $be, do, can, will, have]
    - path: from -advmod-> carrier -advmod|det-> to
      where: {to: {form: $negator}, carrier: {lemma: [longer, long, more]}}
    # "in no way", "by no means", "no way she wins"
    - path: from -obl:*|advmod-> way -det-> to
      where: {to: {form: no}, way: {form: [way, means], before: from}}
    - path: from <-acl:*- way -det-> to
      where: {to: {form: no}, way: {form: [way, chance]}, from: {is: predicate}}
    # "less than honest", "the least honest", but not "no less honest" or "at least honest"
    - path: from -advmod-> to
      unless: [to <-next- other]
      where: {from: {upos: ADJ, after: to}, to: {form: [less, least]}, other: {form: [$negator, at, or]}}

  # From "go" and "see" to "refuses", in "refuses to go and see".
  completes:
    - path: from <-xcomp- to
    - path: from <-acl- to
      where: {to: {lemma: $refusal}}
    - path: from <-continues- first <-xcomp|acl- to
      where: {from: {is: base_form}}

  # To a word whose negator also reaches this one.
  negated_with:
    # "not smart or kind", "doesn't read, write or listen"
    - path: from <-conj- to -conj-> last -cc-> or
      unless: [from -nsubj:*|aux:*|cop-> own]
      where: {or: {form: [or, nor]}}
    - path: [from -cc-> or, from <-conj- to]
      unless: [from -nsubj:*|aux:*|cop-> own]
      where: {or: {form: or}}
    - path: from -completes-> to
      where: {to: {lemma: $intending}}
    - path: from <-instance_of- to
    # "do not see Okafor as a leader"
    - path: [from <-obl|advcl|xcomp- to, from -case|mark-> as]
      unless: ["from <-next{1,3}- name -case-> with"]  # "not safe with Okafor as mayor"
      where: {as: {form: as, after: to}, with: {form: with}}
    # but not "I can't believe she lied"
    - path: from <-ccomp- to
      unless: [to -aux-> can]
      where: {to: {lemma: $believing}, can: {form: $can}}

  negative_argument:
    - path: from -nsubj:*|obj-> to
      where: {to: {is: negative_noun}}

classes:
  negated:
    - where: {word: {is: denied}}
    - path: word <-conj|xcomp|ccomp|nmod|obl|advcl|acl- governor
      where: {word: {is: denied_from_above}}

  denied:
    - path: word -denier-> negator
      unless:
        - negator -next-> focus
        - [word -nsubj:outer-> outer, negator -next-> why]  # "that is not why she won"
        - [negator <-next- be, "negator -next{1,3}-> that <-mark- word"]
      where:
        word: {is: {not: emphatic}}
        be: {lemma: $be}
        that: {form: [that, whether, because, if]}
        focus: {form: [$focus_adverb, —, "--", ":", ;]}  # "not only rude", "Probably not: she is busy"
        why: {form: [$question_word, because]}
      examples:
        - {text: Rivera did not lie., expect: [lie]}
        - {text: The point is not that Rivera lied., expect: []}
    - path: word -negative_argument-> argument
      where: {word: {is: {not: emphatic}}}

  denied_from_above:
    - path: word -negated_with-> governor
      where: {governor: {is: denied}}
    # "nobody likes and trusts her"
    - path: word <-continues- first -nsubj:*-> subject
      where: {subject: {is: negative_noun}}
    - path: word -completes-> governor
      where: {governor: {lemma: $declining, is: {not: denied}}}
    # "has yet to visit"
    - path: word -completes-> governor -next-> yet
      where: {governor: {form: [has, have, had]}, yet: {form: yet}}

  negative_noun:
    - path: word
      unless: [word -nmod-> exception -case-> but]
      where: {word: {form: $negative_pronoun}, but: {form: [but, except]}}
    - path: word -det|cc:preconj-> no
      where: {no: {form: [no, neither]}}
    # "zero shame", but not "a zero tolerance policy", "net zero emissions" or "Ground Zero"
    - path: word -nummod-> zero
      unless: [word -det|nmod:poss-> other, zero <-next- part]
      where: {zero: {form: zero, before: word}, part: {form: [net, ground, "-"]}}
    # "few people", but not "a few people" or "the last few"
    - path: word -amod-> few
      unless: [word -det|nmod:poss-> other, few -det-> other]
      where: {few: {form: few}, word: {lemma: {not: $time_noun}}}
    # "no one", "not one senator", "not a single voter"
    - path: word -nummod|det?-> one <-next- no
      where: {no: {form: [no, not]}, one: {form: [one, "1", a], deprel: {not: root}}}

  # Negative in form alone.
  emphatic:
    # "couldn't be prouder", "couldn't agree more", "can't thank her enough"
    - path: [word -aux-> can, "word -advmod|obj?-> degree"]
      where:
        can: {form: $can}
        degree: {form: [more, enough, prouder, happier, better, clearer]}
    # "why not fire her"
    - path: word -advmod-> why -next-> not
      where: {why: {form: why}, not: {form: not}}
