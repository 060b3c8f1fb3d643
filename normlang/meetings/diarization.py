"""DER between two transcripts."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike

from normlang.corpus.inputs import load_transcripts
from normlang.corpus.pairing import pair_sessions
from normlang.errors import InputError
from normlang.metrics.der import DerResult, der
from normlang.model import Region, Segment, Transcript, group_by_session

type Turns = Transcript | PathLike[str] | Sequence[Segment]


def score_diarization(
    ref: Turns,
    hyp: Turns,
    collar: float = 0.0,
    uem: Sequence[Region] | None = None,
    skip_overlap: bool = False,
) -> DerResult:
    """Return the DER. Each side is the `Path` of a file, or segments with speakers and times.

    >>> ref = [Segment("", speaker="Lan", start=0, end=8)]
    >>> score_diarization(ref, [Segment("", speaker="1", start=0, end=6)]).total.rate
    0.25
    """
    reference, [hypothesis] = load_transcripts(ref, {"hypothesis": hyp})
    _check_times_and_speakers(reference)
    _check_times_and_speakers(hypothesis)
    # DER removes ignored regions by time. Pairing would remove whole words, with their time.
    paired = pair_sessions(replace(reference, ignored=()), hypothesis)
    return der(
        group_by_session(reference.segments),
        paired.sessions,
        collar=collar,
        uem=uem,
        ignored=reference.ignored,
        skip_overlap=skip_overlap,
        strict_channels=reference.format == hypothesis.format == "rttm",
    )


def _check_times_and_speakers(transcript: Transcript) -> None:
    for segment in transcript.segments:
        if segment.start is None or segment.end is None:
            message = "DER needs start and end times; pass RTTM or another timed format"
            raise InputError(message, transcript.path, segment.line)
    if transcript.segments and all(segment.speaker is None for segment in transcript.segments):
        message = "DER needs speakers; pass RTTM or another format that has them"
        raise InputError(message, transcript.path)
