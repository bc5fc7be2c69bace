"""Subcommands that run the solver."""

import json
import re
import textwrap
from functools import partial

import click

from eightoff.client.cli import options
from eightoff.shared.engine.deals import parse_deal_number
from eightoff.shared.engine.rules import STANDARD, Rules
from eightoff.shared.solver.grades import grade_of
from eightoff.shared.solver.solving import (
    DEFAULT_BUDGET,
    PROOF_BUDGET,
    solve_neatly,
    solve_shortest,
)
from eightoff.shared.solver.solving import solve as find_solution
from eightoff.shared.system import commandline

budget_option = click.option(
    "--budget",
    type=click.IntRange(1),
    metavar="POSITIONS",
    help="Where to give up, under variants that are not always decided.  "
    f"[default: {DEFAULT_BUDGET}]",
)


@commandline.command("eightoff solve 617 --shortest", "eightoff solve --board my.txt")
@click.argument("number", metavar="[N]", type=options.DEAL_NUMBER, required=False)
@click.option("--deal", type=options.DEAL_NUMBER, hidden=True)  # as the other commands have it
@options.board_option
@click.option("--short", is_flag=True, help="Find a short win, which need not be the shortest.")
@click.option(
    "--shortest",
    is_flag=True,
    help=f"Prove the shortest win, which is par. Its budget is {PROOF_BUDGET} positions.",
)
@options.rules_options
@budget_option
@options.json_option
def solve(
    number: int | None,
    deal: int | None,
    board: str | None,
    short: bool,
    shortest: bool,
    rules: Rules,
    budget: int | None,
    as_json: bool,
) -> None:
    """Say whether a deal or a board can be won, and how."""
    if number and deal and number != deal:
        raise click.UsageError("Give the deal's number once: by itself, or after --deal.")
    number = number or deal
    position = options.opening(number, board, rules)
    proof, remark = {}, ""
    if shortest:
        budget = budget or PROOF_BUDGET
        verdict, moves, proved = solve_shortest(position, budget=budget)
        proof = {"proved": proved}
        remark = ", which is par: no win is shorter" if proved else ", not proved shortest"
    else:
        budget = budget or DEFAULT_BUDGET
        search = partial(find_solution, short=True) if short else solve_neatly
        verdict, moves = search(position, budget=budget)
    grade = grade_of(number) if number and rules == STANDARD and moves else None
    if as_json:
        answer = {"verdict": verdict, "moves": list(map(str, moves)), "grade": grade}
        click.echo(json.dumps(answer | proof))
    elif verdict == "lost":
        click.echo("Lost: every position that can be reached was tried, and none wins.")
    elif verdict == "unknown":
        click.echo(f"Unknown: no win in {budget:,} positions. A larger --budget may decide it.")
    else:
        length = "1 move" if len(moves) == 1 else f"{len(moves)} moves"
        graded = f" The deal is graded {grade}." if grade else ""
        click.echo(f"Winnable in {length}{remark}.{graded}")
        click.echo(textwrap.fill(" ".join(map(str, moves)), 78, break_on_hyphens=False))


@commandline.command("eightoff survey 1-5000", "eightoff survey 1-500 --cells 6")
@click.argument("span", metavar="FIRST-LAST")
@click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help="[default: all cores]")
@click.option(
    "--grades/--no-grades",
    default=None,
    help="Grade the deals, which takes some five times as long.  [default: under the standard "
    "rules, unless --json]",
)
@options.rules_options
@budget_option
@options.json_option
def survey(
    span: str,
    jobs: int | None,
    grades: bool | None,
    rules: Rules,
    budget: int | None,
    as_json: bool,
) -> int:
    """Solve a range of deals. Ctrl-C stops it, and reports on the deals that were done."""
    from eightoff.client.cli import survey_report

    ends = re.split(r"\s*(?:[-–—]|\.\.)\s*", span.strip())
    if len(ends) != 2 or not all(ends):
        raise click.UsageError("Give the range as FIRST-LAST, such as 1-5000.")
    first, last = parse_deal_number(ends[0]), parse_deal_number(ends[-1])
    if first > last:
        raise click.UsageError(f"The range runs backwards. Did you mean {last}-{first}?")
    with_grades = rules == STANDARD and not as_json if grades is None else grades
    deals = range(first, last + 1)
    found = survey_report.run(deals, rules, budget or DEFAULT_BUDGET, with_grades, jobs)
    if found.deals:
        click.echo(
            (survey_report.as_json if as_json else survey_report.as_text)(found, first, last)
        )
    return 0 if found.deals == last - first + 1 else 130


COMMANDS = (solve, survey)
