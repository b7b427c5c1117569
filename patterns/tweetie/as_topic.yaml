include: [roles.yaml, understood.yaml]

sets:
  topic_preposition: [
    of, on, to, for, with, about, against, at, from, in, by, over, under, toward, towards, between,
    into, upon, regarding, re]
  # The second word of these is no topic: "in front of Okafor".
  idiom: [
    in front, on behalf, in regard, with regard, in respect, with respect, in spite, in case, in terms,
    on top, on hold, in addition, in lieu, on account, the likes]

links:
  # From a noun with a preposition to the noun that it completes. Only a few nouns are trusted to
  # take one from afar: "an attack by critics on Okafor".
  topic_of:
    - path: ["from <-nmod|obl- first -conj?-> to", from -case-> preposition, to -next-> preposition]
      unless: ["to <-conj?- label <-xcomp- verb -aux:pass-> be"]  # "was called a liar by Okafor"
    - path: from <-nmod- to
      unless: [from -case-> by]
      where: {to: {lemma: $relational_noun, before: from}, by: {form: [by, of, from]}}
    # "an abuse of power by Okafor"
    - path: [from <-nmod- to -nmod-> middle -next-> by <-case- from, middle -case-> of]
      where: {by: {form: by}, of: {form: of}, middle: {upos: NOUN}, to: {is: {not: inflected}}}
    - path: from -completes_noun-> to

classes:
  in_idiom:
    - path: word <-next- first
      where: {first: {opens: [$idiom, $verb_phrase]}}

  # "the Inauguration of Okafor", but not "Reyes in Ohio"
  common_noun:
    - where: {word: {upos: NOUN}}
    - where: {word: {upos: PROPN, is: [ordinary_word, determined]}}
    # "Ohio under Okafor"
    - path: word -next-> under
      where: {word: {upos: PROPN}, under: {form: under}}

patterns:
  - name: as_topic_noun
    description: A noun that a preposition joins to the target.
    relation: AS_TOPIC
    path: [target -fills-> topic -preposition-> preposition, topic -topic_of-> noun]
    unless:
      - topic -completes_verb-> verb
      - topic -for_to-> deed
    where:
      target: {is: {not: misattached}}
      preposition: {lemma: $topic_preposition}
      noun: {lemma: {not: [$quantity, kind, type, sort]}, is: {in: common_noun, not: [unworded, in_idiom]}}
    optional: [preposition -goes_on-> second]
    term: "{noun} {preposition.lemma} {second.lemma}"
    negation: [noun]
    mood: presupposed
    examples:
      - {text: The attacks on Rivera must stop., target: Rivera, expect: [AS_TOPIC(attack on)]}
      - {text: They expressed confidence in Rivera., target: Rivera, expect: [AS_TOPIC(confidence in)]}
      - {text: They sent a letter to Rivera's office., target: Rivera, expect: []}

  - name: as_topic_adjective
    description: An adjective that a preposition joins to the target.
    relation: AS_TOPIC
    path: [target -fills-> topic -preposition-> preposition, "topic <-obl|nmod- first -conj?-> adjective"]
    where:
      target: {is: {not: misattached}}
      preposition: {lemma: $topic_preposition}
      first: {upos: ADJ}
      adjective: {upos: ADJ, before: topic, lemma: {not: [$quantity, more, less, same]}, is: {not: [determined, in_idiom]}}
    optional: [preposition -goes_on-> second]
    term: "{adjective} {preposition.lemma} {second.lemma}"
    negation: [adjective]
    examples:
      - {text: We are so proud of Rivera., target: Rivera, expect: [AS_TOPIC(proud of)]}
      - {text: I am not happy with Rivera., target: Rivera, expect: [AS_TOPIC(not_happy with)]}
      - {text: Lee is taller than Rivera., target: Rivera, expect: []}
