// The console and the requests.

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
      const words = make("span", "", quoted(text), make("span", "faint", more && ` · ${more}`));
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
