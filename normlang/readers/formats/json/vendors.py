"""The schemas of speech recognition services. The first schema that detects a file reads it."""

from normlang.readers.formats.json import hooks
from normlang.readers.formats.json.schema import Schema, TokenSchema

_MILLISECOND_WORDS = TokenSchema("words.*", start="start@ms", end="end@ms")

_DEEPGRAM = (
    Schema(
        "deepgram",
        detect=("results.channels:list",),
        results="results.channels.*",
        has_result_per_channel=True,
        text="alternatives.0.transcript",
        tokens=TokenSchema("alternatives.0.words.*"),
    ),
    Schema(
        "deepgram",
        detect=("channel.alternatives:list",),
        is_log=True,
        skipped=("!channel.alternatives",),
        partial=("is_final=false",),
        text="channel.alternatives.0.transcript",
        channel="channel_index.0",
        tokens=TokenSchema("channel.alternatives.0.words.*"),
    ),
    Schema(
        "deepgram",
        detect=("turn_index & event & transcript",),
        is_log=True,
        skipped=("!turn_index",),
        partial=("!event=EndOfTurn",),
        text="transcript",
        start="audio_window_start",
        end="audio_window_end",
    ),
)

_ELEVENLABS_WORDS = TokenSchema(
    "words.*", log_probability="logprob", spacing="either", separator=("type=audio_event",)
)
_ELEVENLABS = (
    Schema(
        "elevenlabs",
        detect=("message_type=partial_transcript,committed_transcript,session_started",),
        is_log=True,
        skipped=("!text",),
        partial=("message_type=partial_transcript",),
        # With timestamps enabled, each committed transcript is sent a second time.
        final=("message_type=committed_transcript_with_timestamps",),
        tokens=_ELEVENLABS_WORDS,
    ),
    Schema(
        "elevenlabs",
        detect=("transcripts.0.language_code & transcripts.0.words",),
        results="transcripts.*",
        has_result_per_channel=True,
        text="",
        tokens=_ELEVENLABS_WORDS,
    ),
    # The top-level text also holds the audio events, so the words are scored.
    Schema(
        "elevenlabs", detect=("words.0.text & words.0.type",), text="", tokens=_ELEVENLABS_WORDS
    ),
    Schema("elevenlabs", detect=("language_code & language_probability & text",)),
)

_ASSEMBLYAI = (
    Schema(
        "assemblyai",
        detect=("turn_order & end_of_turn",),
        is_log=True,
        skipped=("!turn_order", "!transcript"),
        partial=("end_of_turn=false",),
        # A turn ends twice if formatting is enabled: unformatted, then formatted.
        revision_key=("turn_order",),
        text="transcript",
        speaker="speaker_label",
        tokens=_MILLISECOND_WORDS,
    ),
    Schema(
        "assemblyai",
        detect=("message_type=PartialTranscript,FinalTranscript,SessionBegins",),
        is_log=True,
        skipped=("!text",),
        partial=("message_type=PartialTranscript",),
        start="audio_start@ms",
        end="audio_end@ms",
        tokens=_MILLISECOND_WORDS,
    ),
    Schema(
        "assemblyai",
        detect=("utterances.0.start & utterances.0.text & text|status|audio_duration",),
        results="utterances.*",
        start="start@ms",
        end="end@ms",
        speaker="speaker",
        channel="channel",
        tokens=_MILLISECOND_WORDS,
    ),
    Schema(
        "assemblyai",
        detect=(
            "text & acoustic_model|language_model",
            "words.0.text|text & words:list & !words.0.word & status|audio_duration|audio_url",
        ),
        tokens=_MILLISECOND_WORDS,
    ),
)

_SPEECHMATICS_TOKENS = TokenSchema(
    "results.*",
    # An entity is counted once, in the written form that its own alternative holds.
    text="alternatives.0.content",
    start="start_time",
    end="end_time",
    speaker="alternatives.0.speaker",
    confidence="alternatives.0.confidence",
    skipped=("type=speaker_change",),
    attaches_to_previous=("attaches_to=previous,both", "type=punctuation & !attaches_to"),
    attaches_to_next=("attaches_to=next,both",),
    spans_results=True,
)
_SPEECHMATICS = (
    Schema(
        "speechmatics",
        detect=("message=AddTranscript,AddPartialTranscript,RecognitionStarted",),
        is_log=True,
        skipped=("!message=AddTranscript,AddPartialTranscript",),
        partial=("message=AddPartialTranscript",),
        text="",
        channel="channel|results.0.channel",
        tokens=_SPEECHMATICS_TOKENS,
    ),
    Schema(
        "speechmatics",
        detect=("format & results:list & !results.0", "results.0.alternatives.0.content"),
        # Each token names its own channel, so each is read as a result.
        results="results.*",
        text="",
        channel="channel",
        tokens=_SPEECHMATICS_TOKENS._replace(items="."),
    ),
)

_AWS_ITEMS = TokenSchema(
    "items.*",
    text="alternatives.0.content|content",
    start="start_time|begin_offset_millis@ms",
    end="end_time|end_offset_millis@ms",
    speaker="speaker_label|speaker",
    confidence="alternatives.0.confidence|confidence",
    skipped=("type=speaker-change",),
    attaches_to_previous=("type=punctuation",),
)
_AWS_STREAM = Schema(
    "aws",
    detect=("transcript.results:list", "transcript_event.transcript.results:list"),
    is_log=True,
    results="transcript.results.*|transcript_event.transcript.results.*",
    partial=("is_partial=true",),
    text="alternatives.0.transcript",
    start="start_time",
    end="end_time",
    channel="channel_id",
    tokens=_AWS_ITEMS._replace(items="alternatives.0.items.*"),
)
_AWS = (
    Schema(
        "aws",
        detect=("results.channel_labels.channels.1",),
        prepare=hooks.copy_aws_speakers_to_items,
        results="results.channel_labels.channels.*",
        text="",
        channel="channel_label",
        tokens=_AWS_ITEMS,
    ),
    Schema(
        "aws",
        detect=("results.transcripts:list",),
        prepare=hooks.copy_aws_speakers_to_items,
        results="results",
        text="transcripts.0.transcript",
        tokens=_AWS_ITEMS,
    ),
    _AWS_STREAM,
    _AWS_STREAM._replace(detect=("is_partial & alternatives:list",), results="."),
    # Call Analytics and Contact Lens.
    Schema(
        "aws",
        detect=("transcript.0.begin_offset_millis", "job_status & transcript:list"),
        results="transcript.*",
        text="content",
        start="begin_offset_millis@ms",
        end="end_offset_millis@ms",
        speaker="participant_role|participant_id",
        tokens=_AWS_ITEMS,
    ),
    Schema(
        "aws",
        detect=("utterance_event",),
        is_log=True,
        results="utterance_event",
        partial=("is_partial=true",),
        text="transcript",
        start="begin_offset_millis@ms",
        end="end_offset_millis@ms",
        speaker="participant_role",
        tokens=_AWS_ITEMS,
    ),
)

_AZURE_START = "offset_in_ticks@ticks|offset_milliseconds@ms|offset_in_ms@ms|offset@{unit}"
_AZURE_DURATION = _AZURE_START.replace("offset", "duration")
# The JavaScript SDK writes a status as its index. 0 is Success.
_AZURE_SILENCE = "NoMatch,InitialSilenceTimeout,BabbleTimeout,EndOfDictation,1,2,3,5"


def _make_azure_schema(detect: tuple[str, ...], results: str, unit: str) -> Schema:
    """Return an Azure schema. `unit` is that of the keys `offset` and `duration`."""
    start, duration = _AZURE_START.format(unit=unit), _AZURE_DURATION.format(unit=unit)
    status = "recognition_status" if results == "." else f"{results}.recognition_status"
    return Schema(
        "azure",
        detect=detect,
        failed=(f"{status}=Error,Failure,TooManyRequests,BadRequest,Forbidden,4,6,7,8",),
        results=results,
        skipped=(f"recognition_status={_AZURE_SILENCE} & !display_text|n_best.0",),
        text="n_best.0.display|display_text|display|text|n_best.0.lexical",
        start=start,
        duration=duration,
        speaker="speaker|speaker_id",
        channel="channel",
        tokens=TokenSchema(
            "n_best.0.display_words.*|n_best.0.words.*|words.*",
            text="display_text|word|text",
            start=start,
            end="",
            duration=duration,
        ),
        note="the text is Azure's display form",
    )


_AZURE = (
    _make_azure_schema(("recognized_phrases:list",), "recognized_phrases.*", "ticks"),
    _make_azure_schema(("combined_phrases & phrases:list",), "phrases.*", "ms"),
    _make_azure_schema(
        (
            "recognition_status",
            "n_best.0.display|n_best.0.lexical",
            "DisplayText|Text & Offset & Duration",
        ),
        ".",
        "ticks",
    )._replace(
        is_log=True,
        skipped=("!n_best.0|display_text|display|text",),
        partial=("text & !recognition_status",),
    ),
)

_GOOGLE = (
    Schema(
        "google",
        detect=(
            "results.*.alternatives:list & !results.*.alternatives.0.content",
            "results.*.result_end_offset|results.*.result_end_time",
            "results.*.transcript.results|results.*.inline_result",
            "results.*.error|results.*.cloud_storage_result|results.*.uri & !results:list",
            # Protocol buffers omit empty lists, so silence leaves only these.
            "total_billed_time|total_billed_duration|metadata.total_billed_duration",
            "results:list & !results.0 & !text",
            "speech_event_type",
        ),
        is_log=True,
        prepare=hooks.prepare_google_response,
        results="results.*",
        skipped=("!alternatives.0.transcript|alternatives.0.words",),
        partial=("is_final|final=false", "stability & !is_final"),
        final=("is_final|final=true",),
        text="alternatives.0.transcript",
        end="result_end_time|result_end_offset",
        channel="channel_tag",
        tokens=TokenSchema(
            "alternatives.0.words.*",
            start="start_time|start_offset",
            end="end_time|end_offset",
            speaker="speaker_label|speaker_tag",
            spacing="either",
        ),
        revise=hooks.drop_google_repeats,
    ),
)

_GLADIA = (
    Schema(
        "gladia",
        detect=("transcription.utterances:list",),
        results="transcription.utterances.*",
        start="start",
        end="end",
        speaker="speaker",
        channel="channel",
        tokens=TokenSchema("words.*", spacing="either"),
    ),
    Schema(
        "gladia",
        detect=("data.utterance.text", "session_id & type=start_session,audio_chunk"),
        is_log=True,
        # Translations and the closing summary repeat the utterances.
        skipped=("!type=transcript",),
        partial=("data.is_final=false",),
        text="data.utterance.text",
        start="data.utterance.start",
        end="data.utterance.end",
        speaker="data.utterance.speaker",
        channel="data.utterance.channel",
        tokens=TokenSchema("data.utterance.words.*", spacing="either"),
    ),
)

_REVAI_ELEMENTS = TokenSchema(
    "elements.*",
    text="value",
    start="ts",
    end="end_ts",
    speaker="speaker_id",
    spacing="either",
    separator=("type=unknown",),
)
_REVAI = (
    Schema(
        "revai",
        detect=("monologues:list",),
        results="monologues.*",
        text="",
        speaker="speaker_info.display_name|speaker",
        tokens=_REVAI_ELEMENTS,
    ),
    Schema(
        "revai",
        detect=("type=partial,final & elements:list",),
        is_log=True,
        skipped=("!elements",),
        partial=("type=partial",),
        text="",
        start="ts",
        end="end_ts",
        speaker="speaker_id",
        tokens=_REVAI_ELEMENTS,
    ),
)

_SONIOX = (
    Schema(
        "soniox",
        detect=("tokens.0.text & tokens.0.start_ms|tokens.0.is_final", "final_audio_proc_ms"),
        is_log=True,
        skipped=("!tokens",),
        partial=("tokens.*.is_final=false & !tokens.*.is_final=true",),
        text="",
        tokens=TokenSchema(
            "tokens.*",
            start="start_ms@ms",
            end="end_ms@ms",
            spacing="pieces",
            skipped=("is_final=false", "translation_status=translation"),
            separator=("text=<end>,<fin>", "is_audio_event=true"),
            spans_results=True,
        ),
    ),
)

_ALIBABA = Schema(
    "alibaba",
    detect=("transcripts.0.sentences.0.begin_time",),
    prepare=hooks.copy_alibaba_channels_to_sentences,
    results="transcripts.*.sentences.*",
    start="begin_time@ms",
    end="end_time@ms",
    speaker="speaker_id",
    channel="channel_id",
)

# The transcript that Microsoft Stream stores beside the recording of a Teams meeting.
_TEAMS = Schema(
    "teams",
    detect=("entries.0.start_offset & entries.0.text",),
    results="entries.*",
    start="start_offset",
    end="end_offset",
    speaker="speaker_display_name|speaker_id",
)

_VIETNAMESE_AND_THAI = (
    Schema(
        "fpt",
        detect=("hypotheses.0.utterance", "status=0,1,2,9 & id & !text & !result & !hypotheses.0"),
        # Status 1 means that the audio holds no voice.
        failed=("status & !status=0,1",),
        results="hypotheses.*",
        text="utterance",
    ),
    Schema(
        "viettel",
        detect=("code & response.result:list",),
        failed=("!code=200",),
        results="response.result.*",
        text="transcript",
    ),
    # Viettel's earlier API, which has the messages of kaldi-gstreamer-server.
    Schema(
        "viettel",
        detect=("result.hypotheses:list",),
        is_log=True,
        failed=("status & !status=0,1",),
        skipped=("!result.hypotheses.0",),
        partial=("result.final=false",),
        text="result.hypotheses.0.transcript",
        start="segment-start|segment_start",
        duration="segment-length|segment_length",
    ),
    Schema(
        "vbee",
        detect=("transcript_id & transcript & utterances.0.text",),
        results="utterances.*",
        start="start_time",
        end="end_time",
    ),
    Schema(
        "iapp",
        detect=("speech:list & start_second",),
        is_log=True,
        skipped=("!speech.0",),
        prepare=hooks.join_iapp_phrases,
        start="start_second",
        end="stop_second",
        speaker="speaker",
        channel="channel",
    ),
    Schema(
        "gowajee",
        detect=("output.event=SpeakOn,SpeakOff",),
        is_log=True,
        results="output",
        skipped=("!results.transcript",),
        partial=("!event=SpeakOff",),
        text="results.transcript",
    ),
    Schema(
        "gowajee",
        detect=("output.results.0.transcript", "output.results:list & !output.results.0"),
        results="output.results.*",
        text="transcript",
        start="start_time",
        end="end_time",
        speaker="speaker",
        channel="channel",
    ),
)

_CHAT_MODELS = (
    Schema(
        "gemini",
        detect=("candidates.0.content|candidates.0.finish_reason", "prompt_feedback"),
        is_log=True,
        failed=(
            "prompt_feedback.block_reason & !prompt_feedback.block_reason=0",
            "candidates.0.finish_reason"
            " & !candidates.0.finish_reason=STOP,FinishReason.STOP,FINISH_REASON_UNSPECIFIED,0,1",
        ),
        results="candidates.0.content.parts.*",
        skipped=("thought=true", "!text"),
        answer_end=("candidates.0.finish_reason=STOP,FinishReason.STOP,1",),
    ),
    Schema(
        "openai",
        detect=("choices.0.message|choices.0.delta",),
        is_log=True,
        failed=(
            "choices.0.finish_reason=length,content_filter",
            "choices.0.message.refusal:nonempty",
        ),
        results="choices.0.message|choices.0.delta",
        skipped=("!content",),
        text="content.*.text|content",
        answer_end=("choices.0.finish_reason",),
    ),
    # The Live API sends the transcript of its input in pieces.
    Schema(
        "gemini",
        detect=("server_content.input_transcription",),
        is_log=True,
        results="server_content.input_transcription",
        skipped=("!text",),
        answer_end=("server_content.turn_complete=true",),
    ),
    Schema(
        "ollama",
        detect=("model & done=true,false & message.content|response:string",),
        is_log=True,
        failed=("done_reason=length",),
        text="message.content|response",
        answer_end=("done=true",),
    ),
    # The Responses API.
    Schema(
        "openai",
        detect=("object=response & output:list",),
        failed=("status=incomplete", "output.*.content.*.refusal"),
        results="output.*",
        skipped=("!type=message",),
        text="content.*.text",
        answer_end=(".",),
    ),
)

_OPENAI_REALTIME = "conversation.item.input_audio_transcription"
_OPENAI = (
    Schema(
        "openai",
        detect=("type=transcript.text.delta,transcript.text.segment,transcript.text.done",),
        is_log=True,
        skipped=("!text|delta",),
        partial=("type=transcript.text.delta",),
        # With speaker labels, the closing message repeats the segments.
        final=("type=transcript.text.segment",),
        text="text|delta",
        start="start",
        end="end",
        speaker="speaker",
    ),
    Schema(
        "openai",
        detect=(f"type={_OPENAI_REALTIME}.delta,{_OPENAI_REALTIME}.completed",),
        is_log=True,
        skipped=(f"!type={_OPENAI_REALTIME}.delta,{_OPENAI_REALTIME}.completed",),
        partial=("delta",),
        text="transcript|delta",
    ),
)

SCHEMAS = (
    *_DEEPGRAM,
    *_ELEVENLABS,
    *_ASSEMBLYAI,
    *_SPEECHMATICS,
    *_AWS,
    *_AZURE,
    *_GOOGLE,
    *_GLADIA,
    *_REVAI,
    *_SONIOX,
    _ALIBABA,
    _TEAMS,
    *_VIETNAMESE_AND_THAI,
    *_CHAT_MODELS,
    *_OPENAI,
)
