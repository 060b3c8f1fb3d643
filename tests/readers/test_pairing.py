import pytest

from normlang.corpus.pairing import pair_sessions, pair_transcripts
from normlang.errors import InputError
from normlang.model import Lines, Recordings, Segment, Transcript
from normlang.readers import ReadOptions, read, read_inputs

IDS = "id,text\nu1,một\nu2,hai\n"
STM = "r 1 A 0 1 một\nr 1 B 1 2 hai\n"
TWO = "a 1 A 0 1 một\nb 1 A 0 1 hai\n"
VTT = "WEBVTT\n\n00:00.000 --> 00:02.000\nmột hai\n"
TIMED = "id,start,end,text\n1,0,1,một\n2,1,2,hai\n"


@pytest.fixture
def paired(save, tmp_path):
    """Pair two inputs, each given as its files by name. The result is a list or a mapping."""

    def paired(ref, hyp, **options):
        paths = []
        for side, files in (("ref", ref), ("hyp", hyp)):
            saved = [save(f"{side}/{name}", text) for name, text in files.items()]
            paths.append(saved[0] if len(saved) == 1 else tmp_path / side)
        reference, [system] = read_inputs(paths[0], paths[1:], ReadOptions(**options))
        result = pair_transcripts(reference, system)
        if isinstance(result, Recordings):
            texts = {key: [s.text for s in turns] for key, turns in result.sessions.items()}
        else:
            texts = [segment.text for segment in result.segments]
        return (texts, result.missing) if result.missing else texts

    return paired


@pytest.mark.parametrize(
    ("ref", "hyp", "expected"),
    [
        ({"a.txt": "một\n\nba\n\n\n"}, {"a.txt": "\nừ\nba"}, ["", "ừ", "ba", "", ""]),
        ({"a.txt": "một\n"}, {"a.txt": "ba\n\n"}, ["ba"]),
        ({"a.csv": IDS}, {"a.trn": "b (u2)\na (u1)\n"}, ["a", "b"]),
        ({"a.csv": IDS}, {"a.json": {"clips/u2.wav": "b"}}, (["", "b"], ("u1",))),
        ({"a.csv": IDS}, {"a.jsonl": ""}, (["", ""], ("u1", "u2"))),
        ({"a.csv": IDS}, {"a.txt": "ba\nbốn\n"}, ["ba", "bốn"]),
        ({"a.csv": IDS}, {"a.csv": "code,text\nu2,b\nu1,a\n"}, ["a", "b"]),
        ({"a.csv": IDS}, {"u1.txt": "Q3\nba\n", "u2.wav.txt": "", "u1.wav": b"\0"}, ["Q3 ba", ""]),
        ({"a.csv": IDS}, {"u1.vtt": VTT, "x/u2.txt": "b"}, {"u1": ["một hai"], "u2": ["b"]}),
        ({"a.csv": IDS}, {"u2.vtt": VTT}, ({"u1": [], "u2": ["một hai"]}, ("u1",))),
        ({"a.txt": "a", "b.txt": "b"}, {"b.json": {"text": "y"}, "a.json": {}}, ["", "y"]),
        ({"a.stm": STM}, {"other.vtt": VTT}, {"r": ["một hai"]}),
        ({"a.stm": STM}, {"a.txt": "một\nhai\n"}, {"r": ["một", "hai"]}),
        ({"a.stm": TWO}, {"a.txt": "x", "b.vtt": VTT}, {"a": ["x"], "b": ["một hai"]}),
        ({"a.stm": TWO}, {"a.json": {"b": "y", "a": "x"}}, {"a": ["x"], "b": ["y"]}),
        ({"a.stm": TWO}, {"a.ctm": "b 1 0 1 y\n"}, ({"a": [], "b": ["y"]}, ("a",))),
        ({"a.txt": "một\nhai\n"}, {"b.vtt": VTT}, {None: ["một hai"]}),
        ({"a.csv": TIMED}, {"b.csv": TIMED}, ["một", "hai"]),
        ({"a.csv": TIMED}, {"b.csv": "id,start,end,text\n1,0,2,x\n"}, {"a": ["x"]}),
        ({"a.csv": "speaker,text\nA,a\nB,b\n"}, {"b.csv": "speaker,text\n1,x\n"}, {None: ["x"]}),
    ],
)
def test_pairs(ref, hyp, expected, paired):
    assert paired(ref, hyp) == expected


@pytest.mark.parametrize(
    ("ref", "hyp", "message"),
    [
        ({"a.txt": "một\nhai\n"}, {"b.txt": "một\n"}, r"b.txt:1: has 1 lines and .*a.txt has 2"),
        ({"a.txt": " \n\n"}, {"b.txt": "\n\n"}, "a.txt: the reference is empty"),
        ({"a.csv": "id,text\n"}, {"b.csv": IDS}, "a.csv: the reference is empty"),
        ({"a.csv": IDS + "u1,ba\n"}, {"b.csv": IDS}, "a.csv:4: id 'u1' is repeated from line 2"),
        ({"a.csv": IDS}, {"b.csv": IDS + "u1,ba\n"}, "b.csv:4: id 'u1' is repeated"),
        ({"a.csv": IDS}, {"b.csv": IDS + "u3,ba\n"}, "b.csv:4: id 'u3' is not in the reference"),
        ({"a.stm": TWO}, {"c.vtt": VTT}, "c.vtt:3: recording 'c' is not in the reference"),
        ({"a.json": {"mai": "a", "lan": "b"}}, {"b.txt": "lan b\nmai a\n"}, "--hyp-format kaldi"),
        ({"1.txt": "a", "10.txt": "b"}, {"b.txt": "a\nb\n"}, "has no ids to match"),
        ({"a.csv": IDS}, {"u1.txt": "a", "u1.vtt": VTT}, "recording 'u1' is also in"),
        ({"a.stm": STM}, {"b.rttm": "SPEAKER r 1 0 1 <NA> <NA> A <NA>"}, "RTTM holds no words"),
    ],
)
def test_refusals(ref, hyp, message, paired):
    with pytest.raises(InputError, match=message):
        paired(ref, hyp)


@pytest.mark.parametrize(
    ("ref", "hyp", "option", "options"),
    [
        (
            {"a.txt": "một\nhai\n"},
            {"b.txt": "một hai"},
            "--hyp-format whole",
            {"hyp_format": "whole"},
        ),
        ({"a.csv": IDS}, {"b.vtt": VTT}, "--id-column none", {"id_column": "none"}),
    ],
)
def test_the_option_in_the_message_settles_the_pairing(ref, hyp, option, options, paired):
    with pytest.raises(InputError, match=option):
        paired(ref, hyp)
    assert paired(ref, hyp, **options) == {None: ["một hai"]}


def test_a_format_picks_its_files_from_a_directory(paired):
    hyp = {"u1.txt": "a", "u1.vtt": VTT, "u2.txt": "b"}
    assert paired({"a.csv": IDS}, hyp, hyp_format="lines") == ["a", "b"]


def test_messages_about_python_input_name_no_file_or_option():
    with pytest.raises(InputError, match=r"^the reference has 2 utterances and the hyp[^-]*$"):
        pair_transcripts(Transcript(Lines(["a", ""])), Transcript(Lines(["a"])))
    with pytest.raises(InputError, match=r"^id 'b' is not in the reference[^-]*$"):
        pair_transcripts(Transcript([Segment("x", "a")]), Transcript([Segment("x", "b")]))


def test_rttm_pairs_by_recording(load):
    row = "SPEAKER {} 1 0 1 <NA> <NA> A <NA> <NA>\n".format
    hyp = load("hyp.rttm", row("b"))
    result = pair_sessions(load("ref.rttm", row("a") + row("b")), hyp)
    assert result == Recordings("hyp", {"a": [], "b": hyp.segments}, ("a",))


def test_systems_get_distinct_names(save):
    names = ["vendor-a.seglst.json", "whisper-v3.5.jsonl", "x/out.txt", "y/out.txt", "z/b.txt"]
    paths = [save(name, "") for name in [*names, "z/b.csv", "c.txt", "c.txt"]]
    _, systems = read_inputs(save("ref.txt", "a"), paths)
    expected = ["vendor-a", "whisper-v3.5", "x/out", "y/out", "b.txt", "b.csv", "c (7)", "c (8)"]
    assert [system.name for system in systems] == expected


def test_plain_lines_make_no_segments(save, monkeypatch):
    monkeypatch.delattr(Lines, "__getitem__")
    path = save("a.txt", "xin chào\n" * 1000)
    ref, [hyp] = read_inputs(path, [path])
    assert pair_transcripts(ref, hyp).segments.texts == read(path).texts == ["xin chào"] * 1000
