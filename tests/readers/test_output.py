import re
import shutil
import subprocess

import pytest

from normlang.corpus.writers import choose_format, format_transcript
from normlang.errors import InputError

REF = "r 1 Minh 2 3.5 <O> cảm ơn anh\nr 1 Lan 0.5 1.5 xin chào\n"
HYP = "r 1 B 2 3.5 cảm ơn\nr 1 A 0.5 1.5 xin cháo\n"
needs_sclite = pytest.mark.skipif(not shutil.which("sctk"), reason="sctk is not installed")


def run_sclite(*arguments):
    """Return the counts of reference, correct, substituted, deleted and inserted words."""
    command = ["sctk", "sclite", *arguments, "-e", "utf-8", "-o", "rsum", "stdout"]
    total = re.search(r"\| Sum .*", subprocess.check_output(command, encoding="utf-8"))[0]
    return [int(number) for number in re.findall(r"\d+", total)[1:6]]


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("ref.txt", "lines"),
        ("text", "kaldi"),
        ("ref.trn", "trn"),
        ("ref.stm", "stm"),
        ("ref.csv", "jsonl"),
        ("supervisions.jsonl", "jsonl"),
        ("ref.seglst.json", "seglst"),
        ("teams.vtt", "seglst"),
        ("deepgram.json", "seglst"),
    ],
)
def test_the_default_format_keeps_ids_speakers_and_times(name, format, examples, load):
    transcript = load(name, examples[name])
    reread = load("out", format_transcript(transcript), format=format)
    assert choose_format(transcript) == format
    assert [s[:6] for s in reread.segments] == [s[:6] for s in transcript.segments]
    assert reread.ignored == transcript.ignored


def test_names_lose_their_spaces_where_spaces_separate(load):
    transcript = load("họp 1.csv", "speaker,start,end,text\nMinh Trần,0,1,ừ\n,1,2,\n")
    assert (
        format_transcript(transcript, "stm")
        == "họp_1 1 Minh_Trần 0.000 1.000 ừ\nhọp_1 1 unknown 1.000 2.000\n"
    )
    assert format_transcript(transcript, "kaldi") == "họp_1_000001 ừ\nhọp_1_000002\n"


@pytest.mark.parametrize(("format", "message"), [("stm", "needs times"), ("doc", "use one of")])
def test_a_format_that_cannot_be_written(format, message, load):
    with pytest.raises(InputError, match=message):
        format_transcript(load("a.txt", "ừ"), format)


@needs_sclite
def test_sclite_scores_trn(load, save):
    ref = save("r", format_transcript(load("a.trn", "{ dạ / vâng } xin chào (a_1)\n(a_2)\n")))
    hyp = save("h", format_transcript(load("b.csv", "id,text\na_1,vâng xin cháo\na_2,ừ\n"), "trn"))
    assert run_sclite("-r", ref, "trn", "-h", hyp, "trn", "-i", "spu_id") == [3, 2, 1, 0, 1]


@needs_sclite
def test_sclite_scores_stm(examples, load, save):
    ref = save(
        "r", format_transcript(load("a.stm", REF + "r 1 x 4 9 IGNORE_TIME_SEGMENT_IN_SCORING\n"))
    )
    hyp = save("h", examples["hyp.ctm"].replace("hop", "r").replace("anh", "em") + "r 1 5 1 ừ 1\n")
    assert run_sclite("-r", ref, "stm", "-h", hyp, "ctm") == [5, 4, 1, 0, 0]


@pytest.mark.parametrize(("format", "suffix"), [("stm", "stm"), ("seglst", "json")])
def test_meeteval_scores_recordings(format, suffix, load, save):
    wer = pytest.importorskip("meeteval.wer")
    ref = str(save(f"ref.{suffix}", format_transcript(load("a.stm", REF), format)))
    hyp = str(save(f"hyp.{suffix}", format_transcript(load("b.stm", HYP), format)))
    for result in (wer.cpwer(ref, hyp), wer.tcpwer(ref, hyp, collar=5)):
        assert (result["r"].errors, result["r"].length) == (2, 5)


def test_meeteval_scores_kaldi_text(load, save):
    wer = pytest.importorskip("meeteval.wer")
    ref = str(save("ref", format_transcript(load("a.txt", "xin chào\nvâng\n"), "kaldi")))
    hyp = str(save("hyp", format_transcript(load("b.txt", "xin cháo\n\n"), "kaldi")))
    assert [result.errors for result in wer.sisower(ref, hyp).values()] == [1, 1]
