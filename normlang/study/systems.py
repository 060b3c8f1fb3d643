"""One system of a scorecard, before and after its dimensions are measured."""

from dataclasses import dataclass, field

from normlang.result import Result
from normlang.study.conditions import Conditions
from normlang.study.dimensions import Marks, Scores, Weighting, measure_dimensions
from normlang.study.readability import IncompleteSheet

AUDIO_CHECK_WER = 0.12
"""Above this WER, the audio may be at fault rather than the system."""


@dataclass(frozen=True)
class SystemRun:
    """Everything that is known about one run of a system."""

    result: Result
    conditions: Conditions = field(default_factory=Conditions)
    marks: Marks | None = None
    real_time_factor: float | None = None
    """The processing time divided by the duration of the audio."""
    incomplete_sheets: tuple[IncompleteSheet, ...] = ()

    @property
    def name(self) -> str:
        return self.result.name

    @property
    def has_high_wer(self) -> bool:
        return (self.result.wer.rate or 0) > AUDIO_CHECK_WER

    @property
    def needs_audio_check(self) -> bool:
        """True if the WER is high even without the hallucinations, which are the system's fault."""
        return (self.result.wer.rate or 0) - self.hallucination_wer > AUDIO_CHECK_WER

    @property
    def hallucination_wer(self) -> float:
        """The part of the WER that comes from rows flagged as hallucinations."""
        errors = self.result.ratio("wer")[0]
        flagged_rows = {row for row, _ in self.result.hallucinations}
        return sum(errors[row] for row in flagged_rows) / (self.result.wer.length or 1)


@dataclass(frozen=True)
class SystemScore(SystemRun, Scores):
    """A run with its dimensions and its total."""


def score_system(run: SystemRun, weighting: Weighting) -> SystemScore:
    dimensions = measure_dimensions(run.result, run.marks, weighting)
    return SystemScore(**vars(run), dimensions=dimensions)
