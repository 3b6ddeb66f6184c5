import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";

const TOP_FOLDERS = ["client", "docs", "schemas", "scripts", "server", "test"];
/** Users' files, and what a test run leaves behind. */
const NOT_IN_THE_REPOSITORY = ["values.schema.json", "test/editors/output/"];

const paths = TOP_FOLDERS.flatMap((top) =>
  readdirSync(top, { recursive: true, encoding: "utf8" }).map((path) => `/${top}/${path.replaceAll("\\", "/")}`),
).concat(TOP_FOLDERS.map((top) => `/${top}`));
const folders = [...TOP_FOLDERS, ...readdirSync("server/src")];
const pages = readdirSync("docs").filter((name) => name.endsWith(".md") && name !== "rules.md");

/** Capitals stand for a name to fill in, as in `schemas/places/PROJECT.json`, so such a path is not matched. */
function pathsNamedIn(markdown) {
  return Array.from(markdown.matchAll(/`([a-z][a-z\d./-]*)`/g), ([, path]) => path)
    .filter((path) => /\.(?:ts|mjs|json)$/.test(path) || folders.some((folder) => path.startsWith(`${folder}/`)))
    .filter((path) => !NOT_IN_THE_REPOSITORY.includes(path));
}

// A page may leave out the start of a path, where the folder is clear from the text around it.
const exists = (named) => paths.some((path) => path.endsWith(`/${named.replace(/\/$/, "")}`));

test("every source path that the manual names exists", () => {
  const named = pages.flatMap((page) =>
    pathsNamedIn(readFileSync(`docs/${page}`, "utf8")).map((path) => ({ page, path })),
  );
  expect(named).not.toEqual([]);
  expect(named.filter(({ path }) => !exists(path))).toEqual([]);
});

const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^a-z\d -]/g, "")
    .replaceAll(" ", "-");

function resolves(page, link) {
  const [path, anchor] = link.split("#");
  const target = path ? join(dirname(page), path) : page;
  if (!existsSync(target)) return false;
  const headings = anchor ? readFileSync(target, "utf8").matchAll(/^#+ (.*)/gm) : [];
  return !anchor || Array.from(headings).some(([, heading]) => anchorOf(heading) === anchor);
}

test("every link in the manual leads to a file and a heading", () => {
  const links = ["README.md", "CHANGELOG.md", "docs/rules.md", ...pages.map((page) => `docs/${page}`)].flatMap((page) =>
    Array.from(readFileSync(page, "utf8").matchAll(/\]\((?!https:)([^)]+)\)/g), ([, link]) => ({ page, link })),
  );
  expect(links).not.toEqual([]);
  expect(links.filter(({ page, link }) => !resolves(page, link))).toEqual([]);
});
