"""Many lines stored as a few strings. One string object per line costs more than scoring it."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, chain
from typing import Any, overload

# The tokens of this many lines fit in the processor's cache.
_BLOCK_LINE_COUNT = 100


class PackedLines(Sequence[str]):
    """Each block is one or more lines, joined by line breaks.

    >>> lines = PackedLines(["một\\nhai", "", "ba"])
    >>> len(lines), lines[-1], lines[1:3]
    (4, 'ba', ['hai', ''])
    """

    def __init__(self, blocks: Iterable[str]) -> None:
        self.blocks = list(blocks)
        self._block_starts = [0, *accumulate(block.count("\n") + 1 for block in self.blocks)]
        self._last_split: tuple[int, list[str]] = (-1, [])

    def __len__(self) -> int:
        return self._block_starts[-1]

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(block.split("\n") for block in self.blocks)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PackedLines | list) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickling a string directly would cache a UTF-8 copy inside it.
        return _unpickle, ([block.encode("utf-8", "surrogatepass") for block in self.blocks],)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[str]: ...
    def __getitem__(self, index: int | slice) -> str | Sequence[str]:
        rows, starts = range(len(self))[index], self._block_starts
        if isinstance(rows, int):
            block_index = bisect_right(starts, rows) - 1
            return self._split_block(block_index)[rows - starts[block_index]]
        if rows.step != 1 or not rows:
            return [self[row] for row in rows]
        first, last = (bisect_right(starts, row) - 1 for row in (rows[0], rows[-1]))
        blocks = self.blocks[first : last + 1]
        blocks[-1] = "\n".join(self._split_block(last)[: rows.stop - starts[last]])
        blocks[0] = blocks[0].split("\n", rows.start - starts[first])[-1]
        return PackedLines(blocks)

    def _split_block(self, block_index: int) -> list[str]:
        last_index, lines = self._last_split
        if last_index != block_index:
            lines = self.blocks[block_index].split("\n")
            self._last_split = block_index, lines
        return lines


def _unpickle(blocks: Iterable[bytes]) -> PackedLines:
    return PackedLines(block.decode("utf-8", "surrogatepass") for block in blocks)


def join_blocks(texts: Sequence[str], separator: str) -> Iterable[str]:
    """Return `texts` in blocks, with `separator` between the texts of a block."""
    if type(texts) is PackedLines:  # An `isinstance` test against an ABC is slow.
        return (block.replace("\n", separator) for block in texts.blocks)
    if len(texts) <= _BLOCK_LINE_COUNT:
        return [separator.join(texts)]
    starts = range(0, len(texts), _BLOCK_LINE_COUNT)
    return (separator.join(texts[start : start + _BLOCK_LINE_COUNT]) for start in starts)


def pack_lines(texts: Sequence[str]) -> Sequence[str]:
    """Return `texts` packed if there are many and each is one plain line, and else unchanged."""
    if isinstance(texts, PackedLines) or len(texts) < _BLOCK_LINE_COUNT:
        return texts
    if set(map(type, texts)) != {str}:
        return texts
    packed = PackedLines(join_blocks(texts, "\n"))
    return packed if len(packed) == len(texts) else texts
