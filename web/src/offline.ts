// The service worker of a hosted page: the host's copy when it answers soon, else the last one.

export {};
declare const self: ServiceWorkerGlobalScope;

const CACHE = `spellodds ${self.registration.scope}`;
const PATIENCE_MS = 3000;

async function keepThePage(): Promise<void> {
  const cache = await caches.open(CACHE);
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  const open = tabs.map(({ url }) => url).filter((url) => url.startsWith(self.registration.scope));
  const files = ["./", "index.html", "spellodds.webmanifest", ...open];
  await Promise.allSettled(files.map((file) => cache.add(file)));
  await self.skipWaiting();
}

async function freshOrKept(event: FetchEvent): Promise<Response> {
  const cache = await caches.open(CACHE);
  const fresh = fetch(event.request).then((response) => {
    if (response.ok) event.waitUntil(cache.put(event.request, response.clone()));
    return response;
  });
  const kept = await cache.match(event.request, { ignoreSearch: true });
  if (!kept) return fresh;
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  const sound = fresh.then((response) => (response.status < 500 ? response : kept));
  event.waitUntil(sound.catch(() => {}));
  return Promise.race([sound.catch(() => kept), late]);
}

self.addEventListener("install", (event) => event.waitUntil(keepThePage()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(self.registration.scope)) {
    event.respondWith(freshOrKept(event));
  }
});
