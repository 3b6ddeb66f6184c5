import {
  differs,
  isBlank,
  isDropped,
  isV1beta1,
  kubeadmDefaultOf,
  manifestOf,
  parseDuration,
  type Value,
  type Versions,
} from "../../../api";

const isDefaultStrategy = (value: Value): boolean =>
  (value.key === "strategy" || value.key === "rolloutStrategy") &&
  value.child("type").or("RollingUpdate") === "RollingUpdate" &&
  value.child("rollingUpdate", "maxSurge").or(1) === 1;

function meansTheSame({ now, old }: Versions): boolean {
  if (isDropped(now) || (isBlank(now) && isBlank(old) && now.path.at(-2) !== "matchLabels")) return true;
  // Older releases filled these in, so the webhook takes them for unset.
  const former = kubeadmDefaultOf(now);
  if (former && now.or(former) === old.or(former)) return true;
  const isOldApi = isV1beta1(manifestOf(now));
  if (isDefaultStrategy(now) && isDefaultStrategy(old) && (isOldApi || now.isAbsent)) return true;
  const seconds = isOldApi && /timeout|period|ttl/i.test(String(now.key)) ? parseDuration(now.string) : undefined;
  return seconds !== undefined && seconds === parseDuration(old.string);
}

/** The innermost places at which a webhook sees a difference between two states of a value. */
export function changedPlaces(place: Versions): Versions[] {
  const { now, old } = place;
  if (now.isUnknown || old.isUnknown || now.isConditional || old.isConditional || meansTheSame(place)) return [];
  const kind = (now.isSet ? now : old).node?.kind;
  const isParallel = now.isComplete && old.isComplete && now.children.length === old.children.length;
  if (kind !== "map" && !(kind === "list" && isParallel)) return differs(place) ? [place] : [];
  const keys = new Set([...now.children, ...old.children].map(({ key }) => key));
  const inner = [...keys].flatMap((key) => changedPlaces({ now: now.child(key), old: old.child(key) }));
  return inner.length > 0 && !(now.isSet && old.isSet) ? [place] : inner;
}
