import {
  append,
  type Context,
  defineRule,
  type Manifest,
  mayBePatched,
  placesIn,
  unsafeFix,
  type Value,
} from "../../../api";
import { hasKubeadmSettings, isControlPlane } from "../kubeadm/arguments";

const ETCD_FOLDER = "/var/lib/etcd";
const CLEARS_FOLDER = /lost\+found|DirAvailable|\b(?:rm|rmdir|find)\b.*etcd/i;

const withoutSlash = (path: string | undefined): string | undefined => path?.replace(/\/$/, "");

function filesystemOf(settings: Value, source: string): Value | undefined {
  const label = source.replace(/^LABEL=|^\/dev\/disk\/by-label\//, "");
  return settings
    .each("diskSetup.filesystems[]")
    .find((system) => system.get("label").string === label || system.get("device").string === source);
}

function checkEtcdFolder(config: Manifest, settings: Value, { report, workspace }: Context): void {
  const etcd = settings.get("clusterConfiguration.etcd");
  const folder = withoutSlash(etcd.get("local.dataDir").or(ETCD_FOLDER));
  if (!folder || !etcd.get("external").isAbsent || !settings.get("preKubeadmCommands").isComplete) return;
  const ignored = placesIn(config, "NodeRegistration.ignorePreflightErrors[]");
  if (CLEARS_FOLDER.test(config.document.text) || ignored.some(({ string = "all" }) => /^all$/i.test(string))) return;
  for (const [source, target] of settings.each("mounts[]").map(({ children }) => children)) {
    if (!source?.string || !target || withoutSlash(target.string) !== folder) continue;
    if (!filesystemOf(settings, source.string)?.get("filesystem").string?.startsWith("ext")) continue;
    if (mayBePatched(workspace, config, CLEARS_FOLDER)) return;
    const removal = append(settings.get("preKubeadmCommands"), `rmdir ${folder}/lost+found`);
    report({
      at: target,
      check: "etcd-folder-not-empty",
      message:
        "kubeadm will stop: it needs etcd's folder empty, and a new ext file system holds lost+found. Remove that in preKubeadmCommands, or put etcd's dataDir in a folder below.",
      fixes: /^[\w./-]+$/.test(folder) ? [unsafeFix("Remove lost+found before kubeadm runs", removal)] : [],
    });
  }
}

/** For Ignition, the provider looks the first entry of a mount up among the labels, exactly as written. */
function checkIgnitionMounts(settings: Value, { report }: Context): void {
  const labels = settings.all("diskSetup.filesystems[].label");
  if (!labels.complete) return;
  for (const [source] of settings.each("mounts[]").map(({ children }) => children)) {
    if (!source?.string || labels.values.some(({ string }) => string === source.string)) continue;
    report({
      at: source,
      check: "ignition-mount-without-label",
      message:
        "This disk will not be mounted: with Ignition, a mount must start with the bare label of an entry of diskSetup.filesystems. Use such a label, without LABEL=.",
    });
  }
}

const DISK = "diskSetup: {filesystems: [{device: /dev/vdb, filesystem: ext4, label: etcd}]}";

const ETCD = {
  kind: "KubeadmControlPlane",
  bad: `spec.kubeadmConfigSpec: {${DISK}, mounts: [[LABEL=etcd, /var/lib/etcd]]}`,
  good: "spec.kubeadmConfigSpec.clusterConfiguration.etcd.local.dataDir: /var/lib/etcd/data",
};

export const bootDisks = defineRule({
  id: "cluster-api/boot-disks",
  severity: "warning",
  summary: "A disk is mounted in a way that stops kubeadm, or is not mounted at all.",
  why: "Disks are prepared on the machine, so a mistake shows only in its boot log.",
  link: "https://github.com/kubernetes/kubeadm/issues/2127",
  example: ETCD,
  checks: {
    "etcd-folder-not-empty": ETCD,
    "ignition-mount-without-label": {
      kind: "KubeadmConfig",
      bad: `spec: {format: ignition, ${DISK}, mounts: [[LABEL=etcd, /data]]}`,
      good: "spec.mounts: [[etcd, /data]]",
    },
  },
  appliesTo: hasKubeadmSettings,

  check(config, context) {
    const [settings] = placesIn(config, "KubeadmConfigSpec");
    if (!settings?.get("mounts").isSet) return;
    if (isControlPlane(config)) checkEtcdFolder(config, settings, context);
    if (settings.get("format").string === "ignition") checkIgnitionMounts(settings, context);
  },
});
