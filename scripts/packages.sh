# shellcheck shell=bash
# Sourced by the other scripts: says what is missing, then installs it from Debian 12.

# Standard output is kept for a script's result.
say() { printf '%s\n' "$@" >&2; }

die() {
  say "$@"
  exit 1
}

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    die "There is no sudo here. Run this as root, then try again: $*"
  fi
}

is_debian_12() {
  grep -qsx 'ID=debian' /etc/os-release && grep -qsx 'VERSION_ID="12"' /etc/os-release
}

# install_packages PACKAGE[=VERSION]...
install_packages() {
  is_debian_12 || die "Missing, by their Debian 12 package names: ${*%=*}" \
    "This system is not Debian 12, so nothing was installed. Install them, then try again."
  say "Missing: ${*%=*}. Installing with apt-get."
  as_root apt-get update -q >&2
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qy --no-install-recommends --no-remove --no-upgrade "$@" >&2
}

# An interrupted apt-get can leave a program in place without the libraries that it needs.
is_half_installed() {
  [[ $(dpkg-query -Wf '${db:Status-Status}' "$1" 2>/dev/null) =~ ^(half-|unpacked) ]]
}

# need PROGRAM[=PACKAGE]...
# Installs the package of each program that is missing. A program is a path or a name on PATH.
need() {
  local entry missing=()
  for entry; do
    if ! command -v "${entry%=*}" >/dev/null || is_half_installed "${entry#*=}"; then
      missing+=("${entry#*=}")
    fi
  done
  ((${#missing[@]} == 0)) || install_packages "${missing[@]}"
}

# Prints the first sign of a ROCm on this machine, and fails if there is none.
find_rocm() {
  local name path
  for name in ROCM_PATH ROCM_HOME HIP_PATH THEROCK_TOOLCHAIN_ROOT; do
    [[ -n ${!name:-} ]] && echo "$name=${!name}" && return
  done
  for name in amdclang++ hipcc rocm-sdk; do
    command -v "$name" && return
  done
  for path in /opt/rocm* ${CONDA_PREFIX:+"$CONDA_PREFIX/lib/amdgcn"}; do
    [[ -d $path ]] && echo "$path" && return
  done
  grep -ls '<type>rocm</type>' ~/.m2/toolchains.xml
}

# AMD's repository also has hipcc, rocm-device-libs and rocminfo. The version tells them apart.
debian_rocm_version=5.2.3

has_debian_rocm() {
  [[ $(dpkg-query -Wf '${Version}' hipcc 2>/dev/null) == "$debian_rocm_version"-* ]] &&
    [[ -e /usr/bin/hipcc ]]
}

# Another ROCm is left alone: Debian's would replace its packages or hide its headers.
lacks_rocm() {
  if has_debian_rocm; then is_half_installed hipcc; else ! find_rocm >/dev/null; fi
}

install_debian_rocm() {
  install_packages {hipcc,rocm-device-libs,rocminfo}"=$debian_rocm_version-*"
}
