import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import {
  clusterClassSetup,
  defineFunction,
  fromTraced,
  helmAddonSetup,
  helmSetup,
  kopsSetup,
  mapValue,
  objectValue,
  Renderer,
  renderTemplate,
} from "../../server/src/expand/go-template";
import { placeholderFor, readTraced, TracedText } from "../../server/src/expand/traced";
import { parseTemplate } from "../../server/src/syntax/templates/go/parse";
import { readsIn } from "../../server/src/syntax/templates/go/reads";

const VALUES = `name: prod-1
count: 5
secret: hunter2
text: "{{ .name }}-in-tpl"
net: { cidr: 10.0.0.0/8, zones: [a, b] }
more: { mtu: 1400 }
u: ${placeholderFor("u")}
`;
const [values] = readTraced(TracedText.ofFile("values", VALUES)).documents;

const render = (template, host = helmSetup()) => renderTemplate(host, TracedText.ofFile("template", template), values);
/** The output with each placeholder as `?`, or the kind of problem. */
const shown = (template, host) => {
  const { text, problem } = render(template, host);
  return problem?.kind ?? text.text.replaceAll(/\$\{unknown_\w+\}/g, "?").replaceAll(/\{\{ (\w+).*?\}\}/g, "<$1>");
};
const written = (template, { path, start, end }) => (path === "values" ? VALUES : template).slice(start, end);

describe("hosts", () => {
  test.each([
    [helmSetup, "{{ .no }}|{{ (.no).a }}", "|"],
    [helmSetup, "{{ .no.a }}", "failure"],
    [helmSetup, '{{ hasKey .no "a" }}', "failure"],
    [helmSetup, '{{ env "HOME" }}', "failure"],
    [helmSetup, "{{ toYaml .net }}", "cidr: 10.0.0.0/8\nzones:\n- a\n- b"],
    [
      clusterClassSetup,
      '{{ .no.a.b }} {{ hasKey .no "a" }} {{ ne .no 1 }} {{ toJson .no }}',
      "<no value> false true null",
    ],
    [clusterClassSetup, '{{ printf "%d" .count }} {{ gt (int .count) 0 }}', "%!d(float64=5) true"],
    [clusterClassSetup, "{{ gt .count 0 }}", "failure"],
    [clusterClassSetup, "{{ upper .no }}", "failure"],
    [clusterClassSetup, "{{ toYaml .net }}", "failure"],
    [helmAddonSetup, "{{ gt .count 0 }} {{ .no }}", "true <no value>"],
    [kopsSetup, '{{ .no | default "a" }}', "failure"],
    [kopsSetup, '{{ index . "no" | default "a" }}', "a"],
    [kopsSetup, '{{ define "s" }}a\n\n{{ .name }}{{ end }}{{ include "s" . | indent 2 }}', "a\n\n  prod-1"],
    [kopsSetup, "{{ ChannelRecommendedKopsKubernetesVersion }}", "?"],
  ])("case %#", (host, template, expected) => expect(shown(template, host())).toBe(expected));

  test("a class has the functions that its webhook accepts", () => {
    const { sprigFunctions } = JSON.parse(readFileSync("schemas/cluster-api/patch-names.json", "utf8"));
    const own = "call eq ge gt html index js le len lt ne not print printf println urlquery".split(" ");
    expect(new Set(Object.keys(clusterClassSetup().functions))).toEqual(new Set([...sprigFunctions, ...own]));
  });

  test("a host's object has fields and methods", () => {
    const methods = { Has: defineFunction(["string"], (name) => name === "a") };
    const renderer = new Renderer(helmSetup());
    renderer.add("t", TracedText.of('{{ .O.Has "a" }} {{ "b" | .O.Has }} {{ .O.V.name }}'));
    renderer.add("bad", TracedText.of("{{ .O.Other }}"));
    const data = mapValue([["O", objectValue("Thing", { V: fromTraced(values) }, { methods })]]);
    expect(renderer.render("t", data).text.text).toBe("true false prod-1");
    expect(renderer.render("bad", data).problem.kind).toBe("failure");
  });
});

describe("origins", () => {
  test.each([
    ["x: {{ .name }}", "prod-1", "prod-1", "verbatim"],
    ["x: {{ .name }}-cp", "prod-1-cp", "prod-1", "derived"],
    ["x: {{ .name | quote }}", '"prod-1"', "prod-1", "value"],
    ["x: {{ .name | lower | trunc 63 | trimSuffix `-` }}", "prod-1", "prod-1", "verbatim"],
    ["x: {{ .name | upper }}", "PROD-1", "prod-1", "derived"],
    ["x: {{ .count | int }}", "5", "5", "value"],
    ['x: {{ .no | default "big" }}', "big", "big", "verbatim"],
    ['x: {{ printf "%s-%s" "a" .name }}', "prod-1", "prod-1", "verbatim"],
    ["x: {{ .net | toYaml | nindent 2 }}", "10.0.0.0/8", "10.0.0.0/8", "value"],
    ["x: {{ .net | toYaml | nindent 2 }}", "zones", "zones", "value"],
    ["x: {{ (.net | toJson | fromJson).cidr }}", "10.0.0.0/8", "10.0.0.0/8", undefined],
    ["{{ mergeOverwrite (deepCopy .net) .more | toYaml | fromYaml | toYaml }}", "1400", "1400", "value"],
    ['{{ define "n" }}{{ .name }}{{ end }}x: {{ include "n" . }}', "prod-1", "prod-1", "verbatim"],
    ["x: {{ tpl .text . }}", "-in-tpl", "-in-tpl", "verbatim"],
    ["{{ range $key, $_ := .more }}{{ $key }}{{ end }}", "mtu", "mtu", "verbatim"],
  ])("%s keeps %s", (template, part, source, relation) => {
    const { text } = render(template);
    const start = text.text.indexOf(part);
    const trace = text.originAt({ start, end: start + part.length });
    expect(written(template, trace.origin)).toBe(source);
    if (relation) expect(trace.relation).toBe(relation);
  });

  test("a value lists the actions that it passed", () => {
    const template = '{{ define "n" }}{{ .name }}{{ end }}{{ include "n" . }}';
    const { via } = render(template).text.originAt({ start: 0, end: 6 });
    expect(via.map((origin) => written(template, origin))).toEqual(["{{ .name }}", '{{ include "n" . }}']);
  });
});

describe("unknowns", () => {
  test.each([
    ["{{ .u.a.b | upper | len }}", "?"],
    ['{{ printf "%s-cp" .u | quote }}', '"?-cp"'],
    [
      '{{ randAlpha 5 }} {{ now | date "2006" }} {{ (lookup "v1" "Secret" "a" "b").data }} {{ (genCA "a" 1).Cert }}',
      "? ? ? ?",
    ],
    ['{{ dict "a" .u "b" 1 | toYaml | fromYaml | toYaml }}', "a: ?\nb: 1"],
    ["{{ if .u }}a{{ else }}b{{ end }}", "<if>a<else>b<end>"],
    ["{{ if and .u false }}a{{ else if or .u true }}b{{ end }}", "b"],
    ['{{ if .u | default "a" }}b{{ end }}', "b"],
    ["{{ range .u }}{{ .a }}{{ end }}", "<if>?<end>"],
    [
      "{{ $a := 1 }}{{ $b := 2 }}{{ if .u }}{{ $a = 3 }}{{ else }}{{ $a }}{{ end }}{{ $a }}{{ $b }}",
      "<if><else>1<end>?2",
    ],
    [
      '{{ if .u }}{{ $_ := set .net "new" 1 }}{{ end }}{{ hasKey .net "new" }} {{ .net.new }} {{ .net.cidr }}',
      "? ? 10.0.0.0/8",
    ],
    ['{{ if .u }}{{ fail "x" }}{{ .no.a }}{{ end }}{{ and .u (fail "x") }}', "?"],
    ['{{ if .u }}a{{ end }}{{ fail "x" }}', "failure"],
    ["{{ range .net.zones }}{{ . }}{{ if $.u }}{{ break }}{{ end }}{{ end }}", "a<if>b<end>"],
    ["{{ range .net.zones }}{{ if $.u }}{{ continue }}{{ end }}{{ . }}{{ end }}", "<if>a<end><if>b<end>"],
    ["{{ $m := merge .more .u }}{{ $m.mtu }} {{ $m.other }} {{ len $m }}", "1400 ? ?"],
    ["{{ (mergeOverwrite .more .u).mtu }}", "?"],
    ["{{ if .u }}{{ $_ := merge .more .u }}{{ end }}{{ .more.other }}", "?"],
    ['{{ required "x" .u }}', "?"],
    ['{{ define "a" }}{{ if .u }}x{{ end }}{{ end }}{{ tpl (include "a" .) . }}', "<if>x<end>"],
    ['{{ has "a" (list .u "a") }} {{ has "b" (list .u "a") }}', "true ?"],
  ])("%s", (template, expected) => expect(shown(template)).toBe(expected));

  test("the same computation gives the same placeholder, and each random call another", () => {
    const [a, b, c, d] = render("{{ lower .u }} {{ .u | lower }} {{ uuidv4 }} {{ uuidv4 }}").text.text.split(" ");
    expect([a === b, c === d]).toEqual([true, false]);
  });

  test("a variable that is set under an unknown is the same for the same condition and values", () => {
    const salted = (condition, salt) =>
      `{{ $s := "" }}{{ if ${condition} }}{{ $s = ${salt} }}{{ end }}{{ sha1sum $s }}`;
    const calls = [salted(".u", '"a"'), salted(".u", '"a"'), salted(".u", '"b"'), salted("not .u", '"a"')];
    const [first, ...others] = render(calls.join(" ")).text.text.split(" ");
    expect(others.map((other) => other === first)).toEqual([true, false, false]);
  });
});

describe("problems", () => {
  test("a failure has its place, its calls and its value, which it does not quote", () => {
    const template = '{{ define "a" }}{{ indent .secret "x" }}{{ end }}{{ include "a" . }}';
    const { kind, message, origin, via, valueOrigin } = render(template).problem;
    expect([kind, message]).toEqual(["failure", "indent needs a plain integer, but is given a string."]);
    expect([origin, ...via, valueOrigin].map((each) => written(template, each))).toEqual([
      'indent .secret "x"',
      "include",
      "hunter2",
    ]);
  });

  test("a template's own reason is kept only if it is a constant", () => {
    expect(render('{{ required "Set it" .net.id }}').problem).toMatchObject({
      isDeliberate: true,
      statedReason: "Set it",
      missingKey: ["net", "id"],
    });
    expect(JSON.stringify(render('{{ fail (printf "bad %s" .secret) }}').problem)).not.toContain("hunter2");
  });

  test("a syntax error in the text given to tpl is a failure that quotes none of it", () => {
    const { problem } = render('{{ tpl "a{{hunter2}}" . }}');
    expect(problem).toMatchObject({ kind: "failure", message: "the text given to tpl is not a Go template." });
  });

  test.each([
    '{{ define "a" }}{{ include "a" . }}{{ end }}{{ include "a" . }}',
    "{{ range until 100000 }}{{ range until 100000 }}{{ end }}{{ end }}",
    "{{ range 9000000000 }}{{ end }}",
    '{{ repeat 9000000000 "a" }}',
    '{{ indent 900000000 "a" }}',
    '{{ $s := "a" }}{{ range 99 }}{{ $s = print $s $s }}{{ end }}',
    "{{ $l := list }}{{ range 99 }}{{ $l = list $l $l }}{{ end }}{{ toYaml $l }}",
    '{{ set .net "self" .net | toJson }}',
  ])("%s passes a bound", (template) => expect(shown(template)).toBe("gap"));

  test("every half-typed form of a template gives a result", () => {
    const template =
      '{{- range $i, $z := .net.zones }}{{ if eq (index $.net "cidr") `a` }}{{/* c */}}{{ else }}{{ $z | quote }}{{ end }}{{ end }}';
    for (let end = 2; end < template.length; end++) {
      const source = template.slice(0, end);
      expect(render(source).problem.kind).toBe("failure");
      expect(readsIn(parseTemplate(source)).length).toBeLessThan(3);
    }
  });
});

test("the keys that are read and missed are recorded with their places", () => {
  const template = '{{ with .net }}{{ .cidr }}{{ .cdir }}{{ end }}{{ get (deepCopy .net) "zones" }}{{ toYaml .more }}';
  const { keys, wholeMaps } = render(template).usage;
  expect(
    keys.map(({ path, isFound, places }) => [
      path.join("."),
      isFound,
      ...[...places].map((at) => written(template, at)),
    ]),
  ).toEqual([
    ["net", true, "net", "net"],
    ["more", true, "more"],
    ["net.cidr", true, "cidr"],
    ["net.cdir", false, "cdir"],
    ["net.zones", true, '"zones"'],
  ]);
  expect([...wholeMaps]).toEqual([["more"]]);
});
