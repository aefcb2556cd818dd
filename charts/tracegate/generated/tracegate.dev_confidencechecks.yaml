---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: confidencechecks.tracegate.dev
spec:
  group: tracegate.dev
  names:
    categories:
    - tracegate
    kind: ConfidenceCheck
    listKind: ConfidenceCheckList
    plural: confidencechecks
    shortNames:
    - ccheck
    singular: confidencecheck
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.verdict
      name: Verdict
      type: string
    - jsonPath: .status.reason
      name: Reason
      type: string
    - jsonPath: .status.traces
      name: Traces
      type: integer
    - jsonPath: .status.novelty.upperBound
      name: Novelty
      type: number
    - jsonPath: .status.tracesNeeded
      name: Needed
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.revision
      name: Revision
      priority: 1
      type: string
    - jsonPath: .status.confidence
      name: Confidence
      priority: 1
      type: number
    - jsonPath: .status.message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          ConfidenceCheck says whether a log holds enough traces to show how a system
          behaves, and whether it behaves like its baseline.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: spec says which traces to judge, and by what rule.
            properties:
              allow:
                description: |-
                  allow lists patterns of events whose change is intended; * stands for any
                  text. They are taken out of both sides, with all below them and their time.
                items:
                  maxLength: 1024
                  minLength: 1
                  type: string
                maxItems: 256
                type: array
                x-kubernetes-list-type: atomic
              baseline:
                description: |-
                  baseline is the traces that show how things were. With one, the check
                  also says whether the selected traces behave the same.
                properties:
                  select:
                    description: select narrows the baseline as spec.select narrows
                      the canary.
                    items:
                      description: Term is one condition on a column, or on a span
                        or resource attribute.
                      properties:
                        key:
                          description: key is the column or attribute to look at,
                            such as service.version.
                          maxLength: 256
                          minLength: 1
                          type: string
                        operator:
                          default: In
                          description: |-
                            operator is In, NotIn or Matches. With Matches each value is a regular
                            expression (RE2) that must match the whole field.
                          enum:
                          - In
                          - NotIn
                          - Matches
                          type: string
                        values:
                          description: 'values to compare with. Quote numbers: "200".'
                          items:
                            maxLength: 1024
                            type: string
                          maxItems: 256
                          minItems: 1
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - values
                      type: object
                    maxItems: 16
                    type: array
                    x-kubernetes-list-type: atomic
                  traceLogRef:
                    description: |-
                      traceLogRef names the TraceLog of the baseline. Default: the same log,
                      less whatever spec.select keeps.
                    properties:
                      name:
                        description: name of the TraceLog.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - name
                    type: object
                type: object
                x-kubernetes-validations:
                - message: needs traceLogRef, select or both
                  rule: has(self.traceLogRef) || (has(self.select) && size(self.select)
                    > 0)
              deadline:
                description: |-
                  deadline is how long the check may stay Pending. After it the reason is
                  DeadlineExceeded, and the verdict follows onDeadline. Default: 1h with a target, else none.
                type: string
                x-kubernetes-validations:
                - message: must be a duration of at least 1s, such as 1h
                  rule: duration(self) >= duration('1s')
              interval:
                description: |-
                  interval looks at the data again this often. Default: while the verdict
                  is Pending, every minute, and less often while the data does not change.
                  With a target: every minute of a rollout.
                type: string
                x-kubernetes-validations:
                - message: must be a duration of at least 1s, such as 1m
                  rule: duration(self) >= duration('1s')
              job:
                description: job says how the Jobs of this check run.
                properties:
                  affinity:
                    description: affinity of the worker's Pod. Use it to run beside
                      the writer of a ReadWriteOnce volume.
                    properties:
                      nodeAffinity:
                        description: Describes node affinity scheduling rules for
                          the pod.
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            description: |-
                              The scheduler will prefer to schedule pods to nodes that satisfy
                              the affinity expressions specified by this field, but it may choose
                              a node that violates one or more of the expressions. The node that is
                              most preferred is the one with the greatest sum of weights, i.e.
                              for each node that meets all of the scheduling requirements (resource
                              request, requiredDuringScheduling affinity expressions, etc.),
                              compute a sum by iterating through the elements of this field and adding
                              "weight" to the sum if the node matches the corresponding matchExpressions; the
                              node(s) with the highest sum are the most preferred.
                            items:
                              description: |-
                                An empty preferred scheduling term matches all objects with implicit weight 0
                                (i.e. it's a no-op). A null preferred scheduling term matches no objects (i.e. is also a no-op).
                              properties:
                                preference:
                                  description: A node selector term, associated with
                                    the corresponding weight.
                                  properties:
                                    matchExpressions:
                                      description: A list of node selector requirements
                                        by node's labels.
                                      items:
                                        description: |-
                                          A node selector requirement is a selector that contains values, a key, and an operator
                                          that relates the key and values.
                                        properties:
                                          key:
                                            description: The label key that the selector
                                              applies to.
                                            type: string
                                          operator:
                                            description: |-
                                              Represents a key's relationship to a set of values.
                                              Valid operators are In, NotIn, Exists, DoesNotExist. Gt, and Lt.
                                            type: string
                                          values:
                                            description: |-
                                              An array of string values. If the operator is In or NotIn,
                                              the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                              the values array must be empty. If the operator is Gt or Lt, the values
                                              array must have a single element, which will be interpreted as an integer.
                                              This array is replaced during a strategic merge patch.
                                            items:
                                              type: string
                                            type: array
                                            x-kubernetes-list-type: atomic
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    matchFields:
                                      description: A list of node selector requirements
                                        by node's fields.
                                      items:
                                        description: |-
                                          A node selector requirement is a selector that contains values, a key, and an operator
                                          that relates the key and values.
                                        properties:
                                          key:
                                            description: The label key that the selector
                                              applies to.
                                            type: string
                                          operator:
                                            description: |-
                                              Represents a key's relationship to a set of values.
                                              Valid operators are In, NotIn, Exists, DoesNotExist. Gt, and Lt.
                                            type: string
                                          values:
                                            description: |-
                                              An array of string values. If the operator is In or NotIn,
                                              the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                              the values array must be empty. If the operator is Gt or Lt, the values
                                              array must have a single element, which will be interpreted as an integer.
                                              This array is replaced during a strategic merge patch.
                                            items:
                                              type: string
                                            type: array
                                            x-kubernetes-list-type: atomic
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                  x-kubernetes-map-type: atomic
                                weight:
                                  description: Weight associated with matching the
                                    corresponding nodeSelectorTerm, in the range 1-100.
                                  format: int32
                                  type: integer
                              required:
                              - preference
                              - weight
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                          requiredDuringSchedulingIgnoredDuringExecution:
                            description: |-
                              If the affinity requirements specified by this field are not met at
                              scheduling time, the pod will not be scheduled onto the node.
                              If the affinity requirements specified by this field cease to be met
                              at some point during pod execution (e.g. due to an update), the system
                              may or may not try to eventually evict the pod from its node.
                            properties:
                              nodeSelectorTerms:
                                description: Required. A list of node selector terms.
                                  The terms are ORed.
                                items:
                                  description: |-
                                    A null or empty node selector term matches no objects. The requirements of
                                    them are ANDed.
                                    The TopologySelectorTerm type implements a subset of the NodeSelectorTerm.
                                  properties:
                                    matchExpressions:
                                      description: A list of node selector requirements
                                        by node's labels.
                                      items:
                                        description: |-
                                          A node selector requirement is a selector that contains values, a key, and an operator
                                          that relates the key and values.
                                        properties:
                                          key:
                                            description: The label key that the selector
                                              applies to.
                                            type: string
                                          operator:
                                            description: |-
                                              Represents a key's relationship to a set of values.
                                              Valid operators are In, NotIn, Exists, DoesNotExist. Gt, and Lt.
                                            type: string
                                          values:
                                            description: |-
                                              An array of string values. If the operator is In or NotIn,
                                              the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                              the values array must be empty. If the operator is Gt or Lt, the values
                                              array must have a single element, which will be interpreted as an integer.
                                              This array is replaced during a strategic merge patch.
                                            items:
                                              type: string
                                            type: array
                                            x-kubernetes-list-type: atomic
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    matchFields:
                                      description: A list of node selector requirements
                                        by node's fields.
                                      items:
                                        description: |-
                                          A node selector requirement is a selector that contains values, a key, and an operator
                                          that relates the key and values.
                                        properties:
                                          key:
                                            description: The label key that the selector
                                              applies to.
                                            type: string
                                          operator:
                                            description: |-
                                              Represents a key's relationship to a set of values.
                                              Valid operators are In, NotIn, Exists, DoesNotExist. Gt, and Lt.
                                            type: string
                                          values:
                                            description: |-
                                              An array of string values. If the operator is In or NotIn,
                                              the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                              the values array must be empty. If the operator is Gt or Lt, the values
                                              array must have a single element, which will be interpreted as an integer.
                                              This array is replaced during a strategic merge patch.
                                            items:
                                              type: string
                                            type: array
                                            x-kubernetes-list-type: atomic
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                      x-kubernetes-list-type: atomic
                                  type: object
                                  x-kubernetes-map-type: atomic
                                type: array
                                x-kubernetes-list-type: atomic
                            required:
                            - nodeSelectorTerms
                            type: object
                            x-kubernetes-map-type: atomic
                        type: object
                      podAffinity:
                        description: Describes pod affinity scheduling rules (e.g.
                          co-locate this pod in the same node, zone, etc. as some
                          other pod(s)).
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            description: |-
                              The scheduler will prefer to schedule pods to nodes that satisfy
                              the affinity expressions specified by this field, but it may choose
                              a node that violates one or more of the expressions. The node that is
                              most preferred is the one with the greatest sum of weights, i.e.
                              for each node that meets all of the scheduling requirements (resource
                              request, requiredDuringScheduling affinity expressions, etc.),
                              compute a sum by iterating through the elements of this field and adding
                              "weight" to the sum if the node has pods which matches the corresponding podAffinityTerm; the
                              node(s) with the highest sum are the most preferred.
                            items:
                              description: The weights of all of the matched WeightedPodAffinityTerm
                                fields are added per-node to find the most preferred
                                node(s)
                              properties:
                                podAffinityTerm:
                                  description: Required. A pod affinity term, associated
                                    with the corresponding weight.
                                  properties:
                                    labelSelector:
                                      description: |-
                                        A label query over a set of resources, in this case pods.
                                        If it's null, this PodAffinityTerm matches with no Pods.
                                      properties:
                                        matchExpressions:
                                          description: matchExpressions is a list
                                            of label selector requirements. The requirements
                                            are ANDed.
                                          items:
                                            description: |-
                                              A label selector requirement is a selector that contains values, a key, and an operator that
                                              relates the key and values.
                                            properties:
                                              key:
                                                description: key is the label key
                                                  that the selector applies to.
                                                type: string
                                              operator:
                                                description: |-
                                                  operator represents a key's relationship to a set of values.
                                                  Valid operators are In, NotIn, Exists and DoesNotExist.
                                                type: string
                                              values:
                                                description: |-
                                                  values is an array of string values. If the operator is In or NotIn,
                                                  the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                                  the values array must be empty. This array is replaced during a strategic
                                                  merge patch.
                                                items:
                                                  type: string
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          description: |-
                                            matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                            map is equivalent to an element of matchExpressions, whose key field is "key", the
                                            operator is "In", and the values array contains only "value". The requirements are ANDed.
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    matchLabelKeys:
                                      description: |-
                                        MatchLabelKeys is a set of pod label keys to select which pods will
                                        be taken into consideration. The keys are used to lookup values from the
                                        incoming pod labels, those key-value labels are merged with `labelSelector` as `key in (value)`
                                        to select the group of existing pods which pods will be taken into consideration
                                        for the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming
                                        pod labels will be ignored. The default value is empty.
                                        The same key is forbidden to exist in both matchLabelKeys and labelSelector.
                                        Also, matchLabelKeys cannot be set when labelSelector isn't set.
                                      items:
                                        type: string
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    mismatchLabelKeys:
                                      description: |-
                                        MismatchLabelKeys is a set of pod label keys to select which pods will
                                        be taken into consideration. The keys are used to lookup values from the
                                        incoming pod labels, those key-value labels are merged with `labelSelector` as `key notin (value)`
                                        to select the group of existing pods which pods will be taken into consideration
                                        for the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming
                                        pod labels will be ignored. The default value is empty.
                                        The same key is forbidden to exist in both mismatchLabelKeys and labelSelector.
                                        Also, mismatchLabelKeys cannot be set when labelSelector isn't set.
                                      items:
                                        type: string
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    namespaceSelector:
                                      description: |-
                                        A label query over the set of namespaces that the term applies to.
                                        The term is applied to the union of the namespaces selected by this field
                                        and the ones listed in the namespaces field.
                                        null selector and null or empty namespaces list means "this pod's namespace".
                                        An empty selector ({}) matches all namespaces.
                                      properties:
                                        matchExpressions:
                                          description: matchExpressions is a list
                                            of label selector requirements. The requirements
                                            are ANDed.
                                          items:
                                            description: |-
                                              A label selector requirement is a selector that contains values, a key, and an operator that
                                              relates the key and values.
                                            properties:
                                              key:
                                                description: key is the label key
                                                  that the selector applies to.
                                                type: string
                                              operator:
                                                description: |-
                                                  operator represents a key's relationship to a set of values.
                                                  Valid operators are In, NotIn, Exists and DoesNotExist.
                                                type: string
                                              values:
                                                description: |-
                                                  values is an array of string values. If the operator is In or NotIn,
                                                  the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                                  the values array must be empty. This array is replaced during a strategic
                                                  merge patch.
                                                items:
                                                  type: string
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          description: |-
                                            matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                            map is equivalent to an element of matchExpressions, whose key field is "key", the
                                            operator is "In", and the values array contains only "value". The requirements are ANDed.
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    namespaces:
                                      description: |-
                                        namespaces specifies a static list of namespace names that the term applies to.
                                        The term is applied to the union of the namespaces listed in this field
                                        and the ones selected by namespaceSelector.
                                        null or empty namespaces list and null namespaceSelector means "this pod's namespace".
                                      items:
                                        type: string
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    topologyKey:
                                      description: |-
                                        This pod should be co-located (affinity) or not co-located (anti-affinity) with the pods matching
                                        the labelSelector in the specified namespaces, where co-located is defined as running on a node
                                        whose value of the label with key topologyKey matches that of any node on which any of the
                                        selected pods is running.
                                        Empty topologyKey is not allowed.
                                      type: string
                                  required:
                                  - topologyKey
                                  type: object
                                weight:
                                  description: |-
                                    weight associated with matching the corresponding podAffinityTerm,
                                    in the range 1-100.
                                  format: int32
                                  type: integer
                              required:
                              - podAffinityTerm
                              - weight
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                          requiredDuringSchedulingIgnoredDuringExecution:
                            description: |-
                              If the affinity requirements specified by this field are not met at
                              scheduling time, the pod will not be scheduled onto the node.
                              If the affinity requirements specified by this field cease to be met
                              at some point during pod execution (e.g. due to a pod label update), the
                              system may or may not try to eventually evict the pod from its node.
                              When there are multiple elements, the lists of nodes corresponding to each
                              podAffinityTerm are intersected, i.e. all terms must be satisfied.
                            items:
                              description: |-
                                Defines a set of pods (namely those matching the labelSelector
                                relative to the given namespace(s)) that this pod should be
                                co-located (affinity) or not co-located (anti-affinity) with,
                                where co-located is defined as running on a node whose value of
                                the label with key <topologyKey> matches that of any node on which
                                a pod of the set of pods is running
                              properties:
                                labelSelector:
                                  description: |-
                                    A label query over a set of resources, in this case pods.
                                    If it's null, this PodAffinityTerm matches with no Pods.
                                  properties:
                                    matchExpressions:
                                      description: matchExpressions is a list of label
                                        selector requirements. The requirements are
                                        ANDed.
                                      items:
                                        description: |-
                                          A label selector requirement is a selector that contains values, a key, and an operator that
                                          relates the key and values.
                                        properties:
                                          key:
                                            description: key is the label key that
                                              the selector applies to.
                                            type: string
                                          operator:
                                            description: |-
                                              operator represents a key's relationship to a set of values.
                                              Valid operators are In, NotIn, Exists and DoesNotExist.
                                            type: string
                                          values:
                                            description: |-
                                              values is an array of string values. If the operator is In or NotIn,
                                              the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                              the values array must be empty. This array is replaced during a strategic
                                              merge patch.
                                            items:
                                              type: string
                                            type: array
                                            x-kubernetes-list-type: atomic
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      description: |-
                                        matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                        map is equivalent to an element of matchExpressions, whose key field is "key", the
                                        operator is "In", and the values array contains only "value". The requirements are ANDed.
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                matchLabelKeys:
                                  description: |-
                                    MatchLabelKeys is a set of pod label keys to select which pods will
                                    be taken into consideration. The keys are used to lookup values from the
                                    incoming pod labels, those key-value labels are merged with `labelSelector` as `key in (value)`
                                    to select the group of existing pods which pods will be taken into consideration
                                    for the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming
                                    pod labels will be ignored. The default value is empty.
                                    The same key is forbidden to exist in both matchLabelKeys and labelSelector.
                                    Also, matchLabelKeys cannot be set when labelSelector isn't set.
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                mismatchLabelKeys:
                                  description: |-
                                    MismatchLabelKeys is a set of pod label keys to select which pods will
                                    be taken into consideration. The keys are used to lookup values from the
                                    incoming pod labels, those key-value labels are merged with `labelSelector` as `key notin (value)`
                                    to select the group of existing pods which pods will be taken into consideration
                                    for the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming
                                    pod labels will be ignored. The default value is empty.
                                    The same key is forbidden to exist in both mismatchLabelKeys and labelSelector.
                                    Also, mismatchLabelKeys cannot be set when labelSelector isn't set.
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                namespaceSelector:
                                  description: |-
                                    A label query over the set of namespaces that the term applies to.
                                    The term is applied to the union of the namespaces selected by this field
                                    and the ones listed in the namespaces field.
                                    null selector and null or empty namespaces list means "this pod's namespace".
                                    An empty selector ({}) matches all namespaces.
                                  properties:
                                    matchExpressions:
                                      description: matchExpressions is a list of label
                                        selector requirements. The requirements are
                                        ANDed.
                                      items:
                                        description: |-
                                          A label selector requirement is a selector that contains values, a key, and an operator that
                                          relates the key and values.
                                        properties:
                                          key:
                                            description: key is the label key that
                                              the selector applies to.
                                            type: string
                                          operator:
                                            description: |-
                                              operator represents a key's relationship to a set of values.
                                              Valid operators are In, NotIn, Exists and DoesNotExist.
                                            type: string
                                          values:
                                            description: |-
                                              values is an array of string values. If the operator is In or NotIn,
                                              the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                              the values array must be empty. This array is replaced during a strategic
                                              merge patch.
                                            items:
                                              type: string
                                            type: array
                                            x-kubernetes-list-type: atomic
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      description: |-
                                        matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                        map is equivalent to an element of matchExpressions, whose key field is "key", the
                                        operator is "In", and the values array contains only "value". The requirements are ANDed.
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                namespaces:
                                  description: |-
                                    namespaces specifies a static list of namespace names that the term applies to.
                                    The term is applied to the union of the namespaces listed in this field
                                    and the ones selected by namespaceSelector.
                                    null or empty namespaces list and null namespaceSelector means "this pod's namespace".
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                topologyKey:
                                  description: |-
                                    This pod should be co-located (affinity) or not co-located (anti-affinity) with the pods matching
                                    the labelSelector in the specified namespaces, where co-located is defined as running on a node
                                    whose value of the label with key topologyKey matches that of any node on which any of the
                                    selected pods is running.
                                    Empty topologyKey is not allowed.
                                  type: string
                              required:
                              - topologyKey
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                        type: object
                      podAntiAffinity:
                        description: Describes pod anti-affinity scheduling rules
                          (e.g. avoid putting this pod in the same node, zone, etc.
                          as some other pod(s)).
                        properties:
                          preferredDuringSchedulingIgnoredDuringExecution:
                            description: |-
                              The scheduler will prefer to schedule pods to nodes that satisfy
                              the anti-affinity expressions specified by this field, but it may choose
                              a node that violates one or more of the expressions. The node that is
                              most preferred is the one with the greatest sum of weights, i.e.
                              for each node that meets all of the scheduling requirements (resource
                              request, requiredDuringScheduling anti-affinity expressions, etc.),
                              compute a sum by iterating through the elements of this field and subtracting
                              "weight" from the sum if the node has pods which matches the corresponding podAffinityTerm; the
                              node(s) with the highest sum are the most preferred.
                            items:
                              description: The weights of all of the matched WeightedPodAffinityTerm
                                fields are added per-node to find the most preferred
                                node(s)
                              properties:
                                podAffinityTerm:
                                  description: Required. A pod affinity term, associated
                                    with the corresponding weight.
                                  properties:
                                    labelSelector:
                                      description: |-
                                        A label query over a set of resources, in this case pods.
                                        If it's null, this PodAffinityTerm matches with no Pods.
                                      properties:
                                        matchExpressions:
                                          description: matchExpressions is a list
                                            of label selector requirements. The requirements
                                            are ANDed.
                                          items:
                                            description: |-
                                              A label selector requirement is a selector that contains values, a key, and an operator that
                                              relates the key and values.
                                            properties:
                                              key:
                                                description: key is the label key
                                                  that the selector applies to.
                                                type: string
                                              operator:
                                                description: |-
                                                  operator represents a key's relationship to a set of values.
                                                  Valid operators are In, NotIn, Exists and DoesNotExist.
                                                type: string
                                              values:
                                                description: |-
                                                  values is an array of string values. If the operator is In or NotIn,
                                                  the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                                  the values array must be empty. This array is replaced during a strategic
                                                  merge patch.
                                                items:
                                                  type: string
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          description: |-
                                            matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                            map is equivalent to an element of matchExpressions, whose key field is "key", the
                                            operator is "In", and the values array contains only "value". The requirements are ANDed.
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    matchLabelKeys:
                                      description: |-
                                        MatchLabelKeys is a set of pod label keys to select which pods will
                                        be taken into consideration. The keys are used to lookup values from the
                                        incoming pod labels, those key-value labels are merged with `labelSelector` as `key in (value)`
                                        to select the group of existing pods which pods will be taken into consideration
                                        for the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming
                                        pod labels will be ignored. The default value is empty.
                                        The same key is forbidden to exist in both matchLabelKeys and labelSelector.
                                        Also, matchLabelKeys cannot be set when labelSelector isn't set.
                                      items:
                                        type: string
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    mismatchLabelKeys:
                                      description: |-
                                        MismatchLabelKeys is a set of pod label keys to select which pods will
                                        be taken into consideration. The keys are used to lookup values from the
                                        incoming pod labels, those key-value labels are merged with `labelSelector` as `key notin (value)`
                                        to select the group of existing pods which pods will be taken into consideration
                                        for the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming
                                        pod labels will be ignored. The default value is empty.
                                        The same key is forbidden to exist in both mismatchLabelKeys and labelSelector.
                                        Also, mismatchLabelKeys cannot be set when labelSelector isn't set.
                                      items:
                                        type: string
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    namespaceSelector:
                                      description: |-
                                        A label query over the set of namespaces that the term applies to.
                                        The term is applied to the union of the namespaces selected by this field
                                        and the ones listed in the namespaces field.
                                        null selector and null or empty namespaces list means "this pod's namespace".
                                        An empty selector ({}) matches all namespaces.
                                      properties:
                                        matchExpressions:
                                          description: matchExpressions is a list
                                            of label selector requirements. The requirements
                                            are ANDed.
                                          items:
                                            description: |-
                                              A label selector requirement is a selector that contains values, a key, and an operator that
                                              relates the key and values.
                                            properties:
                                              key:
                                                description: key is the label key
                                                  that the selector applies to.
                                                type: string
                                              operator:
                                                description: |-
                                                  operator represents a key's relationship to a set of values.
                                                  Valid operators are In, NotIn, Exists and DoesNotExist.
                                                type: string
                                              values:
                                                description: |-
                                                  values is an array of string values. If the operator is In or NotIn,
                                                  the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                                  the values array must be empty. This array is replaced during a strategic
                                                  merge patch.
                                                items:
                                                  type: string
                                                type: array
                                                x-kubernetes-list-type: atomic
                                            required:
                                            - key
                                            - operator
                                            type: object
                                          type: array
                                          x-kubernetes-list-type: atomic
                                        matchLabels:
                                          additionalProperties:
                                            type: string
                                          description: |-
                                            matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                            map is equivalent to an element of matchExpressions, whose key field is "key", the
                                            operator is "In", and the values array contains only "value". The requirements are ANDed.
                                          type: object
                                      type: object
                                      x-kubernetes-map-type: atomic
                                    namespaces:
                                      description: |-
                                        namespaces specifies a static list of namespace names that the term applies to.
                                        The term is applied to the union of the namespaces listed in this field
                                        and the ones selected by namespaceSelector.
                                        null or empty namespaces list and null namespaceSelector means "this pod's namespace".
                                      items:
                                        type: string
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    topologyKey:
                                      description: |-
                                        This pod should be co-located (affinity) or not co-located (anti-affinity) with the pods matching
                                        the labelSelector in the specified namespaces, where co-located is defined as running on a node
                                        whose value of the label with key topologyKey matches that of any node on which any of the
                                        selected pods is running.
                                        Empty topologyKey is not allowed.
                                      type: string
                                  required:
                                  - topologyKey
                                  type: object
                                weight:
                                  description: |-
                                    weight associated with matching the corresponding podAffinityTerm,
                                    in the range 1-100.
                                  format: int32
                                  type: integer
                              required:
                              - podAffinityTerm
                              - weight
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                          requiredDuringSchedulingIgnoredDuringExecution:
                            description: |-
                              If the anti-affinity requirements specified by this field are not met at
                              scheduling time, the pod will not be scheduled onto the node.
                              If the anti-affinity requirements specified by this field cease to be met
                              at some point during pod execution (e.g. due to a pod label update), the
                              system may or may not try to eventually evict the pod from its node.
                              When there are multiple elements, the lists of nodes corresponding to each
                              podAffinityTerm are intersected, i.e. all terms must be satisfied.
                            items:
                              description: |-
                                Defines a set of pods (namely those matching the labelSelector
                                relative to the given namespace(s)) that this pod should be
                                co-located (affinity) or not co-located (anti-affinity) with,
                                where co-located is defined as running on a node whose value of
                                the label with key <topologyKey> matches that of any node on which
                                a pod of the set of pods is running
                              properties:
                                labelSelector:
                                  description: |-
                                    A label query over a set of resources, in this case pods.
                                    If it's null, this PodAffinityTerm matches with no Pods.
                                  properties:
                                    matchExpressions:
                                      description: matchExpressions is a list of label
                                        selector requirements. The requirements are
                                        ANDed.
                                      items:
                                        description: |-
                                          A label selector requirement is a selector that contains values, a key, and an operator that
                                          relates the key and values.
                                        properties:
                                          key:
                                            description: key is the label key that
                                              the selector applies to.
                                            type: string
                                          operator:
                                            description: |-
                                              operator represents a key's relationship to a set of values.
                                              Valid operators are In, NotIn, Exists and DoesNotExist.
                                            type: string
                                          values:
                                            description: |-
                                              values is an array of string values. If the operator is In or NotIn,
                                              the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                              the values array must be empty. This array is replaced during a strategic
                                              merge patch.
                                            items:
                                              type: string
                                            type: array
                                            x-kubernetes-list-type: atomic
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      description: |-
                                        matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                        map is equivalent to an element of matchExpressions, whose key field is "key", the
                                        operator is "In", and the values array contains only "value". The requirements are ANDed.
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                matchLabelKeys:
                                  description: |-
                                    MatchLabelKeys is a set of pod label keys to select which pods will
                                    be taken into consideration. The keys are used to lookup values from the
                                    incoming pod labels, those key-value labels are merged with `labelSelector` as `key in (value)`
                                    to select the group of existing pods which pods will be taken into consideration
                                    for the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming
                                    pod labels will be ignored. The default value is empty.
                                    The same key is forbidden to exist in both matchLabelKeys and labelSelector.
                                    Also, matchLabelKeys cannot be set when labelSelector isn't set.
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                mismatchLabelKeys:
                                  description: |-
                                    MismatchLabelKeys is a set of pod label keys to select which pods will
                                    be taken into consideration. The keys are used to lookup values from the
                                    incoming pod labels, those key-value labels are merged with `labelSelector` as `key notin (value)`
                                    to select the group of existing pods which pods will be taken into consideration
                                    for the incoming pod's pod (anti) affinity. Keys that don't exist in the incoming
                                    pod labels will be ignored. The default value is empty.
                                    The same key is forbidden to exist in both mismatchLabelKeys and labelSelector.
                                    Also, mismatchLabelKeys cannot be set when labelSelector isn't set.
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                namespaceSelector:
                                  description: |-
                                    A label query over the set of namespaces that the term applies to.
                                    The term is applied to the union of the namespaces selected by this field
                                    and the ones listed in the namespaces field.
                                    null selector and null or empty namespaces list means "this pod's namespace".
                                    An empty selector ({}) matches all namespaces.
                                  properties:
                                    matchExpressions:
                                      description: matchExpressions is a list of label
                                        selector requirements. The requirements are
                                        ANDed.
                                      items:
                                        description: |-
                                          A label selector requirement is a selector that contains values, a key, and an operator that
                                          relates the key and values.
                                        properties:
                                          key:
                                            description: key is the label key that
                                              the selector applies to.
                                            type: string
                                          operator:
                                            description: |-
                                              operator represents a key's relationship to a set of values.
                                              Valid operators are In, NotIn, Exists and DoesNotExist.
                                            type: string
                                          values:
                                            description: |-
                                              values is an array of string values. If the operator is In or NotIn,
                                              the values array must be non-empty. If the operator is Exists or DoesNotExist,
                                              the values array must be empty. This array is replaced during a strategic
                                              merge patch.
                                            items:
                                              type: string
                                            type: array
                                            x-kubernetes-list-type: atomic
                                        required:
                                        - key
                                        - operator
                                        type: object
                                      type: array
                                      x-kubernetes-list-type: atomic
                                    matchLabels:
                                      additionalProperties:
                                        type: string
                                      description: |-
                                        matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                                        map is equivalent to an element of matchExpressions, whose key field is "key", the
                                        operator is "In", and the values array contains only "value". The requirements are ANDed.
                                      type: object
                                  type: object
                                  x-kubernetes-map-type: atomic
                                namespaces:
                                  description: |-
                                    namespaces specifies a static list of namespace names that the term applies to.
                                    The term is applied to the union of the namespaces listed in this field
                                    and the ones selected by namespaceSelector.
                                    null or empty namespaces list and null namespaceSelector means "this pod's namespace".
                                  items:
                                    type: string
                                  type: array
                                  x-kubernetes-list-type: atomic
                                topologyKey:
                                  description: |-
                                    This pod should be co-located (affinity) or not co-located (anti-affinity) with the pods matching
                                    the labelSelector in the specified namespaces, where co-located is defined as running on a node
                                    whose value of the label with key topologyKey matches that of any node on which any of the
                                    selected pods is running.
                                    Empty topologyKey is not allowed.
                                  type: string
                              required:
                              - topologyKey
                              type: object
                            type: array
                            x-kubernetes-list-type: atomic
                        type: object
                    type: object
                  nodeSelector:
                    additionalProperties:
                      type: string
                    description: nodeSelector confines the worker to nodes with these
                      labels.
                    type: object
                  resources:
                    description: resources of the worker. Raise limits.memory if a
                      run ends with reason OutOfMemory.
                    properties:
                      claims:
                        description: |-
                          Claims lists the names of resources, defined in spec.resourceClaims,
                          that are used by this container.

                          This field depends on the
                          DynamicResourceAllocation feature gate.

                          This field is immutable. It can only be set for containers.
                        items:
                          description: ResourceClaim references one entry in PodSpec.ResourceClaims.
                          properties:
                            name:
                              description: |-
                                Name must match the name of one entry in pod.spec.resourceClaims of
                                the Pod where this field is used. It makes that resource available
                                inside a container.
                              type: string
                            request:
                              description: |-
                                Request is the name chosen for a request in the referenced claim.
                                If empty, everything from the claim is made available, otherwise
                                only the result of this request.
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                        x-kubernetes-list-map-keys:
                        - name
                        x-kubernetes-list-type: map
                      limits:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                          x-kubernetes-int-or-string: true
                        description: |-
                          Limits describes the maximum amount of compute resources allowed.
                          More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                        type: object
                      requests:
                        additionalProperties:
                          anyOf:
                          - type: integer
                          - type: string
                          pattern: ^(\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\+|-)?(([0-9]+(\.[0-9]*)?)|(\.[0-9]+))))?$
                          x-kubernetes-int-or-string: true
                        description: |-
                          Requests describes the minimum amount of compute resources required.
                          If Requests is omitted for a container, it defaults to Limits if that is explicitly specified,
                          otherwise to an implementation-defined value. Requests cannot exceed Limits.
                          More info: https://kubernetes.io/docs/concepts/configuration/manage-resources-containers/
                        type: object
                    type: object
                  serviceAccountName:
                    description: |-
                      serviceAccountName runs the worker under an existing ServiceAccount.
                      By default each resource gets one of its own.
                    maxLength: 253
                    type: string
                  shards:
                    description: 'shards splits each run over so many Pods, each with
                      these resources. The result is that of one. Default: 1.'
                    format: int32
                    maximum: 32
                    minimum: 1
                    type: integer
                  timeout:
                    description: 'timeout ends a run that takes longer. Default: 30m.'
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration of at least 1s, such as 30m
                      rule: duration(self) >= duration('1s')
                  tolerations:
                    description: tolerations of the worker's Pod.
                    items:
                      description: |-
                        The pod this Toleration is attached to tolerates any taint that matches
                        the triple <key,value,effect> using the matching operator <operator>.
                      properties:
                        effect:
                          description: |-
                            Effect indicates the taint effect to match. Empty means match all taint effects.
                            When specified, allowed values are NoSchedule, PreferNoSchedule and NoExecute.
                          type: string
                        key:
                          description: |-
                            Key is the taint key that the toleration applies to. Empty means match all taint keys.
                            If the key is empty, operator must be Exists; this combination means to match all values and all keys.
                          type: string
                        operator:
                          description: |-
                            Operator represents a key's relationship to the value.
                            Valid operators are Exists, Equal, Lt, and Gt. Defaults to Equal.
                            Exists is equivalent to wildcard for value, so that a pod can
                            tolerate all taints of a particular category.
                            Lt and Gt perform numeric comparisons (requires feature gate TaintTolerationComparisonOperators).
                          type: string
                        tolerationSeconds:
                          description: |-
                            TolerationSeconds represents the period of time the toleration (which must be
                            of effect NoExecute, otherwise this field is ignored) tolerates the taint. By default,
                            it is not set, which means tolerate the taint forever (do not evict). Zero and
                            negative values will be treated as 0 (evict immediately) by the system.
                          format: int64
                          type: integer
                        value:
                          description: |-
                            Value is the taint value the toleration matches to.
                            If the operator is Exists, the value should be empty, otherwise just a regular string.
                          type: string
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              k:
                default: 2
                description: |-
                  k is the length of the event sequences that describe behaviour. Longer
                  ones tell more apart, and need more traces.
                format: int32
                maximum: 8
                minimum: 1
                type: integer
              maxNovelty:
                default: 0.01
                description: |-
                  maxNovelty is the share of traces that may show behaviour not seen
                  before. 0.01 takes at least 449 traces, and 0.05 at least 88.
                type: number
                x-kubernetes-validations:
                - message: must be a share between 0 and 1, such as 0.01
                  rule: self > 0.0 && self < 1.0
              maxShift:
                default: 2
                description: |-
                  maxShift is the factor by which the odds of a sequence may differ from
                  the baseline's. The odds of an error may rise by its cube root.
                minimum: 1
                type: number
              maxSlowdown:
                default: 1.5
                description: |-
                  maxSlowdown is the factor by which an event's median, 90th or 99th
                  percentile may exceed the baseline's. Less than 5 ms more never counts.
                minimum: 1
                type: number
              minConfidence:
                default: 0.95
                description: minConfidence is the k-confidence that rule KConfidence
                  asks for.
                type: number
                x-kubernetes-validations:
                - message: must be a share between 0 and 1, such as 0.95
                  rule: self > 0.0 && self < 1.0
              minCoverage:
                default: 0.95
                description: minCoverage is the share of the baseline's behaviour,
                  by traffic, that rule Coverage asks for.
                type: number
                x-kubernetes-validations:
                - message: must be a share above 0 and up to 1, such as 0.95
                  rule: self > 0.0 && self <= 1.0
              minTraces:
                default: 10
                description: |-
                  minTraces is the least number of traces on which rule KConfidence passes,
                  and the least that the baseline has under rule Coverage.
                format: int64
                minimum: 1
                type: integer
              onDeadline:
                default: Hold
                description: onDeadline is Hold, which stays Pending and goes on looking,
                  or Fail.
                enum:
                - Hold
                - Fail
                type: string
              rule:
                default: Novelty
                description: |-
                  rule says when the log is enough. Novelty: the chance that the next trace
                  shows something new is at most maxNovelty, with 95% confidence.
                  KConfidence: the k-confidence of Cohen and Maoz reaches minConfidence.
                  Coverage: the log exercises minCoverage of the baseline's behaviour.
                enum:
                - Novelty
                - KConfidence
                - Coverage
                type: string
              select:
                description: |-
                  select narrows the log. A flat trace is kept if one of its events meets
                  all terms. Of a span tree, each topmost span that meets them is kept with
                  all below it, as a trace of its own.
                items:
                  description: Term is one condition on a column, or on a span or
                    resource attribute.
                  properties:
                    key:
                      description: key is the column or attribute to look at, such
                        as service.version.
                      maxLength: 256
                      minLength: 1
                      type: string
                    operator:
                      default: In
                      description: |-
                        operator is In, NotIn or Matches. With Matches each value is a regular
                        expression (RE2) that must match the whole field.
                      enum:
                      - In
                      - NotIn
                      - Matches
                      type: string
                    values:
                      description: 'values to compare with. Quote numbers: "200".'
                      items:
                        maxLength: 1024
                        type: string
                      maxItems: 256
                      minItems: 1
                      type: array
                      x-kubernetes-list-type: atomic
                  required:
                  - key
                  - values
                  type: object
                maxItems: 16
                type: array
                x-kubernetes-list-type: atomic
              target:
                description: |-
                  target is a workload, each of whose rollouts is judged: its new pods
                  against its stable ones. They are told apart by k8s.pod.name, unless
                  select has $(revision) in a value.
                properties:
                  kind:
                    description: kind is Deployment, Rollout (Argo Rollouts) or Canary
                      (Flagger).
                    enum:
                    - Deployment
                    - Rollout
                    - Canary
                    type: string
                  name:
                    description: name of the workload.
                    maxLength: 253
                    pattern: ^[a-z0-9]([-.a-z0-9]*[a-z0-9])?$
                    type: string
                required:
                - kind
                - name
                type: object
              traceLogRef:
                description: traceLogRef names the TraceLog to judge.
                properties:
                  name:
                    description: name of the TraceLog.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - name
                type: object
              warmup:
                description: 'warmup leaves out each new pod''s traces for this long
                  after its first. Default: 30s.'
                type: string
                x-kubernetes-validations:
                - message: must be a duration, such as 30s
                  rule: duration(self) >= duration('0s')
              warnOnly:
                description: warnOnly lists the types of finding that are reported,
                  and do not fail.
                items:
                  description: FindingType is the kind of a change.
                  enum:
                  - New
                  - Missing
                  - Shifted
                  - Slower
                  type: string
                maxItems: 4
                type: array
                x-kubernetes-list-type: atomic
            required:
            - traceLogRef
            type: object
            x-kubernetes-validations:
            - message: rule Coverage needs a baseline
              rule: self.rule != 'Coverage' || has(self.baseline) || has(self.target)
            - message: warmup needs a target
              rule: '!has(self.warmup) || has(self.target)'
          status:
            default:
              observedGeneration: -1
            description: status is the verdict and its evidence.
            properties:
              approval:
                description: approval is set once the annotation tracegate.dev/approve
                  has been used.
                properties:
                  attempt:
                    description: attempt is the id of the only attempt that it passes.
                    type: string
                  value:
                    description: value of the annotation.
                    type: string
                required:
                - attempt
                - value
                type: object
              attempt:
                description: attempt is the target's latest.
                properties:
                  baselineStart:
                    description: baselineStart is how far a Deployment's baseline
                      reaches back.
                    format: date-time
                    type: string
                  expires:
                    description: expires is when a Pass lapses, unless a look renews
                      it.
                    format: date-time
                    type: string
                  id:
                    description: id is different for each attempt, also for a retry
                      of the same revision.
                    type: string
                  observed:
                    description: observed is the state of the target that this status
                      answers.
                    properties:
                      analysisRun:
                        description: analysisRun is a Rollout's current one.
                        type: string
                      deployment:
                        description: deployment holds the pod template of a Canary,
                          or of a Rollout with a workloadRef.
                        type: string
                      ended:
                        description: ended says that Flagger's run is over.
                        type: boolean
                      key:
                        description: key changes with the pod template, the revision's
                          number and Flagger's tracked configuration.
                        type: string
                      phase:
                        description: phase is that of the rollout, by its own controller's
                          account.
                        type: string
                      step:
                        description: step is a Rollout's current one.
                        format: int32
                        type: integer
                      transition:
                        description: transition is the last change of a Rollout's
                          condition Progressing, or of a Canary's Promoted.
                        type: string
                      uid:
                        description: uid of the target.
                        type: string
                    type: object
                  phase:
                    description: phase is Idle (no rollout), Starting, Progressing,
                      Promoted, Aborted or Reverted.
                    type: string
                  podsSeen:
                    description: podsSeen is when the youngest new pod that a look
                      has met was created.
                    format: date-time
                    type: string
                  replicaSet:
                    description: replicaSet owns the new pods.
                    type: string
                  restarts:
                    description: restarts of the new pods' containers. Any holds back
                      a Pass.
                    format: int32
                    type: integer
                  revertsTo:
                    description: revertsTo is the revision that was accepted last.
                      Going back to it is not judged.
                    type: string
                  secondLook:
                    description: secondLook is set once a look has found a change.
                    properties:
                      findings:
                        description: findings identifies those that fail the attempt
                          if they show again.
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                      message:
                        description: message tells the first of them.
                        type: string
                      start:
                        description: start is the moment from which traces count.
                        format: date-time
                        type: string
                    required:
                    - start
                    type: object
                  stableReplicaSet:
                    description: stableReplicaSet owns those.
                    type: string
                  stableRevision:
                    description: stableRevision is the pod-template hash of the pods
                      that they are compared with.
                    type: string
                  start:
                    description: start is when the operator first saw the attempt.
                      No earlier trace of the new pods counts.
                    format: date-time
                    type: string
                required:
                - id
                - start
                type: object
              baselineTraces:
                description: baselineTraces is the number of the baseline's traces.
                format: int64
                type: integer
              conditions:
                description: |-
                  conditions are Passed, which mirrors the verdict, and Ready, Reconciling
                  and Stalled, which GitOps tools read.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              confidence:
                description: confidence is the k-confidence of Cohen and Maoz, floored
                  at 0.
                type: number
              costliest:
                description: costliest lists the sequences that take most from the
                  k-confidence.
                items:
                  description: Contribution is what one sequence takes from the k-confidence.
                  properties:
                    cost:
                      description: cost is the chance that a log of this size would
                        lack it.
                      type: number
                    sequence:
                      description: sequence in words, such as "close, then open".
                      type: string
                    traces:
                      description: traces that hold it.
                      format: int64
                      type: integer
                  required:
                  - cost
                  - sequence
                  - traces
                  type: object
                maxItems: 5
                type: array
                x-kubernetes-list-type: atomic
              coverage:
                description: coverage is the share of the baseline's behaviour, by
                  traffic, that the log exercises. Rule Coverage gives it.
                type: number
              enoughAfter:
                description: |-
                  enoughAfter says after how many traces one could have stopped. It speaks
                  of the judged traces alone, and is no verdict.
                properties:
                  kConfidence:
                    description: kConfidence is absent if none of the searched prefixes
                      met rule KConfidence.
                    format: int64
                    type: integer
                  novelty:
                    description: novelty is absent if none of the searched prefixes
                      met rule Novelty.
                    format: int64
                    type: integer
                  searched:
                    description: searched is the number of prefixes that were tried,
                      which is limited.
                    format: int64
                    type: integer
                required:
                - searched
                type: object
              findings:
                description: findings are what has changed, the gravest and likeliest
                  cause first.
                items:
                  description: Finding is one cause of change, told by the difference
                    that lies nearest to it.
                  properties:
                    baselineShare:
                      description: baselineShare is the same share in the baseline.
                      type: number
                    endpoint:
                      description: endpoint is the root event of the traces that show
                        it.
                      type: string
                    event:
                      description: |-
                        event is the one that was added, left out or slowed. It is absent where
                        allowing it would hide more: an error, a known endpoint, a name with a *.
                      type: string
                    examples:
                      description: 'examples are ids of traces that show it: the baseline''s,
                        for what has become rarer.'
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    latency:
                      description: latency is given for Slower.
                      properties:
                        baselineDuration:
                          description: baselineDuration is the same in the baseline.
                          type: string
                        duration:
                          description: duration at that percentile.
                          type: string
                        own:
                          description: own says that both leave out the time of the
                            calls that the operation makes.
                          type: boolean
                        percentile:
                          description: percentile is 50, 90 or 99.
                          format: int32
                          type: integer
                      required:
                      - baselineDuration
                      - duration
                      - percentile
                      type: object
                    message:
                      description: message says what happens.
                      type: string
                    related:
                      description: related counts the other differences that have
                        the same cause.
                      format: int64
                      type: integer
                    sequence:
                      description: sequence is the run of events whose share has changed.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    severity:
                      description: |-
                        severity is Proven, which fails the check; Suspected, which holds back a
                        Pass; Warning, for a type in warnOnly; or Rare, which is within the limits.
                      enum:
                      - Proven
                      - Suspected
                      - Warning
                      - Rare
                      type: string
                    share:
                      description: share of the endpoint's traces that hold the sequence,
                        or that are slower than the limit.
                      type: number
                    type:
                      description: type is New, Missing, Shifted or Slower.
                      enum:
                      - New
                      - Missing
                      - Shifted
                      - Slower
                      type: string
                    within:
                      description: within is the operation whose calls have changed,
                        or which is slower.
                      type: string
                  required:
                  - baselineShare
                  - message
                  - severity
                  - share
                  - type
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              gaps:
                description: gaps are the commonest sequences of the baseline that
                  the log lacks. Rule Coverage gives them.
                items:
                  description: Gap is behaviour of the baseline that the log does
                    not exercise.
                  properties:
                    baselineShare:
                      description: baselineShare is the share of the baseline's traces
                        that hold it.
                      type: number
                    examples:
                      description: examples are ids of such traces.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    sequence:
                      description: sequence is the run of events.
                      items:
                        type: string
                      type: array
                      x-kubernetes-list-type: atomic
                    within:
                      description: within is the operation that makes these calls.
                      type: string
                  required:
                  - baselineShare
                  - sequence
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              lastFailure:
                description: lastFailure outlasts a rollback, until a later attempt
                  passes.
                properties:
                  attempt:
                    description: attempt is the id of its attempt.
                    type: string
                  message:
                    description: message names the cause.
                    type: string
                  reason:
                    description: reason of the verdict.
                    type: string
                  revision:
                    description: revision that failed.
                    type: string
                  time:
                    description: time of the verdict.
                    format: date-time
                    type: string
                required:
                - attempt
                - message
                - reason
                - revision
                - time
                type: object
              message:
                description: message says in one sentence what was found and what
                  to do.
                type: string
              novelty:
                description: novelty is the chance that the next trace shows a sequence
                  not seen so far.
                properties:
                  estimate:
                    description: estimate is their share of all traces.
                    type: number
                  traces:
                    description: traces that hold a sequence found in no other trace
                      or, with a baseline, one that it lacks.
                    format: int64
                    type: integer
                  upperBound:
                    description: upperBound is built for 95% confidence, however often
                      one looks at a growing log.
                    type: number
                required:
                - estimate
                - traces
                - upperBound
                type: object
              observedGeneration:
                description: observedGeneration is the generation of the spec that
                  this status describes.
                format: int64
                type: integer
              occurrences:
                description: occurrences is the sum, over the sequences, of the traces
                  that hold each.
                format: int64
                type: integer
              reason:
                description: reason is the cause of the present state, in one word.
                type: string
              revision:
                description: revision is the pod-template hash of the pods that the
                  verdict is about.
                type: string
              run:
                description: run is the operator's record of the latest Job.
                properties:
                  configMap:
                    description: configMap is the name of the ConfigMap that holds
                      the last good result.
                    type: string
                  digests:
                    additionalProperties:
                      type: string
                    description: digests says what data the last result rests on,
                      by TraceLog.
                    type: object
                  failure:
                    description: failure is the reason why the last of them gave none.
                    type: string
                  failures:
                    description: failures counts the runs in a row that gave no result.
                    format: int32
                    type: integer
                  finishTime:
                    description: finishTime is when that run ended.
                    format: date-time
                    type: string
                  finished:
                    description: finished is the number of the latest run that has
                      ended.
                    format: int64
                    type: integer
                  id:
                    description: id marks what the worker of this run writes.
                    type: string
                  inputs:
                    description: inputs changes with the spec, the specs of the TraceLogs,
                      the trigger and the attempt.
                    type: string
                  job:
                    description: job is the name of the Job. It is deleted once its
                      result is in this status.
                    type: string
                  logs:
                    additionalProperties:
                      description: LogReport is what a TraceLog said of its data at
                        one moment.
                      properties:
                        digest:
                          description: digest of the data, if it had been read.
                          type: string
                        run:
                          description: run is the number of the TraceLog's run that
                            said so.
                          format: int64
                          type: integer
                        stalled:
                          description: stalled is true if the data could not be read.
                          type: boolean
                      type: object
                    description: logs is what each TraceLog reported when the run
                      started.
                    type: object
                  mined:
                    description: mined says for which mining fields and remine annotation
                      that set was mined.
                    type: string
                  number:
                    description: number counts the runs of this resource, and names
                      the Job.
                    format: int64
                    type: integer
                  pendingSince:
                    description: pendingSince is the moment from which a deadline
                      counts.
                    format: date-time
                    type: string
                  phase:
                    description: |-
                      phase is Queued (no Job yet), Running, Blocked (the Job cannot start),
                      Succeeded, Failed, Expired (the deadline has ended all runs) or Idle (no rollout needs a look).
                    type: string
                  repeats:
                    description: repeats counts the results in a row that found the
                      data unchanged.
                    format: int32
                    type: integer
                  resultTime:
                    description: resultTime is when the worker of the last result
                      ended. A result's age counts from then.
                    format: date-time
                    type: string
                  rows:
                    description: rows that a long run has read so far, summed over
                      its shards.
                    format: int64
                    type: integer
                  setConfigMap:
                    description: setConfigMap is the name of the ConfigMap that holds
                      an InvariantSet's set.
                    type: string
                  settings:
                    description: settings changes with the operator's worker image
                      and Job defaults.
                    type: string
                  sources:
                    additionalProperties:
                      type: string
                    description: sources has the version that each ConfigMap of data
                      had when the run started, or "" if it was missing.
                    type: object
                  startTime:
                    description: startTime is when the Job was made.
                    format: date-time
                    type: string
                  trigger:
                    description: trigger is the value of the annotation tracegate.dev/run
                      that this status answers.
                    type: string
                required:
                - inputs
                - number
                - phase
                type: object
              sequences:
                description: sequences is the number of different runs of k events,
                  start and end markers included.
                format: int64
                type: integer
              supportedNovelty:
                description: |-
                  supportedNovelty is the least maxNovelty that these traces would pass,
                  where that is more than the spec allows.
                type: number
              traces:
                description: traces that were judged.
                format: int64
                type: integer
              tracesNeeded:
                description: |-
                  tracesNeeded forecasts how many more traces a Pass takes. It is absent
                  when there is no end in sight.
                format: int64
                type: integer
              untested:
                description: untested lists the baseline's endpoints that have not
                  been seen enough yet, the busiest first.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              verdict:
                description: verdict is Pass, Pending or Fail. It is absent when there
                  is nothing to judge.
                enum:
                - Pass
                - Pending
                - Fail
                type: string
            type: object
            x-kubernetes-map-type: atomic
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
