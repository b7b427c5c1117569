include: [descriptions.yaml]

patterns:
  - name: is_a_predicate_noun
    description: Paper, IS_A 1. A noun and the target as subject and predicate, either way round.
    relation: IS_A
    path: target -equated-> noun
    where: {noun: {is: describing_noun}}
    kind: noun
    negation: [noun, target]
    examples:
      - {text: Rivera is a hero., target: Rivera, expect: [IS_A(hero)]}
      - {text: The problem is Rivera., target: Rivera, expect: [IS_A(problem)]}
      - {text: "Rivera is a #legend", target: Rivera, expect: [IS_A(legend)]}
      - {text: Rivera is a laughing stock., target: Rivera, expect: [IS_A(laughing stock)]}
      - {text: Rivera is in trouble., target: Rivera, expect: []}

  - name: is_a_predicate_adjective
    description: Paper, IS_A 2.
    relation: IS_A
    path: target -predicated-> predicate -instance_of?-> adjective
    where: {adjective: {form: {not: elect}, is: describing_adjective}}
    kind: adj
    negation: [adjective, target]
    examples:
      - {text: Rivera is smart and honest., target: Rivera, expect: [IS_A(smart), IS_A(honest)]}
      - {text: Rivera is nothing but honest., target: Rivera, expect: [IS_A(honest)]}
      - {text: Rivera's plan is smart., target: Rivera, expect: []}

  - name: is_a_apposition
    description: Paper, IS_A 3.
    relation: IS_A
    path: target -apposed-> noun
    where: {noun: {is: describing_noun}}
    kind: noun
    mood: presupposed
    examples:
      - {text: "Rivera, a nurse, spoke first.", target: Rivera, expect: [IS_A(nurse)]}
      - {text: Rivera and a nurse spoke first., target: Rivera, expect: []}

  - name: is_a_title
    description: Paper, IS_A 4, with titles attached by compound, nmod:desc or flat.
    relation: IS_A
    path: target -titled-> title
    where: {title: {is: describing_noun}}
    kind: noun
    negation: []
    mood: presupposed
    examples:
      - {text: Senator Rivera voted., target: Rivera, expect: [IS_A(senator)]}
      - {text: Gov. Rivera voted., target: Rivera, expect: [IS_A(governor)]}
      - {text: Alderman Okafor voted., target: Okafor, expect: [IS_A(alderman)]}
      - {text: The gate staff left., target: staff, expect: []}
      - {text: Dr. Rivera voted., target: Rivera, expect: []}

  - name: is_a_modifier
    description: Paper, IS_A 5, and an adjective on a title.
    relation: IS_A
    path: target -titled?-> noun -modifier-> adjective
    where:
      target: {deprel: {not: compound}, is: {not: attributive}}
      adjective: {form: {not: [clear, obvious, first, best]}}  # "it's clear Okafor lied"
    kind: adj
    mood: presupposed
    examples:
      - {text: We all love the brilliant Rivera., target: Rivera, expect: [IS_A(brilliant)]}
      - {text: We all love the brilliant book by Rivera., target: Rivera, expect: []}

  - name: is_a_predicate_modifier
    description: Paper, IS_A 6. The adjective is negated with its noun.
    relation: IS_A
    path: target -equated-> noun -modifier-> adjective
    where: {noun: {is: describing_noun}}
    kind: adj
    negation: [noun, adjective, target]
    examples:
      - {text: Rivera is a famous scientist., target: Rivera, expect: [IS_A(famous)]}
      - {text: Rivera is not a good leader., target: Rivera, expect: [IS_A(not_good)]}
      - {text: Rivera met a famous scientist., target: Rivera, expect: []}

  - name: is_a_apposition_modifier
    description: Paper, IS_A 7.
    relation: IS_A
    path: target -apposed-> noun -modifier-> adjective
    where: {noun: {is: describing_noun}}
    kind: adj
    negation: [noun, adjective]
    mood: presupposed
    examples:
      - {text: "Rivera, a brave nurse, spoke first.", target: Rivera, expect: [IS_A(brave)]}
      - {text: Rivera thanked a brave nurse., target: Rivera, expect: []}

  - name: is_a_epithet
    description: The insult in "this clown", which stands for the target as a pronoun does.
    relation: IS_A
    path: target
    where: {target: {form: $insult, upos: NOUN, is: pointed_at}}
    term: "{target.lemma}"
    negation: []
    mood: presupposed
    examples:
      - {text: Okafor lied. This clown raised taxes., target: Okafor, pronouns: she, expect: [IS_A(clown)]}
      - {text: Okafor lied. This woman raised taxes., target: Okafor, pronouns: she, expect: []}
      - {text: The clown raised taxes., target: clown, expect: []}
