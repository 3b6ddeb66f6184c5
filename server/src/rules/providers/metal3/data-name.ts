import { defineRule, ofProject, quote } from "../../api";

export const dataName = defineRule({
  id: "metal3/data-name",
  severity: "error",
  summary: "A Metal3Data is not named after its template and index.",
  why: "The name is how the provider keeps each index of a template for one machine, so it refuses any other.",
  link: "https://book.metal3.io/capm3/introduction",
  example: {
    kind: "Metal3Data",
    bad: "metadata.name: nodes-1\nspec: {index: 2, template: {name: nodes}}",
    good: "spec.index: 1",
  },
  appliesTo: ofProject("metal3")("Metal3Data"),

  check(data, { report }) {
    const at = data.get("metadata.name");
    const [template, index] = [data.get("spec.template.name").string, data.get("spec.index").number];
    if (at.string === undefined || template === undefined || index === undefined) return;
    const wanted = `${template}-${index}`;
    if (at.string !== wanted)
      report({ at, message: `The Metal3 provider refuses this: the name must be ${quote(wanted)}.` });
  },
});
