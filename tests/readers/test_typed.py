"""Typed transcripts as tools and transcribers write them. The files are model-written."""

import unicodedata

import pytest

from normlang.errors import InputError

TURNS = [
    ("Lan", 1, "Chào cả nhà, mai họp lúc 10:30 nhé."),
    ("Minh Trần", 4, "Em báo cáo trước."),
    ("Lan", 67, "Lưu ý: đừng gửi hợp đồng."),
    ("Hoà", 69, "25 người đã ký."),
]
THAI_TURNS = [
    ("สมชาย", 1, "สวัสดีครับ พรุ่งนี้ประชุมตอน 10:30"),
    ("คุณมาลี", 4, "ขอรายงานก่อนนะคะ"),
    ("สมชาย", 67, "หมายเหตุ: อย่าเพิ่งส่งสัญญา"),
    ("วิชัย", 69, "25 คนเซ็นแล้ว"),
]
TIMED_LAYOUTS = [
    "[{mm}] {name}: {text}\n",
    "[{hh}] {name}: {text}\n\n",
    "({m}) {name}: {text}\n",
    "{hh} {name}: {text}\n",
    "{m} {name}: {text}\n",
    "{hh} - {name}: {text}\n",
    "{mm} - {name} - {text}\n",
    "{mm} | {name} | {text}\n",
    "{hh}\t{name}\t{text}\n",
    "{name}\t{hh}\t{text}\n",
    "{hh}.000\t00:01:50.000\t{name}\t{text}\n",
    "{seconds}.0\t110.0\t{name}\t{text}\n",
    "{hh} 00:01:50 {name}: {text}\n",
    "[{mm}] [{name}] {text}\n",
    "[{mm}] [{name}]: {text}\n",
    "[{mm}] ({name}) {text}\n",
    "<{hh}> {name}: {text}\n",
    "[{mm}] **{name}:** {text}\n\n",
    "[{mm}] **{name}**: {text}\n\n",
    "**[{mm}] {name}:** {text}\n\n",
    "**{name}** ({mm}): {text}\n\n",
    "- **{name}** [{mm}]: {text}\n",
    "* `{mm}` **{name}:** {text}\n",
    "{number}. [{mm}] {name}: {text}\n",
    "\\[{mm}\\] {name}: {text}\n",
    "{name} ({mm}): {text}\n",
    "{name} [{hh}]: {text}\n",
    "{name} [{hh}] {text}\n",
    "{name} ({mm}):\n{text}\n\n",
    "{name} ({mm})\n{text}\n",
    "{name}: [{hh}] {text}\n",
    "{name}: ({mm})\n{text}\n\n",
    "{name}: {hh} {text}\n",
    "{name}  {m}  \n{text}\n\n",
    "{name} {m}\n{text}\n\n",
    "{name}   {m} {text}\n",
    "{name} - {mm}\n{text}\n\n",
    "{name} | {mm}\n{text}\n\n",
    "[{name}] {hh}\n{text}\n\n",
    "[{name} {mm}] {text}\n",
    "[{mm} - {name}] {text}\n",
    "[{name}, {mm}]: {text}\n",
    "{hh} {name}\n{text}\n",
    "[{hh}] - {name}\n{text}\n\n",
    "{hh}\n{name}: {text}\n\n",
    "{hh}\n{name}\n{text}\n",
    "{name}\n{m}\n{text}\n",
    "{name}\n{hh}\n{text}\n\n",
    "### {name} ({mm})\n\n{text}\n\n",
    "0:0:{seconds}.0 --> 0:1:50.5\n{name}\n{text}\n",
    "[{hh}.000 --> 00:01:50.000]  {name}: {text}\n",
    "[{mm} - 01:50] {name}: {text}\n",
    "[{seconds}.00s -> 110.00s] {name}: {text}\n",
    "[{seconds}.0 - 110.5] {name}: {text}\n",
    "{name} ({mm} – 01:50): {text}\n",
    "[{mm}] {name}：{text}\n",
    "[{hh}] --> [00:01:50] {name}: {text}\n",
    "Phút {mm} đến 01:50 {name}: {text}\n",
    "[{seconds}000ms - 110000ms] {name}: {text}\n",
    "[{mm}] {name}: {text} [SPEAKER_TURN]\n",
    "{hh}:12 - 00:01:50:00\n{name}\n{text}\n\n",
]
UNTIMED_LAYOUTS = [
    "{name}: {text}\n",
    "{name} : {text}\n\n",
    "{name}:\t{text}\n",
    "{name}:\n{text}\n",
    "- {name}: {text}\n",
    "{number}. {name}: {text}\n",
    "[{name}] {text}\n",
    "[{name}]: {text}\n",
    "[{name}]\n{text}\n\n",
    "({name}) {text}\n",
    "<{name}> {text}\n",
    "【{name}】{text}\n",
    "{name} - {text}\n",
    "{name}     {text}\n",
    "{name}> {text}\n",
    "(0p0{number}) {name}: {text}\n",
    "{name}\t{text}\n",
    "{number}\n{name}: {text}\n",
    "[2025-01-15 10:{mm}] {name}: {text}\n",
    "[00.00.0{number}] {name}: {text}\n",
    "{name}\n{text}\n\n",
    "**{name}**\n\n{text}\n\n",
    "**{name}:** {text}\n",
    "{name}: {text} #{hh}-5#\n",
]
FRAMES = {
    "transcriber": (
        "BIÊN BẢN GỠ BĂNG\nNgày: 15/01/2025\nThời gian: 09:00 - 10:30\nThành phần: Lan, Minh, Hoà\n"
        "Mã hồ sơ: A-17\n\n",
        "\n--- HẾT ---\nNgười gỡ băng: Mai\n",
    ),
    "unknown fields": (
        "Họp dự án Sao Mộc\nĐơn vị: Vexora\nKhách hàng: Lumetra\nNgày: 15/1\n\n",
        "",
    ),
    "roles": ("Cuộc gọi 12\nNhân viên: Lê Thị Mai\nKhách hàng: Trần Bình\n\n", "\nGhi chú: ồn\n"),
    "list of attendees": ("Người tham dự:\n- Lan\n- Minh Trần\n\nNội dung:\n\n", ""),
    "thai": ("บันทึกการประชุม\nวันที่: 15 มกราคม 2568\nผู้ถอดเทป: มาลี\n\n", "\n(จบ)\n"),
    "teams": (
        "Họp tuần-20250115_090012-Meeting Recording\nJanuary 15, 2025, 9:00AM\n2m 13s\n\n"
        "Lan started transcription\n",
        "Lan stopped transcription\n",
    ),
    "otter": (
        "Họp tuần\nWed, Jan 15, 2025 9:00AM • 2:13\n\nSUMMARY KEYWORDS\nhợp đồng, ngân sách\n\n"
        "SPEAKERS\nLan, Minh Trần, Hoà\n\n",
        "\nTranscribed by https://otter.ai\n",
    ),
    "meet": (
        "Jan 15, 2025\nHọp tuần - Transcript\n",
        "\nTranscription ended after 00:02:13\n\nThis editable transcript was computer generated "
        "and might contain errors. People can also change the text after it was created.\n",
    ),
    "chat model": (
        "Chắc chắn rồi! Dưới đây là bản chép lời của đoạn âm thanh.\n\n```text\n",
        "```\n\nBạn có muốn tôi tóm tắt không?\n",
    ),
    "chat model without rules": (
        "Here is the transcript:\n\n",
        "\nLet me know if you need a translation.\n",
    ),
}


def format_turns(layout, turns=TURNS):
    lines = []
    for number, (name, seconds, text) in enumerate(turns, 1):
        short_time = f"{seconds // 60}:{seconds % 60:02}"
        times = {"m": short_time, "mm": f"0{short_time}", "hh": f"00:0{short_time}"}
        line = layout.format(name=name, text=text, number=number, seconds=seconds, **times)
        lines.append(line)
    return "".join(lines)


def get_turns(transcript):
    return [(segment.speaker, segment.start, segment.text) for segment in transcript.segments]


def get_speech(transcript):
    return [(segment.speaker, segment.text) for segment in transcript.segments]


@pytest.mark.parametrize("turns", [TURNS, THAI_TURNS], ids=["vi", "th"])
@pytest.mark.parametrize("layout", TIMED_LAYOUTS)
def test_speaker_and_time_are_read_in_any_layout(layout, turns, load):
    assert get_turns(load("a.txt", format_turns(layout, turns))) == turns


@pytest.mark.parametrize("turns", [TURNS, THAI_TURNS], ids=["vi", "th"])
@pytest.mark.parametrize("layout", UNTIMED_LAYOUTS)
def test_speaker_is_read_in_any_layout(layout, turns, load):
    transcript = load("a.txt", format_turns(layout, turns))
    assert get_speech(transcript) == [(name, text) for name, _, text in turns]


@pytest.mark.parametrize(
    "layout",
    [
        "[{mm}] {text}\n",
        "({m}) {text} ",
        "[{hh}] {text} ",
        "{mm} {text}\n",
        "{m}\n{text}\n",
        "[{mm}.00]{text}\n",
        "[{mm}.000 --> 01:50.000]  {text}\n",
        "0:{mm}.000,0:01:50.000\n{text}\n\n",
    ],
)
def test_times_without_speakers(layout, load):
    transcript = load("a.txt", format_turns(layout))
    assert get_turns(transcript) == [(None, start, text) for _, start, text in TURNS]


@pytest.mark.parametrize("frame", FRAMES)
def test_title_block_and_footer_are_not_scored(frame, load):
    title, footer = FRAMES[frame]
    expected = [(name, text) for name, _, text in TURNS]
    failures = []
    for layout in TIMED_LAYOUTS + UNTIMED_LAYOUTS:
        try:
            speech = get_speech(load("a.txt", title + format_turns(layout) + footer))
        except InputError as error:
            speech = str(error)
        if speech != expected:
            failures.append((layout, speech))
    assert failures == []


@pytest.mark.parametrize(
    "layout", ["{name}: {text}\n", "{name}  {m}\n{text}\n\n", "[{mm}] {name}: {text}\n"]
)
@pytest.mark.parametrize(
    "line",
    [
        "Lưu ý: không gửi trước thứ sáu.",
        "Chị ấy nói: mai gặp.",
        "Có hai việc cần làm: ký và gửi.",
        "Hà Nội: 25 cửa hàng.",
        "Đà Nẵng: chưa mở.",
        "Doanh thu: 25 tỷ.",
        "Quý 3: tăng nhẹ.",
        "Họp lúc 10:30",
        "Hẹn 10:30 nhé.",
        "10:30 mình bắt đầu.",
        "Sáng mai (10:30) mình họp.",
        "[cười] Vâng.",
        "[หัวเราะ] ครับ",
        "[không rõ 00:12] rồi gửi.",
        "Tỉ số là 2:1, xem https://a.vn nhé.",
        "Gọi *101# hoặc 2*3*4.",
        "Hết.",
    ],
)
def test_continuation_line_stays_speech(layout, line, load):
    turns = [TURNS[0], ("Minh Trần", 4, f"Em báo cáo.\n{line}"), *TURNS[2:]]
    expected = [(name, text.replace("\n", " ")) for name, _, text in turns]
    assert get_speech(load("a.txt", format_turns(layout, turns))) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Speaker 1: xin chào", [("Speaker 1", "xin chào")]),
        ("Như: dạ\nHai: ừ\nNhư: à", [("Như", "dạ"), ("Hai", "ừ"), ("Như", "à")]),
        ("Hỏi: ai?\nĐáp: tôi.", [("Hỏi", "ai?"), ("Đáp", "tôi.")]),
        ("1: dạ\n2: ừ\n1: à", [("1", "dạ"), ("2", "ừ"), ("1", "à")]),
        ("lan: dạ\nminh: ừ\nlan: à", [("lan", "dạ"), ("minh", "ừ"), ("lan", "à")]),
        ("BIÊN BẢN\nNgày: 1/2\nLan: Alo\nMinh: Ừ", [("Lan", "Alo"), ("Minh", "Ừ")]),
        (
            "Lan: Dạ.\nMinh: Ừ.\nLan: À.\n\nTóm tắt: chào",
            [("Lan", "Dạ."), ("Minh", "Ừ."), ("Lan", "À.")],
        ),
        ("Speaker 1 dạ\nSpeaker 2 alo", [("Speaker 1", "dạ"), ("Speaker 2", "alo")]),
        ("[Speaker:0] dạ\n[Speaker:1] alo", [("Speaker 0", "dạ"), ("Speaker 1", "alo")]),
        ("SPEAKER: S1\ndạ\nSPEAKER: S2\nalo", [("Speaker S1", "dạ"), ("Speaker S2", "alo")]),
        ("NV: dạ\n\nTrang 1/2\n\nPHẦN 2\n\nKH: alo", [("NV", "dạ"), ("KH", "alo")]),
        ("NV: Dạ.\nKH: Ừ.\n\nHuế, 15/1\nNgười gỡ băng\nMai", [("NV", "Dạ."), ("KH", "Ừ.")]),
        ("NV: dạ\nKH: alo", [("NV", "dạ"), ("KH", "alo")]),
        ("A: dạ\nB: ừ\nA; à\nB: ơ", [("A", "dạ"), ("B", "ừ"), ("A", "à"), ("B", "ơ")]),
        ("A: dạ\nB: alo\nA: vâng", [("A", "dạ"), ("B", "alo"), ("A", "vâng")]),
        ("ผู้พูด 1: ครับ\nผู้พูด 2: ค่ะ", [("ผู้พูด 1", "ครับ"), ("ผู้พูด 2", "ค่ะ")]),
        ("Speaker 1: dạ. Speaker 2: alo", [("Speaker 1", "dạ."), ("Speaker 2", "alo")]),
        ("SPEAKER_00\ndạ\nSPEAKER_01\nalo", [("SPEAKER_00", "dạ"), ("SPEAKER_01", "alo")]),
        ("Lan: dạ\nMinh: ừ\nLAN: 10:30 nhé", [("Lan", "dạ"), ("Minh", "ừ"), ("Lan", "10:30 nhé")]),
        ("Lan: dạ\n## Phần 2\nMinh: ừ\nLan: à", [("Lan", "dạ"), ("Minh", "ừ"), ("Lan", "à")]),
        (
            "Lan (PM): dạ\nnguyen van a: ừ\nLan (PM): à\nChị bán hàng: ơ",
            [("Lan (PM)", "dạ"), ("nguyen van a", "ừ"), ("Lan (PM)", "à"), ("Chị bán hàng", "ơ")],
        ),
        (
            "Lan: một [00:00:30] hai\nMinh: ba\nLan: bốn",
            [("Lan", "một"), ("Lan", "hai"), ("Minh", "ba"), ("Lan", "bốn")],
        ),
    ],
)
def test_speaker_labels(text, expected, load):
    assert get_speech(load("a.txt", text)) == expected


def test_long_turns_of_many_paragraphs(load):
    paragraphs = "Một đoạn nữa.\n" * 30
    transcript = load("a.txt", f"Lan: a\n{paragraphs}Minh: b\n{paragraphs}" * 2)
    assert [segment.speaker for segment in transcript.segments] == ["Lan", "Minh"] * 2


def test_speech_below_a_heading_after_the_last_label_is_kept(load):
    text = "Speaker 1: một\n\n## Phần 2\n\nhai\n\n## Tóm tắt\n\nba\n"
    assert load("a.txt", text).texts == ["một hai"]


def test_name_that_is_also_a_tag(load):
    text = "เพลง  0:01\nค่ะ\n\nมาลี  0:04\nจ้ะ\n"
    assert get_speech(load("a.txt", text)) == [("เพลง", "ค่ะ"), ("มาลี", "จ้ะ")]


def test_ends_are_kept_and_never_invented(load):
    transcript = load("a.txt", "[00:01 - 00:03] Lan: a\n[00:05] Minh: b\n")
    assert [(segment.start, segment.end) for segment in transcript.segments] == [(1, 3), (5, None)]


def test_decomposed_accents_change_nothing(load):
    title, footer = FRAMES["transcriber"]
    text = unicodedata.normalize("NFD", title + format_turns(UNTIMED_LAYOUTS[0]) + footer)
    speakers = [segment.speaker for segment in load("a.txt", text).segments]
    assert speakers == [name for name, _, _ in TURNS]


def test_sentence_above_the_first_turn_is_refused_until_it_is_declared_or_deleted(load):
    body = "Lan: một\nMinh: hai\nLan: ba\n"
    text = f"Alo, nghe rõ không?\n{body}"
    with pytest.raises(InputError, match=r"a.txt:1: .*delete it .* --ref-format dialogue"):
        load("a.txt", text)
    assert load("a.txt", text, format="dialogue").texts[0] == "Alo, nghe rõ không?"
    assert load("a.txt", body).texts == ["một", "hai", "ba"]


def test_ambiguous_labels_follow_the_named_format(load):
    text = "Hà Nội: trời mưa\nHuế: trời nắng\n"
    with pytest.raises(InputError, match=r"--ref-format dialogue .* --ref-format lines"):
        load("a.txt", text)
    assert load("a.txt", text, format="dialogue").texts == ["trời mưa", "trời nắng"]
    assert load("a.txt", text, format="lines").texts == text.splitlines()


@pytest.mark.parametrize(
    "text",
    [
        "10:30 họp nhé\n8:15 ăn sáng\n12:00 nghỉ trưa\n",
        "10:30\n11:45\n12:00\n",
        "Họp 8:30 nhé\nĂn 11:30 nhé\n",
        "hẹn anh 8:30\ngặp em 9:30\nvề nhà 17:30\n",
        "Lưu ý: một\nLưu ý: hai\nVí dụ: ba\n",
        "Anh ấy nói: một\nAnh ấy nói: hai\n",
        "[Music] một\n[Music] hai\n[Applause] ba\n",
        "[เสียงดนตรี] หนึ่ง\n[หัวเราะ] สอง\n[หัวเราะ] สาม\n",
        "[không rõ 00:12] một\n[không rõ 00:15] hai\n",
        "<s> một </s>\n<s> hai </s>\n",
        "<vi-VN> một\n<vi-VN> hai\n<vi-VN> ba\n",
        "<|vi|><|transcribe|><|0.00|> một<|1.50|>\n<|vi|><|transcribe|><|0.00|> hai<|2.00|>\n",
        "language Vietnamese<asr_text>một\nlanguage Vietnamese<asr_text>hai\n",
        "<unk> một\n<UNK> hai\n<unk> ba\n",
        "Vâng\nmột\nDạ\nhai\nVâng\nba\nDạ\nbốn\n",
        "Hà Nội - Huế mất một giờ\nvâng\nvâng\n",
        "xin chào\n\ncảm ơn\n\nKhách hàng\n",
        "Hà Nội: 25 cửa hàng\nĐà Nẵng: trời mưa\nHà Nội: trời nắng\n",
        "Vinamilk: 25 tỷ\nHoà Phát: 10 tỷ\nVinamilk: 3 tỷ\nvâng\n",
        "Hà Nội - Huế mất một giờ\nHà Nội - Vinh mất bốn giờ\nSài Gòn - Huế mất một giờ\n",
        "Tôi   đi   làm\nTôi   về   nhà\nAnh   ở   đâu\n",
        "Mẹ bảo: về thôi\nBố bảo: ăn cơm\nMẹ bảo: nhanh lên\n",
        "Câu 1: một\nCâu 2: hai\nCâu 3: ba\n",
        "7:30 đi làm\n9:00 họp\n11:45 ăn trưa\n14:00 gặp khách\n",
        "1.5 2.5 đều được\nvâng\nvâng\n",
    ],
)
def test_sentences_stay_a_list(text, load):
    transcript = load("a.txt", text)
    assert (transcript.format, transcript.texts) == ("lines", text.splitlines())


def test_single_label_inside_a_paragraph_is_speech(load):
    text = "Lan: a\nVinamilk: tăng mạnh\n\nMinh: b\n\nLan: c\n\nMinh: d\n\nHùng: e\n"
    assert load("a.txt", text).texts == ["a Vinamilk: tăng mạnh", "b", "c", "d", "e"]


def test_places_that_take_turns_are_speakers(load):
    assert load("a.txt", "Hà Nội: alo\nĐà Nẵng: nghe rõ\n" * 2).texts == ["alo", "nghe rõ"] * 2


@pytest.mark.parametrize(
    "layout",
    ["{start}.00 9.50 SPEAKER_0{start} {text}\n", "00;00;0{start};12\nSpeaker {start}\n{text}\n\n"],
)
def test_timecodes_and_the_columns_of_a_diarization_script(layout, load):
    text = layout.format(start=1, text="một") + layout.format(start=2, text="hai")
    turns = [(name[-1], start, text) for name, start, text in get_turns(load("a.txt", text))]
    assert turns == [("1", 1, "một"), ("2", 2, "hai")]


@pytest.mark.parametrize(("minutes", "seconds"), [("minutes", "seconds"), ("phút", "giây")])
def test_text_copied_from_the_teams_pane(minutes, seconds, load):
    text = (
        f"AI-generated content may be incorrect\n\nLT\n\nLan Trần\n0 {minutes} 3 {seconds}0:03\n"
        f"Lan Trần 0 {minutes} 3 {seconds}\nChờ tôi\nLan Trần 0 {minutes} 24 {seconds}\n"
        f"5 {minutes} 2 {seconds}\n\n"
        f"Minh\n1 {minutes}1:00\nMinh 1 {minutes}\nVâng\n"
    )
    assert get_turns(load("a.txt", text)) == [
        ("Lan Trần", 3, "Chờ tôi"),
        ("Lan Trần", 24, f"5 {minutes} 2 {seconds}"),
        ("Minh", 60, "Vâng"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "0:033 secondsxin chào\n1:111 minute, 11 seconds25 người\n",
        "0:03\n3 วินาที\nxin chào\n1:11\n1 นาที 11 วินาที\n25 người\n",
    ],
)
def test_text_copied_from_the_youtube_pane(text, load):
    assert get_turns(load("a.txt", text)) == [(None, 3, "xin chào"), (None, 71, "25 người")]


def test_a_spoken_duration_after_a_timestamp_is_kept(load):
    assert load("a.txt", "0:01\nchờ nhé\n0:03\n3 giây thôi\n").texts == ["chờ nhé", "3 giây thôi"]


@pytest.mark.parametrize(
    "template",
    [
        "Dưới đây là bản chép lời:\n\n{}\n\nLet me know if you need more.\n",
        "BIÊN BẢN GỠ BĂNG\nNgày: 15/01/2025\n\n{}\n",
        "(Transcribed by TurboScribe.ai. Go Unlimited to remove this message.)\n\n{}\n",
        "{}\n\nTranscribed by https://otter.ai\n",
    ],
)
def test_the_frame_of_a_text_without_turns_is_not_scored(template, load):
    assert load("a.txt", template.format("Xin chào.\nCảm ơn anh.")).texts == [
        "Xin chào. Cảm ơn anh."
    ]


def test_distinct_speaker_codes_are_utterance_ids(load):
    assert load("a.txt", "spk_01 một\nspk_02 hai\nspk_03 ba\n").format == "kaldi"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Transcript: xin chào\nConfidence: 0.9", "field of a program's log"),
        ("Segment(start=1.0, text='xin chào')", "unknown notation"),
        ("{75}{175}xin chào", "unknown notation"),
        ("[3 - 7] xin chào", "unknown notation"),
    ],
)
def test_logs_and_unknown_notations_are_refused(line, message, load):
    with pytest.raises(InputError, match=message):
        load("a.txt", f"{line}\n" * 3)


@pytest.mark.parametrize(
    ("template", "names"),
    [
        ("{name}. {text}", "QA"),
        ("{name}. {text}", ("S1", "S2")),
        ("{index}.50 9.00 {name} {text}", ("SPEAKER_00", "SPEAKER_01")),
        ("{index}.500 -- 9.000: {name}: {text}", ("Lan", "Minh")),
        ("**{name}** {text}", ("Lan", "Minh")),
        ("* 00:0{index} ✅ : ({name}) {text}", ("Lan", "Minh")),
        ("10h1{index} - {name}: {text}", ("Lan", "Minh")),
        ("{name} (10.1{index} น.): {text}", ("มาลี", "วิชัย")),
        ("{name}: {text}\n(Nghỉ giải lao 10 phút)", ("Lan", "Minh")),
    ],
)
def test_short_labels_times_of_day_and_remarks_are_not_scored(template, names, load):
    expected = list(zip(names * 2, ["xin chào", "Lưu ý: họp sớm", "vâng", "cảm ơn"], strict=True))
    lines = [template.format(name=n, text=t, index=i) for i, (n, t) in enumerate(expected)]
    segments = load("a.txt", "\n".join(lines)).segments
    assert [(segment.speaker, segment.text) for segment in segments] == expected


@pytest.mark.parametrize(
    "lines",
    [
        ["A. Tuấn đang họp", "A. Minh đã về", "A. Nam nghỉ phép"],
        ["Hà Nội - Huế bao xa", "Hà Nội - Vinh mấy giờ", "Sài Gòn - Huế", "Sài Gòn - Cần Thơ"],
        ["10h30 họp nhóm", "11h15 gọi khách", "14h20 đi sân bay"],
        ["รถออก 10.30 น. วันนี้", "ประชุมเวลา 11.15 น.", "08.30 น. ลงทะเบียน"],
    ],
)
def test_initials_routes_and_schedules_are_speech(lines, load):
    assert list(load("a.txt", "\n".join(lines)).texts) == lines


def test_a_tag_on_its_own_line_is_kept_and_an_adjournment_is_not(load):
    text = "Lan: a\n[không rõ 00:12]\nMinh: b\nLan: c\nMinh: d\n\nเลิกประชุมเวลา 11.00 น."
    transcript = load("a.txt", text.replace("\n[không rõ 00:12]", ""))
    assert transcript.texts == ["a", "b", "c", "d"]
    assert load("a.txt", text).texts[0] == "a [không rõ 00:12]"


@pytest.mark.parametrize(
    ("paragraph", "expected"),
    [("*Note: the audio was unclear.*", "dạ"), ("Lưu ý: họp sớm", "dạ Lưu ý: họp sớm")],
)
def test_a_last_note_is_speech_unless_it_is_about_the_audio(paragraph, expected, load):
    text = f"Lan: xin chào\nMinh: vâng\nLan: cảm ơn\nMinh: dạ\n\n{paragraph}"
    assert load("a.txt", text).texts[-1] == expected


def test_a_heading_or_a_label_above_plain_text_is_not_scored(load):
    assert load("a.txt", "**Bản chép lời**\n\nxin chào").texts == ["xin chào"]
    assert load("a.json", {"text": "Here is the transcript:\nxin chào"}).texts == ["xin chào"]
    with pytest.raises(InputError, match="--markup remove"):
        load("a.txt", "Transcription: xin chào")
    assert list(load("a.txt", "Transcription: xin chào", markup="remove").texts) == ["xin chào"]
