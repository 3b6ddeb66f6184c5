export const indented = (text, width = 2) => text.replaceAll(/^(?=.)/gm, " ".repeat(width));

/** An object around the lines of a spec. Marks in them move along. */
export const object = (apiVersion, kind, spec, metadata = "name: main") =>
  `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata:\n${indented(metadata, 2)}\nspec:\n${indented(spec, 2).replace(/\n?$/, "\n")}`;

export const kopsCluster = (spec) => object("kops.k8s.io/v1alpha2", "Cluster", spec, "name: prod.example.com");

export const instanceGroup = (spec, name = "nodes") =>
  object(
    "kops.k8s.io/v1alpha2",
    "InstanceGroup",
    spec,
    `name: ${name}\nlabels:\n  kops.k8s.io/cluster: prod.example.com`,
  );

export const documents = (...texts) => texts.join("---\n");
