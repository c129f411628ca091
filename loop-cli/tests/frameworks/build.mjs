// Usage: node build.mjs OUT. Writes each app to OUT/<name>/.
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const APPS = [
  { name: "mui", entry: "mui.jsx", title: "Stockroom" },
  { name: "antd", entry: "antd.jsx", title: "Billing" },
  { name: "shadcn", entry: "shadcn.jsx", title: "Invoices" },
  { name: "bootstrap", entry: "bootstrap.js", title: "Helpdesk" },
  { name: "elements", entry: "elements.js", title: "Tea shop" },
];

const out = process.argv[2];
if (!out) {
  console.error("usage: node build.mjs OUT");
  process.exit(2);
}

for (const { name, entry, title } of APPS) {
  const dir = resolve(out, name);
  const { metafile } = await build({
    entryPoints: [fileURLToPath(new URL(entry, import.meta.url))],
    outfile: join(dir, "bundle.js"),
    bundle: true,
    minify: true,
    metafile: true,
    jsx: "automatic",
    define: { "process.env.NODE_ENV": '"production"' },
  });
  const styled = Object.keys(metafile.outputs).some((file) => file.endsWith(".css"));
  writeFileSync(
    join(dir, "index.html"),
    `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
${styled ? '<link rel="stylesheet" href="/bundle.css">' : ""}
</head>
<body><div id="root"></div><script src="/bundle.js"></script></body>
</html>
`,
  );
}
