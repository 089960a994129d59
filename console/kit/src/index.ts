export * from "./chain.ts";
export * from "./format.ts";
export { devAccount, isSameAccount, newPapersKey, type DevAccount, type Keyholder } from "./keys.ts";
export * from "./queries.ts";
export * from "./votes.ts";
