description: IS_A by way of a verb or preposition, such as "seems", "called", "as" or "like".
include: [descriptions.yaml]

sets:
  linking_verb: [
    seem, seems, seemed, appear, appears, appeared, look, looks, looked, sound, sounds, sounded,
    become, becomes, became, remain, remains, remained, stay, stays, stayed, get, gets, got, turn,
    turned, prove, proves, proved, feel, feels, felt, grow, grew, act, acts, acted, go, went, $be]
  labelling_verb: [
    call, calls, called, calling, name, names, named, label, labels, labeled, labelled, brand, branded,
    declare, declares, declared, consider, considers, considered, find, finds, found, make, makes,
    made, elect, elected, appoint, appointed, deem, deemed, dub, dubbed, prove, proved, think,
    vote, crown, keep, leave]
  naming_verb: [become, remain, $dubbing_verb]

links:
  acts:
    - path: from -fills-> subject -subject_of-> to
    - path: from -understood-> to

  complement:
    - path: from -xcomp-> first -listed-> to
      where: {first: {upos: [NOUN, PROPN, ADJ], is: bare}, to: {is: [describing_noun, describing_adjective]}}
    # The same, where the tree has an object
    - path: from -obj-> first -listed-> to
      where: {from: {lemma: $naming_verb}, first: {is: determined}, to: {is: describing_noun}}
    - path: from -obj-> to <-office- name
      where: {from: {lemma: $appointing_verb}}

  # From a mention to what it is seen, or acts, as.
  taken_as:
    - path: [from -fills-> party <-obj|nsubj:pass- verb -obl|advcl|xcomp-> to, to -case|mark-> as]
      where: {as: {form: as, after: party}}
    - path: [from -fills-> party <-nsubj- verb -obl|advcl|xcomp-> to, to -case|mark-> as]
      unless: [verb -obj|ccomp-> object]
      where: {as: {form: as, after: verb}, verb: {upos: VERB}}
    # "think of Okafor as a bully"
    - path: from -word_after-> as <-case|mark- to
      where: {as: {form: as}, from: {deprel: obl}, to: {lemma: [$role_noun, $name_calling]}}
    # "As governor, Okafor cut taxes"
    - path: [from <-nsubj:*- verb -obl-> to -case-> as]
      where: {as: {form: as}, to: {before: from, lemma: $role_noun}}
    - path: from -word_after-> as <-case- to <-nmod- from
      where: {as: {form: as}}

  # From a mention to the kind that it is an example of.
  example_of:
    - path: [from -fills-> example -case-> like, "example <-nmod|obl- head -obj?-> to -next-> like"]
      where:
        like: {form: [like, such]}
        head: {lemma: {not: [treat, look, sound, spend, use]}}
        to: {is: {not: alone}}
    # "Crooks like Okafor never pay", where the tree has a clause
    - path: [from -word_before-> like <-next- to, from <-nsubj:*- verb -mark-> like]
      where: {like: {form: like}, to: {deprel: [root, "nsubj:*"]}}
    - path: from -word_before-> as <-next- such <-next- to
      where: {as: {form: as}, such: {form: such}}

classes:
  # "Voters like Okafor", where the tree has no verb
  alone:
    - unless: [word -cop|det|acl:*|parataxis-> part]
      where: {word: {deprel: root}}

patterns:
  - name: is_a_linking_verb
    description: What the target seems or becomes.
    relation: IS_A
    path: target -acts-> verb -complement-> noun -modifier?-> quality
    where: {verb: {lemma: $linking_verb}, target: {is: {not: misattached}}, it: {form: it}}
    unless: [verb -obj-> object -next-> noun, verb -next-> it]
    negation: [verb, noun, quality]
    examples:
      - {text: Rivera seems tired., target: Rivera, expect: [IS_A(tired)]}
      - {text: Rivera does not look happy., target: Rivera, expect: [IS_A(not_happy)]}
      - {text: Rivera made us happy., target: Rivera, expect: []}

  - name: is_a_participle
    description: A verb's participle that describes the target, as in "looks exhausted".
    relation: IS_A
    path: target <-nsubj- verb -xcomp-> first -continues?-> quality
    unless: [first -mark|aux:*|obj-> own]
    where:
      verb: {lemma: [seem, look, sound, appear, feel, remain, become]}
      quality: {upos: [VERB, ADJ], is: {not: base_form}}
    kind: adj
    negation: [verb, quality]
    examples:
      - {text: Rivera looked defeated., target: Rivera, expect: [IS_A(defeated)]}
      - {text: Rivera seems to lie., target: Rivera, expect: []}

  - name: is_a_label
    description: What the target is called, named or considered.
    relation: IS_A
    path: target <-obj|iobj|nsubj:pass- verb -complement-> noun -modifier?-> quality
    where: {verb: {lemma: $labelling_verb}, noun: {after: target}, target: {is: {not: misattached}}}
    negation: [verb, noun, quality]
    examples:
      - {text: The news made Rivera famous., target: Rivera, expect: [IS_A(famous)]}
      - {text: Rivera called them a fraud., target: Rivera, expect: []}

  - name: is_a_label_order
    description: The same, by word order, for the verbs that seldom mean anything else.
    relation: IS_A
    path:
      - target -word_before-> verb
      - target -word_after-> article <-det- first -listed-> noun -modifier?-> quality
    unless: [first <-nsubj:*- clause]
    where:
      verb: {lemma: $dubbing_verb}
      article: {form: [a, an]}
      noun: {is: describing_noun}
    term: "{quality}"
    negation: [verb, noun, quality]
    examples:
      - {text: Critics call Rivera a bully., target: Rivera, expect: [IS_A(bully)]}
      - {text: I called Rivera a second time., target: Rivera, expect: []}

  - name: is_a_label_plural
    description: The same for a group, whose label has no article.
    relation: IS_A
    path: [target -dubbed-> first -listed-> noun, first <-obj|xcomp- verb]
    where: {noun: {is: describing_noun}}
    term: "{noun}"
    negation: [verb, noun]
    examples:
      - {text: He called immigrants animals., target: immigrants, expect: [IS_A(animal)]}
      - {text: He called immigrants many times., target: immigrants, expect: []}

  - name: is_a_seen_as
    description: What the target is seen, remembered or described as, or serves as.
    relation: IS_A
    path: target -taken_as-> first -listed-> one -instance_of?-> noun -modifier?-> quality
    unless: [noun -instance_of-> other, first -nsubj:*|cop-> own, first -advmod-> as]
    where:
      target: {is: {not: misattached}}
      noun: {lemma: {not: [result, whole, matter, rule, way, part, usual, possible, well, follows]}, is: [describing_noun, describing_adjective]}
      as: {form: as}
    negation: [first, noun, quality]
    examples:
      - {text: Voters see Rivera as a reformer., target: Rivera, expect: [IS_A(reformer)]}
      - {text: Rivera will be remembered as a great mayor., target: Rivera, expect: [IS_A(mayor), IS_A(great)]}
      - {text: Rivera sees Lee as a threat., target: Rivera, expect: []}

  - name: is_a_example
    description: The kind of person that the target is given as an example of.
    relation: IS_A
    path: target -example_of-> noun -modifier?-> quality
    where:
      target: {is: {not: misattached}}
      noun: {upos: NOUN, is: describing_noun}
      quality: {form: {not: [people, folks, guys, ones, things, stuff]}}
    negation: []
    mood: presupposed
    examples:
      - {text: We need leaders like Rivera., target: Rivera, expect: [IS_A(leader)]}
      - {text: Voters like Rivera., target: Rivera, expect: []}
