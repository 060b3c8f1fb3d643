"""Prefixes that one file leaves undecided, and the other side decides."""

import datetime

import pytest

from normlang.errors import InputError
from normlang.readers import ReadOptions
from normlang.readers.loading import load_inputs
from normlang.study.pipeline import read_transcripts
from normlang.study.study_file import load_study

COMMANDS = ["Nhắn cho mẹ: con về muộn", "Nhắn cho Lan: mai họp nhé", "Nhắn cho mẹ: con ăn rồi"]
SPOKEN_COMMANDS = [command.lower().replace(":", "") for command in COMMANDS]
SENTENCES = ["xin chào", "cảm ơn anh", "hẹn gặp lại"]


@pytest.fixture
def load_texts(save):
    def save_texts(name, texts, suffix):
        if suffix == "txt":
            return str(save(f"{name}.txt", "\n".join(texts)))
        rows = [f"u{index},{text}" for index, text in enumerate(texts)]
        return str(save(f"{name}.csv", "\n".join(["id,text", *rows])))

    def load_both_sides(ref_texts, hyp_texts, suffix, **options):
        paths = save_texts("ref", ref_texts, suffix), [save_texts("hyp", hyp_texts, suffix)]
        reference, [hypothesis] = load_inputs(*paths, ReadOptions(**options))
        return list(reference.texts), list(hypothesis.texts)

    return load_both_sides


def add_numbers(template):
    return [template.format(number) + text for number, text in enumerate(SENTENCES, 1)]


@pytest.mark.parametrize("suffix", ["txt", "csv"])
@pytest.mark.parametrize("sides", [(COMMANDS, SPOKEN_COMMANDS), (SPOKEN_COMMANDS, COMMANDS)])
def test_a_label_that_the_other_side_has_is_speech(sides, suffix, load_texts):
    assert load_texts(*sides, suffix) == sides


def test_a_label_that_the_other_side_lacks_is_refused(load_texts):
    with pytest.raises(InputError, match="labels such as 'Nhắn cho mẹ"):
        load_texts(COMMANDS, SENTENCES, "csv")


def test_a_name_that_is_sometimes_said_stays_a_speaker(load_texts):
    texts = ["Minh ơi", "dạ", "họp nhé", "vâng"]
    turns = [f"{name}: {text}" for name, text in zip(["Lan", "Minh"] * 2, texts, strict=True)]
    assert load_texts(turns, texts, "txt") == (texts, texts)


def test_a_role_is_no_speech_even_if_the_other_side_has_it(load_texts):
    with pytest.raises(InputError, match="speaker labels"):
        load_texts(add_numbers("Speaker {}: "), add_numbers("speaker {} "), "csv")


@pytest.mark.parametrize(
    ("template", "suffix"), [("Câu {}: ", "txt"), ("ประโยคที่ {}: ", "csv"), ("{}. ", "csv")]
)
def test_row_numbers_on_one_side_are_refused_with_remedies(template, suffix, load_texts):
    numbered = add_numbers(template)
    for sides in ((numbered, SENTENCES), (SENTENCES, numbered)):
        with pytest.raises(InputError, match="which the other side lacks; pass --markup remove"):
            load_texts(*sides, suffix)
        assert load_texts(*sides, suffix, markup="remove") == (SENTENCES, SENTENCES)
        assert load_texts(*sides, suffix, markup="keep") == sides


def test_row_numbers_that_were_read_aloud_are_speech(load_texts):
    sides = add_numbers("Câu {}: "), add_numbers("câu số {} ")
    assert load_texts(*sides, "txt") == sides


def test_a_study_compares_the_sides_as_eval_does(save):
    save("ref.txt", "\n".join(COMMANDS))
    save("asr.txt", "\n".join(SPOKEN_COMMANDS))
    settings = (
        'lang = "vi"\nreference = "ref.txt"\n[[system]]\nname = "asr"\ntranscript = "asr.txt"'
    )
    study = load_study(save("study.toml", f"format = 1\n{settings}"), datetime.date(2027, 1, 1))
    assert list(read_transcripts(study).reference.texts) == COMMANDS
