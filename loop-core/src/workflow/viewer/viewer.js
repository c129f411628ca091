// The panes and the keys. It comes last in one script with the files beside it, whose names it shares.

/** @param {Run} report */
function tally({ diff, iteration, coverage }) {
  const changes = diff && iteration !== 1 ? Object.entries(diff) : [];
  const parts = changes.filter(([, ids]) => ids.length).map(([name, ids]) => `${ids.length} ${name}`);
  parts.push(`${coverage.frames_judged} frames`);
  if (coverage.frames_missed) parts.push(`${coverage.frames_missed} missed`);
  return parts.join(", ");
}

/** One iteration: its player, and its report beside or under it. */
class Pane {
  /** @param {number} index */
  constructor(index) {
    const template = find(document, "#pane", HTMLTemplateElement);
    this.root = find(document.importNode(template.content, true), ".pane", HTMLElement);
    const part = (/** @type {string} */ selector) => find(this.root, selector, HTMLElement);
    this.console = new Track(part(".console-marks"), part(".console"));
    this.requests = new Track(part(".request-marks"), part(".requests"));
    this.player = new Player(part(".player"), (time) => this.follow(time));
    const choice = find(this.root, "select", HTMLSelectElement);
    choice.append(...data.titles.map((title) => new Option(title)));
    choice.selectedIndex = index;
    choice.hidden = data.reports.length === 1 && !data.is_monitor;
    choice.onchange = () => this.show(choice.selectedIndex);
    this.show(index);
  }

  /** @param {number} time */
  follow(time) {
    for (const track of [this.console, this.requests]) track.follow(time);
  }

  /** @param {number} index */
  show(index) {
    const [stored, log] = [data.reports[index], data.logs[index]];
    const report = data.is_monitor ? { ...stored, issues: stored.warnings, warnings: [] } : stored;
    const { verdict = "", issues = [], earlier_issues = [], clauses = [], diff } = report;
    const badge = { textContent: verdict, className: `verdict ${verdict}`, hidden: !verdict };
    Object.assign(find(this.root, ".verdict", HTMLElement), badge);
    find(this.root, ".tally", HTMLElement).textContent = (data.is_monitor ? `${report.target}, ` : "") + tally(report);
    this.player.load(report);
    this.console.load(log?.console ?? [], this.player);
    this.requests.load(relative(log?.requests ?? []), this.player);
    this.follow(this.player.slider.valueAsNumber);

    const earlier = earlier_issues.map(({ id, message }) => {
      const [tone, tag] = diff?.fixed.includes(id) ? ["pass", "fixed"] : ["inconclusive", "unverified"];
      return make("li", `card ${tone}`, make("span", "tag", tag), quoted(message));
    });
    const notes = [...report.notes, ...report.coverage.unobserved.map((it) => `Not observed: ${it}`)];
    if (!log && report.recording) notes.push("No console messages or requests were kept with this recording.");
    if (log?.left_out) notes.push(`${log.left_out} more console messages and requests are left out.`);
    if (log?.requests.length && !log.console.length) notes.push("Nothing was written to the console.");
    this.list(".issues", issues.map((issue) => this.issueCard(issue, "fail")));
    this.list(".earlier", earlier);
    this.list(".clauses", clauses.map((clause) => this.clauseCard(clause)));
    this.list(".warnings", report.warnings.map((issue) => this.issueCard(issue, "inconclusive")));
    this.list(".steps", this.player.steps.map((step) => this.stepRow(step)));
    this.list(".notes", notes.map((note) => make("li", "faint", note)));
  }

  /**
   * @param {string} selector
   * @param {HTMLElement[]} items
   */
  list(selector, items) {
    const list = find(this.root, selector, HTMLElement);
    list.replaceChildren(...items);
    list.parentElement?.toggleAttribute("hidden", !items.length);
  }

  /**
   * @param {Issue} issue
   * @param {string} tone
   */
  issueCard(issue, tone) {
    const { expected, observed, selector: element, source, suggestion } = issue;
    const reveal = () => {
      this.player.showIssue(issue);
      this.player.root.scrollIntoView({ block: "nearest" });
    };
    const facts = fields({ expected, observed, element, steps: issue.steps?.join("; ") || null, source, suggestion });
    return make("li", `card ${tone}`, button(reveal, "", quoted(issue.message)), facts);
  }

  /** @param {Clause} clause */
  clauseCard(clause) {
    const { text, reads_as, ignored = [], verdict, reason, suggestion, translated_by, frames = [] } = clause;
    const candidates = (clause.candidates ?? []).map((it) => `${it.wording} (${it.text})`).join("; ");
    const translated = translated_by ? `by the model ${translated_by}` : null;
    const read = { "reads as": reads_as === text ? null : reads_as, ignored: ignored.join("; ") || null };
    const facts = fields({ ...read, translated, about: clause.about ?? null, why: reason, try: suggestion, candidates });
    const jumps = frames.map(({ at_s, moment }) =>
      make("div", "", button(() => this.player.seek(at_s), "", `Frame at ${at_s.toFixed(2)} s: ${moment}`)),
    );
    return make("li", `card ${verdict}`, make("span", "tag", verdict), quoted(text), facts, ...jumps);
  }

  /** @param {Step} step */
  stepRow({ number, description, start_s, failure }) {
    const jump = button(() => this.player.seek(start_s), "", `${number}. ${description}`);
    return make("li", "", jump, make("span", "faint", ` at ${start_s.toFixed(2)} s`), fields({ failed: failure }));
  }
}

/** The last iteration, and before it the last that failed, or else the one before. */
function makePanes() {
  const last = data.reports.length - 1;
  const failed = data.reports.slice(0, last).map(({ verdict }) => verdict).lastIndexOf("fail");
  const indexes = last === 0 ? [0] : [failed < 0 ? last - 1 : failed, last];
  return indexes.map((index) => new Pane(index));
}

function main() {
  const panes = makePanes();
  const compare = find(document, "#compare", HTMLInputElement);
  const playBoth = find(document, "#play-both", HTMLElement);
  let active = panes[0];
  /** Whether the panes were last played together, so that Space is for both. */
  let isPaired = false;
  const layOut = () => {
    const shown = compare.checked ? panes : panes.slice(-1);
    [active, isPaired] = [shown[0], false];
    playBoth.hidden = shown.length === 1;
    find(document, "main", HTMLElement).replaceChildren(...shown.map((pane) => pane.root));
  };
  find(document, "#target", HTMLElement).textContent = data.is_monitor ? "What a monitor saw" : data.reports[0].target;
  find(document, "#compare-label", HTMLElement).hidden = panes.length === 1;
  compare.checked = panes.length > 1;
  compare.onchange = layOut;
  layOut();

  const players = panes.map(({ player }) => player);
  const isPlaying = () => isPaired && players.some(({ video }) => !video.paused);
  const toggleBoth = () => {
    if (isPlaying()) return players.forEach(({ video }) => video.pause());
    if (!isPaired || players.every((it) => it.isAtEnd)) players.forEach((it) => it.seek(0));
    isPaired = true;
    players.filter((it) => !it.isAtEnd).forEach((it) => it.toggle());
  };
  const toggle = () => (isPaired ? toggleBoth() : active.player.toggle());
  const pressesWithSpace = (/** @type {unknown} */ it) => it instanceof HTMLButtonElement || it === compare;
  playBoth.onclick = toggleBoth;
  for (const pane of panes) {
    const label = () => (playBoth.textContent = isPlaying() ? "Pause both" : "Play both");
    const activate = () => {
      [active, isPaired] = [pane, false];
      label();
    };
    for (const event of ["pointerdown", "focusin"]) pane.root.addEventListener(event, activate);
    for (const event of ["play", "pause"]) pane.player.video.addEventListener(event, label);
  }
  // What the mouse has pressed does not keep the focus, or Space would press it again.
  document.onclick = ({ detail }) => {
    const pressed = document.activeElement;
    if (detail > 0 && pressed instanceof HTMLElement && pressesWithSpace(pressed)) pressed.blur();
  };
  document.onkeydown = (event) => {
    if (event.target instanceof HTMLSelectElement || event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowLeft") active.player.step(-1);
    else if (event.key === "ArrowRight") active.player.step(1);
    else if (event.key === " " && !pressesWithSpace(event.target)) toggle();
    else return;
    event.preventDefault();
  };
}

main();
