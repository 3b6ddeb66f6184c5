import { set } from "../../manifest/edits/edit";
import { defineRule, manualFix } from "../rule";
import { hasSchema, reportProblems } from "./problems";
import { skeletonOf } from "./skeleton";

export const missingField = defineRule({
  id: "schema/missing-field",
  severity: "error",
  summary: "A required field is missing.",
  why: "The API server refuses the object. Fields that a schema default or a webhook fills in are not reported.",
  link: "https://kubernetes.io/docs/tasks/extend-kubernetes/custom-resources/custom-resource-definitions/#validation",
  appliesTo: hasSchema,

  check(manifest, context) {
    reportProblems(manifest, context, "missing", ({ at, shape }) => ({
      at,
      message: at.isWritten ? `${at.name} needs a value.` : `${at.parent?.name || manifest.kind} needs ${at.name}.`,
      fixes: [manualFix(`Add ${at.name}`, set(at, skeletonOf(shape, context.target.release)))],
    }));
  },
});
