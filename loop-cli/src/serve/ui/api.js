// Calls to the server, and the token that they carry.

import { tell } from "./messages.js";

const KEY = "token";

const UNREACHABLE = { code: "unreachable", message: "the server does not answer", hint: "Is `loop serve` still running?" };
const EXPIRED = "You were away for so long that your copy of the shop was removed. This is a new one.";

/** Why a call has no result. */
export class Refused extends Error {
  /**
   * @param {Problem} problem
   * @param {boolean} isAnswer Whether it is about what was asked for, and not about the connection or the token.
   */
  constructor(problem, isAnswer) {
    super(problem.message);
    this.problem = problem;
    this.isAnswer = isAnswer;
  }
}

let isPublic = false;
/** @type {Promise<void> | undefined} Calls that find the visitor forgotten share one new start. */
let arriving;

/** Takes the token out of the address, into this tab alone. */
export function takeToken() {
  const link = /^#token=([\w-]+)(\/.*)?$/.exec(location.hash);
  if (!link) return;
  sessionStorage.setItem(KEY, link[1]);
  history.replaceState(null, "", `#${link[2] ?? "/"}`);
}

/** Tells whether the server is a public one. */
export async function connect() {
  isPublic = (await send("server")).public;
  if (isPublic && !sessionStorage.getItem(KEY)) await arrive();
  return isPublic;
}

async function arrive() {
  sessionStorage.setItem(KEY, (await send("visitors", {})).token);
}

/**
 * Reads, or with a body, acts. A visitor whom the server has forgotten starts again, and is told so.
 * @param {string} route
 * @param {object} [body]
 */
export async function call(route, body) {
  try {
    return await send(route, body);
  } catch (error) {
    if (!isPublic || problemOf(error).code !== "unauthorized") throw error;
    arriving ??= arrive().finally(() => (arriving = undefined));
    await arriving;
    if (body) throw new Refused({ code: "expired", message: "that was not done", hint: EXPIRED }, false);
    tell(EXPIRED);
    return send(route);
  }
}

/**
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<any>}
 */
async function send(route, body) {
  const unreachable = () => Promise.reject(new Refused(UNREACHABLE, false));
  const response = await fetch(`/api/${route}`, {
    method: body ? "POST" : "GET",
    headers: {
      Authorization: `Bearer ${sessionStorage.getItem(KEY)}`,
      "Content-Type": "application/json",
    },
    body: JSON.stringify(body),
  }).catch(unreachable);
  const answer = await response.json().catch(unreachable);
  if (!response.ok) throw new Refused(answer?.error ?? UNREACHABLE, response.status !== 401);
  return answer;
}

/**
 * @param {unknown} error
 * @returns {Problem}
 */
export function problemOf(error) {
  if (error instanceof Refused) return error.problem;
  console.error(error);
  return { code: "page_fault", message: `this page has a fault: ${error}`, hint: "Reload it. If that does not help, it is a bug in Loop." };
}
