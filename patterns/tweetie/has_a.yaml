include: [roles.yaml]

links:
  owner_of:
    - path: from <-nmod:poss- to
    # Trees with no subtypes
    - path: [from <-nmod- to, from -case-> marker]
      where: {marker: {form: $apostrophe_s}, from: {before: to}}
    - path: from <-nmod- to
      where: {from: {form: [his, her, their, its, your], before: to}}
    - path: from -owns_jointly-> to
    # The same by word order, where the tree gives the name another part
    - path: from -word_after-> marker -next-> first <-amod|compound{0,3}- to
      where:
        marker: {form: $apostrophe_s, deprel: case}
        from: {deprel: {not: ["nmod:poss", conj]}}
        to: {deprel: {not: [compound, amod]}, after: marker}

  # "her friends and family", but not "her friends and the press"
  also_owned:
    - path: [from -conj-> to, from -next-> and]
      unless: [to -det|nmod:poss|case|nsubj:*|cop|nummod|obj-> own]
      where: {to: {upos: NOUN}, and: {upos: [CCONJ, PUNCT, SYM]}}

patterns:
  - name: has_a_possessive
    description: Paper, HAS_A 1.
    relation: HAS_A
    path: target -fills-> owner -owner_of-> first -also_owned?-> thing
    where: {target: {is: {not: before_is}}, thing: {upos: $noun}}
    negation: []
    mood: presupposed
    examples:
      - {text: Rivera's friends and family came., target: Rivera, expect: [HAS_A(friend), HAS_A(family)]}
      - {text: Rivera's a legend., target: Rivera, expect: []}
