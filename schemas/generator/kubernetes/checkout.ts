import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, posix, sep } from "node:path";
import picomatch from "picomatch";
import { memoize } from "../../../server/src/base/memoize";
import { withoutComments } from "./go-text";

export const STAGING = "staging/src/k8s.io";

const FOLDERS = ["cmd", "pkg", "plugin", "staging"];
const NOT_BUILT = /(?:_test|_windows|\.pb)\.go$|\/(?:testing|testdata|examples?)\/|zz_generated/;

const folderOfImport = (path: string): string =>
  path.replace(/^k8s\.io\/kubernetes\//, "").replace(/^k8s\.io\//, `${STAGING}/`);

/** The Go files of a checkout of kubernetes/kubernetes that go into its Linux programs. Paths start at its root. */
export class Checkout {
  private readonly paths: string[];

  constructor(private readonly root: string) {
    const lacking = FOLDERS.find((folder) => !existsSync(join(root, folder)));
    if (lacking) throw new Error(`${root} is no checkout of kubernetes/kubernetes: it has no ${lacking}/.`);
    this.paths = FOLDERS.flatMap((folder) =>
      readdirSync(join(root, folder), { recursive: true, encoding: "utf8" })
        .map((name) => `${folder}/${name.replaceAll(sep, "/")}`)
        .filter((path) => path.endsWith(".go") && !NOT_BUILT.test(path)),
    ).sort();
  }

  /** Without comments. */
  readonly text = memoize((path: string) => withoutComments(readFileSync(join(this.root, path), "utf8")));

  private readonly packageIn = memoize((folder: string) => this.paths.filter((path) => posix.dirname(path) === folder));

  /** The minor that the source says it is. Those before 1.31 do not say. */
  get minor(): string | undefined {
    const [file] = this.files(`${STAGING}/component-base/version/base.go`);
    return file && this.constantOf("DefaultKubeBinaryVersion", file);
  }

  files(glob: string): string[] {
    const matches = picomatch(glob);
    return this.paths.filter((path) => matches(path));
  }

  /** The text of a string or boolean literal, or of a constant that a file declares or imports. */
  constantOf(expression: string, file: string): string | undefined {
    if (expression === "true" || expression === "false") return expression;
    const [, literal, from, name] = /^(?:"([^"\\]*)"|(?:(\w+)\.)?(\w+))$/.exec(expression) ?? [];
    if (!name) return literal;
    const declaration = new RegExp(
      `^(?:const |var |\\t|\\tconst )${name}(?: +[\\w.]+)? += (?:[\\w.]+\\()?("[^"]*"|[\\w.]+)\\)? *$`,
      "m",
    );
    for (const path of from ? this.imported(from, file) : [file, ...this.packageIn(posix.dirname(file))]) {
      const value = declaration.exec(this.text(path))?.[1];
      if (value) return this.constantOf(value, path);
    }
    return undefined;
  }

  /** The files of the package that a file knows by a name. */
  private imported(name: string, file: string): string[] {
    for (const [, alias, path = ""] of this.text(file).matchAll(/^(?:\t|import )(?:(\w+) )?"(k8s\.io\/[^"]+)" *$/gm)) {
      const files = this.packageIn(folderOfImport(path));
      if ((alias ?? (files[0] && /^package (\w+)/m.exec(this.text(files[0]))?.[1])) === name) return files;
    }
    return [];
  }
}
