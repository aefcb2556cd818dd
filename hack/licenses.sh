#!/usr/bin/env bash
# Writes tracegate's licence, and those of Go and of each module in the program, into a folder.
#
#   licenses.sh FOLDER OS/ARCH...
set -euo pipefail
shopt -s nullglob nocaseglob

modules() {
	local platform
	for platform; do
		GOOS=${platform%/*} GOARCH=${platform#*/} go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' .
	done | sort -u
}

mkdir -p "$1"
cp LICENSE "$1"
modules "${@:2}" | while read -r module folder; do
	# Go has the same licence as its own modules, and not every installation holds the file.
	[[ $module != golang.org/x/sys ]] || module="Go, $module"
	for file in "$folder"/{licen[cs]e,notice,copying}*; do
		if [[ -f $file ]]; then printf '\n==== %s: %s\n\n' "$module" "${file##*/}" && cat "$file"; fi
	done
done >"$1/THIRD-PARTY-LICENSES"
