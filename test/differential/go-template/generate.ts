import fc from "fast-check";
import { helmSetup } from "../../../server/src/expand/go-template";
import { DATA } from "./data";

const oneOf = (words: string) => fc.constantFrom(...words.split(" "));
const joined = (...parts) =>
  fc
    .tuple(...parts.map((part) => (typeof part === "string" ? fc.constant(part) : part)))
    .map((texts) => texts.join(""));
const several = (part, maxLength: number, separator = "", minLength = 0) =>
  fc.array(part, { minLength, maxLength, size: "max" }).map((texts) => texts.join(separator));
const withData = (templates) => templates.map((template) => ({ template, data: DATA }));

const string = oneOf(
  String.raw`.s .empty .lines .accents "a" "l" "o+" "," "a,b,,c" "/a/../b.c/" "12" "-1.5" "aGk=" "NBUQ====" "<&'\"=>" "fooBar_baz" "\n"`,
);
const integer = oneOf("0 1 2 3 5 8 -1 -4");
const list = oneOf(".list .mixed .none (until\t3)");
const map = oneOf(".map .other .bare");
const anything = fc.oneof(string, integer, list, map, oneOf(".n .zero .big .f .yes .no .null .missing 1.5 nil"));
const ARGUMENTS = { string, text: string, int: integer, float: oneOf("0.5 .f"), bool: oneOf(".yes false"), list, map };

/** Go gives the results of the first two in a random order. The rest need arguments that this generator lacks. */
const LEFT_OUT = /^(?:keys|values|include|tpl|lookup|call|fail|semver.*|urlJoin|dig|.*[mM]erge.*)$/;

/** Each function, with arguments of the types that it takes. */
export const calls = withData(
  fc
    .constantFrom(...Object.entries(helmSetup().functions).filter(([name]) => !LEFT_OUT.test(name)))
    .chain(([name, { parameters }]) => {
      const operands = parameters.map((parameter) => {
        const operand = joined(" ", ARGUMENTS[parameter.replace("...", "")] ?? anything);
        return parameter.startsWith("...") ? several(operand, 3) : operand;
      });
      return joined("{{ $r := ", name, ...operands, " }}{{ $r }} {{ typeOf $r }} {{ toJson $r }}");
    }),
);

export const formats = withData(
  joined(
    '{{ printf "%',
    fc.constantFrom("", "", "", "-", "+", "0", " ", "+0"),
    fc.constantFrom("", "", "2", "8"),
    fc.constantFrom("", "", ".0", ".2", ".7"),
    oneOf("v v s d q f e g G x X o b c t T"),
    '|" ',
    fc.oneof(anything, oneOf("65 -255 0.125 2.5 1e-7 123456.789 100000.0 1e21")),
    " }}",
  ),
);

const version = joined(
  oneOf("0 1 v1 2"),
  oneOf(".0 .2 .3"),
  oneOf(".0 .4 .5"),
  fc.constantFrom("", "", "", "-0", "-rc.1", "+b"),
);
const bound = fc.oneof(version, oneOf("0 1 1.2 0.0 0.2 1.x 1.2.x * 1.2-0 2"));
const term = joined(fc.constantFrom("", "=", "!=", ">", "<", ">=", "<= ", "~", "^"), bound);
const constraint = fc.oneof(term, joined(term, fc.constantFrom(" ", ", ", " || "), term), joined(bound, " - ", bound));
export const versions = withData(joined('{{ semverCompare "', constraint, '" "', version, '" }}'));

const word = fc.oneof(
  oneOf(
    String.raw`a word longer-word y No null ~ 1 1.5 0x1 1e3 007 09 1_0 12:30 2001-02-03 .inf - ? : # ' " \ { ] , * & ! | > % @ --- << = é 😀 a10 a9 A _`,
  ),
  fc.constantFrom(" ", " ", "  ", "\n", "\t", "\r", "\u00a0", "\u0001"),
);
const text = fc.oneof(
  several(word, 3),
  several(word, 2),
  several(oneOf("some words, that: make it's a long \\ line  é"), 40, " "),
  several(fc.constantFrom("some words ", " and", "x\n", "more ", "\t"), 25),
);
const scalar = fc.oneof(
  text,
  text,
  fc.constantFrom(null, true, 0, -3, 1e6, 1.5e6 + 0.5, 2.5, 1e-5, 1e19, 1e21, 123456.7),
);
const key = fc.oneof(
  several(word, 2).filter((name) => name !== "<<"),
  oneOf("a b c"),
);
const { tree } = fc.letrec((self) => ({
  tree: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.array(self("tree"), { maxLength: 3 }),
    fc.dictionary(key, self("tree"), { maxKeys: 3 }),
  ),
}));

export const printing = fc.record({
  template: oneOf(
    "toYaml toYaml toYaml toJson toPrettyJson toRawJson toYaml|fromYaml|toJson toJson|fromJson|toJson",
  ).map((name) => `{{ . | ${name} }}`),
  data: fc.dictionary(key, tree, { minKeys: 1, maxKeys: 3 }),
});

const { settings } = fc.letrec((self) => ({
  settings: fc.dictionary(
    oneOf("a b c"),
    fc.oneof(
      { maxDepth: 2 },
      fc.constantFrom(null, "", "x", 0, 1, false, true, [], [1], [{ a: 1 }, { b: {} }]),
      self("settings"),
    ),
    { minKeys: 0, maxKeys: 3 },
  ),
}));

export const merges = fc.record({
  template: oneOf("merge mergeOverwrite").map(
    (name) => `{{ toJson . }} {{ ${name} .x .y .z | toJson }} {{ toJson . }}`,
  ),
  data: fc.record({ x: settings, y: settings, z: settings }),
});

export const layouts = fc.record({
  template: oneOf("toToml toYamlPretty").map((name) => `{{ ${name} . }}`),
  data: settings,
});

const operand = oneOf("$.s $.empty $.n $.zero $.no $.list $.none $.map $.missing . $a $b 1 0");
const expression = fc.oneof(
  operand,
  joined(oneOf("and or default coalesce list"), " ", operand, " ", operand),
  joined(operand, " | ", oneOf("not empty toJson quote")),
);
const tag = (...content) => joined(fc.constantFrom("{{ ", "{{- "), ...content, fc.constantFrom(" }}", " -}}"));
const { body } = fc.letrec((self) => ({
  body: several(self("statement"), 3),
  statement: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(
      fc.constantFrom("x", " y\n", "\n  "),
      tag(expression),
      tag(oneOf("$a $b"), fc.constantFrom(" = ", " := ", ":="), expression),
    ),
    joined(tag(oneOf("if with"), " ", expression), self("body"), tag("else"), self("body"), tag("end")),
    joined(
      tag("range ", fc.constantFrom("", "$a := ", "$a, $b := ", "$b = "), oneOf("$.list $.none $.map $.mixed")),
      self("body"),
      tag("if ", expression),
      tag(oneOf("break continue")),
      tag("end"),
      self("body"),
      tag("end"),
    ),
  ),
}));

export const programs = withData(joined("{{ $a := 1 }}{{ $b := 0 }}", body, "{{ $a }}{{ $b }}"));
