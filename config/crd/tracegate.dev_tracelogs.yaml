---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: tracelogs.tracegate.dev
spec:
  group: tracegate.dev
  names:
    categories:
    - tracegate
    kind: TraceLog
    listKind: TraceLogList
    plural: tracelogs
    shortNames:
    - tlog
    singular: tracelog
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.reason
      name: Reason
      type: string
    - jsonPath: .status.format
      name: Format
      type: string
    - jsonPath: .status.rows
      name: Rows
      type: integer
    - jsonPath: .status.traces
      name: Traces
      type: integer
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.message
      name: Message
      priority: 1
      type: string
    name: v1alpha1
    schema:
      openAPIV3Schema:
        description: |-
          TraceLog says where traces or workload records are, and how to read them.
          ConfidenceChecks and InvariantSets refer to it by name.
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
            description: spec says where the data is and how to read it.
            properties:
              columns:
                description: columns names, in order, the columns of CSV or Slurm
                  files that have no header.
                items:
                  maxLength: 256
                  minLength: 1
                  type: string
                maxItems: 512
                type: array
                x-kubernetes-list-type: set
              fields:
                description: |-
                  fields says which columns hold what. Usual names are recognised unasked,
                  and status.fields says which were used.
                properties:
                  dateOrder:
                    description: dateOrder says how to read 01/02/2025. It is needed
                      only if no date in the log shows it.
                    enum:
                    - DayFirst
                    - MonthFirst
                    type: string
                  duration:
                    description: |-
                      duration is the column that says how long an event takes, where there is no end.
                      Its unit is in its name (duration_ms) or in its values (15ms).
                    maxLength: 256
                    type: string
                  durationUnit:
                    description: 'durationUnit is the unit of durations that are plain
                      numbers. Default: the one in the column''s name.'
                    enum:
                    - s
                    - ms
                    - us
                    - ns
                    type: string
                  end:
                    description: end is the column that says when an event ends.
                    maxLength: 256
                    type: string
                  event:
                    description: event lists the columns that together name an event.
                    items:
                      maxLength: 256
                      minLength: 1
                      type: string
                    maxItems: 8
                    type: array
                    x-kubernetes-list-type: atomic
                  parent:
                    description: parent is the column of parent span ids.
                    maxLength: 256
                    type: string
                  span:
                    description: span is the column of span ids. With parent, it makes
                      each trace a tree.
                    maxLength: 256
                    type: string
                  status:
                    description: status is the column that marks an event as an error.
                    maxLength: 256
                    type: string
                  time:
                    description: time is the column that says when an event starts.
                      Without one, rows keep file order.
                    maxLength: 256
                    type: string
                  timeUnit:
                    description: |-
                      timeUnit is the unit of times that are plain numbers. Default: the one in
                      the column's name, or else the one that the numbers' size suggests.
                    enum:
                    - s
                    - ms
                    - us
                    - ns
                    type: string
                  timeZone:
                    description: 'timeZone is that of times which name none, such
                      as America/New_York. Default: UTC.'
                    maxLength: 64
                    type: string
                  trace:
                    description: |-
                      trace is the column whose value is the same for all events of one trace.
                      A file without one is a table of workload units. "@file" makes each file one trace.
                    maxLength: 256
                    type: string
                  weight:
                    description: weight is the column that says how many units a row
                      of a table stands for.
                    maxLength: 256
                    type: string
                type: object
              format:
                default: Auto
                description: |-
                  format of the files. Auto recognises each file by its content, and
                  gzip and zstd are recognised under every format.
                enum:
                - Auto
                - CSV
                - JSONLines
                - OTLP
                - Jaeger
                - Zipkin
                - Sequences
                - XES
                - Parquet
                - Slurm
                - Text
                type: string
              ignore:
                description: |-
                  ignore lists patterns of events to leave out; * stands for any text. A
                  span is left out with all below it. Default for spans: health and metrics
                  probes. An empty list keeps everything.
                items:
                  maxLength: 1024
                  minLength: 1
                  type: string
                maxItems: 256
                type: array
                x-kubernetes-list-type: atomic
              interval:
                description: |-
                  interval profiles the data again this often; what refers to this log runs
                  again when the data has changed. Default: only when the spec changes.
                type: string
                x-kubernetes-validations:
                - message: must be a duration of at least 1s, such as 5m
                  rule: duration(self) >= duration('1s')
              job:
                description: job says how the Jobs that profile this log run.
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
              pattern:
                description: |-
                  pattern is a regular expression (RE2) for the lines of a text log. Its named
                  groups, such as (?P<trace>\w+), are the columns. logfmt needs none.
                maxLength: 4096
                type: string
              settle:
                description: |-
                  settle marks the data as live: a trace counts once it has been quiet this
                  long. Default with a window: 30s, or half the window if that is less.
                type: string
                x-kubernetes-validations:
                - message: must be a duration, such as 30s
                  rule: duration(self) >= duration('0s')
              source:
                description: source says where the bytes come from. Set exactly one
                  of its fields.
                properties:
                  configMap:
                    description: configMap reads a ConfigMap in the same namespace.
                    properties:
                      key:
                        description: 'key to read, in data or binaryData. Default:
                          every key.'
                        maxLength: 253
                        pattern: ^[-._a-zA-Z0-9]+$
                        type: string
                      name:
                        description: name of the ConfigMap.
                        maxLength: 253
                        minLength: 1
                        type: string
                    required:
                    - name
                    type: object
                  http:
                    description: http downloads files.
                    properties:
                      ca:
                        description: ca holds the certificates to trust, in place
                          of the usual ones.
                        properties:
                          configMapName:
                            description: configMapName is the name of a ConfigMap
                              that holds them.
                            maxLength: 253
                            minLength: 1
                            type: string
                          key:
                            description: 'key that holds them. Default: ca.crt.'
                            maxLength: 253
                            pattern: ^[-._a-zA-Z0-9]+$
                            type: string
                          secretName:
                            description: secretName is the name of a Secret that holds
                              them.
                            maxLength: 253
                            minLength: 1
                            type: string
                        type: object
                        x-kubernetes-validations:
                        - message: exactly one of the fields in [configMapName secretName]
                            must be set
                          rule: (has(self.configMapName)?1:0)+(has(self.secretName)?1:0)
                            == 1
                      secretRef:
                        description: |-
                          secretRef names the Secret with the credentials, in the same namespace. Its keys are
                          token, or username and password; for s3, AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.
                        properties:
                          name:
                            description: name of the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - name
                        type: object
                      timeout:
                        description: 'timeout is how long the server may stay silent
                          during a request. Default: 1m.'
                        type: string
                        x-kubernetes-validations:
                        - message: must be a duration of at least 100ms, such as 1m
                          rule: duration(self) >= duration('100ms')
                      tokenHeader:
                        description: |-
                          tokenHeader is the header that carries the Secret's token, just as it is.
                          Default: Authorization, with Bearer before the token.
                        maxLength: 128
                        pattern: ^[-_a-zA-Z0-9]+$
                        type: string
                      urls:
                        description: urls of the files, with http:// or https://.
                          The credentials go to each of them.
                        items:
                          maxLength: 4096
                          minLength: 1
                          type: string
                        maxItems: 64
                        minItems: 1
                        type: array
                        x-kubernetes-list-type: atomic
                    required:
                    - urls
                    type: object
                    x-kubernetes-validations:
                    - message: tokenHeader needs secretRef
                      rule: '!has(self.tokenHeader) || has(self.secretRef)'
                  jaeger:
                    description: jaeger searches Jaeger. Its window is 1h by default.
                    properties:
                      ca:
                        description: ca holds the certificates to trust, in place
                          of the usual ones.
                        properties:
                          configMapName:
                            description: configMapName is the name of a ConfigMap
                              that holds them.
                            maxLength: 253
                            minLength: 1
                            type: string
                          key:
                            description: 'key that holds them. Default: ca.crt.'
                            maxLength: 253
                            pattern: ^[-._a-zA-Z0-9]+$
                            type: string
                          secretName:
                            description: secretName is the name of a Secret that holds
                              them.
                            maxLength: 253
                            minLength: 1
                            type: string
                        type: object
                        x-kubernetes-validations:
                        - message: exactly one of the fields in [configMapName secretName]
                            must be set
                          rule: (has(self.configMapName)?1:0)+(has(self.secretName)?1:0)
                            == 1
                      limit:
                        description: 'limit is the most traces to ask for at once.
                          A full reply is split and fetched again. Default: 500.'
                        format: int32
                        maximum: 100000
                        minimum: 2
                        type: integer
                      secretRef:
                        description: |-
                          secretRef names the Secret with the credentials, in the same namespace. Its keys are
                          token, or username and password; for s3, AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.
                        properties:
                          name:
                            description: name of the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - name
                        type: object
                      service:
                        description: 'service keeps only the traces that pass through
                          this service. Default: all but Jaeger''s own.'
                        maxLength: 256
                        type: string
                      tenant:
                        description: tenant is sent in the server's tenant header.
                        maxLength: 256
                        pattern: ^[!-~]+$
                        type: string
                      timeout:
                        description: 'timeout is how long the server may stay silent
                          during a request. Default: 1m.'
                        type: string
                        x-kubernetes-validations:
                        - message: must be a duration of at least 100ms, such as 1m
                          rule: duration(self) >= duration('100ms')
                      tokenHeader:
                        description: |-
                          tokenHeader is the header that carries the Secret's token, just as it is.
                          Default: Authorization, with Bearer before the token.
                        maxLength: 128
                        pattern: ^[-_a-zA-Z0-9]+$
                        type: string
                      url:
                        description: url is the server's address, with http:// or
                          https://, and without the path of its API.
                        maxLength: 2048
                        minLength: 1
                        type: string
                    required:
                    - url
                    type: object
                    x-kubernetes-validations:
                    - message: tokenHeader needs secretRef
                      rule: '!has(self.tokenHeader) || has(self.secretRef)'
                  kubernetes:
                    description: kubernetes reads the finished Jobs or Pods of the
                      same namespace, as a table.
                    properties:
                      kind:
                        default: Job
                        description: kind of the objects.
                        enum:
                        - Job
                        - Pod
                        type: string
                      selector:
                        description: 'selector chooses them by their labels. Default:
                          all in the namespace.'
                        properties:
                          matchExpressions:
                            description: matchExpressions is a list of label selector
                              requirements. The requirements are ANDed.
                            items:
                              description: |-
                                A label selector requirement is a selector that contains values, a key, and an operator that
                                relates the key and values.
                              properties:
                                key:
                                  description: key is the label key that the selector
                                    applies to.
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
                    type: object
                  loki:
                    description: loki reads lines from Grafana Loki. Its window is
                      1h by default.
                    properties:
                      ca:
                        description: ca holds the certificates to trust, in place
                          of the usual ones.
                        properties:
                          configMapName:
                            description: configMapName is the name of a ConfigMap
                              that holds them.
                            maxLength: 253
                            minLength: 1
                            type: string
                          key:
                            description: 'key that holds them. Default: ca.crt.'
                            maxLength: 253
                            pattern: ^[-._a-zA-Z0-9]+$
                            type: string
                          secretName:
                            description: secretName is the name of a Secret that holds
                              them.
                            maxLength: 253
                            minLength: 1
                            type: string
                        type: object
                        x-kubernetes-validations:
                        - message: exactly one of the fields in [configMapName secretName]
                            must be set
                          rule: (has(self.configMapName)?1:0)+(has(self.secretName)?1:0)
                            == 1
                      limit:
                        description: 'limit is the most lines to ask for at once.
                          Default: 5000, the most that Loki allows by default.'
                        format: int32
                        maximum: 100000
                        minimum: 2
                        type: integer
                      query:
                        description: query is LogQL that gives lines, such as {namespace="shop",
                          app="cart"}.
                        maxLength: 4096
                        minLength: 1
                        type: string
                      secretRef:
                        description: |-
                          secretRef names the Secret with the credentials, in the same namespace. Its keys are
                          token, or username and password; for s3, AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.
                        properties:
                          name:
                            description: name of the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - name
                        type: object
                      tenant:
                        description: tenant is sent in the server's tenant header.
                        maxLength: 256
                        pattern: ^[!-~]+$
                        type: string
                      timeout:
                        description: 'timeout is how long the server may stay silent
                          during a request. Default: 1m.'
                        type: string
                        x-kubernetes-validations:
                        - message: must be a duration of at least 100ms, such as 1m
                          rule: duration(self) >= duration('100ms')
                      tokenHeader:
                        description: |-
                          tokenHeader is the header that carries the Secret's token, just as it is.
                          Default: Authorization, with Bearer before the token.
                        maxLength: 128
                        pattern: ^[-_a-zA-Z0-9]+$
                        type: string
                      url:
                        description: url is the server's address, with http:// or
                          https://, and without the path of its API.
                        maxLength: 2048
                        minLength: 1
                        type: string
                    required:
                    - query
                    - url
                    type: object
                    x-kubernetes-validations:
                    - message: tokenHeader needs secretRef
                      rule: '!has(self.tokenHeader) || has(self.secretRef)'
                  podLogs:
                    description: podLogs reads the logs of Pods in the same namespace.
                    properties:
                      container:
                        description: |-
                          container to read. Default: a Pod's only one, or the one that its
                          annotation kubectl.kubernetes.io/default-container names.
                        maxLength: 63
                        type: string
                      selector:
                        description: selector chooses Pods of the same namespace by
                          their labels. {} chooses all.
                        properties:
                          matchExpressions:
                            description: matchExpressions is a list of label selector
                              requirements. The requirements are ANDed.
                            items:
                              description: |-
                                A label selector requirement is a selector that contains values, a key, and an operator that
                                relates the key and values.
                              properties:
                                key:
                                  description: key is the label key that the selector
                                    applies to.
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
                    required:
                    - selector
                    type: object
                  s3:
                    description: s3 reads objects from a store that speaks S3.
                    properties:
                      bucket:
                        description: bucket is the bucket's name.
                        maxLength: 63
                        pattern: ^[a-zA-Z0-9][-._a-zA-Z0-9]+[a-zA-Z0-9]$
                        type: string
                      ca:
                        description: ca holds the certificates to trust, in place
                          of the usual ones.
                        properties:
                          configMapName:
                            description: configMapName is the name of a ConfigMap
                              that holds them.
                            maxLength: 253
                            minLength: 1
                            type: string
                          key:
                            description: 'key that holds them. Default: ca.crt.'
                            maxLength: 253
                            pattern: ^[-._a-zA-Z0-9]+$
                            type: string
                          secretName:
                            description: secretName is the name of a Secret that holds
                              them.
                            maxLength: 253
                            minLength: 1
                            type: string
                        type: object
                        x-kubernetes-validations:
                        - message: exactly one of the fields in [configMapName secretName]
                            must be set
                          rule: (has(self.configMapName)?1:0)+(has(self.secretName)?1:0)
                            == 1
                      endpoint:
                        description: 'endpoint is the store''s address, with http://
                          or https:// and no path. Default: Amazon S3.'
                        maxLength: 2048
                        type: string
                      match:
                        description: 'match is a glob pattern (*, ?, {a,b}) for the
                          last part of a key, such as traces_*. Default: every object.'
                        maxLength: 256
                        pattern: ^[^/]+$
                        type: string
                      partition:
                        description: |-
                          partition says how the folders below prefix are named after the time of upload, with %Y, %m, %d, %H, %M and %S,
                          as in year=%Y/month=%m/day=%d/hour=%H. A window then lists only the folders that hold it in some time zone.
                        maxLength: 256
                        pattern: ^[^%]*(%[YmdHMS][^%]*)+$
                        type: string
                      prefix:
                        description: 'prefix is the folder to read, with all below
                          it. Default: the whole bucket.'
                        maxLength: 1024
                        type: string
                      region:
                        description: 'region of the bucket. Default: the store is
                          asked.'
                        maxLength: 64
                        pattern: ^[-_a-zA-Z0-9]+$
                        type: string
                      secretRef:
                        description: |-
                          secretRef names the Secret with the credentials, in the same namespace. Its keys are
                          token, or username and password; for s3, AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.
                        properties:
                          name:
                            description: name of the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - name
                        type: object
                      timeout:
                        description: 'timeout is how long the server may stay silent
                          during a request. Default: 1m.'
                        type: string
                        x-kubernetes-validations:
                        - message: must be a duration of at least 100ms, such as 1m
                          rule: duration(self) >= duration('100ms')
                      workloadIdentity:
                        description: |-
                          workloadIdentity uses the role of the ServiceAccount in job.serviceAccountName, by
                          web identity (IRSA) or EKS Pod Identity. The node's own role is never used.
                        type: boolean
                    required:
                    - bucket
                    type: object
                    x-kubernetes-validations:
                    - message: set secretRef or workloadIdentity, not both
                      rule: '!has(self.secretRef) || !has(self.workloadIdentity) ||
                        !self.workloadIdentity'
                  tempo:
                    description: tempo searches Grafana Tempo. Its window is 1h by
                      default.
                    properties:
                      ca:
                        description: ca holds the certificates to trust, in place
                          of the usual ones.
                        properties:
                          configMapName:
                            description: configMapName is the name of a ConfigMap
                              that holds them.
                            maxLength: 253
                            minLength: 1
                            type: string
                          key:
                            description: 'key that holds them. Default: ca.crt.'
                            maxLength: 253
                            pattern: ^[-._a-zA-Z0-9]+$
                            type: string
                          secretName:
                            description: secretName is the name of a Secret that holds
                              them.
                            maxLength: 253
                            minLength: 1
                            type: string
                        type: object
                        x-kubernetes-validations:
                        - message: exactly one of the fields in [configMapName secretName]
                            must be set
                          rule: (has(self.configMapName)?1:0)+(has(self.secretName)?1:0)
                            == 1
                      limit:
                        description: 'limit is the most traces to search for at once.
                          A full reply is split and fetched again. Default: 10000.'
                        format: int32
                        maximum: 100000
                        minimum: 2
                        type: integer
                      query:
                        description: 'query is TraceQL that finds the traces. Default:
                          one made from service and the check''s select.'
                        maxLength: 4096
                        type: string
                      secretRef:
                        description: |-
                          secretRef names the Secret with the credentials, in the same namespace. Its keys are
                          token, or username and password; for s3, AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.
                        properties:
                          name:
                            description: name of the Secret.
                            maxLength: 253
                            minLength: 1
                            type: string
                        required:
                        - name
                        type: object
                      service:
                        description: service keeps only the traces that pass through
                          this service.
                        maxLength: 256
                        type: string
                      tenant:
                        description: tenant is sent in the server's tenant header.
                        maxLength: 256
                        pattern: ^[!-~]+$
                        type: string
                      timeout:
                        description: 'timeout is how long the server may stay silent
                          during a request. Default: 1m.'
                        type: string
                        x-kubernetes-validations:
                        - message: must be a duration of at least 100ms, such as 1m
                          rule: duration(self) >= duration('100ms')
                      tokenHeader:
                        description: |-
                          tokenHeader is the header that carries the Secret's token, just as it is.
                          Default: Authorization, with Bearer before the token.
                        maxLength: 128
                        pattern: ^[-_a-zA-Z0-9]+$
                        type: string
                      url:
                        description: url is the server's address, with http:// or
                          https://, and without the path of its API.
                        maxLength: 2048
                        minLength: 1
                        type: string
                    required:
                    - url
                    type: object
                    x-kubernetes-validations:
                    - message: tokenHeader needs secretRef
                      rule: '!has(self.tokenHeader) || has(self.secretRef)'
                  volume:
                    description: volume reads files on a PersistentVolumeClaim in
                      the same namespace.
                    properties:
                      claimName:
                        description: claimName is the name of the PersistentVolumeClaim.
                        maxLength: 253
                        minLength: 1
                        type: string
                      paths:
                        description: |-
                          paths are files, folders or glob patterns (*, ?, **, {a,b}), relative to
                          the top of the volume. Each must match at least one file.
                        items:
                          maxLength: 1024
                          minLength: 1
                          type: string
                        maxItems: 64
                        minItems: 1
                        type: array
                        x-kubernetes-list-type: atomic
                        x-kubernetes-validations:
                        - message: paths are relative to the top of the volume, with
                            no leading / and no ..
                          rule: self.all(p, !p.startsWith('/') && !p.matches('(^|/)[.][.](/|$)'))
                    required:
                    - claimName
                    - paths
                    type: object
                type: object
                x-kubernetes-validations:
                - message: exactly one of the fields in [configMap volume s3 http
                    podLogs kubernetes jaeger tempo loki] must be set
                  rule: (has(self.configMap)?1:0)+(has(self.volume)?1:0)+(has(self.s3)?1:0)+(has(self.http)?1:0)+(has(self.podLogs)?1:0)+(has(self.kubernetes)?1:0)+(has(self.jaeger)?1:0)+(has(self.tempo)?1:0)+(has(self.loki)?1:0)
                    == 1
              window:
                description: window marks the data as live, and reads at most this
                  far back from now.
                type: string
                x-kubernetes-validations:
                - message: must be a duration of at least 1s, such as 1h
                  rule: duration(self) >= duration('1s')
            required:
            - source
            type: object
            x-kubernetes-validations:
            - message: settle must be shorter than window
              rule: '!has(self.window) || !has(self.settle) || duration(self.settle)
                < duration(self.window)'
            - message: columns applies only to CSV and Slurm
              rule: '!has(self.columns) || self.format in [''Auto'', ''CSV'', ''Slurm'']'
            - message: pattern needs the format Text or Auto
              rule: '!has(self.pattern) || !has(self.format) || self.format in [''Auto'',
                ''Text'']'
          status:
            default:
              observedGeneration: -1
            description: status describes the data as the latest run found it.
            properties:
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
              digest:
                description: digest changes when the data does.
                type: string
              distinctEvents:
                description: distinctEvents is the number of different event names.
                format: int64
                type: integer
              events:
                description: events in those traces.
                format: int64
                type: integer
              fields:
                description: fields are the columns that were used.
                properties:
                  dateOrder:
                    description: dateOrder says how to read 01/02/2025. It is needed
                      only if no date in the log shows it.
                    enum:
                    - DayFirst
                    - MonthFirst
                    type: string
                  duration:
                    description: |-
                      duration is the column that says how long an event takes, where there is no end.
                      Its unit is in its name (duration_ms) or in its values (15ms).
                    maxLength: 256
                    type: string
                  durationUnit:
                    description: 'durationUnit is the unit of durations that are plain
                      numbers. Default: the one in the column''s name.'
                    enum:
                    - s
                    - ms
                    - us
                    - ns
                    type: string
                  end:
                    description: end is the column that says when an event ends.
                    maxLength: 256
                    type: string
                  event:
                    description: event lists the columns that together name an event.
                    items:
                      maxLength: 256
                      minLength: 1
                      type: string
                    maxItems: 8
                    type: array
                    x-kubernetes-list-type: atomic
                  parent:
                    description: parent is the column of parent span ids.
                    maxLength: 256
                    type: string
                  span:
                    description: span is the column of span ids. With parent, it makes
                      each trace a tree.
                    maxLength: 256
                    type: string
                  status:
                    description: status is the column that marks an event as an error.
                    maxLength: 256
                    type: string
                  time:
                    description: time is the column that says when an event starts.
                      Without one, rows keep file order.
                    maxLength: 256
                    type: string
                  timeUnit:
                    description: |-
                      timeUnit is the unit of times that are plain numbers. Default: the one in
                      the column's name, or else the one that the numbers' size suggests.
                    enum:
                    - s
                    - ms
                    - us
                    - ns
                    type: string
                  timeZone:
                    description: 'timeZone is that of times which name none, such
                      as America/New_York. Default: UTC.'
                    maxLength: 64
                    type: string
                  trace:
                    description: |-
                      trace is the column whose value is the same for all events of one trace.
                      A file without one is a table of workload units. "@file" makes each file one trace.
                    maxLength: 256
                    type: string
                  weight:
                    description: weight is the column that says how many units a row
                      of a table stands for.
                    maxLength: 256
                    type: string
                type: object
              files:
                description: files that were read.
                format: int64
                type: integer
              format:
                description: format that the files have.
                type: string
              from:
                description: from is the time of the first event.
                format: date-time
                type: string
              message:
                description: message says in one sentence what was found and what
                  to do.
                type: string
              observedGeneration:
                description: observedGeneration is the generation of the spec that
                  this status describes.
                format: int64
                type: integer
              reason:
                description: reason is the cause of the present state, in one word.
                type: string
              rows:
                description: rows that were read.
                format: int64
                type: integer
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
              shape:
                description: shape is Flat (sequences of events), Spans (trees) or
                  Table (workload units).
                type: string
              skipped:
                additionalProperties:
                  format: int64
                  type: integer
                description: skipped counts what was left out, by cause.
                type: object
              to:
                description: to is the time of the last event.
                format: date-time
                type: string
              traces:
                description: traces that count.
                format: int64
                type: integer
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
