import { join } from "node:path";
import { closest } from "../../base/similar";
import { own, table } from "../../catalog/data";
import type { CustomResourceDefinition } from "../../catalog/openapi";
import { download, parseAddress } from "../../host/download";
import { UserError } from "../../host/host";
import { listCrds } from "../../host/kubectl";
import { replaceFile } from "../../host/replace-file";
import { splitDocuments } from "../../syntax/split";
import { crdsIn, mayHoldCrds } from "./crd-file";
import { STORE, storedText } from "./store";

interface PullOptions {
  /** The folder that the CRDs are to hold for. */
  root: string;
  /** Each as `aws` or `aws@v2.9.0`. With none, the CRDs come from the cluster. */
  providers: string[];
  /** The kubeconfig context, if not the current one. */
  context?: string;
  /** Stands in for GitHub. */
  mirror?: string;
}

interface Pulled {
  path: string;
  source: string;
  crds: CustomResourceDefinition[];
}

interface Published {
  repository: string;
  /** The files of a release that hold its CRDs. */
  assets: string[];
}

const GITHUB = "https://github.com";

function crdsFrom(source: string, text: string): CustomResourceDefinition[] {
  let crds: CustomResourceDefinition[];
  try {
    crds = splitDocuments(text).filter(mayHoldCrds).flatMap(crdsIn);
  } catch {
    throw new UserError(`What came from ${source} is not valid YAML or JSON.`);
  }
  if (crds.length === 0) throw new UserError(`There are no Cluster API CRDs in ${source}.`);
  return crds;
}

async function fromCluster({ root, context }: PullOptions): Promise<Pulled> {
  const text = await listCrds(context);
  return { path: join(root, STORE, "cluster.yaml"), source: "the cluster", crds: crdsFrom("the cluster", text) };
}

/** Checks a provider's name at once, and downloads its release when called. */
function fromRelease(provider: string, { root, mirror = GITHUB }: PullOptions): () => Promise<Pulled> {
  const [, id = provider, tag] = /^([^@]+)@(\w[\w.+-]*)$/.exec(provider) ?? [];
  const providers = table<Record<string, Published>>("provider-releases");
  const published = own(providers, id);
  if (!published) {
    const likely = closest(id, Object.keys(providers));
    const hint = likely
      ? `Did you mean "${likely}"?`
      : `Give NAME or NAME@TAG, with one of: ${Object.keys(providers).join(", ")}.`;
    throw new UserError(`"${provider}" is not a known provider. ${hint}`);
  }
  const { url: site, authorization } = parseAddress(mirror, "The mirror");
  const release = `${site.replace(/\/$/, "")}/${published.repository}/releases/${tag ? `download/${tag}` : "latest/download"}`;
  return async () => {
    const urls = published.assets.map((asset) => `${release}/${asset}`);
    const crds = await Promise.all(urls.map(async (url) => crdsFrom(url, await download({ url, authorization }))));
    return { path: join(root, STORE, `${id}.yaml`), source: `${id} ${tag ?? "(latest release)"}`, crds: crds.flat() };
  };
}

/** Stores CRDs from the cluster or from providers' releases. Nothing is written until all of them have arrived. */
export async function pullCrds(options: PullOptions): Promise<Pulled[]> {
  const releases = options.providers.map((provider) => fromRelease(provider, options));
  const pulls = await Promise.all(releases.length > 0 ? releases.map((start) => start()) : [fromCluster(options)]);
  const store = join(options.root, STORE);
  try {
    for (const { path, source, crds } of pulls) replaceFile(path, storedText(source, crds, new Date()));
  } catch (error) {
    throw new UserError(`Cannot write to ${store}: ${(error as Error).message}.`);
  }
  return pulls;
}
