import { isKopsObject, type SourceFile } from "../../../api";

/**
 * Whether a file is meant for `kops create -f` or `replace -f` as it stands. Kustomize writes its own separators, and
 * a file with foreign objects but no Cluster to attach them to is for kubectl.
 */
export function isKopsInput({ manifests }: SourceFile): boolean {
  const own = manifests.filter(isKopsObject);
  if (own.length === 0 || own.some(({ partial, base }) => partial || base.length > 0)) return false;
  const foreign = manifests.filter((manifest) => !isKopsObject(manifest) && manifest.apiVersion !== "");
  return foreign.length === 0 || (own.some(({ kind }) => kind === "Cluster") && !foreign.some(({ isOurs }) => isOurs));
}

/** A template decides for itself which documents come out, and the tools that render one drop those that are empty. */
export const isGoTemplate = ({ parts }: SourceFile): boolean =>
  parts.some(({ document }) => document.placeholders.some(({ syntax }) => syntax === "braces"));

/** A program fills it in, and may join it to others, so its first and last separator may be needed. */
export const mayBeSnippet = ({ path, parts }: SourceFile): boolean =>
  /\.(?:tf)?t(?:m?pl|emplate)$|\.j(?:2|inja2?)$/i.test(path) ||
  parts.some(({ document }) => document.placeholders.length > 0);
