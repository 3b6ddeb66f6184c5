import fc from "fast-check";
import { expect, test } from "vitest";
import { open } from "../support/fixture";
import { migrateFile } from "../support/migrate-file";
import { problemsOf, remarksOf, runs, v1beta1Manifests } from "./manifests";

const tagsOf = (file) =>
  file.parts.flatMap(({ document }) => document.structural.map(({ start, end }) => document.text.slice(start, end)));

const placeholdersOf = (file) => file.parts.flatMap(({ document }) => document.placeholders);

test("a migration leaves YAML that parses, keeps comments and placeholders, and is done at once", () => {
  let changed = 0;
  fc.assert(
    fc.property(v1beta1Manifests, ({ text }) => {
      const { analysis, file } = open(text);
      const { text: result, notes } = migrateFile(analysis, file);
      const migrated = analysis.workspace.setText(file.path, result);
      if (result !== text) changed++;
      expect(problemsOf(migrated).length, result).toBeLessThanOrEqual(problemsOf(file).length);
      expect(remarksOf(result), result).toEqual(expect.arrayContaining(remarksOf(text)));
      expect(tagsOf(migrated), result).toEqual(tagsOf(file));
      const losses = notes.filter(({ level }) => level !== "todo").length;
      if (losses === 0)
        expect(placeholdersOf(migrated).length, result).toBeGreaterThanOrEqual(placeholdersOf(file).length);
      expect(migrateFile(analysis, migrated).text).toBe(result);
    }),
    runs(60),
  );
  expect(changed).toBeGreaterThan(20);
});
