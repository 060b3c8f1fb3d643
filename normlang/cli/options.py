"""Options and helper functions that several commands share."""

import math
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import fields
from typing import TYPE_CHECKING, Any

import click

from normlang.readers import ReadOptions
from normlang.report.display import replace_control_characters

if TYPE_CHECKING:
    from rich.progress import Progress

    from normlang.parallel import Workers

TERMS_HELP = "A list of the names to check, one per line."
# A shorter run shows no progress bar.
_PROGRESS_DELAY_SECONDS = 0.7


def combine_options[F: Callable[..., Any]](*options: Callable[[F], F]) -> Callable[[F], F]:
    """Return one decorator that applies `options`, in the order that `--help` lists them."""

    def apply_options(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return apply_options


class NonNegativeNumber(click.ParamType[float]):
    """A finite, non-negative number, optionally written as a percentage."""

    name = "number"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> float:
        text = str(value).strip()
        try:
            number = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
        except ValueError:
            number = math.nan
        if not 0 <= number < math.inf:
            self.fail(f"{value!r} is not a non-negative number, such as 0.25", param, ctx)
        return number


lang = click.option(
    "--lang", required=True, metavar="CODE", help="Language code; `normlang languages` lists them."
)
policy = click.option(
    "--policy",
    default="default",
    metavar="NAME|FILE",
    help="Normalization policy: default, fixed, raw, or a TOML file.",
)
terms = click.option("--terms", metavar="FILE", help=TERMS_HELP)
any_script = click.option(
    "--any-script",
    is_flag=True,
    help="Score a reference even if it is not written in the script of --lang.",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
force = click.option(
    "--force", is_flag=True, help="Replace an output file that normlang did not write."
)
jobs = click.option(
    "--jobs", type=click.IntRange(1), metavar="N", help="Number of processes. [default: all CPUs]"
)
reference_input = combine_options(
    click.option(
        "--ref-format",
        "--format",
        "format",
        metavar="NAME",
        help="Format of REF, if detection fails.",
    ),
    click.option(
        "--ref-column",
        "--column",
        "text_column",
        metavar="NAME",
        help="Column or key that holds the text of REF.",
    ),
    click.option(
        "--id-column", metavar="NAME", help="Column of ids, or `none` to pair rows by order."
    ),
    click.option("--speaker-column", metavar="NAME", help="Column of speaker labels."),
    click.option("--sheet", metavar="NAME", help="Sheet to read from a workbook."),
    click.option(
        "--channel", metavar="NAME", help="Read only this audio channel of a recognizer's JSON."
    ),
    click.option(
        "--markup",
        type=click.Choice(["remove", "keep"]),
        help="Remove recurring speaker labels, timestamps and tags from the texts, or keep them.",
    ),
    click.option(
        "--encoding", metavar="NAME", help="Text encoding, such as windows-1258 or tis-620."
    ),
)
paired_input = combine_options(
    reference_input,
    click.option("--hyp-format", metavar="NAME", help="Format of HYP, if detection fails."),
    click.option(
        "--hyp-column",
        "hyp_columns",
        multiple=True,
        metavar="NAME",
        help="Column or key that holds a system's text. Repeatable.",
    ),
    click.option(
        "--hyp-encoding",
        metavar="NAME",
        help="Text encoding of HYP, if it differs from --encoding.",
    ),
)


def build_read_options(arguments: dict[str, Any]) -> ReadOptions:
    """Build `ReadOptions` from those of a command's `arguments` that are named as its fields."""
    names = [field.name for field in fields(ReadOptions) if field.name in arguments]
    return ReadOptions(**{name: arguments[name] for name in names})


def print_notes(notes: Iterable[str]) -> None:
    """Print each distinct note to standard error."""
    for note in dict.fromkeys(notes):
        click.echo(f"note: {replace_control_characters(note)}", err=True)


@contextmanager
def start_workers(jobs: int | None) -> Iterator[Workers]:
    """Yield `Workers` that show a progress bar on a terminal after `_PROGRESS_DELAY_SECONDS`."""
    from normlang.parallel import Workers, get_cpu_count

    start_time = time.monotonic()
    progress_bar: Progress | None = None
    with ExitStack() as stack:

        def show_progress(completed_count: int, task_count: int) -> None:
            nonlocal progress_bar
            if time.monotonic() - start_time < _PROGRESS_DELAY_SECONDS:
                return
            if progress_bar is None:
                progress_bar = stack.enter_context(_create_progress_bar())
            [task_id] = progress_bar.task_ids
            progress_bar.update(task_id, completed=completed_count, total=task_count, refresh=True)

        progress = show_progress if sys.stderr.isatty() else None
        yield Workers(jobs or get_cpu_count(), progress=progress)


def _create_progress_bar() -> Progress:
    from rich.console import Console
    from rich.progress import Progress

    # Automatic refresh would start a thread, which rules out forking the workers.
    progress_bar = Progress(console=Console(stderr=True), transient=True, auto_refresh=False)
    progress_bar.add_task("Scoring")
    return progress_bar
