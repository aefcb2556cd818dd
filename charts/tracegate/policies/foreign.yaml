# RBAC grants a verb on all objects of a kind, or on names that are known beforehand.
failurePolicy: Fail
matchConstraints:
  # This matches if the object lacks the label before or after a write. It spares the operator's usual writes all CEL.
  objectSelector:
    matchExpressions: [{key: tracegate.dev/kind, operator: DoesNotExist}]
  resourceRules:
    - {apiGroups: [""], apiVersions: [v1], resources: [configmaps, serviceaccounts], operations: [CREATE, UPDATE, DELETE]}
    - {apiGroups: [batch], apiVersions: [v1], resources: [jobs], operations: [CREATE, UPDATE, DELETE]}
    - {apiGroups: [rbac.authorization.k8s.io], apiVersions: [v1], resources: [roles, rolebindings], operations: [CREATE, UPDATE, DELETE]}
matchConditions:
  - name: is-the-operator
    expression: "request.userInfo.username == 'OPERATOR'"
variables:
  - name: subject
    expression: "dyn(request.operation == 'CREATE' ? object : oldObject)"
validations:
  # A restore may bring a kept set back without its labels.
  - expression: >-
      variables.subject.metadata.?labels[?'tracegate.dev/kind'].hasValue() ||
      variables.subject.metadata.?annotations[?'tracegate.dev/owner'].hasValue()
    message: the operator writes only objects that are marked as tracegate's
    reason: Forbidden
