"""The server with clients that others wrote: pytest-lsp, and Neovim itself."""

import asyncio
import importlib
import json
import re
import shutil

import pytest
from editor import GUARDED, PROXY

from harness import REPRLINT, ROOT, TIMEOUT, environment, installed

pytestmark = pytest.mark.heavy


async def converse(pytest_lsp, types, name, uri):
    config = pytest_lsp.ClientServerConfig([str(REPRLINT), "server"], server_env=environment())
    client = await config.start()
    try:
        capabilities = pytest_lsp.client_capabilities(name)
        await client.initialize_session(types.InitializeParams(capabilities))
        item = types.TextDocumentItem(uri, "python", 1, PROXY)
        client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        [found] = client.diagnostics[uri]
        assert (found.code, found.related_information[-1].location.range.start.line) == ("RL101", 5)

        document = types.TextDocumentIdentifier(uri)
        page = await client.text_document_hover_async(types.HoverParams(document, found.range.end))
        assert page.contents.value.startswith("# RL101")
        fix, ignore = await client.text_document_code_action_async(
            types.CodeActionParams(document, found.range, types.CodeActionContext([found]))
        )
        assert fix.title == "Refuse `_target` in `__getattr__`"
        assert ignore.edit.changes or ignore.edit.document_changes

        change = types.TextDocumentContentChangeWholeDocument(GUARDED)
        version = types.VersionedTextDocumentIdentifier(version=2, uri=uri)
        client.text_document_did_change(types.DidChangeTextDocumentParams(version, [change]))
        await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        assert not client.diagnostics[uri]
        await client.shutdown_session()
        assert client.error is None
    finally:
        await client.stop()


# It warns of whatever breaks the specification, or goes beyond what that editor can take.
@pytest.mark.filterwarnings("error:::pytest_lsp")
@pytest.mark.parametrize("name", ["visual-studio-code", "neovim@v0.6.1", "neovim", "emacs"])
def test_pytest_lsp_as_each_editor(project, monkeypatch, name):
    monkeypatch.syspath_prepend(installed("pytest-lsp"))
    modules = map(importlib.import_module, ("pytest_lsp", "lsprotocol.types"))
    conversation = converse(*modules, name, (project.path / "m.py").as_uri())
    asyncio.run(asyncio.wait_for(conversation, TIMEOUT))


def test_neovim_with_the_documented_set_up(project):
    nvim = shutil.which("nvim", path=ROOT / "build" / "editors" / "bin")
    assert nvim, "Neovim is missing: scripts/test --all installs it"
    page = (ROOT / "docs" / "editors.md").read_text(encoding="utf-8")
    set_up = project.write("init.lua", re.search(r"```lua\n(.*?)```", page, re.DOTALL)[1])
    project.write("pyproject.toml")
    project.write("m.py", PROXY.replace("Proxy", "Größe𠀀"))

    homes = {f"XDG_{kind}_HOME": project.path / kind for kind in ("CACHE", "DATA", "STATE")}
    script = ROOT / "tests" / "server" / "neovim.lua"
    result = project.run(nvim, "--clean", "-n", "-l", script, set_up, env=homes)
    assert json.loads(result.stdout) == {
        "code": "RL101",
        "marked": ["class Größe𠀀"],
        "hover": "# RL101 getattr-recursion",
        "fixed": GUARDED.replace("Proxy", "Größe𠀀"),
        "ignored": PROXY.replace("Proxy:", "Größe𠀀:  # reprlint: ignore[RL101]"),
    }
