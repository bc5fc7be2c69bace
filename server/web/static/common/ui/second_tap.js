// Keeps the second tap of a double tap off whatever the first brought up.

const DOUBLE_TAP_MS = 500;
const SLIP = 16; // in pixels, by which the second tap may miss the first
const CONTROLS = "button, a, label, summary";
const AROUND = [
  [0, 0],
  [SLIP, 0],
  [-SLIP, 0],
  [0, SLIP],
  [0, -SLIP],
];

/** @type {{x: number, y: number, before: Map<Element, string | null>} | null} */
let tap = null;
let timer = 0;
/** @type {Set<HTMLElement>} */
const locked = new Set();

/** Each with what it says. @param {number} x @param {number} y */
function controlsAround(x, y) {
  const found = AROUND.map(([dx, dy]) =>
    document.elementFromPoint(x + dx, y + dy)?.closest(CONTROLS),
  );
  return new Map(
    found.filter((control) => control instanceof HTMLElement).map((one) => [one, one.textContent]),
  );
}

function forget() {
  for (const control of locked) control.style.pointerEvents = "";
  locked.clear();
  tap = null;
}

/** Whether this click is the second of a double tap. @param {MouseEvent} click */
export function isSecondTap({ clientX, clientY }) {
  return tap !== null && Math.hypot(clientX - tap.x, clientY - tap.y) <= 2 * SLIP;
}

/** To be called when the page has changed. */
export function guardAgainstSecondTap() {
  if (!tap) return;
  for (const [control, text] of controlsAround(tap.x, tap.y)) {
    if (tap.before.get(control) === text) continue;
    control.style.pointerEvents = "none";
    locked.add(control);
  }
}

addEventListener(
  "click",
  ({ clientX: x, clientY: y, detail, target }) => {
    const byPointer = detail > 0;
    if (!byPointer || !(target instanceof Element && target.closest(CONTROLS))) return;
    clearTimeout(timer);
    forget();
    tap = { x, y, before: controlsAround(x, y) };
    timer = setTimeout(forget, DOUBLE_TAP_MS);
  },
  { capture: true },
);
