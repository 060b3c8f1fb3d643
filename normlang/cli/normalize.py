"""normlang normalize"""

import os
import sys
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import click

from normlang.cli import options
from normlang.corpus import writers
from normlang.corpus.output_kinds import OutputKind
from normlang.corpus.outputs import OutputFiles
from normlang.errors import InputError
from normlang.readers import Source, read
from normlang.readers.alternations import parse_brace_alternations
from normlang.readers.detection import detect_reader
from normlang.readers.loading import load_source
from normlang.readers.names import get_suffix
from normlang.readers.values import InvalidValueError
from normlang.report.display import replace_control_characters
from normlang.text.normalizer import Normalizer

_BINARY_SUFFIXES = (".xlsx", ".xlsm", ".docx", ".gz", ".zst")


@click.command("normalize")
@click.argument("path", default="-", metavar="[FILE]")
@options.lang
@options.policy
@click.option("--explain", is_flag=True, help="Show the changes that each step makes.")
@click.option(
    "--to",
    "output_format",
    type=click.Choice(list(writers.FORMATS)),
    help="The format to write. [default: the input's, or the closest that can be written]",
)
@click.option(
    "--output",
    "output_path",
    metavar="FILE",
    help="Write to FILE instead of standard output. A workbook needs this to stay a workbook.",
)
@options.force
@options.reference_input
def normalize_transcript(
    path: str,
    lang: str,
    policy: str,
    explain: bool,
    output_format: str | None,
    output_path: str | None,
    force: bool,
    **arguments: Any,
) -> None:
    """Print FILE, or standard input, as normalized text. Ids, speakers and times are kept.

    JSON records and tables keep their own format, and only their texts change. Standard output
    is always text.
    """
    normalizer = Normalizer(lang, policy)
    source = Source(path, options.build_read_options(arguments))
    keeps_format = not (explain or output_format or os.path.isdir(path))
    reader = detect_reader(source) if keeps_format else None
    is_workbook = reader is not None and reader.name == "xlsx"
    if is_workbook and not output_path:
        options.print_notes(
            ["printing the workbook as text; pass --output new.xlsx to write a workbook"]
        )
        reader = None
    output_files = OutputFiles([path, policy], force)
    output_files.add(output_path, _define_output_kind(path, output_path, is_workbook))
    if reader and reader.rewrite:
        content = reader.rewrite(source, partial(_normalize_cells, source, normalizer))
    else:
        content = _format_text(source, normalizer, explain, output_format).encode(errors="replace")
    if output_path:
        output_files.write(output_path, content)
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.flush()


def _define_output_kind(input_path: str, output_path: str | None, is_workbook: bool) -> OutputKind:
    """Return the kind of the output. Only a workbook may have the suffix of one."""
    if is_workbook:
        suffix = ".xlsm" if get_suffix(input_path) == ".xlsm" else ".xlsx"
        return OutputKind("normalized workbook", (suffix,))
    if output_path and output_path.lower().endswith(_BINARY_SUFFIXES):
        message = "the output is uncompressed text; use a suffix such as .txt or .jsonl"
        raise InputError(message, output_path)
    return OutputKind("normalized transcript", ())


def _format_text(
    source: Source, normalizer: Normalizer, explain: bool, output_format: str | None
) -> str:
    is_directory = os.path.isdir(source.path)
    [transcript] = [read(source.path, source.options)] if is_directory else load_source(source)
    options.print_notes(transcript.notes)
    if not explain:
        normalized = transcript.with_texts(normalizer.all(transcript.texts))
        return writers.format_transcript(normalized, output_format)
    lines = (line for text in transcript.texts for line in _explain_text(normalizer, text))
    return "".join(f"{replace_control_characters(line)}\n" for line in lines)


def _normalize_cells(source: Source, normalizer: Normalizer, texts: Sequence[str]) -> list[str]:
    """Normalize `texts` as a reference's are: `{ a / b }` gives its first alternative."""
    try:
        return normalizer.all([parse_brace_alternations(text) for text in texts])
    except InvalidValueError as error:
        raise source.error(str(error)) from None


def _explain_text(normalizer: Normalizer, text: str) -> Iterator[str]:
    yield normalizer(text)
    for step, before, after, other_readings in normalizer.explain(text):
        is_visible = before.isprintable() and before.strip()
        line = f"  {step:<13}  {before.strip() if is_visible else ascii(before)} → {after or '∅'}"
        if other_readings:
            line += f"  (also: {' | '.join(reading or '∅' for reading in other_readings)})"
        yield line
