import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { assert, constantFrom, nat, property } from "fast-check";
import { describe, expect, test } from "vitest";
import { findingsOf } from "../../support/check";

const FOLDER = join(__dirname, "samples");
const RUNS = { seed: 6, numRuns: 15 };
/** Fields of the samples: those that take no text, and those with a name long enough to be recognised when misspelt. */
const TYPED = /^ *(?:paused|certificatesExpiryDays|auditLogMaxAge|anonymousAuth|minSize|maxSize): \w+$/;
const NAMED =
  /^ +(?:replicas|certSANs|extraArgs|nodeRegistration|cidrBlocks|instanceType|etcdClusters|kubelet|networkCIDR|sshAccess|machineType|configBase|oidcIssuerURL|cloudLabels):/;
const FLAG = /^( *)(audit-log-maxage|auditLogMaxAge):/;

describe.each(readdirSync(FOLDER))("%s", (name) => {
  const lines = readFileSync(join(FOLDER, name), "utf8").split("\n");
  const linesLike = (pattern) => lines.flatMap((line, index) => (pattern.test(line) ? index : []));
  const faultsIn = (changed, lineBreak = "\n") =>
    findingsOf(`#- ${name}\n${changed.join(lineBreak)}`)
      .filter(({ severity }) => severity !== "info")
      .map(({ range, rule }) => [range.start.line, rule.id]);

  test.each(["\n", "\r\n"])("has no fault with the line break %j", (lineBreak) => {
    expect(faultsIn(lines, lineBreak)).toEqual([]);
  });

  test("a typo is found on its own line", () => {
    const isFound = (index, place) => {
      const misspelt = lines[index].replace(
        /\w+/,
        (key) => key.slice(0, 1 + (place % key.length)) + key.slice(place % key.length),
      );
      expect(faultsIn(lines.with(index, misspelt))).toEqual([[index, "schema/unknown-key"]]);
    };
    assert(property(constantFrom(...linesLike(NAMED)), nat(), isFound), RUNS);
  });

  test("a wrong type is found on its own line", () => {
    const isFound = (index, wrong) => {
      expect(faultsIn(lines.with(index, lines[index].replace(/\w+$/, wrong)))).toEqual([[index, "schema/wrong-type"]]);
    };
    assert(property(constantFrom(...linesLike(TYPED)), constantFrom("many", '"1"', "[1]", "{ a: 1 }"), isFound), RUNS);
  });

  test("a removed flag is found on its own line", () => {
    const [index] = linesLike(FLAG);
    const [, indent, key] = FLAG.exec(lines[index]);
    const removed = key.includes("-") ? 'insecure-port: "8080"' : "authorizationRbacSuperUser: admin";
    expect(faultsIn(lines.with(index, indent + removed))).toEqual([[index, "kubernetes/removed-flag"]]);
  });
});
