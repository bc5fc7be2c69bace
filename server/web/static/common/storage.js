// What a browser keeps for this server.

const PREFIX = "eightoff ";

/** @param {string} key */
export function read(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "") ?? null;
  } catch {
    return history.state?.[key] ?? null;
  }
}

/** With storage blocked or full, the tab's own history still outlasts a reload.
 * @param {string} key @param {object | null} value */
export function write(key, value) {
  try {
    localStorage.removeItem(PREFIX + key); // or a full storage would keep the old one
    if (value) localStorage.setItem(PREFIX + key, JSON.stringify(value));
    if (!history.state?.[key]) return;
  } catch {}
  try {
    history.replaceState({ ...history.state, [key]: value }, "");
  } catch {} // Safari allows only so many a minute, and leaving the page writes again
}

/** The rest of each key that begins so. @param {string} start */
export function keysAfter(start) {
  let keys = Object.keys(history.state ?? {}).map((key) => PREFIX + key);
  try {
    keys = [...keys, ...Object.keys(localStorage)];
  } catch {}
  const found = [...new Set(keys)].filter((key) => key.startsWith(PREFIX + start));
  return found.map((key) => key.slice((PREFIX + start).length));
}

/** To another of this server's pages, with whatever only the tab's history holds.
 * @param {string} url */
export function goOnTo(url) {
  if (!history.state) return location.replace(url);
  history.replaceState(history.state, "", url);
  location.reload();
}

/** As `goOnTo`, but so that Back leads here. @param {string} url */
export function stepTo(url) {
  if (!history.state) return location.assign(url);
  history.pushState(history.state, "");
  goOnTo(url);
}
