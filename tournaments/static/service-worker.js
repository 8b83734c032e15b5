// Opens kept pages when the site cannot be reached. It stores nothing itself: kept.js does, and only what the server has marked.

// How long a network that neither answers nor fails may hold up a scorepad.
const PATIENCE_MS = 3000;
const FILES = ["/static/", "/words/"];

const kept = (path) => caches.match(path).catch(() => undefined);

addEventListener("install", (event) => {
  skipWaiting();
  // Where the browser has these routes, a move never wakes this worker or waits for it.
  const routes = event.addRoutes?.([
    { condition: { requestMode: "navigate", requestMethod: "GET" }, source: "fetch-event" },
    ...FILES.map((folder) => ({ condition: { urlPattern: new URLPattern({ pathname: `${folder}*` }) }, source: "fetch-event" })),
    { condition: { urlPattern: new URLPattern({}) }, source: "network" },
  ]);
  event.waitUntil(Promise.allSettled([routes]));
});

// With preloading, a page is asked for while this worker is still starting.
addEventListener("activate", (event) => event.waitUntil(Promise.all([registration.navigationPreload?.enable(), clients.claim()])));

addEventListener("fetch", (event) => {
  const { request } = event, { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(openPage(event, pathname));
  // A file's address has its checksum, so a kept page gets the scripts that it was made for, whatever the site has now.
  else if (FILES.some((folder) => pathname.startsWith(folder))) event.respondWith(kept(request.url).then((file) => file ?? fetch(request)));
});

async function openPage(event, path) {
  const { request } = event;
  const asked = Promise.resolve(event.preloadResponse).then((preloaded) => preloaded ?? fetch(request));
  if (request.destination !== "document") return asked;
  // A table's own address is never kept, since it may serve a hand. Its scorepad stands in for it.
  const pad = path.replace(/^(\/g\/[^/]+\/)$/, "$1pad/");
  const hasPad = path.startsWith("/g/") && Boolean(await kept(pad));
  // Any other page may simply be slow. So may these, once the list has found that the site answers.
  const leadsToPads = (path === "/" || path.startsWith("/score/")) && request.referrer !== request.url;
  const hurried = hasPad || (leadsToPads && (await caches.keys().catch(() => [])).some((name) => name.startsWith("/g/")));
  const response = await (hurried ? wholeInTime(asked) : asked).catch(() => undefined);
  // Trickbook's own error pages name their language, and say more than the list would. A proxy's do neither.
  const failed = !response || (response.status >= 500 && (hasPad || !response.headers.has("Content-Language")));
  return (failed && ((hasPad && (await kept(pad))) || (await kept("/offline/")))) || asked;
}

// A connection can stall halfway through a page, too.
function wholeInTime(asked) {
  const whole = asked.then((response) => response.clone().blob().then(() => response));
  return Promise.race([whole, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
}
