// Steps through a replay. Keys can outrun the server, so only the latest wanted position is fetched.

const AUTOPLAY_MS = 900;
const byId = (id) => document.getElementById(id);
const { root, deal, move } = byId("replay").dataset;
const lengths = () => byId("replay").dataset.lengths.split(",").map(Number);

const wanted = { deal: Number(deal), move: Number(move), seat: byId("viewpoint").value };
const address = () => `${root}${wanted.deal}/${wanted.move}/${wanted.seat && `?seat=${wanted.seat}`}`;
let shown = address();
let fetching = false;
let autoplay, analysisTimer;

async function go(change) {
  Object.assign(wanted, change);
  byId("slider").value = wanted.move;
  if (fetching) return;
  fetching = true;
  try {
    while (shown !== address()) {
      const next = address();
      await htmx.ajax("GET", next, { target: "#replay", swap: "morph" });
      shown = next;
    }
    byId("offline").hidden = true;
    byId("slider").value = wanted.move;
    history.replaceState(null, "", shown);
    if (change) revealCurrent();
    followAnalysis();
  } catch {
    byId("offline").hidden = false;
    setTimeout(go, 1000);
  } finally {
    fetching = false;
  }
}

function refetch() {
  shown = "";
  go();
}

function followAnalysis() {
  clearTimeout(analysisTimer);
  if (byId("analysing")) analysisTimer = setTimeout(refetch, 700);
}

function step(by) {
  const { deal, move } = wanted;
  if (move + by >= 0 && move + by <= lengths()[deal - 1]) go({ move: move + by });
  else if (lengths()[deal - 1 + by] !== undefined) go({ deal: deal + by, move: by > 0 ? 0 : lengths()[deal - 2] });
  else setAutoplay(false);
}

function setAutoplay(on) {
  clearInterval(autoplay);
  autoplay = on ? setInterval(step, AUTOPLAY_MS, 1) : undefined;
  // Translators: stops or starts a replay, on a narrow button.
  byId("autoplay").textContent = on ? _("Pause") : _("Play");
}

function revealCurrent() {
  const list = byId("deals");
  const top = list.querySelector("[aria-current]").offsetTop;
  if (top < list.scrollTop || top > list.scrollTop + list.clientHeight - 50) list.scrollTop = top - list.clientHeight / 3;
}

document.addEventListener("click", (event) => {
  const target = event.target.closest("#replay :is(a:not([data-away]), .controls button)");
  if (!target || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (target.id === "autoplay") return setAutoplay(!autoplay);
  setAutoplay(false);
  if (target.dataset.step) return step(Number(target.dataset.step));
  const [deal, move] = target.getAttribute("href").slice(root.length).split("/").map(Number);
  go({ deal, move });
  if (scrollY > 300) scrollTo({ top: 0, behavior: "smooth" });
});

document.addEventListener("input", ({ target }) => {
  if (target.id === "slider") go({ move: Number(target.value) });
  if (target.id === "viewpoint") go({ seat: target.value });
});

document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!by || event.altKey || event.metaKey) return;
  event.preventDefault();
  setAutoplay(false);
  step(by);
});

document.addEventListener("htmx:afterRequest", ({ target }) => target.id === "analyse" && refetch());

// A reply must not pull the slider from under the finger.
Idiomorph.defaults.ignoreActiveValue = true;
revealCurrent();
followAnalysis();
