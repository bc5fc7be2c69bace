/** By the old command, since a LAN's address is no secure context and has no other.
 * @param {string} text */
export function copy(text) {
  const focused = document.activeElement;
  const field = Object.assign(document.createElement("input"), { value: text, readOnly: true });
  (focused?.closest("dialog") ?? document.body).append(field);
  field.select();
  const done = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus();
  return done;
}
