// Packs the engine, the scripts and the style into one page:
// node web/build.js ENGINE.wasm LICENCES.txt PAGE.html

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

/** Small enough to send by mail. */
const MAX_BYTES = 10 * 2 ** 20;

/** @param {string} name @returns {string} */
const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

/** @param {string} name @returns {string} */
const text = (name) => readFileSync(beside(name), "utf8");

/** It is not minified, so that anyone can check what the page does with their data.
 * @param {string} name @returns {string} */
const bundle = (name) =>
  buildSync({ entryPoints: [beside(name)], bundle: true, write: false }).outputFiles[0].text;

const [engine, libraries, out] = process.argv.slice(2);
const licences = [
  `==== cogprint\n\n${text("../LICENSE-MIT")}`,
  `==== browser_wasi_shim\n\n${text("../node_modules/@bjorn3/browser_wasi_shim/LICENSE-MIT")}`,
  // The cards of the shipped models credit their data.
  ...readdirSync(beside("../models"))
    .filter((name) => name.endsWith(".md") && name !== "README.md")
    .map((name) => text(`../models/${name}`)),
  readFileSync(libraries, "utf8"),
];
const script = bundle("page/main.js");
/** @type {Record<string, string>} */
const parts = {
  script,
  hash: createHash("sha256").update(script).digest("base64"),
  worker: bundle("worker/worker.js"),
  style: text("page/style.css"),
  engine: gzipSync(readFileSync(engine), { level: 9 }).toString("base64"),
  licences: licences.join("\n\n").replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
};
const page = text("page/index.html").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]);
const size = Buffer.byteLength(page);
if (size > MAX_BYTES) throw new Error(`${out} would have ${size} bytes, past ${MAX_BYTES}.`);
writeFileSync(out, page);
console.log(`${out}: ${(size / 2 ** 20).toFixed(1)} MiB`);
