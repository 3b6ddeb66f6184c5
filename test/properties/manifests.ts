import fc from "fast-check";
import { isCollection, isMap, isScalar, parseAllDocuments, visit } from "yaml";
import { casesOf, SUITES } from "../conformance/cases";

/** `PROPERTY_RUNS=20 PROPERTY_SEED=7 npm test` searches twenty times as long, somewhere else. */
export const runs = (count) => ({
  seed: Number(process.env.PROPERTY_SEED ?? 1),
  numRuns: count * Number(process.env.PROPERTY_RUNS ?? 1),
  endOnFailure: true,
});

const CASES = SUITES.flatMap(casesOf);

const PLACEHOLDERS = {
  clusterctl: { value: "${VALUE}" },
  go: { value: '{{ .value | default "x" }}', open: "{{- if .on }}", close: "{{- end }}" },
  jinja: { value: "{{ value }}", open: "{% if on %}", close: "{% endif %}" },
  terraform: { value: "${var.value}", open: "%{ if on ~}", close: "%{ endif ~}" },
};

const styles = fc.record({
  indent: fc.constantFrom(2, 3, 4),
  indentSeq: fc.boolean(),
  flowFrom: fc.constantFrom(Infinity, Infinity, 4, 6, 0),
  quotesKeys: fc.boolean(),
  hasComments: fc.boolean(),
  hasAnchors: fc.constantFrom(false, false, true),
  template: fc.constantFrom(undefined, undefined, undefined, ...Object.keys(PLACEHOLDERS)),
  lineBreak: fc.constantFrom("\n", "\r\n"),
  hasFinalBreak: fc.boolean(),
  stride: fc.integer({ min: 3, max: 11 }),
});

/** Values that repeat become aliases, and some maps take their first key through `<<`. */
function share(document, stride) {
  const firsts = new Map();
  let count = 0;
  visit(document, (role, node, { length: depth }) => {
    if (role !== "value" || depth < 5 || !(isScalar(node) || isCollection(node))) return undefined;
    const first = firsts.get(JSON.stringify(node));
    if (first) return document.createAlias(first);
    if (node.value !== "") firsts.set(JSON.stringify(node), node);
    if (!isMap(node) || node.items.length < 2 || ++count % (stride - 1) !== 0) return undefined;
    const merged = document.createNode({});
    merged.items.push(node.items[0]);
    merged.anchor = `merged${count}`;
    node.items[0] = document.createPair("<<", merged);
    return undefined;
  });
}

function laidOut(text, { indent, indentSeq, flowFrom, quotesKeys, hasComments, hasAnchors, stride }) {
  let count = 0;
  const documents = parseAllDocuments(text, { schema: "failsafe" });
  if (documents.some(({ errors }) => errors.length > 0)) return text;
  for (const document of documents) {
    if (hasAnchors) share(document, stride);
    visit(document, (role, node, { length: depth }) => {
      if (isCollection(node) && depth > flowFrom) node.flow = true;
      if (!isScalar(node)) return;
      if (role === "key" && quotesKeys && node.value !== "<<") node.type = "QUOTE_DOUBLE";
      if (hasComments && ++count % stride === 0)
        node[role === "key" ? "commentBefore" : "comment"] = ` remark ${count} 注釈 🙂.`;
    });
  }
  return documents.map((document) => document.toString({ indent, indentSeq, lineWidth: 0 })).join("");
}

/** Some values become placeholders, and some lines conditional. */
function templated(text, { template, stride }) {
  const { value, open, close } = PLACEHOLDERS[template];
  const lines = text.split("\n").map((line, index) => {
    const [, head] = /^( {2,}"?\w+"?: )[\w./-]+$/.exec(line) ?? [];
    if (!head || index % stride > 1) return line;
    return index % stride === 0 || !open ? head + value : `${open}\n${line}\n${close}`;
  });
  return lines.join("\n");
}

function restyled(text, style) {
  const plain = laidOut(text, style);
  const written = style.template ? templated(plain, style) : plain;
  return (style.hasFinalBreak ? written : written.replace(/\n$/, "")).replaceAll(/\r?\n/g, style.lineBreak);
}

const manifestsFrom = (cases) =>
  fc.tuple(fc.constantFrom(...cases), styles).map(([{ name, text, beforeText, kops }, style]) => ({
    name,
    kops,
    style,
    beforeText,
    text: restyled(text, style),
  }));

/** The judged cases, written in every style and template syntax. */
export const manifests = manifestsFrom(CASES);

export const faultyManifests = manifestsFrom(CASES.filter(({ lines, verdict }) => lines && verdict !== "safe"));

export const v1beta1Manifests = manifestsFrom(
  CASES.filter(({ text }) => /^apiVersion: \S*cluster.x-k8s.io\/v1beta1/m.test(text)),
);

const SPACING = ["\n", "\r\n", " ", "  ", "\t", "\uFEFF", "\0", "\n---\n", "\n--- ", "\n...\n"];
const SIGNS = [":", ": ", "- ", "-", "#", ",", "?", "? ", "|", ">-", "\\", "%", "[", "]", "{", "}", '"', "'", "`"];
const WORDS = ["&a ", "*a", "<<: ", "!!str ", "!x ", "null", "1", "x", "🙂", "__proto__", "constructor"];
const HALF_TAGS = ["${", "${A:=", "$$", "{{", "}}", "{{/*", "*/}}", "{%", "{#", "#}", "# cluster-yaml: "];
const GO_TAGS = ["{{ if .a }}", "{{- else }}", "{{ end }}", "{{ x | nindent 2 }}"];
const OTHER_TAGS = ["${A}", "{% if a %}", "{% endif %}", "%{ if a }"];

export const FRAGMENTS = [SPACING, SIGNS, WORDS, HALF_TAGS, GO_TAGS, OTHER_TAGS].flat();

/** A change such as typing makes: where, as a share of the text; how much goes; and what comes. */
export const slips = fc.record({
  at: fc.integer({ min: 0, max: 10_000 }),
  dropped: fc.constantFrom(0, 0, 1, 1, 3, 20, 200, Infinity),
  typed: fc.constantFrom("", ...FRAGMENTS),
});

export const offsetOf = (text, share) => Math.floor((text.length * share) / 10_000);

export const withSlip = (text, { at, dropped, typed }) =>
  text.slice(0, offsetOf(text, at)) + typed + text.slice(offsetOf(text, at) + dropped);

export const problemsOf = (file) => file.parts.flatMap(({ document }) => document.problems);

export const remarksOf = (text) => text.match(/# remark \d+ /g) ?? [];

export const fixtureOf = ({ text, beforeText }) =>
  `${beforeText ? `#- before cluster.yaml\n${beforeText}` : ""}#- cluster.yaml\n${text}`;
