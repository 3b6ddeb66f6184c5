apiVersion: bootstrap.cluster.x-k8s.io/v1beta2
kind: KubeadmConfigTemplate
metadata:
  name: atlas-md-0
spec:
  template:
    spec:
      preKubeadmCommands:
        - swapoff -a
      joinConfiguration:
        nodeRegistration:
          name: "{{ ds.meta_data.local_hostname }}"
          taints: []
          kubeletExtraArgs:
            - name: cloud-provider
              value: external
            - name: max-pods
              value: "110"
            - name: node-labels
              value: pool=general,example.com/disk=ssd
            - name: resolv-conf
              value: ""
        timeouts:
          tlsBootstrapSeconds: 420
      files:
        - path: /etc/sysctl.d/90-node.conf
          owner: root:root
          permissions: "0644"
          content: |
            vm.max_map_count = 262144
            fs.inotify.max_user_instances = 512
