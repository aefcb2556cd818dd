# A worker's Role goes to its ServiceAccount, which other Pods may share. Its token also names its Pod.
failurePolicy: Fail
matchConstraints:
  objectSelector:
    matchExpressions: [{key: tracegate.dev/kind, operator: Exists}]
  resourceRules:
    - {apiGroups: [""], apiVersions: [v1], resources: [configmaps], operations: [UPDATE]}
# Those who may change any ConfigMap of the namespace are no workers.
matchConditions:
  - name: may-not-change-all
    expression: >-
      !authorizer.group('').resource('configmaps').namespace(request.namespace).check('patch').allowed() &&
      !authorizer.group('').resource('configmaps').namespace(request.namespace).check('update').allowed()
variables:
  # The names of a resource's ConfigMaps and Pods all start with its own name and a hash.
  - name: owner
    expression: "oldObject.metadata.name.find('^.+-[0-9a-f]{10}')"
  - name: pods
    expression: "request.userInfo.?extra[?'authentication.kubernetes.io/pod-name'].orValue([])"
validations:
  - expression: "variables.pods.exists(pod, pod.find('^.+-[0-9a-f]{10}') == variables.owner)"
    message: only the workers of the resource that owns this ConfigMap may write to it
    reason: Forbidden
  - expression: >-
      object.metadata.?labels == oldObject.metadata.?labels &&
      object.metadata.?ownerReferences == oldObject.metadata.?ownerReferences &&
      object.metadata.?finalizers == oldObject.metadata.?finalizers &&
      object.metadata.?annotations[?'tracegate.dev/owner'] == oldObject.metadata.?annotations[?'tracegate.dev/owner'] &&
      object.?immutable == oldObject.?immutable
    message: a worker may not change the labels, owner or finalizers of its ConfigMap, or make it immutable
    reason: Forbidden
