from normlang.model import Segment
from normlang.study.clip import measure_overlap


def test_check_counts_the_content_of_the_meeting(run_command, study_directory):
    requirements = run_command(
        "check", "--lang", "vi", "ref.seglst.json", "--terms", "terms.txt", "--json"
    )
    assert {
        key: (round(requirement["found"]), requirement["met"])
        for key, requirement in requirements["needs"].items()
    } == {
        "seconds": (133, False),
        "speakers": (4, True),
        "overlap_seconds": (9, False),
        "terms": (23, False),
        "figures": (20, True),
        "negations": (7, True),
    }


def test_check_distinguishes_unknown_from_zero(run_command, tmp_path):
    (tmp_path / "ref.txt").write_text("Không tăng 25%.\n", "utf-8")
    requirements = run_command("check", "--lang", "vi", tmp_path / "ref.txt", "--json")["needs"]
    assert [requirement["found"] for requirement in requirements.values()] == [
        None,
        None,
        None,
        None,
        1,
        1,
    ]
    text = run_command("check", "--lang", "vi", tmp_path / "ref.txt")
    assert text.count("unknown") == 4
    assert "non-native accent" in text


def test_overlap_is_between_speakers_and_counts_once():
    spans = [("a", 0, 10), ("a", 1, 3), ("b", 6, 12), ("c", 8, 11), ("b", 12, 14)]
    assert measure_overlap([Segment("", speaker=s, start=a, end=b) for s, a, b in spans]) == 5


def list_disagreements(run_command, other):
    disagreements = run_command("agree", "--lang", "vi", "ref.seglst.json", other, "--json")[
        "places"
    ]
    return [(item["kind"], item["first"], item["second"]) for item in disagreements]


def test_agree_lists_words_and_speakers_but_not_spellings(run_command, study_directory):
    assert list_disagreements(run_command, "vendor-a.seglst.json") == []
    words = list_disagreements(run_command, "vendor-b.vtt")
    assert len(words) == 7
    assert words[:2] == [("figure", "ba", "hai"), ("negation", "không", "")]
    speakers = list_disagreements(run_command, "vendor-c.seglst.json")
    assert (len(speakers), speakers[0]) == (5, ("speaker", "Lan", "Hoà"))
    text = run_command("agree", "--lang", "vi", "ref.seglst.json", "vendor-b.vtt")
    assert "8 of 440" in text
    assert "7 places to reconcile" in text


def test_another_script_needs_its_option(run_command, study_directory):
    for command in (("check", "ref.seglst.json"), ("agree", "ref.seglst.json", "vendor-b.vtt")):
        assert "--any-script" in run_command(*command, "--lang", "th", status=2)
        run_command(*command, "--lang", "th", "--any-script")
