"""`wikifold check`."""

import click

from wikifold.cli.common import echo, echo_json, json_option, open_workspace
from wikifold.commands.setup.check import check_staged, check_wiki
from wikifold.text.plain import counted
from wikifold.workspace.workspace import Workspace


@click.command("check")
@click.option("--staged", is_flag=True, help="Check only the staged notes, as the pre-commit hook does.")
@json_option
def command(staged: bool, as_json: bool) -> None:
    """Lint the notes and the wiki, changing nothing."""
    run_check(open_workspace(), staged=staged, as_json=as_json)


def run_check(workspace: Workspace, *, staged: bool, as_json: bool = False) -> None:
    findings = (check_staged if staged else check_wiki)(workspace)
    errors = sum(finding.severity == "error" for finding in findings)
    if as_json:
        rows = [
            {"path": e.path, "line": e.line, "severity": e.severity, "problem": e.problem, "fix": e.fix}
            for e in findings
        ]
        echo_json({"findings": rows})
    else:
        for error in findings:
            error.line = error.line or 1
            echo(str(error), fg="red" if error.severity == "error" else "yellow")
        if not staged:
            echo(f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}.", err=True)
    click.get_current_context().exit(int(errors > 0))
