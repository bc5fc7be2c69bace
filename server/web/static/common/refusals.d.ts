// The server makes refusals.js from its own sentences, by their codes.

declare const sentences: Record<string, string>;
export default sentences;
