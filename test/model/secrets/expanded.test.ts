import { expect, test } from "vitest";
import { diagnose } from "../../../server/src/features/diagnostics";
import { excerptOf } from "../../../server/src/features/excerpts";
import { extentIn } from "../../../server/src/features/ranges";
import { clusterApi, defineRule } from "../../../server/src/rules/api";
import { open } from "../../support/fixture";

const chart = (args, values) => `#- demo/Chart.yaml
apiVersion: v2
name: demo
version: 1.0.0
#- demo/templates/control-plane.yaml
apiVersion: controlplane.cluster.x-k8s.io/v1beta1
kind: KubeadmControlPlane
metadata:
  name: {{ .Release.Name }}-main
spec:
  kubeadmConfigSpec:
    clusterConfiguration:
      apiServer:
        extraArgs:
          ${args}
#- demo/values.yaml
${values}
`;

const onEveryArgument = defineRule({
  id: "test/every-argument",
  severity: "error",
  appliesTo: clusterApi("KubeadmControlPlane"),
  check(object, { report }) {
    for (const at of object.get("spec.kubeadmConfigSpec.clusterConfiguration.apiServer.extraArgs").children)
      report({ at, message: `Seen in ${object.title}.` });
  },
});

function inValues(args, values) {
  const { analysis } = open(chart(args, values), { rules: [onEveryArgument] });
  const read = analysis.expansions.madeFrom().flatMap((expansion) => [...expansion.read]);
  const file = analysis.workspace.anyFile(read.find((path) => path.endsWith("values.yaml")));
  const [{ span, vouched, message }] = diagnose(analysis, file);
  return { message, frame: excerptOf(file, extentIn(file, span), vouched && extentIn(file, vouched))?.text };
}

test.each([
  ["feature-gates: {{ .Values.gates }}", 'gates: "A=true,B=false" # why', 'gates: "A=true,B=false" …'],
  ["feature-gates: {{ .Values.a.gates }}", "a: {gates: A=true, other: hunter2}", "a: {gates: A=true, other: …}"],
  ["oidc-client-secret: {{ .Values.word }}", "word: hunter2", undefined],
  ["audit-log-path: {{ .Values.password }}", "password: hunter2", undefined],
  ["oidc-issuer-url: {{ .Values.url }}", "url: https://me:hunter2@example.com", undefined],
  ["audit-log-path: {{ .Values.word | sha256sum }}", "word: hunter2", undefined],
])("with %s, a frame shows %j as %j", (args, values, expected) => {
  expect(inValues(args, values).frame).toBe(expected);
});

test("a message leaves out the unknown part of a name", () => {
  expect(inValues("v: {{ .Values.level }}", "level: high").message).toBe('Seen in KubeadmControlPlane "…-main".');
});
