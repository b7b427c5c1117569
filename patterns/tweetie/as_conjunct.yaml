include: [roles.yaml]

links:
  fellow:
    - path: from -earlier_member{1,3}-> to
    - path: from -later_member{1,3}-> to
    - path: from -earlier_member-> first -later_member-> to
    - path: from -joint_subject-> to
    # "@lena @Okafor and I"
    - path: [from -conj-> last -cc-> and, "from -earlier_handle{1,3}-> to"]
      where: {from: {initial: "@"}, to: {is: {in: own_handle, not: addressed}}}
    - path: from -owns_jointly-> thing -nmod:poss-> to
  earlier_member:
    - path: from <-conj- to
      where: {from: {is: {not: predicate}}, to: {upos: $nominal}}
    - path: from <-listed_name- to
  later_member:
    - path: from -conj-> to
      unless: [from -second_role-> to]
      where: {to: {upos: $nominal, is: {not: predicate}}}
    # "nurses, porters, cleaners", where the tree has appositions
    - path: [from -appos|list-> to, "from -appos|list|conj{1,2}-> third"]
      unless: [to -det|nmod:*|case-> own]
      where: {from: {upos: NOUN}, to: {upos: NOUN, is: inflected}, third: {upos: NOUN, is: inflected}}
    - path: from -listed_name-> to

  # "Okafor, Reyes, Lee", where the tree has appositions
  listed_name:
    - path: [from -appos-> to, from -appos|conj-> third]
      unless: [from -appos-> role]
      where:
        from: {upos: PROPN}
        to: {upos: PROPN}
        third: {upos: PROPN}
        role: {is: role_or_place}

  # Names with nothing between them are one person's, unless each is someone's own handle.
  adjoins:
    - path: from -word_before|word_after-> to
      where: {from: {is: {not: own_handle}}}
    - path: from -word_before|word_after-> to
      where: {to: {is: {not: own_handle}}}

  # "@lena @tom and Okafor", where the tree makes one name of the handles
  beside:
    - path: from -compound|flat|list|vocative-> to
      where: {from: {initial: $sigil}, to: {initial: $sigil, is: {not: addressed}}}

classes:
  # An office's handle may stand beside its holder's: "@POTUS @Okafor".
  own_handle:
    - where: {word: {initial: "@", form: {not: ["@potus", "@vp", "@flotus"]}}}

  role_or_place:
    - where: {word: {lemma: [$role_noun, $state, $state_code, $name_suffix]}}
    - where: {word: {is: determined}}

  # Commas alone also part a name from its description, and one clause from the next.
  in_list:
    - where: {word: {upos: PROPN}}
    - path: word <-conj?- first -conj?-> last -cc-> and
      where: {and: {form: {not: but}}}
    - path: word <-nsubj:*- verb -cc-> and
    # Three or more need no "and".
    - path: word -conj|appos|list- second -conj|appos|list- third
      where: {second: {upos: $noun}, third: {upos: $noun}, word: {is: {not: determined}}}
    - path: [word -conj|appos|list- second, word -conj|appos|list- third]
      where: {second: {upos: $noun}, third: {upos: $noun}, word: {is: {not: determined}}}

patterns:
  - name: as_conjunct_list
    description: Paper, AS_CONJUNCT 1. Every other member of a list that the target is in.
    relation: AS_CONJUNCT
    path: target -names?-> member -fellow-> head -beside?-> name -party-> other
    unless:
      - target -adjoins-> other
      - head -advmod-> not
      - member -advmod-> not
      - head -nmod:poss-> owner
    where:
      head: {is: in_list}
      not: {form: not}
      owner: {upos: PROPN, after: target}  # "Okafor and Biden's plan"
      other: {upos: [NOUN, PROPN, PRON], form: {not: [etc, etc., co, co., et, al, al.]}}
    negation: []
    mood: presupposed
    examples:
      - {text: Rivera and Bill Gates spoke., target: Rivera, expect: [AS_CONJUNCT(bill gates)]}
      - {text: "Obama, Biden and Rivera came.", target: Rivera, expect: [AS_CONJUNCT(obama), AS_CONJUNCT(biden)]}
      - {text: "Nurses, porters, cleaners will suffer.", target: nurses, expect: [AS_CONJUNCT(porter), AS_CONJUNCT(cleaner)]}
      - {text: Rivera spoke and the crowd cheered., target: Rivera, expect: []}
