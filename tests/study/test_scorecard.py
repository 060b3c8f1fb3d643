"""Dimensions, totals and verdicts of the scorecard."""

import json
from pathlib import Path

import pytest

import normlang
from normlang.model import Segment
from normlang.report.messages import Translator
from normlang.report.study_scorecard import list_notes
from normlang.report.study_verdict import describe_verdict
from normlang.statistics.intervals import Difference
from normlang.statistics.verdict import Contestant, Lead, Verdict
from normlang.study.dimensions import Marks, Weighting
from normlang.study.scorecard import build_scorecard, score_results
from normlang.study.systems import SystemRun

translate = Translator().translate


def make_turns(*speakers_and_texts):
    return [
        Segment(text, session="m", speaker=speaker, start=20.0 * row, end=20.0 * row + 4)
        for row, (speaker, text) in enumerate(speakers_and_texts)
    ]


# 20 words, with 2 names, 2 negations and 2 figures.
REFERENCE = make_turns(
    ("Lan", "Tuấn không ký hợp đồng"),
    ("Minh", "giá tăng mười phần trăm"),
    ("Lan", "Vexora chưa trả ba triệu"),
    ("Minh", "để em hỏi"),
    ("Minh", "cảm ơn"),
)
# A dropped negation, a wrong figure, and the last 2 words assigned to the wrong speaker.
HYPOTHESIS = make_turns(
    ("1", "Tuấn ký hợp đồng"),
    ("2", "giá tăng mười phần trăm"),
    ("1", "Vexora chưa trả bảy triệu"),
    ("2", "để em hỏi"),
    ("1", "cảm ơn"),
)
MARKS = Marks(counts=[4, 2], minutes=[2, 2], reader_count=2)


def score_meeting(**hypotheses):
    return normlang.compare(REFERENCE, hypotheses, "vi", terms=["Tuấn", "Vexora"])


def score_lists(*wrong_rows):
    """Return the results on 40 utterances of systems with one error in each of `wrong_rows`."""
    systems = {
        f"s{index}": ["em đi chợ" if row in rows else "em đi học" for row in range(40)]
        for index, rows in enumerate(wrong_rows)
    }
    return normlang.compare(["em đi học"] * 40, systems, "vi")


def test_scores_match_a_worked_example():
    [result] = score_meeting(x=HYPOTHESIS)
    [system] = build_scorecard([SystemRun(result, marks=MARKS)], Weighting()).systems
    assert [(dimension.errors, dimension.length) for dimension in system.dimensions] == [
        (1, 4),
        (3, 20),  # 1 missed word, and 2 with the wrong speaker.
        (1, 2),
        (6, 4),  # 1.5 marks a minute, of the 5 that score 0.
        (2, 20),
    ]
    assert [d.score for d in system.dimensions] == pytest.approx([75, 85, 50, 70, 90])
    assert system.total == pytest.approx(22.5 + 21.25 + 10 + 10.5 + 9)
    assert not system.is_provisional


def test_total_is_rescaled_without_readers():
    [system] = score_results(score_meeting(x=HYPOTHESIS)).systems
    assert system.total == pytest.approx((22.5 + 21.25 + 10 + 9) / 0.85)
    assert system.is_provisional


@pytest.mark.parametrize(("worst_marks", "expected"), [(3, (75 + 3 * 50) / 4), (1, 75 / 4)])
def test_weights_and_worst_marks_are_settings(worst_marks, expected):
    weights = {"terms": 1, "attribution": 0, "figures": 0, "readability": 3, "wer": 0}
    run = SystemRun(score_meeting(x=HYPOTHESIS)[0], marks=MARKS)
    assert build_scorecard([run], Weighting(weights, worst_marks)).systems[0].total == expected


def test_a_rival_without_sheets_changes_no_total_and_is_ranked_separately():
    x, y, z = score_meeting(x=HYPOTHESIS, y=REFERENCE, z=REFERENCE)
    runs = [SystemRun(x, marks=MARKS), SystemRun(y, marks=MARKS)]
    without_rival = build_scorecard(runs, Weighting())
    card = build_scorecard([SystemRun(z), *runs], Weighting())
    assert [s.total for s in card.systems[1:]] == [s.total for s in without_rival.systems]
    assert card.verdict == without_rival.verdict
    assert card.groups[1].unshared_dimensions == ("readability",)


def test_without_a_term_list_the_total_is_provisional(run_command, write_study):
    weights = "[weights]\nterms = 1\nattribution = 1\nfigures = 1\nreadability = 0\nwer = 1"
    for settings, expected in ((weights, True), (f'terms = "terms.txt"\n{weights}', False)):
        write_study({"a": "vendor-b.vtt"}, settings=settings)
        assert run_command("scorecard", "--json")["systems"][0]["provisional"] == expected
        assert ("Key terms (negations only)" in run_command("scorecard")) == expected


def test_a_short_test_names_the_highest_total_but_no_leader():
    verdict = score_results(score_meeting(x=HYPOTHESIS, y=REFERENCE)).verdict
    assert (verdict.outcome, verdict.leader, verdict.best.name) == ("too_few", None, "y")


@pytest.mark.parametrize(
    ("wrong_rows", "expected_leader"),
    [
        ((range(10), range(20, 31)), None),
        ((range(10), range(12)), None),
        ((range(2), range(10, 35)), "s0"),
        ((range(15), range(10)), None),
        ((range(16), range(10)), "s1"),
    ],
)
def test_totals_and_rates_are_decided_by_one_test(wrong_rows, expected_leader):
    results = score_lists(*wrong_rows)
    on_total, on_rate = score_results(results).verdict, normlang.ranking(results).verdict
    assert on_total.leader == on_rate.leader == expected_leader
    expected_interval = [100 * bound for bound in on_rate.leads[0].margin.interval]
    assert on_total.leads[0].margin.interval == pytest.approx(expected_interval, abs=0.5)


@pytest.mark.parametrize(("counts", "leader"), [([1, 4] * 6, None), ([6, 7] * 6, "s0")])
def test_readability_marks_are_tested_by_minute(counts, leader):
    first, second = score_lists((), ())
    runs = [
        SystemRun(first, marks=Marks([3, 1] * 6, [2] * 12, 2)),
        SystemRun(second, marks=Marks(counts, [2] * 12, 2)),
    ]
    assert build_scorecard(runs, Weighting()).verdict.leader == leader


def test_a_leader_with_more_critical_errors_gets_a_warning():
    references = ["em không đi học"] * 40
    systems = {"x": ["em đi học", *references[1:]], "y": ["anh không đi làm"] * 40}
    verdict = score_results(normlang.compare(references, systems, "vi")).verdict
    assert verdict.leader == "x"
    [warning] = describe_verdict(verdict).warnings
    assert "x has more critical errors (1) than y (0)" in translate(warning)


def test_a_significant_interval_is_never_printed_as_starting_at_zero():
    lead = Lead(Contestant("b", 0), Difference(0.002, (0.00003, 0.004)))
    [reason] = describe_verdict(Verdict("wer", Contestant("a", 0), 0.1, (lead,))).reasons
    assert "95% interval 0.003 to 0.400" in translate(reason)


@pytest.mark.parametrize(
    ("first_rows", "expected"),
    [
        (["anh về nhà ngay"] * 10, "None of it comes from flagged hallucinations. Above 12%"),
        (["em đi học sớm" + " cảm ơn" * 16], "20.0 points come from likely hallucinations. The"),
    ],
)
def test_the_audio_note_states_the_part_from_hallucinations(first_rows, expected):
    references = ["em đi học sớm"] * 40
    result = normlang.evaluate(references, first_rows + references[len(first_rows) :], "vi")
    [note] = list_notes(score_results([result]))
    assert expected in translate(note)


def test_an_empty_reference_has_no_total():
    card = score_results([normlang.evaluate([""], ["a"], "vi")])
    assert (card.systems[0].total, card.verdict.best) == (None, None)


@pytest.mark.parametrize("lang", ["vi", "th"])
def test_the_bundled_meetings_are_too_short_for_a_leader(run_command, tmp_path, lang):
    run_command("study", "--lang", lang, "--sample", "--into", tmp_path)
    verdict = run_command("scorecard", tmp_path, "--json", "--html", tmp_path / "r.html")["verdict"]
    assert (verdict["outcome"], verdict["highest"]) == ("tied", "vendor-a")
    assert verdict["headline"] in (tmp_path / "r.html").read_text("utf-8")
    text = " ".join(run_command("scorecard", tmp_path).split())
    assert verdict["headline"] in text
    assert (text.count("dropped negation"), text.count("inserted negation")) == (2, 1)


@pytest.fixture
def score_transcripts(run_command, write_study):
    """Return the JSON of each system by name, for transcripts of the sample meeting."""

    def score(**transcripts):
        write_study(transcripts)
        card = run_command("scorecard", "--json", "--no-save")
        assert len(card["groups"]) == 1
        return {system["name"]: system for system in card["systems"]}

    return score


@pytest.mark.parametrize("rival", ["empty.json", "empty.txt", "no-speakers.json"])
def test_a_failed_rival_changes_no_total(score_transcripts, study_directory, rival):
    (study_directory / "empty.json").write_text("[]")
    (study_directory / "empty.txt").write_text("")
    transcripts = {"good": "few-errors.json", "merged": "one-speaker.json"}
    before = score_transcripts(**transcripts)
    after = score_transcripts(**transcripts, rival=rival)
    assert [after[name]["total"] for name in before] == [before[name]["total"] for name in before]
    assert after["good"]["total"] > max(after["merged"]["total"], after["rival"]["total"])


def test_a_transcript_without_speakers_is_scored_as_one_speaker(score_transcripts):
    turns = json.loads(Path("one-speaker.json").read_text("utf-8"))
    Path("plain.txt").write_text(" ".join(turn["words"] for turn in turns), "utf-8")
    systems = score_transcripts(labelled="one-speaker.json", unlabelled="plain.txt")
    labelled, unlabelled = (system["dimensions"]["attribution"] for system in systems.values())
    assert unlabelled["score"] == labelled["score"] < 50


def test_missed_words_are_not_attributed(score_transcripts):
    assert score_transcripts(a="nearly-empty.json")["a"]["dimensions"]["attribution"]["score"] < 3


def test_invented_figures_cost_points(score_transcripts):
    systems = score_transcripts(figures="invented-figures.json", words="invented-words.json")
    assert systems["figures"]["dimensions"]["figures"]["score"] < 100
    assert systems["figures"]["total"] < systems["words"]["total"]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("keyword_biasing = false", "keyword_biasing = true", "keyword biasing on against off"),
        ("diarization = true", "", "diarization not recorded against on"),
        ('"none"', '"30 s"', "chunking 30 s against none"),
        ("date =", 'audio = "terms.txt"\ndate =', "audio "),
    ],
)
def test_other_conditions_are_ranked_separately(run_command, replace_text, old, new, expected):
    replace_text(old, new)
    groups = run_command("scorecard", "--json")["groups"]
    assert [group["systems"] for group in groups] == [["vendor-c", "vendor-b"], ["vendor-a"]]
    assert expected in groups[1]["why_apart"]
    assert groups[1]["verdict"]["leader"] is None
    assert "does not cover vendor-a" in groups[0]["verdict"]["warnings"][0]
    assert groups[1]["verdict"]["warnings"] == []
