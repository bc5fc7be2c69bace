// Finding oneself among the names at a door, with no I/O. It follows client/play/door.py.

/** @import { DoorView } from "../protocol.js" */
/** @typedef {{name: string, you: boolean, due: boolean}} Offer */

/** @param {string} name */
function nameKey(name) {
  return name.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");
}

/** What two spellings of a name share, as in shared/text.py. @param {string} name */
function spellingKey(name) {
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
function begins(typed, name) {
  return words(typed).every((word) =>
    [spellingKey(name), ...words(name)].some((part) => part.startsWith(word)),
  );
}

/** The door's names, in the order that they are offered. */
export class Expected {
  /** @type {Required<Omit<DoorView, "type">>} */
  door = { title: "", names: [], due: 0, you: "", club: "" };

  /** @type {Offer[]} */ #offers = [];
  /** @type {Map<string, string[]>} */ #alike = new Map();

  /** A name that is taken keeps its place, or another would slide in under the finger.
   * @param {DoorView} door */
  see({ title = "", names = [], due = 0, you = "", club = "" }) {
    this.door = { title, names, due, you, club };
    const shown = new Set(this.#offers.map((offer) => JSON.stringify(offer)));
    if (!this.#fresh().every((offer) => shown.has(JSON.stringify(offer)))) this.dropTaken();
  }

  dropTaken() {
    this.#offers = this.#fresh();
  }

  /** @param {Offer} offer */
  isFree({ name }) {
    return this.door.names.includes(name);
  }

  /** The server knows earlier spellings too. @param {string} typed @param {string} listed */
  noteAlike(typed, listed) {
    this.#alike.set(spellingKey(typed), [...this.alike(typed), listed]);
  }

  /** The names that the server would ask about, were someone to walk in under this one.
   * @param {string} typed */
  alike(typed) {
    const key = spellingKey(typed);
    const same = this.door.names.filter((name) => spellingKey(name) === key);
    return [...new Set([...same, ...(this.#alike.get(key) ?? [])])];
  }

  /** @param {string} typed */
  found(typed) {
    const alike = this.alike(typed);
    return this.#offers.filter(({ name }) => alike.includes(name) || begins(typed, name));
  }

  /** The list's own spelling of the name, if it has it. @param {string} typed */
  listed(typed) {
    return this.door.names.find((name) => nameKey(name) === nameKey(typed)) ?? "";
  }

  /** The name to join under; none if it may be just the beginning of one on the list.
   * @param {string} typed */
  meant(typed) {
    if (!typed) return this.door.you;
    return this.listed(typed) || (this.found(typed).some((one) => this.isFree(one)) ? "" : typed);
  }

  #fresh() {
    const { names, due, you } = this.door;
    return names
      .map((name, at) => ({ name, you: name === you, due: at < due }))
      .sort((one, other) => Number(other.you) - Number(one.you));
  }
}
