// The time that the pages measure by.

let slept = 0;
let wallAhead = Date.now() - performance.now();

/** In ms. The page's steady clock may stop while the phone sleeps, so that is added. */
export function now() {
  const ahead = Date.now() - performance.now();
  if (ahead > wallAhead + 1000) slept += ahead - wallAhead;
  wallAhead = ahead;
  return performance.now() + slept;
}
