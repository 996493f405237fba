import { writeSync } from "node:fs";

const { measureAsync } = await import(process.argv[2]);
writeSync(3, JSON.stringify(await measureAsync()));
process.exit();
