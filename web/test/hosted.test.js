// The page as a web host serves it.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, test } from "node:test";

import { Tab, ask, close, desk, exact, isFirefox, launch, report } from "./desk.js";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".webmanifest": "application/manifest+json",
};
const browser = await launch();
after(() => browser.close());

test("served from a folder of a host, it can be installed and works once the host is gone", async (t) => {
  report("table");
  const server = createServer(({ url }, response) => {
    const path = join(desk, url.replace(/\/$/, "/index.html"));
    if (!existsSync(path)) return response.writeHead(404).end();
    response.writeHead(200, { "Content-Type": TYPES[extname(path)], "Cache-Control": "no-store" });
    response.end(readFileSync(path));
  });
  const stop = () => server.close().closeAllConnections();
  t.after(stop);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${server.address().port}/table/`;
  // A private window installs nothing.
  const tab = await Tab.open(browser, address);
  await tab.page.waitForFunction(() => navigator.serviceWorker.controller !== null);
  if (!isFirefox) {
    const inspector = await tab.page.createCDPSession();
    assert.deepEqual(await inspector.send("Page.getInstallabilityErrors"), {
      installabilityErrors: [],
    });
  }
  stop();
  for (const file of ["", "index.html"]) {
    const offline = await Tab.open(browser, address + file + ask("roll --pool 7"));
    close(await offline.figure("botch"), exact("roll --pool 7", "botch"));
  }
  assert.deepEqual(tab.faults, []);
});
