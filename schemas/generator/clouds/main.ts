import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Catalogue } from "../../../server/src/catalog/clouds";
import { printed } from "../store";
import { awsCatalogue } from "./aws";
import { azureCatalogue } from "./azure";
import { Checkouts } from "./checkouts";
import { gceCatalogue } from "./gce";

const byName = new Intl.Collator("en", { numeric: true }).compare;

const sorted = <T>(record: Record<string, T>): Record<string, T> =>
  Object.fromEntries(Object.entries(record).sort(([a], [b]) => byName(a, b)));

const tidied = ({ machines, otherMachines, regions, kopsImages }: Catalogue): Catalogue => ({
  machines: sorted(machines),
  otherMachines: [...new Set(otherMachines)].filter((name) => !Object.hasOwn(machines, name)).sort(byName),
  regions: sorted(regions),
  kopsImages,
});

function main(): void {
  const root = process.argv[2];
  if (!root) throw new Error("Give the folder that holds the checkouts, each named OWNER+REPOSITORY.");
  const checkouts = new Checkouts(root);
  // All are read before any is written, so that a missing source changes nothing.
  const read = { aws: awsCatalogue(checkouts), gce: gceCatalogue(checkouts), azure: azureCatalogue(checkouts) };
  for (const [cloud, catalogue] of Object.entries(read)) {
    writeFileSync(join(__dirname, `../../clouds/catalogues/${cloud}.json`), `${printed(tidied(catalogue), 2)}\n`);
    console.log(
      `${cloud}: ${Object.keys(catalogue.machines).length} machine types, ${Object.keys(catalogue.regions).length} regions`,
    );
  }
}

try {
  main();
} catch (error) {
  console.error((error as Error).message);
  process.exitCode = 1;
}
