// @ts-check
// Words from reports reach the page only as text nodes, never as markup.
export {};

/**
 * @typedef {object} Issue
 * @property {string} id
 * @property {string} message
 * @property {string} expected
 * @property {string} observed
 * @property {number} start_s
 * @property {number} end_s
 * @property {string | null} selector
 * @property {string | null} screenshot
 * @property {boolean} [screenshot_exact]
 * @property {string | null} source
 * @property {string | null} suggestion
 *
 * @typedef {object} Clause
 * @property {string} text
 * @property {string | null} reads_as
 * @property {string} verdict
 * @property {string} reason
 * @property {string | null} suggestion
 * @property {string[]} [ignored]
 * @property {string} [about]
 * @property {{ wording: string, text: string }[]} [candidates]
 * @property {string} [translated_by]
 * @property {{ at_s: number, moment: string }[]} [frames]
 *
 * @typedef {{ number: number, description: string, start_s: number, failure: string | null }} Step
 *
 * @typedef {object} Entry A message of the console, or a request.
 * @property {number} start_s
 * @property {number} end_s
 * @property {string} label
 * @property {string} text
 * @property {string} detail
 * @property {"fault" | "doubt" | "plain" | "file"} class
 *
 * @typedef {{ console: Entry[], requests: Entry[], left_out: number }} Log
 *
 * @typedef {object} Report An iteration, or a capture, which lacks the optional fields.
 * @property {string} target
 * @property {Issue[]} warnings
 * @property {string[]} notes
 * @property {{ frames_judged: number, frames_missed: number, unobserved: string[] }} coverage
 * @property {{ video: string | null, duration_s: number, steps: Step[] } | null} recording
 * @property {number} [iteration]
 * @property {string} [verdict]
 * @property {Clause[]} [clauses]
 * @property {Issue[]} [issues]
 * @property {Issue[]} [earlier_issues]
 * @property {Record<"fixed" | "unchanged" | "new" | "unverified", string[]>} [diff]
 * @property {{ message: string, hint: string }} [error]
 */

/**
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
function find(root, selector, type) {
  const found = root.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the viewer has no ${selector}`);
  return found;
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

/**
 * @param {() => void} onclick
 * @param {string} className
 * @param {...(Node | string)} children
 */
function button(onclick, className, ...children) {
  return Object.assign(make("button", className, ...children), { onclick });
}

/** @param {Record<string, string | null>} values Those that are empty are left out. */
function fields(values) {
  const pairs = Object.entries(values).flatMap(([name, value]) =>
    value ? [make("dt", "", name), make("dd", "", value)] : [],
  );
  return make("dl", "", ...pairs);
}

/**
 * @type {{
 *   reports: Report[], titles: string[], logs: (Log | null)[], is_monitor: boolean,
 *   media: Record<string, string>, pictures: Record<string, number[]>,
 * }}
 */
const data = JSON.parse(find(document, "#data", HTMLScriptElement).text);

/** @type {Map<string, string>} */
const urls = new Map();

/**
 * An address for an embedded file, if it is there.
 * @param {string | null | undefined} path
 */
function mediaUrl(path) {
  if (path && !urls.has(path) && Object.hasOwn(data.media, path)) {
    const binary = atob(data.media[path]);
    const bytes = new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));
    const extension = path.split(".").pop();
    const type = `${extension === "png" ? "image" : "video"}/${extension}`;
    urls.set(path, URL.createObjectURL(new Blob([bytes], { type })));
  }
  return urls.get(path ?? "");
}

/** @param {Report} report */
function tally({ diff, iteration, coverage }) {
  const changes = diff && iteration !== 1 ? Object.entries(diff) : [];
  const parts = changes.filter(([, ids]) => ids.length).map(([name, ids]) => `${ids.length} ${name}`);
  parts.push(`${coverage.frames_judged} frames`);
  if (coverage.frames_missed) parts.push(`${coverage.frames_missed} missed`);
  return parts.join(", ");
}

/** Less than the millisecond that times are rounded to, so that a seek lands inside its picture. */
const HAIR = 0.0004;

/** The height in pixels of a row of marks, and the most rows that a lane has. */
const ROW = 26;
const MAX_ROWS = 4;

/**
 * Moves each mark that would lie over another to a further row, while there is one.
 * @param {HTMLElement} lane
 */
function spread(lane) {
  const marks = [...lane.querySelectorAll("button")].map((mark) => ({ mark, box: mark.getBoundingClientRect() }));
  /** @type {number[]} Where each row's last mark ends. */
  const ends = [];
  for (const { mark, box } of marks.sort((a, b) => a.box.left - b.box.left)) {
    const free = ends.findIndex((end) => end <= box.left);
    const row = free >= 0 ? free : ends.length < MAX_ROWS ? ends.length : ends.indexOf(Math.min(...ends));
    ends[row] = box.right;
    mark.style.top = `${row * ROW}px`;
  }
  lane.style.height = `${ends.length * ROW}px`;
}

/** A video with its timeline and controls. */
class Player {
  /** @type {Step[]} */
  steps = [];
  duration = 0;
  /** @type {number[]} When each picture of the video begins. */
  pictures = [];

  /**
   * @param {HTMLElement} root
   * @param {(time: number) => void} ontime Told of each time that is shown.
   */
  constructor(root, ontime) {
    this.root = root;
    this.ontime = ontime;
    this.video = find(root, "video", HTMLVideoElement);
    this.still = find(root, "img", HTMLImageElement);
    this.slider = find(root, "input", HTMLInputElement);
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
    this.part(".play").onclick = this.video.onclick = () => this.toggle();
    this.part(".back").onclick = () => this.step(-1);
    this.part(".forward").onclick = () => this.step(1);
    this.video.onplay = this.video.onpause = () => this.follow();
    this.video.onerror = () => this.explain("This browser cannot play the video.");
    new ResizeObserver(() => this.spreadMarks()).observe(this.slider);
  }

  spreadMarks() {
    for (const lane of [".step-marks", ".issue-marks"]) spread(this.part(lane));
  }

  /** @param {string} selector */
  part(selector) {
    return find(this.root, selector, HTMLElement);
  }

  /** @param {Report} report */
  load({ recording, coverage, issues = [], warnings, error }) {
    const url = mediaUrl(recording?.video);
    const cause = error ? `${error.message}\n${error.hint}` : "The video is not in this file.";
    this.explain(url ? "" : cause);
    if (url) this.video.src = url;
    this.steps = recording?.steps ?? [];
    this.duration = recording?.duration_s ?? 0;
    // Where they are not known, a step is never less than a frame at 60 Hz, or it could land on the same picture.
    const length = Math.ceil(Math.min(coverage.frames_judged, this.duration * 60));
    const known = data.pictures[recording?.video ?? ""] ?? [];
    this.pictures = known.length ? known : Array.from({ length }, (_, index) => (index * this.duration) / length);
    this.slider.max = String(this.duration);
    this.part(".step-marks").replaceChildren(...this.steps.map((step) => this.stepMark(step)));
    this.part(".issue-marks").replaceChildren(
      ...warnings.map((warning) => this.issueMark(warning, "inconclusive")),
      ...issues.map((issue) => this.issueMark(issue, "fail")),
    );
    this.spreadMarks();
    if (issues.length) this.showIssue(issues[0]);
    else this.seek(this.duration);
  }

  /** @param {string} cause Why there is no video, or nothing if there is one. */
  explain(cause) {
    Object.assign(this.part(".missing"), { textContent: cause, hidden: !cause });
    this.video.hidden = this.part(".controls").hidden = this.part(".timeline").hidden = !!cause;
  }

  /** @param {number} seconds */
  percent(seconds) {
    return `${Math.min(100, (100 * seconds) / (this.duration || 1))}%`;
  }

  /** @param {Step} step */
  stepMark({ number, description, start_s, failure }) {
    const mark = button(() => this.seek(start_s), failure ? "fail" : "", String(number));
    mark.title = mark.ariaLabel = `Step ${number}: ${description}`;
    mark.style.left = this.percent(start_s);
    return mark;
  }

  /**
   * @param {Issue} issue
   * @param {string} tone
   */
  issueMark(issue, tone) {
    const mark = button(() => this.showIssue(issue), tone);
    mark.title = mark.ariaLabel = issue.message;
    mark.style.left = this.percent(issue.start_s);
    mark.style.width = this.percent(issue.end_s - issue.start_s);
    return mark;
  }

  /**
   * Covers the video with the screenshot, which has the place outlined.
   * @param {Issue} issue
   */
  showIssue(issue) {
    this.seek(issue.start_s);
    const url = mediaUrl(issue.screenshot);
    if (url) Object.assign(this.still, { src: url, hidden: false });
    this.part(".inexact").hidden = issue.screenshot_exact !== false;
  }

  /** @param {number} seconds */
  seek(seconds) {
    const time = Math.min(Math.max(seconds, 0), this.duration);
    this.video.pause();
    this.video.currentTime = time + HAIR;
    this.uncover();
    this.showTime(time);
  }

  uncover() {
    this.still.hidden = this.part(".inexact").hidden = true;
  }

  /** @param {1 | -1} direction */
  step(direction) {
    const shown = this.pictures.filter((start) => start <= this.slider.valueAsNumber + HAIR).length - 1;
    this.seek(this.pictures[shown + direction] ?? direction * this.duration);
  }

  get isAtEnd() {
    return this.video.hidden || this.video.ended || this.slider.valueAsNumber > this.duration - 1 / 60;
  }

  toggle() {
    if (!this.video.paused || this.video.hidden) return this.video.pause();
    if (this.isAtEnd) this.seek(0);
    this.uncover();
    // Playing is refused only when a pause or another video comes first.
    this.video.play().catch(() => {});
  }

  follow() {
    this.part(".play").textContent = this.video.paused ? "Play" : "Pause";
    this.showTime(Math.min(this.video.currentTime, this.duration));
    if (!this.video.paused) requestAnimationFrame(() => this.follow());
  }

  /** @param {number} time */
  showTime(time) {
    const step = this.steps.filter(({ start_s }) => start_s <= time + 1e-6).pop();
    this.slider.valueAsNumber = time;
    this.part(".step").textContent = step ? `${step.number}. ${step.description}` : "";
    this.part(".time").textContent = `${time.toFixed(3)} / ${this.duration.toFixed(2)} s`;
    this.root.style.setProperty("--now", this.percent(time));
    this.ontime(time);
  }
}

/** The console or the requests: a lane of the timeline, and a list that follows the video. */
class Track {
  /** @type {Entry[]} */
  entries = [];
  /** @type {HTMLElement[]} */
  rows = [];
  /** How many of the entries have begun. */
  begun = -1;

  /**
   * @param {HTMLElement} lane
   * @param {HTMLElement} list
   */
  constructor(lane, list) {
    this.lane = lane;
    this.list = list;
  }

  /**
   * @param {Entry[]} entries In order of time.
   * @param {Player} player
   */
  load(entries, player) {
    const jump = (/** @type {number} */ index) => {
      player.seek(entries[index].start_s);
      this.select(index);
    };
    const marks = entries.map((entry, index) => {
      const onclick = () => {
        jump(index);
        this.rows[index].scrollIntoView({ block: "nearest" });
      };
      // The lists are the way for a keyboard, and these are too small to be controls.
      const mark = Object.assign(make("span", entry.class), { title: `${entry.label} ${entry.text}`, onclick });
      const left = `min(${player.percent(entry.start_s)}, 100% - 5px)`;
      Object.assign(mark.style, { left, width: player.percent(Math.min(entry.end_s, player.duration) - entry.start_s) });
      return mark;
    });
    this.rows = entries.map(({ start_s, end_s, label, text, detail, class: tone }, index) => {
      const more = [end_s > start_s && `${Math.round((end_s - start_s) * 1000)} ms`, detail].filter(Boolean).join(", ");
      const words = make("span", "", text, make("span", "faint", more && ` · ${more}`));
      return make("li", tone, button(() => jump(index), "", make("span", "faint", `${start_s.toFixed(2)} s`), make("span", "tag", label), words));
    });
    [this.entries, this.begun] = [entries, -1];
    this.lane.replaceChildren(...marks);
    this.list.replaceChildren(...this.rows);
    for (const part of [this.lane, this.list.parentElement]) part?.toggleAttribute("hidden", !entries.length);
  }

  /** @param {number} time */
  follow(time) {
    const begun = this.entries.filter(({ start_s }) => start_s <= time + HAIR).length;
    if (begun === this.begun) return;
    this.begun = begun;
    this.rows.forEach((row, index) => row.classList.toggle("later", index >= begun));
    this.select(begun - 1);
  }

  /**
   * Marks a row, and brings it into the list's view without moving the page.
   * @param {number} index
   */
  select(index) {
    this.rows.forEach((row, own) => (row.ariaCurrent = own === index ? "time" : null));
    const { offsetTop = 0, offsetHeight = 0 } = this.rows[index] ?? {};
    const { list } = this;
    list.scrollTop = Math.min(offsetTop, Math.max(list.scrollTop, offsetTop + offsetHeight - list.clientHeight));
  }
}

/**
 * Requests without the origin of the page, which is that of the first.
 * @param {Entry[]} requests
 */
function relative(requests) {
  const origin = /^\S+( https?:\/\/[^/]+\/)/.exec(requests[0]?.text ?? "")?.[1];
  return requests.map((it) => (origin ? { ...it, text: it.text.replace(origin, " /") } : it));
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
      return make("li", `card ${tone}`, make("span", "tag", tag), message);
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
    const facts = fields({ expected, observed, element, source, suggestion });
    return make("li", `card ${tone}`, button(reveal, "", issue.message), facts);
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
    return make("li", `card ${verdict}`, make("span", "tag", verdict), text, facts, ...jumps);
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
