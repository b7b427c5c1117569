description: What reviews say of a product's parts. The term is the opinion; `aspect` is the part.

sets:
  part: [battery, screen, display, camera, keyboard, speaker, price, service, delivery, quality]

patterns:
  - name: aspect_predicate
    relation: OPINION
    path: aspect <-nsubj- first -continues?-> opinion
    where: {aspect: {lemma: $part}, opinion: {upos: ADJ}}
    export: [aspect]
    examples:
      - {text: The screen is bright and sharp., expect: [OPINION(bright), OPINION(sharp)]}
      - {text: The battery is not good., expect: [OPINION(not_good)]}
      - {text: The weather is good., expect: []}

  - name: aspect_modifier
    relation: OPINION
    path: aspect -amod-> opinion
    where: {aspect: {lemma: $part}}
    kind: adj
    negation: [aspect, opinion]
    export: [aspect]
    examples:
      - {text: It has a great camera., expect: [OPINION(great)]}
      - {text: It was a great day., expect: []}
