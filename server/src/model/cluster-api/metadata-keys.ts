export const CONTROL_PLANE_LABEL = "cluster.x-k8s.io/control-plane";

export const SKIP_VERSION_CHECK = "unsafe.topology.cluster.x-k8s.io/disable-update-version-check";

export const SKIP_PREFLIGHT_CHECKS = "machineset.cluster.x-k8s.io/skip-preflight-checks";

export const AUTOSCALER_MIN = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size";
export const AUTOSCALER_MAX = "cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size";
export const AUTOSCALER_SIZES = [AUTOSCALER_MIN, AUTOSCALER_MAX];
