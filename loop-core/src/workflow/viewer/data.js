// What is embedded in the page.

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
 * @property {string[]} [steps]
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
 * @typedef {object} Run An iteration, or a capture, which lacks the optional fields.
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
 * @type {{
 *   reports: Run[], titles: string[], logs: (Log | null)[], is_monitor: boolean,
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
