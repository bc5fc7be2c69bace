// Passing news: said to a screen reader, and if it is a notice also shown for a while.

import { element, find } from "../dom.js";
import { preferences } from "../persistence.js";

const SPOKEN_KEPT = 4;
export const NOTICE_MS = 5000;
let noticeTimer = 0;

/** A new line each time, so that the same words are said again. @param {string} text */
export function announce(text) {
  const spoken = find("#spoken");
  spoken.append(element("p", "", text));
  if (spoken.children.length > SPOKEN_KEPT) spoken.firstElementChild?.remove();
}

/** @type {AudioContext | undefined} */
let speaker;

// A browser lets a page make sound only after a touch or a key.
for (const sign of ["pointerup", "keydown"]) {
  addEventListener(sign, () => {
    if (!preferences.sound || !("AudioContext" in window)) return;
    speaker ??= new AudioContext();
    if (speaker.state !== "running") speaker.resume().catch(() => {});
  });
}

export const FANFARE = [523, 659, 784, 1047];
export const CALL = [880, 659, 880, 659, 880];

/** @param {number[]} notes In hertz. A banner has the window's two. */
export function chime(notes = [659, 880]) {
  if (!preferences.sound || speaker?.state !== "running") return;
  for (const [beat, frequency] of notes.entries()) {
    const at = speaker.currentTime + 0.12 * beat;
    const [note, volume] = [new OscillatorNode(speaker, { frequency }), new GainNode(speaker)];
    volume.gain.setValueAtTime(0.1, at).exponentialRampToValueAtTime(0.001, at + 0.3);
    note.connect(volume).connect(speaker.destination);
    note.start(at);
    note.stop(at + 0.3);
  }
}

/** No text takes the last one away. @param {string} text @param {string} colour Of its edge. */
export function notify(text, colour = "") {
  find("#notice").style.setProperty("--edge", colour);
  clearTimeout(noticeTimer);
  find("#notice").textContent = text;
  if (text) noticeTimer = setTimeout(() => notify(""), NOTICE_MS);
}
