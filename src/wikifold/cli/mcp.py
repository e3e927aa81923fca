"""`wikifold mcp`."""

import sys
from importlib.util import find_spec

import click

from wikifold.cli.common import echo_json, open_workspace
from wikifold.errors import SetupError


@click.command("mcp")
@click.option("--read-only", is_flag=True, help="Leave out the capture tool.")
@click.option("--commit", is_flag=True, help="Commit each captured note.")
@click.option("--json", "as_json", is_flag=True, help="Print the entry for a client's config, and stop.")
def command(read_only: bool, commit: bool, as_json: bool) -> None:
    """Serve ask, search, brief, tasks, why and capture to an assistant.

    It speaks the Model Context Protocol on standard input and output.
    """
    workspace = open_workspace()
    workspace.require_layout()
    if as_json:
        flags = [flag for flag, given in (("--read-only", read_only), ("--commit", commit)) if given]
        # Without -P, Python would import from whichever folder the client starts it in.
        arguments = ["-P", "-m", "wikifold", "-C", str(workspace.root), "mcp", *flags]
        echo_json({"mcpServers": {"wikifold": {"command": sys.executable, "args": arguments}}})
        return
    if find_spec("mcp") is None:
        raise SetupError("the MCP SDK is not installed", "install wikifold with its `mcp` extra")
    from wikifold.commands.ask.mcp_server import make_server

    make_server(workspace.root, read_only=read_only, commit=commit).run()
