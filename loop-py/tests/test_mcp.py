"""`loop mcp`, through the official Python client, which checks replies against their schemas."""

import asyncio
import contextlib
import json
import os
import subprocess
from pathlib import Path

from conftest import ADD, CONDITIONS, LOOP, marked_processes, wait_until
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

TOOLS = {
    *("loop_start", "loop_iterate", "loop_status", "loop_game", "loop_video_gen", "loop_monitor"),
    *("capture", "explain", "audit", "review", "prepare_change", "check_change", "get_result"),
    *("loop_judge", "loop_look", "loop_record", "loop_search", "explore"),
}


@contextlib.asynccontextmanager
async def connected(*flags):
    server = StdioServerParameters(command=LOOP, args=["mcp", *flags], env=dict(os.environ))
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        yield session


def scenario(test):
    def run(shop):
        async def main():
            async with connected() as session:
                await test(shop, session)

        asyncio.run(main())

    return run


async def report(session, tool, **arguments):
    result = await session.call_tool(tool, arguments)
    assert not result.is_error, result.content
    return result.structured_content


@scenario
async def test_the_tools_have_schemas_and_none_can_approve(shop, session):
    tools = {tool.name: tool for tool in (await session.list_tools()).tools}
    assert set(tools) == TOOLS
    assert all(tool.input_schema["properties"] and tool.output_schema for tool in tools.values())
    assert "the total is never NaN" in tools["loop_start"].description
    # They have 4.1 characters to a token, or 3.3 once spaced out, so this is under 5,000 tokens.
    told = [[tool.name, tool.description, tool.input_schema] for tool in tools.values()]
    assert len(json.dumps(told, separators=(",", ":"))) < 15_600
    assert len(json.dumps([tool.output_schema for tool in tools.values()])) < 12_000
    reading = await report(session, "explain", criteria="the total is never NaN")
    assert reading["clauses"][0]["understood"]

    wrong = await session.call_tool("loop_start", {"target": shop.url, "pass_criteria": ""})
    assert wrong.is_error and "pass_criteria" in wrong.structured_content["error"]["message"]
    approval = {"proposals": [{"action": "approve", "requirement_id": "R1"}]}
    assert (await session.call_tool("prepare_change", approval)).is_error


@scenario
async def test_a_loop_shows_its_frame_and_its_progress(shop, session):
    news = []

    async def listen(progress, total, message):
        news.append(message)

    arguments = {"target": shop.url, "pass_criteria": "the total is never NaN", "script": ADD}
    result = await session.call_tool("loop_start", arguments, progress_callback=listen)
    first = result.structured_content
    assert first["verdict"] == "fail" and result.content[-1].type == "image"
    assert first["screenshot"] == first["issues"][0]["screenshot"]
    assert any("step 1 of 1" in message for message in news)
    found = await report(session, "loop_search", loop_id=first["loop_id"], text="nan")
    assert found["total"] == 1 and "$NaN" in found["matches"][0]["text"]

    shop.repair()
    second = await report(session, "loop_iterate", loop_id=first["loop_id"])
    assert second["diff"]["fixed"] == [first["issues"][0]["id"]]
    assert (await report(session, "loop_status", loop_id=first["loop_id"]))["status"] == "passed"
    reworded = {"loop_id": first["loop_id"], "pass_criteria": '"NaN" never appears'}
    assert (await report(session, "loop_judge", **reworded))["verdict"] == "pass"
    assert (await report(session, "loop_judge", **reworded, iteration=1))["verdict"] == "fail"


@scenario
async def test_a_look_comes_with_its_screenshot(shop, session):
    shop.repair()
    with (shop.dir / "shop.js").open("a") as script:
        script.write(";document.body.append(navigator.userAgent)")
    arguments = {"url": shop.url, "script": ADD, "device": "iPhone SE"}
    result = await session.call_tool("loop_look", arguments)
    look, (caption, picture) = result.structured_content, result.content[-2:]
    assert "Lamp" in look["outline"] and "$20.00" in look["text"] and "iPhone" in look["text"]
    assert picture.type == "image" and look["screenshot"] in caption.text
    assert (await report(session, "loop_status", loop_id=look["look_id"]))["text"] == look["text"]


@scenario
async def test_steps_in_words_under_conditions(shop, session):
    shop.tells()
    shop.assert_was_told((await report(session, "loop_look", url=shop.url, **CONDITIONS))["text"])


@scenario
async def test_a_reply_is_short_however_bad_the_page(shop, session):
    (shop.dir / "shop.js").write_text("""
        for (let n = 0; n < 300; n++) {
          const words = `${String.fromCharCode(97 + n % 26).repeat(n)} ${"界".repeat(900)} undefined`;
          document.body.append(Object.assign(document.createElement("p"), { id: `p${n}`, textContent: words }));
          console.error(words);
        }""")
    criteria = "\n".join(f'"missing {n}" appears' for n in range(30))
    arguments = {
        "target": shop.url,
        "pass_criteria": criteria,
        "script": ADD,
        "viewport": "320x240",
    }
    result = await session.call_tool("loop_start", arguments)
    texts = [block.text for block in result.content if block.type == "text"]
    assert len("".join(texts).encode()) < 10_000
    whole = json.loads(Path(result.structured_content["left_out"]["full_report"]).read_text())
    assert len(whole["issues"]) == 30 > len(result.structured_content["issues"])


@scenario
async def test_every_other_tool_gives_its_report(shop, session):
    target = {"target": shop.url, "duration": 0.3}
    game = await report(session, "loop_game", pass_criteria="the total is $0.00", **target)
    assert game["verdict"] == "pass"
    assert (await report(session, "capture", **target))["recording"]["video"]
    watch = {"source": shop.url, "condition": "Lamp appears", "sample_seconds": 0.3}
    assert (await report(session, "loop_monitor", max_checks=1, **watch))["triggered"]
    render = "ffmpeg -y -v error -f lavfi -i color=blue:s=64x64:d=1 clip.mp4"
    clip = {"spec": "the clip is 2 seconds long", "generator_cmd": render, "output": "clip.mp4"}
    assert (await report(session, "loop_video_gen", **clip))["verdict"] == "fail"
    assert (await report(session, "audit", url=shop.url))["verdict"] == "fail"
    explored = await report(session, "explore", url=shop.url, budget=40)
    assert explored["verdict"] == "fail" and explored["issues"][0]["steps"]
    assert (await report(session, "review", url=shop.url, goal="A shop"))["status"] == "revise"


@scenario
async def test_an_agent_drafts_and_checks_but_a_person_approves(shop, session):
    shop.repair()
    wish = {"goal": "Sell lamps", "stage": "intent", "url": shop.url}
    unplanned = await session.call_tool("prepare_change", wish)
    assert unplanned.structured_content["error"]["code"] == "no_model"
    intent = await report(session, "prepare_change", proposals=["A lamp costs $20"], **wish)
    shop.approve(intent["draft_id"])
    flow = {"script": ADD, "criteria": "the total is $20"}
    bound = await report(
        session, "prepare_change", stage="bind", requirement_ids=["R1"], proposals=[flow]
    )

    async def check():
        run = await report(session, "check_change")
        return await report(session, "get_result", run_id=run["run_id"], wait_seconds=120)

    assert [it["code"] for it in (await check())["blockers"]] == ["uncovered"]
    shop.approve(bound["draft_id"])
    assert (await check())["accepted"]
    part = await report(session, "check_change", requirements=["R1"], url=shop.url)
    assert part["partial"] and part["url_given"]


@scenario
async def test_a_cancelled_call_ends_and_the_server_goes_on(shop, session):
    endless = {"target": shop.url, "pass_criteria": "no errors", "duration": 600}
    call = asyncio.create_task(session.call_tool("loop_start", endless))
    await asyncio.to_thread(wait_until, lambda: shop.server.requests > 0)
    call.cancel()

    def is_idle():
        loops = json.loads(subprocess.check_output([LOOP, "list", "--json"]))["loops"]
        return not any(loop["busy"] for loop in loops)

    await asyncio.to_thread(wait_until, is_idle)
    assert (await report(session, "explain", criteria="no errors"))["clauses"]


def test_a_long_call_answers_with_an_id_and_goes_on(shop):
    held = {"setup": "until test -f go; do sleep 0.05; done", "script": ADD}
    loop = {"target": shop.url, "pass_criteria": "the total is never NaN"}

    async def main():
        async with connected("--answer-within", "0.1") as session:
            job = await report(session, "loop_start", **loop, **held)
            assert job["status"] == "working" and "verdict" not in job
            again = await report(session, "get_result", run_id=job["run_id"], wait_seconds=0.1)
            assert (again["status"], again["tool"]) == ("working", "loop_start")

            unwanted = {"run_id": (await report(session, "audit", url=shop.url, **held))["run_id"]}
            stopped = await session.call_tool("get_result", unwanted | {"stop": True})
            assert stopped.structured_content["error"]["code"] == "interrupted"
            unknown = await session.call_tool("get_result", {"run_id": "job-0-1"})
            assert unknown.structured_content["error"]["code"] == "unknown_id"

            (shop.dir / "go").touch()
            patiently = {"run_id": job["run_id"], "wait_seconds": 120}
            result = await session.call_tool("get_result", patiently)
            assert result.structured_content["verdict"] == "fail"
            assert "loop_iterate" in result.structured_content["next"]
            assert result.content[-1].type == "image"
            # A call that says how long it takes is waited for.
            assert (await report(session, "loop_start", **loop, duration=0.3))["verdict"] == "pass"
            left = await report(session, "loop_look", url=shop.url, setup="sleep 602")
            assert left["status"] == "working"
            await asyncio.to_thread(wait_until, lambda: "602" in str(marked_processes(shop)))

    asyncio.run(main())
    wait_until(lambda: not marked_processes(shop))


def test_closing_stdin_in_mid_call_leaves_no_process(shop):
    server = subprocess.Popen([LOOP, "mcp"], stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    client = {"name": "test", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    endless = {"target": shop.url, "pass_criteria": "no errors", "duration": 600}
    call = {"name": "loop_start", "arguments": endless | {"run_cmd": "sleep 601"}}
    for message in [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": call},
    ]:
        server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
    server.stdin.flush()
    wait_until(lambda: shop.server.requests > 2)
    assert any("601" in process for process in marked_processes(shop))
    server.stdin.close()
    assert server.wait(timeout=120) == 0
    wait_until(lambda: not marked_processes(shop))
