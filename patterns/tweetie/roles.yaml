description: >
  Checks of the tree against the words around a mention, which the relations share. Parsers stumble
  on names that they have never seen, and on posts without capitals or punctuation.

sets:
  thanks_word: [thanks, thx, thanx]
  # What follows these is an example, a comparison or a source, and no party to the action.
  aside: [
    including, like, unlike, than, as, such, despite, according, because, due, per, via, except, but,
    besides, instead]
  # In a reply, the subject of these is more often the author, who leaves out "I".
  authors_verb: [
    wait, try, want, need, hope, wonder, call, email, book, buy, pay, miss, spend, fly, land, arrive,
    board, check, receive, get, submit, file, fill, drop, speak, talk, see, hear, read, watch, love, enjoy,
    find]
  # These take the preposition after them, even as a verb's object: "lost faith in Okafor".
  relational_noun: [
    attack, assault, war, pressure, sanction, criticism, complaint, investigation, probe, report,
    opinion, view, comment, joke, story, book, article, truth, question, concern, doubt, support,
    respect, love, hate, hatred, contempt, admiration, sympathy, praise, gratitude, vote, prayer,
    relationship, meeting, interview, conversation, call, debate, problem, issue, experience, tie,
    opposition, loyalty, threat, tribute, response, alternative, revenge, shot, swipe, look, letter,
    picture, photo, selfie, evidence, allegation, charge, lawsuit, harm, fealty, allegiance,
    eye, statement]
  # These take a "from" that follows their object: "demanded answers from Okafor".
  taking_verb: [demand, take, steal, reclaim, seize, extract, buy, borrow, hide, protect, save, keep, expect]
  dubbing_verb: [call, consider, label, brand, declare, deem, dub]
  state_participle: [
    done, finished, gone, doomed, screwed, committed, dedicated, determined, qualified, prepared,
    married, retired, tired, bored, confused, worried, scared, terrified, horrified, shocked, obsessed,
    concerned, interested, involved, focused, disappointed, excited, overrated, underrated, biased]

links:
  # From a noun to the first word of its preposition.
  preposition:
    - path: from -case-> to
      unless: [from -case-> earlier, to -hyphenated_before-> stem]
      where: {to: {upos: {not: PART}, form: {not: $aside}, before: from}, earlier: {before: to}}
    # "who we voted for"
    - path: [from -case-> to, from <-obl- verb -next-> to]
      where: {from: {form: $relative_pronoun}, to: {upos: ADP, form: {not: $aside}}}

  # "out of", "next to"
  goes_on:
    - path: from -next-> to
      where: {to: {upos: ADP, deprel: [case, fixed]}}

  # From a noun with a preposition to the noun just before it, whichever word the tree gives it to.
  completes_noun:
    - path: [from <-obl- verb -obj-> to -next-> preposition, from -case-> preposition]
      where: {to: {upos: NOUN}, preposition: {form: [in, of, toward, towards]}}
    - path: from -case-> preposition <-next- to
      where:
        from: {deprel: [obl, nmod]}
        preposition: {form: [in, of, toward, towards, between]}
        to: {upos: NOUN, deprel: {not: "obl:unmarked"}, lemma: {not: [$time_noun, $role_noun]}}
    - path: [from <-obl- verb -obj|obl-> to -next-> preposition, from -case-> preposition]
      where:
        to: {lemma: $relational_noun}
        verb: {lemma: {not: [$giving_verb, blame, share, discuss]}}
        preposition: {form: {not: [from, by]}}

  # From a noun with a preposition to its verb, where the tree gives it to the noun between them.
  completes_verb:
    - path: [from <-nmod- object <-obj- to, from -case-> preposition]
      where: {preposition: {form: from}, to: {lemma: $taking_verb}}
      examples:
        - {text: We demand action from Rivera., target: Rivera, expect: [Rivera -> demand]}
        - {text: We read a message from Rivera., target: Rivera, expect: []}
    # "knows nothing about Okafor"
    - path: from <-nmod- object <-obj- to
      where: {object: {form: [nothing, something, anything, everything]}, to: {lemma: [know, say, hear, learn, do]}}
    # "argued with my brother about Okafor"
    - path: [from <-nmod- listener <-obl- to, from -case-> about, listener -case-> with]
      where: {about: {form: about}, with: {form: [with, to]}, to: {lemma: [talk, speak, argue, lie, complain, chat]}}

  # "called nurses heroes", where the tree has one compound or two objects
  dubbed:
    - path: from -word_after-> to <-obj|xcomp- verb
      where:
        from: {deprel: [compound, obj], is: plural}
        to: {upos: NOUN, is: plural, lemma: {not: $time_noun}}
        verb: {lemma: $dubbing_verb, before: from}

  # "Okafor and Reyes's plan", where the tree joins the first name to the plan
  owns_jointly:
    - path: [from -conj-> to -nmod:poss-> other, from -word_after-> and]
      where:
        from: {upos: PROPN}
        to: {lemma: {not: $role_noun}}
        other: {upos: PROPN, after: and}
        and: {upos: CCONJ}

  # "Okafor, a nurse and a mother, spoke", where the tree joins the mother to the name
  second_role:
    - path: [from -appos-> first, from -conj-> to -cc-> and <-next- last]
      where: {from: {upos: PROPN}, first: {upos: NOUN, before: to}, to: {upos: NOUN}, last: {upos: {not: PUNCT}}}

classes:
  # The tree gives the name a part that belongs to another word.
  misattached:
    # "Okafor's plan failed"
    - path: word -word_after-> s
      where: {s: {form: $apostrophe_s, deprel: case}, word: {is: {not: before_is}}}
    - where: {word: {is: attributive}}
    - path: word -owns_jointly-> thing
    # "Yes Okafor, the plan failed"
    - path: word <-nsubj- verb -nsubj-> nearer
      unless: [word -described_as-> nearer, word -word_after-> helper]
      where:
        helper: {upos: AUX}
        nearer: {after: word, before: verb, form: {not: [$relative_pronoun, he, she, they]}}
    - path: word <-nsubj:*- verb
      where: {word: {upos: {not: PRON}, is: addressed}, verb: {is: authors_own}}

  attributive:
    # "the Okafor plan"
    - path: [word -word_after-> noun, word -word_before-> the]
      where:
        word: {upos: PROPN, deprel: {not: iobj}}
        the: {form: [the, a, an, this]}
        noun: {upos: $noun, deprel: {not: ["obl:*", "nmod:*", obj, xcomp]}, is: {not: unworded}}
    # "Okafor Bus Crisis", which the tree takes for one name
    - path: [word -word_after-> noun, word -flat:*- noun]
      where: {noun: {upos: $noun, form: {not: [$time_noun, $name_suffix, $title, $first_name]}, is: {not: markup}}}
    - path: word -word_after-> noun
      where:
        noun: {form: [administration, admin, campaign, regime, presidency], upos: $noun}
        word: {upos: PROPN, deprel: {not: [iobj, "nmod:poss"]}}

  # The verb after the handle that opens a reply, when its subject is the author.
  authors_own:
    - path: word -next-> later
      unless: [word -aux:*|cop-> helper]
      where: {word: {upos: VERB, is: capitalized}, later: {is: {not: capitalized}}}
    - path: word
      unless: [word -aux:*|cop-> helper, word -obj|iobj-> me]
      where: {word: {upos: VERB, is: unmarked}, helper: {form: {not: [been, have, do, am, ca, cant, cannot]}}, me: {form: [me, us]}}

  unmarked:
    - where: {word: {lemma: $authors_verb, form: {not: /s$/}}}
    - where: {word: {form: /ing$/}}

  # A participle that names a state, unless it has an agent: "is done", "was horrified".
  stative:
    - unless: [word -obl:*-> agent -case-> by, word -obj-> object]
      where: {word: {upos: VERB, form: $state_participle, is: undergone}, by: {form: by}}

  # A passive with no auxiliary of its own: "get Okafor fired".
  undergone:
    - path: word -aux:pass-> be
    - path: word
      unless:
        - word -aux-> have
        - word -nsubj-> subject
        - word <-next- to
        - word <-conj- first -aux-> has
        - [word <-conj- infinitive -mark-> to, word -obj-> object]  # "failed to act and failed us"
      where: {word: {is: participle}, to: {form: to}}
