import { atLeast, isEverywhere, isIpv6, isUnset, type Manifest, type Minor, textOr } from "../../../api";
import { kubernetesOf } from "../edit-rule";

export const PINNED = "spec.kubeAPIServer.serviceAccountIssuer";
export const ADDITIONAL = "spec.kubeAPIServer.additionalServiceAccountIssuers";
export const DISCOVERY = "spec.serviceAccountIssuerDiscovery";
export const INTERNAL_NAME = "spec.masterInternalName";
const STORE = `${DISCOVERY}.discoveryStore`;
const SERVICE = `${DISCOVERY}.discoveryService.url`;
const PUBLIC_NAME = "spec.masterPublicName";
const ANONYMOUS = "spec.kubeAPIServer.anonymousAuth";
const ACCESS = "spec.kubernetesApiAccess";

/** Who signs a cluster's service-account tokens. */
export interface Issuer {
  /** For a bucket in an unknown region, the `s3://` address. */
  url: string;
  /** The fields that decide it. */
  inputs: string[];
  /** No manifest gives a bucket's region, so `url` assumes that of the cluster. */
  isBucket?: boolean;
}

const S3_URL = /^https:\/\/(?:([^/]+)\.)?s3\.(?:dualstack\.)?[a-z]+(?:-[a-z]+)+-\d\.amazonaws\.com(?:\.cn)?(\/.*)?$/;

function bucketAddress(url: string): string {
  const match = S3_URL.exec(url);
  return match ? `s3:/${match[1] ? `/${match[1]}` : ""}${match[2] ?? ""}` : url;
}

export const written = (url: string): Issuer => ({ url, inputs: [PINNED] });

export const isSameIssuer = (a: Issuer, b: Issuer): boolean =>
  a.isBucket || b.isBucket ? bucketAddress(a.url) === bucketAddress(b.url) : a.url === b.url;

export const isUrlKnown = ({ url }: Issuer): boolean => !url.startsWith("s3://");

function issuerOfStore(cluster: Manifest, store: string): Issuer | undefined {
  const [, scheme, bucket, path] = /^(s3|gs):\/\/([^/]+)(.*?)\/?$/.exec(store) ?? [];
  if (!scheme) return undefined;
  if (scheme === "gs") return { url: `https://storage.googleapis.com/${bucket}${path}`, inputs: [STORE] };
  const region = /^[a-z]{2}(?:-[a-z]+)+?-\d/.exec(cluster.get("spec.subnets[0].zone").string ?? "")?.[0];
  const domain = `${isIpv6(cluster) ? "dualstack." : ""}${region}.amazonaws.com${region?.startsWith("cn-") ? ".cn" : ""}`;
  const url = region ? `https://${bucket}.s3.${domain}${path}` : `s3://${bucket}${path}`;
  return { url, inputs: [STORE], isBucket: true };
}

/** Whether anyone can fetch the signing keys from the API server. */
function publishesKeys(cluster: Manifest): boolean | undefined {
  const anonymous = cluster.get(ANONYMOUS).or(false);
  if (!anonymous) return anonymous;
  const { values, complete } = cluster.root.all(`${ACCESS}[]`);
  return complete ? values.some(isEverywhere) : undefined;
}

function issuerOfApiServer(cluster: Manifest, release: Minor): Issuer | undefined {
  const [name, isPublic] = [cluster.get("metadata.name").string, publishesKeys(cluster)];
  if (name === undefined || isPublic === undefined) return undefined;
  const isOld = !atLeast(release, "1.26");
  const publicName = isPublic ? textOr(cluster.get(PUBLIC_NAME), isOld ? `api.${name}` : "") : "";
  if (publicName) return { url: `https://${publicName}`, inputs: [ANONYMOUS, ACCESS, PUBLIC_NAME] };
  const usual = `api.internal.${name}`;
  const host = isOld ? textOr(cluster.get(INTERNAL_NAME), usual) : usual;
  return host && publicName === "" ? { url: `https://${host}`, inputs: [INTERNAL_NAME] } : undefined;
}

/** The issuer that kOps works out where none is pinned. Undefined if it sets none, or that cannot be known. */
export function derivedIssuerOf(cluster: Manifest, release: Minor): Issuer | undefined {
  if (!atLeast(release, "1.20") || !atLeast(kubernetesOf(cluster) ?? release, "1.20")) return undefined;
  const [store, service] = [cluster.get(STORE), cluster.get(SERVICE)];
  if (!isUnset(store)) return issuerOfStore(cluster, store.string ?? "");
  if (!isUnset(service)) return service.string ? { url: service.string, inputs: [SERVICE] } : undefined;
  return issuerOfApiServer(cluster, release);
}

export function issuerOf(cluster: Manifest, release: Minor): Issuer | undefined {
  const pinned = cluster.get(PINNED);
  // kOps 1.21 alone overwrites a pinned issuer.
  if (isUnset(pinned) || release === "1.21") return derivedIssuerOf(cluster, release);
  return pinned.string ? written(pinned.string) : undefined;
}

/** Whether `additionalServiceAccountIssuers` lists an issuer. Undefined if a template may. */
export function alsoAccepts(cluster: Manifest, issuer: Issuer): boolean | undefined {
  const { values, complete } = cluster.root.all(`${ADDITIONAL}[]`);
  return values.some(({ string = "" }) => isSameIssuer(written(string), issuer)) || (complete ? false : undefined);
}
