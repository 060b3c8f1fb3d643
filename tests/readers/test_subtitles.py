import pytest

from normlang.errors import InputError

ASS_HEADER = (
    "[Script Info]\n\n[Events]\n"
    "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
)


def get_turns(transcript):
    return [(segment.speaker, segment.text) for segment in transcript.segments]


def make_vtt(*texts):
    return "WEBVTT\n\n" + "".join(
        f"00:{number:02}.000 --> 00:{number + 1:02}.000\n{text}\n\n"
        for number, text in enumerate(texts)
    )


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["{\\an8}<b.loud>a</b> &lt;b&gt; R&D<br>c"], [(None, "a <b> R&D c")]),
        (["- một\n- hai\n-5 độ"], [(None, "một hai -5 độ")]),
        (["ừ <v.x Lan>một\nhai</v> <v Minh>ba"], [(None, "ừ"), ("Lan", "một hai"), ("Minh", "ba")]),
        (['{"speakerName": "Lan", "spokenText": "chào"}'], [("Lan", "chào")]),
        (["[SPEAKER_00]: một", "hai"], [("SPEAKER_00", "một"), ("SPEAKER_00", "hai")]),
        (["Lưu ý: một", "lúc 10:30"], [(None, "Lưu ý: một"), (None, "lúc 10:30")]),
        (["Speaker 1\nmột", "Speaker 2\nhai"], [("Speaker 1", "một"), ("Speaker 2", "hai")]),
        (["(Lan) a", "(Minh) b", "(Lan) c"], [("Lan", "a"), ("Minh", "b"), ("Lan", "c")]),
        (["- LAN: a\n- MINH: b", ">> LAN: c"], [("LAN", "a"), ("MINH", "b"), ("LAN", "c")]),
        (["Lan: a\nHuế: b", "Lan: c", "Hà: d"], [("Lan", "a Huế: b"), ("Lan", "c"), ("Hà", "d")]),
        (["[Nhạc] a", "[Nhạc] <unk>"], [(None, "[Nhạc] a"), (None, "[Nhạc] <unk>")]),
        (["<ruby>a<rp>(</rp><rt><i>x</i></rt><rp>)</rp></ruby> b"], [(None, "a b")]),
        (["vâng", "vâng", "2024"], [(None, "vâng"), (None, "vâng"), (None, "2024")]),
        (["một\n\nNOTE hai\nba", "bốn\n\nnăm"], [(None, "một"), (None, "bốn")]),
    ],
)
def test_cue_text(texts, expected, load):
    assert get_turns(load("a.vtt", make_vtt(*texts))) == expected


def test_ambiguous_label_follows_the_named_format(load):
    text = make_vtt("Lan: một", "Minh: hai")
    with pytest.raises(InputError, match=r"--ref-format zoom .* --ref-format captions"):
        load("a.vtt", text)
    assert get_turns(load("a.vtt", text, format="zoom")) == [("Lan", "một"), ("Minh", "hai")]
    assert load("a.vtt", text, format="captions").texts == ["Lan: một", "Minh: hai"]


def test_reported_speech_in_a_long_file_is_not_a_speaker(load):
    texts = ["Ông nói: vâng", "Bà nói: ừ"] * 2 + ["xin chào"] * 50
    assert load("a.vtt", make_vtt(*texts)).texts == texts


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n \n", "\n\n\n"])
def test_srt_counters_are_never_words(gap, load):
    text = f"1\n0:0:1,000 --> 0:0:2,000\n25{gap}2\n0:0:2,000 --> 0:0:3,000\nhai\n"
    assert load("a.srt", text).texts == ["25", "hai"]


def test_rolling_captions_keep_a_real_repeat(load):
    cues = [(0, 1, " \nvâng"), (1, 1.01, "vâng\n "), (1.01, 2, "vâng\nvâng"), (2, 3, "vâng\nạ")]
    text = "".join(
        f"{number}\n0:0:{start:.3f} --> 0:0:{end:.3f}\n{lines}\n\n"
        for number, (start, end, lines) in enumerate(cues, 1)
    )
    assert load("a.srt", text).texts == ["vâng", "vâng", "ạ"]


def test_whisper_as_printed_to_a_terminal(load):
    text = "[00:00.000 --> 00:02.000]  xin chào\n[00:02.000 --> 00:03.000]  anh\n"
    assert load("a.txt", text).texts == ["xin chào", "anh"]


def test_highlighted_line_that_is_spoken_twice_counts_twice(load):
    texts = ["<u>xin</u> chào", "xin <u>chào</u>", "xin chào", "<u>xin</u> chào", "xin <u>chào</u>"]
    segments = load("a.vtt", make_vtt(*texts, "<u>ừ</u>", "<u>ừ</u>")).segments
    expected = [(0, 3, "xin chào"), (3, 5, "xin chào"), (5, 6, "ừ"), (6, 7, "ừ")]
    assert [(segment.start, segment.end, segment.text) for segment in segments] == expected


def test_text_after_a_blank_line_belongs_to_an_srt_cue(load):
    assert load("a.srt", "1\n0:0:1,000 --> 0:0:2,000\nmột\n\nhai\n").texts == ["một hai"]


def test_ass_scores_each_dialogue_event_once_in_time_order(load):
    events = [
        r"Dialogue: 0,0:00:05.00,0:00:06.00,Default,Minh,0,0,0,,{\k20}ba,{\k9}\hbốn{ghi chú}",
        r"Dialogue: 0,0:00:01.00,0:00:02.00,Default,Lan,0,0,0,,{\bord3}một\Nhai",
        r"Dialogue: 1,0:00:01.00,0:00:02.00,Default,Lan,0,0,0,,một\Nhai",
        r"Comment: 0,0:00:01.00,0:00:02.00,Default,Lan,0,0,0,,xem lại",
        r"Dialogue: 0,0:00:01.00,0:00:02.00,Sign,,0,0,0,,{\p1}m 0 0 l 10 0{\p0}",
    ]
    text = ASS_HEADER + "\n".join(events)
    assert get_turns(load("a.ass", text)) == [("Lan", "một hai"), ("Minh", "ba, bốn")]
    text = text.replace("Layer", "Marked").replace("Dialogue: ", "Dialogue: Marked=")
    assert load("a.ssa", text).texts == ["một hai", "ba, bốn"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "a.vtt",
            make_vtt("a") + "00:05.000 -> 00:06.000\nb\n",
            "a.vtt:6: a cue has no valid times",
        ),
        ("a.srt", "1\n0:0:1,000 --> 0:0:2,000\na\n\n2\n", "a.srt:5: a cue has no valid times"),
        ("a.vtt", make_vtt("a", '{"spokenText": "chào'), "a.vtt:7: is not valid JSON"),
        ("a.srt", "xin chào\n", "a.srt:1: "),
        ("a.srt", "1\n0:0:3,000 --> 0:0:2,000\na\n", "a.srt:2: the end"),
        ("a.ass", ASS_HEADER + "Dialogue: 0,0:00:01.00,0:00", "a.ass:5: the event has invalid"),
        ("a.ass", "xin chào\n", "has no .Events. section"),
    ],
)
def test_bad_input(name, text, message, load):
    with pytest.raises(InputError, match=message):
        load(name, text)


def test_subtitles_in_a_code_block(load):
    text = "Đây là phụ đề:\n```srt\n1\n00:00:01,000 --> 00:00:02,000\nxin chào\n```\nXong.\n"
    assert load("a.srt", text).texts == load("a.txt", text).texts == ["xin chào"]


def test_ttml_times_agents_and_spans(load):
    text = (
        '<tt ttp:frameRate="25" ttp:tickRate="1000"><head><metadata><ttm:agent xml:id="a">'
        "<ttm:name>Lan</ttm:name></ttm:agent></metadata></head><body><div>"
        '<p begin="00:00:01:05" dur="800ms" ttm:agent="a">xin<br/><span>ch</span>ào</p>'
        '<p begin="2000t" end="3s">vâng<metadata>x</metadata></p></div></body></tt>'
    )
    turns = [(s.speaker, s.start, s.end, s.text) for s in load("a.xml", text).segments]
    assert turns == [("Lan", 1.2, 2.0, "xin chào"), (None, 2.0, 3.0, "vâng")]


@pytest.mark.parametrize(
    "texts",
    [
        ["<b>xin</b> chào các bạn", "xin <b>chào</b> các bạn", "xin chào <b>các bạn</b>"],
        ["<c.on>xin</c> chào các bạn", "xin <c.on>chào các bạn</c>"],
        ["xin", "xin chào", "xin chào các", "xin chào các bạn"],
    ],
)
def test_a_line_that_is_shown_word_by_word_counts_once(texts, load):
    cues = [f"00:0{i}.000 --> 00:0{i + 1}.000\n{text}\n" for i, text in enumerate(texts)]
    [segment] = load("a.vtt", "\n".join(["WEBVTT\n", *cues])).segments
    assert (segment.text, segment.start, segment.end) == ("xin chào các bạn", 0, len(texts))


def test_highlighted_ass_events_count_once(load):
    text = (
        "[Events]\n"
        "Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text\n"
        "Dialogue: 0,0:00:00.00,0:00:01.00,A,,0,0,0,,{\\1c&HFF00&}xin{\\r} chào\n"
        "Dialogue: 0,0:00:01.00,0:00:02.00,A,,0,0,0,,xin {\\1c&HFF00&}chào{\\r}\n"
    )
    assert [(s.text, s.start, s.end) for s in load("a.ass", text).segments] == [("xin chào", 0, 2)]


@pytest.mark.parametrize(
    ("name", "header", "template"),
    [
        ("a.srt", "", "{end}\n00:00:0{start},000 --> 00:00:0{end},000\n{token}\n\n"),
        ("a.txt", "", "[00:00:0{start}.000 --> 00:00:0{end}.000]  {token}\n"),
        ("a.csv", "start,end,text\n", '{start},{end},"{token}"\n'),
    ],
)
def test_segments_of_one_token_are_joined_into_words(name, header, template, load):
    def load_tokens(tokens):
        rows = [template.format(start=i, end=i + 1, token=token) for i, token in enumerate(tokens)]
        return " ".join(load(name, header + "".join(rows)).texts)

    assert load_tokens([" đ", "ồng", " ý", " ", "2", "5"]) == "đồng ý 25"
    assert load_tokens(["tôi", " đồng", "ý"]) == "tôi đồng ý"


@pytest.mark.parametrize(
    ("labels", "names"),
    [(["01_Lan:", "02. Minh:"], ["Lan", "Minh"]), (["[1]", "[2]"], ["Speaker 1", "Speaker 2"])],
)
def test_a_number_in_a_label_is_not_scored(labels, names, load):
    cues = [f"00:0{i}.000 --> 00:0{i}.900\n{label} vâng" for i, label in enumerate(labels * 2)]
    segments = load("a.vtt", "\n\n".join(["WEBVTT", *cues])).segments
    assert [(cue.speaker, cue.text) for cue in segments] == [(name, "vâng") for name in names * 2]
