description: >
  What is said to the target, by name or in a reply: orders, and thanks. A reply often leaves out its
  author's "I", so "@Okafor need help" looks like an order and is none.
include: [roles.yaml]

sets:
  please: [please, pls, plz, plse, pleez, kindly]
  # These are an order even alone.
  slogan_order: [resign, apologize, apologise, concede]
  # Bare and with no subject, these are an order only with "please", "me" or "us".
  seldom_an_order: [
    $authors_verb, have, go, come, look, seem, sound, feel, think, know, guess, bet, mean, say, shout,
    suppose, believe, imagine, expect, promise, like, prefer, understand, care, use, travel, sit,
    keep, fail, beware, bless, fuck, screw, damn, suck, got, gotcha, gon, wan]
  # Their past tense is bare too: "@Okafor cost me a day".
  bare_past: [put, cut, hit, read, set, cost, hurt, beat, let]

links:
  # From a mention to the main words of the clauses that are spoken to it.
  spoken_to:
    - path: from -called_in-> clause -parataxis{0,2}-> to
    - path: from -later_in_reply-> clause -parataxis{0,2}-> to
      where: {from: {initial: "@", is: addressed}}
      examples:
        - {text: "@Rivera my bus is late. Please help.", target: Rivera, expect: ["@Rivera -> help"]}
        - {text: ".@Rivera is late. Please help.", target: Rivera, expect: []}

  # From a name to the clause in which someone is called by it.
  called_in:
    - path: from <-conj?- name <-vocative- to
      where: {to: {after: from}}
    # "Resign now, Okafor", but not "Stop Okafor" or "Read this @Okafor"
    - path: from <-vocative- to
      where: {from: {is: after_comma}, to: {before: from}}
    # "Okafor - open the schools"
    - path: [from -word_after-> mark, from -parataxis-> to]
      unless: [from -case-> preposition]
      where: {from: {deprel: root, is: {not: predicate}}, mark: {form: [",", "-", –, —]}}
    # "Okafor: open the schools". With a capital, the words are more often Okafor's own.
    - path: [from -word_after-> colon -next-> to, from -parataxis-> to]
      where: {from: {deprel: root, is: {not: predicate}}, colon: {form: ":"}, to: {is: {not: capitalized}}}
    # "To Okafor: open the schools"
    - path: [from -case-> preposition, from -word_after-> colon, from -obl|parataxis- to]
      where: {preposition: {form: to, is: opening}, colon: {form: ":"}, to: {after: colon}}

  told_to:
    - path: from -spoken_to-> to
      where: {to: {is: order}}
      examples:
        - {text: "Rivera, be honest with us.", target: Rivera, expect: [Rivera -> honest]}
        - {text: "@Rivera love the new seats", target: Rivera, expect: []}

  # From a bare verb to a word that shows it to be an order.
  marks_order:
    - path: from -discourse|advmod-> to
      where: {to: {form: $please}}
    - path: from -obj|iobj-> to
      where: {to: {form: [me, us]}}
    - path: from -cop|obj|iobj|ccomp|xcomp|obl|compound:prt|advmod-> to
      where: {from: {form: {not: $seldom_an_order}, is: ordinary_word}}
    - path: from -obj-> thing -nmod:poss-> to
      where: {from: {form: [get, keep, check]}, to: {form: [your, ur]}}
    - path: from -conj?-> to
      where: {to: {form: [help, $slogan_order]}}

  # To a "thanks" that names no one else.
  thanked_in:
    - path: from -spoken_to-> to
      unless: [to -vocative|obj|appos|flat|compound|nsubj-> other, "to -obl|nmod-> party -case-> toward"]
      where:
        from: {is: addressed}
        to: {form: $thanks_word}
        other: {is: {not: addressed}}
        toward: {form: to}

classes:
  after_comma:
    - path: word -nmod:desc|compound{0,2}-> title -word_before-> comma
      where: {comma: {form: ","}}

  order:
    - path: word -marks_order-> sign
      unless:
        - word -obj|iobj|obl-> you  # "never fly with you again"
        - word -advmod|obj-> asker  # "why bother"
        - word <-next- lead
        - word -word_before-> subject  # "customers like me stay"
      where:
        word: {form: {not: [$bare_past, $first_person_verb]}, is: {in: command, not: [quoted, asking]}}
        subject: {upos: $nominal, deprel: {not: [vocative, "flat:*"]}}
        lead: {form: [to, why]}
        you: {form: [you, u]}
        asker: {form: $question_word, before: word}
