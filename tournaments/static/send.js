// Hands a Send button's message to the phone's share sheet. Where there is none, or it fails, the button unfolds instead.

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-send]");
  if (!button || !navigator.share || button.parentElement.open) return;
  event.preventDefault();
  navigator.share({ text: button.dataset.send }).catch(({ name }) => (button.parentElement.open = name !== "AbortError"));
});
