// Writes schemas/embedded/types.json from checkouts of kubernetes/kubernetes, given as MINOR=FOLDER, oldest first.

import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { memoize } from "../../../server/src/base/memoize";
import { addMinors } from "../../../server/src/base/minors";
import { withoutComments } from "./go-text";

/** Packages under staging/src/k8s.io, less their version, with the kinds to start from. */
const ROOTS: Record<string, string> = {
  "api/core": "Pod",
  "apiserver/pkg/apis/audit": "Policy",
  "apiserver/pkg/apis/apiserver":
    "AdmissionConfiguration AuthenticationConfiguration AuthorizationConfiguration EgressSelectorConfiguration EncryptionConfiguration TracingConfiguration",
  "kube-scheduler/config": "KubeSchedulerConfiguration",
  "kubelet/config": "KubeletConfiguration CredentialProviderConfig",
  "pod-security-admission/admission/api": "PodSecurityConfiguration",
};

const LEAVES: Array<[RegExp, string]> = [
  [/^(?:string|\[\]byte)$/, "string"],
  [/^bool$/, "boolean"],
  [/^u?int\d*$/, "integer"],
  [/^float\d+$/, "number"],
  [/^\w*v1\.Duration$/, "duration"],
  [/\.Quantity(?:Value)?$/, "quantity"],
  [/\.IntOrString$/, "int-or-string"],
  [/^(?:PodStatus|\w+\.UID)$/, "any"],
];

type Types = Map<string, Map<string, string>>;

/** The fields of each struct. All API versions of a package are taken together, so no version's field is unknown. */
function typesIn(checkout: string): Types {
  const types: Types = new Map();
  const sourcesOf = memoize((family: string): string[] => {
    const folder = join(checkout, "staging/src/k8s.io", family);
    const versions = existsSync(folder) ? readdirSync(folder).filter((name) => /^v\d/.test(name)) : [];
    return versions.flatMap((version) =>
      readdirSync(join(folder, version))
        .filter((name) => /^(?!zz_|generated).*(?<!_test)\.go$/.test(name))
        .map((name) => withoutComments(readFileSync(join(folder, version, name), "utf8"))),
    );
  });

  function typeOf(written: string, family: string, source: string): string {
    const type = written.replaceAll("*", "");
    const leaf = LEAVES.find(([pattern]) => pattern.test(type))?.[1];
    if (leaf) return leaf;
    const [, key, item] = /^(?:map)?\[([\w.]*)\](.+)$/.exec(type) ?? [];
    if (item) return (key ? "{}" : "[]") + typeOf(item, family, source);
    const [alias, name] = type.split(".");
    if (!name) return declared(type, family);
    const path = new RegExp(`\\b${alias} "k8s\\.io/([^"]+/v\\d\\w*)"`).exec(source)?.[1];
    return path ? declared(name, posix.dirname(path)) : "any";
  }

  function declared(name: string, family: string): string {
    const id = `${family.split("/")[0]}.${name}`;
    if (types.has(id)) return id;
    const sources = sourcesOf(family);
    if (sources.some((source) => source.includes(`*${name}) UnmarshalJSON(`))) return "any";
    const declaration = new RegExp(`^type ${name} (?:struct ?\\{(\\}|[^]*?^\\})|(?:= )?(\\S+))`, "m");
    const fields = new Map<string, string>();
    for (const source of sources) {
      const [, body, other] = declaration.exec(source) ?? [];
      if (other) return typeOf(other, family, source);
      if (!body) continue;
      types.set(id, fields);
      for (const [, own, type = "", tag] of body.matchAll(
        /^\t(?:([A-Z]\w*) +)?([\w.*[\]]+) *(?:`.*?json:"([\w-]*).*)?$/gm,
      )) {
        const [key, resolved] = [tag || own, typeOf(type, family, source)];
        for (const [field, value] of key ? [[key, resolved] as const] : (types.get(resolved) ?? []))
          if (field !== "-" && !fields.has(field)) fields.set(field, value);
      }
    }
    return types.has(id) ? id : "any";
  }

  for (const [family, kinds] of Object.entries(ROOTS)) for (const kind of kinds.split(" ")) declared(kind, family);
  return types;
}

const releases = process.argv.slice(2).map((argument) => {
  const [minor = "", folder = ""] = argument.split("=");
  return { minor, types: typesIn(folder) };
});

/** Between two checkouts a field gets the benefit of the doubt. */
function dated(id: string, field: string, type: string): unknown {
  const known = releases.filter(({ types }) => types.has(id));
  const has = known.map(({ types }) => types.get(id)?.has(field));
  const [before, after] = [known[has.indexOf(true) - 1], known[has.lastIndexOf(true) + 1]];
  if (!before && !after) return type;
  return { type, since: before && addMinors(before.minor, 1), until: after && addMinors(after.minor, -1) };
}

const rows = [...new Set(releases.flatMap(({ types }) => [...types.keys()]))].sort().map((id) => {
  const fields = new Map(releases.flatMap(({ types }) => [...(types.get(id) ?? [])]));
  const row = Object.fromEntries([...fields].map(([field, type]) => [field, dated(id, field, type)]));
  return ` ${JSON.stringify(id)}: ${JSON.stringify(row)}`;
});
if (rows.length === 0) throw new Error("Name checkouts of kubernetes/kubernetes as MINOR=FOLDER, oldest first.");
writeFileSync(join(__dirname, "../../embedded/types.json"), `{\n${rows.join(",\n")}\n}\n`);
