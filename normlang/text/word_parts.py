"""Relates the tokens of a segmenter to listed words, whose boundaries it may not keep."""

from collections.abc import Callable, Collection

from normlang.text.phrases import build_searcher


def build_part_test(words: Collection[str]) -> Callable[[str], bool]:
    """Return a test for a token that is inside one of `words`, or starts or ends with one.

    >>> is_part = build_part_test(["เดือน", "กิโลเมตร"])
    >>> is_part("กิโล"), is_part("สิ้นเดือน"), is_part("บ้าน")
    (True, True, False)
    """
    # Almost every token would start or end with some single letter.
    find_words = build_searcher(word for word in words if len(word) > 1)
    all_words = " ".join(words)

    def is_part(token: str) -> bool:
        for last_index, word in find_words(token):
            if last_index + 1 in (len(word), len(token)):
                return True
        return token in all_words

    return is_part
