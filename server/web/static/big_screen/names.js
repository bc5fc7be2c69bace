// No name is ever cut short, since two may differ in any one letter.

const SMALLEST_ON_ONE_LINE = 0.7;
const STEP = 0.92;
const MOST_STEPS = 10;

/** @param {Element} parent @param {string} selector */
function all(parent, selector) {
  return [...parent.querySelectorAll(selector)].filter((box) => box instanceof HTMLElement);
}

/** @param {HTMLElement} name */
function isTooTall(name) {
  const [who, line] = [name.parentElement, name.closest(".line")];
  return Boolean(who && line && who.offsetHeight > line.clientHeight);
}

/** A long text is set smaller, and a name then on more lines. Each step measures them all before
 * it changes any, for one reflow.
 * @param {Element} parent */
export function fitTexts(parent) {
  const texts = all(parent, "h1, #subtitle, .who > *").filter((box) => box.clientWidth);
  for (const box of texts) box.style.removeProperty("--fit");
  const shares = texts.map((box) => box.clientWidth / box.scrollWidth);
  /** @type {HTMLElement[]} */
  let wrapped = [];
  texts.forEach((box, index) => {
    const share = shares[index];
    if (share < SMALLEST_ON_ONE_LINE && box.matches(".name")) wrapped.push(box);
    else if (share < 1) box.style.setProperty("--fit", String(share - 0.02));
  });
  for (let step = 0; wrapped.length && step < MOST_STEPS; step++) {
    for (const name of wrapped) {
      name.classList.add("wrapped");
      name.style.setProperty("--fit", String(SMALLEST_ON_ONE_LINE * STEP ** step));
    }
    wrapped = wrapped.filter(isTooTall);
  }
}
