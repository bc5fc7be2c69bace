// A screen says what it looks like, and `patch` changes only what differs: so focus, typing and
// scrolling outlast the room's news. A string is always text, and never markup.

/** @typedef {string | number | boolean | null | undefined | ((event: Event) => unknown)} Value */
/** @typedef {{tag: string, props: Record<string, Value>, children: Child[]}} Tree */
/** @typedef {Tree | Node | string | false | null | undefined} Child */

/** @type {WeakMap<Node, Tree>} */
const made = new WeakMap();

/** `tag` may have classes, as in "p.note". Of the props, `key` tells one thing from another in
 * the same place, `on…` is a handler, `--…` a style variable, and the rest are attributes.
 * @param {string} tag @param {Record<string, Value>} props @param {Child[]} children
 * @returns {Tree} */
export function h(tag, props = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const all = [...classes, props.class].filter(Boolean).join(" ");
  return { tag: name, props: { ...props, class: all || null }, children };
}

/** @param {Element} parent @param {Child[]} children */
export function patch(parent, children) {
  children.forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = child instanceof Node ? child : nodeFor(child || "", old);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** @param {Tree | string} wanted @param {Node | undefined} old */
function nodeFor(wanted, old) {
  if (typeof wanted === "string") {
    return old instanceof Text && old.data === wanted ? old : document.createTextNode(wanted);
  }
  const before = old && made.get(old);
  const same =
    (old instanceof HTMLElement || old instanceof SVGElement) &&
    before?.tag === wanted.tag &&
    before.props.key === wanted.props.key;
  const element = same ? old : create(wanted.tag);
  const had = same ? before.props : {};
  for (const name of Object.keys({ ...had, ...wanted.props })) {
    if (had[name] !== wanted.props[name]) set(element, name, wanted.props[name]);
  }
  made.set(element, wanted);
  patch(element, wanted.children);
  return element;
}

/** @param {string} tag */
function create(tag) {
  return ["svg", "polyline"].includes(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
}

/** @param {HTMLElement | SVGElement} element @param {string} name @param {Value} value */
function set(element, name, value) {
  if (name === "key") return;
  if (name.startsWith("on")) Object.assign(element, { [name]: value ?? null });
  else if (name.startsWith("--")) element.style.setProperty(name, String(value ?? ""));
  else if (value === false || value == null) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}
