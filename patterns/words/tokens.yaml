description: >
  The words by which a text is cut into words and a transcript into turns.

sets:
  # Written as one word, but two in UD. A spelling that is also an ordinary word ("its", "well",
  # "were", "ill", "id", "wed", "shell", "lets") is not here.
  fused: [
    ai|nt, are|nt, ca|nt, could|nt, did|nt, do|nt, does|nt, had|nt, has|nt, have|nt, is|nt, must|nt,
    need|nt, should|nt, was|nt, were|nt, wo|nt, would|nt, can|not, i|m, i|ve, you|re, you|ve,
    you|ll, you|d, he|s, she|s, it|ll, we|ve, they|re, they|ve, they|ll, they|d, that|s, that|ll,
    there|s, here|s, what|s, who|s, where|s, how|s, could|ve, might|ve, must|ve, should|ve,
    would|ve, could|a, should|a, would|a, gon|na, wan|na, got|ta, out|ta, gim|me, lem|me]
  # Those are contractions only in these spellings, and before a word that would hardly follow the
  # ordinary one: "its a".
  fused_be: [it|s, It|s, IT|S, u|r, U|r, U|R]
  after_be: [
    $after_are, so, too, like, just, been, all, about, ok, okay, my, your, ur, his, her, our, their,
    me, him, us, them, you, mine, this, that, nothing, something, at, from, in, "on", with, as,
    between, because, cause, what, how, why, when, where, also, really, still, always, actually,
    definitely, probably, simply, literally, kinda, getting, called]
  fused_are: [you|r, You|r, YOU|R]
  after_are: [a, an, the, not, gonna]
  fused_us: [let|s, Let|s, LET|S]
  after_us: [get, make, do, be, see, not, keep, talk]
  fused_will: [i|ll, I|ll]
  after_will: [be, do, go, get, take, never]
  fused_would: [i|d, I|d]
  after_would: [like, love, rather, be, say, never]

  # These keep their full stop in any letter case, as names.yaml's dotted titles do...
  abbreviation: [
    esq, st, mt, ft, inc, corp, ltd, bros, dept, univ, assn, ave, blvd, rd, hwy, jan, feb, apr, jun,
    jul, aug, sep, sept, oct, nov, dec, tue, tues, thu, thur, thurs, fri, etc, vs, v, cf, eg, ie,
    approx, ext, attn, feat, vol, pp, ph.d]
  # ...and these, which are also words that can end a sentence, only as they are written here...
  exact_abbreviation: [Co, Sec, Mon, Wed, Sat, Mar, Fig, Calif, Fla, Pt, Rs, al, p]
  # ...and these only before a number.
  numbering: [No., Nos., no.]

  # A hyphen is a word of its own, except after one of these.
  prefix: [
    a, ante, anti, arch, b, bi, co, contra, counter, cross, cyber, de, e, eco, ex, extra, hyper,
    infra, inter, intra, k, macro, mega, micro, mid, mini, mis, multi, neo, non, o, over, pan, para,
    peri, poly, post, pre, pro, proto, pseudo, psycho, quasi, re, semi, socio, sub, super, t, trans,
    tri, u, ultra, un, uni, vice, x]
  # A unit is cut from its number ("10|pm"); other letters are not ("1st", "1990s", "2Pac").
  unit: [
    am, pm, k, m, b, bn, mm, cm, km, kg, mg, ml, mi, ft, lb, lbs, oz, mph, kb, mb, gb, tb, hr, hrs,
    min, mins, sec, secs, yr, yrs, days, week, weeks, month, months, year, years, hour, hours,
    hz, p, pp, million, billion, trillion]
  # Words that open with an apostrophe in place of dropped letters, which is not a quotation mark.
  elision: [em, til, till, cause, bout, tis, twas]

  # A name with a dot and no path is a link only if it ends in one of these: "so.good" is two words.
  ending: [
    com, org, net, edu, gov, mil, info, biz, io, co, ly, tv, fm, uk, ca, au, eu, de, fr, nz, gl,
    social, doc, docx, xls, xlsx, ppt, pdf, txt, htm, html, jpg, jpeg, png, gif, mp3, mp4, zip, exe,
    csv, app, dev, xyz, ai, blog, nl, es, ch, se, ie, ru, jp, br, cn, cc, gg]
  # With a path or an @, any ending makes a domain, except these, which follow a missing space.
  not_ending: [
    and, but, or, so, if, the, this, that, he, she, his, him, her, we, they, you, your, it, "yes",
    "no", not, what, why, how, who, when, please, thanks]

  # Before a colon these open a post or a note, and name no speaker.
  # These open a speaker's label in any letter case.
  speaker_role: [interviewer, interviewee, moderator, facilitator, respondent, participant, speaker]
  not_speaker: [
    breaking, update, updated, new, news, watch, listen, read, live, video, photo, photos, exclusive,
    icymi, fyi, psa, reminder, remember, fact, facts, myth, truth, rt, mt, via, re, ps, p.s., note,
    edit, warning, alert, urgent, important, opinion, editorial, analysis, report, poll, study,
    review, thread, today, tonight, tomorrow, now, just, also, first, second, next, finally, example,
    source, subject, date, time, location, title, topic, from, to, cc, duration, participants,
    chapter, act, scene, book, section, sec, article, part, step, tip, the problem, the point, the truth, bottom line, "no", "yes", http, https]
