import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { addMinors, atLeast } from "../../../server/src/base/minors";
import { printed } from "../store";
import { Checkout } from "./checkout";
import { amendTables, type Tables } from "./tables";

function main(): void {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { tables: { type: "string", default: join(__dirname, "../../kubernetes") } },
  });
  const [minor = "", root] = positionals;
  if (!/^1\.\d+$/.test(minor) || !root) throw new Error("Give a minor and its checkout, such as: 1.38 ../kubernetes");
  const pathOf = (name: string): string => join(values.tables, `${name}.json`);
  const read = <T>(name: string): T => JSON.parse(readFileSync(pathOf(name), "utf8")) as T;

  const releases = read<{ newest: string }>("releases");
  const next = addMinors(releases.newest, 1);
  if (!atLeast(next, minor)) throw new Error(`Add ${next} first, so that each change gets its own minor.`);
  const checkout = new Checkout(root);
  if (checkout.minor && checkout.minor !== minor) throw new Error(`${root} holds ${checkout.minor}, not ${minor}.`);
  const old: Tables = {
    flags: read("flags"),
    "feature-gates": read("feature-gates"),
    "kubeadm-gates": read("kubeadm-gates"),
    "admission-plugins": read("admission-plugins"),
  };
  const { tables, lines } = amendTables(old, checkout, minor);
  console.log(lines.join("\n") || `The tables agree with ${minor}.`);

  // An older minor cannot say what became of a name later.
  if (!atLeast(minor, releases.newest)) {
    console.log(`Nothing was written, since ${minor} is older than ${releases.newest}.`);
    return;
  }
  for (const [name, table] of Object.entries(tables))
    writeFileSync(pathOf(name), `${printed(table, name === "flags" ? 2 : 1)}\n`);
  writeFileSync(pathOf("releases"), `${JSON.stringify({ ...releases, newest: minor })}\n`);
}

try {
  main();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
