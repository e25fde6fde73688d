// Starts the page, and gives it what only JavaScript can ask of the browser.

import init from "./page.js";

/** @typedef {"unavailable" | "unprepared" | "failed" | "kept" | "outdated"} SiteState */

const isMetered = () => Boolean(navigator.connection?.saveData) || navigator.connection?.type === "cellular";
// Safari tells no memory, and an iPad passes for a Mac in all but its touch screen.
const hasLittleMemory = () => (navigator.deviceMemory ?? (navigator.maxTouchPoints > 1 ? 0 : Infinity)) < 4;
const isSmall = () => hasLittleMemory() || matchMedia("(max-width: 40rem)").matches;

// Each holds its own model, in about an eighth of a gigabyte. Together they may have an eighth of the
// device's memory, which a browser tells up to 8 GB, or not at all.
function spareWorkers() {
  const gigabytes = Math.min(navigator.deviceMemory ?? (isSmall() ? 1 : 4), 8);
  return Math.max(Math.min(navigator.hardwareConcurrency, Math.floor(gigabytes)) - 1, 0);
}

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const resultOf = (request) =>
  new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess, onerror })).then(() => request.result);

/**
 * Whether a worker has stored every file of the model in one of the site's folders.
 * @param {string} folder
 */
async function isStored(folder) {
  try {
    const opening = indexedDB.open("sequitur");
    // It is for a worker to make.
    opening.onupgradeneeded = () => opening.transaction?.abort();
    const database = await resultOf(opening);
    const store = database.transaction("files").objectStore("files");
    const address = new URL(`${folder}/manifest.json`, import.meta.url);
    const answers = Promise.all([resultOf(store.get(`manifest ${address}`)), resultOf(store.getAllKeys())]);
    database.close();
    const [manifest, keys] = await answers;
    /** @type {{files: {sha256: string}[]}} */
    const { files } = JSON.parse(new TextDecoder().decode(manifest));
    return files.every(({ sha256 }) => keys.includes(sha256));
  } catch {
    return false;
  }
}

// A presenter gets the largest type at which a lesson's step fits the screen.
function fitStep() {
  const root = document.documentElement;
  const step = document.querySelector(".presenting .step");
  root.style.removeProperty("--fit");
  for (let fit = 95; step && step.scrollHeight > step.clientHeight + 1 && fit >= 55; fit -= 5) {
    root.style.setProperty("--fit", String(fit / 100));
  }
}
new MutationObserver(fitStep).observe(document.documentElement, {
  subtree: true,
  childList: true,
  characterData: true,
  attributeFilter: ["class"],
});
addEventListener("resize", fitStep);

/** @returns {Promise<SiteState>} */
async function siteState() {
  try {
    const registration = await navigator.serviceWorker.getRegistration();
    // Another site, further up the same host, may have a service worker too.
    if (!registration?.active || registration.scope !== new URL(".", import.meta.url).href) {
      return "unprepared";
    }
    return registration.waiting ? "outdated" : "kept";
  } catch {
    return "unavailable";
  }
}

/**
 * Installs the site for use with no network, or its newer version.
 * @returns {Promise<SiteState>}
 */
async function keepSite() {
  try {
    const options = /** @type {const} */ ({ updateViaCache: "none" });
    const registration = await navigator.serviceWorker.register("service-worker.js", options);
    if (registration.active) await registration.update().catch(() => {});
    const worker = registration.installing;
    const settled = registration.active ? "installed" : "activated";
    while (worker && worker.state !== settled && worker.state !== "activated") {
      if (worker.state === "redundant") return "failed";
      await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
    }
    navigator.storage.persist().catch(() => {});
    return await siteState();
  } catch {
    return "failed";
  }
}

Object.assign(globalThis, { sequiturDevice: { isMetered, isSmall, isStored, spareWorkers, siteState, keepSite } });
init().catch(() => {
  const starting = document.getElementById("starting");
  starting?.replaceChildren("The page did not load in full, or this browser is too old. Reload it to try again.");
});
