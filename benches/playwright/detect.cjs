// For each page, whether its fault is caught by an assertion after each step, and by a screenshot
// every second. Prints a list of pairs.
const { chromium } = require("playwright-core");
const { job, launchOptions, take } = require("./common.cjs");

/**
 * It does not retry: a retrying assertion would wait until the fault had gone, and pass.
 * @param {any} page
 */
async function byAssertions(page) {
  let caught = false;
  for (const step of job.steps) {
    await take(page, step);
    caught ||= (await page.locator("#total").textContent()).includes("NaN");
  }
  return caught;
}

/**
 * A picture counts if the total differs from how it began, as with a perfect judge.
 * @param {any} page
 * @param {number} phase Milliseconds until the first.
 */
async function byScreenshots(page, phase) {
  const clip = await page.locator("#total").boundingBox();
  const shoot = () => page.screenshot({ clip });
  const good = await shoot();
  /** @type {Promise<Buffer>[]} */
  const shots = [];
  let timer = setTimeout(function next() {
    shots.push(shoot());
    timer = setTimeout(next, 1000);
  }, phase);
  for (const step of job.steps) await take(page, step);
  clearTimeout(timer);
  return (await Promise.all(shots)).some((shot) => !shot.equals(good));
}

(async () => {
  const browser = await chromium.launch(launchOptions);
  const results = [];
  for (const { url, phase } of job.trials) {
    const pages = await Promise.all([browser.newPage(), browser.newPage()]);
    await Promise.all(pages.map((page) => page.goto(url)));
    results.push(await Promise.all([byAssertions(pages[0]), byScreenshots(pages[1], phase)]));
    await Promise.all(pages.map((page) => page.close()));
  }
  console.log(JSON.stringify(results));
  await browser.close();
})();
