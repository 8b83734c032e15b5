// Writes each stage's chosen format where tournament.css can see it, so that only the fields that apply are shown.

function showChoices() {
  for (const stage of document.querySelectorAll(".stage")) {
    const choice = stage.querySelector(".format select, .ranking select");
    if (choice) stage.dataset.choice = choice.value;
  }
}

document.addEventListener("change", showChoices);
// By then a browser has put back what was chosen before a reload.
addEventListener("pageshow", showChoices);
showChoices();
