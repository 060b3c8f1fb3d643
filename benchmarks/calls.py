"""Programs that use normlang as a library.

calls.py call_normalize LANG FILE       one call for each line
calls.py call_evaluate LANG REF HYP     one call for each pair of lines
calls.py call_wer LANG REF HYP          the same
calls.py list_alignments LANG REF HYP   one evaluation, and the alignment of every row
calls.py read_transcript FILE           read a transcript, and do nothing else
"""

import sys
from pathlib import Path

import normlang


def _read_lines(path: str) -> list[str]:
    return Path(path).read_text("utf-8").removesuffix("\n").split("\n")


def call_normalize(lang: str, path: str) -> int:
    return sum(len(normlang.normalize(line, lang)) for line in _read_lines(path))


def call_evaluate(lang: str, *paths: str) -> int:
    pairs = zip(*map(_read_lines, paths), strict=True)
    return sum(normlang.evaluate(ref, hyp, lang).wer.errors for ref, hyp in pairs)


def call_wer(lang: str, *paths: str) -> float:
    pairs = zip(*map(_read_lines, paths), strict=True)
    return sum(normlang.wer(ref, hyp, lang) for ref, hyp in pairs)


def list_alignments(lang: str, *paths: str) -> int:
    result = normlang.evaluate(*map(_read_lines, paths), lang)
    return sum(len(result.alignment(row)) for row in range(len(result.reference)))


def read_transcript(path: str) -> int:
    return len(normlang.read(path).segments)


if __name__ == "__main__":
    name, *arguments = sys.argv[1:]
    print(globals()[name](*arguments))
