import {
  type Component,
  clusterApi,
  isUnread,
  type Manifest,
  type ObjectType,
  type Setting,
  settingsOf,
  type Target,
} from "../../../api";

export const isControlPlane = clusterApi("KubeadmControlPlane", "KubeadmControlPlaneTemplate");

export const hasKubeadmSettings = (manifest: ObjectType): boolean =>
  isControlPlane(manifest) || clusterApi("KubeadmConfig", "KubeadmConfigTemplate")(manifest);

/** The places where an object gives a component a flag that it reads. */
export const argumentsNamed = (
  manifest: Manifest,
  { release }: Target,
  component: Component,
  flag: string,
): Setting[] =>
  settingsOf(manifest, release).filter(
    (setting) =>
      setting.component === component &&
      setting.name === flag &&
      !setting.whole.isConditional &&
      !isUnread(setting.block),
  );

export const isOff = ({ value }: Setting): boolean => /^(?:false|f|0)$/i.test(value.string ?? "");
