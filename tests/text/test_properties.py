"""What must hold for any text."""

import random
import unicodedata
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from normlang import Normalizer, evaluate

SIGNS = [*"0125.,:/-+%$°()[]?'&@#x", "10", "24", "000", "2024", "km", "kg", "h", "m", "IV", "Q"]
FRAGMENTS = {
    "vi": "ờ à À ừm kiểu như là hai mươi ngàn lẻ tư năm không tỷ tr k đ ngày tháng quý hoà kĩ TP "
    "âm nhạc thế kỷ \N{COMBINING ACUTE ACCENT} \N{ZERO WIDTH SPACE}",
    "th": "เอ่อ อ่า อืม แบบ ว่า ๆ ฯ ฯลฯ เ ก น า ำ ๒ บาท น. พ.ศ. กม. สอง พัน เด็ก ไม่ น้ำตา "
    "\N{THAI CHARACTER MAI EK} \N{THAI CHARACTER MAI THO} \N{THAI CHARACTER SARA II} "
    "\N{THAI CHARACTER NIKHAHIT} \N{ZERO WIDTH SPACE}",
    "en": "um uh you know don't n't it's I one hundred and st th Mr pm noise May É",
}
PRESETS = ["default", "fixed", "raw"]
each_language = pytest.mark.parametrize("lang", FRAGMENTS)
each_preset = pytest.mark.parametrize("policy", PRESETS)
get_normalizer = cache(Normalizer)


@cache
def generate_texts(lang, count=500):
    """Digits, signs, units, fillers and marks, glued or spaced at random. The shortest first."""
    rng, pools = random.Random(1), (SIGNS, FRAGMENTS[lang].split())
    texts = {
        "".join(
            rng.choice(rng.choice(pools)) + rng.choice(["", " "]) for _ in range(rng.randint(1, 8))
        )
        for _ in range(count)
    }
    return sorted(texts, key=lambda text: (len(text), text))


def list_errors(refs, hyps, lang, policy="default"):
    rows = evaluate(refs, hyps, lang, policy).utterances()
    return [(r["ref"], r["hyp"]) for r in rows if r["errors"] or r["critical"]]


@each_preset
@each_language
def test_normalizing_is_idempotent(lang, policy):
    once = get_normalizer(lang, policy)
    assert [text for text in generate_texts(lang) if once(once(text)) != once(text)] == []


@each_language
@settings(max_examples=60)
@given(text=st.text())
def test_normalizing_any_unicode_is_idempotent(lang, text):
    once = get_normalizer(lang)(text)
    assert get_normalizer(lang)(once) == once == " ".join(once.split())


@each_language
@settings(max_examples=40)
@given(text=st.text())
def test_nfc_and_nfd_agree_on_any_unicode(lang, text):
    nfc, nfd = (unicodedata.normalize(form, text) for form in ("NFC", "NFD"))
    assert get_normalizer(lang)(nfc) == get_normalizer(lang)(nfd)


@each_language
def test_nfc_and_nfd_score_alike(lang):
    nfc, nfd = ([unicodedata.normalize(f, t) for t in generate_texts(lang)] for f in ("NFC", "NFD"))
    assert list_errors(nfc, nfd, lang) == []


@each_preset
@each_language
def test_a_text_against_itself_scores_nothing(lang, policy):
    assert list_errors(generate_texts(lang), generate_texts(lang), lang, policy) == []


@each_language
def test_a_text_against_its_lower_case_scores_nothing(lang):
    texts, lower = generate_texts(lang), [text.lower() for text in generate_texts(lang)]
    assert list_errors(texts + lower, lower + texts, lang) == []


@pytest.mark.parametrize(
    ("lang", "text"), [("en", "O'Brien met D'Arcy"), ("vi", "Q\N{COMBINING ACUTE ACCENT}")]
)
def test_a_capital_does_not_split_a_word(lang, text):
    assert list_errors([text], [text.lower()], lang) == []


@each_language
def test_a_text_against_its_default_reading_scores_nothing(lang):
    texts, spoken = generate_texts(lang), get_normalizer(lang).all(generate_texts(lang))
    assert list_errors(texts + spoken, spoken + texts, lang) == []


@each_preset
@each_language
def test_token_by_token_equals_rewriting_the_whole_line(lang, policy):
    cached_normalizer = get_normalizer(lang, policy)
    # The rewriter leaves Thai uncut, so there only the letters can be compared.
    join = "".join if (lang == "th" and policy != "raw") else list
    assert [
        text
        for text, tokens in zip(
            generate_texts(lang), cached_normalizer.all(generate_texts(lang)), strict=True
        )
        if join(tokens.split())
        != join(cached_normalizer._rewriter.rewrite_turns([text]).text.split())
    ] == []


@pytest.mark.parametrize("text", ["vâng - à", "vâng [ à", "vâng # à"])
def test_a_lone_sign_before_a_particle_is_read_alike_by_token_and_by_line(text):
    vi = get_normalizer("vi")
    assert vi(text).split() == vi._rewriter.rewrite_turns([text]).text.split()


@each_language
def test_a_line_does_not_depend_on_its_neighbours(lang):
    texts = generate_texts(lang)
    assert Normalizer(lang).all(texts[::-1])[::-1] == list(map(get_normalizer(lang), texts))


def assert_consistent(result):
    wer = result.wer
    assert wer.errors == wer.substitutions + wer.deletions + wer.insertions
    assert result.toneless_wer.errors <= wer.errors
    assert 0 <= result.figures.correct <= result.figures.total
    assert len(result.critical) == result.critical_counts.total()
    for number, row in enumerate(result.utterances()):
        error_columns = [p for p in result.alignment(number) if p.op not in ("hit", "accepted")]
        assert bool(error_columns) == bool(row["errors"]), row


@each_language
@settings(max_examples=50)
@given(ref=st.text(st.characters()), hyp=st.text(st.characters()), policy=st.sampled_from(PRESETS))
def test_no_unicode_string_crashes(lang, ref, hyp, policy):
    assert_consistent(evaluate(ref, hyp, lang, policy, ["Lan"]))


@each_language
def test_awkward_text_gives_consistent_results(lang):
    texts = generate_texts(lang)[::3]
    hyps = [f"{other} {text[1:]}" for text, other in zip(texts, texts[::-1], strict=True)]
    assert_consistent(evaluate(texts, hyps, lang, terms=["Q2"]))


@each_language
def test_the_denominator_never_depends_on_the_hypothesis(lang):
    texts = generate_texts(lang)

    def get_lengths(hyps):
        rows = evaluate(texts, hyps, lang).utterances()
        return [(r["ref"], r["length"], r["characters"], r["figures"], r["terms"]) for r in rows]

    expected = get_lengths([""] * len(texts))
    assert [row[1] for row in expected] == [len(get_normalizer(lang)(t).split()) for t in texts]
    for hyps in (texts, texts[::-1], get_normalizer(lang).all(texts)):
        assert get_lengths(hyps) == expected
