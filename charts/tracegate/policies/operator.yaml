# RBAC grants a verb on all objects of a kind, or on names that are known beforehand.
failurePolicy: Fail
matchConstraints:
  resourceRules:
    - {apiGroups: [""], apiVersions: [v1], resources: [configmaps, serviceaccounts], operations: [CREATE, UPDATE, DELETE]}
    - {apiGroups: [batch], apiVersions: [v1], resources: [jobs], operations: [CREATE, UPDATE, DELETE]}
    - {apiGroups: [rbac.authorization.k8s.io], apiVersions: [v1], resources: [roles, rolebindings], operations: [CREATE, UPDATE, DELETE]}
    - {apiGroups: [tracegate.dev], apiVersions: ["*"], resources: [invariantsets], operations: [UPDATE]}
matchConditions:
  - name: is-the-operator
    expression: "request.userInfo.username == 'OPERATOR'"
variables:
  - name: subject
    expression: "dyn(request.operation == 'CREATE' ? object : oldObject)"
validations:
  # A restore may bring a kept set back without its labels.
  - expression: >-
      request.resource.resource == 'invariantsets' ||
      variables.subject.metadata.?labels[?'tracegate.dev/kind'].hasValue() ||
      variables.subject.metadata.?annotations[?'tracegate.dev/owner'].hasValue()
    message: the operator writes only objects that are marked as tracegate's
    reason: Forbidden
  - expression: "request.resource.resource != 'invariantsets' || dyn(object).spec == dyn(oldObject).spec"
    message: the operator changes no spec
    reason: Forbidden
  - expression: >-
      request.resource.resource != 'rolebindings' ||
      dyn(object).?subjects.orValue([]).all(s, s.kind == 'ServiceAccount' && s.?namespace.orValue('') == request.namespace)
    message: the operator gives rights only to ServiceAccounts of the same namespace
    reason: Forbidden
