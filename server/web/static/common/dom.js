// The only ways that text gets into a page, so a name can never become markup.

/** @typedef {Node | false | null | undefined} Child Anything but a node is left out. */

/** @param {string} tag @param {string} className @param {Child[] | string} content */
export function element(tag, className, content = []) {
  const made = document.createElement(tag);
  made.className = className;
  if (Array.isArray(content)) made.append(...content.filter((child) => child instanceof Node));
  else made.textContent = content;
  return made;
}

/** @param {string} className @param {string | number | null} [text] */
export function cell(className, text) {
  return element("span", className, String(text ?? ""));
}

/** @param {string} selector */
export function find(selector) {
  const found = document.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return found;
}

/** Leaves the same text alone, so that it stays selected and is not announced again.
 * @param {string} selector @param {string} text */
export function write(selector, text) {
  const target = find(selector);
  if (target.textContent !== text) target.textContent = text;
}
