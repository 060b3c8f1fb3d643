"""The other jobs, each of which is timed at one size and at ten times that size."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import normlang
from measure import NORMLANG, Command, get_script
from workload import WorkloadGenerator
from workload_files import FORMATS, write_lines, write_meeting, write_pairs, write_transcript

_CALLS = get_script("calls.py")


class Job(NamedTuple):
    name: str
    unit: str
    size: int
    lang: str
    prepare: Callable[[WorkloadGenerator, int, Path], Command]
    """Writes the files for a size, and returns the command to time."""


def _build_eval_command(generator: WorkloadGenerator, *arguments: str | Path) -> Command:
    return [*NORMLANG, "eval", "--lang", generator.lang, *arguments]


def _prepare_normalize_calls(generator: WorkloadGenerator, count: int, directory: Path) -> Command:
    return [
        *_CALLS,
        "call_normalize",
        generator.lang,
        write_pairs(directory, generator.generate_pairs(count))[0],
    ]


def _prepare_normalize_filter(generator: WorkloadGenerator, count: int, directory: Path) -> Command:
    ref, _ = write_pairs(directory, generator.generate_pairs(count))
    return [*NORMLANG, "normalize", "--lang", generator.lang, "<", ref]


def _prepare_evaluate_calls(generator: WorkloadGenerator, count: int, directory: Path) -> Command:
    return [
        *_CALLS,
        "call_evaluate",
        generator.lang,
        *write_pairs(directory, generator.generate_pairs(count)),
    ]


def _generate_figure_pair(generator: WorkloadGenerator) -> tuple[str, str]:
    """A word and a figure, four times. The hypothesis has half of the figures in words."""
    ref_words, hyp_words = [], []
    for _ in range(4):
        word, figure = generator.random.choice(generator.vocabulary), generator.generate_figure()
        spoken = (
            normlang.normalize(figure, generator.lang)
            if generator.random.random() < 0.5
            else figure
        )
        ref_words += word, figure
        hyp_words += word, *spoken.split()
    return " ".join(ref_words), generator.generate_hypothesis(hyp_words)


def _prepare_numbers(generator: WorkloadGenerator, count: int, directory: Path) -> Command:
    return _build_eval_command(
        generator, *write_pairs(directory, (_generate_figure_pair(generator) for _ in range(count)))
    )


def _prepare_line_of_numbers(generator: WorkloadGenerator, count: int, directory: Path) -> Command:
    ref_words = [str(generator.random.randrange(10_000)) for _ in range(count)]
    hyp_words = [
        generator.random.choice((n, normlang.normalize(n, generator.lang))) for n in ref_words
    ]
    return _build_eval_command(
        generator,
        *write_pairs(directory, [(" ".join(ref_words), generator.generate_hypothesis(hyp_words))]),
    )


def _prepare_long_number(generator: WorkloadGenerator, digits: int, directory: Path) -> Command:
    """The hypothesis has one digit wrong."""
    head, tail = ("".join(generator.random.choices("123456789", k=digits // 2)) for _ in range(2))
    return _build_eval_command(
        generator, *write_pairs(directory, [(f"{head}1{tail[1:]}", f"{head}2{tail[1:]}")])
    )


def _write_systems(
    generator: WorkloadGenerator, count: int, directory: Path, system_count: int
) -> list[Path]:
    refs = [generator.generate_reference() for _ in range(count)]
    paths = [write_lines(directory / "ref.txt", map(generator.separator.join, refs))]
    for index in range(system_count):
        paths.append(
            write_lines(directory / f"system-{index}.txt", map(generator.generate_hypothesis, refs))
        )
    return paths


def _prepare_systems(generator: WorkloadGenerator, count: int, directory: Path) -> Command:
    return _build_eval_command(generator, *_write_systems(generator, count, directory, 11))


def _prepare_review(generator: WorkloadGenerator, count: int, directory: Path) -> Command:
    paths = _write_systems(generator, count, directory, 11)
    return [
        *NORMLANG,
        "review",
        "--lang",
        generator.lang,
        *paths,
        "--output",
        directory / "review.xlsx",
    ]


def _prepare_diff(generator: WorkloadGenerator, count: int, directory: Path) -> Command:
    return [
        *NORMLANG,
        "diff",
        "--lang",
        generator.lang,
        *_write_systems(generator, count, directory, 2),
    ]


def _prepare_utterances(
    generator: WorkloadGenerator, count: int, directory: Path, *options: str
) -> Command:
    return _build_eval_command(
        generator, *write_pairs(directory, generator.generate_pairs(count)), *options
    )


def _prepare_formatting(generator: WorkloadGenerator, count: int, directory: Path) -> Command:
    return _prepare_utterances(generator, count, directory, "--metrics", "punctuation,casing")


def _prepare_alignments(generator: WorkloadGenerator, count: int, directory: Path) -> Command:
    return [
        *_CALLS,
        "list_alignments",
        generator.lang,
        *write_pairs(directory, generator.generate_pairs(count)),
    ]


def _prepare_terms(generator: WorkloadGenerator, count: int, directory: Path) -> Command:
    """As many utterances as terms, so that a cost of their product shows. Each has an alias."""
    lines = (
        f"{term} = {' '.join(reversed(term.split()))}" for term in generator.generate_terms(count)
    )
    terms = write_lines(directory / "terms.txt", lines)
    return _build_eval_command(
        generator, *write_pairs(directory, generator.generate_pairs(count)), "--terms", terms
    )


def _prepare_html(generator: WorkloadGenerator, count: int, directory: Path) -> Command:
    options = "--html", str(directory / "page.html"), "--report-lang", generator.lang
    return _prepare_utterances(generator, count, directory, *options)


def _prepare_meeting(generator: WorkloadGenerator, minutes: int, directory: Path) -> Command:
    return _build_eval_command(
        generator, *write_meeting(directory, generator.generate_meeting(minutes))
    )


def _prepare_meeting_html(generator: WorkloadGenerator, minutes: int, directory: Path) -> Command:
    return [*_prepare_meeting(generator, minutes, directory), "--html", directory / "page.html"]


def _prepare_one_line(generator: WorkloadGenerator, minutes: int, directory: Path) -> Command:
    sides = zip(*generator.generate_meeting(minutes), strict=True)
    ref, hyp = (generator.separator.join(turn.text for turn in turns) for turns in sides)
    return _build_eval_command(generator, *write_pairs(directory, [(ref, hyp)]))


def _prepare_reader(
    format: str, generator: WorkloadGenerator, minutes: int, directory: Path
) -> Command:
    turns = [hyp for _, hyp in generator.generate_meeting(minutes)]
    return [*_CALLS, "read_transcript", write_transcript(format, directory / "hyp", turns)]


def _define_for_vi_and_th(
    name: str, unit: str, size: int, prepare: Callable[..., Command]
) -> list[Job]:
    return [Job(f"{name}-{lang}", unit, size, lang, prepare) for lang in ("vi", "th")]


JOBS = (
    *_define_for_vi_and_th("normalize-calls", "strings", 5000, _prepare_normalize_calls),
    *_define_for_vi_and_th("normalize-filter", "lines", 5000, _prepare_normalize_filter),
    *_define_for_vi_and_th("evaluate-calls", "pairs", 1000, _prepare_evaluate_calls),
    Job("numbers", "utterances of 4 figures", 2000, "vi", _prepare_numbers),
    Job("systems", "utterances of 11 systems", 2000, "vi", _prepare_systems),
    *_define_for_vi_and_th("review", "utterances of 11 systems", 500, _prepare_review),
    Job("diff", "utterances", 5000, "vi", _prepare_diff),
    Job("formatting", "utterances", 5000, "vi", _prepare_formatting),
    *_define_for_vi_and_th("alignments", "utterances", 2000, _prepare_alignments),
    *(
        Job(f"language-{lang}", "utterances", 5000, lang, _prepare_utterances)
        for lang in ("en", "de", "id")
    ),
    Job("terms", "terms and utterances", 5000, "vi", _prepare_terms),
    *(Job(f"read-{f}", "minutes", 1000, "vi", partial(_prepare_reader, f)) for f in FORMATS),
    Job("html-utterances", "utterances", 2000, "vi", _prepare_html),
    Job("html-meeting", "minutes", 18, "vi", _prepare_meeting_html),
    *_define_for_vi_and_th("line", "minutes on one line", 180, _prepare_one_line),
    Job("long-number", "digits", 10_000, "vi", _prepare_long_number),
    Job("line-of-numbers", "numbers", 5000, "vi", _prepare_line_of_numbers),
    *_define_for_vi_and_th("meeting", "minutes", 180, _prepare_meeting),
)
