// The server makes catalogue.js from the .po files, with the texts that the pages use.

export interface Words {
  name: string;
  decimalSign: string;
  /** A digit for each count below 200: which plural form it takes. */
  forms: string;
  texts: Record<string, string[]>;
}

declare const catalogue: Record<string, Words>;
export default catalogue;
