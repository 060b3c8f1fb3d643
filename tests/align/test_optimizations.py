"""Each optimization gives the same result as the unoptimized computation."""

import pickle
import random
import re
import sys
import unicodedata

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st
from rapidfuzz.distance import Editops, Levenshtein

from normlang import Normalizer, evaluate, normalize, read
from normlang.align import edit_distance
from normlang.align.edit_distance import compute_distance, compute_ops
from normlang.corpus.inputs import parse_reference_text
from normlang.packed import PackedLines, pack_lines
from normlang.text import common
from normlang.text.edits import apply

BLOCKS = st.lists(st.text("aế\n\ud800", max_size=6), max_size=6)
BOUND = st.none() | st.integers(-9, 9)


@settings(max_examples=200)
@given(blocks=BLOCKS, start=BOUND, stop=BOUND, step=st.sampled_from([None, 2, -1]))
def test_packed_lines_act_as_a_list(blocks, start, stop, step):
    packed, lines = PackedLines(blocks), [line for block in blocks for line in block.split("\n")]
    assert [packed[n] for n in range(-len(packed), len(packed))] == lines + lines
    assert list(packed[start:stop:step]) == lines[start:stop:step]
    assert list(pickle.loads(pickle.dumps(packed))) == lines


def test_a_text_of_two_lines_is_not_packed_as_two_texts():
    texts = ["một hai"] * 300 + ["ba\nbốn"]
    assert isinstance(pack_lines(texts[:-1]), PackedLines)
    assert list(pack_lines(texts)) == texts
    assert evaluate(texts, ["một hai"] * 300 + ["ba bốn"], "vi").wer.errors == 0


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_of_many_blocks_keeps_its_lines(tmp_path, end):
    generator = random.Random(1)
    lines = ["người " * generator.choice([0, 1, 7, 40, 5000]) + "ấy" * (n % 2) for n in range(200)]
    (path := tmp_path / "ref.txt").write_bytes((end.join(lines) + end).encode())
    assert [segment.text for segment in read(path).segments] == lines


@pytest.mark.parametrize("lang", ["vi", "th", "en"])
def test_a_rule_that_skips_plain_words_finds_nothing_in_them(lang):
    rewriter, generator = Normalizer(lang)._rewriter, random.Random(1)
    letters = re.findall(f"[{rewriter.language.letters}]", "".join(map(chr, range(0x2000))))
    text = " ".join(
        "".join(generator.choices(letters, k=generator.randint(1, 5))) for _ in range(2000)
    )
    assert [rule for rule in rewriter.rules if not rule.on_words and list(rule.edits(text))] == []


def test_the_standard_library_finds_the_characters_that_regex_names():
    assigned = "".join(
        c for c in map(chr, range(sys.maxunicode)) if unicodedata.category(c) != "Cn"
    )
    invisible = r"[\p{Default_Ignorable_Code_Point}\p{Cf}\x00-\x08\x0e-\x1b\x7f]"
    assert apply(assigned, common.remove_invisible(assigned)) == regex.sub(invisible, "", assigned)
    signs = " ".join(assigned.split()[-1][:0x3000])
    expected = regex.findall(r"[\p{L}\p{M}\p{N}\p{Sc}%‰°]", signs)
    assert apply(signs, common.remove_punctuation(signs)).split() == expected


def test_a_word_of_over_255_letters_counts_them_all():
    text = f"một {'b' * 254} {'c' * 255} {'d' * 700}"
    assert evaluate(text, "", "vi").cer.length == len(normalize(text, "vi")) == len(text)


@pytest.mark.parametrize(
    "error_positions", [range(0), range(0, 6000, 9), range(3000, 6000), range(700)]
)
def test_a_long_text_has_its_exact_distance_wherever_the_errors_lie(error_positions):
    ref = "".join(random.Random(1).choices("abcdefgh", k=6000))
    hyp = "".join("x" if index in error_positions else letter for index, letter in enumerate(ref))
    assert compute_distance(ref, hyp) == len(compute_ops(ref, hyp)) == len(error_positions)


def corrupt_text(generator, text, rate):
    parts = []
    for letter in text:
        draw = generator.random() / rate
        parts.append(letter if draw > 1 else generator.choice(["", "x", letter + "y"]))
    return "".join(parts)


@pytest.mark.parametrize("seed", range(40))
def test_anchoring_changes_no_distance(monkeypatch, seed):
    """The windows are 20 times smaller than real ones, and blocks are dropped, added or moved."""
    monkeypatch.setattr(edit_distance, "ANCHOR_WINDOW", 600)
    generator = random.Random(seed)
    ref = "".join(generator.choices("abcdefgh", k=8000))
    hyp = corrupt_text(generator, ref, generator.choice([0.001, 0.05, 0.15, 0.3]))
    for _ in range(seed % 4):
        start, target = generator.randrange(len(hyp)), generator.randrange(len(hyp))
        block = hyp[start : start + generator.choice([10, 40, 200, 1500])]
        if generator.random() < 0.7:
            hyp = hyp[:start] + hyp[start + len(block) :]
        if generator.random() < 0.7:
            hyp = hyp[:target] + block + hyp[target:]
    ops = compute_ops(ref, hyp)
    assert len(ops) == compute_distance(ref, hyp) == Levenshtein.distance(ref, hyp)
    assert Editops(ops, len(ref), len(hyp)).apply(ref, hyp) == hyp


@pytest.mark.parametrize("with_sources", [False, True])
def test_reusing_reference_rows_changes_no_encoding(with_sources):
    def describe_rows(batch):
        rows = [batch.get_row(row) for row in range(len(batch.symbols))]
        spans = [[(*span[:2], span.form.readings) for span in row.spans] for row in rows]
        sources = [row.source and list(row.source.starts) for row in rows]
        return batch.symbols, batch.raw_tokens, [row.breaks for row in rows], spans, sources

    alternated = parse_reference_text("ไป { ครับ / คับ }")
    refs = ["ราคา 25 บาท", "ไปตลาด", "ลด 5%", "ใช้ zoom call", alternated, "ไป", ""]
    hyps = ["ราคา 25 บาท", "ไปตลาด", "ลดราคา", "ใช้ zoom call", str(alternated), "ไป 2", ""]
    encoder = Normalizer("th").get_encoder()
    reused = encoder.encode_similar(hyps, encoder.encode_batch(refs, with_sources), with_sources)
    assert reused.annotated.keys() >= {0, 3, 5}
    assert describe_rows(reused) == describe_rows(encoder.encode_batch(hyps, with_sources))
