import { describe, expect, test } from "vitest";
import { rules } from "../../../server/src/rules";
import { templateRules } from "../../../server/src/rules/templates";
import { check, checkSilent, findingsOf } from "../../support/check";
import { instanceGroup, object } from "../../support/manifests";

const TEMPLATED = "${CLUSTER_NAME}-md-0";
const config = (spec, name = TEMPLATED) =>
  object("bootstrap.cluster.x-k8s.io/v1beta1", "KubeadmConfig", spec, `name: ${name}`);
const script = (line, mark = "", name = TEMPLATED) => config(`preKubeadmCommands:\n- |\n  ${line}\n${mark}`, name);

describe("forms", () => {
  const accepted =
    '${A}|${ A }|${A }|${X:=d}|${X=d}|${X:-d}|${X:=""}|${X:=a-${A}}|${#A}|${A^}|${A^^}|${A,}|${A,,}|${A:5}|${A:0:4}|${A: -1}|${A#p}|${A##p*}|${A%p}|${A%%p}|${A/a/b}|${A//a/b}|${A/#a/b}|${A/%a/b}|${A/a/}|$A|$1|$(cmd)|$${a[0]}|$$$$';
  test.each(accepted.split("|"))("%s is accepted", (form) => checkSilent(templateRules, script(`echo ${form}`)));

  const refused =
    "${X-d}|${A+d}|${A/a}|${}|${a.b}|${A[0]}|${!A}|${@}|${A$B}|${{ x }}|${ X:=d }|${A|$$${a[0]}|${X:=${a.b}}";
  test.each(refused.split("|"))("%s is refused", (form) => {
    check(templateRules, script(`echo ${form}`, "#! error: clusterctl refuses"));
  });

  test("comments count", () => check(templateRules, config("# see ${a.b}\n#! error: refuses\nformat: cloud-config")));

  test("comments do not count once kustomize has dropped them", () => {
    const template = `#- cluster-template.yaml\n${config("# see ${a.b}\nformat: ${FORMAT}")}`;
    expect(findingsOf(template, { rules: templateRules })).toHaveLength(1);
    checkSilent(templateRules, `${template}#- kustomization.yaml\nresources: [cluster-template.yaml]\n`);
  });

  test.each([
    ["${X-d}", "error", "${X:-d}"],
    ["${A/a}", "error", "${A/a/}"],
    ["${ X:=d }", "error", "${X:=d}"],
    ["${a[@]}", "error", "$${a[@]}"],
    ["${X:=}", "warning", '${X:=""}'],
    ["\\${HOME}", "warning", "$${HOME}"],
  ])("%s gets an %s and becomes %s", (form, severity, mended) => {
    check(templateRules, script(`echo ${form}`, `#! ${severity}`)).fix(`Write ${mended}`, (text) =>
      text.replace(form, () => mended),
    );
  });

  test.each([
    ["echo ${X:+d}", "#! warning: Unlike a shell"],
    ["for disk in a b; do mount ${disk}; done", "#! warning: before the script"],
    ["token=${token}", ""],
    ["echo ${X:= }", ""],
    ["echo ${X:=d} ${X}", "#! info: it is empty"],
    ["echo ${X} ${X:=d}", "#! info: X is required"],
  ])("%s", (line, mark) => check(templateRules, script(line, mark)));
});

describe("other files", () => {
  test.each([
    ["an ordinary manifest", script("echo ${a[0]} ${CLUSTER_NAME}", "", "md-0")],
    ["a Terraform template", `#- md.yaml.tftpl\n${script("echo ${a[0]}")}`],
    ["Terraform's variables", script("echo ${var.a}")],
    ["Flux's variables", script("echo ${a[0]}", "", "${cluster_name}")],
    ["a kOps template", instanceGroup("image: ${images[0]}", "${CLUSTER_NAME}")],
  ])("%s is not held to clusterctl's forms", (_, fixture) => checkSilent(templateRules, fixture));

  test("a template is also told by its name", () => {
    check(templateRules, `#- clusterclass-a.yaml\n${config("format: ${FORMAT-ignition}\n#! error: needs :-", "md-0")}`);
  });
});

describe("defaults", () => {
  test.each([
    ["verbosity: ${V:=high}", "#! error: must be an integer"],
    ["format: ${F:-cloudconfig}", "#! error: cloud-config"],
    ["format: '${F:=ignitio}'", "#! error: ignition"],
    ["preKubeadmCommands: ${C:=ls}", "#! error: must be a list"],
    ["verbosity: ${V:=3}", ""],
    ["verbosity: ${V:=${W}}", ""],
    ['format: ${F:=""}', ""],
    ["preKubeadmCommands: ${C:=[ls]}", ""],
  ])("%s", (line, mark) => check(templateRules, config(`${line}\n${mark}`)));
});

test.each(["$COUNT", "$(COUNT)", "#@ data.values.count"])("%s stands for a value", (placeholder) => {
  expect(
    findingsOf(config(`verbosity: ${placeholder}`), { rules }).filter(({ severity }) => severity === "error"),
  ).toEqual([]);
});

test("the default of a variable that clusterctl always sets is not judged", () => {
  const counted = (name) => object("cluster.x-k8s.io/v1beta2", "MachineDeployment", `replicas: \${${name}:="1"}`);
  check(templateRules, `${counted("WORKERS")}#! error: With its default\n`);
  checkSilent(templateRules, counted("WORKER_MACHINE_COUNT"));
});
