"""The content of a page, checked without a browser."""

import html
import re
from dataclasses import replace

import pytest

import normlang
from normlang import Segment
from normlang.report import results_page
from normlang.report.document import Document, TextPosition, collect_text_positions
from normlang.report.eval_data import build_eval_data
from normlang.report.eval_text import build_eval_document
from normlang.report.evaluation import DetailOptions, Evaluation
from normlang.report.html import eval_page
from normlang.report.messages import REPORT_LANGUAGES
from normlang.report.sections import (
    confusions,
    critical,
    leaderboard,
    metrics,
    speakers,
    spellings,
    timeline,
    transcript,
)
from normlang.report.terminal_renderer import render_terminal
from normlang.result.preloading import preload_alignments

REF = "chúng ta không nên ký hợp đồng này"
WITHOUT_NEGATION = "chúng ta nên ký hợp đồng này"
WITH_WORD_ERRORS = "chúng tôi không nên ghi hộp đồng này"


def evaluate_systems(**systems):
    row_count = len(next(iter(systems.values())))
    return Evaluation(normlang.compare([REF] * row_count, systems, "vi"))


def get_headline(page):
    return html.unescape(re.search("<h1>(.*)</h1>", page)[1])


def render_summary(evaluation, language="en"):
    return render_terminal(build_eval_document(evaluation, DetailOptions()), language, width=500)


def get_passages(results, link_targets=()):
    return transcript.build_transcript_section(results, link_targets).blocks[-1].passages


@pytest.mark.parametrize(
    ("a", "b", "outcome", "expected_badges"),
    [
        ([WITH_WORD_ERRORS] * 30, [REF] * 30, "leads", [("b", "1"), ("a", "2")]),
        (
            [WITH_WORD_ERRORS, *[REF] * 29],
            [REF, WITH_WORD_ERRORS, WITH_WORD_ERRORS, *[REF] * 27],
            "tied",
            [("a", "1="), ("b", "1=")],
        ),
        ([REF] * 3, [WITH_WORD_ERRORS] * 3, "too_few", [("a", ""), ("b", "")]),
    ],
)
def test_all_outputs_have_the_same_verdict(a, b, outcome, expected_badges):
    evaluation = evaluate_systems(a=a, b=b)
    board, _ = leaderboard.build_leaderboard(evaluation.ranked_results, evaluation.ranking)
    assert [(row.system, row.badge) for row in board.rows] == expected_badges
    assert build_eval_data(evaluation, DetailOptions())["ranking"]["verdict"] == outcome
    assert get_headline(eval_page(evaluation.results)) in render_summary(evaluation).splitlines()


@pytest.mark.parametrize("language", REPORT_LANGUAGES)
def test_terminal_and_page_agree_on_a_meeting(meeting_results, language):
    page = eval_page(meeting_results, language=language)
    assert get_headline(page) in render_summary(Evaluation(meeting_results), language).splitlines()
    assert 'class="headline"' not in page


def test_leader_with_more_critical_errors_gets_a_warning():
    evaluation = evaluate_systems(a=[WITHOUT_NEGATION] * 30, b=[WITH_WORD_ERRORS] * 30)
    for report in (eval_page(evaluation.results), render_summary(evaluation)):
        assert "a has more critical errors (30) than b (0)." in report


def test_empty_reference_has_no_rate():
    page = eval_page(normlang.compare([""], {"a": ["xin chào"], "b": [""]}, "vi"))
    assert get_headline(page) == "The reference has no words, so there is no error rate."
    assert "possibly invented: text where nothing was said" in page
    assert "0.00%" not in page


def test_system_without_errors_has_no_quotations():
    page = eval_page([normlang.evaluate("Xin chào.", "xin chào", "vi")])
    assert "None was found." in page
    assert "Names were not measured" in page
    assert 'class="quote"' not in page


def test_signature_is_only_in_the_method_section(meeting_results):
    before_method, method = eval_page(meeting_results).split('<section id="method">')
    assert meeting_results[0].signature in method
    assert meeting_results[0].signature not in before_method


def test_passage_shows_all_systems_and_merges_equal_hypotheses():
    evaluation = evaluate_systems(a=[REF], b=[WITHOUT_NEGATION], c=[REF])
    [passage] = get_passages(evaluation.results)
    assert passage.reference == REF
    assert [(line.systems, line.tags) for line in passage.lines] == [
        (["a", "c"], set()),
        (["b"], {"error", "deletion", "critical", "critical-negation"}),
    ]


def test_long_row_is_split_at_the_same_words_for_all_systems():
    ref = " ".join([f"{REF}, tăng hai mươi lăm phần trăm."] * 50)
    systems = {
        "a": " ".join([f"{WITH_WORD_ERRORS} tăng 25%"] * 50),
        "b": " ".join([f"{WITHOUT_NEGATION} nhé tăng hai lăm phần trăm"] * 50),
    }
    passages = get_passages(normlang.compare(ref, systems, "vi"))
    assert len(passages) > 5
    assert "".join(passage.reference for passage in passages) == ref
    for index, hyp in enumerate(systems.values()):
        spans = [span for passage in passages for span in passage.lines[index].spans]
        assert "".join(span.hyp for span in spans) == hyp
    for passage in passages:
        counts = ["".join(s.hyp for s in line.spans).count("tăng") for line in passage.lines]
        assert counts == [passage.reference.count("tăng")] * 2


def test_long_row_keeps_its_linked_and_critical_passages(monkeypatch):
    monkeypatch.setattr(transcript, "MAX_PASSAGES", 2)
    ref, hyp = " ".join([REF] * 60), " ".join([*[WITH_WORD_ERRORS] * 59, WITHOUT_NEGATION])
    link_target = TextPosition(0, len(ref) // 2)
    linked, last = get_passages([normlang.evaluate(ref, hyp, "vi")], [link_target])
    assert linked.link_targets == [link_target]
    assert "critical" in last.lines[0].tags


def test_large_corpus_keeps_critical_rows_and_reports_omissions(monkeypatch):
    monkeypatch.setattr(transcript, "MAX_PASSAGES", 50)
    monkeypatch.setattr(critical, "MAX_PAGE_QUOTATIONS", 10)
    monkeypatch.setattr(confusions, "MAX_PAGE_WORDS", 1000)
    hyps = [WITH_WORD_ERRORS] * 2980 + [WITHOUT_NEGATION] * 20
    page = eval_page([normlang.evaluate([REF] * 3000, hyps, "vi")])
    assert page.count('<div class="reference">') == 50
    assert page.count("<del>không</del>") == 20
    assert "2,950 of 3,000 rows" in page
    assert "Not shown: 10 more." in page
    assert "one row in 3." in page


def test_every_link_has_a_target_despite_the_size_limits(monkeypatch, meeting_results):
    monkeypatch.setattr(transcript, "MAX_PASSAGES", 1)
    monkeypatch.setattr(transcript, "MAX_WORDS", 1)
    page = eval_page(meeting_results)
    element_ids = re.findall(' id="([^"]+)"', page)
    assert len(element_ids) == len(set(element_ids))
    assert set(re.findall('href="#([^"]+)"', page)) - set(element_ids) == {"top"}
    assert page.count('<span class="location"><a href') == page.count('class="quote"') > 0


def test_breakdown_keeps_the_largest_groups():
    accents = ["bắc", "bắc", "nam", "nam", "trung"]
    refs = [Segment(REF, id=str(n), fields={"accent": a}) for n, a in enumerate(accents)]
    hyps = [Segment(REF if n else WITHOUT_NEGATION, id=str(n)) for n in range(5)]
    section = metrics.build_breakdown_section(
        [normlang.evaluate(refs, hyps, "vi")], "accent", "short", max_group_count=2
    )
    _, _, *rows, note = render_terminal(Document([section])).splitlines()
    assert [row.split()[:4] for row in rows] == [
        ["bắc", "hypothesis", "16", "6.25%"],
        ["nam", "hypothesis", "16", "0.00%"],
    ]
    assert note == "Not shown: 1 smaller group."


def test_unknown_breakdown_column_is_an_input_error():
    with pytest.raises(normlang.InputError, match="accent"):
        results_page.build_detail_sections([normlang.evaluate(REF, REF, "vi")], ["accent"])


def test_timeline_positions_turns_and_errors():
    def create_turns(*texts):
        return [
            Segment(text, session="s", speaker=speaker, start=start, end=start + 10)
            for text, speaker, start in zip(texts, "AB", (0, 10), strict=True)
        ]

    ref, hyp = create_turns("xin chào", REF), create_turns("xin chào", WITHOUT_NEGATION)
    [chart] = timeline.build_timelines([normlang.evaluate(ref, hyp, "vi")])
    assert [lane.intervals for lane in chart.speaker_lanes] == [[(0, 10)], [(10, 20)]]
    assert chart.system_lanes[0].marker_times == [15]


@pytest.mark.parametrize(("offset", "expected"), [(30.0, "30.0 s late"), (-8.25, "8.2 s early")])
def test_clock_offset_is_noted(meeting_results, offset, expected):
    evaluation = Evaluation([replace(meeting_results[0], clock_offsets={"meeting": offset})])
    for report in (eval_page(evaluation.results), render_summary(evaluation)):
        assert f"vendor-a: the timestamps of a recording are {expected}." in report


def test_accepted_spellings_are_listed_with_their_systems():
    results = evaluate_systems(a=[REF], b=[REF]).results
    results[1].accepted_spellings["microsoft", "mai cờ rô xốp"] = 2
    section = spellings.build_spelling_section(results)
    assert render_terminal(Document([section])).endswith("microsoft  mai cờ rô xốp      2  b")


def test_language_limits_are_stated_in_every_output():
    evaluation = Evaluation([normlang.evaluate("zwei Äpfel", "2 Äpfel", "de")])
    assert build_eval_data(evaluation, DetailOptions())["unmeasured"]
    for report in (eval_page(evaluation.results), render_summary(evaluation)):
        assert "Not measured in German: " in report


@pytest.mark.parametrize("language", ["vi", "th"])
def test_preloading_does_not_change_alignments(root, language):
    directory = root / "corpora" / "sample" / f"utterances-{language}"
    systems = {path.stem: path for path in sorted(directory.glob("vendor-*"))}
    results = normlang.compare(directory / "ref.txt", systems, language)
    preloaded_results = preload_alignments(preload_alignments(results, [3, 7]), range(0, 20, 2))
    rows = range(len(results[0].reference))
    for result, preloaded in zip(results, preloaded_results, strict=True):
        assert list(preloaded.iter_alignments(rows)) == [result.alignment(row) for row in rows]
        assert preloaded.confusions == result.confusions


@pytest.mark.parametrize("has_times", [True, False])
def test_misattributed_turn_links_to_its_reference_turn(has_times):
    texts = ["xin chào mọi người ở đây", REF, "hôm nay trời rất đẹp nhé", "tôi sẽ gửi"]
    ref = [Segment(text, session="s", speaker="AB"[row % 2]) for row, text in enumerate(texts)]
    if has_times:
        ref = [turn._replace(start=10 * row, end=10 * row + 5) for row, turn in enumerate(ref)]
    hyp = [*ref[:3], ref[3]._replace(speaker="A")]
    section = speakers.build_misattribution_section(normlang.evaluate(ref, hyp, "vi"), 5)
    assert collect_text_positions([section]) == {TextPosition(3)}
