"""The `normlang` command. A subcommand's module is imported only when that subcommand runs."""

import gc
import os
from importlib import import_module

import click

from normlang.cli.exit_status import ALARM, exit_on_failure
from normlang.cli.streams import configure_standard_streams
from normlang.version import VERSION

__all__ = ["ALARM", "cli", "main"]

# Maps each subcommand to its `module:function` and to its summary in `normlang --help`.
_COMMANDS = {
    "eval": ("evaluate:evaluate", "Score and rank systems against a reference."),
    "diff": ("diff:compare_runs", "Show where a new run is better or worse than an old one."),
    "review": ("review:review_reference", "Write a workbook of likely mistakes in the reference."),
    "normalize": ("normalize:normalize_transcript", "Print a transcript as normalized text."),
    "inspect": ("inspect:inspect_file", "Show how a file is read."),
    "der": ("der:print_der", "Compute the diarization error rate."),
    "terms": ("lists:print_terms", "Draft a term list from a reference."),
    "policy": ("lists:print_policy", "Print a normalization policy as TOML."),
    "languages": ("lists:print_languages", "List the built-in and installed languages."),
    "check": ("check:check_test_set", "Check that a reference is adequate as a test set."),
    "agree": ("agree:compare_transcribers", "Measure the disagreement between two transcribers."),
    "study": ("scorecard:start_study", "Write a study.toml template."),
    "sheets": ("scorecard:prepare_sheets", "Write the sheets in which readers rate readability."),
    "scorecard": (
        "scorecard:print_scorecard",
        "Score and rank a study's systems, and save the run.",
    ),
    "history": (
        "history:print_history",
        "Show saved runs, and exit with 1 if a system has drifted.",
    ),
}


class _LazyGroup(click.Group):
    """A group of the `_COMMANDS` that handles failures before click maps them to status 1."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        target, _ = _COMMANDS[cmd_name]
        module_name, function_name = target.split(":")
        command: click.Command = getattr(import_module(f"{__name__}.{module_name}"), function_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand:
            # click takes its suggestions from `self.commands`, which is empty here.
            raise click.NoSuchCommand(args[0], possibilities=_COMMANDS, ctx=ctx) from None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, summary) in _COMMANDS.items()])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with exit_on_failure():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        with exit_on_failure():
            super().invoke(ctx)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="normlang")
def cli() -> None:
    """Score speech recognition: what was misheard, never how it was written.

    Exit status: 0 for success, 1 for an alarm, 2 for bad input or usage or a failed write, 3 for
    any other failure.
    """


def main() -> None:
    """Configure this process, and run the command line."""
    # Scoring allocates millions of small objects and few reference cycles.
    gc.disable()
    # numpy would start BLAS threads, which normlang never uses and which rule out forking.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    configure_standard_streams()
    try:
        with exit_on_failure():
            cli(prog_name="normlang")
    finally:
        gc.freeze()  # Skips the full collection at interpreter shutdown.
