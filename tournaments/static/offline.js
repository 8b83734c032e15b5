// Lists the scorepads kept on this phone. Shown in place of another page, it opens that page once the site answers.

function row(sheet) {
  const item = document.getElementById("kept-sheet").content.cloneNode(true), part = (selector) => item.querySelector(selector);
  const { seats, partners, sheet: lines, deals, over } = sheet.state, unsent = Kept.unsent(sheet);
  const names = seats.filter(({ empty }) => !empty).map(({ name }) => name);
  part("a").href = sheet.path;
  part("b").textContent = sheet.title;
  part(".where").textContent = sheet.subtitle;
  for (const textContent of partners ? [0, 1].map((side) => `${seats[side].name} / ${seats[side + 2].name}`) : names) {
    part(".who").append(Object.assign(document.createElement("bdi"), { textContent }));
  }
  const progress = over ? _("Game over") : _("Deals played: {played} of {all}", { played: Math.min(lines.length + unsent, deals.length), all: deals.length });
  part(".progress").textContent = progress;
  if (unsent) part(".error").textContent = _n("{count} deal is unsent.", "{count} deals are unsent.", unsent);
  return item;
}

async function list() {
  Kept.prune();
  const sheets = [];
  // On plain http only the browser knows what its cache still holds.
  for (const sheet of Kept.sheets()) if (!window.caches || (await caches.match(sheet.path))) sheets.push(sheet);
  document.getElementById("kept-sheets").replaceChildren(...sheets.map(row));
  document.getElementById("none-kept").hidden = sheets.length > 0;
}

// Not a reload: the worker knows by the referrer that it should now wait for a slow site.
const tryAgain = () => location.replace(location.pathname + location.search);

let leaving = false;

async function watch() {
  // The site may answer while this page still fails. So each try in a row waits twice as long as the last.
  const tries = Number(sessionStorage.getItem(location.href));
  await new Promise((resolve) => setTimeout(resolve, 2000 * 2 ** Math.min(tries, 4)));
  if (document.hidden || !(await Kept.siteAnswers()) || leaving) return watch();
  sessionStorage.setItem(location.href, document.referrer === location.href ? tries + 1 : 0);
  tryAgain();
}

// Not once the page has loaded, which a network that hangs can put off.
list();
addEventListener("pageshow", ({ persisted }) => persisted && ((leaving = false), list()));
// Someone who has chosen a scorepad may be waiting for it.
document.getElementById("kept-sheets").addEventListener("click", () => (leaving = true));

if (location.pathname !== Kept.OFFLINE_PAGE) {
  const notice = document.getElementById("unreachable");
  notice.hidden = false;
  notice.querySelector("button").addEventListener("click", tryAgain);
  watch();
}
