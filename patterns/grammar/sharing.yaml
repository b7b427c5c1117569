description: >
  How relations distribute. An edge from `target` up to its head is tried from each word whose place
  the target `fills`, and along the `shared_` link of its label.
include: [words.yaml]

links:
  fills:
    - path: from -member_of{0,3}-> to
    # "Okafor, who spoke"
    - path: from -acl:relcl-> clause -nsubj:*|obj|iobj|obl:*-> to
      where: {to: {form: $relative_pronoun, before: clause}}
    # "Okafor, whose book sold"
    - path: from -acl:relcl-> clause -nsubj:*|obj|obl-> thing -nmod:poss-> to
      where: {to: {form: whose}}

  member_of:
    # "Biden and Okafor", but not "with Biden and against Okafor" or "and Okafor is too"
    - path: from <-conj- to
      unless: [from -case-> preposition]
      where:
        from: {is: {not: predicate}}
        to: {upos: $nominal}
        preposition: {upos: ADP}
    # "the director, Okafor"
    - path: from <-appos- to
      where: {to: {upos: NOUN}, from: {is: {not: predicate}}}
    # "President Okafor", where the title heads the name
    - path: from <-flat:*- to

  # A conjoined predicate with no subject of its own.
  continues:
    - path: from -conj-> to
      unless: [to -nsubj:*|csubj:*|expl-> own]
      where: {to: {is: {not: turns_to_reader}}}

  shared_nsubj:
    - path: from <-nsubj|nsubj:pass- first -continues{1,3}-> to
      where: {to: {is: {not: conjoined_passive}}}
    # "Okafor, facing criticism, resigned"
    - path: from -acl-> to
      unless: [to -nsubj:*|mark|aux:pass-> own]
      where: {to: {upos: VERB, form: {regex: ing$}, after: from}}

  shared_nsubj_pass:
    - path: from <-nsubj|nsubj:pass- first -continues{1,3}-> to
      where: {to: {is: conjoined_passive}}
    # "Okafor, appointed by the mayor, resigned"
    - path: [from -acl-> to -obl:*-> agent -case-> by]
      unless: [to -nsubj:*|mark|obj-> own]
      where: {by: {form: by}, to: {is: participle}}

  shared_obj:
    # "love and respect Okafor", where the object hangs from either verb
    - path: from <-obj- first -conj-> to
      unless: [to -obj|nsubj:*-> own]
      where: {to: {upos: VERB, before: from}}
    - path: [from <-obj- last <-conj- to, to -next-> and -next-> last]
      where: {to: {upos: VERB, lemma: {not: [go, come, try, stop, stand, sit, resign]}}, and: {deprel: cc}}

classes:
  conjoined_passive:
    - path: word -aux:pass|obl:agent-> part
    # "was arrested and charged", "is admired and trusted"
    - path: word <-conj- first -aux:pass|cop-> be
      unless: [word -aux|obj|ccomp|cop-> own]
      where: {word: {is: participle}, first: {upos: [VERB, ADJ]}}

  # "Okafor failed, so vote her out": a bare verb cannot share a subject with an inflected one.
  turns_to_reader:
    - path: word <-conj- first
      unless: [word -aux:*|mark-> own, first -aux-> modal]
      where:
        word: {upos: VERB, is: base_form, form: {not: [put, cut, let, set, shut, quit, hit, hurt, cost, spread, read, beat, run, come, become]}}
        first: {is: {not: base_form}, upos: VERB}
        modal: {lemma: {not: [have, be]}}
