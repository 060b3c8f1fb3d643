"""The workloads on which normlang has a speed target against a peer."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from measure import NORMLANG, Command, get_script
from workload import WorkloadGenerator, find_public_data
from workload_files import write_lines, write_meeting, write_pairs


class Peer(NamedTuple):
    label: str
    baseline: str
    """Its name in baseline.py."""
    module: str
    """The peer is skipped if this module is not installed."""
    target: float
    """The minimum ratio of the peer's time to normlang's."""


class Comparison(NamedTuple):
    name: str
    label: str
    size: int
    lang: str
    write_input: Callable[[WorkloadGenerator, int, Path], list[Path]]
    program: Command
    """normlang's command, without the input files."""
    peers: tuple[Peer, ...]

    def get_command(self, paths: list[Path], peer: Peer | None = None) -> Command:
        if peer:
            return [*get_script("baseline.py"), peer.baseline, self.lang, *paths]
        return [*self.program, *paths]


def _write_utterances(generator: WorkloadGenerator, count: int, directory: Path) -> list[Path]:
    return write_pairs(directory, generator.generate_pairs(count))


def _write_sentences(generator: WorkloadGenerator, count: int, directory: Path) -> list[Path]:
    """Each sentence occurs once, so caches gain less than on spliced utterances."""
    return write_pairs(directory, map(generator.generate_pair, generator.all_sentences[:count]))


def _write_meeting(generator: WorkloadGenerator, minutes: int, directory: Path) -> list[Path]:
    return write_meeting(directory, generator.generate_meeting(minutes))


def _write_diarization(generator: WorkloadGenerator, count: int, directory: Path) -> list[Path]:
    """Write the first `count` meetings of AMI, or else generated ones of about their length."""
    if not (ami := find_public_data("ami")):
        turns = (
            (ref._replace(session=f"m{index}"), hyp._replace(session=f"m{index}"))
            for index in range(count)
            for ref, hyp in generator.generate_meeting(35)
        )
        return write_meeting(directory, turns, "rttm")
    sides = {name: (ami / name).read_text("utf-8").splitlines() for name in ("ref.rttm", "vb.rttm")}
    sessions = sorted({line.split()[1] for line in sides["ref.rttm"]})[:count]
    return [
        write_lines(directory / name, (line for line in lines if line.split()[1] in sessions))
        for name, lines in sides.items()
    ]


_EVAL_VI, _EVAL_TH = ((*NORMLANG, "eval", "--lang", lang) for lang in ("vi", "th"))
_JIWER = Peer("jiwer", "jiwer", "jiwer", 10)
_WERX = Peer("werx and rapidfuzz", "werx", "werx", 1.5)
_THAI = Peer("werx, rapidfuzz and pythainlp", "werx", "werx", 4)
_UTTERANCES = "{:,} Vietnamese utterances"

COMPARISONS = (
    Comparison("vi", _UTTERANCES, 200_000, "vi", _write_utterances, _EVAL_VI, (_JIWER, _WERX)),
    Comparison(
        "rates",
        f"{_UTTERANCES}, three rates",
        200_000,
        "vi",
        _write_utterances,
        (*_EVAL_VI, "--metrics", "wer,cer,toneless_wer"),
        (_WERX._replace(target=2),),
    ),
    Comparison("th", "{:,} Thai utterances", 50_000, "th", _write_utterances, _EVAL_TH, (_THAI,)),
    Comparison(
        "sentences", "{:,} Thai sentences", 16_897, "th", _write_sentences, _EVAL_TH, (_THAI,)
    ),
    Comparison(
        "small", _UTTERANCES, 200, "vi", _write_utterances, _EVAL_VI, (_JIWER._replace(target=0.5),)
    ),
    Comparison(
        "calls",
        "{:,} calls of wer on one pair",
        50_000,
        "vi",
        _write_utterances,
        (*get_script("calls.py"), "call_wer", "vi"),
        (Peer("jiwer.wer", "jiwer_calls", "jiwer", 1 / 3),),
    ),
    Comparison(
        "meeting",
        "a {:,}-minute meeting of 6 speakers",
        180,
        "vi",
        _write_meeting,
        _EVAL_VI,
        (Peer("meeteval cpWER, tcpWER and DI-tcpWER", "meeteval", "meeteval", 50),),
    ),
    Comparison(
        "der",
        "DER on {:,} meetings",
        16,
        "vi",
        _write_diarization,
        (*NORMLANG, "der"),
        (Peer("spy-der", "spyder", "spyder", 2),),
    ),
)
