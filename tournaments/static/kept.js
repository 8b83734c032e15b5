// What this browser keeps so that scorepads open with no network. Unsent deals are pad-store.js's, and are never dropped here.
//
// A sheet is a scorepad's latest data, in localStorage. A page is in a cache named after its address, with its scripts,
// styles and fonts. Plain http has no such caches: there the browser's own cache holds the page.

// A signal that ends a fetch after so many seconds.
function timeLimit(seconds) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), seconds * 1000);
  return abort.signal;
}

const Kept = {
  MOST_SHEETS: 8,
  DAYS: 14,
  PREFIX: "trickbook-sheet-",
  OFFLINE_PAGE: "/offline/",
  work: Promise.resolve(),

  // Storage may be blocked or full. Then nothing is kept, and the site still works online.
  read(name) {
    try {
      return JSON.parse(localStorage.getItem(name));
    } catch {
      return null;
    }
  },

  write(name, value) {
    try {
      if (value) localStorage.setItem(name, JSON.stringify(value));
      else localStorage.removeItem(name);
    } catch {}
  },

  sheet: (path) => Kept.read(Kept.PREFIX + path),

  // The one opened last comes first.
  sheets() {
    try {
      const names = Object.keys(localStorage).filter((name) => name.startsWith(Kept.PREFIX));
      return names.map(Kept.read).filter(Boolean).sort((one, other) => other.openedAt - one.openedAt);
    } catch {
      return [];
    }
  },

  unsent: ({ key }) => Kept.read(`trickbook-pad-${key}`)?.queue.length ?? 0,

  change: (path, changes) => Kept.write(Kept.PREFIX + path, { ...Kept.sheet(path), path, ...changes }),

  // What the list calls a scorepad, from its page.
  heading(page) {
    const title = page.querySelector(".bar h1").cloneNode(true), subtitle = title.querySelector("small");
    subtitle.remove();
    return { title: title.textContent.trim(), subtitle: subtitle.textContent.trim() };
  },

  // Takes note of what the server has just said of a scorepad.
  learn(path, state, details = {}) {
    const known = Kept.sheet(path)?.state;
    // Another tab has heard something later.
    if (known?.seq > state.seq && known.as_of > state.as_of) return;
    if (state.keep) Kept.change(path, { ...details, state, heardAt: Date.now(), doubted: false });
    else Kept.forget(path);
  },

  forget(path) {
    if (!Kept.sheet(path)) return;
    Kept.write(Kept.PREFIX + path, null);
    Kept.inTurn(() => caches.delete(path));
    // The new answer takes the page's place in the browser's own cache, and may not be stored.
    fetch(path, { cache: "reload", keepalive: true, headers: { "HX-Request": "true" } }).catch(() => {});
  },

  // Drops the sheets that are too old or too many, and any page that has no sheet. Those with unsent deals go last.
  prune(open) {
    const rank = (sheet) => (sheet.path === open ? 2 : Math.min(Kept.unsent(sheet), 1));
    for (const [index, sheet] of Kept.sheets().sort((one, other) => rank(other) - rank(one)).entries()) {
      if (index >= Kept.MOST_SHEETS || (!rank(sheet) && Date.now() - sheet.openedAt > Kept.DAYS * 864e5)) Kept.forget(sheet.path);
    }
    Kept.inTurn(async () => {
      for (const name of await caches.keys()) if (name.startsWith("/g/") && !Kept.sheet(name)) await caches.delete(name);
    });
  },

  // Keeps a page if the server has marked it, and gives whether it did. `header` gives a header of the response.
  page: (path, html, header) => Kept.inTurn(async () => {
    if (!header("Trickbook-Keep") || !(path === Kept.OFFLINE_PAGE || Kept.sheet(path))) return false;
    const files = [...html.matchAll(/(?:src|href)="(\/(?:static|words)\/[^"]+)"/g)].map(([, file]) => new URL(file, location).href);
    const cache = await caches.open(path), held = (await cache.keys()).map(({ url }) => url);
    // The files go first, so that a kept page never lacks one.
    const add = (wanted) => cache.addAll([...new Set(wanted)].filter((file) => !held.includes(file)));
    await add(files);
    // The list of scorepads is kept on every first visit, which must stay light. It shares the scorepads' fonts.
    const fonts = path === Kept.OFFLINE_PAGE ? [] : await Kept.fontsOf(files, cache);
    await add(fonts);
    const headers = ["Content-Type", "Content-Security-Policy"].map((name) => [name, header(name)]);
    await cache.put(path, new Response(html, { headers }));
    for (const url of held) if (![...files, ...fonts].includes(url) && new URL(url).pathname !== path) await cache.delete(url);
    return true;
  }),

  // The font files that these files' stylesheets name, for every script, since a name may be in any.
  async fontsOf(files, cache) {
    const fonts = [];
    for (const file of files.filter((each) => new URL(each).pathname.endsWith(".css"))) {
      const rules = await (await cache.match(file)).text();
      for (const [, font] of rules.matchAll(/url\("([^"]+\.woff2[^"]*)"\)/g)) fonts.push(new URL(font, file).href);
    }
    return fonts;
  },

  // Changes the caches one job at a time, across tabs where the browser can.
  inTurn(job) {
    if (!window.caches) return Promise.resolve(false);
    const locked = () => navigator.locks?.request("trickbook-kept", job) ?? job();
    return (Kept.work = Kept.work.then(locked).catch(() => false));
  },

  // Asks for a page as its live refresh would, which leaves the visitor's notices unread. Gives null unless Trickbook answers.
  async ask(path, seconds = 10) {
    try {
      const response = await fetch(path, { cache: "no-cache", headers: { "HX-Request": "true" }, signal: timeLimit(seconds) });
      const header = (name) => response.headers.get(name);
      return header("Content-Language") ? { status: response.status, html: await response.text(), header } : null;
    } catch {
      return null;
    }
  },

  siteAnswers: async () => Boolean(await Kept.ask(document.querySelector("link[rel=manifest]").href, 5)),
};
