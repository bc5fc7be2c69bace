// One request to the server.

/** Past any cache. The time limit also covers reading the body.
 * @param {string} url @param {number} timeoutMs @param {Record<string, string>} headers */
export function fetchFresh(url, timeoutMs, headers = {}) {
  const request = new AbortController();
  setTimeout(() => request.abort(), timeoutMs);
  return fetch(url, { cache: "no-store", headers, signal: request.signal });
}
