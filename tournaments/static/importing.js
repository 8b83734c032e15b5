// The pages that import a spreadsheet, whose preview is replaced after each change.

const form = document.querySelector("form.importing");
const preview = () => document.getElementById("preview");
// The control that asked for the preview, and whether it is part of one.
let origin, inPreview;
// The file that was chosen before the dialog opened.
let earlier;

form?.addEventListener("htmx:beforeRequest", ({ detail }) => {
  const event = detail.requestConfig.triggeringEvent;
  origin = event.submitter ?? event.target;
  inPreview = preview().contains(origin);
  // Whatever was chosen or pressed now would be lost with it.
  preview().setAttribute("aria-busy", "true");
  earlier = null;
});

form?.addEventListener("htmx:afterRequest", () => {
  preview().removeAttribute("aria-busy");
  const again = inPreview && document.getElementById(origin.id);
  if (again) {
    again.closest("details")?.setAttribute("open", "");
    again.focus();
  } else if (preview().querySelector("#how, [role=alert]")) {
    if (inPreview) preview().focus({ preventScroll: true });
    preview().scrollIntoView();
  }
});

// The stylesheet keeps fingers off a preview that is being replaced, and this keeps keys off it.
form?.addEventListener("keydown", (event) => event.key !== "Tab" && event.target.closest("#preview[aria-busy]") && event.preventDefault());

form?.addEventListener("htmx:validation:halted", () => form.reportValidity());

// A date waits for its button. One that was left half typed must not hold up any other change.
form?.addEventListener(
  "change",
  (event) => {
    const date = form.querySelector("[type=date]");
    if (event.target === date) event.stopPropagation();
    else if (date && !date.validity.valid) date.value = date.defaultValue;
  },
  true,
);

// Unless the file is cleared, choosing it again once it has been put right does not count as a change.
form?.addEventListener("click", ({ target }) => {
  if (target.type !== "file") return;
  restoreFile();
  earlier = new DataTransfer();
  for (const file of target.files) earlier.items.add(file);
  target.value = "";
});

function restoreFile() {
  const input = form.querySelector("[type=file]");
  if (earlier && !input.files.length) input.files = earlier.files;
  earlier = null;
}

// Older browsers do not say that the dialog was cancelled. There the next touch or key shows that it has closed.
for (const type of ["cancel", "pointerdown", "keydown"]) form?.addEventListener(type, restoreFile);
