/** @typedef {{ action: string, selector: string, value: string, seconds: number }} Step */

exports.job = JSON.parse(process.env.JOB ?? "{}");
exports.launchOptions = { executablePath: process.env.CHROMIUM };

/**
 * Takes a step of a Loop script.
 * @param {any} page
 * @param {Step} step
 */
exports.take = async (page, { action, selector, value, seconds }) => {
  if (action === "wait") return page.waitForTimeout(seconds * 1000);
  const element = page.locator(selector).first();
  return action === "wait_for" ? element.waitFor() : element[action](value);
};
