#!/usr/bin/env bash
# A real single-node Kubernetes cluster without Docker: a driver of hack/cluster.sh.
# Needs root, Debian, micromamba and cgroup v1 (or hybrid).
#
#   native.sh up              install the packages and start an empty cluster
#   native.sh down            stop it and delete its state
#   native.sh load IMAGE.tar  import an OCI or docker-save archive
#   native.sh kill ID         end a container with SIGKILL
#   native.sh restart-api     end the API server with SIGKILL, and start it again
#   native.sh exec CMD...     run CMD on the cluster's network, where Services
#                             and DNS work and Pods reach CMD at $NODE_IP
#
# The cluster has its own PID, mount, network, IPC, UTS and cgroup namespaces.
# Its network has no route out; only the API server is relayed to the host.
set -euo pipefail

DIR=$(realpath -m "${CLUSTER_DIR:?}")
TOOLS=$(realpath -m "${CLUSTER_TOOLS:-${TMPDIR:-/tmp}/tracegate-tools}")
PORT=${CLUSTER_PORT:-16443}
SELF=$(realpath "$0")
DEBS=(containerd containernetworking-plugins iptables iproute2 socat catatonit openssl)
PODS=10.244.0.0/24 SERVICES=10.96.0.0/16 PAUSE=localhost/pause:1
export NODE_IP=10.244.0.1 KUBECONFIG=$DIR/kubeconfig PATH=$TOOLS/bin:$PATH:/usr/sbin:/sbin

die() { echo "native.sh: $*" >&2; exit 1; }

# The cluster's init is recorded with its start time, so a reused pid never matches.
started() { awk '$3 != "Z" {print $22}' "/proc/$1/stat" 2>/dev/null; }
running() { [[ -s $DIR/pid ]] && read -r PID SINCE <"$DIR/pid" && [[ $(started "$PID") == "$SINCE" ]]; }
need_running() { running || die "no cluster is running in $DIR"; }

# await WHAT CMD...: retry CMD until it succeeds, a component exits or time is up.
await() {
	local end=$((SECONDS + 120))
	until "${@:2}" &>/dev/null; do
		if [[ -e $DIR/failed ]] || ((SECONDS > end)); then
			tail -n 5 "$DIR"/log/*.log >&2
			die "gave up waiting for $1. $(cat "$DIR/failed" 2>/dev/null)"
		fi
		sleep 0.3
	done
}

install_packages() {
	if [[ $(dpkg-query -Wf '${db:Status-Status}\n' "${DEBS[@]}" 2>/dev/null | grep -cx installed) != "${#DEBS[@]}" ]]; then
		apt-get update -qq
		DEBIAN_FRONTEND=noninteractive apt-get install -qqy --no-remove --no-install-recommends -o DPkg::Lock::Timeout=300 "${DEBS[@]}"
	fi
	"${SELF%/*}/../tool.sh" envtest >/dev/null
}

# One CA, and one certificate that every component both serves and presents.
write_config() {
	local req=(openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 365)
	"${req[@]}" -subj /CN=cluster-ca -keyout ca.key -out ca.crt 2>>log/openssl.log
	"${req[@]}" -subj /O=system:masters/CN=admin -keyout tls.key -out tls.crt -CA ca.crt -CAkey ca.key \
		-addext basicConstraints=CA:FALSE -addext extendedKeyUsage=serverAuth,clientAuth \
		-addext "subjectAltName=IP:127.0.0.1,IP:$NODE_IP,IP:10.96.0.1$(printf ',DNS:%s' kubernetes{,.default{,.svc{,.cluster.local}}})" 2>>log/openssl.log
	openssl ecparam -genkey -name prime256v1 -noout -out sa.key
	cat >kubeconfig <<-END
		apiVersion: v1
		kind: Config
		current-context: e2e
		contexts: [{name: e2e, context: {cluster: e2e, user: admin}}]
		clusters: [{name: e2e, cluster: {server: "https://127.0.0.1:$PORT", certificate-authority-data: $(base64 -w0 ca.crt)}}]
		users: [{name: admin, user: {client-certificate-data: $(base64 -w0 tls.crt), client-key-data: $(base64 -w0 tls.key)}}]
	END
	# OOM scores stay as inherited: lowering them takes CAP_SYS_RESOURCE.
	cat >containerd.toml <<-END
		version = 2
		disabled_plugins = ["io.containerd.internal.v1.opt"]
		[plugins."io.containerd.grpc.v1.cri"]
		sandbox_image = "$PAUSE"
		restrict_oom_score_adj = true
		disable_apparmor = true
		cni = {bin_dir = "/usr/lib/cni", conf_dir = "$DIR/cni"}
	END
	cat >cni/10-pods.conflist <<-END
		{"cniVersion": "1.0.0", "name": "pods", "plugins": [{"type": "bridge", "bridge": "cni0", "hairpinMode": true,
		"ipam": {"type": "host-local", "subnet": "$PODS", "gateway": "$NODE_IP", "routes": [{"dst": "0.0.0.0/0"}]}}]}
	END
	# Image collection and disk eviction are off: a loaded image cannot be pulled again.
	cat >kubelet.yaml <<-END
		apiVersion: kubelet.config.k8s.io/v1beta1
		kind: KubeletConfiguration
		authentication: {x509: {clientCAFile: "$DIR/ca.crt"}}
		tlsCertFile: "$DIR/tls.crt"
		tlsPrivateKeyFile: "$DIR/tls.key"
		clusterDNS: [$NODE_IP]
		clusterDomain: cluster.local
		resolvConf: ""
		volumePluginDir: /var/lib/kubelet/volume-plugins
		failSwapOn: false
		oomScoreAdj: 0
		imageGCHighThresholdPercent: 100
		evictionHard: {memory.available: 100Mi}
	END
	printf '. {\n bind %s\n kubernetes cluster.local in-addr.arpa {\n  kubeconfig "%s" e2e\n }\n}\n' "$NODE_IP" "$KUBECONFIG" >Corefile
	printf 'nameserver %s\nsearch svc.cluster.local cluster.local\noptions ndots:5\n' "$NODE_IP" >resolv.conf
}

# The sandbox image is the static catatonit in pause mode, as a docker-save archive.
write_pause() {
	tar -chf pause/layer.tar -C /usr/bin catatonit
	printf '{"os":"linux","architecture":"%s","config":{"User":"65535","Entrypoint":["/catatonit","-P"]},"rootfs":{"type":"layers","diff_ids":["sha256:%s"]}}' \
		"$(dpkg --print-architecture)" "$(sha256sum pause/layer.tar | cut -c-64)" >pause/config.json
	echo "[{\"Config\":\"config.json\",\"RepoTags\":[\"$PAUSE\"],\"Layers\":[\"layer.tar\"]}]" >pause/manifest.json
	tar -cf pause.tar -C pause manifest.json config.json layer.tar
}

# start NAME CMD...: run a component in the background and note if it exits.
start() { { "${@:2}" &>"log/$1.log" || true; echo "$1 exited." >>failed; } & }

# restartable CMD...: run CMD, and again each time that restart-api has ended it.
restartable() {
	while true; do
		"$@" &
		echo $! >apiserver.pid
		wait $! || true
		rm restarting || return
	done
}

# PID 1 of the cluster, still on the host's network. Its cgroups are children of
# the caller's, so the caller's limits cover the Pods too.
init() {
	local pid controller path cgroup
	read -r pid _ </proc/self/stat # /proc is still the host's
	echo "$pid $(started "$pid")" >pid
	while IFS=: read -r _ controller path; do
		[[ $controller && -d /sys/fs/cgroup/${controller#name=} ]] || continue
		cgroup=/sys/fs/cgroup/${controller#name=}${path%/}/cluster-$pid
		mkdir "$cgroup"
		echo "$controller $cgroup" >>cgroups
		if [[ $controller == cpuset ]]; then cp "$cgroup"/../cpuset.{cpus,mems} "$cgroup"; fi
		echo 0 >"$cgroup/cgroup.procs"
	done <<<"$(cat /proc/self/cgroup)"
	start relay-host socat "TCP-LISTEN:$PORT,bind=127.0.0.1,reuseaddr,fork,backlog=128,nodelay" UNIX-CONNECT:api.sock
	exec unshare --mount --mount-proc --net --ipc --uts --cgroup "$SELF" _node
}

# Still PID 1, now in all the namespaces: nothing below changes the host.
node() {
	local controller setting
	umount -l /sys
	mount -t sysfs sysfs /sys
	mount -t tmpfs tmpfs /sys/fs/cgroup
	while read -r controller _; do
		mount --mkdir -t cgroup -o "${controller/#name=/none,name=}" cgroup "/sys/fs/cgroup/${controller#name=}"
	done <cgroups
	mount --bind resolv.conf /etc/resolv.conf
	mount -t tmpfs tmpfs /run
	mount --bind lib /var/lib
	mount --bind log /var/log
	# The kubelet sets these host-wide sysctls unless they already read as it wants.
	for setting in vm/{overcommit_memory=1,panic_on_oom=0} kernel/{panic=10,panic_on_oops=1} \
		kernel/keys/root_max{keys=1000000,bytes=25000000}; do
		echo "${setting#*=}" >"/run/${setting//\//.}"
		mount --bind "/run/${setting//\//.}" "/proc/sys/${setting%=*}"
	done
	mount --make-rshared /
	hostname node

	ip link set lo up
	ip link add cni0 address 02:00:00:00:00:01 up type bridge
	ip address add "$NODE_IP/24" dev cni0
	ip route add "$SERVICES" dev cni0
	echo 1 | tee /proc/sys/net/{ipv4/ip_forward,bridge/bridge-nf-call-iptables} >/dev/null

	start relay-node socat UNIX-LISTEN:api.sock,fork,backlog=128 "TCP:127.0.0.1:$PORT,nodelay"
	start containerd containerd --config containerd.toml
	start etcd etcd --data-dir /var/lib/etcd --unsafe-no-fsync
	start apiserver restartable kube-apiserver --etcd-servers http://127.0.0.1:2379 --secure-port "$PORT" \
		--advertise-address "$NODE_IP" --service-cluster-ip-range "$SERVICES" --authorization-mode RBAC \
		--client-ca-file ca.crt --tls-cert-file tls.crt --tls-private-key-file tls.key \
		--kubelet-client-certificate tls.crt --kubelet-client-key tls.key \
		--kubelet-certificate-authority ca.crt --kubelet-preferred-address-types InternalIP \
		--service-account-issuer https://kubernetes.default.svc.cluster.local \
		--service-account-key-file sa.key --service-account-signing-key-file sa.key
	await "the API server" kubectl get --raw /readyz
	start controller-manager kube-controller-manager --kubeconfig kubeconfig --secure-port 0 --leader-elect=false \
		--root-ca-file ca.crt --service-account-private-key-file sa.key --flex-volume-plugin-dir /var/lib/flex
	start scheduler kube-scheduler --kubeconfig kubeconfig --secure-port 0 --leader-elect=false
	start kubelet kubelet --kubeconfig kubeconfig --config kubelet.yaml --node-ip "$NODE_IP"
	# The conntrack table size is host-wide; 0 leaves it alone.
	start proxy kube-proxy --kubeconfig kubeconfig --cluster-cidr "$PODS" --conntrack-max-per-core 0 --oom-score-adj 0
	start coredns coredns -conf Corefile
	wait
}

node_ready() { [[ $(kubectl get node node -o 'jsonpath={.spec.taints}{.status.conditions[?(@.type=="Ready")].status}') == True ]]; }

cmd_up() {
	[[ -d /sys/fs/cgroup/memory && $EUID == 0 && -f /etc/debian_version && $(command -v micromamba) ]] ||
		die "without Docker a cluster needs root, Debian, micromamba and cgroup v1; start Docker and try again"
	[[ ! :$DIR:$TOOLS =~ :/(run|var/lib|var/log)/ ]] || die "the cluster cannot live under /run, /var/lib or /var/log"
	! running || die "a cluster is already running in $DIR"
	install_packages
	cmd_down
	[[ ! -e $DIR ]] || die "$DIR exists and is not a cluster's state"
	install -d -m 700 "$DIR"
	cd "$DIR"
	touch cgroups .cluster
	mkdir log lib cni pause volumes
	trap cmd_down EXIT # a failed start leaves nothing
	write_config
	write_pause
	env -i PATH="$PATH" HOME="$DIR" CLUSTER_DIR="$DIR" CLUSTER_TOOLS="$TOOLS" CLUSTER_PORT="$PORT" \
		setsid unshare --pid --kill-child "$SELF" _init </dev/null &>log/init.log &
	await "the API server" kubectl get --raw /readyz --request-timeout 2s
	cmd_load pause.tar >/dev/null
	await "the node" node_ready
	await "the controllers" kubectl get serviceaccount/default configmap/kube-root-ca.crt
	await "DNS and Services" "$SELF" exec kubectl --server https://kubernetes.default.svc get --raw /readyz --request-timeout 2s
	trap - EXIT
}

# Killing PID 1 ends every process of the cluster; its mounts and network go with them.
cmd_down() {
	local cgroup
	[[ -f $DIR/.cluster ]] || return 0
	if running; then kill -KILL "$PID"; fi
	rm -f "$DIR/failed"
	while read -r _ cgroup; do
		[[ ! -d $cgroup ]] || await "$cgroup to empty" find "$cgroup" -depth -type d -delete
	done <"$DIR/cgroups"
	rm -rf --one-file-system "$DIR"
}

node_ctr() {
	need_running
	nsenter -t "$PID" --mount --pid --net ctr -n k8s.io "$@"
}

cmd_load() { node_ctr images import - <"${1:?usage: load IMAGE.tar}"; }

cmd_kill() { node_ctr tasks kill --signal SIGKILL "${1:?usage: kill ID}"; }

cmd_restart-api() {
	need_running
	touch "$DIR/restarting"
	nsenter -t "$PID" --pid bash -c "kill -KILL $(<"$DIR/apiserver.pid")"
	await "the API server to end" test ! -e "$DIR/restarting"
}

cmd_exec() {
	need_running
	# shellcheck disable=SC2016 # the inner shell expands these
	exec nsenter -t "$PID" --net unshare --mount \
		sh -c 'mount --bind "$0" /etc/resolv.conf && exec "$@"' "$DIR/resolv.conf" "${1:?usage: exec CMD...}" "${@:2}"
}

case ${1:-} in
up | down | load | kill | restart-api | exec) "cmd_$1" "${@:2}" ;;
_init | _node)
	(($$ == 1)) || die "$1 is internal"
	trap 'echo "init exited." >>failed' EXIT
	"${1#_}"
	;;
*) sed -n '2,/^set /s/^# \?//p' "$SELF" >&2 && exit 2 ;;
esac
