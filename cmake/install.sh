# shellcheck shell=bash disable=SC2034
# What the project needs, and how to install it. Sourced by ./run and the scripts in .ci.

export ICEBREAKER_TOOLS=${ICEBREAKER_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/icebreaker}

# Each is a Debian package. After a colon is a program that will do instead, however it was installed.
build_packages=(g++:c++ cmake:cmake ninja-build:ninja default-jdk-headless:javac libboost-dev libcli11-dev
  libeigen3-dev libfmt-dev libhwy-dev libkissfft-dev libminizip-dev libprotozero-dev libseccomp-dev libsndfile1-dev
  libstb-dev libxxhash-dev nlohmann-json3-dev zlib1g-dev bubblewrap:bwrap)
server_packages=(xvfb:Xvfb libgl1 libgl1-mesa-dri libglx-mesa0 libxrandr2 libxinerama1 libxcursor1
  libxxf86vm1 libxi6 fontconfig fonts-dejavu-core default-jre)
mingw_package=g++-mingw-w64-x86-64-posix
entry_packages=(strace:strace "$mingw_package")
wine_packages=(wine:wine wine64)
torch_packages=(libtorch-dev libopenblas-dev)
test_packages=(ffmpeg:ffmpeg strace:strace libgtest-dev libgmock-dev libopenmpi-dev openmpi-bin:mpirun)
browser_packages=(chromium:chromium firefox-esr:firefox-esr nodejs:node npm:npm)

# These are from conda-forge.
portable_packages=(gxx_linux-64=12 sysroot_linux-64=2.17)
python_build_packages=(nanobind=2 pip scikit-build-core)
python_test_packages=(python=3.12 "${python_build_packages[@]}" gymnasium numpy py4j pytest ruff mypy)
manual_packages=(python=3.12 mkdocs=1 mkdocs-material mkdocstrings-python ruff)

# Prints the packages that are not here.
missing_packages() {
  local entry
  for entry in "$@"; do
    if [[ $entry == *:* ]] && command -v "${entry#*:}" >/dev/null; then continue; fi
    [[ $(dpkg-query -W -f '${db:Status-Status}' "${entry%:*}" 2>/dev/null) == installed ]] || echo "${entry%:*}"
  done
}

# apt-get itself can wait for only one of its three locks, so this tries until none is in the way.
patient_apt_get() {
  local as_root=(env DEBIAN_FRONTEND=noninteractive LC_ALL=C) errors waited=''
  if ((EUID != 0)); then as_root=(sudo "${as_root[@]}"); fi
  until errors=$("${as_root[@]}" apt-get "$@" 2>&1 >&3); do
    if [[ $errors != *"Could not get lock"* ]]; then
      echo "$errors" >&2
      return 1
    fi
    [[ -n $waited ]] || echo "Waiting for another apt-get or dpkg to finish."
    waited=yes
    sleep 2
  done 3>&1
}

apt_install() {
  echo "Installing with apt-get: $*"
  patient_apt_get update -qq && patient_apt_get install -y -qq --no-install-recommends "$@"
}

install_packages() {
  local missing
  if ! command -v apt-get >/dev/null; then
    if [[ ! -x ${root:?}/build/icebreaker ]]; then
      echo "This is not Debian or Ubuntu, so nothing is installed for you. Icebreaker needs what Debian calls:"
      echo "  ${*%:*}"
    fi
    return
  fi
  read -ra missing <<<"$(missing_packages "$@" | xargs)"
  ((${#missing[@]} == 0)) || apt_install "${missing[@]}" || {
    echo "Error: could not install them. As root, run: apt-get install ${missing[*]}"
    return 2
  }
}

install_if_possible() {
  install_packages "$@" || echo "Going on without them."
}

# Later versions send commands that Debian's Firefox does not know.
install_browser_driver() {
  local version=1.61
  grep -qsF "\"version\": \"$version." "$ICEBREAKER_TOOLS/browser/node_modules/playwright-core/package.json" ||
    npm install --no-audit --no-fund --prefix "$ICEBREAKER_TOOLS/browser" "playwright-core@$version" ||
    echo "Note: playwright-core could not be installed, so the pages are not tested."
}

# Wine gets a home of its own, asks for neither .NET nor a browser, and opens no debugger at a crash.
# Wine 8 lacks functions that Python's WMI queries and NumPy call, so WMI is off, and the C runtime is
# Microsoft's, from beside Python.
use_wine() {
  export WINEPREFIX=$ICEBREAKER_TOOLS/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,wbemprox,winedbg.exe=;ucrtbase=n,b'
  export LC_ALL=C.UTF-8 # For file names.
  wine winecfg -v win10 </dev/null >/dev/null 2>&1
}

# install_tool NAME WHAT-HAPPENS-WITHOUT PACKAGE...: from conda-forge, into a folder of its own.
install_tool() {
  local folder=$ICEBREAKER_TOOLS/$1 without=$2 installer
  shift 2
  [[ $(cat "$folder/installed" 2>/dev/null) != "$*" ]] || return 0
  installer=$(command -v micromamba mamba conda | head -n 1) || true
  if [[ -z $installer ]]; then
    echo "Note: there is no micromamba or conda to install $* with, so $without."
  elif echo "Installing from conda-forge into $folder: $*" && rm -rf "$folder" &&
    "$installer" create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@"; then
    echo "$*" >"$folder/installed"
  else
    echo "Note: that failed, so $without."
  fi
}
