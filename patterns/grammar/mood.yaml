description: >
  A row's mood is the last of `modal`, `command`, `conditional`, `question` and `reported` that holds
  of a `clause` of its word, and otherwise `assertion`.
include: [words.yaml, sharing.yaml]

sets:
  modal_verb: [
    can, ca, could, may, might, must, shall, should, will, wo, would, "'ll", ll, "'d", ought, cannot,
    cant, "can't", couldnt, "couldn't", shouldnt, "shouldn't", wont, "won't", wouldnt, "wouldn't"]
  do: [do, dont, "don't"]
  # Their infinitives report what happened: "proud to support", "continues to lie".
  factive: [
    proud, glad, happy, honor, honored, pleased, please, thrilled, delighted, grateful, thankful, great,
    good, nice, pleasure, privilege, sad, sorry, continue, continues, continued, manage, managed,
    begin, began, start, started, use, used, choose, chose, fail, failed, refuse, refused,
    decline, help, force, dare, happen, tend, decide, decision, refusal, failure,
    admit, confess, turn, prove]
  hoping: [
    hope, hopes, hoping, wish, want, demand, urge, suggest, ask, insist, pray, imagine, ensure,
    request, recommend]

links:
  # The word's own clause, and those that it completes or continues.
  clause:
    - path: from -within{0,4}-> to

  within:
    - path: from <-conj|xcomp|obj|iobj|obl:*|nmod|nsubj:*|amod|advmod|case- to
      unless: [from -nsubj:*|expl-> own]
    # "may be the one who lied", but not "may be the bill that she signed"
    - path: from <-acl:*- to -cop-> be
      unless: [from -nsubj:*-> own]
      where: {own: {form: {not: $relative_pronoun}}}
    # "should lead by listening"
    - path: [from <-advcl- to, from -mark-> by]
      where: {by: {form: [by, without, while, instead]}}

classes:
  modal:
    - path: word -aux-> helper
      where: {helper: {form: $modal_verb}}
    - path: word -mark-> to
      unless: [word <-xcomp|advcl|acl|csubj|obl- governor, to <-next- yet]
      where: {to: {form: [to, na, ta]}, governor: {lemma: $factive}, yet: {form: yet}}
      examples:
        - {text: Rivera wants to win., expect: [win]}
        - {text: Rivera turned out to be a liar., expect: []}
        - {text: Rivera admitted to lying., expect: []}
    - path: word <-ccomp- governor
      where: {governor: {lemma: $hoping}}
    - path: word <-xcomp|acl- governor
      where: {governor: {lemma: [want, need]}, word: {is: participle}}
    - path: word -advmod-> maybe
      where: {maybe: {form: [maybe, perhaps, possibly, hopefully]}}
      examples:
        - {text: Maybe Rivera lied., expect: [lied]}
    - path: [word -mark-> until, word -nsubj:*-> subject]
      where: {until: {form: [until, till, til]}, word: {upos: VERB, is: present_tense}}
      examples:
        - {text: We will march until Rivera resigns., expect: [resigns]}
        - {text: We marched until Rivera resigned., expect: []}
    - path: ["word <-ccomp- sure <-xcomp?- make", make -next-> sure]
      where: {sure: {form: sure}, make: {form: [make, making]}}
      examples:
        - {text: Make sure Rivera loses., expect: [loses]}
    - path: [word <-acl:*|ccomp|csubj|advcl- time -cop-> be, word -nsubj:*-> subject]
      unless: [time -det-> article]
      where: {time: {form: time}, be: {form: [is, "'s", s]}}
      examples:
        - {text: It's time Rivera resigned., expect: [resigned]}
        - {text: It's the first time Rivera voted., expect: []}
    # "almost won", but not "nearly doubled"
    - path: word -advmod-> almost -next-> word
      where:
        almost: {form: [almost, nearly]}
        word: {upos: VERB, lemma: {not: [double, triple, quadruple, halve]}}
      examples:
        - {text: Rivera almost won., expect: [won]}
        - {text: Rivera almost always wins., expect: []}
    - path: [word <-advcl|obl- governor, word -mark|case-> from]
      where: {from: {form: from}, word: {upos: {not: $nominal}}}
      examples:
        - {text: They stopped Rivera from speaking., expect: [speaking]}
        - {text: Rivera was banned from driving., expect: [driving]}

  command:
    - path: word
      unless: [word -mark-> own, word -aux:*-> helper]
      where:
        word:
          deprel: [root, parataxis]
          upos: VERB
          form: {not: $first_person_verb}
          is: {in: base_form, not: predicate}
        helper: {form: {not: $do}}
    # "Be honest"
    - path: word -cop-> be
      unless: [word -nsubj:*|csubj:*|expl|mark-> own, word -aux-> helper]
      where: {be: {form: be}, word: {deprel: [root, parataxis]}, helper: {form: {not: $do}}}

  conditional:
    - path: word -advcl?-> condition -mark-> if
      where: {if: {form: [if, unless]}, condition: {deprel: {not: ccomp}}}
    - path: word -mark|obl-> lead <-next?- first
      where: {lead: {form: [in, case, as, though], before: word}, first: {opens: [in case, as though]}}
      examples:
        - {text: "In case Rivera wins, I am moving.", expect: [wins]}
    - path: word <-ccomp- supposing
      unless: [supposing -nsubj:*-> subject]
      where: {supposing: {form: [suppose, supposing, assuming, provided]}}
      examples:
        - {text: Suppose Rivera lied., expect: [lied]}
    # "Had Okafor won, ..."
    - path: [word -aux-> had, word -nsubj:*-> subject]
      where: {word: {deprel: advcl}, had: {form: [had, should], before: subject}}
      examples:
        - {text: "Had Rivera won, we would be fine.", expect: [won]}

  question:
    - where: {word: {is: asking}}
    # "do you think she lied?"
    - path: word <-ccomp- governor
      where: {governor: {lemma: [think, believe], is: asking}}
    # "did she lie", with no question mark; but "nor did she" and "never has she" state
    - path: [word -aux:*|cop-> helper, word -nsubj:*-> subject]
      unless: [word -advmod|cc-> fronted, word -nsubj:*|expl-> outer]
      where:
        word: {deprel: [root, parataxis]}
        subject: {after: helper, before: word}
        fronted: {before: helper, form: {not: [why, how, when, where, and, but]}}
        outer: {before: helper, form: {not: $question_word}}
    - path: word -mark-> whether
      where: {whether: {form: [whether, if]}, word: {deprel: ccomp}}

  question_mark:
    - where: {word: {form: {not: [., ",", "!"], regex: '[?？]'}}}

  # The question mark belongs to the last clause: "She lied, so why trust her?"
  asking:
    - path: word -punct-> mark
      unless: [word -parataxis|conj-> later -advmod|obj|nsubj-> asker]
      where: {mark: {is: question_mark}, asker: {form: $question_word}, later: {after: word}}
    - path: word <-parataxis- first -punct-> mark
      where: {mark: {is: question_mark, after: word}, first: {before: word}}
