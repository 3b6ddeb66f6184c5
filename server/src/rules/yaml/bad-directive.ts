import {
  closest,
  defineFileRule,
  didYouMean,
  directivesOf,
  idsLike,
  minorOf,
  pinnableNames,
  quote,
  splice,
  unsafeFix,
} from "../api";

const VERBS = ["ignore", "ignore-file", "acknowledge"];
const USAGE = 'Write "ignore RULE", "ignore-file RULE", or versions such as "kops=1.33".';

function faultOf(words: string[], ruleIds: readonly string[]): { word?: string; likely?: string } | undefined {
  const [verb = "", ...subjects] = words;
  if (VERBS.includes(verb)) {
    if (subjects.length === 0) return {};
    const word = (verb === "acknowledge" ? subjects.slice(0, 1) : subjects).find(
      (id) => !idsLike(id, ruleIds).includes(id),
    );
    return word === undefined ? undefined : { word, likely: closest(word, idsLike(word, ruleIds)) };
  }
  const word = words.find((pin) => {
    const [name = "", version] = pin.split("=");
    return !pinnableNames().includes(name) || !minorOf(version);
  });
  return word === undefined && verb ? undefined : { word, likely: closest(verb, VERBS) };
}

export const badDirective = defineFileRule({
  id: "yaml/bad-directive",
  severity: "warning",
  summary: "A `# cluster-yaml:` comment is not understood.",
  why: "It silences nothing and sets no version, which its author would not expect.",
  link: "https://yaml.org/spec/1.1/#id892353",
  example: {
    verbatim: true,
    bad: "# cluster-yaml: ignore-file kops/always-alow\napiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\n",
    good: "# cluster-yaml: ignore-file kops/always-allow\napiVersion: kops.k8s.io/v1alpha2\nkind: Cluster\n",
  },

  checkFile({ path, parts }, { report, ruleIds }) {
    for (const { document } of parts) {
      for (const { start, end, words } of directivesOf(document)) {
        const fault = faultOf(words, ruleIds);
        if (!fault) continue;
        const { word = "", likely } = fault;
        const wordStart = start + document.text.slice(start, end).lastIndexOf(word);
        const at = word
          ? { path, document, start: wordStart, end: wordStart + word.length }
          : { path, document, start, end };
        report({
          at,
          names: likely || /^[a-z-]+[/=][\w./-]*$/.test(word) ? [word, likely ?? word] : [],
          message: `This comment has no effect, since ${word ? quote(word) : "it"} is not understood.${didYouMean(likely) || ` ${USAGE}`}`,
          fixes: likely ? [unsafeFix(`Use ${quote(likely)}`, splice(at, likely))] : [],
        });
      }
    }
  },
});
