description: >
  The predicates whose subject is understood to be the target: "keeps lying", "thank Okafor for
  helping", "get Okafor fired". The relations then sort them into active, passive and describing.
include: [roles.yaml]

sets:
  # The subject of "keeps lying" does lie; the subject of "wants to win" may not win.
  aspect_verb: [
    keep, keeps, kept, continue, continues, continued, start, starts, started, begin, begins, began,
    manage, manages, managed, need, needs, choose, chose, help, dare, tend, happen, seem, appear, end,
    deserve, $helping_verb, $declining]
  helping_verb: [
    go, going, gon, gonna, have, has, had, got, used, about, set, bound, supposed, poised, likely]
  said: [said, alleged, rumored, rumoured, reported, believed, thought]
  # Their object does the next verb: "made Okafor pay", "saw Okafor arrested".
  causing_verb: [let, make, help, force, allow, watch, see, hear, catch, get, have, keep, find]
  # Participles that have no subject: "judging from the polls".
  absolute: [
    judging, considering, including, according, following, regarding, concerning, depending, assuming,
    starting, beginning, resulting, looking, speaking, going, moving, barring, excluding, pending,
    happening, breaking, marking, meaning]

links:
  understood:
    - path: from -controls-> first -passes_subject{0,3}-> to

  controls:
    - path: from -fills-> subject -subject_of-> verb -hands_on-> to
      where: {from: {is: {not: misattached}}}
    - path: from -fills-> party <-obj|iobj|obl|nmod|vocative|nsubj:pass- verb -advcl|acl|obl-> to -mark-> for
      unless: [to -nsubj:*-> own]
      where:
        for: {form: [for, of, from, into, on, with], after: party}
        party: {is: {not: misattached}}
        to: {is: gerund}
        verb: {lemma: {not: [pay, wait, ask, need, use, rely, count, depend, work, agree, learn, talk, speak]}}
      examples:
        - {text: We thank Rivera for protecting us., target: Rivera, expect: [Rivera -> protecting]}
        - {text: They attack Rivera for being honest., target: Rivera, expect: [Rivera -> honest]}
        - {text: They hurt Rivera by lying., target: Rivera, expect: []}
    # The same, where the tree hangs the clause from the name
    - path: from -acl|advcl-> to -mark-> for
      unless: [to -nsubj:*-> own]
      where: {for: {form: [for, of]}, to: {is: gerund, after: from}}
    - path: from -fills-> object <-obj|iobj|nsubj:pass- verb -xcomp-> to
      unless: [to -nsubj:*-> own]
      where: {verb: {lemma: $causing_verb}, to: {upos: VERB, after: object}, from: {is: {not: misattached}}}
      examples:
        - {text: They will get Rivera fired., target: Rivera, expect: [Rivera -> fired]}
        - {text: They asked Rivera to resign., target: Rivera, expect: []}
    - path: from -word_after-> to
      where: {to: {upos: VERB, is: got_done}}
    # "Okafor to skip the debate", in a headline
    - path: from -word_after-> mark <-mark- to
      unless: [from -det|case-> part]
      where: {from: {deprel: root, is: {not: [predicate, addressed]}}, mark: {form: to}, to: {upos: VERB}}

  subject_of:
    - path: from <-nsubj|nsubj:pass- to
    - path: from -shared_nsubj-> to

  passes_subject:
    - path: from -continues-> to
    - path: from -aspect_of-> to

  aspect_of:
    - path: from -xcomp-> to
      unless: [from -obj|iobj-> object, to -nsubj:*-> own]
      where: {from: {is: aspect}, to: {is: verbal}}

  hands_on:
    - path: from -aspect_of-> to
    # "deserves credit for saving"
    - path: from -obj-> credit -acl-> to -mark-> for
      where: {credit: {lemma: [credit, blame, praise, responsibility]}, for: {form: for}}
    - path: from -advcl|obl-> to
      unless: [to -nsubj:*|expl-> own]
      where: {to: {upos: {not: [PROPN, PRON]}, is: subjects_own}}
      examples:
        - {text: Rivera won by telling lies., expect: [won -> telling]}
        - {text: "Rivera will win, judging from the polls.", expect: []}

classes:
  aspect:
    - where: {word: {lemma: $aspect_verb}}
    - where: {word: {form: $helping_verb}}
    - where: {word: {form: $said, is: passive}}
    - where: {word: {lemma: [stop, quit], is: denied}}  # "won't stop lying"

  verbal:
    - where: {word: {upos: VERB}}
    - path: word -cop-> be

  gerund:
    - where: {word: {upos: {not: $noun}, form: {in: "/in[g']$/", not: $absolute}}}
    - path: word -cop|aux:*-> being
      where: {being: {form: [being, having, getting]}}

  # An adverbial clause that shares the subject of the verb above it.
  subjects_own:
    - path: word -mark-> by
      where:
        by: {form: [by, after, before, while, without, despite, when, since, instead, rather]}
        word: {is: gerund}
    - path: word <-advcl- verb
      unless: [word -mark-> own, verb -aux:pass|cop-> be]
      where: {word: {is: gerund}}
    # "apologized for lying", "is guilty of lying"
    - path: [word -mark-> for, word <-advcl|obl- verb]
      unless: [verb -obj|iobj|obl-> other]
      where:
        for: {form: [for, of, to, in]}
        word: {is: gerund}
        verb: {lemma: [apologize, apologise, admit, confess, succeed, guilty, responsible, famous, known, notorious, right, wrong, ashamed, sorry]}
    # "if elected"
    - path: word -mark-> if
      where:
        if: {form: [if, when, once, until, after]}
        word: {is: participle, lemma: {not: [need, require, compare]}}

  # "want Okafor fired", wherever the tree puts the name
  got_done:
    - path: word <-xcomp|ccomp|advcl|acl- governor <-obj?- verb
      unless: [word -obj|ccomp|aux:*|mark|obl:agent-> own]
      where: {verb: {lemma: [want, need, get, have], before: word}, word: {is: participle}}

  # "is going to" and "has to" say nothing without the next verb, and "got caught" is a passive.
  helping:
    - path: [word -next-> to <-mark- verb, word -xcomp-> verb]
      where: {word: {form: [$helping_verb, $said]}}
    - path: word -xcomp-> verb
      where: {word: {lemma: [get, got, have, need]}, verb: {is: participle}}
