// Shows the players' reactions beside their plates, unless they are muted. Only a code arrives: the words are the page's own.

const SHOWN_MS = 3000;
const MARGIN = 6;

function place(bubble, seat) {
  const plate = document.getElementById(`seat-${seat}`), own = bubble.getBoundingClientRect();
  const beside = (plate ?? document.getElementById("reactions")).getBoundingClientRect();
  const left = Math.min(beside.left + (beside.width - own.width) / 2, document.documentElement.clientWidth - own.width - MARGIN);
  // After the game there are no plates, and each seat has a line under the button.
  const top = !plate ? beside.bottom + seat * (own.height + 2) : plate.matches(".k0") ? beside.top - own.height - 2 : beside.bottom + 2;
  Object.assign(bubble.style, { left: `${Math.max(left, MARGIN)}px`, top: `${top}px` });
}

document.addEventListener("reaction", ({ detail }) => {
  const [, seat, code] = detail.match(/:(\d+) (\w+)$/) ?? [];
  const menu = document.getElementById("reactions"), words = menu?.querySelector(`[value="${code}"]`);
  if (!words || document.documentElement.classList.contains("no-reactions")) return;
  document.getElementById(`bubble-${seat}`)?.remove();
  const bubble = Object.assign(document.createElement("p"), { id: `bubble-${seat}`, className: "bubble" });
  bubble.append(Object.assign(document.createElement("bdi"), { textContent: JSON.parse(menu.dataset.names)[seat] }), words.textContent);
  document.getElementById("bubbles").append(bubble);
  place(bubble, seat);
  setTimeout(() => bubble.remove(), SHOWN_MS);
});

document.addEventListener("htmx:beforeSend", ({ target }) => {
  const menu = target.closest("#reactions");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus({ preventScroll: true });
});
