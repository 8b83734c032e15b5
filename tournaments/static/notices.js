// Notices lie over the top of the table. Each is shown whole for a moment, and then keeps off the felt unless it asks a question.
// Those that the player has folded away stay so, until there is a new one.

const WHOLE_MS = 6000;
const KEY = `folded ${location.pathname}`;
const root = document.documentElement;
const notices = () => [...document.querySelectorAll("#notices > *")].map((notice) => notice.textContent);
let folded = JSON.parse(sessionStorage.getItem(KEY) ?? "[]");
let shown = [];
let timer;

function showWhole() {
  root.classList.remove("notices-read");
  clearTimeout(timer);
  timer = setTimeout(() => {
    root.classList.add("notices-read");
    show();
  }, WHOLE_MS);
}

function show() {
  const texts = notices();
  if (texts.some((text) => !shown.includes(text))) showWhole();
  shown = texts;
  folded = folded.filter((text) => texts.includes(text));
  sessionStorage.setItem(KEY, JSON.stringify(folded));
  const hidden = root.classList.toggle("notices-folded", folded.length > 0 && texts.every((text) => folded.includes(text)));
  root.classList.toggle("notices-ask", Boolean(document.querySelector("#notices > form:not(#take-back) button")));
  const box = document.getElementById("notices");
  const more = root.classList.toggle("notices-more", root.matches(".notices-read:not(.notices-ask)") && box?.scrollHeight > box?.clientHeight + 4);
  document.getElementById("fold-notices")?.setAttribute("aria-expanded", !hidden && !more);
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#fold-notices, .with-hand p.notice")) return;
  folded = root.matches(".notices-folded, .notices-more") ? [] : notices();
  showWhole();
  show();
});

document.addEventListener("htmx:afterSwap", show);
show();
