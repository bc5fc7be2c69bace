// What two spellings of a name share. It follows shared/text.py.

/** @param {string} name */
export function nameKey(name) {
  return name.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");
}

/** @param {string} name */
export function spellingKey(name) {
  const letters = nameKey(name).replace(/[æä]/g, "ae").replaceAll("ø", "o").replaceAll("ß", "ss");
  const plain = letters.normalize("NFD").replace(/[\u0300-\u036f]|[\s.'’-]/g, "");
  return plain.replaceAll("aa", "a").replaceAll("oe", "o") || nameKey(name);
}

/** @param {string} text */
function words(text) {
  return (text.match(/[^\s-]+/g) ?? []).map(spellingKey);
}

/** Whether each word that was typed begins the name, or a word of it.
 * @param {string} typed @param {string} name */
export function begins(typed, name) {
  return words(typed).every((word) =>
    [spellingKey(name), ...words(name)].some((part) => part.startsWith(word)),
  );
}
