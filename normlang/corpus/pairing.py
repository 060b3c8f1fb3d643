"""Decides which part of a hypothesis is scored against which part of the reference."""

from collections import Counter
from collections.abc import Collection
from functools import cached_property
from itertools import islice

from normlang.errors import InputError
from normlang.model import (
    Lines,
    Paired,
    Recordings,
    Segment,
    Transcript,
    Utterances,
    get_recording_id,
    group_by_session,
)
from normlang.readers.loading import DIRECTORY_FORMAT
from normlang.readers.names import strip_audio_path
from normlang.readers.values import quote_value

_TIME_TOLERANCE_SECONDS = 0.011
_SAMPLE_ROWS = 50


def pair_transcripts(ref: Transcript, hyp: Transcript) -> Paired:
    """Pair by id or by order if both sides are segmented alike, and otherwise by recording."""
    if isinstance(ref.segments, Lines) and isinstance(hyp.segments, Lines):
        return _pair_by_order(ref, hyp)
    for side in (ref, hyp):
        if side.format == "rttm":
            raise InputError("RTTM holds no words; score it with `normlang der`", side.path)
    if _has_ids(ref) and (not hyp.segments or (_has_ids(hyp) and _are_segmented_alike(ref, hyp))):
        return _pair_by_id(ref, hyp)
    if _is_same_table(ref, hyp):
        return _pair_by_order(ref, hyp)
    # Turns with speakers and without ids may be segmented differently on each side.
    has_turns = _has_speakers(ref) and _has_speakers(hyp) and not (_has_ids(ref) or _has_ids(hyp))
    if _has_sessions(hyp) or has_turns:
        return pair_sessions(ref, hyp)
    if _has_sessions(ref):
        recording_count = len({get_recording_id(segment) for segment in ref.segments})
        if _has_ids(hyp) or recording_count == 1 or not hyp.segments:
            return pair_sessions(ref, hyp)
    elif ref.format == DIRECTORY_FORMAT and len(ref.segments) == 1 < len(hyp.segments):
        return pair_sessions(ref, hyp)
    _check_order_is_intended(ref, hyp)
    return _pair_by_order(ref, hyp)


def pair_sessions(ref: Transcript, hyp: Transcript) -> Recordings:
    """Pair by recording. If each side has only one, their names need not agree."""
    sessions: dict[str | None, list[Segment]] = {
        get_recording_id(segment): [] for segment in ref.segments
    }
    for side in (ref, hyp):
        if _has_ids(side) and not _has_sessions(side):
            _index_by_id(side)  # It refuses a repeated id.
    hyp_sessions = group_by_session(hyp.segments)
    resolver = _NameResolver({key for key in sessions if key is not None})
    for name, turns in hyp_sessions.items():
        key = None if name is None else resolver.resolve(name)
        if len(sessions) == len(hyp_sessions) == 1:
            [key] = sessions
        elif key is None:
            raise _build_unknown_error("recording", name, turns[0], ref, hyp, sessions)
        if sessions[key]:
            raise _build_duplicate_error("recording", key, turns[0], sessions[key][0], hyp)
        sessions[key] = turns
    missing = tuple(key or ref.name for key, turns in sessions.items() if not turns)
    return Recordings(hyp.name, sessions, missing)


def is_paired_by_order(ref: Transcript, hyp: Transcript) -> bool:
    """Return True if `pair_transcripts` can pair the rows of the two only by their order."""
    return not (_has_ids(ref) and (_has_ids(hyp) or not hyp.segments))


def is_dialogue(ref: Transcript) -> bool:
    """Return True if `ref` has speakers' turns, as opposed to independent utterances."""
    return _has_speakers(ref) and (_has_sessions(ref) or not _has_ids(ref))


def _has_ids(side: Transcript) -> bool:
    return bool(side.segments) and all(segment.id is not None for segment in side.segments)


def _has_sessions(side: Transcript) -> bool:
    segments = side.segments
    return not isinstance(segments, Lines) and any(s.session is not None for s in segments)


def _has_speakers(side: Transcript) -> bool:
    return not isinstance(side.segments, Lines) and any(s.speaker for s in side.segments)


def _is_same_table(ref: Transcript, hyp: Transcript) -> bool:
    """Return True if `hyp` is another column of the table that holds `ref`."""
    return ref.path is not None and ref.path == hyp.path and not _has_sessions(hyp)


def _are_segmented_alike(ref: Transcript, hyp: Transcript) -> bool:
    """Return True if equal ids mean the same speech. Timed turns are often merely numbered."""
    if not _has_sessions(hyp):
        first_id = strip_audio_path(hyp.segments[0].id or "")
        return not _has_sessions(ref) or any(
            strip_audio_path(s.id or "") == first_id for s in ref.segments
        )
    ref_by_id = {segment.id: segment for segment in ref.segments}
    if not _has_sessions(ref):
        hyp_ids = {segment.id for segment in hyp.segments}
        is_numbered = all(hyp_id and hyp_id.isdigit() for hyp_id in hyp_ids)
        return hyp_ids <= ref_by_id.keys() and not (is_numbered and len(hyp_ids) < len(ref_by_id))
    speakers = {(segment.session, segment.speaker) for segment in ref.segments}
    if _has_speakers(hyp) and len(speakers) > len({session for session, _ in speakers}):
        return False
    return len(ref_by_id) == len(ref.segments) and all(
        turn.id in ref_by_id
        and abs((turn.start or 0) - (ref_by_id[turn.id].start or 0)) < _TIME_TOLERANCE_SECONDS
        and abs((turn.end or 0) - (ref_by_id[turn.id].end or 0)) < _TIME_TOLERANCE_SECONDS
        for turn in hyp.segments
    )


def _pair_by_order(ref: Transcript, hyp: Transcript) -> Utterances:
    ref_count, segments = len(ref.segments), hyp.segments
    if len(segments) == ref_count:
        return Utterances(hyp.name, segments)
    common_count = min(ref_count, len(segments))
    longer = ref if ref_count > common_count else hyp
    # Blank lines at the end of a file shift no row.
    if longer.path and not any(map(str.strip, longer.texts[common_count:])):
        padding = [""] * (ref_count - common_count)
        if isinstance(segments, Lines):
            return Utterances(hyp.name, Lines([*segments.texts[:ref_count], *padding]))
        return Utterances(hyp.name, [*segments[:ref_count], *map(Segment, padding)])
    if hyp.path is None:
        raise InputError(
            f"the reference has {ref_count} utterances and the hypothesis has {len(segments)}; "
            "give one hypothesis for each, with an empty text where nothing was heard"
        )
    raise InputError(
        f"has {len(segments)} lines and {ref.path or 'the reference'} has {ref_count}; give one "
        "line for each, with a blank one where nothing was heard, or pass --hyp-format whole if "
        "both files are one recording",
        hyp.path,
        segments[min(common_count, len(segments) - 1)].line if segments else None,
    )


def _check_order_is_intended(ref: Transcript, hyp: Transcript) -> None:
    for with_ids, without_ids, option in ((ref, hyp, "hyp"), (hyp, ref, "ref")):
        if not (without_ids.path and _has_ids(with_ids)):
            continue
        if with_ids.format == DIRECTORY_FORMAT and len(with_ids.segments) > 1:
            raise InputError(
                f"has no ids to match with the file names in {with_ids.path}; give each line an id",
                without_ids.path,
            )
        ids = _index_by_id(with_ids)
        texts = [segment.text for segment in without_ids.segments[:_SAMPLE_ROWS]]
        first_words = [text.split(None, 1)[0] for text in texts if text.strip()]
        if 2 * sum(word in ids for word in first_words) > len(first_words):
            raise InputError(
                f"its lines start with the ids of {with_ids.path}; pass --{option}-format kaldi, "
                "or --id-column none if they were said",
                without_ids.path,
            )


def _pair_by_id(ref: Transcript, hyp: Transcript) -> Utterances:
    ref_ids = _index_by_id(ref)
    resolver = _NameResolver(ref_ids)
    hyp_by_id: dict[str, Segment] = {}
    for segment in hyp.segments:
        ref_id = resolver.resolve(segment.id or "")
        if ref_id is None:
            raise _build_unknown_error("id", segment.id, segment, ref, hyp, ref_ids)
        if ref_id in hyp_by_id:
            raise _build_duplicate_error("id", segment.id, segment, hyp_by_id[ref_id], hyp)
        hyp_by_id[ref_id] = segment
    segments = [hyp_by_id.get(ref_id) or Segment("", ref_id) for ref_id in ref_ids]
    missing = tuple(ref_id for ref_id in ref_ids if ref_id not in hyp_by_id)
    return Utterances(hyp.name, segments, missing)


def _index_by_id(side: Transcript) -> dict[str, Segment]:
    segments: dict[str, Segment] = {}
    for segment in side.segments:
        key = segment.id or ""
        if key in segments:
            raise _build_duplicate_error("id", key, segment, segments[key], side)
        segments[key] = segment
    return segments


class _NameResolver:
    """Looks a name up as it is or, if that is unambiguous, as the name of an audio file."""

    def __init__(self, names: Collection[str]) -> None:
        self._names = names

    @cached_property
    def _by_stem(self) -> dict[str, str]:
        counts = Counter(map(strip_audio_path, self._names))
        return {
            strip_audio_path(name): name
            for name in self._names
            if counts[strip_audio_path(name)] == 1
        }

    def resolve(self, name: str) -> str | None:
        return name if name in self._names else self._by_stem.get(strip_audio_path(name))


def _build_duplicate_error(
    kind: str, name: str | None, segment: Segment, first: Segment, side: Transcript
) -> InputError:
    location = f" from line {first.line}" if first.line and first.line != segment.line else ""
    option = ""
    if side.path and kind == "id":
        option = ", or name another column with --id-column (`none` pairs the rows by order)"
    message = f"{kind} {quote_value(name)} is repeated{location}; give each its own id{option}"
    return InputError(message, side.path, segment.line)


def _build_unknown_error(
    kind: str,
    name: str | None,
    segment: Segment,
    ref: Transcript,
    hyp: Transcript,
    ref_names: Collection[str | None],
) -> InputError:
    examples = ", ".join(quote_value(key) for key in islice(ref_names, 3) if key) or "none"
    if len(ref_names) > 3:
        examples += ", ..."
    remedy = "use the same ids on both sides"
    if hyp.path and kind == "id":
        remedy += ", or name their column with --id-column"
    elif hyp.path and _has_ids(ref) and not _has_sessions(ref):
        remedy += ", or pass --id-column none if all the reference's rows are one recording"
    elif hyp.path and len(ref_names) == 1 and not _has_sessions(hyp):
        remedy += ", or pass --id-column none if all the hypothesis's rows are one recording"
    elif hyp.path:
        remedy += ", or pass a directory with a file named after each recording"
    message = (
        f"{kind} {quote_value(name or hyp.name)} is not in the reference, which has {examples}"
    )
    return InputError(f"{message}; {remedy}", hyp.path, segment.line)
