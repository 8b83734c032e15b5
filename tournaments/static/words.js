// Texts in the page's language, as in engine/words.py. Django's catalogue script provides gettext and ngettext.

const fill = (text, details) => text.replace(/\{(\w+)\}/g, (_, name) => details[name]);

export const say = (text, details = {}) => fill(gettext(text), details);
export const sayCount = (one, many, count, details = {}) => fill(ngettext(one, many, count), { count, ...details });
