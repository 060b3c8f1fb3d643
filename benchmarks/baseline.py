"""What a team would write today in place of normlang: a short script around a peer.

    baseline.py jiwer vi REF HYP       WER, CER and toneless WER with jiwer
    baseline.py werx vi REF HYP        the same with werx (Rust) and rapidfuzz
    baseline.py meeteval vi REF HYP    cpWER, tcpWER and greedy DI-tcpWER on SegLST
    baseline.py spyder - REF HYP       DER on RTTM
    baseline.py jiwer_calls - REF HYP  a bare jiwer.wer for each pair of lines

The script lowers case, strips punctuation, spells integers and segments Thai. It is far
less fair than normlang must be, so it is a baseline for speed only.
"""

import functools
import json
import re
import sys
import unicodedata
from pathlib import Path

TONES = re.compile("[\u0300\u0301\u0303\u0309\u0323\u0e48-\u0e4b]")
PUNCTUATION = re.compile(r"[^\w\s\u0e00-\u0e7f]")
INTEGER = re.compile(r"\d{1,12}")


@functools.cache
def spell_integer(digits: str, lang: str) -> str:
    from num2words import num2words

    return f" {num2words(int(digits), lang=lang)} "


def normalize_text(text: str, lang: str) -> str:
    text = PUNCTUATION.sub(" ", unicodedata.normalize("NFC", text).lower())
    words = INTEGER.sub(lambda match: spell_integer(match[0], lang), text).split()
    if lang == "th":
        from pythainlp.tokenize import word_tokenize
        from pythainlp.util import normalize as repair

        words = word_tokenize(repair("".join(words)))
    return " ".join(words)


def strip_tones(lines: list[str]) -> list[str]:
    return [TONES.sub("", unicodedata.normalize("NFD", line)) for line in lines]


def read_lines(path: str, lang: str) -> list[str]:
    lines = Path(path).read_text(encoding="utf-8").removesuffix("\n").split("\n")
    return [normalize_text(line, lang) for line in lines]


def select_characters(lines: list[str], lang: str) -> list[str]:
    return [line.replace(" ", "") for line in lines] if lang == "th" else lines


def run_jiwer(lang: str, *paths: str) -> list[float]:
    import jiwer

    ref, hyp = (read_lines(path, lang) for path in paths)
    cer = jiwer.cer(select_characters(ref, lang), select_characters(hyp, lang))
    return [jiwer.wer(ref, hyp), cer, jiwer.wer(strip_tones(ref), strip_tones(hyp))]


def run_werx(lang: str, *paths: str) -> list[float]:
    import werx
    from rapidfuzz.distance import Levenshtein

    ref, hyp = (read_lines(path, lang) for path in paths)
    ref_characters, hyp_characters = select_characters(ref, lang), select_characters(hyp, lang)
    cer = sum(map(Levenshtein.distance, ref_characters, hyp_characters, strict=False)) / sum(
        map(len, ref_characters)
    )
    return [werx.wer(ref, hyp), cer, werx.wer(strip_tones(ref), strip_tones(hyp))]


def run_meeteval(lang: str, *paths: str) -> list[float]:
    from meeteval import wer
    from meeteval.io import SegLST

    sides = (json.loads(Path(path).read_bytes()) for path in paths)
    ref, hyp = (
        SegLST([{**turn, "words": normalize_text(turn["words"], lang)} for turn in turns])
        for turns in sides
    )
    timed = (metric(ref, hyp, collar=5) for metric in (wer.tcpwer, wer.greedy_ditcpwer))
    results = wer.cpwer(ref, hyp), *timed
    return [wer.combine_error_rates(result).error_rate for result in results]


def run_jiwer_calls(_lang: str, *paths: str) -> list[float]:
    import jiwer

    refs, hyps = (Path(path).read_text(encoding="utf-8").splitlines() for path in paths)
    return [sum(map(jiwer.wer, refs, hyps, strict=True))]


def run_spyder(_lang: str, *paths: str) -> list[float]:
    import spyder

    sides = []
    for path in paths:
        sessions: dict[str, list[tuple[str, float, float]]] = {}
        for line in Path(path).read_text(encoding="utf-8").splitlines():
            _, session, _, start, duration, _, _, speaker, *_ = line.split()
            turn = speaker, float(start), float(start) + float(duration)
            sessions.setdefault(session, []).append(turn)
        sides.append(sessions)
    return [spyder.DER(*sides)["Overall"].der]


if __name__ == "__main__":
    peer, *arguments = sys.argv[1:]
    print(*(f"{rate:.4f}" for rate in globals()[f"run_{peer}"](*arguments)))
