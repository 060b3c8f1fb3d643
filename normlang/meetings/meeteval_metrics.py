"""ORC-WER, MIMO-WER and DI-cpWER, from the optional meeteval package.

Their exact variants grow exponentially with the number of speakers. Each variant's cost is
estimated from the size of its tables, and the best affordable one is run. No time is measured, so
the same input gets the same variant on any machine.
"""

import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from decimal import Decimal
from functools import partial
from typing import Any

from normlang.errors import InputError, check_collar
from normlang.meetings.meeteval_costs import (
    Cost,
    Rows,
    count_words,
    estimate_constrained_cost,
    estimate_exact_cost,
    estimate_greedy_cost,
    is_affordable,
)
from normlang.metrics.counts import ErrorCounts
from normlang.model import Segment


def compute_meeteval_rates(
    ref: Mapping[str | None, Sequence[Segment]],
    hyp: Mapping[str | None, Sequence[Segment]],
    collar: float,
) -> dict[str, ErrorCounts]:
    """Score normalized text. Each key is meeteval's name for the variant that ran, on all sessions.

    ORC-WER is `orcwer`, `tcorcwer` or `greedy_orcwer`; MIMO-WER is `mimower` or `tcmimower`; and
    DI-cpWER is `greedy_dicpwer`. A metric with no variant that fits is left out.
    """
    check_collar(collar)
    try:
        from meeteval import wer
        from meeteval.io import SegLST
    except ImportError as error:
        raise InputError(
            "ORC-WER, MIMO-WER and DI-cpWER need meeteval; in a clone of normlang, run "
            'pip install ".[meeteval]", which needs a C++ compiler'
        ) from error

    sessions = [
        (_build_rows(turns), _build_rows(hyp.get(session, ()))) for session, turns in ref.items()
    ]
    paired = [(ref_rows, hyp_rows) for ref_rows, hyp_rows in sessions if ref_rows and hyp_rows]
    length = sum(count_words(ref_rows) for ref_rows, _ in sessions)
    unpaired_errors = sum(
        count_words(ref_rows + hyp_rows)
        for ref_rows, hyp_rows in sessions
        if not (ref_rows and hyp_rows)
    )
    seconds = Decimal(str(collar))

    tcorc = partial(wer.wer.time_constrained_orc_wer, collar=seconds)
    tcmimo = partial(wer.wer.time_constrained_mimo_word_error_rate, collar=seconds)
    metrics: list[list[tuple[str, Callable[..., Any], Callable[[Rows, Rows], Cost]]]] = [
        [
            ("orcwer", wer.wer.orc_word_error_rate, partial(estimate_exact_cost, mimo=False)),
            ("tcorcwer", tcorc, partial(estimate_constrained_cost, collar=seconds, mimo=False)),
            ("greedy_orcwer", wer.wer.greedy_orc_word_error_rate, estimate_greedy_cost),
        ],
        [
            ("mimower", wer.wer.mimo_word_error_rate, partial(estimate_exact_cost, mimo=True)),
            ("tcmimower", tcmimo, partial(estimate_constrained_cost, collar=seconds, mimo=True)),
        ],
        [
            (
                "greedy_dicpwer",
                wer.wer.greedy_di_cp_word_error_rate,
                lambda r, h: estimate_greedy_cost(h, r),
            )
        ],
    ]
    rates = {}
    with _suppress_logging():
        for variants in metrics:
            for name, score, estimate in variants:
                if is_affordable([estimate(*sides) for sides in paired], length):
                    errors = sum(
                        score(SegLST(ref_rows), SegLST(hyp_rows)).errors
                        for ref_rows, hyp_rows in paired
                    )
                    rates[name] = ErrorCounts(int(errors) + unpaired_errors, length)
                    break
    return rates


def _build_rows(segments: Sequence[Segment]) -> Rows:
    turns = [segment for segment in segments if segment.text.strip()]
    rows: Rows = [{"speaker": turn.speaker or "", "words": turn.text} for turn in turns]
    if all(turn.start is not None and turn.end is not None for turn in turns):
        for row, turn in zip(rows, turns, strict=True):
            row.update(start_time=Decimal(str(turn.start)), end_time=Decimal(str(turn.end)))
        rows.sort(key=lambda row: row["start_time"])
    return rows


@contextmanager
def _suppress_logging() -> Iterator[None]:
    """meeteval logs advice, and would set up the root logger if that had no handler."""
    root, handler = logging.getLogger(), logging.NullHandler()
    disabled = root.manager.disable
    root.addHandler(handler)
    logging.disable(max(disabled, logging.WARNING))
    try:
        yield
    finally:
        logging.disable(disabled)
        root.removeHandler(handler)
