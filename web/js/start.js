// Starts the page, and gives it what only JavaScript can ask of the browser.

import init from "./page.js";

/** @typedef {"unavailable" | "unprepared" | "failed" | "kept" | "outdated"} SiteState */

const isMetered = () => Boolean(navigator.connection?.saveData) || navigator.connection?.type === "cellular";
const isSmall = () => (navigator.deviceMemory ?? Infinity) < 4 || matchMedia("(max-width: 40rem)").matches;

// Each holds its own model, in about an eighth of a gigabyte. Together they may have an eighth of the
// device's memory, which a browser tells up to 8 GB, or not at all.
function spareWorkers() {
  const gigabytes = Math.min(navigator.deviceMemory ?? (isSmall() ? 1 : 4), 8);
  return Math.max(Math.min(navigator.hardwareConcurrency, Math.floor(gigabytes)) - 1, 0);
}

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

Object.assign(globalThis, { sequiturDevice: { isMetered, isSmall, spareWorkers, siteState, keepSite } });
init().catch(() => {
  const starting = document.getElementById("starting");
  starting?.replaceChildren("The page did not load in full, or this browser is too old. Reload it to try again.");
});
