import { Disposable, languages, type TextDocument, workspace } from "vscode";

const SCHEMES = ["file", "untitled"];
const TEMPLATES = "**/*.{tmpl,tpl,gotmpl,j2,jinja,jinja2,tftpl,template,envsubst,yaml.in,yml.in}";
const OUR_GROUP = /(?:kops\.k8s|cluster\.x-k8s)\.io\\?\/|apiVersion["':\s]+kops\\?\//;

/** Past this many files, the server is the quicker at looking through them. */
const MOST_READ = 500;
const MOST_BYTES = 2_000_000;

export const SELECTOR = [
  ...SCHEMES.flatMap((scheme) =>
    ["yaml", "helm", "json", "cluster-yaml-template"].map((language) => ({ scheme, language })),
  ),
  { scheme: "file", pattern: TEMPLATES },
];

/** Any YAML file may be about to become a manifest, or hold a chart's values. Of JSON, only ours counts. */
const needsServer = (document: TextDocument): boolean =>
  languages.match(SELECTOR, document) > 0 && (document.languageId !== "json" || OUR_GROUP.test(document.getText()));

/** VS Code can activate an extension by the names of files, but ours are told by their content. */
async function holdsOurFiles(): Promise<boolean> {
  for (const glob of ["**/*.{yaml,yml}", TEMPLATES, "**/*{cluster,Cluster,kops}*.json"]) {
    const files = await workspace.findFiles(glob, "**/node_modules/**", MOST_READ);
    if (files.length === MOST_READ) return true;
    for (const file of files) {
      const { size } = await workspace.fs.stat(file);
      if (size <= MOST_BYTES && OUR_GROUP.test(new TextDecoder().decode(await workspace.fs.readFile(file))))
        return true;
    }
  }
  return false;
}

/** Calls `start` whenever there is a sign of work for the server. */
export function whenNeeded(start: () => void): Disposable {
  // What cannot be read here is left to the server, which says so.
  const search = (): void => void holdsOurFiles().then((holds) => holds && start(), start);
  if (workspace.textDocuments.some(needsServer)) start();
  else search();
  return Disposable.from(
    workspace.onDidOpenTextDocument((document) => needsServer(document) && start()),
    workspace.onDidChangeWorkspaceFolders(search),
  );
}
