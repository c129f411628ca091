// Launches the browser and replays steps, recording nothing. Prints the seconds that opening the
// page and the steps took.
const { chromium } = require("playwright-core");
const { job, launchOptions, take } = require("./common.cjs");

(async () => {
  const browser = await chromium.launch(launchOptions);
  const page = await browser.newPage();
  const began = performance.now();
  await page.goto(job.url);
  for (const step of job.steps) await take(page, step);
  console.log((performance.now() - began) / 1000);
  await browser.close();
})();
