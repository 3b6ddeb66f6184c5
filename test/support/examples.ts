import { textsOf } from "../../server/src/features/examples";
import { findingsOf } from "./check";

/** The findings on the bad and the good text of an example. */
export function runExample(example, project, rules) {
  const { bad, good, before } = textsOf(example, project);
  const baseline = before === undefined ? "" : `#- before cluster.yaml\n${before}`;
  const findingsIn = (text) => findingsOf(`${baseline}#- cluster.yaml\n${text}`, { rules });
  return { bad: findingsIn(bad), good: findingsIn(good) };
}
