import hashlib
import wave

import pytest


@pytest.mark.parametrize(
    ("old", "new", "remedy"),
    [
        ("reference =", "referense =", "did you mean 'reference'"),
        ('model = "b-1.0"', 'modle = "b"', "did you mean 'model'"),
        ('model = "b-1.0"', "model = 1.10", "in quotes"),
        ('model = "b-1.0"', "model = “b”", "straight quotes"),
        ('model = "b-1.0"', 'terms = "terms.txt"', "move it above"),
        ('"vendor-c.seglst.json"', '"c.json"', "from this file's directory"),
        ('"vendor-c.seglst.json"', r'"C:\Users\c.json"', "with /"),
        ('"vendor-b"', '"Vendor-A"', "rename one"),
        ("2025-01-15", "15/01/2025", "2025-03-31"),
        ("2025-01-15", '"03/04/2025"', "could be 2025-03-04 or 2025-04-03"),
        ("2025-01-15", "2568-01-15", "Buddhist"),
        ("diarization = true", "diarization = True", "lower case"),
        ("diarization = true", 'diarization = "maybe"', "true or false"),
        ("= 12", '= "1,200"', "write seconds"),
        ("= 12", "= -1", "write seconds"),
        ("wer = 10", "wer = nan", "from 0 up"),
        ("wer = 10", "wer = 10%", "plain number"),
        ("[weights]\nterms = 30", "[weights]", "no weight for terms"),
        ('"vi"', '"xx"', "vi"),
        ("format = 1", "format = 2", "upgrade"),
        ("audio_seconds = 135", 'audio_sha256 = "abc"', "64 characters"),
    ],
)
def test_an_invalid_value_is_reported_with_its_line_and_a_remedy(
    run_command, replace_text, study_directory, old, new, remedy
):
    line = replace_text(old, new)
    message = run_command("scorecard", status=2)
    assert f"study.toml:{line}: " in message
    assert remedy in message
    assert not (study_directory / "history.sqlite").exists()


@pytest.mark.parametrize("date", ['"15/01/2025"', '"2025/1/15"', "2025-01-15T09:30:00"])
def test_unambiguous_date_formats_are_accepted(run_command, replace_text, date):
    replace_text("2025-01-15", date)
    assert run_command("scorecard", "--json")["systems"][0]["conditions"]["date"] == "2025-01-15"


def test_audio_gives_its_digest_and_the_real_time_factor(
    run_command, replace_text, study_directory
):
    with wave.open("clip.wav", "wb") as file:
        file.setparams((1, 1, 100, 0, "NONE", ""))
        file.writeframes(bytes(100 * 150))
    replace_text("audio_seconds = 135", 'audio = "clip.wav"')
    replace_text("= 27", '= "1:15"')
    system = run_command("scorecard", "--json")["systems"][0]
    digest = hashlib.sha256((study_directory / "clip.wav").read_bytes()).hexdigest()
    assert (system["conditions"]["audio_sha256"], system["real_time_factor"]) == (digest, 0.5)


def test_a_fast_system_shows_the_same_factor_in_the_terminal_and_on_the_page(
    run_command, replace_text, study_directory
):
    replace_text("= 27", "= 0.54")
    assert " 0.004 " in run_command("scorecard", "--html", "report.html")
    assert ">0.004<" in (study_directory / "report.html").read_text("utf-8")


def test_the_starter_scores_as_it_is_and_is_never_replaced(run_command, study_directory):
    command = "study", "--lang", "vi", "ref.seglst.json", "vendor-b.vtt", "--into", "new"
    run_command(*command, "--terms", "terms.txt")
    [system] = run_command("scorecard", "new", "--json")["systems"]
    assert (system["name"], system["terms"]["errors"]) == ("vendor-b", 5)
    assert system["conditions"]["diarization"] is None
    assert "--force" in run_command(*command, status=2)


def test_an_empty_starter_says_what_to_fill_in(run_command, tmp_path):
    run_command("study", "--lang", "th", "--into", tmp_path)
    assert "study.toml:6: reference is missing" in run_command("scorecard", tmp_path, status=2)


@pytest.mark.parametrize("name", ["study.toml", "vendor-b.vtt", "terms.txt", "history.sqlite"])
def test_no_report_replaces_an_input(run_command, study_directory, name):
    run_command("scorecard")
    before = (study_directory / name).read_bytes()
    run_command("scorecard", "--html", name, status=2)
    run_command("history", "--csv", name, status=2)
    assert (study_directory / name).read_bytes() == before


@pytest.mark.parametrize("language", ["vi", "th"])
def test_every_command_reports_in_another_language(run_command, study_directory, language):
    commands = [
        ("check", "--lang", "vi", "ref.seglst.json"),
        ("agree", "--lang", "vi", "ref.seglst.json", "vendor-b.vtt"),
        ("study", "--lang", "vi", "ref.seglst.json", "vendor-b.vtt", "--into", "new"),
        ("sheets", "new"),
        ("scorecard", "new"),
        ("history", "new"),
    ]
    for command in commands:
        words = run_command(*command, "--report-lang", language).lower().split()
        assert words
        assert not {"the", "and", "not", "wrote", "words", "figures"}.intersection(words)


def test_the_remedy_for_another_script_names_a_key_that_works(run_command, replace_text):
    replace_text('lang = "vi"', 'lang = "th"')
    assert "write any_script = true" in run_command("scorecard", status=2)
    replace_text('lang = "th"', 'lang = "th"\nany_script = true')
    run_command("scorecard")
    run_command("history")


@pytest.mark.parametrize("arguments", [["all.csv"], ["all.csv", "all.csv"], ["ref.csv", "hyp.csv"]])
def test_the_starter_finds_the_same_systems_as_eval(run_command, study_directory, arguments):
    tables = {
        "all.csv": "id,reference,Google,Azure\nu1,em đi học,em đi học,em đi chợ\n",
        "ref.csv": "id,text\nu1,em đi học\n",
        "hyp.csv": "id,vendor,text\nu1,Google,em đi học\nu1,Azure,em đi chợ\n",
    }
    for name, text in tables.items():
        (study_directory / name).write_text(text, "utf-8")
    run_command("study", "--lang", "vi", *arguments, "--into", "new")
    for command in (("scorecard", "new"), ("eval", "--lang", "vi", *arguments)):
        systems = run_command(*command, "--json")["systems"]
        assert [(s["name"], s["wer"]["errors"]) for s in systems] == [("Google", 0), ("Azure", 1)]


def test_the_reference_column_is_refused_as_a_system(run_command, study_directory):
    (study_directory / "all.csv").write_text("id,truth,x\nu1,em đi,em\n", "utf-8")
    (study_directory / "study.toml").write_text(
        'lang = "vi"\nreference = "all.csv"\nref_column = "truth"\n'
        '[[system]]\nname = "x"\ntranscript = "all.csv"\nhyp_column = "Truth"'
    )
    assert "study.toml:7: hyp_column is ref_column" in run_command("scorecard", status=2)
