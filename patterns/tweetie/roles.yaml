description: >
  Checks of the tree against the words around a mention, which the five relations share. Parsers
  stumble on names that they have never seen, and on posts without capitals or punctuation.

sets:
  # Verbs that are also nouns, or that a parser may take for a first name: "Fire Okafor".
  demand: [
    fire, arrest, impeach, jail, prosecute, indict, recall, dump, defund, remove, support, protect,
    free, save, stop, elect, re-elect, reelect, investigate, ban, sack, trust, censure, convict, expel,
    deport, sue, pardon, boycott, cancel, expose, subpoena, imprison, oust, defeat, resist, blame,
    release, replace, retire, suspend, punish, charge, ignore, block, help, thank, love, hate, respect]

classes:
  # "Okafor's a hero": this 's is a verb.
  before_is:
    - path: word -word_after-> s -next-> opener
      where:
        s: {form: ["'s", s]}
        opener: {form: [a, an, the, not, never, no, so, such, been, gonna, gon]}
    # "Okafor's lying", "Okafor's wrong"
    - path: [word -word_after-> s -next-> opener <-advmod?- predicate, word <-nsubj:*|nmod:poss- predicate]
      where:
        s: {form: ["'s", s]}
        predicate: {upos: [ADJ, VERB], deprel: [root, ccomp, parataxis], form: {not: [own, /st$/]}}

  # "Okafor's plan": the plan is the subject or object, whatever the tree says.
  possessor:
    - path: word -word_after-> s
      where: {s: {form: $apostrophe_s, deprel: case}, word: {is: {not: before_is}}}

  # The first word of a sentence, or the first after an interjection, a handle or a mark.
  opening:
    - unless: [word -word_before-> earlier]
      where: {earlier: {upos: {not: [INTJ, PUNCT, SYM, X]}, form: {not: /^@/}}}

  # A handle among those that open a reply.
  addressed:
    - unless: [word -word_before-> earlier]
      where: {word: {form: /^@/}, earlier: {form: {not: [/^@/, rt]}}}

  # A word that the tree gives no part in its clause.
  loose:
    - where: {word: {deprel: [vocative, discourse, dep, list], is: {not: [addressed, possessor]}}}
