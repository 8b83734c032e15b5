// The boxes for a result from paper: a minus key, which phones' number pads lack, and a last box that fills itself in.

const boxesOf = (form) => [...form.querySelectorAll(".box input")];

// Arabic and Persian digits both run from a code that ends in 0.
const latin = (text) => text.replace(/[٠-٩۰-۹]/g, (digit) => digit.charCodeAt(0) % 16).replace(/[−–—‐]/g, "-").replace(/^(\d+)-$/, "-$1");

function knownSum(form) {
  const { sums, penalty } = form.querySelector("[data-sums]").dataset;
  const byDeals = JSON.parse(sums), sum = byDeals[form.elements.deals?.value ?? Object.keys(byDeals)[0]];
  return sum === null ? null : sum + (form.elements.penalties_included?.value === "yes" ? Number(penalty) : 0);
}

function fillLast(form, typing) {
  const boxes = boxesOf(form), sum = knownSum(form);
  const open = boxes.filter((box) => box !== typing && ("filled" in box.dataset || !box.value));
  const typed = boxes.filter((box) => !open.includes(box)).map((box) => box.value.trim());
  const known = sum !== null && open.length === 1 && typed.every((text) => /^[-+]?\d+$/.test(text));
  for (const box of open) {
    box.value = known ? typed.reduce((rest, text) => rest - text, sum) : "";
    box.toggleAttribute("data-filled", known);
  }
}

function changed({ target }) {
  const form = target.closest(".totals");
  if (!form?.querySelector("[data-sums]")) return;
  if (target.matches(".box input")) {
    if (target.value !== latin(target.value)) target.value = latin(target.value);
    delete target.dataset.filled;
  }
  form.querySelector(".error").textContent = "";
  fillLast(form, target);
}

document.addEventListener("input", changed);

// So that the keyboard stays up.
document.addEventListener("mousedown", (event) => event.target.matches("[data-minus]") && event.preventDefault());

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-minus]")) return;
  const box = target.nextElementSibling;
  box.value = box.value.startsWith("-") ? box.value.slice(1) : `-${box.value.replace("+", "")}`;
  box.focus();
  box.setSelectionRange(box.value.length, box.value.length);
  changed({ target: box });
});

// Typing in a box that filled itself in replaces its figure.
document.addEventListener("focusin", ({ target }) => target.matches("[data-filled]") && target.select());

// On the body, so that the refusal is shown here before it can become a toast.
document.body.addEventListener("htmx:responseError", (event) => {
  const { elt, xhr } = event.detail;
  if (!elt.matches(".totals") || xhr.status !== 400) return;
  elt.querySelector(".error").textContent = xhr.responseText;
  event.stopPropagation();
});
