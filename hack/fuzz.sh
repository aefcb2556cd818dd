#!/usr/bin/env bash
# Usage: fuzz.sh TIME JOBS PATTERN PACKAGE...
# Runs each fuzz target whose name matches for TIME, JOBS at once, with one worker each.
set -euo pipefail
cd "$(dirname "$0")/.."
export time=$1
jobs=$2 pattern=$3
shift 3

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
corpus=$(go env GOCACHE)/fuzz
export scratch corpus

fuzz() {
	local package=$1 target=$2 log=$scratch/$2.log failed=0 TIMEFORMAT='%0R s, CPU %0U+%0S s'
	cd "$package"
	{ time "$scratch/$package/test" -test.run '^$' -test.fuzz "^$target\$" -test.fuzztime "$time" -test.parallel 1 \
		-test.fuzzminimizetime 100x -test.fuzzcachedir "$corpus/tracegate/$package" >"$log" 2>&1; } 2>"$log.time" || failed=1
	echo "$package $target: $(<"$log.time"), $(grep -o 'execs: [0-9]*' "$log" | tail -n 1)"
	if ((failed)); then grep -v '^fuzz: elapsed' "$log"; fi
	return $failed
}
export -f fuzz

for directory in $(go list -f '{{.Dir}}' "$@"); do
	package=${directory#"$PWD"/}
	targets=$(grep -hsoE '^func Fuzz\w+' "$package"/*_test.go | cut -c 6- | grep -E "$pattern") || continue
	# "go test -fuzz" would instrument every import too, which for Kubernetes takes many minutes.
	go test -c -gcflags -d=libfuzzer -o "$scratch/$package/test" "./$package"
	for target in $targets; do echo "$package $target"; done >>"$scratch/targets"
done
[[ -s $scratch/targets ]] || { echo "No fuzz target matches $pattern." >&2; exit 1; }
xargs -P "$jobs" -L 1 bash -c 'fuzz "$@"' _ <"$scratch/targets"
