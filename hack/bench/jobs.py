"""The miners' task on tables of jobs, which tracegate and its peers both get."""

from pathlib import Path

BINS: dict[str, list[float]] = {  # A value equal to an edge falls in the lower bin.
    "tasks": [10, 1000, 5000],
    "resubmissions": [0, 100, 1000],
    "duration_s": [50, 100, 1000],
    "cpu": [0.05, 0.1, 0.2],
    "priority": [3, 7],
}
SUPPORT_PERCENT = 6
MEDOIDS = 8
DBSCAN_CORE_PERCENT = 1  # Share of all rows that must differ from a core row in <= 1 column.
# PART and DTNB tell these rows from the others. To the other miners, this is one more column.
LABEL, CORRECT = "status", "FINISHED"


def columns(file: Path) -> list[str]:
    """The first is the id."""
    with file.open() as lines:
        return lines.readline().strip().split(",")
