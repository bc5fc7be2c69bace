// The other end of node.py.

import { readFileSync, writeFileSync } from "node:fs";

const [script, name, given, returned] = process.argv.slice(2);
const exported = await import(`./${script}`);
const result = exported[name](...JSON.parse(readFileSync(given, "utf-8")));
writeFileSync(returned, JSON.stringify(result));
