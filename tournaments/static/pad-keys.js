// The scorepad's keyboard, for copying a paper sheet on a laptop: digits answer, Backspace undoes and Enter saves.

// How long a 1 or a 2 waits, in case it begins a larger number.
const DIGIT_MS = 600;

window.PadKeys = class {
  constructor(root, undo) {
    Object.assign(this, { root, undo, waiting: null, entering: false });
    document.addEventListener("keydown", (event) => this.type(event));
    // A clicked answer keeps the focus, but Enter is not meant for it. After Tab, Enter presses whatever has the focus.
    document.addEventListener("pointerdown", ({ target }) => (this.entering = Boolean(target.closest(".question, #keypad"))));
  }

  button = (id) => this.root.querySelector(`#do-${id}:enabled`);

  type(event) {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey || target.matches("input, textarea, select") || !this.root.querySelector(".editor")) return;
    if (key === "Tab") this.entering = false;
    const saving = key === "Enter" && (this.entering || target === document.body);
    if (!saving && key !== "Backspace" && !/^\d$/.test(key)) return;
    event.preventDefault();
    this.entering = true;
    const begun = this.takeWaiting();
    if (key === "Backspace") return void (begun || this.undo());
    if (begun && this.button(`count-${begun}${key}`)) return this.button(`count-${begun}${key}`).click();
    this.count(begun);
    if (saving) return void (event.repeat || this.button("save")?.click());
    if (!this.button(`count-${key}0`)) return this.count(key);
    this.waiting = key;
    this.timer = setTimeout(() => this.count(this.takeWaiting()), DIGIT_MS);
  }

  count(digit) {
    if (digit) this.button(`count-${digit}`)?.click();
  }

  takeWaiting() {
    const { waiting } = this;
    clearTimeout(this.timer);
    this.waiting = null;
    return waiting;
  }
};
