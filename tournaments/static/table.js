// Choosing a card, and the player's own preferences.

const root = document.documentElement;
let pointer = "mouse";
let lastSwap = 0;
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
  for (const open of document.querySelectorAll(".menu[open], .last[open], .scorebar[open]")) {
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
    clearChoice();
    button.dataset.chosen = "";
  } else if (!twoTaps && event.detail > 1 && Date.now() - lastSwap < 400) {
    // The second half of a double click, landing on whatever has taken the first one's place.
    event.preventDefault();
  }
}, { capture: true });

function clearChoice(which = "[data-chosen]") {
  for (const button of document.querySelectorAll(which)) delete button.dataset.chosen;
}

document.addEventListener("htmx:afterSwap", () => {
  lastSwap = Date.now();
  clearChoice("[data-chosen]:disabled");
  // The played card took the focus away with it.
  if (usingKeys && document.activeElement === document.body) document.querySelector("#moves button:enabled")?.focus();
});
