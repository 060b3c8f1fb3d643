"""STM, CTM, RTTM and UEM."""

import pytest

from normlang.errors import InputError
from normlang.model import Region


def list_turns(transcript):
    return [(segment.speaker, segment.text) for segment in transcript.segments]


def test_stm_labels_and_ignored_regions(examples, load):
    transcript = load("ref.stm", examples["ref.stm"])
    fields = {"channel": "1", "label": "O,N", "label1": "O", "Accent": "North"}
    assert transcript.segments[0].fields == fields
    assert transcript.ignored == (Region("hop", 4.0, 9.0),)


def test_ctm_words_become_turns(load):
    text = "r A 0.5 0.5 mươi -2\nr A 0 0.5 hai 0.9\nr B 0.2 0.1 ừ\nr A 5 1 ก\nr A 6 1 ็\n"
    transcript = load("a.ctm", text)
    assert list_turns(transcript) == [("A", "hai mươi"), ("B", "ừ"), ("A", "ก็")]
    assert transcript.segments[0].words == ((0, 3, 0, 0.5, 0.9), (4, 8, 0.5, 1, -2))


def test_ctm_alternations(load):
    rows = [
        "0 1 anh",
        "* * <ALT_BEGIN>",
        "1 1 đi",
        "* * <ALT>",
        "* * @",
        "* * <ALT_END>",
        "2 1 (à)",
    ]
    [text] = load("a.ctm", "".join(f"r 1 {row}\n" for row in rows)).texts
    assert (text, text.choices) == ("anh đi à", ((4, 6, ("",)), (7, 8, ("",))))


@pytest.mark.parametrize("name", ["a.ctm", "a.txt"])
def test_only_ctm_rows_that_are_words_are_read(name, load):
    types = ["lex", "frag", "fp", "un-lex", "for-lex", "non-lex", "misc", "noscore"]
    rows = [f"r 1 {index}.0 1.0 {type} NA {type} Lan\n" for index, type in enumerate(types)]
    assert list_turns(load(name, "".join(rows))) == [("Lan", "lex"), ("Lan", "for-lex")]


def test_rttm_rows_that_exclude_time(load):
    rows = [
        "SPKR-INFO r 1 <NA> <NA> <NA> unknown A <NA>",
        "speaker r 1 0* 10* <na> <na> A <na>",
        "NOSCORE r 1 1 1 <NA> <NA> <NA> <NA>",
        "NON-LEX r 1 8.75 1 <NA> laugh A <NA>",
    ]
    transcript = load("a.rttm", "\n".join(rows))
    assert [segment[2:6] for segment in transcript.segments] == [("r", "A", 0, 10)]
    assert transcript.ignored == (Region("r", 1, 2, "1"), Region("r", 8.25, 10, "1", True))


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.stm", ";; c\nr 1 A 2 1 x\n", "a.stm:2: the end .* is before the start"),
        ("a.stm", "r 1 Lan Anh 1 2 x\n", "a.stm:1: 'Anh' is not a time"),
        ("a.stm", "r 1 A nan 2 x\n", "'nan' is not a time"),
        ("a.ctm", "r 1 0 1 xin chào\n", "a.ctm:1: the line has the wrong fields"),
        ("a.ctm", "r 1 * * <ALT_BEGIN>\nr 1 0 1 a\n", "a.ctm:2: "),
        ("a.rttm", "SPEAKER r 1 5 -1 <NA> <NA> A <NA> <NA>\n", "before the start"),
        ("a.rttm", "SPEAKER r 1 5 1 <NA> <NA> Lan Anh <NA>\n", "names without spaces"),
        ("a.rttm", "SPEAKR r 1 5 1 <NA> <NA> A <NA> <NA>\n", "wrong fields"),
        ("a.uem", "r 1 0 1\n", "--uem"),
    ],
)
def test_invalid_rows_are_refused(name, text, message, load):
    with pytest.raises(InputError, match=message):
        load(name, text)
