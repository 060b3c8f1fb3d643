"""The ways to group turns into streams that are aligned: by speaker, by best fit, and by time."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from normlang.align.aligner import Aligner
from normlang.align.edit_distance import compute_distance
from normlang.align.units import Words
from normlang.meetings.transcript import SessionTranscript
from normlang.meetings.turn_assignment import are_times_selective, assign_turns
from normlang.metrics.speaker_wer import count_cp_errors
from normlang.metrics.speakers import Speaker
from normlang.text.encoded import EncodedBatch, EncodedText


class Stream(NamedTuple):
    """Reference turns, and the hypothesis turns that are aligned with them as one text."""

    ref_turns: list[int]
    hyp_turns: list[int]


type Grouping = list[Stream]


class TurnWords(NamedTuple):
    """The words of each turn of one side."""

    encoded: Sequence[EncodedText]
    words: Sequence[Words]
    codes: Sequence[str]


def split_turn_words(side: SessionTranscript, aligner: Aligner) -> TurnWords:
    """Return the words that the turns of `side` have independently of the other side."""
    words = [aligner.unit.split_text(text) for text in side.encoded]
    return TurnWords(side.encoded, words, aligner.unit.encode_words(words))


def join_codes(codes: Sequence[str], turns: Sequence[int]) -> str:
    return "".join([codes[turn] for turn in turns])


def count_grouping_errors(
    grouping: Grouping, ref_codes: Sequence[str], hyp_codes: Sequence[str]
) -> int:
    return sum(
        compute_distance(join_codes(ref_codes, ref_turns), join_codes(hyp_codes, hyp_turns))
        for ref_turns, hyp_turns in grouping
    )


def group_by_speaker(
    ref: SessionTranscript,
    hyp: SessionTranscript,
    ref_codes: Sequence[str],
    hyp_codes: Sequence[str],
) -> tuple[Grouping, dict[Speaker, Speaker]]:
    """Return the grouping of cpWER, and its mapping from hypothesis to reference speakers."""
    ref_speakers, hyp_speakers = list(ref.speaker_turns), list(hyp.speaker_turns)
    _, pairs = count_cp_errors(
        [join_codes(ref_codes, turns) for turns in ref.speaker_turns.values()],
        [join_codes(hyp_codes, turns) for turns in hyp.speaker_turns.values()],
    )
    mapping = {hyp_speakers[column]: ref_speakers[row] for row, column in pairs}
    mapped_turns = {speaker: hyp.speaker_turns[label] for label, speaker in mapping.items()}
    grouping = [
        Stream(turns, mapped_turns.get(speaker, [])) for speaker, turns in ref.speaker_turns.items()
    ]
    grouping += [
        Stream([], turns) for label, turns in hyp.speaker_turns.items() if label not in mapping
    ]
    return grouping, mapping


def group_without_labels(
    ref: SessionTranscript,
    hyp: SessionTranscript,
    collar: float,
    mapping: Mapping[Speaker, Speaker],
) -> Iterator[Grouping]:
    """Yield the groupings that ignore the hypothesis's speakers: by best fit, and by time."""
    if len(ref.speaker_turns) > 1 and are_times_selective(ref, hyp, collar):
        streams = {speaker: Stream(turns, []) for speaker, turns in ref.speaker_turns.items()}
        for turn, speaker in enumerate(assign_turns(ref, hyp, collar, mapping)):
            streams[speaker].hyp_turns.append(turn)
        yield list(streams.values())
    yield [Stream(list(range(len(ref.turns))), list(range(len(hyp.turns))))]


def select_candidates(
    groupings: Sequence[Grouping], ref: SessionTranscript, hyp: SessionTranscript
) -> list[Grouping]:
    """Return the `groupings` that matching the readings could make the best."""
    if len(groupings) == 1:
        return list(groupings)
    ref_symbols, hyp_symbols = ([text.symbols for text in side.encoded] for side in (ref, hyp))
    errors = [count_grouping_errors(grouping, ref_symbols, hyp_symbols) for grouping in groupings]
    form_length = sum(
        span.end - span.start + 1 for text in (*ref.encoded, *hyp.encoded) for span in text.spans
    )
    # Matching saves errors in every grouping, and little more in a poor one.
    limit = min(errors) + min(form_length, min(errors)) // 2 + 8
    return [grouping for grouping, count in zip(groupings, errors, strict=True) if count <= limit]


def match_streams(
    grouping: Grouping,
    ref: SessionTranscript,
    ref_words: TurnWords,
    hyp: SessionTranscript,
    aligner: Aligner,
) -> TurnWords:
    """Return the words of each hypothesis turn, after matching its stream with the reference."""
    refs = _build_batch([ref.join_turns(stream.ref_turns) for stream in grouping])
    hyps = _build_batch([hyp.join_turns(stream.hyp_turns) for stream in grouping])
    stream_words = [
        [word for turn in stream.ref_turns for word in ref_words.words[turn]] for stream in grouping
    ]
    ops, _ = aligner.match_batch(refs, hyps)
    hyp_words = aligner.split_hypotheses(stream_words, hyps, ops)
    encoded = [EncodedText("")] * len(hyp.turns)
    words: list[Words] = [""] * len(hyp.turns)
    for row, (_, turns) in enumerate(grouping):
        if not turns:
            continue
        text = hyps.get_row(row)
        word_ends = {0, *accumulate(map(len, hyp_words[row]))}
        turn_starts = _find_turn_starts(text, turns, hyp)
        # No word spans two speakers, but it may continue in the same speaker's next turn.
        for start, (previous, turn) in zip(turn_starts[1:], pairwise(turns), strict=True):
            if hyp.turns[previous].speaker != hyp.turns[turn].speaker:
                word_ends.add(start)
        positions = sorted(word_ends)
        first_words = [
            *(bisect_left(positions, start) for start in turn_starts),
            len(positions) - 1,
        ]
        parts = text.split([positions[index] for index in first_words])
        all_words = aligner.unit.slice_words(text.symbols, positions)
        for turn, part, (first, last) in zip(turns, parts, pairwise(first_words), strict=True):
            encoded[turn], words[turn] = part, all_words[first:last]
    return TurnWords(encoded, words, aligner.unit.encode_words(words))


def _find_turn_starts(
    text: EncodedText, turns: Sequence[int], side: SessionTranscript
) -> list[int]:
    """Return the first symbol of each of `turns` in their respelled `text`, by its source."""
    assert text.source
    sources = text.source.starts
    starts, position = [], 0
    for turn in turns:
        starts.append(position)
        text_start, text_end = side.text_ranges[turn]
        while position < len(sources) and text_start <= sources[position] <= text_end:
            position += 1
    return starts


def _build_batch(texts: Sequence[EncodedText]) -> EncodedBatch:
    return EncodedBatch((), [text.symbols for text in texts], dict(enumerate(texts)), ())
