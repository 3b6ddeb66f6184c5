import { wrap } from "node:module";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";
import { installedBytes, installedText, isInstalled } from "./host/installed";

// Compiling the bundle is a third of start-up, so the build leaves V8's compiled code beside it.
// A Node of another version ignores that, and compiles as usual.
const [bundle, cache] = [join(__dirname, "main.js"), join(__dirname, "main.cache")];
const cachedData = isInstalled(cache) ? installedBytes(cache) : undefined;

// So does one that was given a heap size. The heap has it by now, so the flag can go back to its default.
setFlagsFromString("--max-old-space-size=0");

export const script = new Script(wrap(installedText(bundle)), { filename: bundle, cachedData });

script.runInThisContext()({}, require, {}, bundle, __dirname);
