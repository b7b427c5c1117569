include: [roles.yaml]

links:
  modified:
    - path: from -qualifies-> first <-compound{0,3}- to
      where:
        from: {upos: {not: PRON}, is: {not: addressed}}
        to: {upos: $noun, lemma: {not: one}, deprel: {not: compound}, after: from, is: {not: [unworded, surname, time_span]}}

  qualifies:
    - path: from <-compound|amod- to
      unless:
        - from -conj-> other -next-> to  # "Okafor and Steve Jobs"
        - from -office-> to
        - from -dubbed-> to
      where: {other: {form: $first_name}}
    # "the Biden and Okafor campaigns"
    - path: from <-conj- first <-compound- to
    - path: from -run_on-> to
      where: {from: {deprel: {not: compound}, is: attributive}}

  # To the last of the nouns that follow a name, whatever the tree makes of them.
  run_on:
    - path: from -word_after-> first -next_noun{0,3}-> to
      unless: [to -next_noun-> other]

  next_noun:
    - path: from -next-> to
      where: {to: {upos: $noun, form: {not: $time_noun}, is: {not: unworded}}}

classes:
  surname:
    - where: {word: {upos: PROPN, form: [$first_name, $name_suffix], is: {not: ordinary_word}}}
    - path: word -flat-> rest
      where: {word: {upos: PROPN, is: {not: ordinary_word}}}
    - where: {word: {upos: PROPN, is: before_name}}

  # Capitals make "Bus Crisis" look like a name, of which only the head is wanted.
  capitalized_noun:
    - unless: [word <-next- first]
      where: {word: {upos: PROPN, is: {not: [worded_hashtag, abbreviation]}}, first: {opens: $fixed_phrase}}

patterns:
  - name: modifies_noun
    description: The noun that the target's name stands before.
    relation: MODIFIES
    path: target -modified-> noun
    where: {noun: {is: {not: capitalized_noun}}}
    kind: noun
    negation: []
    mood: presupposed
    examples:
      - {text: The Rivera administration raised fees., target: Rivera, expect: [MODIFIES(administration)]}
      - {text: We watched a Rivera campaign ad., target: Rivera, expect: [MODIFIES(ad)]}
      - {text: We oppose Rivera nominee Ana Reyes., target: Rivera, expect: [MODIFIES(nominee)]}
      - {text: They gave Rivera money., target: Rivera, expect: []}

  - name: modifies_name
    description: The same, where the noun has a capital.
    relation: MODIFIES
    path: target -modified-> noun
    where: {noun: {is: capitalized_noun}}
    term: "{noun.lemma}"
    kind: noun
    negation: []
    mood: presupposed
    examples:
      - {text: She runs the Rivera Family Foundation., target: Rivera, expect: [MODIFIES(foundation)]}
      - {text: I met Rivera Tuesday., target: Rivera, expect: []}
