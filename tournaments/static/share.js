// The Share button: shows a picture and its text, and sends, copies or saves them.
// Both are fetched before anything is sent, because Safari opens the share sheet only straight after a tap.

let dialog, parts, address, loading, opener;
// The page on show, once it has arrived: { file, text, page, pages }.
let shown;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (textContent, onclick, className = "") => element("button", { type: "button", textContent, onclick, className });

function build() {
  parts = {
    picture: element("img", { alt: _("The picture to share") }),
    text: element("textarea", { readOnly: true, rows: 6, dir: document.dir }),
    status: element("p"),
    previous: button(_("Previous"), () => load(shown.page - 1)),
    place: element("span"),
    next: button(_("Next"), () => load(shown.page + 1)),
    sendPicture: button(_("Send picture"), () => send({ files: [shown.file], text: caption() }), "primary"),
    sendText: button(_("Send text"), () => send({ text: shown.text })),
    copyPicture: button(_("Copy picture"), copyPicture),
    save: element("a", { className: "button", textContent: _("Save picture") }),
    copyText: button(_("Copy text"), copyText),
    again: button(_("Try again"), () => load(), "primary"),
  };
  const { picture, text, status, previous, place, next, sendPicture, sendText, copyPicture: copy, save, again } = parts;
  status.setAttribute("role", "status");
  text.setAttribute("aria-label", _("The text to share"));
  parts.pager = element("div", { className: "pager" }, previous, place, next);
  parts.content = element("div", { className: "shared", tabIndex: 0 }, picture, text);
  parts.actions = element("div", { className: "buttons" }, sendPicture, sendText, copy, save, parts.copyText);
  const title = element("h2", { id: "share-title", textContent: _("Share") });
  parts.close = button(_("Close"), close, "quiet");
  const heading = element("div", { className: "row" }, title, parts.close);
  // Not a <dialog>, which iOS has only from 15.4.
  dialog = element("div", { tabIndex: -1, id: "share" }, element("div", {}, heading, parts.content, parts.pager, status, again, parts.actions));
  dialog.setAttribute("role", "dialog");
  dialog.setAttribute("aria-modal", true);
  dialog.setAttribute("aria-labelledby", title.id);
  dialog.addEventListener("click", ({ target }) => target === dialog && close());
  addEventListener("keydown", keepKeys, true);
  document.body.append(dialog);
}

function close() {
  dialog.hidden = true;
  loading.abort();
  opener.focus();
}

// While it is open, Escape closes it and Tab stays inside it.
function keepKeys(event) {
  if (dialog.hidden) return;
  // A replay steps through its moves with the same keys that scroll here.
  event.stopPropagation();
  if (event.key === "Escape") close();
  if (event.key !== "Tab") return;
  event.preventDefault();
  const stops = [...dialog.querySelectorAll("button:enabled, a, textarea, [tabindex]")].filter((each) => each.offsetParent);
  if (event.shiftKey) stops.reverse();
  stops[(stops.indexOf(document.activeElement) + 1) % stops.length].focus();
}

async function get(extension, signal) {
  const url = new URL(address);
  url.pathname = url.pathname.replace(/\.png$/, extension);
  const reply = await fetch(url, { signal });
  if (reply.ok) return reply;
  const type = reply.headers.get("Content-Type") ?? "";
  const said = type.includes("json") ? (await reply.json()).detail : type.startsWith("text/plain") && (await reply.text());
  throw Object.assign(new Error(), { said });
}

// The security policy allows data: pictures, but not blob: ones.
const dataUrl = (blob) => new Promise((resolve) => Object.assign(new FileReader(), { onload: ({ target }) => resolve(target.result) }).readAsDataURL(blob));

async function load(page) {
  loading?.abort();
  const { signal } = (loading = new AbortController());
  if (page) address.searchParams.set("page", page);
  parts.again.hidden = true;
  dialog.setAttribute("aria-busy", true);
  for (const each of parts.actions.children) each.disabled = true;
  parts.status.textContent = shown ? "" : _("Drawing the picture…");
  try {
    const [drawn, written] = await Promise.all([get(".png", signal), get(".txt", signal)]);
    const [blob, text] = await Promise.all([drawn.blob(), written.text()]);
    const source = await dataUrl(blob);
    if (signal.aborted) return;
    const [number, pages] = ["Trickbook-Page", "Trickbook-Pages"].map((name) => Number(drawn.headers.get(name)));
    const name = address.pathname.split("/").pop().replace(".png", pages > 1 ? `-${number}.png` : ".png");
    shown = { file: new File([blob], name, { type: "image/png" }), text: text.trimEnd(), page: number, pages };
    show(source);
  } catch (error) {
    if (signal.aborted) return;
    clear();
    parts.status.textContent = error.said || _("That did not work. Try again.");
    parts.again.hidden = false;
  }
  dialog.removeAttribute("aria-busy");
}

function clear() {
  shown = null;
  parts.content.hidden = parts.pager.hidden = parts.actions.hidden = true;
}

function show(source) {
  const { file, text, page, pages } = shown;
  parts.picture.src = source;
  parts.text.value = text;
  URL.revokeObjectURL(parts.save.href);
  Object.assign(parts.save, { href: URL.createObjectURL(file), download: file.name });
  parts.status.textContent = "";
  parts.place.textContent = `\u2066${page} / ${pages}\u2069`;
  [parts.previous.disabled, parts.next.disabled] = [page === 1, page === pages];
  // Over plain http a browser has no share sheet and no clipboard, so saving comes first.
  const sendsFiles = Boolean(navigator.canShare?.({ files: [file] }));
  parts.sendPicture.hidden = !sendsFiles;
  parts.sendText.hidden = !navigator.share;
  parts.copyPicture.hidden = sendsFiles || !(navigator.clipboard && window.ClipboardItem);
  parts.actions.classList.toggle("sends-files", sendsFiles);
  parts.save.classList.toggle("primary", !sendsFiles);
  for (const each of parts.actions.children) each.disabled = false;
  parts.content.hidden = parts.actions.hidden = false;
  parts.pager.hidden = pages === 1;
  parts.content.scrollTop = 0;
}

// The title and the link: the picture says the rest.
function caption() {
  const lines = shown.text.split("\n");
  return `${lines[0]}\n${lines[lines.length - 1]}`;
}

function send(data) {
  navigator.share(data).catch((error) => {
    if (error.name !== "AbortError") parts.status.textContent = _("That could not be sent. Save the picture or copy the text instead.");
  });
}

function copyPicture() {
  navigator.clipboard.write([new ClipboardItem({ "image/png": shown.file })]).then(
    () => (parts.status.textContent = _("Copied. Paste it into your chat.")),
    () => (parts.status.textContent = _("That could not be copied. Save the picture instead.")),
  );
}

async function copyText() {
  const copied = await copyToClipboard(parts.copyText, shown.text);
  if (!copied) parts.text.select();
  parts.status.textContent = copied ? _("Copied. Paste it into your chat.") : _("The text is selected. Copy it from there.");
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-share]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!dialog) build();
  address = new URL(link.href);
  address.searchParams.set("lang", document.documentElement.lang);
  clear();
  opener = link;
  dialog.hidden = false;
  parts.close.focus();
  load();
});

// The menu of files closes once a file is chosen, and on a tap or Escape anywhere else.
function closeMenus({ type, target, key }) {
  if (type === "keydown" ? key !== "Escape" : target.closest(".downloads > summary")) return;
  for (const menu of document.querySelectorAll(".downloads[open]")) {
    if (menu.contains(document.activeElement)) menu.firstElementChild.focus();
    menu.open = false;
  }
}

for (const type of ["click", "keydown"]) document.addEventListener(type, closeMenus);
