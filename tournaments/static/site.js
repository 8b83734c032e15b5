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

function showLocalTimes() {
  for (const time of document.querySelectorAll("time[data-style]")) {
    const style = { dateStyle: "medium", timeStyle: time.dataset.style === "both" ? "short" : undefined };
    time.textContent = new Date(time.dateTime).toLocaleString("en-GB", style);
  }
}

async function copy(button) {
  // Over plain http on a LAN there is no clipboard to write to.
  if (!navigator.clipboard) return prompt("Copy this link:", button.dataset.copy);
  await navigator.clipboard.writeText(button.dataset.copy);
  button.textContent = "Copied";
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

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches("[data-print]")) print();
  if (button?.matches("[data-copy]")) copy(button);
});

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const ours = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  toast(ours ? xhr.responseText : "That did not work. Try again.");
});

document.addEventListener("htmx:afterSwap", showLocalTimes);
showLocalTimes();

// What the visitor has opened, chosen or ticked outlives a refresh, as does anything marked data-keep.
Object.assign(Idiomorph.defaults.callbacks, {
  beforeAttributeUpdated: (name) => !["open", "data-chosen", "checked"].includes(name),
  beforeNodeMorphed: (old, fresh) => !(old.dataset?.keep !== undefined && old.id === fresh.id),
});
