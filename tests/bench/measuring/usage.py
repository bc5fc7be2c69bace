"""What running processes use, as Linux tells it."""

import os
from pathlib import Path
from time import process_time


def family(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [
        pid,
        *(p for listed in lists for child in listed.read_text().split() for p in family(child)),
    ]


def cpu_seconds(pids):
    fields = (Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split() for pid in pids)
    return sum(int(stat[11]) + int(stat[12]) for stat in fields) / os.sysconf("SC_CLK_TCK")


def memory_mb(pids):
    """Resident, with what they share counted for each."""
    pages = sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in pids)
    return pages * os.sysconf("SC_PAGE_SIZE") / 1e6


def timed(work, *arguments, **options):
    start = process_time()
    return work(*arguments, **options), process_time() - start
