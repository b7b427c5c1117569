include: [roles.yaml, understood.yaml, spoken_to.yaml]

links:
  # From a noun with a preposition to its verb.
  oblique_of:
    - path: from <-obl:*|nmod- to
      unless: [from -completes_noun-> noun]
      where: {to: {before: from}}
    # "to whom I wrote", but not "Under Okafor, prices rose"
    - path: from <-obl- to
      where: {from: {form: $relative_pronoun}}
    # "took it away from Okafor"
    - path: from <-obl- particle <-advmod- to
      where: {particle: {form: [away, back, along]}}
    - path: from <-phrase_object- to
    - path: from -completes_verb-> to
    # "with Biden and against Okafor"
    - path: from <-conj- first <-obl:*- to

  thanked_by:
    - path: from <-vocative|obl|nmod|obj|iobj- to
    - path: from <-appos|vocative|flat- you <-obj|iobj- to

classes:
  # "President-elect"
  suffix:
    - path: word <-touches- hyphen <-touches- stem
      where: {hyphen: {form: "-"}}

  mistagged_verb:
    - path: word -obj-> object
      where: {word: {upos: $noun}}

  # "thank you", "thanks"
  thanks:
    - path: word -next-> you
      where: {word: {lemma: thank}, you: {form: [you, u]}}
    - where: {word: {form: $thanks_word, is: {not: thanks_to}}}

  # "thanks to Okafor" gives a cause, unless it goes on to say what for.
  thanks_to:
    - path: word -next-> to
      unless: ["word -obl|nmod|acl|advcl{1,2}-> reason -case|mark-> for"]
      where: {to: {form: to}, for: {form: for}}

  # The "you" of "@Okafor thank you", whose row the handle gives.
  thanked_by_name:
    - path: word <-next- thank <-next- handle
      where: {word: {form: [you, u]}, thank: {form: thank}, handle: {is: addressed}}

  agent_marker:
    - path: word <-case- agent <-obl:*|nmod|conj- verb
      where: {word: {form: by}, verb: {is: passive_use}}
    # "did it by herself", "a song by Okafor"
    - path: word <-case- agent <-obl- verb -obj-> object
      where: {word: {form: by}}
    - path: word <-case- self
      where: {word: {form: by}, self: {form: $reflexive}}

patterns:
  - name: as_patient_object
    description: Paper, AS_PATIENT 1, and indirect objects.
    relation: AS_PATIENT
    path: target <-obj|iobj- verb
    where:
      verb: {form: {not: $short_title}, lemma: {not: become}, is: {in: action, not: helping}}
      target: {is: {not: [misattached, thanked_by_name]}}
    negation: [verb, target]
    argument: done_by
    examples:
      - {text: They fired Rivera., target: Rivera, expect: [AS_PATIENT(fire)]}
      - {text: I don't trust Rivera., target: Rivera, expect: [AS_PATIENT(not_trust)]}
      - {text: They fired Rivera's driver., target: Rivera, expect: []}

  - name: as_patient_passive
    description: Paper, AS_PATIENT 2.
    relation: AS_PATIENT
    path: target <-nsubj:pass- verb
    where: {verb: {is: {in: action, not: [stative, helping, perfect]}}, target: {is: {not: misattached}}}
    negation: [verb, target]
    argument: done_by
    examples:
      - {text: Rivera was arrested and charged., target: Rivera, expect: [AS_PATIENT(arrest), AS_PATIENT(charge)]}
      - {text: Rivera was running., target: Rivera, expect: []}

  - name: as_patient_understood
    description: What is about to be done to the target, or is got done.
    relation: AS_PATIENT
    path: target -understood-> verb
    where: {verb: {is: {in: undergone, not: stative}, upos: VERB}}
    negation: [verb, target]
    argument: done_by
    examples:
      - {text: They will get Rivera fired., target: Rivera, expect: [AS_PATIENT(fire)]}
      - {text: Rivera needs to be held accountable., target: Rivera, expect: [AS_PATIENT(hold accountable)]}
      - {text: Rivera needs to resign., target: Rivera, expect: []}

  - name: as_patient_oblique
    description: Paper, AS_PATIENT 3.
    relation: AS_PATIENT
    path: [target -fills-> noun -preposition-> preposition, noun -oblique_of-> verb]
    where:
      target: {is: {not: misattached}}
      verb: {is: {in: action, not: stative}, lemma: {not: thank}}
      preposition: {is: {not: agent_marker}}
    optional: [preposition -goes_on-> second]
    term: "{verb} {preposition.lemma} {second.lemma}"
    negation: [verb, target]
    argument: done_by
    examples:
      - {text: I stand with Rivera., target: Rivera, expect: [AS_PATIENT(stand with)]}
      - {text: The letter was sent to Rivera., target: Rivera, expect: [AS_PATIENT(send to)]}
      - {text: The letter was sent by Rivera., target: Rivera, expect: []}

  - name: as_patient_thanks
    description: The person named after "thank you".
    relation: AS_PATIENT
    path: target -fills-> addressee -thanked_by-> verb
    unless: [addressee -case-> preposition]
    where:
      verb: {form: [thank, $thanks_word], before: addressee, is: thanks}
      target: {is: {not: [misattached, thanked_by_name]}}
      preposition: {form: {not: to}}
    term: thank
    kind: verb
    argument: done_by
    examples:
      - {text: "Thank you, Rivera, for your service!", target: Rivera, expect: [AS_PATIENT(thank)]}
      - {text: "Rivera, thank the nurses!", target: Rivera, expect: []}

  - name: as_patient_thanks_reply
    description: Whom a reply that opens with thanks is sent to.
    relation: AS_PATIENT
    path: target -word_after-> verb
    unless: [verb -obj-> other]
    where:
      verb: {form: [thank, $thanks_word], is: thanks}
      target: {is: addressed}
      other: {form: {not: [you, u]}}
    term: thank
    kind: verb
    mood: presupposed
    examples:
      - {text: "@Rivera thanks for the help", target: Rivera, expect: [AS_PATIENT(thank)]}
      - {text: Rivera thanks the nurses., target: Rivera, expect: []}

  - name: as_patient_thanks_reply_later
    description: The same, where the thanks come later in the reply.
    relation: AS_PATIENT
    path: target -thanked_in-> thanks
    term: thank
    kind: verb
    negation: [thanks]
    mood: presupposed
    examples:
      - {text: "@Rivera Found it. Thanks!", target: Rivera, expect: [AS_PATIENT(thank)]}
      - {text: "@Rivera Found it. Thanks to the driver!", target: Rivera, expect: []}

  - name: as_patient_described
    description: What is done to the person whom the target is said to be.
    relation: AS_PATIENT
    path: target -said_to_be-> noun <-gap_for- verb
    where: {verb: {is: {in: action, not: [helping, transitive, passive]}}}
    argument: done_by
    examples:
      - {text: Rivera is the leader we need., target: Rivera, expect: [AS_PATIENT(need)]}
      - {text: Rivera is the reason we left., target: Rivera, expect: []}

  - name: as_patient_word_order
    description: A name straight after a verb that has no other object, as handles often are.
    relation: AS_PATIENT
    path: target -word_before-> end <-compound:prt?- verb
    unless: [verb -obj|ccomp|xcomp|aux:pass-> other, target -case-> preposition]
    where:
      target: {deprel: [obj, vocative, discourse, obl, list, xcomp, advmod, "compound:prt"], upos: {not: PRON}, is: {not: misattached}}
      verb: {is: action, lemma: {not: [$intransitive_verb, $short_title, become]}, deprel: {not: amod}}
    argument: done_by
    examples:
      - {text: Proud to endorse @Rivera today 🇺🇸, target: Rivera, expect: [AS_PATIENT(endorse)]}
      - {text: "Please resign, Rivera.", target: Rivera, expect: []}

  - name: as_patient_slogan
    description: A slogan such as "Fire Rivera", whose verb a parser may take for a title.
    relation: AS_PATIENT
    path: target -word_before-> verb
    optional: [target -word_after-> particle]
    unless: [target -word_after-> rest]
    where:
      verb: {form: $slogan_verb, is: {in: [opening, mistagged_verb], not: suffix}}
      target: {upos: {not: PRON}}
      particle: {form: [out, up, down, off]}
      rest: {upos: [NOUN, PROPN, VERB, AUX, PART], form: {not: [today, tomorrow, tonight, now, asap, "/^[#@]|^http/"]}}
    term: "{verb.form} {particle}"
    kind: verb
    mood: command
    argument: done_by
    examples:
      - {text: FIRE RIVERA NOW, target: Rivera, expect: [AS_PATIENT(fire)]}
      - {text: Fire Rivera's driver!, target: Rivera, expect: []}
