"""Runs a survey on all cores, and reports it."""

import json
import os
import sys
import textwrap
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import islice

from eightoff.shared.engine.rules import Rules
from eightoff.shared.solver.grades import GRADES
from eightoff.shared.solver.surveying import Survey, survey


def run(numbers: range, rules: Rules, budget: int, with_grades: bool, jobs: int | None) -> Survey:
    """If it is interrupted, the result covers the deals from the first up to some point."""
    size = 500 if rules.standard_but_for_cells and not with_grades else 100
    batches = (numbers[start : start + size] for start in range(0, len(numbers), size))
    work = partial(survey, rules=rules, budget=budget, with_grades=with_grades)
    jobs = min(jobs or os.cpu_count() or 1, len(numbers) // size + 1)
    found = Survey()
    with (
        suppress(KeyboardInterrupt),
        _progress_bar(len(numbers)) as show,
        closing(_in_order(work, batches, jobs)) as parts,
    ):
        for part in parts:
            found.add(part)
            show(found.deals)
    return found


@contextmanager
def _progress_bar(total: int) -> Iterator[Callable[[int], None]]:
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Solving", total=total)
        yield lambda done: bar.update(task, completed=done)


def _in_order(
    work: Callable[[range], Survey], batches: Iterator[range], jobs: int
) -> Generator[Survey, None, None]:
    if jobs == 1:
        yield from map(work, batches)
        return
    from eightoff.shared.system.workers import WorkerPool

    pool = WorkerPool(jobs)
    try:
        # Only so many ahead, because a range may have thousands of millions of deals.
        ahead = deque(pool.submit(work, batch) for batch in islice(batches, 16 * jobs))
        while ahead:
            yield ahead.popleft().result()
            ahead.extend(pool.submit(work, batch) for batch in islice(batches, 1))
    finally:
        pool.stop()


def as_json(found: Survey, first: int, last: int) -> str:
    answer = {
        "winnable": found.winnable,
        "lost": found.lost,
        "unknown": found.unknown,
        "first": first,
        "last": first + found.deals - 1,
        "interrupted": first + found.deals <= last,
        "win_rate": found.winnable / found.deals,
        "interval": found.interval,
        "grades": {grade: found.grades[grade] for grade in GRADES} if found.grades else None,
    }
    return json.dumps(answer)


def as_text(found: Survey, first: int, last: int) -> str:
    reached, (low, high) = first + found.deals - 1, found.interval
    lines = [
        f"Deals {first}-{reached}" + (f" (interrupted before {last})" if reached < last else ""),
        f"Winnable: {found.winnable} of {found.deals}, {found.winnable / found.deals:.2%}"
        f" (95% confidence interval {low:.2%} to {high:.2%})",
    ]
    if found.grades:
        lines.append("Grades: " + ", ".join(f"{found.grades[grade]} {grade}" for grade in GRADES))
    for name, numbers in (("Lost", found.lost), ("Unknown", found.unknown)):
        listed = ", ".join(map(str, numbers)) or "none"
        lines.append(
            textwrap.fill(f"{name} ({len(numbers)}): {listed}", 78, subsequent_indent="  ")
        )
    return "\n".join(lines)
