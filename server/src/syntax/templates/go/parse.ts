import { closest } from "../../../base/similar";
import { didYouMean, quote } from "../../../base/wording";
import { memoizeText } from "../../text";
import { TagReader } from "./pipelines";
import { isSpace, tagAt } from "./tokens";
import { type Branch, type GoTemplate, isBlank, type Statement, type TemplateProblem } from "./tree";

const GO_FUNCTIONS = "and call eq ge gt html index js le len lt ne not or print printf println slice urlquery".split(
  " ",
);

/** Something that an `end` has yet to close. */
interface Block {
  keyword: string;
  opening: TagReader;
  /** The last of its `else if` chain. */
  branch?: Branch;
  /** Where its statements go. */
  body: Statement[];
  variables: string[];
  isInLoop: boolean;
  hasElse?: boolean;
}

/** Follows the grammar of Go's text/template. */
class Parser {
  readonly template: GoTemplate;
  private readonly blocks: Block[] = [];
  private readonly top: Pick<Block, "body" | "variables" | "isInLoop">;

  constructor(private readonly source: string) {
    this.template = { source, body: [], definitions: [], calls: [], problems: [] };
    this.top = { body: this.template.body, variables: ["$"], isInLoop: false };
  }

  private get current(): typeof this.top {
    return this.blocks.at(-1) ?? this.top;
  }

  parse(): GoTemplate {
    const { source } = this;
    for (let start = 0; start < source.length; ) {
      const open = source.indexOf("{{", start);
      const tag = open < 0 ? undefined : tagAt(source, open);
      let end = tag?.start ?? source.length;
      while (tag?.trimsBefore && end > start && isSpace(source[end - 1])) end--;
      if (end > start) this.current.body.push({ kind: "text", start, end });
      if (!tag) break;
      const reader = new TagReader(tag, this.template);
      if (!tag.isComment) this.statement(reader);
      reader.finish();
      start = tag.end;
      while (tag.trimsAfter && isSpace(source[start])) start++;
    }
    for (const { keyword, opening } of this.blocks.toReversed()) opening.fail(`{{ ${keyword} }} has no {{ end }}.`);
    this.checkDefinitions();
    return this.template;
  }

  private statement(reader: TagReader): void {
    const { start, end } = reader.tag;
    const { body, variables, isInLoop } = this.current;
    const keyword = reader.take(
      "if",
      "range",
      "with",
      "define",
      "block",
      "template",
      "else",
      "end",
      "break",
      "continue",
    );
    switch (keyword) {
      case "if":
      case "with":
      case "range": {
        const inner = [...variables];
        const branch = this.branch(keyword, reader, inner, body);
        const loops = isInLoop || keyword === "range";
        this.blocks.push({ keyword, opening: reader, branch, body: branch.body, variables: inner, isInLoop: loops });
        break;
      }
      case "define":
      case "block":
      case "template":
        this.named(keyword, reader);
        break;
      case "else":
        this.otherwise(reader);
        break;
      case "end":
        if (!this.blocks.pop()) reader.fail("an {{ end }} has nothing to close.");
        break;
      case "break":
      case "continue":
        if (!isInLoop) reader.fail(`{{ ${keyword} }} is outside a range.`);
        body.push({ kind: keyword, start, end });
        break;
      default:
        body.push({ kind: "action", start, end, pipeline: reader.pipeline(variables) });
    }
  }

  private branch(kind: Branch["kind"], reader: TagReader, variables: string[], into: Statement[]): Branch {
    const { start, end } = reader.tag;
    const pipeline = reader.pipeline(variables, kind === "range");
    const branch: Branch = { kind, start, end, pipeline, body: [], otherwise: [] };
    into.push(branch);
    return branch;
  }

  private named(keyword: string, reader: TagReader): void {
    const { start, end } = reader.tag;
    const name = reader.name(keyword);
    if (keyword !== "define") {
      const pipeline = keyword === "block" || reader.next ? reader.pipeline(this.current.variables) : undefined;
      this.current.body.push({ kind: "template", start, end, name, pipeline });
    } else if (this.blocks.length > 0) reader.fail("{{ define }} cannot stand inside another block.");
    if (keyword === "template") return;
    const body: Statement[] = [];
    this.template.definitions.push({ start, end, name, body });
    this.blocks.push({ keyword, opening: reader, body, variables: ["$"], isInLoop: false });
  }

  private otherwise(reader: TagReader): void {
    const block = this.blocks.at(-1);
    if (!block?.branch || block.hasElse) {
      reader.fail("an {{ else }} has no {{ if }} of its own.");
      return;
    }
    const { kind, otherwise } = block.branch;
    block.isInLoop = this.blocks.at(-2)?.isInLoop ?? false;
    if (kind !== "range" && reader.take(kind)) {
      block.branch = this.branch(kind, reader, block.variables, otherwise);
      block.body = block.branch.body;
    } else {
      block.hasElse = true;
      block.body = otherwise;
    }
  }

  private checkDefinitions(): void {
    const names = new Set<string>();
    for (const { name, body, start, end } of this.template.definitions) {
      if (isBlank(this.source, body)) continue;
      if (names.has(name)) this.template.problems.push({ start, end, message: `${quote(name)} is defined twice.` });
      names.add(name);
    }
  }
}

/** Always gives a tree, with any problems beside it. The tree is shared between callers. */
export const parseTemplate = memoizeText((source): GoTemplate => new Parser(source).parse(), 4_000_000);

/** Why Go refuses a template, where it has these functions besides Go's own. */
export function problemIn(
  { problems, calls }: GoTemplate,
  functions: readonly string[] = [],
): TemplateProblem | undefined {
  const [first] = problems;
  const known = new Set([...GO_FUNCTIONS, ...functions]);
  const call = calls.find(({ name }) => !known.has(name));
  if (!call || (first && first.start <= call.start)) return first;
  const { start, end, name } = call;
  return { start, end, part: name, message: `there is no function ${quote(name)}.${didYouMean(closest(name, known))}` };
}
