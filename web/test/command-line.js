// Runs the command line in a temporary folder, to write pages and to give the expected figures.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

import { encodeBase91 } from "./base91.js";

const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

export const projectRoot = fileURLToPath(new URL("../..", import.meta.url));
export const tempDir = mkdtempSync(join(tmpdir(), "spellodds-"));
process.on("exit", () => rmSync(tempDir, { recursive: true }));

export function fixturePath(name) {
  return join(projectRoot, "tests/data/cases", name);
}

export function spellodds(...args) {
  const program = process.env.SPELLODDS ?? join(projectRoot, "target/debug/spellodds");
  return spawnSync(program, args, { cwd: tempDir, encoding: "utf8", maxBuffer: MAX_OUTPUT_BYTES });
}

/** Writes a file in the temporary folder, and returns its path. */
export function writeTempFile(name, contents) {
  const path = join(tempDir, name);
  writeFileSync(path, contents);
  return path;
}

/** Writes an engine in pieces, as src/report/pages.rs does. */
function engineElements(gzipped) {
  const pieces = encodeBase91(gzipped).match(/.{1,131072}/g);
  return pieces.map((piece) => `<script type="application/gzip">${piece}</script>`).join("");
}

/** Puts the engine and the scripts of `builtFolder` into a written report, in place of its own. */
function replaceScripts(reportFolder, builtFolder) {
  const readBuilt = (name, encoding) => readFileSync(join(builtFolder, name), encoding);
  const replacements = [
    [/(<div id="engine".*?>).*?(<\/div>)/s, engineElements(readBuilt("engine.wasm.gz"))],
    [/(<script id="worker".*?>).*?(<\/script>)/s, readBuilt("worker.js", "utf8")],
    [/(<script id="script">).*?(<\/script>)/s, readBuilt("app.js", "utf8")],
    [/(<style id="style">).*?(<\/style>)/s, readBuilt("app.css", "utf8")],
  ];
  const pagePath = join(reportFolder, "index.html");
  let html = readFileSync(pagePath, "utf8");
  for (const [element, text] of replacements) {
    assert.match(html, element);
    html = html.replace(element, (_, startTag, endTag) => startTag + text + endTag);
  }
  writeFileSync(pagePath, html);
  writeFileSync(join(reportFolder, "spellodds-offline.js"), readBuilt("offline.js", "utf8"));
}

/** Writes a report, and returns its page's URL. With BUILT set, it runs the build in that folder. */
export function writeReport(folder, ...flags) {
  const { status, stderr } = spellodds("report", "--trials", "100", "--out", folder, ...flags);
  assert.equal(status, 0, stderr);
  const reportFolder = join(tempDir, folder);
  if (process.env.BUILT) replaceScripts(reportFolder, process.env.BUILT);
  return pathToFileURL(join(reportFolder, "index.html")).href;
}

/** Finds a metric among the rows of `--format json`. `of` is its subject, such as an effect's name. */
export function findMetricRow(rows, metric, of) {
  return rows.find((row) => row.metric === metric && String(row.of ?? "") === of);
}

/** Returns the command line's exact value of a metric. */
export function exactValue(line, metric, of = "") {
  const { stdout } = spellodds(...line.split(" "), "--engine", "exact", "--format", "json");
  return findMetricRow(JSON.parse(stdout), metric, of).value;
}

export function assertClose(found, expected, context = "") {
  assert.ok(Math.abs(found - expected) < 1e-9, `${context}: ${found} is not ${expected}`);
}
