// Passing news: said to a screen reader, and if it is a notice also shown for a while.

import { element, find } from "../common/dom.js";

const SPOKEN_KEPT = 4;
const NOTICE_MS = 5000;
let noticeTimer = 0;

/** A new line each time, so that the same words are said again. @param {string} text */
export function announce(text) {
  const spoken = find("#spoken");
  spoken.append(element("p", "", text));
  if (spoken.children.length > SPOKEN_KEPT) spoken.firstElementChild?.remove();
}

/** No text takes the last one away. @param {string} text */
export function notify(text) {
  clearTimeout(noticeTimer);
  find("#notice").textContent = text;
  if (text) noticeTimer = setTimeout(() => notify(""), NOTICE_MS);
}
