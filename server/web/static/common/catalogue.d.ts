// The server makes catalogue.js from the .po files, and has each script add its own texts to it.

export interface Words {
  name: string;
  decimalSign: string;
  /** A digit for each count below 200: which plural form it takes. */
  forms: string;
  texts: Record<string, string[]>;
}

declare const catalogue: Record<string, Words>;
export default catalogue;
