import { memoizeText } from "../../syntax/text";

/** One `kops toolbox template` in a script. In its arguments, `${NAME}` stands for what the script does not settle. */
export interface CommandLine {
  /** The arguments of each flag, by its name without dashes. */
  flags: Map<string, string[]>;
  /** Some argument is a variable, which the caller may override, or one that may bring more flags. */
  isUncertain: boolean;
}

const COMMAND = /\btoolbox[ \t]+template\b(.*)/;
const WORD = /(?:"[^"]*"|'[^']*'|[$<]\((?:[^()]|\([^()]*\))*\)|[^\s"';&|>])+|[;&|>]/g;
const VARIABLE = /\$\$?(?:\{(\w+)(?::?[-=]([^{}]*))?\}|\((\w+)\)|(\w+|[<*@]))/g;
const COMPUTED = /[$<]\((?:[^()]|\([^()]*\))*\)|`[^`]*`|\{\{.*?\}\}|<\w+>/g;
const ASSIGNMENT = /^\s*(?:(?:export|local|readonly) +)?(\w+) *[:?]?= *(.*?)\s*$/;
const MAKE_RULE = /^[^\s:=#][^:=]*: +([^\s=]+)/;
const SWITCHES = new Set(["format-yaml", "fail-on-missing"]);
const LONGEST_VALUE = 2000;

/** Replaces the variables that are known, and writes the others in one way. */
function resolved(text: string, known: Map<string, string>): string {
  return text
    .replaceAll(VARIABLE, (_, braced, fallback, bracketed, bare) => {
      const name: string = braced ?? bracketed ?? bare;
      return known.get(name) ?? (fallback || `\${${/\w/.test(name) ? name : "stem"}}`);
    })
    .replaceAll(COMPUTED, "${computed}");
}

const unquoted = (word: string): string => word.replaceAll(/["']/g, "");

function commandLineOf(text: string, known: Map<string, string>): CommandLine {
  const all = resolved(text, known).match(WORD) ?? [];
  const end = all.findIndex((word) => /^[;&|>#]/.test(word));
  const words = (end < 0 ? all : all.slice(0, end)).map(unquoted);
  const flags = new Map<string, string[]>();
  let isUncertain = /--(?:values|template|snippets)[= ]+\S*[$<`]/.test(text);
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as string;
    const [, name, joined] = /^--([\w-]+)(?:=(.*))?$/.exec(word) ?? [];
    if (name)
      flags.set(name, [...(flags.get(name) ?? []), joined ?? (SWITCHES.has(name) ? "" : (words[++index] ?? ""))]);
    else isUncertain ||= word.includes("$");
  }
  // A value that is set from a variable is whatever the caller makes it.
  for (const name of known.size > 0 ? ["set", "set-string"] : []) {
    if (flags.has(name)) flags.set(name, commandLineOf(text, new Map()).flags.get(name) ?? flags.get(name) ?? []);
  }
  return { flags, isUncertain };
}

/** The command lines of a shell script, a Makefile or a page of instructions. */
export const commandLinesIn = memoizeText((script): CommandLine[] => {
  const found: CommandLine[] = [];
  const known = new Map<string, string>();
  const assigned = new Set<string>();
  for (const line of script.replaceAll(/\\\r?\n/g, " ").split(/\r?\n/)) {
    if (/^\s*#/.test(line) || line.length > LONGEST_VALUE) continue;
    const command = COMMAND.exec(line)?.[1];
    const [, name, value = ""] = ASSIGNMENT.exec(line) ?? [];
    const prerequisite = MAKE_RULE.exec(line)?.[1];
    if (command !== undefined) found.push(commandLineOf(command, known));
    else if (name) {
      const text = unquoted(resolved(value, known));
      // A second assignment is usually another branch of the script.
      if (assigned.has(name) || text === "" || text.length > LONGEST_VALUE) known.delete(name);
      else known.set(name, text);
      assigned.add(name);
    } else if (prerequisite) known.set("<", resolved(prerequisite, known).replace("%", "${stem}"));
  }
  return found;
});
