// Choosing a card, and the player's own preferences.

const root = document.documentElement;
let pointer = "mouse";
let lastSwap = 0;
let lastPlayed = 0;
let usingKeys = false;

// Whoever reloads the page, or shares its address, was not called to it.
if (location.search === "?called") history.replaceState(null, "", location.pathname);

for (const box of document.querySelectorAll("[data-preference]")) {
  const name = box.dataset.preference;
  box.checked = root.classList.toggle(name, localStorage.getItem(name) === "on");
  box.addEventListener("change", () => localStorage.setItem(name, root.classList.toggle(name, box.checked) ? "on" : ""));
}

document.addEventListener("pointerdown", (event) => {
  pointer = event.pointerType;
  usingKeys = false;
  for (const open of document.querySelectorAll(".menu[open], .last[open], .scorebar[open], .reactions[open]")) {
    if (!open.contains(event.target)) open.open = false;
  }
});

document.addEventListener("keydown", () => (usingKeys = true));

document.addEventListener("click", (event) => {
  const button = event.target.closest("#moves button");
  if (!button) return;
  const tapped = pointer === "touch" && event.detail > 0;
  const twoTaps = tapped && button.matches(".hand *") && !root.classList.contains("one-tap");
  if (twoTaps && !("chosen" in button.dataset)) {
    event.preventDefault();
    choose(button);
  } else if (!twoTaps && event.detail > 1 && Date.now() - lastSwap < 400) {
    // The second half of a double click, landing on whatever has taken the first one's place.
    event.preventDefault();
  } else if (!twoTaps && tapped && button.matches(".hand *") && Date.now() - lastPlayed < 400) {
    // The same with a finger, whose taps not every browser counts.
    event.preventDefault();
  } else if (button.matches(".hand *")) {
    lastPlayed = Date.now();
    choose(null);
  }
}, { capture: true });

// Lifts one card, or none. While one is up, the status line says that another tap plays it.
function choose(chosen) {
  for (const button of document.querySelectorAll(".hand button")) button.toggleAttribute("data-chosen", button === chosen);
  root.classList.toggle("choosing", Boolean(chosen));
}

document.addEventListener("htmx:afterSwap", () => {
  lastSwap = Date.now();
  choose(document.querySelector("[data-chosen]:enabled"));
  // The played card took the focus away with it.
  if (usingKeys && document.activeElement === document.body) document.querySelector("#moves button:enabled")?.focus();
});
