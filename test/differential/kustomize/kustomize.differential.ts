import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { runs } from "../../properties/manifests";
import { folderWith } from "../../support/built";
import { bothBuilds } from "./compare";
import { overlays } from "./overlays";

test.each(fc.sample(overlays, runs(300)).map((files, index) => [index, files]))(
  "generated overlay %i is built or refused alike",
  (_, files) => {
    const { real, ours } = bothBuilds(join(folderWith(files), "top"));
    const shown = Object.entries(files).flatMap(([name, text]) =>
      /objects|kustomization/.test(name) ? `# ${name}\n${text}` : [],
    );
    const context = [...shown, real.refusal, ours.refusal].join("\n");
    expect(!!ours.refusal, context).toBe(!!real.refusal);
    if (real.objects) expect(ours.objects, context).toEqual(real.objects);
  },
);
