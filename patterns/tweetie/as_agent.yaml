include: [roles.yaml, understood.yaml, spoken_to.yaml]

classes:
  deed:
    - unless: [word -aux:pass-> be]
      where: {word: {is: {in: action, not: [helping, got_done, headline_passive]}}}
    - where: {word: {is: perfect}}

patterns:
  - name: as_agent_subject
    description: Paper, AS_AGENT 1.
    relation: AS_AGENT
    path: target <-nsubj- verb
    where: {target: {is: {not: misattached}}, verb: {is: deed}}
    negation: [verb, target]
    argument: done_to
    examples:
      - {text: Rivera lied and cheated., target: Rivera, expect: [AS_AGENT(lie), AS_AGENT(cheat)]}
      - {text: Rivera shut down the schools., target: Rivera, expect: [AS_AGENT(shut down)]}
      - {text: Rivera was fired., target: Rivera, expect: []}
      - {text: "@Rivera Waited an hour for the bus.", target: Rivera, expect: []}

  - name: as_agent_by
    description: Paper, AS_AGENT 2, narrowed from any oblique of a passive to its by-phrase.
    relation: AS_AGENT
    path: [target -fills-> agent -case-> by, "agent <-obl:*|nmod- first -joined_passive?-> verb"]
    where: {by: {form: by}, first: {is: passive_use}, target: {is: {not: misattached}}}
    term: "{verb}"
    negation: [verb, target]
    argument: done_to
    examples:
      - {text: The report was written by Rivera., target: Rivera, expect: [AS_AGENT(write)]}
      - {text: The report was sent to Rivera., target: Rivera, expect: []}

  - name: as_agent_understood
    description: What the target keeps doing, is thanked for doing, or is seen to do.
    relation: AS_AGENT
    path: target -understood-> verb
    where: {verb: {is: {in: deed, not: undergone}}}
    negation: [verb, target]
    argument: done_to
    examples:
      - {text: Rivera continues to lie., target: Rivera, expect: [AS_AGENT(lie)]}
      - {text: Rivera is about to lose., target: Rivera, expect: [AS_AGENT(lose)]}
      - {text: Rivera refused to testify., target: Rivera, expect: [AS_AGENT(not_testify)]}
      - {text: Rivera wants to testify., target: Rivera, expect: []}

  - name: as_agent_order
    description: What the target is told to do, in a slogan.
    relation: AS_AGENT
    path: target -word_before-> verb
    where: {verb: {form: $slogan_order, is: {not: predicate}}, target: {upos: {not: PRON}}}
    term: "{verb.form}"
    kind: verb
    mood: command
    examples:
      - {text: Resign Rivera, target: Rivera, expect: [AS_AGENT(resign)]}
      - {text: If I resign Rivera wins., target: Rivera, expect: []}

  - name: as_agent_told
    description: What the target is told to do, by name or in a reply.
    relation: AS_AGENT
    path: target -told_to-> first -continues{0,2}-> verb
    where: {verb: {form: {not: let}, is: {in: deed, not: inflected}}}
    mood: command
    argument: done_to
    examples:
      - {text: "Senator Rivera, open the schools and pay the teachers.", target: Rivera, expect: [AS_AGENT(open), AS_AGENT(pay)]}
      - {text: "@Rivera please don't close the library", target: Rivera, expect: [AS_AGENT(not_close)]}
      - {text: "@Rivera need a new permit", target: Rivera, expect: []}
      - {text: "Rivera: Count every vote.", target: Rivera, expect: []}

links:
  # "written and signed by Okafor"
  joined_passive:
    - path: [from <-conj- to -next-> and -next-> from]
      where: {to: {is: participle}}
    - path: [from -conj-> to, from -next-> and -next-> to]
      where: {to: {is: participle}}
