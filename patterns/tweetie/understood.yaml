description: >
  The predicates whose subject is understood to be the target: "keeps lying", "thank Okafor for
  helping", "get Okafor fired". The relations then sort them into active, passive and describing.
include: [roles.yaml, spoken_to.yaml]

sets:
  # The subject of "keeps lying" does lie; the subject of "wants to win" may not win.
  aspect_verb: [
    keep, keeps, kept, continue, continues, continued, start, starts, started, begin, begins, began,
    manage, manages, managed, need, needs, choose, chose, help, dare, tend, happen, seem, appear, end,
    deserve, get, decide, proceed, able, right, wrong, quick, slow, busy, $helping_verb, $declining]
  helping_verb: [
    go, going, gon, gonna, have, has, had, got, used, about, set, bound, supposed, poised, likely,
    due, slated, scheduled]
  said: [said, alleged, rumored, rumoured, reported, believed, thought, expected]
  # A "decision to" or a "record of" tells what someone did. A plan or a promise may come to nothing.
  deed_noun: [decision, move, act, record, history, habit, practice, role, $refusal]
  # Their object does the next verb: "made Okafor pay", "saw Okafor arrested".
  causing_verb: [let, make, help, force, allow, watch, see, hear, catch, get, have, keep, find]
  # Participles that have no subject: "judging from the polls".
  absolute: [
    judging, considering, including, according, following, regarding, concerning, depending, assuming,
    starting, beginning, resulting, looking, going, moving, barring, excluding, pending,
    happening, breaking, marking, meaning, given, based, compared, combined, coupled, granted, put, taken]

links:
  understood:
    - path: from -controls-> first -passes_subject{0,3}-> to

  # From a mention to the first of its understood predicates.
  controls:
    - path: from -fills-> subject -subject_of-> verb -hands_on-> to
      where: {from: {is: {not: misattached}}}
    - path: from -fills-> party <-obj|iobj|obl|nmod|nsubj:pass- verb -advcl|acl|obl-> to -mark-> for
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
    # "Thank you, Okafor, for helping"
    - path: from -fills-> name <-vocative- thank -advcl|acl|obl-> to -mark-> for
      unless: [to -nsubj:*-> own]
      where:
        thank: {lemma: [thank, $thanks_word, congratulation, congratulations, congrats, kudos]}
        for: {form: [for, on], after: name}
        to: {is: gerund}
    # The same, where the tree hangs the clause from the name
    - path: from -acl|advcl-> to -mark-> for
      unless: [to -nsubj:*-> own]
      where: {for: {form: [for, of]}, to: {is: gerund, after: from}}
    - path: from -fills-> object <-obj|iobj|nsubj:pass- verb -xcomp|ccomp-> to
      unless: [to -nsubj:*-> own]
      where: {verb: {lemma: $causing_verb}, to: {upos: VERB, after: object}, from: {is: {not: misattached}}}
      examples:
        - {text: They will get Rivera fired., target: Rivera, expect: [Rivera -> fired]}
        - {text: They asked Rivera to resign., target: Rivera, expect: []}
    - path: from -word_after-> to
      where: {to: {upos: VERB, is: got_done}}
    # "Okafor to skip the debate", in a headline
    - path: [from -word_after-> mark <-mark- to, "from <-appos|flat|parataxis|list{0,2}- top"]
      unless: [top -det|case-> part]
      where:
        from: {is: {not: addressed}}
        top: {deprel: root, upos: {not: VERB}, is: {not: predicate}}
        mark: {form: to}
        to: {upos: VERB}
      examples:
        - {text: Rivera to visit the coast, target: Rivera, expect: [Rivera -> visit]}
        - {text: A letter for Rivera to sign, target: Rivera, expect: []}
    - path: [from -word_after-> mark <-mark- to, from -acl-> to]
      where: {from: {deprel: parataxis}, mark: {form: to}}
      examples:
        - {text: "BREAKING: Rivera to visit the coast", target: Rivera, expect: [Rivera -> visit]}
    - path: from -for_to-> to
    - path: from -fills-> owner -deed_named-> noun -acl-> to -mark-> mark
      unless: [to -nsubj:*-> own]
      where: {mark: {form: [to, of, in]}}
      examples:
        - {text: We oppose Rivera's decision to close the pool., target: Rivera, expect: [Rivera -> close]}
        - {text: We oppose Rivera's plan to close the pool., target: Rivera, expect: []}
    - path: from -said_to_be-> noun -does-> to
      examples:
        - {text: Rivera is a mayor who listens., target: Rivera, expect: [Rivera -> listens]}
        - {text: Rivera is the one spreading lies., target: Rivera, expect: [Rivera -> spreading]}
        - {text: Rivera is not a mayor who listens., target: Rivera, expect: []}
    # "@Okafor Found it. Thanks for helping!"
    - path: from -thanked_in-> thanks -acl|advcl-> to -mark-> for
      where: {for: {form: for}, to: {is: gerund}}

  # "a chance for Okafor to explain"
  for_to:
    - path: [from -case-> for, from -word_after-> mark <-mark- to]
      unless: [to -nsubj:*-> own]
      where: {for: {form: for}, mark: {form: to}, from: {deprel: nmod}}

  # "Okafor's refusal", "the move by Okafor"
  deed_named:
    - path: from <-nmod:poss- to
      where: {to: {lemma: $deed_noun}}
    - path: [from <-nmod- to, from -case-> by]
      where: {to: {lemma: $deed_noun}, by: {form: [by, of]}}
    - path: from <-nsubj- have -obj-> to
      where: {have: {lemma: have, is: {not: denied}}, to: {lemma: [record, history, habit]}}

  # To the noun of "Okafor is a mayor" or "Okafor is remembered as a mayor".
  said_to_be:
    - path: from -fills-> subject <-nsubj- to -cop-> be
      unless: [to -case-> preposition]
      where:
        from: {is: {not: misattached}}
        to: {upos: [NOUN, PRON], after: from, form: {not: $question_word}, is: {not: denied}}
    - path: [from -fills-> subject <-nsubj:pass- verb -obl-> to -case-> as]
      where: {as: {form: as}, verb: {is: {not: denied}}}
    # "Okafor, the mayor who ..."
    - path: from -appos-> to -det-> article
      where: {to: {upos: NOUN, after: from}, from: {deprel: {not: [vocative, obj, iobj]}}}
    # "her legacy as a mayor"
    - path: from <-nmod:poss- noun -nmod-> to -case-> as
      where: {as: {form: as}, to: {lemma: $role_noun}}

  # From a noun for someone to the clause that says what they do.
  does:
    - path: from -acl:relcl-> to -nsubj|nsubj:pass-> who
      where: {who: {form: [who, that]}}
    - path: from -acl-> to
      unless: [to -nsubj:*|mark-> own]
      where: {from: {lemma: [one, $role_noun]}, to: {upos: VERB, is: gerund}}
    # "the first woman to win"
    - path: [from -acl-> to -mark-> mark, from -amod-> first]
      where: {mark: {form: to}, first: {form: [first, second, third, youngest, oldest, '/^\d+(?:st|nd|rd|th)$/']}}

  subject_of:
    - path: from <-nsubj|nsubj:pass- to
    - path: from -shared_nsubj-> to

  # From an understood predicate to another with the same subject.
  passes_subject:
    - path: from -continues-> to
    - path: from -aspect_of-> to
    - path: from -accompanied_by-> to
      where: {from: {is: {not: undergone}}}

  aspect_of:
    - path: from -xcomp-> to
      unless: [from -obj|iobj-> object, to -nsubj:*-> own, [from -advmod-> too, to -mark-> mark]]
      where: {from: {is: aspect}, to: {is: verbal}, too: {form: too}}  # "too slow to help"

  # From a verb whose subject is stated to a predicate that takes the same one.
  hands_on:
    - path: from -aspect_of-> to
    # "deserves credit for saving"
    - path: from -obj-> credit -acl-> to -mark-> for
      where: {credit: {lemma: [credit, blame, praise, responsibility]}, for: {form: for}}
    - path: from -accompanied_by-> to
    # "plans to cut routes, stranding riders"
    - path: from -xcomp-> infinitive -conj|advcl-> to <-next- comma
      unless: [from -obj|iobj|obl-> other, to -nsubj:*|mark-> own]
      where: {comma: {form: ","}, infinitive: {is: base_form}, to: {upos: VERB, is: gerund}}

  # To an adverbial clause with the same subject.
  accompanied_by:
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

  # "speaking of which" and "frankly speaking", but not "speaking in Ohio"
  signpost:
    - unless: [word -next-> place]
      where: {word: {form: speaking}, place: {upos: ADP, form: {not: of}}}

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
      unless: [word -mark-> own, verb -aux:pass-> be]
      where: {word: {is: {in: gerund, not: signpost}}}
    # "apologized for lying", "is guilty of lying"
    - path: [word -mark-> for, word <-advcl|obl- verb]
      unless: [verb -obj|iobj|obl-> other]
      where:
        for: {form: [for, of, to, in]}
        word: {is: gerund}
        verb: {lemma: [apologize, apologise, admit, confess, succeed, guilty, responsible, famous, known, notorious, right, wrong, ashamed, sorry, persist]}
    # "joined us in calling"
    - path: [word -mark-> in, word <-advcl- verb]
      where: {in: {form: in}, word: {is: gerund}, verb: {lemma: [join, lead]}}
    # A purpose, where no one else could be meant to carry it out
    - path: [word -mark-> to, word <-advcl- verb]
      unless: [verb -obj|iobj|aux:pass|cop-> part, word -aux:pass-> be]
      where:
        to: {form: to}
        verb: {lemma: {not: [$declining, $intending, call, urge, appeal, plead, ask, wait, push, rely, count]}}
        word: {upos: VERB, after: verb, is: base_form}
      examples:
        - {text: Rivera flew to Ohio to meet the nurses., expect: [meet]}
        - {text: Rivera hired a lawyer to fight the case., expect: []}
    # "used her post to help"
    - path: [word -mark-> to, word <-advcl|xcomp- verb]
      where: {to: {form: to}, verb: {lemma: use, is: transitive}}
    # "Accused of fraud, Okafor resigned"
    - path: [word <-advcl- verb -nsubj:*-> subject, word -obl:*-> detail]
      unless: [word -mark|aux:*|obj-> own]
      where: {word: {before: subject, is: participle, form: {not: $absolute}}}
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
