import asyncio
import os

import pytest

from support.asking import KICKOFF, MIRA

mcp = pytest.importorskip("mcp")


def talk(wiki, conversation, *flags):
    """Starts the server as the printed config says, and talks to it over its standard streams."""
    entry = wiki.json("mcp", *flags)["mcpServers"]["wikifold"]

    async def connected():
        async with mcp.Client(mcp.StdioServerParameters(**entry, env=dict(os.environ))) as client:
            await conversation(client)

    asyncio.run(connected())


def test_an_assistant_can_search_ask_why_brief_and_capture(own):
    async def conversation(client):
        async def call(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result.content
            return result.structured_content

        (hit,) = (await call("search", query="crane", kinds=["people"], tags=["pilots"]))["results"]
        assert (await call("why", page=hit["page"], line=hit["line"]))["source"] == KICKOFF
        assert "solar" in (await call("ask", question="crane power?"))["citations"][0]["text"]
        assert (await call("brief", name="Mimi Okafor"))["page"] == MIRA
        assert (await call("brief"))["text"].startswith("<!-- wikifold digest -->")

        refused = await client.call_tool("brief", {"name": "Mira"})
        assert refused.is_error and "did you mean" in refused.content[0].text

        assert (await call("capture", text="Thanks, bye!"))["paths"] == []
        saved = await call("capture", text="Mira Okafor decided to repaint the lighthouse.", tags=["paint"])
        assert saved["committed"] and own.dirty() == ""
        own.run("fold")
        assert (await call("search", query="lighthouse", tags=["paint"]))["results"][0]["page"] == MIRA

        own.fold({"inbox/2026-04-01-todo.md": "- [ ] Mira Okafor: order brushes by 3 April\n"})
        late = (await call("tasks", owner="Mira Okafor", overdue=True))["tasks"]
        assert [task["due"] for task in late if "brushes" in task["text"]] == ["2026-04-03"]

    talk(own, conversation, "--commit")


def test_read_only_leaves_out_capture(folded):
    async def conversation(client):
        names = [tool.name for tool in (await client.list_tools()).tools]
        assert names == ["ask", "search", "brief", "tasks", "why"]

    talk(folded, conversation, "--read-only")


def test_the_printed_command_imports_nothing_from_the_folder_it_starts_in(wiki):
    wiki.write({"click.py": "raise SystemExit('the wrong click')\n"})
    entry = wiki.json("mcp")["mcpServers"]["wikifold"]
    assert "--read-only" in wiki.spawn(entry["command"], *entry["args"], "--help").stdout
