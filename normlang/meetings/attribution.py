"""Counts the words of a recording that have the wrong speaker."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from normlang.align.edit_distance import compute_batch_ops
from normlang.align.units import Unit
from normlang.meetings.rows import FragmentReader
from normlang.meetings.streams import TurnWords
from normlang.meetings.transcript import SessionTranscript
from normlang.meetings.turn_alignment import TurnAlignment
from normlang.metrics.speaker_wer import Turn
from normlang.metrics.speakers import Misattribution, Speaker
from normlang.model import get_recording_id
from normlang.text.vocabulary import Vocabulary
from normlang.timeline import get_word_time

# Up to this many words of a turn may align with another speaker's by chance.
_MAX_CHANCE_HITS = 2


def count_character_errors(
    alignments: Sequence[TurnAlignment], ref: SessionTranscript, reader: FragmentReader, unit: Unit
) -> list[int]:
    """Return the character errors of each turn. An inserted fragment aligns with nothing."""
    rows = list(range(len(alignments)))
    refs = [text.symbols for text in ref.encoded]
    hyps = ["".join(map(reader.get_symbols, alignment.aligned)) for alignment in alignments]
    for row, alignment in enumerate(alignments):
        for fragment in alignment.inserted:
            rows.append(row)
            refs.append("")
            hyps.append(reader.get_symbols(fragment))
    totals = [0] * len(alignments)
    errors = unit.count_character_errors(refs, hyps, compute_batch_ops(refs, hyps))
    for row, count in zip(rows, errors, strict=True):
        totals[row] += count
    return totals


def count_unattributed_words(
    alignments: Sequence[TurnAlignment],
    ref: SessionTranscript,
    hyp: SessionTranscript,
    lengths: Sequence[int],
    mapping: Mapping[Speaker, Speaker],
) -> Iterator[int]:
    """Yield the number of words of each reference turn that are missed or have another speaker."""
    for turn, alignment, length in zip(ref.turns, alignments, lengths, strict=True):
        for fragment, counts in zip(alignment.aligned, alignment.count_hits(), strict=True):
            label = hyp.turns[fragment.turn].speaker
            if label in mapping and mapping[label] == turn.speaker:
                length -= sum(counts)
        yield length


def find_misattributions(
    alignments: Sequence[TurnAlignment],
    ref: SessionTranscript,
    hyp: SessionTranscript,
    reader: FragmentReader,
    mapping: Mapping[Speaker, Speaker],
) -> Iterator[Misattribution]:
    """Yield the parts of hypothesis turns whose words another reference speaker said."""
    turn_hits = Counter[int]()
    wrong_hits = Counter[tuple[int, Speaker]]()
    texts: dict[tuple[int, Speaker], list[str]] = {}
    for turn, alignment in zip(ref.turns, alignments, strict=True):
        for fragment, (hit_count, _) in zip(alignment.aligned, alignment.count_hits(), strict=True):
            turn_hits[fragment.turn] += hit_count
            label = hyp.turns[fragment.turn].speaker
            if hit_count and (label not in mapping or mapping[label] != turn.speaker):
                key = fragment.turn, turn.speaker
                wrong_hits[key] += hit_count
                texts.setdefault(key, []).append(reader.read_fragment(fragment)[1].text)
    for (index, speaker), hit_count in sorted(wrong_hits.items(), key=lambda item: item[0][0]):
        is_whole = hit_count == turn_hits[index] and 2 * hit_count >= len(reader.words.codes[index])
        if is_whole or hit_count > _MAX_CHANCE_HITS:
            turn = hyp.turns[index]
            yield Misattribution(
                get_recording_id(ref.turns[0]),
                turn.start,
                turn.end,
                speaker,
                mapping.get(turn.speaker, turn.speaker),
                turn.text if is_whole else " ".join(texts[index, speaker]),
            )


def list_timed_turns(
    side: SessionTranscript, words: TurnWords, vocabulary: Vocabulary
) -> list[list[Turn]]:
    """Return each speaker's turns for tcpWER. A word that has its own time is a turn by itself."""
    speakers = []
    for indexes in side.speaker_turns.values():
        turns = []
        for index in indexes:
            segment, codes, source = (
                side.turns[index],
                words.codes[index],
                words.encoded[index].source,
            )
            widths = [len(word) for word in vocabulary.decode(codes)]
            turn_times = segment.start or 0.0, segment.end or 0.0
            word_times = []
            if segment.words and source:
                offset = side.text_ranges[index][0]
                starts = accumulate(map(len, words.words[index][:-1]), initial=0) if codes else ()
                word_times = [get_word_time(segment, source.starts[i] - offset) for i in starts]
            if word_times and all(word_times):
                for code, width, times in zip(codes, widths, word_times, strict=True):
                    turns.append(Turn(code, [width], *(times or turn_times)))
            else:
                turns.append(Turn(codes, widths, *turn_times))
        speakers.append(turns)
    return speakers
