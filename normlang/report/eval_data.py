"""The JSON object of `normlang eval --json`."""

from itertools import combinations

from normlang.report.evaluation import DetailOptions, Evaluation
from normlang.report.review_data import serialize_order_change, serialize_review
from normlang.report.sections.alignments import iter_first_errors
from normlang.result import Result
from normlang.result.export import JsonObject, serialize_groups, serialize_value


def build_eval_data(evaluation: Evaluation, options: DetailOptions) -> JsonObject:
    first = evaluation.results[0]
    systems = [
        {
            **result.to_dict(),
            "rank": evaluation.ranking.ranks[index],
            **_build_detail(result, options),
            **_build_extra_runs(evaluation, index),
        }
        for index, result in enumerate(evaluation.results)
    ]
    return {
        "signature": first.signature,
        "lang": first.settings.lang,
        "utterances": len(first.reference),
        "systems": systems,
        "ranking": _build_ranking(evaluation),
        **serialize_review(evaluation.results, evaluation.suspects),
        "unused_terms": first.unused_terms,
        "unmeasured": first.unmeasured,
    }


def _build_ranking(evaluation: Evaluation) -> JsonObject:
    ranking, names = evaluation.ranking, [result.name for result in evaluation.results]
    differences = [
        {
            "systems": [names[i], names[j]],
            "value": ranking.differences[i, j].value,
            "interval": ranking.differences[i, j].interval,
            "tied": not ranking.separated(i, j),
        }
        for i, j in combinations(range(len(names)), 2)
    ]
    return {
        "metric": ranking.metric,
        "verdict": ranking.verdict.outcome,
        "leader": ranking.verdict.leader,
        "order": [names[index] for index in ranking.order],
        "too_few": ranking.too_few,
        "differences": differences,
        "order_change": serialize_order_change(evaluation.verdict),
    }


def _build_detail(result: Result, options: DetailOptions) -> JsonObject:
    detail: JsonObject = {}
    if options.group_columns:
        detail["by"] = {
            column: serialize_groups(result, column) for column in options.group_columns
        }
    if options.error_count:
        detail["errors"] = [
            {"id": result.id(row), "alignment": [column._asdict() for column in alignment]}
            for row, alignment in iter_first_errors(result, options.error_count)
        ]
    if options.confusion_count:
        detail["confusions"] = [
            {"ref": ref, "hyp": hyp, "count": count}
            for (ref, hyp), count in result.confusions.most_common(options.confusion_count)
        ]
        detail["slips"] = [
            {**slip._asdict(), "count": count} for slip, count in result.slips.most_common()
        ]
    return detail


def _build_extra_runs(evaluation: Evaluation, system_index: int) -> JsonObject:
    runs: JsonObject = {}
    if evaluation.step_results:
        runs["steps"] = {
            step: {key: serialize_value(results[system_index].get(key)) for key in ("wer", "cer")}
            for step, results in evaluation.step_results.items()
        }
    if evaluation.meeteval_rates:
        rates = evaluation.meeteval_rates[evaluation.results[system_index].name]
        runs["meeteval"] = serialize_value(rates)
    return runs
