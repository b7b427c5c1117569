links:
  fellow:
    - path: from -earlier_member{1,3}-> to
    - path: from -later_member{1,3}-> to
    - path: from -earlier_member-> first -later_member-> to
  # The title or noun that stands in the list for the name.
  named_by:
    - path: from <-flat:*- to
    - path: from <-appos- to
      where: {to: {upos: NOUN}}
  earlier_member:
    - path: from <-conj- to
      where: {from: {is: {not: predicate}}, to: {upos: $nominal}}
  later_member:
    - path: from -conj-> to
      where: {to: {upos: $nominal, is: {not: predicate}}}

patterns:
  - name: as_conjunct_list
    description: Paper, AS_CONJUNCT 1. Every other member of a list that the target is in.
    relation: AS_CONJUNCT
    path: target -named_by?-> member -fellow-> other
    where: {other: {upos: [NOUN, PROPN, PRON]}}
    negation: []
    mood: assertion
    examples:
      - {text: Rivera and Bill Gates spoke., target: Rivera, expect: [AS_CONJUNCT(bill gates)]}
      - {text: "Obama, Biden and Rivera came.", target: Rivera, expect: [AS_CONJUNCT(obama), AS_CONJUNCT(biden)]}
      - {text: Rivera spoke and the crowd cheered., target: Rivera, expect: []}
