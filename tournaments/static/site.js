// Small behaviours that any page may use.

let toastTimer;
// Forms on their way, so that a double press sends one request.
const sent = new Set();

function setBusy(form, busy) {
  form.classList.toggle("htmx-request", busy);
  form.querySelector("[data-busy]")?.toggleAttribute("hidden", !busy);
}

function allowSendingAgain() {
  for (const form of sent) setBusy(form, false);
  sent.clear();
}

function toast(text) {
  const element = document.getElementById("toast");
  element.textContent = text;
  element.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.hidden = true), 5000);
}

// For other scripts. With no text, it takes the last one down.
document.addEventListener("toast", ({ detail }) => (detail ? toast(detail) : (document.getElementById("toast").hidden = true)));

function showLocalTimes() {
  const { lang } = document.documentElement;
  for (const time of document.querySelectorAll("time[data-style]")) {
    const style = { dateStyle: "medium", timeStyle: time.dataset.style === "both" ? "short" : undefined, numberingSystem: "latn" };
    time.textContent = new Date(time.dateTime).toLocaleString(lang === "en" ? "en-GB" : lang, style);
  }
}

async function copy(button) {
  if (await copyToClipboard(button, button.dataset.copy)) button.textContent = _("Copied");
  else prompt(_("Copy this link:"), button.dataset.copy);
}

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (event.defaultPrevented) return;
  if (sent.has(event.target) || (question && !confirm(question))) return event.preventDefault();
  sent.add(event.target);
  setBusy(event.target, true);
  // If the page is still here by then, the request was lost or stopped. Imports may really take longer.
  if (!event.target.querySelector("[data-busy]")) setTimeout(allowSendingAgain, 10000);
});

// Going back can restore the page as it was left.
addEventListener("pageshow", allowSendingAgain);

document.addEventListener("change", ({ target }) => {
  const most = target.dataset.mostBytes;
  if (!most) return;
  target.setCustomValidity(target.files[0]?.size > most ? target.dataset.tooLarge : "");
  target.reportValidity();
});

// A file and pasted text are two ways to give one list.
document.addEventListener("input", ({ target }) => {
  for (const other of target.closest("[data-either]")?.querySelectorAll("[name]") ?? []) if (other !== target) other.value = "";
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches("[data-print]")) print();
  if (button?.matches("[data-copy]")) copy(button);
});

document.addEventListener("htmx:responseError", ({ detail: { xhr, requestConfig } }) => {
  const ours = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  // A proxy could not reach the site for a live refresh. The page says "No connection", and nobody has anything to try again.
  if (!ours && xhr.status >= 502 && requestConfig.verb === "get" && requestConfig.elt.id === "live") return;
  if (!ours && xhr.status >= 502 && requestConfig.verb !== "get") return sayUnknown();
  toast(ours ? xhr.responseText : _("That did not work. Try again."));
});

document.addEventListener("htmx:sendError", async ({ detail: { requestConfig } }) => {
  if (requestConfig.verb === "get") return;
  const input = requestConfig.elt.querySelector("[type=file]");
  try {
    // A browser refuses to read a file that has been saved again since it was chosen.
    await input?.files[0]?.slice(0, 1).arrayBuffer();
  } catch {
    input.value = "";
    return toast(_("The file has changed since you chose it. Choose it again."));
  }
  sayUnknown();
});

document.addEventListener("htmx:timeout", ({ detail: { requestConfig } }) => requestConfig.verb === "get" || sayUnknown());

// The request may have arrived, and only its reply been lost.
function sayUnknown() {
  toast(_("No reply came, so it is not known yet whether that worked."));
}

// Counts down by the server's time, since a phone's own may be wrong.
let serverNow, drift;
function showClocks() {
  for (const clock of document.querySelectorAll("[data-ends]")) {
    if (clock.dataset.now !== serverNow) [serverNow, drift] = [clock.dataset.now, clock.dataset.now - Date.now()];
    const { ends, bank, over } = clock.dataset;
    const inAll = (ends - Date.now() - drift) / 1000;
    const beforeBank = inAll > bank;
    const left = Math.ceil(beforeBank ? inAll - bank : inAll);
    const parts = [Math.floor(left / 3600), Math.floor(left / 60) % 60, left % 60].slice(left < 3600);
    clock.textContent = left > 0 ? parts.map((part, index) => `${part}`.padStart(index ? 2 : 1, "0")).join(":") : over;
    clock.classList.toggle("late", bank ? !beforeBank : left <= 300);
    if (beforeBank && bank >= 1) clock.textContent += ` +${Math.round(bank)}`;
  }
}

// Deals that a scorepad could not send are sent when it is next open, so any other page leads back to it.
function showUnsent() {
  const note = document.getElementById("unsent-elsewhere"), prefix = "trickbook-pad-";
  const names = Object.keys(localStorage).filter((name) => name.startsWith(prefix) && JSON.parse(localStorage[name]).queue.length);
  const keys = names.map((name) => name.slice(prefix.length)), [link, discard] = note.children;
  // Their scorepad does not open, as when its tournament has been discarded.
  const closed = !document.getElementById("pad") && keys.find((each) => location.pathname === `/g/${each}/pad/`);
  const key = closed || keys.find((each) => !location.pathname.includes(each));
  [note.hidden, link.hidden, discard.hidden] = [!key, Boolean(closed), !closed];
  if (key) link.href = `/g/${key}/pad/`;
  discard.onclick = () => {
    if (confirm(_("Discard all of this phone’s unsent deals for this table?"))) localStorage.removeItem(prefix + key);
    showUnsent();
  };
}

function showTimes() {
  showLocalTimes();
  showClocks();
}

document.addEventListener("htmx:afterSwap", showTimes);
showTimes();
setInterval(showClocks, 500);
document.querySelector("[name=time_zone][type=hidden]")?.setAttribute("value", Intl.DateTimeFormat().resolvedOptions().timeZone);

// What the visitor has opened, chosen or ticked outlives a refresh, as does anything marked data-keep.
Object.assign(Idiomorph.defaults.callbacks, {
  beforeAttributeUpdated: (name) => !["open", "data-chosen", "checked"].includes(name),
  beforeNodeMorphed: (old, fresh) => !(old.dataset?.keep !== undefined && old.id === fresh.id),
});

// Last, because a browser that blocks storage throws here.
showUnsent();
