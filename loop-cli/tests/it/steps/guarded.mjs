// Usage: node guarded.mjs PORT. Serves the folder over TLS to ada:opensesame, tells which token it
// was sent, and sends /away on to another origin, which tells too.
import { readFileSync } from "node:fs";
import { createServer } from "node:https";

const port = Number(process.argv[2]);
const keys = { key: readFileSync("key.pem"), cert: readFileSync("cert.pem") };
const login = `Basic ${btoa("ada:opensesame")}`;
const told = ({ headers }) => (headers["x-token"] === "tok-12345" ? "token" : `bare${headers.authorization ? "" : ", anonymous"}`);
const other = createServer(keys, (request, response) => {
  response.writeHead(200, { "access-control-allow-origin": "*", "access-control-allow-headers": "*" }).end(told(request));
}).listen(0, "127.0.0.1");

createServer(keys, (request, response) => {
  if (request.headers.authorization !== login) return response.writeHead(401, { "www-authenticate": "Basic" }).end();
  if (request.url === "/away") return response.writeHead(302, { location: `https://127.0.0.1:${other.address().port}/` }).end();
  response.writeHead(200, { "content-type": "text/html" }).end(request.url === "/" ? readFileSync("index.html") : told(request));
}).listen(port, "127.0.0.1");
