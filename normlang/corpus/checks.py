"""Refuses input that can be scored, but whose score would be meaningless."""

import unicodedata
from collections import Counter
from collections.abc import Sequence

from rapidfuzz.distance import Indel

from normlang.errors import InputError
from normlang.model import Lines, Segment, Transcript, get_texts
from normlang.text.language import Language

_SAMPLE_ROWS, _SAMPLE_LENGTH, _MIN_SAMPLE_LENGTH = 50, 2000, 30
_MIN_SCRIPT_FRACTION = 0.1
# Speech takes about 0.1 s for each character, so this many can only be a smaller unit.
_MAX_SECONDS_PER_CHARACTER = 20
_MAX_PACE_RATIO = 60
_UNITS = {100: "centiseconds", 1000: "milliseconds", 10**6: "microseconds", 10**7: "100 ns ticks"}
_TYPICAL_SECONDS_PER_CHARACTER = 0.08
_MIN_SHIFTED_ROWS, _MIN_SHIFTED_LETTERS = 3, 10
_SHIFTS = (1, -1, 2, -2, 3, -3)


def sample_text(transcript: Transcript) -> str:
    """Return text from rows across `transcript`, or "" if it is too short to judge."""
    segments = transcript.segments
    if not transcript.path and len(segments) == 1:  # One sentence may well be foreign.
        return ""
    step = len(segments) // _SAMPLE_ROWS + 1
    texts = segments.texts[::step] if isinstance(segments, Lines) else get_texts(segments[::step])
    row_length = _SAMPLE_LENGTH // max(len(texts), 1)
    sample = unicodedata.normalize("NFC", " ".join(text[:row_length] for text in texts))
    return sample if len(sample) >= _MIN_SAMPLE_LENGTH else ""


def check_script(ref: Transcript, sample: str, language: Language) -> None:
    """Refuse `ref` if almost no letter of the corpus `sample` is in a script of `language`."""
    scripts = Counter[str]()
    for letter, count in Counter(sample).items():
        if letter.isalpha():
            scripts[unicodedata.name(letter, "").partition(" ")[0]] += count
    expected_count = sum(scripts[script] for script in language.scripts)
    if not language.scripts or scripts.total() < _MIN_SAMPLE_LENGTH:
        return
    if expected_count < _MIN_SCRIPT_FRACTION * scripts.total():
        [(script, _)] = scripts.most_common(1)
        option, override = (
            ("--lang", "--any-script") if ref.path else ("lang", "check_script=False")
        )
        encoding = " and --encoding" if ref.path else ""
        raise InputError(
            f"the reference is in the {script.title()} script, which {language.name} does not "
            f"use; check {option}{encoding}, or pass {override} to score it anyway",
            ref.path,
        )


def check_time_units(ref: Transcript, hyp: Transcript) -> None:
    """Refuse either side if its times are far too large to be seconds."""
    ref_pace, hyp_pace = _measure_pace(ref.segments), _measure_pace(hyp.segments)
    for side, pace, other_pace in ((ref, ref_pace, hyp_pace), (hyp, hyp_pace, ref_pace)):
        is_slow = pace > 2 and 0 < other_pace < pace / _MAX_PACE_RATIO
        if pace > _MAX_SECONDS_PER_CHARACTER or is_slow:
            ratio = pace / (other_pace if is_slow else _TYPICAL_SECONDS_PER_CHARACTER)
            factor = min(_UNITS, key=lambda factor: max(ratio / factor, factor / ratio))
            raise InputError(
                f"the times of {side.name or 'the reference'} are about {factor:,} times too "
                f"large for seconds, as if in {_UNITS[factor]}; divide them by {factor}",
                side.path,
            )


def _measure_pace(segments: Sequence[Segment]) -> float:
    """Return the median seconds per character of the timed turns, or 0 if there is little text."""
    paces, length = [], 0
    for segment in () if isinstance(segments, Lines) else segments:
        if segment.text and segment.start is not None and segment.end is not None:
            paces.append((segment.end - segment.start) / len(segment.text))
            length += len(segment.text)
    return sorted(paces)[len(paces) // 2] if length >= _MIN_SAMPLE_LENGTH else 0.0


def check_row_shift(
    ref: Transcript,
    hyp: Transcript,
    hyps: Sequence[Segment],
    errors: Sequence[int],
    lengths: Sequence[int],
) -> None:
    """Refuse `hyp` if, from some row on, its rows `hyps` match other rows of `ref`.

    `errors` and `lengths` are the word counts of each row. Only rows with many errors are read.
    """
    refs, checked_end = ref.segments, 0
    # Every run of shifted rows includes one of these.
    for row in range(0, len(hyps), _MIN_SHIFTED_ROWS):
        if row < checked_end or 2 * errors[row] <= lengths[row]:
            continue
        for shift in _SHIFTS:
            if not _is_shifted(refs, hyps, row, shift):
                continue
            start = end = row
            while _is_shifted(refs, hyps, start - 1, shift):
                start -= 1
            while _is_shifted(refs, hyps, end, shift):
                end += 1
            # Short rows, such as consecutive numbers, can match their neighbours by design.
            letter_counts = (sum(map(str.isalpha, hyps[i].text)) for i in range(start, end))
            if sum(count >= _MIN_SHIFTED_LETTERS for count in letter_counts) >= _MIN_SHIFTED_ROWS:
                raise _build_shift_error(ref, hyp, hyps, start, shift)
            checked_end = end


def _is_shifted(refs: Sequence[Segment], hyps: Sequence[Segment], row: int, shift: int) -> bool:
    if not (0 <= row < len(hyps) and 0 <= row + shift < len(refs)):
        return False
    text = hyps[row].text.lower()
    similarity = Indel.normalized_similarity(text, refs[row + shift].text.lower(), score_cutoff=0.7)
    return bool(text.strip() and similarity) and (
        similarity - Indel.normalized_similarity(text, refs[row].text.lower()) > 0.25
    )


def _build_shift_error(
    ref: Transcript, hyp: Transcript, hyps: Sequence[Segment], row: int, shift: int
) -> InputError:
    line = hyps[row].line or row + 1
    ref_line = ref.segments[row + shift].line or row + shift + 1
    remedy = "insert a blank line for each missing one" if shift > 0 else "delete the extra lines"
    return InputError(
        f"from line {line} on, the lines of {hyp.name} match other lines of the reference (line "
        f"{line} matches line {ref_line}); {remedy} before it, or give both sides ids",
        hyp.path,
        line,
    )
