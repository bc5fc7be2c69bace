// A phone's own Back closes what is open over a page, where it would otherwise leave it.

/** @type {(() => void) | null} */
let close = null;
let hasSpareEntry = false; // in the history, for Back to use up
let state = history.state; // which is the storage of a browser that allows no other
let address = location.href;

/** Which page it is. The rest of a club's link changes when that is renewed. @param {string} url */
const pageAt = (url) => new URL(url).pathname.split("/").pop();

/** To be called when the page has changed. @param {(() => void) | null} action */
export function letBackClose(action) {
  [close, state, address] = [action, history.state, location.href];
  if (!close || hasSpareEntry) return;
  hasSpareEntry = true;
  history.pushState(state, "");
}

addEventListener("popstate", () => {
  hasSpareEntry = false;
  // Another page, which a browser that stores nothing left by a reload.
  const isElsewhere = pageAt(location.href) !== pageAt(address);
  history.replaceState(state, "", isElsewhere ? null : address);
  if (isElsewhere) location.reload();
  else if (close) close();
  else history.back(); // the entry was for something that has been closed since
});
