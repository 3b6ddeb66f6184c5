import {
  CLOUDS,
  type Cloud,
  cloudFor,
  defineRule,
  didYouMean,
  hasCloudFields,
  isCloud,
  isListedMachine,
  likelyMachine,
  listed,
  machineType,
  machineTypesIn,
  quote,
  type Report,
  set,
  settledSiblingsOf,
  unsafeFix,
  type Value,
} from "../api";

const SIZES_SHOWN = 3;

function slipAt(at: Value, name: string, cloud: Cloud): Omit<Report, "at"> | undefined {
  const lack = `No machine will start, since ${CLOUDS[cloud]} lists no type ${quote(name)}.`;
  const likely = likelyMachine(cloud, name);
  if (likely) {
    return { message: `${lack}${didYouMean(likely)}`, fixes: [unsafeFix(`Use ${quote(likely)}`, set(at, likely))] };
  }
  const cpusOf = (type: string): number => machineType(cloud, type)?.cpus ?? 0;
  const siblings = settledSiblingsOf(cloud, name).toSorted((a, b) => cpusOf(a) - cpusOf(b));
  if (siblings.length > 0) {
    return { message: `${lack} Use a size that the family has, such as ${listed(siblings.slice(0, SIZES_SHOWN))}.` };
  }
  const home = Object.keys(CLOUDS)
    .filter(isCloud)
    .find((other) => isListedMachine(other, name));
  return home && { message: `${lack} It is a type of ${CLOUDS[home]}.` };
}

export const machineTypeSlip = defineRule({
  id: "cloud/machine-type",
  severity: "warning",
  summary: "A machine type is misspelt, or has a size that its family lacks.",
  why: "The cloud refuses a type that it does not have. Clouds add types every month, so an unlisted name is reported only when it is malformed and near a real one, is another cloud's, or belongs to an old family that gains no more sizes.",
  link: "https://docs.aws.amazon.com/ec2/latest/instancetypes/instance-type-names.html",
  example: {
    kind: "AWSMachineTemplate",
    bad: "spec.template.spec.instanceType: t3.meduim",
    good: "spec.template.spec.instanceType: t3.medium",
  },
  appliesTo: hasCloudFields("machines"),

  check(manifest, { report, workspace }) {
    const types = machineTypesIn(manifest).filter(({ string }) => string);
    const cloud = types.length > 0 && cloudFor(workspace, manifest);
    if (!cloud) return;
    for (const at of types) {
      const name = at.string ?? "";
      // Spotinst takes several types, with commas between them.
      if (name.includes(",") || isListedMachine(cloud, name)) continue;
      const slip = slipAt(at, name, cloud);
      if (slip) report({ at, ...slip });
    }
  },
});
