import { memoizeText } from "../../../../manifest/text";
import { defineRule } from "../../../rule";
import { placesIn } from "../../fields";
import { CLASS_GUIDE } from "../../links";
import { parseTemplate } from "../go-template/parse";
import { templateIn } from "../go-template/source";
import { admitted } from "../scope";
import { JSON_PATCHES } from "./invalid-patch";
import { patchNames } from "./names";

/** A clusterctl variable inside an action may become anything. */
const VARIABLE_IN_ACTION = /\{\{(?:(?!\}\}|\{\{)[^])*\$\{/;

const problemIn = memoizeText((text) =>
  VARIABLE_IN_ACTION.test(text) ? undefined : parseTemplate(text, patchNames().sprigFunctions).problem,
);

export const patchTemplate = defineRule({
  id: "cluster-api/patch-template",
  severity: "error",
  summary: "A patch's enabledIf or value template is not a Go template.",
  why: "The webhook parses both. They have Go's functions and those of Sprig that give the same result each time: no dates, random text or environment, and none of Helm's, such as toYaml, include and required.",
  link: `${CLASS_GUIDE}/write-clusterclass`,
  appliesTo: admitted("ClusterClass"),

  check(clusterClass, { report }) {
    for (const at of placesIn(clusterClass, "ClusterClassPatch.enabledIf", `${JSON_PATCHES}.valueFrom.template`)) {
      const text = templateIn(at);
      const problem = text ? problemIn(text) : undefined;
      if (problem) report({ at, part: problem.part, message: `${at.name} is not a Go template: ${problem.message}` });
    }
  },
});
