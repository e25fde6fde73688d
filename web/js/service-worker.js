// Keeps one whole version of the site. A newer one is downloaded beside it, and takes over only when
// no tab shows the old one, so that a page never has files of both.

importScripts("files.js");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const PREFIX = `sequitur ${scope} `;
const CACHE = PREFIX + SITE.version;

/**
 * A file, unless it is of another version of the site, or is a network's sign-in page.
 * @param {string} path
 * @param {RequestCache} cache
 */
async function verified(path, cache) {
  const response = await fetch(path, { cache });
  const body = await response.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", body));
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  // A new response, since a browser will not open a page from one that was redirected.
  const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
  const isRight = SITE.files[path] === null ? response.ok : hash === SITE.files[path];
  return isRight ? new Response(body, { headers }) : undefined;
}

/** Downloads what an earlier try has not. */
async function install() {
  const cache = await caches.open(CACHE);
  for (const path of Object.keys(SITE.files)) {
    if (await cache.match(path)) continue;
    const file = (await verified(path, "no-cache")) ?? (await verified(path, "reload"));
    if (file) await cache.put(path, file);
    else if (SITE.files[path] !== null) throw new Error(`${path} is not of this version of the site.`);
  }
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname;
  const path = address.slice(scope.length) || "index.html";
  if (address.startsWith(scope) && Object.hasOwn(SITE.files, path)) {
    const kept = caches.match(path, { cacheName: CACHE });
    event.respondWith(kept.then((response) => response ?? fetch(event.request)));
  }
});
