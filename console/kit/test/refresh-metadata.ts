import { writeFileSync } from "node:fs";
import { METADATA, metadataOf, startDev } from "./dev.ts";

const dev = await startDev();
writeFileSync(METADATA, await metadataOf(dev.chain));
await dev.stop();
