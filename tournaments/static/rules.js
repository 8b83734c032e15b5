// Shows only the chosen game's options, and of those only the ones that its other options allow.

function showOptions() {
  const fields = document.getElementById("game-fields");
  const game = fields.querySelector(".choices :checked")?.value;
  for (const rules of fields.querySelectorAll(".rules-of")) rules.hidden = rules.dataset.game !== game;
  fields.querySelector(".table-size").hidden = Boolean(fields.querySelector(".fixed-seats :checked"));
  for (const field of fields.querySelectorAll("[data-needs], [data-unless]")) {
    const { needs, unless } = field.dataset;
    field.hidden = document.getElementById(needs ?? unless).checked !== Boolean(needs);
  }
}

for (const name of ["change", "htmx:afterSwap", "pageshow"]) addEventListener(name, showOptions);
showOptions();
