// Writes what a form's controls hold where tournament.css can see it, so that only the fields that apply are shown.

function showChoices() {
  for (const stage of document.querySelectorAll(".stage")) {
    const choice = stage.querySelector(".format select, .ranking select");
    if (choice) stage.dataset.choice = choice.value;
  }
  for (const field of document.querySelectorAll(".if-substitute")) field.hidden = !field.closest("form").querySelector("[value=substitute]:checked");
  document.body.classList.toggle("swapping", Boolean(document.querySelector(".pick :checked")));
}

for (const type of ["change", "htmx:afterSwap"]) document.addEventListener(type, showChoices);
// By then a browser has put back what was chosen before a reload.
addEventListener("pageshow", showChoices);
showChoices();
