// Copies a text, with a form of it in HTML if that is given, for the button that was just pressed. Gives whether it worked.

async function copyToClipboard(button, text, html) {
  if (!html && navigator.clipboard && (await navigator.clipboard.writeText(text).then(() => true, () => false))) return true;
  // Plain http has no navigator.clipboard, but a selection can be copied anywhere. Beside the button, since it may be in a dialog.
  const field = Object.assign(document.createElement("textarea"), { value: text, className: "spoken", readOnly: true });
  field.oncopy = (event) => {
    if (!html) return;
    event.preventDefault();
    event.clipboardData.setData("text/plain", text);
    event.clipboardData.setData("text/html", html);
  };
  button.after(field);
  field.focus({ preventScroll: true });
  field.setSelectionRange(0, field.value.length);
  const copied = document.execCommand("copy");
  field.remove();
  button.focus();
  return copied;
}
