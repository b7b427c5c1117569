sets:
  # The subject of "keeps lying" does lie; the subject of "refuses to testify" does not testify.
  aspect_verb: [
    keep, keeps, kept, continue, continues, continued, start, starts, started, begin, begins, began,
    manage, manages, managed, go, going, gon, gonna, need, needs, choose, chose, decide, decided]

patterns:
  - name: as_agent_subject
    description: Paper, AS_AGENT 1.
    relation: AS_AGENT
    path: target <-nsubj- verb
    where: {verb: {is: action}}
    examples:
      - {text: Rivera lied and cheated., target: Rivera, expect: [AS_AGENT(lie), AS_AGENT(cheat)]}
      - {text: Rivera shut down the schools., target: Rivera, expect: [AS_AGENT(shut down)]}
      - {text: Rivera was fired., target: Rivera, expect: []}

  - name: as_agent_by
    description: Paper, AS_AGENT 2, narrowed from any oblique of a passive to its by-phrase.
    relation: AS_AGENT
    path: [target -fills-> agent <-obl:*|nmod- verb, agent -case-> by]
    where: {by: {form: by}, verb: {is: passive_use}}
    examples:
      - {text: The report was written by Rivera., target: Rivera, expect: [AS_AGENT(write)]}
      - {text: The report was sent to Rivera., target: Rivera, expect: []}

  - name: as_agent_aspect
    description: What the target keeps, starts or is going to be doing.
    relation: AS_AGENT
    path: target <-nsubj- aspect -xcomp-> first -continues?-> verb
    unless: [aspect -obj|iobj-> other, first -aux:pass-> be]
    where: {aspect: {lemma: $aspect_verb}, verb: {is: action}}
    negation: [aspect, verb]
    examples:
      - {text: Rivera continues to lie., target: Rivera, expect: [AS_AGENT(lie)]}
      - {text: Rivera refused to testify., target: Rivera, expect: []}
