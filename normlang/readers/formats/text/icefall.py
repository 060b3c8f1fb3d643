"""icefall's `recogs-*.txt`, which holds the reference and the hypothesis of each cut."""

import ast
import re

from normlang.readers.source import Row, Source, Table

_ROW = re.compile(r"(\S+):\s+(ref|hyp|timestamp_ref|timestamp_hyp)=(.*)")
_STRING = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_STRING_LIST = re.compile(rf"\[(?:(?:{_STRING})(?:, ?)?)*+\]")


def read_recogs(source: Source) -> Table:
    cuts: dict[str, tuple[int, dict[str, list[str]]]] = {}
    for number, line in enumerate(map(str.strip, source.packed), 1):
        if not line:
            continue
        match = _ROW.fullmatch(line)
        if match is None:
            raise source.error("the line has no `id: ref=` or `id: hyp=`; decode again", number)
        cut_id, side, value = match.groups()
        _, sides = cuts.setdefault(cut_id, (number, {}))
        if side in sides:
            raise source.error(f"{side}= is repeated for this cut; keep one", number)
        if side in ("ref", "hyp"):
            sides[side] = _parse_tokens(source, value, number)
    # For a character error rate, the recipes list characters instead of words.
    tokens = (token for _, sides in cuts.values() for side in sides.values() for token in side)
    separator = "" if all(len(token) == 1 for token in tokens) else " "
    rows = []
    for cut_id, (number, sides) in cuts.items():
        if len(sides) < 2:
            raise source.error("the cut lacks its ref= or its hyp= line; decode again", number)
        rows.append(Row(number, [cut_id, *(separator.join(sides[key]) for key in ("ref", "hyp"))]))
    return Table(["id", "reference", "hypothesis"], rows)


def _parse_tokens(source: Source, value: str, line_number: int) -> list[str]:
    if not value.startswith(("['", '["', "[]")):
        return value.split()
    try:
        if _STRING_LIST.fullmatch(value):
            literals = re.findall(_STRING, value)
            return [ast.literal_eval(text) if "\\" in text else text[1:-1] for text in literals]
    except SyntaxError, ValueError:
        pass
    raise source.error("the list of words is incomplete; decode again", line_number)
