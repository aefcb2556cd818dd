---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: invariantsets.tracegate.dev
spec:
  group: tracegate.dev
  names:
    categories:
    - tracegate
    kind: InvariantSet
    listKind: InvariantSetList
    plural: invariantsets
    shortNames:
    - iset
    singular: invariantset
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.verdict
      name: Verdict
      type: string
    - jsonPath: .status.reason
      name: Reason
      type: string
    - jsonPath: .status.algorithm
      name: Algorithm
      type: string
    - jsonPath: .status.units
      name: Units
      type: integer
    - jsonPath: .status.selectedCount
      name: Invariants
      type: integer
    - jsonPath: .status.metrics.coverage
      name: Coverage
      type: number
    - jsonPath: .status.violations.units
      name: Violations
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.validation.f1
      name: F1
      priority: 1
      type: number
    - jsonPath: .status.message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: InvariantSet finds what holds in normal runs, and the runs that
          break it.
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
            description: spec says what to mine, and how.
            properties:
              accepted:
                description: |-
                  accepted lists classes of units that are normal although they match no
                  invariant. Copy a class's values from status, or only some of them.
                  In a set of rules, it lists rules that traces may break.
                items:
                  description: 'Pin is an invariant that the user gives: a match of
                    attributes, or a rule over traces.'
                  properties:
                    match:
                      description: |-
                        match gives a value for each attribute that the invariant speaks of: a
                        category, the label of a bin, or "" for a missing value. Values are text,
                        so quote "NULL", "3" and "true".
                      maxProperties: 64
                      minProperties: 1
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    maxShare:
                      description: |-
                        maxShare is the share of monitored traces that may break a pinned rule,
                        however many did in the mined log. Default: 0, so one trace gives Fail.
                      type: number
                      x-kubernetes-validations:
                      - message: must be a share from 0 to 1, such as 0.01
                        rule: self >= 0.0 && self <= 1.0
                    rule:
                      description: rule is a sentence on the order or number of events,
                        written as status.rules has them.
                      minLength: 1
                      type: string
                  type: object
                maxItems: 256
                type: array
                x-kubernetes-list-type: atomic
              algorithm:
                default: Auto
                description: |-
                  algorithm mines the invariants: KMedoids or DBSCAN (clusters), Apriori or
                  GSP (frequent combinations), PART or DTNB (rules, which need label). Auto
                  takes the one with the best validated F1, and without label the first that
                  covers over half the units: KMedoids, DBSCAN, Apriori or GSP. On a log of
                  traces, Temporal mines rules on the order of events and Counts on their
                  number, and Auto uses both unless attributes or matches are given. None
                  keeps to the pinned invariants.
                enum:
                - Auto
                - KMedoids
                - DBSCAN
                - Apriori
                - GSP
                - PART
                - DTNB
                - Temporal
                - Counts
                - None
                type: string
              attributes:
                description: |-
                  attributes are the columns that describe a unit. Default: every column
                  but ids, times, the weight, the label and text with very many values.
                items:
                  description: Attribute is a column that describes a unit.
                  properties:
                    bounds:
                      description: |-
                        bounds cut a column of numbers into bins. Each is the upper end of a bin,
                        inclusive: [10, 1000] gives the bins "<=10", "(10,1000]" and ">1000".
                        Default for a column of many numbers: four bins around the knee of their distribution.
                      items:
                        type: number
                      maxItems: 32
                      minItems: 1
                      type: array
                      x-kubernetes-list-type: atomic
                      x-kubernetes-validations:
                      - message: each bound must be greater than the one before it
                        rule: self.isSorted() && self.all(b, self.indexOf(b) == self.lastIndexOf(b))
                    labels:
                      description: 'labels name the bins, the lowest first: one more
                        than there are bounds.'
                      items:
                        maxLength: 64
                        minLength: 1
                        type: string
                      maxItems: 33
                      type: array
                      x-kubernetes-list-type: set
                    name:
                      description: name of the column. A trace has duration, length,
                        root and error.
                      maxLength: 256
                      minLength: 1
                      type: string
                    type:
                      description: |-
                        type Category takes each value as it is written, even in a column of many
                        different numbers. NumericCategory does too, but 0.50 is 0.5 and NULL is
                        missing. Text, and numbers with few values, are categories unasked.
                      enum:
                      - Category
                      - NumericCategory
                      type: string
                  required:
                  - name
                  type: object
                  x-kubernetes-validations:
                  - message: labels needs bounds, and one label more than there are
                      bounds
                    rule: '!has(self.labels) || (has(self.bounds) && size(self.labels)
                      == size(self.bounds) + 1)'
                  - message: a Category has no bounds; remove type or bounds
                    rule: '!has(self.type) || !has(self.bounds)'
                maxItems: 64
                type: array
                x-kubernetes-list-map-keys:
                - name
                x-kubernetes-list-type: map
              count:
                description: count keeps this many invariants from the top, the pinned
                  ones included.
                format: int32
                maximum: 1000
                minimum: 1
                type: integer
              excluded:
                description: excluded bars every mined invariant that has all the
                  values of one of these matches, and each of these rules. Editing
                  it mines again.
                items:
                  description: 'Pin is an invariant that the user gives: a match of
                    attributes, or a rule over traces.'
                  properties:
                    match:
                      description: |-
                        match gives a value for each attribute that the invariant speaks of: a
                        category, the label of a bin, or "" for a missing value. Values are text,
                        so quote "NULL", "3" and "true".
                      maxProperties: 64
                      minProperties: 1
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    maxShare:
                      description: |-
                        maxShare is the share of monitored traces that may break a pinned rule,
                        however many did in the mined log. Default: 0, so one trace gives Fail.
                      type: number
                      x-kubernetes-validations:
                      - message: must be a share from 0 to 1, such as 0.01
                        rule: self >= 0.0 && self <= 1.0
                    rule:
                      description: rule is a sentence on the order or number of events,
                        written as status.rules has them.
                      minLength: 1
                      type: string
                  type: object
                maxItems: 256
                type: array
                x-kubernetes-list-type: atomic
              job:
                description: job says how the Jobs of this set run.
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
              label:
                description: |-
                  label says which units ran correctly. With it, status also gives
                  specificity, recall, precision and F1.
                properties:
                  correct:
                    description: |-
                      correct lists the outcomes of correct units; any other unit is anomalous.
                      Quote numbers: "0". "" is a missing value. Letter case does not matter.
                    items:
                      maxLength: 256
                      type: string
                    maxItems: 64
                    minItems: 1
                    type: array
                    x-kubernetes-list-type: atomic
                  field:
                    description: field is the column that holds a unit's outcome.
                    maxLength: 256
                    minLength: 1
                    type: string
                required:
                - correct
                - field
                type: object
              monitor:
                description: monitor judges a log against the mined one, and gives
                  the set a verdict.
                properties:
                  consecutive:
                    default: 1
                    description: consecutive is how many looks in a row, each at new
                      data, must find a fault before the verdict is Fail.
                    format: int32
                    minimum: 1
                    type: integer
                  interval:
                    default: 10m
                    description: interval is the time from one look to the next.
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration of at least 1s, such as 10m
                      rule: duration(self) >= duration('1s')
                  staleAfter:
                    description: 'staleAfter is how old the log''s newest data may
                      be before the verdict is Pending. Default: three intervals.'
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration of at least 1s, such as 25h
                      rule: duration(self) >= duration('1s')
                  tolerance:
                    default: 0.01
                    description: tolerance is how far the share of violations, or
                      of one class, may rise above that in the mined log.
                    type: number
                    x-kubernetes-validations:
                    - message: must be a share between 0 and 1, such as 0.01
                      rule: self > 0.0 && self < 1.0
                  traceLogRef:
                    description: traceLogRef names the TraceLog to judge. spec.select
                      applies to it too.
                    properties:
                      name:
                        description: name of the TraceLog.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - name
                    type: object
                required:
                - traceLogRef
                type: object
              parameters:
                description: parameters set up a named algorithm. Those left out are
                  tuned on the data.
                properties:
                  clusters:
                    description: 'clusters is how many clusters, and so invariants,
                      KMedoids makes. Default: tuned.'
                    format: int32
                    maximum: 100
                    minimum: 1
                    type: integer
                  minShare:
                    description: |-
                      minShare is the share of all units that must be a unit's neighbours for
                      DBSCAN to grow a cluster from it. Default: tuned.
                    type: number
                    x-kubernetes-validations:
                    - message: must be a share above 0 and at most 1, such as 0.01
                      rule: self > 0.0 && self <= 1.0
                  radius:
                    description: |-
                      radius is the number of attributes in which two units may differ and be
                      neighbours for DBSCAN. Default: 0.
                    format: int32
                    maximum: 64
                    minimum: 0
                    type: integer
                  support:
                    description: |-
                      support is the least share of units that an invariant of Apriori or GSP
                      must match. Less gives more and longer invariants. Default: tuned.
                    type: number
                    x-kubernetes-validations:
                    - message: must be a share above 0 and at most 1, such as 0.06
                      rule: self > 0.0 && self <= 1.0
                type: object
              pinned:
                description: pinned invariants are always selected, ahead of the mined
                  ones and in this order.
                items:
                  description: 'Pin is an invariant that the user gives: a match of
                    attributes, or a rule over traces.'
                  properties:
                    match:
                      description: |-
                        match gives a value for each attribute that the invariant speaks of: a
                        category, the label of a bin, or "" for a missing value. Values are text,
                        so quote "NULL", "3" and "true".
                      maxProperties: 64
                      minProperties: 1
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                    maxShare:
                      description: |-
                        maxShare is the share of monitored traces that may break a pinned rule,
                        however many did in the mined log. Default: 0, so one trace gives Fail.
                      type: number
                      x-kubernetes-validations:
                      - message: must be a share from 0 to 1, such as 0.01
                        rule: self >= 0.0 && self <= 1.0
                    rule:
                      description: rule is a sentence on the order or number of events,
                        written as status.rules has them.
                      minLength: 1
                      type: string
                  type: object
                maxItems: 1000
                type: array
                x-kubernetes-list-type: atomic
              select:
                description: select keeps only the units that meet all terms.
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
              selection:
                description: |-
                  selection says how many invariants to keep, where count does not. Knee
                  keeps them up to where coverage stops rising steeply. BestF1 keeps the
                  fewest, and at most 50, whose validated F1 is within 0.001 of the best.
                  Default: BestF1 with label, else Knee.
                enum:
                - Knee
                - BestF1
                type: string
              traceLogRef:
                description: traceLogRef names the TraceLog to mine. Each of its rows
                  or traces is a unit.
                properties:
                  name:
                    description: name of the TraceLog.
                    maxLength: 253
                    minLength: 1
                    type: string
                required:
                - name
                type: object
              update:
                default: Frozen
                description: |-
                  update says what new data in the mined log does to the set. Frozen keeps the
                  set until a mining field or the annotation tracegate.dev/remine changes.
                  Replace mines anew. Merge ranks the old and new invariants together.
                enum:
                - Frozen
                - Replace
                - Merge
                type: string
            required:
            - traceLogRef
            type: object
            x-kubernetes-validations:
            - message: algorithm None mines nothing, so it needs pinned invariants
              rule: self.algorithm != 'None' || (has(self.pinned) && size(self.pinned)
                > 0)
            - message: parameters.clusters needs algorithm KMedoids
              rule: '!has(self.parameters) || !has(self.parameters.clusters) || self.algorithm
                == ''KMedoids'''
            - message: parameters.radius and parameters.minShare need algorithm DBSCAN
              rule: '!has(self.parameters) || !(has(self.parameters.radius) || has(self.parameters.minShare))
                || self.algorithm == ''DBSCAN'''
            - message: parameters.support needs algorithm Apriori or GSP
              rule: '!has(self.parameters) || !has(self.parameters.support) || self.algorithm
                in [''Apriori'', ''GSP'']'
            - message: PART and DTNB learn from outcomes, so they need label
              rule: has(self.label) || !(self.algorithm in ['PART', 'DTNB'])
            - message: selection BestF1 needs label
              rule: has(self.label) || !has(self.selection) || self.selection != 'BestF1'
            - message: Temporal and Counts mine rules on events, so they take neither
                attributes nor selection
              rule: '!(self.algorithm in [''Temporal'', ''Counts'']) || !(has(self.attributes)
                || has(self.selection))'
            - message: give selection or count, not both
              rule: '!has(self.count) || !has(self.selection)'
            - message: count includes the pinned invariants, so it must be at least
                their number
              rule: '!has(self.count) || !has(self.pinned) || self.count >= size(self.pinned)'
            - message: a set that keeps learning from the log it monitors could never
                fail; use update Frozen, or monitor another TraceLog
              rule: '!has(self.monitor) || self.update == ''Frozen'' || self.monitor.traceLogRef.name
                != self.traceLogRef.name'
          status:
            default:
              observedGeneration: -1
            description: status is the invariants and the units that break them.
            properties:
              abstraction:
                description: abstraction says how the attributes were read, and which
                  columns were left out.
                properties:
                  attributes:
                    description: attributes are those that the run used, as many as
                      fit in status.
                    items:
                      description: FittedAttribute is an attribute as a run used it.
                      properties:
                        bounds:
                          description: bounds are the upper ends of its bins, inclusive.
                          items:
                            type: number
                          type: array
                          x-kubernetes-list-type: atomic
                        gain:
                          description: 'gain is the information gain: how many bits
                            the attribute tells of whether a unit is correct. It needs
                            spec.label.'
                          type: number
                        name:
                          description: name of the column.
                          type: string
                        sensitivity:
                          description: sensitivity is the most that a bin's share
                            changes when one bound moves by up to 50%.
                          type: number
                        shares:
                          description: shares of the bins, among the units that have
                            a number.
                          items:
                            type: number
                          type: array
                          x-kubernetes-list-type: atomic
                        unit:
                          description: unit of the bounds, for durations whose column's
                            name has none.
                          type: string
                        values:
                          description: values is how many categories or bins the units
                            show, the missing value included.
                          format: int32
                          type: integer
                      required:
                      - name
                      - values
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  leftOut:
                    description: |-
                      leftOut are the columns that are no attributes, as many as fit in status.
                      Listing one in spec.attributes keeps it.
                    items:
                      description: LeftOutColumn is a column that is no attribute.
                      properties:
                        cause:
                          description: cause is ID, Time, Empty, TooManyValues or
                            RestatesLabel.
                          type: string
                        name:
                          description: name of the column.
                          type: string
                      required:
                      - cause
                      - name
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              algorithm:
                description: algorithm that mined the invariants.
                enum:
                - Auto
                - KMedoids
                - DBSCAN
                - Apriori
                - GSP
                - PART
                - DTNB
                - Temporal
                - Counts
                - None
                type: string
              attributes:
                description: attributes are the columns that describe a unit.
                items:
                  type: string
                type: array
                x-kubernetes-list-type: atomic
              bounded:
                description: |-
                  bounded says which bound the algorithm's search met, if any. The invariants
                  hold as stated, but a full search might have found others.
                type: string
              chance:
                description: chance that the next normal trace breaks any of the rules.
                properties:
                  estimate:
                    description: estimate of the chance.
                    type: number
                  upperBound:
                    description: upperBound is what the chance is at most, with 95%
                      confidence.
                    type: number
                required:
                - estimate
                - upperBound
                type: object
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
              invariantCount:
                description: invariantCount is the number of invariants, pinned or
                  mined, listed or not.
                format: int64
                type: integer
              invariants:
                description: |-
                  invariants are the pinned ones and then the mined ones, the likeliest
                  first, as many as fit in status.
                  Each has match (a value for each attribute, or "" for a missing one), support (the share of
                  units that match it), coverage (that match it or one above it), selected and pinned.
                x-kubernetes-preserve-unknown-fields: true
              message:
                description: message says in one sentence what was found and what
                  to do.
                type: string
              metrics:
                description: metrics of the selected invariants on the mined data.
                properties:
                  coverage:
                    description: coverage is the share of all units that match an
                      invariant.
                    type: number
                  f1:
                    description: f1 is the harmonic mean of recall and precision.
                    type: number
                  precision:
                    description: precision is the share of violations that are anomalous.
                    type: number
                  recall:
                    description: recall is the share of anomalous units that are violations.
                    type: number
                  specificity:
                    description: specificity is the share of correct units that match
                      an invariant.
                    type: number
                required:
                - coverage
                type: object
              monitor:
                description: monitor is what the latest look found. With it, violations
                  and validation describe the monitored log.
                properties:
                  failedLooks:
                    description: failedLooks counts the looks in a row, each at new
                      data, that found a fault.
                    format: int32
                    type: integer
                  minedViolationShare:
                    description: minedViolationShare is the share of violations in
                      the mined log.
                    type: number
                  newClassCount:
                    description: newClassCount is the number of classes that the mined
                      log lacks, listed or not.
                    format: int64
                    type: integer
                  newClasses:
                    description: |-
                      newClasses are the largest of them. A class of failed units has their label among its values.
                      They are written as violations.classes are.
                    x-kubernetes-preserve-unknown-fields: true
                  newDataTime:
                    description: 'newDataTime is when the log last had new data: by
                      its rows'' times, its files'' times, and the looks.'
                    format: date-time
                    type: string
                  risenClasses:
                    description: |-
                      risenClasses are the classes of the mined log that have risen most.
                      They are written as violations.classes are, with their share and minedShare.
                    x-kubernetes-preserve-unknown-fields: true
                  units:
                    description: 'units that were judged: all but the accepted ones.'
                    format: int64
                    type: integer
                required:
                - minedViolationShare
                - newClassCount
                - units
                type: object
              novelty:
                description: novelty says whether the mined log was large enough.
                properties:
                  estimate:
                    description: estimate is their share of all units.
                    type: number
                  units:
                    description: units whose combination no other unit shows.
                    format: int64
                    type: integer
                  upperBound:
                    description: upperBound is what the chance is at most, with 95%
                      confidence.
                    type: number
                required:
                - estimate
                - units
                - upperBound
                type: object
              observedGeneration:
                description: observedGeneration is the generation of the spec that
                  this status describes.
                format: int64
                type: integer
              parameters:
                description: parameters that the algorithm ran with.
                properties:
                  clusters:
                    description: 'clusters is how many clusters, and so invariants,
                      KMedoids makes. Default: tuned.'
                    format: int32
                    maximum: 100
                    minimum: 1
                    type: integer
                  minShare:
                    description: |-
                      minShare is the share of all units that must be a unit's neighbours for
                      DBSCAN to grow a cluster from it. Default: tuned.
                    type: number
                    x-kubernetes-validations:
                    - message: must be a share above 0 and at most 1, such as 0.01
                      rule: self > 0.0 && self <= 1.0
                  radius:
                    description: |-
                      radius is the number of attributes in which two units may differ and be
                      neighbours for DBSCAN. Default: 0.
                    format: int32
                    maximum: 64
                    minimum: 0
                    type: integer
                  support:
                    description: |-
                      support is the least share of units that an invariant of Apriori or GSP
                      must match. Less gives more and longer invariants. Default: tuned.
                    type: number
                    x-kubernetes-validations:
                    - message: must be a share above 0 and at most 1, such as 0.06
                      rule: self > 0.0 && self <= 1.0
                type: object
              patterns:
                description: patterns is the number of different combinations of values
                  among the units.
                format: int64
                type: integer
              reason:
                description: reason is the cause of the present state, in one word.
                type: string
              refined:
                description: |-
                  refined says that Auto exchanged some of the algorithm's invariants for
                  others with a better F1, and ranked them by what each adds.
                type: boolean
              revision:
                description: revision says which set is in use, and what its last
                  change was.
                properties:
                  added:
                    description: added lists the first of them.
                    items:
                      additionalProperties:
                        type: string
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  addedCount:
                    description: addedCount is the number of invariants that the revision
                      before lacked.
                    format: int64
                    type: integer
                  minedTime:
                    description: minedTime is when the mined log was last learned
                      from.
                    format: date-time
                    type: string
                  number:
                    description: number rises whenever the selected invariants change.
                    format: int64
                    type: integer
                  removed:
                    description: removed lists the first of them.
                    items:
                      additionalProperties:
                        type: string
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  removedCount:
                    description: removedCount is the number of invariants that only
                      the revision before had.
                    format: int64
                    type: integer
                required:
                - number
                type: object
              rules:
                description: |-
                  rules take the place of invariants in a set of rules: the pinned ones and
                  then the mined ones by rank, as many as fit in status.
                items:
                  description: TraceRule is a rule on the order or number of events,
                    which every trace must keep.
                  properties:
                    broken:
                      description: broken is the number of mined traces that break
                        it.
                      format: int64
                      type: integer
                    chance:
                      description: chance that the next normal trace breaks it.
                      properties:
                        estimate:
                          description: estimate of the chance.
                          type: number
                        upperBound:
                          description: upperBound is what the chance is at most, with
                            95% confidence.
                          type: number
                      required:
                      - estimate
                      - upperBound
                      type: object
                    pinned:
                      description: pinned says that the rule comes from spec.pinned.
                      type: boolean
                    rule:
                      description: rule as a sentence, which pinned, excluded and
                        accepted take as it is.
                      type: string
                    support:
                      description: support is the number of mined traces that put
                        the rule to the test and keep it.
                      format: int64
                      type: integer
                  required:
                  - chance
                  - rule
                  - support
                  type: object
                type: array
                x-kubernetes-list-type: atomic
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
              selectedCount:
                description: selectedCount is how many of them, from the top, units
                  are judged by.
                format: int64
                type: integer
              selection:
                description: selection that chose how many invariants to keep. It
                  is absent with spec.count.
                enum:
                - Knee
                - BestF1
                type: string
              units:
                description: units that were mined.
                format: int64
                type: integer
              validation:
                description: |-
                  validation is what to expect on new units: the metrics of the whole
                  procedure on units that were held out from it. It needs spec.label.
                properties:
                  coverage:
                    description: coverage is the share of all units that match an
                      invariant.
                    type: number
                  f1:
                    description: f1 is the harmonic mean of recall and precision.
                    type: number
                  precision:
                    description: precision is the share of violations that are anomalous.
                    type: number
                  recall:
                    description: recall is the share of anomalous units that are violations.
                    type: number
                  specificity:
                    description: specificity is the share of correct units that match
                      an invariant.
                    type: number
                  units:
                    description: units that were judged.
                    format: int64
                    type: integer
                required:
                - coverage
                - units
                type: object
              verdict:
                description: verdict is Pass, Pending or Fail. It is absent when there
                  is nothing to judge.
                enum:
                - Pass
                - Pending
                - Fail
                type: string
              violations:
                description: violations are the units that match no selected invariant,
                  or that break a rule.
                properties:
                  classCount:
                    description: classCount is the number of classes, listed or not.
                    format: int64
                    type: integer
                  classes:
                    description: |-
                      classes are the largest classes, as many as fit in status.
                      Each has the values of its attributes or the rules that it has broken, its units,
                      how many of them are anomalous, and the ids of some as examples.
                    x-kubernetes-preserve-unknown-fields: true
                  share:
                    description: share of all units.
                    type: number
                  units:
                    description: units that are violations.
                    format: int64
                    type: integer
                required:
                - classCount
                - share
                - units
                type: object
            type: object
            x-kubernetes-map-type: atomic
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
