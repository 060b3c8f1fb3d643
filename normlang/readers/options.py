"""The options that control how a file is read."""

from dataclasses import dataclass, replace
from typing import Literal

NO_IDS = "none"


@dataclass(frozen=True)
class ReadOptions:
    """Each field corresponds to one command-line option."""

    format: str | None = None
    """`--ref-format`, or the format of the one file that `read` is given."""
    encoding: str | None = None
    id_column: str | None = None
    """`--id-column`. The value `none` ignores ids, so that rows pair by order."""
    text_column: str | None = None
    """`--ref-column`, or the text column of the one file that `read` is given."""
    speaker_column: str | None = None
    sheet: str | None = None
    hyp_format: str | None = None
    hyp_columns: tuple[str, ...] = ()
    hyp_encoding: str | None = None
    side: Literal["ref", "hyp"] = "ref"
    """Which side is being read, so that a message names the right option."""
    channel: str | None = None
    """`--channel`: the only channel to read of a recognizer's JSON."""
    markup: str | None = None
    """`--markup`: `remove` or `keep` recurring labels, timestamps and tags. None refuses them."""

    def for_hypotheses(self) -> ReadOptions:
        """Return the options that apply to a hypothesis file."""
        return replace(
            self,
            side="hyp",
            format=self.hyp_format,
            encoding=self.hyp_encoding or self.encoding,
            text_column=None,
        )

    @property
    def format_option(self) -> str:
        return f"--{self.side}-format"

    @property
    def column_option(self) -> str:
        return f"--{self.side}-column"
