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

/** @type {{ reports: Report[], media: Record<string, string>, pictures: Record<string, number[]> }} */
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

/** A video with its timeline and controls. */
class Player {
  /** @type {Step[]} */
  steps = [];
  duration = 0;
  /** @type {number[]} When each picture of the video begins. */
  pictures = [];

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.video = find(root, "video", HTMLVideoElement);
    this.still = find(root, "img", HTMLImageElement);
    this.slider = find(root, "input", HTMLInputElement);
    this.slider.oninput = () => this.seek(this.slider.valueAsNumber);
    this.part(".play").onclick = this.video.onclick = () => this.toggle();
    this.part(".back").onclick = () => this.step(-1);
    this.part(".forward").onclick = () => this.step(1);
    this.video.onplay = this.video.onpause = () => this.follow();
    this.video.onerror = () => this.explain("This browser cannot play the video.");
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

  toggle() {
    if (!this.video.paused || this.video.hidden) return this.video.pause();
    if (this.slider.valueAsNumber > this.duration - 1 / 60) this.seek(0);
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
  }
}

/** One iteration: its player, and its report beside or under it. */
class Pane {
  /** @param {number} index */
  constructor(index) {
    const template = find(document, "#pane", HTMLTemplateElement);
    this.root = find(document.importNode(template.content, true), ".pane", HTMLElement);
    this.player = new Player(find(this.root, ".player", HTMLElement));
    const choice = find(this.root, "select", HTMLSelectElement);
    choice.append(...data.reports.map(({ iteration }) => new Option(`Iteration ${iteration ?? 1}`)));
    choice.selectedIndex = index;
    choice.hidden = data.reports.length === 1;
    choice.onchange = () => this.show(data.reports[choice.selectedIndex]);
    this.show(data.reports[index]);
  }

  /** @param {Report} report */
  show(report) {
    const { verdict = "", issues = [], earlier_issues = [], clauses = [], diff } = report;
    const badge = { textContent: verdict, className: `verdict ${verdict}`, hidden: !verdict };
    Object.assign(find(this.root, ".verdict", HTMLElement), badge);
    find(this.root, ".tally", HTMLElement).textContent = tally(report);
    this.player.load(report);

    const earlier = earlier_issues.map(({ id, message }) => {
      const [tone, tag] = diff?.fixed.includes(id) ? ["pass", "fixed"] : ["inconclusive", "unverified"];
      return make("li", `card ${tone}`, make("span", "tag", tag), message);
    });
    const notes = [...report.notes, ...report.coverage.unobserved.map((it) => `Not observed: ${it}`)];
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
  const layOut = () => {
    const shown = compare.checked ? panes : panes.slice(-1);
    active = shown[0];
    playBoth.hidden = shown.length === 1;
    find(document, "main", HTMLElement).replaceChildren(...shown.map((pane) => pane.root));
  };
  find(document, "#target", HTMLElement).textContent = data.reports[0].target;
  find(document, "#compare-label", HTMLElement).hidden = panes.length === 1;
  compare.checked = panes.length > 1;
  compare.onchange = layOut;
  layOut();

  playBoth.onclick = () => {
    for (const { player } of panes) {
      player.seek(0);
      player.toggle();
    }
  };
  for (const pane of panes) {
    for (const event of ["pointerdown", "focusin"]) pane.root.addEventListener(event, () => (active = pane));
  }
  document.onkeydown = (event) => {
    if (event.target instanceof HTMLSelectElement || event.altKey || event.ctrlKey || event.metaKey) return;
    const pressesControl = event.target instanceof HTMLButtonElement || event.target === compare;
    if (event.key === "ArrowLeft") active.player.step(-1);
    else if (event.key === "ArrowRight") active.player.step(1);
    else if (event.key === " " && !pressesControl) active.player.toggle();
    else return;
    event.preventDefault();
  };
}

main();
