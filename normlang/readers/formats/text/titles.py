"""The lines of a typed transcript that are not speech: title block, notices and footer."""

import re
from collections import Counter
from collections.abc import Sequence
from fnmatch import translate
from functools import cache
from itertools import pairwise

from normlang.readers.formats.text.markdown import Line, split_lines
from normlang.readers.keywords import fold_case, get_keywords, is_non_speech_tag
from normlang.readers.prefixes import Prefix, parse_prefixes
from normlang.readers.speakers import classify_name

_DECORATION = " \t.:*_=~–—-[]()•"
_SENTENCE_ENDINGS = (".", "?", "!", "…")
_MAX_NOTICE_LENGTH = 200
_MAX_TITLE_LENGTH = 100
_MAX_TITLE_INDEX = 2
_MAX_FRAME_LINES = 20
_MAX_UNKNOWN_FIELDS = 5


@cache
def _compile_notices() -> re.Pattern[str]:
    return re.compile("|".join(map(translate, sorted(get_keywords("notices")))))


def is_notice(text: str) -> bool:
    """Return True for a line that a tool adds, such as `Lan started transcription`."""
    if len(text) > _MAX_NOTICE_LENGTH or ": " in text:
        return False
    return bool(_compile_notices().match(fold_case(text).strip(_DECORATION)))


def count_title_lines(lines: Sequence[Line]) -> int:
    """Return the number of lines up to the last field of the title block.

    A field such as `Ngày: 15/01/2025` has the form of a turn, so the fields are removed before
    the speakers are counted.
    """
    prefixes = [parse_prefixes(line.text)[0] for line in lines]
    name_counts = Counter(prefix.label.name for prefix in prefixes if prefix.label)
    count = 0
    is_in_section = False
    for index, (line, prefix) in enumerate(zip(lines, prefixes, strict=True)):
        is_recurring = prefix.label is not None and name_counts[prefix.label.name] > 1
        continues_block = count == index > 0 and not line.starts_block
        if _is_field(line) and not is_recurring:
            count = index + 1
            # A heading such as `SPEAKERS` has its content on the lines below it.
            is_in_section = _get_field_name(line) == fold_case(line.text).strip(_DECORATION)
        elif _is_title(lines, prefixes, index) or (
            _is_unknown_field(prefix, is_recurring, continues_block)
            and _is_in_header_block(lines, index, continues_block)
        ):
            count, is_in_section = index + 1, False
        elif _is_turn(prefix, is_recurring):
            break
        elif continues_block and is_in_section and not prefix.label:
            count = index + 1
        elif not prefix.label and _is_sentence(line) and not _describes_transcript(line):
            break
    return count


def _get_field_name(line: Line) -> str:
    name = re.split(r"[:：\t]", line.text, maxsplit=1)[0]
    return fold_case(re.sub(r"^\d+[.)]", "", name)).strip(_DECORATION)


def _is_field(line: Line) -> bool:
    return _get_field_name(line) in get_keywords("title_fields")


def _is_title(lines: Sequence[Line], prefixes: Sequence[Prefix], index: int) -> bool:
    """Return True for a first line such as `Họp tuần - Transcript`."""
    line = lines[index]
    if index > _MAX_TITLE_INDEX or ":" in line.text or _is_sentence(line):
        return False
    follows_turn = any(prefix.label or prefix.timestamp for prefix in prefixes[:index])
    return not follows_turn and _describes_transcript(line)


def _is_unknown_field(prefix: Prefix, is_recurring: bool, follows_field: bool) -> bool:
    """Return True for `Mã hồ sơ: A-17` after a field, and for `Khách hàng: Trần Văn Bình`."""
    if not prefix.label or prefix.timestamp or not _is_name_or_code(prefix.text):
        return False
    kind = classify_name(prefix.label.name)
    if kind == "role":
        return follows_field or (" " in prefix.text and prefix.text.istitle())
    return follows_field and kind != "numbered" and not is_recurring


def _is_in_header_block(lines: Sequence[Line], index: int, follows_field: bool) -> bool:
    """Return True if the line is one of several, and a blank line soon follows them."""
    starts = [line.starts_block for line in lines[index + 1 : index + 1 + _MAX_UNKNOWN_FIELDS]]
    return any(starts) and (follows_field or not starts[0] or not lines[index].starts_block)


def _is_name_or_code(text: str) -> bool:
    is_uncased_script = text.lower() == text.upper() and not text.isascii()
    if not text or text.endswith(_SENTENCE_ENDINGS) or is_uncased_script:
        return False
    return classify_name(text) == "proper" or not any(map(str.islower, text))


def _is_turn(prefix: Prefix, is_recurring: bool) -> bool:
    """Return True if no title block could hold the line."""
    if prefix.timestamp and prefix.timestamp.is_offset:
        return True
    if not prefix.label or _is_name_or_code(prefix.text):
        return False
    kind = classify_name(prefix.label.name)
    has_sentence = kind in ("role", "proper") and prefix.text.endswith(_SENTENCE_ENDINGS)
    return is_recurring or has_sentence or kind == "numbered"


def _is_sentence(line: Line) -> bool:
    if line.is_heading or line.is_bold or line.text.isupper() or line.text[-1] in ":])":
        return False
    is_lower_case = line.text[0].islower() and " " in line.text
    has_date = re.search(r"\d{4}|\d:\d\d|\d\.\d\d\b", line.text)
    has_ending = line.text.endswith(_SENTENCE_ENDINGS) and not has_date
    return is_lower_case or has_ending or len(line.text) > _MAX_TITLE_LENGTH


def _contains_keyword(line: Line, list_name: str) -> bool:
    text = fold_case(line.text)
    return any(keyword in text for keyword in get_keywords(list_name))


def _describes_transcript(line: Line) -> bool:
    return _names_transcript(line) or _contains_keyword(line, "title_terms")


def _is_signature(line: Line) -> bool:
    return not line.starts_block and _is_field(line) and _names_transcript(line)


def find_first_speech_line(lines: Sequence[Line]) -> int:
    """Return the index of the first of `lines`, which precede all turns, that could be speech."""
    first = 0
    for index, line in enumerate(lines):
        if _describes_transcript(line) or line.text.endswith(":"):
            first = index + 1
    return next((i for i in range(first, len(lines)) if _is_sentence(lines[i])), len(lines))


def has_frame(raw_lines: Sequence[str]) -> bool:
    """Return True if a paragraph above or below a text without turns says that it is a transcript.

    >>> has_frame(["Đây là bản chép lời:", "", "xin chào"]), has_frame(["Gỡ băng xong chưa?", ""])
    (True, False)
    """
    if len(raw_lines) > 2 and not raw_lines[-2].strip() and is_notice(raw_lines[-1]):
        return True
    lines = list(split_lines(raw_lines[:_MAX_FRAME_LINES], lambda _: False))
    if len(lines) > 1 and lines[1].starts_block and is_notice(lines[0].text):
        return True
    return count_preamble_lines(lines) > 0 or (
        count_title_lines(lines) > 1 and _is_emphasized(lines[0]) and _names_transcript(lines[0])
    )


def _is_emphasized(line: Line) -> bool:
    return line.is_heading or line.is_bold or line.text.isupper()


def _names_transcript(line: Line) -> bool:
    return _contains_keyword(line, "transcript_terms")


def strip_preamble(lines: Sequence[Line]) -> Sequence[Line]:
    """Return a text without turns, without a chat model's introduction and closing offer."""
    if not (line_count := count_preamble_lines(lines)):
        return lines
    has_offer = line_count < len(lines) - 1 and lines[-1].starts_block
    return lines[line_count : -1 if has_offer and _names_transcript(lines[-1]) else None]


def strip_introduction(answer: str) -> str:
    """Return a model's answer without the clause that introduces it, and without its quotes.

    >>> strip_introduction('The audio says: "xin chào"'), strip_introduction('Lan nói: "ừ"')
    ('xin chào', 'Lan nói: "ừ"')
    """
    match = re.match(r"([^:\n]{1,100}):\s+", answer.lstrip())
    if match is None:
        return answer
    introduction, speech = Line(1, match[1]), match.string[match.end() :]
    quotation = re.fullmatch(r"""["'“](.*)["'”]\.?\s*""", speech)
    if quotation and _describes_transcript(introduction):
        return quotation[1]
    # `strip_preamble` removes a paragraph of its own, together with the closing offer.
    is_paragraph = match[0].count("\n") > 1
    is_label = fold_case(match[1]) in get_keywords("text_labels")
    is_line = "\n" in match[0] and _names_transcript(introduction)
    return speech if (is_label or is_line) and not is_paragraph else answer


def count_preamble_lines(lines: Sequence[Line]) -> int:
    """Return the number of lines up to a paragraph such as `Here is the transcript:`."""
    for index, (line, next_line) in enumerate(pairwise(lines[: _MAX_TITLE_INDEX + 1])):
        is_introduction = line.text.endswith(":") or line.is_bold or line.is_heading
        if is_introduction and _names_transcript(line) and next_line.starts_block:
            return index + 1
    return 0


def is_section_heading(line: Line) -> bool:
    """Return True for a heading, or for a paragraph such as `PHẦN 2` that serves as one."""
    if line.is_heading or not (line.starts_block and _is_emphasized(line)):
        return line.is_heading
    heading = re.match(r"(\D+) \d+\s*(?:$|[:.–—-])", fold_case(line.text))
    return heading is not None and heading[1] in get_keywords("enumerators")


def is_remark(line: Line) -> bool:
    """Return True for a transcriber's line in brackets, unless the normalizer knows it as a tag."""
    remark = re.fullmatch(r"[\[(]([^\[\]()]+)[\])]", line.text)
    return remark is not None and not is_non_speech_tag(re.sub(r"[\d:.,]", "", remark[1]))


def find_footer(lines: Sequence[Line], turn_indexes: Sequence[int], has_inline_text: bool) -> int:
    """Return the index of the first line after the last turn's speech."""
    # Where turns have one line each, a further line after the last is unlikely to be speech.
    has_single_lines = turn_indexes[-1] - turn_indexes[0] < len(turn_indexes)
    for index in range(turn_indexes[-1] + (1 if has_inline_text else 2), len(lines)):
        line = lines[index]
        text = fold_case(line.text)
        is_decorated = line.text.isupper() or line.is_bold or text[0] in _DECORATION
        is_closing = is_decorated and text.strip(_DECORATION) in get_keywords("closings")
        is_detached = line.starts_block and (has_single_lines or not has_inline_text)
        is_field = _is_field(line) and (":" in text or line.is_bold or line.is_heading)
        if line.follows_rule or is_closing:
            return index
        if is_field and (line.starts_block or line.is_heading or has_single_lines):
            return index
        # A place and a date may precede the signature.
        is_signed = any(map(_is_signature, lines[index + 1 : index + 2]))
        is_adjournment = has_inline_text and text.startswith(tuple(get_keywords("adjournments")))
        if is_detached and (_is_afterword(line) or is_signed or is_adjournment):
            return index
    return len(lines)


def _is_afterword(line: Line) -> bool:
    """Return True for a remark on the transcript, or one such as `Note: the audio was unclear`."""
    is_note = fold_case(line.text.partition(":")[0]) in get_keywords("discourse_markers")
    return _names_transcript(line) or (is_note and _contains_keyword(line, "audio_terms"))
