// Hands a Send button's message to the phone's share sheet. Where there is none, or it fails, the button unfolds instead.

document.addEventListener("click", (event) => {
  const { dataset: { send, whatsapp }, parentElement: details } = event.target;
  // Straight to the app: wa.me would show a secret link to a web server, and needs the internet.
  if (whatsapp) location.assign(`whatsapp://send?text=${encodeURIComponent(whatsapp)}`);
  if (!send || !navigator.share || details.open) return;
  event.preventDefault();
  navigator.share({ text: send }).catch(({ name }) => (details.open = name !== "AbortError"));
});
