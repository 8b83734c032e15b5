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
  preview().inert = true;
});

form?.addEventListener("htmx:afterRequest", () => {
  preview().inert = false;
  const again = inPreview && document.getElementById(origin.id);
  if (again) {
    again.closest("details")?.setAttribute("open", "");
    again.focus();
  } else if (preview().querySelector("#how, [role=alert]")) {
    if (inPreview) preview().focus({ preventScroll: true });
    preview().scrollIntoView();
  }
});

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
  earlier = new DataTransfer();
  for (const file of target.files) earlier.items.add(file);
  target.value = "";
});

form?.addEventListener("cancel", ({ target }) => (target.files = earlier.files));
