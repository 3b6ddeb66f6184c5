import type { Component } from "../../../server/src/catalog/kubernetes";
import { STAGING } from "./checkout";

/** Files whose flags a component takes. */
export interface FlagSource {
  files: string;
  /** Flags there that it does not take. */
  except?: string[];
  /** What stands for `%s` in a name that is put together. */
  variants?: string[];
}

const SERVER = `${STAGING}/apiserver/pkg/server/options`;
const BASE = `${STAGING}/component-base`;

const LOGGING: FlagSource = { files: `${BASE}/logs/{options,config,api/v1/options}.go` };
const SERVING: FlagSource[] = [
  LOGGING,
  { files: `${SERVER}/serving.go` },
  { files: `${BASE}/{metrics/options,featuregate/feature_gate}.go` },
  { files: `${STAGING}/{component-base/{compatibility,featuregate},apiserver/pkg/util/version}/registry.go` },
];
const CONTROLLING: FlagSource[] = [
  ...SERVING,
  { files: `${SERVER}/{authentication,authorization}.go` },
  { files: `${BASE}/config/options/*.go` },
];

export const FLAG_SOURCES: Record<Component, FlagSource[]> = {
  "kube-apiserver": [
    ...SERVING,
    { files: "{cmd/kube-apiserver,pkg/kubeapiserver/options,pkg/controlplane/apiserver/options}/**" },
    { files: "plugin/pkg/admission/**" },
    { files: `${SERVER}/{admission,api_enablement,egress_selector,etcd,feature,server_run_options,tracing}.go` },
    { files: `${SERVER}/audit.go`, variants: ["log", "webhook"] },
    // The API server has an authentication of its own, and takes only the header flags from here.
    {
      files: `${SERVER}/authentication.go`,
      except: ["authentication-kubeconfig", "authentication-skip-lookup", "authentication-tolerate-lookup-failure"],
    },
  ],
  "kube-controller-manager": [
    ...CONTROLLING,
    { files: "cmd/kube-controller-manager/**" },
    { files: `${STAGING}/controller-manager/{options,pkg/leadermigration/options}/*.go` },
    { files: `${STAGING}/cloud-provider/options/{cloudprovider,kubecloudshared,servicecontroller}.go` },
  ],
  "kube-scheduler": [...CONTROLLING, { files: "cmd/kube-scheduler/**" }],
  "kube-proxy": [LOGGING, { files: "cmd/kube-proxy/**" }],
  kubelet: [LOGGING, { files: "{cmd/kubelet/**,pkg/kubelet/config/flags.go}" }],
};

/** Flags that cobra and klog define, or that a component takes over from Go's global set. Their rows are left alone. */
export const FROM_LIBRARIES: Record<Component, string[]> = {
  "kube-apiserver": ["help", "version"],
  "kube-controller-manager": ["help", "version"],
  "kube-scheduler": ["help", "version"],
  "kube-proxy": ["help", "version", "boot-id-file", "machine-id-file"],
  kubelet: ["help", "version"],
};
