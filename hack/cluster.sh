#!/usr/bin/env bash
# A throwaway real cluster. It never touches the clusters in your kubeconfig.
#
#   cluster.sh run IMAGE.tar CMD...  start an empty cluster that holds the image, run CMD
#                                    with KUBECONFIG, kubectl and helm set up, and delete it
#   cluster.sh load IMAGE.tar        add an image to the running cluster
#   cluster.sh kill CONTAINER_ID     end a container with SIGKILL, as a crash would
#   cluster.sh restart-api           do the same to the API server, which then starts again
#   cluster.sh down                  delete a cluster that was kept
#
#   KEEP            if set, leave the cluster running after CMD
#   CLUSTER_DRIVER  kind or native (default: kind where Docker runs)
#   CLUSTER_DIR     state, as an absolute path (default: $TMPDIR/tracegate-cluster)
#   CLUSTER_PORT    API server port on 127.0.0.1 (default: 16443)
#
# CMD finds the folder $CLUSTER_DIR/volumes at the same path as the node does.
set -euo pipefail

HACK=$(cd "$(dirname "$0")" && pwd)
export CLUSTER_DIR=${CLUSTER_DIR:-${TMPDIR:-/tmp}/tracegate-cluster} CLUSTER_PORT=${CLUSTER_PORT:-16443}

docker_runs() {
	local host
	host=$(docker context inspect --format '{{.Endpoints.docker.Host}}' 2>/dev/null) || return
	[[ $host != unix://* || -S ${host#unix://} ]] && docker info &>/dev/null
}

if [[ -z ${CLUSTER_DRIVER:-} ]]; then
	if docker_runs; then CLUSTER_DRIVER=kind; else CLUSTER_DRIVER=native; fi
fi
export CLUSTER_DRIVER
driver() { "$HACK/cluster/$CLUSTER_DRIVER.sh" "$@"; }

finish() {
	if [[ -z ${KEEP:-} ]]; then
		driver down
	else
		# shellcheck disable=SC2016 # the user's shell expands PATH
		printf '\nThe cluster runs until "make cluster-down". To use it:\n  export KUBECONFIG=%q PATH=%q:"$PATH"\n' "$KUBECONFIG" "$tools"
	fi
}

run() {
	local kubectl helm
	if [[ -e $CLUSTER_DIR ]]; then
		echo "cluster.sh: $CLUSTER_DIR is in use; run \"make cluster-down\", or set another CLUSTER_DIR and CLUSTER_PORT" >&2
		exit 1
	fi
	kubectl=$("$HACK/tool.sh" kubectl)
	helm=$("$HACK/tool.sh" helm)
	tools=${kubectl%/*}:${helm%/*}
	export KUBECONFIG=$CLUSTER_DIR/kubeconfig PATH=$tools:$PATH
	echo "Starting a cluster ($CLUSTER_DRIVER) in $CLUSTER_DIR"
	trap 'driver down' EXIT
	driver up
	trap finish EXIT
	driver load "$1" >/dev/null
	"${@:2}"
}

case ${1:-} in
run) run "${@:2}" ;;
load | kill | restart-api | down) driver "$@" ;;
*) sed -n '2,/^set /s/^# \{0,1\}//p' "$0" >&2 && exit 2 ;;
esac
