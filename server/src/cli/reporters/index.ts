import { github } from "./github";
import { json } from "./json";
import { markdown } from "./markdown";
import { sarif } from "./sarif";
import { text } from "./text";

export const reporters = { text, json, sarif, github, markdown };
