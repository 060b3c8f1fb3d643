"""Finds errors that are probably two spellings of one name, in any number of systems."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from normlang.align.edit_distance import compute_distance, split_sides
from normlang.result import Result
from normlang.review.names import NameFinder, WordRange
from normlang.review.row_words import ErrorRegion, RowWords, iter_row_words, list_error_regions
from normlang.review.wording import SharedError, Wording, build_wordings

_MAX_NAME_WORDS = 8


class NameSpelling(NamedTuple):
    """A spelling in the reference, and a similar one that systems write in its place."""

    row: int
    wording: Wording
    """The first occurrence."""
    occurrence_count: int
    vote_count: int
    """The number of systems that write this spelling anywhere."""
    error_count: int


@dataclass
class _Occurrences:
    regions: dict[tuple[int, int], dict[int, ErrorRegion]] = field(default_factory=dict)
    """The region of each system, by row and word index in the reference."""
    error_count: int = 0

    def get_first_error(self) -> SharedError:
        row, word_index = min(self.regions)
        return SharedError(row, self.regions[row, word_index])


def find_name_spellings(results: Sequence[Result]) -> list[NameSpelling]:
    """Return each pair of spellings once. `results` share a reference."""
    pairs = list(_collect_similar_pairs(results).values())
    first_errors = [pair.get_first_error() for pair in pairs]
    spellings = []
    for pair, error, wording in zip(
        pairs, first_errors, build_wordings(results, first_errors), strict=True
    ):
        if wording:
            vote_count = len({system for regions in pair.regions.values() for system in regions})
            spellings.append(
                NameSpelling(error.row, wording, len(pair.regions), vote_count, pair.error_count)
            )
    return spellings


def _collect_similar_pairs(results: Sequence[Result]) -> dict[tuple[str, str], _Occurrences]:
    language = results[0].settings.normalizer.language
    if not language.spellings:
        return {}
    name_finder = NameFinder(results[0].settings)
    is_similar = cache(language.spellings.is_similar)
    separator = "" if language.segmenter else " "
    counts_characters = results[0].headline == "cer"
    error_counts = zip(*(result.ratio("wer")[0] for result in results), strict=True)
    rows = [row for row, counts in enumerate(error_counts) if any(counts)]
    pairs: dict[tuple[str, str], _Occurrences] = {}
    for row_words in iter_row_words(results, rows):
        names = name_finder.find_names(results[0].reference[row_words.row].text, row_words.ref)
        for system, region in _iter_name_errors(row_words, names, bool(language.segmenter)):
            ref = separator.join(row_words.ref[region.ref_start : region.ref_end])
            hyp = separator.join(row_words.systems[system].words[region.hyp_start : region.hyp_end])
            if ref != hyp and is_similar(ref, hyp):
                pair = pairs.setdefault((ref, hyp), _Occurrences())
                pair.regions.setdefault((row_words.row, region.ref_start), {})[system] = region
                pair.error_count += compute_distance(ref, hyp) if counts_characters else region.size
    return pairs


def _iter_name_errors(
    row_words: RowWords, names: Sequence[WordRange], has_segmenter: bool
) -> Iterator[tuple[int, ErrorRegion]]:
    """Yield each system with each of its short substitutions of `names`.

    A segmenter splits an unknown name into fragments. With one, a substitution is extended to
    whole names, and half of its words may lie outside them.
    """
    name_by_word = {index: name for name in names for index in range(*name)}
    for system, hyp in enumerate(row_words.systems if names else ()):
        ref_side, _ = split_sides(hyp.ops)
        regions = []
        for region in list_error_regions(hyp.ops):
            indices = range(region.ref_start, region.ref_end)
            word_names = [name_by_word[index] for index in indices if index in name_by_word]
            if has_segmenter and word_names and 2 * len(word_names) >= len(indices):
                start, end = (
                    min(indices.start, word_names[0][0]),
                    max(indices.stop, word_names[-1][1]),
                )
                hyp_range = ref_side.map_position(start, False), ref_side.map_position(end, True)
                regions.append(ErrorRegion(start, end, *hyp_range))
            elif word_names and len(word_names) == len(indices):
                regions.append(region)
        for region in dict.fromkeys(regions):
            if region.hyp_start < region.hyp_end and region.size <= _MAX_NAME_WORDS:
                yield system, region
