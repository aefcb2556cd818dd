image:
  # Required: where you pushed the image with "make image-push".
  repository: ""
  # Default: the chart's appVersion.
  tag: ""
  # sha256:..., which pins the image whatever the tag.
  digest: ""
  pullPolicy: IfNotPresent
  # Names of Secrets in the release's namespace.
  pullSecrets: []

# The Jobs that read the data.
worker:
  # What is left empty follows the operator's image.
  image:
    repository: ""
    tag: ""
    digest: ""
    pullPolicy: ""
    # Names of Secrets that exist in every namespace where Jobs run.
    pullSecrets: []
  # Jobs that may run at once, over all namespaces. Looks at rollouts may take as many again.
  maxJobs: 10
  # How long a Job's Pod may take to start.
  startTimeout: 5m

# Confine the operator to these namespaces, which must exist. It then holds
# Roles there and no ClusterRole. Default: all namespaces.
watchNamespaces: []

crds:
  # Install and upgrade the CRDs. Uninstalling keeps them, and so your resources.
  install: true

rbac:
  # Let the built-in roles edit and admin write tracegate's resources, and view read them.
  aggregate: true
  # ValidatingAdmissionPolicies that hold each worker to its own result, and the operator to its own objects.
  policies: true

# Close the operator's ports to all but these peers, each as in a NetworkPolicy's "from".
networkPolicy:
  enabled: false
  gate: []
  metrics: []

metrics:
  # Serve /metrics over TLS, and only to those whom Kubernetes allows to get it.
  secure: true
  # ServiceAccounts that may scrape, each as {namespace, name}.
  readers: []
  # A Secret with tls.crt, tls.key and ca.crt. Default: a self-signed certificate.
  certificateSecret: ""
  # These two need the Prometheus Operator. Give them the labels that your Prometheus selects.
  serviceMonitor:
    enabled: false
    labels: {}
    # A Secret whose key "token" is that of one of the readers. Default: Prometheus sends its own, from a file.
    tokenSecret: ""
  prometheusRule:
    enabled: false
    labels: {}
    # Added to every alert, for routing.
    alertLabels: {}
  # A ConfigMap for Grafana's sidecar.
  dashboard:
    enabled: false
    labels: {grafana_dashboard: "1"}
    # Default: the release's.
    namespace: ""

# The operator's Pods. One leads, and all serve the gate.
replicas: 2
resources:
  requests: {cpu: 20m, memory: 64Mi}
  limits: {memory: 512Mi}
podAnnotations: {}
podLabels: {}
nodeSelector: {}
tolerations: []
affinity: {}
priorityClassName: ""
