import asyncio
import json
import pickle
import signal
import subprocess
import sys
import threading
from datetime import timedelta

import pytest
import the_loop
from conftest import ADD, CONDITIONS, LOOP, marked_processes, wait_until
from the_loop._record import decode
from the_loop._session import call

GLANCE = [{"action": "wait", "seconds": 0.1}]


def test_a_loop_fails_readably_and_is_proved_fixed(shop):
    shop.shows("<i>$NaN</i>\x1b[2J")
    report = the_loop.start(shop.url, "the total is never NaN", script=ADD, viewport="640x480")
    issue = report.issues[0]
    assert (report.verdict, issue.source, issue.step) == ("fail", "shop.js:1", 1)
    assert "$NaN" in issue.observed and issue.screenshot.is_file()
    with pytest.raises(AssertionError, match=r"(?s)observed .*\$NaN.*screenshot /") as failure:
        report.assert_passed()
    assert "\x1b" not in str(failure.value)
    notebook = report._repr_html_()
    assert "data:image/png;base64," in notebook and "<i>" not in notebook
    assert pickle.loads(pickle.dumps(report)) == report == the_loop.status(report.loop_id)

    shop.repair()
    after = the_loop.iterate(report.loop_id, store=shop.store)
    after.assert_passed()
    assert after.diff.fixed == [issue.id] and after.proof.mp4.is_file()
    assert "data:image/gif" in after._repr_html_()
    printed = subprocess.run(
        [LOOP, "status", after.loop_id, "--json"], capture_output=True, check=True
    )
    assert json.loads(printed.stdout) == after.to_dict()

    the_loop.judge(after, '"NaN" never appears').assert_passed()
    assert the_loop.judge(after.loop_id, '"NaN" never appears', iteration=1).verdict == "fail"

    [seen] = the_loop.search(report.loop_id, "$20.00").matches
    assert seen.iteration == 2 and seen.place.width > 0
    assert (
        the_loop.viewer(report.loop_id, out="v.html").bytes == (shop.dir / "v.html").stat().st_size
    )
    assert not the_loop.stop(report.loop_id).stopped
    assert not the_loop.prune().removed and not the_loop.prune([]).removed
    assert len(the_loop.prune(older_than=timedelta(0), dry_run=True).removed) == 3
    assert [it.iterations for it in the_loop.prune(report.loop_id).removed] == [2]
    assert len(the_loop.list_store().loops) == len(the_loop.prune(all=True).removed) == 2


def test_a_report_says_how_many_repeats_passed(shop):
    shop.repair()
    report = the_loop.start("index.html", "no NaN", script=ADD, repeat=2, wait_limit=20)
    assert (report.repeats.runs, report.repeats.passed, report.flaky) == (2, 2, False)
    assert "1 of 1 recordings passed" in str(the_loop.iterate(report, repeat=1))


def test_what_is_inconclusive_has_not_passed(shop):
    assert not the_loop.explain(["the total is 5", "it sparks joy verily"]).understood
    with pytest.warns(the_loop.LoopWarning, match="not understood") as warned:
        report = the_loop.start(shop.url, "it sparks joy verily", script=GLANCE)
    assert warned[0].filename == __file__
    with pytest.raises(AssertionError, match="inconclusive: it sparks joy"):
        report.assert_passed()


def test_a_clause_has_its_elements():
    bare = {"text": "the total is $5", "verdict": "inconclusive", "reason": "several fit"}
    assert (decode(the_loop.Clause, bare).about, decode(the_loop.Clause, bare).candidates) == (
        None,
        [],
    )
    candidate = {"wording": 'the "Total due" value', "text": "$5"}
    report = decode(the_loop.Report, {"clauses": [{**bare, "candidates": [candidate]}]})
    assert report.clauses[0].candidates[0].text == "$5"
    assert 'the "Total due" value ($5)' in str(report)


def test_errors_are_exceptions(shop):
    with pytest.raises(the_loop.InputError) as refused:
        the_loop.start(shop.url, "the total is 5", script=[{"action": "clik"}])
    assert "click" in str(refused.value) and isinstance(refused.value, ValueError)
    shop.server.shutdown()
    shop.server.server_close()
    with pytest.raises(the_loop.UnavailableError) as down:
        the_loop.start(shop.url, "the total is 5")
    assert pickle.loads(pickle.dumps(down.value)).code == "target_unreachable"
    for wrong in [{"duration": -1}, {"duration": float("nan")}, {"viewport": "wide"}]:
        with pytest.raises(the_loop.InputError, match=next(iter(wrong))):
            the_loop.start(shop.url, "the total is 5", **wrong)
    with pytest.raises(TypeError, match="criteria"):
        the_loop.start(shop.url, 5)
    with pytest.raises(TypeError, match="older_than: expected a timedelta"):
        the_loop.prune(older_than=7)
    with pytest.raises(the_loop.InputError, match="all cannot be given with ids"):
        the_loop.prune([], all=True)
    with pytest.raises(the_loop.InputError, match="jobs cannot be given with merge"):
        the_loop.check(merge=["1.json"], jobs=2)


def test_a_flow_is_explained_line_by_line(shop):
    flow = the_loop.explain_flow("click Add\nfrobnicate", "the total is $20")
    assert [it.error is None for it in flow.lines] == [True, False] and flow.clauses[0].understood


def test_the_machine_and_its_spending(shop, monkeypatch):
    usage = the_loop.usage()
    assert (usage.calls, usage.lines, usage.budget.cost) == (0, [], None)
    # With no browser to start, it is quick.
    monkeypatch.setenv("LOOP_CHROMIUM", str(shop.dir / "absent"))
    report = the_loop.doctor()
    assert not report.ok and "LOOP_CHROMIUM" in str(report)


def test_games_captures_and_monitors(shop):
    game = the_loop.game(shop.url, "the total is $0.00", seed=7, clock="virtual", duration=0.3)
    assert (game.verdict, game.seed) == ("pass", 7)
    capture = the_loop.capture(shop.dir / "index.html", script=json.dumps(ADD))
    assert capture.recording.video.is_file() and capture.warnings[0].kind == "garbage_text"
    monitor = the_loop.monitor(shop.url, "NaN appears", script=ADD, max_checks=1)
    assert monitor.triggered and not monitor.passed
    assert monitor.recent_events[0].detections[0].screenshot.is_file()


def test_a_look_shows_the_page_after_its_steps(shop):
    shop.shows("<i>$20.00</i>\x1b[2J\u202e")
    look = the_loop.look(shop.url, script=ADD, viewport=(640, 480))
    assert look.complete and look.url == shop.url and look.screenshot.is_file()
    assert "Lamp" in look.outline and "$20.00" in look.text
    assert "Lamp" in str(look) and not {"\x1b", "\u202e"} & set(str(look))
    assert "data:image/png;base64," in look._repr_html_() and "<i>" not in look._repr_html_()
    assert the_loop.status(look.look_id) == look
    the_loop.judge(look, '"Lamp" appears').assert_passed()


def test_steps_in_words_under_conditions(shop):
    shop.tells()
    shop.assert_was_told(the_loop.look(shop.url, **CONDITIONS).text)
    mocked = the_loop.look(shop.url, script=['mock /seed.txt with body "x"', "wait", *ADD])
    assert [mock.requests for mock in mocked.recording.mocks] == [1]


def test_recording_needs_a_display(shop, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    with pytest.raises(the_loop.UnavailableError) as refused:
        the_loop.record(shop.url, out="flow.steps")
    assert "needs a display" in refused.value.hint


def test_a_rendered_video(shop):
    render = "ffmpeg -y -v error -f lavfi -i color=blue:s=64x64:d=1 clip.mp4"
    the_loop.video_gen("the clip is 1 second long", render, output="clip.mp4").assert_passed()


def test_audit_and_review(shop):
    audit = the_loop.audit(shop.url, viewport=[(500, 400)])
    assert audit.verdict == "fail" and "NaN" in str(audit)
    packet = the_loop.review(shop.url, criteria="the total is $20", script=ADD, test="true")
    assert packet.status == "revise" and packet.changes[0].required
    shop.repair()
    the_loop.iterate(packet).assert_passed()


def test_a_match_runs_its_generator(shop):
    repair = "sed -i.old s/NaN/20.00/ shop.js"
    report = the_loop.match(
        "A lamp", repair, shop.url, criteria="the total is $20", script=ADD, max_rounds=1
    )
    assert (report.stop_reason, report.rounds, report.goal) == ("accepted", 1, "A lamp")


def test_an_exploration_gives_the_steps_of_its_issues(shop):
    with pytest.warns(the_loop.LoopWarning, match="changes its data"):
        report = the_loop.explore(shop.url, budget=60, seed=3, viewport=(800, 600))
    [issue] = report.issues
    assert (issue.kind, issue.steps) == ("garbage_text", ['click the "Add" button'])
    assert (report.explore.seed, report.explore.controls_tried) == (3, 1)
    with pytest.raises(the_loop.InputError, match="nonesuch"):
        the_loop.Ledger().adopt(report.loop_id, "nonesuch")
    with pytest.raises(the_loop.InputError, match="loopback"):
        the_loop.explore("https://app.invalid")


def test_a_check_passes_only_if_accepted(shop):
    ledger = the_loop.Ledger()
    ledger.init(shop.url)
    draft = ledger.add("A lamp costs $20", criteria="the total is $20", script=ADD, name="buy")
    assert draft.changes[0].trial.issues[0].screenshot.is_file() and "$NaN" in str(draft)
    shop.approve(draft.draft_id)
    with pytest.raises(AssertionError, match="R1 failed: A lamp costs"):
        the_loop.check().assert_passed()
    shop.repair()
    shard = the_loop.check(shop.dir, jobs=1, shard=(1, 1))
    (shop.store / "1.json").write_text(json.dumps(shard.to_dict()))
    the_loop.check(merge=[shard], junit=shop.store / "junit.xml").assert_passed()
    the_loop.check(merge=["../store/1.json"]).assert_passed()
    assert "A lamp costs $20" in (shop.store / "junit.xml").read_text()
    part = the_loop.check(requirements="R1", url=shop.url)
    assert (part.verdict, part.passed, part.partial, part.url_given) == ("pass", False, True, True)
    assert [it.run_id for it in ledger.history(limit=1).checks] == [part.run_id]
    assert "$20.00" in ledger.outline(after="buy").outline


def test_a_program_drafts_and_only_a_person_decides(shop, monkeypatch):
    ledger = the_loop.Ledger()
    monkeypatch.chdir(shop.dir.parent)
    assert ledger.init("index.html", viewport=(640, 480), locale="de-DE").file.parent == shop.dir
    assert all(it in (shop.dir / "loop.toml").read_text() for it in ("640", "de-DE"))
    first, late = ledger.add("A lamp is sold"), ledger.add("A desk is sold")
    assert not ledger.list().requirements and len(ledger.list().drafts) == 2
    with pytest.raises(the_loop.InputError, match="script cannot be given without criteria"):
        ledger.add("A lamp costs $20", script=ADD)
    for verb in ("approve", "reject"):
        with pytest.raises(TypeError):
            call(verb, ("draft",), {"draft": first.draft_id})
    monkeypatch.chdir(shop.dir)
    shop.approve(first.draft_id)
    assert ledger.show(late.draft_id).stale and not ledger.redo(late.draft_id).stale

    approved = (shop.dir / "loop.toml").read_text()
    assert ledger.revise("R1", "A lamp is shown").weakens
    assert "connect" in [it.changes[0].kind for it in ledger.init(shop.url).drafts]
    for ask in (lambda: ledger.propose("Sell desks"), lambda: ledger.plan("R1", max_actions=2)):
        with pytest.raises(the_loop.LoopError, match="model"):
            ask()
    bound = ledger.bind("R1", '"Lamp" appears', script="goto index.html", alone=True)
    assert bound.changes[0].after.flow["alone"]
    assert ledger.try_draft(bound.draft_id).changes[0].trial.verdict == "pass"
    retired = ledger.retire("R1", "Lamps are out")
    assert (shop.dir / "loop.toml").read_text() == approved
    shop.approve(retired.draft_id)
    assert ledger.restore("R1").changes[0].before.retired == "Lamps are out"
    assert ledger.history().decisions[0].state == "approved"


def test_it_runs_inside_an_event_loop_and_releases_the_gil(shop):
    # The page is served by a thread of this process, which could not run otherwise.
    async def cell():
        return the_loop.start(shop.url, "the total is $0.00", script=GLANCE)

    assert threading.active_count() > 1
    asyncio.run(cell()).assert_passed()


def test_ctrl_c_raises_and_leaves_no_process(shop):
    # A background job inherits "ignore" for this signal, and Python then installs no handler.
    program = (
        "import signal, the_loop; signal.signal(signal.SIGINT, signal.default_int_handler); "
        f"the_loop.start({shop.url!r}, 'no errors', duration=600)"
    )
    the_loop.close()
    child = subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE)
    wait_until(lambda: shop.server.requests > 0)
    child.send_signal(signal.SIGINT)
    assert child.communicate(timeout=120)[1].strip().endswith(b"KeyboardInterrupt")
    wait_until(lambda: not marked_processes(shop))


def test_the_command_runs_the_demo_outside_the_checkout(shop):
    demo = json.loads(subprocess.check_output([LOOP, "demo", "--json"]))
    assert (demo["before"]["verdict"], demo["verdict"]) == ("fail", "pass")
    assert subprocess.call([LOOP, "explain", "it sparks joy verily"]) == 3
