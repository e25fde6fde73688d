"""`sequitur mcp`, through the protocol's official client."""

import asyncio
import os
import shutil

import pytest
from conftest import BINARY, ROOT
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

ANSWER = "Returns are free for 30 days."


@pytest.fixture
def manuals(tmp_path):
    (tmp_path / "manuals").mkdir()
    shutil.copy(ROOT / "tests/fixtures/documents/kettle.pdf", tmp_path / "manuals")
    (tmp_path / "answer.txt").write_text(ANSWER)
    return tmp_path / "manuals"


def converse(model, flags, calls):
    """The server's tools, and the result of each call."""

    async def talk():
        arguments = ["mcp", "--model", model, "--offline", *map(str, flags)]
        server = StdioServerParameters(command=str(BINARY), args=arguments, env=dict(os.environ))
        async with stdio_client(server) as streams, ClientSession(*streams) as session:
            await session.initialize()
            return (await session.list_tools()).tools, [await session.call_tool(*call) for call in calls]

    return asyncio.run(talk())


def test_its_tools_answer_as_the_commands_do(model, command, manuals):
    calls = [
        ("check", {"answer": ANSWER, "sources": [{"path": "kettle.pdf"}]}),
        ("classify", {"premise": "It has 4 legs.", "hypothesis": "It has 5 legs."}),
        ("label", {"texts": ["My parcel is late."], "choices": ["billing"]}),
    ]
    tools, (checked, classified, refused) = converse(model, ["--root", manuals], calls)
    assert [tool.name for tool in tools] == ["check", "classify", "label"]
    assert tools[0].input_schema["required"] == ["answer", "sources"]

    [ours] = checked.structured_content["results"]
    [theirs] = command("check", manuals.parent / "answer.txt", "--against", manuals / "kettle.pdf")
    assert (ours["label"], ours["score"]) == (theirs["label"], theirs["score"])
    assert {quote["source"] for quote in ours["evidence"]} == {"kettle.pdf"}
    assert classified.structured_content["results"] == command("classify", *calls[1][1].values(), "-m", "best")
    assert refused.is_error and "two choices" in refused.content[0].text


def test_it_reads_nothing_outside_its_roots(model, manuals):
    outside = manuals.parent / "answer.txt"
    (manuals / "link.txt").symlink_to(outside)
    (manuals / "up").symlink_to(manuals.parent)
    paths = [str(outside), "../answer.txt", "link.txt", "up", "up/answer.txt", "..", "-", "absent.txt"]
    calls = [("check", {"answer": ANSWER, "sources": [{"path": path}]}) for path in [*paths, "."]]
    calls.insert(0, ("check", {"answer": {"path": "link.txt"}, "sources": [ANSWER]}))
    _, (*refused, folder) = converse(model, ["--root", manuals], calls)
    assert all(result.is_error and "under the folders that may be read" in result.content[0].text for result in refused)
    assert {quote["source"] for quote in folder.structured_content["results"][0]["evidence"]} == {"./kettle.pdf"}

    _, [result] = converse(model, [], [("check", {"answer": ANSWER, "sources": [{"path": str(outside)}]})])
    assert result.is_error and "No folder may be read" in result.content[0].text
