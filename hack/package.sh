#!/usr/bin/env bash
# Packs what "make dist" has compiled, and adds the chart, the manifest and the checksums.
#
#   package.sh FOLDER/tracegate-VERSION IMAGE OS/ARCH...
set -euo pipefail

release=$1 image=$2
helm=$(hack/tool.sh helm)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

for platform in "${@:3}"; do
	cp dist/licenses/* "dist/$platform"
	if [[ $platform == windows/* ]]; then
		zip -qj "$release-${platform/\//-}.zip" "dist/$platform"/*
	else
		(cd "dist/$platform" && tar --owner 0 --group 0 -czf "$release-${platform/\//-}.tar.gz" -- *)
	fi
done

# The packaged chart names the release's image.
cp -R charts/tracegate LICENSE "$scratch"
mv "$scratch/LICENSE" "$scratch/tracegate"
sed -e "s|^  repository: \"\"|  repository: \"${image%:*}\"|" -e "s|^  tag: \"\"|  tag: \"${image##*:}\"|" \
	charts/tracegate/values.yaml >"$scratch/tracegate/values.yaml"
"$helm" package "$scratch/tracegate" --destination "${release%/*}" >/dev/null

{
	cat config/manager/namespace.yaml
	"$helm" template tracegate "$release.tgz" --namespace tracegate-system
} >"$release-install.yaml"

cd "${release%/*}"
sha256sum tracegate-* | tee SHA256SUMS
