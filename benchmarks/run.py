"""Time normlang beside its peers, or at two sizes, and print a Markdown table.

The text and the AMI meetings come from the directory that NORMLANG_PUBLIC_DATA names, and else from
the project's own corpora. The status is 1 if a program fails or runs out of time.
"""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path

import normlang
from measure import Command, Cost, CostMeter, ProgramError, describe_hardware
from peers import COMPARISONS, Comparison
from scaling import JOBS, Job
from workload import WorkloadGenerator, find_public_data

COMPARISON_HEADER = ("Workload", "Peer", "Peer's cost", "normlang", "Speed-up", "Target", "Met")
JOB_HEADER = ("Job", "Size", "Cost", "At ten times the size", "Time ratio", "Memory ratio")
_WARM_UP_SCALE = 0.002


@dataclass
class Benchmark:
    meter: CostMeter
    directory: Path
    scale: float
    seed: int
    failures: list[ProgramError] = field(default_factory=list)

    def _create_workload(
        self, case: Comparison | Job, scale: float, multiplier: int = 1
    ) -> tuple[WorkloadGenerator, int, Path]:
        size = max(1, round(case.size * scale)) * multiplier
        return (
            WorkloadGenerator(case.lang, self.seed),
            size,
            Path(tempfile.mkdtemp(dir=self.directory)),
        )

    def _measure_cost(self, command: Command, warm_up: Command) -> Cost | ProgramError:
        try:
            return self.meter.measure_cost(command, warm_up)
        except ProgramError as failure:
            self.failures.append(failure)
            return failure

    def run_comparison(self, case: Comparison) -> Iterator[list[object]]:
        generator, size, directory = self._create_workload(case, self.scale)
        paths = case.write_input(generator, size, directory)
        warm_up_paths = case.write_input(*self._create_workload(case, _WARM_UP_SCALE))
        cost = self._measure_cost(case.get_command(paths), case.get_command(warm_up_paths))
        for peer in case.peers:
            peer_cost: object = "not installed"
            if find_spec(peer.module):
                peer_cost = self._measure_cost(
                    case.get_command(paths, peer), case.get_command(warm_up_paths, peer)
                )
            speed_up = is_met = "–"
            if isinstance(cost, Cost) and isinstance(peer_cost, Cost):
                speed_up = f"{peer_cost.seconds / cost.seconds:.2f}x"
                if self.scale == 1:
                    is_met = "yes" if peer_cost.seconds >= peer.target * cost.seconds else "no"
            yield [
                case.label.format(size),
                peer.label,
                peer_cost,
                cost,
                speed_up,
                f"{peer.target:.3g}x",
                is_met,
            ]

    def run_job(self, job: Job) -> Iterator[list[object]]:
        warm_up = job.prepare(*self._create_workload(job, _WARM_UP_SCALE))
        generator, size, directory = self._create_workload(job, self.scale)
        small = self._measure_cost(job.prepare(generator, size, directory), warm_up)
        large: object = "–"
        ratios = ["–", "–"]
        if isinstance(small, Cost):
            large = self._measure_cost(
                job.prepare(*self._create_workload(job, self.scale, 10)), warm_up
            )
            if isinstance(large, Cost):
                ratios = [
                    f"{after / before:.1f}x" for before, after in zip(small, large, strict=True)
                ]
        yield [job.name, f"{size:,} {job.unit}", small, large, *ratios]


def print_row(*cells: object) -> None:
    print("|", " | ".join(str(cell).replace("|", r"\|") for cell in cells), "|", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--scaling", action="store_true", help="time the other jobs, at two sizes")
    add("--scale", type=float, default=1, metavar="F", help="multiplies every size [1]")
    add("--seed", type=int, default=1, metavar="N", help="of the workloads [1]")
    add("--repeat", type=int, default=3, metavar="N", help="timed runs of each program [3]")
    add("--timeout", type=float, default=300, metavar="S", help="seconds for each run [300]")
    add("--only", action="append", metavar="NAME", help="a case, or its first words; repeatable")
    options = parser.parse_args()
    if min(options.scale, options.repeat, options.timeout) <= 0:
        parser.error("--scale, --repeat and --timeout must be above 0")

    cases = JOBS if options.scaling else COMPARISONS
    selected: list[Comparison | Job] = [] if options.only else list(cases)
    for name in options.only or ():
        if not (matches := [case for case in cases if f"{case.name}-".startswith(f"{name}-")]):
            parser.error(f"no case {name!r}; use {', '.join(case.name for case in cases)}")
        selected += matches

    header = JOB_HEADER if options.scaling else COMPARISON_HEADER
    print_row(*header)
    print_row(*["---"] * len(header))
    with tempfile.TemporaryDirectory() as directory:
        meter = CostMeter(Path(directory, "bytecode"), options.repeat, options.timeout)
        benchmark = Benchmark(meter, Path(directory), options.scale, options.seed)
        for case in selected:
            for row in (
                benchmark.run_comparison(case)
                if isinstance(case, Comparison)
                else benchmark.run_job(case)
            ):
                print_row(*row)
    text = "public" if find_public_data("text") else "the project's own"
    print(
        f"\nnormlang {normlang.__version__} on {describe_hardware()}.\n"
        f"Whole processes: median wall time of {options.repeat}, and peak memory of the process "
        f"tree. Seed {options.seed}, scale {options.scale:g}, {text} text"
        + (
            "."
            if options.scaling
            else f", DER on {'AMI' if find_public_data('ami') else 'generated turns'}."
        )
    )
    return 1 if benchmark.failures else 0


if __name__ == "__main__":
    sys.exit(main())
