# shellcheck shell=bash
# What .ci/run and .ci/release begin with.
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
cd "$root" || exit
export CI=true # Warnings are errors.
# The official engine's replays are not ours to ship. Their tests run where they lie beside the checkout.
if [[ -z ${ICEBREAKER_REFERENCE:-} && -d ../shared/fightingice/replays ]]; then
  ICEBREAKER_REFERENCE=$(realpath ../shared/fightingice)
  export ICEBREAKER_REFERENCE
fi
# shellcheck source=cmake/install.sh
source cmake/install.sh

export CCACHE_BASEDIR=$root # So that the clone in install-test compiles from the cache.
