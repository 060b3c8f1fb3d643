"""The `prepare` and `revise` functions of the schemas whose layout paths cannot express."""

import unicodedata
from itertools import pairwise

from normlang.readers.formats.json.jobs import make_download_error, make_failure_error
from normlang.readers.formats.json.paths import get_value, select_values
from normlang.readers.formats.json.results import get_time
from normlang.readers.formats.json.schema import Message, Result
from normlang.readers.formats.json.spacing import infer_spacing
from normlang.readers.turns import Token
from normlang.readers.values import InvalidValueError

_MAX_MEAN_TOKEN_LENGTH = 12
"""Characters. Longer results without a space are phrases of a script that has no spaces."""


def copy_aws_speakers_to_items(message: Message) -> Message:
    """Label the items of an older AWS file, which names the speakers only in a separate list."""
    speaker_by_start = {}
    for segment in select_values(message, "results.speaker_labels.segments.*"):
        for item in select_values(segment, "items.*"):
            speaker = item.get("speaker_label") or segment.get("speaker_label")
            speaker_by_start[item["start_time"]] = speaker
    for path in ("results.items.*", "results.channel_labels.channels.*.items.*"):
        for item in select_values(message, path):
            item.setdefault("speaker_label", speaker_by_start.get(item.get("start_time")))
    return message


def copy_alibaba_channels_to_sentences(message: Message) -> Message:
    for transcript in select_values(message, "transcripts.*"):
        for sentence in select_values(transcript, "sentences.*"):
            sentence["channel_id"] = transcript.get("channel_id")
    return message


def join_iapp_phrases(message: Message) -> Message:
    """Give a turn one text. Its phrases are separated by silence, and have no times."""
    return {**message, "text": " ".join(select_values(message, "speech.*.transcript"))}


def prepare_google_response(message: Message) -> Message:
    """Unwrap a batch response, and remove speaker tags of 0, which means that none was set."""
    message = _unwrap_google_batch(message)
    for word in select_values(message, "results.*.alternatives.0.words.*"):
        for key in ("speaker_tag", "speakerTag"):
            if word.get(key) in ("0", "0.0"):
                del word[key]
    return message


def _unwrap_google_batch(message: Message) -> Message:
    """Return the transcript inside a v2 batch response, whose results are keyed by audio URI."""
    files = message.get("results")
    if not isinstance(files, dict):
        return message
    if len(files) != 1:
        raise InvalidValueError(
            f"holds {len(files)} recordings; save the `transcript` of each in its own file, "
            "and pass their directory"
        )
    [file] = files.values()
    if reason := get_value(file, "error.message|error.code"):
        raise make_failure_error(reason)
    transcript: Message | None = get_value(file, "inline_result.transcript|transcript")
    if transcript is None:
        raise make_download_error("the file at `uri`")
    return transcript


def drop_google_repeats(results: list[Result]) -> list[Result]:
    """Replace earlier results with one that repeats their words, as v1 does to add the speakers."""
    kept: list[Result] = []
    response_start = 0
    first_token = None
    for result in map(_clear_google_defaults, results):
        if len(kept) > response_start and _is_google_repeat(result, first_token):
            kept[response_start:] = [result._replace(text="")]
            # In a stream, a repeat has a transcript of its own, and more repeats follow.
            if not result.text.strip():
                response_start, first_token = len(kept), None
            continue
        kept.append(result)
        if first_token is None and result.tokens:
            first_token = result.tokens[0]
    return kept


def _is_google_repeat(result: Result, first_token: Token | None) -> bool:
    """Return True if `result` starts again at `first_token`, the first word of its response."""
    if not result.tokens:
        return False
    if not result.text.strip():
        return True
    if first_token is None or first_token[:3] != result.tokens[0][:3]:
        return False
    # Without times, a repeat shows in words that the result's own transcript lacks.
    words = "".join(token.text for token in result.tokens)
    return first_token.end is not None or _count_letters(words) > _count_letters(result.text)


def _clear_google_defaults(result: Result) -> Result:
    """Undo the defaults of protocol buffers: an omitted start is 0, and a 0 confidence is unset."""
    tokens = []
    for token in result.tokens:
        start = 0.0 if token.start is None and token.end is not None else token.start
        tokens.append(token._replace(start=start, confidence=token.confidence or None))
    return result._replace(tokens=tuple(tokens))


def _count_letters(text: str) -> int:
    return sum(character.isalnum() for character in text)


def convert_centiseconds(message: Message) -> Message:
    """Add `start` and `end` for `t0` and `t1`: centiseconds if all are integers, else seconds."""
    segments = message["segments"]
    is_integral = all(
        float(segment[key]).is_integer() for segment in segments for key in ("t0", "t1")
    )
    unit = "@cs" if is_integral else ""
    converted = []
    for segment in segments:
        start, end = get_time(segment, f"t0{unit}"), get_time(segment, f"t1{unit}")
        converted.append({**segment, "start": start, "end": end})
    return {"segments": converted}


def add_sherpa_times(message: Message) -> Message:
    """Add `start` and `end`. The token times count from the segment's `start_time`."""
    segment_start = get_time(message, "start_time")
    if segment_start is None:
        return message
    timestamps = message.get("timestamps") or ["0"]
    if isinstance(timestamps, str):
        timestamps = timestamps.strip("[]").split(",")
    first, last = (get_time(timestamps, str(index)) for index in (0, len(timestamps) - 1))
    return {**message, "start": segment_start + (first or 0), "end": segment_start + (last or 0)}


def end_captions_at_next_start(results: list[Result]) -> list[Result]:
    """Remove the overlap of captions, each of which stays on screen during the next."""
    revised = []
    for result, following in pairwise(results):
        ends = [time for time in (result.end, following.start) if time is not None]
        revised.append(result._replace(end=min(ends, default=None)))
    return [*revised, results[-1]]


def join_word_pieces(results: list[Result]) -> list[Result]:
    """Join Whisper results that are single tokens, or that begin inside a word.

    Whisper starts each word with a space, so a result without one continues the word before it.
    """
    texts = [result.text.strip() for result in results]
    are_tokens = len(texts) > 1 and all(len(text.split()) < 2 for text in texts)
    if are_tokens and sum(map(len, texts)) <= _MAX_MEAN_TOKEN_LENGTH * len(texts):
        tokens = [
            Token(result.text, result.start, result.end, result.speaker) for result in results
        ]
        return [Result("", tokens=tuple(infer_spacing(tokens, "either")))]
    has_leading_spaces = results[0].text[:1].isspace()
    groups: list[list[Result]] = []
    for result in results:
        if groups and _continues_word(groups[-1][-1], result, has_leading_spaces):
            groups[-1].append(result)
        else:
            groups.append([result])
    return [
        group[0]._replace(text="".join(result.text for result in group), end=group[-1].end)
        for group in groups
    ]


def _continues_word(previous: Result, result: Result, has_leading_spaces: bool) -> bool:
    if not result.text or previous.text[-1:].isspace():
        return False
    category = unicodedata.category(result.text[0])
    if category == "Mn":
        return True
    is_contiguous = previous.end == result.start and previous.speaker == result.speaker
    return has_leading_spaces and is_contiguous and category in ("Ll", "Nd")


def keep_last_result_per_start(results: list[Result]) -> list[Result]:
    """Count a segment once, in its last version, if several messages hold it."""
    return list({result.start: result for result in results}.values())
