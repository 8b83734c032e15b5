// Lists what is wrong with a page's text as it is laid out now: cut, split, overlapping, or reached only by scrolling sideways.
({ mayShorten, mayScroll, mayOverlap }) => {
  const faults = new Set(), range = document.createRange(), root = document.documentElement;
  const name = (element) => element.localName + (element.id ? `#${element.id}` : "") + [...element.classList].map((each) => `.${each}`).join("");
  const quote = (node) => `“${node.data.trim().slice(0, 30)}” in ${name(node.parentElement.closest("[class], [id]") ?? root)}`;

  function boxesOf(node, start = 0, end = node.length) {
    range.setStart(node, start);
    range.setEnd(node, end);
    // A line's box is taller than its letters.
    const boxes = [...range.getClientRects()].filter((box) => box.width > 0.5);
    return boxes.map(({ left, right, top, bottom, height }) => ({ left, right, top: top + height / 5, bottom: bottom - height / 5 }));
  }

  // The elements that hide what overflows them, and the one that lifts the text above the page, if any.
  function surroundings(element) {
    const frames = [];
    let layer = null;
    for (; element !== document.body; element = element.parentElement) {
      const { overflowX, overflowY, position } = getComputedStyle(element);
      if (overflowX !== "visible") frames.push({ element, overflowX, overflowY, box: element.getBoundingClientRect() });
      if (!layer && (["fixed", "sticky"].includes(position) || element.matches(mayOverlap))) layer = element;
    }
    return { frames, layer };
  }

  function checkFrame(node, boxes, { element, overflowX, overflowY, box: frame }) {
    const wider = boxes.some((box) => box.left < frame.left - 1 || box.right > frame.right + 1);
    const taller = boxes.some((box) => box.top < frame.top - 1 || box.bottom > frame.bottom + 1);
    const scrolls = (overflow) => ["auto", "scroll"].includes(overflow);
    if (wider && scrolls(overflowX) && !element.matches(mayScroll)) faults.add(`${name(element)} scrolls sideways`);
    const mayBeCut = element.matches(mayShorten) && /\p{L}/u.test(node.data);
    if (((wider && !scrolls(overflowX)) || (taller && !scrolls(overflowY))) && !mayBeCut) faults.add(`${quote(node)} is cut by ${name(element)}`);
  }

  function checkWords(node) {
    // An address or a longer word may have to break.
    if (node.parentElement.closest("code, pre") || node.data.includes("://")) return;
    for (const { 0: word, index } of node.data.matchAll(/[−+]?\d[\d:.,]*\d|[\p{L}\p{M}]+/gu)) {
      const lines = boxesOf(node, index, index + word.length);
      if (word.length <= 14 && lines.some((box) => box.top > lines[0].bottom)) faults.add(`“${word}” is split over two lines: ${quote(node)}`);
    }
  }

  const texts = [], walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const parent = node.parentElement;
    if (!node.data.trim() || parent.closest(".spoken, select, textarea")) continue;
    if (!parent.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    let boxes = boxesOf(node);
    if (boxes.length > 1) checkWords(node);
    const { frames, layer } = surroundings(parent);
    for (const frame of frames) {
      checkFrame(node, boxes, frame);
      const { left, right, top, bottom } = frame.box;
      boxes = boxes
        .map((box) => ({ left: Math.max(box.left, left), right: Math.min(box.right, right), top: Math.max(box.top, top), bottom: Math.min(box.bottom, bottom) }))
        .filter((box) => box.left < box.right && box.top < box.bottom);
    }
    if (boxes.some((box) => box.left < -1 || box.right > root.clientWidth + 1)) faults.add(`${quote(node)} is off the screen`);
    texts.push(...boxes.map((box) => ({ ...box, node, layer })));
  }

  texts.sort((one, other) => one.top - other.top);
  texts.forEach((one, index) => {
    for (let other; (other = texts[++index]) && other.top < one.bottom - 1; ) {
      const shared = Math.min(one.right, other.right) - Math.max(one.left, other.left);
      if (shared > 1.5 && one.node !== other.node && one.layer === other.layer) faults.add(`${quote(one.node)} overlaps ${quote(other.node)}`);
    }
  });

  for (const input of document.querySelectorAll("input")) {
    if (/^[-−]?\d+$/.test(input.value) && input.scrollWidth > input.clientWidth + 1) faults.add(`${input.value} is cut in ${name(input)}`);
  }
  if (root.scrollWidth > root.clientWidth) faults.add("the page scrolls sideways");
  return [...faults];
}
