import { parse } from "yaml";
import { addMinors, minorOf } from "../../../server/src/base/minors";
import type { Catalogue, Cloud } from "../../../server/src/catalog/clouds";
import type { Checkouts } from "./checkouts";

interface Channel {
  spec: { images: Array<{ name: string; providerID: string; kubernetesVersion: string }> };
}

/** The default images of kOps's stable channel, less those from before Ubuntu, which are gone. */
export function kopsImages(checkouts: Checkouts, cloud: Cloud): Catalogue["kopsImages"] {
  const { spec } = parse(checkouts.text("kubernetes+kops/channels/stable")) as Channel;
  return spec.images
    .filter(({ name, providerID }) => providerID === cloud && name.includes("ubuntu"))
    .map(({ name, kubernetesVersion }) => {
      const before = minorOf(/<(\S+)/.exec(kubernetesVersion)?.[1]);
      return { name, since: minorOf(/>=(\S+)/.exec(kubernetesVersion)?.[1]), until: before && addMinors(before, -1) };
    });
}
