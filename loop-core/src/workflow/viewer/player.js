// The video, with its steps and issues on a timeline.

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

  /** @param {Run} report */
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
