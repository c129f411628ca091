"""Each snippet of docs/agents.md, with the server started as its client would start it."""

import asyncio
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import LOOP
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

ROOT = Path(__file__).parents[2]
# Loop sets the first three for its children, and no tool uses a webhook.
UNUSED = {"LOOP_PACKET", "LOOP_ROUND", "LOOP_URL", "LOOP_WEBHOOK_SECRET"}
SOURCE = "".join(file.read_text() for file in ROOT.glob("loop-c*/src/**/*.rs"))
NEEDED = set(re.findall(r'"(LOOP_[A-Z_]+)"', SOURCE)) - UNUSED | {"DISPLAY", "XAUTHORITY"}


def snippet(client):
    section = (ROOT / "docs/agents.md").read_text().split(f"### {client}\n")[1]
    language, text = re.search(r"```(\w+)\n(.*?)```", section, re.DOTALL).groups()
    return {"json": json, "toml": tomllib}[language].loads(text)


def claude_code(config, env, project):
    return config["mcpServers"]["loop"], env, project


def codex(config, env, project):
    server = config["mcp_servers"]["loop"]
    names = {"HOME", "LOGNAME", "PATH", "SHELL", "USER", "LANG", "TMPDIR", *server["env_vars"]}
    return server, {name: env[name] for name in names & set(env)}, project


def cursor(config, env, project):
    server = config["mcpServers"]["loop"]
    args = [it.replace("${workspaceFolder}", str(project)) for it in server["args"]]
    return server | {"args": args}, env, project.parent


def vs_code(config, env, project):
    server = config["servers"]["loop"]
    assert server["type"] == "stdio"
    return server, env, server["cwd"].replace("${workspaceFolder}", str(project))


def gemini_cli(config, env, project):
    server = config["mcpServers"]["loop"]
    hidden = re.compile("TOKEN|SECRET|PASSW|KEY|AUTH|CRED|PRIVATE|CERT")
    kept = {name: value for name, value in env.items() if not hidden.search(name)}
    for name, value in server["env"].items():
        kept[name] = subprocess.check_output(["/bin/sh", "-c", f'printf %s "{value}"'], env=env)
        kept[name] = kept[name].decode()
    return server, kept, project


CLIENTS = {
    "Claude Code": claude_code,
    "Codex": codex,
    "Cursor": cursor,
    "VS Code": vs_code,
    "Gemini CLI": gemini_cli,
}


def call(client, shop, tool, **arguments):
    env = {**os.environ, "PATH": f"{Path(LOOP).parent}{os.pathsep}{os.environ['PATH']}"}
    server, env, cwd = CLIENTS[client](snippet(client), env, shop.dir)
    start = StdioServerParameters(command=server["command"], args=server["args"], env=env, cwd=cwd)

    async def main():
        async with stdio_client(start) as streams, ClientSession(*streams) as session:
            await session.initialize()
            return await session.call_tool(tool, arguments)

    result = asyncio.run(main())
    assert not result.is_error, result.content
    return result


@pytest.mark.parametrize("client", CLIENTS)
def test_the_server_starts_in_the_project_with_every_setting(shop, client):
    assert {"LOOP_STORE", "LOOP_MODEL_KEY"} < NEEDED
    settings = {name: f"the {name}" for name in NEEDED}
    _, passed, _ = CLIENTS[client](snippet(client), settings, shop.dir)
    assert passed == settings

    (shop.dir / "criteria.txt").write_text("the total is never NaN")
    result = call(client, shop, "explain", criteria="@criteria.txt")
    assert json.loads(result.content[0].text)["clauses"][0]["text"] == "the total is never NaN"


def test_codex_is_sent_nothing_that_would_displace_the_picture(shop):
    result = call("Codex", shop, "loop_look", url="index.html")
    assert result.structured_content is None and result.content[-1].type == "image"
    assert Path(json.loads(result.content[0].text)["screenshot"]).is_relative_to(shop.store)


def test_a_browser_that_dies_in_the_sandbox_of_codex_says_what_to_do(shop):
    browser = shop.dir / "browser"
    browser.write_text("#!/bin/sh\nexit 1\n")
    browser.chmod(0o755)
    env = {**os.environ, "CODEX_SANDBOX": "seatbelt", "LOOP_CHROMIUM": str(browser)}
    command = [LOOP, "look", shop.url, "--json"]
    ran = subprocess.run(command, env=env, capture_output=True, check=False)
    assert "outside the sandbox" in json.loads(ran.stdout)["error"]["hint"]
