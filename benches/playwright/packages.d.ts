// The benchmarks install these when they run.
declare module "playwright-core";
declare module "@playwright/test";
