"""The tables that `normlang eval --utterances` writes. Only a workbook holds all three."""

from collections.abc import Iterator, Sequence

from normlang.report import sheets
from normlang.report.evaluation import Evaluation
from normlang.report.formatting import format_time
from normlang.report.messages import Message, Text, Translator
from normlang.report.metric_fields import (
    get_fields,
    get_label,
    is_critical_measured,
    list_measured_metrics,
)
from normlang.report.sections.critical import get_error_title
from normlang.report.sections.ranking import format_ranks
from normlang.report.study_verdict import describe_verdict
from normlang.result import Result

type Row = Sequence[object]


def build_eval_tables(evaluation: Evaluation, language: str) -> dict[str, sheets.Table]:
    """Return the tables by sheet title. Each is computed only when it is iterated."""
    translator = Translator(language)
    tables = {
        "eval.sheet.utterances": _iter_utterance_rows(evaluation.results),
        "eval.sheet.ranking": _iter_ranking_rows(evaluation, translator),
    }
    if is_critical_measured(evaluation.results[0]):
        tables["critical.heading"] = _iter_critical_rows(evaluation.ranked_results, translator)
    return {translator.translate(Message(title)): rows for title, rows in tables.items()}


def _iter_utterance_rows(results: Sequence[Result]) -> Iterator[Row]:
    """Programs read this table, so its header is the same in every report language."""
    keys = max((list(next(result.utterances())) for result in results), key=len)
    yield ["system", *keys]
    for result in results:
        for utterance in result.utterances():
            yield [result.name, *(utterance.get(key) for key in keys)]


def _convert_to_percent(rate: float | None) -> float | None:
    return None if rate is None else round(100 * rate, 2)


def _iter_ranking_rows(evaluation: Evaluation, translator: Translator) -> Iterator[Row]:
    results = evaluation.ranked_results
    metrics = list_measured_metrics(results)
    rates_by_system = [
        {field.key: field.rate for field in get_fields(result, metrics) if field.rate is not None}
        for result in results
    ]
    keys = list(dict.fromkeys(key for rates in rates_by_system for key in rates))
    headline = get_label(results[0].headline, "short")
    header: list[Text] = [
        Message("eval.sheet.rank"),
        Message("common.system"),
        Message("critical.heading"),
        *(Message("eval.sheet.percent", metric=get_label(key, "label")) for key in keys),
        Message("eval.sheet.lower_bound", metric=headline),
        Message("eval.sheet.upper_bound", metric=headline),
        Message("eval.sheet.verdict"),
    ]
    yield [translator.translate(label) for label in header]
    verdict = translator.translate(describe_verdict(evaluation.verdict).headline)
    ranks = format_ranks(evaluation.ranking)
    for rank, result, rates in zip(ranks, results, rates_by_system, strict=True):
        bounds = result.interval(result.headline) or (None, None)
        percents = [_convert_to_percent(rate) for rate in (*map(rates.get, keys), *bounds)]
        is_first = result is results[0]
        critical_count = result.critical_count if is_critical_measured(result) else None
        yield [rank, result.name, critical_count, *percents, verdict if is_first else None]


def _iter_critical_rows(results: Sequence[Result], translator: Translator) -> Iterator[Row]:
    columns = ("id", "time", "speaker", "error", "ref_words", "hyp_words", "ref", "hyp")
    header = [Message("common.system"), *(Message(f"eval.sheet.{key}") for key in columns)]
    yield [translator.translate(label) for label in header]
    for result in results:
        for index, error in enumerate(result.critical):
            texts = result.reference[error.row].text, result.hypothesis[error.row].text
            spans = result.locate_critical(index)
            words = [text[start:end] for text, (start, end) in zip(texts, spans, strict=True)]
            time = None if error.start is None else format_time(error.start)
            title = translator.translate(get_error_title(error.kind, error.change))
            yield [result.name, error.id, time, error.speaker, title, *words, error.ref, error.hyp]
