description: >
  How relations distribute. An edge from `target` up to its head is tried from each word whose place
  the target `fills`, and along the `shared_` link of its label.
include: [words.yaml]

sets:
  given: [paid, offered, denied, awarded, granted, told, owed, promised, taught]
  name_calling: [
    $insult, fraud, cheat, cheater, phony, puppet, snake, joke, disgrace, failure, tyrant, dictator,
    criminal, racist, hero, legend, genius, grinch, menace, monster, grifter]
  appointing_verb: [make, elect, re-elect, reelect, appoint, name, crown]

links:
  fills:
    - path: from -member_of{0,3}-> to
    # "Okafor, a nurse, spoke", where the tree makes the nurse the subject
    - path: from -described_as-> to
    # "Okafor, who spoke"
    - path: from -acl:relcl-> clause -nsubj:*|obj|iobj|obl:*-> to
      where: {to: {form: $relative_pronoun, before: clause}}
    # "Senator Okafor, who spoke", where the tree gives the clause to the word that heads the name
    - path: from <-flat:*|appos- noun -acl:relcl-> clause -nsubj:*|obj|iobj|obl:*-> to
      where: {to: {form: $relative_pronoun, before: clause, after: from}, from: {is: {not: predicate}}}
    # "Okafor, whose book sold"
    - path: from -acl:relcl-> clause -nsubj:*|obj|obl-> thing -nmod:poss-> to
      where: {to: {form: whose}}
    # The same, where the tree gives the clause to no noun.
    - path: from -word_after-> comma -next-> to
      unless: ["to <-nsubj:*|obj|nmod:poss{1,2}- clause"]
      where:
        from: {deprel: {not: vocative}}
        comma: {form: ","}
        to: {form: [who, whom, whose]}
        clause: {deprel: "acl:relcl"}

  member_of:
    # "Biden and Okafor", but not "with Biden and against Okafor" or "and Okafor is too"
    - path: from <-conj- to
      unless: [from -case-> preposition]
      where:
        from: {is: {not: predicate}}
        to: {upos: $nominal}
        preposition: {upos: ADP}
    - path: from -names-> to
    - path: from -joint_subject-> to
    - path: from -office-> to
    # "officials, including Okafor"
    - path: [from <-nmod- to, from -case-> including]
      where: {including: {form: including}, to: {lemma: $role_noun}}
    # "thousands of nurses", "none of them"
    - path: [from <-nmod- to, from -case-> of]
      where: {to: {lemma: $quantity, is: {not: predicate}}, of: {form: of}}
      examples:
        - {text: Thousands of nurses marched., target: nurses, expect: [nurses -> Thousands]}
        - {text: The union of nurses marched., target: nurses, expect: []}

  # "Okafor and her husband bought", where the tree joins the name to the verb
  joint_subject:
    - path: [from -word_after-> and <-cc- verb -nsubj:*-> to, from -conj-> verb]
      where: {from: {deprel: root, is: {not: predicate}}, to: {upos: $noun}}
    # "@Okafor @lena and @tom", where the tree makes one name of the first two
    - path: [from <-compound- to -conj-> last, from -next-> to]
      where: {from: {initial: $sigil, is: {not: addressed}}, to: {initial: $sigil}}

  # "elected Okafor mayor", where the tree makes one noun of the name and the office
  office:
    - path: [from <-compound- to <-obj- verb, from -word_before-> verb]
      where: {to: {form: $title}, verb: {lemma: $appointing_verb}}
    - path: [from <-compound- to <-xcomp- verb, from -word_before-> verb]
      unless: [verb -obj|nsubj:pass-> appointed]
      where: {to: {upos: NOUN}, verb: {lemma: $appointing_verb}}

  # From a name to the noun that it follows, and that heads it.
  names:
    - path: from <-appos- to
      where: {from: {is: naming}}
    # "President Okafor", where the title heads the name
    - path: from <-flat:*- to

  described_as:
    - path:
        - from -word_after-> comma
        - from <-obl|vocative|discourse|nsubj- verb -nsubj:*-> to
        - verb <-next{1,4}- closing
      where:
        comma: {form: ","}
        to: {after: from, upos: NOUN, is: determined}
        closing: {form: ",", after: to}
        from: {is: {in: opening, not: addressed}}
    # "Okafor the fraud lied"
    - path: from -word_after-> the <-det- to
      where: {the: {form: the}, to: {lemma: $name_calling, deprel: ["nsubj:*", root]}, from: {upos: {not: PRON}}}

  # A conjoined predicate with no subject of its own. After a verb, a noun or adjective needs a copula.
  continues:
    - path: from -conj-> to
      unless: [to -nsubj:*|csubj:*|expl-> own]
      where: {to: {is: {not: [turns_to_reader, verbless, dangling]}}}
    # "Okafor slams the plan, demands a vote", in a headline
    - path: from -parataxis-> to <-next- comma
      unless: [to -nsubj:*|csubj:*|expl-> own]
      where:
        comma: {form: ","}
        from: {is: present_tense}
        to: {form: {not: $subject_dropped}, is: present_tense, after: from}

  shared_nsubj:
    - path: from <-nsubj|nsubj:pass- first -continues{1,3}-> to
      where: {to: {is: {not: conjoined_passive}}}
    # "Okafor, facing criticism, resigned"
    - path: from -acl-> to
      unless: [to -nsubj:*|mark|aux:pass-> own]
      where: {to: {upos: VERB, form: {regex: ing$}, after: from}}
    # "Okafor, a nurse, resigned", where the tree has no main verb
    - path: [from -appos-> noun, from -acl-> to]
      unless: [to -nsubj:*|mark|aux:pass|obl:agent-> own]
      where: {from: {deprel: root}, to: {after: noun, is: statement}}
    # "Okafor's wrong", where the tree has a possessive
    - path: from <-nmod:poss- first -continues{0,2}-> to
      unless: [first -nsubj:*-> own]
      where: {from: {is: before_is}}
    - path: from <-nsubj:pass- to
      where: {to: {is: perfect}}
    # "has Okafor helped", where the tree gives the name to the auxiliary
    - path: from <-obj|nsubj- helper <-aux- first -continues{0,2}-> to
    # "Okafor months after the vote demands more"
    - path: from <-compound- time <-nsubj:*|obl:*- first -continues{0,2}-> to
      where: {time: {is: time_span}}
    # "Okafor leads and, by all accounts, is safe", where the later predicate heads the earlier
    - path: [from <-nsubj- earlier <-advmod|advcl- to, to -cop|aux-> is]
      unless: [to -nsubj:*|csubj:*|expl-> own, earlier -mark-> mark]
      where: {is: {form: [is, was, has], after: earlier}}
    # "lol okafor lied", where the tree gives a name no part and the next words no subject
    - path: from -word_after-> next <-aux|cop|advmod?- first -continues{0,2}-> to
      unless: [first -nsubj:*|csubj:*|expl|aux:pass-> own]
      where:
        from:
          deprel: [vocative, discourse, advmod, dep, list, root]
          upos: {not: PRON}
          is: {in: opening, not: addressed}
        first: {deprel: {not: [acl, advmod, compound]}, is: statement}
    # "Today @POTUS Okafor signed": the same, for a name between a verb and its word of time
    - path:
        - from -word_after-> next <-aux|cop|advmod?- first -continues{0,2}-> to
        - from -word_before-> time <-obl:*|advmod- first
      unless: [first -nsubj:*|csubj:*|expl|aux:pass-> own]
      where: {from: {upos: PROPN, deprel: vocative}, time: {lemma: $time_noun}, first: {is: statement}}
    # "@Okafor hung up on me": the handle that opens a reply, where the author cannot be the subject
    - path: from <-vocative- first -continues{0,2}-> to
      unless: [first -nsubj:*|csubj:*|expl|aux:pass-> own]
      where: {from: {is: addressed}, first: {upos: VERB, is: done_to_author}}

  shared_nsubj_pass:
    - path: from <-nsubj|nsubj:pass- first -continues{1,3}-> to
      where: {to: {is: conjoined_passive}}
    - path: from <-nsubj- to
      where: {to: {is: headline_passive}}
    # "Okafor, appointed by the mayor, resigned"
    - path: [from -acl-> to -obl:*-> agent -case-> by]
      unless: [to -nsubj:*|mark|obj-> own]
      where: {by: {form: by}, to: {is: participle}}

  shared_obj:
    - path: from -office-> office <-xcomp- to
    # "love and respect Okafor", where the object hangs from either verb
    - path: from <-obj- first -conj-> to
      unless: [to -obj|nsubj:*-> own]
      where: {to: {upos: VERB, before: from}}
    - path: [from <-obj- last <-conj- to, to -next-> and -next-> last]
      where: {to: {upos: VERB, lemma: {not: [stand, $intransitive_verb]}}, and: {deprel: cc}}

classes:
  # A name in apposition, unlike those of "the letter Okafor sent" and "See you at the gym, Okafor!".
  naming:
    # "the head of the lab, Okafor"
    - path: word <-appos- noun
      unless: [word -advmod-> not, noun -appos|flat:*-> earlier]
      where:
        noun: {lemma: $role_noun, upos: $noun}
        word: {is: {not: predicate}}
        not: {form: not}
        earlier: {before: word, upos: PROPN}
    # "the new treasurer, Okafor, spoke"
    - path: [word <-appos- noun -next-> comma, word -word_before-> comma]
      unless: [word -word_after-> mark]
      where: {comma: {form: [",", (, —, –, "--"]}, noun: {upos: NOUN, is: determined}, mark: {initial: ["!", "?"]}}
    # "Radical cleric Okafor spoke"
    - path: [word <-appos- noun, word -word_before-> noun]
      where: {noun: {upos: NOUN, deprel: ["nsubj:*", conj], is: {not: determined}}, word: {upos: PROPN}}
    # "that clown Okafor"
    - path: [word <-appos- noun -det|nmod:poss-> determiner, word -word_before-> noun]
      where: {noun: {upos: NOUN}, determiner: {form: [that, this, my, our, your, his, her, their]}}
    # "the best quarterback Okafor"
    - path: [word <-appos- noun -amod-> adjective, word -word_before-> noun]
      where: {noun: {upos: NOUN, lemma: {not: $time_noun}}, word: {upos: PROPN}}
    # "President-elect Okafor"
    - path: [word <-appos- noun, word -word_before-> noun]
      where: {noun: {form: elect}}

  # A predicate that wants a subject, unlike an order or a greeting.
  statement:
    - where: {word: {upos: ADJ, deprel: {not: amod}}}
    - where: {word: {upos: VERB, is: {not: base_form}, form: {not: [/ing$/, $first_person_verb]}}}
    - path: word -aux|cop-> helper
      where: {helper: {form: {not: [do, dont, "don't", be]}}}

  present_tense:
    - where: {word: {upos: VERB, form: /s$/}}

  done_to_author:
    - path: word -obj|iobj|obl-> me
      unless: [me -case-> with]
      where:
        word: {lemma: {not: [make, seem, look, sound, remind, work]}, is: statement}
        me: {form: [me, us]}
        with: {form: [with, for]}

  verbless:
    - path: word <-conj- verb
      unless: [word -cop|aux:*-> be, verb -cop|aux:pass-> was]
      where: {verb: {upos: VERB}, word: {upos: {not: VERB}}}

  # "is ahead and, judging from the polls, ...": a bare -ing form continues only its like.
  dangling:
    - path: word <-conj- first -cop-> be
      unless: [word -aux|cop|obj-> own]
      where: {word: {form: [judging, considering, according, including, given]}}
    # "is ahead and going by the polls, is safe"
    - path: [word <-conj- first -cop-> be, first -conj-> later -cop|aux-> is <-next- comma]
      unless: [later -cc|nsubj:*-> own, word -aux|cop-> helper]
      where: {word: {form: /ing$/, before: later}, comma: {form: ","}}

  given_something:
    - path: word <-conj- first
      where: {first: {form: /ed$/}}
    - path: word -obj-> object -det?-> no
      where: {no: {form: [no, nothing, little]}}

  conjoined_passive:
    - path: word -aux:pass|obl:agent-> part
    # "was arrested and charged", "is admired and trusted"
    - path: word <-conj- first -aux:pass|cop-> be
      unless: [word -aux|obj|ccomp|cop-> own]
      where: {word: {is: participle}, first: {upos: [VERB, ADJ]}}
    # "is overworked and paid nothing"
    - path: word <-conj- first -aux:pass|cop-> be
      unless: [word -aux|iobj|ccomp|obl-> own]
      where: {word: {form: $given, is: given_something}, be: {form: [is, are, "'s", been, be]}}
    - path: word <-conj- first -aux:pass|cop-> be
      unless: [word -aux-> own]
      where: {word: {upos: VERB, form: '/(?:[^e]en|[ao]wn)$/', is: inflected}}

  # "Okafor failed, so vote her out": a bare verb cannot share a subject with an inflected one.
  turns_to_reader:
    - path: word <-conj- first
      unless: [word -aux:*|mark-> own, first -aux-> modal]
      where:
        word: {upos: VERB, is: base_form, form: {not: [put, cut, let, set, shut, quit, hit, hurt, cost, spread, read, beat, run, come, become]}}
        first: {is: {not: base_form}, upos: VERB}
        modal: {lemma: {not: [have, be]}}
