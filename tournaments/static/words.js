// Texts in the page's language, as in engine/translation.py. Django's catalogue script provides gettext and ngettext.
// Not a module: an import's address could not change with the file, so browsers would keep an old one.

const fill = (text, details) => text.replace(/\{(\w+)\}/g, (_, name) => details[name]);

const _ = (text, details = {}) => fill(gettext(text), details);
const _n = (one, many, count, details = {}) => fill(ngettext(one, many, count), { count, ...details });
