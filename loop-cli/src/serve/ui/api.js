// Calls to the server, and the token that they carry.

const KEY = "token";

/** What the server answered instead. */
export class Refused extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

let isPublic = false;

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
 * Reads, or with a body, acts. A visitor whom the server has forgotten starts again.
 * @param {string} route
 * @param {object} [body]
 */
export async function call(route, body) {
  try {
    return await send(route, body);
  } catch (error) {
    if (!isPublic || problemOf(error).code !== "unauthorized") throw error;
    await arrive();
    return send(route);
  }
}

/**
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<any>}
 */
async function send(route, body) {
  const response = await fetch(`/api/${route}`, {
    method: body ? "POST" : "GET",
    headers: {
      Authorization: `Bearer ${sessionStorage.getItem(KEY)}`,
      "Content-Type": "application/json",
    },
    body: JSON.stringify(body),
  });
  const answer = await response.json();
  if (!response.ok) throw new Refused(answer.error);
  return answer;
}

/**
 * @param {unknown} error
 * @returns {Problem}
 */
export function problemOf(error) {
  if (error instanceof Refused) return error.problem;
  return { code: "unreachable", message: "the server does not answer", hint: "Is `loop serve` still running?" };
}
