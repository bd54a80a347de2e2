// The page as a web host serves it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";

import { Tab, isFirefox, launchBrowser, questionHash } from "./browser.js";
import { assertClose, exactValue, tempDir, writeReport } from "./command-line.js";

const CONTENT_TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".webmanifest": "application/manifest+json",
};
const browser = await launchBrowser();
after(() => browser.close());

/** Serves the temporary folder until `stop` is called, or the test `t` ends. */
async function startHost(t, cacheControl) {
  const server = createServer(({ url }, response) => {
    const path = join(tempDir, url.replace(/\?.*/, "").replace(/\/$/, "/index.html"));
    if (!existsSync(path)) return response.writeHead(404).end();
    response.writeHead(200, {
      "Content-Type": CONTENT_TYPES[extname(path)],
      "Cache-Control": cacheControl,
    });
    response.end(readFileSync(path));
  });
  const stop = () => server.close().closeAllConnections();
  t.after(stop);
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { address: `http://127.0.0.1:${server.address().port}`, stop };
}

/** Opens a page and waits for its service worker. It is no private window, which installs nothing. */
async function visit(url) {
  const tab = await Tab.open(browser, url);
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  return tab;
}

/** Runs in the page. It returns the path of each file in each cache of the host. */
async function cachedPaths() {
  const paths = [];
  for (const name of await caches.keys()) {
    const requests = await (await caches.open(name)).keys();
    paths.push(...requests.map((request) => new URL(request.url).pathname));
  }
  return paths.sort();
}

test("served from a folder of a host, it can be installed and works once the host is gone", async (t) => {
  writeReport("table");
  const host = await startHost(t, "no-store");
  const tab = await visit(`${host.address}/table/`);
  if (!isFirefox) {
    const inspector = await tab.page.createCDPSession();
    assert.deepEqual(await inspector.send("Page.getInstallabilityErrors"), {
      installabilityErrors: [],
    });
  }
  host.stop();
  for (const file of ["", "index.html", "?from=chat"]) {
    const url = `${host.address}/table/${file}${questionHash("roll --pool 7")}`;
    const offline = await Tab.open(browser, url);
    assertClose(await offline.figure("botch"), exactValue("roll --pool 7", "botch"));
  }
  const offline = await Tab.open(browser, `${host.address}/table/#report/balance`);
  const written = readFileSync(join(tempDir, "table/modern-nights-quoted.csv"), "utf8");
  assert.equal(await offline.download("Every figure (CSV)"), written);
  await offline.tap("GM screen");
  await offline.page.waitForSelector("dialog iframe");
  assert.deepEqual(tab.errors, []);
});

test("a page that is published again replaces its one cached copy, and no other table's", async (t) => {
  writeReport("north", "--rules", "v5");
  writeReport("south", "--rules", "v5");
  // The browser's own cache would keep the first edition for ten minutes.
  const host = await startHost(t, "max-age=600");
  await visit(`${host.address}/south/`);
  const tab = await visit(`${host.address}/north/`);

  rmSync(join(tempDir, "north"), { recursive: true });
  writeReport("north", "--rules", "exalted");
  const writtenRules = async (path) => {
    await tab.page.goto("about:blank");
    await tab.page.goto(host.address + path);
    const report = await tab.page.$eval("#written-report", (element) => element.textContent);
    return report.match(/data-rules="(.*?)"/)[1];
  };
  assert.equal(await writtenRules("/north/index.html"), "exalted");
  await tab.page.waitForFunction(
    async () => (await (await caches.match("./")).text()).includes('data-rules="exalted"'),
    { polling: 100 },
  );
  const pages = (await tab.page.evaluate(cachedPaths)).filter((path) => !/spellodds/.test(path));
  assert.deepEqual(pages, ["/north/", "/south/"]);

  host.stop();
  assert.equal(await writtenRules("/north/?offline"), "exalted");
  assert.equal(await writtenRules("/south/index.html"), "v5");
});
