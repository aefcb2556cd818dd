SHELL := bash
.SHELLFLAGS := -euo pipefail -c
export CGO_ENABLED := 0

# Narrow a run: make test PKG=./internal/trace TAGS=shared ARGS='-run Tree -v'
PKG ?= ./...
TAGS ?=
ARGS ?=

VERSION := $(shell awk '$$1 == "version:" {print $$NF}' charts/tracegate/Chart.yaml)
# The image's name. Under the default one it is loaded into a node, never pulled.
LOCAL_IMAGE := localhost/tracegate:$(VERSION)
IMAGE ?= $(LOCAL_IMAGE)
# What a release is built for, and how. Any flag makes Go compile all dependencies anew.
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
RELEASE_FLAGS ?= -trimpath
# The GOARCH of the images for development.
ARCH ?= $(shell go env GOARCH)

CONTROLLER_GEN := go tool -modfile=hack/tools/go.mod controller-gen
IMAGE_BUILDER := go -C hack/tools run ./image
# $(call compile,PLATFORMS,FLAGS) puts the program in dist/OS/ARCH.
compile = for platform in $(1); do GOOS=$${platform%/*} GOARCH=$${platform\#*/} go build $(2) -ldflags '-s -w' -o "dist/$$platform/" .; done
LINUX_PLATFORMS = $(filter linux/%,$(PLATFORMS))
# $(call release_image,FLAGS) makes one image of the programs for Linux.
release_image = $(IMAGE_BUILDER) -tag '$(IMAGE)' -licenses '$(CURDIR)/dist/licenses' $(1) $(LINUX_PLATFORMS:%='$(CURDIR)/dist/%/tracegate')
# $(call local_image,NAME,PROGRAM) saves the image localhost/NAME:dev as dist/NAME.tar.
local_image = $(IMAGE_BUILDER) -tag localhost/$(1):dev -archive '$(CURDIR)/dist/$(1).tar' '$(abspath $(2))'
LINUX = GOOS=linux GOARCH=$(ARCH)
RELEASE := $(CURDIR)/dist/release/tracegate-$(VERSION)
IMAGE_ARCHIVE := dist/image.tar
ON_CLUSTER = IMAGE='$(IMAGE)' hack/cluster.sh run '$(IMAGE_ARCHIVE)'

.PHONY: help
help: ## List the targets.
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / {printf "  %-13s %s\n", $$1, $$2}' $(MAKEFILE_LIST)

.PHONY: build
build: ## Build bin/tracegate.
	go build -o bin/tracegate .

BINDIR ?= $(HOME)/.local/bin

.PHONY: install-cli
install-cli: build ## Put tracegate, and the links that make it a kubectl plugin, in BINDIR.
	install -d '$(BINDIR)'
	install bin/tracegate '$(BINDIR)/tracegate'
	ln -sf tracegate '$(BINDIR)/kubectl-tracegate'
	ln -sf tracegate '$(BINDIR)/kubectl_complete-tracegate'

.PHONY: demo
demo: build image shop-image ## Gate three releases of a shop on a throwaway cluster. KEEP=1 leaves it running.
	@$(ON_CLUSTER) hack/demo.sh

.PHONY: test
test: ## Run the unit tests, and the controllers against a real API server.
	assets=$$(hack/tool.sh envtest); KUBEBUILDER_ASSETS=$$assets go test -tags '$(TAGS)' $(PKG) $(ARGS)
	$(if $(filter ./...,$(PKG)),go -C hack/tools test ./... $(ARGS) && go -C examples/shop test ./... $(ARGS))

.PHONY: test-alerts
test-alerts: ## Test the alerts and the dashboard with Debian's Prometheus and Alertmanager.
	$(MAKE) test TAGS=alerts PKG=./controllers ARGS='-count 1 -run TestAlert $(ARGS)'

.PHONY: test-browser
test-browser: ## Open the reports in Debian's Chromium.
	go test -tags 'browser $(TAGS)' -count 1 ./internal/cli -run TestBrowser $(ARGS)

.PHONY: test-servers
test-servers: ## Test the remote sources against real servers.
	$(MAKE) test TAGS='servers $(TAGS)' PKG='$(if $(filter ./...,$(PKG)),./internal/source/...,$(PKG))'

FUZZ ?= .
FUZZTIME ?= 10m
FUZZJOBS ?= $(shell getconf _NPROCESSORS_ONLN)

.PHONY: fuzz
fuzz: ## Fuzz each parser against a library or a reference, for FUZZTIME. FUZZ=CSV narrows it.
	@hack/fuzz.sh '$(FUZZTIME)' '$(FUZZJOBS)' '$(FUZZ)' $(PKG)

.PHONY: e2e
e2e: build dist shop-image flagger-image replayer-image ## Test a release, real Jobs and real rollouts on a throwaway cluster.
	$(if $(ARGO_ROLLOUTS),$(call local_image,argo-rollouts,$(ARGO_ROLLOUTS)))
	$(ON_CLUSTER) go test -tags 'e2e $(TAGS) $(if $(ARGO_ROLLOUTS),argo)' -count 1 -parallel 8 -timeout 15m -v ./e2e $(ARGS)
# The release under test is for this machine alone, and reuses what the tests have compiled.
e2e: PLATFORMS = $(sort linux/$(ARCH) $(shell go env GOOS)/$(shell go env GOARCH))
e2e: RELEASE_FLAGS =
e2e: IMAGE_ARCHIVE = $(RELEASE)-image.tar
e2e: export CHART = $(RELEASE).tgz

FAULTS ?= 200

.PHONY: chaos
chaos: build image replayer-image ## Strike the operator with FAULTS faults, dealt by SEED, on a throwaway cluster.
	$(ON_CLUSTER) go test -tags e2e -count 1 -timeout 0 -v ./e2e -run TestOwnOperator/chaos -seed $(SEED) -faults $(FAULTS)

.PHONY: calibrate
calibrate: ## Measure how often verdicts are wrong, on simulated systems.
	@go run ./hack/calibrate $(ARGS)

.PHONY: calibrate-monitor
calibrate-monitor: ## Measure how often a monitor is wrong, on 200 splits of each job table in ../shared.
	go test -tags shared -count 1 -timeout 1h ./internal/analysis -run MonitorOnRealJobs -v -splits 200 $(ARGS)

.PHONY: cluster-down
cluster-down: ## Delete the cluster that KEEP=1 left.
	hack/cluster.sh down

.PHONY: lint
lint: ## Run golangci-lint on all code, under all build tags.
	lint=$$(hack/tool.sh golangci-lint); "$$lint" run $(ARGS) $(PKG)
	$(if $(filter ./...,$(PKG)),lint=$$(hack/tool.sh golangci-lint); for module in hack/tools examples/shop; do (cd $$module; "$$lint" run $(ARGS)); done)

.PHONY: generate
generate: ## Write deep copies, CRDs and RBAC from the Go source, into config/ and the chart.
	$(CONTROLLER_GEN) object crd:allowDangerousTypes=true rbac:roleName=tracegate \
		'paths={./api/...,./controllers/...}' output:crd:dir=config/crd output:rbac:dir=config/rbac
	go run ./hack/schemas config/crd internal/manifest/schemas
	go run ./hack/examples examples
	rm -rf charts/tracegate/generated && mkdir charts/tracegate/generated
	cp config/crd/*.yaml config/rbac/role.yaml charts/tracegate/generated
	helm=$$(hack/tool.sh helm); { \
		echo '# Code generated from charts/tracegate by "make generate". DO NOT EDIT.'; \
		"$$helm" template tracegate charts/tracegate --namespace tracegate-system --set crds.install=false \
			--set image.repository=$(subst :, --set image.tag=,$(LOCAL_IMAGE)); \
	} >config/manager/operator.yaml

.PHONY: verify
verify: ## Fail if generated files or go.mod are out of date.
	hack/verify.sh

.PHONY: image
image: ## Build the image as dist/image.tar, without Docker.
	$(call compile,linux/$(ARCH))
	$(IMAGE_BUILDER) -tag '$(IMAGE)' -archive '$(CURDIR)/dist/image.tar' '$(CURDIR)/dist/linux/$(ARCH)/tracegate'

.PHONY: shop-image
shop-image: ## Build the example shop's image as dist/shop.tar.
	$(LINUX) go -C examples/shop build -ldflags '-s -w' -o '$(CURDIR)/dist/shop' .
	$(call local_image,shop,dist/shop)

.PHONY: flagger-image
flagger-image:
	$(LINUX) go -C hack/flagger build -ldflags '-s -w' -o '$(CURDIR)/dist/flagger' tool
	$(call local_image,flagger,dist/flagger)

.PHONY: replayer-image
replayer-image:
	$(LINUX) go build -ldflags '-s -w' -o dist/replayer ./e2e/replayer
	$(call local_image,replayer,dist/replayer)

.PHONY: image-push
image-push: ## Build the image and push it as IMAGE=REGISTRY/REPOSITORY:TAG.
	$(if $(filter $(LOCAL_IMAGE),$(IMAGE)),$(error Name your registry: make image-push IMAGE=REGISTRY/REPOSITORY:TAG))
	$(call compile,$(LINUX_PLATFORMS),$(RELEASE_FLAGS))
	hack/licenses.sh dist/licenses $(LINUX_PLATFORMS)
	$(call release_image)

.PHONY: dist
dist: ## Build a release in dist/release: programs, image, chart, manifest and checksums.
	rm -rf dist/release && mkdir -p dist/release
	$(call compile,$(PLATFORMS),$(RELEASE_FLAGS))
	hack/licenses.sh dist/licenses $(PLATFORMS)
	$(call release_image,-archive '$(RELEASE)-image.tar')
	hack/package.sh '$(RELEASE)' '$(IMAGE)' $(PLATFORMS)

# make bench TASKS=grams-csv SEED=2 SIZE=100000
PEERS ?= $(or $(TMPDIR),/tmp)/tracegate-peers
BENCH_DATA ?= $(or $(TMPDIR),/tmp)/tracegate-bench
SEED ?= 1
RUNS ?= 5

.PHONY: bench
bench: build ## Time tracegate beside its peers, and compare the answers.
	@hack/bench/setup.sh '$(PEERS)' main
	@'$(PEERS)/main/bin/python' hack/bench/bench.py --tracegate bin/tracegate --peers '$(PEERS)' \
		--data '$(BENCH_DATA)' --seed $(SEED) --runs $(RUNS) $(if $(SIZE),--size $(SIZE)) $(TASKS)

.PHONY: test-limits
test-limits: build ## Run inputs within and past each limit, in a Job's memory. ARGS='-rows past' narrows it.
	@go run ./hack/limits -tracegate bin/tracegate $(ARGS)

.PHONY: bench-scaling
bench-scaling: build ## Time every format, source and command at three sizes. ARGS='-rows compare' narrows it.
	@go run ./hack/scaling -tracegate bin/tracegate -data '$(BENCH_DATA)' -seed $(SEED) $(ARGS)

.PHONY: bench-operator
bench-operator: build ## Measure the operator with 1,000 checks and 1,000 sets on a real API server.
	@assets=$$(hack/tool.sh envtest); KUBEBUILDER_ASSETS=$$assets go run ./hack/operatorbench $(ARGS)

.PHONY: test-peers
test-peers: ## Compare the miners' answers with those of independent implementations.
	hack/bench/setup.sh '$(PEERS)' main fim $(if $(findstring shared,$(TAGS)),weka)
	PEERS=$$(realpath '$(PEERS)') go test -tags 'peers $(TAGS)' $(if $(filter ./...,$(PKG)),./internal/invariant/...,$(PKG)) $(ARGS)

MODELS ?= ../shared/data/models

.PHONY: reliability
reliability: ## Measure both rules on the automata in MODELS, whose behaviour is known.
	@go run ./hack/reliability -models '$(MODELS)' -seed $(SEED) $(ARGS)
