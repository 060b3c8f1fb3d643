"""Agreement with jiwer, meeteval, sclite and num2words, from text to counts."""

import json
import random
import shutil
import subprocess

import jiwer
import pytest
from click.testing import CliRunner
from num2words import num2words

from normlang import (
    Normalizer,
    Segment,
    evaluate,
    jiwer_transform,
    meeteval_normalizer,
    normalize,
    read,
)
from normlang.cli import cli

WORDS = {
    "vi": "tôi Tôi không hoà hòa đi, học. ờ 25% 2024 8h30 hai ngàn năm à 1,5 km",
    "th": "ผม ชอบ แมว ไม่ เอ่อ เด็กๆ 25% ๒๕ บาท สอง พัน ห้า ครับ API กินข้าว",
    "en": "the The cat don't um 25% Q3 three sat, down. not $5",
}


def corrupt_words(rng, words, vocabulary):
    hyp_words = []
    for word in words:
        hyp_words += rng.choices([[word], [], [rng.choice(vocabulary), word], ["x"]], [7, 1, 1, 1])[
            0
        ]
    return " ".join(hyp_words)


def generate_corpus(lang, lengths):
    rng, vocabulary = random.Random(1), WORDS[lang].split()
    ref_words = [rng.choices(vocabulary, k=length) for length in lengths]
    return list(map(" ".join, ref_words)), [
        corrupt_words(rng, words, vocabulary) for words in ref_words
    ]


def get_operation_counts(counts):
    return counts.substitutions, counts.deletions, counts.insertions, counts.hits


def assert_equals_jiwer(refs, hyps, lang, policy):
    result = evaluate(refs, hyps, lang, policy)
    prepare = Normalizer(lang, policy) if policy == "fixed" else lambda t: " ".join(t.split())
    refs, hyps = list(map(prepare, refs)), list(map(prepare, hyps))
    expected = jiwer.process_words(refs, hyps)
    assert get_operation_counts(result.wer) == get_operation_counts(expected)
    for name in ("mer", "wil", "wip"):
        assert getattr(result.wer, name) == pytest.approx(getattr(expected, name))
    if lang == "th":  # Spaces are not characters in Thai, under any policy.
        refs, hyps = ([text.replace(" ", "") for text in side] for side in (refs, hyps))
    assert result.cer.rate == pytest.approx(jiwer.cer(refs, hyps))


@pytest.mark.parametrize("lengths", [[*range(25)] * 8, [70, 300, 3000]], ids=["short", "long"])
@pytest.mark.parametrize("policy", ["raw", "fixed"])
@pytest.mark.parametrize("lang", WORDS)
def test_generated_text_equals_jiwer(lang, policy, lengths):
    assert_equals_jiwer(*generate_corpus(lang, lengths), lang, policy)


@pytest.mark.parametrize("policy", ["raw", "fixed"])
@pytest.mark.parametrize("name", ["fleurs-vi", "fleurs-th", "commonvoice-th"])
def test_public_sets_equal_jiwer(public, name, policy):
    def texts(path):
        rows = map(json.loads, path.read_text("utf-8").splitlines())
        return {row["id"]: row["text"] for row in rows}

    ref_words = dict(list(texts(public / name / "ref.jsonl").items())[:100])
    systems = list(map(texts, sorted((public / name / "systems").glob("*.jsonl"))))
    hyps = [system.get(id, "") for system in systems for id in ref_words]
    assert_equals_jiwer([*ref_words.values()] * len(systems), hyps, name[-2:], policy)


@pytest.mark.parametrize("lang", WORDS)
def test_the_jiwer_transform(lang):
    refs, hyps = generate_corpus(lang, range(3, 30))
    result = evaluate(refs, hyps, lang, "fixed")
    words, letters = jiwer_transform(lang), jiwer_transform(lang, characters=True)
    assert get_operation_counts(
        jiwer.process_words(refs, hyps, words, words)
    ) == get_operation_counts(result.wer)
    assert jiwer.cer(refs, hyps, letters, letters) == pytest.approx(result.cer.rate)


def build_seglst(segments):
    keys = ("words", "session_id", "speaker", "start_time", "end_time")
    rows = ((s.text, s.session, s.speaker, s.start, s.end) for s in segments)
    return pytest.importorskip("meeteval").io.SegLST(
        [dict(zip(keys, r, strict=True)) for r in rows]
    )


def assert_equals_meeteval(result, ref, hyp, collar=5):
    wer = pytest.importorskip("meeteval").wer
    for actual, oracle in (
        (result.cpwer, wer.cpwer(ref, hyp)),
        (result.tcpwer, wer.tcpwer(ref, hyp, collar=collar)),
    ):
        total = wer.combine_error_rates(oracle)
        assert (actual.errors, actual.length) == (total.errors, total.length)


@pytest.mark.parametrize("seed", range(18))
def test_generated_meetings_equal_meeteval(seed):
    rng, lang, collar = random.Random(seed), [*WORDS][seed % 3], [5, 1][seed % 2]
    vocabulary, ref, hyp = WORDS[lang].split(), [], []
    for session in ("one", "two"):
        speakers, labels = "ABCD"[: rng.randint(1, 4)], "vwxyz"[: rng.randint(1, 5)]
        for turn in range(20):
            words, start = rng.choices(vocabulary, k=rng.randint(1, 9)), 4 * turn + rng.random()
            speaker_index = rng.randrange(len(speakers))
            ref.append(
                Segment(" ".join(words), None, session, speakers[speaker_index], start, start + 3)
            )
            label = (
                labels[speaker_index % len(labels)] if rng.random() < 0.8 else rng.choice(labels)
            )
            start += rng.choice([0, 0, 0.3, 7])
            text = corrupt_words(rng, words, vocabulary)
            hyp.append(Segment(text, None, session, label, start, start + 3))
    result = evaluate(ref, hyp, lang, "raw", collar=collar)
    assert_equals_meeteval(result, build_seglst(ref), build_seglst(hyp), collar)
    assert result.wer.errors <= result.cpwer.errors


@pytest.mark.parametrize("suffix", [".stm", ".seglst.json"])
def test_meeteval_examples(public, suffix):
    load = pytest.importorskip("meeteval").io.load
    paths = [public / f"formats/meeteval/{side}{suffix}" for side in ("ref", "hyp")]
    assert_equals_meeteval(evaluate(*paths, "en", "raw"), *map(load, paths))


def test_libricss(public):
    result = evaluate(public / "libricss/ref.stm", public / "libricss/hyp.stm", "en", "raw")
    assert (result.cpwer.errors, result.tcpwer.errors, result.wer.length) == (7746, 7810, 107383)


@pytest.mark.parametrize("lang", ["vi", "th"])
def test_the_meeteval_normalizer(root, lang):
    meeteval = pytest.importorskip("meeteval")
    directory = root / f"corpora/sample/meeting-{lang}"
    paths = directory / "ref.seglst.json", directory / "vendor-c.seglst.json"
    sides, normalizer = (
        [build_seglst(read(path).segments) for path in paths],
        meeteval_normalizer(lang),
    )
    result = evaluate(*paths, lang, "fixed")
    assert_equals_meeteval(result, *(side.map(normalizer) for side in sides))
    [oracle] = meeteval.wer.cpwer(*sides, normalizer=normalizer).values()
    assert oracle.errors == result.cpwer.errors


@pytest.mark.parametrize(
    ("lang", "ref", "hyp", "words"),
    [
        ("vi", "Ờ, Hoà tăng 25%.", "hòa tăng hai mươi sáu phần trăm", 7),
        ("th", "เอ่อ ผมชอบแมว 2 ตัว", "ผม ชอบหมาสองตัว", 5),
    ],
)
def test_sclite_scores_normalized_files(tmp_path, lang, ref, hyp, words):
    if not (program := shutil.which("sclite") or shutil.which("sctk")):
        pytest.skip("sclite is not installed")
    for name, text in (("ref.trn", ref), ("hyp.trn", hyp)):
        path = tmp_path / name
        path.write_text(f"{text} (lan_1)\n", "utf-8")
        process = CliRunner().invoke(cli, ["normalize", "--lang", lang, str(path)])
        path.write_bytes(process.stdout_bytes)
    command = [program, "sclite"] if program.endswith("sctk") else [program]
    options = "-r ref.trn trn -h hyp.trn trn -i spu_id -e utf-8 -o pra stdout"
    report = subprocess.check_output([*command, *options.split()], cwd=tmp_path)
    assert f"(#C #S #D #I) {words - 1} 1 0 0".encode() in report


def test_thai_default_readings_equal_num2words():
    rng = random.Random(1)
    for n in [*range(130), *(rng.randrange(10 ** rng.randint(3, 12)) for _ in range(400))]:
        assert normalize(f"{n:,}", "th").replace(" ", "") == num2words(n, lang="th"), n
