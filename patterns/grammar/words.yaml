description: >
  Sets and classes that the rest of the grammar builds on. Lemma lists also hold inflected forms,
  for trees that come without lemmas.

sets:
  subject: ["nsubj:*", "csubj:*", expl]
  helper: ["aux:*", cop]
  noun: [NOUN, PROPN]
  nominal: [NOUN, PROPN, PRON, NUM, X]
  be: [be, am, is, are, was, were, been, being, "'s", "'re", "'m", s, r]
  relative_pronoun: [who, whom, that, which]
  honorific: [mr, mr., mrs, mrs., ms, ms., mx, mx., miss, mister, dr, dr., sir, dame, madam, madame,
              hon, hon., jr, jr., sr, sr.]

classes:
  # A link, a handle, a hashtag, an HTML entity, or a word with no letter.
  markup:
    - where: {word: {form: {regex: '^(?:[@#&]|https?:|www\.|url\d*$|httpurl$|\P{L}*$)'}}}

  action:
    - where: {word: {upos: VERB, lemma: {not: $be}}}

  predicate:
    - path: word -nsubj:*|csubj:*|expl|cop-> part

  passive:
    - path: word -aux:pass|nsubj:pass|csubj:pass|obl:agent-> part

  # "lie", but not "lies", "lied" or "lying". The ending decides where there is no lemma.
  base_form:
    - where:
        word: {is: {not: inflected}, form: {not: {regex: '(?:[^e]ed|[aeiouy].*ing|[^su]s)$'}}}

  participle:
    - where:
        word: {upos: VERB, is: {not: base_form}, form: {not: {regex: '(?:ing|in''|s)$'}}}

  # A passive clause, or a participle used alone: "a bill signed by", but not "has stood by".
  passive_use:
    - where: {word: {upos: VERB, is: passive}}
    - path: word
      unless: [word -nsubj|obj-> argument]
      where: {word: {is: participle, lemma: {not: [stand, stood, stop, stopped, stick, stuck]}}}
