// Tells the server how much room the screen has for a list, and makes smaller whatever would still not fit.

const slide = () => document.getElementById("slide");
const fontSize = (element) => parseFloat(getComputedStyle(element).fontSize);

function room() {
  const { width, height } = slide().getBoundingClientRect(), em = fontSize(slide());
  return { width: Math.floor(width / em), height: Math.floor(height / em) };
}

// Such as a long title, or names in a script that the server cannot measure.
function fit() {
  // From the last, since the announcement takes its room from the list.
  for (const element of [...document.querySelectorAll("[data-fit]")].reverse()) {
    element.style.fontSize = "";
    for (let size = fontSize(element); element.scrollHeight > element.clientHeight + 1 && size > 6; ) {
      element.style.fontSize = `${(size *= 0.96)}px`;
    }
  }
}

let reported;

function update() {
  fit();
  if (JSON.stringify(room()) !== reported) htmx.trigger("#live", "refresh");
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id !== "live") return;
  Object.assign(detail.parameters, room());
  reported = JSON.stringify(room());
});

let resizing;
addEventListener("resize", () => {
  clearTimeout(resizing);
  resizing = setTimeout(update, 200);
});
addEventListener("load", () => document.fonts.ready.then(update));
document.fonts.addEventListener("loadingdone", fit);
document.addEventListener("htmx:afterSwap", fit);
document.addEventListener("htmx:afterRequest", ({ detail }) => detail.successful && setTimeout(update));
