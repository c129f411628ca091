// A double click whose second half comes after the page has been drawn again, which no step can make.
const [cli, executablePath, link] = process.argv.slice(2);
const { chromium } = require(require("node:path").dirname(cli));

(async () => {
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.goto(link);
  const reject = page.getByRole("button", { name: "Reject" }).first();
  await reject.click();
  await page.getByText("1 draft to decide on").waitFor();
  await page.locator(".page:not([inert])").waitFor();
  await reject.hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  // A button is disabled for as long as its request runs.
  await page.locator("article button:disabled").waitFor({ state: "detached" });
  await browser.close();
})();
