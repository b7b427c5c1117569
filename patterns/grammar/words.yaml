description: >
  Sets and classes that the rest of the grammar builds on. Lemma lists also hold inflected forms,
  for trees that come without lemmas.
include: [../words/names.yaml, ../words/pronouns.yaml]

sets:
  noun: [NOUN, PROPN]
  nominal: [NOUN, PROPN, PRON, NUM, X]
  be: [be, am, is, are, was, were, been, being, "'s", "'re", "'m", s, r]
  relative_pronoun: [who, whom, that, which]
  # A bare verb that more often has "I" left out than gives an order.
  first_person_verb: [
    thank, thanks, love, hate, agree, appreciate, hope, wish, miss, need, want, look, congratulate,
    applaud, welcome]
  question_word: [why, how, what, who, where, when]
  sigil: ["@", "#"]
  letter: [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, u, v, w, x, y, z]
  apostrophe_s: ["'s", "'", s]
  role_noun: [
    $title, $person_noun, legend, star, head, historian, economist, activist, artist, journalist,
    scientist]
  quantity: [
    lot, lots, plenty, one, some, any, all, many, much, most, none, each, both, few, several, half,
    number, bit, couple, bunch, rest, ten, dozen, hundred, thousand, million, billion, trillion]
  time_noun: [
    today, tomorrow, yesterday, tonight, time, moment, minute, min, hour, hr, day, morning, night, week,
    weekend, month, year, decade, monday, tuesday, wednesday, thursday, friday, saturday, sunday]
  # A name after these is spoken to, not acted on: "Resign Okafor", "Keep going @Okafor".
  intransitive_verb: [
    resign, quit, go, come, wake, shut, sit, step, stop, listen, look, wait, say, do, agree, happen,
    try, work, speak, talk, rock, win, lose, lie, die, rest, grow, give, matter, care, know, laugh,
    smile, cry, arrive, run, fight]
  # These take two objects: "gave Okafor a prize".
  giving_verb: [
    give, pay, offer, deny, award, grant, hand, send, show, tell, ask, teach, owe, charge, promise,
    wish, buy, bring, cost]
  judging_verb: [
    slam, blast, criticize, criticise, condemn, mock, ridicule, boo, blame, praise, honor, honour,
    fine, sue, arrest, jail, charge, fire, sack, suspend, ban]

links:
  # "one of the best doctors", "the kind of doctor", "nothing but a puppet"
  instance_of:
    - path: from -nmod-> to -case-> of
      where: {from: {form: [one, kind, type, sort]}, of: {form: of}}
    - path: [from -nmod-> to -case-> but, from -next-> but]
      unless: [from -advmod-> negator]
      where: {from: {form: [nothing, anything]}, but: {form: but}, negator: {form: [not, "n't"]}}
    - path: [from -next-> more -obl|nmod-> to -case-> than]
      where: {from: {form: nothing}, more: {form: [more, less]}, than: {form: than}}

  earlier_handle:
    - path: from <-next- to
      where: {to: {initial: "@"}}
    - path: from <-next- to
      where: {to: {form: rt}}

classes:
  # A link, a handle, a hashtag, an HTML entity, or a word with no letter.
  markup:
    - where: {word: {initial: {not: $letter}, form: '/^(?:[@#&]|\P{L}*$)/'}}
    - where: {word: {is: link}}

  link:
    - where: {word: {initial: [h, w, u], form: {regex: '^(?:https?:|www\.|url\d*$|httpurl$)'}}}

  # A hashtag that has a part in its sentence.
  worded_hashtag:
    - where: {word: {initial: "#", form: '/^#\p{L}/', is: has_part}}
      examples:
        - {text: "Rivera is a #legend", expect: ["#legend"]}
        - {text: "Rivera won today. #legend", expect: []}

  has_part:
    - where: {word: {deprel: ["nsubj:*", obj, iobj, "obl:*", "nmod:*", amod, conj, xcomp, ccomp, advcl, "acl:*"]}}
    - path: word -det|cop|nsubj:*|nmod:poss-> part

  unworded:
    - where: {word: {is: {in: markup, not: worded_hashtag}}}

  # "months", in "Okafor months after the vote"
  time_span:
    - where: {word: {form: $time_noun, upos: PROPN}}
    - path: word -next-> after
      where: {word: {lemma: $time_noun}, after: {form: [after, before, later, ago, earlier]}}

  # A verb other than "be". A word with a copula describes, whatever its tag.
  action:
    - unless: [word -cop-> be]
      where: {word: {upos: VERB, lemma: {not: $be}}}
    - where: {word: {upos: VERB, lemma: {not: $be}, is: transitive}}
    # "that is why she won"
    - path: word -nsubj:outer|csubj:outer-> outer
      where: {word: {upos: VERB, lemma: {not: $be}}}

  transitive:
    - path: word -obj|ccomp-> object

  predicate:
    - path: word -nsubj:*|csubj:*|expl|cop-> part

  determined:
    - path: word -det|nmod:poss-> determiner

  passive:
    - path: word -aux:pass|nsubj:pass|csubj:pass-> part
    - path: word -obl:agent-> agent
      unless: [word -nsubj-> subject]

  # "lie", but not "lies", "lied" or "lying". The ending decides where there is no lemma.
  base_form:
    - where:
        word: {is: {not: inflected}, form: {not: {regex: '(?:[^e]ed|[aeiouy].*ing|[^su]s)$'}}}

  # A name's lemma often keeps its "s", so the ending tells a group's from one such as "Sanders".
  plural:
    - where: {word: {upos: [NOUN, PROPN], is: inflected}}
    - where: {word: {upos: PROPN, form: {regex: '(?:[ci]an|crat|ist|ral|muslim|jew|latino)s$'}}}

  participle:
    - where:
        word: {upos: VERB, is: {not: base_form}, form: {not: {regex: '(?:ing|in''|s)$'}}}

  # A passive clause, or a participle used alone: "a bill signed by", but not "has stood by".
  passive_use:
    - where: {word: {upos: VERB, is: passive}}
    - path: word
      unless: [word -nsubj|obj-> argument]
      where: {word: {is: participle, lemma: {not: [stand, stood, stop, stopped, stick, stuck]}}}

  # "the changes she's made": this 's is "has", whatever the tree says.
  perfect:
    - path: [word -aux:pass-> has, word -obj-> object]
      where: {has: {form: "'s"}}
    - path: [word -aux:pass-> has, word -nsubj:pass-> subject]
      unless: [word -obl:agent-> agent]
      where:
        word: {deprel: "acl:relcl", lemma: {not: $giving_verb}}
        has: {form: "'s"}
        subject: {form: {not: $relative_pronoun}}

  # "Okafor slammed for skipping the vote": a headline's passive has no auxiliary.
  headline_passive:
    - path: word -next-> for
      unless: [word -obj|ccomp|aux:*-> part]
      where: {word: {lemma: $judging_verb, form: /ed$/}, for: {form: [for, over, by, after]}}

  # "Okafor's a hero": this 's is a verb.
  before_is:
    - path: word -word_after-> s -next-> opener
      unless: [opener -touches-> hyphen]
      where:
        s: {form: ["'s", s]}
        opener: {form: [a, an, the, not, never, no, so, such, been, gonna, gon]}
        hyphen: {form: "-"}
    # "Okafor's lying", "Okafor's wrong"
    - path: ["word -word_after-> s -next-> opener <-advmod?- predicate", word <-nsubj:*|nmod:poss- predicate]
      where:
        s: {form: ["'s", s]}
        predicate: {upos: [ADJ, VERB], deprel: [root, ccomp, parataxis], form: {not: [own, /st$/]}}

  # The first word of a sentence, or the first after an interjection, a handle or a mark.
  opening:
    - unless: [word -word_before-> earlier]
      where: {earlier: {upos: {not: [INTJ, PUNCT, SYM, X]}, initial: {not: "@"}}}

  # A handle among those that open a reply. A dot before it makes the post no reply.
  addressed:
    - path: word -earlier_handle{0,12}-> first
      where: {word: {initial: "@"}, first: {is: opens_text}}
      examples:
        - {text: "@lena @tom I saw @Rivera", expect: ["@lena", "@tom"]}
        - {text: ".@Rivera lied", expect: []}
