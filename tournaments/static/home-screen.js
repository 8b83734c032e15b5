// Sets up the service worker, drops kept scorepads that are no longer this visitor's, and says when a page is offline.

const HOUR_MS = 3600 * 1000;
const OFFLINE_PAGE_KEPT = "trickbook-offline-page";
const WAITING_AT = "trickbook-waiting-at";

// Fetches the offline page again in a new language, and daily, for a new release.
async function keepOfflinePage() {
  const { lang } = document.documentElement, last = Kept.read(OFFLINE_PAGE_KEPT);
  if (last?.lang === lang && Date.now() - last.at < 24 * HOUR_MS && (await caches.match(Kept.OFFLINE_PAGE))) return;
  const reply = await Kept.ask(Kept.OFFLINE_PAGE);
  if (reply && (await Kept.page(Kept.OFFLINE_PAGE, reply.html, reply.header))) Kept.write(OFFLINE_PAGE_KEPT, { lang, at: Date.now() });
}

// Renews a kept scorepad, or drops it if the server no longer marks it. Gives whether it was dropped.
async function recheck({ path }) {
  const reply = await Kept.ask(path);
  if (!reply || ![200, 403, 404].includes(reply.status) || !Kept.sheet(path)) return false;
  const page = new DOMParser().parseFromString(reply.html, "text/html"), pad = page.getElementById("live")?.dataset.pad;
  Kept.learn(path, JSON.parse(pad ?? "{}"), pad && Kept.heading(page));
  await Kept.page(path, reply.html, reply.header);
  return !Kept.sheet(path);
}

// An organizer may let this phone in, as someone else, after it has left the page on which it waited.
async function noticeAnswer() {
  const path = Kept.read(WAITING_AT);
  if (!path || document.querySelector("[data-waits]")) return;
  const reply = await Kept.ask(path);
  if (!reply || reply.status >= 500 || reply.html.includes("data-waits")) return;
  doubtSheets();
  Kept.write(WAITING_AT, null);
}

// Each check is a whole page for the server. So the home page checks the latest sheet, and the rest hourly or if that one has gone.
async function recheckSheets() {
  let lost = false;
  for (const [index, sheet] of Kept.sheets().entries()) {
    const due = location.pathname === "/" && (index === 0 || lost || Date.now() - sheet.heardAt > HOUR_MS);
    if (due || sheet.doubted) lost = (await recheck(sheet)) || lost;
  }
}

// A live page knows better, from its socket.
async function showConnection() {
  const notice = document.getElementById("offline");
  if (document.getElementById("live")?.dataset.socket) return;
  // A laptop that is the server needs no network.
  notice.hidden = navigator.onLine || (await Kept.siteAnswers()) || navigator.onLine;
}

function start() {
  const table = location.pathname.match(/^\/g\/[^/]+\/(?=pad\/$|$)/)?.[0], pad = document.getElementById("pad");
  // The table's address has led to online play, or to a refusal.
  if (table && !pad) Kept.forget(`${table}pad/`);
  Kept.prune(pad?.dataset.url);
  if (document.querySelector("[data-waits]") && Kept.sheets().length) Kept.write(WAITING_AT, location.pathname);
  noticeAnswer().then(recheckSheets);
  showConnection();
  // A private window may refuse either of these.
  if (navigator.serviceWorker) Promise.allSettled([navigator.serviceWorker.register("/service-worker.js"), keepOfflinePage()]);
}

// The visitor or their language is changing. Which sheets are still theirs is for the server to say, and the next page asks it.
function doubtSheets() {
  for (const { path } of Kept.sheets()) Kept.change(path, { doubted: true });
}

document.addEventListener("submit", ({ target }) => /sign-out|\/language\//.test(target.getAttribute("action")) && doubtSheets());
addEventListener("pagehide", () => document.querySelector("[data-signs-in]") && doubtSheets());

document.documentElement.classList.toggle("iphone-app", navigator.standalone === true);

if (!document.body.matches(".offline-page")) {
  addEventListener("load", start);
  for (const type of ["online", "offline"]) addEventListener(type, showConnection);
}
