import { basename } from "node:path";
import { type Host, unlessUnreadable } from "../../host/host";
import { mayHoldHeaderSlip } from "./header";

/** How the names of manifests end. The VS Code client, which imports nothing from here, lists them too. */
export const MANIFEST_ENDINGS =
  "yaml yml json tmpl tpl gotmpl j2 jinja jinja2 tftpl template envsubst yaml.in yml.in".split(" ");

const MANIFEST_NAME = new RegExp(String.raw`\.(?:${MANIFEST_ENDINGS.join("|").replaceAll(".", "\\.")})$`, "i");
const KUBERNETES_JSON = /"apiVersion"\s*:\s*"(?:[\w.-]+\\?\/|v1")/i;

export const mayBeManifest = (path: string): boolean => MANIFEST_NAME.test(path);

export const isJson = (path: string): boolean => /\.json$/i.test(path);

/** Most JSON is lock files and data, often huge. Its start tells whether it holds Kubernetes objects. */
export function isUnrelatedJson(host: Host, path: string): boolean {
  const head = isJson(path) ? unlessUnreadable(() => host.readHead(path)) : undefined;
  return head !== undefined && !KUBERNETES_JSON.test(head) && !mayHoldHeaderSlip(head);
}

/** Named as a file to copy from, as `cluster.example.yaml` is and `prod.example.com.yaml` is not. */
export const isSample = (path: string): boolean => /(?:^|[._-])(?:example|sample|dist)\.\w+$/i.test(basename(path));
