"""JSON records, lhotse manifests, Label Studio exports, and the limits on JSON input."""

import gzip
import tracemalloc
from compression import zstd

import pytest

from normlang.errors import InputError
from normlang.readers import ReadOptions, decoding, read, read_inputs
from normlang.readers.jsontext import MAX_DEPTH, parse_records


def list_fields(transcript):
    return [segment[:6] for segment in transcript.segments]


def make_supervision(id, start, text="một"):
    return {"id": id, "recording_id": "r", "start": start, "duration": 2, "text": text}


def make_track(offset, *supervisions, **extra):
    return {"offset": offset, "cut": {"start": 50, "supervisions": supervisions}, **extra}


def test_lhotse_times_count_from_the_cut(load):
    cut = {"start": 10, "supervisions": [make_supervision("s", 1, None)]}
    assert list_fields(load("a.json", [cut])) == [("", "s", "r", None, 11, 13)]


def test_a_mixed_cut_is_a_recording_with_the_offsets_of_its_tracks(load):
    nested = {"offset": 10, "cut": {"tracks": [make_track(5, make_supervision("b", 1, "hai"))]}}
    tracks = [make_track(0, make_supervision("a", 1)), nested]
    tracks.append(make_track(0, make_supervision("c", 0), mute=True))
    assert list_fields(load("a.json", [{"id": "m", "tracks": tracks}])) == [
        ("một", "a", "m", None, 1, 3),
        ("hai", "b", "m", None, 16, 18),
    ]


def test_a_supervision_in_two_mixtures_counts_in_each(load):
    cuts = [{"id": id, "tracks": [make_track(0, make_supervision("a", 0))]} for id in ("m", "n")]
    segments = load("a.json", cuts).segments
    assert [segment.session for segment in segments] == ["m", "n"]
    assert len({segment.id for segment in segments}) == 2


def make_annotation(text, field="transcription", **extra):
    result = [{"type": "textarea", "from_name": field, "value": {"text": [text]}}]
    return {"result": result, **extra}


def make_task(*annotations, audio="/data/upload/3/0a1b2c3d-hop.wav", **extra):
    return {"id": 7, "data": {"audio": audio}, "annotations": annotations, **extra}


@pytest.mark.parametrize(
    ("audio", "expected_id"),
    [
        ("/data/upload/3/0a1b2c3d-hop.wav", "hop"),
        ("/data/local-files/?d=calls/h%E1%BB%8Dp%201.mp3", "họp 1"),
        ("https://example.org/20270108-hop.wav?signature=SECRET", "20270108-hop"),
    ],
)
def test_a_label_studio_task_is_named_after_its_audio(audio, expected_id, load):
    transcript = load("a.json", [make_task(make_annotation("một"), audio=audio)])
    assert list_fields(transcript) == [("một", expected_id, None, None, None, None)]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ({"updated_at": "2026-02-01"}, {"updated_at": "2026-01-01"}, "một"),
        ({"updated_at": "2026-01-01"}, {"updated_at": "2026-02-01"}, "hai"),
        ({"ground_truth": True}, {"updated_at": "2026-02-01"}, "một"),
        ({}, {"updated_at": "2026-02-01", "was_cancelled": True}, "một"),
    ],
)
def test_one_annotation_of_a_task_is_read(first, second, expected, load):
    task = make_task(make_annotation("một", **first), make_annotation("hai", **second))
    assert load("a.json", [task, make_task(audio="unlabelled.wav")]).texts == [expected]


def test_predictions_are_a_hypothesis_only_when_selected(save):
    path = save("a.json", [make_task(make_annotation("một"), predictions=[make_annotation("mốt")])])
    with pytest.raises(InputError, match="pass --hyp-column predictions"):
        read_inputs(path, [path])
    ref, [hyp] = read_inputs(path, [path], ReadOptions(hyp_columns=("predictions",)))
    assert (ref.texts, hyp.texts) == (["một"], ["mốt"])


def test_predictions_are_a_reference_only_when_selected(load):
    tasks = [make_task(predictions=[make_annotation("mốt")])]
    with pytest.raises(InputError, match="pass --ref-column predictions"):
        load("a.json", tasks)
    assert load("a.json", tasks, text_column="predictions").texts == ["mốt"]


def test_one_of_several_text_areas_is_read(load):
    def make_tasks(*fields):
        result = [make_annotation(field, field)["result"][0] for field in fields]
        return [make_task({"result": result})]

    assert load("a.json", make_tasks("comment", "transcript")).texts == ["transcript"]
    with pytest.raises(InputError, match="--ref-column with one of 'vi', 'en'"):
        load("a.json", make_tasks("vi", "en"))
    assert load("a.json", make_tasks("vi", "en"), text_column="vi").texts == ["vi"]


def test_regions_without_text_areas_are_speaker_turns(load):
    result = [
        {"id": name, "type": "labels", "value": {"start": start, "end": 9, "labels": [name]}}
        for name, start in (("Minh", 4), ("Lan", 0))
    ]
    assert list_fields(load("a.json", [make_task({"result": result})])) == [
        ("", None, "hop", "Lan", 0, 9),
        ("", None, "hop", "Minh", 4, 9),
    ]


def test_regions_in_json_min_are_refused(load):
    task = {"audio": "a.wav", "transcription": ["một", "hai"], "annotator": 1, "annotation_id": 2}
    with pytest.raises(InputError, match=r"JSON-MIN.*export as JSON"):
        load("a.json", [task])


@pytest.mark.parametrize(
    "records",
    [
        [{"id": "u1", "text": "một", "is_final": True}, {"id": "u2", "text": "hai"}],
        [{"id": id, "text": text, "segment": 0} for id, text in (("u1", "một"), ("u2", "hai"))],
        [
            {"id": "u1", "text": "một", "segments": [{"start": 0, "end": 1, "text": "một"}]},
            {"id": "u2", "text": "language Vietnamese<asr_text>hai", "segments": []},
        ],
        {"status": "completed", "data": [{"id": "u1", "text": "một"}, {"id": "u2", "text": "hai"}]},
        [{"id": "u1", "text": "một", "results": []}, {"id": "u2", "text": "hai", "n_best": []}],
        {"u1": "một", "u2": "hai"},
    ],
)
def test_records_with_ids_are_never_read_as_a_response(records, load):
    segments = load("a.json", records).segments
    assert [(segment.id, segment.text) for segment in segments] == [("u1", "một"), ("u2", "hai")]


@pytest.mark.parametrize("name", ["a.json", "a.txt"])
def test_a_code_fence_around_json_is_ignored(name, load):
    assert load(name, '```json\n[{"id": "u1", "text": "một"}]\n```\n').texts == ["một"]


def test_two_manifests_give_their_reference_and_their_predictions(save):
    old, new = (
        save(name, [{"audio_filepath": "a.wav", "text": "một", "pred_text": text}])
        for name, text in (("old.json", "mốt"), ("new.json", "mót"))
    )
    ref, systems = read_inputs(old, [old, new])
    assert [side.texts for side in (ref, *systems)] == [["một"], ["mốt"], ["mót"]]


def measure_refusal_peak_bytes(function, message):
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=message):
            function()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_the_depth_limit_is_exact_and_ignores_brackets_in_strings():
    text = "[" * MAX_DEPTH + '"\\"' + "[{" * 200 + '"' + "]" * MAX_DEPTH
    assert len(parse_records(text, "a.json")) == 1
    with pytest.raises(InputError, match=r"a\.json:2: .*over 100 levels"):
        parse_records(f"\n[{text}]", "a.json")


def test_deep_json_is_refused_before_it_is_parsed():
    text = '{"a": [1, 2, 3], "b": [' * 100_000
    assert measure_refusal_peak_bytes(lambda: parse_records(text, "a"), "too deeply") < 50_000


@pytest.mark.parametrize(("suffix", "module"), [("gz", gzip), ("zst", zstd)])
def test_the_unpacked_size_is_checked_before_text_is_stored(suffix, module, save, monkeypatch):
    monkeypatch.setattr(decoding, "MAX_BYTES", 20_000_000)
    path = save(f"a.txt.{suffix}", module.compress(b"xin chao\n" * 2_500_000))
    assert measure_refusal_peak_bytes(lambda: read(path), "once unpacked") < 2_000_000


def test_zstandard_input_is_read_and_a_damaged_one_is_refused(load):
    data = zstd.compress('{"id": "u1", "text": "một"}\n'.encode())
    transcript = load("vendor.jsonl.zst", data)
    assert (transcript.name, transcript.texts) == ("vendor", ["một"])
    for damaged_data in (data[:-3], b"x" + data):
        with pytest.raises(InputError, match="cannot be read"):
            load("vendor.jsonl.zst", damaged_data)


def test_a_partial_row_is_dropped_only_if_a_later_row_has_its_id(load):
    rows = [("a", "xin", False), ("b", "vâng", False), ("a", "xin chào", True)]
    records = [{"id": row_id, "text": text, "is_final": flag} for row_id, text, flag in rows]
    assert load("a.json", records).texts == ["vâng", "xin chào"]


def test_label_studio_takes_speakers_from_choices_and_the_last_undated_annotation(load):
    def make_annotation(text):
        region = {"start": 0, "end": 1}
        choice = {"type": "choices", "from_name": "speaker", "value": {"choices": ["Lan"]}}
        text_area = {"type": "textarea", "value": {**region, "text": [text]}}
        return {"result": [{"id": "r", **choice}, {"id": "r", **text_area}]}

    task = {"data": {"audio": "a.wav"}, "annotations": list(map(make_annotation, ["xin", "chào"]))}
    [turn] = load("a.json", [task]).segments
    assert (turn.speaker, turn.text) == ("Lan", "chào")
