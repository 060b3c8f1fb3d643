"""One side of one recording: its turns in time order, encoded speaker by speaker."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise
from operator import itemgetter

from normlang.metrics.speakers import Speaker
from normlang.model import Segment, Word
from normlang.text.encoded import EncodedText, concatenate_texts
from normlang.text.encoder import Encoder


def has_times(segments: Sequence[Segment]) -> bool:
    """Return True if all `segments` have times, other than one placeholder such as 0."""
    times = {time for segment in segments for time in (segment.start, segment.end)}
    return None not in times and len(times) != 1


class SessionTranscript:
    """A turn is identified by its index in `turns`.

    Sources refer to `text`, which holds each speaker's turns in sequence, so that a word or a
    written form can continue in the speaker's next turn.
    """

    def __init__(self, segments: Sequence[Segment], encoder: Encoder, delay: float = 0.0) -> None:
        """`delay` is the number of seconds by which the clock of `segments` is late."""
        self.is_timed = has_times(segments)
        self.rows = list(range(len(segments)))
        """The index in `segments` of each turn."""
        if self.is_timed:
            self.rows.sort(key=lambda row: segments[row].start or 0.0)
        self.turns = [segments[row] for row in self.rows]
        self.times = [((t.start or 0.0) - delay, (t.end or 0.0) - delay) for t in self.turns]
        self.speaker_turns: dict[Speaker, list[int]] = {}
        for index, turn in enumerate(self.turns):
            self.speaker_turns.setdefault(turn.speaker, []).append(index)
        self.encoded = [EncodedText("")] * len(self.turns)
        self.text_ranges = [(0, 0)] * len(self.turns)
        """The range of each turn in `text`."""
        self._next_turns: dict[int, int] = {}
        all_texts: list[str] = []
        offset = 0
        for indexes in self.speaker_turns.values():
            texts = [self.turns[index].text for index in indexes]
            for index, encoded in zip(indexes, encoder.encode_turns(texts, offset), strict=True):
                end = offset + len(self.turns[index].text)
                self.encoded[index], self.text_ranges[index] = encoded, (offset, end)
                offset = end + 1
            self._next_turns.update(pairwise(indexes))
            all_texts += texts
        self.text = " ".join(all_texts)

    def join_turns(self, indexes: Sequence[int]) -> EncodedText:
        """Return the turns `indexes` as one text.

        A form that continues in a later turn is kept only if that turn follows it here.
        """
        parts = []
        for position, index in enumerate(indexes):
            part = self.encoded[index]
            if part.spans and (missing := part.spans[-1].end - len(part.symbols)) > 0:
                for current, following in pairwise(indexes[position:]):
                    if missing <= 0 or self._next_turns.get(current) != following:
                        break
                    missing -= len(self.encoded[following].symbols)
                if missing > 0:
                    part = part._replace(spans=part.spans[:-1])
            parts.append(part)
        return concatenate_texts(parts)

    def get_excerpt(self, index: int, start: int, end: int) -> Segment:
        """Return turn `index` with only the range `start` to `end` of `text`."""
        turn = self.turns[index]
        if (start, end) == self.text_ranges[index]:
            return turn
        offset = start - self.text_ranges[index][0]
        first, last = (
            bisect_left(turn.words, position, key=itemgetter(0))
            for position in (offset, offset + end - start)
        )
        words = tuple(
            Word(w.first - offset, w.last - offset, *w[2:]) for w in turn.words[first:last]
        )
        return turn._replace(text=self.text[start:end].rstrip(), words=words)


def join_segments(parts: Sequence[Segment]) -> Segment:
    """Return `parts` as one segment, which has the speaker of the longest part."""
    if len(parts) < 2:
        return parts[0] if parts else Segment("")
    offsets = accumulate((len(part.text) + 1 for part in parts), initial=0)
    words = [
        Word(word.first + offset, word.last + offset, *word[2:])
        for part, offset in zip(parts, offsets, strict=False)
        for word in part.words
    ]
    longest = max(parts, key=lambda part: len(part.text))
    text = " ".join(part.text for part in parts)
    return longest._replace(text=text, words=tuple(words), start=parts[0].start, end=parts[-1].end)
