#!/usr/bin/env bash
# A single-node cluster in Docker: a driver of hack/cluster.sh.
#
#   kind.sh up | down | load IMAGE.tar | kill CONTAINER_ID | restart-api
set -euo pipefail

DIR=${CLUSTER_DIR:?} PORT=${CLUSTER_PORT:?}
NAME=tracegate-$PORT

kind() { go -C "$(dirname "$0")/../tools" tool kind "$@" --name "$NAME"; }

case $1 in
up)
	mkdir -m 700 "$DIR"
	mkdir "$DIR/volumes"
	touch "$DIR/.cluster"
	kind create cluster --wait 3m --kubeconfig "$DIR/kubeconfig" --config - <<-END
		kind: Cluster
		apiVersion: kind.x-k8s.io/v1alpha4
		networking: {apiServerPort: $PORT}
		nodes: [{role: control-plane, extraMounts: [{hostPath: "$DIR/volumes", containerPath: "$DIR/volumes"}]}]
	END
	;;
down)
	[[ -f $DIR/.cluster ]] || exit 0
	kind delete cluster --kubeconfig "$DIR/kubeconfig"
	rm -rf "$DIR"
	;;
load) kind load image-archive "$2" ;;
kill) docker exec "$NAME-control-plane" ctr -n k8s.io tasks kill --signal SIGKILL "$2" ;;
restart-api) docker exec "$NAME-control-plane" sh -c 'crictl ps --quiet --name kube-apiserver | xargs crictl stop --timeout 0' ;;
esac
