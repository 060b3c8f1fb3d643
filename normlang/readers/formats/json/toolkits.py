"""The schemas of open-source recognizers, and the layouts that many programs share."""

from normlang.readers.formats.json import hooks
from normlang.readers.formats.json.partials import HAS_FLAG, IS_PARTIAL
from normlang.readers.formats.json.schema import Schema, TokenSchema

_WORDS = TokenSchema("words.*", spacing="either")
_SEGMENTS = Schema(
    "whisper",
    detect=("segments.0.start & segments.0.text", "segments:list & !segments.0 & !text|words.0"),
    results="segments.*",
    start="start",
    end="end",
    speaker="speaker|speaker_id",
    tokens=_WORDS,
)

_STREAM = Schema(
    "stream",
    detect=tuple(f"text|transcript:string & {condition}" for condition in HAS_FLAG),
    is_log=True,
    is_generic=True,
    skipped=("!text|transcript",),
    partial=IS_PARTIAL,
    text="text|transcript",
    start="start|start_time|start_ms@ms",
    end="end|end_time|end_ms@ms",
    speaker="speaker",
)
_NESTED_RESULT_KEYS = ("data", "result", "results", "output.results")
_BEST_ALTERNATIVE = "alternatives.0.text|alternative.0.transcript|nbest.0.text"

_WHISPER = (
    # WhisperLive repeats its latest segments in each message.
    _SEGMENTS._replace(
        detect=("uid & segments.0.text",),
        is_log=True,
        partial=("completed=false",),
        tokens=None,
        revise=hooks.keep_last_result_per_start,
    ),
    # whisper.cpp
    Schema(
        "whisper",
        detect=("transcription.0.offsets", "transcription:list & !transcription.0"),
        results="transcription.*",
        start="offsets.from@ms",
        end="offsets.to@ms",
        speaker="speaker",
        revise=hooks.join_word_pieces,
    ),
    # Bindings and forks of whisper.cpp, such as CrispASR.
    _SEGMENTS._replace(
        detect=("segments.0.t0 & segments.0.t1 & segments.0.text",),
        prepare=hooks.convert_centiseconds,
        tokens=None,
        revise=hooks.join_word_pieces,
    ),
    # The transformers pipeline. insanely-fast-whisper repeats its chunks under `speakers`.
    Schema(
        "whisper",
        detect=("chunks.0.timestamp:list",),
        results="speakers.*|chunks.*",
        start="timestamp.0",
        end="timestamp.1",
        speaker="speaker",
        times_may_restart=True,
        revise=hooks.join_word_pieces,
    ),
    # The OpenAI API lists the words beside the segments.
    Schema(
        "whisper",
        detect=("words.0.start & !segments.*.speaker|segments.*.words.0",),
        is_generic=True,
        text="text|segments.*.text",
        tokens=_WORDS,
    ),
    _SEGMENTS,
    # Segments or words alone, as scripts dump them from faster-whisper.
    Schema(
        "whisper",
        detect=("start & end & word",),
        is_log=True,
        is_generic=True,
        text="",
        tokens=_WORDS._replace(items=".", spans_results=True),
    ),
    _SEGMENTS._replace(
        detect=("start & end & text & seek|avg_logprob|words.0",),
        is_log=True,
        is_generic=True,
        results=".",
    ),
)

SCHEMAS = (
    Schema(
        "youtube",
        detect=("events.*.t_start_ms", "wire_magic"),
        results="events.*",
        skipped=("!segs.*.utf8",),
        text="segs.*.utf8",
        start="t_start_ms@ms",
        duration="d_duration_ms@ms",
        revise=hooks.end_captions_at_next_start,
    ),
    Schema(
        "chunkformer",
        detect=("decode & start",),
        is_log=True,
        text="decode",
        start="start",
        end="end",
    ),
    Schema(
        "funasr",
        detect=("sentence_info.0.start",),
        results="sentence_info.*",
        text="text|sentence",
        start="start@ms",
        end="end@ms",
        speaker="spk",
    ),
    # The second pass replaces the first. `is_final` marks only the end of the audio.
    Schema(
        "funasr",
        detect=("mode=2pass-online,2pass-offline & text",),
        is_log=True,
        skipped=("!text",),
        partial=("mode=2pass-online",),
    ),
    Schema(
        "vibevoice",
        detect=("Content & Start|Start time & End|End time",),
        is_log=True,
        is_generic=True,
        text="Content",
        start="Start|Start time",
        end="End|End time",
        speaker="Speaker|Speaker ID",
    ),
    Schema(
        "sherpa",
        detect=(
            "text & segment & tokens|timestamps|final|is_final",
            "text & segment=0 & !start & !speaker",
        ),
        is_log=True,
        is_generic=True,
        prepare=hooks.add_sherpa_times,
        partial=("is_final|final=false",),
        # The Python servers send no final flag, only revisions of each segment.
        revision_key=("segment", "start_time"),
        start="start",
        end="end",
    ),
    Schema(
        "vosk",
        detect=("partial:string & !text", "text & result.0.word"),
        is_log=True,
        is_generic=True,
        partial=("partial",),
        text="text|partial",
        tokens=TokenSchema("result.*", confidence="conf"),
    ),
    *_WHISPER,
    _STREAM,
    _STREAM._replace(
        detect=tuple(
            f"{key}.text|{key}.transcript:string & {key}.is_final|{key}.is_partial=true,false"
            for key in _NESTED_RESULT_KEYS
        ),
        results="|".join(_NESTED_RESULT_KEYS),
    ),
    # N-best lists, as from Vosk and the SpeechRecognition package.
    _STREAM._replace(
        detect=(_BEST_ALTERNATIVE,), skipped=(f"!{_BEST_ALTERNATIVE}",), text=_BEST_ALTERNATIVE
    ),
    # A text alone, as from the OpenAI API and from servers that imitate it.
    Schema(
        "whisper",
        detect=("text|transcript|transcription:string & !id & !speaker & !start|start_time",),
        is_generic=True,
        text="text|transcript|transcription",
        answer_end=(".",),
    ),
)
