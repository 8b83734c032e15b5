// Steps through a replay. The server sends every position of a deal, already drawn, so only another deal or view needs the network.

const AUTOPLAY_MS = 900;
const POLL_MS = 700;
const RETRY_MS = 1000;
// Safari refuses to rewrite the address as often as a held key or the slider would.
const ADDRESS_MS = 120;
const byId = (id) => document.getElementById(id);
const { root } = byId("replay").dataset;

// A place is { deal, move, query }. This is the one on show.
let place = placeOf(byId("replay"));
// By the id of each part that changes: its versions, as { from, html }, and the one on show.
let parts = takeParts(byId("replay"));
// A run of single steps is one entry in the browser's history.
let stepping = false;
// A place in another deal or view, which has been asked for and has not come yet.
let leaving;
let request, timer, addressTimer, autoplay;

const address = ({ deal, move, query }) => `${root}${deal}/${move}/${query}`;

function placeOf({ dataset }) {
  return { deal: Number(dataset.deal), move: Number(dataset.move), query: dataset.query };
}

function placeAt(href) {
  const { pathname, search } = new URL(href, location);
  const [deal, move] = pathname.slice(root.length).split("/").map(Number);
  return { deal, move, query: search };
}

function takeParts(page) {
  const found = new Map();
  for (const template of page.querySelectorAll("template[data-part]")) {
    const { part, from } = template.dataset;
    if (!found.has(part)) found.set(part, { versions: [] });
    found.get(part).versions.push({ from: Number(from), html: template.innerHTML });
    template.remove();
  }
  return found;
}

function draw(page, move) {
  for (const [id, part] of parts) {
    const version = part.versions.filter(({ from }) => from <= move).pop();
    if (version !== part.shown) Idiomorph.morph(page.querySelector(`#${id}`), version.html, { morphStyle: "innerHTML" });
    part.shown = version;
  }
  for (const link of page.querySelectorAll("[data-after]")) link.ariaCurrent = Number(link.dataset.after) === move ? "step" : null;
  const slider = page.querySelector("#slider");
  slider?.setAttribute("value", move);
  if (slider) slider.value = move;
  page.dataset.move = move;
}

// Fetches a deal, and shows it at `wanted`, or with none at whichever move is on show by then. Says whether it got an answer.
async function load(wanted) {
  cancel();
  leaving = wanted;
  const mine = (request = new AbortController());
  const url = new URL(address(wanted ?? place), location);
  const { seen } = byId("replay").dataset;
  if (!wanted && seen) url.searchParams.set("seen", seen);
  const patience = setTimeout(() => mine.abort(), 10000);
  try {
    const reply = await fetch(url, { headers: { "HX-Request": "true" }, signal: mine.signal });
    // Loaded whole, the page says why it is no longer there.
    if ([403, 404].includes(reply.status)) return location.assign(address(wanted ?? place));
    if (!reply.ok) throw new Error(reply.statusText);
    const html = await reply.text();
    if (request !== mine) return false;
    const verdict = byId("verdict").textContent;
    if (html) replace(new DOMParser().parseFromString(html, "text/html").getElementById("replay"), (wanted ?? place).move);
    if (!wanted && byId("verdict").textContent !== verdict) revealJudged();
    byId("offline").hidden = true;
    awaitMarks();
    return true;
  } catch {
    if (request !== mine) return false;
    byId("offline").hidden = false;
    await new Promise((resolve) => (timer = setTimeout(resolve, RETRY_MS)));
    return load(wanted);
  } finally {
    clearTimeout(patience);
  }
}

function cancel() {
  request?.abort();
  request = null;
  clearTimeout(timer);
}

function replace(page, move) {
  parts = takeParts(page);
  // Drawn first, so that what is on the screen changes only where the two differ.
  draw(page, move);
  Idiomorph.morph(byId("replay"), page, { ignoreActiveValue: true });
  htmx.process(byId("replay"));
  place = placeOf(byId("replay"));
}

function awaitMarks() {
  cancel();
  if (byId("replay").dataset.seen) timer = setTimeout(load, POLL_MS);
}

async function show(wanted) {
  if (wanted.deal !== place.deal || wanted.query !== place.query) {
    if (!(await load(wanted))) return false;
  } else if (leaving) {
    byId("offline").hidden = true;
    awaitMarks();
  }
  leaving = undefined;
  place = { ...place, move: wanted.move };
  draw(byId("replay"), place.move);
  byId("viewpoint").value = place.query;
  revealCurrent();
  return true;
}

async function go(wanted, step = false, sliding = false) {
  const left = address(place);
  if (!(await show(wanted))) return;
  if (!step) revealMover();
  // Scrolling would take the slider from under the finger.
  else if (!sliding) revealJudged();
  if (address(place) === left) return;
  clearTimeout(addressTimer);
  if (step && stepping) {
    addressTimer = setTimeout(() => history.replaceState(null, "", address(place)), ADDRESS_MS);
  } else {
    history.replaceState(null, "", left);
    history.pushState(null, "", address(place));
  }
  stepping = step;
}

function follow(link) {
  if (!link?.hasAttribute("href")) return setAutoplay(false);
  go(placeAt(link.getAttribute("href")), link.matches("#previous-move, #next-move"));
}

function setAutoplay(on) {
  clearInterval(autoplay);
  autoplay = on ? setInterval(() => leaving || follow(byId("next-move")), AUTOPLAY_MS) : undefined;
  // Translators: stops or starts a replay, on a narrow button.
  byId("autoplay")?.replaceChildren(on ? _("Pause") : _("Play"));
}

// Scrolls the list alone: the page stays where it is.
function revealCurrent() {
  const list = byId("deals");
  const top = list.querySelector("[aria-current]").offsetTop;
  if (top < list.scrollTop || top > list.scrollTop + list.clientHeight - 50) list.scrollTop = top - list.clientHeight / 3;
}

const moversPlace = () => document.querySelector(".place .on-turn")?.closest(".place");

// On a phone the table may have scrolled away, or the hand that is to move may be under the controls.
function revealMover() {
  const board = document.querySelector(".board").getBoundingClientRect();
  const dock = document.querySelector(".dock").getBoundingClientRect();
  if (dock.left >= board.right || dock.right <= board.left) return;
  const hand = moversPlace()?.getBoundingClientRect() ?? board;
  const top = byId("table-call")?.offsetHeight ?? 0;
  scrollBy(0, Math.max(Math.min(board.top - top, 0), hand.bottom + 6 - dock.top));
}

// A verdict is of no use without the hand that it judges. The page moves only if some of that hand is hidden.
function revealJudged() {
  const hand = document.querySelector(".judged") && moversPlace()?.getBoundingClientRect();
  const top = byId("table-call")?.offsetHeight ?? 0;
  if (hand && (hand.top < top || hand.bottom > document.querySelector(".dock").getBoundingClientRect().top)) revealMover();
}

document.addEventListener("click", (event) => {
  if (event.target.id === "autoplay") return setAutoplay(!autoplay);
  const link = event.target.closest("a[data-go]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  setAutoplay(false);
  follow(link);
});

document.addEventListener("input", ({ target }) => {
  if (target.id === "slider") {
    setAutoplay(false);
    go({ ...place, move: Number(target.value) }, true, true);
  }
  if (target.id === "viewpoint") go({ ...(leaving ?? place), query: target.value });
});

document.addEventListener("change", ({ target }) => target.id === "slider" && revealJudged());

document.addEventListener("keydown", (event) => {
  const way = { ArrowLeft: "previous", ArrowRight: "next" }[event.key];
  if (!way || event.altKey || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  setAutoplay(false);
  follow(byId(`${way}-${event.shiftKey ? "mistake" : "move"}`));
});

addEventListener("popstate", () => {
  clearTimeout(addressTimer);
  setAutoplay(false);
  stepping = false;
  show(placeAt(location.href)).then(revealJudged);
});

document.addEventListener("htmx:afterRequest", ({ target, detail }) => target.id === "analyse" && detail.successful && load());

// A browser restores the slider and the choice of view to what they were before a reload.
show(place);
if (place.move) revealMover();
else revealJudged();
awaitMarks();
