const { expect, test } = require("@playwright/test");
const { job, launchOptions, take } = require("./common.cjs");

test.use({ launchOptions });
test.describe.configure({ mode: "parallel" });

for (const { steps, total } of job.flows) {
  test(`it costs ${total}`, async (/** @type {any} */ { page }) => {
    await page.goto(job.url);
    for (const step of steps) await take(page, step);
    await expect(page.locator("#total")).toHaveText(total);
    await expect(page.getByText("Thank you")).toBeVisible();
  });
}
