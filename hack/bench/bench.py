"""Time tracegate beside its peers on seeded inputs, and fail if the answers differ."""

import argparse
import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import jobs

HERE = Path(__file__).parent
Answer = dict[str, int]
Status = dict[str, Any]
# A program gets no further run once its runs add up to this.
ENOUGH_SECONDS = 10
# Heuristics may differ by this share: the cost of medoids, and the rows that rules label rightly.
TOLERANCE = {"cost": 0.01, "right": 0.01}


class Row(NamedTuple):
    task: str  # A task of peers.py.
    kind: str  # A kind of generate.py.
    size: int
    peers: list[str]
    arguments: Callable[[Path], list[str]]  # For tracegate, ahead of the file.
    answer: Callable[[Status, Path], Answer]  # Its figures, by the peers' names. Not timed.
    needs: tuple[str, ...] = ("main",)  # For setup.sh. The peers run under the first.


def check(_: Path) -> list[str]:
    return ["check"]


def mine(algorithm: str, *options: str, labelled: bool = False) -> Callable[[Path], list[str]]:
    """Give tracegate the peers' columns and bins, and have it keep as many invariants as it can."""

    def arguments(file: Path) -> list[str]:
        given = ["mine", f"--algorithm={algorithm}", "--count=1000", *options]
        for name in jobs.columns(file)[1:]:
            if labelled and name == jobs.LABEL:
                given.append(f"--label={name}={jobs.CORRECT}")
            else:
                bins = ",".join(map(str, jobs.BINS.get(name, ["Category"])))
                given.append(f"--attribute={name}={bins}")
        return given

    return arguments


def fields(**names: str) -> Callable[[Status, Path], Answer]:
    return lambda status, _: {name: status[field] for name, field in names.items()}


def medoids(status: Status, file: Path) -> Answer:
    matches = json.dumps([invariant["match"] for invariant in status["invariants"]])
    if status["invariantCount"] != jobs.MEDOIDS:
        raise SystemExit(f"These are not {jobs.MEDOIDS} medoids: {matches}")
    command = [sys.executable, str(HERE / "peers.py"), "kmedoids", "cost", str(file)]
    scored = json.loads(subprocess.check_output(command, input=matches, text=True))
    return {"patterns": status["patterns"], "cost": scored["answer"]["cost"]}


def clusters(status: Status, _: Path) -> Answer:
    return {
        "patterns": status["patterns"],
        "clusters": status["invariantCount"],
        "matched": status["units"] - status["violations"]["units"],
    }


def accuracy(status: Status, _: Path) -> Answer:
    """Count the rows that the invariants label rightly, to the four decimals of status."""
    violations, metrics = status["violations"]["units"], status["metrics"]
    caught = violations * metrics["precision"]
    wrong = (violations - caught) + (caught / metrics["recall"] - caught)
    return {"rows": status["units"], "right": round(status["units"] - wrong)}


GRAMS = fields(traces="traces", grams="sequences", total="occurrences")
ITEMSETS = fields(patterns="patterns", itemsets="invariantCount")
TABLE_ENGINES = ["duckdb", "polars", "polars-text"]
APRIORI = mine("Apriori", f"--support={jobs.SUPPORT_PERCENT / 100}")
KMEDOIDS = mine("KMedoids", f"--clusters={jobs.MEDOIDS}")
DBSCAN = mine("DBSCAN", "--radius=1", f"--min-share={jobs.DBSCAN_CORE_PERCENT / 100}")
PART, DTNB = mine("PART", labelled=True), mine("DTNB", labelled=True)
MANY, USUAL, WIDE = ("jobs-csv", 6_500_000), ("jobs-csv", 650_000), ("jobs-wide-csv", 200_000)
FIM, WEKA = ("fim",), ("main", "weka")
ROWS = [
    Row("grams-csv", "events-csv", 5_000_000, TABLE_ENGINES, check, GRAMS),
    Row("grams-jsonl", "events-jsonl", 5_000_000, TABLE_ENGINES, check, GRAMS),
    # DuckDB counts only parent-child edges here, so its sequences are others.
    Row("grams-otlp", "otlp-json", 1_000_000, ["duckdb"], check, fields(traces="traces")),
    Row("apriori", *MANY, ["pyfim-apriori", "pyfim-fpgrowth"], APRIORI, ITEMSETS, FIM),
    # Here pyfim's Apriori takes over twenty times as long as its FP-growth.
    Row("apriori", *WIDE, ["pyfim-fpgrowth"], APRIORI, ITEMSETS, FIM),
    Row("kmedoids", *MANY, ["fasterpam"], KMEDOIDS, medoids),
    Row("kmedoids", *WIDE, ["fasterpam"], KMEDOIDS, medoids),
    Row("dbscan", *MANY, ["sklearn"], DBSCAN, clusters),
    Row("dbscan", *WIDE, ["sklearn"], DBSCAN, clusters),
    Row("part", *USUAL, ["weka"], PART, accuracy, WEKA),
    Row("part", *WIDE, ["weka"], PART, accuracy, WEKA),
    Row("dtnb", *USUAL, ["weka"], DTNB, accuracy, WEKA),
    Row("dtnb", *WIDE, [], DTNB, accuracy),  # Weka takes minutes.
]


class Measure(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_rss_mib: float
    answer: Answer


def run_tracegate(program: Path, row: Row, file: Path) -> Measure:
    """Time the whole process, from before its start to after its exit."""
    command = [str(program), *row.arguments(file), str(file), "-o", "json"]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        output = process.stdout.read()
        _, wait_status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if os.waitstatus_to_exitcode(wait_status) not in (0, 1, 3):
        raise SystemExit(f"{' '.join(command)} failed:\n{output.decode()}")
    answer = row.answer(json.loads(output)["items"][-1]["status"], file)
    return Measure(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, answer)


def run_peer(python: Path, row: Row, peer: str, file: Path) -> Measure:
    """A peer times itself, and leaves out the interpreter's start and its imports."""
    command = [str(python), str(HERE / "peers.py"), row.task, peer, str(file)]
    return Measure(**json.loads(subprocess.check_output(command)))


def input_file(folder: Path, kind: str, seed: int, size: int) -> Path:
    file = folder / f"{kind}-{seed}-{size}"
    if not file.exists():
        print(f"Generating {file}", file=sys.stderr)
        folder.mkdir(parents=True, exist_ok=True)
        unfinished = file.with_suffix(f".{os.getpid()}")
        options = [f"--seed={seed}", f"--size={size}", f"--out={unfinished}"]
        subprocess.check_call([sys.executable, HERE / "generate.py", kind, *options])
        unfinished.rename(file)
    return file


def race(programs: dict[str, Callable[[], Measure]], runs: int) -> dict[str, list[Measure]]:
    """Take turns, so that a busy spell of the machine slows all alike."""
    measures: dict[str, list[Measure]] = {name: [] for name in programs}
    for _ in range(runs):
        for name, program in programs.items():
            if sum(run.seconds for run in measures[name]) < ENOUGH_SECONDS:
                measures[name].append(program())
    return measures


def agrees(ours: Answer, other: Answer) -> bool:
    """Compare the figures that tracegate gives. Only a lower cost may differ by any amount."""
    for name, count in ours.items():
        excess = count - other[name] if name == "cost" else abs(count - other[name])
        if excess > TOLERANCE.get(name, 0) * other[name]:
            return False
    return True


def report(title: str, measures: dict[str, list[Measure]]) -> bool:
    """Print each program's fastest run, and return whether all runs gave one answer."""
    ours = min(measures["tracegate"], key=lambda run: run.seconds)
    agreed = True
    for name, runs in measures.items():
        best = min(runs, key=lambda run: run.seconds)
        other = next((run.answer for run in runs if not agrees(ours.answer, run.answer)), None)
        agreed &= other is None
        answer = ", ".join(f"{(other or best.answer)[figure]:,} {figure}" for figure in ours.answer)
        print(
            f"| {title:<32} | {name:<14} | {best.seconds:6.3f} | {best.cpu_seconds:6.2f} "
            f"| {max(run.peak_rss_mib for run in runs):8,.0f} | {best.seconds / ours.seconds:5.2f} "
            f"| {'DIFFERS: ' if other else ''}{answer} |",
            flush=True,
        )
    return agreed


def bench(row: Row, args: argparse.Namespace) -> bool:
    subprocess.check_call([HERE / "setup.sh", args.peers, *row.needs])
    size = args.size or row.size
    file = input_file(args.data, row.kind, args.seed, size)
    python = args.peers / row.needs[0] / "bin/python"
    programs = {"tracegate": partial(run_tracegate, args.tracegate, row, file)}
    programs |= {peer: partial(run_peer, python, row, peer, file) for peer in row.peers}
    return report(f"{row.task.split('-')[0]} {row.kind} {size:,}", race(programs, args.runs))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*", choices=sorted({row.task for row in ROWS}))
    parser.add_argument("--tracegate", type=Path, required=True)
    parser.add_argument("--peers", type=Path, required=True, help="where the peers are kept")
    parser.add_argument("--data", type=Path, required=True, help="where the inputs are kept")
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--runs", type=int, required=True)
    parser.add_argument("--size", type=int, help="in place of each row's own")
    args = parser.parse_args()
    print(f"| {'Input':<32} | {'Program':<14} | Wall s |  CPU s | Peak MiB | Ratio | Answer |")
    print(f"|{'-' * 34}|{'-' * 16}|-------:|-------:|---------:|------:|--------|", flush=True)
    agreed = [bench(row, args) for row in ROWS if not args.tasks or row.task in args.tasks]
    if not all(agreed):
        raise SystemExit("The answers differ.")


if __name__ == "__main__":
    main()
