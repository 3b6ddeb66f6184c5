import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { open } from "../support/fixture";
import { migrateFile } from "../support/migrate-file";

const FOLDER = "test/conformance/conversion";
const read = (name, version) => readFileSync(`${FOLDER}/${name}.${version}.yaml`, "utf8");
const names = readdirSync(FOLDER).flatMap((file) => /^(.*)\.v1beta1\.yaml$/.exec(file)?.[1] ?? []);

function migrated(text) {
  const { analysis, file } = open(text);
  return migrateFile(analysis, file).text;
}

/** A comment above and after every line that is not in a block scalar. */
const commented = (text) =>
  text.replaceAll(
    /^( *)(?!.*(?: = |\|$))(\S.*)$/gm,
    (_, gap, line, at) => `${gap}# above ${at}.\n${gap}${line} # after ${at}.`,
  );

const commentsOf = (text) => text.match(/# \w+ \d+\./g).sort();

describe.each(names)("%s", (name) => {
  const [before, after] = [read(name, "v1beta1"), parse(read(name, "v1beta2"))];

  test.each([
    ["as written", before],
    ["with Windows line ends", before.replaceAll("\n", "\r\n")],
    ["with other indentation", stringify(parse(before), { indent: 4, indentSeq: false, version: "1.1" })],
    ["in flow style", stringify(parse(before), { collectionStyle: "flow", version: "1.1" })],
    ["as JSON", JSON.stringify(parse(before), undefined, 2)],
  ])("converts as Cluster API does, %s", (_, text) => {
    const once = migrated(text);
    expect(parse(once)).toEqual(after);
    expect(migrated(once)).toBe(once);
  });

  test("keeps every comment", () => {
    const text = migrated(commented(before));
    expect(parse(text)).toEqual(after);
    expect(commentsOf(text)).toEqual(commentsOf(commented(before)));
  });
});
