# RBAC cannot keep a write to some fields or values.
failurePolicy: Fail
matchConstraints:
  resourceRules:
    - {apiGroups: [rbac.authorization.k8s.io], apiVersions: [v1], resources: [rolebindings], operations: [CREATE, UPDATE]}
    - {apiGroups: [tracegate.dev], apiVersions: ["*"], resources: [invariantsets], operations: [UPDATE]}
matchConditions:
  - name: is-the-operator
    expression: "request.userInfo.username == 'OPERATOR'"
validations:
  - expression: "request.resource.resource != 'invariantsets' || dyn(object).spec == dyn(oldObject).spec"
    message: the operator changes no spec
    reason: Forbidden
  - expression: >-
      request.resource.resource != 'rolebindings' ||
      dyn(object).?subjects.orValue([]).all(s, s.kind == 'ServiceAccount' && s.?namespace.orValue('') == request.namespace)
    message: the operator gives rights only to ServiceAccounts of the same namespace
    reason: Forbidden
