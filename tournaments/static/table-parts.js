// Keeps current the two parts of an online table's page that its live refresh leaves alone: the score sheet and Options.

const live = () => document.getElementById("live");
const options = () => document.getElementById("seat-options");
// Who had which seat when Options were drawn.
let drawnFor = live().dataset.seating;
let fetching = false;

function fetchSheetAgain() {
  for (const sheet of document.querySelectorAll(".sheet[data-failed]:not(.htmx-request)")) {
    if (!sheet.closest("details:not([open])")) htmx.ajax("GET", sheet.getAttribute("hx-get"), { source: sheet });
  }
}

// Not while the menu is open, where its buttons would move under a finger.
async function updateOptions() {
  const { seating } = live().dataset;
  if (seating === drawnFor || fetching || options().closest("[open]")) return;
  fetching = true;
  // "called" says that nobody opened this page, so that it cannot take the seat of a player with several devices.
  const html = await fetch(`${live().getAttribute("hx-get")}?called`, { signal: timeLimit(10) }).then((reply) => reply.text()).catch(() => "");
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("seat-options");
  fetching = false;
  if (!fresh) return;
  drawnFor = seating;
  options().replaceWith(fresh);
  htmx.process(fresh);
  updateOptions();
}

document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
  if (!elt.matches(".sheet")) return;
  if (elt.toggleAttribute("data-failed", xhr.status !== 200)) elt.textContent = _("The score sheet cannot be fetched now. It appears when the connection is back.");
});

function catchUp() {
  fetchSheetAgain();
  updateOptions();
}

// The table is refreshed whenever its connection comes back.
document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "live" && catchUp());
document.addEventListener("toggle", catchUp, { capture: true });
