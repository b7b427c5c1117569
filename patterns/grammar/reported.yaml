description: >
  The mood `reported`, for what the author quotes, passes on or denies. A row has it when a `clause`
  of its word is `reported`, or the word itself is `quoted`.
include: [words.yaml, negation.yaml, parties.yaml]

sets:
  # What follows these is the claim of their subject. "Know", "admit" and "prove" also vouch for it.
  claiming: [
    say, says, said, claim, claims, claimed, allege, argue, insist, assert, maintain, contend, state,
    write, tweet, post, tell, told, report, declare, announce, suggest, imply, warn, complain, swear,
    testify, predict, add, scream, shout, yell, think, thinks, thought, believe, believes, feel,
    suspect, assume, reckon, fear, convince]
  # Whoever their subject is, the author does not stand behind what follows.
  doubting: [hear, heard, read, deny, denies, denied, doubt, pretend, dispute, rumor, rumour]
  untrue: [false, untrue, lie, myth, nonsense, hoax, fiction, doubtful, unlikely]
  hearsay: [
    claim, allegation, accusation, rumor, rumour, report, idea, notion, theory, suggestion, assertion,
    narrative, charge, story, belief, speculation, $untrue]
  calling: [
    call, label, brand, dub, describe, portray, paint, dismiss, denounce, slam, hail, consider, deem,
    pose, masquerade]

links:
  # From a clause to the verb of saying or thinking that it is the content of.
  said_by:
    - path: from -part_of-> clause <-ccomp- to
      where: {to: {lemma: $claiming}}
      examples:
        - {text: Critics say Rivera lied., expect: [lied -> say]}
        - {text: Critics know Rivera lied., expect: []}
    # "Okafor lied, critics say"
    - path: from -part_of-> clause -parataxis- to -nsubj-> source
      unless: [to -ccomp|obj|xcomp-> content]
      where: {to: {lemma: [say, claim, allege, argue, insist, report, write, tweet]}}
    - path: from <-advcl|acl|xcomp|obl- to
      unless: [from -nsubj:*-> own]
      where:
        to: {lemma: [accuse, suspect, allege, say, rumor, rumour, report, believe, think, acquit]}
        from: {after: to, upos: {not: [PROPN, PRON]}}
      examples:
        - {text: They accused Rivera of lying., expect: [lying -> accused]}
    - path: [from <-advcl- to, from -mark-> with]
      where: {to: {lemma: charge}, with: {form: with}}
      examples:
        - {text: Rivera was charged with taking bribes., expect: [taking -> charged]}
    - path: from <-xcomp|obj|obl|advcl|appos{1,2}- to
      where: {to: {lemma: $calling}, from: {upos: {not: VERB}, is: label, after: to}}
      examples:
        - {text: Critics called Rivera a bully., expect: [bully -> called]}

  # From a clause to itself, and to those that it is part of.
  part_of:
    - path: from <-conj|ccomp|advcl|xcomp{0,3}- to

  # From a clause to a word that disowns it, unless that word is negated.
  doubted_by:
    - path: from <-ccomp- to
      where: {to: {lemma: $doubting}}
    # "acts like she is a queen"
    - path: [from <-advcl|ccomp- to, from -mark-> like, from -nsubj:*-> subject]
      where: {to: {lemma: [act, behave, pretend]}, like: {form: like}}
      examples:
        - {text: Rivera acts like she is a queen., expect: [queen -> acts]}
    - path: from <-ccomp|csubj|advcl|acl:*- to
      where: {to: {lemma: $untrue, upos: {not: VERB}}, from: {is: that_clause}}

classes:
  quoted:
    - where: {word: {is: in_quotes}}
      examples:
        - {text: 'She wrote "he lied" today.', expect: ['"', he, lied]}
        - {text: "It's the players' turn.", expect: []}

  reported:
    - path: word -said_by-> verb
      where: {verb: {is: {not: own_words}}}
      examples:
        - {text: Critics say Rivera lied., expect: [lied]}
        - {text: I think Rivera lied., expect: []}
        - {text: I never said that Rivera lied., expect: [lied]}
        - {text: I accuse Rivera of lying., expect: []}
        - {text: I call Rivera a bully., expect: []}
    - path: word -part_of-> claim
      where: {claim: {is: secondhand}}

  secondhand:
    - path: word -doubted_by-> verdict
      where: {verdict: {is: {not: negated}}}
      examples:
        - {text: I heard that Rivera lied., expect: [lied]}
        - {text: Nobody denies that Rivera lied., expect: []}
        - {text: It is false that Rivera lied., expect: [lied]}
    - path: word <-ccomp|csubj|advcl- verdict
      where: {verdict: {lemma: [true, correct, case, sure, certain, clear], is: negated}, word: {is: that_clause}}
      examples:
        - {text: It is not true that Rivera lied., expect: [lied]}
        - {text: I am not sure Rivera lied., expect: [lied]}
        - {text: It is true that Rivera lied., expect: []}
    - path: word <-acl:*|ccomp- noun
      where: {noun: {lemma: $hearsay, upos: NOUN}, word: {is: that_clause}}
      examples:
        - {text: The report Rivera released is old., expect: []}
        - {text: The claim that Rivera lied is old., expect: [lied]}
        - {text: The fact that Rivera lied is sad., expect: []}
    - path: word <-acl:*|ccomp- noun -det|nummod-> no
      where: {noun: {lemma: [evidence, proof, sign, indication]}, no: {form: [no, zero]}, word: {is: that_clause}}
      examples:
        - {text: There is no evidence that Rivera lied., expect: [lied]}
        - {text: There is evidence that Rivera lied., expect: []}
    - path: word -advmod-> hedge
      where: {hedge: {form: [allegedly, reportedly, supposedly, purportedly]}}
    - path: word -amod-> hedge
      where: {hedge: {form: [alleged, supposed, purported, suspected, accused, called, proclaimed]}, word: {is: predicate}}
      examples:
        - {text: Rivera is an alleged thief., expect: [thief]}
        - {text: Rivera is a convicted thief., expect: []}
    - path: word -obl|advcl-> source -case|mark-> according
      unless: [source -nmod:poss-> my]
      where: {according: {form: according}, source: {form: {not: [me, us, plan]}}, my: {form: [my, our]}}
      examples:
        - {text: "According to critics, Rivera lied.", expect: [lied]}

  # "the story Okafor told"
  lacks_object:
    - path: word -gap_for-> noun
      where:
        word: {upos: VERB, lemma: {not: $intransitive_verb}, is: {not: transitive}}
        noun: {lemma: [report, story, lie]}

  that_clause:
    - path: word -nsubj:*-> subject
      unless: [word -mark-> other, word -obj|obl|advmod-> asker]
      where:
        other: {form: {not: that}}
        subject: {form: {not: $relative_pronoun}}
        asker: {form: $question_word}
        word: {is: {not: lacks_object}}
      examples:
        - {text: Kim has no idea what Rivera wants., expect: [has]}

  # "a bully" in "called Okafor a bully", "corrupt" in "described as corrupt"
  label:
    - where: {word: {deprel: xcomp}}
    - path: word <-next- group  # "called nurses bullies"
      where: {word: {deprel: obj, is: plural}, group: {is: plural}}
    - path: word -det|case|mark-> marker
      where: {marker: {form: [a, an, as]}}

  # A verb of saying or thinking by which the author speaks.
  own_words:
    - path: word -done_by-> speaker
      where: {speaker: {form: [i, we, me, us, im, "i'm", id, ive]}, word: {is: {not: disowned}}}
    # "Think she lied", "Gotta say she lied", "safe to say", "tell me she lied"
    - path: word
      unless: [word -done_by-> speaker, word -aux:pass-> be]
      where: {word: {is: {in: base_form, not: negated}}}
    - path: word -aux-> can
      unless: [word -done_by-> speaker]
      where: {word: {lemma: $believing}, can: {form: $can}}
      examples:
        - {text: Can't believe Rivera lied., expect: [believe]}
    # "Do you think she lied?" asks, and "you would think" muses.
    - path: word -nsubj-> you
      where: {you: {form: [you, u]}, word: {lemma: [think, believe], is: open_question}}

  disowned:
    - where: {word: {lemma: {not: $believing}, is: negated}}

  open_question:
    - path: word -aux|mark-> helper
