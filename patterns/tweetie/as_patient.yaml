links:
  # From a noun with a preposition to its verb.
  oblique_of:
    - path: from <-obl:*|nmod- to
    # "with Biden and against Okafor"
    - path: from <-conj- first <-obl:*- to

classes:
  agent_marker:
    - path: word <-case- agent -oblique_of-> verb
      where: {word: {form: by}, verb: {is: passive_use}}

patterns:
  - name: as_patient_object
    description: Paper, AS_PATIENT 1, and indirect objects.
    relation: AS_PATIENT
    path: target <-obj|iobj- verb
    where: {verb: {is: action}}
    examples:
      - {text: They fired Rivera., target: Rivera, expect: [AS_PATIENT(fire)]}
      - {text: I don't trust Rivera., target: Rivera, expect: [AS_PATIENT(not_trust)]}
      - {text: They fired Rivera's driver., target: Rivera, expect: []}

  - name: as_patient_passive
    description: Paper, AS_PATIENT 2.
    relation: AS_PATIENT
    path: target <-nsubj:pass- verb
    where: {verb: {is: action}}
    examples:
      - {text: Rivera was arrested and charged., target: Rivera, expect: [AS_PATIENT(arrest), AS_PATIENT(charge)]}
      - {text: Rivera was running., target: Rivera, expect: []}

  - name: as_patient_oblique
    description: Paper, AS_PATIENT 3.
    relation: AS_PATIENT
    path: [target -fills-> noun -oblique_of-> verb, noun -case-> preposition]
    unless: [noun -case-> earlier]
    where:
      verb: {is: action}
      preposition: {upos: {not: PART}, is: {not: agent_marker}}
      earlier: {before: preposition}
    term: "{verb} {preposition}"
    negation: verb
    examples:
      - {text: I stand with Rivera., target: Rivera, expect: [AS_PATIENT(stand with)]}
      - {text: The letter was sent to Rivera., target: Rivera, expect: [AS_PATIENT(send to)]}
      - {text: The letter was sent by Rivera., target: Rivera, expect: []}

  - name: as_patient_thanks
    description: The person named after "thank you".
    relation: AS_PATIENT
    path: [target -fills-> addressee <-vocative- verb, verb -obj|iobj-> you]
    where: {verb: {lemma: thank}, you: {form: [you, u]}}
    examples:
      - {text: "Thank you, Rivera, for your service!", target: Rivera, expect: [AS_PATIENT(thank)]}
      - {text: "Rivera, thank the nurses!", target: Rivera, expect: []}
