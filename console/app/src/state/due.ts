import { createContext } from "preact";
import type { Due } from "../gateway/views.ts";
import type { Resource } from "./resource.ts";

/** What the acting account must do. It is read once, for the header and the page. */
export const MyDue = createContext<Resource<Due>>({});
