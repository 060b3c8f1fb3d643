"""ELAN, Praat, Audacity, and the lists of Kaldi, Sphinx and icefall."""

import struct

import pytest

from normlang.errors import InputError
from normlang.readers import read, read_inputs

TURNS = [("Lan", 0.5, 1.5, "xin chào"), ("Minh", 62, 63.5, "25"), ("Lan", 64, 65, "cảm ơn")]


def get_turns(transcript):
    return [(s.speaker, s.start, s.end, s.text) for s in transcript.segments]


def make_eaf(*tiers):
    """Each tier is its attributes and its annotations: (slot, slot, text) or (parent id, text)."""
    times = [500, None, 1500, 62000, 63500, 64000, 65000]
    xml = "<ANNOTATION_DOCUMENT><TIME_ORDER>"
    for index, time in enumerate(times):
        value = "" if time is None else f' TIME_VALUE="{time}"'
        xml += f'<TIME_SLOT TIME_SLOT_ID="t{index}"{value}/>'
    xml += "</TIME_ORDER>"
    for tier_index, (attributes, *annotations) in enumerate(tiers):
        xml += f"<TIER {attributes}>"
        for index, (*links, text) in enumerate(annotations):
            tag, link = "REF_ANNOTATION", f'ANNOTATION_REF="{links[0]}"'
            if len(links) == 2:
                tag = "ALIGNABLE_ANNOTATION"
                link = f'TIME_SLOT_REF1="t{links[0]}" TIME_SLOT_REF2="t{links[1]}"'
            xml += (
                f'<ANNOTATION><{tag} ANNOTATION_ID="a{tier_index}{index}" {link}>'
                f"<ANNOTATION_VALUE>{text}</ANNOTATION_VALUE></{tag}></ANNOTATION>"
            )
        xml += "</TIER>"
    return f"{xml}</ANNOTATION_DOCUMENT>"


def make_textgrid(tiers):
    text = f'File type = "ooTextFile"\nObject class = "TextGrid"\n\n0\n70\n<exists>\n{len(tiers)}\n'
    for name, entries in tiers.items():
        tier_class = "TextTier" if len(entries[0]) == 2 else "IntervalTier"
        text += f'"{tier_class}"\n"{name}"\n0\n70\n{len(entries)}\n'
        for *times, label in entries:
            text += "".join(f"{time}\n" for time in times) + f'"{label}"\n'
    return text


def test_eaf_scores_only_independent_speech_tiers(load):
    text = make_eaf(
        ('TIER_ID="default"',),
        ('TIER_ID="A" PARTICIPANT="Lan"', (0, 2, "xin chào"), (5, 6, "cảm ơn"), (3, 4, "")),
        ('TIER_ID="Minh"', (3, 4, "25"), (5, 6, " ")),
        ('TIER_ID="English" PARENT_REF="A" PARTICIPANT="Lan"', ("a10", "hello")),
        ('TIER_ID="split" PARENT_REF="A"', (0, 1, "xin"), (1, 2, "chào")),
        ('TIER_ID="Notes"', (0, 4, "tiếng xe")),
    )
    assert get_turns(load("a.eaf", text)) == TURNS
    words = get_turns(load("a.eaf", text, text_column="split"))
    assert words == [("split", 0.5, 1, "xin"), ("split", 1, 1.5, "chào")]


def test_eaf_with_the_speech_below_a_tier_of_ids(load):
    text = make_eaf(
        ('TIER_ID="ref@Lan"', (0, 2, "hop_001")),
        ('TIER_ID="tx@Lan" PARENT_REF="ref@Lan"', ("a00", "xin chào")),
        ('TIER_ID="ft@Lan" PARENT_REF="ref@Lan"', ("a00", "hello")),
    )
    assert get_turns(load("a.eaf", text)) == TURNS[:1]


def test_parallel_tiers_are_refused_until_some_are_chosen(load):
    tiers = {"vi": [(0, 1, "xin chào")], "en": [(0, 1, "hello")], "B": [(2, 3, "ừ")]}
    text = make_textgrid(tiers)
    with pytest.raises(InputError, match=r"--ref-column .* 'vi', 'en', 'B'"):
        load("a.TextGrid", text)
    assert load("a.TextGrid", text, text_column="vi, B").texts == ["xin chào", "ừ"]
    assert load("a.TextGrid", text, side="hyp", hyp_columns=("en",)).texts == ["hello"]


def test_textgrid_of_a_forced_aligner(load):
    tiers = {
        "Lan - words": [(0, 0.5, "sil"), (0.5, 1, "xin"), (1, 1.5, "chào")],
        "Lan - phones": [(0.5, 1, "s")],
        "Minh - words": [(62, 63, "hai"), (63, 63.5, "lăm")],
        "Minh": [(62, 63.5, 'nói ""25""\nnhé')],
        "bell": [(3, "ding")],
    }
    turns = get_turns(load("a.TextGrid", make_textgrid(tiers).encode("utf-16")))
    assert turns == [TURNS[0], ("Minh", 62, 63.5, 'nói "25" nhé')]


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "{name}\t\t{clock_start}\t{clock_end}\t{text}\n"),
        ("", "{name}\t{start:.3f}\t{end:.3f}\t{duration:.3f}\t{text}\n"),
        ("", "{name}\t\t{start:.3f}\t{duration:.3f}\t{text}\n"),
        ("", "tier {name}\t{name}\t{ms_start}\t{ms_end}\t{text}\n"),
        ("", "{name}\t\t{clock_start}\t{ms_start}\t{clock_end}\t{ms_end}\t{text}\ta.eaf\n"),
        (
            '"#file:///a.wav -- offset: 0, duration: 00:01:05.000 / 65.000 / 65000"\n\n',
            "{name}\t\t{start:.3f}\t{end:.3f}\t{text}\n",
        ),
        (
            "Begin Time - ss.msec\tEnd Time - ss.msec\tLan\tMinh\tFile\n",
            "{start:.3f}\t{end:.3f}\t{columns}\ta.eaf\n",
        ),
    ],
)
@pytest.mark.parametrize("name", ["a.txt", "a.tsv"])
def test_elan_export(name, header, row, load):
    text = header
    for speaker, start, end, speech in sorted(TURNS):
        text += row.format(
            name=speaker,
            text=speech,
            columns=f"{speech}\t" if speaker == "Lan" else f"\t{speech}",
            start=start,
            end=end,
            duration=end - start,
            ms_start=int(start * 1000),
            ms_end=int(end * 1000),
            clock_start=f"00:{start // 60:02.0f}:{start % 60:06.3f}",
            clock_end=f"00:{end // 60:02.0f}:{end % 60:06.3f}",
        )
    assert get_turns(load(name, text)) == TURNS


def test_audacity_with_speakers_frequencies_and_empty_labels(load):
    text = (
        "0,500000\t1,500000\tLan: xin chào\n\\\t100.0\t4000.0\n5.000000\t5.000000\t\n"
        "62.000000\t63.500000\tMinh: 25\n64.000000\t65.000000\tLan: cảm ơn\n"
    )
    assert get_turns(load("a.txt", text)) == TURNS
    assert get_turns(load("a.txt", "1.5\tmột\n", format="audacity")) == [(None, 1.5, 1.5, "một")]


def test_kaldi_directory_gives_speakers_and_times(save):
    save("data/utt2spk", "1 Lan\n2 Minh\n")
    save("data/split2/1/text", "1 xin chào\n")
    segments = save("data/segments", "1 hop 0.5 1.5\n")
    text = save("data/text", "1 xin chào\n2 25\n")
    with pytest.raises(InputError, match=r"segments: has no line for '2'; add one"):
        read(text.parent)
    segments.write_text("1 hop 0.5 1.5\n2 hop 62 63.5\n")
    assert get_turns(read(text.parent)) == TURNS[:2]
    reference, [hypothesis] = read_inputs(text.parent, [save("hyp.txt", "2 25\n1 xin\n")])
    assert (reference.name, hypothesis.segments[0].id) == ("data", "2")


def test_sphinx_fillers_and_variants(load):
    transcript = load("a.match", "<s> xin(2) <sil> chào ++noise++ </s> (an4_001 -7716)\n")
    assert [(s.id, s.text.split()) for s in transcript.segments] == [("an4_001", ["xin", "chào"])]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("['XIN', \"I'M\", 'A\\\\B']", "XIN I'M A\\B"),
        ("['ก', 'ิ', 'น']", "กิน"),
        ("xin chào", "xin chào"),
    ],
)
def test_icefall_values(value, expected, save):
    path = save("a.txt", f"u-0:\tref={value}\nu-0:\thyp=[]\nu-0:\ttimestamp_hyp=[0.1]\n")
    reference, [hypothesis] = read_inputs(path)
    assert (reference.texts, hypothesis.texts) == ([expected], [""])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.TextGrid", b"ooBinaryFile\x08TextGrid\0", "truncated; .* Save as text file"),
        ("a.TextGrid", make_textgrid({"A": [(0, 1, "a")]})[:-4], "a.TextGrid:14: .*lacks a string"),
        ("a.TextGrid", make_textgrid({"A": [(0, 1, "a")]}) + '1 2 "b"', "more entries"),
        ("a.TextGrid", make_textgrid({"phones": [(0, 1, "a")]}), "no tier has a name for speech"),
        ("a.eaf", make_eaf(('TIER_ID="A"', (0, 9, "a"))), "lacks its tier, its time slot"),
        ("a.eaf", make_eaf(('TIER_ID="A"', ("a00", "a"))), "lacks its tier, its time slot"),
        ("a.eaf", "<!DOCTYPE a><ANNOTATION_DOCUMENT/>", "has a DOCTYPE"),
        ("a.txt", "A\t\t00:00:01:12\t00:00:02:00\ta\n", "a.txt:1: .* in hh:mm:ss.ms"),
        ("a.txt", "u:\tref=['a']\n", "a.txt:1: the cut lacks"),
        ("a.txt", "u:\tref=['a']\nu:\thyp=['a\n", "a.txt:2: the list of words is incomplete"),
    ],
)
def test_bad_input(name, content, message, load):
    with pytest.raises(InputError, match=message):
        load(name, content)


def test_labels_inside_the_only_tier_are_speakers(load):
    rows = ["Lan: dạ", "Minh: ừ", "Lan: à"]
    text = "".join(f"default\t\t{i}.0\t{i}.9\t{row}\n" for i, row in enumerate(rows))
    turns = [(segment.speaker, segment.text) for segment in load("a.txt", text).segments]
    assert turns == [("Lan", "dạ"), ("Minh", "ừ"), ("Lan", "à")]


def test_tiers_with_nearly_equal_boundaries_are_refused_until_one_is_named(load):
    text = "Thai\t\t1.0\t2.0\tสวัสดี\nEnglish\t\t1.1\t2.1\thello\n"
    with pytest.raises(InputError, match="annotate the same speech"):
        load("a.txt", text)
    assert load("a.txt", text, text_column="Thai").texts == ["สวัสดี"]


def test_a_binary_textgrid_is_read(load):
    text = "chào 🙂"
    content = b"".join(
        [
            b"ooBinaryFile\x08TextGrid" + struct.pack(">dd?i", 0, 2, True, 2),
            b"\x0cIntervalTier\0\x03Lan" + struct.pack(">ddi", 0, 2, 1),
            struct.pack(">ddHH", 0.5, 2, 0xFFFF, len(text)) + text.encode("utf-16-be"),
            b"\x08TextTier\0\x01x" + struct.pack(">ddid", 0, 2, 1, 1) + b"\0\x01y",
        ]
    )
    [turn] = load("a.TextGrid", content).segments
    assert (turn.speaker, turn.start, turn.end, turn.text) == ("Lan", 0.5, 2, text)
    for length in range(len(b"ooBinaryFile"), len(content)):
        with pytest.raises(InputError, match="truncated"):
            load("a.TextGrid", content[:length])


def test_audacity_labels_may_lack_an_end(load):
    segments = load("a.txt", "0.500000\txin chào\n2.000000\tcảm ơn\n").segments
    assert [(turn.start, turn.text) for turn in segments] == [(0.5, "xin chào"), (2, "cảm ơn")]


def test_a_tier_of_names_gives_the_speakers(load):
    tiers = {
        "speaker": [(0, 4, "Lan"), (4, 6, "Minh")],
        "language": [(0, 6, "vi")],
        "text": [(0, 1, "xin chào"), (2, 3, "vâng"), (4, 5, "cảm ơn")],
    }
    segments = load("a.TextGrid", make_textgrid(tiers)).segments
    expected = [("Lan", "xin chào"), ("Lan", "vâng"), ("Minh", "cảm ơn")]
    assert [(turn.speaker, turn.text) for turn in segments] == expected
