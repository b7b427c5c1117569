"""Each case is a text with `|` wherever a word ends without a space."""

import re
from string import ascii_lowercase

import pytest

from depie.tokenizer import english, rules, tokenize

CASES = {
    "contractions": [
        "do|n't ca|n't wo|n't ai|n't DO|N'T Okafor|'s we|'ll I|'d|'ve should|n't|'ve",
        "do|n’t Okafor|’s I|’m it|`s she|´s they|‘re you|ʼre",
        "do|nt ca|nt I|m i|ve that|s you|re can|not gon|na wan|na got|ta Lem|me do|nt|!",
        "well were its ill id wed shell hell lets shed dint Wanda Gonnard",
        "it|s a joke IT|S NOT u|r so kind let|s be i|ll do its all|-|time ur plan ID like",
        "it|s nothing|! u|r in it|s also you|r a liar your all its only hope its now famous",
        "O'Neil O’Neil|’s y'all ma'am o'clock rock'n'roll 'em buy|'em talkin' goin'",
        "the nurses|' pay '|Putin|' '|do it again|' ‘|Okafor|’ '|winnin|'",
    ],
    "handles and hashtags": [
        "@a_b1|: .|@Okafor @Okafor|'s #Okafor|’s #one|#two hi|@Okafor @a|@b",
        "@name.bsky.social|. @name.bsky.social|'s @Okafor|.|Next @name@site.example",
        "@ana.dev|, @ana-reed.harbor.example|'s @okafor|.|she @ana.bsky.social|.|Next",
        "#2020Vote #|1 #café #COVID19|, $TSLA $|5 @ # ＠name",
    ],
    "links": [
        '"|https://t.co/a1B2|" (|http://example.com/a?b=1&amp;c=2#d|)|. “|www.example.org/x|”',
        "https://example.org/wiki/Tree_(graph)|, [|https://example.org/a|] '|https://t.co/a|'",
        "see|:|https://t.co/x|… https://t.co/x|😂 https://example.org/|! https://t.co/x|...|and",
        "example.com|. bit.ly/3xY pic.twitter.com/aB1 first.last@example.co.uk|, so|.|good",
        "youtu.be/abc... youtu.be/aB?... harbor.example/okafor-lied|,",
        "ana.dev|. redd.it/a1 done|.|and|/|or",
        "&lt;|https://example.org/a|&gt;",
    ],
    "entities": ["you &amp; me salt|&amp;|pepper AT&amp;T Q&amp;A|. R&D &lt;|b|&gt; &lt;3"],
    "emoticons": [":) :-( ;) :D :P :'( <3 ^_^ -_- o.O (: fine|:) ¯\\_(ツ)_/¯ note|:|Done"],
    "emoji": [
        "Okafor|👩🏽‍⚕️ great|🇺🇸 👨‍👩‍👧‍👦|! ❤️|you 1️⃣ #️⃣ ha|😂😂😂|ha",
        "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f|, 🏳️‍🌈|. 🫩|a",
        "🇺🇸|🇳🇬|🇺🇸|😷|🇺 " + "|".join(["🏴\U000e0067\U000e0062\U000e007f"] * 2),
        "1️⃣|Wash 2️⃣|Mask ‼️|Now",
    ],
    "abbreviations": [
        "Dr. Mr.|Okafor Sen. U.S. U.S.|-|made e.g.|, a.m. Ph.D. Jr.|, J. etc. w/ w/o w/|Okafor",
        "Spkr. Secy. no|. sat|. I|. may|. 21st|. Dr|...",
        "the No. 1 issue No|. We said no|. et al. thanks Al|. p. 4 Sat. A/C b/c w/|a a|/|b|/|c",
    ],
    "numbers": [
        "1,000.50|. 3.5|% $|2.5|m 10:30|pm 1/2/2020 2020-03-01 555-0123 1990s '90s 1st .5",
        "3|-|2 1|,|2 24/7 5|km H1N1 2Pac",
        "+40 +|4.5 2|+|3 9|x|12 0x10 9-1-1 6|p 2day 5G",
    ],
    "hyphens": [
        "well|-|known Biden|-|Harris 5|-|year|-|old mother|-|in|-|law yes|--|no a|—|b",
        "anti-vax co-founder non-stop e-mail COVID-19 Covid-19|-|related pro-Okafor",
    ],
    "punctuation": [
        'what|?!? so|...|yes (|"|Hi|,|"|) and|/|or *|sigh|* f*ck --> end|.',
        "so|...|? && [[|a|]] (|(|a|)|)",
    ],
    "other scripts": ["café|, cafe\u0301|. Привет|! हिन्दी|। 東京|。 soft\u00adhyphen"],
    "invisible characters": ["\u2066|@Okafor|\u2069 \ufeff|Hi a|\u200b|b a|\x00|b a|\ud83d|b"],
}


@pytest.mark.parametrize("marked", [case for cases in CASES.values() for case in cases], ids=ascii)
def test_words_end_at_the_marks(marked):
    words = tokenize([marked.replace("|", "")])
    assert words.form.tolist() == marked.replace("|", " ").split()


def test_no_group_is_repeated_possessively():
    """Python before 3.11.5 matches those wrongly: it cut "24" into "2", "" and "4"."""
    assert not re.search(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+", rules._NEXT_WORD.pattern)


def test_plain_words_are_cut_as_the_rules_would_cut_them():
    lists = (words for words in vars(english).values() if isinstance(words, frozenset | dict))
    for word in {"Okafor", "xD", *ascii_lowercase}.union(*lists):
        for spelt in {word, word.lower(), word.upper(), word.title(), f"@{word}", f"#{word}"}:
            for chunk in (spelt + mark for mark in ("", *'.,!?:;")')):
                assert rules.spaced(chunk) == rules._spaced_by_rules(chunk)
