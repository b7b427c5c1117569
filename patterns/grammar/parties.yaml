description: >
  From a verb to its other party, for the `argument` column. A row takes the first word that a link
  reaches, so the rules are in order of preference.
include: [words.yaml, wording.yaml, sharing.yaml]

sets:
  # The noun after these is a party to the action, and no time or place.
  prepositional_verb: [
    lie to, listen to, talk to, speak to, apologize to, apologise to, respond to, reply to, write to,
    cave to, bow to, surrender to, pander to, appeal to, talk with, speak with, meet with, work with,
    side with, stand with, agree with, disagree with, deal with, collude with, negotiate with,
    interfere with, mess with, care about, care for, fight for, pray for, look after, go after,
    come after, rely on, depend on, spy on, cheat on, prey on, call on, laugh at, yell at, steal from,
    hide from, believe in, invest in, count on, vote for, vote against, fight against, focus on]
  # A clause on one of these says when, where or how: "the day Okafor resigned".
  circumstance: [$time_noun, way, reason, place, chance, fact, idea, news, proof, evidence, sign, claim]

links:
  # From a verb to whom or what it is done to.
  done_to:
    - path: from -undergoer-> noun -party-> to
      examples:
        - {text: Rivera abandoned the farmers., expect: [abandoned -> farmers]}
        - {text: Rivera created thousands of jobs., expect: [created -> jobs]}
        - {text: Rivera waited two hours., expect: []}
        - {text: Here are the facts that Rivera needs to explain., expect: [explain -> facts]}

  # From a verb to who does it.
  done_by:
    - path: from -doer-> noun -party-> to
      examples:
        - {text: Critics want to fire Rivera., expect: [want -> Critics, fire -> Critics]}
        - {text: Rivera was fired., expect: []}

  undergoer:
    - path: from -obj-> to
      unless: [from -next-> to]
    - path: [from -obj-> to, from -next-> to]
      where: {from: {opens: {not: $verb_phrase}}}
    - path: from -nsubj:pass|iobj-> to
      unless: [from -nsubj-> subject]
    - path: from -iobj-> to
    - path: from -undergoer_elsewhere-> to
      where: {from: {is: {not: transitive}}}
    - path: from -phrase_object-> to

  # "took care of veterans"
  phrase_object:
    - path: [from -next-> second -next-> of <-case- to]
      where: {from: {opens: $verb_phrase}, of: {form: [of, to]}}

  undergoer_elsewhere:
    - path: from -next-> preposition <-case- to
      where: {from: {opens: $prepositional_verb}}
      examples:
        - {text: Rivera lied to voters., expect: [lied -> voters]}
        - {text: Rivera lied on Monday., expect: []}
    - path: [from -conj-> last -obj-> to, from -next-> and -next-> last]
      where: {from: {lemma: {not: $intransitive_verb}}}
    - path: from <-conj- first -obj-> to
      where: {to: {after: from}}
    - path: from <-conj- first -nsubj:pass-> to
      unless: [from -nsubj:*-> own]
      where: {from: {is: conjoined_passive}}
    # "the damage done by Okafor"
    - path: [from <-acl:*- to, from -obl:*-> agent -case-> by]
      where: {by: {form: by}, from: {is: passive_use}}
    - path: from -gap_for-> to
    # "the farmers whom Okafor betrayed and abandoned"
    - path: [from <-conj- first -next-> and -next-> from, first -gap_for-> to]
      where: {from: {lemma: {not: $intransitive_verb}}}

  # From the verb of a relative clause to the noun that is its object.
  gap_for:
    - path: [from <-acl:*- to, from -nsubj-> subject]
      unless:
        - from -xcomp-> other
        - from -advmod|obl|mark-> relative
        - from -obl|advmod-> stranded
        - subject -nmod:poss-> whose
      where:
        from: {is: {not: spelt_out}}
        to: {lemma: {not: $circumstance}}
        subject: {form: {not: $relative_pronoun}}
        relative: {form: [$question_word, which, whom]}
        stranded: {upos: ADP}
        whose: {form: whose}
      examples:
        - {text: We met the farmers Rivera abandoned., expect: [abandoned -> farmers]}
        - {text: That was the day Rivera resigned., expect: []}
        - {text: Reports that Rivera resigned are false., expect: []}

  doer:
    - path: from -nsubj-> to
      unless: [from -aux:pass-> be]
    - path: from -obl:*-> to -case-> by
      where: {by: {form: by}, from: {is: passive_use}}
    - path: from -conj- other -obl:*-> to -case-> by
      where: {by: {form: by}, to: {after: from}, from: {is: passive_use}, other: {is: passive_use}}
    - path: from -same_doer{1,3}-> clause -nsubj:*-> to
    - path: from -same_doer{0,2}-> clause -doer_above-> to

  # From an active verb with no subject to the verb whose subject it shares.
  same_doer:
    - path: from <-conj|xcomp|advcl- to
      unless: [from -nsubj:*|expl|aux:pass-> own, to -expl|csubj-> it]
      where: {from: {is: {not: [unshared, controlled]}}}

  doer_above:
    - path: from <-xcomp|advcl- verb -obj|iobj-> to
      where: {from: {is: {in: controlled, not: passive_use}}}
      examples:
        - {text: We urge voters to reject Rivera., expect: [reject -> voters]}
    - path: from <-acl- to
      unless: [from -nsubj:*|mark|aux:pass-> own]
      where: {from: {form: /ing$/}}
      examples:
        - {text: People supporting Rivera are wrong., expect: [supporting -> People]}

  party:
    - path: from -stands_for{0,3}-> to
      unless: [to -stands_for-> other]
      where: {to: {upos: $nominal, lemma: {not: [$time_noun, $question_word, which, whom]}, is: {not: link}}}

  stands_for:
    - path: from <-nsubj:*|obj- verb <-xcomp{0,2}- clause <-acl:relcl- to
      where: {from: {form: $relative_pronoun}}
    - path: from -nmod-> to -case-> of
      where: {from: {lemma: $quantity}, of: {form: of}}
    # "President Biden", where the title heads the name
    - path: from -past_title-> to
    # "radical cleric Okafor"
    - path: from -appos-> to -compound?-> first <-next- from
      where: {from: {upos: NOUN}, to: {upos: PROPN, initial: {not: $sigil}}}

classes:
  # A clause that gives a noun's content: "reports that Okafor resigned".
  spelt_out:
    - path: word -mark-> that
      where: {word: {deprel: acl}, that: {form: that}}

  unshared:
    - where: {word: {deprel: conj, is: [turns_to_reader, conjoined_passive]}}
    - where: {word: {deprel: {not: conj}, is: participle}}

  # Its doer is the object of the verb above: "urge voters to reject", "thank you for backing".
  controlled:
    - path: word <-xcomp- verb -obj|iobj-> object
      where: {object: {before: word}}
    - path: [word <-advcl- verb -obj|iobj-> object, word -mark-> for]
      where: {for: {form: [for, of, from, into]}}
