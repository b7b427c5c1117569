description: Every subject-verb-object triple. No target is needed.

patterns:
  - name: triple
    relation: SVO
    path: [verb -nsubj-> subject, verb -obj-> object]
    where: {verb: {upos: VERB}}
    term: "{verb}"
    export: [subject, object]
    examples:
      - {text: The council approved the budget., expect: [SVO(approve)]}
      - {text: The council did not approve the budget., expect: [SVO(not_approve)]}
      - {text: The council met., expect: []}

  - name: passive_triple
    relation: SVO
    path: [verb -nsubj:pass-> object, verb -obl:*-> subject -case-> by]
    where: {by: {form: by}}
    term: "{verb}"
    export: [subject, object]
    examples:
      - {text: The budget was approved by the council., expect: [SVO(approve)]}
      - {text: The budget was approved on Monday., expect: []}
