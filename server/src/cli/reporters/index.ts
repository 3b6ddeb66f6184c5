import { json } from "./json";
import { text } from "./text";

export const reporters = { text, json };
