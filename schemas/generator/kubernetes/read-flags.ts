import { type Component, usualFlagName } from "../../../server/src/catalog/kubernetes";
import type { Checkout } from "./checkout";
import { FLAG_SOURCES, type FlagSource, FROM_LIBRARIES } from "./flag-sources";
import { bracketsAfter, functionsIn } from "./go-text";

export interface FoundFlag {
  type: string | undefined;
  isDeprecated: boolean;
  movedToConfigFile: boolean;
}

/** By the name of pflag's method, or else by that of the value's type. The first match holds. */
const TYPES: Array<[RegExp, string]> = [
  [/Map|StringTo/, "map"],
  [/Slice|Array/, "list"],
  [/^Bool/, "bool"],
  [/^U?[iI]nt/, "int"],
  [/^Float/, "float"],
  [/^Duration/, "duration"],
  [/^IP$|\bIPVar\b/, "ip"],
  [/^String/, "string"],
];

const DEFINITION = /\.((?:String|Bool|U?[iI]nt|Float|Duration|IP)\w*?|(?=Var))(Var)?(?:PF?)?\(/g;
/** Takes over a flag that a library has put in Go's global set. The name follows the flag sets. */
const TAKEOVER = /(?<!func )\b(?:register|pflagRegister|globalflag\.Register)(Deprecated)?\(/g;

function definedIn(body: string, namesOf: (expression: string) => string[]): Array<[string, FoundFlag]> {
  const marked = bracketsAfter(body, /\.MarkDeprecated\(/g).flatMap(({ items: [name = ""] }) => namesOf(name));
  // This function deprecates all its flags in favour of the config file, but for those that it lists.
  const isConfig = body.startsWith("func AddKubeletConfigFlags(");
  const kept = bracketsAfter(body, /\bnotDeprecated := map\[string\]bool\{/g).flatMap(({ items }) => items);

  const defined = bracketsAfter(body, DEFINITION).flatMap(({ match: [, method, isVar], items }) => {
    if (items.length < 3) return [];
    const type = TYPES.find(([pattern]) => pattern.test(method || (items[0] ?? "")))?.[1];
    return namesOf(items[isVar ? 1 : 0] ?? "").map((name): [string, FoundFlag] => {
      const movedToConfigFile = isConfig && !kept.some((entry) => entry.startsWith(`"${name}"`));
      return [name, { type, movedToConfigFile, isDeprecated: movedToConfigFile || marked.includes(name) }];
    });
  });
  const taken = bracketsAfter(body, TAKEOVER).flatMap(({ match, items }) =>
    namesOf(items.slice(1).find((item) => item.startsWith('"')) ?? "").map((name): [string, FoundFlag] => [
      name,
      { type: undefined, isDeprecated: match[1] !== undefined, movedToConfigFile: false },
    ]),
  );
  return [...defined, ...taken];
}

function flagsIn(
  checkout: Checkout,
  file: string,
  { except = [], variants = [] }: Partial<FlagSource>,
): Array<[string, FoundFlag]> {
  function namesOf(expression: string): string[] {
    const format = /^fmt\.Sprintf\("([^"]*)"/.exec(expression)?.[1];
    const names = format ? variants.map((word) => format.replace("%s", word)) : [checkout.constantOf(expression, file)];
    return names.flatMap((name) => (name && /^[a-z][\w-]*$/.test(name) ? usualFlagName(name) : []));
  }
  return functionsIn(checkout.text(file))
    .flatMap((body) => definedIn(body, namesOf))
    .filter(([name]) => !except.includes(name));
}

/** The flags that a component's source defines. */
export const readFlags = (checkout: Checkout, component: Component): Map<string, FoundFlag> =>
  new Map(
    FLAG_SOURCES[component]
      .flatMap((source) => checkout.files(source.files).flatMap((file) => flagsIn(checkout, file, source)))
      .filter(([name]) => !FROM_LIBRARIES[component].includes(name)),
  );

/** Programs that are no component. */
const OTHER_PROGRAMS = new RegExp(
  "^cmd/(?!kube-|kubelet)|/(?:kubectl|cli-runtime|code-generator|sample-[^/]+|kms|pod-security-admission)/",
);

/** A file that defines a flag and belongs to no component: the flag may have moved there, and not be gone. */
export function strayDefinitionOf(checkout: Checkout, name: string): string | undefined {
  const read = new Set(
    Object.values(FLAG_SOURCES).flatMap((sources) => sources.flatMap(({ files }) => checkout.files(files))),
  );
  return checkout
    .files("**")
    .filter((file) => !read.has(file) && !OTHER_PROGRAMS.test(file) && checkout.text(file).includes(`"${name}"`))
    .find((file) => flagsIn(checkout, file, {}).some(([defined]) => defined === name));
}
