import pytest

from normlang.errors import InputError
from normlang.readers import ReadOptions, Source, read_inputs, read_table
from normlang.readers.formats.text.delimited import replace_texts

ROWS = [("001", "40.000"), ("002", "NA"), ("003", "vâng, được")]


def get_rows(transcript):
    return [(segment.id, segment.text) for segment in transcript.segments]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'id,text\n001,40.000\n002,NA\n003,"vâng, được"\n'),
        ("a.csv", "sep=;\n ID ; Text \n001;40.000\n;\n002;NA\n\n003;vâng, được\n"),
        ("a.csv", 'Transcript,\n,\nid, text\n001, 40.000\n002, NA\n003, "vâng,\nđược"\n'),
        ("a.csv", "ma_cau;Nội dung (bắt buộc);;\n001;40.000;;\n002;NA;;\n003;vâng, được;;\n"),
        ("a.csv", "รหัส|ข้อความ\n001|40.000\n002|NA\n003|vâng, được\n"),
        ("a.csv", "STT;text\n001;40.000\n002;NA\nSTT;text\n003;vâng, được\n"),
        ("a.tsv", "001\t40.000\n002\tNA\n003\tvâng, được\n"),
        ("a.txt", 'id\ttext\n001\t40.000\n002\tNA\n003\t"vâng,\nđược"\n'),
        ("a.txt", "001|40.000\n002|NA\n003|vâng, được\n"),
        ("a.json", '{"001": 40.000, "002": "NA", "003": "vâng,\\nđược"}'),
        ("a.json", '{"id": ["001", "002", "003"], "text": [40.000, "NA", "vâng, được"]}'),
        (
            "a.json",
            '{"001": {"text": 40.000}, "002": {"text": "NA"}, "003": {"text": "vâng, được"}}',
        ),
    ],
)
def test_ordinary_tables_read_as_clean_ones(name, text, load):
    assert get_rows(load(name, text)) == ROWS


def test_open_quotes_in_a_tsv_swallow_no_row(load):
    transcript = load("a.tsv", 'path\tsentence\na\t"một\nb\thai\nc\tba"\nd\t"nói ""ừ"""\ne\n')
    assert transcript.texts == ['"một', "hai", 'ba"', 'nói "ừ"', ""]


def test_a_cell_of_a_million_characters(load):
    assert load("a.csv", f'id,text\na,"{"ừ" * 10**6}"\n').texts == ["ừ" * 10**6]


def test_one_column_keeps_its_commas_and_blank_rows(load):
    assert load("a.csv", 'text\nvâng, ạ\n\n"ừ, được"\n').texts == ["vâng, ạ", "", "ừ, được"]


def test_columns_by_name_or_number(load):
    options = {"id_column": "so", "text_column": "LOI", "speaker_column": "ai"}
    [segment] = load("a.csv", "ai,so,loi,vùng\nLan,7,chào,Bắc\n", **options).segments
    assert segment == ("chào", "7", None, "Lan", None, None, (), {"vùng": "Bắc"}, 2)
    assert get_rows(load("a.csv", "x,7,chào\n", id_column="2", text_column="3")) == [("7", "chào")]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", 'id,text\nu1,"một\nu2,hai\n', "a.csv:2: a quote is not closed"),
        ("a.csv", 'id,text\nu1,"một\nu2,hai"\n', "a.csv:2: a quote is not closed"),
        ("a.csv", "id,text\nu1,một, hai\n", "a.csv:2: the row has more cells"),
        ("a.csv", "id,text\nu1,một\nhai ba\n", "a.csv:3: the row has 1 cell"),
        ("a.csv", "id,text\nu1,một\n,hai\n", "a.csv:3: the row has no 'id'"),
        ("a.csv", "id,text\nu1,#NAME?\n", "a.csv:2: a cell holds the spreadsheet error"),
        ("a.csv", "id,loi\nu1,một\n", "--ref-column with one of 'id', 'loi'"),
        ("a.csv", "id,text,sentence\nu1,a,b\n", "several columns could hold the text"),
        ("a.csv", "start,end,text\n2,1,a\n", "a.csv:2: the end .* is before the start"),
        ("a.jsonl", '{"id": "a", "text": "x"}\n{"id": "b"}\n', "a.jsonl:2: .* for 'text'"),
        ("a.jsonl", '{"id": "a", "text": "x"}\n{"id": "b", "te', "a.jsonl:2: is not valid JSON"),
        ("a.json", '[{"id": "a", "text": "x"},\n', "is not valid JSON"),
        ("a.json", '{"a": "x", "a": "y"}', "the key 'a' is repeated"),
        ("a.json", '["\\ud800"]', "half a character"),
        pytest.param("a.json", "[" * 100_000, "nested too deeply", id="deep"),
        ("a.xlsx", "id,text\n", "not a readable workbook"),
    ],
)
def test_bad_tables(name, text, message, load):
    with pytest.raises(InputError, match=message):
        load(name, text)


@pytest.mark.parametrize(
    "text",
    [
        "start\tend\ttext\n1500\t62000\txin chào\n",
        "Bắt đầu\tKết thúc\tNội dung\n1,5\t1:02\txin chào\n",
        "start\tduration\ttext\n0:00:01.5\t60.5\txin chào\n",
        "start_ms\tend_ms\ttext\n1500.0\t62000\txin chào\n",
    ],
)
def test_times(text, load):
    [segment] = load("hop.tsv", text).segments
    assert (segment.session, segment.start, segment.end) == ("hop", 1.5, 62)


def test_a_typed_name_is_one_speaker_however_it_is_typed(load):
    transcript = load("a.csv", "speaker,text\nChị Lan,a\nchị\xa0lan:,b\n")
    assert [segment.speaker for segment in transcript.segments] == ["Chị Lan", "Chị Lan"]


def test_untimed_turns_stay_in_their_recordings(load):
    transcript = load("a.csv", "meeting,speaker,text\nm1,A,a\nm1,B,b\nm2,A,c\n")
    assert [segment.session for segment in transcript.segments] == ["m1", "m1", "m2"]


def test_signed_urls_and_tokens_are_not_kept(load):
    url = "https://user:SECRET@example.org/a.wav?sig=SECRET"
    transcript = load("a.json", [{"audio_url": url, "link": url, "token": "SECRET", "text": "a"}])
    assert get_rows(transcript) == [("https://example.org/a.wav", "a")]
    assert "SECRET" not in repr(transcript.segments)


def test_one_table_holds_the_reference_and_the_systems(examples, save):
    path = save("results.csv", examples["results.csv"])
    ref, systems = read_inputs(path)
    assert [(system.name, system.texts[1]) for system in systems] == [
        ("vendor A", "cảm ơn"),
        ("vendor B", "cám ơn anh"),
    ]
    assert ref.segments[0].fields == {"accent": "north"}
    assert "not scored: 'accent'" in ref.notes[0]
    _, [chosen] = read_inputs(path, [], ReadOptions(hyp_columns=("vendor b",)))
    assert chosen == systems[1]
    assert [system.texts for system in read_inputs(path, [path])[1]] == [s.texts for s in systems]


def test_a_nemo_manifest_holds_both_sides(examples, save):
    ref, [hyp] = read_inputs(save("manifest.json", examples["manifest.json"]))
    assert get_rows(ref) == [("a.wav", "xin chào"), ("a.wav@2.0", "cảm ơn anh")]
    assert get_rows(hyp) == [("a.wav", "xin cháo"), ("a.wav@2.0", "cảm ơn")]


@pytest.mark.parametrize("header", ["id,text,whisper", "id,text,transcript"])
def test_a_copy_of_the_reference_is_not_scored_as_the_system(header, load):
    with pytest.raises(InputError, match="--hyp-column"):
        load("a.csv", f"{header}\nu1,xin chào anh,xin cháo anh\n", side="hyp")


@pytest.mark.parametrize(("name", "text"), [("a.txt", "chào\n"), ("a.csv", "id,text\na,chào\n")])
def test_a_reference_alone_is_refused(name, text, save):
    with pytest.raises(InputError, match="no hypothesis was given"):
        read_inputs(save(name, text))


def test_raw_rows_keep_their_line_numbers(save, save_workbook):
    expected = [(1, ["id", "marks"]), (3, ["a", "2"])]
    assert read_table(save("a.csv", "id;marks\n\na;2\n")) == expected
    assert read_table(save_workbook({"one": [["id", "marks"], [], ["a", 2]]})) == expected


def test_markdown_table(load):
    text = (
        "|Time|Speaker|Text|\n| --- | :-- | --- |\n| 00:01 | Lan | một |\n| 0:05 | Minh | hai |\n"
    )
    turns = [(s.start, s.speaker, s.text) for s in load("a.md", text).segments]
    assert turns == [(1, "Lan", "một"), (5, "Minh", "hai")]


def test_time_column_of_ranges(load):
    segments = load("a.csv", "Thời gian,Nội dung\n00:01 - 00:03,một\n[0:05-0:09],hai\n").segments
    assert [(segment.start, segment.end) for segment in segments] == [(1, 3), (5, 9)]


def test_time_column_of_a_list_with_ids_is_a_field(load):
    [segment] = load("a.csv", "id,time,speaker,text\nu1,10:30,Lan,một\n").segments
    assert (segment.start, segment.fields) == (None, {"time": "10:30"})


def test_untimed_speech_is_refused_until_it_has_times(load):
    text = "start,end,text\n0,1,một\n,,hai\n"
    with pytest.raises(InputError, match=r"a\.csv:3: the row has no start and end"):
        load("a.csv", text)
    assert load("a.csv", text.replace(",,", "1,2,")).texts == ["một", "hai"]
    assert load("a.csv", "text\nmột\nhai\n").texts == ["một", "hai"]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "a.csv",
            'Họp;;\nid;text;giá\n001;"Một; hai";40.000\n\n002;;1,5\n',
            'Họp;;\nid;text;giá\n001;"MỘT; HAI";40.000\n\n002;;1,5\n',
        ),
        ("a.csv", "id,ref,hyp,note\nu1,một,hai,ba\n", "id,ref,hyp,note\nu1,MỘT,HAI,ba\n"),
        ("a.tsv", 'path\tsentence\na\tnói "ừ"\n', 'path\tsentence\na\tNÓI "Ừ"\n'),
        ("a.tsv", 'path\tsentence\na\t"một\nb\thai\n', 'path\tsentence\na\t"MỘT\nb\tHAI\n'),
    ],
)
def test_table_is_written_back_with_only_its_texts_changed(name, text, expected, save):
    source = Source(str(save(name, text)), ReadOptions())
    output = replace_texts(source, lambda texts: [text.upper() for text in texts])
    assert output.decode() == expected


@pytest.mark.parametrize(
    "name", ["Nội dung chuẩn", "Ground truth text", "Transcript (human)", "ประโยคต้นฉบับ"]
)
def test_a_compound_name_identifies_the_reference(name, load):
    assert load("a.csv", f"id,Transcript (Google),{name}\nu1,a,b\n").texts == ["b"]


@pytest.mark.parametrize("name", ["ref_words", "target_text"])
def test_a_count_or_a_translation_is_no_reference(name, load):
    assert load("a.csv", f"id,text,{name}\nu1,a,1\n").texts == ["a"]


@pytest.mark.parametrize("heading", [",Miền Bắc,", "Miền Bắc,,"])
def test_a_section_heading_is_no_utterance(heading, load):
    segments = load("a.csv", f"stt,id,text\n{heading}\n1,u1,xin chào\n,u2,\n").segments
    assert [(segment.id, segment.text) for segment in segments] == [("u1", "xin chào"), ("u2", "")]


def test_tables_side_by_side_must_have_the_same_ids(load):
    assert load("a.csv", "id,ref,id,hyp\nu1,a,u1,a\nu2,b,u2,b\n").texts == ["a", "b"]
    with pytest.raises(InputError, match="the columns named 'id' differ"):
        load("a.csv", "id,ref,id,hyp\nu1,a,u2,b\nu2,b,u1,a\n")


def test_numbered_columns_under_a_reference_heading_are_all_accepted(load):
    grouped = load("a.csv", "id,Reference,\n,Annotator 1,Annotator 2\nu1,a,b\nu2,c,c\n")
    assert grouped.texts == load("b.csv", "id,ref 1,ref 2\nu1,a,b\nu2,c,c\n").texts
