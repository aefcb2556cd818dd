# Code generated from charts/tracegate by "make generate". DO NOT EDIT.
---
# Source: tracegate/templates/gate.yaml
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: tracegate
  namespace: "tracegate-system"
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
spec:
  minAvailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: tracegate
      app.kubernetes.io/instance: "tracegate"
      app.kubernetes.io/component: operator

---
# Source: tracegate/templates/rbac.yaml
apiVersion: v1
kind: ServiceAccount
metadata:
  name: tracegate
  namespace: "tracegate-system"
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
---
# Source: tracegate/templates/metrics.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: tracegate-metrics-auth
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
rules:
  - apiGroups:
    - authentication.k8s.io
    resources:
    - tokenreviews
    verbs:
    - create
  - apiGroups:
    - authorization.k8s.io
    resources:
    - subjectaccessreviews
    verbs:
    - create
---
# Source: tracegate/templates/metrics.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: tracegate-metrics-reader
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
rules:
  - nonResourceURLs: [/metrics]
    verbs: [get]

---
# Source: tracegate/templates/pod-logs.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: tracegate-pod-logs
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
rules:
  - {apiGroups: [""], resources: [pods, replicationcontrollers], verbs: [list]}
  - {apiGroups: [apps], resources: [replicasets, statefulsets, daemonsets], verbs: [list]}
  - {apiGroups: [""], resources: [pods/log], verbs: [get]}
---
# Source: tracegate/templates/pod-logs.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: tracegate-pod-logs-binder
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
rules:
  - apiGroups:
    - rbac.authorization.k8s.io
    resourceNames:
    - tracegate-pod-logs
    resources:
    - clusterroles
    verbs:
    - bind
---
# Source: tracegate/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: tracegate
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
rules:
  - apiGroups:
    - ""
    resources:
    - configmaps
    verbs:
    - create
    - delete
    - get
    - list
    - patch
    - watch
  - apiGroups:
    - ""
    resources:
    - events
    verbs:
    - list
  - apiGroups:
    - ""
    resources:
    - pods
    verbs:
    - list
    - watch
  - apiGroups:
    - ""
    resources:
    - serviceaccounts
    verbs:
    - create
    - get
    - list
    - watch
  - apiGroups:
    - apps
    resources:
    - deployments
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - apps
    resources:
    - replicasets
    verbs:
    - list
  - apiGroups:
    - argoproj.io
    resources:
    - rollouts
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - batch
    resources:
    - jobs
    verbs:
    - create
    - delete
    - get
    - list
    - watch
  - apiGroups:
    - events.k8s.io
    resources:
    - events
    verbs:
    - create
  - apiGroups:
    - flagger.app
    resources:
    - canaries
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - rbac.authorization.k8s.io
    resources:
    - rolebindings
    - roles
    verbs:
    - create
    - get
    - list
    - update
    - watch
  - apiGroups:
    - tracegate.dev
    resources:
    - confidencechecks
    - tracelogs
    verbs:
    - get
    - list
    - watch
  - apiGroups:
    - tracegate.dev
    resources:
    - confidencechecks/status
    - invariantsets/status
    - tracelogs/status
    verbs:
    - patch
  - apiGroups:
    - tracegate.dev
    resources:
    - invariantsets
    verbs:
    - get
    - list
    - patch
    - watch
---
# Source: tracegate/templates/user-roles.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: tracegate-view
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
    rbac.authorization.k8s.io/aggregate-to-view: "true"
rules:
  - apiGroups: [tracegate.dev]
    resources: [confidencechecks, invariantsets, tracelogs]
    verbs: [get, list, watch]
---
# Source: tracegate/templates/user-roles.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: tracegate-edit
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
    rbac.authorization.k8s.io/aggregate-to-edit: "true"
    rbac.authorization.k8s.io/aggregate-to-admin: "true"
rules:
  - apiGroups: [tracegate.dev]
    resources: [confidencechecks, invariantsets, tracelogs]
    verbs: [get, list, watch, create, update, patch, delete, deletecollection]

---
# Source: tracegate/templates/metrics.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: tracegate-metrics-auth
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: tracegate-metrics-auth}
subjects:
  - kind: ServiceAccount
    name: tracegate
    namespace: "tracegate-system"
---
# Source: tracegate/templates/pod-logs.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: tracegate-pod-logs-binder
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: tracegate-pod-logs-binder}
subjects:
  - kind: ServiceAccount
    name: tracegate
    namespace: "tracegate-system"

---
# Source: tracegate/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: tracegate
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: tracegate}
subjects:
  - kind: ServiceAccount
    name: tracegate
    namespace: "tracegate-system"
---
# Source: tracegate/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: tracegate-election
  namespace: "tracegate-system"
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
rules:
  - apiGroups:
    - coordination.k8s.io
    resources:
    - leases
    verbs:
    - create
  - apiGroups:
    - coordination.k8s.io
    resourceNames:
    - tracegate
    resources:
    - leases
    verbs:
    - get
    - update
  - apiGroups:
    - ""
    resources:
    - events
    verbs:
    - create
---
# Source: tracegate/templates/rbac.yaml
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: tracegate-election
  namespace: "tracegate-system"
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: tracegate-election}
subjects:
  - kind: ServiceAccount
    name: tracegate
    namespace: "tracegate-system"

---
# Source: tracegate/templates/gate.yaml
apiVersion: v1
kind: Service
metadata:
  name: tracegate-gate
  namespace: "tracegate-system"
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
spec:
  selector:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
  ports:
    - {name: gate, port: 80, targetPort: gate}
---
# Source: tracegate/templates/metrics.yaml
apiVersion: v1
kind: Service
metadata:
  name: tracegate-metrics
  namespace: "tracegate-system"
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
    tracegate.dev/serves: metrics
spec:
  selector:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
  ports:
    - {name: metrics, port: 8443, targetPort: metrics}
---
# Source: tracegate/templates/deployment.yaml
apiVersion: apps/v1
kind: Deployment
metadata:
  name: tracegate
  namespace: "tracegate-system"
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: tracegate
      app.kubernetes.io/instance: "tracegate"
      app.kubernetes.io/component: operator
  template:
    metadata:
      labels:
        app.kubernetes.io/component: operator
        app.kubernetes.io/instance: tracegate
        app.kubernetes.io/name: tracegate
        app.kubernetes.io/version: 0.1.0
    spec:
      serviceAccountName: tracegate
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app.kubernetes.io/name: tracegate
              app.kubernetes.io/instance: "tracegate"
              app.kubernetes.io/component: operator
      containers:
        - name: operator
          image: "localhost/tracegate:0.1.0"
          imagePullPolicy: IfNotPresent
          args:
            - operator
            - --leader-elect
            - --health-probe-bind-address=:8081
            - --metrics-bind-address=:8443
            - --gate-bind-address=:8080
            - --worker-image=$(WORKER_IMAGE)
            - --worker-image-pull-policy=IfNotPresent
            - --pod-logs-role=ClusterRole/tracegate-pod-logs
            - --max-jobs=10
            - --start-timeout=5m
          env:
            - name: WORKER_IMAGE
              value: "localhost/tracegate:0.1.0"
            - {name: GOGC, value: "25"}
            - name: GOMEMLIMIT
              valueFrom: {resourceFieldRef: {resource: limits.memory}}
          ports:
            - {name: gate, containerPort: 8080}
            - {name: health, containerPort: 8081}
            - {name: metrics, containerPort: 8443}
          lifecycle:
            preStop: {sleep: {seconds: 5}}
          startupProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 1
            failureThreshold: 120
          livenessProbe:
            httpGet: {path: /healthz, port: health}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: health}
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            limits:
              memory: 512Mi
            requests:
              cpu: 20m
              memory: 64Mi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError

---
# Source: tracegate/templates/policies.yaml
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: tracegate-workers.tracegate-system
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: '!authorizer.group('''').resource(''configmaps'').namespace(request.namespace).check(''patch'').allowed()
      && !authorizer.group('''').resource(''configmaps'').namespace(request.namespace).check(''update'').allowed()'
    name: may-not-change-all
  matchConstraints:
    objectSelector:
      matchExpressions:
      - key: tracegate.dev/kind
        operator: Exists
    resourceRules:
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - UPDATE
      resources:
      - configmaps
  validations:
  - expression: variables.pods.exists(pod, pod.find('^.+-[0-9a-f]{10}') == variables.owner)
    message: only the workers of the resource that owns this ConfigMap may write to
      it
    reason: Forbidden
  - expression: object.metadata.?labels == oldObject.metadata.?labels && object.metadata.?ownerReferences
      == oldObject.metadata.?ownerReferences && object.metadata.?finalizers == oldObject.metadata.?finalizers
      && object.metadata.?annotations[?'tracegate.dev/owner'] == oldObject.metadata.?annotations[?'tracegate.dev/owner']
      && object.?immutable == oldObject.?immutable
    message: a worker may not change the labels, owner or finalizers of its ConfigMap,
      or make it immutable
    reason: Forbidden
  variables:
  - expression: oldObject.metadata.name.find('^.+-[0-9a-f]{10}')
    name: owner
  - expression: request.userInfo.?extra[?'authentication.kubernetes.io/pod-name'].orValue([])
    name: pods
---
# Source: tracegate/templates/policies.yaml
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: tracegate-operator.tracegate-system
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: request.userInfo.username == 'system:serviceaccount:tracegate-system:tracegate'
    name: is-the-operator
  matchConstraints:
    resourceRules:
    - apiGroups:
      - rbac.authorization.k8s.io
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      resources:
      - rolebindings
    - apiGroups:
      - tracegate.dev
      apiVersions:
      - '*'
      operations:
      - UPDATE
      resources:
      - invariantsets
  validations:
  - expression: request.resource.resource != 'invariantsets' || dyn(object).spec ==
      dyn(oldObject).spec
    message: the operator changes no spec
    reason: Forbidden
  - expression: request.resource.resource != 'rolebindings' || dyn(object).?subjects.orValue([]).all(s,
      s.kind == 'ServiceAccount' && s.?namespace.orValue('') == request.namespace)
    message: the operator gives rights only to ServiceAccounts of the same namespace
    reason: Forbidden
---
# Source: tracegate/templates/policies.yaml
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: tracegate-foreign.tracegate-system
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
spec:
  failurePolicy: Fail
  matchConditions:
  - expression: request.userInfo.username == 'system:serviceaccount:tracegate-system:tracegate'
    name: is-the-operator
  matchConstraints:
    objectSelector:
      matchExpressions:
      - key: tracegate.dev/kind
        operator: DoesNotExist
    resourceRules:
    - apiGroups:
      - ""
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      - DELETE
      resources:
      - configmaps
      - serviceaccounts
    - apiGroups:
      - batch
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      - DELETE
      resources:
      - jobs
    - apiGroups:
      - rbac.authorization.k8s.io
      apiVersions:
      - v1
      operations:
      - CREATE
      - UPDATE
      - DELETE
      resources:
      - roles
      - rolebindings
  validations:
  - expression: variables.subject.metadata.?labels[?'tracegate.dev/kind'].hasValue()
      || variables.subject.metadata.?annotations[?'tracegate.dev/owner'].hasValue()
    message: the operator writes only objects that are marked as tracegate's
    reason: Forbidden
  variables:
  - expression: 'dyn(request.operation == ''CREATE'' ? object : oldObject)'
    name: subject
---
# Source: tracegate/templates/policies.yaml
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: tracegate-workers.tracegate-system
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
spec:
  policyName: tracegate-workers.tracegate-system
  validationActions: [Deny]
---
# Source: tracegate/templates/policies.yaml
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: tracegate-operator.tracegate-system
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
spec:
  policyName: tracegate-operator.tracegate-system
  validationActions: [Deny]
---
# Source: tracegate/templates/policies.yaml
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: tracegate-foreign.tracegate-system
  labels:
    app.kubernetes.io/name: tracegate
    app.kubernetes.io/instance: "tracegate"
    app.kubernetes.io/component: operator
    app.kubernetes.io/version: "0.1.0"
spec:
  policyName: tracegate-foreign.tracegate-system
  validationActions: [Deny]
