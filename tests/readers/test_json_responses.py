"""Recognizers' JSON. Each file in `responses/` is one layout of the same two phrases."""

from pathlib import Path

import pytest

from normlang.errors import InputError
from normlang.readers import ReadOptions, Source, read
from normlang.readers.formats.json import RECOGNIZER_FORMATS, toolkits, vendors
from normlang.readers.formats.json.recognition import find_schema

SCHEMAS = [*vendors.SCHEMAS, *toolkits.SCHEMAS]
SAMPLES = sorted((Path(__file__).parent / "responses").iterdir())
UNTIMED_SAMPLES = {
    "elevenlabs-text", "fpt-sentences", "gemini-chunks", "gowajee-streaming", "openai-chat",
    "openai-events", "openai-realtime", "sherpa-revisions", "stream-messages", "viettel-file",
    "whisper-text", "funasr-two-pass", "openai-response", "stream-nested", "stream-alternatives",
    "gemini-live", "ollama-chat", "stream-logged",
}  # fmt: skip
SAMPLES_WITH_SPEAKERS = {
    "assemblyai-utterances", "aws-call-analytics", "aws-call-analytics-streaming", "aws-channels",
    "aws-speakers", "aws-streaming", "aws-streaming-results", "azure-batch", "azure-fast",
    "azure-realtime", "deepgram-channels", "elevenlabs-channels", "elevenlabs-webhook",
    "gemini-json", "gemini-typed", "gladia-file", "gladia-live", "google-python",
    "openai-speakers", "revai-file", "soniox-file", "soniox-realtime", "speechmatics-channels",
    "speechmatics-realtime", "vibevoice-segments", "whisper-crispasr", "whisper-replicate",
    "alibaba-file", "funasr-sentences", "iapp-turns", "teams-stream",
}  # fmt: skip


@pytest.mark.parametrize("is_named", [False, True])
@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_layout_gives_its_words_times_and_speakers(path, is_named):
    format = path.stem.partition("-")[0]
    transcript = read(path, ReadOptions(format=format if is_named else None))
    segments = transcript.segments
    assert (transcript.format, " ".join(transcript.texts)) == (format, "xin chào cảm ơn anh")
    if path.stem == "gemini-typed":
        assert [segment.start for segment in segments] == [0, 2]
    else:
        expected_times = (None, None) if path.stem in UNTIMED_SAMPLES else (0.5, 3.5)
        assert (segments[0].start, segments[-1].end) == expected_times
    speakers = {segment.speaker for segment in segments}
    if path.stem in SAMPLES_WITH_SPEAKERS:
        assert (len(speakers - {None}), transcript.texts) == (2, ["xin chào", "cảm ơn anh"])
    else:
        assert speakers == {None}


def test_every_schema_is_registered_and_has_a_sample():
    assert {schema.name for schema in SCHEMAS} == set(RECOGNIZER_FORMATS)
    used = [find_schema(Source(str(path), ReadOptions())).schema for path in SAMPLES]
    assert [(schema.name, schema.detect) for schema in SCHEMAS if schema not in used] == []


def make_word(text, start, **extra):
    return {"word": text, "start": start, "end": start + 1, **extra}


def make_google_result(transcript, *words):
    return {"alternatives": [{"transcript": transcript, "words": words}]}


def make_aws_item(text, start=None, **extra):
    timing = {"type": "punctuation"} if start is None else {"start_time": start, "end_time": start}
    return {"alternatives": [{"content": text}], **timing, **extra}


HAI, BA = {"word": "hai", "endTime": "1s"}, {"word": "ba", "startTime": "1s", "endTime": "2s"}
CUE = "1\n00:00:01,000 --> 00:00:02,000\nhai\n"
RESPONSES = {
    "Thai pieces keep the spacing of the text": (
        {
            "text": "ราคา 25 บาท",
            "words": [make_word(t, n) for n, t in enumerate(["รา", "คา", "2", "5", "บาท"])],
        },
        [(None, "ราคา 25 บาท", 0, 5)],
    ),
    "WhisperX with an untimed number": (
        {
            "segments": [
                {
                    "start": 0,
                    "end": 3,
                    "text": " có 25 người",
                    "speaker": "S",
                    "words": [make_word("có", 0), {"word": "25"}],
                }
            ],
            "word_segments": [make_word("có", 0)],
        },
        [("S", "có 25 người", 0, 3)],
    ),
    "faster-whisper": (
        [{"id": 1, "start": 0, "end": 1, "text": " hai", "words": None}],
        [(None, "hai", 0, 1)],
    ),
    "whisper.cpp": (
        {"transcription": [{"offsets": {"from": 0, "to": 1500}, "text": " hai"}]},
        [(None, "hai", 0, 1.5)],
    ),
    "Hugging Face": (
        {"text": "hai", "chunks": [{"timestamp": [2, None], "text": " hai"}]},
        [(None, "hai", 2, 2)],
    ),
    "text alone": ({"text": "hai\nba"}, [(None, "hai ba", None, None)]),
    "Google repeats the words with speakers": (
        {
            "response": {
                "results": [
                    make_google_result("hai", HAI),
                    make_google_result("ba", BA),
                    make_google_result("", HAI | {"speakerTag": 1}, BA | {"speakerTag": 2}),
                ]
            }
        },
        [("1", "hai", 0, 1), ("2", "ba", 1, 2)],
    ),
    "each of several Google responses repeats its own words": (
        [
            {
                "results": [
                    make_google_result(text, word),
                    make_google_result("", word | {"speakerTag": tag}),
                ]
            }
            for text, word, tag in (("hai", HAI, 1.0), ("ba", BA, 2.0))
        ],
        [("1", "hai", 0, 1), ("2", "ba", 1, 2)],
    ),
    "Gemini's answers for consecutive clips stay separate words": (
        [
            {"candidates": [{"content": {"parts": [{"text": text}]}, "finishReason": "STOP"}]}
            for text in ("hai", "ba")
        ],
        [(None, "hai ba", None, None)],
    ),
    "Gemini answers with subtitles after a preamble": (
        {"candidates": [{"content": {"parts": [{"text": f"Here it is:\n```srt\n{CUE}```"}]}}]},
        [(None, "hai", 1, 2)],
    ),
    "sherpa says the same words in two segments": (
        [{"text": "ừ", "segment": 0, "start_time": start, "final": True} for start in (0, 4)],
        [(None, "ừ", 0, 0), (None, "ừ", 4, 4)],
    ),
    "a text in the envelope of a hosting service": (
        {"id": "job-1", "status": "COMPLETED", "output": {"text": "hai"}},
        [(None, "hai", None, None)],
    ),
    "a text with a workflow status": (
        {"text": "hai", "status": "submitted"},
        [(None, "hai", None, None)],
    ),
    "Google's batch": (
        {
            "results": {
                "gs://b/a.wav": {"transcript": {"results": [make_google_result("Hai.", HAI), {}]}}
            }
        },
        [(None, "Hai.", 0, 1)],
    ),
    "Google without speech": ({"totalBilledTime": "15s"}, [(None, "", None, None)]),
    "Azure's fast transcription": (
        {
            "combinedPhrases": [{"text": "Hai."}],
            "phrases": [
                {
                    "speaker": 0,
                    "offsetMilliseconds": 500,
                    "durationMilliseconds": 1000,
                    "text": "Hai.",
                }
            ],
        },
        [("0", "Hai.", 0.5, 1.5)],
    ),
    "Azure's short audio": (
        {"RecognitionStatus": "Success", "DisplayText": "Hai.", "Offset": 0, "Duration": 10**7},
        [(None, "Hai.", 0, 1)],
    ),
    "AWS with speakers in their own list": (
        {
            "results": {
                "transcripts": [{"transcript": "Hai. Ba"}],
                "items": [make_aws_item("Hai", "0"), make_aws_item("."), make_aws_item("Ba", "1")],
                "speaker_labels": {
                    "segments": [
                        {"speaker_label": name, "items": [{"start_time": start}]}
                        for name, start in ("a0", "b1")
                    ]
                },
            }
        },
        [("a", "Hai.", 0, 0), ("b", "Ba", 1, 1)],
    ),
    "Deepgram's channels": (
        {
            "results": {
                "channels": [
                    {"alternatives": [{"transcript": text, "words": [make_word(text, start)]}]}
                    for text, start in (("ba", 1), ("hai", 0))
                ]
            }
        },
        [("1", "hai", 0, 1), ("0", "ba", 1, 2)],
    ),
    "AssemblyAI counts milliseconds": (
        {
            "status": "completed",
            "text": "hai",
            "utterances": None,
            "words": [{"text": "hai", "start": 500, "end": 1500}],
        },
        [(None, "hai", 0.5, 1.5)],
    ),
    "ElevenLabs gives Thai letter by letter": (
        {
            "text": "มี 25",
            "words": [
                {"text": text, "type": "spacing" if text == " " else "word", "start": 0, "end": 1}
                for text in "มี 25"
            ],
        },
        [(None, "มี 25", 0, 1)],
    ),
    "Speechmatics attaches an opening quote to the next word": (
        {
            "results": [
                make_aws_item("hai", 0, type="word"),
                make_aws_item("“", attaches_to="next"),
                make_aws_item("ba", 1, type="word"),
            ]
        },
        [(None, "hai “ba", 0, 1)],
    ),
    "Thai pieces are split at a pause": (
        {
            "tokens": [
                {"text": t, "start_ms": s, "end_ms": s}
                for t, s in (("ไม", 0), ("่", 0), ("ไป", 5000))
            ]
        },
        [(None, "ไม่", 0, 0), (None, "ไป", 5, 5)],
    ),
    "word chunks without leading spaces stay separate words": (
        {"chunks": [{"text": text, "timestamp": [0, 1]} for text in ("hai", "mươi", "lăm")]},
        [(None, "hai mươi lăm", 0, 1)],
    ),
    "a chunk that ends before it starts": (
        {"chunks": [{"text": " hai ba", "timestamp": [28, 2]}]},
        [(None, "hai ba", 28, 28)],
    ),
    "t0 and t1 with decimals are seconds": (
        {"segments": [{"t0": 0.5, "t1": 2, "text": "hai ba"}]},
        [(None, "hai ba", 0.5, 2)],
    ),
    "a list under `segments` after a metadata key": (
        {"id": "job-1", "segments": [{"start": "0:01", "end": "0:02", "text": "hai"}]},
        [(None, "hai", 1, 2)],
    ),
    "Speechmatics without partial results": (
        [
            {"message": kind, "results": [make_aws_item("hai", 0, type="word"), make_aws_item(".")]}
            for kind in ("AddPartialTranscript", "AddTranscript")
        ],
        [(None, "hai.", 0, 0)],
    ),
}


@pytest.mark.parametrize("case", RESPONSES)
def test_a_response_gives_its_turns(case, load):
    response, expected = RESPONSES[case]
    segments = load("hop.json", response).segments
    assert [(s.speaker, s.text, s.start, s.end) for s in segments] == expected
    assert {segment.session for segment in segments} == {"hop"}


def test_words_keep_their_offsets_times_and_confidence(examples, load):
    turn = load("a.json", examples["deepgram.json"]).segments[1]
    words = [(turn.text[first:last], *rest) for first, last, *rest in turn.words]
    assert words == [("cảm", 2, 2.5, 0.9), ("ơn", 2.5, 3, 0.9), ("anh", 3, 3.5, 0.6)]


@pytest.mark.parametrize(
    "response",
    [
        {"totalBilledTime": "15s", "requestId": "1"},
        {"name": "1", "done": True, "response": {"totalBilledTime": "15s"}},
        {"results": [{"alternatives": [{}], "resultEndTime": "3s"}]},
        {"results": {"channels": [{"alternatives": [{"transcript": "", "words": []}]}]}},
        {"results": {"transcripts": [{"transcript": ""}], "items": []}},
        {"RecognitionStatus": "InitialSilenceTimeout", "Offset": 0, "Duration": 0},
        {"combinedPhrases": [], "phrases": []},
        {"status": "completed", "text": "", "words": []},
        {"format": "2.9", "results": []},
        {"status": 1, "id": "a", "message": "No voice."},
        {"code": 200, "response": {"result": []}},
        {"output": {"results": []}},
        {"monologues": []},
        {"text": "", "segments": []},
        {"text": "", "chunks": []},
        {"result": {"language": "vi"}, "transcription": []},
        {"text": "language None<asr_text>"},
        {"candidates": [{"content": {"role": "model"}, "finishReason": "STOP"}]},
    ],
)
def test_a_successful_response_without_words_is_an_empty_recording(response, load):
    assert [(s.text, s.session) for s in load("hop.json", response).segments] == [("", "hop")]


FAILED, UNFINISHED = "job did not succeed", "job is unfinished"
PARTIAL_ANSWER = {"content": {"parts": [{"text": "xin"}]}, "finishReason": "MAX_TOKENS"}
FINAL_MESSAGE = {"message": "AddTranscript", "results": [make_aws_item("hai", 0, type="word")]}


@pytest.mark.parametrize(
    ("response", "message"),
    [
        ({"status": "error", "error": "no https://example.org/a?sig=SECRET", "text": None}, FAILED),
        ({"error": {"code": 400, "message": "bad audio"}}, "bad audio"),
        ({"err_code": "Bad Request", "err_msg": "bad audio", "request_id": "1"}, "bad audio"),
        ({"detail": {"status": "invalid", "message": "bad audio"}}, "bad audio"),
        ({"message": "Unauthorized"}, "Unauthorized"),
        ({"statusCode": 401, "title": "Unauthorized"}, FAILED),
        ({"code": 403, "message": "Token is invalid", "response": None}, "Token is invalid"),
        ({"code": 500, "message": "busy", "response": {"result": []}}, "busy"),
        ({"status": 9, "message": "Not available.", "id": "a"}, "Not available"),
        ({"TranscriptionJob": {"TranscriptionJobStatus": "FAILED"}}, FAILED),
        ({"job": {"status": "rejected"}}, FAILED),
        ({"RecognitionStatus": "Error"}, FAILED),
        ({"RecognitionStatus": 7}, FAILED),
        ({"recognizedPhrases": [{"recognitionStatus": "Failure"}]}, FAILED),
        ({"results": {"gs://b/a.wav": {"error": {"message": "bad audio"}}}}, "bad audio"),
        ({"candidates": [PARTIAL_ANSWER]}, "MAX_TOKENS"),
        ({"promptFeedback": {"blockReason": "SAFETY"}}, "SAFETY"),
        ({"choices": [{"message": {"content": "xin"}, "finish_reason": "length"}]}, "length"),
        ({"status": "failed", "output": {"text": "xin"}}, FAILED),
        ([FINAL_MESSAGE, {"message": "Error", "reason": "timed out"}], "timed out"),
        ([{"message": "Info"}, {"message": "Error", "reason": "over quota"}], "over quota"),
        (
            [{"key": key, "response": {"candidates": [PARTIAL_ANSWER]}} for key in "ab"],
            "MAX_TOKENS",
        ),
        ({"tokens": [], "error_code": 503, "error_message": "overloaded"}, "overloaded"),
        ({"id": "1", "status": "processing", "text": None}, UNFINISHED),
        ({"id": "1", "request_id": "G-1", "status": "queued", "result": None}, UNFINISHED),
        ({"self": "https://example.org/1", "status": "NotStarted"}, UNFINISHED),
        ({"name": "123", "done": False}, UNFINISHED),
        ({"name": "123", "metadata": {"progressPercent": 5}}, UNFINISHED),
        ({"name": "123", "metadata": {"@type": "OperationMetadata"}}, UNFINISHED),
        ({"request_id": "1"}, "acknowledgement"),
        ({"id": "a1b2c3"}, "acknowledgement"),
        ({"request_id": "1", "transcription_id": "2", "message": "Accepted."}, "acknowledgement"),
        ({"id": "1", "result_url": "https://example.org/1"}, "download the result at `result_url`"),
        ({"id": "1", "status": "transcribed", "name": "hop.mp3"}, "download the job's transcript"),
        ({"status": "Succeeded", "links": {"files": "https://example.org/f"}}, "`links.files`"),
        ({"results": {"gs://b/a.wav": {"uri": "gs://b/a.json"}}}, "download the file at `uri`"),
        ([{"partial": "xin"}, {"partial": "xin chào"}], "only partial results"),
        ({"results": [{"alternatives": [{"transcript": "xi"}], "stability": 0.1}]}, "only partial"),
    ],
)
@pytest.mark.parametrize("format", [None, "google"])
def test_a_response_without_a_transcript_is_refused(response, message, format, load):
    with pytest.raises(InputError, match=None if format else message) as error:
        load("a.json", response, format=format)
    assert "SECRET" not in str(error.value)


def test_a_trailing_partial_result_is_reported_and_not_scored(load):
    transcript = load("hop.json", [{"text": "xin chào"}, {"partial": "cảm"}])
    assert transcript.texts == ["xin chào"]
    assert transcript.notes == ("hop ends with a partial result, which is not scored",)


def test_a_named_format_that_does_not_fit_is_refused_and_then_detected(examples, load):
    with pytest.raises(InputError, match=r"layout of google.*leave that option out"):
        load("a.json", examples["deepgram.json"], format="google")
    assert load("a.json", examples["deepgram.json"]).format == "deepgram"


def test_several_responses_are_refused_and_then_read_from_a_directory(examples, load, save):
    with pytest.raises(InputError, match=r"holds 2 responses.*pass their directory"):
        load("all.jsonl", examples["deepgram.json"] * 2)
    paths = [save(f"hyp/{name}.json", examples["deepgram.json"]) for name in "ab"]
    assert {segment.session for segment in read(paths[0].parent).segments} == {"a", "b"}


def test_a_google_batch_of_several_files_is_refused_and_then_read_one_by_one(load):
    transcript = {"results": [make_google_result("hai")]}
    files = {f"gs://b/{name}.wav": {"transcript": transcript} for name in "ab"}
    with pytest.raises(InputError, match="holds 2 recordings; save the `transcript` of each"):
        load("all.json", {"results": files})
    assert load("a.json", transcript).texts == ["hai"]


def test_a_stream_whose_times_restart_keeps_its_order(load):
    results = [
        make_google_result(text, {"word": text, "startTime": f"{start}s", "endTime": "99s"})
        for text, start in (("một", 5), ("hai", 90), ("ba", 1))
    ]
    transcript = load("a.json", [{"results": [{**result, "isFinal": True}]} for result in results])
    assert [(s.text, s.start) for s in transcript.segments] == [
        ("một", None),
        ("hai", None),
        ("ba", None),
    ]


def test_callers_who_greet_at_the_same_time_are_not_a_duplicated_channel(load):
    channel = {"alternatives": [{"transcript": "a lô", "words": [make_word("a lô", 0)]}]}
    assert load("a.json", {"results": {"channels": [channel] * 2}}).texts == ["a lô", "a lô"]


def test_whisper_cpp_may_split_a_character_across_segments(load):
    pieces = [b" \xc4", b"\x91\xe1", b"\xbb", b"\x93ng", " ý".encode()]
    segments = [b'{"offsets": {"from": 0, "to": 1}, "text": "%b"}' % piece for piece in pieces]
    assert load("a.json", b'{"transcription": [%b]}' % b",".join(segments)).texts == ["đồng ý"]


def test_whisper_cpp_in_a_legacy_encoding_is_refused_and_then_read(load):
    content = '{"transcription": [{"offsets": {"from": 0, "to": 1}, "text": "ไม่ไป"}]}'
    with pytest.raises(InputError, match="--encoding tis-620"):
        load("a.json", content.encode("tis-620"))
    assert load("a.json", content.encode("tis-620"), encoding="tis-620").texts == ["ไม่ไป"]


@pytest.mark.parametrize(
    ("name", "format", "words", "speakers"),
    [
        ("vendor/assemblyai_utterances.json", "assemblyai", 60, {"A"}),
        ("vendor/aws_speakers.json", "aws", 67, {"spk_0", "spk_1"}),
        ("vendor/azure_batch.json", "azure", 6, {"1", "2"}),
        ("vendor/azure_realtime.json", "azure", 3, {"0", "1"}),
        ("vendor/deepgram-transcription.json", "deepgram", 89, {"0"}),
        ("vendor/deepgram_utterances.json", "deepgram", 62, {None}),
        ("vendor/elevenlabs-transcription.json", "elevenlabs", 6, {"speaker_0"}),
        ("vendor/google_v1_diarized.json", "google", 90, {"2"}),
        ("vendor/google_v1_rest.json", "google", 94, {None}),
        ("vendor/speechmatics_batch-job-transcript.json", "speechmatics", 17, {None}),
        ("vendor/speechmatics_entity.json", "speechmatics", 1, {"S1"}),
        ("vendor/speechmatics_punctuation.json", "speechmatics", 5, {None}),
        ("vendor/speechmatics_two_speakers.json", "speechmatics", 4, {"S1", "S2"}),
        ("whisper/openai-transcription.json", "whisper", 23, {None}),
        ("whisper/whisper_timestamped.json", "whisper", 59, {None}),
        ("subtitles/teams_style.vtt", "vtt", 64, {None, "Speaker A", "Speaker B"}),
        ("subtitles/w3c_blocks.vtt", "vtt", 15, {None, "John"}),
        ("subtitles/youtube_dl.vtt", "vtt", 8, {None}),
        ("lhotse/cuts.json", "lhotse", 3, {"libri-spk1"}),
        ("fleurs/dev.tsv", "tsv", 3, {None}),
        ("sctk/demo.ref.txt", "trn", 46, {None}),
        ("sctk/test.vietnamese.ref.trn", "trn", 760, {None}),
        ("meeteval/ref.stm", "stm", 92, {"Alice", "Bob"}),
        ("meeteval/ref.seglst.json", "seglst", 92, {"Alice", "Bob"}),
    ],
)
def test_real_files(name, format, words, speakers, public):
    transcript = read(public / "formats" / name, ReadOptions(markup="keep"))
    assert transcript.format == format
    assert sum(len(text.split()) for text in transcript.texts) == words
    assert {segment.speaker for segment in transcript.segments} == speakers


@pytest.mark.parametrize(
    ("key", "partial", "final"),
    [("type", "partial", "final"), ("partial", True, False), ("status", "interim", "final")],
)
def test_partial_results_of_any_log_are_not_scored(key, partial, final, load):
    messages = [{key: partial, "text": "xin"}, {key: final, "text": "xin chào"}] * 2
    assert load("a.json", messages).texts == ["xin chào", "xin chào"]


def test_a_text_alone_may_be_a_typed_transcript(load):
    segments = load("a.json", {"text": "Speaker 0: xin chào\nSpeaker 1: vâng"}).segments
    assert [(s.speaker, s.text) for s in segments] == [
        ("Speaker 0", "xin chào"),
        ("Speaker 1", "vâng"),
    ]


def make_batch_entry(recording_id, text):
    response = {"candidates": [{"content": {"parts": [{"text": text}]}, "finishReason": "STOP"}]}
    return {"key": recording_id, "response": response}


def test_each_response_of_a_batch_is_a_recording(load):
    entries = [make_batch_entry("u1", "xin chào"), make_batch_entry("u2", 'The audio says: "ừ"')]
    segments = load("a.json", entries).segments
    assert [(turn.session, turn.text) for turn in segments] == [("u1", "xin chào"), ("u2", "ừ")]
    with pytest.raises(InputError, match="no gemini response for 'u3'"):
        load("a.json", [*entries, {"key": "u3", "error": {"code": 500}}])


def test_a_text_under_an_unknown_key_is_refused_with_that_key(load):
    reply = {"status": "ok", "result": "xin chào"}
    with pytest.raises(InputError, match="--ref-column with one of 'status', 'result'"):
        load("a.json", reply)
    assert load("a.json", reply, text_column="result").texts == ["xin chào"]


def test_a_response_inside_console_output_is_refused(load):
    with pytest.raises(InputError, match=r"a\.txt:2: .* save the JSON alone"):
        load("a.txt", 'Started\n{"lang": "", "text": "xin chào"}\nDone')


@pytest.mark.parametrize("key", ["data", "result", "results"])
def test_a_flagged_result_is_found_under_its_key(key, load):
    results = [{"transcript": "xin", "isFinal": False}, {"transcript": "xin chào", "isFinal": True}]
    assert load("a.json", [{key: result} for result in results]).texts == ["xin chào"]
