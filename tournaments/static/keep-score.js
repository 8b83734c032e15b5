// The form for keeping score: tapping names into seats, and saying which rules are chosen.

const form = document.getElementById("keep-score");
const [company, typing] = ["company", "typing"].map((id) => document.getElementById(id));
const boxes = [...form.querySelectorAll("[name=player]")];
// The box whose name the suggestions would complete.
let current = null;

function seated(box = null) {
  current = box;
  typing.value = box?.value ?? "";
  htmx.trigger(company, "seated");
}

function seat(names) {
  boxes.forEach((box, index) => (box.value = names[index] ?? ""));
  seated();
}

function pick(button) {
  const completed = button.closest("[data-completing]") && current;
  const box = completed || boxes.find((each) => !each.value.trim() && each.offsetParent);
  if (!box || boxes.some((each) => each.value === button.dataset.name)) return;
  box.value = button.dataset.name;
  button.disabled = true;
  // The other names stay where they are, under the finger, unless there is something new to show.
  if (completed || button.matches("[data-guest]") || !company.querySelector("[data-name]:enabled")) seated();
}

function showRules() {
  const games = [...form.querySelectorAll("[name=game]")], game = games.findIndex((each) => each.checked);
  const rules = form.querySelectorAll(".rules-of")[game];
  form.querySelector("#rated")?.toggleAttribute("hidden", Boolean(company.querySelector("[data-guests]")));
  if (!rules) return;
  form.classList.toggle("seats-fixed", Boolean(games[game].closest(".fixed-seats")));
  const ticked = [...rules.querySelectorAll(":scope > .field input:checked")];
  const house = rules.querySelector("details[open] > summary");
  const parts = [games[game].labels[0].querySelector("b"), ...ticked.map((field) => field.labels[0]), house];
  document.getElementById("rules-chosen").textContent = parts.filter(Boolean).map((part) => part.textContent.trim()).join(" · ");
  document.getElementById("partners-sit").hidden = !ticked.some((field) => field.name.endsWith("-partners"));
}

form.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.matches("[data-name]")) pick(button);
  if (button?.matches("[data-names]")) seat(JSON.parse(button.dataset.names));
  if (button?.matches("#pass-deal")) {
    const [first, ...others] = boxes.map((box) => box.value).filter((name) => name.trim());
    seat([...others, first]);
  }
});
form.addEventListener("input", ({ target }) => (boxes.includes(target) ? seated(target) : showRules()));
form.addEventListener("htmx:afterSettle", showRules);
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !boxes.includes(event.target)) return;
  event.preventDefault();
  const next = boxes[boxes.indexOf(event.target) + 1];
  if (next?.offsetParent) next.focus();
  else event.target.blur();
});
showRules();
