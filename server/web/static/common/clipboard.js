/** By the old command, since a LAN's address is no secure context and has no other.
 * @param {string} text */
export function copy(text) {
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("input"), { value: text, readOnly: true });
  (document.querySelector("dialog[open]") ?? document.body).append(field); // the rest is inert
  field.focus();
  field.setSelectionRange(0, text.length);
  const done = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return done;
}
